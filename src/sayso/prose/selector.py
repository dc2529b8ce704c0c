"""Choosing the few sentences that a verdict should rest on."""

from collections.abc import Sequence

from sayso import runtime
from sayso.library.passages import titled_sentence
from sayso.library.store import Snapshot
from sayso.library.words import terms
from sayso.prose.query import Query
from sayso.records import Claim
from sayso.stages import Hit, Selected


class CrossEncoderSelector:
    def __init__(self, model: str | None = None, limit: int = 5, shortlist: int = 10) -> None:
        self._model = runtime.ranker(model)
        self._limit = limit
        self._shortlist = shortlist

    def select(self, claim: Claim, hits: Sequence[Hit], library: Snapshot) -> list[Selected]:
        if not hits:
            return []
        query = Query.of(claim, library)
        rough = [
            Selected(hit, i, 4 * query.share(terms(titled_sentence(hit.passage.title, s.text))) + hit.score + (i == 0))
            for hit in hits
            for i, s in enumerate(hit.passage.sentences)
        ]
        short = sorted(rough, key=lambda s: -s.score)[: self._shortlist]
        scores = self._model.logits(
            [(claim.text, titled_sentence(s.hit.passage.title, s.sentence.text)) for s in short]
        )
        ranked = [Selected(s.hit, s.position, float(x)) for s, x in zip(short, scores[:, -1], strict=True)]
        return sorted(ranked, key=lambda s: -s.score)[: self._limit]
