"""Measuring and rearranging arrays."""

import math
from typing import Any

import numpy as np

from nntoolbox.language import cells
from nntoolbox.language.arrays import as_count, as_counts
from nntoolbox.language.indexing import (
    Array,
    as_array,
    as_value,
    folded,
    positions,
    positions_inside,
)
from nntoolbox.language.messages import dimensions
from nntoolbox.language.tables import Table
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    along,
    class_name,
    doubles,
    flat,
    like,
    require_room,
    shape_of,
)
from nntoolbox.matlab.making import shape_from
from nntoolbox.matlab.operands import is_vector, planar
from nntoolbox.matlab.options import as_whole
from nntoolbox.matlab.registry import builtin, export


def _rows_or_columns(value: Any, dim: Any) -> float | None:
    is_plain = type(value) is np.ndarray and value.ndim > 1 and type(dim) in (int, float)
    return float(value.shape[int(dim) - 1]) if is_plain and dim in (1, 2) else None


@builtin(gives=kinds.measures, quick=_rows_or_columns)
def size(value: Any, *dims: Any, nargout: int = 1) -> Any:
    """The lengths of `value`, or of only some dimensions: as a row, or as one output each."""
    shape = shape_of(value)
    if not dims:
        return np.array(shape) if nargout <= 1 else tuple(map(float, folded(shape, nargout)))
    wanted = dims if type(dims[0]) is float or len(dims) > 1 else flat(dims[0]).tolist()
    axes = [as_count(dim, "The dimension given to size", 1) for dim in wanted]
    lengths = [float(shape[axis - 1]) if axis <= len(shape) else 1.0 for axis in axes]
    if nargout > 1 and nargout != len(lengths):
        raise ValueError("size needs one output for each dimension that is named.")
    return tuple(lengths) if len(lengths) == nargout else np.array(lengths)


@export(gives=kinds.counts)
def numel(value: Any) -> float:
    """The number of elements."""
    return float(math.prod(shape_of(value)))


@export(gives=kinds.counts)
def length(value: Any) -> float:
    """The longest dimension, or 0 if there are no elements."""
    shape = shape_of(value)
    return float(max(shape)) if all(shape) else 0.0


@export(gives=kinds.always(kinds.COUNT))
def ndims(value: Any) -> float:
    """The number of dimensions, at least 2."""
    return float(len(shape_of(value)))


@export(gives=kinds.always(kinds.TRUTH))
def isempty(value: Any) -> bool:
    """Whether there are no elements."""
    return 0 in shape_of(value)


@export(gives=kinds.always(kinds.TRUTH))
def isscalar(value: Any) -> bool:
    """Whether there is one element."""
    return shape_of(value) == (1, 1)


@export(gives=kinds.always(kinds.TRUTH))
def isvector(value: Any) -> bool:
    """Whether `value` is one row or one column."""
    return isrow(value) or iscolumn(value)


@export(gives=kinds.always(kinds.TRUTH))
def isrow(value: Any) -> bool:
    """Whether `value` is one row."""
    return shape_of(value)[:-1] == (1,)


@export(gives=kinds.always(kinds.TRUTH))
def iscolumn(value: Any) -> bool:
    """Whether `value` is one column."""
    return shape_of(value)[1:] == (1,)


@export(gives=kinds.always(kinds.TRUTH))
def ismatrix(value: Any) -> bool:
    """Whether there are only two dimensions."""
    return len(shape_of(value)) == 2


@builtin(gives=kinds.stretches)
def reshape(value: Any, *sizes: Any) -> Any:
    """The same elements, taken and placed down the columns. One size may be ``[]``."""
    array = as_array(value)
    unknown = [as_array(size).size == 0 for size in sizes]
    known = shape_from([1 if gap else size for size, gap in zip(sizes, unknown, strict=True)])
    if sum(unknown) > 1 or sum(as_array(size).size for size in sizes) + sum(unknown) < 2:
        raise ValueError("reshape needs at least two sizes, of which at most one is [].")
    shape = list(known)
    if any(unknown):
        shape[unknown.index(True)] = array.size // max(math.prod(known), 1)
    if math.prod(shape) != array.size:
        raise ValueError(f"A {dimensions(array.shape)} array cannot be made {dimensions(shape)}.")
    return like(value, array.reshape(shape, order="F"))


@builtin(gives=kinds.stretches)
def repmat(value: Any, *counts: Any) -> Any:
    """Tile `value`."""
    array, repeats = as_array(value), shape_from(counts)
    count = max(array.ndim, len(repeats))
    shape, repeats = folded(array.shape, count), folded(repeats, count)
    require_room([a * b for a, b in zip(shape, repeats, strict=True)])
    return like(value, np.tile(array.reshape(shape), repeats))


@builtin
def repelem(value: Any, first: Any, *others: Any) -> Any:
    """Repeat each element of a vector, or each row, each column and so on of an array."""
    array, axis = along(as_array(value), None)
    if not (others or is_vector(array)):
        raise ValueError("To repeat a matrix, write repelem(A, rows, columns).")
    counts = (
        dict(enumerate((first, *others))) if others else {axis if array.size != 1 else 1: first}
    )
    for axis, count in counts.items():
        array, _ = along(array, axis + 1)
        repeats = as_counts(count, "The count of repelem")
        if len(repeats) not in (1, array.shape[axis]):
            raise ValueError("repelem needs one count, or one for each element.")
        require_room([array.size, max(repeats, default=0)])
        array = array.repeat(repeats, axis)
    return like(value, array)


