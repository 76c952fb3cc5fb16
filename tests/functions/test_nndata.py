"""Cutting and joining data, against numpy's indexing of one array that holds it all."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn

WHOLE = np.arange(60.0).reshape(5, 4, 3)  # Elements, time steps, samples.


def as_cell(whole, cut=2):
    parts = [part for part in (whole[:cut], whole[cut:]) if len(part)]
    return nn.cell(*([part[:, step] for step in range(whole.shape[1])] for part in parts))


def assert_same(got, expected):
    assert got.shape == expected.shape
    for ours, theirs in zip(got, expected, strict=True):
        assert_array_equal(ours, theirs, strict=True)


def test_sizes():
    x = as_cell(WHOLE)
    [N, *counts] = nn.nnsize(x)
    assert (N.tolist(), counts) == ([[2], [3]], [3, 4, 2])
    assert nn.nnsize(np.ones((6, 7)), nargout=4) == (6, 7, 1, 1)
    assert (nn.numfinite([1, np.inf, np.nan, 2]), nn.numnan([1, np.inf, np.nan, 2])) == (2, 1)
    assert_array_equal(nn.nncell2mat(x), WHOLE.reshape(5, 12))


@pytest.mark.parametrize(("name", "axis"), [("timesteps", 1), ("samples", 2)])
def test_get_set_and_cat_along_an_axis(name, axis):
    get, put, cat = (getattr(nn, verb + name) for verb in ("get", "set", "cat"))
    x, part, changed = as_cell(WHOLE), WHOLE.take([2, 0], axis), WHOLE.copy()
    changed.swapaxes(0, axis)[[2, 0]] *= -1
    assert_same(get(x, [3, 1]), as_cell(part))
    assert_same(put(x, [3, 1], as_cell(-part)), as_cell(changed))
    assert_same(cat(x, as_cell(part)), as_cell(np.concatenate([WHOLE, part], axis)))
    assert_same(x, as_cell(WHOLE))
    with pytest.raises(IndexError, match=r"There is no .* 9"):
        get(x, 9)


def test_elements_are_counted_through_the_signals():
    x, changed = as_cell(WHOLE), WHOLE.copy()
    changed[[1, 4]] *= -1
    assert_same(nn.getelements(x, [2, 5]), as_cell(WHOLE[[1, 4]]))
    assert_same(nn.setelements(x, [2, 5], as_cell(-WHOLE[[1, 4]])), as_cell(changed))
    assert_same(nn.catelements(nn.getsignals(x, 1), nn.getsignals(x, 2)), as_cell(WHOLE, 5))
    assert_same(nn.catsignals(as_cell(WHOLE[:2]), as_cell(WHOLE[2:], 3)), x)
    assert_same(nn.setsignals(x, 2, as_cell(WHOLE[:1])), as_cell(WHOLE[[0, 1, 0]]))
    assert_array_equal(nn.tapdelay(x, 2, 4, [0, 2]), np.vstack([WHOLE[2:, 3], WHOLE[2:, 1]]))


def test_unequal_sequences_are_padded_only_on_request():
    long, short = nn.cell([1, 2, 3]), nn.cell([4])
    assert_same(
        nn.catsamples(nn.cell(), long, short, "pad", 0), nn.cell([[1.0, 4], [2.0, 0], [3.0, 0]])
    )
    with pytest.raises(ValueError, match="add 'pad'"):
        nn.catsamples(long, short)


def test_new_data():
    assert_same(nn.cellmat(2, 4, 2, 3, 7), as_cell(np.full((4, 4, 3), 7.0)))
    nn.setdemorandstream(5)
    drawn = nn.extendts(nn.nndata(2, 3, 1), 1)
    assert_array_equal(nn.cell2mat(drawn), np.random.RandomState(5).rand(6, 2).T)


@pytest.mark.parametrize("flag", ["none", "biased", "unbiased", "coeff"])
def test_nncorr_is_numpys_correlation(flag):
    a, b = nn.randn(2, 9), nn.randn(1, 9)
    norms = np.linalg.norm(a[1]) * np.linalg.norm(b)
    divisor = {"none": 1, "biased": 9, "unbiased": 9 - abs(np.arange(-3, 4)), "coeff": norms}[flag]
    expected = np.correlate(a[1], b[0], "full")[5:12] / divisor
    assert_allclose(nn.nncorr(a[1], b, 3, flag), [expected])
    assert_allclose(nn.nncorr(nn.con2seq(a), nn.con2seq(b), 3, flag)[2, 1], [expected])


def test_small_functions():
    assert list(nn.gnegate(nn.gsqrt(nn.cell([4, 9])))) == [-2, -3]
    assert_allclose(np.linalg.norm(nn.pnormc(nn.rand(3, 5), 2), axis=0), 2)
    assert 0.009 < abs(nn.randsmall(20, 20)).max() <= 0.01
    neighbours = (nn.linkdist(nn.tritop(7, 6)) == 1).sum(axis=0).reshape(6, 7)
    assert (neighbours[1:-1, 1:-1] == 3).all()
    n = nn.randn(3, 4)
    assert_allclose(nn.radbasn(n), nn.radbas(n) / nn.radbas(n).sum(axis=0))
    assert_allclose(nn.radbasn([[100], [200]]), [[1], [0]])


def test_the_other_forms_of_the_processing_functions():
    x = np.array([[0, 4, 8], [1, 1, 1], [1, 2, np.inf]])
    [y, ps] = nn.mapminmax(x)
    assert_allclose(nn.mapminmax("dy_dx", x, y, ps)[2], np.diag([0.25, 1, 1]))
    assert_allclose(nn.mapminmax("dx_dy", x, y, ps)[1], np.diag([4, 1, 1]))
    assert nn.mapminmax("dx", x, y, ps).shape == (3, 3, 3)
    assert (nn.fixunknowns("name"), nn.mapstd("pdefaults").ystd) == ("Fix Unknowns", 1)
    [y, ps] = nn.removerows(x, [1, 3])
    assert_array_equal(nn.removerows.reverse(y, ps), [[np.nan] * 3, [1] * 3, [np.nan] * 3])
    assert_array_equal(nn.lvqoutputs(x), x)
