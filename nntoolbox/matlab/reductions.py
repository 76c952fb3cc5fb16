"""Sums, means, spreads and extremes.

Each works down the first dimension longer than 1, or over a dimension, several, or ``'all'``.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import given_or
from nntoolbox.language.indexing import Array, as_array, is_plain
from nntoolbox.language.subscripts import NUMBERS
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    Function,
    aligned,
    along,
    common_class,
    converted,
    doubles,
    flat,
    numbers,
    quietly,
)
from nntoolbox.matlab.operands import floats, keeps_single, vector
from nntoolbox.matlab.options import NAN_WORDS, flags, gathered
from nntoolbox.matlab.registry import builtin

CLASS_WORDS = ("default", "double", "native")
FEW = 8  # numpy adds fewer numbers than this one by one too, but takes longer to start.


def mean_along(array: Array, axis: int, where: Any = True) -> Array:
    """The mean of the elements `where` is true, which is NaN if there are none."""
    count = array.shape[axis] if where is True else where.sum(axis, keepdims=True)
    return array.sum(axis, keepdims=True, where=where) / count


def median_along(array: Array, axis: int, where: Any = True) -> Array:
    """The median, with NaN left out unless `where` is simply true."""
    if not array.shape[axis]:
        return mean_along(array, axis)
    ranked, count = np.sort(array, axis), (array == array).sum(axis, keepdims=True)
    low, high = (np.take_along_axis(ranked, k, axis) for k in ((count - 1) // 2, count // 2))
    middle = np.where(low == high, low, low / 2 + high / 2)
    return np.where(count < array.shape[axis], np.nan, middle) if where is True else middle


def variance_along(array: Array, axis: int, where: Any = True, lost: int = 1) -> Array:
    """The sum of squares about the mean, divided by `lost` less than their count."""
    count = np.broadcast_to(where, array.shape).sum(axis, keepdims=True)
    squares = (array - mean_along(array, axis, where)) ** 2
    return squares.sum(axis, keepdims=True, where=where) / np.where(count > 1, count - lost, count)


def sum_along(array: Array, axis: int, where: Any = True) -> Array:
    """The sum of the elements `where` is true."""
    return array.sum(axis, keepdims=True, where=where)


def _product_along(array: Array, axis: int, where: Any) -> Array:
    return array.prod(axis, keepdims=True, where=where)


def _ordered(x: Any) -> Array:
    """What can be compared: logicals stay as they are, and characters become doubles."""
    array = as_array(x)
    return array if array.dtype == bool else numbers(array if array.dtype != object else x)


def _reduced(name: str, reduce: Function, x: Any, options: Sequence[Any]) -> Array:
    """Reduce in doubles. Of the other classes only singles stay, unless ``'native'``."""
    if is_plain(x) and x.size and not options:
        return reduce(*along(x, None), True)
    [dim], words = flags(name, options, 1, "all", *NAN_WORDS, *CLASS_WORDS)
    given = _ordered(x)
    array, axis = gathered(doubles(given), dim, words)
    result = reduce(array, axis, array == array if "omitnan" in words else True)
    if "native" in words or (given.dtype.kind == "f" and "double" not in words):
        return converted(result, given.dtype)
    return result


_add_up = quietly(np.add.reduce)


def _sum_of_vector(x: Any) -> float | None:
    if type(x) is float:
        return x + 0.0  # A sum starts from 0, so it is never -0.
    if not (is_plain(x) and 1 in x.shape):
        return None
    if x.size >= FEW:
        return float(_add_up(x, None))
    total = 0.0
    for each in x.ravel().tolist():
        total += each
    return total


def _mean_of_vector(x: Any) -> float | None:
    total = _sum_of_vector(x) if is_plain(x) and x.size else None
    return None if total is None else total / x.size


@builtin(gives=kinds.reduces(), quick=_sum_of_vector)
def sum_(x: Any, *options: Any) -> Array:
    """The sum."""
    return _reduced("sum", sum_along, x, options)


@builtin(gives=kinds.reduces())
def prod(x: Any, *options: Any) -> Array:
    """The product."""
    return _reduced("prod", _product_along, x, options)


@builtin(gives=kinds.reduces(), quick=_mean_of_vector)
def mean(x: Any, *options: Any) -> Array:
    """The mean."""
    return _reduced("mean", mean_along, x, options)


@builtin(gives=kinds.keeps_doubles)
def median(x: Any, *options: Any) -> Array:
    """The median, in the class of `x`."""
    return _reduced("median", median_along, x, (*options, "native"))


@builtin(gives=kinds.reduces())
@keeps_single
def rms(x: Any, *options: Any) -> Array:
    """The root mean square."""
    return np.sqrt(_reduced("rms", mean_along, doubles(x) ** 2, options))


@builtin(gives=kinds.keeps_doubles)
def mode(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The most frequent value, or of several the smallest; and how often it occurs."""
    [dim], words = flags("mode", options, 1, "all")
    array, axis = gathered(doubles(x), dim, words)
    if not array.shape[axis]:
        return converted(mean_along(array, axis), as_array(x).dtype), sum_along(array, axis)
    ranked, places = np.sort(array, axis), np.ones(array.shape).cumsum(axis)
    starts = np.where(ranked != np.roll(ranked, 1, axis), places, 1)
    runs = np.where(ranked == ranked, places - np.maximum.accumulate(starts, axis) + 1, 0)
    best = np.take_along_axis(ranked, runs.argmax(axis, keepdims=True), axis)
    return converted(best, as_array(x).dtype), runs.max(axis, keepdims=True)


