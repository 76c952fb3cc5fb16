"""Read users' values as MATLAB's matrices and numbers; `colon` and `size`."""

import contextlib
import math
import reprlib
import sys
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions

Matrix: TypeAlias = NDArray[np.float64]
Vector: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
MOST_DIMENSIONS = 32


def reject_set(value: object, argument: str) -> None:
    """Refuse MATLAB's braces, which Python has already scrambled."""
    if isinstance(value, set | frozenset | dict):
        raise TypeError(
            f"{argument} is a Python {type(value).__name__}: "
            "braces lose the order of their items and drop repeats.\n"
            "For function names, use square brackets:  ['tansig', 'purelin']\n"
            "For a sequence of time steps, use cell:   cell([1, 2, 3])"
        )


def as_matrix(value: Any, argument: str) -> Matrix:
    """Read `value` as a 2-D float64 array, without copying one that already is.

    A number is 1x1, a 1-D array is a row and ``[]`` is 0x0.
    """
    array = value if type(value) is np.ndarray else _as_array(value, argument)
    if array.dtype != np.float64:
        array = _as_float(array, value, argument)
    if array.ndim == 2:
        return array
    if array.ndim > 2:
        raise ValueError(
            f"{argument} is {dimensions(array.shape)}, but must be a matrix. "
            "For a sequence of matrices, use cell([p1, p2, ...])."
        )
    return array.reshape(1, -1) if array.size else array.reshape(0, 0)


def _as_array(value: Any, argument: str) -> NDArray[Any]:
    reject_set(value, argument)
    if hasattr(type(value), "toarray"):  # A sparse matrix, as MATLAB's ind2vec gives.
        return value.toarray()
    if hasattr(type(value), "filled"):  # A masked array. To name its class would load numpy.ma.
        return value.astype(float).filled(np.nan)
    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(
            f"The rows of {argument} differ in length. Write a matrix as [[1, 2], [3, 4]]."
        ) from None
    except TypeError as error:
        raise TypeError(f"{argument} must be a matrix of numbers. {error}") from None


def _as_float(array: NDArray[Any], value: Any, argument: str) -> Matrix:
    # A DataFrame whose columns differ in type holds its numbers as objects.
    numbers = (int, float, np.integer, np.floating, np.bool_)
    if array.dtype.kind in "biuf" or all(isinstance(item, numbers) for item in array.flat):
        with contextlib.suppress(OverflowError):  # Python's whole numbers have no largest.
            return array.astype(np.float64)
    raise TypeError(f"{argument} must hold real numbers, but it is {reprlib.repr(value)}.")


def is_absent(value: Any) -> bool:
    """Whether an argument was left out, by None or by MATLAB's ``[]``."""
    if isinstance(value, list | tuple | str):
        return not value
    return value is None or getattr(value, "shape", None) in ((0,), (0, 0))


def given_or(value: Any, default: Any) -> Any:
    """`value`, or `default` if it was left out: scripts pass ``[]`` or ``''`` to ask for it."""
    return default if is_absent(value) else value


def as_number(value: Any, argument: str) -> float:
    """Read `value` as one real number."""
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**63):
        return float(value)
    if isinstance(value, tuple) and len(value) == 1:
        raise TypeError(
            f"{argument} is the tuple {value}. Remove the comma at the end of the line."
        )
    matrix = as_matrix(value, argument)
    if matrix.size != 1:
        raise ValueError(f"{argument} must be one number, but it is {dimensions(matrix.shape)}.")
    return float(matrix[0, 0])


def as_count(value: Any, argument: str, least: int = 0) -> int:
    """Read `value` as one whole number, no smaller than `least`."""
    number = as_number(value, argument)
    if not (number >= least and number.is_integer()):
        limit = f" of at least {least}" if least >= 0 or number < least else ""
        raise ValueError(f"{argument} must be a whole number{limit}, not {number:g}.")
    return int(number)


def as_counts(value: Any, argument: str, least: int = 0) -> list[int]:
    """Read a row or a column of whole numbers, none smaller than `least`."""
    matrix = as_matrix(value, argument)
    if min(matrix.shape) > 1:
        raise ValueError(
            f"{argument} must be a row of whole numbers, but it is {dimensions(matrix.shape)}."
        )
    return [as_count(number, f"Each element of {argument}", least) for number in matrix.flat]


