"""regression, confusion and roc, against Octave and paper."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from nntoolbox import con2seq, confusion, ind2vec, regression, roc

nan = np.nan


@pytest.mark.parametrize("unit", [1, 1e200, 1e-200])
def test_regression_agrees_with_octaves_polyfit_and_corr(unit):
    t, y = unit * np.array([[1.5, -2, 4, 0.25, 7, 3, nan, 8], [-1, -3, 2, 0, 6, 1, 5, nan]])
    [r, m, b] = regression(con2seq(t), con2seq(y))
    assert_allclose([r, m, b / unit], [0.963062162821076, 0.943436499466382, -1.328708644610459])


def test_regression_fits_each_row_or_all_as_one():
    t, y = [[0, 1], [2, 3]], [[1, 3], [3, 1]]
    assert_allclose(regression(t, y, nargout=3), [[[1], [-1]], [[2], [-2]], [[1], [7]]])
    assert_allclose(regression(t, y, "one", nargout=3), [0, 0, 2])


def test_constant_data_have_no_correlation():
    assert_allclose(regression([0.1] * 3, [1, 2, 3], nargout=3), [nan, nan, nan])
    assert_allclose(regression([1, 2, 3], [0.1] * 3, nargout=3), [nan, 0, 0.1])


def test_confusion_counts_targets_down_and_outputs_across():
    y = ind2vec([1, 2, 2, 2, 1, 3], 3)
    y[0, 5] = nan
    [c, cm, ind, per] = confusion(ind2vec([1, 1, 1, 2, 3, 3]), y)
    assert (c, cm.tolist()) == (0.6, [[1, 2, 0], [0, 1, 0], [1, 0, 0]])
    assert (ind[1, 2].tolist(), ind[3, 1].tolist(), ind[2, 1].size) == ([[2, 3]], [[5]], 0)
    assert_allclose(per, [[2 / 3, 1 / 2, 1 / 2, 1 / 3], [0, 2 / 3, 1 / 3, 1], [1 / 5, 0, 0, 4 / 5]])


def test_one_row_is_two_classes_with_the_ones_first():
    [_, cm] = confusion([1, 1, 1, 0], [0.5, 0.9, 0.49, 0.2])
    assert cm.tolist() == [[2, 1], [0, 1]]


@given(*[st.lists(st.integers(-2, 6), min_size=1, max_size=8)] * 2)
def test_the_area_under_roc_is_the_chance_that_a_member_scores_higher(members, others):
    t = [1] * len(members) + [0] * len(others)
    [tpr, fpr] = roc(t, np.array(members + others) / 4)
    chance = np.mean([(a > b) + (a == b) / 2 for a in members for b in others])
    assert np.trapezoid(tpr[0], fpr[0]) == pytest.approx(chance)


def test_roc_gives_a_cell_for_several_classes():
    [tpr, fpr, thresholds] = roc([[1, 0, nan], [0, 1, 1]], [[0.8, 0.3, 0.5], [0.7, 0.2, nan]])
    assert thresholds[1].tolist() == [[1, 0.8, 0.3, 0]]
    assert (tpr[2].tolist(), fpr[2].tolist()) == ([[0, 0, 1, 1]], [[0, 1, 1, 1]])


@pytest.mark.parametrize(
    ("function", "t", "y", "message"),
    [
        (regression, [1, 2], [[1], [2]], "1x2.*2x1"),
        (regression, [], [], "no samples"),
        (confusion, [1, 2, 3], [1, 2, 3], "ind2vec"),
        (confusion, [[1, 1], [0, 1]], [[1, 1], [0, 1]], "Column 2"),
        (roc, [-1, 1], [0, 1], "0 or 1"),
    ],
)
def test_a_bad_call_says_why(function, t, y, message):
    with pytest.raises(ValueError, match=message):
        function(t, y)
