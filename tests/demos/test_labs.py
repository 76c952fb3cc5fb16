"""Run each lab once, as a student would, and hold the numbers that it leaves to their references.

The references come from closed forms, and from separate simulations in plain numpy. Tolerances
allow for sampling noise and for finite N.
"""

import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from threadpoolctl import threadpool_limits

DEMOS = Path(__file__).parents[2] / "demos"


@pytest.fixture
def lab(request, tmp_path, monkeypatch):
    """The variables of the lab that the test is named after."""
    name = request.node.name.removeprefix("test_")
    monkeypatch.chdir(tmp_path)
    with threadpool_limits(1):  # Other tests run alongside.
        variables = runpy.run_path(str(DEMOS / f"{name}.py"))
    assert [path.name for path in tmp_path.iterdir()] == [f"{name}.png"]
    return SimpleNamespace(**variables)


def near(actual, expected, tolerance):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


def pick(table, *keys):
    return [table[key] for key in keys]


def test_perceptron(lab):
    assert all(mistakes[-1] == 0 for mistakes in lab.histories)
    assert np.all(np.less_equal(lab.updates, lab.bounds))
    near(lab.gardner, 0.471, 5e-4)
    near(np.mean(lab.margins), 0.471, 0.03)
    assert lab.separable == 14
    assert len(lab.flat_mistakes) == 100
    assert min(lab.flat_mistakes) > 0
    assert len(lab.lifted_mistakes) <= 20
    near(lab.solved(lab.lifted), [[0, 1, 1, 0]], 0)


def test_capacity(lab):
    near(pick(lab.separable, 30, 40, 50), [0.9693, 0.5, 0.0762], 0.05)
    near([lab.ambiguous(3, 2), lab.ambiguous(600, 200)], [1 / 3, 0.493], 5e-4)
    near(
        [row[lab.sizes.index(20)] for row in lab.growth.values()], [2**20, 151975, 21700, 10072], 1
    )
    near(np.mean(lab.guessed), 0.182, 0.005)

    chosen = [lab.dims.index(d) for d in (1, 3, 5, 20, 80)]
    true, bound = lab.true.mean(axis=0), lab.bound.mean(axis=0)
    near(true[chosen], [0.205, 0.074, 0.041, 0.076, 0.176], 0.02)
    near(bound[chosen], [0.45, 0.40, 0.43, 0.69, 1.05], 0.02)
    assert (lab.true <= lab.bound).all()
    assert lab.dims[bound.argmin()] in (2, 3)
    assert 5 <= lab.dims[true.argmin()] <= 8


def test_gibbs(lab):
    near(lab.differ.mean(), 1 / 3, 0.006)
    near(lab.share, 0.00433, 0.0008)
    near(lab.errors.mean(), 0.339, 0.015)
    near(lab.simulated, [0.3384, 0.2403, 0.1180], 0.025)


def test_students(lab):
    linear, widest, worst = pick(lab.errors, "pinv", "max_margin", "worst")
    near(pick(linear, 0.5, 2, 5), [0.3395, 0.2060, 0.1150], 0.015)
    assert linear[1] > 0.45
    near(pick(widest, 1, 2, 5), [0.2657, 0.1885, 0.0938], 0.012)
    margins, shares = [0.7865, 0.4546, 0.1967], [0.6237, 0.4086, 0.1912]
    near([lab.margin_theory(alpha) for alpha in (1, 2, 5)], np.c_[margins, shares], 2e-4)
    near(pick(lab.margins, 1, 2, 5), margins, 0.03)
    near(pick(lab.supports, 1, 2, 5), shares, 0.02)
    assert lab.moved < 1e-9
    near(pick(worst, 0.5, 1), [0.7626, 0.6537], 0.015)
    near(worst[5], 0.2709, 0.04)


def test_queries(lab):
    near(pick(lab.errors["hebb"], 1, 2, 5), [0.2856, 0.2308, 0.1626], 0.01)
    near(pick(lab.errors["hebb_query"], 1, 2, 5), [0.2603, 0.1830, 0.0973], 0.01)
    near(pick(lab.errors["optimal_query"], 1, 2, 5), [0.2593, 0.1775, 0.0653], 0.01)
    assert_allclose(lab.by_committee[1::2], [0.21, 0.069, 0.023], rtol=0.25)
    assert -0.67 < lab.slope < -0.45
    near(lab.limit, 0.5225, 2e-4)


