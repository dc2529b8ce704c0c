"""What each column is for: figures, time, entity, unit, or a further dimension."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sayso.contents import Period
from sayso.errors import InputError
from sayso.sources.origin import ReadOptions
from sayso.sources.tables import units, vocabulary
from sayso.sources.tables.columns import Column, margins, repeated_rows
from sayso.sources.tables.labels import in_words
from sayso.sources.tables.lines import Kind, kind_of
from sayso.sources.tables.sheets import column_letters
from sayso.sources.tables.table import Table
from sayso.sources.tables.timelines import DATE_ORDERS, Timeline, is_time_heading, parse_bare, split_time
from sayso.sources.tables.times import Part, parse_time

_DIMENSION = vocabulary.INDICATOR | vocabulary.BREAKDOWN
# "State" over whole numbers gives codes. "States", "Area" and "Age" give figures.
_NAMED_BY_NUMBER = (vocabulary.ENTITY | vocabulary.BREAKDOWN) - {"area", "age", "countries", "cities", "companies"}


@dataclass
class Roles:
    figures: list[Column] = field(default_factory=list)
    times: dict[Column, Timeline] = field(default_factory=dict)
    day: Column | None = None
    other_times: list[Column] = field(default_factory=list)
    """They restate the time, or date something else."""
    margins: list[Column] = field(default_factory=list)
    """They say how uncertain the figures are, and a claim checked against them would come out wrong."""
    entity: Column | None = None
    code: Column | None = None
    parent: Column | None = None
    """The wider place, which tells two Springfields apart."""
    unit: Column | None = None
    scale: Column | None = None
    labels: list[Column] = field(default_factory=list)
    """Columns of text that have no other role."""
    dimensions: list[Column] = field(default_factory=list)
    """Those of them that become part of the property's name."""

    @property
    def has_years(self) -> bool:
        """Whether the rows state their own years, and not only months or nothing."""
        stated = (timeline.read(label) for column, timeline in self.times.items() for label in column.labels)
        return any(isinstance(time, Period) for time in stated)

    @property
    def key(self) -> list[Column]:
        """The columns that together should tell each row from all others."""
        single = (self.day, self.entity, self.parent, self.unit)
        return [*self.times, *filter(None, single), *self.dimensions]


def find_roles(table: Table, options: ReadOptions) -> Roles:
    """All but the dimensions, which `choose_dimensions` adds once the entity is settled."""
    roles = Roles()
    named_entity = named(table, options.entity)
    columns = [column for column in table.columns if column is not named_entity]
    _find_times(roles, columns, named(table, options.time), DATE_ORDERS.get(options.time or ""))
    roles.margins = margins(columns)
    for column in columns:
        if column not in (*roles.times, roles.day, *roles.other_times, *roles.margins):
            _assign(roles, column)
    roles.entity = named_entity or (None if options.entity else _entity_column(roles.labels))
    if roles.entity:
        take_entity(roles, roles.entity)
    return roles


def named(table: Table, heading: str | None) -> Column | None:
    """The column that an option names by its heading, or as "column B"."""
    wanted = (heading or "").strip().casefold()
    for column in table.columns if wanted else ():
        if wanted in (column.heading.casefold(), f"column {column_letters(column.index).lower()}"):
            return column
    return None


def take_entity(roles: Roles, entity: Column) -> None:
    roles.entity = entity
    others = [column for column in roles.labels if column is not entity]
    codes = [column for column in others if column.is_coded and _is_code_of(column, entity)]
    roles.code = min(
        codes, key=lambda column: (not column.holds_places, abs(column.index - entity.index)), default=None
    )
    wider = [
        column
        for column in others
        if not column.is_coded and _is_entity_like(column) and not column.is_headed(vocabulary.COUNTERPART)
        if entity.lies_within(column, 0.6)
    ]
    roles.parent = max(wider, key=lambda column: len(column.counts), default=None)
    roles.labels = [column for column in others if column not in codes and column is not roles.parent]


