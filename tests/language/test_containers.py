"""cell, struct, colon and size."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import cell, colon, con2seq, size, struct


@pytest.mark.parametrize(
    ("args", "count", "last"),
    [
        ((-1, 0.05, 1), 41, 1),
        ((-0.975, 0.05, 0.975), 40, 0.975),
        ((0, 0.1, 0.3), 4, 0.3),
        ((0, 0.1, 0.7), 8, 0.7),
        ((0, 2, 5), 3, 4),
        ((5, -1.5, 0), 4, 0.5),
        ((3, 3), 1, 3),
    ],
)
def test_colon_includes_an_end_that_it_reaches(args, count, last):
    values = colon(*args)
    assert (values.shape, values[0], values[-1]) == ((count,), args[0], last)


@pytest.mark.parametrize("args", [(1, 0), (0, 0, 1), (0, -1, 1)])
def test_colon_can_be_empty(args):
    assert colon(*args).shape == (0,)


@given(st.integers(-500, 500), st.integers(1, 99), st.integers(0, 300))
def test_colon_counts_decimal_steps_exactly(start, step, steps):
    values = colon(start / 100, step / 100, (start + steps * step) / 100)
    assert_allclose(values, (start + step * np.arange(steps + 1)) / 100, atol=1e-13)


def test_a_symmetric_range_is_exactly_so():
    assert_array_equal(colon(-1, 0.05, 1), -colon(-1, 0.05, 1)[::-1])


@pytest.mark.parametrize(
    ("value", "shape"),
    [(3, (1, 1)), ([], (0, 0)), (np.ones(4), (1, 4)), ("abc", (1, 3)), (cell(2, 3), (2, 3))],
)
def test_size(value, shape):
    assert (size(value), size(value, 2), size(value, 3)) == (shape, shape[1], 1)


def test_a_cell_counts_from_1_down_its_columns():
    c = cell([1, 2, 3], [4, 5, 6])
    assert (c[2], c[1, 2], len(c)) == (4, 2, 6)
    assert (list(c), list(reversed(c))) == ([1, 4, 2, 5, 3, 6], [6, 3, 5, 2, 4, 1])
    assert list(c[2, colon(2, 3)]) == [5, 6]


@pytest.mark.parametrize("c", [cell([1, 2, 3]), con2seq([1, 2, 3])], ids=["loose", "packed"])
def test_a_cell_is_sliced_and_grown_as_in_matlab(c):
    tail = c[colon(2, len(c))]
    c[2], c[5] = 7, 9
    assert (list(tail), c[2], c[4].shape, c.shape) == ([2, 3], 7, (0, 0), (1, 5))
    for index, error in (
        (0, IndexError),
        (-1, IndexError),
        (6, IndexError),
        (slice(1, 3), TypeError),
    ):
        with pytest.raises(error):
            c[index]


def test_a_cell_keeps_its_own_copy():
    matrix = np.ones((2, 2))
    c = cell([matrix])
    twin = c.copy()
    matrix[:] = twin[1][:] = 0
    assert_array_equal(c[1], 1)


def test_a_struct_takes_fields_in_every_way():
    s = struct("P", 1, lambda_=2)
    s.T, s["keys"] = 3, 4
    assert vars(s) == vars(struct({"P": 1, "lambda": 2, "T": 3, "keys": 4}))
    assert s.lambda_ == s["lambda"] == 2
    with pytest.raises(AttributeError, match="Did you mean 'P'"):
        _ = s.p
