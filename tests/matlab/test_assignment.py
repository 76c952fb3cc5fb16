import numpy as np
import pytest
from numpy.testing import assert_array_equal

from nntoolbox import cell
from nntoolbox.matlab import ix, put


def address(array):
    return array.__array_interface__["data"][0]


@pytest.mark.parametrize("where", [3, ix[2, 2], ix[:, 1], [1, 4], np.eye(2) > 0], ids=range(5))
def test_assigning_inside_an_array_does_not_copy_it(where):
    array = np.zeros((2, 2))
    assert put(array, where, 1.0) is array
    assert array.any()


@pytest.mark.parametrize(
    "step",
    [
        lambda x, k: put(x, k, k),
        lambda x, k: put(x, ix[k, :], [k, 0]),
        lambda x, k: put(x, 2 * k, k),
    ],
)
def test_an_array_that_grows_in_a_loop_is_seldom_moved(step):
    array, moves = step(step([], 1), 2), 0
    for k in range(3, 2001):
        before, array = address(array), step(array, k)
        moves += address(array) != before
    assert moves < 25
    assert array.sum() == 2000 * 2001 / 2


def test_a_cell_that_grows_in_a_loop_is_seldom_moved():
    items, moves = cell([0]), 0
    for k in range(2, 2001):
        before = address(items.items)
        items[k] = k
        moves += address(items.items) != before
    assert moves < 25


def test_a_failed_assignment_leaves_the_array_as_it_was():
    array = put(put([], ix[1, :], [1, 2]), ix[2, :], [3, 4])
    with pytest.raises(ValueError, match="1x3"):
        put(array, ix[3, :], [5, 6, 7])
    assert_array_equal(put(array, ix[4, 1], 9), [[1, 2], [3, 4], [0, 0], [9, 0]])
