"""Outputs, gradients and J'J on random graphs, against the textbook and finite differences."""

import numpy as np
import pytest
from graphs import differences, random_data, random_network, textbook_sim
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox.engine import curvature, evaluator, numpy_mode, recurrence, workers
from nntoolbox.engine.metering import Meter
from nntoolbox.model.samples import Samples
from nntoolbox.training.objective import Objective

seeds = given(seed=st.integers(0, 2**32 - 1))
KINDS = {"static": {}, "feedback": {"feedback": True}, "mixed": {"feedback": True, "mixed": True}}


def objective_of(net, P, T, Pi=None, Ai=None, weights=None):
    samples = Samples(net, P, Pi, Ai)
    targets = samples.targets(T)
    return Objective(net, samples.inputs, targets, samples.batch, Meter(), error_weights=weights)


def random_weights(r, T):
    """No error weights half of the time, and otherwise some that are 0."""
    return r.choice([0, 0.3, 1, 2], nn.cell2mat(T).shape) if r.random() < 0.5 else None


def check_derivatives(net, P, T, Pi=None, Ai=None, weights=None):
    objective, x = objective_of(net, P, T, Pi, Ai, weights), nn.getx(net).ravel()
    errors = (nn.cell2mat(T) - nn.cell2mat(nn.sim(net, P, Pi, Ai))).ravel()
    known = ~np.isnan(errors)
    J = differences(lambda x: nn.cell2mat(nn.sim(nn.setx(net, x), P, Pi, Ai)), x)[known]
    w = np.ones(len(J)) if weights is None else weights.ravel()[known]
    perf, downhill = objective.gradient(x)
    close = {"rtol": 1e-5, "atol": 1e-6 * (1 + np.sum(J**2))}
    assert_allclose(perf, np.sum(w * errors[known] ** 2))
    assert_allclose(downhill, 2 * J.T @ (w * errors[known]), **close)
    assert_allclose(objective.curvature(x), J.T * w @ J, **close)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("compiled", [False, True])
@seeds
def test_sim_follows_the_textbook(kind, compiled, seed):
    nn.settings.compiled, r = compiled, np.random.default_rng(seed)
    net = random_network(r, **KINDS[kind])
    P, _, Pi, Ai = random_data(r, net, steps=3, batch=2)
    expected = textbook_sim(net, P, Pi, Ai)
    assert_allclose(nn.cell2mat(nn.sim(net, P, Pi, Ai)), expected, rtol=1e-10, atol=1e-13)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("compiled", [False, True])
@seeds
def test_gradient_and_curvature_match_finite_differences(kind, compiled, seed):
    nn.settings.compiled, r = compiled, np.random.default_rng(seed)
    net = random_network(r, **KINDS[kind])
    P, T, Pi, Ai = random_data(r, net, steps=5, batch=r.integers(1, 4))
    if r.random() < 0.5:
        T[1, 2] = np.where(r.random(T[1, 2].shape) < 0.6, np.nan, T[1, 2])
    check_derivatives(net, P, T, Pi, Ai, random_weights(r, T))


@pytest.mark.parametrize("route", [curvature.ByPairs, curvature.ByRows])
@pytest.mark.parametrize("compiled", [False, True])
@seeds
def test_each_route_to_the_curvature_holds_across_blocks_and_lanes(route, compiled, seed):
    nn.settings.compiled, r = compiled, np.random.default_rng(seed)
    net = random_network(r)
    P, T, Pi, Ai = random_data(r, net, steps=2, batch=r.integers(520, 700))
    T[1, 1] = np.where(r.random(T[1, 1].shape) < 0.1, np.nan, T[1, 1])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(route, "cost", staticmethod(lambda *args: 1e-12))
        patch.setattr(workers, "LEAST_LANE", 1e-15)
        patch.setattr(evaluator.SmallEvaluator, "LARGEST", 0)
        patch.setattr(numpy_mode.Mode, "widest", lambda *args: 100)
        check_derivatives(net, P, T, Pi, Ai, random_weights(r, T))


