import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import erf

from nntoolbox.theory import soft_committee


def start(K, overlap):
    return np.kron([[0.5, overlap], [overlap, 1]], np.eye(K))


def test_the_error_along_the_plateau():
    error, C = soft_committee(start(2, 0.01), 1, [150, 20, 50, 100, 0])
    assert_allclose(error[:4], [9.3e-5, 0.02209, 0.02062, 0.00554], rtol=5e-3)
    assert_allclose(C[-1], start(2, 0.01))


@pytest.mark.parametrize("K", [2, 3])
def test_small_steps_reach_the_plateau_of_the_closed_form(K):
    height = K / np.pi * (np.pi / 6 - K * np.arcsin(1 / (2 * K)))
    alike = np.kron(np.diag([0.1, 0]), np.ones((K, K))) + np.diag([0] * K + [1] * K)
    assert soft_committee(alike, 0.002, 5e4)[0] == pytest.approx(height, rel=0.01)


def test_the_error_and_its_drift_are_averages_over_examples():
    chance = np.random.default_rng(0)
    V, eta = chance.standard_normal((6, 6)) / 2, 1.5
    fields = V @ chance.standard_normal((6, 400_000))
    miss = np.repeat([-1, 1], 3) @ erf(fields / np.sqrt(2))
    steps = eta * miss * np.sqrt(2 / np.pi) * np.exp(-(fields**2) / 2)
    steps[3:] = 0
    drift = (steps @ fields.T + fields @ steps.T + steps @ steps.T) / miss.size

    error, C = soft_committee(V @ V.T, eta, [0, 1e-5])
    assert error[0] == pytest.approx(np.mean(miss**2) / 2, rel=0.01)
    assert_allclose((C[1] - C[0]) / 1e-5, drift, atol=0.03)


@pytest.mark.parametrize("eta", [3, 10])
def test_too_large_a_rate_never_learns(eta):
    plateau = 0.0208  # At eta = 1.
    assert soft_committee(start(2, 0.01), eta, 3000)[0] > plateau


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.eye(3), 1, 1), "2K by 2K"),
        ((start(2, 0.9), 1, 1), "No vectors"),
        (([[1, 0.5], [0, 1]], 1, 1), "No vectors"),
        ((np.eye(2), -1, 1), "eta must be"),
        ((np.eye(2), 1, np.inf), "alpha must be"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        soft_committee(*arguments)
