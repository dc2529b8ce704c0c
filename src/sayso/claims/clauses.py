"""Cuts a sentence into clauses that can stand alone. Names, lists, comparisons and series stay whole."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sayso.claims.frames import unframed
from sayso.claims.grammar import (
    AUXILIARIES,
    BE,
    PARTICIPANTS,
    SPEAKER,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    WH_WORDS,
    Phrases,
    has_any,
    is_figure,
    is_finite,
    is_noun,
    is_proper,
    is_year,
    main_verb,
    mended,
    opens_clause,
    subject_of,
    tag_at,
    trimmed,
    word_at,
    words_beside,
)
from sayso.claims.opinions import is_evaluative, is_opinion
from sayso.claims.tokens import Tokens, word_set, words_of
from sayso.claims.worth import MENTAL_VERBS, Reason, is_question, why_not

_COORDINATORS = word_set("and but so")
_EXPLAINING = word_set("because since although though while as when if")
_RESUMING = word_set("he she it they that those")
_TOPIC_OPENERS = Phrases("speaking of, talking of, talking about, as for, regarding, you take, take, you mean, about")
# These say that what went before is all there is, so they become "only".
_EXCLUSIVE = Phrases(
    """nothing else, nothing more, nobody else, no one else, nowhere else, that is it, that is literally it
    that is all, that is about it, that is just it, never anything else, no other kind, and nothing else"""
)
_LONGEST_FRONTING = 8


class Clause(NamedTuple):
    tokens: Tokens
    is_presented: bool
    """Whether a frame such as "did you know" made it a statement, whatever mark ends the sentence."""


def clauses(sentence: Tokens) -> Iterator[Clause]:
    rest = _without_interruptions(sentence)
    while rest:
        rest, is_presented = unframed(_resumed(unframed(rest)[0]) if not unframed(rest)[1] else rest)
        first, rest = _cut(rest)
        if rest and _EXCLUSIVE.ending(rest) == len(unframed(rest)[0]) > 0:
            first, rest = _with_only(first), []
        if first := trimmed(first):
            yield Clause(mended(first), is_presented)


def _without_interruptions(sentence: Tokens) -> Tokens:
    """Drops a remark that parts a subject from its verb: "Oslo, in case you wondered, is a city"."""
    marks = [i for i, token in enumerate(sentence) if token.text in (",", "(", ")")]
    for first, last in pairwise(marks):
        inside, pair = sentence[first + 1 : last], sentence[first].text + sentence[last].text
        interrupts = pair == "()" or (pair == ",," and last + 1 < len(sentence) and is_finite(sentence[last + 1]))
        if interrupts and has_any(inside, PARTICIPANTS) and not any(map(is_figure, inside)):
            return sentence[:first] + _without_interruptions(sentence[last + 1 :])
    return sentence


def _resumed(tokens: Tokens) -> Tokens:
    """ "The war in Peru, that was long" is "The war in Peru was long"."""
    for comma in (i for i, token in enumerate(tokens[:14]) if token.text == ","):
        topic, pronoun = tokens[:comma], word_at(tokens, comma + 1)
        verb = comma + 2 + (tag_at(tokens, comma + 2) == "RB")
        if pronoun in _RESUMING and verb < len(tokens) and is_finite(tokens[verb]) and _is_noun_phrase(topic):
            return topic + tokens[comma + 2 :]
    return tokens


def _is_noun_phrase(tokens: Tokens) -> bool:
    if not tokens or any(is_finite(t) or is_evaluative(t) for t in tokens) or has_any(tokens, PARTICIPANTS):
        return False
    is_time = has_any(tokens, word_set("year years day days time week month night century later ago"))
    return (is_proper(tokens[0]) or tokens[0].word == "the") and is_noun(tokens[-1]) and not is_time


def _cut(tokens: Tokens) -> tuple[Tokens, Tokens]:
    """The first clause, and the rest with whatever it borrows from the first."""
    depth = quotes = 0
    for at, token in enumerate(tokens):
        depth += (token.text == "(") - (token.text == ")")
        quotes += token.text == '"'
        if not at or depth > 0 or quotes % 2:
            continue
        if _is_joint(tokens, at):
            left, right = tokens[:at], _after_joint(tokens, at)
            if right and (rest := _parted(left, token.word, right, tokens[at : len(tokens) - len(right)])):
                return left, rest
        elif _runs_on(tokens, at):
            return tokens[:at], tokens[at:]
    return tokens, []


def _is_joint(tokens: Tokens, at: int) -> bool:
    word = tokens[at].word
    return word in _COORDINATORS or word in _EXPLAINING or word in (",", ";", ":")


def _after_joint(tokens: Tokens, at: int) -> Tokens:
    at += 1
    while word_at(tokens, at) in _COORDINATORS | {"then", "now", "also", "yes", "because", "though", "although"}:
        at += 1
    return tokens[at:]


def _parted(left: Tokens, mark: str, right: Tokens, joint: Tokens) -> Tokens | None:
    """`right` as a clause of its own, or None where it belongs with `left`."""
    if main_verb(left) is None:
        return right if mark in ",:;" and _is_preamble(left, right) else None
    if mark == ";" and main_verb(right):
        return right
    if _is_remark(right, joint) or (
        word_at(right, 0) in ("nothing", "never") and _EXCLUSIVE.ending(right) == len(right)
    ):
        return right
    is_chatter = why_not(left) not in (None, Reason.FRAGMENT)
    if has_any(joint, _EXPLAINING):
        is_reason = has_any(joint, word_set("because since although though"))
        return right if is_reason and opens_clause(right, 0) and (is_chatter or why_not(right)) else None
    if _stands_alone(left, right, joint, is_chatter):
        return right if is_chatter else _with_shared_setting(left, right)
    if not is_chatter and _is_second_predicate(left, right, joint):
        return left[: _subject_end(left)] + right
    return None


def _is_preamble(left: Tokens, right: Tokens) -> bool:
    """Whether verbless or subordinate words only lead up to the clause after them."""
    if not main_verb(unframed(right)[0]) and not is_question(right):
        return False
    if left[0].word in SUBORDINATORS | {"as", "in", "from"}:
        return has_any(left, PARTICIPANTS) and has_any(left, MENTAL_VERBS | {"into"})
    if (
        _TOPIC_OPENERS.at(left)
        or is_question(left)
        or why_not(left) in (Reason.CHATTER, Reason.REQUEST, Reason.PERSONAL)
    ):
        return not any(map(is_figure, left[:2])) and (opens_clause(right, 0) or is_question(right))
    is_exclamation = len(left) <= 4 and any(map(is_evaluative, left)) and left[0].tag != "IN"
    return is_exclamation or (left[0].tag != "IN" and not any(map(is_figure, left)) and is_question(right))


def _is_remark(right: Tokens, joint: Tokens) -> bool:
    """A comment tacked on to a statement: ", which is crazy", ", go and see it", ", what about you"."""
    stretch = right[: next((i for i, token in enumerate(right) if token.text == ","), len(right))]
    if not stretch or any(map(is_figure, stretch)):
        return False
    if stretch[0].word == "which":
        return has_any(right, PARTICIPANTS) or is_opinion([replace(stretch[0], text="it", tag="PRP"), *stretch[1:]])
    if joint[0].text != ",":
        return False
    is_order = stretch[0].tag in ("VB", "VBP") and (
        has_any(stretch, word_set("it them")) or stretch[0].word in MENTAL_VERBS
    )
    is_gush = len(right) <= 4 and any(map(is_evaluative, right)) and not any(map(is_proper, right)) and len(joint) == 1
    is_asked = is_question(stretch) and (has_any(stretch, PARTICIPANTS) or word_at(stretch, 1) in BE | {"did", "do"})
    return (
        is_order
        or is_gush
        or (is_asked and stretch[0].word != "who")
        or (has_any(stretch, SPEAKER) and right == stretch)
    )


def _stands_alone(left: Tokens, right: Tokens, joint: Tokens, is_chatter: bool) -> bool:
    inner = unframed(right)[0]
    fronted = _fronting(inner)
    if not (opens_clause(inner, fronted) or opens_clause(right, 0) or (is_chatter and main_verb(inner))):
        return False
    subject = subject_of(inner) or right[:1]
    if subject[0].word in SUBJECT_PRONOUNS | {"there", "that", "this"}:
        return subject[0].word in ("i", "you") or is_chatter or (not _awaits_verb(left) and not _reports(left))
    if _awaits_verb(left) or (_reports(left) and not is_chatter):
        return False
    verb = inner[main_verb(inner) or 0]
    if len(joint) > 1 or joint[0].word in ("but", "so") or (is_chatter and joint[0].word != "and"):
        return True
    is_plural_verb = verb.word in ("are", "were", "have") or verb.tag == "VBP"
    if joint[0].word == "and" and is_plural_verb and subject[-1].tag != "NNS":
        return False
    after_verb = word_at(inner, (main_verb(inner) or 0) + 1)
    is_participle = (
        verb.tag == "VBD" and verb.word not in AUXILIARIES and after_verb in ("by", "in", "on", "at", "as", "for", "")
    )
    return not is_participle or (joint[0].word == "and" and is_proper(subject[-1]) and after_verb != "by")


def _fronting(tokens: Tokens) -> int:
    """How many words a leading "in 2010," has."""
    if tag_at(tokens, 0) == "IN":
        for i, token in enumerate(tokens[:_LONGEST_FRONTING]):
            if is_finite(token):
                break
            if token.text == "," or (is_year(token) and word_at(tokens, i + 1) not in (",", "and", "to")):
                return i + 1
    return 0


def _awaits_verb(left: Tokens) -> bool:
    """Whether a subordinate clause has begun and has no verb yet."""
    last_verb = max((i for i, token in enumerate(left) if is_finite(token)), default=0)
    after = left[last_verb + 1 :]
    return any(
        t.word in WH_WORDS | {"if", "because", "whether", "between", "both"} or (t.word, t.tag) == ("that", "IN")
        for t in after
    )


def _reports(left: Tokens) -> bool:
    """Whether what follows may still be inside someone's words or a condition: "he said that A and B"."""
    is_embedded = has_any(left, word_set("said says claimed claims denied denies argued believed if unless whether"))
    return is_embedded or any((token.word, token.tag) == ("that", "IN") for token in left)


