import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import pearsonr
from sklearn import metrics
from support import GRADIENT_TRAINERS, quiet

import nntoolbox as nn

RANDOM = np.random.default_rng(1)
X = RANDOM.normal(size=(3, 80))
T = np.array([5 + np.sin(X[0]), 100 * X[1] * X[2]]) + 0.1 * RANDOM.normal(size=(2, 80))
ROWS = ["train", "validation", "test", "all"]
ODD_NAMES = ["=1+1 & 5% $_#{}~^\\ <b>|", "[σ]\n\n*Δλ²"]


def fitted(net, *data):
    return nn.train(quiet(net, epochs=8), *data, nargout=2)


def members(tr):
    return zip(ROWS, [tr.isTrain, tr.isVal, tr.isTest, np.ones_like(tr.isTest)], strict=True)


def fit_metrics(t, y):
    return [
        len(t),
        pearsonr(t, y).statistic,
        metrics.r2_score(t, y),
        metrics.root_mean_squared_error(t, y),
        metrics.mean_absolute_error(t, y),
        100 * metrics.mean_absolute_percentage_error(t, y),
    ]


def class_metrics(t, y, average):
    shares = metrics.precision_recall_fscore_support(t, y, average=average, zero_division=0)
    return [len(t), metrics.accuracy_score(t, y), *shares[:3]]


def test_each_output_agrees_with_scikit_learn_without_its_unknown_targets():
    t = T.copy()
    t[1, ::7] = np.nan
    [net, tr] = fitted(nn.fitnet(3), X, t)
    result = nn.report(net, X, t, tr)
    assert list(result.table) == ["n", "R", "R2", "RMSE", "MAE", "MAPE"]
    for name, chosen in members(tr):
        for k, output in enumerate(["y1", "y2"]):
            known = chosen & ~np.isnan(t[k])
            expected = fit_metrics(t[k, known], net(X)[k, known])
            assert_allclose(result.table.loc[output, name], expected)
    assert "12 sample(s) have a NaN" in result.to_markdown()
    assert_array_equal(result.samples.index[result.samples.set == "test"], tr.testInd - 1)
    assert_allclose(result.samples["error y2"], (t - net(X))[1])


def test_classes_agree_with_scikit_learn_even_if_one_is_rare_or_absent():
    classes = np.digitize(X[0] + 0.5 * RANDOM.normal(size=80), [-2, 0, 1, 99])
    t = np.eye(5)[:, classes]
    [net, tr] = fitted(nn.patternnet(3), X, t)
    result, answers = nn.report(net, X, t, tr), net(X).argmax(axis=0)
    for name, chosen in members(tr):
        expected = class_metrics(classes[chosen], answers[chosen], "macro")
        assert_allclose(result.table.loc[name], expected)
    assert_array_equal(result.samples[["target", "output"]].T, [classes + 1, answers + 1])
    assert [ax.get_title().split()[0].lower() for ax in result.plot()] == ROWS


@pytest.mark.parametrize(("make", "floor"), [(nn.patternnet, 0), (nn.fitnet, -1)])
def test_one_output_is_scored_for_its_class_1(make, floor):
    t = np.where(X[0] + RANDOM.normal(size=80) > 0.5, 1, floor)
    [net, tr] = fitted(make(2), X, t)
    result, answers = nn.report(net, X, t, tr), np.where(net(X)[0] >= (1 + floor) / 2, 1, floor)
    for name, chosen in members(tr):
        assert_allclose(result.table.loc[name], class_metrics(t[chosen], answers[chosen], "binary"))
    assert_array_equal(result.samples.output, answers)


def test_what_is_undefined_is_nan_and_an_empty_set_has_no_panel():
    net, t = nn.fitnet(2), np.r_[0, T[0, 1:78], 3, 3]
    net.divideFcn = "divideind"
    net.divideParam.trainInd, net.divideParam.testInd = nn.colon(1, 77), [79, 80]
    [net, tr] = fitted(net, X, t)
    result = nn.report(net, X, t, tr)
    undefined = {name: list(row.index[row.isna()]) for name, row in result.table.iterrows()}
    assert undefined == {
        "train": ["MAPE"],
        "validation": ["R", "R2", "RMSE", "MAE", "MAPE"],
        "test": ["R", "R2"],
        "all": ["MAPE"],
    }
    assert list(result.table.n) == [77, 0, 2, 80]
    assert list(result.samples.set[76:79]) == ["train", "none", "test"]
    assert "MAPE is undefined" in result.to_markdown()
    assert len(result.plot()) == 3


