"""The network object: its properties, their side effects, and its value semantics."""

import copy
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import quiet

import nntoolbox as nn


@pytest.fixture
def net():
    return nn.newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], "traingd")


def test_properties_match_in_any_case_and_take_one_index_or_two(net):
    assert_array_equal(net.iw[1], net.IW[1, 1])
    assert_array_equal(net.lw[2], net.LW[2, 1])
    assert_array_equal(net.b[2, 1], net.b[2])
    net.trainparam.epochs, net.LAYERS[1].TRANSFERFCN = 7, "logsig"
    assert (net.trainParam.epochs, net.layers[1].transferFcn) == (7, "logsig")
    assert [layer.size for layer in reversed(net.layers)] == [1, 3]


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        ("net.trainFnc = 'trainlm'", AttributeError, "Did you mean 'trainFcn'"),
        ("net.layers[1].sise", AttributeError, "Did you mean 'size'"),
        ("net.IW[0, 0]", IndexError, "counting starts at 1"),
        ("net.layerConnect[0, 1] = 1", IndexError, "counting starts at 1"),
        ("net.layers[3]", IndexError, "past the end of net.layers"),
        ("net.numOutputs = 2", AttributeError, "read-only"),
        ("net.trainFcn = 'trainml'", ValueError, "Did you mean 'trainlm'"),
        ("net.trainParam.goal = 10^-3", ValueError, r"not 10\^-3"),
        ("net.trainParam.epochs = 100,", TypeError, "Remove the comma"),
        ("net.trainParam = struct(epochs=5, lr=-1)", ValueError, "trainParam.lr"),
        ("net.IW[1, 1][0, 0] = 5", ValueError, "Copy, edit and assign"),
        ("net.LW[1, 2] = [[1], [2], [3]]", ValueError, r"net.layerConnect\[1, 2\] = 1"),
        ("net.b[1] = [1, 2, 3]", ValueError, "must be 3x1.*is 1x3. Transpose"),
        ("net.b = cell([[[1], [2], [3]]], [[4, 5]])", ValueError, r"net.b\[2\] must be 1x1"),
        ("net.biasConnect = [1, 0, 1]", ValueError, "must be 2x1"),
        ("net.inputWeights[1, 1].delays = [1, 0]", ValueError, "rising"),
        ("net.layers[1].size = 1e12", MemoryError, "smaller layers"),
        ("net.inputs[1].size = 1e12", MemoryError, "Check the size"),
        ("net.numInputs = 1e6", ValueError, r"net.inputs\[1\].size"),
        ("net.LW[1, 2].initFcn = 'rands'", AttributeError, "nothing is connected there"),
        ("net.layers[1] = 4", TypeError, "Set its properties"),
    ],
)
def test_a_bad_assignment_says_why_and_changes_nothing(net, line, error, message):
    def state():
        return repr([net, net.trainParam, *net.layers, *net.inputs]), nn.getx(net).tolist()

    before = state()
    with pytest.raises(error, match=message):
        exec(line, {"net": net, "struct": nn.struct, "cell": nn.cell})
    assert state() == before


def test_setting_a_function_resets_its_parameters(net):
    net.trainParam.epochs = 5
    net.trainFcn, net.performFcn, net.LW[2, 1].learnFcn = "trainscg", "msereg", "learngd"
    assert (net.trainParam.epochs, net.trainParam.lambda_, "lr" in net.trainParam) == (
        100,
        5e-7,
        False,
    )
    assert vars(net.performParam) == {"ratio": 0.9}
    assert vars(net.layerWeights[2, 1].learnParam) == {"lr": 0.01}