def require_finite(matrix: Matrix, argument: str, *, allow_nan: bool = False) -> None:
    """Raise an error that gives the position of the first Inf or NaN in `matrix`."""
    # A sum is finite only if every term is, and needs no second array as large as the data.
    with np.errstate(all="ignore"):
        if math.isfinite(np.add.reduce(matrix, axis=None)):
            return
    bad = np.isinf(matrix) if allow_nan else ~np.isfinite(matrix)
    if bad.any():
        column, row = np.argwhere(bad.T)[0]
        value = "NaN" if np.isnan(matrix[row, column]) else "Inf"
        raise ValueError(
            f"{argument} has {value} in row {row + 1}, column {column + 1} (counting from 1). "
            "Remove that column or fill in the value."
        )


def colon(start: Any, step: Any, stop: Any = None) -> Vector:
    """MATLAB's ``start:stop`` or ``start:step:stop``, which includes its end.

    Parameters
    ----------
    start, step, stop : float
        With two arguments, the second is `stop` and the step is 1.

    Returns
    -------
    numpy.ndarray
        The range, 1-D.

    Examples
    --------
    >>> colon(1, 4)
    array([1., 2., 3., 4.])
    >>> colon(0, 0.1, 0.3)
    array([0. , 0.1, 0.2, 0.3])
    """
    if stop is None:
        step, stop = 1, step
    start, step, stop = (as_number(x, "Each argument of colon") for x in (start, step, stop))
    if not math.isfinite(start + step + stop):
        raise ValueError(f"colon needs finite numbers, not {start:g}:{step:g}:{stop:g}.")
    if step == 0 or (stop - start) * math.copysign(1, step) < 0:
        return np.empty(0)
    job = f"The range {start:g}:{step:g}:{stop:g}"
    require_memory(16 * ((stop - start) / step), job, "Take a larger step.")

    # An end that is missed only by rounding counts as reached.
    slack = 2 * np.finfo(float).eps * max(abs(start), abs(stop))
    steps = round((stop - start) / step)
    if (start + steps * step - stop) * math.copysign(1, step) > slack:
        steps -= 1
    last = start + steps * step
    if abs(last - stop) <= slack:
        last = stop

    # MATLAB fills a range from both ends, so that -1:0.05:1 is exactly symmetric.
    offsets = np.arange(steps // 2 + 1) * step
    values = np.empty(steps + 1)
    values[: offsets.size] = start + offsets
    values[::-1][: offsets.size] = last - offsets
    if steps % 2 == 0:
        values[steps // 2] = start / 2 + last / 2
    return values


def size(value: Any, dim: Any = None) -> Any:
    """MATLAB's ``size``: a 1-D array or a string is a row, and a number is 1x1.

    Parameters
    ----------
    value : array_like, cell or str
        What to measure.
    dim : int, optional
        Return only this dimension, counting from 1.

    Returns
    -------
    tuple of int, or int
        At least two dimensions, or the one asked for.

    Examples
    --------
    >>> size([4, 5, 6])
    (1, 3)
    >>> size([[1, 2, 3], [4, 5, 6]], 1)
    2
    """
    shape: tuple[int, ...]
    if isinstance(value, str):
        shape = (1, len(value)) if value else (0, 0)
    elif isinstance(value, list | tuple | range | set):
        shape = _as_array(value, "The argument of size").shape if value else (0, 0)
    else:
        shape = value.shape if hasattr(type(value), "shape") else ()  # Not a struct's own field.
    padded = (1,) * (2 - len(shape)) + tuple(shape)
    if dim is None:
        return padded
    axis = as_count(dim, "The dimension given to size", 1)
    return padded[axis - 1] if axis <= len(padded) else 1


def as_shape(sizes: Sequence[Any], function: str) -> tuple[int, ...]:
    """Read MATLAB's ``(n)``, ``(m, n, ..)`` or ``([m n ..])``. A negative size counts as 0."""
    if len(sizes) == 2 and type(sizes[0]) in (int, float) and type(sizes[1]) in (int, float):
        m, n = sizes
        if 0 <= m < 2.0**53 and 0 <= n < 2.0**53 and not (m % 1 or n % 1):
            return math.trunc(m), math.trunc(n)
    argument = f"the size given to {function}"
    if len(sizes) == 1:
        lengths = as_counts(sizes[0], argument, -sys.maxsize) or [0]
    else:
        given = (given_or(size, 0) for size in sizes)
        lengths = [as_count(size, f"Each element of {argument}", -sys.maxsize) for size in given]
    if len(lengths) > MOST_DIMENSIONS:
        raise ValueError(f"{function} got {len(lengths)} sizes. Give size(p), not p itself.")
    shape = [max(length, 0) for length in lengths or [1]]
    return tuple(shape * 2 if len(shape) == 1 else shape)