def choose_dimensions(roles: Roles, table: Table) -> None:
    """Keep the columns that say what is measured or that rows differ by. The rest only describe the entity."""
    for column in sorted(roles.labels, key=_priority):
        if _is_dimension(column, roles, table):
            roles.dimensions.append(column)
    for column in sorted(roles.figures[:-1], key=lambda column: len(column.counts)):
        is_whole = all(label.lstrip("-").isdigit() or kind_of(label) is Kind.TEXT for label in column.labels)
        if is_whole and not split_time(column.heading)[0] and _tells_many_apart(column, roles, table):
            roles.figures.remove(column)
            roles.dimensions.append(column)
    roles.dimensions.sort(key=lambda column: (not is_indicator(column), column.position))


def is_indicator(column: Column) -> bool:
    return column.is_headed(vocabulary.INDICATOR) and not column.is_headed(vocabulary.BREAKDOWN | vocabulary.REMARK)


def names_measures(labels: Sequence[str]) -> bool:
    """Whether labels name what is measured, as "Net income" does and "Lyon" does not."""
    words = vocabulary.MEASURE | vocabulary.BREAKDOWN_MEMBERS
    named = [label for label in labels if vocabulary.mentions(label, words) or _ends_in_unit(label)]
    only_totals = all(vocabulary.is_only(label, vocabulary.TOTAL | {"other"}) for label in named)
    return len(named) >= 0.4 * len(labels) and not (only_totals and len(named) < len(labels))


def names_categories(column: Column) -> bool:
    """Whether a column divides something up, as "Retail trade" and "15-24" do, rather than listing proper names."""
    common = [label for label in column.labels if label[0].isdigit() or (" " in label and label[1:].islower())]
    is_headed = column.is_headed(_DIMENSION) or vocabulary.is_only(column.heading, vocabulary.WARES)
    return is_headed or len(common) >= 0.3 * len(column.labels) or names_measures(column.labels)


def _ends_in_unit(label: str) -> bool:
    return label.endswith(")") and units.is_unit(label[label.rfind("(") :])


def _assign(roles: Roles, column: Column) -> None:
    is_remark = _is_remark(column)
    if column.is_blank:
        # In a long file, figures may start after the sample.
        if column.heading and kind_of(column.heading) in (Kind.YEAR, Kind.TIME):
            roles.figures.append(column)
    elif column.is_headed(vocabulary.SCALE) and all(scale_of(label, column) for label in column.labels):
        roles.scale = roles.scale if roles.scale and column.is_numeric else column
    elif column.is_numeric and not is_remark and not _is_identifier(column):
        roles.figures.append(column)
    elif _holds_units(column) and not is_remark:
        if roles.unit is None or (roles.unit.is_coded and not column.is_coded):
            roles.unit = column
    elif not _holds_flags(column, roles):
        # Under a time stand figures, even where few can be read.
        (roles.figures if kind_of(column.heading) in (Kind.YEAR, Kind.TIME) else roles.labels).append(column)


def scale_of(label: str, column: Column) -> float | None:
    """SDMX gives a power of ten, and others a word."""
    if label.isdecimal() and len(label) < 3:
        is_power = not column.is_headed(frozenset({"scale"})) or label == "0"
        return 10.0 ** int(label) if is_power else float(label)
    try:
        return units.parse_scale(label)
    except InputError:
        return None


def _is_remark(column: Column) -> bool:
    about = vocabulary.REMARK | vocabulary.VALUE | vocabulary.CODE | vocabulary.INDICATOR | vocabulary.OTHER_TIMES
    loosely = column.is_headed(vocabulary.REMARK) and not column.is_numeric
    return loosely or (
        column.is_headed(vocabulary.REMARK) and vocabulary.is_only(column.heading, about | {"last", "date", "year"})
    )


def _is_identifier(column: Column) -> bool:
    """Whether its numbers name or number the rows."""
    heading = vocabulary.words(column.heading)
    if "code" in heading or not vocabulary.CODE.isdisjoint(heading if len(heading) <= 2 else heading[-1:]):
        return True
    if not all(label.rstrip(".").isdigit() for label in column.labels):
        return False
    is_padded = any(len(label) > 1 and label.startswith("0") for label in column.labels)
    numbers_rows = vocabulary.ROW_NUMBER.issuperset(heading) or vocabulary.is_only(column.heading, vocabulary.ENTITY)
    is_numbered = column.index == 0 and numbers_rows and column.share(Kind.YEAR) < 0.9 and heading != ("area",)
    return is_padded or is_numbered or (len(heading) == 1 and heading[0] in _NAMED_BY_NUMBER)


