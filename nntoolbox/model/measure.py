"""Measure errors, alone or as a network's `performFcn` and `performParam` say."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.functions.performance import PERFORMANCES
from nntoolbox.language.arrays import Matrix, Vector, as_matrix, as_number, is_absent
from nntoolbox.language.messages import dimensions
from nntoolbox.language.sequences import joined
from nntoolbox.language.structs import struct
from nntoolbox.model.plan import flattened, learning
from nntoolbox.model.wiring import Wiring

if TYPE_CHECKING:
    from nntoolbox.model.network import Network


def performance(net: "Network", t: Matrix, y: Matrix, name: str = "") -> float:
    """The performance of `net`, or what it would be under function `name`."""
    x = flattened(net)[learning(net)]
    return _measure(name or net.performFcn or "mse", t, y, x, vars(net.performParam))


def _measure(name: str, t: Matrix, y: Matrix, x: Vector, param: Mapping[str, Any]) -> float:
    function = PERFORMANCES[name]
    known = ~(np.isnan(t) | np.isnan(y))
    if t.size and not known.any():  # Such errors come from a run that diverged, not a perfect one.
        return np.nan
    data, penalty = function.factors({**function.defaults, **param}, known.sum(), len(x))
    with np.errstate(all="ignore"):
        total = function.loss_for(len(t)).term(t, y).sum(where=known)
        return float(data * total + (penalty * (x @ x) if penalty else 0))


def _pair(T: Any, Y: Any) -> tuple[Matrix, Matrix]:
    t, y = joined(T, "T"), joined(Y, "Y")
    if t.shape != y.shape:
        raise ValueError(
            f"T is {dimensions(t.shape)} and Y is {dimensions(y.shape)}; they must be alike."
        )
    return t, y


def _called(name: str, args: tuple[Any, ...]) -> float:
    """Serve the call forms of all eras: (E), (E, X, PP), (T, Y) and (net, T, Y)."""
    if not 0 < len(args) <= 3 or (isinstance(args[0], Wiring) and len(args) != 3):
        raise TypeError(f"Call {name}(E), {name}(T, Y) or {name}(net, T, Y).")
    if isinstance(args[0], Wiring):
        net: Any = args[0]
        return performance(net, *_pair(*args[1:]), name)

    first, weights, param = joined(args[0], "E"), *(*args, None, None)[1:3]
    if len(args) == 2 and name != "msereg" and not isinstance(weights, Wiring):
        return _measure(name, *_pair(*args), np.empty(0), {})
    if name == "crossentropy":
        raise TypeError("crossentropy needs targets and outputs: crossentropy(T, Y).")
    if isinstance(weights, Wiring):
        net = weights
        x, fields = flattened(net)[learning(net)], vars(net.performParam)
    else:
        x, fields = np.empty(0) if weights is None else as_matrix(weights, "X").ravel(), {}
    if not is_absent(param):
        given = vars(param) if isinstance(param, struct) else param
        if not isinstance(given, dict):
            raise TypeError(f"The third argument of {name}(E, X, PP) must be a struct.")
        fields = {k: as_number(given[k], k) for k in ("ratio", "regularization") if k in given}
    return _measure(name, first, np.zeros(first.shape), x, fields)


def mse(*args: Any) -> float:
    """Mean squared error: ``mse(E)``, ``mse(T, Y)`` or ``mse(net, T, Y)``.

    A NaN error, target or output means "don't care", and is left out.

    Examples
    --------
    >>> mse([1, -3, np.nan])
    5.0
    """
    return _called("mse", args)


def sse(*args: Any) -> float:
    """Sum of squared errors, called as `mse` is.

    Examples
    --------
    >>> sse([1, -3])
    10.0
    """
    return _called("sse", args)


def mae(*args: Any) -> float:
    """Mean absolute error, called as `mse` is.

    Examples
    --------
    >>> mae([1, -3])
    2.0
    """
    return _called("mae", args)


def sae(*args: Any) -> float:
    """Sum of absolute errors, called as `mse` is.

    Examples
    --------
    >>> sae([1, -3])
    4.0
    """
    return _called("sae", args)


def msereg(*args: Any) -> float:
    """``ratio * mse + (1 - ratio) * mean(X**2)``: ``msereg(E, X, PP)`` or ``msereg(E, net)``.

    Examples
    --------
    >>> msereg([1, -3], [1, 1], struct(ratio=0.5))
    3.0
    """
    return _called("msereg", args)


def crossentropy(*args: Any) -> float:
    """The mean of ``-T * log(Y)``: ``crossentropy(T, Y)`` or ``crossentropy(net, T, Y)``.

    A single row stands for two classes, and adds ``-(1 - T) * log(1 - Y)``.

    Examples
    --------
    >>> crossentropy([[1], [0]], [[1 / np.e], [1 - 1 / np.e]])
    0.5
    """
    return _called("crossentropy", args)


def perform(net: "Network", T: Any, Y: Any) -> float:
    """The performance of outputs `Y` against targets `T`, by the network's own `performFcn`.

    Examples
    --------
    >>> perform(newp([[0, 1]], 1), [0, 1, 1, 1], [0, 1, 1, 0])
    0.25
    """
    if not isinstance(net, Wiring):
        raise TypeError("perform takes a network, targets and outputs: perform(net, T, Y).")
    return performance(net, *_pair(T, Y))
