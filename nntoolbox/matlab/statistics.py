"""Scaling, percentiles, moments and histograms."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_number, given_or
from nntoolbox.language.indexing import Array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import UnsupportedError, aligned, along, doubles, flat, is_text
from nntoolbox.matlab.operands import floats, is_vector, keeps_single, two_keep_doubles, vector
from nntoolbox.matlab.operators import minus
from nntoolbox.matlab.options import flags, gathered, leading, named, word
from nntoolbox.matlab.reductions import mean, mean_along, median_along, std, variance_along
from nntoolbox.matlab.registry import builtin

NORMALIZERS = ("zscore", "range", "norm", "center", "scale", "medianiqr")


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def zscore(x: Any, *options: Any, nargout: int = 1) -> Any:
    """Values with mean 0 and deviation 1, the means, and the deviations."""
    array = floats("zscore", x)
    if array.shape == (0, 0):
        return array, array, array
    centre, spread = doubles(mean(array, *options[1:])), doubles(std(array, *options))
    array, centre, divisor = aligned(array, centre, np.where(spread == 0, 1, spread))
    return (array - centre) / divisor, centre, spread


def _statistic(name: str, array: Array, axis: int) -> Array:
    """A centre or a scale that `normalize` knows by name."""
    known = array == array
    if name in ("mean", "median"):
        return (mean_along if name == "mean" else median_along)(array, axis, known)
    if name == "std":
        return np.sqrt(variance_along(array, axis, known))
    if name == "mad":
        return median_along(np.abs(array - median_along(array, axis, known)), axis, known)
    return array.take([0], axis) if name == "first" else doubles(iqr(array, axis + 1))


def _centre_and_scale(array: Array, axis: int, options: Sequence[Any]) -> tuple[Any, Any]:
    """What a method of `normalize`, with its type, subtracts and divides by."""
    method, kind = word("normalize", options[0], *NORMALIZERS), options[1] if options[1:] else None
    if method == "range":
        low, high = (
            end.reduce(array, axis, keepdims=True, initial=np.nan) for end in (np.fmin, np.fmax)
        )
        bottom, top = flat(given_or(kind, [0, 1]))
        scale = np.where(high == low, 1, high - low) / (top - bottom)
        return low - bottom * scale, scale
    if method == "norm":
        order = as_number(given_or(kind, 2), "The norm")
        return 0.0, np.linalg.norm(np.where(array == array, array, 0), order, axis, keepdims=True)
    if method in ("center", "scale"):
        names = ("mean", "median") if method == "center" else ("std", "mad", "first", "iqr")
        kind = given_or(kind, names[0])
        found = _statistic(word("normalize", kind, *names), array, axis) if is_text(kind) else kind
        return (found, 1.0) if method == "center" else (0.0, found)
    if method == "medianiqr":
        return _statistic("median", array, axis), _statistic("iqr", array, axis)
    if word("normalize", given_or(kind, "std"), "std", "robust") == "robust":
        return _statistic("median", array, axis), _statistic("mad", array, axis)
    return _statistic("mean", array, axis), _statistic("std", array, axis)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def normalize(x: Any, *options: Any, nargout: int = 1) -> Any:
    """Subtract a centre and divide by a scale, by default the mean and deviation; and give both."""
    [dim], methods = leading(options, 1)
    array, axis = along(floats("normalize", x), dim)
    if len(methods) > 2:  # As in normalize(x, 'center', C, 'scale', S).
        given = named("normalize", methods, center=0.0, scale=1.0)
        centre, _ = _centre_and_scale(array, axis, ["center", given["center"]])
        _, scale = _centre_and_scale(array, axis, ["scale", given["scale"]])
    else:
        centre, scale = _centre_and_scale(array, axis, methods or ["zscore"])
    array, centre, scale = aligned(array, doubles(centre), doubles(scale))
    return (array - centre) / scale, centre, scale


def counts_and_centres(values: Any, bins: Any) -> tuple[Array, Array]:
    """The histogram of a vector, as ``hist`` counts it: `bins` is a number, or the centres."""
    if 1 not in doubles(values).shape:
        raise UnsupportedError("Only the histogram of a vector is supported. Pass x(:).")
    data, centres = flat(values), flat(bins)
    finite = data[np.isfinite(data)]
    if centres.size == 1:
        count = as_count(bins, "The number of bins", 1)
        low, high = (finite.min(), finite.max()) if finite.size else (0, 1)
        if low == high:
            low, high = low - count // 2 - 0.5, high + (count + 1) // 2 - 0.5
        edges = low + (high - low) / count * np.arange(count + 1)
        centres, inner = (edges[1:] + edges[:-1]) / 2, edges[1:-1]
    else:
        inner = (centres[1:] + centres[:-1]) / 2
    return np.bincount(
        np.searchsorted(inner, data[~np.isnan(data)]), minlength=centres.size
    ), centres


@builtin(gives=kinds.always(kinds.NUMBER))
def mean2(x: Any) -> Array:
    """The mean of all elements."""
    return mean_along(flat(x), 0)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def rescale(x: Any, *options: Any) -> Array:
    """Stretch all the elements together, so that they run from 0 to 1 or between two limits."""
    (low, high), pairs = leading(options, 2)
    least, most = (end.reduce(flat(x), initial=np.nan) for end in (np.fmin, np.fmax))
    ends = named("rescale", pairs, inputmin=least, inputmax=most)
    limits = (x, given_or(low, 0), given_or(high, 1), ends["inputmin"], ends["inputmax"])
    array, low, high, least, most = aligned(*map(doubles, limits))
    shares = (np.clip(array, least, most) - least) / np.where(most == least, 1, most - least)
    return low + shares * (high - low)


@builtin(gives=two_keep_doubles)
@keeps_single
def prctile(x: Any, percents: Any, *options: Any) -> Array:
    """Percentiles of all but NaN. Of n sorted values, the kth stands at 100 (k - 0.5) / n."""
    [dim], words = flags("prctile", options, 1, "all")
    array, axis = gathered(doubles(x), dim, words)
    shares = vector("prctile", percents) / 100
    if not ((shares >= 0) & (shares <= 1)).all():
        raise ValueError("Percentiles lie between 0 and 100, and quantiles between 0 and 1.")
    # NaN sorts last, and one more is there to be found where there are no values.
    ranked = np.sort(np.insert(array, 0, np.nan, axis), axis)
    count = (array == array).sum(axis, keepdims=True)
    places = shares.reshape(-1, *[1] * (array.ndim - axis - 1)) * count - 0.5
    places = places.clip(0, np.maximum(count - 1, 0))
    low, high = (
        np.take_along_axis(ranked, k(places).astype(int), axis) for k in (np.floor, np.ceil)
    )
    found = np.where(low == high, low, (1 - places % 1) * low + places % 1 * high)
    is_alone = not options and is_vector(array)
    return found.reshape(doubles(percents).shape) if is_alone else found


@builtin
def quantile(x: Any, shares: Any, *options: Any) -> Array:
    """As `prctile`, for shares between 0 and 1, or for a number of evenly spaced ones."""
    wanted = doubles(shares)
    if wanted.size == 1 and wanted.item() > 1:
        count = as_count(shares, "The number of quantiles")
        wanted = np.arange(1, count + 1) / (count + 1)
    return prctile(x, 100 * wanted, *options)


@builtin
def iqr(x: Any, *options: Any) -> Any:
    """The range of the middle half."""
    return minus(prctile(x, 75, *options), prctile(x, 25, *options))


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def mad(x: Any, by_median: Any = 0, *options: Any) -> Array:
    """The mean distance from the mean, or the median distance from the median; without NaN."""
    [dim], words = flags("mad", options, 1, "all")
    array, axis = gathered(floats("mad", x), dim, words)
    centre = median_along if given_or(by_median, 0) else mean_along
    return centre(np.abs(array - centre(array, axis, array == array)), axis, array == array)


def _standard_moment(name: str, x: Any, order: int, options: Sequence[Any]) -> tuple[Array, Array]:
    """The mean of a power of the z-scores, without NaN; and how many there are."""
    [dim], words = flags(name, options, 1, "all")
    array, axis = gathered(floats(name, x), dim, words)
    known = array == array
    scores = (array - mean_along(array, axis, known)) / variance_along(array, axis, known, 0) ** 0.5
    return mean_along(scores**order, axis, known), known.sum(axis, keepdims=True)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def skewness(x: Any, is_biased: Any = 1, *options: Any) -> Array:
    """The third standard moment, or its estimate without bias."""
    moment, n = _standard_moment("skewness", x, 3, options)
    unbiased = np.where(n > 2, moment * np.sqrt(n * (n - 1)) / (n - 2), np.nan)
    return moment if given_or(is_biased, 1) else unbiased


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def kurtosis(x: Any, is_biased: Any = 1, *options: Any) -> Array:
    """The fourth standard moment, which is 3 for a normal distribution; see `skewness`."""
    moment, n = _standard_moment("kurtosis", x, 4, options)
    excess = ((n + 1) * moment - 3 * (n - 1)) * (n - 1) / ((n - 2) * (n - 3))
    return moment if given_or(is_biased, 1) else np.where(n > 3, excess + 3, np.nan)
