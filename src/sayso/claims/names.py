"""Finds the words that name a document, and joins each proper name into one token that no rule will touch."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from rapidfuzz.distance import OSA

from sayso.claims.tokens import CLITICS, Token, Tokens, word_set, written
from sayso.claims.usage import Usage
from sayso.library.store import Snapshot, Title
from sayso.library.words import FUNCTION_WORDS, name_key, without_qualifier
from sayso.records import Name

STRONG = 0.5
"""From this strength on, words are more likely a name than not."""

_LONGEST_TITLE = 12
_MOST_SIMILAR = 8
_FAINTEST = 0.05

# Talk is full of these and reference works are not, so the library's counts would take them for rare names.
_TALK_WORDS = FUNCTION_WORDS | word_set(
    """yes yeah yea yep yup no nah nope oh ooh ah aw um uh er hmm ha haha hey hi hello wow ok okay well please
    thanks sorry lol lmao omg btw tbh ngl idk fyi smh imo bro dude mate man yo im ur u like just really actually
    honestly know mean think guess see look wait love heard hear say said tell what when where why how not nt n't
    can ca could would should there here now too very all some any one ever never always still even only also right
    sure good great nice cool got get go going let us out up about thing something nothing anything everything m re
    ve ll d am anyway maybe believe remember mom mum dad gosh god"""
)
# Small words that stay in lower case inside a name.
_CONNECTIVES = word_set("of the de del la van von der bin al da di &")
# A word that only such a verb follows is a subject, and so a name, however common: "Yes were formed in London".
_PLAIN_VERBS = word_set("is are was were has have had isnt wasnt arent werent came stars")
_NEVER_NAMES = FUNCTION_WORDS | word_set("what when where why how here one all some us now also still just not no")


@dataclass(frozen=True, slots=True)
class _Mention:
    first: int
    stop: int
    titles: tuple[Title, ...]
    strength: float
    proper: str | None = None
    """How to write it, where it is surely a proper name."""

    def covers(self, other: "_Mention") -> bool:
        return self.first <= other.first and other.stop <= self.stop

    def overlaps(self, other: "_Mention") -> bool:
        return self.first < other.stop and other.first < self.stop


class Linker:
    """Links names to one snapshot's titles and aliases: in any case, shortened, or with a typo."""

    def __init__(self, library: Snapshot, usage: Usage) -> None:
        self._library = library
        self._usage = usage
        self._similar = cache(library.similar_titles)

    def link(self, tokens: Tokens) -> Tokens:
        """The same words, with `names` filled in and each proper name as one token."""
        cased = _capitals_tell(tokens)
        mentions = list(self._exact(tokens, cased))
        for first, stop in self._name_like_runs(tokens, cased):
            mentions += self._inexact(tokens, _Mention(first, stop, (), 0.0), mentions)
        return _joined(tokens, mentions)

    def _exact(self, tokens: Tokens, cased: bool) -> Iterator[_Mention]:
        places: dict[str, list[tuple[int, int, float]]] = defaultdict(list)
        for first, stop, key in _phrases(tokens):
            places[key].append((first, stop, 1.0))
            places[f"the {key}"].append((first, stop, 0.8))
            if key.endswith("s") and len(key) > 4 and tokens[stop - 1].word not in CLITICS:
                places[key[:-1]].append((first, stop, 0.9))
        found: dict[tuple[int, int, float], list[Title]] = defaultdict(list)
        for title in self._library.titled(places):
            for place in places.get(title.name, ()):
                found[place].append(title)
        for (first, stop, fit), titles in found.items():
            words = tokens[first:stop]
            if fitting := tuple(title for title in titles if _same_marks(words, title)):
                strength, is_proper = self._judge(tokens, first, stop, fitting, cased)
                proper = _spelled(words, fitting) if is_proper else None
                yield _Mention(first, stop, fitting, strength * fit, proper)

    def _judge(
        self, tokens: Tokens, first: int, stop: int, titles: tuple[Title, ...], cased: bool
    ) -> tuple[float, bool]:
        """How likely these words mean one of the titles, and whether they are a proper name."""
        words = [token for token in tokens[first:stop] if not token.is_mark and token.word not in CLITICS]
        telling = [token.word for token in words if token.word not in _TALK_WORDS]
        is_subject = stop < len(tokens) and tokens[stop].word in _PLAIN_VERBS and words[-1].word not in _NEVER_NAMES
        capitals = [i for i in range(first, stop) if _has_capital(tokens[i]) and not _opens(tokens, i)]
        if cased and capitals and _has_capital(words[-1]) and (_has_capital(words[0]) or words[0].word == "the"):
            return (0.95, True) if telling or len(words) > 1 or is_subject or first > 0 else (0.3, False)
        if len(words) == 1:
            return self._judge_word(tokens, first, is_subject, cased)
        if not telling:
            is_title = len(words) > 4 or (is_subject and len(words) > 2)
            return (0.7, not cased) if is_title else (0.0, False)
        in_title_case = all(without_qualifier(title.title).split()[-1][0].isupper() for title in titles)
        if not in_title_case:
            return (0.7 if len(telling) > 1 else 0.2), False
        if all(self._usage.capital_share(word) > 0.6 for word in telling):
            return 0.9, True
        if cased:
            return (0.35 if len(telling) > 1 else 0.1), False
        is_likely = len(telling) > 1 or len(words) > 3 or (is_subject and words[0].word != "the")
        return (0.8, True) if is_likely else (0.3, False)

    def _judge_word(self, tokens: Tokens, at: int, is_subject: bool, cased: bool) -> tuple[float, bool]:
        token = tokens[at]
        if token.word in _TALK_WORDS:
            is_name = is_subject and _opens(tokens, at) and _reads_as_statement(tokens[at + 1 :])
            return (0.8, True) if is_name else (0.0, False)
        if not token.text[0].isalpha():
            return (0.6 if is_subject and _opens(tokens, at) else 0.1), False
        share = self._usage.capital_share(token.word)
        if share > 0.7:
            return (0.9, True) if _has_capital(token) or not cased or share > 0.9 else (0.5, False)
        rarity = 1 / (1 + 2_000 * self._usage.total(token.word) / max(self._library.passage_count, 20_000))
        return 0.1 + 0.25 * rarity + 0.2 * share, False

    def _name_like_runs(self, tokens: Tokens, cased: bool) -> Iterator[tuple[int, int]]:
        """The longest runs of words that look like a name, whether or not the library has such a title."""
        flags = [self._is_name_like(tokens, i, cased) for i in range(len(tokens))]
        first = 0
        while first < len(tokens):
            stop = first
            while stop < len(tokens) and (flags[stop] or (stop > first and _connects(tokens, flags, stop))):
                stop += 1
            if stop > first:
                yield first, stop
            first = stop + 1

    def _is_name_like(self, tokens: Tokens, at: int, cased: bool) -> bool:
        token = tokens[at]
        if not token.text[0].isalpha() or token.word in CLITICS:
            return False
        if cased and _has_capital(token) and not _opens(tokens, at):
            return token.word not in _TALK_WORDS or (token.text.istitle() and _beside_capital(tokens, at))
        if token.word in _TALK_WORDS or (cased and not _has_capital(token)):
            return False
        if self._usage.is_large and self._usage.is_unknown(token.word):
            return len(token.word) > 3 and token.word.isalpha()
        if cased and not self._usage.is_large:
            return at + 1 < len(tokens) and _has_capital(tokens[at + 1]) and not token.word.endswith(("ly", "ed"))
        return self._usage.capital_share(token.word) > 0.7

    def _inexact(self, tokens: Tokens, run: _Mention, exact: list[_Mention]) -> list[_Mention]:
        """Titles that a run of name-like words shortens or misspells."""
        words = tokens[run.first : run.stop]
        covering = [mention for mention in exact if mention.covers(run) and mention.strength >= STRONG]
        if any(mention.stop - mention.first > 1 for mention in covering):
            return []
        key = name_key(written(words))
        is_capitalised = all(_has_capital(token) or token.word in _CONNECTIVES for token in words)
        proper = written(words) if is_capitalised and (len(words) > 1 or not _opens(tokens, run.first)) else None
        if longer := tuple(title for title in self._similar(key, _MOST_SIMILAR) if title.name != key):
            ends = tuple(t for t in longer if t.name.startswith(f"{key} ") or t.name.endswith(f" {key}"))
            strength = 0.3 if covering else 0.75 if len(words) > 1 or len(ends) <= 2 else 0.55
            if len(words) > 1 and ends:
                proper = proper or _spelled(words, ends)
            return [
                replace(run, titles=ends, strength=strength, proper=proper),
                replace(run, titles=tuple(t for t in longer if t not in ends), strength=strength * 0.6),
            ]
        if not covering and (misspelt := self._misspelt(tokens, run)):
            return [misspelt]
        is_split = any(m.proper and m.overlaps(run) and m.stop - m.first > 1 for m in exact)
        return [] if is_split else [replace(run, proper=proper)]

    def _misspelt(self, tokens: Tokens, run: _Mention) -> _Mention | None:
        """Tries the run with a neighbour too, since the other word of "bad romanse" does not look like a name."""
        for first, stop in ((run.first - 1, run.stop), (run.first, run.stop + 1), (run.first, run.stop)):
            words = tokens[max(first, 0) : stop]
            key = name_key(written(words))
            if len(words) < stop - first or len(key) < 6 or any(t.is_mark or t.word in _TALK_WORDS for t in words):
                continue
            is_odd = any(self._usage.is_unknown(token.word) for token in words)
            if not is_odd and (len(words) == 1 or stop - first > run.stop - run.first):
                continue
            near = tuple(t for t in self._similar(key, _MOST_SIMILAR, True) if _is_slip(key, t.name))
            if near:
                # In a small library an unknown name is more often another name than a slip, so it stays as said.
                is_sure = self._usage.is_large and is_odd and not near[0].is_alias
                spelled = without_qualifier(near[0].title)
                is_proper = self._usage.capital_share(spelled.split()[-1]) > 0.7 or (
                    len(words) > 1 and spelled.istitle()
                )
                said = written(words) if all(map(_has_capital, words)) else None
                return _Mention(
                    first, stop, near, 0.8 if is_proper else 0.4, spelled if is_sure and is_proper else said
                )
        return None


