"""Opening, closing and shifting the loops of networks for time series."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn


@pytest.fixture
def narx():
    X, T = nn.con2seq(nn.rand(2, 12)), nn.con2seq(5 + 3 * nn.rand(1, 12))
    net = nn.narxnet([1, 2], [1, 2, 3], 3)
    [x, _, _, t] = nn.preparets(net, X, [], T)
    return nn.configure(net, x, t), X, T


def run(net, *series):
    [x, xi, ai, t] = nn.preparets(net, *series)
    return nn.cell2mat(net(x, xi, ai)), nn.cell2mat(t)


def test_openloop_undoes_closeloop(narx):
    net, X, T = narx
    assert_allclose(run(nn.openloop(nn.closeloop(net)), X, [], T)[0], run(net, X, [], T)[0])


def test_an_opened_network_that_is_fed_its_outputs_goes_on_as_the_closed_one(narx):
    net, X, T = narx
    closed = nn.closeloop(net)
    [x, xi, ai, _] = nn.preparets(closed, X, [], T)
    y = closed(x, xi, ai)
    [_, xf, af] = closed(x[nn.colon(1, 4)], xi, ai)
    [opened, xi, ai] = nn.openloop(closed, xf, af)
    later = nn.colon(5, 9)
    again = opened(nn.catsignals(x[later], y[later]), xi, ai)
    assert_allclose(nn.cell2mat(again), nn.cell2mat(y[later]))


def test_feedbackmode_rewires_the_network(narx):
    net, X, T = narx
    expected = run(nn.closeloop(net), X, [], T)[0]
    net.outputs[2].feedbackMode = "closed"
    assert (net.numInputs, net.layerConnect[1, 2], net.output.feedbackInput) == (1, True, None)
    assert_array_equal(run(net, X, [], T)[0], expected)
    net.outputs[2].feedbackMode = "open"
    assert (net.numInputs, net.layerConnect[1, 2], net.output.feedbackInput) == (2, False, 2)
    net.outputs[2].feedbackMode = "none"
    assert (net.numInputs, net.numLayerDelays) == (1, 0)


def test_a_loop_made_by_hand_closes_wherever_its_input_is():
    net = nn.network(0, 1, 0, [], 0, 1)
    net.outputs[1].feedbackMode = "open"
    net.numInputs, net.inputConnect = 2, [1, 1]
    net.inputWeights[1, 1].delays = 1
    net.IW[1, 1], net.IW[1, 2] = 0.5, 2
    assert list(nn.closeloop(net)(nn.cell([1, 0, 0]))) == [2, 1, 0.5]
    assert list(nn.noloop(net)(nn.cell([1, 0, 0]))) == [2, 0, 0]


def test_a_loop_that_cannot_close_leaves_the_network_as_it_was(narx):
    net = narx[0]
    net.layerConnect[1, 2] = True
    before = repr(net)
    with pytest.raises(ValueError, match=r"net.LW\[1, 2\] is taken"):
        net.output.feedbackMode = "closed"
    assert (repr(net), net.output.feedbackMode) == (before, "open")


def test_a_feedback_input_gives_its_processing_to_the_output():
    net = nn.narnet()
    net.input.processFcns = ["fixunknowns", "mapstd"]
    assert net.output.processFcns == ["mapstd"]


def test_adddelay_gives_the_same_answers_later(narx):
    net, X, T = narx
    (y, t), (later_y, later_t) = run(net, X, [], T), run(nn.adddelay(net, 2), X, [], T)
    assert_allclose([later_y, later_t], [y[:, :-2], t[:, :-2]])
    assert nn.removedelay(net).numFeedbackDelays == 1
    assert_array_equal(run(nn.removedelay(nn.adddelay(net)), X, [], T)[0], y)


def test_sp2narx_feeds_the_output_back():
    net = nn.newnarxsp([[0, 1]], 0, 1, [1], ["purelin"])
    net.IW[1, 1], net.IW[1, 2], net.b[1] = 1, 0.5, 0
    assert list(nn.sp2narx(net)(nn.cell([4, 0, 0]))) == [4, 2, 1]


def test_preparets_shifts_error_weights_and_fills_the_output_layers_delays():
    X, T = nn.cell([1, 2, 3, 4]), nn.cell([10, 15, 20, 30])
    [_, _, Ai, _, EW] = nn.preparets(nn.layrecnet([1, 2], 3), X, T, [], nn.cell([5, 6, 7, 8]))
    assert (list(EW), list(Ai[2, :])) == ([7, 8], [-1, -0.5])


@pytest.mark.parametrize(
    "make",
    [
        lambda: nn.newdtdnn([[0, 1]], [1, 1], [[0, 1], [0, 2]], ["purelin", "purelin"]),
        lambda: nn.newdtdnn(
            [0, 1, 2], [0, 1, 2], 1, nn.cell([[0, 1], [0, 2]]), ["purelin"], [], [], [], [], []
        ),
    ],
)
def test_distributed_delays_convolve(make):
    net = nn.setx(make(), [1, 2, 0, 1, 10, 0])
    assert list(net(nn.cell([1, 0, 0, 0, 0]))) == [1, 2, 10, 20, 0]


def test_distdelaynet_needs_delays_for_every_layer():
    assert nn.distdelaynet().layerWeights[2, 1].delays.tolist() == [[1, 2]]
    with pytest.raises(ValueError, match="one for each layer"):
        nn.distdelaynet([[1, 2]], 5)


def test_newlrn_follows_time_where_newelm_does_not():
    x, t = nn.con2seq(nn.rand(1, 6)), nn.con2seq(nn.rand(1, 6))
    net = nn.newlrn([[0, 1]], [2, 1], ["tansig", "purelin"], "traingd")
    net.trainParam.epochs, net.trainParam.show = 1, np.nan
    step = nn.getwb(nn.train(net, x, t)) - nn.getwb(net)
    assert_allclose(step, 0.01 * nn.num5deriv("dperf_dwb", net, x, t), atol=1e-9)
