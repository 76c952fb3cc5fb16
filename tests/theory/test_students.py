import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import kstest

import nntoolbox as nn
from nntoolbox.theory import angle_error, max_margin, sample_gibbs


def test_angle_error():
    assert angle_error([1, 0], [[1], [np.sqrt(3)]]) == pytest.approx(1 / 3)
    assert angle_error([1e200, 0], [-1e-200, 0]) == 1
    assert angle_error([1, 1e-12], [1, 0]) == pytest.approx(1e-12 / np.pi, rel=1e-9, abs=0)
    assert_allclose(angle_error(np.eye(2), [[1, 0], [1, 1]]), [0, 0.25])


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
@pytest.mark.parametrize("T", [[1, -1, 1], [1, 0, 1], [True, False, True]])
def test_max_margin_of_a_case_worked_by_hand(scale, T):
    # Label times input is (2, 0), (0, 2) and (5, 5). The point of their hull nearest 0 is (1, 1).
    w, kappa, support = max_margin(scale * np.array([[2, 0, 5], [0, -2, 5]]), T)
    assert_allclose(w, [np.sqrt(0.5)] * 2)
    assert_allclose(kappa, np.sqrt(2) * scale)
    assert_array_equal(support, [0, 1])


def test_max_margin_finds_a_thin_gap_but_not_a_closed_one():
    assert max_margin([[1, 1], [1e-7, -1e-7]], [1, -1])[1] == pytest.approx(1e-7)
    assert max_margin([[1, 1], [2, 2]], [1, -1]) is None
    assert max_margin([[0, 1], [0, 2]], [1, 1]) is None


@given(st.integers(1, 8), st.integers(1, 40), st.integers(0, 1000))
def test_students_fit_and_none_has_a_wider_margin_than_max_margin(N, m, seed):
    chance = np.random.default_rng(seed)
    P = chance.standard_normal((N, m))
    T = np.sign(chance.standard_normal(N) @ P)
    w, kappa, support = max_margin(P, T)
    assert_allclose((T * (w @ P))[support], kappa)
    start = w.copy()
    drawn = sample_gibbs(P, T, w0=w, rng=chance)
    assert 0 < (T * (drawn @ P)).min() <= kappa * (1 + 1e-9)
    assert_allclose(np.linalg.norm([w, drawn], axis=1), 1)
    assert_array_equal(w, start)


def test_gibbs_students_are_uniform():
    # On an octant of the sphere, each coordinate is uniform in (0, 1), as Archimedes found.
    chance = np.random.default_rng(0)
    W = np.array([sample_gibbs(np.eye(3), [1, 1, 1], rng=chance) for _ in range(1500)])
    assert min(kstest(column, "uniform").pvalue for column in W.T) > 0.01


def test_a_long_walk_stays_among_the_students_that_fit():
    P = np.random.default_rng(0).standard_normal((2, 50))
    assert_array_equal(np.sign(sample_gibbs(P, np.sign(P[0]), steps=1e5) @ P), np.sign(P[0]))


def test_a_seed_repeats_the_draw():
    def draw(**seed):
        return tuple(sample_gibbs(np.eye(3), [1, 1, 1], **seed))

    assert draw(rng=1) == draw(rng=1) != draw(rng=2)
    nn.rng(5)
    first, second = draw(), draw()
    nn.rng(5)
    assert draw() == first != second


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: angle_error([0, 0], [1, 0]), "no direction"),
        (lambda: angle_error([1, 0, 0], [1, 0]), "as many weights"),
        (lambda: max_margin(np.ones((3, 2)), [1, 1, -1]), "a column for each example"),
        (lambda: max_margin([], []), "a column for each example"),
        (lambda: max_margin([1, 2, 3], [-1, 0, 1]), "labels in T"),
        (lambda: max_margin([1, np.nan], [1, 1]), "P has NaN"),
        (lambda: sample_gibbs([1, 2], [1, -1]), "No plane"),
        (lambda: sample_gibbs(np.eye(2), [1, 1], w0=[1, -1]), "give every label"),
        (lambda: sample_gibbs(np.eye(2), [1, 1], steps=-1), "steps must be"),
        (lambda: sample_gibbs(np.eye(2), [1, 1], steps=1e300), "steps must be"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
