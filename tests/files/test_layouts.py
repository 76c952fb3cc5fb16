"""Networks in MATLAB's layout, written here field by field, so that they can be varied."""

import numpy as np
import pytest
from matio import save_to_mat
from numpy.testing import assert_allclose
from scipy.io import savemat
from scipy.io.matlab import MatlabObject

import nntoolbox as nn
from nntoolbox.language.messages import ToolboxWarning


def braces(*items):
    return np.fromiter(items, object, len(items)).reshape(1, -1)


def network(transferFcn="purelin", port=None, **changes):
    """One neuron, y = 2 p + 1, with no more fields than version 4 has."""
    learner = {"initFcn": "initzero", "learn": 1, "learnFcn": "learnwh", "learnParam": {"lr": 0.5}}
    fields = {
        **{"numInputs": 1, "numLayers": 1, "biasConnect": 1, "inputConnect": 1, "layerConnect": 0},
        **{"outputConnect": 1, "targetConnect": 1, "trainFcn": "trainb", "performFcn": "mse"},
        "inputs": braces({"range": [[0, 10]], "size": 1, **(port or {})}),
        "layers": braces({"size": 1, "dimensions": 1, "transferFcn": transferFcn}),
        "outputs": braces({"size": 1}),
        **{"biases": braces(learner), "layerWeights": braces([])},
        "inputWeights": braces({**learner, "delays": 0, "weightFcn": "dotprod"}),
        **{"IW": braces(np.uint8(2)), "LW": braces([]), "b": braces(np.uint8(1))},
        **changes,
    }
    record = np.array([[tuple(fields.values())]], [(name, object) for name in fields])
    return MatlabObject(record, "network")


def step(name, **settings):
    return {
        "processFcns": braces(name),
        "processParams": braces({}),
        "processSettings": braces({"name": name, **settings}),
        "processedRange": [[-1, 1]],
    }


@pytest.fixture
def loaded(tmp_path):
    def load(*names, **variables):
        savemat(tmp_path / "file.mat", variables)
        return nn.load(tmp_path / "file.mat", *names)

    return load


def test_networks_are_found_in_structs_and_cells(loaded):
    work = loaded(best={"net": network()}, all=braces(network("hardlim"), network()))
    assert (work.best.net(3), work.all[1](3), work.all[2](200)) == (7, 1, 401)
    assert work.best.net.inputWeights[1, 1].learnParam.lr == 0.5


def test_the_era_is_that_of_the_file_whatever_release_says(loaded):
    nn.release("late")
    work = loaded(a=network(), b=network(version="6"), c=network(version="8"))
    assert [work[name].era for name in "abc"] == ["v4", "v6", "late"]


def test_other_releases_names_for_the_same_things(loaded):
    work = loaded(
        a=network(trainFcn="trainbuwb", gradientFcn="calcjx", port=step("lvqoutputs")),
        b=network(trainFcn="trainbfg", trainParam={"scale_tol": 5}, gradientFcn="calcjxbt"),
    )
    assert (work.a.trainFcn, work.a.derivFcn, work.a(3)) == ("trainbu", "staticderiv", 7)
    assert (work.b.trainParam.scal_tol, work.b.derivFcn) == (5, "defaultderiv")


def test_a_stored_gain_is_used_and_a_missing_one_worked_out(loaded):
    limits = {"xmin": 0, "xmax": 10, "ymin": -1, "ymax": 1}
    work = loaded(
        old=network(port=step("mapminmax", **limits)),
        new=network(port=step("mapminmax", **limits, gain=0.5, xoffset=2)),
        idle=network(port=step("mapminmax", **limits, no_change=True)),
    )
    assert_allclose([work.old(10), work.new(10), work.idle(10)], [[[3]], [[7]], [[21]]])


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("mytransfer", {"transferFcn": "mytransfer"}),
        ("trainbfgc", {"trainFcn": "trainbfgc"}),
        ("myprocess", {"port": step("myprocess")}),
        ("robust", {"version": "8", "performParam": {"normalization": "robust"}}),
    ],
)
def test_a_function_that_we_lack_is_refused_by_name(loaded, name, changes):
    with pytest.warns(ToolboxWarning, match=f"net was not loaded.*{name}"):
        assert list(loaded(net=network(**changes), p=1)) == ["p"]
    with pytest.raises(ValueError, match=name):
        loaded("net", "p", net=network(**changes), p=1)
    with pytest.raises(ValueError, match=name):
        loaded(net=network(**changes))


