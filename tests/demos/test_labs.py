"""Run each lab and its solutions, and hold the numbers that they leave to their references.

The references come from closed forms, and from separate simulations in plain numpy. Tolerances
allow for sampling noise and for finite N.
"""

import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from threadpoolctl import threadpool_limits

LABS = Path(__file__).parents[2] / "labs"


@pytest.fixture
def lab(request, tmp_path, monkeypatch):
    """The variables of the lab that the test is named after."""
    name = request.node.name.removeprefix("test_")
    monkeypatch.chdir(tmp_path)
    with threadpool_limits(1):  # Other tests run alongside.
        variables = runpy.run_path(str(LABS / f"{name}.py"))
    assert [path.name for path in tmp_path.iterdir()] == [f"{name}.png"]
    monkeypatch.setitem(sys.modules, name, SimpleNamespace(**variables))
    return sys.modules[name]


@pytest.fixture
def answers(request, lab):
    """The variables of its solutions, which import the lab that has just run."""
    name = request.node.name.removeprefix("test_")
    with threadpool_limits(1):
        return SimpleNamespace(**runpy.run_path(str(LABS / "solutions" / f"{name}.py")))


def near(actual, expected, tolerance):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


def pick(table, *keys):
    return [table[key] for key in keys]


def test_perceptron(lab, answers):
    assert all(mistakes[-1] == 0 for mistakes in lab.histories)
    assert np.all(np.less_equal(lab.updates, lab.bounds))
    near(lab.gardner(1), 0.471, 5e-4)
    near(np.mean(lab.margins), 0.471, 0.03)
    assert lab.separable == 14
    assert len(lab.flat_mistakes) == 100
    assert min(lab.flat_mistakes) > 0
    assert len(lab.lifted_mistakes) <= 20
    near(lab.solved(lab.lifted), [[0, 1, 1, 0]], 0)

    near(pick(answers.margins, 200, 250, 300), [0.471, 0.311, 0.186], 0.06)
    assert answers.updates[200] < answers.updates[250] < answers.updates[300]
    assert list(answers.net_inputs >= 0) == [False, True, True, False]
    near(answers.widest, np.array([2, 2, -4, -1]) / 5, 1e-9)
    assert answers.narrow < 1 / 5


def test_capacity(lab, answers):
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

    assert answers.halves == [0.5] * 3
    assert answers.count == 2 * (1 + 9 + 36 + 84)
    assert answers.promised == 4800  # 5 (ln(2m/5) + 1) + ln 80 = 0.01 m at m = 4712.
    assert answers.needed < 50


def test_gibbs(lab, answers):
    near(lab.differ.mean(), 1 / 3, 0.006)
    near(lab.share, 0.00433, 0.0008)
    near(lab.errors.mean(), 0.339, 0.015)
    near(lab.simulated, [0.3384, 0.2403, 0.1180], 0.025)

    near(answers.constants, [1, 0.625, 0.442], 2e-3)
    assert 0.1745 - 0.015 < answers.vote < (0.1745 + 0.2403) / 2
    assert 0.1745 - 0.015 < answers.rosenblatt < 0.2403 - 0.015


def test_students(lab, answers):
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

    assert answers.lengths[1] > 2 * max(pick(answers.lengths, 0.9, 1.1))
    assert max(answers.penalised.values()) < 0.31 < min(answers.plain.values())
    assert 50 <= answers.zeros <= 51  # The bias may be one of the 50 unknowns.
    assert answers.basic > 0.3395 + 0.05
    near(pick(answers.counts, 10, 20), 100, 3)


