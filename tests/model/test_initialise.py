"""Seeded networks start from the weights that MATLAB gave."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import quiet

import nntoolbox as nn


def test_fitnet_draws_the_weights_of_a_saved_network():
    net = nn.configure(nn.fitnet(10), [0, 1], [0, 1])
    assert_allclose(net.IW[1, 1].ravel(), 14 * np.array([1, 1, -1, 1, 1, -1, -1, 1, 1, 1]))
    assert_allclose(net.b[1].ravel()[:4], [-14, -10.88888888888889, 7.777777777777779, -14 / 3])
    expected = [-0.6847738366449034, 0.9411855635212314, 0.9143338964858911, 0.918984852785806]
    assert_allclose(net.LW[2, 1][0, [0, 1, 2, 9]], expected, rtol=1e-14)
    assert_allclose(net.b[2], 0.3114813983131737, rtol=1e-14)


def test_feedforwardnet_uses_seven_draws():
    nn.configure(nn.feedforwardnet(3), [0, 1], [0, 1])
    assert round(nn.rand(), 4) == 0.5469


def test_logsig_layers_draw_the_weights_of_a_saved_network():
    ranges = [[0, 1], *[[0, 0.8754716981132076]] * 3, *[[0, 0.8875471698113208]] * 5]
    net = nn.newff(
        [*ranges, *[[0.03169811320754717, 0.8875471698113208]] * 3], [100, 1], ["logsig"] * 2
    )
    actual = [*net.IW[1, 1][0, :3], *net.b[1][:2, 0], *net.LW[2, 1][0, :3], net.b[2][0, 0]]
    expected = [2.673635567645551, -3.2780310259055208, 1.4003982616937964]
    expected += [-9.411888876728472, -4.638090006851716]
    expected += [0.007226092437825315, -0.01988800072618573, 0.7206409170092022, -2.771969307630258]
    assert_allclose(actual, expected, rtol=0, atol=1e-11)


def test_a_second_init_starts_the_parity_log():
    nn.release("v4")
    net = nn.init(nn.newff([[0, 1]] * 4, [6, 1], ["logsig", "logsig"]))
    p = nn.combvec(*[[0, 1]] * 4)
    [_, tr] = nn.train(quiet(net, epochs=0), p, p.sum(axis=0) % 2)
    assert_allclose([tr.perf[0], tr.gradient[0]], [0.376806, 0.527346], rtol=2e-6)


def test_the_two_legacy_streams_start_the_guides_trainbr_log():
    nn.rand("state", 0)
    nn.randn("seed", 192736547)
    _ = nn.rand(1, 369), nn.randn(1, 41)
    p = nn.colon(-1, 0.05, 1)
    t = np.sin(2 * np.pi * p) + 0.1 * nn.randn(1, 41)
    net = nn.newff([[-1, 1]], [20, 1], ["tansig", "purelin"], "trainbr")
    [_, tr] = nn.train(quiet(net, epochs=0), p, t)
    assert_allclose(
        [tr.perf[0], tr.ssX[0], round(tr.gradient[0])], [273.764, 21460.5, 296], rtol=3e-6
    )


def test_train_draws_the_weights_and_then_the_split_of_a_saved_network():
    nn.rand(1, 1676)
    net = nn.fitnet(10)
    net.layers[2].transferFcn, net.trainParam.epochs = "tansig", 0
    data = np.random.default_rng(0).normal(size=(14, 44))
    [net, tr] = nn.train(net, data[:13], data[13])
    assert_allclose(
        net.IW[1, 1][0, :3], [0.020894021830481533, 0.46192347912522785, 0.753879953254173]
    )
    assert tr.valInd.tolist() == [4, 6, 8, 19, 26, 28, 43]
    assert tr.testInd.tolist() == [1, 5, 9, 18, 36, 37, 38]


def test_a_weights_own_function_draws_after_the_usual_ones():
    net = nn.newff([[-1, 1]], [2, 1], ["tansig", "purelin"])
    net.IW[1, 1].initFcn = "rands"
    nn.rng("default")
    started = nn.init(net)
    # MATLAB's uniforms 6 and 7; the first five go to initnw, as they did in newff.
    assert_allclose(started.IW[1, 1].ravel(), 2 * np.array([0.0975, 0.2785]) - 1, atol=1e-4)
    assert_array_equal(started.LW[2, 1], net.LW[2, 1])


def test_initwb_leaves_each_weight_to_its_own_function():
    net = nn.newff([[0, 4]], [2, 1])
    net.layers[1].initFcn, net.inputWeights[1, 1].initFcn = "initwb", "midpoint"
    started = nn.init(net)
    assert_array_equal(started.IW[1, 1], 2)
    assert_array_equal(started.b[1], net.b[1])


@pytest.mark.parametrize("wide", [[-np.inf, np.inf], [0, np.inf]])
def test_an_infinite_range_counts_as_the_unit_one(wide):
    assert_allclose(abs(nn.newff([wide], [5, 1]).IW[1, 1]), 7)


@pytest.mark.parametrize(
    ("make", "era"),
    [
        (lambda: nn.newff([[0, 1]], [2, 1]), "v4"),
        (lambda: nn.newff([0, 1], [0, 1], 2), "v6"),
        (nn.fitnet, "late"),
    ],
)
def test_the_era_is_the_constructors_until_a_release_is_named(make, era):
    assert make().era == era
    nn.release("v4")
    assert (make().era, make().trainParam.max_fail) == ("v4", 5)
