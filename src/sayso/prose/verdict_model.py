"""A multinomial logistic model from an examined claim's signs to calibrated odds of each verdict."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sayso.errors import InputError
from sayso.prose.entailment import Odds
from sayso.records import Verdict

VERDICTS = (Verdict.SUPPORTS, Verdict.REFUTES, Verdict.NOT_ENOUGH_INFO)
"""In the order of `Odds`."""

Signs = Mapping[str, float]
_SHIPPED = Path(__file__).with_name("verdict_model.json")
_KIND = "sayso verdict model 1"
_BIAS = "bias"
_PULL = 2.0
"""How hard fitting pulls each weight towards where it started: as hard as a few dozen rows pull it away."""
_NEWTON_STEPS = 50


@dataclass(frozen=True)
class VerdictModel:
    weights: Mapping[str, Sequence[float]]
    """For each sign, what it adds to the score of each verdict."""

    @classmethod
    def load(cls, path: str | Path | None = None) -> Self:
        try:
            stored = json.loads(Path(path or _SHIPPED).read_text(encoding="utf-8"))
            if stored["kind"] != _KIND:
                raise ValueError(f"it is a {stored['kind']}")
            return cls({name: Odds(*map(float, row)) for name, row in stored["weights"].items()})
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is no verdict model ({error}). Make one with `sayso train verdict`.") from None

    def save(self, path: str | Path) -> None:
        rows = ",\n".join(f"    {json.dumps(n)}: {[round(w, 3) for w in row]}" for n, row in self.weights.items())
        head = f'  "kind": "{_KIND}",\n  "columns": {json.dumps(VERDICTS)},\n'
        Path(path).write_text(f'{{\n{head}  "weights": {{\n{rows}\n  }}\n}}\n', encoding="utf-8")

    def odds(self, signs: Signs) -> Odds:
        names = list(self.weights)
        return Odds(*map(float, _softmax(_matrix([signs], names) @ self._array(names))[0]))

    def refitted(self, examples: Sequence[tuple[Signs, Verdict]]) -> "VerdictModel":
        """Fitted to the examples by Newton's method, and drawn towards this model where they are few."""
        names = [_BIAS, *examples[0][0]]
        x = _matrix([signs for signs, _ in examples], names)
        truth = np.eye(len(VERDICTS))[[VERDICTS.index(verdict) for _, verdict in examples]]
        start = self._array(names)

        def loss(weights: NDArray[np.float64]) -> float:
            return float(_PULL / 2 * ((weights - start) ** 2).sum() - (truth * np.log(_softmax(x @ weights))).sum())

        weights = start
        for _ in range(_NEWTON_STEPS):
            p = _softmax(x @ weights)
            gradient = x.T @ (p - truth) + _PULL * (weights - start)
            spread = p[:, :, None] * (np.eye(len(VERDICTS)) - p[:, None, :])
            hessian = np.einsum("ni,nab,nj->iajb", x, spread, x, optimize=True).reshape(weights.size, -1)
            step = np.linalg.solve(hessian + _PULL * np.eye(weights.size), gradient.ravel()).reshape(weights.shape)
            better = min((weights - step * size for size in (1, 0.5, 0.1, 0.01)), key=loss)
            if loss(weights) - loss(better) < 1e-6:
                break
            weights = better
        return VerdictModel(dict(zip(names, weights.tolist(), strict=True)))

    def _array(self, names: Sequence[str]) -> NDArray[np.float64]:
        return np.array([self.weights.get(name, [0.0] * len(VERDICTS)) for name in names])


def _matrix(rows: Sequence[Signs], names: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[1.0 if name == _BIAS else signs.get(name, 0.0) for name in names] for signs in rows])


def _softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    scaled: NDArray[np.float64] = np.exp(scores - scores.max(axis=1, keepdims=True))
    scaled /= scaled.sum(axis=1, keepdims=True)
    return scaled
