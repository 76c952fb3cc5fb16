"""Sums, means and element-wise arithmetic that work on matrices and sequences alike."""

from typing import Any

import numpy as np

from nntoolbox.language.blocks import Block, as_blocks, by_columns, joined
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.nargout import outputs


@np.errstate(all="ignore")
def _total(magnitude: np.ufunc, x: Any) -> tuple[float, int]:
    """The sum of the magnitudes of the known values, and their count."""
    terms = magnitude(joined(x, "x"))
    if np.isnan(total := terms.sum()):
        terms = terms[~np.isnan(terms)]
        total = terms.sum()
    return float(total), terms.size


def _mean(total: float, count: int) -> tuple[float, int]:
    return total / count if count else np.nan, count


@outputs("s", "n")
def sumsqr(x: Any, *, nargout: int = 1) -> tuple[float, int]:
    """The sum of the squares in a matrix or a cell, and their count. NaNs are left out.

    Examples
    --------
    >>> sumsqr([[1, 2], [3, 4]])
    30.0
    """
    return _total(np.square, x)


@outputs("s", "n")
def sumabs(x: Any, *, nargout: int = 1) -> tuple[float, int]:
    """The sum of the absolute values in a matrix or a cell, and their count. NaNs are left out.

    Examples
    --------
    >>> sumabs([[1, -2], [3, -4]])
    10.0
    """
    return _total(np.abs, x)


@outputs("m", "n")
def meansqr(x: Any, *, nargout: int = 1) -> tuple[float, int]:
    """The mean of the squares in a matrix or a cell, and their count. NaNs are left out.

    Examples
    --------
    >>> meansqr([[1, 2], [3, 4]])
    7.5
    """
    return _mean(*_total(np.square, x))


@outputs("m", "n")
def meanabs(x: Any, *, nargout: int = 1) -> tuple[float, int]:
    """The mean of the absolute values in a matrix or a cell, and their count. NaNs are left out.

    Examples
    --------
    >>> meanabs([[1, -2], [3, -4]])
    2.5
    """
    return _mean(*_total(np.abs, x))


def _common_size(left: tuple[int, int], right: tuple[int, int], what: str) -> list[int]:
    if any(m != n and 1 not in (m, n) for m, n in zip(left, right, strict=True)):
        raise ValueError(
            f"The {what} are {dimensions(left)} and {dimensions(right)}. "
            "Their rows must be equal in number, or one must have only 1; likewise their columns."
        )
    return [n if m == 1 else m for m, n in zip(left, right, strict=True)]


@np.errstate(all="ignore")
def _elementwise(operation: np.ufunc, a: Any, b: Any) -> Any:
    lefts, rights = as_blocks(a, "a"), as_blocks(b, "b")
    shapes = [side.shape if isinstance(side, cell) else (1, 1) for side in (a, b)]
    rows, steps = _common_size(shapes[0], shapes[1], "cells")

    def combined(left: Block, right: Block) -> Block:
        height, width = _common_size(left[:, 0].shape, right[:, 0].shape, "matrices")
        job = f"A {height}x{width} result"
        require_memory(8 * height * width * steps, job, "Is one a row and the other a column?")
        return operation(left, right)

    if not rows * steps:
        return cell(rows, steps)
    blocks = [combined(lefts[i % len(lefts)], rights[i % len(rights)]) for i in range(rows)]
    is_cell = isinstance(a, cell) or isinstance(b, cell)
    return cell.from_blocks(blocks) if is_cell else blocks[0][:, 0]


def gadd(a: Any, b: Any) -> Any:
    """Add matrices or cells of matrices. A single row, column or item is repeated to fit.

    Examples
    --------
    >>> gadd(cell([1, 2, 3]), 10)
    {11, 12, 13}
    """
    return _elementwise(np.add, a, b)


def gsubtract(a: Any, b: Any) -> Any:
    """Subtract `b` from `a`, which are as for `gadd`.

    Examples
    --------
    >>> gsubtract(cell([5, 7]), cell([1, 2]))
    {4, 5}
    """
    return _elementwise(np.subtract, a, b)


def gmultiply(a: Any, b: Any) -> Any:
    """Multiply `a` and `b` element by element. They are as for `gadd`.

    Examples
    --------
    >>> gmultiply([1, 2], [[10], [20]])
    array([[10., 20.],
           [20., 40.]])
    """
    return _elementwise(np.multiply, a, b)


def gdivide(a: Any, b: Any) -> Any:
    """Divide `a` by `b` element by element. They are as for `gadd`.

    Examples
    --------
    >>> gdivide(cell([4, 6]), 2)
    {2, 3}
    """
    return _elementwise(np.divide, a, b)


def gnegate(x: Any) -> Any:
    """Negate a matrix, or every matrix of a cell.

    Examples
    --------
    >>> gnegate(cell([1, -2]))
    {-1, 2}
    """
    return by_columns(np.negative, x, "x")


def gsqrt(x: Any) -> Any:
    """The square roots in a matrix, or in every matrix of a cell. None may be negative.

    Examples
    --------
    >>> gsqrt(cell([4, 9]))
    {2, 3}
    """
    if (joined(x, "x") < 0).any():
        raise ValueError("x has a negative value, whose root is not real. Take abs of it first.")
    return by_columns(np.sqrt, x, "x")