def _with_shared_setting(left: Tokens, right: Tokens) -> Tokens | None:
    """A time said once holds for both of two figures, so both clauses get it or they stay together."""
    has_figures = all(any(is_figure(t) and not is_year(t) for t in side) for side in (left, right))
    if not has_figures or any(map(is_year, left)) == any(map(is_year, right)):
        return right
    fronted = left[: _fronting(left)]
    if any(map(is_year, fronted)):
        return [replace(token, start=right[0].start, end=right[0].start) for token in fronted] + right
    return right if word_at(right, 0) in SUBJECT_PRONOUNS else None


def _subject_end(left: Tokens) -> int:
    end = main_verb(left) or 0
    while end and left[end - 1].tag == "RB":
        end -= 1
    return end


def _is_second_predicate(left: Tokens, right: Tokens, joint: Tokens) -> bool:
    """ "was born in 1935 and died in 1977" has two; "was written by Ann and sung by Bo" shares its "was"."""
    verb = main_verb(left) or 0
    second = right[tag_at(right, 0) == "RB" :]
    if not verb or len(second) < 2 or not is_finite(second[0]) or has_any(joint, frozenset({"so", ";", ":"})):
        return False
    is_simple = sum(map(is_finite, left)) == 1 and not has_any(
        left, WH_WORDS | {"not", "never", "to", "only", "that", "no"}
    )
    if not is_simple or _fronting(left) or not any(is_noun(t) or t.tag in ("CD", "JJ") for t in left[verb + 1 :]):
        return False
    if (
        any(map(is_figure, left[verb:]))
        and any(map(is_figure, second))
        and not (has_any(left, BE) or has_any(second[:1], BE))
    ):
        return False
    if second[0].word in AUXILIARIES or second[0].word in ("died", "became", "came", "won"):
        return True
    is_passive = any(token.tag == "VBN" for token in left[verb:]) or word_at(second, 1) == "by"
    return joint[-1].word in ("and", "but") and second[0].tag == left[verb].tag and not is_passive


