"""Each format, run by the tool that it is for, gives what sim gives."""

import ctypes
import functools
import runpy
import shutil
import subprocess
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
import onnx
import onnxruntime
import openpyxl
import pytest
from families import FAMILIES, example
from numpy.testing import assert_allclose
from openpyxl.formula.translate import Translator
from scipy.io import loadmat, savemat

import nntoolbox as nn
from nntoolbox import matlab
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.functions.weight import WEIGHT_FUNCTIONS

BUILT_IN = [name for name, transfer in TRANSFERS.items() if transfer.built_in]
RANDOM_NETWORKS, STEPS = 30, 6


def every_operation(n):
    """A user's function with each operation that no built-in one has."""
    a = np.where((n > 0.2) | (n <= -1), np.sin(n), np.cos(n) ** 2) - (n - np.square(n) * -2)
    a += np.sqrt(np.abs(n)) + np.log1p(np.exp(n)) + np.expm1(-abs(n)) + np.logaddexp(n, 0)
    a[(a < 2) & ~(n >= 0)] = 0.5
    a -= (n > 0).astype(float) + (n > -1)
    return np.clip(a, -1, 9) / (2 * (1 + n * n)) + n[::-1] - n.max(axis=0) + ((n < 0) + (n < 1))


def custom(formula):
    nn.transfer(derivative=lambda n, a: 1.0)(formula)
    return nn.setx(nn.newff([[0, 1], [0, 1]], [3], [formula.__name__]), nn.rands(9, 1)), nn.randn(
        2, 9
    )


def random_network(seed):
    """Any connections, delays, functions and processing, with several inputs and outputs."""
    r = np.random.default_rng(seed)
    inputs, layers, is_dynamic = int(r.integers(1, 4)), int(r.integers(1, 5)), seed % 3 > 0
    net = nn.network(inputs, layers)
    net.biasConnect = r.random((layers, 1)) < 0.7
    net.inputConnect = r.random((layers, inputs)) < 0.7
    net.layerConnect = np.tril(r.random((layers, layers)) < 0.5, layers if is_dynamic else -1)
    net.outputConnect = np.append(r.random(layers - 1) < 0.4, True)

    def process(port, *more):
        steps = ["removeconstantrows", "mapminmax", "mapstd", "processpca"]
        port.processFcns = [*more, *(step for step in steps if r.random() < 0.5)]
        data = r.normal(3, 2, (r.integers(1, 5), 20))
        data[1:2] = 7
        return data

    x = []
    for port in net.inputs:
        has_gaps = r.random() < 0.3
        data = process(port, *["fixunknowns"] * has_gaps)
        data[0, 1::4] = np.nan if has_gaps else 0
        port.exampleInput = data
        x.append(list(data.T[:STEPS, :, None]))
    for i in range(1, layers + 1):
        net.layers[i].size = r.integers(1, 5)
        net.layers[i].transferFcn = str(r.choice([f for f in BUILT_IN if f != "netinv"]))
        net.layers[i].netInputFcn = "netprod" if r.random() < 0.2 else "netsum"
        if net.outputConnect[i]:
            net.outputs[i].exampleOutput = process(net.outputs[i])
        links = [
            (net.inputWeights[i, j], 0) for j in range(1, inputs + 1) if net.inputConnect[i, j]
        ]
        links += [
            (net.layerWeights[i, j], int(j >= i))
            for j in range(1, layers + 1)
            if net.layerConnect[i, j]
        ]
        for link, least in links:
            link.weightFcn = str(r.choice([*WEIGHT_FUNCTIONS, "dotprod", "dotprod"]))
            if is_dynamic:
                link.delays = np.unique(r.integers(least, 4, 2))
    return nn.setx(net, r.uniform(-1, 1, net.numWeightElements)), nn.cell(*x)


def one_layer(name):
    """A NaN must come out as NaN, although C's fmax and MATLAB's max drop it."""
    return nn.newff([[-2, 2]], [3], [name]), np.array([[-900, -2, -0.3, np.nan, 0.4, 2, 900]])


def constant_rows(p, t, factory, *arguments):
    with pytest.warns(UserWarning, match="is constant"):
        net = factory(*arguments)
        net.input.processFcns = net.output.processFcns = ["removeconstantrows"]
        return nn.configure(net, p, t), np.array([p], float)


def unfed_layer():
    """Its net input is one 0, which each of its neurons must get."""
    net = nn.network(1, 2, [0, 1], [[0], [1]], [[0, 0], [1, 0]], [1, 1])
    net.input.size, net.layers[1].size, net.layers[1].transferFcn = 1, 3, "logsig"
    net.layers[2].size = 1
    return nn.setx(net, [1, 2, 3, 4, 5]), np.array([[0.0, 1.0]])


