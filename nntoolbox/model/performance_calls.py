"""Measure errors, alone or as a network's `performFcn` and `performParam` say."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.functions.call_parameters import read_parameters
from nntoolbox.functions.losses import PERFORMANCES, weight_decay
from nntoolbox.functions.processing_steps import row_limits
from nntoolbox.language.arrays import Matrix, as_matrix, as_number, is_absent
from nntoolbox.language.blocks import as_blocks, joined
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import is_plain
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct
from nntoolbox.model.base import Model
from nntoolbox.model.eras import LATE
from nntoolbox.model.parameters import CHECKS
from nntoolbox.model.plan import flattened, learning, matrix_places
from nntoolbox.model.series import is_missing
from nntoolbox.model.weighting import (
    normalized_width,
    read_error_weights,
    row_weights,
    target_ranges,
)

PLAIN_SQUARES, PLAIN = ("mse", "sse"), {"regularization": 0.0, "normalization": "none"}
MOST_ON_ONE_THREAD = 10_000  # BLAS shares out a longer sum, whose rounding would then vary.


def performance(net: Model, t: Matrix, y: Matrix) -> float:
    """The performance of `net`, with outputs `y` for targets `t`."""
    return _measure(net.performFcn or "mse", t, y, net, vars(net.performParam))


def _measure(
    name: str, t: Matrix, y: Matrix, net: Any, param: Mapping[str, Any], ew: Matrix | None = None
) -> float:
    """In place of a network, `net` may be the vector of its weights."""
    function, is_network = PERFORMANCES[name], isinstance(net, Model)
    if name in PLAIN_SQUARES and ew is None and param.items() <= PLAIN.items():
        with np.errstate(all="ignore"):
            if (quick := _squares(name, t - y)) is not None:
                return quick
    x = flattened(net)[learning(net)] if is_network else net
    known = ~(np.isnan(t) | np.isnan(y))
    if ew is not None:
        known &= ~np.isnan(ew)
    if t.size and not known.any():  # Such errors come from a run that diverged, not a perfect one.
        return np.nan
    param = {**function.defaults, **param}
    data, penalty = function.factors(param, known.sum(), len(x), len(t))
    with np.errstate(all="ignore"):
        terms = function.loss_for(len(t)).term(t, y)
        if ew is not None:
            terms = np.where(ew, ew * terms, 0)
        if t.size and (width := normalized_width(function, param)):
            ranges = target_ranges(net, len(t)) if is_network else np.hstack(row_limits(t))
            terms *= row_weights(function, width, ranges)
        total = data * terms.sum(where=known) + (penalty * (x @ x) if penalty else 0)
        if name == "msesparse" and is_network:
            weights = flattened(net)[matrix_places(net)]
            total += weight_decay(weights, param["L2WeightRegularization"])
    return float(total)


def _squares(name: str, e: Matrix) -> float | None:
    """`mse` or `sse` in one call, as searches need them. None if an error is unknown."""
    total = float(np.vdot(e, e)) if 0 < e.size <= MOST_ON_ONE_THREAD else math.nan
    return None if math.isnan(total) else total / e.size if name == "mse" else total


def _pair(T: Any, Y: Any) -> tuple[Matrix, Matrix]:
    t, y = joined(T, "T"), joined(Y, "Y")
    if t.shape != y.shape:
        raise ValueError(
            f"T is {dimensions(t.shape)} and Y is {dimensions(y.shape)}; they must be alike."
        )
    return t, y


def _of_network(name: str, net: Any, T: Any, Y: Any, *rest: Any, **named: Any) -> float:
    """The late form: ``(net, T, Y, EW)``, and then parameters that overrule the network's."""
    t, y = _pair(T, Y)
    ew = None
    if rest and not (isinstance(rest[0], str | struct | dict) and rest[0]):
        ew, rest = _error_weights(net, T, t, rest[0]), rest[1:]
    if rest and not isinstance(rest[0], str | struct | dict):
        raise TypeError(f"After EW, {name} takes names and values, such as 'regularization', 0.1.")
    param = vars(net.performParam)
    if rest or named:
        defaults = LATE.perform_param(name)
        defaults |= {field: param[field] for field in defaults if field in param}
        given = read_parameters(name, defaults, rest, named)
        param = {field: CHECKS[field](given[field], field) for field in given}
    return _measure(name, t, y, net, param, ew)


def _error_weights(net: Model, T: Any, t: Matrix, EW: Any) -> Matrix | None:
    if is_missing(EW) or not t.size:
        return None
    if isinstance(T, cell):
        blocks = as_blocks(T, "T")
        return read_error_weights(EW, list(map(len, blocks)), *blocks[0].shape[1:])
    sizes = [port.size for port in net._outputs.values()]
    return read_error_weights(EW, sizes if sum(sizes) == len(t) else [len(t)], 1, t.shape[1])


def _called(name: str, args: tuple[Any, ...], named: dict[str, Any]) -> float:
    """Serve the call forms of all eras: (E), (E, X, PP), (T, Y) and (net, T, Y, EW, ..)."""
    is_errors = len(args) == 1 and is_plain(args[0]) and name in PLAIN_SQUARES and not named
    if is_errors and (quick := _squares(name, args[0])) is not None:
        return quick
    if len(args) >= 3 and isinstance(args[0], Model):
        return _of_network(name, *args, **named)
    if not 0 < len(args) <= 3 or isinstance(args[0], Model) or named:
        raise TypeError(f"Call {name}(E), {name}(T, Y) or {name}(net, T, Y, EW, 'name', value).")

    first, weights, param = joined(args[0], "E"), *(*args, None, None)[1:3]
    if len(args) == 2 and name != "msereg" and not isinstance(weights, Model):
        return _measure(name, *_pair(*args), np.empty(0), {})
    if name == "crossentropy":
        raise TypeError("crossentropy needs targets and outputs: crossentropy(T, Y).")
    return _measure(name, first, np.zeros(first.shape), *_weights_and_fields(name, weights, param))


