"""Each family of networks, against an answer found another way."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.interpolate import RBFInterpolator
from support import quiet

import nntoolbox as nn

RANGES = [[0, 1], [0, 1]]


def blobs(count=60):
    centres = np.array([[0.1, 0.9, 0.5], [0.1, 0.1, 0.9]])
    labels = np.arange(count) % 3
    return centres[:, labels] + 0.03 * np.random.default_rng(0).normal(size=(2, count)), labels


@pytest.mark.parametrize(
    ("args", "era", "sizes"),
    [
        ((RANGES, [3, 1]), "v4", [3, 1]),
        ((RANGES, 1, "purelin"), "v4", [1]),
        ((RANGES, [3, 1], nn.cell(["tansig", "purelin"])), "v4", [3, 1]),
        ((RANGES, [3, 1], [nn.tansig, nn.purelin]), "v4", [3, 1]),
        ((RANGES, [3, 1], [], "traingd"), "v4", [3, 1]),
        ((RANGES, [3, 1], 4), "v6", [4, 1]),
        ((RANGES, [0, 1]), "v6", [1]),
        ((RANGES, [3, 1, 2], [4, 5], ["logsig"]), "v6", [4, 5, 1]),
        (([1, 2, 3], [3, 1, 2], []), "v6", [1]),
    ],
)
def test_the_two_forms_of_newff_are_told_apart(args, era, sizes):
    net = nn.newff(*args)
    assert (net.era, [layer.size for layer in net.layers]) == (era, sizes)


def test_the_defaults_of_the_two_forms():
    old, new = nn.newff(RANGES, [3, 1]), nn.newff(RANGES, [0, 1], 3)
    assert (old.layers[2].transferFcn, new.layers[2].transferFcn) == ("tansig", "purelin")
    assert (old.divideFcn, list(old.input.processFcns)) == ("", [])
    assert new.input.processFcns == ["fixunknowns", "removeconstantrows", "mapminmax"]
    assert list(vars(new.divideParam).values()) == [0.6, 0.2, 0.2]


def test_late_factories_take_names_and_values():
    net = nn.selforgmap([2, 3], "distanceFcn", "dist", "topologyFcn", "gridtop")
    assert_allclose(net.layers[1].distances[0, 5], np.hypot(1, 2))


@pytest.mark.parametrize(
    "make", [lambda p, t: nn.cascadeforwardnet(1), lambda p, t: nn.newcf(p, t, 1)]
)
def test_a_cascade_fits_a_line_plus_a_step_exactly(make):
    p = nn.colon(-3, 0.1, 3)
    t = 5 * p + 2 * np.tanh(p - 0.5)
    assert min(abs(nn.train(make(p, t), p, t)(p) - t).max() for _ in range(3)) < 1e-3


@pytest.mark.parametrize("classes", [2, 3])
def test_patternnet_with_no_hidden_layer_is_logistic_regression(classes):
    from sklearn.linear_model import LogisticRegression

    r = np.random.default_rng(0)
    p = r.normal(size=(2, 200))
    labels = np.digitize(p[0] + r.normal(size=200), [0, 1][: classes - 1])
    expected = LogisticRegression(C=1e12, tol=1e-10).fit(p.T, labels).predict_proba(p.T).T
    net = nn.patternnet([])
    net.divideFcn = ""
    net = nn.train(net, p, nn.ind2vec(labels + 1) if classes > 2 else labels)
    assert_allclose(net(p), expected[classes == 2 :], atol=1e-4)


@pytest.mark.parametrize("make", [lambda p, t: nn.newpr(p, t, 4), lambda p, t: nn.perceptron()])
def test_classifiers_separate_three_blobs(make):
    p, labels = blobs()
    t = nn.ind2vec(labels + 1)
    assert_array_equal(nn.train(make(p, t), p, t)(p).round(), t)


def arx_series():
    u, y = np.random.default_rng(0).uniform(-1, 1, 80), np.zeros(80)
    for k in range(2, 80):
        y[k] = 0.5 * y[k - 1] - 0.2 * y[k - 2] + u[k - 1] + 3
    return nn.con2seq(u), nn.con2seq(y), y


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_a_linear_narxnet_identifies_its_system_and_runs_free(mode):
    U, Y, y = arx_series()
    net = nn.narxnet([1, 2], [1, 2], [], mode)
    net.divideFcn = ""
    if mode == "closed":
        net = nn.setx(nn.configure(net, U, Y), np.zeros(5))
    [X, Xi, Ai, T] = nn.preparets(net, U, [], Y)
    closed = nn.closeloop(nn.train(net, X, T, Xi, Ai))
    [X, Xi, Ai] = nn.preparets(closed, U, [], Y)
    assert_allclose(nn.cell2mat(closed(X, Xi, Ai)), [y[2:]], atol=1e-6)


def test_closeloop_makes_up_for_an_input_scaled_unlike_the_output():
    U, Y, y = arx_series()
    net = nn.configure(nn.narxnet(1, [1, 2], 3), nn.cell([[0, 1]], [[-4, 9]]), [2, 5])
    [X, Xi] = nn.preparets(net, U, [], Y)
    closed = nn.closeloop(net)
    free = nn.cell2mat(closed(*nn.preparets(closed, U, [], Y, nargout=3)))
    # Fed its own outputs by hand, the open network must give them again.
    [X, Xi] = nn.preparets(net, U, [], nn.con2seq(np.r_[y[:2], free[0]]))
    assert_allclose(nn.cell2mat(net(X, Xi)), free)


def test_a_closed_loop_goes_on_from_the_states_of_the_open_one():
    U, Y, y = arx_series()
    net, past = nn.narxnet([1, 2], [1, 2, 3], []), nn.colon(1, 60)
    [X, Xi, Ai, T] = nn.preparets(net, U[past], [], Y[past])
    net = nn.train(net, X, T, Xi, Ai)
    [_, Xf, Af] = net(X, Xi, Ai)
    [closed, Xi, Ai] = nn.closeloop(net, Xf, Af)
    assert_allclose(nn.cell2mat(closed(U[nn.colon(61, 80)], Xi, Ai)), [y[60:]], atol=1e-4)


@pytest.mark.parametrize("rows", [slice(3), 0])
def test_patternnet_gives_probabilities_even_if_told_to_scale_its_outputs(rows):
    p, labels = blobs()
    net, t = nn.patternnet(3), nn.ind2vec(labels + 1)[rows]
    net.outputs[2].processFcns = ["removeconstantrows", "mapminmax"]
    assert_allclose(nn.train(net, p, t)(p), np.atleast_2d(t), atol=0.01)


def test_narnet_continues_a_sine_and_predicts_a_step_early():
    y = np.sin(0.3 * np.arange(60))
    net = nn.narnet([1, 2], [])
    [X, Xi, Ai, T] = nn.preparets(net, [], [], nn.con2seq(y[:40]))
    net = nn.train(net, X, T, Xi, Ai)
    closed, early = nn.closeloop(net), nn.removedelay(net)
    free = closed(*nn.preparets(closed, [], [], nn.con2seq(y), nargout=3))
    assert_allclose(nn.cell2mat(free), [y[2:]], atol=1e-4)
    [X, Xi, _, T] = nn.preparets(early, [], [], nn.con2seq(y[:-1]))
    assert_allclose(nn.cell2mat(early(X, Xi)), [y[2:]], atol=1e-5)
    assert_array_equal(nn.cell2mat(T), [[*y[2:-1], np.nan]])


@pytest.mark.parametrize("make", [nn.layrecnet, nn.elmannet, nn.timedelaynet])
def test_networks_with_delays_learn_to_remember(make):
    u = np.random.default_rng(0).choice([-1.0, 1.0], 120)
    net = make(1, 4)
    [X, Xi, Ai, T] = nn.preparets(net, nn.con2seq(u), nn.con2seq(np.roll(u, 1)))
    starts = (nn.train(quiet(net, epochs=30), X, T, Xi, Ai)(X, Xi, Ai) for _ in range(5))
    assert any(np.array_equal(np.sign(nn.cell2mat(Y)[0, 1:]), u[1:-1]) for Y in starts)


def test_linearlayer_converges_to_least_squares():
    p, t = nn.rands(2, 10), nn.rands(1, 10)
    net = nn.train(nn.linearlayer(0, 0.5 * nn.maxlinlr(p, "bias")), p, t)
    expected = np.linalg.lstsq(np.vstack([p, np.ones(10)]).T, t.T)[0]
    assert_allclose(nn.getx(net), expected, atol=1e-5)


def test_newlind_gives_a_basic_solution_where_many_fit():
    # Of w1 + 2 w2 + b = 4, MATLAB's slash keeps the column with the largest pivot.
    assert_array_equal(nn.getx(nn.newlind([[1], [2]], 4)).ravel(), [0, 2, 0])


def test_newrbe_passes_through_its_samples_with_one_weight_zero():
    p, t = nn.rand(2, 12), nn.rand(2, 12)
    net = nn.newrbe(p, t, 0.3)
    assert_allclose(net(p), t, atol=1e-10)
    assert np.sum(np.append(net.LW[2, 1][0], net.b[2][0]) == 0) == 1
    net.LW[2, 1], net.b[2] = np.ones((2, 12)), [[0], [0]]
    bumps = RBFInterpolator(
        p.T, net(p).T, kernel="gaussian", epsilon=np.sqrt(np.log(2)) / 0.3, degree=-1
    )
    assert_allclose(net(p / 2).T, bumps(p.T / 2))


@pytest.mark.parametrize("spread", [0.3, 1.5])
def test_newrb_chooses_as_a_refit_without_the_bias_would(spread):
    p, t = nn.rand(2, 25), nn.rand(1, 25)
    bumps = 0.5 ** ((nn.dist(p) / spread) ** 2)

    def error(rows, bias=1.0):
        design = np.vstack([bumps[rows], np.full(25, bias)]).T
        return np.sum((design @ np.linalg.lstsq(design, t.T)[0] - t.T) ** 2)

    chosen = []
    for _ in range(14):
        chosen.append(min(set(range(25)) - set(chosen), key=lambda k: error([*chosen, k], 0)))
    [net, tr] = nn.newrb(p, t, 0, spread, 14, np.nan)
    assert_array_equal(net.IW[1, 1], p.T[chosen])
    assert_allclose(tr.perf, [error(chosen[:k]) for k in range(15)], rtol=1e-7)
    assert_allclose(nn.sse(t - net(p)), tr.perf[-1], rtol=1e-7)


def test_newrb_stops_when_no_neuron_would_add_anything():
    p = nn.colon(-1, 0.01, 1)
    [net, tr] = nn.newrb(p, np.sin(3 * p), 0, 1, [], np.nan)
    assert net.layers[1].size == tr.epoch[-1] < 30
    assert_allclose(net(p + 0.005)[0, :-1], np.sin(3 * p[:-1] + 0.015), atol=1e-6)


@pytest.mark.parametrize(("era", "measure"), [("v4", nn.sse), ("late", nn.mse)])
def test_the_goal_of_newrb_is_a_sum_or_a_mean_by_era(era, measure):
    nn.release(era)
    p = nn.colon(-1, 0.1, 1)
    [net, tr] = nn.newrb(p, np.sin(6 * p), 0.02, 0.3, [], np.nan)
    assert_allclose(measure(np.sin(6 * p) - net(p)), tr.perf[-1])
    assert tr.perf[-1] <= 0.02 < tr.perf[-2]


def test_newgrnn_is_the_nadaraya_watson_estimate():
    p, t, x = nn.rand(3, 40), nn.rand(2, 40), nn.rand(3, 500)
    kernel = 0.5 ** (((p[:, :, None] - x[:, None]) ** 2).sum(axis=0) / 0.2**2)
    assert_allclose(nn.newgrnn(p, t, 0.2)(x), t @ kernel / kernel.sum(axis=0))


@pytest.mark.parametrize("make", [lambda: nn.newc(RANGES, 3), lambda: nn.competlayer(3)])
def test_competing_neurons_find_the_means_of_clusters(make):
    p, labels = blobs()
    net = nn.train(quiet(make(), epochs=110), p)
    winners = nn.vec2ind(net(p)).ravel().astype(int) - 1
    means = np.array([p[:, labels == k].mean(axis=1) for k in range(3)])
    assert_allclose(net.IW[1, 1][winners], means[labels], atol=0.01)


@pytest.mark.parametrize("data_form", [False, True])
def test_a_line_of_neurons_orders_itself_along_the_data(data_form):
    p = nn.colon(0, 0.01, 1)
    net = nn.train(quiet(nn.newsom(p if data_form else [[0, 1]], 6), epochs=30), p)
    weights = net.IW[1, 1].ravel()
    assert abs(np.sign(np.diff(weights)).sum()) == 5
    assert np.ptp(weights) > 0.45


@pytest.mark.parametrize(
    "make", [lambda: nn.newlvq(RANGES, 6, [1 / 3] * 3, 0.1), lambda: nn.lvqnet(6, 0.1)]
)
def test_vector_quantisers_learn_three_classes(make):
    p, labels = blobs()
    net = nn.train(quiet(make(), epochs=20), p, nn.ind2vec(labels + 1))
    assert_array_equal(nn.vec2ind(net(p)), [labels + 1])


def test_a_hopfield_network_keeps_its_patterns_and_mends_damaged_ones():
    patterns = np.sign(np.random.default_rng(0).normal(size=(40, 3)))
    net = nn.newhop(patterns)
    [Y, _, Af] = nn.sim(net, 3, [], patterns)
    assert_array_equal([Y, Af], [patterns, patterns])
    damaged = patterns * np.where(np.arange(40) < 4, -1, 1)[:, None]
    assert_array_equal(nn.sim(net, nn.cell([30]), [], nn.cell([damaged]))[30], patterns)


def test_the_hopfield_bias_is_that_of_the_guides_three_neuron_design():
    net = nn.newhop([[1, 1], [-1, 1], [-1, -1]])
    assert_allclose(net.b[1].ravel(), [0.8546, 0, -0.8546], atol=5e-5)


def test_newrb_chooses_the_same_when_its_candidates_do_not_all_fit(monkeypatch):
    P = np.random.default_rng(0).uniform(-1, 1, (2, 600))
    whole = nn.newrb(P, np.sin(3 * P[0] * P[1]), 0, 1, 45, np.nan)
    monkeypatch.setattr("nntoolbox.factories.selection.MOST_HELD", 1)
    assert np.array_equal(
        nn.newrb(P, np.sin(3 * P[0] * P[1]), 0, 1, 45, np.nan).IW[1, 1], whole.IW[1, 1]
    )
