"""Random draws of the Statistics Toolbox, made from `rand`, `randn` and `randperm`."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, given_or, is_absent
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.picking import at
from nntoolbox.language.random import permutation, rand, randn
from nntoolbox.language.tables import Table
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import aligned, along, doubles, flat, like
from nntoolbox.matlab.distributions import normal_parameters
from nntoolbox.matlab.making import shape_from
from nntoolbox.matlab.operators import minus, plus, times
from nntoolbox.matlab.options import leading, named
from nntoolbox.matlab.registry import builtin


def _shape_of_draw(a: Any, b: Any, sizes: tuple[Any, ...]) -> tuple[int, ...]:
    if sizes:
        return shape_from(sizes)
    return np.broadcast_shapes(*(array.shape for array in aligned(doubles(a), doubles(b))))


@builtin(acts=True)
def normrnd(mean: Any, deviation: Any, *sizes: Any) -> Any:
    """Normal random numbers, scaled from `randn`."""
    return plus(times(randn(_shape_of_draw(mean, deviation, sizes)), deviation), mean)


@builtin(acts=True)
def unifrnd(low: Any, high: Any, *sizes: Any) -> Any:
    """Uniform random numbers, scaled from `rand`."""
    return plus(low, times(minus(high, low), rand(_shape_of_draw(low, high, sizes))))


@builtin(acts=True)
def unidrnd(largest: Any, *sizes: Any) -> Array:
    """Whole random numbers from 1 to `largest`, scaled from `rand`."""
    return np.ceil(doubles(unifrnd(0, largest, *sizes)))


@builtin(acts=True)
def randint(rows: Any = 1, columns: Any = None, limits: Any = 2) -> Array:
    """Whole random numbers between two limits, or from 0 up to one less than a single limit."""
    low, high = (
        np.sort(flat(limits))
        if flat(limits).size == 2
        else (0, as_count(limits, "The range", 1) - 1)
    )
    return np.floor(doubles(unifrnd(low, high + 1, rows, rows if columns is None else columns)))


@builtin(acts=True)
def exprnd(mean: Any, *sizes: Any) -> Any:
    """Exponential random numbers, made from `rand`."""
    return times(mean, -np.log(rand(_shape_of_draw(mean, 1, sizes))))


@builtin(gives=kinds.always(kinds.MATRIX), acts=True)
def mvnrnd(mean: Any, covariance: Any, count: Any = None) -> Array:
    """Rows from a normal distribution. A row of variances stands for a diagonal covariance."""
    centres, spread = normal_parameters("mvnrnd", mean, covariance)
    rows = len(centres) if count is None else as_count(count, "The number of rows")
    if len(centres) not in (1, rows):
        raise ValueError("mvnrnd needs one mean, or one for each row.")
    try:
        factor = np.linalg.cholesky(spread, upper=True)
    except np.linalg.LinAlgError:
        values, vectors = np.linalg.eigh(spread)
        if values[0] < -1e-12 * abs(values[-1]):
            raise ValueError(
                "The covariance given to mvnrnd must be positive semidefinite."
            ) from None
        factor = (vectors * np.sqrt(np.maximum(values, 0))).T
    return doubles(randn(rows, len(spread))) @ factor + centres


def weighted_positions(weights: Array, count: int) -> Array:
    """Positions from 0, drawn with replacement, each as likely as its weight."""
    if not ((weights >= 0).all() and 0 < weights.sum() < np.inf):
        raise ValueError("The weights must not be negative, and some must be positive.")
    ends = np.cumsum(weights)
    return np.searchsorted(ends / ends[-1], flat(rand(count, 1)), "right")


def _drawn(length: int, count: Any, replace: Any, weights: Any) -> Array:
    """A column of `count` numbers from 1 to `length`."""
    count = as_count(count, "The size of the sample")
    shares = flat(given_or(weights, np.ones(length))).copy()
    if shares.size != length:
        raise ValueError(f"There must be a weight for each of the {length} values.")
    if replace:
        return weighted_positions(shares, count)[:, None] + 1
    if count > np.count_nonzero(shares):
        raise ValueError(f"{count} of {length} values cannot be drawn without replacement.")
    if is_absent(weights):
        return permutation(length)[:count, None] + 1
    # The first to arrive in a race of exponential times are a weighted sample.
    return np.argsort(-np.log(flat(rand(length, 1))) / shares)[:count, None] + 1


@builtin(acts=True)
def randsample(population: Any, count: Any, replace: Any = False, weights: Any = None) -> Any:
    """Some elements of a vector, or some numbers from 1 to `population`."""
    if as_array(population).size == 1:
        return _drawn(as_count(population, "The size of the population"), count, replace, weights)
    return at(population)[_drawn(as_array(population).size, count, replace, weights)]


@builtin(acts=True)
def datasample(data: Any, count: Any, *options: Any, nargout: int = 1) -> Any:
    """Some rows, or slices along a dimension, drawn with replacement; and their positions."""
    [dim], pairs = leading(options, 1)
    settings = named("datasample", pairs, replace=True, weights=None)
    if isinstance(data, Table):
        rows = _drawn(data.shape[0], count, **settings)
        return data(rows, ":"), rows.T
    array, axis = along(as_array(data), dim)
    places = _drawn(array.shape[axis], count, **settings).ravel()
    return like(data, array.take(places - 1, axis)), places
