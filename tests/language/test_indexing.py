import numpy as np
import pytest
from numpy.testing import assert_array_equal

from nntoolbox import at, cell, colon

A = np.array([[1.0, 2, 3], [4, 5, 6]])


def test_one_index_counts_down_the_columns_from_one():
    assert [at(A)[k] for k in range(1, 7)] == [1, 4, 2, 5, 3, 6]


def test_a_column_stays_a_column_and_is_a_copy():
    column = at(A)[:, 2.0]
    assert_array_equal(column, [[2.0], [5.0]], strict=True)
    assert not np.shares_memory(column, A)


def test_a_vector_keeps_its_direction():
    assert at(colon(1, 5))[[[2], [3]]].shape == (1, 2)
    assert at(A[:, :1])[[1, 2]].shape == (2, 1)


def test_text_and_cells_are_indexed_too():
    assert at("tansig")[colon(1, 3)] == "tan"
    assert list(at(cell(["a", "b"]))[2]) == ["b"]


@pytest.mark.parametrize(
    ("index", "message"),
    [(0, "starts at 1"), (1.5, "whole"), (7, "2x3"), ((3, 1), "position 1"), (slice(2), "colon")],
)
def test_a_bad_index_is_explained(index, message):
    with pytest.raises((IndexError, TypeError), match=message):
        at(A)[index]


def test_assignment_is_in_place_and_checks_the_shape():
    array = A.copy()
    at(array)[:, 1] = [7, 8]
    with pytest.raises(ValueError, match="1x3"):
        at(array)[:, 2] = [1, 2, 3]
    assert_array_equal(array, [[7, 2, 3], [8, 5, 6]])
