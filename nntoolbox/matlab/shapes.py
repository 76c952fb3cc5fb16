"""Making, measuring and rearranging arrays."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language import cells
from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.language.indexing import Array, as_array, as_value, folded, positions_inside
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab import kinds
from nntoolbox.matlab.classes import CLASSES
from nntoolbox.matlab.registry import builtin, export
from nntoolbox.matlab.values import (
    UnsupportedError,
    along,
    choice,
    doubles,
    flat,
    like,
    numbers,
    require_room,
    shape_of,
)


def shape_from(sizes: Sequence[Any]) -> tuple[int, ...]:
    """Read the arguments of ``zeros(n)``, ``zeros(m, n)`` or ``zeros([m n])``."""
    if any(isinstance(size, str) for size in sizes):
        raise UnsupportedError("A size must be a number; this form with text is not supported.")
    given = flat(sizes[0]) if len(sizes) == 1 else [as_number(x, "Each size") for x in sizes]
    lengths = [as_count(max(float(length), 0), "A size") for length in given]
    shape = tuple(lengths * 2 if len(lengths) == 1 else lengths or [0 if sizes else 1] * 2)
    require_room(shape)
    return shape


def _filler(name: str, fill: Any) -> None:
    def make(*sizes: Any) -> Array:
        dtype = type(fill)
        if sizes and isinstance(sizes[-1], str):
            dtype, sizes = CLASSES[choice(name, sizes[-1], *CLASSES)], sizes[:-1]
        return np.full(shape_from(sizes), fill, dtype)

    make.__name__, make.__doc__ = name, f"An array of the given size, filled with {fill}."
    builtin(make, gives=kinds.sized(kinds.MASK if isinstance(fill, bool) else kinds.MATRIX))


for _name, _fill in {"zeros": 0.0, "ones": 1.0, "true": True, "false": False}.items():
    _filler(_name, _fill)
for _name in ("NaN", "nan", "Inf", "inf"):
    _filler(_name, float(_name))


@builtin(gives=kinds.sized())
def eye(*sizes: Any) -> Array:
    """An identity matrix."""
    rows, columns = shape_from(sizes)
    return np.eye(rows, columns)


@builtin(gives=kinds.always(kinds.CELL))
def cell(*sizes: Any) -> Any:
    """A cell of the given size that holds ``[]`` everywhere. Lists give its rows instead."""
    if all(isinstance(size, list) for size in sizes):
        return cells.cell(*sizes)
    return like(cells.cell(), np.tile(cells.blank(1, 1), shape_from(sizes)))


@builtin(gives=kinds.if_all(lambda kind: kind.is_doubles, kinds.ROW))
def linspace(start: Any, stop: Any, count: Any = 100) -> Array:
    """`count` evenly spaced numbers."""
    first, last, number = (as_number(x, "Each argument of linspace") for x in (start, stop, count))
    _, length = shape_from([1, math.floor(number)])
    values = first + np.arange(length) * (last - first) / (length - 1)
    values[-1:] = last
    return values


@builtin(gives=kinds.if_all(lambda kind: kind.is_doubles, kinds.ROW))
def logspace(start: Any, stop: Any, count: Any = 50) -> Array:
    """`count` numbers from ``10^start`` to ``10^stop``, evenly spaced on a log scale."""
    return 10.0 ** linspace(start, math.log10(math.pi) if stop == math.pi else stop, count)


def _grids(vectors: Sequence[Any], count: int, indexing: Any) -> tuple[Array, ...]:
    axes = [flat(vector) for vector in vectors] * (max(count, 2) if len(vectors) == 1 else 1)
    require_room([len(axes), *map(len, axes)])
    return tuple(np.meshgrid(*axes, indexing=indexing))


@builtin
def meshgrid(*vectors: Any, nargout: int = 1) -> Any:
    """The coordinates of a grid, with x along the rows."""
    return _grids(vectors, nargout, "xy")


@builtin
def ndgrid(*vectors: Any, nargout: int = 1) -> Any:
    """The coordinates of a grid, with the first vector down the columns."""
    if len(vectors) == 1 == nargout:
        return flat(vectors[0])[:, None]
    return _grids(vectors, nargout, "ij")


@builtin(gives=kinds.measures)
def size(value: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """The lengths of `value`: as a row, as one output each, or only that of dimension `dim`."""
    shape = shape_of(value)
    if dim is not None:
        axis = as_count(dim, "The dimension given to size", 1)
        return float(shape[axis - 1]) if axis <= len(shape) else 1.0
    return np.array(shape) if nargout <= 1 else tuple(map(float, folded(shape, nargout)))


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


for _name, _test in {
    "isempty": lambda shape: 0 in shape,
    "isscalar": lambda shape: shape == (1, 1),
    "isvector": lambda shape: len(shape) == 2 and 1 in shape,
    "isrow": lambda shape: shape[:-1] == (1,),
    "iscolumn": lambda shape: shape[1:] == (1,),
    "ismatrix": lambda shape: len(shape) == 2,
}.items():
    export(
        (lambda test: lambda value: test(shape_of(value)))(_test),
        _name,
        gives=kinds.always(kinds.TRUTH),
    )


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
def repelem(value: Any, first: Any, second: Any = None) -> Any:
    """Repeat each element of a vector, or each row and each column of a matrix."""
    array, axis = along(as_array(value), None)
    if second is None and 1 not in array.shape:
        raise ValueError("To repeat a matrix, write repelem(A, rows, columns).")
    counts = {axis if array.size > 1 else 1: first} if second is None else {0: first, 1: second}
    require_room([array.size, *(int(flat(count).max()) for count in counts.values())])
    for axis, count in counts.items():
        array = array.repeat(flat(count).astype(int), axis)
    return like(value, array)


@builtin
def permute(value: Any, order: Any) -> Any:
    """Put the dimensions in a new order."""
    array, axes = as_array(value), flat(order).astype(int) - 1
    return like(value, along(array, len(axes))[0].transpose(axes))


@builtin
def squeeze(value: Any) -> Any:
    """Drop dimensions of length 1 from an array of more than two."""
    array = as_array(value)
    shape = [length for length in array.shape if length != 1]
    return array.reshape(shape + [1] * (2 - len(shape))) if array.ndim > 2 else value


@builtin
def flip(value: Any, dim: Any = None) -> Any:
    """Reverse the order along a dimension."""
    return like(value, np.flip(*along(as_array(value), dim)))


export(flip, "flipdim")


@builtin(gives=kinds.rearranges)
def flipud(value: Any) -> Any:
    """Reverse the order of the rows."""
    return flip(value, 1)


@builtin(gives=kinds.rearranges)
def fliplr(value: Any) -> Any:
    """Reverse the order of the columns."""
    return flip(value, 2)


@builtin
def rot90(value: Any, turns: Any = 1) -> Any:
    """Turn anticlockwise by quarter turns."""
    return like(value, np.rot90(as_array(value), int(as_number(turns, "The number of turns"))))


@builtin
def circshift(value: Any, shifts: Any, dim: Any = None) -> Any:
    """Shift the elements round a dimension, or round each if `shifts` is a vector."""
    array, axis = along(as_array(value), dim)
    steps = tuple(flat(shifts).astype(int))
    return like(value, np.roll(array, steps, axis if len(steps) == 1 else range(len(steps))))


@builtin(gives=kinds.keeps_doubles)
def diag(value: Any, offset: Any = 0) -> Array:
    """A diagonal matrix from a vector, or the diagonal of a matrix as a column."""
    array, k = as_array(value), int(as_number(offset, "The diagonal"))
    if 1 in array.shape or array.shape == (0, 0):
        require_room([array.size + abs(k)] * 2)
        return np.diag(array.ravel(), k)
    return np.diag(array, k)[:, None]


@builtin
def tril(value: Any, offset: Any = 0) -> Array:
    """The lower triangle."""
    return np.tril(as_array(value), int(as_number(offset, "The diagonal")))


@builtin
def triu(value: Any, offset: Any = 0) -> Array:
    """The upper triangle."""
    return np.triu(as_array(value), int(as_number(offset, "The diagonal")))


@builtin
def kron(a: Any, b: Any) -> Array:
    """The Kronecker product."""
    return np.kron(numbers(a), numbers(b))


@builtin(gives=kinds.keeps_doubles)
def full(value: Any) -> Any:
    """The value itself: every matrix here is full."""
    return value


@builtin
def sub2ind(sizes: Any, *subscripts: Any) -> Array:
    """The single index of each element that `subscripts` name."""
    shape = folded(shape_from([sizes]), len(subscripts))
    found = positions_inside(np.broadcast_to(0, shape), subscripts)
    return np.ravel_multi_index(found, shape, order="F") + 1


@builtin
def ind2sub(sizes: Any, index: Any, *, nargout: int = 1) -> Any:
    """The subscripts of each element that `index` names."""
    shape = folded(shape_from([sizes]), nargout)
    [found] = positions_inside(np.broadcast_to(0, shape), (index,))
    places = np.unravel_index(found.ravel(), shape, order="F")
    return tuple(axis.reshape(doubles(index).shape) + 1 for axis in places)


@builtin
def mat2cell(value: Any, heights: Any, widths: Any = None) -> Any:
    """Cut a matrix into blocks of these heights and widths."""
    array = as_array(value)
    down, across = (
        np.cumsum(flat(n)).astype(int)
        for n in (heights, array.shape[1] if widths is None else widths)
    )
    if (down[-1], across[-1]) != array.shape:
        raise ValueError(
            f"The blocks must add up to the matrix, which is {dimensions(array.shape)}."
        )
    return cells.cell(
        *(
            [as_value(b) for b in np.hsplit(band, across[:-1])]
            for band in np.vsplit(array, down[:-1])
        )
    )


@builtin
def peaks(x: Any = 49, y: Any = None, *, nargout: int = 1) -> Any:
    """MATLAB's sample surface, at the points given or on a grid of `x` by `x` over [-3, 3]."""
    if y is None:
        x, y = meshgrid(linspace(-3, 3, x) if flat(x).size == 1 else x, nargout=2)
    x, y = doubles(x), doubles(y)
    z = (
        3 * (1 - x) ** 2 * np.exp(-(x**2) - (y + 1) ** 2)
        - 10 * (x / 5 - x**3 - y**5) * np.exp(-(x**2) - y**2)
        - np.exp(-((x + 1) ** 2) - y**2) / 3
    )
    return (x, y, z) if nargout > 1 else z
