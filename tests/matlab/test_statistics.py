"""The Statistics Toolbox's functions, against closed forms."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import matlab as m
from nntoolbox import randn, rng

TRIANGLE = [[0, 0], [3, 0], [0, 4]]
LABELS = np.repeat([1.0, 2.0], [30, 10])[:, None]


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("normpdf", (3, 1, 2), math.exp(-0.5) / 2 / math.sqrt(math.tau)),
        ("normcdf", (3, 1, 2), (1 + math.erf(0.5**0.5)) / 2),
        ("norminv", ((1 + math.erf(0.5**0.5)) / 2, 1, 2), 3),
        ("lognpdf", (math.e, 1, 2), 1 / (2 * math.e * math.sqrt(math.tau))),
        ("unifpdf", ([0, 2], 1, 5), [[0, 0.25]]),
        ("exppdf", (2, 2), math.exp(-1) / 2),
        ("tcdf", (1, 1), 0.75),
        ("tinv", (0.75, 1), 1),
        ("chi2cdf", (2, 2), 1 - math.exp(-1)),
        ("chi2inv", (1 - math.exp(-1), 2), 2),
        ("mvnpdf", ([2, 1], [1, 1], [[2, 1], [1, 2]]), math.exp(-1 / 3) / math.tau / 3**0.5),
        ("pdist", (TRIANGLE,), [[3, 4, 5]]),
        ("pdist", (TRIANGLE, "minkowski", 1), [[3, 4, 7]]),
        ("pdist", (TRIANGLE, "mahalanobis"), [[2, 2, 2]]),
        ("squareform", ([3, 4, 5],), [[0, 3, 4], [3, 0, 5], [4, 5, 0]]),
        ("xcorr", ([1, 2, 3], [1, 1]), [[0, 1, 3, 5, 3]]),
        ("xcorr", ([1, 2, 3], 1, "coeff"), [[8 / 14, 1, 8 / 14]]),
        ("iqr", ([1, 2, 3, 4],), 2),
        ("quantile", ([1, 2, 3, 4], 3), [[1.5, 2.5, 3.5]]),
    ],
)
def test_value(name, arguments, expected):
    assert_allclose(getattr(m, name)(*arguments), expected, atol=1e-12)


def test_pca_finds_the_axes_of_a_cross():
    axes, scores = np.array([[0.6, 0.8], [0.8, -0.6]]), np.array([[2, 0], [-2, 0], [0, 1], [0, -1]])
    found = m.pca(scores @ axes.T + [5, 7], nargout=6)
    expected = axes, scores, [[8 / 3], [2 / 3]], [[1.5]] * 4, [[80], [20]], [[5, 7]]
    for ours, theirs in zip(found, expected, strict=True):
        assert_allclose(ours, theirs, atol=1e-12)


def test_regress_gives_the_textbook_s_intervals():
    x = [[1, -1], [1, -1], [1, 1], [1, 1]]
    b, intervals, residuals, _, fit = m.regress([[0], [2], [4], [6]], x, 0.5, nargout=5)
    reach = (2 / 4) ** 0.5 * (2 / 3) ** 0.5  # The standard error, and t at 0.75 for 2 degrees.
    assert_allclose(intervals, [[3 - reach, 3 + reach], [2 - reach, 2 + reach]])
    assert_allclose(np.vstack([b, residuals]).ravel(), [3, 2, -1, 1, -1, 1])
    assert_allclose(fit, [[0.8, 8, 1 - 0.8**0.5, 2]])


def test_kmeans_parts_two_groups_and_passes_over_nan():
    which, centres, sums = m.kmeans([[0], [2], [np.nan], [10], [14]], 2, "Replicates", 3, nargout=3)
    order = np.argsort(centres.ravel())
    assert_array_equal(which.ravel(), np.array([*order + 1, np.nan])[[0, 0, 2, 1, 1]])
    assert_array_equal(np.hstack([centres, sums])[order], [[1, 2], [12, 8]])


def test_mvnrnd_scales_randn_by_the_cholesky_factor():
    drawn = m.mvnrnd([[1], [2]], [[4, 2], [2, 10]], 3)
    rng("default")
    assert_allclose(drawn, randn(3, 2) @ [[2, 1], [0, 3]] + [1, 2])


def test_samples_follow_their_weights_and_their_replacement():
    assert sorted(m.randsample([4, 5, 6], 3).flat) == [4, 5, 6]
    assert m.randsample(3, 4000, True, [1, 0, 3]).mean() == pytest.approx(2.5, abs=0.05)
    rows, places = m.datasample(TRIANGLE, 2, "Replace", False, "Weights", [1, 0, 1], nargout=2)
    assert_array_equal(rows[np.argsort(places.ravel())], [[0, 0], [0, 4]])


def test_folds_cover_each_observation_once_and_keep_the_shares_of_the_classes():
    partition = m.cvpartition(LABELS, "KFold", 5)
    masks = np.hstack([m.test(partition, k + 1) for k in range(5)])
    assert_array_equal(masks.sum(1), 1)
    assert_array_equal(masks[30:].sum(0), 2)
    assert_array_equal(partition.TestSize, [[8] * 5])
    assert_array_equal(m.training(partition, 2), ~masks[:, [1]])


def test_a_holdout_keeps_the_shares_of_the_classes():
    held = m.cvpartition(LABELS, "HoldOut", 0.2).test()
    assert (held[:30].sum(), held[30:].sum()) == (6, 2)


def test_the_seed_decides_the_folds():
    first, second = m.crossvalind("Kfold", 20, 4), m.crossvalind("Kfold", 20, 4)
    rng("default")
    assert_array_equal(m.crossvalind("Kfold", 20, 4), first)
    assert (first != second).any()
    assert_array_equal(np.bincount(first.astype(int).ravel()), [0, 5, 5, 5, 5])
