"""Scaling, correlation, histograms and percentiles."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import Array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.operators import mldivide
from nntoolbox.matlab.reductions import mean_along, std
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.values import UnsupportedError, along, choice, doubles, flat


@builtin
def zscore(x: Any, weight: Any = 0, dim: Any = None, *, nargout: int = 1) -> Any:
    """Values with mean 0 and deviation 1, the means, and the deviations."""
    centre, spread = mean_along(*along(doubles(x), dim)), doubles(std(x, weight, dim))
    return (doubles(x) - centre) / np.where(spread == 0, 1, spread), centre, spread


@builtin
def normalize(x: Any, method: Any = "zscore") -> Array:
    """Scale to mean 0 and deviation 1, or with ``'range'`` to [0, 1]."""
    array, axis = along(doubles(x), None)
    if choice("normalize", method, "zscore", "range") == "zscore":
        centre = np.nanmean(array, axis, keepdims=True)
        return (array - centre) / np.nanstd(array, axis, ddof=1, keepdims=True)
    low, high = (end.reduce(array, axis, keepdims=True) for end in (np.fmin, np.fmax))
    return (array - low) / np.where(high == low, 1, high - low)


def _variables(x: Any, y: Any) -> Array:
    """One column for each variable, less its mean."""
    if y is not None and flat(x).size != flat(y).size:
        raise ValueError(
            f"x has {flat(x).size} elements and y has {flat(y).size}; they must agree."
        )
    table = doubles(x) if y is None else np.column_stack([flat(x), flat(y)])
    table = table.T if len(table) == 1 and y is None else table
    return table - mean_along(table, 0)


@builtin(gives=kinds.keeps_doubles)
def cov(x: Any, y: Any = None) -> Array:
    """The covariance matrix of the columns of `x`, or of `x` and `y`."""
    table = _variables(x, y)
    return table.T @ table / max(len(table) - 1, 1)


@builtin(gives=kinds.keeps_doubles)
def corrcoef(x: Any, y: Any = None, *, nargout: int = 1) -> Any:
    """The correlation matrix of the columns of `x`, or of `x` and `y`, and its p-values."""
    table = _variables(x, y)
    table = table / np.linalg.norm(table, axis=0)
    r = np.clip(table.T @ table, -1, 1)
    np.fill_diagonal(r, np.sign(r.diagonal()))
    if nargout < 2:
        return r
    from scipy import special

    p = special.betainc((len(table) - 2) / 2, 0.5, 1 - r * r)
    np.fill_diagonal(p, 1)
    return r, p


@builtin(gives=kinds.keeps_doubles)
def corr(x: Any, y: Any = None) -> Array:
    """The correlation of each column of `x` with each column of `y`."""
    left, right = (
        table - mean_along(table, 0) for table in map(doubles, (x, x if y is None else y))
    )
    if len(left) != len(right):
        raise ValueError("corr needs as many rows in x as in y.")
    return left.T @ right / np.outer(np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0))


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


@builtin
def mean2(x: Any) -> Array:
    """The mean of all elements."""
    return mean_along(flat(x), 0)


@builtin
def corr2(x: Any, y: Any) -> Array:
    """The correlation of all elements of `x` with those of `y`."""
    return corr(flat(x)[:, None], flat(y)[:, None])


@builtin
def rescale(x: Any, low: Any = 0, high: Any = 1) -> Array:
    """Stretch all the elements together, so that they run from `low` to `high`."""
    shares = doubles(normalize(flat(x), "range")).reshape(doubles(x).shape, order="F")
    return doubles(low) + shares * (doubles(high) - doubles(low))


@builtin
def prctile(x: Any, percents: Any, dim: Any = None) -> Array:
    """Percentiles of all but NaN. Of n sorted values, the kth stands at 100 (k - 0.5) / n."""
    array, axis = along(doubles(x), dim)
    found = np.moveaxis(np.nanpercentile(array, flat(percents), axis, method="hazen"), 0, axis)
    is_vector = dim is None and array.size == array.shape[axis]
    return found.reshape(doubles(percents).shape) if is_vector else found


@builtin
def quantile(x: Any, shares: Any, dim: Any = None) -> Array:
    """As `prctile`, for shares between 0 and 1."""
    return prctile(x, 100 * doubles(shares), dim)


@builtin
def movmean(x: Any, width: Any) -> Array:
    """The mean of the `width` values round each one, or of fewer near the ends."""
    array, axis = along(doubles(x), None)
    count, length = as_count(width, "The width of movmean", 1), array.shape[axis]
    starts = range(-(count // 2), length - count // 2)
    windows = (array.take(range(max(k, 0), min(k + count, length)), axis) for k in starts)
    return np.concatenate([mean_along(window, axis) for window in windows], axis)


@builtin
def regress(y: Any, x: Any) -> Any:
    """The least-squares coefficients of `y` on the columns of `x`, from the rows without NaN."""
    whole = ~np.isnan(np.hstack([doubles(x), doubles(y)])).any(1)
    return mldivide(doubles(x)[whole], doubles(y)[whole])
