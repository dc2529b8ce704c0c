"""Whether one figure or date of the evidence bears out one of the claim, and how the evidence words it."""

import calendar
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from sayso.claims.quantities import Quantity, Relation, Time, When, convert, judge, show_number
from sayso.claims.quantities.units import TIMES
from sayso.contents import Period
from sayso.records import Span

_BOUNDING_VERB = re.compile(r"\b(?:exceed|surpass|top|pass|cross)\w*\s+$")
_PREPOSITION = re.compile(
    r"\b(?:(?:back |sometime )?in|on|during|before|after|by|prior to|between|(?:earl|lat)i?er than)\s+(?:the\s+)?$",
    re.IGNORECASE,
)
_OPENS = re.compile(r"\b(?:born|birth|beg[aiu]n|start|premier|debut|first|since|found|form|launch|open)", re.IGNORECASE)
_CLOSES = re.compile(r"\b(?:die[ds]|death|passed|end|finish|conclud|clos|until|cancel|left|retir)", re.IGNORECASE)
_BEYOND_A_BOUND = 2
"""Who writes "over 100" does not mean more than twice that."""


class Agreement(NamedTuple):
    holds: bool | None
    """None where the evidence's figure is too loose to tell: "over 100" against a claimed 120."""
    line: str
    replaces: Span
    wording: str
    """What to write in place of `replaces`, in the claim."""
    evidence_span: Span
    kinship: float
    """How much the kind of the two figures alone suggests that they are about the same thing."""
    about: str = ""
    """What the evidence's figure is of, where its words say so."""


def quantities_agree(
    claim: str, claimed: Quantity, sentence: str, stated: Quantity, tolerance: float
) -> Iterator[Agreement]:
    """Nothing where the two cannot measure the same thing."""
    limits = [_in_unit(value, stated, claimed) for value in (stated.value, stated.upper or stated.value)]
    if limits[0] is None or limits[1] is None or _rates_differ(claimed, stated):
        return
    is_whole = claimed.unit is None or (claimed.unit == stated.unit and claimed.unit.dimension == "duration")
    counted = is_whole and not stated.hedged and stated.relation is Relation.EQUAL
    allowed = tolerance * (2 if stated.hedged and not claimed.hedged else 1)
    judgement = judge(claimed, limits[0], allowed, counted=counted)
    written = _as_noun(sentence[slice(*stated.span)], stated)
    is_converted = claimed.unit is not None and not math.isclose(limits[0], stated.value)
    converted = f", or {show_number(limits[0])} {claimed.unit.name}" if is_converted and claimed.unit else ""
    holds: bool | None = judgement.holds
    line = f"The source says {written}{converted}, which is {judgement.reason}"
    if stated.relation is not Relation.EQUAL:
        holds = _holds_within(claimed, stated, limits[0], limits[1], allowed)
        line = f"The source says {written}{converted}, which {'agrees' if holds else 'conflicts'} with {claimed}"
    if (claimed.unit is None) != (stated.unit is None) and not holds:
        return  # a bare number is taken for a measure only if it is the same number
    start, wording = claimed.span[0], written
    if verb := _BOUNDING_VERB.search(claim[:start]):
        start, wording = verb.start(), f"reached {written}"
    elif TIMES in (claimed.unit, stated.unit) and holds:
        wording = claim[slice(*claimed.span)]  # "doubled" and "twice" cannot take each other's place
    yield Agreement(holds, line, (start, claimed.span[1]), wording, stated.span, 0.3 * bool(claimed.unit), stated.noun)


def dates_agree(claim: str, claimed: Time, sentence: str, stated: Time) -> Iterator[Agreement]:
    """A stretch of the evidence, such as a life, is compared as a whole and by each of its ends."""
    if stated.when is When.NOW or stated.is_relative:
        return
    written = sentence[slice(*stated.span)]
    if claimed.when is When.RANGE and stated.when is When.RANGE:
        ends = (_within(stated.start, claimed.start), _within(stated.end, claimed.end))
        holds = False if False in ends else None if None in ends else True
        join = " and " if claim[: claimed.span[0]].lower().endswith("between ") else " to "
        wording = join.join(_spelled(p, like) for p, like in ((stated.start, claimed.start), (stated.end, claimed.end)))
        wording = claim[slice(*claimed.span)] if holds else wording
        yield Agreement(holds, _dated_line(written, holds, claim, claimed), claimed.span, wording, stated.span, 0.4)
    elif stated.when is When.RANGE:
        yield from _against_stretch(claim, claimed, sentence, stated)
    elif stated.when in (When.AT, When.WITHIN, claimed.when, When.SINCE):
        yield _against_point(
            claim, claimed, written, stated, stated.period if stated.when is When.WITHIN else stated.start
        )


