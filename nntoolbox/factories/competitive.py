"""Networks whose neurons compete for each input."""

from typing import Any

import numpy as np

from nntoolbox.factories.custom import (
    chain,
    has_two_columns,
    make_trainable,
    named_pairs,
    set_input,
    teach,
)
from nntoolbox.functions.initialisation import class_weights
from nntoolbox.language.arrays import as_count, as_counts, as_matrix, given_or
from nntoolbox.model.initialise import initialised
from nntoolbox.model.network import Network


def _competing(era: str, name: str, sizes: list[int], trainFcn: str) -> Network:
    """The nearest neuron of the first layer wins. There are no biases."""
    net = chain(era, name, sizes, ["compet", "purelin"][: len(sizes)])
    net.biasConnect = np.zeros(len(sizes))
    net.inputWeights[1, 1].weightFcn = "negdist"
    if len(sizes) == 1:
        net.targetConnect = 0
    make_trainable(net, trainFcn)
    return net


def _clusters(era: str, size: Any, kohonen: Any, conscience: Any, trainFcn: str) -> Network:
    net = _competing(
        era, "Competitive Layer", [as_count(size, "The number of neurons", 1)], trainFcn
    )
    net.biasConnect = 1
    teach([net.inputWeights[1, 1]], "midpoint", "learnk", lr=given_or(kohonen, 0.01))
    teach([net.biases[1]], "initcon", "learncon", lr=given_or(conscience, 0.001))
    return net


def _map(era: str, dimensions: Any, topology: Any, distance: Any, trainFcn: str) -> Network:
    net = _competing(era, "Self-Organizing Map", [1], trainFcn)
    layer = net.layers[1]
    layer.dimensions = as_counts(dimensions, "the map's dimensions", 1) or 1
    layer.topologyFcn, layer.distanceFcn = (
        given_or(topology, "hextop"),
        given_or(distance, "linkdist"),
    )
    return net


def _batch_map(era: str, dimensions: Any, topology: Any, distance: Any, *param: Any) -> Network:
    net = _map(era, dimensions, topology, distance, "trainbu")
    named = dict(zip(("steps", "init_neighborhood"), param, strict=False))
    teach([net.inputWeights[1, 1]], "initsompc", "learnsomb", **named)
    net.trainParam.epochs = 200
    net.plotFcns = [f"plotsom{name}" for name in ("top", "nc", "nd", "planes", "hits", "pos")]
    return net


def _quantiser(era: str, size: Any, classes: int, lr: Any, rule: Any) -> Network:
    sizes = [as_count(size, "The number of competing neurons", 1), classes]
    net = _competing(era, "Learning Vector Quantization Network", sizes, "trainr")
    teach([net.inputWeights[1, 1]], "midpoint", given_or(rule, "learnlv1"), lr=given_or(lr, 0.01))
    return net


def _ready(net: Network, PR: Any) -> Network:
    set_input(net, PR)
    return initialised(net)


def newc(PR: Any, S: Any, KLR: Any = 0.01, CLR: Any = 0.001) -> Network:
    """A competitive layer, whose `S` neurons move to the centres of clusters.

    `PR` is the inputs' ranges, or example inputs. `KLR` is the rate of Kohonen's rule, and `CLR`
    that of the conscience, which lets neurons that seldom win catch up.

    Examples
    --------
    >>> net = newc([[0, 10]], 2, 0.1)
    >>> net.trainParam.show = np.nan
    >>> np.sort(train(net, [1, 1, 9, 9]).IW[1, 1].T).round(2)
    array([[1., 9.]])
    """
    return _ready(_clusters("v4", S, KLR, CLR, "trainr"), PR)


@named_pairs
def competlayer(numClasses: Any = 5, kohonenLR: Any = 0.01, conscienceLR: Any = 0.001) -> Network:
    """As `newc`, taking its size from the first data that it learns from.

    Examples
    --------
    >>> configure(competlayer(2), [0, 10]).IW[1, 1].T
    array([[5., 5.]])
    """
    return _clusters("late", numClasses, kohonenLR, conscienceLR, "trainru")


