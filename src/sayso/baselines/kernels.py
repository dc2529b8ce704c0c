"""The kernel graph attention network of Liu et al. 2020, from an encoder's token vectors to a verdict.

It is written once for numpy and PyTorch, so that what is trained is what runs. `xp` is either module.
In the shapes, b is the claim, p and q are nodes, t and u are tokens, d is the width, and k is the kernel.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

Array = Any

NODES = 5
MOST_TOKENS = 130
KERNELS = ((1.0, 0.001), *((0.95 - 0.1 * step, 0.1) for step in range(20)))
"""Each one's mean and width. The first counts exact matches."""
GATE_UNITS = 128

_FLOOR = 1e-10
_LEAST_EXPONENT = -60.0
"""Smaller powers are far below the floor, and slow to compute."""
_MASKED = -1e4


class Nodes(NamedTuple):
    """Each node is a claim with one sentence. The masks hold 1 for the tokens of either, and 0 for the rest."""

    states: Array
    """(b, p, t, d)"""
    claim: Array
    """(b, p, t)"""
    evidence: Array
    """(b, p, t). A node that only pads its claim's list has no tokens at all."""


class Readout(NamedTuple):
    probabilities: Array
    """(b, 3), for SUPPORTS, REFUTES and NOT ENOUGH INFO."""
    node_weights: Array
    """(b, p)"""
    node_probabilities: Array
    """(b, p, 3)"""


def layer_shapes(width: int) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each linear map."""
    return {
        "pool": (width, width),
        "node": (len(KERNELS), 1),
        "edge": (len(KERNELS), 1),
        "gate_in": (2 * width, GATE_UNITS),
        "gate_out": (GATE_UNITS, 1),
        "classify": (2 * width, 3),
    }


def kernel_features(xp: Any, cosines: Array, counted: Array) -> Array:
    """(..., t, u) to (..., t, k): the log of how many of the `counted` tokens u lie near each kernel's mean."""

    def count(mean: float, width: float) -> Array:
        exponents = xp.clip((cosines - mean) ** 2 / (-2 * width**2), _LEAST_EXPONENT, None)
        return (xp.exp(exponents) * counted[..., None, :]).sum(-1)

    return xp.log(xp.clip(xp.stack([count(*kernel) for kernel in KERNELS], -1), _FLOOR, None))


def read_graph(xp: Any, weights: Mapping[str, Array], nodes: Nodes) -> Readout:
    def linear(name: str, x: Array) -> Array:
        return x @ weights[f"{name}.weight"].mT + weights[f"{name}.bias"]

    def softmax(scores: Array, present: Array | None = None) -> Array:
        scores = scores if present is None else xp.where(present > 0, scores, _MASKED)
        powers = xp.exp(scores - xp.amax(scores, -1)[..., None])
        return powers / powers.sum(-1)[..., None]

    states, tokens = nodes.states, nodes.claim + nodes.evidence
    is_node = tokens.sum(-1)
    directions = states / xp.sqrt((states**2).sum(-1)[..., None] + _FLOOR)
    pooled = xp.tanh(linear("pool", states[:, :, 0]))

    # The node kernel: how well a node's sentence matches the claim.
    matches = kernel_features(xp, directions @ directions.mT, nodes.evidence)
    mean_match = (matches * nodes.claim[..., None]).sum(-2) / (nodes.claim.sum(-1)[..., None] + _FLOOR)
    node_weights = softmax(linear("node", mean_match)[..., 0], is_node)

    # The edge kernel: q tells p of those of its tokens that bear on p's.
    cosines = directions[:, None] @ directions[:, :, None].mT  # (b, p, q, t of q, u of p)
    attention = softmax(linear("edge", kernel_features(xp, cosines, tokens[:, :, None]))[..., 0], tokens[:, None])
    messages = (attention[..., None, :] @ states[:, None])[..., 0, :]  # (b, p, q, d)
    paired = xp.concatenate([xp.broadcast_to(pooled[:, :, None], messages.shape), messages], -1)
    gates = softmax(linear("gate_out", xp.clip(linear("gate_in", paired), 0, None))[..., 0], is_node[:, None])
    mixed = (gates[..., None] * messages).sum(-2)

    node_probabilities = softmax(linear("classify", xp.concatenate([pooled, mixed], -1)))
    return Readout((node_weights[..., None] * node_probabilities).sum(1), node_weights, node_probabilities)
