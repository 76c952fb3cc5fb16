"""Sums, means and extremes. Each works down the first dimension longer than 1."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.operators import pairwise
from nntoolbox.matlab.registry import RECORDS, builtin, export
from nntoolbox.matlab.values import (
    Function,
    UnsupportedError,
    along,
    choice,
    converted,
    doubles,
    flat,
    numbers,
)


def _direction(name: str, array: Array, dim: Any) -> tuple[Array, int]:
    """The array and axis to reduce. ``[]`` counts as an empty column, so that its sum is 0."""
    if isinstance(dim, str):
        choice(name, dim, "all")
    if isinstance(dim, str) or (dim is None and array.shape == (0, 0)):
        return array.reshape(-1, 1, order="F"), 0
    return along(array, dim)


def mean_along(array: Array, axis: int) -> Array:
    """The mean, which is NaN without a warning if there is nothing to average."""
    return array.sum(axis, keepdims=True) / array.shape[axis]


def _median(array: Array, axis: int) -> Array:
    return np.median(array, axis, keepdims=True) if array.size else mean_along(array, axis)


def _mode(array: Array, axis: int) -> Array:
    from scipy import stats

    return (
        stats.mode(array, axis, "omit", keepdims=True).mode
        if array.size
        else mean_along(array, axis)
    )


def _reducer(name: str, about: str, reduce: Function, *, keeps_integers: bool = False) -> None:
    def apply(x: Any, dim: Any = None) -> Array:
        if isinstance(dim, str) and dim == "omitnan" and f"nan{name}" in RECORDS:
            return RECORDS[f"nan{name}"].function(x)
        array = numbers(x)
        result = reduce(*_direction(name, doubles(array), dim))
        kept = result.dtype.kind != "b" and (keeps_integers or array.dtype.kind == "f")
        return converted(result, array.dtype) if kept else result

    apply.__name__, apply.__doc__ = name, about
    rule = kinds.keeps_doubles if keeps_integers else kinds.reduces()
    builtin(apply, gives=kinds.reduces(kinds.MASK) if name in ("any", "all") else rule)


_reducer("sum", "The sum.", lambda a, axis: a.sum(axis, keepdims=True))
_reducer("prod", "The product.", lambda a, axis: a.prod(axis, keepdims=True))
_reducer("mean", "The mean.", mean_along)
_reducer("rms", "The root mean square.", lambda a, axis: mean_along(a * a, axis) ** 0.5)
_reducer(
    "range",
    "The largest less the smallest.",
    lambda a, axis: np.fmax.reduce(a, axis, keepdims=True) - np.fmin.reduce(a, axis, keepdims=True),
    keeps_integers=True,
)
_reducer("nansum", "The sum of all but NaN.", lambda a, axis: np.nansum(a, axis, keepdims=True))
_reducer(
    "nanmean",
    "The mean of all but NaN.",
    lambda a, axis: np.nansum(a, axis, keepdims=True) / (a == a).sum(axis, keepdims=True),
)
_reducer("median", "The median.", _median, keeps_integers=True)
_reducer("mode", "The most frequent value; of several, the smallest.", _mode, keeps_integers=True)
_reducer("all", "Whether no element is zero.", lambda a, axis: a.all(axis, keepdims=True))
_reducer(
    "any",
    "Whether some element is not zero.",
    lambda a, axis: (abs(a) > 0).any(axis, keepdims=True),
)


def _extreme(name: str, better: Function, quick: Function) -> None:
    """`better` ignores NaN, as MATLAB does."""
    of_two = pairwise(name, "", lambda a, b: b if a != a else quick(a, b), better)

    def apply(x: Any, other: Any = None, dim: Any = None, *, nargout: int = 1) -> Any:
        if other is not None and dim is None:
            return of_two(x, other)
        if other is not None and as_array(other).size:
            raise ValueError(f"To name a dimension, write {name}(x, [], dim).")
        array = as_array(x) if as_array(x).dtype == bool else numbers(x)
        array, axis = _direction(name, array, dim) if dim is not None else along(array, None)
        if not array.shape[axis]:
            return array, np.empty(array.shape)
        best = better.reduce(array, axis, keepdims=True)  # type: ignore[attr-defined]
        return best, nargout > 1 and (array == best).argmax(axis, keepdims=True) + 1

    apply.__name__ = name
    apply.__doc__ = f"The {name}imum and its first position, or the {name}imum of two arrays."
    builtin(apply, gives=kinds.extreme)


_extreme("max", np.fmax, max)
_extreme("min", np.fmin, min)
export(RECORDS["max"].function, "nanmax")
export(RECORDS["min"].function, "nanmin")


@builtin(gives=kinds.keeps_doubles)
def var(x: Any, weight: Any = 0, dim: Any = None) -> Array:
    """The variance, divided by n - 1, or by n if `weight` is 1."""
    weights = flat(weight).tolist()
    if weights not in ([], [0], [1]):
        raise UnsupportedError("The second argument of var and std must be 0, 1 or [].")
    array, axis = _direction("var", doubles(x), dim)
    count = array.shape[axis]
    squares = ((array - mean_along(array, axis)) ** 2).sum(axis, keepdims=True)
    return squares / (count if weights == [1] or count < 2 else count - 1)


@builtin(gives=kinds.keeps_doubles)
def std(x: Any, weight: Any = 0, dim: Any = None) -> Array:
    """The standard deviation; see `var`."""
    return np.sqrt(var(x, weight, dim))


@builtin(gives=kinds.keeps_doubles)
def cumsum(x: Any, dim: Any = None) -> Array:
    """The running sum."""
    return converted(np.cumsum(*along(doubles(x), dim)), numbers(x).dtype)


@builtin(gives=kinds.keeps_doubles)
def cumprod(x: Any, dim: Any = None) -> Array:
    """The running product."""
    return converted(np.cumprod(*along(doubles(x), dim)), numbers(x).dtype)


@builtin(gives=kinds.keeps_doubles)
def diff(x: Any, order: Any = 1, dim: Any = None) -> Array:
    """Differences between neighbours, taken `order` times."""
    array = doubles(x)
    for _ in range(as_count(order, "The order of diff", 1) if as_array(order).size else 1):
        if array.size == 1 and dim is None:
            return np.empty((0, 0))
        array, axis = along(array, dim)
        array = np.diff(array, axis=axis)
    return converted(array, numbers(x).dtype)


@builtin(gives=kinds.always(kinds.COUNT))
def nnz(x: Any) -> float:
    """The number of elements that are not zero."""
    return float(np.count_nonzero(numbers(x)))


@builtin
def trapz(x: Any, y: Any = None) -> Array:
    """The integral by the trapezoidal rule, of `y` over `x` or of `x` over unit steps."""
    array, axis = along(doubles(x if y is None else y), None)
    places = np.arange(array.shape[axis]) if y is None else flat(x)
    if len(places) != array.shape[axis]:
        raise ValueError("trapz(x, y) needs one x for each y.")
    return np.expand_dims(np.trapezoid(array, places, axis=axis), axis)


@builtin(gives=kinds.if_all(lambda kind: kind.is_doubles or kind == kinds.TEXT, kinds.NUMBER))
def norm(x: Any, order: Any = 2) -> Any:
    """The norm of a vector or a matrix."""
    array = doubles(x)
    kind: Any = choice("norm", order, "fro", "inf") if isinstance(order, str) else order
    kind = kind if kind == "fro" else np.inf if kind == "inf" else as_number(kind, "The norm")
    if not array.size or not np.isfinite(array).all():
        return np.abs(array).sum()
    if 1 in array.shape or kind == "fro":
        return np.linalg.norm(array.ravel(), 2 if kind == "fro" else kind)
    return np.linalg.norm(array, kind)


@builtin
def cummax(x: Any, dim: Any = None) -> Array:
    """The running maximum."""
    return np.fmax.accumulate(*along(numbers(x), dim))


@builtin
def cummin(x: Any, dim: Any = None) -> Array:
    """The running minimum."""
    return np.fmin.accumulate(*along(numbers(x), dim))
