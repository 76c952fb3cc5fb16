"""Concatenation: MATLAB's square brackets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.datatools import sequences
from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import EMPTY, cell, copy
from nntoolbox.language.growth import extended
from nntoolbox.language.indexing import DOUBLE, Array, as_array, as_value, is_plain
from nntoolbox.language.messages import dimensions
from nntoolbox.language.subscripts import NUMBERS
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    boxed,
    class_name,
    common_class,
    converted,
    doubles,
    like,
    shape_of,
    string_object,
)
from nntoolbox.matlab.registry import export, helper
from nntoolbox.matlab.storing import put_along, share_fields

MOST_LITERALS = 10_000
# By identity, which costs nothing to look up. Each entry keeps its tuple, and so its id, alive.
_literals: dict[int, tuple[Array, Any]] = {}


def _joined(values: Sequence[Any], axis: int) -> Any:
    arrays = list(map(as_array, values))
    if len(arrays) > 1 and axis < 2 and all(map(is_plain, arrays)):
        try:
            return as_value(np.concatenate(arrays, axis))
        except ValueError:
            pass  # One of them may be empty, and need not fit.
    first_cell = next((value for value in values if isinstance(value, cell)), None)
    if first_cell is not None or any(array.dtype == object for array in arrays):
        dtype: Any = object
        arrays = [
            array if isinstance(value, cell) else _as_objects(value, first_cell is not None)
            for value, array in zip(values, arrays, strict=True)
            if array.size or isinstance(value, cell)
        ]
    else:
        dtype = common_class(*arrays) if arrays else np.float64
        arrays = [converted(array, dtype) for array in arrays]

    count = max([axis + 1, *(array.ndim for array in arrays)])
    arrays = [a.reshape(a.shape + (1,) * (count - a.ndim)) for a in arrays if a.shape != (0, 0)]
    if len({a.shape[:axis] + a.shape[axis + 1 :] for a in arrays}) > 1:
        arrays = [array for array in arrays if array.size]  # Empty ones need not fit.
    if len({a.shape[:axis] + a.shape[axis + 1 :] for a in arrays}) > 1:
        sizes = ", ".join(dict.fromkeys(dimensions(array.shape) for array in arrays))
        way = {0: "one under another", 1: "side by side"}.get(axis, f"along dimension {axis + 1}")
        raise ValueError(f"Arrays of sizes {sizes} cannot be joined {way}.")
    result = np.concatenate(arrays, axis) if arrays else np.empty((0, 0), dtype)
    if dtype is object:
        result = copy(result)
        if first_cell is not None:
            return like(first_cell, result)
        share_fields(result)
    return as_value(result)


def _as_objects(value: Any, in_cell: bool) -> Any:
    if in_cell:
        return boxed(value)
    if isinstance(value, str):
        return boxed(string_object(value))
    if as_array(value).dtype != object:
        raise TypeError("Numbers cannot be joined with structs, strings or handles. Use a cell.")
    return as_array(value)


@export
def horzcat(*values: Any) -> Any:
    """``[a, b, c]``: join side by side.

    Examples
    --------
    >>> horzcat([1, 2], 3), horzcat("epoch ", "7")
    (array([[1., 2., 3.]]), 'epoch 7')
    """
    if len(values) > 1 and {float, int}.issuperset(map(type, values)):
        return np.array([values], np.float64)
    return _joined(values, 1)


@export
def vertcat(*values: Any) -> Any:
    """``[a; b; c]``: join one under another."""
    if len(values) > 1 and {float, int}.issuperset(map(type, values)):
        return np.array(values, np.float64)[:, None]
    return _joined(values, 0)


@helper
def matrix(*rows: Sequence[Any]) -> Any:
    """``[a b; c d]``, written with one list for each row: ``matrix([a, b], [c, d])``.

    Examples
    --------
    >>> matrix([1, 2], [colon(3, 4)])
    array([[1., 2.],
           [3., 4.]])
    """
    if not rows:
        return np.empty((0, 0))
    return horzcat(*rows[0]) if len(rows) == 1 else vertcat(*(horzcat(*row) for row in rows))


@helper
def literal(rows: tuple[tuple[float, ...], ...]) -> Any:
    """A matrix of numbers that are written out. It is built once, however often it is reached."""
    if id(rows) not in _literals:
        if len(_literals) >= MOST_LITERALS:
            _literals.clear()
        _literals[id(rows)] = np.array(rows, np.float64), rows
    return _literals[id(rows)][0].copy()


@helper
def add_columns(x: Any, value: Any = EMPTY, *more: Any) -> Any:
    """``x = [x, value]`` in a loop. As under `put`, `x` grows where it lies."""
    if type(x) is np.ndarray and x.dtype is DOUBLE and x.ndim == 2:
        rows, columns = x.shape
        if rows == 1 and columns and type(value) in NUMBERS and not more:
            x = extended(x, 1, columns + 1)
            x[0, columns] = value
            return x
        if x.size > 1 and (blocks := _blocks((value, *more), 0, rows)):
            x = extended(x, rows, columns + sum(block.shape[1] for block in blocks))
            np.concatenate(blocks, 1, out=x[:, columns:])
            return x
    if not more and _are_alike_objects(x, value, 0):
        first = shape_of(x)[1] + 1
        return put_along(x, ((":", np.arange(first, first + shape_of(value)[1])),), value)
    return horzcat(x, value, *more)


@helper
def add_rows(x: Any, *values: Any) -> Any:
    """``x = [x; values]`` in a loop."""
    if is_plain(x) and x.size > 1 and (blocks := _blocks(values, 1, x.shape[1])):
        rows, columns = x.shape
        x = extended(x, rows + sum(map(len, blocks)), columns)
        np.concatenate(blocks, 0, out=x[rows:])
        return x
    if len(values) == 1 and _are_alike_objects(x, values[0], 1):
        first = shape_of(x)[0] + 1
        return put_along(x, ((np.arange(first, first + shape_of(values[0])[0]), ":"),), values[0])
    return vertcat(x, *values)


def _are_alike_objects(x: Any, value: Any, axis: int) -> bool:
    """Whether both are cells or both structs, with items, and of one length along `axis`."""
    if not (class_name(x) == class_name(value) and class_name(x) in ("cell", "struct")):
        return False
    shapes = shape_of(x), shape_of(value)
    return all(len(s) == 2 and all(s) for s in shapes) and shapes[0][axis] == shapes[1][axis]


def _blocks(values: Sequence[Any], axis: int, length: int) -> list[Array]:
    """The values as matrices, if all are doubles of this length along `axis`."""
    blocks = list(map(as_array, values))
    return blocks if all(is_plain(b) and b.shape[axis] == length for b in blocks) else []


@export
def cat(dim: Any, *values: Any) -> Any:
    """Join along dimension `dim`."""
    return _joined(values, as_count(dim, "The dimension given to cat", 1) - 1)


@export
def cell2mat(value: Any) -> Any:
    """As the toolbox's `cell2mat`, but text, logicals and integers keep their class."""
    if not isinstance(value, cell) or value.blocks:
        return sequences.cell2mat(value)
    if any(isinstance(item, cell) for item in value.items.flat):
        raise TypeError("cell2mat cannot join cells that lie inside the cell.")
    return matrix(*value.items.tolist())


@export(gives=kinds.always(kinds.CELL))
def num2cell(value: Any, dims: Any = ()) -> Any:
    """As the toolbox's `num2cell`, but text, logicals and integers keep their class."""
    array = as_array(value)
    pieces = sequences.num2cell(doubles(value), dims)
    if array.dtype != np.float64:
        for place, piece in np.ndenumerate(pieces.items):
            pieces.items[place] = as_value(converted(piece, array.dtype))
    return pieces
