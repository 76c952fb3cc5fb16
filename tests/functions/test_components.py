"""Transfer, topology and learning functions called alone, as labs call them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox.functions.transfer import TRANSFERS

ELEMENTWISE = [f for f in TRANSFERS.values() if f.built_in and f.elementwise]


@pytest.mark.parametrize("function", ELEMENTWISE, ids=lambda function: function.name)
def test_each_transfer_function_has_its_slope_and_keeps_its_range(function):
    n = np.linspace(-3, 3, 40)[None]  # It misses the corners at 0 and 1 and -1...
    n = n[:, abs(abs(n[0]) - 1) > 1e-9]  # ...once these are gone.
    f = getattr(nn, function.name)
    df = getattr(nn, function.derivative.__name__, function.derivative)  # Late ones have no name.
    assert_allclose(df(n, f(n)), (f(n + 1e-6) - f(n - 1e-6)) / 2e-6, atol=1e-8)
    extremes = f([-1e6, 0, 1e6])
    assert function.output_range[0] <= extremes.min() < extremes.max() <= function.output_range[1]


@pytest.mark.parametrize("dimensions", [[5], [4, 3], [3, 3, 3]])
def test_on_a_hexagonal_grid_the_nearest_neuron_is_1_away(dimensions):
    apart = nn.dist(nn.hextop(dimensions))
    assert_allclose(np.sort(apart)[:, 1], 1)
    assert nn.linkdist(nn.hextop(dimensions)).max() < len(apart)


def test_neurons_with_no_path_between_them_are_as_far_apart_as_there_are_neurons():
    assert_array_equal(nn.linkdist([0, 1, 5])[0], [0, 1, 3])


def test_a_rule_sums_over_the_columns():
    P, A, W = np.array([[1.0, 2], [3, 5]]), np.array([[1.0, 0.5]]), np.array([[2.0, 4]])
    for rule in nn.learnis, nn.learnos, nn.learnh, nn.learnk:
        singly = sum(rule(W, P[:, [q]], [], [], A[:, [q]]) for q in range(2))
        assert_allclose(rule(W, P, [], [], A), singly)


def test_learnsom_slows_and_narrows_as_it_goes():
    def change(step):
        state, D = nn.struct(step=step), nn.linkdist(nn.gridtop(6))
        return nn.learnsom(
            np.zeros((6, 1)), 1, [], [], np.eye(6, 1), [], [], [], [], D, [], state
        ).ravel()

    assert_allclose(change(500), 0.46 * np.array([1, 0.5, 0.5, 0.5, 0, 0]))
    assert_allclose(change(4000), 0.005 * np.array([1, 0.5, 0, 0, 0, 0]))


def test_a_rule_names_the_argument_that_it_lacks_or_that_does_not_fit():
    with pytest.raises(ValueError, match="needs E, argument 7"):
        nn.learnp([], [[1], [2]])
    with pytest.raises(ValueError, match=r"E is 1x2.*samples in columns"):
        nn.learnp([], [[1], [2]], [], [], [], [], [1, 1])
