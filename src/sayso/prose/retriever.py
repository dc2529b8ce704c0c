"""Finding the passages that may bear on a claim: by their words, their titles and their meaning."""

from collections import Counter, defaultdict

from sayso import runtime
from sayso.library.passages import searchable, title_key
from sayso.library.store import Neighbour, Passage, Snapshot
from sayso.library.words import name_key, terms, without_qualifier
from sayso.prose.query import Query
from sayso.records import Claim
from sayso.stages import Hit

# The index ranks with fixed settings that punish long pages, so we take more than we need and score them again.
_DEPTH = 30
_K1, _B, _TYPICAL_LENGTH = 0.9, 0.4, 80
_MOST_NAMES = 40
_NEIGHBOURS = 20

WEIGHTS = {"words": 4.0, "named": 2.0, "name_share": 4.0, "qualifier": 1.0, "plain_title": 0.5, "meaning": 4.0}


class HybridRetriever:
    def __init__(self, limit: int = 5) -> None:
        self._limit = limit

    def retrieve(self, claim: Claim, library: Snapshot) -> list[Hit]:
        hits = [
            Hit(passage, sum(WEIGHTS[name] * value for name, value in signs.items()), signs["named"], near)
            for passage, signs, near in self.candidates(claim, library)
        ]
        return sorted(hits, key=lambda hit: (-hit.score, hit.passage.key))[: self._limit]

    def candidates(self, claim: Claim, library: Snapshot) -> list[tuple[Passage, dict[str, float], tuple[int, ...]]]:
        if not library.passage_count:
            return []
        query = Query.of(claim, library)
        named: dict[int, tuple[float, str]] = {}
        for name in sorted(claim.names, key=lambda name: -name.strength)[:_MOST_NAMES]:
            named.setdefault(name.document, (name.strength, name.text))
        near = _near_in_meaning(claim, library)
        keys = [*library.search(query.boosts, _DEPTH), *named, *near]
        for document in list(named)[:3]:
            keys += library.search(query.boosts, 3, document)
        result = []
        for passage in library.passages(list(dict.fromkeys(keys))):
            strength, words = named.get(passage.document, (0.0, ""))
            if not claim.names and (key := title_key(passage.title)) and f" {key} " in f" {name_key(claim.text)} ":
                strength, words = 0.5, key
            qualifier = set(terms(passage.title.removeprefix(without_qualifier(passage.title))))
            signs = {
                "words": _bm25(query, passage),
                "named": strength,
                "name_share": strength * query.share(terms(words)),
                "qualifier": strength * len(qualifier & query.weights.keys()) / (len(qualifier) or 1),
                "plain_title": strength * (not qualifier),
                "meaning": max((n.similarity - 0.2 for n in near.get(passage.key, ())), default=0.0),
            }
            result.append((passage, signs, tuple(n.position for n in near.get(passage.key, ()))))
        return result


def _near_in_meaning(claim: Claim, library: Snapshot) -> dict[int, list[Neighbour]]:
    by_passage: dict[int, list[Neighbour]] = defaultdict(list)
    if library.embedding_model:
        for neighbour in library.nearest(runtime.embedder(library.embedding_model).embed([claim.text])[0], _NEIGHBOURS):
            by_passage[neighbour.passage].append(neighbour)
    return by_passage


def _bm25(query: Query, passage: Passage) -> float:
    """As a share of the highest score that the query allows."""
    counts = Counter(terms(searchable(passage.title, passage.sentences)))
    damping = _K1 * (1 - _B + _B * counts.total() / _TYPICAL_LENGTH)
    weights = query.weights
    return sum(w * counts[term] / (counts[term] + damping) for term, w in weights.items()) / (
        sum(weights.values()) or 1
    )
