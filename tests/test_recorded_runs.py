"""Replay training runs of the real toolbox, and of Octave's nnet package."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import quiet, read_json, set_chain

import nntoolbox as nn

RUNS = [
    *("trainlm_classic", "trainlm_late", "traingdx", "trainscg_validation", "trainrp_late"),
    *("trainbr_more_samples_than_weights", "trainbr_late_fewer_samples"),
]
OCTAVE = read_json("octave_nnet_cases.json")["cases"]


@pytest.fixture(scope="module")
def runs(shared):
    listed = json.loads((shared / "reference" / "recorded_runs.json").read_text())["runs"]
    assert sorted(run["id"] for run in listed) == sorted(RUNS)
    return {run["id"]: run for run in listed}


def with_layers(net, layers):
    return set_chain(net, [layer["W"] for layer in layers], [layer["b"] for layer in layers])


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("name", RUNS)
def test_recorded_run(runs, name):
    run = runs[name]
    param, expected, tol = dict(run["trainParam"]), run["expected"], run["tol"]
    nn.release("late" if param.pop("scaling", "classic") == "late" else "v4")
    sizes = [len(layer["b"]) for layer in run["initial"]]
    net = nn.newff(nn.minmax(run["X"]), sizes, run["transferFcns"], run["trainFcn"])
    gain, offset = (np.resize(run[key], (sizes[-1], 1)) for key in ("out_gain", "out_offset"))
    net.output.processFcns = ["mapminmax"]
    net.output.exampleOutput = np.hstack([offset - gain, offset + gain])
    net = quiet(with_layers(net, run["initial"]), **param)

    validation = nn.struct(P=run["Xval"], T=run["Tval"]) if "Xval" in run else []
    [trained, tr] = nn.train(net, run["X"], run["T"], [], [], validation)

    assert tr.num_epochs == expected.get("last_epoch", param["epochs"])
    assert tr.best_epoch == expected.get("best_epoch", tr.num_epochs)
    if "final" in expected:
        final = nn.getx(with_layers(net, expected["final"]))
        assert_allclose(nn.getx(trained), final, rtol=0, atol=tol["final_abs"])
    for column in expected.keys() - {"last_epoch", "best_epoch", "final"}:
        assert_allclose(tr[column], expected[column], rtol=tol["rel"], err_msg=column)
        early = tol.get("rel_to_epoch_20", tol["rel"])
        assert_allclose(tr[column][:21], expected[column][:21], rtol=early, err_msg=column)


def test_initnw_draws_the_weights_that_a_saved_network_started_from(runs):
    nn.rng(1001)
    net = nn.newff(np.tile([-1, 1], (45, 1)), [26, 6], ["tansig", "purelin"])
    saved = with_layers(net.copy(), runs["trainrp_late"]["initial"])
    assert_allclose(nn.getx(net), nn.getx(saved), rtol=0, atol=1e-11)


@pytest.mark.parametrize("case", OCTAVE, ids=lambda case: case["name"])
def test_octave_case(case):
    def weights(state):
        net = nn.newff(case["PR"], case["sizes"], case["transferFcns"], case["trainFcn"])
        return quiet(set_chain(net, [state["IW"], *state["LW"]], state["b"]), **case["trainParam"])

    net, expected, data = weights(case["initial"]), case["expected"], (case["P"], case["T"])
    assert_allclose(nn.sim(net, case["P"]), expected["sim_initial"], rtol=0, atol=1e-12)

    [trained, tr] = nn.train(net, *data, [], [], case["VV"])
    assert tr.epoch.tolist() == expected["epoch"]
    assert tr.best_epoch == expected["returned_epoch"]
    assert tr.stop == nn.Stop[expected["stop"].upper()]
    assert_allclose(tr.perf, expected["perf"], rtol=1e-6)
    assert_allclose(tr.mu, expected["mu"], rtol=1e-9)
    assert_allclose(tr.gradient, expected["gradient_6_digits"], rtol=1e-5)
    assert_allclose(tr.vperf, expected["vperf"] or np.nan, rtol=1e-6)
    assert_allclose(nn.getx(trained), nn.getx(weights(expected["final"])), rtol=0, atol=1e-7)
    assert_allclose(nn.sim(trained, case["P_new"]), expected["sim_final_P_new"], atol=1e-7)

    once = nn.train(quiet(net, epochs=1), *data)
    assert_allclose(nn.getx(once), nn.getx(weights(expected["after_epoch_1"])), rtol=0, atol=1e-7)
