"""Feed-forward networks."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.factories.custom import named_pairs
from nntoolbox.factories.layered import PLOTS, from_arguments, unsized
from nntoolbox.language.random import rand
from nntoolbox.model.internal import layers_of
from nntoolbox.model.network import Network


def newff(*args: Any) -> Network:
    """A feed-forward network, initialised and ready to train. There are two forms.

    ``newff(PR, S, TF, BTF, BLF, PF)`` takes the size of every layer, and uses data as it is.

    ``newff(P, T, S, TF, BTF, BLF, PF, IPF, OPF, DDF)``, from 2007, takes the hidden sizes only.
    It scales inputs and targets to [-1, 1], and holds back 40% of the samples from `train`.

    Parameters
    ----------
    PR : array_like
        One [min, max] row for each input, as `minmax` gives.
    P, T : array_like
        Example inputs and targets, with samples in columns.
    S : list of int
        The layer sizes.
    TF : list of str, optional
        The transfer function of each layer. By default 'tansig' throughout, except for a
        'purelin' output in the second form.
    BTF, BLF, PF : str, optional
        The training, learning and performance functions: 'trainlm', 'learngdm' and 'mse'.
    IPF, OPF : list of str, optional
        The processing of inputs and of outputs.
    DDF : str, optional
        The division function, 'dividerand'.

    Examples
    --------
    >>> net = newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], "traingd")
    >>> net.IW[1, 1].shape, net.LW[2, 1].shape
    ((3, 2), (1, 3))
    >>> newff([0, 5, 10], [1, 4, 2], 3).outputs[2].processFcns
    {'removeconstantrows', 'mapminmax'}
    """
    return from_arguments("newff", args, "Feed-Forward Neural Network")


def _cascade(net: Network) -> None:
    net.inputConnect = np.ones(net.numLayers)
    net.layerConnect = np.tri(net.numLayers, k=-1)


def newcf(*args: Any) -> Network:
    """As `newff`, with the input and every earlier layer feeding every layer.

    Examples
    --------
    >>> newcf([[0, 1]], [3, 2, 1]).layerConnect
    [0 0 0; 1 0 0; 1 1 0]
    """
    return from_arguments("newcf", args, "Cascade-Forward Neural Network", _cascade)


def newfit(*args: Any) -> Network:
    """``newff(P, T, S, ...)`` under the name that version 6 gave it for fitting functions.

    Examples
    --------
    >>> newfit([0, 5, 10], [1, 4, 2], 3).layers[2].transferFcn
    'purelin'
    """
    return from_arguments("newfit", args, "Function Fitting Neural Network")


def newpr(*args: Any) -> Network:
    """``newff(P, T, S, ...)`` for classes coded as 0 and 1, with a 'tansig' output and 'trainscg'.

    Examples
    --------
    >>> newpr([0, 5, 10], [[1, 0, 0], [0, 1, 1]], 3).trainFcn
    'trainscg'
    """
    name = "Pattern Recognition Neural Network"
    return from_arguments("newpr", args, name, trainFcn="trainscg", output="tansig")


@named_pairs
def feedforwardnet(hiddenSizes: Any = 10, trainFcn: str = "trainlm") -> Network:
    """A feed-forward network that takes its sizes from the first data that it is trained on.

    It scales inputs and targets to [-1, 1], and divides the samples 70/15/15.

    Examples
    --------
    >>> net = train(feedforwardnet(3), colon(0, 20), colon(0, 20) ** 2)
    >>> net(10).round()
    array([[100.]])
    """
    net = unsized("Feed-Forward Neural Network", hiddenSizes, trainFcn)
    rand(1, _hidden_weights(net))
    return net


def _hidden_weights(net: Network) -> int:
    """The weights between hidden layers. MATLAB draws them at once, and again when it sees data."""
    return sum(a.size * b.size for a, b in itertools.pairwise(layers_of(net)[:-1]))


@named_pairs
def fitnet(hiddenSizes: Any = 10, trainFcn: str = "trainlm") -> Network:
    """`feedforwardnet` under its name for fitting functions.

    Examples
    --------
    >>> fitnet([4, 2]).numLayers
    3
    """
    net = feedforwardnet(hiddenSizes, trainFcn)
    net.name, net.plotFcns = "Function Fitting Neural Network", [*net.plotFcns, "plotfit"]
    return net


@named_pairs
def cascadeforwardnet(hiddenSizes: Any = 10, trainFcn: str = "trainlm") -> Network:
    """As `feedforwardnet`, with the input and every earlier layer feeding every layer.

    Examples
    --------
    >>> cascadeforwardnet(3).inputConnect
    [1; 1]
    """
    return unsized("Cascade-Forward Neural Network", hiddenSizes, trainFcn, _cascade)


@named_pairs
def patternnet(
    hiddenSizes: Any = 10, trainFcn: str = "trainscg", performFcn: str = "crossentropy"
) -> Network:
    """As `feedforwardnet`, for classes coded as 0 and 1. Its outputs are their probabilities.

    Examples
    --------
    >>> net = configure(patternnet(3), [0, 5, 10], ind2vec([1, 2, 2]))
    >>> net([1, 9]).sum(axis=0)
    array([1., 1.])
    """
    net = unsized("Pattern Recognition Neural Network", hiddenSizes, trainFcn)
    layers_of(net)[-1].transferFcn, net.performFcn = "softmax", performFcn
    net.output.processFcns = []  # Probabilities already have the targets' range.
    net.plotFcns = [*PLOTS, "plotconfusion", "plotroc"]
    rand(1, 21 + 2 * _hidden_weights(net))  # Networks saved in 2025 start so far into the stream.
    return net
