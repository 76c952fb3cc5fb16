"""Networks made of version 2's bare weights compute what those weights did."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn

R = np.random.default_rng(0)
PR, P = [[0, 1], [0, 1]], R.random((2, 9))
W1, B1, W2, B2 = (
    R.normal(size=(3, 2)),
    R.normal(size=(3, 1)),
    R.normal(size=(2, 3)),
    R.normal(size=(2, 1)),
)
DISTANCES = np.linalg.norm(W1[:, :, None] - P, axis=1)


def test_layers_of_products():
    assert_array_equal(nn.nnt2p(PR, W1, B1)(P), W1 @ P + B1 >= 0)
    assert_allclose(nn.nnt2lin(PR, W1, B1)(P), W1 @ P + B1)
    net = nn.nnt2ff(PR, nn.cell([W1, W2]), nn.cell([B1, B2]))
    assert_allclose(net(P), np.tanh(W2 @ np.tanh(W1 @ P + B1) + B2))


def test_layers_of_distances():
    assert_allclose(nn.nnt2rb(PR, W1, B1, W2, B2)(P), W2 @ np.exp(-((DISTANCES * B1) ** 2)) + B2)
    winners = np.eye(3)[:, DISTANCES.argmin(axis=0)]
    assert_array_equal([nn.nnt2c(PR, W1)(P), nn.nnt2som(PR, [3], W1)(P)], [winners, winners])
    assert_allclose(nn.nnt2lvq(PR, W1, W2)(P), W2 @ winners)


def test_layers_with_feedback():
    loop = R.normal(size=(3, 3))
    first = np.tanh(W1 @ P[:, :1] + B1)
    y = nn.nnt2elm(PR, np.hstack([W1, loop]), B1, W2, B2)(nn.con2seq(P))
    assert_allclose(y[2], W2 @ np.tanh(W1 @ P[:, 1:2] + loop @ first + B1) + B2)
    assert_allclose(nn.sim(nn.nnt2hop(loop, B1), 1, [], first), np.clip(loop @ first + B1, -1, 1))
