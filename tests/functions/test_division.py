"""Division of samples, against splits that MATLAB saved and against paper."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox import (
    cell,
    cell2mat,
    divideblock,
    divideind,
    divideint,
    dividerand,
    dividetrain,
    dividevec,
    rand,
    struct,
)
from nntoolbox.functions.division import DIVISIONS
from nntoolbox.language.messages import ToolboxWarning


def lists(arrays):
    return [array.tolist() for array in arrays]


def test_dividerand_repeats_a_split_that_matlab_saved():
    rand(1, 1676 + 13 * 10 + 10)  # Earlier draws, then the weights of a 13-10-1 tansig network.
    [_, valInd, testInd] = dividerand(44)
    assert valInd.tolist() == [4, 6, 8, 19, 26, 28, 43]
    assert testInd.tolist() == [1, 5, 9, 18, 36, 37, 38]


def test_half_a_sample_is_rounded_up_as_in_a_saved_record():
    assert [part.size for part in dividerand(1030, nargout=3)] == [720, 155, 155]


@pytest.mark.parametrize("name", ["dividerand", "divideblock", "divideint"])
@given(count=st.integers(0, 50), ratios=st.tuples(*[st.integers(0, 9)] * 3).filter(any))
def test_every_sample_is_in_one_sorted_set_of_about_its_share(name, count, ratios):
    division = DIVISIONS[name]
    sets = division.split(count, struct(dict(zip(division.defaults, ratios, strict=True))))
    assert sorted(np.concatenate(sets)) == list(range(count))
    for positions, ratio in zip(sets, ratios, strict=True):
        assert positions.tolist() == sorted(positions)
        assert abs(positions.size - count * ratio / sum(ratios)) <= 1


def test_the_fixed_divisions():
    assert lists(divideblock(6, 3, 2, 1, nargout=3)) == [[1, 2, 3], [4, 5], [6]]
    assert lists(divideint(6, 1, 1, 1, nargout=3)) == [[1, 4], [2, 5], [3, 6]]
    assert lists(divideind(6, [4, 1], [], 6, nargout=3)) == [[1, 4], [], [6]]
    assert lists(dividetrain(2, nargout=3)) == [[1, 2], [], []]


def test_given_data_it_divides_60_20_20_and_returns_the_parts_first():
    # randperm(5) is 3 5 1 2 4 in a fresh session.
    parts = dividerand([10, 20, 30, 40, 50], nargout=6)
    assert lists(parts) == [[[10, 30, 50]], [[20]], [[40]], [1, 3, 5], [2], [4]]
    [_, valV] = divideind(cell([[1, 2, 3], [4, 5, 6]]), 1, [2, 3])
    assert (valV.shape, cell2mat(valV).tolist()) == ((1, 2), [[2, 3, 5, 6]])


def test_dividevec_keeps_inputs_with_their_targets():
    p = np.arange(1, 11)
    parts = dividevec(p, -p, 0.3, 0.1, nargout=3)
    assert [part.indices.size for part in parts] == [6, 3, 1]
    for part in parts:
        assert part.P.tolist() == (-part.T).tolist() == [part.indices.tolist()]


def test_indices_past_the_data_are_dropped_with_a_warning():
    with pytest.warns(ToolboxWarning, match="only 3 samples"):
        assert divideind(3, [2, 3, 4]).tolist() == [2, 3]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dividerand(9, 1, -1, 0), "at least 0"),
        (lambda: dividerand(9, nargout=6), "Give it the data"),
        (lambda: divideind(9, [0, 1]), "trainInd holds 0"),
        (lambda: dividevec([1, 2], [1, 2, 3], 0.5), "2 samples.* 3"),
        (lambda: dividevec([1, 2], [1, 2], 20, 20), "at most 1"),
    ],
)
def test_a_bad_call_says_why_and_draws_nothing(call, message):
    with pytest.raises(ValueError, match=message):
        call()
    assert rand() == pytest.approx(0.814723686393179)