MAKERS = {family: lambda family=family: example(family, seed=3)[:2] for family in FAMILIES}
MAKERS |= {name: functools.partial(one_layer, name) for name in BUILT_IN}
MAKERS |= {f"random {k}": functools.partial(random_network, k) for k in range(RANDOM_NETWORKS)}
MAKERS |= {
    "every operation": lambda: custom(every_operation),
    "on the step": lambda: (nn.newp([[0, 1]], 2), np.array([[0.0, 1.0]])),
    "an unfed layer": unfed_layer,
    "a tie": lambda: (nn.newc([[0, 1]], 3), np.array([[0.0, 1.0]])),
    "one output, scaled": lambda: (nn.newff([0, 1, 3], [0, 1, 0.3], 2), np.array([[0.5, 2]])),
    "constant input": lambda: constant_rows([1, 1], [1, 2], nn.fitnet, 2),
    "constant target": lambda: constant_rows([1, 2], [3, 3], nn.fitnet, 2),
}


class Case(NamedTuple):
    """What sim takes and gives. A time step, or a sample of a static network, is a column."""

    net: Any
    given: list  # X, Xi and Ai as cells.
    results: list  # Y, Xf and Af.

    @property
    def x(self):
        return stacked(self.given[0]) if self.net.numInputs else np.zeros((0, STEPS))

    @property
    def y(self):
        return stacked(self.results[0])


def stacked(series):
    return np.block(series.items.tolist()) if len(series) else np.zeros((0, 0))


def state_of(series):
    return np.concatenate([stacked(each).ravel(order="F") for each in series[1:]])


def assert_close(found, expected, name):
    assert np.shape(found) == np.shape(expected), name
    assert_allclose(found, expected, rtol=1e-13, atol=1e-10, err_msg=name)


@pytest.fixture(scope="module")
def cases():
    found = {}
    with mock.patch.dict(TRANSFERS), np.errstate(all="ignore"):
        for name, make in MAKERS.items():
            nn.release(None)
            net, p = make()
            given = [p if isinstance(p, nn.cell) else nn.con2seq(p)]
            given = given if net.numInputs else [nn.cell(0, STEPS)]
            for parts, delays in (net.inputs, net.numInputDelays), (net.layers, net.numLayerDelays):
                rows = [
                    [np.random.default_rng(d).random((k.size, 1)) for d in range(delays)]
                    for k in parts
                ]
                given.append(nn.cell(*rows) if delays else nn.cell())
            stem = "net_" + "".join(filter(str.isalnum, name))
            found[stem] = Case(net, given, nn.sim(net, *given, nargout=3))
        yield found


def exported(cases, folder, suffix):
    for name, case in cases.items():
        nn.export(case.net, folder / f"{name}{suffix}")
    return [f"{name}{suffix}" for name in cases]


def run(folder, tool, *arguments):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    done = subprocess.run([tool, *arguments], cwd=folder, capture_output=True, timeout=600)
    assert done.returncode == 0, (done.stdout[-2000:] + done.stderr).decode(errors="replace")


def test_python(cases, tmp_path):
    exported(cases, tmp_path, ".py")
    for name, case in cases.items():
        model = runpy.run_path(str(tmp_path / f"{name}.py"))[name]
        if not state_of(case.given).size:
            assert_close(model(case.x), case.y, name)
            continue
        x, xi, ai = (list(stacked(each).T[:, :, None]) for each in case.given)
        for found, expected in zip(model(x or STEPS, xi, ai), case.results, strict=True):
            assert_close(np.hstack(found or [np.zeros((0, 0))]), stacked(expected), name)


def test_c(cases, tmp_path):
    flags = ["-std=c99", "-pedantic", "-Wall", "-Werror", "-shared", "-fPIC", "-o", "all.so"]
    run(tmp_path, "gcc", *flags, *exported(cases, tmp_path, ".c"), "-lm")
    library = ctypes.CDLL(str(tmp_path / "all.so"))
    for name, case in cases.items():
        y, state = np.zeros(case.y.T.shape), state_of(case.given)
        for x, row in zip(case.x.T.copy(), y, strict=True):
            library[name](x.ctypes, row.ctypes, *[state.ctypes][: state.size])
        assert_close(y.T, case.y, name)
        assert_close(state, state_of(case.results), name)


def test_onnx(cases, tmp_path):
    exported(cases, tmp_path, ".onnx")
    for name, case in cases.items():
        onnx.checker.check_model(path := tmp_path / f"{name}.onnx", full_check=True)
        session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
        if not (state := state_of(case.given)).size:
            assert_close(session.run(["y"], {"x": case.x.T})[0].T, case.y, name)
            continue
        states = np.array([state, state])
        for x, expected in zip(case.x.T, case.y.T, strict=True):
            y, states = session.run(["y", "next_state"], {"x": np.array([x, x]), "state": states})
            assert_close(y, [expected, expected], name)
        assert_close(states[1], state_of(case.results), name)


