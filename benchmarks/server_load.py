"""Many clients against `sayso serve` on loopback, beside the batch command on the same rows. Run it on an idle machine.

python benchmarks/server_load.py SHARED WORK [--seconds 120] [--clients 16] [--library DIR]

The batch command runs first, for as long as the server will. Its reports are what the server's must equal. Neither
rate counts the start of the process. The exit status is 1 if an answer was wrong or a target was missed.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil
from measuring import SAYSO, library_of, read_rows, write_rows

Json = dict[str, Any]

_LEAST_SHARE = 0.9
_MOST_GROWTH = 0.05
"""Of the server's own memory, from the middle of the run to its end. Before that, its caches fill."""
_SAMPLES = 12
_ROWS_A_SECOND = 200
"""More than any machine checks, so that the batch does not run out."""


class Answer(NamedTuple):
    outcome: str
    sent: float
    received: float


class Memory(NamedTuple):
    """In megabytes."""

    own: float
    mapped: float
    """Pages of the indexes and models, which belong to the system's file cache. Counted apart on Linux only."""

    @classmethod
    def of(cls, process: psutil.Process) -> "Memory":
        found = process.memory_info()
        mapped = getattr(found, "shared", 0)
        return cls((found.rss - mapped) / 1e6, mapped / 1e6)


def run_batch(rows: list[Json], library: Path, options: argparse.Namespace) -> tuple[list[Json], float]:
    """The reports made in the time, and how many a second."""
    file = write_rows(options.work / "load.jsonl", islice(cycle(rows), options.seconds * _ROWS_A_SECOND))
    command = [*SAYSO, "check", "--file", file, "--format", "jsonl", "--library", library]
    reports, times = [], []
    with subprocess.Popen(command, stdout=subprocess.PIPE) as batch:
        for line in batch.stdout:
            reports.append(json.loads(line))
            times.append(time.perf_counter())
            if times[-1] - times[0] >= options.seconds:
                break
        batch.terminate()
    if len(reports) < 2:
        sys.exit("The batch command made no reports. Run it by itself to see why.")
    return reports, (len(reports) - 1) / (times[-1] - times[0])


@contextmanager
def serving(library: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [*SAYSO, "serve", "--port", "0", "--library", library]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next((found[0] for line in server.stderr if (found := re.search(r"http://[\d.:]+", line))), None)
            if url is None:
                sys.exit("The server did not start. Run it by itself to see why.")
            threading.Thread(target=sys.stderr.writelines, args=[server.stderr], daemon=True).start()
            yield url, psutil.Process(server.pid)
        finally:
            server.terminate()


def outcome(response: httpx.Response, row: Json, expected: Json) -> str:
    if response.status_code != httpx.codes.OK:
        return f"status {response.status_code}"
    report = response.json()
    if (report["id"], report["text"]) != (row["id"], row["claim"]):
        return "mixed up"
    return "right" if report == expected | {"id": row["id"]} else "unlike the batch's"


def run_clients(
    url: str, server: psutil.Process, cases: list[tuple[Json, Json]], options: argparse.Namespace
) -> tuple[list[Answer], list[Memory]]:
    """Every answer, and the server's megabytes at even intervals."""
    numbers, is_over = count(), threading.Event()

    def ask(client: httpx.Client) -> Answer:
        number = next(numbers)
        row, expected = cases[number % len(cases)]
        row, sent = row | {"id": f"request {number}"}, time.perf_counter()
        try:
            result = outcome(client.post("/v1/check", json=row), row, expected)
        except httpx.TransportError as error:
            result = type(error).__name__
        return Answer(result, sent, time.perf_counter())

    def keep_asking() -> list[Answer]:
        answers = []
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
            while not is_over.is_set():
                answers.append(ask(client))
        return answers

    megabytes = []
    with ThreadPoolExecutor(options.clients) as pool:
        clients = [pool.submit(keep_asking) for _ in range(options.clients)]
        try:
            for _ in range(_SAMPLES):
                time.sleep(options.seconds / _SAMPLES)
                megabytes.append(Memory.of(server))
        finally:
            is_over.set()
    return [answer for client in clients for answer in client.result()], megabytes


def summarise(answers: list[Answer], megabytes: list[Memory], batch_rate: float) -> bool:
    outcomes = Counter(answer.outcome for answer in answers)
    rate = outcomes["right"] / (max(a.received for a in answers) - min(a.sent for a in answers))
    waits = statistics.quantiles([answer.received - answer.sent for answer in answers], n=20, method="inclusive")
    growth = megabytes[-1].own / megabytes[len(megabytes) // 2 - 1].own - 1
    print("answers:", ", ".join(f"{number:,} {name}" for name, number in outcomes.most_common()))
    print(f"rows a second: server {rate:.2f}, batch command {batch_rate:.2f} ({rate / batch_rate:.0%})")
    print(f"wait for an answer: median {waits[9]:.2f} s, 95th percentile {waits[18]:.2f} s")
    print("own MB over time:", *(f"{sample.own:.0f}" for sample in megabytes), f"({growth:+.1%} in the second half)")
    print("MB of mapped files:", *(f"{sample.mapped:.0f}" for sample in megabytes))
    return set(outcomes) == {"right"} and rate >= _LEAST_SHARE * batch_rate and growth <= _MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--library", type=Path, help="Default: the Wikipedia pages, added under WORK.")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    library = options.library or library_of(options.shared / "data/wikipedia", options.work / "library-wikipedia")
    rows = read_rows(options.shared / "data/fever/dev-colloquial.jsonl")

    reports, batch_rate = run_batch(rows, library, options)
    with serving(library) as (url, server):
        answers, megabytes = run_clients(url, server, list(zip(rows, reports, strict=False)), options)
    sys.exit(not summarise(answers, megabytes, batch_rate))


if __name__ == "__main__":
    main()
