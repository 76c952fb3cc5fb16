"""Error weights, normalisation, and errors that are left out."""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import GRADIENT_TRAINERS, quiet

import nntoolbox as nn
from nntoolbox.language.messages import ToolboxWarning

X = np.linspace(-1, 1, 12)
P, T = np.vstack([X, np.cos(5 * X)]), np.vstack([np.sin(2 * X), 30 * X**2])
TWICE, WEIGHTS = [*range(12), 4], np.where(np.arange(12) == 4, 2.0, 1.0)


def undivided(net, p=P, t=T, epochs=4):
    net = quiet(nn.configure(net, p, t), epochs=epochs)
    net.divideFcn = ""
    return net


@pytest.mark.parametrize("trainer", sorted({*GRADIENT_TRAINERS, "trainb"} - {"trainbr"}))
def test_a_weight_of_2_is_a_sample_given_twice(trainer, either_mode):
    t = T / [[10], [300]]
    net = quiet(nn.newff(nn.minmax(P), [3, 2], ["tansig", "purelin"], trainer, [], "sse"), epochs=4)
    if trainer == "trainlm":
        net.trainParam.mu = 1
    weighted, repeated = (
        nn.train(net, P, t, [], [], WEIGHTS),
        nn.train(net, P[:, TWICE], t[:, TWICE]),
    )
    assert_allclose(nn.getx(weighted), nn.getx(repeated), rtol=1e-6)
    assert abs(nn.getx(weighted) - nn.getx(nn.train(net, P, t))).max() > 1e-5


def test_widrow_hoff_counts_a_weight_of_2_twice():
    net = quiet(nn.newlin(nn.minmax(P), 2), epochs=3)
    repeated = nn.train(net, P[:, TWICE], T[:, TWICE])
    assert_allclose(nn.getx(nn.train(net, P, T, EW=WEIGHTS)), nn.getx(repeated))


def test_sample_by_sample_learning_is_weighted(either_mode):
    net = quiet(nn.newlin([[0, 2]], 1, 0, 0.1), epochs=1)
    net.trainFcn = "trainc"
    # e = 3, counted twice, gives w = b = 0.6. The second sample has no weight.
    trained = nn.train(quiet(net, epochs=1), [1, 2], [3, 5], [], [], [2, 0])
    assert_allclose(nn.getx(trained).T, [[0.6, 0.6]])


def test_the_performance_functions_weigh_each_term():
    net, t, y = nn.fitnet(), [[1, 2], [3, 4]], [[0, 0], [0, 0]]
    assert nn.mse(net, t, y, [1, 2]) == (1 + 8 + 9 + 32) / 4
    assert nn.sse(net, t, y, [[1], [2]]) == 1 + 4 + 18 + 32
    assert nn.mae(net, t, y, [[1, 0], [np.nan, 2]]) == (1 + 8) / 3
    assert nn.sae(net, nn.con2seq(t), nn.con2seq(y), nn.cell([1, 3])) == 4 + 18
    assert nn.perform(net, t, y, nn.cell([1])) == nn.perform(net, t, y, 2) / 2 == 7.5
    assert_allclose(nn.crossentropy(net, [[1], [0]], [[0.5], [0.5]], [[3], [1]]), 1.5 * np.log(2))


def test_parameters_of_a_call_overrule_the_networks():
    net = nn.setwb(nn.configure(nn.linearlayer(), [0, 1], [0, 8]), [1, 3])
    assert nn.mse(net, [2, 4], [0, 0], "regularization", 0.2) == 0.8 * 10 + 0.2 * 5
    assert nn.mse(net, [2, 4], [0, 0], [2, 0], nn.struct(regularization=0.5)) == 0.5 * 4 + 0.5 * 5
    assert (
        nn.mse(net, [2, 4], [0, 0], normalization="standard")
        == nn.msne(net, [2, 4], [0, 0])
        == 0.625
    )
    assert nn.mae(net, [2, 4], [0, 0], "normalization", "percent") == 3 / 8
    assert nn.msnereg(net, [2, 4], [0, 0], "ratio", 0.5) == 0.5 * 0.625 + 0.5 * 5
    with pytest.raises(ValueError, match="Did you mean 'regularization'"):
        nn.mse(net, 1, 1, "regularisation", 0.1)


@pytest.mark.parametrize(
    ("EW", "message"),
    [([1, 2], "Each of its sizes"), (-WEIGHTS, "0 or more"), (0, "nothing to learn from")],
)
def test_bad_error_weights_are_refused(EW, message):
    with pytest.raises(ValueError, match=message):
        _ = nn.train(nn.fitnet(2), P, T, [], [], EW)


def test_each_set_of_a_division_has_its_own_weights():
    net, weights = quiet(nn.fitnet(2), epochs=2), nn.rand(2, 12)
    [net, tr] = nn.train(net, P, T, [], [], weights)
    terms = weights * (T - net(P)) ** 2
    expected = [terms[:, part].mean() for part in (tr.isTrain, tr.isVal, tr.isTest)]
    assert_allclose([tr.best_perf, tr.best_vperf, tr.best_tperf], expected)


@pytest.mark.parametrize("trainer", ["trainlm", "trainbr", "traingd", "trainoss"])
@pytest.mark.parametrize("size", [1e-9, 1, 1e9])
def test_normalization_trains_as_on_scaled_targets(trainer, size):
    plain = undivided(nn.fitnet(3, trainer), P, nn.mapminmax(T))
    net = nn.setwb(undivided(nn.fitnet(3, trainer), P, size * T), nn.getwb(plain))
    net.performParam.normalization = "standard"
    [_, tr], [_, wanted] = (
        nn.train(net, P, size * T, nargout=2),
        nn.train(plain, P, nn.mapminmax(T), nargout=2),
    )
    assert_allclose(tr.perf, wanted.perf, rtol=1e-6)


