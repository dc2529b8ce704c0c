"""Tables as their publishers ship them, read into observations."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import BinaryIO

from sayso.contents import Observation, Period, Skipped
from sayso.errors import InputError
from sayso.sources.decoding import open_text
from sayso.sources.origin import ReadOptions

TABLE_SUFFIXES = frozenset({".csv", ".tsv"})

_YEAR = re.compile(r"-?\d{1,5}")


def read_tables(stream: BinaryIO, name: str, options: ReadOptions) -> Iterator[Observation | Skipped]:
    """Every value of a file. The stream must be seekable."""
    rows = csv.reader(open_text(stream, name), delimiter="\t" if name.lower().endswith(".tsv") else ",")
    found = False
    for item in _read(rows, PurePath(name).stem, "", options):
        found = found or isinstance(item, Observation)
        yield item
    if not found:
        raise InputError(f"{name} has no table of numbers. Give it a header row, and a column of entities.")


def read_grid(
    rows: Sequence[Sequence[str]], *, title: str, place: str, options: ReadOptions
) -> Iterator[Observation | Skipped]:
    """Every value of a table that stands inside a document."""
    return _read(rows, title, f"{place}, ", options)


def _read(rows: Iterable[Sequence[str]], title: str, place: str, options: ReadOptions) -> Iterator[Observation]:
    numbered = itertools.dropwhile(lambda row: sum(map(bool, row[1])) < 2 or not row[1][0], enumerate(rows, 1))
    _, header = next(numbered, (0, ()))
    lower = [cell.lower() for cell in header]
    code = next((at for at, cell in enumerate(lower) if cell in ("code", "country code")), None)
    named = next((at for at, cell in enumerate(lower) if cell in ("indicator", "indicator name")), None)
    timed = next((at for at, cell in enumerate(lower) if cell in ("time", "year")), None)
    years = {at: Period.year(int(cell)) for at, cell in enumerate(header) if _YEAR.fullmatch(cell)}
    columns = list(years) or [at for at in range(1, len(header)) if at not in (code, named, timed)]
    periods: dict[str, Period] = {}
    for number, row in numbered:
        if len(row) < len(header):
            continue
        time = None
        if timed is not None and _YEAR.fullmatch(row[timed]):
            time = periods.get(row[timed]) or periods.setdefault(row[timed], Period.year(int(row[timed])))
        for at in columns:
            try:
                value = float(row[at])
            except ValueError:
                continue
            measure = row[named] if named is not None else options.name or (title if years else header[at])
            location = f"{place}row {number}, column {header[at]}"
            yield Observation(row[0], measure, years.get(at, time), value, None, location, row[code] if code else None)
