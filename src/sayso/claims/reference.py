"""Remembers what has been talked about, and writes it out in place of "it", "she" and "the movie"."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from sayso.claims.grammar import (
    PARTICIPANTS,
    has_any,
    is_figure,
    is_finite,
    is_noun,
    is_proper,
    main_verb,
    subject_of,
    tag_at,
    third_person,
    word_at,
    words_beside,
)
from sayso.claims.names import STRONG
from sayso.claims.opinions import VAGUE_NOUNS
from sayso.claims.spelling import phrase_table
from sayso.claims.tokens import Tokens, word_set, written
from sayso.library.store import Snapshot
from sayso.library.words import terms

_KIND_OF_PRONOUN = phrase_table("he|him|his = he, she|her = she, it|its|that|this = it, they|them|their = they")
# Nouns that stand in for a name, with the pronoun that they go with: "the movie", "that guy".
_STAND_INS = phrase_table("""
    guy|man|dude|bloke|fellow|lad = he, woman|lady|girl|actress = she, band|group|team|club|company|firm = they
    actor|singer|author|writer|artist|player|one = any, movie|film|show|series|song|track|album|record|book|novel = it
    game|country|city|town|place|state|island|thing|app|site|website|network|channel|school|product|device = it
""")
# Nouns that are always of something: "the capital" is the capital of the topic.
_RELATIONAL = word_set(
    """capital population protagonist director author founder president leader singer sequel plot cast soundtrack
    currency economy language area headquarters ceo mayor star writer producer creator lead villain budget"""
)
_LOCATIVES = word_set("in at from near to on")
_REMEMBERED = 40
_FADING = 0.6
"""What a candidate loses with each sentence since it was mentioned."""
_MISMATCH = 3.5
_CLOSE = 0.4
"""A choice by a smaller margin is doubtful."""


@dataclass(frozen=True, slots=True)
class Referent:
    tokens: Tokens
    salience: float
    sentence: int

    @property
    def is_name(self) -> bool:
        return any(map(is_proper, self.tokens))

    @property
    def is_plural(self) -> bool:
        head = next(
            (
                t
                for i, t in enumerate(self.tokens)
                if is_noun(t) and not tag_at(self.tokens, i + 1).startswith(("NN", "POS"))
            ),
            self.tokens[-1],
        )
        return (
            head.tag == "NNS"
            or (head.tag == "NNP" and head.text.endswith("s"))
            or has_any(self.tokens, frozenset({"and"}))
        )

    @property
    def documents(self) -> list[int]:
        names = [name for token in self.tokens for name in token.names]
        best = max((name.strength for name in names), default=0)
        return [name.document for name in names if name.strength == best][:4]


class Discourse:
    """The things mentioned lately. Memory is bounded, so that a long transcript takes linear time."""

    def __init__(self, library: Snapshot) -> None:
        self._library = library
        self._referents: deque[Referent] = deque(maxlen=_REMEMBERED)
        self._sentence = 0
        self._profile = cache(self._read_profile)

    def next_sentence(self) -> None:
        self._sentence += 1

    def recent(self) -> list[Referent]:
        """The most salient first."""
        return sorted((r for r in self._referents if self._faded(r) > -1), key=self._faded, reverse=True)

    def remember(self, clause: Tokens, is_claim: bool) -> None:
        subject = subject_of(clause) if is_claim else []
        is_thing = any(map(is_noun, subject)) and not has_any(subject, PARTICIPANTS) and len(subject) <= 8
        if is_thing and not any(map(is_figure, subject[:2])):
            self._add(subject, 5.0 if is_proper(subject[-1]) else 3.6)
        for first, stop in _noun_phrases(clause):
            self._add(clause[first:stop], _salience(clause, first, stop) + 0.03 * first - is_claim)

    def _add(self, tokens: Tokens, salience: float) -> None:
        if salience > 0:
            self._referents.append(Referent(tokens, salience, self._sentence))

    def _faded(self, referent: Referent) -> float:
        age = self._sentence - referent.sentence
        return referent.salience - _FADING * age * (0.6 if referent.is_name else 1)

    def resolved(self, clause: Tokens) -> tuple[Tokens, bool]:
        """The clause with its first reference of each kind written out, and whether a choice was doubtful."""
        clause, is_doubtful, done = self._with_full_names(clause), False, set()
        at = 0
        while at < len(clause):
            length, kind = _reference_at(clause, at)
            if length and kind not in done:
                done.add(kind)
                ranked = self._ranked(clause, at, kind, needs_name=length > 1 or kind == "of")
                if ranked and not _is_said(ranked[0][1], clause):
                    is_doubtful |= (len(ranked) > 1 and ranked[0][0] - ranked[1][0] < _CLOSE) or not ranked[0][
                        1
                    ].is_name
                    clause = _substituted(clause, at, length, kind, ranked[0][1])
            at += 1
        return clause, is_doubtful

    def _with_full_names(self, clause: Tokens) -> Tokens:
        """ "Curie" is the "Marie Curie" of a moment ago."""
        known = {
            t.text.rpartition(" ")[2]: t
            for r in self._referents
            for t in r.tokens
            if t.is_name and t.text.count(" ") == 1
        }

        def full(at: int) -> Tokens:
            token, earlier = clause[at], known.get(clause[at].text)
            if (
                earlier
                and token.tag == "NNP"
                and self._kinds(Referent([earlier], 0, 0)) & {"he", "she"}
                and tag_at(clause, at - 1) != "NNP"
            ):
                return [replace(earlier, start=token.start, end=token.end, glued=token.glued)]
            return [token]

        return [token for at in range(len(clause)) for token in full(at)]

    def _ranked(self, clause: Tokens, at: int, kind: str, needs_name: bool) -> list[tuple[float, Referent]]:
        said = set(terms(written(clause)))
        best: dict[str, tuple[float, Referent]] = {}
        mentions = Counter(written(referent.tokens).lower().removeprefix("the ") for referent in self._referents)
        for referent in self.recent()[:8]:
            key = written(referent.tokens).lower().removeprefix("the ")
            if key in best or (
                not referent.is_name and (needs_name or (kind in ("he", "she", "there") and referent.salience < 3))
            ):
                continue
            fit = max((len(said & self._profile(document)[1]) for document in referent.documents), default=0)
            score = self._faded(referent) + min(mentions[key] - 1, 2) * 0.3 + 1.2 * fit / max(len(said), 2)
            score -= _MISMATCH * self._mismatch(referent, kind) + 2 * (
                at > 0 and _is_said(referent, clause) and kind != "of"
            )
            if score > 0.5:
                best[key] = score, referent
        return sorted(best.values(), key=lambda pair: -pair[0])

    def _mismatch(self, referent: Referent, kind: str) -> float:
        """From 0 to 1: how badly a pronoun suits the referent."""
        if kind in ("any", "of"):
            return 0
        if not referent.is_name or not is_proper(referent.tokens[-1]):
            return float(referent.is_plural != (kind == "they"))
        kinds = self._kinds(referent)
        if not kinds:
            return 0.1
        if kind in ("he", "she"):
            return 0 if kind in kinds else 0.15 if "person" in kinds else 0.5
        return (0.1 if kind == "they" and not referent.is_plural else 0) if "it" in kinds else 0.6

    def _kinds(self, referent: Referent) -> set[str]:
        return {self._profile(document)[0] for document in referent.documents}

    def _read_profile(self, document: int) -> tuple[str, frozenset[str]]:
        """The pronoun that a document uses of its subject, and the terms of its opening."""
        opening = " ".join(s.text for s in self._library.passages([document])[0].sentences[:6])
        counts = Counter(re.findall(r"\b(?:he|his|she|her|it|its|they|their)\b", opening.lower()))
        he, she = counts["he"] + counts["his"], counts["she"] + counts["her"]
        is_person = bool(re.search(r"\bborn\b|\d{4} ?(?:--|–|-) ?\w+ .{0,12}\d{4}", opening[:200]))
        leads = len(re.findall(r"[.!?] (?:He|She|His|Her) ", opening))
        if he != she and (is_person or (leads and max(he, she) > counts["it"] + counts["its"])):
            return "he" if he > she else "she", frozenset(terms(opening))
        return "person" if is_person else "it", frozenset(terms(opening))


def _noun_phrases(clause: Tokens) -> Iterator[tuple[int, int]]:
    """Each run of proper or of common nouns, with its "the"."""
    first = 0
    while first < len(clause):
        stop = first
        while stop < len(clause) and is_noun(clause[stop]) and is_proper(clause[stop]) == is_proper(clause[first]):
            stop += 1
        if stop > first:
            is_title = (
                first > 0
                and not is_proper(clause[first])
                and any(" " in n.text and n.strength >= STRONG for n in clause[first - 1].names)
            )
            start = first - is_title
            modifies = stop < len(clause) and is_noun(clause[stop])
            yield start - (word_at(clause, start - 1) == "the" and not modifies), stop
        first = max(stop, first + 1)


def _salience(clause: Tokens, first: int, stop: int) -> float:
    """How likely a phrase is what the talk is about."""
    phrase = clause[first:stop]
    strength = max((name.strength for token in phrase for name in token.names), default=0)
    if not is_proper(phrase[-1]):
        if phrase[-1].word in VAGUE_NOUNS or phrase[-1].tag == "NNP" or word_at(clause, first - 1) in ("my", "a", "an"):
            return 0
        return 1.0 + 2.5 * strength + 0.5 * (first == 0)
    is_nationality = (
        phrase[-1].text.endswith(("an", "ish", "ese"))
        and " " not in phrase[-1].text
        and tag_at(clause, stop) in ("NN", "NNS", "JJ")
    )
    is_setting = word_at(clause, first - 1) in _LOCATIVES and tag_at(clause, first - 2).startswith("NN")
    return (
        3.2
        + 0.6 * (strength >= STRONG)
        - 2.5 * is_nationality
        - 0.8 * is_setting
        - 0.5 * (word_at(clause, stop) == "'s")
    )


def _reference_at(clause: Tokens, at: int) -> tuple[int, str]:
    """How many words refer back from here, and the kind of thing that they need."""
    word, following = clause[at].word, at + 1
    before = clause[:at]
    verbs = sum(map(is_finite, before))
    if word in ("the", "that", "this") and not verbs:
        noun = following + (word_at(clause, following) == "whole")
        is_bare = noun + 1 < len(clause) and (is_finite(clause[noun + 1]) or clause[noun + 1].tag in ("RB", "POS"))
        if is_bare and clause[noun].word in _STAND_INS:
            return noun + 1 - at, _STAND_INS[clause[noun].word]
        if is_bare and word == "the" and clause[noun].word in _RELATIONAL:
            return noun + 1 - at, "of"
    if word == "there" and verbs and clause[at].tag == "RB" and not any(map(is_proper, clause)):
        return 1, "there"
    if word not in _KIND_OF_PRONOUN or verbs > 1:
        return 0, ""
    if word in ("that", "this"):
        return int(
            at == 0 and main_verb(clause) in (1, 2) and not is_noun(clause[1]) and tag_at(clause, 1) != "CD"
        ), "it"
    is_subject = following < len(clause) and main_verb(clause[at:]) in (1, 2) and clause[at].tag == "PRP"
    has_own_antecedent = any(is_proper(token) for token in subject_of(clause) or before) or (
        verbs and any(map(is_noun, before))
    )
    if (clause[at].tag == "PRP$" and has_own_antecedent) or (is_subject and verbs and any(map(is_noun, before))):
        return 0, ""
    return int(not (word == "it" and _is_expletive(clause, at))), _KIND_OF_PRONOUN[word]


def _is_expletive(clause: Tokens, at: int) -> bool:
    """ "It is hard to say", "it takes an hour to", "made it to": this "it" stands for nothing."""
    if word_at(clause, at + 1) in ("takes", "took", "rains", "rained", "snows") or word_at(clause, at - 1) in (
        "made",
        "make",
        "makes",
    ):
        return True
    is_judged = tag_at(clause, at + 2) == "JJ" or word_at(clause, at + 2) in (
        "not",
        "said",
        "believed",
        "estimated",
        "thought",
    )
    follows = [word_at(clause, i) for i in (at + 3, at + 4)]
    return is_judged and (
        "that" in follows or "until" in follows or (follows[0] == "to" and tag_at(clause, at + 4) == "VB")
    )


def _is_said(referent: Referent, clause: Tokens) -> bool:
    return referent.tokens[-1].text.lower() in {token.text.lower() for token in clause} and referent.is_name


def _substituted(clause: Tokens, at: int, length: int, kind: str, referent: Referent) -> Tokens:
    first, rest = clause[at], clause[at + length :]
    named = [replace(token, start=first.start, end=clause[at + length - 1].end) for token in referent.tokens]
    text = (
        named[0].text
        if is_proper(named[0]) or named[0].text[1:] != named[0].text[1:].lower()
        else named[0].text.lower()
    )
    named[0] = replace(named[0], text=text, glued=first.glued)
    if kind == "of":
        return [*clause[: at + length], *words_beside(first, "of/IN"), *named, *rest]
    if kind == "there":
        return [*clause[:at], *words_beside(first, "in/IN"), *named, *rest]
    if first.tag == "PRP$":
        named += words_beside(first, "'s/POS")
    elif first.word == "they" and not referent.is_plural and (verb := main_verb(rest)) is not None:
        rest[verb] = third_person(rest[verb])
    return [*clause[:at], *named, *rest]
