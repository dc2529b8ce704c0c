"""KGAT's kernels and graph against values worked out by hand, in numpy and in PyTorch."""

from math import exp, log

import numpy as np
import pytest
import torch

from sayso.baselines.kernels import KERNELS, Nodes, kernel_features, layer_shapes, read_graph

FLOOR = log(1e-10)
both = pytest.mark.parametrize("xp", [np, torch])


def array(xp, values):
    return xp.asarray(np.array(values, np.float64))


def zero_weights(width):
    shapes = layer_shapes(width).items()
    weights = {f"{name}.weight": np.zeros((outputs, inputs)) for name, (inputs, outputs) in shapes}
    return weights | {f"{name}.bias": np.zeros(outputs) for name, (_, outputs) in shapes}


def read(xp, weights, *nodes):
    weights = {name: array(xp, value) for name, value in weights.items()}
    return [np.asarray(part)[0] for part in read_graph(xp, weights, Nodes(*(array(xp, [part]) for part in nodes)))]


def test_the_kernels_are_the_papers():
    assert len(KERNELS) == 21
    assert [*KERNELS[0], *KERNELS[1], *KERNELS[20]] == pytest.approx([1, 0.001, 0.95, 0.1, -0.95, 0.1])


@both
def test_a_feature_is_the_log_of_a_soft_count(xp):
    features = np.asarray(kernel_features(xp, array(xp, [[1.0, 0.85, 1.0, 0.95]]), array(xp, [1, 1, 1, 0])))[0]
    assert features[0] == pytest.approx(log(2))
    assert features[1] == pytest.approx(log(2 * exp(-0.125) + exp(-0.5)))  # 0.05 and 0.1 from the mean of 0.95
    assert features[2] == pytest.approx(log(2 * exp(-1.125) + 1))
    assert features[20] == pytest.approx(FLOOR)


# The first token, one token of the claim, and two of evidence. Node 0 repeats the claim's twice, and node 1 once.
EAST, NORTH = [1, 0], [0, 1]
STATES = [[NORTH, EAST, EAST, [2, 0]], [EAST, EAST, EAST, NORTH]]
CLAIM, EVIDENCE = [[0, 1, 0, 0]] * 2, [[0, 0, 1, 1]] * 2


@both
def test_the_node_kernel_weighs_nodes_by_their_matches(xp):
    weights = zero_weights(2)
    weights["node.weight"][0, 0] = 1
    _, node_weights, _ = read(xp, weights, STATES, CLAIM, EVIDENCE)
    assert node_weights == pytest.approx([2 / 3, 1 / 3])  # The softmax of log 2 and log 1.


@both
def test_the_edge_kernel_sends_the_tokens_that_match_the_listener(xp):
    weights = zero_weights(2)
    weights["edge.weight"][0, 0] = 1
    weights["classify.weight"][:2, 2:] = np.eye(2)
    overall, _, by_node = read(xp, weights, STATES, CLAIM, EVIDENCE)
    # Node 0 has three eastward tokens, and node 1 two and a northward one. Attention goes by how many the listener has:
    # node 1 sends (1, 0) to node 0, and (4/5, 1/5) to itself. Node 0 sends its mean, (4/3, 0). The gates are even.
    mixes = np.array([[(4 / 3 + 1) / 2, 0, 0], [(4 / 3 + 4 / 5) / 2, 1 / 10, 0]])
    expected = np.exp(mixes) / np.exp(mixes).sum(1, keepdims=True)
    assert by_node == pytest.approx(expected)
    assert overall == pytest.approx(expected.mean(0))


@both
def test_padded_nodes_and_tokens_change_nothing(xp):
    chance = np.random.default_rng(0)
    weights = {name: chance.normal(0, 0.2, value.shape) for name, value in zero_weights(2).items()}
    padded = [np.pad(part, [(0, 1), (0, 2)]) for part in (CLAIM, EVIDENCE)]
    states = np.pad(STATES, [(0, 1), (0, 2), (0, 0)], constant_values=7)
    overall, node_weights, _ = read(xp, weights, states, *padded)
    assert overall == pytest.approx(read(xp, weights, STATES, CLAIM, EVIDENCE)[0])
    assert node_weights[2] == 0
