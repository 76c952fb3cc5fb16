"""Run a network on data."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.language.nargout import outputs
from nntoolbox.language.pairs import read_pairs
from nntoolbox.model.base import Model, require_network
from nntoolbox.model.performance_calls import performance
from nntoolbox.model.samples import Samples

FLOAT = np.dtype(np.float64)
OPTIONS = ("useParallel", "useGPU", "showResources", "reduction")


@outputs("Y", "Pf", "Af", "E", "perf")
def sim(
    net: Model,
    P: Any,
    Pi: Any = None,
    Ai: Any = None,
    T: Any = None,
    *options: Any,
    nargout: int = 1,
) -> tuple[Any, ...]:
    """Simulate a network: ``[Y, Pf, Af, E, perf] = sim(net, P, Pi, Ai, T)``, or ``net(P)``.

    Parameters
    ----------
    net : Network
        The network.
    P : array_like or cell
        A matrix with one sample in each column, or a cell with one time step in each column.
        A network with no input takes the number of samples Q, or ``cell([Q, TS])``.
    Pi, Ai : array_like or cell, optional
        What the input and layer delays hold at the start, oldest first. Zeros by default.
    T : array_like or cell, optional
        Targets, for `E` and `perf`.
    *options
        Pairs such as ``'useParallel', 'yes'``, which change no result and are ignored.

    Returns
    -------
    Y : numpy.ndarray or cell
        The outputs, in the form that `P` had.
    Pf, Af : numpy.ndarray or cell
        What the delays hold at the end, in the form of `Pi` and `Ai`, or else of `P`.
    E : numpy.ndarray or cell
        ``T - Y``.
    perf : float
        The errors, measured by ``net.performFcn``.

    Examples
    --------
    >>> net = newlin([[-1, 1]], 1, [0, 1])
    >>> net.IW[1, 1] = [1, 2]
    >>> sim(net, [1, 2, 3])  # Three separate samples.
    array([[1., 2., 3.]])
    >>> [Y, Pf] = sim(net, cell([1, 2, 3]))  # One sequence.
    >>> Y, Pf
    ({1, 4, 7}, {3})
    """
    # Scripts call sim in loops, mostly on a plain matrix. That needs none of the layout below.
    is_alone = Pi is None and Ai is None and T is None and not options
    if is_alone and type(P) is np.ndarray and nargout == 1:
        plan = getattr(net, "_plan", None)
        if plan and P.ndim == 2 and P.dtype is FLOAT and len(P) == plan.direct_rows:
            inputs = plan.process(P) if plan.process else P
            return (plan.simulator.outputs(plan.vector(net), inputs),)

    (Pi, Ai, T), _ = split_options("sim", (Pi, Ai, T), options)
    samples = Samples(require_network(net, "sim"), P, Pi, Ai)
    targets = samples.targets(T) if nargout > 3 or T is not None else None
    x = samples.plan.vector(net)
    y = samples.simulate(x)
    results = [samples.as_outputs(y)]
    if nargout > 1:
        results += final_states(samples, x)
    if nargout > 3 and targets is not None:
        results += samples.as_errors(targets - y), performance(net, targets, y)
    return tuple(results)


def split_options(
    function: str, optional: tuple[Any, ...], more: tuple[Any, ...], own: tuple[str, ...] = ()
) -> tuple[list[Any], dict[str, Any]]:
    """The `optional` arguments, and the pairs after them: advice on hardware, or its `own`."""
    given = [*optional, *more]
    end = next((k for k, x in enumerate(given) if isinstance(x, str) and x), len(given))
    pairs = itertools.zip_longest(given[end::2], given[end + 1 :: 2])
    named = [x for pair in pairs if pair[0] is not None for x in pair]  # None was not given.
    chosen = read_pairs(function, named, *OPTIONS, *own) if named else {}
    if end > len(optional):
        raise TypeError(f"{function} got too many arguments; see help({function}).")
    return given[:end] + [None] * (len(optional) - end), chosen


def final_states(samples: Samples, x: Vector) -> tuple[Any, Any]:
    """`Pf` and `Af` after `samples` has been simulated at weights `x`."""
    recent: list[Matrix] = []
    if samples.plan.layer_delays:
        recent = samples.plan.simulator.layer_outputs(x, samples.inputs[:, samples.recent_columns])
    return samples.final_inputs(), samples.final_layers(recent)
