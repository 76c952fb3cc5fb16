"""Read MATLAB's subscripts: from 1, column by column. Arrays, cells and networks all use these."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Indices, as_matrix
from nntoolbox.language.messages import dimensions

NUMBERS = frozenset({float, int, np.float64})


def is_colon(subscript: Any) -> bool:
    """Whether a subscript is ``:``, which MATLAB also lets one write as ``':'``."""
    if isinstance(subscript, slice):
        if subscript != slice(None):
            raise TypeError(
                "A Python slice is ambiguous here, where counting starts at 1. "
                "Write MATLAB's 2:5 as colon(2, 5)."
            )
        return True
    return isinstance(subscript, str) and subscript == ":"


def positions(subscript: Any, length: int) -> Indices:
    """Turn a subscript into 0-based positions, in an array of the shape that MATLAB gives it."""
    if type(subscript) in NUMBERS and 1 <= subscript < 2**62 and not subscript % 1:
        return np.array([[int(subscript) - 1]])
    if is_colon(subscript):
        return np.arange(length)[:, None]
    array = _as_numbers(subscript)
    if array.dtype == bool:
        found = np.flatnonzero(array.ravel(order="F"))
        if array.size == 1 or array.shape == (0, 0):
            return found.reshape(found.size, found.size)
        return found[None] if array.shape == (1, array.size) else found[:, None]
    good = (array >= 1.0) & (array < 2.0**62) & (array == np.floor(array))
    if np.count_nonzero(good) < good.size:
        raise IndexError(
            f"{array[~good][0]:g} is not an index: as in MATLAB, it must be a whole number, "
            "and counting starts at 1."
        )
    return array.astype(np.intp) - 1


def _as_numbers(subscript: Any) -> np.ndarray:
    if isinstance(subscript, str):
        subscript = list(map(ord, subscript))
    is_array = isinstance(subscript, list | tuple | range | int | float) or hasattr(
        subscript, "dtype"
    )
    array = np.asarray(subscript) if is_array or hasattr(subscript, "__array_ufunc__") else None
    if array is None or array.dtype.kind not in "fiub":
        raise TypeError("An index must be made of numbers, or of true and false.")
    if isinstance(subscript, list) and not subscript:
        return as_matrix(subscript, "An index")
    return array if array.ndim >= 2 else array.reshape(1, array.size)


def folded(shape: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The shape that `count` subscripts see: the last runs over all remaining dimensions."""
    padded = shape + (1,) * (count - len(shape))
    return (*padded[: count - 1], math.prod(padded[count - 1 :]))


def require_inside(
    found: Sequence[Indices], shape: tuple[int, ...], what: str = "the array"
) -> None:
    """Refuse a position that lies past the end of `what`."""
    lengths = folded(shape, len(found))
    for number, (places, length) in enumerate(zip(found, lengths, strict=True), 1):
        if places.size and places.max() >= length:
            where = f" in position {number}" if len(found) > 1 else ""
            raise IndexError(
                f"Index {places.max() + 1}{where} is past the end of {what}, "
                f"which is {dimensions(shape)}."
            )


def shape_to_hold(shape: tuple[int, ...], found: Sequence[Indices]) -> tuple[int, ...]:
    """The shape that an array grows to when it is assigned to at the positions `found`."""
    lengths = folded(shape, len(found)) if any(shape) else (0,) * len(found)
    reach = tuple(max(int(p.max(initial=-1)) + 1, n) for p, n in zip(found, lengths, strict=True))
    if reach == lengths:
        return shape
    if len(found) >= len(shape):
        return reach[: max([2, *(k + 1 for k, length in enumerate(reach) if length != 1)])]
    if len(found) == 1 and len(shape) == 2 and (shape[0] <= 1 or shape[1] == 1):
        return (1, reach[0]) if shape[0] <= 1 else (reach[0], 1)
    raise IndexError(
        f"A {dimensions(shape)} array cannot grow through {len(found)} index. "
        "Give one for each dimension."
    )


def one_item(index: Any, shape: tuple[int, ...]) -> tuple[int, ...] | None:
    """Where `index` lies if it names one element of a matrix or of a 1-D row, as in most loops."""
    if type(index) is tuple and len(index) == 1:
        index = index[0]
    if type(index) in NUMBERS:
        if index >= 1 and not index % 1:
            place = int(index) - 1
            if len(shape) == 2 and place < shape[0] * shape[1]:
                return place % shape[0], place // shape[0]
            return (place,) if len(shape) == 1 and place < shape[0] else None
    elif type(index) is tuple and len(index) == 2 == len(shape):
        i, j = index
        are_numbers = type(i) in NUMBERS and type(j) in NUMBERS
        if are_numbers and 1 <= i <= shape[0] and 1 <= j <= shape[1] and not (i % 1 or j % 1):
            return int(i) - 1, int(j) - 1
    return None
