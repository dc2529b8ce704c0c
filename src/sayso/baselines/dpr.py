"""Dense passage retrieval (Karpukhin et al. 2020): the pages whose vectors lie nearest to the claim's."""

import logging
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sayso import runtime
from sayso.baselines.indexes import index_folder
from sayso.baselines.trained import encoder_folders, trained_settings
from sayso.baselines.verbatim import titled
from sayso.library.store import Snapshot
from sayso.records import Claim
from sayso.runtime.hub import WEIGHTS
from sayso.stages import Hit

_NEAREST = 10
_SHARD = 32_768
"""Each shard holds a file open, and FEVER's 25 million sentences must stay under the usual limit of 1,024."""

log = logging.getLogger(__name__)

Shard = tuple[NDArray[np.int64], runtime.Floats]
"""The key of a passage, and a vector, for each unit."""


class DprRetriever:
    """The search is exact. A unit is a sentence, or a passage as its title and first sentence stand for it."""

    def __init__(self, folder: str) -> None:
        settings = trained_settings(folder, "retriever", "dpr")
        towers = [runtime.embedder(str(tower)) for tower in encoder_folders(folder, settings)]
        self._claims, self._pages = towers[0], towers[-1]
        self._by_sentence: bool = settings["sentences"]

    def retrieve(self, claim: Claim, library: Snapshot) -> list[Hit]:
        folder = index_folder("dpr", library, self._identity(), lambda draft: self._build(draft, library))
        vector = self._claims.embed([claim.text])[0]
        nearest = [found for shard in _shards(folder) for found in _nearest(shard, vector)]
        scores: dict[int, float] = {}
        for similarity, key in sorted(nearest, key=lambda found: (-found[0], found[1]))[:_NEAREST]:
            scores.setdefault(key, similarity)
        return [Hit(passage, scores[passage.key]) for passage in library.passages(list(scores))]

    def _identity(self) -> object:
        weights = (Path(self._pages.name) / WEIGHTS).resolve()
        return str(weights), weights.stat().st_mtime_ns, self._by_sentence

    def _build(self, folder: Path, library: Snapshot) -> None:
        units = self._units(library)
        for number in count():
            if not (batch := list(islice(units, _SHARD))):
                return
            if not (path := folder / f"{number:06}.vectors.npy").exists():
                seen, keys, texts = zip(*batch, strict=True)
                np.save(_keys_of(path), np.array(keys, np.int64))
                np.save(draft := folder / "draft.npy", self._pages.embed(texts))
                draft.replace(path)
                if number or len(batch) == _SHARD:
                    log.warning("Embedding the library for DPR, once: %.0f%%", 100 * seen[-1] / library.passage_count)

    def _units(self, library: Snapshot) -> Iterator[tuple[int, int, str]]:
        for seen, passage in enumerate(library.every_passage(), 1):
            for at in range(len(passage.sentences) if self._by_sentence else 1):
                yield seen, passage.key, titled(passage, at)


def _keys_of(vectors: Path) -> Path:
    return vectors.with_name(vectors.name.replace("vectors", "keys"))


@lru_cache(maxsize=2)
def _shards(folder: Path) -> list[Shard]:
    return [(np.load(_keys_of(path)), np.load(path, mmap_mode="r")) for path in sorted(folder.glob("*.vectors.npy"))]


def _nearest(shard: Shard, vector: runtime.Floats) -> Iterator[tuple[float, int]]:
    keys, vectors = shard
    similarities = vectors @ vector
    best = np.argpartition(-similarities, min(_NEAREST, len(keys) - 1))[:_NEAREST]
    return zip(similarities[best].tolist(), keys[best].tolist(), strict=True)
