"""A few numbers from networks that MATLAB saved, which need no file but this one.

Each names the public repository on GitHub, its commit and the file that it was read from.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import nntoolbox as nn


def with_transfers(net, *names):
    for i, name in enumerate(names, 1):
        net.layers[i].transferFcn = name
    return net


# The factory, the draws made since MATLAB started, the inputs that vary, and the outputs. Then the
# top of the first column of net.revert.IW{1,1}, and of the last layer's net.revert.b.
STARTS = {
    "d-an/ns e8ad3ed net1.mat, 2014": (
        lambda: nn.fitnet(20),
        (0, 256, 1),
        [0.09451208921199725, 0.1338988155028509, -0.1111813469510997],
        [0.6353540533886866],
    ),
    "Jpeeh/Image_Classifier_ANN 359dd6b NN_FORMAS3.mat, 2019": (
        lambda: with_transfers(nn.feedforwardnet([10, 10]), "logsig", "purelin", "purelin"),
        (0, 133, 4),
        [-0.2971097278131172, 0.26128801739254626, -0.1545470517764096],
        [-0.62242005471679, -0.9976032063199132, -0.36716097253491387],
    ),
    "franciscoruivo/Conhecimento-e-Raciocinio- 5ed7a8b rede_final_2.mat, 2025": (
        lambda: nn.patternnet(20, "trainlm"),
        (81749, 588, 6),
        [0.003116287021803718, 0.06028545339670562, -0.08042581629139176],
        [0.5495763254068189, 0.5215399947338606, 0.8701350061697446],
    ),
}


@pytest.mark.parametrize("source", STARTS)
def test_a_late_network_starts_from_matlabs_weights(source):
    make, (draws, inputs, outputs), weights, biases = STARTS[source]
    nn.rng(0)
    nn.rand(1, draws)
    net = nn.configure(make(), np.tile([0, 1], (inputs, 1)), np.tile([0, 1], (outputs, 1)))
    assert_allclose(net.IW[1, 1][:3, 0], weights, rtol=0, atol=1e-12)
    assert_allclose(net.b[net.numLayers][:3, 0], biases, rtol=0, atol=1e-12)


def test_a_seed_gives_the_start_that_matlab_saved():
    """BenLindsey/NeuralNetworks, 2014."""
    nn.rng(1001)
    net = nn.newff(np.tile([-1, 1], (45, 1)), [26, 6], ["tansig", "purelin"])
    weights = [-0.15942211781760374, 0.13919217459354594, -0.20583904112912213]
    biases = [-0.23259325162532107, -0.9040240376253186, -0.6419678313839081]
    assert_allclose(net.IW[1, 1][0, :3], weights, rtol=0, atol=1e-11)
    assert_allclose(net.b[2][:3, 0], biases, rtol=0, atol=1e-11)


def test_newrb_picks_its_neurons_in_matlabs_order():
    """codes-books/Matlab_neural_network_principle_and_example da0fc66, chapter 7, 2012.

    The file is curve_filt_newrb_build.mat.
    """
    t = [129, -32, -118, -138, -125, -97, -55, -23, -4, 2, 1, -31, -72, -121, -142, -174, -155, -77]
    net = nn.newrb(np.arange(-9, 9), t, 0, 2, nargout=1)
    centres = [6, -5, -9, -8, 4, -7, 5, 1, 8, 7, -6, 3, -4, 2, 0, -1, -2, -3]
    assert net.IW[1, 1].ravel().tolist() == centres
    assert_allclose(net.b[1], 0.416277305578849, rtol=1e-14)
