"""From selected sentences to a verdict."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sayso import runtime
from sayso.library.passages import titled_sentence
from sayso.library.store import Snapshot
from sayso.prose.citing import cite
from sayso.records import Claim, Finding, Verdict
from sayso.rows import Row
from sayso.stages import Selected

_VERDICTS = {"entailment": Verdict.SUPPORTS, "contradiction": Verdict.REFUTES, "neutral": Verdict.NOT_ENOUGH_INFO}


class NliVerifier:
    def __init__(self, model: str | None = None) -> None:
        self._model = runtime.entailer(model)

    def verify(self, claim: Claim, row: Row, selected: Sequence[Selected], library: Snapshot) -> Finding:
        if not selected:
            return Finding.of(claim, Verdict.NOT_ENOUGH_INFO, 0.95, "No document mentions this.")
        premise = " ".join(titled_sentence(s.hit.passage.title, s.sentence.text) for s in selected[:3])
        odds = np.exp(self._model.logits([(premise, claim.text)])[0])
        verdict = _VERDICTS[self._model.labels[int(odds.argmax())].lower()]
        evidence = [cite(s) for s in selected]
        if verdict is not Verdict.NOT_ENOUGH_INFO:
            evidence[0] = replace(evidence[0], stance=verdict)
        return Finding.of(claim, verdict, float(odds.max() / odds.sum()), "", evidence=tuple(evidence))
