"""genFunction's module, users' own functions, names, and what export refuses."""

import math
import re
import runpy
import subprocess
import sys
from unittest import mock

import numpy as np
import openpyxl
import pandas as pd
import pytest
from families import FAMILIES, example
from numpy.testing import assert_allclose

import nntoolbox as nn
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.functions.weight import WEIGHT_FUNCTIONS, WeightFunction

SUFFIXES = [".py", ".m", ".c", ".onnx", ".xlsx", ".tex"]
LINE = nn.newlind([1, 2, 3], [3, 5, 7])


@pytest.fixture(autouse=True)
def forget_new_functions():
    with mock.patch.dict(TRANSFERS):
        yield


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


def test_the_module_needs_only_numpy_and_runs_no_text_from_the_network(tmp_path):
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


def neuron(formula):
    """``formula(2 x + 1)``"""
    nn.transfer(derivative=lambda n, a: 1.0)(formula)
    return nn.setx(nn.newff([[0, 1]], [1], [formula.__name__]), [2, 1])


def wave(n):
    return np.sinh(n)


def branching(n):
    return n if (n > 0).any(axis=0)[0] else -n


def through_a_view(n):
    a = n.copy()
    top = a[:1]
    top *= 2
    return a


def centred(n):
    return n - n.max()


@pytest.mark.parametrize(
    ("formula", "expected", "cause"),
    [
        (wave, np.sinh([1, 3]), "it uses sinh"),
        (branching, [1, 3], "it mixes the samples"),
        (through_a_view, [2, 6], "it changes an array in place"),
        (centred, [-2, 0], "it takes a max over the samples"),
    ],
)
def test_a_function_that_cannot_be_traced_goes_into_python_alone(
    exported, tmp_path, formula, expected, cause
):
    net = neuron(formula)
    assert_allclose(exported(net)([0, 1]), [expected])
    for suffix in SUFFIXES[1:]:
        with pytest.raises(ValueError, match=rf"{formula.__name__}\).*\{suffix}: {cause}.*\.py"):
            nn.export(net, tmp_path / f"other{suffix}")
    assert not list(tmp_path.glob("other*"))


def test_a_function_that_needs_more_than_numpy_is_refused_by_name(exported):
    def scaled(n):
        return math.pi * np.sinh(n)

    with pytest.raises(ValueError, match="scaled cannot be exported, since it uses math"):
        exported(neuron(scaled))


def test_what_one_format_lacks_is_refused_there(tmp_path):
    def angle(n):
        return np.arctan(n)

    with pytest.raises(
        ValueError, match=r"angle\) cannot be written as .onnx, which has no arctan"
    ):
        nn.export(neuron(angle), tmp_path / "model.onnx")
    with pytest.raises(ValueError, match="cannot hold Inf"):
        nn.export(nn.setx(LINE, [np.inf, 0]), tmp_path / "model.xlsx")


def test_a_new_weight_function_needs_nothing_here(exported, tmp_path):
    net = nn.setx(LINE, [2, 1])
    with mock.patch.dict(WEIGHT_FUNCTIONS):
        for name, formula in {
            "squares": lambda w, p: w @ p**2,
            "sorted": lambda w, p: w @ np.sort(p, axis=0),
        }.items():
            WEIGHT_FUNCTIONS[name] = WeightFunction(name, formula, None)
        net.inputWeights[1, 1].weightFcn = "squares"
        assert_allclose(exported(net)([3, 4]), [[19, 33]])
        net.inputWeights[1, 1].weightFcn = "sorted"
        with pytest.raises(ValueError, match="sorted cannot be exported: it uses sort"):
            exported(net)


@pytest.mark.parametrize(
    "name",
    "my-model.py class.py np.py len.py 2a.m end.m size.m größe.m main.c round.c x.c a;b.c".split(),  # noqa: SIM905
)
def test_a_name_that_would_break_the_function_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="Choose another"):
        nn.export(LINE, tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("suffix", "comment"), [(".py", "#"), (".m", "%"), (".c", "//")])
