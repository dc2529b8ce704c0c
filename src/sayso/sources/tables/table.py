"""A block's body as plain records: every row equally wide, with the labels that it leaves to the rows above it."""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from sayso.errors import InputError
from sayso.sources.tables import headers, vocabulary
from sayso.sources.tables.blocks import Block, figure_columns, is_code_row
from sayso.sources.tables.columns import Column, repeated_rows
from sayso.sources.tables.labels import tidy
from sayso.sources.tables.lines import Kind, Line, is_heading_word, kind_of
from sayso.sources.tables.places import is_place
from sayso.sources.tables.sheets import Row

Rows = Callable[[], Iterator[Row]]

_SAMPLED_CELLS = 150_000
"""At least this many are taken from a table too long to hold, and at most twice as many."""
_OUTLINE_LEVELS = 3
# An empty cell in these means "none", never "as above".
_OPTIONAL = vocabulary.REMARK | vocabulary.UNIT | vocabulary.SCALE


@dataclass(frozen=True)
class Table:
    rows: Rows
    columns: list[Column]
    header: list[Line]
    width: int
    """Of the sheet. Columns beyond it are made from the outline."""
    is_sampled: bool
    """Whether `columns` shows only some of the rows."""
    overlong: list[int]
    """Filled by `rows`: the numbers of those that have more cells than the header, and so cannot be trusted."""

    @property
    def height(self) -> int:
        return len(self.columns[0].cells)


def make_table(block: Block, rest: Rows | None, footnotes: Collection[str], *, is_delimited: bool) -> Table:
    """`rest` gives the rows after the block, where the sheet is too long to hold."""
    header = headers.meaningful(block.header)
    lines = header if header and is_delimited else [*header, *(line for line in block.body if line.is_data)]
    width = max(len(line.cells) for line in lines)
    overlong: list[int] = []
    figures = figure_columns(block.body)
    outline = _Outline(block.body, figures)
    head = [
        (line.number, outline.reduce(line))
        for line in block.body
        if line.is_data or outline.is_heading(line) or len(line.texts) > 1 and not is_code_row(line, figures)
    ]

    def rows() -> Iterator[Row]:
        overlong.clear()
        body = itertools.chain(head, _continued(rest(), header) if rest else ())
        return _squared(body, width, overlong)

    steps: Rows = rows
    if outline.is_used:
        steps = _then(steps, outline.apply)
    first = list(itertools.islice(steps(), len(head)))
    if not first:
        raise InputError(
            f"Row {block.body[0].number} and those after it have more cells than the header. "
            "Put quotes around cells that hold the separator, or name the right header with --header-row."
        )
    if dittos := _ditto_columns(_columns(first, header, width, footnotes), figures):
        steps = _then(steps, functools.partial(_fill_down, columns=dittos))
    sample = _sample(steps(), len(head), width) if rest else list(steps())
    return Table(steps, _columns(sample, header, width, footnotes), header, width, rest is not None, overlong)


def side_by_side(table: Table) -> list[Table]:
    """The tables that stand beside each other, each with labels of its own."""
    own = [column for column in table.columns if not column.is_outline]
    stub = next((column for column in own if column.counts), own[0])
    cuts = [0]
    for before, column in itertools.pairwise(own):
        is_apart = not before.counts and not before.heading and bool(column.heading) and column.share(Kind.TEXT) > 0.5
        repeats_stub = column is not stub and is_heading_word(column.heading) and column.heading == stub.heading
        left, right = own[cuts[-1] : column.index], own[column.index + 1 :]
        if (repeats_stub or (is_apart and len(column.counts) > 2)) and all(
            _has_figures(side) for side in (left, right)
        ):
            cuts.append(column.index)
    outline = table.columns[len(own) :]
    return [replace(table, columns=own[start:end] + outline) for start, end in itertools.pairwise([*cuts, len(own)])]


def with_parents(table: Table, stub: Column) -> Table | None:
    """Where labels such as "Men" recur under rows such as "Peru", give each row its parent in a column of its own."""
    children = {label for label, count in stub.counts.items() if count > 1}
    if (
        table.is_sampled
        or not children
        or stub.cells[0] in children
        or sum(map(stub.counts.__getitem__, children)) < table.height / 3
    ):
        return None

    def adopt(rows: Iterator[Row]) -> Iterator[Row]:
        parent = ""
        for number, cells in rows:
            label = cells[stub.index]
            parent = parent if label in children else label
            yield number, [*cells[: stub.index], label if label in children else "", *cells[stub.index + 1 :], parent]

    rows = _then(table.rows, adopt)
    cells = list(zip(*(row for _, row in rows()), strict=True))
    child, parent = Column(stub.index, "", cells[stub.index]), Column(len(cells) - 1, "", cells[-1], is_outline=True)
    if repeated_rows([child, parent], table.height):
        return None
    return replace(table, rows=rows, columns=[*(child if each is stub else each for each in table.columns), parent])


def _has_figures(columns: Iterable[Column]) -> bool:
    return any(column.is_numeric and column.kinds[Kind.NUMBER] for column in columns)


def _then(rows: Rows, step: Callable[[Iterator[Row]], Iterator[Row]]) -> Rows:
    return lambda: step(rows())


def _columns(sample: Sequence[Row], header: Sequence[Line], width: int, footnotes: Collection[str]) -> list[Column]:
    return [
        Column(index, headers.heading(header, index, footnotes), list(map(tidy, cells)), is_outline=index >= width)
        for index, cells in enumerate(zip(*(cells for _, cells in sample), strict=True))
    ]


