"""The BERT evidence selector of Liu et al. 2020: a cross-encoder reads every sentence of the retrieved pages."""

from collections.abc import Sequence

from sayso import runtime
from sayso.baselines.kernels import NODES
from sayso.baselines.trained import trained_settings
from sayso.baselines.verbatim import titled
from sayso.library.store import Snapshot
from sayso.records import Claim
from sayso.stages import Hit, Selected


class BertSelector:
    def __init__(self, folder: str) -> None:
        trained_settings(folder, "selector", "bert")
        self._model = runtime.ranker(folder)

    def select(self, claim: Claim, hits: Sequence[Hit], library: Snapshot) -> list[Selected]:
        places = [(hit, at) for hit in hits for at in range(len(hit.passage.sentences))]
        scores = self._model.logits([(claim.text, titled(hit.passage, at)) for hit, at in places])[:, 0].tolist()
        ranked = [Selected(hit, at, score, score) for (hit, at), score in zip(places, scores, strict=True)]
        return sorted(ranked, key=lambda choice: -choice.score)[:NODES]
