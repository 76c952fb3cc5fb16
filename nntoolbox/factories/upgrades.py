"""Make a network of the bare weight matrices that version 2 of the toolbox worked with."""

from typing import Any

import numpy as np

from nntoolbox.factories.competitive import newc, newlvq, newsom
from nntoolbox.factories.custom import set_ranges
from nntoolbox.factories.dynamic import newelm
from nntoolbox.factories.feedforward import newff
from nntoolbox.factories.hopfield import newhop
from nntoolbox.factories.radial import newrbe
from nntoolbox.factories.single_layer import newlin, newp
from nntoolbox.functions.initialisation import as_ranges
from nntoolbox.language.arrays import Matrix, as_matrix, given_or
from nntoolbox.model.network import Network
from nntoolbox.model.ports import as_items


def _rows(W: Any) -> int:
    return len(as_matrix(W, "Each weight matrix"))


def _ranges(PR: Any) -> Matrix:
    """Anything else would be taken for the example inputs of a factory's other form."""
    return as_ranges(PR, "PR")


def _filled(net: Network, weights: list[Any], biases: list[Any]) -> Network:
    """Give a chain its weights, layer by layer."""
    net.IW[1, 1] = weights[0]
    for i, W in enumerate(weights[1:], 2):
        net.LW[i, i - 1] = W
    for i, B in enumerate(biases, 1):
        net.b[i] = B
    return net


def nnt2p(PR: Any, W: Any, B: Any, TF: str = "hardlim", LF: str = "learnp") -> Network:
    """A perceptron, as `newp` gives, with weights `W` and biases `B`.

    Examples
    --------
    >>> sim(nnt2p([[0, 1]], 2, -1), [0, 1])
    array([[0., 1.]])
    """
    return _filled(newp(_ranges(PR), _rows(W), TF, LF), [W], [B])


def nnt2lin(PR: Any, W: Any, B: Any, LR: Any = 0.01) -> Network:
    """A linear layer, as `newlin` gives, with weights `W` and biases `B`.

    Examples
    --------
    >>> sim(nnt2lin([[0, 1]], 2, -1), [0, 1])
    array([[-1.,  1.]])
    """
    return _filled(newlin(_ranges(PR), _rows(W), 0, LR), [W], [B])


def nnt2ff(
    PR: Any, W: Any, B: Any, TF: Any = None, BTF: Any = None, BLF: Any = None, PF: Any = None
) -> Network:
    """A network as `newff` gives, with a matrix of `W` and of `B` for each layer, and 'traingdx'.

    Examples
    --------
    >>> sim(nnt2ff([[0, 1]], [2, 3], [1, 0], ["purelin", "purelin"]), 1)
    array([[9.]])
    """
    weights, biases = as_items(W, "W"), as_items(B, "B")
    if not weights or len(weights) != len(biases):
        raise ValueError("W and B must each list one matrix for every layer.")
    transfers = as_items(TF, "TF") or ["tansig"] * len(weights)
    sizes = list(map(_rows, weights))
    net = newff(_ranges(PR), sizes, transfers, given_or(BTF, "traingdx"), BLF, PF)
    return _filled(net, weights, biases)


def nnt2elm(
    PR: Any, W1: Any, B1: Any, W2: Any, B2: Any, BTF: Any = None, BLF: Any = None, PF: Any = None
) -> Network:
    """An Elman network, as `newelm` gives. `W1` has the input weights, and then the feedback ones.

    Examples
    --------
    >>> nnt2elm([[0, 1]], [2, 3], 0, 1, 0).LW[1, 1]
    array([[3.]])
    """
    ranges, first = _ranges(PR), as_matrix(W1, "W1")
    net = newelm(ranges, [len(first), _rows(W2)], ["tansig", "purelin"], BTF, BLF, PF)
    net.LW[1, 1] = first[:, len(ranges) :]
    return _filled(net, [first[:, : len(ranges)], W2], [B1, B2])


def nnt2rb(PR: Any, W1: Any, B1: Any, W2: Any, B2: Any) -> Network:
    """A radial basis network, as `newrb` gives, with these weights and biases.

    Examples
    --------
    >>> sim(nnt2rb([[0, 1]], 1, 1, 3, 2), 1)
    array([[5.]])
    """
    net = newrbe(0, 0)
    net.name = "Radial Basis Network"
    set_ranges(net, PR)
    net.layers[1].size, net.layers[2].size = _rows(W1), _rows(W2)
    return _filled(net, [W1, W2], [B1, B2])


def nnt2c(PR: Any, W: Any, KLR: Any = 0.01, CLR: Any = 0.001) -> Network:
    """A competitive layer, as `newc` gives, with weights `W`.

    Examples
    --------
    >>> vec2ind(sim(nnt2c([[0, 1]], [[0], [1]]), [0.9, 0.2]))
    array([[2., 1.]])
    """
    return _filled(newc(_ranges(PR), _rows(W), KLR, CLR), [W], [])


def nnt2som(PR: Any, D: Any, W: Any, *schedule: Any) -> Network:
    """A map on a square grid of dimensions `D`, with weights `W`. `newsom` explains the schedule.

    Examples
    --------
    >>> vec2ind(sim(nnt2som([[0, 1]], [2], [[0], [1]]), [0.9, 0.2]))
    array([[2., 1.]])
    """
    return _filled(newsom(_ranges(PR), D, "gridtop", "linkdist", *schedule), [W], [])


def nnt2lvq(PR: Any, W1: Any, W2: Any, LR: Any = 0.01, LF: str = "learnlv1") -> Network:
    """A learning vector quantiser, as `newlvq` gives, with the weights of both layers.

    Examples
    --------
    >>> vec2ind(sim(nnt2lvq([[0, 1]], [[0], [1]], [[0, 1], [1, 0]]), [0.9, 0.2]))
    array([[1., 2.]])
    """
    classes = max(_rows(W2), 1)
    net = newlvq(_ranges(PR), _rows(W1), np.full(classes, 1 / classes), LR, LF)
    return _filled(net, [W1, W2], [])


def nnt2hop(W: Any, B: Any) -> Network:
    """A Hopfield network, as `newhop` gives, with weights `W` and biases `B`.

    Examples
    --------
    >>> sim(nnt2hop(2, 0.1), 1, [], 0.2)
    array([[0.5]])
    """
    net = newhop(np.ones((_rows(W), 1)))
    net.LW[1, 1], net.b[1] = W, B
    return net
