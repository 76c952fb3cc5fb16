"""MATLAB's indexing of plain arrays: from 1, column by column, and never dropping a dimension."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Indices, as_matrix
from nntoolbox.language.cells import cell, copies
from nntoolbox.language.messages import dimensions
from nntoolbox.language.subscripts import (
    NUMBERS,
    folded,
    is_colon,
    positions,
    require_inside,
)

Array: TypeAlias = NDArray[Any]

_NUMERIC = (*NUMBERS, np.ndarray, np.generic)
DOUBLE = np.dtype(np.float64)
PLAIN = (DOUBLE, np.dtype(bool))
ALL = slice(None)
LONGEST_RUN = 200  # Past this, checking a range in Python costs more than the short cut saves.


def is_plain(value: Any) -> bool:
    """Whether `value` is a 2-D array of doubles: what loops mostly hold, so it has short cuts."""
    return type(value) is np.ndarray and value.dtype is DOUBLE and value.ndim == 2


def as_array(value: Any) -> Array:
    """Read any MATLAB value as an array of at least two dimensions, keeping its class.

    Text becomes an array of characters, a cell its items, and a struct one object.
    Python's and numpy's default integers count as doubles.
    """
    if is_plain(value):
        return value
    if type(value) is float:
        return np.array(value, ndmin=2)
    if type(value) is np.ndarray:
        array = value
    elif isinstance(value, _NUMERIC) and not isinstance(value, str):
        array = np.asarray(value)
    elif type(value) in (str, np.str_):
        return np.array(list(value), "U1").reshape(min(len(value), 1), len(value))
    elif isinstance(value, cell):
        return value.items
    elif isinstance(value, list) and value and not isinstance(value[0], (*_NUMERIC, list, tuple)):
        array = np.empty((len(value), 1), object)  # Handles, as the toolbox's plots give them.
        array[:, 0] = value
    elif isinstance(value, list | tuple | range | set | dict) or hasattr(type(value), "__array__"):
        array = as_matrix(value, "This value")
        if np.asarray(value).dtype == bool:
            array = array.astype(bool)
    else:
        array = np.empty((1, 1), object)
        array[0, 0] = value
    if array.dtype == np.int64 or type(value) is int:
        array = array.astype(np.float64)
    return array if array.ndim >= 2 else array.reshape(1, array.size)


def as_value(array: Array) -> Any:
    """Undo `as_array`: one element becomes a Python number, and a row of characters a string."""
    if array.dtype is DOUBLE and array.ndim == 2:
        return array.item() if array.size == 1 else array
    while array.ndim > 2 and array.shape[-1] == 1:
        array = array[..., 0]
    kind = array.dtype.kind
    if kind == "U":
        if array.shape == (0, 0) or (array.size and array.shape == (1, array.size)):
            return "".join(letter or "\0" for letter in array[0:1].flat)
    elif array.size == 1:
        return array.item() if kind in "bO" or array.dtype == np.float64 else array.flat[0]
    return array


def positions_inside(array: Array, subscripts: tuple[Any, ...]) -> list[Indices]:
    """The `positions` of each subscript, none of which may lie past the end of `array`."""
    found = list(map(positions, subscripts, folded(array.shape, len(subscripts))))
    require_inside(found, array.shape)
    return found


def select(array: Array, subscripts: tuple[Any, ...]) -> Array:
    """MATLAB's ``array(subscripts)``, as a new array."""
    if not subscripts:
        return array.copy()
    found = positions_inside(array, subscripts)
    if len(found) > 1:
        whole = array.reshape(folded(array.shape, len(found)), order="F")
        return whole[np.ix_(*(places.ravel(order="F") for places in found))]
    places = found[0]
    # A vector indexed by a vector keeps its own direction; otherwise the index gives the shape.
    if _is_vector(array) and array.size != 1 and _is_vector(places) and not is_colon(subscripts[0]):
        places = places.reshape([1 if length == 1 else places.size for length in array.shape])
    return array[_unravelled(places, array.shape)]


def _is_vector(array: Array) -> bool:
    return sum(length != 1 for length in array.shape) <= 1


def _unravelled(places: Indices, shape: tuple[int, ...]) -> tuple[Indices, ...]:
    if not places.size:
        return (places,) * len(shape)
    return tuple(
        axis.reshape(places.shape) for axis in np.unravel_index(places.ravel(), shape, order="F")
    )


def fitted(value: Array, found: list[Indices]) -> Array:
    """Shape `value` to fill the positions `found`, or say why it cannot."""
    counts = [places.size for places in found]
    if value.size == 1:
        return value.reshape(())
    if len(counts) == 1:
        fits = value.size == counts[0]
    else:
        fits = [n for n in value.shape if n != 1] == [n for n in counts if n != 1]
    if not (fits or value.size == math.prod(counts) == 0):
        raise ValueError(
            f"The indices name {dimensions(counts)} elements, "
            f"but the value assigned is {dimensions(value.shape)}."
        )
    return value.reshape(counts, order="F")


def store(array: Array, found: list[Indices], value: Array) -> None:
    """Write a `fitted` value into `array` at the positions `found`."""
    *leading, last = np.ix_(*(places.ravel(order="F") for places in found))
    array = array[(..., *[None] * (len(found) - array.ndim))]
    array[(*leading, *_unravelled(last, array.shape[len(leading) :]))] = value


def indexed(value: Any, subscripts: tuple[Any, ...]) -> Any:
    """MATLAB's ``value(subscripts)``, for any value."""
    if callable(value):
        return value(*(":" if type(each) is slice else each for each in subscripts))
    is_matrix = type(value) is np.ndarray and value.dtype in PLAIN
    if is_matrix and (block := one_block(matrix := as_array(value), subscripts)):
        return as_value(matrix[block].copy())
    part = select(as_array(value), subscripts)
    if part.dtype == object:
        part = copies(part)
    return cell.from_items(part) if isinstance(value, cell) else as_value(part)


def one_block(array: Array, index: tuple[Any, ...]) -> tuple[slice, slice] | None:
    """Where `index` lies if it names adjacent rows and columns of a matrix, as ``(k, :)`` does."""
    if array.ndim != 2:
        return None
    if len(index) == 1:
        if 1 not in array.shape or array.size == 1 or type(index[0]) is not np.ndarray:
            return None
        index = (ALL, *index) if len(array) == 1 else (*index, ALL)
    if len(index) != 2:
        return None
    rows, columns = _run(index[0], len(array)), _run(index[1], array.shape[1])
    return (rows, columns) if rows and columns else None


def _run(subscript: Any, length: int) -> slice | None:
    """The slice for a colon, a number or a short range ``a:b`` that lies within `length`."""
    if type(subscript) is slice:
        return ALL if length and subscript == ALL else None
    if type(subscript) in NUMBERS:
        if 1 <= subscript <= length and not subscript % 1:
            return slice(int(subscript) - 1, int(subscript))
    elif type(subscript) is np.ndarray and subscript.ndim == 1 and subscript.dtype is DOUBLE:
        numbers = subscript.tolist() if 0 < len(subscript) <= LONGEST_RUN else None
        if numbers and 1 <= numbers[0] <= numbers[-1] <= length:
            first = int(numbers[0])
            if numbers == list(range(first, first + len(numbers))):
                return slice(first - 1, first - 1 + len(numbers))
    return None
