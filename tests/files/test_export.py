"""An exported module gives what sim gives."""

import math
import runpy
import subprocess
import sys

import numpy as np
import pytest
from families import FAMILIES, example
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox.files.sources import _STEPS, WEIGHT_FUNCTIONS
from nntoolbox.functions import weight
from nntoolbox.functions.processes import PROCESSES
from nntoolbox.functions.transfer import TRANSFERS

BUILT_IN = [name for name, transfer in TRANSFERS.items() if transfer.built_in]


@pytest.fixture
def exported(tmp_path):
    def export(net):
        nn.genFunction(net, tmp_path / "model")
        return runpy.run_path(str(tmp_path / "model.py"))["model"]

    return export


def steps(sequence):
    return [np.vstack(list(column)) for column in sequence.items.T] if len(sequence) else []


def random_states(sizes, delays, samples):
    rows = [[nn.rands(size, samples) for _ in range(delays)] for size in sizes]
    return nn.cell(*rows) if delays else nn.cell()


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_is_reproduced(exported, family):
    net, p, _ = example(family, seed=3)
    model = exported(net)
    if not isinstance(p, nn.cell):
        assert_allclose(model(p), nn.sim(net, p), rtol=0, atol=1e-12)
        return
    samples = 1 if net.numInputs else 2
    pi = random_states([port.size for port in net.inputs], net.numInputDelays, samples)
    ai = random_states([layer.size for layer in net.layers], net.numLayerDelays, samples)
    found = model(steps(p) if net.numInputs else 5, steps(pi), steps(ai))
    for ours, theirs in zip(found, nn.sim(net, p, pi, ai, nargout=3), strict=True):
        assert_allclose(ours, steps(theirs), rtol=0, atol=1e-12)
    if net.numInputs:
        assert_allclose(model(steps(p))[0], steps(nn.sim(net, p)), rtol=0, atol=1e-12)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_transfer_function_is_reproduced(exported, name):
    net, p = nn.newff([[-2, 2]], [3], [name]), nn.colon(-2, 0.25, 2)
    assert_allclose(exported(net)(p), nn.sim(net, p), rtol=0, atol=1e-12)


def test_every_step_and_weight_function_has_its_source():
    assert _STEPS.keys() == PROCESSES.keys()
    assert {*WEIGHT_FUNCTIONS, "dotprod"} == weight.WEIGHT_FUNCTIONS.keys()


def test_the_module_needs_only_numpy_and_takes_no_text_from_the_network(tmp_path):
    net = nn.newlind([1, 2, 3], [3, 5, 7])
    net.name = '"""\nraise SystemExit(1)'
    nn.genFunction(net, tmp_path / "line", "MatrixOnly", "yes")
    script = (
        "import sys; sys.modules.update(nntoolbox=None, scipy=None)\n"
        "from line import line; print(round(line(10).item(), 9))"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert run.stdout.strip() == b"21.0"


def test_the_module_refuses_transposed_data(exported):
    with pytest.raises(ValueError, match="2 row"):
        exported(nn.newp([[0, 1], [0, 1]], 1))(np.zeros((5, 2)))


def test_a_users_transfer_function_is_exported_if_it_needs_only_numpy(exported, monkeypatch):
    for name in ("wave", "scaled"):
        monkeypatch.setitem(TRANSFERS, name, None)  # So that they are taken out afterwards.

    @nn.transfer(derivative=lambda n, a: np.cos(n))
    def wave(n):
        return np.sin(n)

    @nn.transfer(derivative=lambda n, a: math.pi)
    def scaled(n):
        return math.pi * n

    net = nn.setx(nn.newff([[0, 1]], [1], ["wave"]), [2, 1])
    assert_allclose(exported(net)([0, 1]), np.sin([[1, 3]]))
    net.layers[1].transferFcn = "scaled"
    with pytest.raises(ValueError, match="scaled cannot be exported, since it uses math"):
        exported(net)


@pytest.mark.parametrize("name", ["my-model.py", "class.py", "np.py", "hardlim.py", "len.py"])
def test_a_name_that_would_break_the_module_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="Choose another"):
        nn.genFunction(nn.newp([[0, 1]], 1), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_network_that_has_not_seen_data_is_refused(exported):
    with pytest.raises(ValueError, match="has not seen data"):
        exported(nn.fitnet(3))
