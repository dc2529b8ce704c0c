"""From a statement to the expression that it asserts. The property matters: "grew 3%" reads a growth rate as it is."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from sayso.claims.quantities import Quantity, Relation, Time
from sayso.claims.quantities import When as Timing
from sayso.claims.quantities.modifiers import direction_of
from sayso.claims.quantities.tokens import word_set
from sayso.claims.quantities.units import PERCENT, TIMES
from sayso.contents import Period
from sayso.numbers import expressions as e
from sayso.numbers.cues import Cue, Kind
from sayso.numbers.entities import Subject
from sayso.numbers.measures import Measure
from sayso.numbers.statements import Statement
from sayso.numbers.vocabulary import stem
from sayso.numbers.wording import Weight

_MIRRORED = {
    Relation.ABOVE: Relation.BELOW,
    Relation.AT_LEAST: Relation.AT_MOST,
    Relation.BELOW: Relation.ABOVE,
    Relation.AT_MOST: Relation.AT_LEAST,
}
_RATE_NAMES = ("growth", "inflation", "rate", "slow", "accelerat")
_SPELLS = ("stretch", "run", "streak", "period", "spell")
_NEARLY = word_set("nearly almost near close")
_PEERS = ("country", "countries", "nation", "nations", "state", "states", "economy", "economies")
# Groups that no table defines, so a rank among them cannot be computed.
_VAGUE_GROUPS = ("major", "developed", "developing", "advanced", "rich", "western", "industrialised", "industrialized")


def parse(statement: Statement, subject: Subject, measure: Measure) -> e.Expression:
    return _Parser(statement, subject, measure).expression()


def denies_after_figure(statement: Statement) -> bool:
    return any(statement.offset(at) > level.span[0] for at in statement.negations for level in statement.levels[:1])


def is_lack(statement: Statement, measure: Measure) -> bool:
    """Whether the claim counts those whom a percentage leaves out: "40% have no electricity"."""
    if measure.unit != PERCENT or measure.is_growth or measure.has_exclusion or not statement.levels:
        return False
    is_illiteracy = any(statement.tokens.word(at).startswith("illitera") for at in statement.negations)
    return denies_after_figure(statement) or is_illiteracy


@dataclass(frozen=True)
class _Parser:
    said: Statement
    subject: Subject
    measure: Measure

    def expression(self) -> e.Expression:
        if self.said.cue(Kind.UNSURE):
            return e.Unclear("it speaks of what may happen, and tables record what did")
        parts = self._standing() or self._comparison() or self._over_time() or self._values()
        whole = parts[0] if len(parts) == 1 else e.All(tuple(parts))
        return e.Not(whole) if self._is_negated else whole

    @cached_property
    def _negations(self) -> tuple[int, ...]:
        first = self.said.levels[0].span[1] if self.said.levels else len(self.said.tokens.text)
        before = tuple(position for position in self.said.negations if self.said.offset(position) < first)
        return before[:-1] if is_lack(self.said, self.measure) and before == self.said.negations else before

    @cached_property
    def _falls_short(self) -> bool:
        """ "Wasn't even 3%" and "didn't reach 3%" say that it was less."""
        following = {word for position in self._negations for word in self.said.tokens.words(position, position + 4)}
        return bool(following & {"even", "reach", "reached", "hit"})

    @cached_property
    def _is_negated(self) -> bool:
        return len(self._negations) % 2 == 1

    @cached_property
    def _others(self) -> list[Subject]:
        return list(
            {m.subject.key: m.subject for m in self.said.mentions if m.subject.key != self.subject.key}.values()
        )

    @cached_property
    def _time(self) -> e.When:
        return _period(self.said.moments[0]) if self.said.moments else None

    @cached_property
    def _stretch(self) -> e.Stretch | None:
        time = self.said.stretch
        if time is None:
            return e.Stretch(end=self._time, years=self.said.years) if self.said.years else None
        if time.when is Timing.BEFORE:
            return e.Stretch(end=Period.year(time.start.first_year - 1))
        if time.when is Timing.RANGE and time.is_relative:
            return e.Stretch(years=time.end.last_year - time.start.last_year or 1)
        is_open = time.when in (Timing.SINCE, Timing.AFTER)
        return e.Stretch(time.start, self._time if is_open else time.end)

    @cached_property
    def _reads_growth(self) -> bool:
        """Whether "rose" tells the sign of a growth rate, as in "prices rose", and not of its change."""
        trend = self.said.cue(Kind.TREND)
        before = self.said.tokens.words(0, trend.end) if trend else ()
        return self.measure.is_growth and not any(word.startswith(_RATE_NAMES) for word in before)

    def _direction(self, cue: Cue) -> int:
        return cue.direction_for(is_unwelcome=self.measure.is_unwelcome)

    def _standing(self) -> list[e.Expression]:
        """Ranks among others, and records in a subject's own past."""
        extreme = self.said.cue(Kind.EXTREME)
        record = next((cue for cue in self.said.cues if cue.kind is Kind.RECORD and cue.direction), None)
        comparison = self.said.cue(Kind.COMPARISON)
        cue = record or extreme
        if comparison and comparison.direction and self.said.cue(Kind.UNMATCHED, Kind.OTHERS):
            cue = comparison
        elif comparison and comparison.direction and self.said.cue(Kind.RECORD, Kind.NEVER) and not self.said.figures:
            cue = record = comparison  # "higher than ever", "has never been lower"
        if cue is None:
            return []
        figures = self._values() if self.said.figures else []
        if self._is_of_something_else(cue):
            return [e.Unclear("its superlative is not about the value itself"), *figures]
        among = next((other for other in self._others if other.members), None)
        is_in_time = record or self.said.cue(Kind.RECORD) or self._stretch
        if is_in_time and not (among or self._names_peers):
            stretch = self._stretch or e.Stretch(end=self._time)
            is_ever = self._stretch is None and "peak" in self.said.tokens.word(cue.start)
            return [e.Record(self.subject, stretch, self._direction(cue), is_ever), *figures]
        words = self.said.tokens.words(0, len(self.said.tokens))
        is_vague = any(word in _VAGUE_GROUPS for word in words) or any(not other.members for other in self._others)
        if self._is_the_field(cue):
            return [e.Unclear(f"it is about something within {self.subject.name}")]
        if self._stretch or is_vague:
            return [e.Unclear("the tables do not say who is to be ranked"), *figures]
        return [e.Rank(self.subject, self._time, self._direction(cue), cue.place, cue.or_better, among), *figures]

    def _is_of_something_else(self, cue: Cue) -> bool:
        """ "The largest increase", "the longest stretch", "nearly a record", or a clause with a topic of its own."""
        tokens = self.said.tokens
        if tokens.word(cue.end) in _SPELLS or not _NEARLY.isdisjoint(tokens.words(cue.start - 4, cue.start)):
            return True
        is_of_change = tokens.word(cue.start) in ("fastest", "slowest") or direction_of(tokens.word(cue.end)) != 0
        clause = list(takewhile(lambda at: tokens.word(at) not in {",", ";", "."}, range(cue.start, len(tokens))))
        has_own_topic = any(word.position in clause and word.weight is Weight.ASIDE for word in self.said.words)
        return (is_of_change and not self.measure.is_growth) or has_own_topic

    def _is_the_field(self, cue: Cue) -> bool:
        """In "Canada's largest city" and "the largest forest in Brazil", something within the subject is ranked."""
        for mention in (mention for mention in self.said.mentions if mention.subject.key == self.subject.key):
            is_after_noun = any(cue.end <= word.position < mention.start for word in self.said.words)
            is_placed = "in" in self.said.tokens.words(mention.start - 2, mention.start) and is_after_noun
            is_owner = mention.end == cue.start and self.said.tokens.word(mention.end - 1).endswith("'s")
            return cue.kind is Kind.EXTREME and (is_owner or (is_placed and not self._names_peers))
        return False

    @cached_property
    def _names_peers(self) -> bool:
        return self.said.cue(Kind.UNMATCHED, Kind.OTHERS) is not None or any(
            word in _PEERS
            for cue in self.said.cues
            for word in self.said.tokens.words(cue.end, cue.end + 2)
            if cue.kind is Kind.EXTREME
        )

    def _comparison(self) -> list[e.Expression]:
        cue, figure = self.said.cue(Kind.COMPARISON), next(iter(self.said.changes), None)
        is_multiple = figure is not None and not figure.direction and not self.said.cue(Kind.TREND)
        if not self._others or not (cue or is_multiple) or len(self.said.levels) > 1:
            return []
        if self._stretch or len(self.said.moments) > 1 or (self.said.cue(Kind.TREND) and not self.measure.is_growth):
            return [e.Unclear("it compares several subjects over several times")]
        direction = (figure.direction if figure else 0) or (self._direction(cue) if cue else 0)
        if figure and self._reads_growth and self.said.cue(Kind.TREND):
            return [*self._values(), *(e.Comparison(self.subject, o, self._time, direction) for o in self._others)]
        compared = [e.Comparison(self.subject, other, self._time, direction, figure) for other in self._others]
        return [*compared, *(e.LookUp(self.subject, self._time, level) for level in self.said.levels)]

    def _over_time(self) -> list[e.Expression]:
        """One figure or one direction that is said to hold year by year, on average or in sum."""
        stretch, figure = self._stretch, self._yearly_figure
        is_every = self.said.cue(Kind.EVERY, Kind.STREAK) is not None
        if self.said.cue(Kind.FIRST_TIME) and not is_every:
            return self._first_time(figure)
        if self.said.cue(Kind.NEVER) and figure:
            return [e.Not(e.Throughout(self.subject, stretch or e.Stretch(), _or_more(figure), once=True))]
        if self.said.cue(Kind.NEVER) or (self.said.cue(Kind.STREAK) and stretch is None):
            return [e.Unclear("it does not say over which years")]
        if stretch is None:
            return []
        if figure is None:
            trend = self.said.cue(Kind.TREND)
            is_trend = trend and is_every and not self.said.figures
            return [e.Trend(self.subject, stretch, self._direction(trend))] if trend and is_trend else []
        if self.said.cue(Kind.AVERAGE) or (figure.rate and figure.rate.unit and not is_every):
            return [e.Aggregate(self.subject, stretch, e.Summary.MEAN, figure)]
        if is_every:
            return [e.Throughout(self.subject, stretch, figure)]
        return [] if self.said.cue(Kind.TREND) or self.said.changes else self._plainly_over(stretch, figure)

    @cached_property
    def _yearly_figure(self) -> Quantity | None:
        trend = self.said.cue(Kind.TREND)
        if self._reads_growth and len(self.said.figures) == 1 and self.said.figures[0].unit == PERCENT:
            return _signed(self.said.figures[0])
        if self._reads_growth and trend and not self.said.figures:
            return _sign_of(self._direction(trend))
        return self.said.levels[0] if len(self.said.levels) == len(self.said.figures) == 1 else None

    def _plainly_over(self, stretch: e.Stretch, figure: Quantity) -> list[e.Expression]:
        time = self.said.stretch
        if time and time.when is Timing.RANGE and time.end.last_year - time.start.first_year <= 1:
            return [e.LookUp(self.subject, time.period, figure)]  # "2012–13", "March to May"
        if time and time.when in (Timing.WITHIN, Timing.BEFORE):
            return [e.Throughout(self.subject, stretch, figure, once=True)]
        if self.said.cue(Kind.TOTAL) or (self.measure.adds_up and figure.relation is Relation.EQUAL):
            return [e.Aggregate(self.subject, stretch, e.Summary.SUM, figure)]
        if figure.relation is Relation.EQUAL:
            return [e.Aggregate(self.subject, stretch, e.Summary.MEAN, figure)]
        return [e.Throughout(self.subject, stretch, figure)]

    def _first_time(self, figure: Quantity | None) -> list[e.Expression]:
        if figure is None or self._time is None:
            undated = [e.LookUp(self.subject, None, _or_more(figure))] if figure else []
            return [*undated, e.Unclear("it does not say when this was the first time")]
        stretch = self._stretch or e.Stretch()
        first = stretch.start.first_year + 1 if stretch.start else None
        first = self._time.first_year - round(stretch.years) + 1 if stretch.years else first
        before = e.Stretch(None if first is None else Period.year(first), Period.year(self._time.first_year - 1))
        reached = _or_more(figure)
        return [e.LookUp(self.subject, self._time, reached), e.Not(e.Throughout(self.subject, before, reached, True))]

    def _values(self) -> list[e.Expression]:
        """Look-ups for the levels, and a change for each rise or fall."""
        parts = self._look_ups()
        parts += [self._change(figure.direction, figure) for figure in self.said.changes]
        cue = self.said.cue(Kind.TREND, Kind.STEADY) or self.said.cue(Kind.COMPARISON)
        is_dated = len(self.said.moments) > 1 or self._stretch is not None
        if cue and not parts and (is_dated or cue.kind is not Kind.COMPARISON):
            parts.append(self._change(self._direction(cue), None))
        return parts or [e.Unclear("it compares with something that the tables do not hold")]

    def _look_ups(self) -> list[e.Expression]:
        levels = tuple(map(_or_more, self.said.levels)) if self._falls_short else self.said.levels
        stretch, times = self._stretch, self.said.times
        if len(levels) == 1:
            time = stretch.end if stretch and not self.said.moments else self._nearest_time(levels[0])
            return [e.LookUp(self.subject, time, levels[0])]
        if len(levels) == len(self._others) + 1 and len(times) <= 1 and not stretch:
            subjects = [self.subject, *self._others]
            return [e.LookUp(who, self._time, level) for who, level in zip(subjects, levels, strict=True)]
        if len(levels) == len(times) and not self._others:
            return [self._during(time, level) for time, level in zip(times, levels, strict=True)]
        if len(levels) == 2 and stretch and stretch.start and not self._others:
            return [e.LookUp(self.subject, stretch.start, levels[0]), e.LookUp(self.subject, stretch.end, levels[1])]
        dated = [level for level in levels if self._is_nearest(level) and not self._others]
        known: list[e.Expression] = [e.LookUp(self.subject, self._nearest_time(level), level) for level in dated]
        return [*known, e.Unclear("it does not say when each figure held")] if levels else []

    def _during(self, time: Time, figure: Quantity) -> e.Expression:
        if time.when is Timing.WITHIN:
            return e.Throughout(self.subject, e.Stretch(time.start, time.end), figure, once=True)
        return e.LookUp(self.subject, _period(time), figure)

    def _nearest_time(self, figure: Quantity) -> e.When:
        return _period(min(self.said.moments, key=lambda time: _gap(time, figure))) if self.said.moments else None

    def _is_nearest(self, figure: Quantity) -> bool:
        return any(min(self.said.levels, key=lambda level: _gap(time, level)) is figure for time in self.said.moments)

    def _change(self, direction: int, figure: Quantity | None) -> e.Expression:
        over = self._stretch or self._between_moments()
        is_one_step = over.start is None and over.years is None
        is_net = stem("net") in self.measure.topic and figure is not None and figure.unit not in (PERCENT, TIMES)
        if is_one_step and (is_net or (self._reads_growth and (figure is None or figure.unit == PERCENT))):
            return e.LookUp(self.subject, over.end, _signed(figure) if figure else _sign_of(direction))
        if is_one_step and over.end is None and figure and not self._reads_growth:
            return e.Unclear("it does not say since when")
        if figure and figure.unit == TIMES and figure.value < 1:  # "more than halved" leaves less than half
            figure = replace(figure, relation=_MIRRORED.get(figure.relation, figure.relation))
        if figure and not direction and (cue := self.said.cue(Kind.TREND, Kind.COMPARISON)):
            direction = self._direction(cue)
        return e.Change(self.subject, over, direction, figure, compounds=self._reads_growth)

    def _follows(self, cue: Cue, time: Time) -> bool:
        """With nothing of substance between, as in "than it was in 2008"."""
        between = range(self.said.offset(cue.start), time.span[0])
        return bool(between) and not any(self.said.offset(word.position) in between for word in self.said.words)

    def _between_moments(self) -> e.Stretch:
        """The time after "than" or "compared with" is the start, even if it is the later one."""
        moments, baseline = self.said.moments, self.said.baseline
        base = next((time for time in moments if baseline and self._follows(baseline, time)), None)
        if len(moments) > 1 and (base is None or base is moments[0]):
            base = min(moments, key=lambda time: time.start.first)
        end = next((time for time in moments if time is not base), None)
        return e.Stretch(base.period if base else None, _period(end) if end else None)


def _period(time: Time) -> e.When:
    return None if time.when is Timing.NOW else time.period


def _gap(time: Time, figure: Quantity) -> int:
    """A time usually follows its figure, so one before it counts as further off."""
    after = time.span[0] - figure.span[1]
    return after if after >= 0 else 2 * (figure.span[0] - time.span[1]) + 8


def _signed(figure: Quantity) -> Quantity:
    """ "Shrank by more than 10%" is a growth rate below -10."""
    if figure.direction >= 0:
        return figure
    low, high = (-figure.value, None) if figure.upper is None else (-figure.upper, -figure.value)
    return replace(figure, value=low, upper=high, relation=_MIRRORED.get(figure.relation, figure.relation))


def _sign_of(direction: int) -> Quantity:
    if direction == 0:
        return Quantity(span=(0, 0), value=0, step=1, unit=PERCENT)
    return Quantity(span=(0, 0), value=0, unit=PERCENT, relation=Relation.ABOVE if direction > 0 else Relation.BELOW)


def _or_more(figure: Quantity) -> Quantity:
    """To reach a figure is to be at it or beyond."""
    return replace(figure, relation=Relation.AT_LEAST, hedged=False) if figure.relation is Relation.EQUAL else figure