def newsom(
    PR: Any, D: Any = (5, 8), TFCN: str = "hextop", DFCN: str = "linkdist", *schedule: Any
) -> Network:
    """A self-organising map: a grid of neurons in which neighbours learn similar inputs.

    Parameters
    ----------
    PR : array_like
        One [min, max] row for each input. Given example inputs in its place, the map learns in
        batches, as `selforgmap` does and as version 6 did.
    D : list of int
        The dimensions of the grid.
    TFCN, DFCN : str
        The topology and distance functions.
    *schedule : float
        With ranges, OLR, OSTEPS, TLR and TND: the ordering rate 0.9 and steps 1000, and the tuning
        rate 0.02 and neighbourhood 1. With examples, STEPS and IN: 100 and 3.

    Examples
    --------
    >>> newsom([[0, 1], [0, 1]], [2, 3]).layers[1].distances.shape
    (6, 6)
    """
    names = ("order_lr", "order_steps", "tune_lr", "tune_nd")
    if len(schedule) > len(names):
        raise TypeError("Call newsom(PR, D, TFCN, DFCN, OLR, OSTEPS, TLR, TND).")
    D = given_or(D, (5, 8))
    if not has_two_columns(PR) and len(schedule) <= 2:
        return _ready(_batch_map("v6", D, TFCN, DFCN, *schedule), PR)
    net = _map("v4", D, TFCN, DFCN, "trainr")
    teach(
        [net.inputWeights[1, 1]], "midpoint", "learnsom", **dict(zip(names, schedule, strict=False))
    )
    return _ready(net, PR)


@named_pairs
def selforgmap(
    dimensions: Any = (8, 8),
    coverSteps: Any = 100,
    initNeighbor: Any = 3,
    topologyFcn: str = "hextop",
    distanceFcn: str = "linkdist",
) -> Network:
    """A self-organising map that learns in batches, and takes its size from its first data.

    The neighbourhood shrinks from `initNeighbor` to 1 in `coverSteps` epochs. After that only the
    winner moves. Each epoch leaves out a tenth of the samples at random.

    Examples
    --------
    >>> np.sort(train(selforgmap(2), [1, 1, 10, 10]).IW[1, 1].T)
    array([[ 1., 10.]])
    """
    return _batch_map("late", dimensions, topologyFcn, distanceFcn, coverSteps, initNeighbor)


def newlvq(PR: Any, S1: Any, PC: Any, LR: Any = 0.01, LF: str = "learnlv1") -> Network:
    """A learning vector quantiser: `S1` competing neurons, shared among the classes as `PC` says.

    Examples
    --------
    >>> newlvq([[0, 1]], 4, [0.25, 0.75]).LW[2, 1]
    array([[1., 0., 0., 0.],
           [0., 1., 1., 1.]])
    """
    shares = as_matrix(PC, "PC").ravel()
    if not ((shares >= 0).all() and abs(shares.sum() - 1) < 0.01):
        raise ValueError("PC must give each class's share of the samples, such as [0.6, 0.4].")
    net = _quantiser("v4", S1, len(shares), LR, LF)
    net.LW[2, 1] = class_weights(net.layers[1].size, shares)
    return _ready(net, PR)


@named_pairs
def lvqnet(hiddenSize: Any = 10, lvqLR: Any = 0.01, lvqLF: str = "learnlv1") -> Network:
    """As `newlvq`, taking its sizes and the classes' shares from its first data.

    Examples
    --------
    >>> configure(lvqnet(3), [0, 1, 5], ind2vec([1, 1, 2])).LW[2, 1]
    array([[1., 1., 0.],
           [0., 0., 1.]])
    """
    net = _quantiser("late", hiddenSize, 0, lvqLR, lvqLF)
    net.layerWeights[2, 1].initFcn = "initlvq"
    return net
