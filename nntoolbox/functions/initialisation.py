"""Starting values for one weight matrix, one bias, or a whole layer."""

import functools
import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import Matrix, Vector, as_count, as_matrix, require_finite
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.random import rand


def as_ranges(value: Any, argument: str) -> Matrix:
    """Read a matrix with one [min, max] row for each input. A bound may be infinite."""
    ranges = as_matrix(value, argument)
    if ranges.shape[1] != 2:
        raise ValueError(
            f"{argument} must have one [min, max] row for each input, "
            f"but it is {dimensions(ranges.shape)}. To take it from the data, use minmax(P)."
        )
    require_finite(np.clip(ranges, -1, 1), argument)
    for row in np.flatnonzero(ranges[:, 0] > ranges[:, 1])[:1]:
        raise ValueError(
            f"Row {row + 1} of {argument} is [{ranges[row, 0]:g}, {ranges[row, 1]:g}]: "
            "its minimum is above its maximum. Write each row as [min, max]."
        )
    return ranges


def bounded(ranges: Matrix) -> Matrix:
    """Replace each infinite range by [-1, 1]."""
    return np.where(np.isfinite(ranges).all(axis=1, keepdims=True), ranges, [-1.0, 1.0])


def _shape(S: Any, R: Any) -> tuple[int, int]:
    """The toolbox gives the number of inputs either as a count or by their ranges."""
    counted = as_matrix(R, "R").shape == (1, 1)
    shape = as_count(S, "S"), as_count(R, "R") if counted else len(as_ranges(R, "PR"))
    job = f"A {dimensions(shape)} weight matrix"
    require_memory(24.0 * max(shape[0], 1) * max(shape[1], 1), job, "Use fewer neurons or inputs.")
    return shape


def initzero(S: Any, R: Any = 1) -> Matrix:
    """Zeros for `S` neurons and `R` inputs (a count, or their ranges).

    Examples
    --------
    >>> initzero(1, [[0, 1], [-2, 2]])
    array([[0., 0.]])
    """
    return np.zeros(_shape(S, R))


def rands(S: Any, R: Any = 1) -> Matrix:
    """Uniform draws from [-1, 1] for `S` neurons and `R` inputs (a count, or their ranges).

    Examples
    --------
    >>> rands(1, 3).round(4)
    array([[ 0.6294,  0.8116, -0.746 ]])
    """
    return uniform(*_shape(S, R))


def uniform(rows: int, columns: int) -> Matrix:
    """`rands`, for sizes that are known to be sound."""
    return 2.0 * rand(rows, columns) - 1.0


def randsmall(S: Any, R: Any = 1) -> Matrix:
    """As `rands`, from [-0.01, 0.01].

    Examples
    --------
    >>> randsmall(1, 2).round(6)
    array([[0.006294, 0.008116]])
    """
    return 0.01 * rands(S, R)


def randnr(S: Any, R: Any = 1) -> Matrix:
    """As `rands`, with each row scaled to length 1.

    Examples
    --------
    >>> (randnr(2, 3) ** 2).sum(axis=1)
    array([1., 1.])
    """
    return _unit_rows(rands(S, R))


def _unit_rows(draws: Matrix) -> Matrix:
    return draws / np.sqrt(np.add.reduce(draws * draws, 1, keepdims=True))


def randnc(S: Any, R: Any = 1) -> Matrix:
    """As `rands`, with each column scaled to length 1.

    Examples
    --------
    >>> (randnc(2, 3) ** 2).sum(axis=0)
    array([1., 1., 1.])
    """
    draws = rands(S, R)
    return draws / np.linalg.norm(draws, axis=0)


def midpoint(S: Any, PR: Any) -> Matrix:
    """`S` rows, each at the centre of the ranges `PR`.

    Examples
    --------
    >>> midpoint(1, [[0, 1], [2, 6]])
    array([[0.5, 4. ]])
    """
    ranges = bounded(as_ranges(PR, "PR"))
    return initzero(S, ranges) + (ranges / 2).sum(axis=1)