def test_sizes_and_connections_resize_the_weights(net):
    kept = net.b[2].copy()
    net.layers[1].dimensions, net.inputs[1].size = [2, 2], 3
    net.inputWeights[1, 1].delays = [0, 2]
    net.inputConnect[2, 1] = 1
    assert_array_equal(net.IW[1, 1], np.zeros((4, 6)), strict=False)
    assert (net.IW[2, 1].shape, net.LW[2, 1].shape, net.b[2]) == ((1, 3), (1, 4), kept)
    assert_array_equal(net.inputs[1].range, [[-1, 2], [0, 5], [0, 1]])
    net.numLayers = 1
    assert (net.numOutputs, net.LW.shape, net.numWeightElements) == (0, (1, 1), 28)


def test_weights_are_copied_in_and_never_edited_through_what_is_read(net):
    given = np.ones((3, 2))
    net.IW[1, 1] = given
    given[:] = 7
    W = net.IW[1, 1]
    W += 1
    assert type(W) is type(net.IW[1, 1] * 2) is type(net.IW[1, 1][0]) is np.ndarray
    assert_array_equal(net.IW[1, 1], 1)
    net.IW[1, 1] += 2
    assert_array_equal(net.IW[1, 1], 3)
    with pytest.raises(AttributeError):
        net.IW[1, 1].T.initFcn = "rands"


def test_sim_sees_every_change_at_once(net):
    p = np.array([[1.0], [2.0]])
    twin, first = net.copy(), net(p)
    net.b[2] += 1
    assert_allclose([net(p), net(p), twin(p)], [first + 1, first + 1, first])
    net.layers[2].transferFcn = "tansig"
    assert_allclose(net(p), np.tanh(first + 1))


@pytest.mark.parametrize(
    "duplicate",
    [nn.Network.copy, copy.copy, copy.deepcopy, lambda n: pickle.loads(pickle.dumps(n))],
)
def test_a_copy_gives_the_same_bits_and_is_independent(duplicate):
    p = nn.rand(2, 20)
    net = nn.train(quiet(nn.newff(p, p[:1] * 9, 3), epochs=2), p, p[:1] * 9)
    net.userdata.notes, y = ["a"], net(p)
    twin = duplicate(net)
    assert_array_equal(twin(p), y)

    twin.userdata.notes.append("b")
    twin.trainParam.epochs = twin.LW[2, 1].learnParam.lr = 9
    twin.inputs[1].processParams[3].ymin = 0
    with pytest.raises(ValueError, match="cannot be edited in place"):
        twin.IW[1, 1][0, 0] = 5
    assert np.any(twin(p) != y)
    assert_array_equal(net(p), y)
    assert (net.userdata.notes, net.trainParam.epochs, net.LW[2, 1].learnParam.lr) == (
        ["a"],
        2,
        0.01,
    )


def test_the_two_orders_of_the_weight_vector(net):
    net.IW[1, 1], net.b[1] = [[1, 4], [2, 5], [3, 6]], [[7], [8], [9]]
    net.LW[2, 1], net.b[2] = [10, 11, 12], 13
    assert nn.getx(net).ravel().tolist() == list(range(1, 14))
    assert nn.getwb(net).ravel().tolist() == [7, 8, 9, 1, 2, 3, 4, 5, 6, 13, 10, 11, 12]
    net.biases[1].learn = 0
    assert nn.getx(nn.setwb(net, range(10))).ravel().tolist() == [0, 1, 2, 3, 4, 5, 7, 8, 9, 6]


def test_a_loop_with_no_delay_is_named(net):
    net.layerConnect[1, 2] = 1
    with pytest.raises(ValueError, match=r"loop with no delay.*layerWeights\[\d, \d\].delays = 1"):
        net([[1], [2]])


def test_the_display_gives_what_it_takes_to_reproduce_sim():
    net = nn.newff([[0, 5, 10], [3, 3, 3]], [100, 300, 200], 2)
    shown = repr(net)
    assert all(
        text in shown for text in ("era: 'v6'", "drops row 2", "[0 10] to [-1 1]", "[100 300]")
    )
    a = net.LW[2, 1] @ np.tanh(net.IW[1, 1] * (7.5 / 5 - 1) + net.b[1]) + net.b[2]
    assert_allclose(net([[7.5], [3]]), 200 + 100 * a)


