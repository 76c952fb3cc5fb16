"""The processing functions, classic and later, against paper, Octave and saved settings."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import loadmat

import nntoolbox
from nntoolbox import (
    cell,
    cell2mat,
    con2seq,
    fixunknowns,
    mapminmax,
    mapstd,
    postmnmx,
    poststd,
    premnmx,
    prepca,
    prestd,
    processpca,
    removeconstantrows,
    struct,
    tramnmx,
    trapca,
    trastd,
)
from nntoolbox.functions.processing_steps import PROCESSES
from nntoolbox.language.messages import ToolboxWarning

nan = np.nan
X = np.array([[1.5, -2, 4, 0.25, 7, 3], [10, 30, 20, 50, 40, 90], [-1, -3, 2, 0, 6, 1]])
DATA = arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-9, 9).map(float))


def test_mapminmax_leaves_constant_rows_and_nans():
    [y, ps] = mapminmax([[1, 2, nan, 5], [3, 3, 3, 3], [nan] * 4])
    assert_array_equal(y, [[-1, -0.5, nan, 1], [3, 3, 3, 3], [nan] * 4])
    assert_array_equal(mapminmax("apply", [[9], [4], [2]], ps), [[3], [4], [2]])
    assert_array_equal(mapminmax.reverse([[0], [4], [2]], ps), [[3], [4], [2]])


@pytest.mark.parametrize(
    "given", [(0,), (0, 1), (0, []), (struct(ymin=0),), ({"ymin": 0},), ("ymin", 0, "ymax", 1)]
)
def test_parameters_come_in_any_of_matlabs_forms(given):
    assert_array_equal(mapminmax([2, 3, 6], *given), [[0, 0.25, 1]])


def test_edited_settings_take_effect():
    [_, ps] = mapminmax([2, 3, 6])
    ps.ymin = 0
    assert_array_equal(mapminmax("apply", [2, 4], ps), [[0, 0.5]])
    assert_array_equal(mapminmax([1, 2, 5], ps), [[0, 0.25, 1]])


def test_one_scaling_serves_any_number_of_rows():
    [_, ps] = mapminmax([0, 10])
    assert_array_equal(mapminmax("reverse", [[-1], [0]], ps), [[0], [5]])


def test_mapstd_divides_by_q_minus_1_over_the_known_values():
    # The mean of three 0.1s is not 0.1 in floating point.
    y = mapstd([[2, nan, 4, 6], [0.1, 0.1, 0.1, nan]], ymean=10, ystd=3)
    assert_allclose(y, [[7, nan, 10, 13], [0.1, 0.1, 0.1, nan]])


def test_prestd_and_prepca_agree_with_octave():
    [pn, _, stdp] = prestd(X)
    assert_allclose(stdp[:, 0], [3.124166555525916, 28.2842712474619, 3.060501048303474])
    assert_allclose(pn[:, 0], [-0.253400915923127, -1.060660171779821, -0.599030454294274])
    # The components hold 0.666, 0.322 and 0.0118 of the variance.
    assert [len(prepca(pn, share)) for share in (0.011, 0.012, 0.32, 0.33)] == [3, 2, 2, 1]
    [ptrans, transMat] = prepca(pn, 0.02)
    axes = [
        [0.692004800081646, 0.187271757308465, 0.697179062779828],
        [0.161078961178072, -0.981472768354576, 0.103753425216699],
    ]
    assert_allclose(transMat * np.sign(transMat[:, :1]), axes)
    assert_allclose(ptrans, transMat @ pn)
    assert_allclose(trapca(pn[:, :2], transMat), ptrans[:, :2])
    assert_allclose(processpca(pn, 0.02), ptrans)


def test_removeconstantrows_takes_a_tolerance():
    [y, ps] = removeconstantrows([[1, 2], [0, 9], [4, nan]], 1)
    assert y.tolist() == [[0, 9]]
    assert (ps.keep.tolist(), ps.remove.tolist()) == ([[2]], [[1, 3]])
    assert removeconstantrows("reverse", 7, ps).tolist() == [[1.5], [7], [4]]


def test_fixunknowns_puts_each_flag_under_its_row():
    x = [[1, nan, 5], [7, 8, 9], [nan, nan, nan]]
    [y, ps] = fixunknowns(x)
    assert y.tolist() == [[1, 3, 5], [1, 0, 1], [7, 8, 9], [0, 0, 0], [0, 0, 0]]
    assert ps.shift.tolist() == [[0, 1, 1]]
    assert_array_equal(fixunknowns("reverse", y, ps), x)


@pytest.mark.parametrize("name", PROCESSES)
@given(x=DATA)
def test_reverse_undoes_apply_on_matrices_and_sequences(name, x):
    function = getattr(nntoolbox, name)
    x.flags.writeable = False
    [y, ps] = function(x)
    assert y.shape == (ps.yrows, x.shape[1])
    assert not np.shares_memory(x, y)
    assert_allclose(function("reverse", y, ps), x, atol=1e-12)
    sequence = function(cell(list(con2seq(x))))
    assert sequence.shape == (1, x.shape[1])
    assert_allclose(cell2mat(sequence), y, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mapminmax", "scales [1 3], [5 5] to [-1 1]"),
        ("mapstd", "scales (mean 2, std 1), (mean 5, std 0) to (mean 0, std 1)"),
        ("removeconstantrows", "drops row 2 (always 5)"),
        ("fixunknowns", "fills in and flags the NaNs of row 2"),
        ("processpca", "keeps 2 of 2 principal components"),
    ],
)
def test_each_step_describes_itself(name, expected):
    [_, ps] = getattr(nntoolbox, name)([[1, 2, 3], [5, nan, 5]])
    assert PROCESSES[name].describe(ps) == expected


def as_struct(record):
    fields = {name: record[name].item() for name in record.dtype.names}
    return struct({k: v.item() if k == "name" else v.astype(float) for k, v in fields.items()})


def saved_input(shared, file):
    variables = loadmat(shared / "matfiles" / file)
    saved = variables["net"]["inputs"].item()[0, 0]
    return variables, saved, [as_struct(step) for step in saved["processSettings"].item().flat]


@pytest.mark.parametrize("file", ["v6_newff_trainlm.mat", "v7_elman.mat", "v8_trainbr_record.mat"])
def test_the_settings_of_saved_networks_take_their_ranges_to_plus_and_minus_1(shared, file):
    _, saved, steps = saved_input(shared, file)
    x = ranges = saved["range"].item().astype(float)
    for settings in steps:
        assert PROCESSES[settings.name].describe(settings)
        x = PROCESSES[settings.name].apply(x, settings)
    assert_allclose(x, [[-1, 1]] * len(x))
    for settings in reversed(steps):
        x = getattr(nntoolbox, settings.name)("reverse", x, settings)
    assert_allclose(x, ranges, atol=1e-12)


@pytest.mark.parametrize("file", ["v6_newff_trainlm.mat", "v8_trainbr_record.mat"])
def test_settings_are_those_that_matlab_saved_for_the_same_data(shared, file):
    variables, saved, steps = saved_input(shared, file)
    x = variables["p"] if "p" in variables else saved["exampleInput"].item()
    for expected in steps:
        [x, settings] = getattr(nntoolbox, expected.name)(x)
        for field in set(expected) - {"name", "recreate"}:
            assert_allclose(
                np.ravel(settings[field]), expected[field].ravel(), 1e-13, 0, True, field
            )


def test_premnmx_scales_inputs_and_targets_and_postmnmx_goes_back():
    p, t = [[-10, -5, 10], [0, 3, 4]], [0, 7, -1]
    [pn, minp, maxp, tn, mint, maxt] = premnmx(p, t)
    assert (pn.tolist(), tn.tolist()) == ([[-1, -0.5, 1], [-1, 0.5, 1]], [[-0.75, 1, -1]])
    assert (minp.tolist(), maxp.tolist()) == ([[-10], [0]], [[10], [4]])
    assert tramnmx([[20], [2]], minp, maxp).tolist() == [[2], [0]]
    [p2, t2] = postmnmx(pn, minp, maxp, tn, mint, maxt)
    assert (p2.tolist(), t2.tolist()) == (p, [t])


def test_poststd_and_trastd_use_the_statistics_of_prestd():
    [pn, meanp, stdp, tn, meant, stdt] = prestd([2, 4, 6], [0, 10, 20])
    assert trastd([10], meanp, stdp) == 3
    [p, t] = poststd(pn, meanp, stdp, tn, meant, stdt)
    assert_allclose(np.vstack([p, t]), [[2, 4, 6], [0, 10, 20]])


@pytest.mark.parametrize(("pre", "post"), [(premnmx, postmnmx), (prestd, poststd)])
def test_the_classic_functions_warn_of_a_constant_row_and_leave_it(pre, post):
    with pytest.warns(ToolboxWarning, match=r"constant.*\[2\]"):
        [pn, first, second] = pre([[1, 2, 3], [5, 5, 5]])
    assert pn.tolist() == [[-1, 0, 1], [5, 5, 5]]
    assert post(pn, first, second).tolist() == [[1, 2, 3], [5, 5, 5]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda ps: mapminmax("apply", X.T, ps), "6 rows, but .* 3"),
        (lambda ps: mapminmax("apply", X), r"'apply', x, ps"),
        (lambda ps: mapstd("apply", X, ps), r"\[y, ps\] = mapstd"),
        (lambda ps: mapminmax(X, 1, 0), "ymin must be below ymax"),
        (lambda ps: mapminmax(X, 0, 1, 2), "3 parameters"),
        (lambda ps: mapminmax(X, ymn=0), "Did you mean 'ymin'"),
        (lambda ps: mapminmax([[1, 2], [-1e308, 1e308]]), "Row 2 .* too large"),
        (lambda ps: mapminmax(cell([1, 2], [3, 4])), "one by one"),
        (lambda ps: prepca(X, 2), "fraction"),
        (lambda ps: premnmx(X, nargout=6), "without t"),
        (lambda ps: postmnmx(X, ps.xmin, ps.xmax, nargout=2), "needs tn, mint, maxt"),
        (lambda ps: tramnmx(X, [0, 0], ps.xmax), "minp is 1x2 and maxp is 3x1"),
    ],
)
def test_a_bad_call_says_why(call, message):
    [_, ps] = mapminmax(X)
    with pytest.raises((TypeError, ValueError), match=message):
        call(ps)


def test_a_row_that_is_not_finite_is_left_as_it_is():
    for scale in mapminmax, mapstd:
        assert scale([[1, 2, np.inf], [1, 2, 3]]).tolist() == [[1, 2, np.inf], [-1, 0, 1]]


def test_a_principal_component_that_is_only_rounding_is_dropped():
    x = np.random.default_rng(0).normal(size=(2, 30))
    assert len(processpca(np.vstack([x, 0.3 * x[0] - x[1]]))) == 2
