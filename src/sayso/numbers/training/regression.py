"""Logistic regression on sparse named features, in numpy alone."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sayso.numbers.features import AGAINST
from sayso.numbers.matcher import INTERCEPT

_PENALTY, _OWN_PENALTY = 1.0, 40.0
"""L2, for general features and for those of one property, which must not outweigh them on a few examples."""
_PINNED = 1e9
_RAREST = 5
"""Positive examples that a feature of one property needs."""
_NEGLIGIBLE = 0.02
_ROUNDS = 25
_SOLVER_STEPS = 80


class Example(NamedTuple):
    features: Mapping[str, float]
    label: bool


def fit_weights(examples: Sequence[Example], free: Collection[str] = ()) -> dict[str, float]:
    """A general feature whose weight comes out with the wrong sign is dropped, and the rest are fitted again.

    Such a weight only offsets a like feature on these examples, and would mislead on other tables.
    Features of one property, and those in `free`, may take either sign.
    """
    seen = Counter(name for example in examples if example.label for name in example.features)
    names = sorted({INTERCEPT, *(name for example in examples for name in example.features if " | " not in name)})
    names += sorted(name for name, count in seen.items() if " | " in name and count >= _RAREST)
    design = _Design(examples, names)
    labels = np.array([example.label for example in examples], dtype=float)
    penalty = np.array([_OWN_PENALTY if " | " in name else _PENALTY for name in names])
    signs = np.array([0 if " | " in name or name in (INTERCEPT, *free) else _sign(name) for name in names])
    weights = _newton(design, labels, penalty, np.zeros(len(names)))
    while (signs * weights).min() < -0.001:
        worst = (signs * weights).argmin()
        penalty[worst], weights[worst] = _PINNED, 0
        weights = _newton(design, labels, penalty, weights)
    fitted = zip(names, weights.tolist(), strict=True)
    return {name: round(weight, 3) for name, weight in fitted if abs(weight) >= _NEGLIGIBLE}


def _sign(name: str) -> int:
    return -1 if any(mark in name for mark in AGAINST) else 1


def _newton(design: "_Design", labels: np.ndarray, penalty: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each step is solved by conjugate gradients."""
    for _ in range(_ROUNDS):
        chance = 1 / (1 + np.exp(-np.clip(design.times(weights), -30, 30)))
        gradient = design.transposed_times(chance - labels) + penalty * weights
        step = _solve(design, chance * (1 - chance), penalty, gradient)
        weights -= step / max(1, np.abs(step).max() / 2)  # a whole step can overshoot at first
        if np.abs(step).max() < 1e-4:
            break
    return weights


class _Design:
    """The examples as a sparse matrix."""

    def __init__(self, examples: Sequence[Example], names: Sequence[str]) -> None:
        columns = {name: column for column, name in enumerate(names)}
        entries = [
            (row, columns[name], value)
            for row, example in enumerate(examples)
            for name, value in {INTERCEPT: 1.0, **example.features}.items()
            if value and name in columns
        ]
        self._rows, self._columns, self._values = (np.array(part) for part in zip(*entries, strict=True))
        self._height, self._width = len(examples), len(names)

    def times(self, vector: np.ndarray) -> np.ndarray:
        return np.bincount(self._rows, self._values * vector[self._columns], self._height)

    def transposed_times(self, vector: np.ndarray, power: int = 1) -> np.ndarray:
        return np.bincount(self._columns, self._values**power * vector[self._rows], self._width)


def _solve(design: _Design, curvature: np.ndarray, penalty: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    diagonal = design.transposed_times(curvature, power=2) + penalty
    step, residual = np.zeros_like(gradient), gradient.copy()
    direction = residual / diagonal
    size = residual @ direction
    enough = size * 1e-6
    for _ in range(_SOLVER_STEPS):
        if size <= enough:
            break
        curved = design.transposed_times(curvature * design.times(direction)) + penalty * direction
        length = size / (direction @ curved)
        step += length * direction
        residual -= length * curved
        size, earlier = residual @ (residual / diagonal), size
        direction = residual / diagonal + size / earlier * direction
    return step