def _sample(rows: Iterator[Row], head: int, width: int) -> list[Row]:
    """The first rows, and others from all over the rest."""
    first = list(itertools.islice(rows, head))
    spread: list[Row] = []
    enough, step = _SAMPLED_CELLS // width + 1, 1
    while more := list(itertools.islice(rows, 0, enough * step, step)):
        spread += more
        if len(spread) >= 2 * enough:
            spread, step = spread[::2], step * 2
    return first + spread


def _continued(rows: Iterator[Row], header: Sequence[Line]) -> Iterator[Row]:
    """Pass over repeats of the header, as files have that were joined end to end."""
    known = [list(line.cells) for line in header]
    corners = {cells[0] for cells in known if cells[0]}
    for row in rows:
        if row[1][0] not in corners:
            yield row
        elif list(map(tidy, row[1])) not in known:
            raise InputError(f"Row {row[0]} starts another table under a very long one. Put each in a file of its own.")


def _squared(rows: Iterable[Row], width: int, overlong: list[int]) -> Iterator[Row]:
    for row in rows:
        number, cells = row
        if len(cells) == width:
            yield row
        elif len(cells) < width:
            yield number, [*cells, *[""] * (width - len(cells))]
        elif any(map(str.strip, cells[width:])):
            overlong.append(number)
        else:
            yield number, cells[:width]


class _Outline:
    """Headings between the rows, such as "Women" or "Percent", which hold for the rows under them."""

    def __init__(self, body: Sequence[Line], figures: Sequence[int]) -> None:
        self._figures = figures
        data = [line for line in body if line.is_data]
        self._labels = {line.label for line in data}
        names = [label for label in itertools.islice(sorted(self._labels), 200) if kind_of(label) is Kind.TEXT]
        self._lists_places = sum(map(is_place, names)) > len(names) / 2
        self._stub = min(line.filled[0] for line in data)
        self.is_used = any(map(self.is_heading, body))

    def is_heading(self, line: Line) -> bool:
        return not line.is_data and self._heading(self.reduce(line)) is not None

    def reduce(self, line: Line) -> Sequence[str]:
        """A row of series codes says only what its label does."""
        if line.is_data or not is_code_row(line, self._figures):
            return line.cells
        return line.cells[: self._figures[0]]

    def apply(self, rows: Iterator[Row]) -> Iterator[Row]:
        """Several headings in a row replace as many levels. One over the figures has a level to itself."""
        levels: list[str] = []
        fresh: list[str] = []
        spanner = ""
        for number, cells in rows:
            if (heading := self._heading(cells)) is None:
                if fresh:
                    levels = (levels[: max(len(levels) - len(fresh), 0)] + fresh)[1 - _OUTLINE_LEVELS :]
                    fresh = []
                yield number, [*cells, spanner, *(["", ""] + levels)[1 - _OUTLINE_LEVELS :]]
                # In accounts, a heading with a colon holds down to its total.
                if levels and levels[-1].endswith(":") and next(filter(None, cells), "").lower().startswith("total"):
                    levels.pop()
            elif self._figures and cells.index(heading) >= self._figures[0] > 0:
                spanner = heading
            elif kind_of(heading) is not Kind.TIME or all(kind_of(label) is not Kind.TIME for label in self._labels):
                fresh.append(heading)

    def _heading(self, cells: Sequence[str]) -> str | None:
        texts = set(filter(None, cells))
        if len(texts) != 1:
            return None
        (text,) = texts
        # A row without figures is no heading if it is like the rows that have them.
        is_like_rows = text in self._labels or (self._lists_places and is_place(text))
        is_like_rows |= kind_of(text) is Kind.YEAR and all(kind_of(label) is Kind.YEAR for label in self._labels)
        return None if is_like_rows or kind_of(text) in (Kind.NUMBER, Kind.MISSING, Kind.EMPTY) else text


def _ditto_columns(columns: Sequence[Column], figures: Sequence[int]) -> list[int]:
    """Columns that state a label once and leave it out of the following rows."""
    stub = [column for column in columns if column.counts and column.index < min(figures, default=0)]
    dittos: list[int] = []
    for position, column in enumerate(stub[:-1]):
        gaps = [row for row, cell in enumerate(column.cells) if not cell]
        restates = any(a == b != "" for a, b in itertools.pairwise(column.cells))
        if not gaps or restates or column.is_headed(_OPTIONAL) or (gaps[0] == 0 and not dittos):
            continue
        inner = list(zip(*(each.cells for each in stub[position + 1 :]), strict=True))
        counts = Counter(inner)
        recurs = sum(counts[inner[row]] > 1 for row in gaps) > len(gaps) / 2
        # A code may just be lacking, unless the name before it is left out too.
        is_outermost = len(dittos) == position and (bool(dittos) or not column.is_headed(vocabulary.CODE))
        if (recurs and not column.is_headed(vocabulary.CODE)) or (is_outermost and len(gaps) >= len(inner) / 3):
            dittos.append(column.index)
    return dittos


def _fill_down(rows: Iterator[Row], columns: Sequence[int]) -> Iterator[Row]:
    """A new label in one column ends the labels to its right."""
    above = dict.fromkeys(columns, "")
    for number, cells in rows:
        filled = list(cells)
        is_new = False
        for column in columns:
            is_new = is_new or bool(filled[column].strip())
            above[column] = filled[column] = filled[column] if is_new else above[column]
        yield number, filled