def initcon(S: Any, R: Any = 1) -> Matrix:
    """Conscience biases for `S` competing neurons that all expect to win equally often.

    Examples
    --------
    >>> initcon(2).round(4)
    array([[5.4366],
           [5.4366]])
    """
    zeros = initzero(S, R)
    return zeros + math.e * len(zeros)


def nguyen_widrow(size: int, ranges: Matrix, active: tuple[float, float]) -> tuple[Matrix, Matrix]:
    """Weights and biases that tile the inputs' ranges with the neurons' active ranges.

    After Nguyen and Widrow (1990). An input that never varies takes no draws and no weight.
    """
    tiling = _tiling(size, np.asarray(ranges, float).tobytes(), active)
    weights = np.zeros((size, len(ranges)))
    if not len(tiling.widths):
        return weights, np.full((size, 1), tiling.centre)
    directions = _unit_rows(uniform(size, len(tiling.widths)))
    bias = tiling.places * np.sign(directions[:, 0]) + tiling.centre

    # So far every input runs from -1 to 1.
    weights[:, tiling.varies] = tiling.length * directions * 2.0 / tiling.widths
    return weights, (bias - weights.dot(tiling.middles))[:, None]


class _Tiling(NamedTuple):
    """The part of a Nguyen-Widrow start that is not drawn."""

    varies: Any  # Which inputs do.
    widths: Vector  # Of their ranges.
    middles: Vector  # Of all the ranges.
    length: float  # Of each neuron's weights.
    places: Vector  # The size of each bias.
    centre: float  # Of the active range.


@functools.lru_cache(64)
def _tiling(size: int, ranges: bytes, active: tuple[float, float]) -> _Tiling:
    low, high = bounded(np.frombuffer(ranges).reshape(-1, 2)).T
    widths = (high - low)[varies := low < high]
    half_width, centre = (active[1] - active[0]) / 2, (active[1] + active[0]) / 2
    length = half_width * 0.7 * size ** (1 / max(len(widths), 1))
    places = length * (np.linspace(-1, 1, size) if size > 1 else np.zeros(1))
    chosen = slice(None) if varies.all() else varies
    return _Tiling(chosen, widths, (high + low) / 2, length, places, centre)


def class_weights(size: int, shares: Vector) -> Matrix:
    """A row for each class, with a 1 for each of the competing neurons that stand for it."""
    ends = np.floor(size * np.cumsum(shares) / np.sum(shares) + 1e-9)  # 0.1 + 0.7 is below 0.8.
    owners = np.searchsorted(ends, np.arange(size), side="right")
    return 1.0 * (owners == np.arange(len(shares))[:, None])


def principal_spread(data: Matrix) -> tuple[Matrix, Matrix]:
    """The mean sample, and a column of 2.5 standard deviations along each principal component."""
    centre = data.mean(axis=1, keepdims=True)
    # With the samples in rows, LAPACK gives the signs that MATLAB's maps start from.
    _, lengths, axes = np.linalg.svd((data - centre).T, full_matrices=False)
    return centre, 2.5 * axes.T * lengths / math.sqrt(data.shape[1])


def over_principal_components(grid: Matrix, centre: Matrix, basis: Matrix) -> Matrix:
    """Weights that lay each dimension of a map's `grid` along a column of `basis`, from -1 to 1."""
    grid = grid[: basis.shape[1]]
    extent = np.ptp(grid, axis=1, keepdims=True)
    places = np.zeros((basis.shape[1], grid.shape[1]))  # Spare components stay at -1, as in MATLAB.
    places[: len(grid)] = (grid - grid.min(axis=1, keepdims=True)) / np.where(extent, extent, 1)
    return (centre + basis @ (2 * places - 1)).T


WEIGHT_INITS: Registry[Callable[[int, Matrix], Matrix]] = Registry("initialisation function")
WEIGHT_INITS.update(rands=rands, randsmall=randsmall, randnr=randnr, randnc=randnc)
WEIGHT_INITS.update(initzero=initzero, midpoint=midpoint, initcon=initcon)
