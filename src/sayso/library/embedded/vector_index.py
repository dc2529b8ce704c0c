"""The usearch index of sentences' vectors. Each state of it is a file of its own, never changed once written."""

import sqlite3
import uuid
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from usearch.index import Index

from sayso.library.embedded.database import ANY, listed, setting
from sayso.library.passages import MAX_SENTENCES
from sayso.library.store import Neighbour
from sayso.runtime import Floats

_EXACT_UP_TO = 50_000


def write_index(
    connection: sqlite3.Connection, folder: Path, base: str | None, added: Collection[int], dropped: Collection[int]
) -> str:
    """Write `base` with the vectors of some files added and of others dropped, and return the new file's name."""
    width = setting(connection, "embedding_width")
    index: Any = Index.restore(str(folder / base)) if base else Index(ndim=width, metric="cos", dtype="f16")
    for keys, _ in _stored(connection, dropped, width):
        index.remove(keys)
    for keys, vectors in _stored(connection, added, width):
        index.add(keys, vectors, threads=1)
    name = f"{uuid.uuid4().hex}.usearch"
    folder.mkdir(exist_ok=True)
    index.save(str(folder / name))
    return name


def _stored(connection: sqlite3.Connection, files: Collection[int], width: int) -> Iterator[tuple[Any, Any]]:
    query = f"SELECT passage, halves FROM vectors WHERE file IN {ANY}"
    for passage, halves in connection.execute(query, [listed(files)]):
        vectors = np.frombuffer(halves, np.float16).reshape(-1, width)
        yield np.arange(len(vectors), dtype=np.uint64) + passage * MAX_SENTENCES, vectors


class VectorSearcher:
    def __init__(self, path: Path) -> None:
        """Raises ValueError where the file is missing or damaged."""
        self._index: Any = Index.restore(str(path), view=True)
        if self._index is None:
            raise ValueError(f"{path} is missing")
        self._index.expansion_search = 256

    def nearest(self, vector: Floats, limit: int) -> list[Neighbour]:
        if not len(self._index):
            return []
        found = self._index.search(vector, limit, exact=len(self._index) <= _EXACT_UP_TO, threads=1)
        return [Neighbour(*divmod(int(key), MAX_SENTENCES), 1 - float(distance)) for key, distance in found.to_list()]