def test_names_stay_in_comments(tmp_path, suffix, comment):
    net = LINE.copy()
    net.name = name = 'MARK */ """\nMARK\rMARK\u2028MARK\0 ??/\\'
    nn.export(net, tmp_path / f"model{suffix}", inputs=[name])
    lines = [k for k in (tmp_path / f"model{suffix}").read_text().splitlines() if "MARK" in k]
    assert len(lines) == 2
    assert all(line.startswith(comment) and line.endswith('"') for line in lines)


def test_names_stay_text_in_a_workbook(tmp_path):
    frame = pd.DataFrame(columns=["=1+1", "#N/A", 2024])
    nn.export(nn.newp([[0, 1]] * 3, 1), tmp_path / "model.xlsx", inputs=frame)
    headings = openpyxl.load_workbook(tmp_path / "model.xlsx")["Network"][1][:4]
    assert [cell.value for cell in headings] == ["=1+1", "#N/A", "2024", "y"]
    assert {cell.data_type for cell in headings} == {"s"}


def test_a_workbook_keeps_every_digit(tmp_path):
    nn.export(nn.setx(LINE, [0.1 + 0.2, 1e-300]), tmp_path / "model.xlsx")
    weights = openpyxl.load_workbook(tmp_path / "model.xlsx")["Weights"]
    assert (weights["B1"].value, weights["B3"].value) == (0.30000000000000004, 1e-300)


def test_the_equations_are_those_of_a_paper(tmp_path):
    net = nn.newff([[0, 1]], [1, 1], ["tansig", "logsig"])
    nn.export(nn.setx(net, [1.23456789, -2e-7, 3, 4]), tmp_path / "model.tex")
    text = re.sub(r"\\math\w\w|\\left|\\right|\\,|[{}$]", "", (tmp_path / "model.tex").read_text())
    assert "n^(1) &= IW^(1,1)  x + b^(1)" in text
    assert r"a^(1) &= \tanh(n^(1))" in text
    assert r"a^(2) &= \frac11 + \exp(-n^(2))" in text
    assert r"1 & 1.23457 & -2 \times 10^-7 \\" in text


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_is_replaced_only_when_asked_and_only_by_a_whole_one(tmp_path, suffix):
    (path := tmp_path / f"model{suffix}").write_bytes(b"A week of work")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        nn.export(LINE, path)
    with pytest.raises(ValueError, match="has not seen data"):
        nn.export(nn.fitnet(3), path, overwrite=True)
    assert path.read_bytes() == b"A week of work"
    nn.export(LINE, path, overwrite=True)
    assert path.read_bytes() != b"A week of work"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("model", {}, "must end in one of .py, .m, .c"),
        ("model.c", {"inputs": ["a", "b"]}, "2 name.*1 input row"),
        ("model.c", {"inputs": np.ones((1, 3))}, "must be names"),
        ("model.c", {"inputs": {"a"}}, "set"),
        ("model.c", {"overwrite": "no"}, "True or False"),
    ],
)
def test_a_bad_request_is_refused(tmp_path, name, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        nn.export(LINE, tmp_path / name, **options)


@pytest.mark.parametrize(
    ("arguments", "suffix", "message"),
    [
        (([[0, 1]] * 100, 100), ".tex", "at most 10,000 weights.*has 10,100"),
        (([[0, 1]] * 2, 1, [60_000]), ".xlsx", "at most 100,000 delayed values"),
        (([[0, 1]], 9000), ".xlsx", "16384 columns"),
    ],
)
def test_a_network_too_large_for_a_format_is_refused(tmp_path, arguments, suffix, message):
    with pytest.raises(ValueError, match=message):
        nn.export(nn.newlin(*arguments), tmp_path / f"model{suffix}")


def test_more_equations_than_tex_can_hold_are_refused(tmp_path):
    net = nn.configure(nn.timedelaynet(nn.colon(1, 1000), 1), [1, 2, 3], [1, 2, 4])
    with pytest.raises(ValueError, match="at most 1,000 equations"):
        nn.export(net, tmp_path / "model.tex")


def test_a_network_that_has_not_seen_data_is_refused(exported):
    with pytest.raises(ValueError, match="has not seen data"):
        exported(nn.fitnet(3))
