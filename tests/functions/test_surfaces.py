"""errsurf against its definition."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nntoolbox import errsurf


def test_each_entry_is_the_sum_of_squared_errors_of_one_neuron():
    p, t = np.linspace(-3, 3, 400), np.linspace(0, 1, 400)
    weights, biases = np.linspace(-1, 1, 13), np.linspace(-2, 2, 7)
    expected = [[sum((t - 1 / (1 + np.exp(-w * p - b))) ** 2) for w in weights] for b in biases]
    assert_allclose(errsurf([*p, 9], [*t, math.nan], weights, biases, "logsig"), expected)


@pytest.mark.parametrize(
    ("p", "name", "message"),
    [
        ([[1, 2], [3, 4]], "logsig", "single input"),
        ([1], "logsig", "1 samples"),
        ([1, 2], "logsg", "logsig"),
    ],
)
def test_a_bad_call_says_why(p, name, message):
    with pytest.raises(ValueError, match=message):
        errsurf(p, [0, 1], [0], [0], name)