@builtin(gives=kinds.reduces(kinds.MASK))
def all_(x: Any, *options: Any) -> Any:
    """Whether no element is zero."""
    [dim], words = flags("all", options, 1, "all")
    array, axis = gathered(_ordered(x), dim, words)
    return array.all(axis, keepdims=True)


@builtin(gives=kinds.reduces(kinds.MASK))
def any_(x: Any, *options: Any) -> Any:
    """Whether some element is neither zero nor NaN."""
    [dim], words = flags("any", options, 1, "all")
    array, axis = gathered(_ordered(x), dim, words)
    return array.any(axis, keepdims=True, where=array == array)


@builtin(gives=kinds.always(kinds.COUNT))
def nnz(x: Any) -> float:
    """The number of elements that are not zero."""
    return float(np.count_nonzero(_ordered(x)))


def _extreme(name: str, x: Any, options: Sequence[Any], count: int) -> Any:
    """`max` or `min`, which pass over NaN unless ``'includenan'``."""
    skipping, keeping = (np.fmax, np.maximum) if name == "max" else (np.fmin, np.minimum)
    [other, dim], words = flags(name, options, 2, "all", "linear", *NAN_WORDS)
    better = keeping if "includenan" in words else skipping
    if other is not None and dim is None and (as_array(other).size or not words):
        if count > 1 or "all" in words:
            raise ValueError(f"{name} of two arrays has one output, and takes no dimension.")
        left, right = aligned(_ordered(x), _ordered(other))
        return converted(better(doubles(left), doubles(right)), common_class(left, right))
    if other is not None and as_array(other).size:
        raise ValueError(f"To name a dimension, write {name}(x, [], dim).")
    given = _ordered(x)
    if dim is None and given.shape == (0, 0):
        return given, np.empty((0, 0))
    array, axis = gathered(given, dim, words)
    if not array.shape[axis]:
        return array, np.empty(array.shape)
    best = better.reduce(array, axis, keepdims=True)
    if count < 2:
        return best
    is_best = (array == best) | (array != array) if "includenan" in words else array == best
    places = is_best.argmax(axis, keepdims=True)
    if "linear" in words or (dim is not None and flat(dim).size > 1):
        linear, _ = gathered(np.arange(given.size).reshape(given.shape, order="F"), dim, words)
        places = np.take_along_axis(linear, places, axis)
    return best, places + 1


def _are_matrix_and_bound(x: Any, y: Any) -> bool:
    return (
        is_plain(x) and x.size > 1 and (type(y) in NUMBERS or (is_plain(y) and y.shape == x.shape))
    )


def _larger(x: Any, y: Any) -> Any:
    if type(x) in NUMBERS and type(y) in NUMBERS:
        return float(y if x != x or y > x else x)
    return np.fmax(x, y) if _are_matrix_and_bound(x, y) else None


def _smaller(x: Any, y: Any) -> Any:
    if type(x) in NUMBERS and type(y) in NUMBERS:
        return float(y if x != x or y < x else x)
    return np.fmin(x, y) if _are_matrix_and_bound(x, y) else None


@builtin(gives=kinds.extreme, quick=_larger, also="nanmax")
def max_(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The maximum and its first position, or the maximum of two arrays."""
    return _extreme("max", x, options, nargout)


@builtin(gives=kinds.extreme, quick=_smaller, also="nanmin")
def min_(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The minimum and its first position, or the minimum of two arrays."""
    return _extreme("min", x, options, nargout)


@builtin(gives=kinds.keeps_doubles)
def range_(x: Any, *options: Any) -> Array:
    """The largest less the smallest."""
    spread = doubles(max_(x, [], *options) if options else max_(x))
    spread = spread - doubles(min_(x, [], *options) if options else min_(x))
    return converted(spread, numbers(x).dtype)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def var(x: Any, *options: Any) -> Array:
    """The variance, divided by n - 1; or by n, for a weight of 1; or with a weight for each."""
    [weight, dim], words = flags("var", options, 2, "all", *NAN_WORDS)
    array, axis = gathered(floats("var", x), dim, words)
    where = array == array if "omitnan" in words else True
    weights = vector("The weight of var", given_or(weight, 0))
    if weights.tolist() in ([0], [1]):
        return variance_along(array, axis, where, 1 - int(weights[0]))
    if weights.size != array.shape[axis] or (weights < 0).any():
        raise ValueError("The weight must be 0, 1, or a vector with a weight for each value.")
    shares = np.broadcast_to(weights.reshape(-1, *[1] * (array.ndim - axis - 1)), array.shape)
    shares = shares / sum_along(shares, axis, where)
    return sum_along(shares * (array - sum_along(shares * array, axis, where)) ** 2, axis, where)


@builtin(gives=kinds.keeps_doubles)
def std(x: Any, *options: Any) -> Array:
    """The standard deviation; see `var`."""
    return np.sqrt(var(x, *options))


@builtin(gives=kinds.reduces())
def nansum(x: Any, *options: Any) -> Any:
    """The sum of all but NaN."""
    return sum_(x, *options, "omitnan")


@builtin(gives=kinds.reduces())
def nanmean(x: Any, *options: Any) -> Any:
    """The mean of all but NaN."""
    return mean(x, *options, "omitnan")


@builtin(gives=kinds.keeps_doubles)
def nanmedian(x: Any, *options: Any) -> Any:
    """The median of all but NaN."""
    return median(x, *options, "omitnan")


@builtin(gives=kinds.keeps_doubles)
def nanstd(x: Any, *options: Any) -> Any:
    """The standard deviation of all but NaN."""
    return std(x, *options, "omitnan")
