"""Search by meaning. The cluster only keeps the vectors, so that it needs no plugin; each checker searches its copy."""

import base64
from collections.abc import Iterable

import numpy as np

from sayso.library.opensearch.cluster import Json
from sayso.library.store import Neighbour
from sayso.library.vectors import HALF
from sayso.runtime import Floats


class Neighbours:
    def __init__(self, records: Iterable[Json], sentence_count: int) -> None:
        keys, runs = [], []
        for record in records:
            keys.append(record["key"])
            runs.append(np.frombuffer(base64.b64decode(record["halves"]), HALF))
        self._vectors = np.concatenate(runs, dtype=np.float32).reshape(sentence_count, -1)
        self._keys = keys
        self._starts = np.cumsum([0, *map(len, runs)]) // self._vectors.shape[1]

    def nearest(self, vector: Floats, limit: int) -> list[Neighbour]:
        similarities = self._vectors @ vector
        rows = np.argsort(-similarities, kind="stable")[:limit]
        passages = np.searchsorted(self._starts, rows, side="right") - 1
        return [
            Neighbour(self._keys[passage], int(row - self._starts[passage]), float(similarities[row]))
            for row, passage in zip(rows, passages, strict=True)
        ]
