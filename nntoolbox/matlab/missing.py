"""Missing values and outliers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.picking import at
from nntoolbox.language.tables import Table
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    aligned,
    along,
    class_name,
    converted,
    doubles,
    flat,
    is_text,
)
from nntoolbox.matlab.cumulative import movmean, movmedian, movstd
from nntoolbox.matlab.groups import category_codes
from nntoolbox.matlab.interpolation import interp1
from nntoolbox.matlab.operands import first_keeps_doubles, floats, keeps_single, planar
from nntoolbox.matlab.options import flags, leading, named, word
from nntoolbox.matlab.reductions import nanmean, nanmedian, nanstd
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.statistics import mad, prctile
from nntoolbox.matlab.strings import over

FROM_NEIGHBOURS = ("previous", "next", "nearest", "linear", "spline", "pchip")
MAD_TO_DEVIATION = 1.482602218505602  # For a normal distribution.


@builtin(gives=kinds.each(result=kinds.MASK))
def ismissing(x: Any) -> Array:
    """Whether each element is NaN, an empty text in a cell, a blank, or an undefined category."""
    if isinstance(x, Table):
        return np.column_stack([as_array(ismissing(x[name])).any(1) for name in x])
    array, name = as_array(x), class_name(x)
    if name == "categorical":
        return np.isnan(category_codes(array)[0])
    if name == "cell":
        return over(lambda item: is_text(item) and not len(item), x).astype(bool)
    return array == " " if name == "char" else array != array


@builtin
def rmmissing(x: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """Without the rows, or the columns, in which a value is missing; and which those are."""
    if isinstance(dim, str):
        raise UnsupportedError("The options of rmmissing are not supported.")
    gaps = planar("rmmissing", as_array(ismissing(x)))
    if dim is None:
        dim = 2 if len(gaps) == 1 and not isinstance(x, Table) else 1
    if dim not in (1, 2):
        raise ValueError("The dimension given to rmmissing must be 1 or 2.")
    removed = gaps.any(2 - int(dim), keepdims=True)
    return at(x)[~removed, :] if dim == 1 else at(x)[:, ~removed], removed


def _filled_in(series: Array, method: str) -> Array:
    """A vector with each NaN replaced from the values round it, as far as there are any."""
    known, gaps = np.flatnonzero(series == series), np.flatnonzero(series != series)
    result = series.copy()
    if known.size > 1:
        result[gaps] = flat(interp1(known, series[known], gaps, method, "extrap"))
    elif known.size and method in ("previous", "next", "nearest"):
        reached = {"previous": gaps > known, "next": gaps < known}.get(method, slice(None))
        result[gaps[reached]] = series[known]
    return result


def _from_neighbours(array: Array, axis: int, method: str) -> Array:
    return np.apply_along_axis(_filled_in, axis, array, method) if array.size else array


@builtin(gives=first_keeps_doubles)
def fillmissing(x: Any, method: Any, *options: Any, nargout: int = 1) -> Any:
    """With NaN replaced by a constant, from its neighbours or from a window; and where that was."""
    if isinstance(x, Table):
        if method == "constant" and flat(options[0]).size > 1:
            raise UnsupportedError("fillmissing takes only one constant for a table.")
        filled = Table({name: fillmissing(x[name], method, *options) for name in x})
        return filled, as_array(ismissing(x)) & ~as_array(ismissing(filled))
    if as_array(x).dtype.kind not in "bfiu":
        if np.any(ismissing(x)):
            raise UnsupportedError(f"fillmissing of a {class_name(x)} is not supported.")
        return x, ismissing(x)
    method = word("fillmissing", method, "constant", "movmean", "movmedian", *FROM_NEIGHBOURS)
    given, _ = flags("fillmissing", options, 1 if method in FROM_NEIGHBOURS else 2)
    array, axis = along(doubles(x), given[-1])
    if method in FROM_NEIGHBOURS:
        fills = _from_neighbours(array, axis, method)
    elif given[0] is None:
        raise ValueError(f"fillmissing needs a number after {method!r}.")
    elif method == "constant":
        fills = flat(given[0]) if axis == 0 else flat(given[0])[:, None]
    else:
        moving = movmean if method == "movmean" else movmedian
        fills = doubles(moving(array, given[0], axis + 1, "omitnan"))
    result = np.where(array == array, *aligned(array, doubles(fills)))
    return converted(result, as_array(x).dtype), (array != array) & (result == result)


def _limits(name: str, x: Any, options: Sequence[Any]) -> tuple[Array, int, list[Array]]:
    """The data and its axis; and the least and most that are no outliers, and the centre."""
    method, rest = "median", list(options)
    if rest and isinstance(rest[0], str) and rest[0].lower() != "thresholdfactor":
        method = word(name, rest.pop(0), "median", "mean", "quartiles", "movmean")
    window = rest.pop(0) if method == "movmean" and rest else None
    [dim], pairs = leading(rest, 1)
    usual = 1.5 if method == "quartiles" else 3
    factor = as_number(named(name, pairs, thresholdfactor=usual)["thresholdfactor"], "The factor")
    if isinstance(x, Table):
        raise UnsupportedError(f"{name} of a table is not supported. Use table2array.")
    array, axis = along(floats(name, x), dim)
    if method == "quartiles":
        low, high = (doubles(prctile(array, percent, axis + 1)) for percent in (25, 75))
        reach = factor * (high - low)
        return array, axis, [low - reach, high + reach, (low + high) / 2]
    if method == "movmean":
        centre, spread = (
            movmean(array, window, axis + 1, "omitnan"),
            movstd(array, window, 0, axis + 1, "omitnan"),
        )
    elif method == "mean":
        centre, spread = nanmean(array, axis + 1), nanstd(array, 0, axis + 1)
    else:
        centre, spread = nanmedian(array, axis + 1), MAD_TO_DEVIATION * mad(array, 1, axis + 1)
    limits = centre - factor * spread, centre + factor * spread, centre
    return array, axis, aligned(array, *map(doubles, limits))[1:]


@builtin
def isoutlier(x: Any, *options: Any, nargout: int = 1) -> Any:
    """Whether each value is far from the others, by default by three scaled MADs from the median.

    The other outputs are the two limits and the centre.
    """
    array, _, (low, high, centre) = _limits("isoutlier", x, options)
    return (array < low) | (array > high), low, high, centre


@builtin
@keeps_single
def filloutliers(x: Any, fill: Any, *options: Any, nargout: int = 1) -> Any:
    """With outliers replaced by a number or by a method; and the outputs of `isoutlier`."""
    array, axis, (low, high, centre) = _limits("filloutliers", x, options)
    outside = (array < low) | (array > high)
    if not isinstance(fill, str):
        fills: Any = as_number(fill, "The value for outliers")
    elif (
        method := word("filloutliers", fill, "center", "clip", *FROM_NEIGHBOURS)
    ) in FROM_NEIGHBOURS:
        fills = _from_neighbours(np.where(outside, np.nan, array), axis, method)
    else:
        fills = centre if method == "center" else np.clip(array, low, high)
    return np.where(outside, fills, array), outside, low, high, centre
