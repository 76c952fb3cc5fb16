"""Bring vectors to a given length, and numbers to a given step."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_matrix, as_number
from nntoolbox.language.blocks import by_columns


@np.errstate(all="ignore")
def _unit_columns(matrix: Matrix) -> Matrix:
    largest = abs(matrix).max(axis=0, initial=0)
    scaled = matrix / largest  # So that no square overflows.
    scaled[:, largest == 0] = 1
    scaled /= np.sqrt(np.einsum("ij,ij->j", scaled, scaled))
    return scaled


def normc(M: Any) -> Any:
    """Scale each column to length 1. A column of zeros becomes one of equal values.

    Examples
    --------
    >>> normc([[3, 0], [4, 2]])
    array([[0.6, 0. ],
           [0.8, 1. ]])
    """
    return by_columns(_unit_columns, M, "M")


def normr(M: Any) -> Matrix:
    """Scale each row to length 1. A row of zeros becomes one of equal values.

    Examples
    --------
    >>> normr([[3, 4], [0, 2]])
    array([[0.6, 0.8],
           [0. , 1. ]])
    """
    return _unit_columns(as_matrix(M, "M").T).T


@np.errstate(all="ignore")
def pnormc(X: Any, R: Any = 1) -> Matrix:
    """Add a row that brings each column to length `R`, keeping the values that it has.

    Examples
    --------
    >>> pnormc([[3, 0]], 5)
    array([[3., 0.],
           [4., 5.]])
    """
    x, radius = as_matrix(X, "X"), as_number(R, "R")
    lengths = np.linalg.norm(x, axis=0)
    if (longest := np.fmax.reduce(lengths, initial=0)) > radius * (1 + 1e-12):
        raise ValueError(f"A column of X has length {longest:g}, so R must be at least that.")
    return np.vstack([x, np.sqrt(np.maximum((radius - lengths) * (radius + lengths), 0))])


@np.errstate(all="ignore")
def quant(x: Any, q: Any = 1) -> Any:
    """Round to the nearest multiple of `q`. As in MATLAB, halves go away from zero.

    Examples
    --------
    >>> quant([1.3, 0.25, -0.25], 0.5)
    array([[ 1.5,  0.5, -0.5]])
    """
    step = as_number(q, "q")
    if not 0 < abs(step) < math.inf:
        raise ValueError(f"q must be finite and not 0, but it is {step:g}.")

    def rounded(matrix: Matrix) -> Matrix:
        fraction, whole = np.modf(matrix / step)
        return (whole + np.trunc(2 * fraction)) * step

    return by_columns(rounded, x, "x")