def _runs_on(tokens: Tokens, at: int) -> bool:
    """Whether a new clause starts here with nothing to mark it, as in unpunctuated chat and captions."""
    token, before = tokens[at], tokens[at - 1]
    is_asking = token.word in ("do", "did", "have", "are") and word_at(tokens, at + 1) == "you"
    if not is_asking and not ((token.word in SUBJECT_PRONOUNS or token.tag == "EX") and opens_clause(tokens, at)):
        return False
    if before.tag[:2] not in ("NN", "CD", "JJ", "RB", "PR", "RP") or before.word in SUBORDINATORS | {
        "so",
        "then",
        "now",
        "only",
        "sure",
    }:
        return False
    left = tokens[:at]
    if (
        main_verb(left) is None
        or _awaits_verb(left)
        or "," in words_of(left[-4:])
        or has_any(left[-3:], word_set("and but time way day year"))
    ):
        return False
    # After a common noun, "he released" is a relative clause; "he is" seldom is.
    return (
        token.word == "i"
        or not before.tag.startswith("NN")
        or before.is_name
        or word_at(tokens, at + 1) in ("is", "you")
    )


def _with_only(clause: Tokens) -> Tokens:
    verb = main_verb(clause)
    if verb is None or has_any(clause, word_set("only just")):
        return clause
    at = verb + (clause[verb].word in AUXILIARIES)
    return [*clause[:at], *words_beside(clause[verb], "only/RB"), *clause[at:]]
