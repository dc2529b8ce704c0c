"""From a sheet to its observations: blocks, then tables, then layouts, then values."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sayso.contents import Observation, Skipped
from sayso.errors import InputError
from sayso.sources.origin import ReadOptions
from sayso.sources.tables import places, units, vocabulary
from sayso.sources.tables.blocks import Block, figure_columns, find_blocks
from sayso.sources.tables.captions import footnote_numbers, read_captions
from sayso.sources.tables.conflicts import checked
from sayso.sources.tables.layout import Setting, find_layout
from sayso.sources.tables.lines import Kind, is_heading_word, read_lines
from sayso.sources.tables.sheets import Row, Sheet
from sayso.sources.tables.table import Rows, make_table, side_by_side
from sayso.sources.tables.values import read_values

_WINDOW = 150_000
"""Cells that are held to find a sheet's layout. A longer table streams on under the same layout."""
_MEMBERS = vocabulary.BREAKDOWN_MEMBERS - {"age", "year", "person"}
MAX_STACKED = 3_000_000
"""Cells of a sheet that has several tables, and so is held whole."""


@dataclass
class SheetReader:
    """Reads the sheets of one file. A table that cannot be read is reported, and the others go on."""

    options: ReadOptions
    file: str = ""
    """The file's name in words."""
    failures: list[InputError] = field(default_factory=list)
    cover: list[str] = field(default_factory=list)
    """The first lines of sheets without figures."""

    def read(self, sheet: Sheet, titles: Sequence[str] = ()) -> Iterator[Observation | Skipped]:
        blocks, rest = self._blocks(sheet)
        notes = [" ".join(line.texts) for block in blocks for line in block.notes]
        for block in blocks:
            setting = self._setting(block, titles, notes, is_stacked=len(blocks) > 1)
            place = ", ".join(
                filter(None, [sheet.place, f"the table at row {block.body[0].number}" * (len(blocks) > 1)])
            )
            items = functools.partial(self._read_block, block, rest, setting, sheet)
            if rest is not None:
                yield from (_placed(item, place) for item in items()) if place else items()
                continue
            try:
                held = list(items())
                list(checked(held.__iter__))
            except InputError as error:
                self.failures.append(InputError(_at(place, str(error))))
                yield Skipped(_at(place, f"Left out. {error}"))
            else:
                yield from (_placed(item, place) for item in held)

    def _blocks(self, sheet: Sheet) -> tuple[list[Block], Rows | None]:
        """The tables, and the rows that continue the last one where the sheet is too long to hold."""
        rows = sheet.rows()
        head, is_whole = _take(rows, _WINDOW)
        blocks = self._find_blocks(head)
        if not is_whole and len(blocks) != 1:
            more, is_whole = _take(rows, MAX_STACKED)
            head += more
            blocks = self._find_blocks(head)
        if is_whole or not blocks:
            if not blocks:
                self.cover += [cell for _, cells in head[:10] for cell in cells if cell]
            if not is_whole:
                raise InputError(f"No figures stand in the first {len(head):,} rows. Remove what precedes the table.")
            return blocks, None
        if len(blocks) > 1:
            raise InputError(f"The sheet has several tables, and more than {MAX_STACKED:,} cells. Split it.")
        blocks[0].body += blocks[0].notes
        blocks[0].notes = []
        return blocks, lambda: itertools.islice(sheet.rows(), len(head), None)

    def _find_blocks(self, rows: Sequence[Row]) -> list[Block]:
        return find_blocks(read_lines(rows, self.options.header_row), self.options.header_row)

    def _setting(self, block: Block, titles: Sequence[str], notes: Sequence[str], *, is_stacked: bool) -> Setting:
        footnotes = footnote_numbers(notes)
        above = [*(line.texts for line in block.captions), *([title] for title in titles)]
        above += [[corner] for corner in _corners(block, is_stacked)]
        own_notes = [" ".join(line.texts) for line in block.notes]
        captions = read_captions(above, own_notes, footnotes)
        sources = [note for note in own_notes if note.lower().startswith("source")]
        return Setting(captions, self.options, footnotes, self.file, [*self.cover, *sources])

    def _read_block(
        self, block: Block, rest: Rows | None, setting: Setting, sheet: Sheet
    ) -> Iterator[Observation | Skipped]:
        whole = make_table(block, rest, setting.footnotes, is_delimited=sheet.separator is not None)
        for table in side_by_side(whole):
            if layout := find_layout(table, setting):
                yield from read_values(layout, setting, sheet)


def _take(rows: Iterator[Row], cells: int) -> tuple[list[Row], bool]:
    """Rows up to so many cells, and whether they are all."""
    taken = []
    for row in rows:
        taken.append(row)
        cells -= len(row[1]) + 2
        if cells < 0:
            return taken, False
    return taken, True


def _corners(block: Block, is_stacked: bool) -> Iterator[str]:
    """What stands over the stub, where it is a title rather than the stub's heading: "GDP (£m)", "Kenya", "Women"."""
    columns = figure_columns(block.body)
    for line in block.header if columns else ():
        corner = line.label
        if line.filled[0] >= columns[0] or is_heading_word(corner):
            continue
        over_times = all(line.kind(column) in (Kind.YEAR, Kind.TIME, Kind.EMPTY) for column in columns)
        is_subject = vocabulary.mentions(corner, vocabulary.MEASURE) and len(line.texts) > 1
        is_subject &= not vocabulary.mentions(corner, vocabulary.ENTITY | vocabulary.BREAKDOWN | vocabulary.REMARK)
        is_time = line.kinds[line.filled[0]] in (Kind.YEAR, Kind.TIME)
        if (
            is_time
            or places.is_place(corner)
            or units.split_scale(corner).scale
            or vocabulary.is_only(corner, _MEMBERS)
        ):
            yield corner
        elif over_times and (is_subject or is_stacked or units.is_unit(corner)):
            yield corner
        elif is_subject and line is not block.header[-1] and not line.cell(columns[0]):
            yield corner


def _placed(item: Observation | Skipped, place: str) -> Observation | Skipped:
    return Skipped(_at(place, item.message)) if place and isinstance(item, Skipped) else item


def _at(place: str, message: str) -> str:
    return f"{place[0].upper()}{place[1:]}: {message}" if place else message
