import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import nntoolbox as nn
from nntoolbox.estimators import NetClassifier, NetRegressor

X = np.random.default_rng(0).uniform(-1, 1, (80, 2))
Y = np.sin(2 * X[:, 0]) + X[:, 1]


@pytest.mark.parametrize(
    "estimator",
    [
        NetRegressor(),
        NetRegressor(3, "trainbr", epochs=30),
        NetClassifier(),
        NetClassifier(3, "trainlm", epochs=30),
    ],
    ids=repr,
)
def test_scikit_learns_checks_pass(estimator):
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_no_hidden_layer_gives_the_least_squares_line():
    model = NetRegressor([], validation_fraction=0).fit(X, Y)
    design = np.column_stack([X, np.ones(len(X))])
    assert_allclose(model.predict(X), design @ np.linalg.lstsq(design, Y)[0], atol=1e-6)


@pytest.mark.parametrize("trainFcn", ["trainlm", "trainbr"])
def test_the_fit_does_not_depend_on_units(trainFcn):
    y = np.column_stack([1e-9 * Y, 1e9 * Y**2, np.full(len(Y), 7e5)])
    x = np.column_stack([X * [1e-6, 1e6], np.full(len(Y), 3e8)])
    model = NetRegressor(6, trainFcn, epochs=100, random_state=0).fit(x, y)
    assert (abs(model.predict(x) - y).mean(axis=0) <= 0.02 * y.std(axis=0)).all()
    assert_array_equal(model.net_(x.T).T, model.predict(x))


def test_random_state_alone_decides_the_fit():
    first = NetRegressor(random_state=1).fit(X, Y).predict(X)
    nn.release("v4")
    assert_array_equal(NetRegressor(random_state=1).fit(X, Y).predict(X), first)
    assert not np.array_equal(NetRegressor(random_state=2).fit(X, Y).predict(X), first)
    after = nn.rand()
    nn.release("v4")
    assert nn.rand() == after


def test_trainbr_trains_on_every_sample_and_trainlm_holds_some_back():
    assert len(NetRegressor(2, "trainbr", epochs=1).fit(X, Y).tr_.trainInd) == 80
    assert len(NetRegressor(2, "trainlm", epochs=1).fit(X, Y).tr_.valInd) == 12


def test_a_grid_search_over_a_pipeline_learns_the_irises(capsys):
    pipeline = make_pipeline(PCA(3), NetClassifier(3, epochs=50, random_state=0))
    grid = {"netclassifier__trainFcn": ["trainlm", "trainbr", "trainscg"]}
    search = GridSearchCV(pipeline, grid, cv=3).fit(*load_iris(return_X_y=True))
    assert search.cv_results_["mean_test_score"].min() > 0.9
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"trainFcn": "trainml"}, "Did you mean 'trainlm'"),
        ({"trainFcn": "trainr"}, "learning rules"),
        ({"trainParam": {"gaol": 1}}, "Did you mean 'goal'"),
        ({"trainParam": 3}, "must be a dict"),
        ({"validation_fraction": 1}, "below 1"),
        ({"hidden_layer_sizes": 0}, "at least 1"),
    ],
)
def test_a_bad_parameter_says_why(parameters, message):
    with pytest.raises((TypeError, ValueError), match=message):
        NetRegressor(**parameters).fit(X, Y)
