"""Named networks, folds, scores and the choice of the best network."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from support import quiet

import nntoolbox as nn

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(-1, 1, (2, 60))
T = 50 + 10 * np.sin(3 * X[:1]) + RANDOM.normal(size=(1, 60))


def sizes(*hidden, **param):
    return {f"h{size}": quiet(nn.fitnet(size), epochs=30, **param) for size in hidden}


@pytest.fixture
def trained(monkeypatch):
    """The network and record of each call of train, apart from those that warm up."""
    from nntoolbox.comparison import trial

    def spy(*arguments, nargout):
        calls.append(nn.train(*arguments, nargout=2))
        return calls[-1]

    calls = []
    monkeypatch.setattr(trial, "train", spy)
    monkeypatch.setattr(trial, "_warm_up", lambda *arguments: None)
    return calls


def test_each_fold_is_scored_as_scikit_learn_scores_it(trained):
    result = nn.compare(sizes(3), X, T, folds=4)
    pairs = [(T[0, tr.isTest], net(X)[0, tr.isTest]) for net, tr in trained]
    r2 = [metrics.r2_score(*pair) for pair in pairs]
    assert_allclose(result.runs.test_R2, r2)
    assert_allclose(result.runs.test_RMSE, [metrics.root_mean_squared_error(*p) for p in pairs])
    assert_allclose(
        result.table.loc["h3", ["test_R2", "test_R2_sd"]], [np.mean(r2), np.std(r2, ddof=1)]
    )
    assert f"{np.mean(r2):.3f} ± {np.std(r2, ddof=1):.3f}" in result.to_markdown()
    assert repr(result).isascii()


def test_each_run_tests_every_sample_once_and_all_lines_share_the_folds(trained):
    result = nn.compare(sizes(2, 3), X, T, ["trainlm", "trainrp"], runs=2, folds=3)
    roles = np.array([[tr.isTrain, tr.isVal, tr.isTest] for _, tr in trained])
    roles = roles.reshape(2, 3, 4, 3, 60)  # Run, fold, line, set, sample.
    assert (roles.sum(axis=3) == 1).all()
    assert (roles[:, :, :, 2].sum(axis=1) == 1).all()
    assert (roles == roles[:, :, :1]).all()
    assert (roles[0] != roles[1]).any()
    assert_array_equal(roles[0, 0, 0].sum(axis=1), [33, 7, 20])  # 40 are shared as 70 to 15.
    assert result.table.index[1] == ("h2", "trainrp")
    assert list(result.runs.fold[::4]) == [1, 2, 3, 1, 2, 3]


def test_without_folds_the_networks_share_each_division_and_keep_their_algorithms(trained):
    nn.compare(sizes(2) | {"rp": nn.fitnet(5, "trainrp")}, X, T, runs=2)
    [first, second, third, _] = (tr for _, tr in trained)
    assert_array_equal(first.testInd, second.testInd)
    assert not np.array_equal(first.testInd, third.testInd)
    assert (first.trainFcn, second.trainFcn) == ("trainlm", "trainrp")


@pytest.mark.parametrize(
    "make",
    [
        lambda x, t: nn.fitnet(3),
        lambda x, t: nn.train(quiet(nn.fitnet(3)), x, t),
        lambda x, t: nn.newff(x, t, 3),
        lambda x, t: nn.newff(nn.minmax(x), [3, 1], ["tansig", "purelin"]),
    ],
    ids=["new", "trained", "v6", "v4"],
)
def test_corrupting_the_held_out_fold_changes_nothing_that_is_learnt(make, trained):
    nn.compare(quiet(make(X, T), epochs=20), X, T, "trainlm", folds=3)
    [net, tr] = trained[1]
    x, t = np.where(tr.isTest, 1e3 * X, X), np.where(tr.isTest, -1e6 * T, T)
    nn.compare(quiet(make(x, t), epochs=20), x, t, "trainlm", folds=3)
    [blind, record] = trained[4]
    assert_array_equal(blind(X), net(X))
    assert_array_equal(record.vperf, tr.vperf)
    assert record.best_tperf > 1e6 * tr.best_tperf


def test_classes_are_spread_evenly_and_scored_by_accuracy(trained):
    classes = np.repeat([0, 1, 2], [40, 15, 5])
    result = nn.compare(nn.patternnet(2), X + classes, np.eye(3)[:, classes], "trainscg", folds=5)
    for (net, tr), score in zip(trained, result.runs.test_accuracy, strict=True):
        assert_array_equal(np.bincount(classes[tr.isTest]), [8, 3, 1])
        answers = net(X + classes).argmax(axis=0)
        assert score == metrics.accuracy_score(classes[tr.isTest], answers[tr.isTest])


def test_the_best_network_is_chosen_without_the_test_samples():
    nets = {"line": nn.fitnet([])} | sizes(4)
    validation = nn.struct(P=X[:, 40:], T=T[:, 40:])
    fair = nn.compare(nets, X[:, :40], T[:, :40], runs=3, VV=validation, TV=validation)
    # These test targets are what the worse network answers.
    line = nn.newlind(X[:, :40], T[:, :40])
    test = nn.struct(P=X, T=line(X))
    rigged = nn.compare(nets, X[:, :40], T[:, :40], runs=3, VV=validation, TV=test)
    assert rigged.table.test_R2.idxmax() == "line"
    assert fair.best == rigged.best == "h4"
    assert_array_equal(nn.getx(rigged.net), nn.getx(fair.net))


@pytest.mark.parametrize("seed", range(3))
def test_the_best_run_is_that_of_the_best_line_with_the_best_validation(seed, trained):
    result = nn.compare(sizes(1, 3, 8), X, T, folds=4, seed=seed)
    scores = [metrics.r2_score(T[0, tr.isVal], net(X)[0, tr.isVal]) for net, tr in trained]
    scores = np.reshape(scores, (4, 3))
    line = scores.mean(axis=0).argmax()
    [net, tr] = trained[3 * scores[:, line].argmax() + line]
    assert (result.best, result.net, result.tr) == (["h1", "h3", "h8"][line], net, tr)


def test_a_training_score_never_beats_a_validation_score():
    nets = {"line": nn.fitnet([]), "bayes": quiet(nn.fitnet(4, "trainbr"), epochs=20)}
    result = nn.compare(nets, X, T, runs=2)
    assert result.best == "line"
    assert "Passed over for having none: bayes." in result.to_markdown()
    del nets["line"]
    assert "Best on its training samples" in nn.compare(nets, X, T, runs=1).to_markdown()


def test_a_dataframe_with_headings_has_a_sample_in_each_row():
    frame = pd.DataFrame({"a": X[0], "b": X[1], "y": T[0]})
    expected = nn.compare(sizes(2), X, T, folds=2).table.test_RMSE
    for x in frame[["a", "b"]], frame[["a", "b"]].T, pd.DataFrame(X):
        assert_allclose(nn.compare(sizes(2), x, frame.y, folds=2).table.test_RMSE, expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"net": [nn.fitnet(2)]}, "Name the networks"),
        ({"net": {}}, "at least one"),
        ({"net": {1: nn.fitnet(), "1": nn.fitnet()}}, "a name of its own"),
        ({"net": {"a": 3}}, "network"),
        ({"net": sizes(2) | {"old": nn.newff(X, T, 2)}}, "differ in divideParam"),
        ({"net": nn.newrbe(X, T), "trainFcns": "trainlm"}, "may have seen the test folds"),
        ({"net": nn.timedelaynet([0, 1], 2)}, "no delays"),
        ({"P": nn.con2seq(X), "T": nn.con2seq(T)}, "not sequences"),
        ({"folds": 1}, "at least 2"),
        ({"folds": 61}, "only 60 samples"),
        ({"TV": nn.struct(P=X, T=T)}, "Leave out VV and TV"),
        ({"P": pd.DataFrame({"kind": ["a"] * 60})}, "'kind' of P does not hold numbers"),
    ],
)
def test_a_bad_call_says_why(change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nn.compare(**{"net": sizes(2), "P": X, "T": T, "folds": 3, **change})
