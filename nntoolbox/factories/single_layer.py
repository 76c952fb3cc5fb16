"""Perceptrons and linear filters."""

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
from nntoolbox.factories.design import design_data, linear_fit
from nntoolbox.language.arrays import as_count, as_matrix, given_or, require_finite, size
from nntoolbox.language.blocks import joined
from nntoolbox.language.cells import cell
from nntoolbox.model.initialise import initialised
from nntoolbox.model.internal import fit_port, weights_of
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing


def _perceptron(era: str, TF: Any, LF: Any) -> Network:
    net = chain(era, "Perceptron", [0], [given_or(TF, "hardlim")])
    teach(weights_of(net).values(), "initzero", given_or(LF, "learnp"))
    make_trainable(net, "trainc", "mae")
    return net


def _linear(era: str, delays: Any, lr: Any) -> Network:
    net = chain(era, "Linear Neural Network", [0], ["purelin"])
    net.inputWeights[1, 1].delays = given_or(delays, 0)
    teach(weights_of(net).values(), "initzero", "learnwh", lr=given_or(lr, 0.01))
    make_trainable(net, "trainb")
    return net


def _era(P: Any, S: Any) -> str:
    """``(PR, S)`` is version 4's form, and ``(P, T)`` version 6's."""
    return "v4" if has_two_columns(P) and joined(S, "S").size == 1 else "v6"


def _sized(net: Network, P: Any, S: Any) -> Network:
    given = joined(S, "The second argument")
    if given.size == 1:
        net.layers[1].size = as_count(given, "The number of neurons S", 1)
        set_input(net, P)
    else:
        fit_port(net.input, joined(P, "P"), "P")
        fit_port(net.output, given, "T")
    return initialised(net)


def newp(PR: Any, S: Any, TF: str = "hardlim", LF: str = "learnp") -> Network:
    """A layer of perceptrons, with all weights zero.

    Parameters
    ----------
    PR : array_like
        One [min, max] row for each input, or example inputs.
    S : int or array_like
        The number of neurons, or example targets.
    TF, LF : str
        The transfer function and the learning rule.

    Examples
    --------
    >>> net = newp([[0, 1], [0, 1]], 1)
    >>> net.trainParam.show = np.nan
    >>> P = [[0, 0, 1, 1], [0, 1, 0, 1]]
    >>> sim(train(net, P, [0, 0, 0, 1]), P)
    array([[0., 0., 0., 1.]])
    """
    return _sized(_perceptron(_era(PR, S), TF, LF), PR, S)


@named_pairs
def perceptron(hardlimitTF: str = "hardlim", perceptronLF: str = "learnp") -> Network:
    """As `newp`, taking its sizes from the first data that it learns from.

    Examples
    --------
    >>> train(perceptron(), [-2, -1, 1], [0, 0, 1])([-3, 3])
    array([[0., 1.]])
    """
    return _perceptron("late", hardlimitTF, perceptronLF)


def newlin(PR: Any, S: Any, ID: Any = 0, LR: Any = 0.01) -> Network:
    """A linear layer or filter that learns by the Widrow-Hoff rule, with all weights zero.

    Parameters
    ----------
    PR : array_like
        One [min, max] row for each input, or example inputs.
    S : int or array_like
        The number of neurons, or example targets.
    ID : list of int
        The input delays.
    LR : float or array_like
        The learning rate, or inputs `P` that stand for ``maxlinlr(P, 'bias')``.

    Examples
    --------
    >>> net = newlin([[0, 10]], 1, [0, 1, 2])
    >>> net.IW[1, 1] = [7, 8, 9]
    >>> sim(net, cell([3, 4]), cell([1, 2]))
    {46, 70}
    """
    if LR is not None and joined(LR, "LR").size > 1:
        LR = maxlinlr(LR, "bias")
    return _sized(_linear(_era(PR, S), ID, LR), PR, S)


@named_pairs
def linearlayer(inputDelays: Any = 0, widrowHoffLR: Any = 0.01) -> Network:
    """As `newlin`, taking its sizes from the first data that it learns from.

    Examples
    --------
    >>> adapt(linearlayer(0, 0.1), [1, 2], [3, 5]).IW[1, 1]
    array([[1.3]])
    """
    return _linear("late", inputDelays, widrowHoffLR)


def newlind(P: Any, T: Any, Pi: Any = None) -> Network:
    """The linear layer with the least squared error. With `Pi`, a filter with as many delays.

    Examples
    --------
    >>> net = newlind([1, 2, 3], [2.0, 4.1, 5.9])
    >>> net.IW[1, 1], net.b[1]
    (array([[1.95]]), array([[0.1]]))
    """
    p, t = design_data(P, T)
    delays = 0
    if not is_missing(Pi):
        batch = as_matrix(P[1], "P").shape[1] if isinstance(P, cell) else size(P, 2)
        delays = joined(Pi, "Pi").shape[1] // batch
    net = _linear("v4", np.arange(delays + 1), None)
    net.layers[1].size = len(t)
    fit_port(net.input, p, "P", keep=False)
    samples = Samples(initialised(net), P, Pi)
    samples.require_trainable()
    net.IW[1, 1], net.b[1] = linear_fit(*design_data(samples.inputs, T))
    return net


def maxlinlr(P: Any, bias: str | None = None) -> float:
    """The largest rate at which a linear layer learns `P` stably in batches.

    Pass ``'bias'`` if the layer has one.

    Examples
    --------
    >>> round(maxlinlr([[1, 2, -4, 7], [0.1, 3, 10, 6]], "bias"), 4)
    0.0067
    """
    if not (bias is None or (isinstance(bias, str) and bias.lower() == "bias")):
        raise ValueError("Call maxlinlr(P) or maxlinlr(P, 'bias').")
    p = joined(P, "P")
    require_finite(p, "P")
    if bias:
        p = np.vstack([p, np.ones(p.shape[1])])
    if not p.any():
        raise ValueError("P is empty or all zero, so no rate is too large.")
    with np.errstate(all="ignore"):
        return float(0.9999 / np.linalg.norm(p, 2) ** 2)
