"""The tables here were solved separately, from other forms of the same equations."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from nntoolbox.theory import critical_alpha, learning_curve

PERCEPTRONS = {  # At alpha = 0.5, 1, 2, 5, 10.
    "annealed": [0.4154, 0.3542, 0.2714, 0.1553, 0.0888],
    "gibbs": [0.4096, 0.3384, 0.2403, 0.1180, 0.0615],
    "bayes": [0.3224, 0.2544, 0.1745, 0.0839, 0.0436],
    "max_margin": [0.3288, 0.2657, 0.1885, 0.0938, 0.0492],
    "pinv": [0.3395, 0.5, 0.2060, 0.1150, 0.0785],
    "hebb": [0.3365, 0.2856, 0.2308, 0.1626, 0.1201],
    "worst": [0.7626, 0.6537, 0.5, 0.2709, 0.1458],
}
TREES = {  # At alpha = 1, 2, 5, 10.
    ("parity", 1): PERCEPTRONS["gibbs"][1:],
    ("parity", 2): [0.5, 0.4008, 0.1383, 0.0656],
    ("parity", 3): [0.5, 0.5, 0.1471, 0.0669],
    ("parity", 4): [0.5, 0.5, 0.1520, 0.0676],
    ("parity", 6): [0.5, 0.5, 0.1572, 0.0683],
    ("committee", 1): PERCEPTRONS["gibbs"][1:],
    ("committee", 3): [0.3999, 0.3057, 0.1346, 0.0651],
    ("committee", np.inf): [0.4306, 0.3739, 0.2375, 0.1258],
}
OTHERS = [
    ("hebb_query", [1, 2, 5], [0.2603, 0.1830, 0.0973]),
    ("optimal_query", [1, 2, 5], [0.2593, 0.1775, 0.0653]),
    ("ising", [0.5, 1, 1.2, 1.3], [0.4053, 0.3105, 0.2669, 0]),
    ("pinv", [0.624], [0.3341]),
]
MODELS = [(m, None) for m in [*PERCEPTRONS, "hebb_query", "optimal_query", "ising", "ising_high_t"]]
MODELS += [*TREES, ("parity", 1000)]


@pytest.mark.parametrize(
    ("model", "alpha", "expected"),
    [(model, [0.5, 1, 2, 5, 10], row) for model, row in PERCEPTRONS.items()] + OTHERS,
)
def test_perceptron_curves(model, alpha, expected):
    assert_allclose(learning_curve(model, alpha), expected, rtol=0, atol=2e-4)


@pytest.mark.parametrize(("model", "K"), TREES)
def test_tree_curves(model, K):
    assert_allclose(learning_curve(model, [1, 2, 5, 10], K=K), TREES[model, K], rtol=0, atol=2e-4)


def test_hot_ising_students_solve_their_equation_until_the_teacher_wins():
    a = np.array([0.1, 1, 1.5, 1.69])
    R = np.cos(np.pi * learning_curve("ising_high_t", a))
    assert_allclose(R, np.tanh(a / (np.pi * np.sqrt(1 - R**2))))
    assert_allclose(learning_curve("ising_high_t", [1, 1.5, 1.8]), [0.395, 0.333, 0], atol=1e-3)


@pytest.mark.parametrize(
    ("model", "K", "constant", "power"),
    [
        ("annealed", None, 1, 1),
        ("gibbs", None, 0.625, 1),
        ("bayes", None, 0.442, 1),
        ("max_margin", None, 0.500, 1),
        ("worst", None, 1.5, 1),
        ("pinv", None, 0.24, 0.5),
        ("hebb", None, 0.399, 0.5),
        ("hebb_query", None, 0.199, 0.5),
        *(("parity", K, 0.625, 1) for K in (2, 3, 6, 1000)),
        ("committee", 3, 0.625, 1),
        ("committee", np.inf, 1.25, 1),
    ],
)
def test_tails(model, K, constant, power):
    alpha = np.array([1e5, 1e9])
    assert_allclose(learning_curve(model, alpha, K=K) * alpha**power, constant, atol=1e-3)


@pytest.mark.parametrize(
    ("model", "K", "thresholds", "jump"),
    [
        ("ising", None, (1.245, 1.493), (0.256, 0)),
        ("parity", 2, (np.pi**2 / 8, np.pi**2 / 8), (0.5, 0.5)),
        ("parity", 3, (3.189, 2.907), (0.5, 0.281)),
        ("parity", 4, (3.950, 3.290), (0.5, 0.213)),
        ("parity", 6, (4.878, 3.592), (0.5, 0.163)),
    ],
)
def test_transitions(model, K, thresholds, jump):
    found = critical_alpha(model, K=K)
    assert_allclose(found, thresholds, atol=2e-3)
    assert_allclose(learning_curve(model, found[0] + np.array([-1e-9, 1e-9]), K=K), jump, atol=1e-3)


def test_hot_transition():
    assert_allclose(critical_alpha("ising_high_t"), (1.696, 2.082), atol=2e-3)


@pytest.mark.parametrize(("model", "K"), MODELS)
def test_curves_fall_from_ignorance_over_the_whole_range(model, K):
    errors = learning_curve(model, np.r_[0, 1e-300, np.geomspace(1e-40, 1e9, 50)], K=K)
    assert errors[0] == pytest.approx(1 if model == "worst" else 0.5)
    assert 0 <= errors[-1] < 1e-4
    assert model == "pinv" or (np.diff(errors) < 1e-9).all()


@given(st.floats(1e-6, 1e9))
def test_no_student_beats_the_vote_or_is_worse_than_the_worst(alpha):
    errors = [learning_curve(model, alpha) for model in ("bayes", "max_margin", "gibbs", "worst")]
    assert errors == sorted(errors)


def test_the_result_has_the_shape_of_alpha():
    assert type(learning_curve("gibbs", 1)) is float
    for shape in (0,), (3,), (2, 3):
        assert learning_curve("gibbs", np.ones(shape)).shape == shape


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: learning_curve("gibs", 1), "Did you mean 'gibbs'"),
        (lambda: learning_curve("gibbs", [1, -1]), "alpha must be from 0"),
        (lambda: learning_curve("gibbs", np.nan), "alpha must be from 0"),
        (lambda: learning_curve("gibbs", "1"), "real numbers"),
        (lambda: learning_curve("gibbs", 1, K=2), "leave K out"),
        (lambda: learning_curve("parity", 1), "K=3"),
        (lambda: learning_curve("parity", 1, K=1e300), "K must be from 1 to 1000"),
        (lambda: learning_curve("committee", 1, K=5), "K=np.inf"),
        (lambda: critical_alpha("gibbs"), "no transition"),
        (lambda: critical_alpha("parity", K=1), "no transition"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