def _is_slip(said: str, name: str) -> bool:
    """A different digit or numeral makes another name, not a typo."""
    numbers = re.compile(r"\d+|\b[ivx]+\b")
    return OSA.distance(said, name) == 1 and numbers.findall(said) == numbers.findall(name)


def _capitals_tell(tokens: Tokens) -> bool:
    """Whether this writer capitalises names, and not everything."""
    letters = [token.text for token in tokens if token.text[0].isalpha()]
    return any(word[0].isupper() for word in letters) and any(word.islower() for word in letters)


def _has_capital(token: Token) -> bool:
    return token.text != "I" and any(map(str.isupper, token.text))


def _opens(tokens: Tokens, at: int) -> bool:
    """Whether a capital here may only mark the start of a sentence."""
    is_plain = tokens[at].text[1:] == tokens[at].text[1:].lower()
    return is_plain and (at == 0 or tokens[at - 1].text == ":" or (at == 1 and tokens[0].is_mark))


def _beside_capital(tokens: Tokens, at: int) -> bool:
    return any(0 < i < len(tokens) and _has_capital(tokens[i]) for i in (at - 1, at + 1))


def _connects(tokens: Tokens, flags: list[bool], at: int) -> bool:
    is_particle = tokens[at].word in _CONNECTIVES - {"of", "the"}
    return is_particle and at + 1 < len(tokens) and flags[at + 1]


