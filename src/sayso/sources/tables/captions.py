"""What the lines around a table say of it: the subject, and perhaps the one entity, time, unit and scale."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sayso.contents import Period
from sayso.sources.tables import places, units, vocabulary
from sayso.sources.tables.labels import is_code, unmarked
from sayso.sources.tables.lines import is_housekeeping
from sayso.sources.tables.timelines import is_time_heading, split_time
from sayso.sources.tables.times import parse_time

_NUMBERING = re.compile(
    r"^(?:(?i:table|tabelle|tabla|tableau|figure|chart|exhibit|annex|appendix|tab\.?) ?[A-Z]{0,3}[-.]?\d[\w.\-]*"
    r"|[A-Z]\d{1,3}[a-z]?(?:\(\w+\))?(?= )|\d{1,2}(?:\.\d+)*\.?(?= [A-Z]))[ .:–—-]*"
)
_DATASET_CODE = re.compile(r"\[\w*[_\d]\w*\]|\((?:un)?audited\)|\(continued\)", re.IGNORECASE)
# "by sex and age group" would only repeat in every name, unlike "by overseas residents".
_DIMENSIONS = "|".join(sorted(vocabulary.ENTITY | vocabulary.BREAKDOWN | vocabulary.TIME | {"division", "status"}))
_DIMENSION = rf"(?:\w+ )?(?:{_DIMENSIONS})s?\b"
_BREAKDOWN = re.compile(rf"(?:^|,? )by {_DIMENSION}(?:(?:,? and |, ){_DIMENSION})*(?! of)", re.IGNORECASE)
_KEYS = frozenset({"title", "dataset", "table", "topic", "theme", "reference"}).union(
    *(vocabulary.INDICATOR, vocabulary.BREAKDOWN, vocabulary.ENTITY, vocabulary.TIME),
    *(vocabulary.UNIT, vocabulary.SCALE, vocabulary.REMARK),
)
_FOOTNOTE = re.compile(r"\(?(\d{1,2})[.)/]?(?:\s|$)")
_EXCEPTION = re.compile(r",? \b(?:except|unless)\b.*", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Addresses, catalogue numbers, and the guide for screen readers that some offices put first.
_NO_TITLE = re.compile(
    r"https?:|www\.|@|©|(?:^|: )\d+-\d{2}-?\d{2,}(?:-\d+)?(?: \(|$)(?<!\d{4}-\d{4})|(?i:row head(?:ers|ings))"
)
# Where a long title goes on to list what the table covers.
_COVERAGE = re.compile(r": | for (?=(?:the )?[A-Z])|; ")
_LONG_TITLE = 80
_MAX_TITLE = 250
_MAX_LINES = 60


@dataclass(slots=True)
class Captions:
    subjects: list[str] = field(default_factory=list)
    """Phrases that say what is measured."""
    lines: list[str] = field(default_factory=list)
    """The same before anything was cut from them."""
    entity: str | None = None
    """Where a line states it outright: "Country: Kenya"."""
    time: Period | None = None
    unit: str | None = None
    scales: list[float] = field(default_factory=list)
    exception: str = ""
    """What the scale is not meant for: "except per-share amounts"."""

    def read(self, texts: Sequence[str], footnotes: frozenset[str] = frozenset()) -> None:
        """Take in a line, given as its different cells."""
        texts = [unmarked(text[:2000], footnotes).lstrip("# ") for text in texts]
        if not any(texts) or is_housekeeping(texts[0]):
            return
        key, colon, value = texts[0].partition(":")
        if len(texts) == 1 and colon and _is_key(key):
            self._read_keyed(key, value.strip())
        elif len(texts) == 2 and (_is_key(key) or (colon and not value)):
            self._read_keyed(key, texts[1])
        else:
            for text in texts:
                self._read_phrase(text)

    def read_note(self, text: str) -> None:
        """Of the notes under a table, only a statement of the unit counts."""
        statement = re.sub(r"(?i)^(?:notes?|units?)\b\W*", "", text[:200])
        if not self.scales and units.is_unit(statement) and units.split_scale(statement).scale:
            self._read_unit(statement)

    def _read_keyed(self, key: str, value: str) -> None:
        if vocabulary.mentions(key, vocabulary.REMARK):
            return
        if vocabulary.mentions(key, vocabulary.UNIT | vocabulary.SCALE):
            self._read_unit(value)
        elif vocabulary.is_only(key, vocabulary.ENTITY):
            self.entity = value or None
        elif is_time_heading(key):
            time = split_time(value)[0]
            self.time = time if vocabulary.key(key) != "date" else self.time
        elif not parse_time(value):
            self._read_phrase(value)

    def _read_unit(self, text: str) -> None:
        if scale := units.split_scale(text).scale:
            self.scales.append(scale)
        self.unit = units.unit_of(text) or self.unit

    def _read_phrase(self, text: str) -> None:
        text = _DATASET_CODE.sub("", _NUMBERING.sub("", text)).strip()
        if not re.search(r"[^\W\d]|[%$€£]|\d{3}", text) or _NO_TITLE.search(text):
            return
        if len(text) > _MAX_TITLE or (text.endswith(".") and len(text.split()) > 15):
            self.read_note(text.split(". ")[0])
            return
        if (exception := _EXCEPTION.search(text)) and units.split_scale(text[: exception.start()]).scale:
            self.exception = exception[0]
            text = text[: exception.start()] + ")" * ("(" in text[: exception.start()])
        if units.is_unit(text):
            self._read_unit(text)
            return
        self.lines.append(text)
        if text.count(" ") < 4 and places.place_in(text) == text:
            self.entity = text
        if not vocabulary.mentions(text, vocabulary.PUBLISHER) or vocabulary.mentions(text, vocabulary.MEASURE):
            self._read_subject(text)

    def _read_subject(self, text: str) -> None:
        time, text = split_time(text)
        self.time = time or self.time
        for bracket in _BRACKETS.findall(text):
            if units.split_scale(bracket).scale and len(bracket.split()) <= 4:
                self._read_unit(bracket)
                text = text.replace(bracket, "")
        scale, text = units.split_scale(text)
        self.scales += [scale] if scale else []
        text = units.tidy_punctuation(_BREAKDOWN.sub("", text)).rstrip(".")
        if len(text) > _LONG_TITLE and (cut := _COVERAGE.search(text, 20)):
            text = text[: cut.start()]
        if says_something(text) and not any(vocabulary.key(text) in vocabulary.key(old) for old in self.subjects):
            self.subjects.append(text)


def read_captions(above: Iterable[Sequence[str]], below: Iterable[str], footnotes: frozenset[str]) -> Captions:
    captions = Captions()
    for texts in list(above)[-_MAX_LINES:]:
        captions.read(texts, footnotes)
    for note in below:
        captions.read_note(note)
    return captions


def footnote_numbers(notes: Iterable[str]) -> frozenset[str]:
    return frozenset(match[1] for match in map(_FOOTNOTE.match, notes) if match)


def says_something(phrase: str) -> bool:
    """Unlike "Sheet1", "Summary of national data" or "NST-EST2023"."""
    phrase = re.sub(r"(?i)\bdata export\b|^export$", "", phrase)
    content = [word for word in phrase.split() if not vocabulary.is_only(word, vocabulary.GENERIC)]
    content = [word for word in content if vocabulary.key(word) not in ("", *vocabulary.FILLER)]
    if len(content) == 1 and re.search(r"\d", content[0]) and (is_code(content[0]) or content[0][0].isdigit()):
        return False
    return any(
        not word.isdigit() and word not in vocabulary.GENERIC for each in content for word in vocabulary.words(each)
    )


def _is_key(text: str) -> bool:
    """Whether it is the first half of a line such as "Unit of measure: tonnes"."""
    if len(text.split()) > 6 or _NUMBERING.match(text):
        return False
    return vocabulary.is_only(text, _KEYS) or "indicator" in vocabulary.words(text)
