"""The paper's systems have no stage that finds claims: they read the text as it was said."""

from collections.abc import Iterator

from sayso.library.store import Snapshot
from sayso.records import Claim
from sayso.rows import Row

_TURNS = 2


class VerbatimReader:
    def find(self, row: Row, library: Snapshot) -> Iterator[Claim]:
        yield Claim(verbatim(row), (0, len(row.claim)))


def verbatim(row: Row) -> str:
    """The latest turns come first, or a claim whose subject was named there would have no chance."""
    return " ".join([*row.context[-_TURNS:], row.claim])
