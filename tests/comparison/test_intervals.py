import runpy
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from support import quiet

import nntoolbox as nn

RANDOM = np.random.default_rng(4)
X, NEW = RANDOM.normal(size=(2, 15)), 3 * RANDOM.normal(size=(2, 5))
T = np.array([[40, -30], [500, 900]]) @ X + [[0.1], [2]] * RANDOM.normal(size=(2, 15))
SIMULATION = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "intervals.py"))


@pytest.mark.parametrize("level", [0.5, 0.95])
def test_a_linear_network_has_the_textbook_interval_for_each_output(level):
    design, rows = (np.vstack([x, np.ones(x.shape[1])]).T for x in (X, NEW))
    weights, squares, *_ = np.linalg.lstsq(design, T.T)
    leverage = np.diag(rows @ np.linalg.inv(design.T @ design) @ rows.T)
    half = stats.t.ppf((1 + level) / 2, 12) * np.sqrt(np.outer(squares / 12, 1 + leverage))
    [low, high] = nn.prediction_interval(nn.newlind(X, T), NEW, X, T, level=level)
    assert_allclose((high - low) / 2, half, rtol=1e-4)
    assert_allclose((high + low) / 2, (rows @ weights).T)


@pytest.mark.parametrize("trainFcn", ["trainlm", "trainbr"])
def test_95_per_cent_of_new_targets_are_covered(trainFcn):
    problem = SIMULATION["PROBLEMS"]["Bump"]
    covered = [SIMULATION["trial"](problem, trainFcn, seed)[0] for seed in range(30)]
    assert 0.93 < np.mean(covered) < 0.97


def test_the_interval_reaches_the_targets_that_an_unfinished_network_misses():
    x = np.linspace(-1, 1, 4000)
    t = 3 * x + 0.1 * RANDOM.normal(size=x.size)
    [low, high] = nn.prediction_interval(nn.newlind(x, 2 * x), [0, 1], x, t)
    # At 0 the line is right. At 1 it is 1 too low, and so all the misses are on one side.
    assert_allclose((high - low)[0] / 2, [1.96 * 0.1, 1 + 1.645 * 0.1], atol=0.012)


def sine(trainFcn, hidden, count):
    x = np.linspace(-1, 1, count)
    t = np.sin(3 * x) + 0.1 * np.random.default_rng(0).normal(size=count)
    [net, tr] = nn.train(quiet(nn.fitnet(hidden, trainFcn), epochs=300), x, t)
    return net, x, t, tr


def test_the_noise_of_trainbr_is_that_of_its_own_effective_parameters():
    [net, x, t, tr] = sine("trainbr", 20, 40)  # 61 weights, and 34 samples.
    count, gamma = len(tr.trainInd), tr.gamk[-1]
    [low, high] = nn.prediction_interval(net, x[tr.isTrain], x, t, tr)
    noise = count * tr.best_perf / (count - gamma)
    # The leverages of the training samples add up to gamma. One more step gains almost nothing.
    expected = stats.t.ppf(0.975, count - gamma) ** 2 * noise * (1 + gamma / count)
    assert np.mean(((high - low) / 2) ** 2) == pytest.approx(expected, rel=0.03)


def test_the_test_samples_are_not_used_and_an_unknown_input_has_no_interval():
    [net, x, t, tr] = sine("trainlm", 4, 60)
    indices = nn.struct(trainInd=tr.trainInd, valInd=tr.valInd, testInd=tr.testInd)
    expected = nn.prediction_interval(net, [0, np.nan], x, t, tr, nargout=2)
    x[tr.isTest], t[tr.isTest] = 9, 1e6
    assert_array_equal(nn.prediction_interval(net, [0, np.nan], x, t, indices, nargout=2), expected)
    assert_array_equal(np.isnan(expected), [[[False, True]]] * 2)


def test_few_samples_for_each_parameter_get_a_warning():
    x, t = X[:, :5], T[0, :5]
    with pytest.warns(UserWarning, match="for every two targets"):
        nn.prediction_interval(nn.newlind(x, t), NEW, x, t)


def test_the_whole_jacobian_is_never_held():
    nn.settings.compiled = False
    x = RANDOM.normal(size=(1, 100_000))
    t = x + RANDOM.normal(size=x.shape)
    net = nn.configure(nn.fitnet(40), x, t)
    tracemalloc.start()
    [low, _] = nn.prediction_interval(net, x, x, t)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.75 * (8 * 121 * x.size)
    assert_allclose(low[:, -3:], nn.prediction_interval(net, x[:, -3:], x, t))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"level": 95}, "such as 0.95"),
        ({"xnew": NEW.T}, "transpose"),
        ({"t": np.eye(2)[:, np.arange(15) % 2]}, "classes"),
        ({"t": np.full((2, 15), np.nan)}, "say nothing of the noise"),
        ({"net": nn.newelm([[0, 1]] * 2, [2, 2])}, "no delays"),
        ({"x": X[:, :3], "t": nn.newlind(X, T)(X[:, :3]) + 1e-6}, "the noise is unknown"),
        ({"tr": nn.struct(trainInd=[1, 2], valInd=[], testInd=[], best_perf=1)}, "not belong"),
        (
            {
                "x": pd.DataFrame(X.T, columns=["a", "b"]),
                "xnew": pd.DataFrame(NEW.T, columns=["b", "a"]),
            },
            "in their order: a, b",
        ),
    ],
)
def test_a_bad_call_says_why(change, message):
    with pytest.raises(ValueError, match=message):
        nn.prediction_interval(**{"net": nn.newlind(X, T), "xnew": NEW, "x": X, "t": T, **change})
