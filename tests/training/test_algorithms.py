"""Each algorithm, against paper and against what theory promises."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import GRADIENT_TRAINERS, SEARCHES, noisy_sine, quiet

import nntoolbox as nn

P, T = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]
LINE_SEARCHERS = ["traincgf", "traincgp", "traincgb", "trainoss", "trainbfg"]


def line(trainFcn, **param):
    net = quiet(nn.newff([[0, 2]], [1], ["purelin"], trainFcn), **param)
    return nn.setx(net, [1, 0])


def guide_net(trainFcn, skip, **param):
    nn.rand("state", 0)
    nn.rand(1, skip)
    return quiet(nn.newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], trainFcn), **param)


def test_traingd_takes_the_step_worked_by_hand():
    net = line("traingd", lr=0.1, epochs=1)
    [trained, tr] = nn.train(net, [1, 2], [3, 5])
    # e = [2, 3], so mse = 6.5, dE/dw = -2 * mean(e * p) = -8 and dE/db = -2 * mean(e) = -5.
    assert_allclose(nn.getx(trained).ravel(), [1.8, 0.5])
    assert_allclose(tr.perf, [6.5, 0.65])
    assert_allclose(nn.getx(net).ravel(), [1, 0], err_msg="train changed its argument")


def test_traingda_rejects_a_bad_step_and_speeds_up_after_a_good_one():
    [_, tr] = nn.train(line("traingda", lr=0.5, lr_dec=0.2, epochs=2), [1, 2], [3, 5])
    # At rate 0.5 the weights would be 5 and 2.5, with an mse of 38.25. At 0.1 see traingd.
    assert_allclose(tr.perf, [6.5, 6.5, 0.65])
    assert_allclose(tr.lr, [0.5, 0.1, 0.105])


@pytest.mark.parametrize(
    ("trainFcn", "skip", "mse", "gradient"),
    [
        ("traingd", 50, 1.59423, 2.76799),
        ("traingdm", 80, 3.6913, 4.54729),
        ("traingda", 100, 1.71149, 2.6397),
        ("trainlm", 260, 2.7808, 7.77931),
    ],
)
def test_a_seeded_network_starts_as_the_guide_prints(trainFcn, skip, mse, gradient):
    [_, tr] = nn.train(guide_net(trainFcn, skip, epochs=0), P, T)
    assert_allclose([tr.perf[0], tr.gradient[0]], [mse, gradient], rtol=1e-5)


def quadratic(trainFcn, **param):
    """A linear neuron with 6 parameters, and the least error that it can reach."""
    r = np.random.default_rng(1)
    p, t = r.normal(size=(5, 30)) * np.arange(1, 6)[:, None] / 3, r.normal(size=30)
    net = quiet(nn.newff(nn.minmax(p), [1], ["purelin"], trainFcn), **param)
    least = np.linalg.lstsq(np.vstack([p, np.ones(30)]).T, t)[1][0] / 30
    return nn.train(net, p, t, nargout=2)[1].perf - least


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("trainFcn", LINE_SEARCHERS)
def test_a_tight_search_finishes_a_quadratic_in_as_many_steps_as_weights(trainFcn, search):
    tight = {"searchFcn": search, "beta": 1e-8, "scal_tol": 1e7, "gama": 1e-6, "minstep": 1e-12}
    # Backtracking accepts the first good step, and so is never tight.
    excess = quadratic(trainFcn, **tight, epochs=200 if search == "srchbac" else 6, min_grad=1e-9)
    assert excess[-1] < 1e-8 * excess[0]
    assert excess[4] > 1e-6 * excess[0]


def test_trainscg_finishes_a_quadratic_one_step_after_its_early_restart():
    excess = quadratic("trainscg", epochs=7)
    assert excess[7] < 1e-8 * excess[0] < excess[5]


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("trainFcn", LINE_SEARCHERS)
def test_each_search_only_goes_down_and_solves_the_guides_problem(trainFcn, search):
    net = guide_net(trainFcn, 120, searchFcn=search, epochs=300, goal=1e-5)
    [_, tr] = nn.train(net, P, T)
    assert tr.stop == "Performance goal met."
    assert (np.diff(tr.perf) < 0).all()


@pytest.mark.parametrize("trainFcn", GRADIENT_TRAINERS)
@pytest.mark.parametrize("make", [nn.newcf, nn.newelm, "newfftd", "newnarx", "newnarxsp"])
def test_every_algorithm_trains_every_layered_network(trainFcn, make):
    u = np.sin(np.arange(30.0))
    y = 0.5 * u + 0.3 * np.roll(u, 1)
    delays = {"newfftd": [[0, 1]], "newnarx": [[0, 1], 1], "newnarxsp": [[0, 1], 1]}.get(make, [])
    factory = getattr(nn, make) if delays else make
    net = factory([[-1, 1]], *delays, [3, 1], ["tansig", "purelin"], trainFcn)
    inputs = nn.cell(list(u), list(y)) if net.numInputs == 2 else nn.con2seq(u)
    [_, tr] = nn.train(quiet(net, epochs=25), inputs, nn.con2seq(y))
    assert tr.perf[-1] < 0.6 * tr.perf[0]


def test_trainlm_under_msereg_finds_the_ridge_solution():
    r = np.random.default_rng(0)
    p, t = r.normal(size=(3, 10)), r.normal(size=10)
    net = quiet(nn.newff(nn.minmax(p), [1], ["purelin"], "trainlm", [], "msereg"))
    net.performParam.ratio = 0.5
    z = np.vstack([p, np.ones(10)])
    expected = np.linalg.solve(z @ z.T / 10 + np.eye(4) / 4, z @ t / 10)
    assert_allclose(nn.getx(nn.train(net, p, t)).ravel(), expected, atol=1e-8)


def test_trainlm_under_mae_steps_by_squares_and_judges_by_mae():
    squares, absolute = line("trainlm", epochs=1), line("trainlm", epochs=1)
    absolute.performFcn = "mae"
    [net, tr] = nn.train(absolute, [1, 2], [3, 5])
    assert tr.perf[0] == 2.5
    assert_allclose(nn.getx(net), nn.getx(nn.train(squares, [1, 2], [3, 5])))


def test_trainbr_stays_near_the_clean_sine_in_every_draw():
    p, dense = nn.colon(-1, 0.05, 1), nn.colon(-1, 0.01, 1)
    distances = []
    for seed in range(100):
        nn.rng(seed + 1)
        net = quiet(nn.newff([[-1, 1]], [20, 1], ["tansig", "purelin"], "trainbr"), epochs=50)
        net = nn.train(net, p, noisy_sine(p))
        distances.append(np.sqrt(nn.mse(net(dense) - np.sin(2 * np.pi * dense))))
    assert max(distances) < 0.15


@pytest.mark.parametrize("trainFcn", [*GRADIENT_TRAINERS, "trainb", "trainc", "trainr"])
def test_a_frozen_weight_stays_as_it_is(trainFcn):
    net = guide_net(trainFcn, 0, epochs=3)
    net.inputWeights[1, 1].learn = False
    trained = nn.train(net, P, T)
    assert np.array_equal(trained.IW[1, 1], net.IW[1, 1])
    assert np.any(trained.b[1] != net.b[1])


def test_a_users_algorithm_gets_the_driver_for_free():
    @nn.trainer("trainhalf", share=0.5)
    def halve(objective, x, param):
        while abs(x).max() > 0.2:
            yield nn.Step(x, objective.value(x), size=x[0])
            x = param.share * x
        return "Small enough."

    [net, tr] = nn.train(line("trainhalf"), [2], [0])
    assert (tr.stop, tr.perf.tolist(), tr.size.tolist()) == (
        "Small enough.",
        [4, 1, 0.25],
        [1, 0.5, 0.25],
    )
    assert net.IW[1, 1] == 0.25