def test_normalization_with_no_ranges_says_how_to_give_them():
    net = nn.newff(nn.minmax(P), [2, 2], ["tansig", "purelin"], "trainlm", [], "msne")
    with pytest.raises(ValueError, match=r"configure\(net, 'outputs', T\)"):
        _ = nn.train(net, P, T)


@pytest.mark.parametrize("performFcn", ["mse", "sae", "crossentropy", "msereg", "msne"])
def test_the_gradient_with_error_weights_is_that_of_perform(performFcn, either_mode):
    t, weights = nn.ind2vec(1 + np.arange(12) % 3), nn.rand(3, 12)
    net = undivided(nn.patternnet(2, "trainscg", performFcn), P, t)

    def perf(wb):
        moved = nn.setwb(net, wb)
        return nn.perform(moved, t, moved(P), weights)

    wb, steps = nn.getwb(net).ravel(), 1e-6 * np.eye(net.numWeightElements)
    downhill = [[(perf(wb - step) - perf(wb + step)) / 2e-6] for step in steps]
    assert_allclose(nn.defaultderiv("dperf_dwb", net, P, t, [], [], weights), downhill, atol=1e-7)


@pytest.mark.parametrize("what", ["dperf_dwb", "de_dwb"])
def test_the_derivative_functions_agree_through_time(what):
    x, t = nn.con2seq(P, 6), nn.con2seq(T / 30, 6)
    args = what, nn.configure(nn.layrecnet([1, 2], 2), x, t), x, t, [], [], nn.con2seq(WEIGHTS, 6)
    numeric = nn.num5deriv(*args)
    for function in nn.defaultderiv, nn.bttderiv, nn.fpderiv, nn.num2deriv:
        assert_allclose(function(*args), numeric, atol=1e-7)
    assert abs(nn.staticderiv(*args) - numeric).max() > 1e-4


@pytest.mark.parametrize("mode", ["value", "all"])
def test_division_by_value_parts_the_rows_of_a_sample(mode):
    net = quiet(nn.fitnet(2), epochs=1)
    net.divideMode, net.divideFcn = mode, "divideind"
    net.divideParam.trainInd, net.divideParam.valInd = nn.colon(1, 2, 24), [2, 24]
    [net, tr] = nn.train(net, P, T)
    squares = (T - net(P)) ** 2
    assert_allclose([tr.best_perf, tr.best_vperf], [squares[0].mean(), squares[1, [0, 11]].mean()])
    assert_array_equal(tr.trainMask[1], [[1] * 12, [np.nan] * 12])


def test_a_nan_input_is_as_if_its_sample_were_not_there(either_mode):
    net, gappy = undivided(nn.fitnet(3)), P.copy()
    gappy[1, 4] = np.nan
    with pytest.warns(ToolboxWarning, match=r"the 2 error\(s\)") as heard:
        [trained, _, y] = nn.train(net, gappy, T)
    without = nn.train(net, np.delete(P, 4, 1), np.delete(T, 4, 1))
    assert_allclose(nn.getx(trained), nn.getx(without))
    assert (len(heard), np.isnan(y).sum(), np.isnan(gappy).sum()) == (1, 2, 1)


def test_a_map_leaves_out_samples_with_a_nan():
    gappy = np.hstack([P, [[np.nan], [0]]])
    with pytest.warns(ToolboxWarning, match=r"the 1 sample\(s\)"):
        trained = nn.train(quiet(nn.selforgmap([2, 2]), epochs=5), gappy)
    nn.rng(0)
    assert_allclose(trained.IW[1, 1], nn.train(quiet(nn.selforgmap([2, 2]), epochs=5), P).IW[1, 1])


@pytest.mark.parametrize(("make", "lost"), [(nn.timedelaynet, 2), (nn.layrecnet, 7)])
def test_a_missing_reading_costs_the_errors_that_it_reaches(make, lost, either_mode):
    x, t = nn.con2seq(np.where(np.arange(12) == 5, np.nan, X)), nn.con2seq(T[0])
    net = undivided(make([1, 2], 2), x, t)
    with pytest.warns(ToolboxWarning, match=rf"the {lost} error\(s\)"):
        [trained, tr] = nn.train(net, x, t)
    assert_allclose(tr.perf[-1], np.nanmean((T[0] - nn.cell2mat(trained(x))) ** 2))
    assert tr.perf[-1] < tr.perf[0] / 2


def test_sequences_of_unequal_length_count_each_step_once():
    parts = [(nn.con2seq(X[:n]), nn.con2seq(T[0, :n])) for n in (12, 5)]
    x, t = (nn.catsamples(*side, "pad") for side in zip(*parts, strict=True))
    net = undivided(nn.layrecnet(1, 2), x, t)
    net.performFcn = "sse"
    with warnings.catch_warnings(action="error"):  # Padding has no target, so nothing is lost.
        [trained, tr] = nn.train(net, x, t)
    assert_allclose(tr.perf[-1], sum(nn.sse(trained, t, trained(x)) for x, t in parts))
    apart = sum(nn.defaultderiv("dperf_dwb", net, x, t) for x, t in parts)
    assert_allclose(tr.gradient[0], np.linalg.norm(apart))