def test_queries(lab, answers):
    near(pick(lab.errors["hebb"], 1, 2, 5), [0.2856, 0.2308, 0.1626], 0.01)
    near(pick(lab.errors["hebb_query"], 1, 2, 5), [0.2603, 0.1830, 0.0973], 0.01)
    near(pick(lab.errors["optimal_query"], 1, 2, 5), [0.2593, 0.1775, 0.0653], 0.01)
    assert_allclose(lab.by_committee[1::2], [0.21, 0.069, 0.023], rtol=0.25)
    assert -0.67 < lab.slope < -0.45
    near(lab.limit, 0.5225, 2e-4)

    near(answers.needed, np.pi / 2 / np.tan(np.pi * 0.0653) ** 2, 0.1)
    assert answers.asked[-1] < 800 / 5
    assert 2 < answers.error[-1] / (0.625 / 40) < 5
    near(answers.noisy["hebb"], np.arctan(np.sqrt(np.pi / (2 * 5 * 0.8**2))) / np.pi, 0.01)
    growth = {rule: error / lab.errors[rule][5] for rule, error in answers.noisy.items()}
    assert max(growth, key=growth.get) == min(answers.noisy, key=answers.noisy.get)
    assert max(growth, key=growth.get) == "optimal_query"


def test_ising(lab, answers):
    near(lab.annealed, 1.448, 2e-3)
    near(lab.left_to_learn, 0.1061, 2e-4)
    errors, counts = lab.listed[16]
    near(errors.mean(axis=0)[1::2], [0.396, 0.23, 0.046, 0.006], 0.03)
    near((counts == 1).mean(axis=0)[1::2], [0, 0.09, 0.70, 0.94], 0.13)
    near(np.log(counts[:, 3]).mean() / 16, 0.12, 0.02)

    near([lab.poor_state(a) for a in (1, 1.5, 1.8)], [0.395, 0.333, 0.285], 1e-3)
    late = [np.mean(history[-20:]) for history in lab.histories.values()]
    near(late, [0.395, 0.333, 0.285, 0, 0], 0.03)

    near(answers.bits, 1 / 1.245, 1e-3)
    assert answers.stays[50] < 5
    assert answers.stays[400] > 20
    assert answers.cold > 0.25


def test_trees(lab, answers):
    assert lab.fitted == 20
    near(np.mean(lab.memorised), 0.49, 0.02)
    assert lab.mirrored
    near([lab.errors["committee", 3, a, False] for a in (1, 2, 5)], [0.3999, 0.3057, 0.1346], 0.03)
    near([lab.errors["parity", 2, a, False] for a in (1, 2, 5)], [0.5, 0.4008, 0.1383], 0.03)
    near([lab.errors["parity", 4, 5, hint] for hint in (False, True)], [0.5, 0.1520], 0.03)

    near(pick(answers.overlaps, "parity", "committee"), [0, 1], 0.4)
    assert answers.scores[2][0] == 0 < answers.scores[3][0]
    near([answers.scores[2][1], answers.scores[3][1], answers.unaided], 0.5, 0.1)


def test_plateau(lab, answers):
    near(lab.plateau, 0.0208, 2e-4)
    near(pick(lab.escapes, 0.01, 0.001), [101.5, 141.5], 0.5)
    near(lab.errors[list(lab.alphas).index(20)].mean(), 0.022, 0.002)
    assert 55 <= np.median(lab.passed) <= 130
    assert lab.errors[-1].max() < 1e-3

    assert answers.apart < 1e-9
    near(answers.stuck, 0.0208, 0.005)
    near(answers.saving, 12, 0.5)
    assert 0 < answers.waits[200] - answers.waits[50] <= 24
    assert min(answers.curves, key=lambda eta: answers.curves[eta][75]) == 1.5
    assert answers.curves[2.5].min() > 0.005


def test_approximation(lab, answers):
    near(pick(lab.largest, 10, 20, 40), [0.3090, 0.1564, 0.0785], 2e-4)
    assert_allclose([M**2 * e for M, e in lab.stair_mse.items()], np.pi**2 / 6, rtol=0.01)
    near(pick(lab.wave_error, 20, 40), [0.1564, 0.0785], 2e-4)
    assert_allclose([M * lab.random_mse[M] for M in (10, 40, 160)], 7.5, rtol=0.25)
    assert np.median(lab.smooth_mse) < 1e-5
    assert np.median(lab.slope_error) < 0.2
    assert np.median(lab.accuracy) > 0.9
    assert lab.pieces == 32

    assert answers.steps_needed > 1000
    assert answers.accuracy[2] < 0.8 < 0.9 < answers.accuracy[3]
    near(min(answers.saw_mse), 1 / 12, 0.01)


