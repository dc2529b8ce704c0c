"""Kill `sayso add` and `sayso remove` at random moments, and see that the library is whole after each.

    python benchmarks/library_kills.py [--kills 50] [--pages 12000] [--library LOCATION]

Each round changes a folder of pages and tables, starts a command on it and kills that. A second source must
then be exactly as it was, and the folder must be all of its old edition or all of its new one.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sayso import Library

YEARS = range(1980, 2020)


def write_edition(folder: Path, edition: int, pages: int) -> None:
    """Every page and value tells which edition it belongs to."""
    folder.mkdir(exist_ok=True)
    rng = random.Random(edition)
    for part in range(2):
        with (folder / f"pages-{part}.jsonl").open("w") as file:
            for number in range(part, pages, 2):
                words = " ".join(f"w{rng.randrange(20_000)}" for _ in range(30))
                text = f"This is {folder.name} in edition{edition}. It says {words}."
                print(json.dumps({"title": f"{folder.name} {number}", "text": text}), file=file)
    rows = [f"Place {n},{folder.name},{','.join(str(edition) for _ in YEARS)}" for n in range(pages // 20)]
    (folder / "table.csv").write_text("\n".join([f"Country,Indicator,{','.join(map(str, YEARS))}", *rows]))


def contents(location: str, name: str, pages: int) -> tuple[list[object], list[object]]:
    """All that a reader can get of one source, by way of the index."""
    with Library(location, create=False) as library, library.reading() as snapshot:
        keys = [title.document for title in snapshot.titled([f"{name} {n}" for n in range(pages)])]
        assert snapshot.frequency(name) == len(keys), "the index and the titles disagree"
        assert set(snapshot.search({name: 1.0}, pages)) <= set(keys), "the index finds pages that are not there"
        passages = [(passage.title, passage.sentences) for passage in snapshot.passages(keys)]
        values = [o for p in snapshot.properties() if p.source == name for o in snapshot.observations(p.key)]
        assert any(source.name == name for source in library.sources()) == bool(keys), "the listing disagrees"
    return list(passages), list(values)


def is_edition(found: tuple[list, list], edition: int, pages: int) -> bool:
    passages, values = found
    texts = [sentences[0].text for _, sentences in passages]
    whole = (len(texts), len(values)) == (pages, pages // 20 * len(YEARS))
    return whole and all(f"edition{edition}." in text for text in texts) and {o.value for o in values} == {edition}


def run(arguments: list[str], location: str, kill_after: float | None = None) -> bool:
    """Whether it had to be killed."""
    command = [sys.executable, "-m", "sayso", *arguments, "--library", location]
    try:
        subprocess.run(command, timeout=kill_after, capture_output=True, check=True)
    except subprocess.TimeoutExpired:
        return True
    return False


def measure(work: Path, location: str, kills: int, pages: int) -> Counter[str]:
    add, remove = ["add", str(work / "later"), "--no-embed"], ["remove", "later"]
    write_edition(work / "first", 1, pages)
    run(["add", str(work / "first"), "--no-embed"], location)
    first = contents(location, "first", pages)
    assert is_edition(first, 1, pages)
    # Each command is timed by itself, since removing would end before most moments of an add.
    seconds = {}
    for edition, command in enumerate((add, remove, add, add)):
        write_edition(work / "later", edition, pages)
        start = time.monotonic()
        run(command, location)
        seconds[command[0]] = time.monotonic() - start
    held, outcomes, rng = contents(location, "later", pages), Counter[str](), random.Random(0)
    while outcomes.total() < kills:
        write_edition(work / "later", edition := edition + 1, pages)
        command = remove if held[0] and edition % 5 == 0 else add
        killed = run(command, location, rng.uniform(0.1, 1.1) * seconds[command[0]])
        before, held = held, contents(location, "later", pages)
        is_new = held == ([], []) if command is remove else is_edition(held, edition, pages)
        assert contents(location, "first", pages) == first, "the earlier source has changed"
        assert is_new or (killed and held == before), "the source is neither as it was nor as it should be"
        if killed:
            outcomes[f"{command[0]} killed {'after' if is_new else 'before'} its change showed"] += 1
    run(add, location)
    assert is_edition(contents(location, "later", pages), edition, pages), "the last add did not take"
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--pages", type=int, default=12_000)
    parser.add_argument("--library", help="A new library to use. Default: a temporary folder.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        outcomes = measure(Path(work), options.library or f"{work}/library", options.kills, options.pages)
    print(f"{outcomes.total()} kills, and nothing lost or changed.")
    for outcome, count in sorted(outcomes.items()):
        print(f"{count:4}  {outcome}")


if __name__ == "__main__":
    main()