def _against_stretch(claim: str, claimed: Time, sentence: str, stated: Time) -> Iterator[Agreement]:
    written = sentence[slice(*stated.span)]
    is_life = sentence[: stated.span[0]].rstrip().endswith(("(", ";")) and stated.start.first == stated.start.last
    for period, cue, about in ((stated.start, _OPENS, "born"), (stated.end, _CLOSES, "died")):
        agreement = _against_point(claim, claimed, written, stated, period)
        is_inside = stated.start.first <= claimed.start.first and claimed.end.last <= stated.end.last
        if cue.search(claim):
            yield agreement._replace(kinship=agreement.kinship + 0.5, about=about if is_life else "")
        elif not (_OPENS.search(claim) or _CLOSES.search(claim) or is_life):
            yield agreement._replace(holds=None) if is_inside and not agreement.holds else agreement


def _against_point(claim: str, claimed: Time, written: str, stated: Time, period: Period) -> Agreement:
    if not (claimed.has_year and stated.has_year):
        shift = (claimed.start.first_year - period.first_year) * 10000
        period = Period(period.label, period.first + shift, period.last + shift)
    holds = _satisfies(period, claimed, stated)
    if claimed.has_year and not stated.has_year and (holds or _is_year(claimed.start)):
        holds = None
    span, wording = claimed.span, _spelled(period, claimed.start, with_year=claimed.has_year)
    is_plain = claimed.when in (When.AT, When.SINCE) or claimed.when is stated.when
    if holds and is_plain and not claimed.is_relative and claim[span[0]].isalnum():
        wording = claim[slice(*span)] if any(map(str.isdigit, claim[slice(*span)])) else wording
    elif not is_plain and (lead := _PREPOSITION.search(claim[: span[0]])):
        span, wording = (lead.start(), span[1]), f"in {_spelled(period, Period.year(0))}"
    if stated.when is When.WITHIN and not holds:
        wording = written if claimed.when is When.WITHIN else f"{'in ' * (span != claimed.span)}the {written}"
    return Agreement(holds, _dated_line(written, holds, claim, claimed), span, wording, stated.span, 0.2)


def _satisfies(period: Period, claimed: Time, stated: Time) -> bool | None:
    """Dates have no tolerance. None where the evidence is coarser than the claim, and so may or may not agree."""
    if claimed.when is stated.when or claimed.when in (When.AT, When.WITHIN, When.RANGE, When.SINCE):
        return _within(period, claimed.start if claimed.when is When.SINCE else claimed.period)
    first, last = claimed.start.first, claimed.end.last
    limits = {When.BEFORE: (-(10**9), first - 1), When.AFTER: (last + 1, 10**9), When.BY: (-(10**9), last)}
    return _within(period, Period("", *limits[claimed.when]))


def _within(period: Period, claimed: Period) -> bool | None:
    if claimed.first <= period.first and period.last <= claimed.last:
        return True
    return False if period.last < claimed.first or claimed.last < period.first else None


def _dated_line(written: str, holds: bool | None, claim: str, claimed: Time) -> str:
    lead = "" if claimed.when in (When.AT, When.RANGE, When.WITHIN) else f"{claimed.when} "
    said = lead + claim[slice(*claimed.span)]
    return f"The source says {written}, which {'agrees' if holds else 'conflicts'} with {said}"


def _is_year(period: Period) -> bool:
    return period.last - period.first >= 1130


def _spelled(period: Period, like: Period, *, with_year: bool = True) -> str:
    """No finer than the claim put it."""
    month, day = divmod(period.first % 10000, 100)
    year = f"{period.first_year}" if period.first_year > 0 else f"{-period.first_year} BC"
    if _is_year(period) or _is_year(like):
        return year
    has_day = period.first == period.last and like.first == like.last
    return " ".join([*[str(day)] * has_day, calendar.month_name[month], *[year] * with_year])


def _in_unit(value: float, stated: Quantity, claimed: Quantity) -> float | None:
    return convert(value, stated.unit, claimed.unit) if stated.unit and claimed.unit else value


def _rates_differ(claimed: Quantity, stated: Quantity) -> bool:
    return claimed.rate is not None and stated.rate is not None and claimed.rate[1:3] != stated.rate[1:3]


def _holds_within(claimed: Quantity, stated: Quantity, low: float, high: float, tolerance: float) -> bool | None:
    """Against a bound or a range, a figure holds if it does for every value that the evidence allows."""
    nudge = abs(low) * 1e-9
    if stated.relation in (Relation.ABOVE, Relation.AT_LEAST):
        low, high = low + nudge * (stated.relation is Relation.ABOVE), low + abs(low) * (_BEYOND_A_BOUND - 1)
    elif stated.relation in (Relation.BELOW, Relation.AT_MOST):
        low, high = min(0, low), low - nudge * (stated.relation is Relation.BELOW)
    ends = [judge(claimed, end, tolerance).holds for end in (low, high)]
    at_bound = ends[stated.relation in (Relation.BELOW, Relation.AT_MOST)]
    if all(ends) or (at_bound and stated.upper is None and claimed.relation is Relation.EQUAL):
        return True
    return None if any(ends) or low <= claimed.value <= high else False


def _as_noun(written: str, stated: Quantity) -> str:
    """ "A two-year warranty" lasts "two years"."""
    number, _, unit = written.rpartition("-")
    is_adjective = stated.unit is not None and bool(number) and unit.isalpha() and " " not in unit
    return f"{number} {unit}{'s' * (stated.value != 1 and not unit.endswith('s'))}" if is_adjective else written