def _reads_as_statement(rest: Tokens) -> bool:
    """ "Yes were formed" is one; "yeah is it good" and "ok have fun" are not."""
    return (
        len(rest) > 2
        and rest[0].word != "have"
        and rest[1].word not in _NEVER_NAMES - {"a", "an", "the", "from", "not"}
    )


def _phrases(tokens: Tokens) -> Iterator[tuple[int, int, str]]:
    """Every run of words that could be a title, with its name key."""
    keys = [name_key(token.text) for token in tokens]
    for first in range(len(tokens)):
        if not keys[first] or tokens[first].word in CLITICS:
            continue
        key = ""
        for last in range(first, min(first + _LONGEST_TITLE, len(tokens))):
            if keys[last]:
                key += keys[last] if not key or tokens[last].word in CLITICS else f" {keys[last]}"
                yield first, last + 1, key


def _same_marks(words: Tokens, title: Title) -> bool:
    """ "Syracuse, New York" may be said with its comma, but a comma in "oh, God" is not in any title."""
    marks = [token.text for token in words if (token.is_mark and token.text not in "&-:") or token.word in CLITICS]
    return title.is_alias or all(mark.lower() in title.title.lower().replace("’", "'") for mark in marks)


def _spelled(words: Tokens, titles: tuple[Title, ...]) -> str:
    """The words as said, but in the title's capitals if they have none."""
    said = written(words)
    if not said[1:].islower():
        return said
    key, title = name_key(said), without_qualifier(titles[0].title)
    if key == name_key(title):
        return title
    if key == name_key(title) + "s":
        return title + "s"
    capitals = {name_key(word): word.strip(",:") for word in title.split()}
    return " ".join(capitals.get(name_key(word), word.title()) for word in said.split())


def _joined(tokens: Tokens, mentions: list[_Mention]) -> Tokens:
    """Of overlapping proper names the longest wins, and a name inside another is weaker than it."""
    chosen: list[_Mention] = []
    for mention in sorted(mentions, key=lambda m: (m.first - m.stop, -m.strength)):
        if mention.proper and not any(mention.overlaps(other) for other in chosen):
            chosen.append(mention)
    strong = [mention for mention in mentions if mention.titles and mention.strength >= STRONG]
    names: list[list[Name]] = [[] for _ in tokens]
    for mention in mentions:
        is_nested = any(other.covers(mention) and not mention.covers(other) for other in strong)
        is_part = any(other.overlaps(mention) and not mention.covers(other) for other in chosen)
        strength = round(mention.strength * (0.3 if is_nested else 0.55 if is_part else 1), 2)
        if strength >= _FAINTEST:
            said = written(tokens[mention.first : mention.stop])
            names[mention.first] += [Name(said, title.document, title.title, strength) for title in mention.titles]
    linked = [
        replace(token, names=tuple(found)) if found else token for token, found in zip(tokens, names, strict=True)
    ]
    for mention in sorted(chosen, key=lambda m: -m.first):
        words = linked[mention.first : mention.stop]
        inside = tuple(name for token in words for name in token.names)
        whole = replace(words[0], text=mention.proper or "", end=words[-1].end, tag="NNP", is_name=True, names=inside)
        linked[mention.first : mention.stop] = [whole]
    return linked
