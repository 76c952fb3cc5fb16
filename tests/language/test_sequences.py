"""Conversions between matrices and sequences."""

import numpy as np
import pytest

from nntoolbox import cell, cell2mat, con2seq, concur, fromnndata, num2cell, seq2con, tonndata

M = [[1, 2, 3, 4], [5, 6, 7, 8]]


def test_con2seq_shares_the_columns_among_the_time_steps():
    assert repr(con2seq(M)) == "{[1; 5], [2; 6], [3; 7], [4; 8]}"
    sequence = con2seq(cell([M], [[9, 10, 11, 12]]), 2)
    assert repr(sequence) == "{[1 2; 5 6], [3 4; 7 8]; [9 10], [11 12]}"
    assert repr(seq2con(sequence)) == "{[1 2 3 4; 5 6 7 8]; [9 10 11 12]}"


def test_cell2mat_joins_blocks_of_any_fitting_sizes_and_strings():
    assert cell2mat(cell([1, [], [2, 3]], [[4, 5], 6, []])).tolist() == [[1, 2, 3], [4, 5, 6]]
    assert cell2mat(cell()).shape == (0, 0)
    assert cell2mat(cell(["train", "lm"])) == "trainlm"


@pytest.mark.parametrize(("dims", "shape"), [([], (2, 4)), (1, (1, 4)), (2, (2, 1))])
def test_cell2mat_undoes_num2cell(dims, shape):
    assert num2cell(M, dims).shape == shape
    assert cell2mat(num2cell(M, dims)).tolist() == M


def test_concur_repeats_each_column_of_a_cell():
    assert repr(concur(cell([[[1], [2]]], [3]), 2)) == "{[1 1; 2 2]; [3 3]}"


@pytest.mark.parametrize("convert", [con2seq, num2cell, tonndata])
def test_a_long_sequence_stays_packed_and_shares_no_memory(convert):
    x = np.zeros((2, 10**5))
    sequence = convert(x)
    copies = [x, cell2mat(sequence), seq2con(sequence)[1], fromnndata(sequence)]
    assert not any(np.shares_memory(sequence.blocks[0], copy) for copy in copies)


@pytest.mark.parametrize(
    ("columns", "cell_time", "expected"),
    [
        (True, False, "{[1; 3], [2; 4]}"),
        (False, False, "{[1; 2], [3; 4]}"),
        (False, True, "{[1 3; 2 4]}"),
    ],
)
def test_fromnndata_undoes_tonndata(columns, cell_time, expected):
    [y, wasMatrix] = tonndata([[1, 2], [3, 4]], columns, cell_time)
    assert repr(y) == expected
    assert fromnndata(y, wasMatrix, columns, cell_time).tolist() == [[1, 2], [3, 4]]


def test_samples_in_the_rows_of_a_cell_are_turned_into_columns():
    [y, wasMatrix] = tonndata(cell([[1, 2], [3, 4]]), False, True)
    assert repr(y) == "{[1; 2], [3; 4]}"
    assert repr(fromnndata(y, wasMatrix, False, True)) == "{[1 2], [3 4]}"


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (cell2mat, (M,), "needs a cell"),
        (cell2mat, (cell([1, M]),), "1 rows and some 2"),
        (seq2con, (cell([1, M]),), "1x1 and 2x4"),
        (con2seq, (M, 3), "4 columns .* 3 time steps"),
        (concur, ([1, 2], 3), "column"),
    ],
)
def test_a_bad_call_says_why(function, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        function(*arguments)
