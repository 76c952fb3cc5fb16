"""The derivative functions that `net.derivFcn` names, for scripts that call them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine.jobs import jacobian
from nntoolbox.engine.metering import Meter
from nntoolbox.engine.passes import Data
from nntoolbox.language.arrays import Indices, Matrix, Vector
from nntoolbox.language.memory import require_memory
from nntoolbox.model.base import require_network
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.model.vectors import bias_first
from nntoolbox.training.objective import Objective, objective_for

# Central differences: a step, and the share of the rise over each multiple of it.
Stencil = tuple[float, dict[int, float]]
TWO_POINTS: Stencil = 1e-6, {1: 1 / 2}
FIVE_POINTS: Stencil = 1e-4, {1: 8 / 12, 2: -1 / 12}


def defaultderiv(what: str, net: Network, X: Any, T: Any, *rest: Any) -> Matrix:
    """The exact derivatives by the weights: ``defaultderiv(what, net, X, T, Xi, Ai, EW)``.

    Parameters
    ----------
    what : {'dperf_dwb', 'de_dwb'}
        The gradient of the performance, which points downhill as the toolbox's always do. Or the
        Jacobian of the errors, each times the root of its error weight.
    net : Network
        A configured network.
    X, T, *rest : array_like or cell
        Inputs, targets, delay states and error weights, as for `train`.

    Returns
    -------
    numpy.ndarray
        A row for each weight, in the order of `getwb`. The Jacobian has a column for each error:
        outputs run fastest, then samples, then time.

    Examples
    --------
    >>> defaultderiv("dperf_dwb", newlin([[0, 2]], 1), [1, 2], [3, 5]).T
    array([[ 8., 13.]])
    """
    return _derivatives("defaultderiv", None, what, net, X, T, *rest)


def bttderiv(what: str, net: Network, X: Any, T: Any, *rest: Any) -> Matrix:
    """Derivatives through time. They are exact, and so those of `defaultderiv`.

    Examples
    --------
    >>> bttderiv("de_dwb", newlin([[0, 2]], 1), [1, 2], [3, 5])
    array([[-1., -1.],
           [-1., -2.]])
    """
    return _derivatives("bttderiv", None, what, net, X, T, *rest)


def fpderiv(what: str, net: Network, X: Any, T: Any, *rest: Any) -> Matrix:
    """Derivatives by forward perturbation. They are exact, and so those of `defaultderiv`.

    Examples
    --------
    >>> fpderiv("dperf_dwb", newlin([[0, 2]], 1), [1, 2], [3, 5]).T
    array([[ 8., 13.]])
    """
    return _derivatives("fpderiv", None, what, net, X, T, *rest)


def staticderiv(what: str, net: Network, X: Any, T: Any, *rest: Any) -> Matrix:
    """As `defaultderiv`, ignoring the paths through layer delays.

    Examples
    --------
    >>> staticderiv("dperf_dwb", newlin([[0, 2]], 1), [1, 2], [3, 5]).T
    array([[ 8., 13.]])
    """
    return _derivatives("staticderiv", None, what, net, X, T, *rest)


def num2deriv(what: str, net: Network, X: Any, T: Any, *rest: Any) -> Matrix:
    """As `defaultderiv`, by finite differences of two points.

    Examples
    --------
    >>> num2deriv("dperf_dwb", newlin([[0, 2]], 1), [1, 2], [3, 5]).T.round(6)
    array([[ 8., 13.]])
    """
    return _derivatives("num2deriv", TWO_POINTS, what, net, X, T, *rest)


def num5deriv(what: str, net: Network, X: Any, T: Any, *rest: Any) -> Matrix:
    """As `defaultderiv`, by the five-point stencil of finite differences.

    Examples
    --------
    >>> num5deriv("dperf_dwb", newlin([[0, 2]], 1), [1, 2], [3, 5]).T.round(8)
    array([[ 8., 13.]])
    """
    return _derivatives("num5deriv", FIVE_POINTS, what, net, X, T, *rest)


@np.errstate(all="ignore")
def _derivatives(
    name: str,
    stencil: Stencil | None,
    what: Any,
    net: Network,
    X: Any,
    T: Any,
    Xi: Any = None,
    Ai: Any = None,
    EW: Any = None,
) -> Matrix:
    if not (isinstance(what, str) and what in ("dperf_dwb", "de_dwb")):
        raise ValueError(f"Call {name}('dperf_dwb', net, X, T) or {name}('de_dwb', net, X, T).")
    net = require_network(net, name).copy()
    net.derivFcn, net.trainFcn = name, ""  # trainbr would put in a performance of its own.
    samples, places = Samples(net, X, Xi, Ai), bias_first(net)
    targets, weights = samples.targets(T), samples.error_weights(EW)
    samples.require_trainable(allow_nan=True)
    inputs, targets, _ = samples.known(targets)
    objective = objective_for(net, inputs, targets, samples.batch, Meter(), error_weights=weights)
    x = samples.plan.vector(net)
    if not objective.errors:
        raise ValueError("No target is known, so there are no errors to differentiate.")
    if what == "de_dwb":
        return _of_errors(objective, x, places, stencil)

    if stencil:
        downhill = -_differences(
            lambda x: objective.value(objective.learning(x)), x, places, stencil
        )
    else:
        whole = np.zeros(len(x))
        whole[np.sort(places)] = objective.gradient(objective.start)[1]
        downhill = whole[places]
    return objective.unit * downhill.reshape(-1, 1)


def _of_errors(objective: Objective, x: Vector, places: Indices, stencil: Stencil | None) -> Matrix:
    plan, batch, weights = objective.plan, objective.batch, objective.error_weights
    data = Data(objective.inputs.copy(), objective.targets, weights)
    require_memory(24.0 * len(x) * data.targets.size, "This Jacobian", "Pass fewer samples.")

    def outputs(x: Vector) -> Vector:
        plan.simulator.remember(x, data.inputs, batch)
        y = plan.simulator.outputs(x, data.inputs)
        return (y * np.sqrt(weights) if weights.size else y).ravel(order="F")

    if stencil:
        return -_differences(outputs, x, places, stencil).reshape(len(places), data.targets.size)
    plan.simulator.remember(x, data.inputs, batch)
    return -jacobian(plan.graph, x, data, batch).reshape(data.targets.size, len(x)).T[places]


def _differences(
    function: Callable[[Vector], Any], x: Vector, places: Indices, stencil: Stencil
) -> Matrix:
    step, shares = stencil
    slopes = []
    for place in places:
        dx = np.zeros(len(x))
        dx[place] = step
        rises = (
            share * (function(x + k * dx) - function(x - k * dx)) for k, share in shares.items()
        )
        slopes.append(sum(rises) / step)
    return np.array(slopes)
