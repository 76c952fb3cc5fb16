"""Running totals, differences, integrals and moving windows, along one dimension."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.language.arrays import as_count, as_counts, given_or
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    Function,
    UnsupportedError,
    along,
    converted,
    doubles,
    numbers,
    require_room,
)
from nntoolbox.matlab.operands import is_vector, keeps_single, two_keep_doubles, vector
from nntoolbox.matlab.options import NAN_WORDS, flags, leading, word
from nntoolbox.matlab.reductions import mean_along, median_along, sum_along, variance_along
from nntoolbox.matlab.registry import builtin


def _accumulated(name: str, step: np.ufunc, x: Any, options: Sequence[Any]) -> Array:
    """The running result of `step`, whose identity stands for a NaN that is omitted."""
    [dim], words = flags(name, options, 1, "forward", "reverse", *NAN_WORDS)
    array, axis = along(numbers(x), dim)
    if "reverse" in words:
        array = np.flip(array, axis)
    if "omitnan" in words and step.identity is not None:
        array = np.where(array == array, array, step.identity)
    if array.dtype.kind == "f":
        result = step.accumulate(array, axis)
    else:  # Integers saturate at each step.
        result = array.copy()
        slices = np.moveaxis(result, axis, 0)
        for k in range(1, len(slices)):
            slices[k] = converted(step(slices[k - 1].astype(float), slices[k]), array.dtype)
    if "includenan" in words:
        result[np.logical_or.accumulate(array != array, axis)] = (
            np.nan if array.dtype.kind == "f" else 0
        )
    if step.identity is None and as_array(x).dtype == bool:
        result = result != 0
    return np.flip(result, axis) if "reverse" in words else result


@builtin(gives=kinds.keeps_doubles)
def cumsum(x: Any, *options: Any) -> Array:
    """The running sum."""
    return _accumulated("cumsum", np.add, x, options)


@builtin(gives=kinds.keeps_doubles)
def cumprod(x: Any, *options: Any) -> Array:
    """The running product."""
    return _accumulated("cumprod", np.multiply, x, options)


@builtin(gives=kinds.keeps_doubles)
def cummax(x: Any, *options: Any) -> Array:
    """The running maximum."""
    return _accumulated("cummax", np.fmax, x, options)


@builtin(gives=kinds.keeps_doubles)
def cummin(x: Any, *options: Any) -> Array:
    """The running minimum."""
    return _accumulated("cummin", np.fmin, x, options)


@builtin(gives=two_keep_doubles)
def diff(x: Any, order: Any = 1, dim: Any = None) -> Array:
    """Differences between neighbours, taken `order` times."""
    array = numbers(x)
    for _ in range(as_count(given_or(order, 1), "The order of diff", 1)):
        if dim is None and array.shape in ((1, 1), (0, 0)):
            return np.empty((0, 0), array.dtype)
        array, axis = along(array, dim)
        array = converted(np.diff(doubles(array), axis=axis), array.dtype)
    return array


def _trapezoids(name: str, x: Any, y: Any, dim: Any) -> tuple[Array, int]:
    """The area up to each point from the one before, which for the first is 0; and the axis."""
    if y is None or (dim is None and doubles(y).size == 1 and doubles(x).size != 1):
        x, y, dim = 1.0, x, y
    array, axis = along(doubles(y), dim)
    heights, places = np.moveaxis(array, axis, -1), doubles(x)
    if places.size == 1:
        widths = places.ravel()
    elif is_vector(places) and places.size == array.shape[axis]:
        widths = np.diff(places.ravel())
    elif places.shape == array.shape:
        widths = np.diff(np.moveaxis(places, axis, -1))
    else:
        raise ValueError(f"{name}(x, y) needs one x for each y.")
    areas = np.zeros(heights.shape)
    areas[..., 1:] = widths * (heights[..., 1:] + heights[..., :-1]) / 2
    return np.moveaxis(areas, -1, axis), axis


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def trapz(x: Any, y: Any = None, dim: Any = None) -> Any:
    """The integral by the trapezoidal rule, of `y` over `x` or of `x` over unit steps."""
    areas, axis = _trapezoids("trapz", x, y, dim)
    return 0.0 if y is None and areas.shape == (0, 0) else sum_along(areas, axis)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def cumtrapz(x: Any, y: Any = None, dim: Any = None) -> Array:
    """The running integral; see `trapz`."""
    return np.cumsum(*_trapezoids("cumtrapz", x, y, dim))


def _moving(name: str, reduce: Function, x: Any, width: Any, options: Sequence[Any]) -> Array:
    """Reduce the window round each value: `width` long, or ``[before after]``; less at the ends."""
    [dim], words = flags(name, options, 1, *NAN_WORDS)
    array, axis = along(doubles(x), dim)
    reach = as_counts(width, f"The width of {name}")
    if len(reach) not in (1, 2) or reach == [0]:
        raise ValueError(f"The width of {name} must be a positive number, or [before after].")
    if not array.size:
        return array
    if len(reach) == 1:
        reach = [reach[0] // 2, (reach[0] - 1) // 2]
    before, after = (min(count, array.shape[axis]) for count in reach)
    require_room([array.size, before + after + 1])
    margins = [(before, after) if k == axis else (0, 0) for k in range(array.ndim)]
    padded = np.pad(array, margins, constant_values=np.nan)
    windows = sliding_window_view(padded, before + after + 1, axis)
    result = reduce(windows, array.ndim, windows == windows)[..., 0]
    if "omitnan" not in words:
        gaps = sliding_window_view(np.pad(array != array, margins), before + after + 1, axis)
        result[gaps.any(-1)] = np.nan
    return result


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def movmean(x: Any, width: Any, *options: Any) -> Array:
    """The mean of the `width` values round each one, or of fewer near the ends."""
    return _moving("movmean", mean_along, x, width, options)


@builtin(gives=kinds.keeps_doubles)
def movmedian(x: Any, width: Any, *options: Any) -> Array:
    """The moving median; see `movmean`."""
    return converted(_moving("movmedian", median_along, x, width, options), numbers(x).dtype)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def movstd(x: Any, width: Any, *options: Any) -> Array:
    """The moving standard deviation; see `movmean`."""
    [weight], others = leading(options, 1)
    variance = functools.partial(variance_along, lost=0 if given_or(weight, 0) else 1)
    return np.sqrt(_moving("movstd", variance, x, width, others))


@builtin
def smooth(y: Any, span: Any = 5, method: Any = "moving") -> Array:
    """A column of moving means over an odd `span`, which narrows on both sides near the ends."""
    if isinstance(span, str):
        span, method = 5, span
    word("smooth", method, "moving")
    data = vector("smooth", y)
    if doubles(span).size != 1 or np.isnan(data).any():
        raise UnsupportedError("Only smooth(y, span) is supported, for values without NaN.")
    count = doubles(span).item()
    half = int((np.ceil(count * data.size) if count < 1 else count) - 1) // 2
    reaches = (min(half, k, data.size - 1 - k) for k in range(data.size))
    return np.array([data[k - r : k + r + 1].mean() for k, r in enumerate(reaches)])[:, None]