@seeds
def test_following_time_in_pieces_changes_nothing(seed):
    r = np.random.default_rng(seed)
    net = random_network(r, feedback=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(recurrence, "MOST_HELD", r.integers(1, 1500))
        check_derivatives(net, *random_data(r, net, steps=7, batch=3))


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("steps", [["mapminmax"], ["removeconstantrows", "mapstd"], ["processpca"]])
def test_errors_are_differentiated_in_the_targets_own_units(steps):
    r = np.random.default_rng(0)
    P, T = r.normal(size=(2, 20)), r.normal(size=(3, 20)) * [[100], [0], [0.1]] + 7
    net = nn.newff(P, T, 3, [], [], [], "sse", ["mapminmax"], steps)
    check_derivatives(net, nn.cell([P]), nn.cell([T]))


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("function", ["mse", "sse", "mae", "sae", "msereg", "crossentropy"])
@pytest.mark.parametrize(("size", "transfer"), [(1, "logsig"), (3, "softmax")])
def test_each_performance_function_has_the_slope_of_its_value(function, size, transfer):
    r = np.random.default_rng(0)
    P, T = r.normal(size=(2, 9)), r.random((size, 9))
    net = nn.newff(nn.minmax(P), [3, size], ["tansig", transfer], "traingd", [], function)

    def value(x):
        return nn.sim(nn.setx(net, x), P, [], [], T, nargout=5)[4]

    x = nn.getx(net).ravel()
    perf, downhill = objective_of(net, P, T).gradient(x)
    assert_allclose(perf, value(x))
    assert_allclose(-downhill, differences(value, x)[0], atol=1e-7)


def test_normprod_is_differentiated():
    r = np.random.default_rng(0)
    net = nn.newgrnn(r.normal(size=(2, 4)), r.normal(size=(2, 4)))
    net.performFcn = "sse"
    check_derivatives(net, *(nn.cell([r.normal(size=(2, 6))]) for _ in "PT"))


@pytest.mark.usefixtures("either_mode")
def test_elmans_gradient_takes_the_context_for_an_input():
    r = np.random.default_rng(0)
    p, t = r.normal(size=(2, 8))
    net = nn.newelm([[-1, 1]], [3, 1], ["tansig", "purelin"])
    context = np.zeros((3, 8))
    for k in range(7):
        n = net.IW[1, 1][:, 0] * p[k] + net.LW[1, 1] @ context[:, k] + net.b[1][:, 0]
        context[:, k + 1] = np.tanh(n)
    static = nn.setx(nn.newff([[-1, 1]] * 4, [3, 1], ["tansig", "purelin"]), nn.getx(net))

    def value(x):
        return nn.mse(t - nn.sim(nn.setx(static, x), np.vstack([p, context])))

    x = nn.getx(net).ravel()
    _, downhill = objective_of(net, nn.con2seq(p), nn.con2seq(t)).gradient(x)
    assert_allclose(-downhill, differences(value, x)[0], atol=1e-7)


@given(seed=st.integers(0, 2**32 - 1), cut=st.integers(1, 5))
def test_a_sequence_in_two_halves_equals_the_whole(seed, cut):
    r = np.random.default_rng(seed)
    net = random_network(r, feedback=True, mixed=True)
    P, _, Pi, Ai = random_data(r, net, steps=6, batch=2)
    [first, Pf, Af] = nn.sim(net, P[:, nn.colon(1, cut)], Pi, Ai)
    second = nn.sim(net, P[:, nn.colon(cut + 1, 6)], Pf, Af)
    halves = np.hstack([nn.cell2mat(first), nn.cell2mat(second)])
    assert_allclose(halves, nn.cell2mat(nn.sim(net, P, Pi, Ai)), rtol=1e-10, atol=1e-13)
