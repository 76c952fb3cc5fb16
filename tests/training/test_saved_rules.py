"""Each rule that saved MATLAB runs show, held by the guide's logs or by steps worked on paper."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import quiet

import nntoolbox as nn
from nntoolbox.language.messages import ToolboxWarning

GUIDE = [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1]


@pytest.mark.parametrize(
    ("trainer", "skipped", "log"),
    [
        (
            "traincgf",
            120,
            {0: 2.15911, 5: 0.111081, 10: 0.0095015, 15: 0.000508668, 17: 1.33611e-6},
        ),
        ("traincgp", 140, {0: 1.21966, 5: 0.227447, 10: 0.000237395}),
        ("traincgb", 160, {0: 2.5245, 5: 4.86255e-7}),
    ],
)
def test_conjugate_gradients_give_the_logs_of_the_version_4_guide(trainer, skipped, log):
    nn.rand("state", 0)
    nn.rand(1, skipped)
    net = nn.newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], trainer)
    [_, tr] = nn.train(quiet(net, epochs=300, goal=1e-5), *GUIDE)
    assert_allclose(tr.perf[list(log)], list(log.values()), rtol=1e-5)


def first_step(era, trainer, p, t):
    """The record of one epoch on y = w p from w = 0."""
    nn.release(era)
    net = nn.newff([[0, 1]], [1], ["purelin"], trainer)
    net.biasConnect, net.IW[1, 1] = 0, 0
    return nn.train(quiet(net, epochs=1), p, t, nargout=2)[1]


@pytest.mark.parametrize("era", ["v4", "late"])
def test_srchcha_first_expects_the_whole_performance_to_go(era):
    # f = (3 - w)^2 is 9 with slope -6, so the first trial is 2 * 9 / 6 = 3: the minimum.
    assert_allclose(first_step(era, "traincgf", 1, 3).a, [1, 3])


def test_late_srchbac_starts_further_and_falls_back_to_a_tenth():
    # With p = [.5 .5] and t = [5 -3], f = 16 + (1 - w/2)^2 and g = 1. The first trial is
    # 2 * 17 / 1 = 34. The parabola for a trial of 1 gives 1/512, so a tenth of 34 is taken.
    tr = first_step("late", "trainoss", [0.5, 0.5], [5, -3])
    assert_allclose([tr.a, tr.tol, tr.delta], [[0, 3.4], [0.01, 3.4], [0.0005, 0.17]])
    assert_allclose(tr.dperf[0], -1)
    # Version 4 tries 1, where the slope is still -1/2, and doubles it.
    assert_allclose(first_step("v4", "trainoss", [0.5, 0.5], [5, -3]).a, [0, 2])


def test_late_srchbac_takes_a_steep_backtrack_of_1_or_more():
    # f = 5/16 + (1/4 - w/10)^2 along d = 1/20 has its minimum at a = 50. The first trial is 300.
    t = 0.25 + np.array([1, -1]) * np.sqrt(5 / 16)
    assert_allclose(first_step("late", "trainbfg", [0.1, 0.1], t).a, [0, 30])


@pytest.mark.parametrize(
    ("make", "own", "other"),
    [
        (lambda: nn.fitnet(2, "traincgb"), "max_step", "maxstep"),
        (lambda: nn.newff([[0, 1]], [2, 1], [], "traincgb"), "maxstep", "max_step"),
    ],
)
def test_each_era_has_its_spelling_and_takes_the_other(make, own, other):
    net = make()
    net.trainParam[other] = 7
    assert (net.trainParam[own], own in net.trainParam, other in net.trainParam) == (7, True, False)
    with pytest.raises(ValueError, match=own):
        net.trainParam[own] = -1


def test_the_new_columns_of_the_record_are_in_the_targets_units():
    p = nn.colon(-1, 0.1, 1)
    records = []
    for size in 1, 2.0**30:
        nn.rng(1)
        net = quiet(nn.fitnet(3, "trainoss"), epochs=4)
        records.append(nn.train(net, p, size * p**3, nargout=2)[1])
    assert_allclose(records[1].a, records[0].a, rtol=1e-6)
    assert_allclose(records[1].dperf, 2.0**60 * records[0].dperf, rtol=1e-6)


def test_a_map_starts_along_the_principal_components():
    # The deviations are 2 along the first axis and 1 along the second, about (10, 20).
    p = np.array([[12, 12, 8, 8], [21, 19, 21, 19]])
    square = nn.configure(nn.selforgmap([3, 2], 100, 3, "gridtop"), p).IW[1, 1] - [10, 20]
    assert_allclose(abs(square), [[5, 2.5], [0, 2.5], [5, 2.5]] * 2, atol=1e-12)
    assert_allclose(square[:3], -square[:2:-1], atol=1e-12)
    # A line has no dimension for the second component, which stays at one end.
    line = nn.configure(nn.selforgmap(3), p).IW[1, 1] - [10, 20]
    assert_allclose(line, square[:3], atol=1e-12)


@pytest.mark.parametrize(("step", "reach"), [(0, 3), (50, 2), (100, 1), (101, 0), (199, -1)])
def test_learnsomb_leaves_a_tenth_out_and_ends_with_the_winner_alone(step, reach):
    p, winners, D = nn.rand(1, 40), np.arange(40) % 5, nn.linkdist(nn.gridtop(5))
    A = nn.ind2vec(winners + 1)
    nn.rng(3)
    kept = A * (nn.rand(5, 40) < 0.9)
    votes = (reach >= D) @ kept + kept
    nn.rng(3)
    w, none = np.zeros((5, 1)), [[]] * 4
    change = nn.learnsomb(w, p, [], [], A, *none, D, [], nn.struct(step=step))
    assert kept.sum() < 40
    assert_allclose(change, votes @ p.T / votes.sum(axis=1, keepdims=True))


def test_a_batch_map_finds_clusters_in_a_row():
    p = np.repeat([0.0, 5, 10], 20) + 0.01 * nn.randn(1, 60)
    assert_allclose(np.sort(nn.train(nn.selforgmap(3), p).IW[1, 1].T), [[0, 5, 10]], atol=0.02)


@pytest.mark.parametrize(
    ("make", "draws"),
    [
        (lambda: nn.fitnet(20), 0),
        (lambda: nn.feedforwardnet([10, 10]), 100),
        (lambda: nn.feedforwardnet([20, 20, 20]), 800),
        (lambda: nn.patternnet(20), 21),
        (lambda: nn.patternnet([10, 10]), 221),
    ],
)
def test_factories_draw_as_many_numbers_as_matlabs(make, draws):
    make()
    assert nn.rand() == np.random.RandomState(5489).rand(draws + 1)[-1]


def test_patternnet_on_the_irises_gives_the_figure_on_mathworks_page():
    [x, t] = nn.iris_dataset()
    net = nn.train(nn.patternnet(10), x, t)
    assert round(nn.perform(net, t, net(x)), 4) == 0.0181


def test_division_by_time_trains_on_all_of_a_matrix():
    p = nn.rand(2, 20)
    [_, tr] = nn.train(quiet(nn.elmannet(1, 2), epochs=2), p, p[:1])
    assert_array_equal(tr.trainMask[1], np.ones((1, 20)))
    assert (tr.trainInd.tolist(), tr.valInd.size, np.isnan(tr.vperf).all()) == ([1], 0, True)


@pytest.mark.parametrize("trainer", ["trainlm", "trainbr"])
def test_late_marquardt_takes_mse_for_crossentropy(trainer):
    p, t = nn.colon(1, 8), nn.ind2vec([1, 1, 1, 2, 2, 1, 2, 2])
    net = quiet(nn.configure(nn.patternnet(2, trainer), p, t), epochs=2)
    net.divideFcn = ""
    with pytest.warns(ToolboxWarning, match="becomes 'mse'"):
        [trained, tr] = nn.train(net, p, t)
    assert (net.performFcn, trained.performFcn) == ("crossentropy", "mse")
    assert_allclose(tr.perf[0], np.mean((t - net(p)) ** 2))
    net.era = "v6"
    assert nn.train(net, p, t).performFcn == "crossentropy"


def test_regularization_never_makes_the_performance_negative():
    p = nn.colon(-1, 0.1, 1)
    net = quiet(nn.fitnet(3), epochs=20)
    net.divideFcn, net.performParam.regularization = "", 0.4
    [net, tr] = nn.train(net, p, p**2)
    assert_allclose(tr.best_perf, 0.6 * nn.mse(p**2 - net(p)) + 0.4 * nn.meansqr(nn.getwb(net)))


def test_a_checkpoint_holds_the_work_so_far(tmp_path):
    net, file = (
        quiet(nn.newff([[-1, 2], [0, 5]], [3, 1], [], "traingd"), epochs=3),
        tmp_path / "run",
    )
    trained = nn.train(net, *GUIDE, "CheckpointFile", str(file), "CheckpointDelay", 0)
    saved = nn.load(file).checkpoint
    assert_array_equal(nn.getx(saved.net), nn.getx(trained))
    assert (saved.number, saved.tr.stop) == (4, "Maximum epoch reached.")
    _ = nn.train(net, *GUIDE, "CheckpointFile", str(file), "CheckpointDelay", np.inf)
    assert nn.load(file).checkpoint.number == 2  # At the start, and at the end.
    with pytest.raises(FileNotFoundError, match="no folder"):
        _ = nn.train(net, *GUIDE, "CheckpointFile", str(tmp_path / "none" / "run"))