def test_backprop(lab, answers):
    def within_a_factor_of_3(actual, expected):
        near(np.log(actual), np.log(expected), np.log(3))

    assert len(lab.weights) == 31
    assert lab.mismatch < 1e-7
    plane, slow, quick = ("plane", "logsig"), ("saddle", "logsig"), ("saddle", "tansig")
    within_a_factor_of_3(pick(lab.online[plane], 100, 10_000, 40_000), [0.23, 7e-4, 2e-4])
    # When a run leaves the saddle's variance is a matter of chance, so look before and after.
    near(lab.online[slow][10_000], 0.26, 0.03)
    assert lab.online[quick][10_000] < 0.2
    assert max(lab.online[slow][100_000], lab.online[quick][100_000]) < 0.15
    within_a_factor_of_3(pick(lab.batch[plane], 331, 10_000), [0.20, 5e-4])
    near(lab.batch[slow][10_000], 0.25, 0.01)
    within_a_factor_of_3(pick(lab.batch[quick], 331, 10_000), [0.25, 0.011])

    near(answers.resting, 0, 0.05)
    assert lab.batch[quick][10_000] < lab.online[quick][10_000]
    assert np.median(answers.errors) < 0.2496 * 2 / 3


def test_validation(lab, answers):
    # 57.2% are overweight, and the rule itself errs on 8 / (75 sqrt(2 pi)) of people each way.
    near([lab.precision, lab.recall], 1 - 8 / (75 * np.sqrt(2 * np.pi)) / 0.572, 0.03)
    assert 0.47 <= np.median(lab.network_rmse) <= 0.62
    near(np.median(lab.linear_rmse), np.sqrt(2.5), 0.12)
    assert lab.ohm_record.epoch[-1] == lab.ohm_record.best_epoch + 6
    trained, tested = np.transpose(list(lab.medians.values()))
    assert trained[0] > trained[1] > trained[2]
    assert tested[1] < min(0.08, tested[0], tested[3])
    assert max(tested[0], tested[3]) < tested[2]

    precision, recall = np.transpose(pick(answers.trade, 0.2, 0.5, 0.8))
    assert min(np.diff(precision).min(), -np.diff(recall).max()) > 0.03
    assert 2 <= answers.units <= 5
    assert answers.flattering < answers.honest
    assert 0.2**2 < answers.regularised < answers.stopped


def test_sigmoid(lab, answers):
    near([lab.w, lab.w0], [1.3333, -1.5140], 1e-4)
    assert max(lab.bayes_gap, lab.twin_gap) < 1e-12
    near(lab.unit.IW[1, 1], 1.3333, 0.17)
    near(lab.unit.b[1], -1.5140, 0.22)
    near(lab.unit(lab.x)[0], lab.posterior, 0.04)
    assert lab.slope_gap < 1e-8
    assert_allclose([lab.line_gap, lab.step_gap], [8.33e-4, 4.54e-5], rtol=0.01)

    assert answers.gaps["x and x^2"] < 1e-6 < 0.1 < answers.gaps["x"]
    near(answers.unit.IW[1, 1], [[2 / 1 + 1 / 4, 1 / 8 - 1 / 2]], 1e-6)
    near(answers.speed, 4, 1e-5)
    assert answers.apart > 0.01
    assert_allclose([k * mse for k, mse in answers.step_mse.items()], np.log(2) - 1 / 2, rtol=0.01)


def test_runs_that_never_finish_report_no_passes(capsys):
    source = (LABS / "perceptron.py").read_text(encoding="utf-8").split("# %% No line")[0]
    source = source.replace("N, m = 200, 200", "N, m = 60, 60").replace("T, 100)", "T, 1)")
    exec(source, {})
    printed = capsys.readouterr().out
    assert ": 0 of 20" in printed
    assert "They take" not in printed