def test_a_parameter_out_of_range_is_reported_and_a_stray_one_kept(loaded):
    with pytest.warns(ToolboxWarning, match="mc must be between 0 and 1.*default"):
        net = loaded(net=network(trainFcn="traingdm", trainParam={"mc": 95, "epoch": 7})).net
    assert (net.trainParam.mc, net.trainParam.epoch) == (0.9, 7)


def test_a_network_with_a_field_missing_is_refused(loaded):
    with pytest.raises(ValueError, match="net was not loaded: it is a network in a layout"):
        loaded(net=network(layers=braces({"size": 1}), inputs=braces(3)))


def test_version_7_3(tmp_path):
    data = {"x": np.eye(2, dtype=np.uint8), "s": {"name": "née", "c": braces("a", np.ones((1, 3)))}}
    save_to_mat(tmp_path / "new.mat", data)
    work = nn.load(tmp_path / "new.mat")
    assert (work.x.dtype, work.x.tolist(), work.s.name) == (float, [[1, 0], [0, 1]], "née")
    assert repr(work.s.c) == "{'a', [1 1 1]}"
    whole = (tmp_path / "new.mat").read_bytes()
    (tmp_path / "new.mat").write_bytes(whole[: len(whole) // 2])
    with pytest.raises(ValueError, match=r"new\.mat is damaged or cut short"):
        nn.load(tmp_path / "new.mat")


def as_object(classname, **fields):
    record = np.array([[tuple(fields.values())]], [(name, object) for name in fields])
    return MatlabObject(record, classname)


def test_the_parts_of_version_7_may_be_objects(loaded):
    limits = {"name": "mapminmax", "xmin": 0, "xmax": 10, "ymin": -1, "ymax": 1}
    port = step("mapminmax") | {"processSettings": braces(as_object("nnetSetting", values=limits))}
    inputs = braces(as_object("nnetInput", range=[[0, 10]], **port))
    layers = braces(as_object("nnetLayer", size=1, transferFcn="elliotsig"))
    assert loaded(net=network(version="7", inputs=inputs, layers=layers)).net(10) == 3 / 4


def test_the_network_inside_an_autoencoder_is_found(loaded):
    weight = {"delays": 0, "weightFcn": "dotprod"}
    layers = [{"size": 1, "transferFcn": name} for name in ("satlin", "purelin")]
    inner = network(
        **{"numLayers": 2, "biasConnect": [1, 1], "inputConnect": [1, 0], "outputConnect": [0, 1]},
        **{"layerConnect": [[0, 0], [1, 0]], "targetConnect": [0, 1], "layers": braces(*layers)},
        **{"outputs": braces([], {"size": 1}), "biases": braces({"learn": 1}, {"learn": 1}).T},
        **{"inputWeights": braces(weight, []).T, "IW": braces(0.1, []).T, "b": braces(0, 1).T},
        layerWeights=braces([], [], weight, []).reshape(2, 2),
        LW=braces([], [], 8, []).reshape(2, 2),
    )
    autoenc = loaded(autoenc=as_object("Autoencoder", Network=inner, TrainedOnImages=0)).autoenc
    assert (nn.encode(autoenc, 5), nn.predict(autoenc, 5), nn.network(autoenc)(20)) == (0.5, 5, 9)
    with pytest.raises(ValueError, match="mytransfer"):
        loaded(autoenc=as_object("Autoencoder", Network=network("mytransfer")))
