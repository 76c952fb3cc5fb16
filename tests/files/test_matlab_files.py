"""Files that MATLAB saved give the numbers that MATLAB stored in them."""

from pathlib import Path

import numpy as np
import pytest
import scipy.io
from numpy.testing import assert_allclose, assert_array_equal
from support import quiet

import nntoolbox as nn
from nntoolbox.language.messages import ToolboxWarning


@pytest.fixture
def saved(shared):
    return lambda name: nn.load(shared / "matfiles" / name)


@pytest.fixture
def scipy_sample():
    """Files of several MATLAB releases, which scipy installs for its own tests."""
    folder = Path(scipy.io.__file__).parent / "matlab" / "tests" / "data"
    if not folder.is_dir():
        pytest.skip("scipy is installed without its test files")
    return lambda name: nn.load(folder / name)


@pytest.mark.parametrize(
    ("file", "net", "inputs", "outputs"),
    [
        ("v8_trainlm_record", "net", "ptrain", "atrain"),
        ("v8_trainlm_record", "net", "ptest", "atest"),
        ("v8_trainbr_record", "net", "p", "a"),
        ("v8_trainbfg_oldstyle", "net", "testInput", "Y"),
        ("v8_perceptron", "net1", "p", "out1"),
        ("v8_perceptron", "net3", "out1", "out2"),
        ("v8_radial_basis", "mushepsrbe", "p", "a"),
    ],
)
def test_sim_gives_the_stored_outputs(saved, file, net, inputs, outputs):
    work = saved(file)
    assert_allclose(nn.sim(work[net], work[inputs]), work[outputs], rtol=0, atol=1e-9)


def test_rounded_outputs(saved):
    work = saved("v8_trainscg_record")
    assert_array_equal(np.round(nn.sim(work.net, work.p)), work.a)


def test_version_6_fits_its_examples_and_its_settings_scale_both_ways(saved):
    work = saved("v6_newff_trainlm")
    net = work.net
    y = nn.sim(net, net.inputs[1].exampleInput)
    assert net.era == "v6"
    assert nn.mse(net.outputs[2].exampleOutput - y) == pytest.approx(1.1e-5, rel=0.05)
    # The book trains it on x1^2 + x2^2.
    scaled = nn.sim(net, nn.mapminmax("apply", [[3], [4]], work.inputps))
    assert_allclose(nn.mapminmax("reverse", scaled, work.outputps), [[25]], atol=0.2)


def test_version_7_has_its_delays_and_the_parameters_of_an_opaque_object(saved):
    net = saved("v7_elman").net
    assert (net.era, net.numLayerDelays, net.derivFcn) == ("late", 1, "staticderiv")
    assert (net.trainParam.epochs, net.trainParam.lr_inc) == (1000, 1.05)
    p, t = nn.con2seq(nn.rand(5, 20)), nn.con2seq(nn.rand(1, 20))
    [_, tr] = nn.train(quiet(net, epochs=3), p, t)
    assert tr.perf[-1] < tr.perf[0]


def test_version_9_computes_angles(saved):
    net, angles = saved("v9_sincos").net, np.linspace(0.3, 6, 7)
    assert_allclose(net([np.sin(angles), np.cos(angles)])[0], np.degrees(angles), atol=2e-3)
    assert nn.revert(net).b[3] == -0.945054115549151


def replay(net, record, p, t, epochs):
    net = quiet(nn.revert(net), epochs=epochs)
    net.divideFcn = "divideind"
    net.divideParam = {name: record[name] for name in ("trainInd", "valInd", "testInd")}
    return nn.train(net, p, t, nargout=2)[1]


@pytest.mark.parametrize(
    ("file", "record", "epochs", "tolerance"),
    [
        ("v8_trainlm_record", "tr", 60, 1e-9),
        # trainscg takes a finite difference, so rounding errors grow from epoch to epoch.
        ("v8_trainscg_record", "netstruct", 10, 1e-9),
        ("v8_trainscg_record", "netstruct", 53, 1e-2),
        ("v8_trainbr_record", "netstruct", 35, 1e-9),
    ],
)
def test_training_from_the_first_weights_follows_the_record(saved, file, record, epochs, tolerance):
    work = saved(file)
    record = work[record]
    tr = replay(work.net, record, work.p, work.t, epochs)
    for column in {"perf", "vperf", "tperf", "mu", "gamk"} & set(record):
        assert_allclose(tr[column], record[column][: epochs + 1], rtol=tolerance, err_msg=column)


def test_traingdx_arrives_at_the_stored_weights(saved, shared):
    net = saved("v8_traingdx_oldstyle").net_keluaran
    data = nn.csvread(shared / "matfiles" / "v8_traingdx_oldstyle.csv").T
    [again, tr] = nn.train(quiet(nn.revert(net)), data[:12], data[12])
    assert tr.num_epochs == 326
    assert_allclose(nn.getx(again), nn.getx(net), rtol=0, atol=1e-12)


def test_a_perceptron_arrives_at_the_stored_weights(saved):
    work = saved("v8_perceptron")
    again = nn.train(quiet(nn.revert(work.net1)), work.p, work.t)
    assert_array_equal(nn.getx(again), nn.getx(work.net1))


@pytest.mark.parametrize("release", ["4.2c_SOL2", "6.1_SOL2", "6.5.1_GLNX86", "7.4_GLNX86"])
def test_data_of_every_release(scipy_sample, release):
    theta = np.pi / 4 * np.arange(9.0)[None]
    assert_allclose(scipy_sample(f"testdouble_{release}").testdouble, theta)
    assert_allclose(scipy_sample(f"testcomplex_{release}").testcomplex, np.exp(1j * theta))
    sparse = scipy_sample(f"testsparse_{release}").testsparse
    assert (sparse.dtype, sparse[:, 0].tolist()) == (float, [1, 2, 3])
    assert "".join(scipy_sample(f"teststringarray_{release}").teststringarray[2]) == "three"


def test_logicals_cells_struct_arrays_and_version_7_3(scipy_sample):
    assert scipy_sample("testbool_8_WIN64").testbools.dtype == bool
    assert repr(scipy_sample("testemptycell_7.4_GLNX86").testemptycell) == "{1, 2, [], [], 3}"
    assert scipy_sample("teststructarr_7.4_GLNX86").teststructarr[0, 1].two == "number 2"
    assert scipy_sample("testhdf5_7.4_GLNX86").testdouble[0, 4] == np.pi


@pytest.mark.parametrize(
    ("file", "named", "kept"),
    [
        ("some_functions", "was not loaded: it is a function handle", ["a", "b", "c"]),
        ("corrupted_zlib_data", "datagrid was not loaded: it is damaged", ["dates", "dscodes"]),
    ],
)
def test_an_unreadable_variable_does_not_block_the_others(scipy_sample, file, named, kept):
    with pytest.warns(ToolboxWarning, match=named):
        assert list(scipy_sample(file)) == kept


def test_appending_changes_nothing_that_matlab_saved(shared, tmp_path):
    for source in (shared / "matfiles").glob("*.mat"):
        (path := tmp_path / source.name).write_bytes(source.read_bytes())
        nn.save(path, "-append", added=nn.cell(["a", 1]))
        kinds = scipy.io.whosmat(path) if "v8" in path.name else None
        assert not kinds or set(scipy.io.whosmat(source)) < set(kinds)
        before, after = nn.load(source), nn.load(path)
        assert list(vars(after).pop("added")) == ["a", 1]
        assert {k: repr(after[k]) for k in after} == {k: repr(before[k]) for k in before}
