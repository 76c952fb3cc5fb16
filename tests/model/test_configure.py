"""Sizing, unsizing and pruning a network, and the properties that only describe it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn


def test_one_input_can_be_configured_alone():
    net = nn.configure(nn.narxnet(), "inputs", [[0, 4], [1, 2]], 1)
    [whole, inputs, outputs] = nn.isconfigured(net)
    assert (whole, inputs.tolist(), outputs.tolist()) == (False, [[True], [False]], [[False]])
    net = nn.configure(net, "inputs", nn.cell([[9, 9]], [[3, 5]]), 2)
    assert (net.inputs[1].size, net.inputs[2].range.tolist()) == (2, [[3, 5]])
    assert nn.isconfigured(nn.configure(net, "outputs", [3, 5], 1))
    with pytest.raises(IndexError, match="only 2 inputs"):
        nn.configure(net, "inputs", [0, 1], 3)


def test_an_unconfigured_network_learns_data_of_another_size():
    p = nn.rand(3, 20)
    net = nn.configure(nn.fitnet(2), [0, 1], [0, 1])
    assert nn.unconfigure(net, "inputs").output.size == 1
    net = nn.train(nn.unconfigure(net), p, 100 * p[:2])
    assert nn.mse(100 * p[:2] - net(p)) < 1


def test_pruning_keeps_the_outputs():
    net = nn.network(
        2, 3, [1, 1, 1], [[1, 1], [1, 1], [0, 0]], [[0] * 3, [0] * 3, [1, 1, 0]], [1, 0, 1]
    )
    net.inputs[1].size, net.layers[1].size, net.layers[2].size = 0, 0, 2
    net.IW[2, 2], net.LW[3, 2], net.b[3] = [[1], [2]], [3, 4], 5
    [pruned, pi, pl, po] = nn.prune(net)
    assert (pi.tolist(), pl.tolist(), po.tolist()) == ([[1]], [[1]], [[1]])
    X, T = nn.cell([[], []], [1, 2]), nn.cell([[], []], [16, 27])
    [x, _, _, t] = nn.prunedata(pruned, pi, pl, po, X, [], [], T)
    assert_allclose(nn.cell2mat(pruned(x)), nn.cell2mat(t))


def test_plotfcns_is_a_cell_that_grows():
    net = nn.feedforwardnet(3)
    copy = net.copy()
    net.plotFcns[5] = "plotfit"
    assert (list(net.plotFcns), len(copy.plotFcns)) == (list(nn.fitnet().plotFcns), 4)
    with pytest.raises(TypeError, match="must be a string"):
        net.plotFcns[7] = "plotroc"
    assert len(net.plotFcns) == 5


def test_descriptive_properties_survive_a_file(tmp_path):
    net = nn.configure(nn.fitnet([3, 2]), [0, 1], [0, 1])
    net.efficiency.memoryReduction, net.userdata.note, net.input.name = 2, "mine", "speed"
    with pytest.warns(UserWarning, match="no effect"):
        net.layers[1].transferParam.slope = 3
    nn.save(tmp_path / "net", net=net)
    net = nn.load(tmp_path / "net").net
    assert (net.efficiency.memoryReduction, net.userdata.note, net.input.name) == (
        2,
        "mine",
        "speed",
    )
    assert [layer.name for layer in net.layers] == ["Hidden 1", "Hidden 2", "Output"]
    assert (net.layers[1].transferParam.slope, net.plotFcns[5]) == (3, "plotfit")
    assert_array_equal(net.layerWeights[2, 1].initSettings.range, np.tile([-1, 1], (3, 1)))


def test_a_map_starts_again_from_its_saved_components(tmp_path):
    net = nn.configure(nn.selforgmap([2, 3]), nn.rand(3, 20))
    net.input._example = None  # MATLAB saves the components, and not the data.
    nn.save(tmp_path / "map", net=nn.setx(net, np.zeros(18)))
    assert_array_equal(nn.init(nn.load(tmp_path / "map").net).IW[1, 1], net.IW[1, 1])


def test_cells_and_vectors_of_weights_convert_both_ways():
    net = nn.initlay(nn.newfit([0, 1, 2], [0, 1, 4], 1))
    [b, IW, LW] = nn.separatewb(net, [1, 2, 3, 4])
    assert (b[1], IW[1, 1], b[2], LW[2, 1]) == (1, 2, 3, 4)
    assert_array_equal(
        [nn.formwb(net, b, IW, LW).T, nn.formx(net, b, IW, LW).T], [[[1, 2, 3, 4]], [[2, 1, 4, 3]]]
    )
