"""The figures around a verdict, for a page to draw."""

import math
from collections.abc import Iterator, Sequence

from sayso.claims.quantities import Rate
from sayso.numbers import expressions as e
from sayso.numbers.evaluation import Outcome
from sayso.numbers.fitting import express
from sayso.numbers.series import Datum, Values, position
from sayso.records import Chart, Point, Series

MOST_POINTS = 120
MOST_SERIES = 4


def chart(outcome: Outcome, values: Values, rate: Rate | None) -> Chart | None:
    """Bars for a rank or an undated comparison, and otherwise each subject's line."""
    leaves = [leaf for leaf in leaves_of(outcome) if leaf.data]
    if not leaves:
        return None
    first = leaves[0]
    if isinstance(first.expression, e.Rank) or first.data[0].time is None:
        ordered = dict.fromkeys([*first.telling, *first.data])
        bars = tuple(Point(datum.entity, rank, datum.value) for rank, datum in enumerate(ordered, 1))
        return Chart("bars", values.measure.label, (Series(values.measure.label, bars),))
    used = [datum for leaf in leaves for datum in leaf.data]
    subjects = [getattr(leaf.expression, side, None) for leaf in leaves for side in ("subject", "other")]
    lines = [_line(values.of(subject), used) for subject in dict.fromkeys(filter(None, subjects))]
    claimed = tuple(point for leaf in leaves for point in _claimed(leaf, values, rate))
    return Chart("lines", values.measure.label, tuple(filter(None, lines))[:MOST_SERIES], claimed)


def leaves_of(outcome: Outcome) -> Iterator[Outcome]:
    if not outcome.parts:
        yield outcome
    for part in outcome.parts:
        yield from leaves_of(part)


def _line(series: Sequence[Datum], used: Sequence[Datum]) -> Series | None:
    """The values nearest in time to those used; if those alone are too many, evenly spaced ones."""
    points = [Point(datum.time.label, position(datum.time), datum.value) for datum in series if datum.time]
    if not points:
        return None
    places = [position(datum.time) for datum in used if datum.time]
    low, high = min(places), max(places)
    inside = sum(low <= point.position <= high for point in points)
    near = sorted(points, key=lambda point: max(low - point.position, point.position - high, 0))
    kept = sorted(near[: max(MOST_POINTS, inside)], key=lambda point: point.position)
    return Series(series[-1].entity, tuple(kept[:: math.ceil(len(kept) / MOST_POINTS)]))


def _claimed(leaf: Outcome, values: Values, rate: Rate | None) -> Iterator[Point]:
    """The claimed figure in the property's own unit, at the ends of the time that it is claimed for."""
    asked = leaf.expression
    is_sum = isinstance(asked, e.Aggregate) and asked.summary is e.Summary.SUM
    if not isinstance(asked, e.LookUp | e.Throughout | e.Aggregate) or is_sum:
        return
    zero, one = (express(value, values.measure, asked.figure, rate) for value in (0, 1))
    if zero is None or one is None or one == zero:
        return
    times = [asked.time] if isinstance(asked, e.LookUp) and asked.time else [leaf.data[0].time, leaf.data[-1].time]
    for time in dict.fromkeys(filter(None, times)):
        yield Point(time.label, position(time), (asked.figure.value - zero) / (one - zero))