def test_processing_set_after_the_fact_takes_its_settings_from_the_training_data():
    p = np.array([[1.0, 2, 3, 10]])
    net = nn.configure(nn.fitnet(2), p, p)
    net.input.processFcns = ["mapstd"]
    assert nn.train(net, p, p).input.processSettings[1].xmean == 4


def test_a_late_network_sized_by_hand_still_gets_starting_weights():
    net = nn.fitnet(2)
    net.input.size = net.layers[2].size = 1
    assert nn.train(quiet(net, epochs=0), [1, 2, 3], [1, 4, 9]).IW[1, 1].all()


def test_an_input_added_to_a_late_network_waits_for_its_data():
    net = nn.fitnet(2)
    net.numInputs = 2
    net.inputConnect[1, 2] = True
    net = nn.train(net, nn.cell([[0, 1, 2]], [[[8, 9, 10], [1, 0, 1]]]), [1, 4, 9])
    assert_array_equal(net.inputs[2].range, [[8, 10], [0, 1]])


def test_a_cell_of_weights_that_was_read_keeps_its_values(net):
    kept, before = net.IW, net.IW[1, 1].copy()
    net.IW[1, 1] = np.zeros((3, 2))
    net.IW = kept
    assert_array_equal(net.IW[1, 1], before)


def test_errors_that_are_all_nan_are_no_perfect_score():
    assert np.isnan(nn.mse([np.nan, np.nan]))


def test_editors_can_complete_the_properties(net):
    assert {"IW", "trainParam", "layerConnect"} <= set(dir(net))
    assert "epochs" in dir(net.trainParam)


def _edits(r):
    """Ways to change a network, through the network and through parts that are held."""
    number = int(r.integers(2, 6))
    return [
        lambda net, held: setattr(held["train"], "epochs", number),
        lambda net, held: setattr(held["layer"], "transferFcn", ["logsig", "tansig"][number % 2]),
        lambda net, held: setattr(held["learn"], "lr", number / 10),
        lambda net, held: setattr(held["scaling"], "ymin", -number),
        lambda net, held: setattr(held["notes"], "count", number),
        lambda net, held: setattr(net.layers[1], "size", number),
        lambda net, held: net.b.__setitem__(2, number),
        lambda net, held: setattr(net, "name", str(number)),
    ]


def _state(net):
    fields = net.trainParam.epochs, net.biases[1].learnParam.lr, net.input.processParams[3].ymin
    return fields, net.name, repr(net.userdata), net([1, 2]).tolist(), nn.getwb(net).tolist()


@pytest.mark.parametrize("seed", range(10))
def test_a_copy_is_what_the_network_was_whatever_happens_to_it_later(seed):
    r, net, copies = np.random.default_rng(seed), nn.newff([0, 1, 3], [1, 0, 2], 3), []
    held = {"train": net.trainParam, "layer": net.layers[1], "learn": net.biases[1].learnParam}
    held |= {"scaling": net.input.processParams[3], "notes": net.userdata}
    for _ in range(12):
        r.choice(_edits(r))(net, held)
        twin = r.choice([lambda: net.copy().copy(), lambda: nn.setwb(net, nn.getwb(net))])()
        copies.append((twin, _state(pickle.loads(pickle.dumps(net)))))
    for twin, state in copies:
        assert _state(twin.copy()) == _state(twin) == state
        twin.trainParam.epochs = twin.biases[1].learnParam.lr = 77
    assert nn.newff([0, 1, 3], [1, 0, 2], 3).biases[1].learnParam.lr == 0.01


def test_a_layer_of_no_neurons_has_empty_final_states():
    net = nn.newelm([[0, 1]], [2, 1])
    net.layers[1].size = 0
    [_, _, Af] = nn.sim(net, nn.cell([1, 2]))
    assert [state.shape for state in Af] == [(0, 1), (1, 1)]