def boxed(values):
    return np.fromiter(values, object)


def test_octave(cases, tmp_path):
    exported(cases, tmp_path, ".m")
    given, lines, expected = {}, [], {}
    for name, case in cases.items():
        matlab.genFunction(case.net, tmp_path / f"{name}_only", "MatrixOnly", "yes")
        arguments, results = (
            [np.hstack(row) for each in series for row in each.items if row.size]
            for series in (case.given, case.results)
        )
        arguments = arguments if case.net.numInputs else [float(STEPS), *arguments]
        given[name] = {"cells": boxed([c.items for c in case.given]), "matrices": boxed(arguments)}
        lines += [
            f"[Y, Xf, Af] = {name}(given.{name}.cells{{:}});",
            f"only = cell(1, {len(results)});",
            f"[only{{:}}] = {name}_only(given.{name}.matrices{{:}});",
            f"found.{name} = [cellfun(@cell2mat, {{Y, Xf, Af}}, 'UniformOutput', false), only];",
        ]
        expected[name] = [*map(stacked, case.results), *results]
        if not state_of(case.given).size:
            given[name]["x"] = case.x
            lines.append(f"found.{name}{{end + 1}} = {name}(given.{name}.x);")
            expected[name].append(case.y)
    savemat(tmp_path / "given.mat", given, long_field_names=True)
    script = ["given = load('given.mat');", *lines, "save -v6 found.mat -struct found"]
    (tmp_path / "driver.m").write_text("\n".join(script))
    run(tmp_path, "octave-cli", "--norc", "--quiet", "--no-history", "driver.m")
    found = loadmat(tmp_path / "found.mat")
    for name in cases:
        for ours, theirs in zip(found[name][0], expected[name], strict=True):
            assert_close(ours.ravel(), theirs.ravel(), name)


def type_in(path, case):
    """Fill the last row down, as a user would, and type the inputs and the initial states."""
    book = openpyxl.load_workbook(path)
    sheet = book["Network"]
    first, last_row = sheet.max_row, sheet[sheet.max_row]
    headings = [cell.value for cell in sheet[1]]
    for t in range(1, case.y.shape[1]):
        for cell in last_row[len(case.x) :]:
            below = cell.offset(t, 0)
            below.value = Translator(cell.value, cell.coordinate).translate_formula(
                below.coordinate
            )
    blocks = [(first, 0, case.x), (first - case.net.numInputDelays, 0, stacked(case.given[1]))]
    for i, row in enumerate(case.given[2].items if len(case.given[2]) else (), 1):
        if len(states := np.hstack(row)):
            left = headings.index(f"a{i}" if len(states) == 1 else f"a{i}(1)")
            blocks.append((first - len(row), left, states))
    for top, left, block in blocks:
        for (k, t), value in np.ndenumerate(block):
            sheet.cell(top + t, left + k + 1, "=NA()" if np.isnan(value) else value)
    book.save(path)
    return first


def test_libreoffice(cases, tmp_path):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    files = exported(cases, tmp_path, ".xlsx")
    firsts = {name: type_in(tmp_path / f"{name}.xlsx", case) for name, case in cases.items()}
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    run(
        tmp_path,
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "xlsx",
        "--outdir",
        "out",
        *files,
    )
    for name, case in cases.items():
        sheet = openpyxl.load_workbook(tmp_path / "out" / f"{name}.xlsx", data_only=True)["Network"]
        rows = sheet.iter_rows(firsts[name], values_only=True)
        y = [
            [np.nan if v == "#N/A" else v for v in row[len(case.x) :][: len(case.y)]]
            for row in rows
        ]
        assert_close(np.transpose(y), case.y, name)


def test_pdflatex(cases, tmp_path):
    """All in one document, with names that would end it or stop it if they were not text."""
    names = [r"\end{document}\undefined 5% $_^&#~", "[β] Ω °C µm² żółć ő € 温度\n\n}"]
    nn.export(nn.newp([[0, 1], [0, 1]], 1), tmp_path / "names.tex", inputs=names)
    texts = [(tmp_path / file).read_text("utf-8") for file in exported(cases, tmp_path, ".tex")]
    bodies = [
        text.split(r"\begin{document}")[1].removesuffix("\\end{document}\n") for text in texts
    ]
    head, last = (tmp_path / "names.tex").read_text("utf-8").rsplit(r"\end{document}", 1)
    whole = "\n".join([head, *bodies, r"\typeout{Reached the end}\end{document}", last])
    (tmp_path / "all.tex").write_text(whole, "utf-8")
    run(tmp_path, "pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "all.tex")
    log = (tmp_path / "all.log").read_text("latin-1")
    assert "Reached the end" in log
    assert "Overfull \\hbox" not in log