def _holds_units(column: Column) -> bool:
    if column.heading:
        named = vocabulary.UNIT | vocabulary.CODE | {"measure", "measurement"}
        return column.is_headed(vocabulary.UNIT) and vocabulary.is_only(column.heading, named)
    return column.position > 0 and all(units.is_unit(label) and label not in "cfg" for label in column.labels)


def _holds_flags(column: Column, roles: Roles) -> bool:
    """Letters such as "p" beside a column of figures, under no heading or under the same."""
    beside = roles.figures and not column.is_outline and column.heading in ("", roles.figures[-1].heading)
    return bool(beside) and all(len(label) <= (1 if label.isupper() else 4) for label in column.labels)


def _find_times(roles: Roles, columns: Sequence[Column], given: Column | None, day_first: bool | None) -> None:
    """At most one column of dates or years, and one that adds the month or quarter."""
    candidates = [column for column in columns if column is given or _may_be_time(column, columns)]
    dated = [column for column in columns if column.is_numeric and isinstance(parse_time(column.heading), Period)]
    timelines = {column: _timeline(column, column is given, day_first) for column in candidates}
    parts = [column for column, timeline in timelines.items() if _holds_parts(column, timeline)]
    periods = [column for column in timelines if column not in parts]
    if dated:
        periods = [
            column for column in periods if column is given or (is_time_heading(column.heading) and column.repeats)
        ]
        candidates += [
            c
            for c in columns
            if c not in dated and c.share(Kind.YEAR) > 0.9 and not c.is_headed(vocabulary.MEASURE | vocabulary.TOTAL)
        ]
    for found in filter(None, (periods, parts)):
        best = max(found, key=lambda c: (c is given, is_time_heading(c.heading), len(c.counts), -c.position))
        roles.times[best] = timelines[best]
    if parts and periods:
        roles.day = next((c for c in columns if c.is_numeric and vocabulary.is_only(c.heading, vocabulary.DAY)), None)
    roles.other_times = [column for column in candidates if column not in roles.times and column.is_numeric]
    if roles.times:
        worded = (c for c in columns if c not in roles.times and c.share(Kind.TIME) > 0.6)
        roles.other_times += [column for column in worded if column.follows_from(list(roles.times))]


def _timeline(column: Column, is_given: bool, day_first: bool | None) -> Timeline:
    heading = "year" if is_given and not is_time_heading(column.heading) else column.heading
    return Timeline(column.counts, heading, day_first)


def _holds_parts(column: Column, timeline: Timeline) -> bool:
    return sum(isinstance(timeline.read(label), Part) for label in column.labels) > len(column.labels) / 3


def _may_be_time(column: Column, columns: Sequence[Column]) -> bool:
    if column.counts.total() < len(column.cells) / 2 or column.is_headed(vocabulary.OTHER_TIMES | vocabulary.REMARK):
        return False
    share = column.share(Kind.YEAR, Kind.TIME)
    if is_time_heading(column.heading):
        bare = sum(column.counts[label] for label in column.labels if parse_bare(label, column.heading))
        may_be_duration = vocabulary.key(column.heading) == "time"
        return share >= 0.4 or (bare >= 0.8 * column.kinds.total() and not may_be_duration)
    others = [each for each in columns if each is not column and each.counts]
    numeric = [each for each in others if each.is_numeric]
    if (
        share < 0.6
        or column.share(Kind.NUMBER) > 0.1
        or not numeric
        or kind_of(column.heading) in (Kind.YEAR, Kind.TIME)
    ):
        return False
    leads = all(column.position < each.position for each in numeric)
    if column.is_headed(vocabulary.TIME) or not column.heading:
        return leads or not column.is_numeric
    # Under any other heading, years are the time only if the rows need them to differ.
    labels = [each for each in others if not each.is_numeric and each.share(Kind.TIME) < 0.6]
    return leads and (not labels or repeated_rows(labels, len(column.cells)) > len(column.cells) / 3)


