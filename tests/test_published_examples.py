"""Numbers printed in the toolbox's manuals, in textbooks and in users' logs."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import quiet, read_json

import nntoolbox as nn

EXAMPLES = {entry["id"]: entry for entry in read_json("published_examples.json")["examples"]}
SPECIAL = {"prepca_one_component", "dividerand_sizes", "initnw_ssw", "guide_trainbr"}
STOPS = {"min_grad": "Minimum gradient reached.", "validation": "Validation stop."}


def value(item):
    return nn.cell(item["seq"]) if isinstance(item, dict) else item


def python_path(path):
    return "net." + path.replace("{", "[").replace("}", "]")


def build(setup):
    args = [
        nn.maxlinlr(setup["P"], "bias") if arg == "maxlinlr(P,bias)" else value(arg)
        for arg in setup["net"]["args"]
    ]
    net = getattr(nn, setup["net"]["factory"])(*args)
    for path, item in setup["net"].get("set", {}).items():
        exec(f"{python_path(path)} = item", {"net": net, "item": item})
    return net


def run(setup):
    """Make the call, and return every result by the name that the expectations use."""
    if "net" not in setup:
        return {"out": getattr(nn, setup["call"])(*setup["args"])}
    net, got = build(setup), {}
    P, T, Pi = (value(setup.get(name, [])) for name in ("P", "T", "Pi"))
    if setup["call"] == "sim":
        [got["Y"], got["Pf"], _, got["E"]] = nn.sim(net, P, Pi, [], T)
    elif setup["call"] == "adapt":
        [net, got["Y"], got["E"]] = nn.adapt(net, P, T, Pi)
    elif setup["call"] == "train":
        [net, tr, got["Y"]] = nn.train(quiet(net), P, T, Pi, [], setup.get("VV"))
        got.update(tr=tr, last_epoch=tr.epoch[-1], gradient_0=tr.gradient[0])
    if "Ptest" in setup:
        got["Ytest"] = nn.sim(net, setup["Ptest"])
    return {**got, "net": net}


@pytest.mark.parametrize("name", sorted(EXAMPLES.keys() - SPECIAL))
def test_example(name):
    example = EXAMPLES[name]
    got = run(example["setup"])
    close = {"atol": example.get("tol", 0), "rtol": example.get("rel_tol", 0)}
    for key, expected in example["expected"].items():
        if key == "stop":
            assert got["tr"].stop == STOPS[expected]
        elif key == "perf_at":
            assert_allclose(
                got["tr"].perf[list(map(int, expected))], list(expected.values()), **close
            )
        elif isinstance(expected, dict):
            assert_allclose(list(got[key]), expected["seq"], **close, strict=False)
        else:
            actual = eval(python_path(key), got) if "{" in key else got[key]
            assert np.shape(actual) == np.shape(expected)
            assert_allclose(actual, expected, **close, err_msg=key)


def test_prepca_keeps_one_component():
    data, fraction = EXAMPLES["prepca_one_component"]["setup"]["args"]
    assert len(nn.prepca(nn.prestd(data), fraction)) == 1


def test_dividerand_sizes():
    example = EXAMPLES["dividerand_sizes"]
    parts = nn.dividerand(*example["setup"]["args"], nargout=3)
    assert [np.size(part) for part in parts] == example["expected"]["out"]


def test_squared_initial_weights():
    net = nn.newff([[-1, 1]], [20, 1], ["tansig", "purelin"])
    hidden = nn.sumsqr(net.IW[1, 1]) + nn.sumsqr(net.b[1])
    assert_allclose(hidden, EXAMPLES["initnw_ssw"]["expected"]["hidden_ssw"], atol=0.01)
    assert 0 < nn.sumsqr(nn.getx(net)) - hidden < 21


def test_trainbr_starts_as_the_guide_prints(capsys):
    setup = EXAMPLES["guide_trainbr"]["setup"]
    net = build(setup)
    net.trainParam.epochs = 1
    net = nn.train(net, setup["P"], setup["T"])
    assert capsys.readouterr().out.splitlines()[0] == (
        "TRAINBR, Epoch 0/1, SSE 273.764/0, SSW 21460.5, Grad 2.96e+02/1.00e-10, #Par 6.10e+01/61"
    )


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        (
            "parity_trainlm",
            "TRAINLM, Epoch 0/500, MSE 0.376806/0, Gradient 0.527346/1e-10",
            "TRAINLM, Minimum gradient reached, performance goal was not met.",
        ),
        (
            "early_stopping_traingdx",
            "TRAINGDX, Epoch 136/500, MSE 0.0102565/0, Gradient 0.01203/1e-06",
            "TRAINGDX, Validation stop.",
        ),
        (
            "trainb_linear_classifier",
            "TRAINB, Epoch 25/100, MSE 0.181122/0.1.",
            "TRAINB, Performance goal met.",
        ),
    ],
)
def test_console_lines_are_those_of_the_logs(capsys, name, first, last):
    setup = EXAMPLES[name]["setup"]
    _ = nn.train(build(setup), setup["P"], setup["T"], [], [], setup.get("VV"))
    lines = capsys.readouterr().out.split("\n")
    assert first in lines
    assert lines[-3:] == [last, "", ""]
    epochs = [int(re.search(r"Epoch (\d+)", line)[1]) for line in lines[:-3]]
    final = EXAMPLES[name]["expected"]["last_epoch"]
    assert epochs == [*range(0, final, 25), final]
