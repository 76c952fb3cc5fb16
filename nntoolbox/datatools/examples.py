"""What the toolbox's own examples call to set themselves up."""

import math
from typing import Any

import numpy as np

from nntoolbox.functions.processing_steps import row_limits
from nntoolbox.language.arrays import Matrix, as_count, as_matrix, as_number, require_finite
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.random import rand, randn
from nntoolbox.language.random.streams import rng


def nngenc(X: Any, C: Any, N: Any, D: Any = 1) -> Matrix:
    """Make clusters of random points.

    Parameters
    ----------
    X : array_like
        One row ``[min, max]`` for each dimension: the box that holds the centres.
    C, N : int
        The number of clusters, and of points in each.
    D : float
        The standard deviation of the points around their centre.

    Returns
    -------
    numpy.ndarray
        ``C * N`` columns, from each cluster in turn.

    Examples
    --------
    >>> nngenc([[0, 1], [0, 1]], 8, 10, 0.05).shape
    (2, 80)
    """
    bounds, clusters, points = as_matrix(X, "X"), as_count(C, "C"), as_count(N, "N")
    deviation = as_number(D, "D")
    if bounds.shape[1] != 2:
        raise ValueError(f"X must have rows [min, max], but it is {dimensions(bounds.shape)}.")
    require_finite(bounds, "X")
    if not 0 <= deviation < math.inf:
        raise ValueError(f"D must be finite and at least 0, not {deviation:g}.")
    size = 32.0 * max(len(bounds), 1) * max(clusters, 1) * max(points, 1)
    require_memory(size, f"Making {clusters:g} clusters of {points:g} points", "Check C and N.")
    low, high = row_limits(bounds)
    with np.errstate(all="ignore"):
        centres = rand(len(bounds), clusters) * (high - low) + low
        return np.tile(centres, points) + deviation * randn(len(bounds), clusters * points)


def setdemorandstream(seed: Any = 0) -> None:
    """Seed the random numbers, as the toolbox's examples do. It is ``rng(seed, 'twister')``.

    Examples
    --------
    >>> setdemorandstream(1)
    >>> rand()
    0.417022004702574
    """
    rng(as_count(seed, "The seed"), "twister")


def nntwarn(state: Any) -> None:
    """Accept 'on' or 'off', which in MATLAB switch the warnings about obsolete functions.

    No function is obsolete here, so there are no such warnings to switch.

    Examples
    --------
    >>> nntwarn('off')
    """
    if not (isinstance(state, str) and state.lower() in ("on", "off")):
        raise ValueError("Write nntwarn('on') or nntwarn('off').")
