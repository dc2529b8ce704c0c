"""Cutting a text into the pieces that its findings light up."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple, Self

from sayso.records import Finding, Report, Span, Verdict

# A finding redraws only the parts that it touches, so a long transcript is not sent again for each one.
_PART = re.compile(r".{1,2000}(?:[ \n]|\Z)|.{1,2000}", re.DOTALL)
_GRAVITY = (Verdict.REFUTES, Verdict.NOT_ENOUGH_INFO, Verdict.SUPPORTS, Verdict.NO_CLAIM)


class Mark(NamedTuple):
    number: int
    """Of its finding, from 1."""
    span: Span
    verdict: Verdict


class Piece(NamedTuple):
    text: str
    mark: Mark | None
    """The mark that colours it."""
    ending: list[Mark]
    """The marks that end with it. Each gets its label here, so that none is hidden by another."""


class MarkedText:
    """A text in parts, and the marks that have been put on it so far."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [part.start() for part in _PART.finditer(text)] or [0]
        self._marks: dict[int, list[Mark]] = defaultdict(list)
        self.count = 0

    @classmethod
    def of(cls, report: Report) -> Self:
        marked = cls(report.text)
        for finding in report.findings:
            marked.add(finding)
        return marked

    @property
    def parts(self) -> range:
        return range(len(self._starts))

    def add(self, finding: Finding) -> range:
        """Mark a finding's words, and give the parts that changed."""
        self.count += 1
        start, end = finding.span
        touched = range(bisect_right(self._starts, start) - 1, bisect_right(self._starts, max(start, end - 1)))
        for part in touched:
            self._marks[part].append(Mark(self.count, finding.span, finding.verdict))
        return touched

    def pieces(self, part: int) -> list[Piece]:
        first = self._starts[part]
        last = self._starts[part + 1] if part + 1 in self.parts else len(self._text)
        marks = self._marks[part]
        cuts = sorted({first, last, *(edge for mark in marks for edge in mark.span if first < edge < last)})
        return [self._piece(start, end, marks) for start, end in pairwise(cuts)]

    def _piece(self, start: int, end: int, marks: list[Mark]) -> Piece:
        covering = [mark for mark in marks if mark.span[0] <= start and end <= mark.span[1]]
        # Where claims overlap, the narrowest shows, and of equals the gravest.
        top = min(covering, key=lambda m: (m.span[1] - m.span[0], _GRAVITY.index(m.verdict)), default=None)
        return Piece(self._text[start:end], top, [mark for mark in covering if mark.span[1] == end])