@builtin
def permute(value: Any, order: Any) -> Any:
    """Put the dimensions in a new order."""
    array, axes = as_array(value), [k - 1 for k in as_counts(order, "The order of permute", 1)]
    if sorted(axes) != list(range(max(len(axes), array.ndim))):
        raise ValueError("The order given to permute must name each dimension once.")
    return like(value, along(array, len(axes))[0].transpose(axes))


@builtin
def squeeze(value: Any) -> Any:
    """Drop dimensions of length 1 from an array of more than two."""
    array = as_array(value)
    shape = [length for length in array.shape if length != 1]
    return array.reshape(shape + [1] * (2 - len(shape))) if array.ndim > 2 else value


@builtin(gives=kinds.rearranges, also="flipdim")
def flip(value: Any, dim: Any = None) -> Any:
    """Reverse the order along a dimension."""
    if isinstance(value, Table) and dim in (None, 1):
        return value(np.arange(value.shape[0], 0, -1), ":")
    array, axis = along(as_array(value), dim)
    return like(value, np.flip(array, axis).reshape(shape_of(value)))


@builtin(gives=kinds.rearranges)
def flipud(value: Any) -> Any:
    """Reverse the order of the rows."""
    return flip(value, 1)


@builtin(gives=kinds.rearranges)
def fliplr(value: Any) -> Any:
    """Reverse the order of the columns."""
    return flip(value, 2)


@builtin(gives=kinds.keeps_doubles)
def rot90(value: Any, turns: Any = 1) -> Any:
    """Turn anticlockwise by quarter turns."""
    return like(value, np.rot90(as_array(value), as_whole(turns, "The number of turns")))


@builtin(gives=kinds.rearranges)
def circshift(value: Any, shifts: Any, dim: Any = None) -> Any:
    """Shift the elements round a dimension, or round each if `shifts` is a vector."""
    steps = [as_whole(step, "Each shift") for step in flat(shifts)]
    if not steps or (len(steps) > 1 and dim is not None):
        raise ValueError("circshift needs one shift for a dimension, or a vector of shifts.")
    array, axis = along(as_array(value), dim if len(steps) == 1 else len(steps))
    rolled = np.roll(array, steps, axis if len(steps) == 1 else range(len(steps)))
    return like(value, rolled.reshape(shape_of(value)))


def _without_objects(name: str, value: Any) -> Array:
    if as_array(value).dtype == object:
        raise UnsupportedError(f"{name} of a {class_name(value)} is not supported.")
    return planar(name, as_array(value))


@builtin(gives=kinds.keeps_doubles)
def diag(value: Any, offset: Any = 0) -> Array:
    """A diagonal matrix from a vector, or the diagonal of a matrix as a column."""
    array, k = _without_objects("diag", value), as_whole(offset, "The diagonal")
    if 1 in array.shape or array.shape == (0, 0):
        require_room([array.size + abs(k)] * 2)
        return np.diag(array.ravel(), k)
    return np.diag(array, k)[:, None]


@builtin(gives=kinds.keeps_doubles)
def tril(value: Any, offset: Any = 0) -> Array:
    """The lower triangle."""
    return np.tril(_without_objects("tril", value), as_whole(offset, "The diagonal"))


@builtin(gives=kinds.keeps_doubles)
def triu(value: Any, offset: Any = 0) -> Array:
    """The upper triangle."""
    return np.triu(_without_objects("triu", value), as_whole(offset, "The diagonal"))


@builtin(gives=kinds.keeps_doubles)
def full(value: Any) -> Any:
    """The value itself: every matrix here is full."""
    return value


@builtin
def sub2ind(sizes: Any, first: Any, *others: Any) -> Array:
    """The single index of each element that the subscripts name."""
    subscripts = (first, *others)
    shape = folded(shape_from([*flat(sizes), 1]), len(subscripts))
    found = positions_inside(np.broadcast_to(0, shape), tuple(map(doubles, subscripts)))
    if len({places.shape for places in found if places.size != 1}) > 1:
        raise ValueError("The subscripts given to sub2ind must have one size.")
    return np.ravel_multi_index(found, shape, order="F") + 1


@builtin
def ind2sub(sizes: Any, index: Any, *, nargout: int = 1) -> Any:
    """The subscripts of each element that `index` names. The last may pass the array's end."""
    rest, places = positions(doubles(index), 0), []
    for length in folded(shape_from([*flat(sizes), 1]), nargout)[:-1]:
        rest, place = np.divmod(rest, length)
        places.append(place + 1)
    return (*places, rest + 1)


@builtin(gives=kinds.always(kinds.CELL))
def mat2cell(value: Any, heights: Any, widths: Any = None) -> Any:
    """Cut a matrix into blocks of these heights and widths."""
    array = as_array(value)
    down, across = (
        np.cumsum([0, *as_counts(lengths, "The size of a block")])
        for lengths in (heights, array.shape[1] if widths is None else widths)
    )
    if (down[-1], across[-1]) != array.shape[:2]:
        raise ValueError(
            f"The blocks must add up to the matrix, which is {dimensions(array.shape)}."
        )
    blocks = cells.blank(len(down) - 1, len(across) - 1)
    for i, j in np.ndindex(blocks.shape):
        block = array[down[i] : down[i + 1], across[j] : across[j + 1]]
        blocks[i, j] = like(value, block) if isinstance(value, cells.cell) else as_value(block)
    return cells.cell.from_items(blocks)
