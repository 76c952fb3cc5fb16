"""Networks wired by hand, and the pieces that every factory starts from."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ParamSpec

import numpy as np

from nntoolbox.functions.initialisation import as_ranges
from nntoolbox.functions.rule_registry import arguments
from nntoolbox.language.arrays import is_absent
from nntoolbox.language.blocks import joined
from nntoolbox.language.cells import cell
from nntoolbox.model.autoencoder import Autoencoder
from nntoolbox.model.eras import ERAS
from nntoolbox.model.internal import fit_port, inputs_of, layers_of
from nntoolbox.model.network import Network
from nntoolbox.model.parts import Learnable

Arguments = ParamSpec("Arguments")


def network(
    numInputs: Any = 0,
    numLayers: Any = 0,
    biasConnect: Any = None,
    inputConnect: Any = None,
    layerConnect: Any = None,
    outputConnect: Any = None,
    targetConnect: Any = None,
) -> Network:
    """A custom network, with nothing connected and no functions chosen unless they are given.

    ``network(autoenc)`` is the network inside an autoencoder.

    Parameters
    ----------
    numInputs, numLayers : int
        The number of input vectors and of layers.
    biasConnect, inputConnect, layerConnect, outputConnect, targetConnect : array_like
        The properties of the same names. By default each output has a target.

    Examples
    --------
    >>> net = network(2, 1, 0, [1, 1], 0, 1)
    >>> net.layers[1].netInputFcn = "netprod"
    >>> net.IW[1, 1] = net.IW[1, 2] = 1
    >>> sim(net, [[2], [3]])
    array([[6.]])
    """
    if isinstance(numInputs, Autoencoder):
        return numInputs.Network
    net = Network()
    net.name, net.numInputs, net.numLayers = "Custom Neural Network", numInputs, numLayers
    given = biasConnect, inputConnect, layerConnect, outputConnect, targetConnect
    for kind, value in zip(("bias", "input", "layer", "output", "target"), given, strict=True):
        if not is_absent(value):
            setattr(net, f"{kind}Connect", value)
    return net


def chain(era: str, name: str, sizes: Sequence[Any], transfers: Sequence[Any]) -> Network:
    """Biased layers in a row, from one input that has no size yet to one output."""
    net, count = Network(era), len(sizes)
    net.name, net.numInputs, net.numLayers = name, 1, count
    net.input.size = 0
    for layer, size, transfer in zip(layers_of(net), sizes, transfers, strict=True):
        layer.size, layer.transferFcn = size, transfer
    net.biasConnect, net.inputConnect = np.ones(count), np.eye(count, 1)
    net.layerConnect, net.outputConnect = np.eye(count, k=-1), np.eye(1, count, count - 1)
    return net


def make_trainable(net: Network, trainFcn: Any, performFcn: Any = "mse") -> None:
    """Choose the functions that `init`, `adapt` and `train` call."""
    net.initFcn, net.adaptFcn = "initlay", ERAS[net.era].adapt_function
    net.performFcn, net.trainFcn = performFcn, trainFcn


def teach(parts: Iterable[Learnable], initFcn: str, learnFcn: Any, **param: Any) -> None:
    """Give weights or biases their way to start and to learn."""
    for part in parts:
        part.initFcn, part.learnFcn = initFcn, learnFcn
        for name, value in param.items():
            part.learnParam[name] = value


def named_pairs(factory: Callable[Arguments, Network]) -> Callable[Arguments, Network]:
    """Let a late factory also take its arguments as MATLAB's pairs: ``'trainFcn', 'trainbr'``."""

    @functools.wraps(factory)
    def wrapper(*args: Any, **named: Any) -> Network:
        for k in range(len(args) - 2, -1, -2):
            if not (isinstance(args[k], str) and args[k] in arguments(factory)):
                break
            named[args[k]] = args[k + 1]
            args = args[:k]
        return factory(*args, **named)

    return wrapper


def has_two_columns(value: Any) -> bool:
    """Whether the first argument of a factory could be ranges."""
    if isinstance(value, cell) and value.shape[1] != 1:
        return False
    return joined(value, "The first argument").shape[1] == 2


def set_ranges(net: Network, PR: Any, index: int = 0) -> None:
    """Size an input by its ranges."""
    ranges = as_ranges(joined(PR, "PR"), "PR")
    if not len(ranges):
        raise ValueError("PR is empty. It needs one [min, max] row for each input.")
    inputs_of(net)[index].range = ranges


def set_input(net: Network, P: Any) -> None:
    """Size the input by its ranges, or by data."""
    if has_two_columns(P):
        set_ranges(net, P)
    else:
        fit_port(net.input, joined(P, "P"), "P", ERAS[net.era].keeps_examples)
