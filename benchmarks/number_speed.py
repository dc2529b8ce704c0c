"""Milliseconds a numeric claim against the World Bank table, and against one with ten times its values.

python benchmarks/number_speed.py SHARED WORK

Run it on an idle machine. Only claims that the tables decide are timed, since the others go on to prose.
"""

import argparse
import csv
import gzip
import statistics
import time
from pathlib import Path

from measuring import library_of, read_rows

import sayso

_WARM_UP = 5


def enlarged(table: Path, folder: Path, times: int) -> Path:
    """The table's rows, and copies of them for made-up zones, so that the claims' answers stay the same.

    The indicators are parted between two files, since one file may hold only 20 million values.
    """
    if not folder.exists():
        with gzip.open(table, "rt", encoding="utf-8", newline="") as source:
            header, *rows = csv.reader(source)
        partial = folder.with_suffix(".partial")
        partial.mkdir(exist_ok=True)
        for name, is_early in (("early", True), ("late", False)):
            part = [row for row in rows if (row[2] < "M") == is_early]
            with gzip.open(partial / f"{name}.csv.gz", "wt", encoding="utf-8", newline="", compresslevel=1) as target:
                writer = csv.writer(target)
                writer.writerows([header, *part])
                for copy in range(1, times):
                    writer.writerows([f"Zone{copy}{code}", f"{copy}{code}", *rest] for _, code, *rest in part)
        partial.rename(folder)
    return folder


def time_claims(library: Path, rows: list[dict]) -> None:
    """Each claim is checked once, so none finds its own embedding in memory."""
    with sayso.Library(library) as held:
        values = sum(source.values for source in held.sources())
        checker = sayso.Checker(held)
        for row in rows[:_WARM_UP]:
            checker.check(row["claim"])
        wall, processor = [], []
        for row in rows[_WARM_UP:]:
            started, spent = time.perf_counter(), time.process_time()
            report = checker.check(row["claim"])
            if report.findings and all(f.verdict != "NOT ENOUGH INFO" and not f.documents for f in report.findings):
                wall.append(1000 * (time.perf_counter() - started))
                processor.append(1000 * (time.process_time() - spent))
    print(
        f"{values:,} values, {len(wall)} claims: mean {statistics.fmean(wall):.1f} ms, "
        f"median {statistics.median(wall):.1f}, 95th percentile {statistics.quantiles(wall, n=20)[-1]:.1f}; "
        f"mean processor time {statistics.fmean(processor):.1f} ms",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    parser.add_argument("work", type=Path, help="where libraries are kept; the large one takes about 1 GB")
    parser.add_argument("--only", choices=("plain", "enlarged"), help="time one of the two tables")
    parser.add_argument("--times", type=int, default=10, help="how many times larger the second table is")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    folder = options.shared / "data" / "numbers" / "wdi"
    rows = read_rows(folder / "claims.jsonl")
    if options.only != "enlarged":
        time_claims(library_of(folder / "table.csv.gz", options.work / "library-numbers-wdi-table.csv.gz"), rows)
    if options.only != "plain":
        table = enlarged(folder / "table.csv.gz", options.work / f"wdi-{options.times}", options.times)
        time_claims(library_of(table, options.work / f"library-wdi-{options.times}"), rows)


if __name__ == "__main__":
    main()
