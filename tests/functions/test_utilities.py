"""The small functions on data, against paper."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox
from nntoolbox import (
    cell,
    cell2mat,
    combvec,
    gadd,
    gdivide,
    gmultiply,
    gsubtract,
    ind2vec,
    meanabs,
    meansqr,
    minmax,
    nngenc,
    nntwarn,
    normc,
    normr,
    quant,
    sumabs,
    sumsqr,
    vec2ind,
)
from nntoolbox.unavailable import UNAVAILABLE

nan = np.nan


def test_minmax_skips_nans_and_spans_all_time_steps():
    assert_array_equal(minmax([[3, nan, -1], [nan] * 3]), [[-1, 3], [nan, nan]])
    assert minmax(cell([[[1], [5]], [[2], [4]]])).tolist() == [[1, 2], [4, 5]]
    assert [ranges.tolist() for ranges in minmax(cell([1, 2], [4, 3]))] == [[[1, 2]], [[3, 4]]]


def test_class_numbers_count_from_1():
    vectors = ind2vec(cell([[2, 1], [1, 1]]), 3)
    assert cell2mat(vectors).tolist() == [[0, 1, 1, 1], [1, 0, 0, 0], [0, 0, 0, 0]]
    [ind, n] = vec2ind(vectors)
    assert (ind[1].tolist(), ind[2].tolist(), n) == ([[2, 1]], [[1, 1]], 3)


def test_vec2ind_takes_the_first_of_the_largest_known_values():
    assert_array_equal(vec2ind([[0.5, nan, nan], [0.5, -9, nan]]), [[1, 2, nan]])


def test_combvec_varies_its_first_argument_fastest():
    a, b, c = [[1, 2], [3, 4]], [5, 6, 7], [8, 9]
    expected = [[*x, y, z] for z, y, x in itertools.product(c, b, zip(*a, strict=True))]
    assert combvec(a, b, c).T.tolist() == expected


def test_unit_length_holds_for_zeros_and_at_the_ends_of_the_range():
    rows = np.array([[3e300, 4e300], [3e-300, -4e-300], [0, 0]])
    expected = np.array([[0.6, 0.8], [0.6, -0.8], [0.5**0.5] * 2])
    assert_allclose(normr(rows), expected)
    assert_allclose(normc(rows.T), expected.T)


def test_quant_rounds_halves_away_from_zero():
    assert quant([0.5, 2.5, -2.5, 0.49999999999999994]).tolist() == [[1, 3, -3, 0]]
    assert_allclose(quant([1.333, 4.756, -3.897], 0.1), [[1.3, 4.8, -3.9]])


@pytest.mark.parametrize(
    ("function", "expected"), [(sumsqr, 25), (sumabs, 7), (meansqr, 12.5), (meanabs, 3.5)]
)
def test_sums_and_means_leave_out_nans(function, expected):
    assert function(cell([[3, nan], -4]), nargout=2) == (expected, 2)


def test_generalised_arithmetic_repeats_single_rows_columns_and_items():
    assert cell2mat(gadd(cell([1, 2]), cell([10], [20]))).tolist() == [[11, 12], [21, 22]]
    assert gsubtract([[1], [2]], cell([[1, 2], [3, 4]]))[2].tolist() == [[-2, -3], [-1, -2]]
    assert gmultiply([1, 2], 3).tolist() == [[3, 6]]
    assert gdivide([1, 6], [0, 3]).tolist() == [[np.inf, 2]]


def test_nngenc_scatters_points_round_centres_inside_the_bounds():
    points = nngenc([[0, 10], [100, 110]], 2, 500, 0.1).reshape(2, 500, 2)
    # The first four uniform draws are 0.8147, 0.9058, 0.1270 and 0.9134.
    assert_allclose(points.mean(axis=1), [[8.147, 1.270], [109.058, 109.134]], atol=0.02)
    assert_allclose(points.std(axis=1), 0.1, atol=0.01)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (minmax, ([],), "no samples"),
        (ind2vec, ([0, 1],), r"ind \+ 1"),
        (ind2vec, ([[1], [2]],), r"ind\.T"),
        (ind2vec, ([1, 3], 2), "at least 3"),
        (ind2vec, ([1e15],), "classes"),
        (combvec, [range(1000)] * 5, "combinations"),
        (quant, (1, 0), "not 0"),
        (gadd, ([1, 2], [1, 2, 3]), "matrices are 1x2 and 1x3"),
        (gadd, (cell([1, 2]), cell([1, 2, 3])), "cells are 1x2 and 1x3"),
        (nngenc, ([1, 2, 3], 2, 2), "min, max"),
        (nntwarn, ("no",), "off"),
    ],
)
def test_a_bad_call_says_why(function, arguments, message):
    with pytest.raises((ValueError, MemoryError), match=message):
        function(*arguments)


def test_what_needs_matlab_itself_says_so():
    assert {"gensim", "nntool", "bodyfat_dataset"} < set(UNAVAILABLE)
    for name in UNAVAILABLE:
        with pytest.raises(NotImplementedError, match=f"{name} is not available.*MATLAB"):
            getattr(nntoolbox, name)()
