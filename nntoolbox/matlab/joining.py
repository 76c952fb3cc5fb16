"""Concatenation: MATLAB's square brackets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language import sequences
from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array, as_value, is_plain
from nntoolbox.language.messages import dimensions
from nntoolbox.language.values import boxed, common_class, converted, doubles, like, string_object
from nntoolbox.matlab import kinds
from nntoolbox.matlab.assignment import share_fields
from nntoolbox.matlab.registry import export, helper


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
