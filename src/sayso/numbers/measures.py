"""What a property measures and in which unit, read from its name."""

import datetime
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sayso.claims.quantities import Rate, Unit, read
from sayso.claims.quantities.tokens import Tokens, word_set
from sayso.claims.quantities.units import PERCENT, TIMES, UNITS
from sayso.library.store import Property
from sayso.numbers.vocabulary import CONTRASTED, EMPTY, LIGHT, UNWELCOME, counts_people, find_concepts, stem, stems

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_PARTS = re.compile(r",\s|:\s|;\s|\s[-–·|/]\s")
# What official names spell out and speech takes for granted.
_UNSAID = re.compile(
    r"""\b1[4-8]\s*(?:\+|(?:years?\ )?(?:and|&|or)\ (?:over|above|older))  # all adults
      | \badult | (?<=\w\ )(?<!total\ )population | headcount | of\ goods\ and\ services | at\ birth | value\ added | country\ or\ territory
      | (?<=\ )by\ (?:[\w-]+\ ?){1,3}$  # the heading of a dimension: "by age group"
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HEADS = word_set("capita head person people population inhabitants million thousand")
_LIGHT = LIGHT - stems("population")
_BASE = re.compile(r"(?:%|as (?:a )?(?:share|percentage)) of (.*)", re.IGNORECASE)
_EXCLUSION = re.compile(r"\b(?:without|excl|not\b(?! seasonally)|no\b)", re.IGNORECASE)
_GROWTH = re.compile(r"\b(?:growth|inflation|change)\b", re.IGNORECASE)
_SHARE_WORDS = stems("rate share proportion percentage prevalence")
# Remarks on method, which nobody repeats in a claim.
_REMARK_WORDS = word_set("estimate estimates source method includes including seasonally prices basis")
# These are counted at a moment, so a year's figure is the mean of its months and not their sum.
_STOCKS = stems("population employment unemployment inactivity debt stock reserves price index temperature level")

CORE, DETAIL, SLIGHT = 1.0, 0.6, 0.15
"""What a word weighs: in the name's first part, in a later one, and if it is a light word or part of a remark."""


class NameWord(NamedTuple):
    text: str
    readings: frozenset[str]
    concept: str
    """The reading that all its synonyms share."""
    weight: float
    """0 for the words of the unit, which may explain a claim's words but need not be said."""


@dataclass(frozen=True, eq=False)
class Measure:
    property: Property
    words: tuple[NameWord, ...]
    unit: Unit | None
    """A scale word in the name, as in "billion cubic meters", has already been applied to the values."""
    rate: Rate | None
    base: frozenset[str]
    """For a percentage, the terms of what it is a percentage of."""
    remark: str = ""
    """How the values were derived from the property's own, if they were."""

    @cached_property
    def file(self) -> tuple[str, str | None]:
        return self.property.source, self.property.file

    @cached_property
    def label(self) -> str:
        name, unit = self.property.name, self.property.unit
        label = name if not unit or unit.lower() in name.lower() else f"{name} ({unit})"
        return f"{label}, {self.remark}" if self.remark else label

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(term for word in self.words for term in word.readings)

    @cached_property
    def topic(self) -> frozenset[str]:
        """The terms outside the unit."""
        return frozenset(term for word in self.words if word.weight for term in word.readings)

    @cached_property
    def key_terms(self) -> frozenset[str]:
        """One term for each thing that a claim should name: "Gross domestic product, total" has one, "gdp"."""
        return frozenset(word.concept for word in self.words if word.weight > SLIGHT)

    @cached_property
    def has_exclusion(self) -> bool:
        return bool(_EXCLUSION.search(self.label))

    @cached_property
    def is_growth(self) -> bool:
        """Whether each value is a percentage change on the period before."""
        return self.unit in (PERCENT, None) and bool(_GROWTH.search(self.label)) and self.looks_like_share

    @cached_property
    def looks_like_share(self) -> bool:
        is_unmarked = self.unit is None and self.rate is None
        return self.unit == PERCENT or (is_unmarked and bool(self.topic & (_SHARE_WORDS | stems("inflation"))))

    @cached_property
    def adds_up(self) -> bool:
        """Whether the values of consecutive periods can be summed."""
        is_level = self.unit is not None and self.unit.dimension in ("temperature", "duration", "area")
        return not (self.looks_like_share or self.rate or is_level or self.topic & _STOCKS)

    @cached_property
    def is_per_person(self) -> bool:
        is_rate = self.rate is not None and self.rate.size == 1 and counts_people(self.rate.noun)
        return is_rate or (self.is_growth and "capita" in self.terms)

    @cached_property
    def is_unwelcome(self) -> bool:
        return bool(self.topic & UNWELCOME)


def read_measures(properties: Sequence[Property]) -> list[Measure]:
    """A title that opens the name of every property of a file tells none of them apart, so it weighs little."""
    openings = Counter((of.source, of.file, part) for of in properties for part in set(_PARTS.split(of.name)[:-1]))
    sizes = Counter((of.source, of.file) for of in properties)
    titles = {key for key, count in openings.items() if count > max(3, sizes[key[:2]] / 2) and key[2].count(" ") > 1}
    return [
        _read(of, {part for source, file, part in titles if (source, file) == (of.source, of.file)})
        for of in properties
    ]


def _read(of: Property, titles: set[str]) -> Measure:
    name = of.name.replace("_", " ")
    outside = [part for part in _PARTS.split(_BRACKETS.sub(" ", name)) if part.strip()]
    inside = [*_BRACKETS.findall(name), *([of.unit] if of.unit else [])]
    own_parts = [part for part in outside if part not in titles]
    words = [word for n, part in enumerate(own_parts) for word in _weigh(part, DETAIL if n else CORE)]
    is_named = any(word.weight > SLIGHT and not word.readings & CONTRASTED for word in words)
    words += [word for part in outside if part in titles for word in _weigh(part, SLIGHT if is_named else CORE)]
    words += [word for part in inside for word in _weigh(part, DETAIL, is_bracketed=True)]
    if of.unit:  # a unit that is stated apart never needs saying
        own = len(_weigh(of.unit, DETAIL, is_bracketed=True))
        words[len(words) - own :] = [word._replace(weight=0) for word in words[len(words) - own :]]
    parts = [*inside[::-1], *outside[::-1]]
    unit = next(filter(None, (_unit_of(part, part in inside) for part in parts)), None)
    rates = [rate for part in parts for rate in read(part, datetime.date.max).rates]
    rate = next((rate for rate in rates if not (rate.unit and rate.unit.name == "years")), None)
    base = next((found[1] for part in parts if (found := _BASE.search(part))), "")
    base_terms = frozenset(word.concept for word in _weigh(base, CORE) if word.weight > SLIGHT)
    return Measure(of, tuple(_distinct(words)), unit, None if unit == PERCENT else rate, base_terms)


def _weigh(part: str, weight: float, *, is_bracketed: bool = False) -> list[NameWord]:
    tokens = Tokens(part)
    readings = _readings(tokens)
    unit_start = _unit_start(tokens, is_bracketed)
    is_remark = weight < CORE and not _REMARK_WORDS.isdisjoint(tokens.words(0, len(tokens)))
    unsaid = [range(*match.span()) for match in _UNSAID.finditer(part)]
    words = []
    for index, token in enumerate(tokens.items):
        is_year = token.is_number and len(token.word) == 4
        if (token.is_word or token.is_number) and not is_year and not EMPTY.issuperset(readings[index]):
            is_slight = is_remark or _LIGHT.issuperset(readings[index]) or any(token.start in span for span in unsaid)
            is_headcount = "per" in tokens.words(index - 3, index) and (token.is_number or token.word in _HEADS)
            own = 0 if index >= unit_start or is_headcount else SLIGHT if is_slight else weight
            if not {"and", "or"}.isdisjoint(tokens.words(1, index)):  # "Ores and metals": either will do
                own = min(own, DETAIL)
            words.append(NameWord(token.word, frozenset(readings[index]), readings[index][-1], own))
    return words


def _readings(tokens: Tokens) -> list[list[str]]:
    """For each word its own stem, then the terms of its synonyms."""
    stemmed = [stem(token.word) for token in tokens.items]
    readings = [[term] for term in stemmed]
    for index, token in enumerate(tokens.items):
        if token.is_number and not {"under", "below"}.isdisjoint(tokens.words(index - 2, index)):
            readings[index] = [f"under{token.word}"]
    for concept, positions in find_concepts(stemmed, synonyms_only=True):
        for position in positions:
            readings[position] = ([] if concept.is_denial else readings[position]) + sorted(concept.terms)
    return readings


def _unit_start(tokens: Tokens, is_bracketed: bool) -> int:
    """Where the words of a part stop naming the topic and start giving its unit."""
    for index, token in enumerate(tokens.items):
        unit = _unit_at(tokens, index)
        if is_bracketed and (unit or token.word in ("=", "per")):
            return 0
        is_share = tokens.words(index, index + 3) in (("as", "a", "share"), ("as", "share", "of"))
        is_stated = unit and (
            unit.dimension == "percent" or index == 0 or tokens.word(index - 1) in ("in", "current", "constant")
        )
        if is_share or (is_stated and (index > 0 or len(tokens) < 5)):
            return index
    return len(tokens)


def _unit_at(tokens: Tokens, index: int) -> Unit | None:
    """Not after a number, where it describes the property: "ages 12-23 months", "below 5 meters"."""
    found = UNITS.at(tokens, index)
    before = tokens[index - 1 - (tokens.word(index - 1) == "-")]
    if found is None or found[0] == TIMES or tokens.word(index) in ("second", "t", "m", "g", "pp", "min"):
        return None
    is_described = (before.is_number and len(before.word) != 4) or tokens[found[1]].is_number
    return None if is_described or tokens.word(found[1] + 1) in ("old", "olds") else found[0]


def _unit_of(part: str, is_bracketed: bool) -> Unit | None:
    tokens = Tokens(part)
    for index, token in enumerate(tokens.items):
        if token.word in ("per", "/") and tokens.word(index + 1) != "cent":
            break
        if unit := _unit_at(tokens, index):
            is_topic = unit.dimension == "duration" and not is_bracketed and tokens.word(index - 1) != "in"
            if not is_topic:
                return unit
    return None


def _distinct(words: list[NameWord]) -> list[NameWord]:
    """Each word once, at its greatest weight."""
    heaviest: dict[frozenset[str], NameWord] = {}
    for word in words:
        if word.readings not in heaviest or word.weight > heaviest[word.readings].weight:
            heaviest[word.readings] = word
    return list(heaviest.values())
