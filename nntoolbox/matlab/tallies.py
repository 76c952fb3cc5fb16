"""Counting and adding up by bin or by subscript."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import given_or, is_absent
from nntoolbox.language.cells import blank, cell
from nntoolbox.language.indexing import Array, as_array, as_value, folded, positions
from nntoolbox.matlab.calling import feval
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    aligned,
    along,
    class_name,
    doubles,
    flat,
    like,
)
from nntoolbox.matlab.joining import vertcat
from nntoolbox.matlab.making import shape_from
from nntoolbox.matlab.operands import planar, two_keep_doubles, vector
from nntoolbox.matlab.registry import builtin


def _tallied(places: Array, count: int) -> Array:
    """How often each of the bins 1 to `count` occurs."""
    return np.bincount(places.ravel(), minlength=count + 1)[1:]


@builtin(gives=two_keep_doubles)
def histc(values: Any, edges: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """How many lie from each edge up to the next, or equal the last; and the bin of each."""
    data, axis = along(doubles(values), 2 if dim is None and flat(values).size == 1 else dim)
    bounds = vector("histc", edges)
    if not (bounds.size and (bounds[1:] >= bounds[:-1]).all()):
        raise ValueError("The edges given to histc must rise.")
    if not data.size:
        raise UnsupportedError("histc of an empty array is not supported.")
    places = np.where(data <= bounds[-1], np.searchsorted(bounds, data, "right"), 0)
    return np.apply_along_axis(_tallied, axis, places, bounds.size), places


@builtin(calls_back=True)
def accumarray(
    subscripts: Any, values: Any, shape: Any = None, function: Any = None, fill: Any = 0
) -> Any:
    """Add up the values that have the same row of subscripts, or apply `function` to them."""
    if isinstance(subscripts, cell):
        subscripts = np.column_stack([flat(column) for column in subscripts])
    places = positions(planar("accumarray", doubles(subscripts)), 0)
    if flat(values).size not in (1, len(places)):
        raise ValueError("accumarray needs one value, or one for each row of subscripts.")
    least = (*(places.max(0, initial=-1) + 1), 1)[: max(places.shape[1], 2)]
    lengths = shape_from([given_or(shape, least if places.shape[1] else (0, 0))])
    room = folded(lengths, places.shape[1])
    if (places >= room).any():
        raise ValueError("A subscript given to accumarray is past the size.")
    linear = (
        np.ravel_multi_index(tuple(places.T), room, order="F") if places.size else places.ravel()
    )
    used, which = np.unique(linear, return_inverse=True)
    given = np.broadcast_to(as_array(values).ravel(order="F"), len(places))
    if is_absent(function):
        results = np.bincount(which, flat(given), used.size)
        results = results.astype(given.dtype if given.dtype.kind == "f" else float)
    else:
        ends = np.bincount(which).cumsum()
        groups = np.split(given[np.argsort(which, kind="stable"), None], ends)[:-1]
        results = vertcat(*(feval(function, as_value(group)) for group in groups))
    found = as_array(results)
    if found.size != used.size:
        raise ValueError("The function given to accumarray must give one number, or one cell.")
    is_cell = isinstance(results, cell)
    total = (
        blank(math.prod(lengths), 1)[:, 0]
        if is_cell
        else np.full(math.prod(lengths), given_or(fill, 0), found.dtype)
    )
    total[used] = found.ravel()
    return like(results, total.reshape(lengths, order="F"))


@builtin
def sparse(rows: Any, columns: Any = None, values: Any = None, *shape: Any) -> Any:
    """A full matrix with the elements of MATLAB's sparse one."""
    if values is None:
        return rows if columns is None else np.zeros(shape_from([rows, columns]))
    places = np.column_stack(
        np.broadcast_arrays(*aligned(flat(rows), flat(columns), flat(values)))[:2]
    )
    total = accumarray(places, values, shape_from(shape[:2]) if shape else None)
    return doubles(total) != 0 if class_name(values) == "logical" else total