def test_a_sample_in_two_sets_counts_in_both():
    net = nn.newlind(X, T[0])
    result = nn.report(net, X, T[0], nn.struct(trainInd=[1, 2], valInd=[], testInd=[2, 3]))
    assert list(result.table.n) == [2, 0, 2, 80]
    assert list(result.samples.set[:3]) == ["train", "train+test", "test"]


def test_a_time_series_is_divided_by_its_steps():
    net = nn.narxnet([1, 2], [1, 2], 2)
    [Xs, Xi, Ai, Ts] = nn.preparets(net, nn.con2seq(X[0]), nn.cell([]), nn.con2seq(T[0]))
    [net, tr] = fitted(net, Xs, Ts, Xi, Ai)
    y = nn.cell2mat(net(Xs, Xi, Ai))[0]
    result = nn.report(net, Xs, Ts, tr, Xi, Ai)
    assert_allclose(result.table.loc["test"], fit_metrics(T[0, 2:][tr.isTest], y[tr.isTest]))
    with pytest.raises(ValueError, match="delay states"):
        nn.report(net, Xs, Ts, tr)


def test_the_classic_call_needs_its_validation_struct_again():
    p, t, v = X[:, :60], T[0, :60], nn.struct(P=X[:, 60:], T=T[0, 60:])
    [net, tr] = fitted(nn.newff(nn.minmax(p), [2, 1], ["tansig", "purelin"]), p, t, [], [], v)
    with pytest.raises(ValueError, match=r"report\(net, p, t, tr, \[\], \[\], VV, TV\)"):
        nn.report(net, p, t, tr)
    result = nn.report(net, p, t, tr, [], [], v)
    assert list(result.table.n) == [60, 20, 0, 80]
    assert_allclose(result.table.loc["validation"], fit_metrics(v.T, net(v.P)[0]))


def test_a_record_of_other_samples_or_another_network_is_refused():
    [net, tr] = fitted(nn.fitnet(2), X, T)
    for other, x, t in (net, X[:, ::-1], T[:, ::-1]), (nn.init(net), X, T), (net, X, 2 * T):
        with pytest.raises(ValueError, match="does not belong"):
            nn.report(other, x, t, tr)
    with pytest.raises(ValueError, match=r"80 sample.*2 for 79"):
        nn.report(net, X[:, 1:], T[:, 1:], tr)
    with pytest.raises(ValueError, match="not samples 1 to 80"):
        nn.report(net, X, T, nn.struct(trainInd=[0, 1], valInd=[], testInd=[]))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("era", ["v4", "late"])
@pytest.mark.parametrize("name", [*GRADIENT_TRAINERS, "trainb", "trainc", "trainr", "trains"])
def test_the_record_of_every_trainer_is_accepted(name, era):
    net = nn.fitnet(2, name)
    net.era = era
    if name != "trainbr":
        net.performParam.regularization, net.performParam.normalization = 0.1, "standard"
    [net, tr] = nn.train(quiet(net, epochs=2), X, T / 100)
    assert nn.report(net, X, T / 100, tr).table.n["y1", "train"] == len(tr.trainInd)


@pytest.fixture
def oddly_named():
    [net, tr] = fitted(nn.fitnet(2), X, T)
    return nn.report(net, X, pd.DataFrame(T.T, columns=ODD_NAMES), tr)


def test_names_stay_text(oddly_named):
    assert oddly_named.to_csv().splitlines()[1].startswith("'=1+1")
    assert r"| =1+1 \& 5% \$\_#{}\~^\\ \<b>\| | train " in oddly_named.to_markdown()
    assert r"=1+1 \& 5\% \$\_\#\{\}" in oddly_named.to_latex()
    assert "\n{}[$\\sigma$] *$\\Delta$$\\lambda$$^2$ " in oddly_named.to_latex()
    assert "<b>" not in oddly_named._repr_html_()
    [first, *_] = oddly_named.plot(ODD_NAMES[0])
    first.figure.canvas.draw()
    assert first.get_title().startswith("=1+1")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_latex_compiles_and_fits_the_page(oddly_named, tmp_path):
    nets = {name: quiet(nn.fitnet(2), epochs=5) for name in ("1-2-1 a_b", ODD_NAMES[1])}
    tables = [
        oddly_named,
        nn.compare(nets, X, T, ["trainlm", "trainscg"], folds=2),
        nn.compare(nn.fitnet(2), X, T, ["trainlm", "trainscg"], runs=2),
    ]
    body = "".join(table.to_latex() for table in tables)
    (tmp_path / "t.tex").write_text(
        rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}", "utf-8"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "t.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout
