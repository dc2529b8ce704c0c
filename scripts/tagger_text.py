"""Print the text that the part-of-speech tagger is fitted on, one message a line. None of it is from a measuring set.

python scripts/tagger_text.py SHARED > messages.txt
"""

import argparse
import gzip
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

_PAGES = 12_000
_MEASURED_CLAIMS = ("dev-formal.jsonl", "dev-colloquial.jsonl")


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def messages(data: Path) -> Iterator[str]:
    yield from (json.loads(line)["claim"] for line in _lines(data / "fever/train.jsonl"))
    for row in map(json.loads, _lines(data / "wizard/pairs-valid.jsonl")):
        yield from (row["knowledge"], row["previous"], row["response"])
    yield from _introductions(data)


def _introductions(data: Path) -> Iterator[str]:
    """A sample of Wikipedia's openings, for their vocabulary, less the pages that are a measured claim's evidence."""
    rows = [json.loads(line) for name in _MEASURED_CLAIMS for line in _lines(data / "fever" / name)]
    measured = {place[2] for row in rows for group in row["evidence"] for place in group}
    openings = []
    for shard in sorted(data.glob("wikipedia/*.jsonl.gz")):
        with gzip.open(shard, "rt", encoding="utf-8") as lines:
            openings += [page["text"].split(" . ")[:3] for page in map(json.loads, lines) if page["id"] not in measured]
    for sentences in random.Random(0).sample(openings, _PAGES):
        for sentence in sentences:
            plain = sentence.replace("-LRB-", "(").replace("-RRB-", ")").replace("-COLON-", ":")
            yield re.sub(r"``|''", '"', plain).rstrip(" .") + "."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds data/")
    for message in messages(parser.parse_args().shared / "data"):
        print(" ".join(message.split()))
