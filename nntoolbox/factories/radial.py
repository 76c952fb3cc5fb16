"""Radial basis networks."""

import math
from typing import Any

import numpy as np

from nntoolbox.engine.workers import one_blas_thread
from nntoolbox.factories.custom import chain
from nntoolbox.factories.design import design_data, linear_fit
from nntoolbox.factories.selection import Candidates, best_additions
from nntoolbox.functions.weight import distances
from nntoolbox.language.arrays import Matrix, as_number, given_or
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs
from nntoolbox.language.structs import struct
from nntoolbox.model.eras import era_for
from nntoolbox.model.internal import fit_port
from nntoolbox.model.network import Network

HALF_HEIGHT = math.sqrt(math.log(2))  # radbas is 1/2 here.


def _sharpness(spread: Any) -> float:
    """The bias at which a neuron's output halves at a distance of `spread`."""
    width = as_number(spread, "spread")
    if not 0 < width < math.inf:
        raise ValueError(f"spread must be a distance above 0, not {width:g}.")
    return HALF_HEIGHT / width


def _radial(name: str, p: Matrix, centres: Matrix, bias: float, weights: Matrix) -> Network:
    """A neuron at each column of `centres`, and a linear layer with `weights` and no bias."""
    net = chain("v4", name, [centres.shape[1], len(weights)], ["radbas", "purelin"])
    fit_port(net.input, p, "P", keep=False)
    net.inputWeights[1, 1].weightFcn, net.layers[1].netInputFcn = "dist", "netprod"
    net.biasConnect, net.performFcn = [1, 0], "mse"
    net.IW[1, 1], net.b[1], net.LW[2, 1] = centres.T, np.full((centres.shape[1], 1), bias), weights
    return net


def _responses(centres: Matrix, p: Matrix, bias: float) -> Matrix:
    """The output of a neuron at each centre, for each sample."""
    require_memory(
        24.0 * centres.shape[1] * p.shape[1],
        f"Designing from {p.shape[1]} samples",
        "Design from fewer of them, or use newgrnn or newff.",
    )
    squares = distances(centres.T, p, "sqeuclidean")
    return np.exp(np.multiply(squares, -bias * bias, squares), squares)


def _fitted(name: str, p: Matrix, t: Matrix, centres: Matrix, bias: float) -> Network:
    weights, offset = linear_fit(_responses(centres, p, bias), t)
    net = _radial(name, p, centres, bias, weights)
    net.biasConnect[2] = True
    net.b[2] = offset
    return net


def newrbe(P: Any, T: Any, spread: Any = 1.0) -> Network:
    """A radial basis network that passes through every sample, with a neuron at each.

    A neuron's output falls to 1/2 at a distance of `spread`.

    Examples
    --------
    >>> sim(newrbe([1, 2, 3], [2.0, 4.1, 5.9]), [1, 2, 3])
    array([[2. , 4.1, 5.9]])
    """
    p, t = design_data(P, T)
    return _fitted("Radial Basis Network, Exact", p, t, p, _sharpness(given_or(spread, 1)))


@outputs("net", "tr")
def newrb(
    P: Any,
    T: Any,
    goal: Any = 0.0,
    spread: Any = 1.0,
    MN: Any = None,
    DF: Any = 25,
    *,
    nargout: int = 1,
) -> tuple[Network, struct]:
    """A radial basis network that grows, each time by the neuron that explains most.

    Parameters
    ----------
    P, T : array_like
        Inputs and targets, with samples in columns.
    goal : float
        The error at which to stop: its sum of squares, or after ``release('late')`` its mean.
    spread : float
        The distance at which a neuron's output falls to 1/2.
    MN : int, optional
        The most neurons. By default, as many as there are samples.
    DF : int
        The number of neurons between console lines, or NaN for none.

    Returns
    -------
    net : Network
        The network.
    tr : struct
        The error `perf` for each number of neurons `epoch`.

    Examples
    --------
    >>> net = newrb(colon(-3, 3), radbas(0.8326 * colon(-4, 2)), 1e-6)
    NEWRB, neurons = 0, SSE = ...
    >>> net.IW[1, 1]
    array([[1.]])
    """
    p, t = design_data(P, T)
    goal, every = as_number(given_or(goal, 0), "goal"), as_number(given_or(DF, 25), "DF")
    most, bias = as_number(given_or(MN, p.shape[1]), "MN"), _sharpness(given_or(spread, 1))
    if not (goal >= 0 and most >= 1):
        raise ValueError(f"goal must be 0 or more and MN at least 1, not {goal:g} and {most:g}.")
    if not goal:  # Then it may well take all the neurons that it is allowed.
        neurons = min(most, p.shape[1])
        job = f"Designing {neurons:g} neurons from {p.shape[1]} samples"
        require_memory(24.0 * neurons * p.shape[1], job, "Give a goal, or fewer neurons MN.")
    measure = era_for("v4").newrb_goal
    count = t.size if measure == "mse" else 1

    chosen: list[int] = []
    errors = [np.sum((t - t.mean(axis=1, keepdims=True)) ** 2) / count]

    def report() -> None:
        if every > 0 and len(chosen) % every == 0:
            print(f"NEWRB, neurons = {len(chosen)}, {measure.upper()} = {errors[-1]:g}")

    candidates = Candidates(lambda rows: _responses(p[:, rows], p, bias), p.shape[1])
    report()
    with one_blas_thread:
        for index, sse in best_additions(candidates, t):
            chosen.append(index)
            errors.append(sse / count)
            report()
            if errors[-1] <= goal or len(chosen) >= most:
                break
    net = _fitted("Radial Basis Network", p, t, p[:, chosen or [0]], bias)
    return net, struct(epoch=np.arange(len(errors), dtype=float), perf=np.array(errors))


def newgrnn(P: Any, T: Any, spread: Any = 1.0) -> Network:
    """A generalised regression network: an average of the targets, weighted by nearness.

    Match `spread` to the data's scale. Far from every sample, the output is the nearest one's
    target.

    Examples
    --------
    >>> sim(newgrnn([0, 2], [10, 20]), 1)
    array([[15.]])
    """
    p, t = design_data(P, T)
    net = _radial("Generalized Regression Network", p, p, _sharpness(given_or(spread, 1)), t)
    net.layerWeights[2, 1].weightFcn = "normprod"
    return net


def newpnn(P: Any, T: Any, spread: Any = 0.1) -> Network:
    """A probabilistic network: the class with the most nearness. `T` is as `ind2vec` gives.

    Match `spread` to the data's scale. Far from every sample, the nearest one's class wins.

    Examples
    --------
    >>> vec2ind(sim(newpnn([1, 2, 5], ind2vec([1, 1, 2])), [1.2, 4.8]))
    array([[1., 2.]])
    """
    p, t = design_data(P, T)
    if len(t) == 1:
        warn("T has one row, so there is one class and every output is 1. Pass ind2vec(classes).")
    net = _radial("Probabilistic Neural Network", p, p, _sharpness(given_or(spread, 0.1)), t)
    net.layers[2].transferFcn = "compet"
    return net