def _is_entity_like(column: Column) -> bool:
    if column.is_numeric or (column.is_headed(vocabulary.REMARK) and not column.is_headed(vocabulary.ENTITY)):
        return False
    is_named = vocabulary.key(column.heading) in ("name", "names", "nom", "nombre", "nome")
    is_headed = column.is_headed(vocabulary.ENTITY) and not column.is_headed(_DIMENSION | vocabulary.REMARK)
    return column.holds_places or ((is_headed or is_named) and not names_measures(column.labels))


def _entity_column(labels: Sequence[Column]) -> Column | None:
    """The most telling column of entities, or a finer one whose members each lie within one of its."""
    candidates = [column for column in labels if _is_entity_like(column)]
    if not candidates:
        return None
    best = min(
        candidates,
        key=lambda c: (c.is_headed(vocabulary.COUNTERPART), c.is_coded, not c.holds_places, c.is_outline, c.position),
    )
    for column in sorted(labels, key=lambda column: len(column.counts)):
        if column.is_coded or column.is_numeric:
            continue
        if column in candidates:
            is_finer = not column.is_headed(vocabulary.COUNTERPART) and column.lies_within(best, 0.6)
        else:
            is_apart = column.position < best.position or len(best.counts) > 1
            is_finer = (
                is_apart and not _is_remark(column) and not names_categories(column) and column.lies_within(best, 0.7)
            )
        best = column if is_finer else best
    return best


def _is_code_of(column: Column, entity: Column) -> bool:
    if column.is_headed(_DIMENSION | vocabulary.REMARK | vocabulary.UNIT | vocabulary.SCALE) or not entity.determines(
        column, 0.95
    ):
        return False
    if len(entity.counts) == 1:
        return column.is_headed(vocabulary.ENTITY) or vocabulary.is_only(column.heading, vocabulary.CODE)
    return len(column.counts) > max(len(entity.counts) / 2, 1) or column.is_headed(vocabulary.CODE)


def _priority(column: Column) -> tuple[bool, bool, bool, bool, int]:
    return _is_remark(column), column.is_coded, column.is_outline, not column.is_headed(_DIMENSION), len(column.counts)


def _is_dimension(column: Column, roles: Roles, table: Table) -> bool:
    is_headed = column.is_headed(_DIMENSION)
    if _is_remark(column) or (not is_headed and (column.is_numeric or column.is_headed(vocabulary.CODE))):
        return _tells_many_apart(column, roles, table)
    if column.is_coded and any(each.determines(column) for each in roles.dimensions):
        # It is the code of a column that was kept, unless it reads as something of its own, such as an age.
        is_spelled_out = any(
            vocabulary.key(each.heading) == vocabulary.key(column.heading) for each in roles.dimensions
        )
        return (
            column.is_constant and not is_spelled_out and in_words(column.labels[0], column.heading) != column.labels[0]
        )
    if column.is_constant:
        return True
    if column.is_outline:
        has_unit = any(units.is_unit(label) or units.split_scale(label).scale for label in column.labels)
        names_rows = roles.entity is None or all(map(_names_a_series, column.labels))
        return has_unit or names_rows or _repeats_saved(column, roles, table) > 0
    if is_headed and not (_only_describes(column) and roles.entity and roles.entity.determines(column)):
        return True
    if table.is_sampled:
        return not any(each.determines(column) for each in (roles.entity, *roles.dimensions) if each)
    return _repeats_saved(column, roles, table) > 0 or (roles.entity is None and not roles.dimensions)


def _names_a_series(label: str) -> bool:
    return vocabulary.mentions(label, vocabulary.MEASURE) or vocabulary.is_only(label, vocabulary.BREAKDOWN_MEMBERS)


def _only_describes(column: Column) -> bool:
    return not column.is_headed(_DIMENSION - vocabulary.DESCRIPTIVE)


def _repeats_saved(column: Column, roles: Roles, table: Table) -> int:
    return repeated_rows(roles.key, table.height) - repeated_rows([*roles.key, column], table.height)


def _tells_many_apart(column: Column, roles: Roles, table: Table) -> bool:
    """For unlikely dimensions, such as numbers: a column of figures would tell rows apart too, but never recur."""
    recurs = len(column.counts) <= table.height / 2 or column.is_headed(vocabulary.BREAKDOWN)
    return recurs and _repeats_saved(column, roles, table) >= table.height / (20 if table.is_sampled else 5)