def _weights_and_fields(name: str, X: Any, PP: Any) -> tuple[Any, Mapping[str, Any]]:
    """Read the classic arguments: a network or its weights, and a struct of parameters."""
    if isinstance(X, Model):
        net: Any = X
        weights, fields = net, vars(net.performParam)
    else:
        weights, fields = np.empty(0) if X is None else as_matrix(X, "X").ravel(), {}
    if not is_absent(PP):
        given = vars(PP) if isinstance(PP, struct) else PP
        if not isinstance(given, dict):
            raise TypeError(f"The argument of {name} after the weights must be a struct.")
        fields = {k: as_number(given[k], k) for k in ("ratio", "regularization") if k in given}
    return weights, fields


def _normalised(name: str, args: tuple[Any, ...], named: dict[str, Any]) -> float:
    """Version 6's ``(E, Y, X, PP)``, where the targets are ``E + Y``."""
    if any(isinstance(arg, Model) for arg in args[:2]):
        return _called(name, args, named)
    if not 2 <= len(args) <= 4 or named:
        raise TypeError(
            f"{name} needs the targets' ranges. Call {name}(E, Y) or {name}(net, T, Y)."
        )
    e, y = _pair(*args[:2])
    with np.errstate(all="ignore"):
        return _measure(name, e + y, y, *_weights_and_fields(name, *(*args, None, None)[2:4]))


def mse(*args: Any, **named: Any) -> float:
    """Mean squared error: ``mse(E)``, ``mse(T, Y)`` or ``mse(net, T, Y)``.

    A NaN error, target or output means "don't care", and is left out.

    ``mse(net, T, Y, EW, 'regularization', r, 'normalization', n)`` multiplies each square by its
    error weight, as `train` does, and overrules ``net.performParam``. Each part may be left out.

    Examples
    --------
    >>> mse([1, -3, np.nan])
    5.0
    >>> mse(fitnet(), [1, 2], [0, 5], [3, 1])
    6.0
    """
    return _called("mse", args, named)


def sse(*args: Any, **named: Any) -> float:
    """Sum of squared errors, called as `mse` is.

    Examples
    --------
    >>> sse([1, -3])
    10.0
    """
    return _called("sse", args, named)


def mae(*args: Any, **named: Any) -> float:
    """Mean absolute error, called as `mse` is.

    Examples
    --------
    >>> mae([1, -3])
    2.0
    """
    return _called("mae", args, named)


def sae(*args: Any, **named: Any) -> float:
    """Sum of absolute errors, called as `mse` is.

    Examples
    --------
    >>> sae([1, -3])
    4.0
    """
    return _called("sae", args, named)


def msereg(*args: Any, **named: Any) -> float:
    """``ratio * mse + (1 - ratio) * mean(X**2)``: ``msereg(E, X, PP)`` or ``msereg(E, net)``.

    Examples
    --------
    >>> msereg([1, -3], [1, 1], struct(ratio=0.5))
    3.0
    """
    return _called("msereg", args, named)


def msne(*args: Any, **named: Any) -> float:
    """`mse`, as if each row of targets ran from -1 to 1: ``msne(E, Y)`` or ``msne(net, T, Y)``.

    Examples
    --------
    >>> msne([8, 0], [-8, 16])
    0.5
    """
    return _normalised("msne", args, named)


def msnereg(*args: Any, **named: Any) -> float:
    """`msereg` of the errors of `msne`: ``msnereg(E, Y, X, PP)`` or ``msnereg(net, T, Y)``.

    Examples
    --------
    >>> msnereg([8, 0], [-8, 16], [1, 3], struct(ratio=0.5))
    2.75
    """
    return _normalised("msnereg", args, named)


def msesparse(*args: Any, **named: Any) -> float:
    """The loss of a sparse autoencoder, called as `mse` is.

    It is the squared error of a sample, averaged over the samples, plus `L2WeightRegularization`
    times half the squared weights. `train` adds `sparsityRegularization` times the divergence of
    the first layer's mean outputs from `sparsity`. That term needs the inputs, so it is not here.

    Examples
    --------
    >>> msesparse([[1, 0], [3, 0]])
    5.0
    """
    return _called("msesparse", args, named)


def crossentropy(*args: Any, **named: Any) -> float:
    """The mean of ``-T * log(Y)``: ``crossentropy(T, Y)`` or ``crossentropy(net, T, Y)``.

    A single row stands for two classes, and adds ``-(1 - T) * log(1 - Y)``.

    Examples
    --------
    >>> crossentropy([[1], [0]], [[1 / np.e], [1 - 1 / np.e]])
    0.5
    """
    return _called("crossentropy", args, named)


def perform(net: Model, T: Any, Y: Any, *rest: Any, **named: Any) -> float:
    """The performance of outputs `Y` against targets `T`, by the network's own `performFcn`.

    Error weights and parameters may follow, as for `mse`.

    Examples
    --------
    >>> perform(newp([[0, 1]], 1), [0, 1, 1, 1], [0, 1, 1, 0])
    0.25
    """
    if not isinstance(net, Model):
        raise TypeError("perform takes a network, targets and outputs: perform(net, T, Y).")
    return _of_network(net.performFcn or "mse", net, T, Y, *rest, **named)