def test_ising(lab):
    near(lab.annealed, 1.448, 2e-3)
    near(lab.left_to_learn, 0.1061, 2e-4)
    errors, counts = lab.listed[16]
    near(errors.mean(axis=0)[1::2], [0.396, 0.23, 0.046, 0.006], 0.03)
    near((counts == 1).mean(axis=0)[1::2], [0, 0.09, 0.70, 0.94], 0.13)
    near(np.log(counts[:, 3]).mean() / 16, 0.12, 0.02)

    near([lab.poor_state(a) for a in (1, 1.5, 1.8)], [0.395, 0.333, 0.285], 1e-3)
    late = [np.mean(history[-20:]) for history in lab.histories.values()]
    near(late, [0.395, 0.333, 0.285, 0, 0], 0.03)


def test_trees(lab):
    assert max(lab.passes) <= 50
    near(np.mean(lab.memorised), 0.49, 0.02)
    assert lab.mirrored
    near([lab.errors["committee", 3, a, False] for a in (1, 2, 5)], [0.3999, 0.3057, 0.1346], 0.03)
    near([lab.errors["parity", 2, a, False] for a in (1, 2, 5)], [0.5, 0.4008, 0.1383], 0.03)
    near([lab.errors["parity", 4, 5, hint] for hint in (False, True)], [0.5, 0.1520], 0.03)


def test_plateau(lab):
    near(lab.plateau, 0.0208, 2e-4)
    near(pick(lab.escapes, 0.01, 0.001), [101.5, 141.5], 0.5)
    near(lab.errors[list(lab.alphas).index(20)].mean(), 0.022, 0.002)
    assert 55 <= np.median(lab.passed) <= 130
    assert lab.errors[-1].max() < 1e-3


def test_approximation(lab):
    near(pick(lab.largest, 10, 20, 40), [0.3090, 0.1564, 0.0785], 2e-4)
    assert_allclose([M**2 * e for M, e in lab.stair_mse.items()], np.pi**2 / 6, rtol=0.01)
    near(pick(lab.wave_error, 20, 40), [0.1564, 0.0785], 2e-4)
    assert_allclose([M * lab.random_mse[M] for M in (10, 40, 160)], 7.5, rtol=0.25)
    assert np.median(lab.smooth_mse) < 1e-5
    assert np.median(lab.slope_error) < 0.2
    assert np.median(lab.accuracy) > 0.9
    assert lab.pieces == 32


def test_backprop(lab):
    def within_a_factor_of_3(actual, expected):
        near(np.log(actual), np.log(expected), np.log(3))

    assert len(lab.weights) == 31
    assert lab.mismatch < 1e-7
    plane, slow, quick = ("plane", "logsig"), ("saddle", "logsig"), ("saddle", "tansig")
    within_a_factor_of_3(pick(lab.online[plane], 100, 10_000, 40_000), [0.23, 7e-4, 2e-4])
    within_a_factor_of_3(pick(lab.online[slow], 10_000, 40_000), [0.26, 0.25])
    assert lab.online[slow][100_000] < 0.15
    within_a_factor_of_3(pick(lab.online[quick], 10_000, 40_000), [0.15, 0.13])
    assert lab.online[quick][10_000] < lab.online[slow][10_000]
    within_a_factor_of_3(pick(lab.batch[plane], 331, 10_000), [0.20, 5e-4])
    near(lab.batch[slow][10_000], 0.25, 0.01)
    within_a_factor_of_3(pick(lab.batch[quick], 331, 10_000), [0.25, 0.011])


def test_validation(lab):
    assert min(np.median(lab.precision), np.median(lab.recall)) >= 0.96
    assert 0.47 <= np.median(lab.network_rmse) <= 0.62
    near(np.median(lab.linear_rmse), np.sqrt(2.5), 0.12)
    assert lab.ohm_record.epoch[-1] == lab.ohm_record.best_epoch + 6
    trained, tested = np.transpose(list(lab.medians.values()))
    assert trained[0] > trained[1] > trained[2]
    assert tested[1] < min(0.08, tested[0], tested[3])
    assert max(tested[0], tested[3]) < tested[2]


def test_sigmoid(lab):
    near([lab.w, lab.w0], [1.3333, -1.5140], 1e-4)
    assert max(lab.bayes_gap, lab.twin_gap) < 1e-12
    near(lab.unit.IW[1, 1], 1.3333, 0.17)
    near(lab.unit.b[1], -1.5140, 0.22)
    near(lab.unit(lab.x)[0], lab.posterior, 0.04)
    assert lab.slope_gap < 1e-8
    assert_allclose([lab.line_gap, lab.step_gap], [8.33e-4, 4.54e-5], rtol=0.01)
