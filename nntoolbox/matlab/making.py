"""Making arrays of a given size, and grids."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language import cells
from nntoolbox.language.arrays import as_number, as_shape
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.classes import CLASSES
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    choice,
    class_name,
    doubles,
    flat,
    like,
    require_room,
)
from nntoolbox.matlab.operands import keeps_single, planar
from nntoolbox.matlab.registry import builtin


def shape_from(sizes: Sequence[Any]) -> tuple[int, ...]:
    """Read the arguments of ``zeros(n)``, ``zeros(m, n)`` or ``zeros([m n])``."""
    if any(isinstance(size, str) for size in sizes):
        raise UnsupportedError("A size must be a number; this form with text is not supported.")
    shape = as_shape(sizes, "this function")
    require_room(shape)
    return shape


def _filled(name: str, fill: Any, sizes: Sequence[Any]) -> Array:
    """An array of `fill`. The sizes may end with a class, or with ``'like'`` and a value."""
    dtype: Any = type(fill)
    if len(sizes) > 1 and isinstance(sizes[-2], str):
        choice(name, sizes[-2], "like")
        sizes = (*sizes[:-2], class_name(sizes[-1]))
    if sizes and isinstance(sizes[-1], str):
        classes = CLASSES | {"logical": bool}
        dtype, sizes = np.dtype(classes[choice(name, sizes[-1], *classes)]), sizes[:-1]
        if not (math.isfinite(fill) or dtype.kind == "f"):
            raise ValueError(f"{name} must be of the class double or single.")
    return np.full(shape_from(sizes), fill, dtype)


@builtin(gives=kinds.sized())
def zeros(*sizes: Any) -> Array:
    """An array of 0."""
    return _filled("zeros", 0.0, sizes)


@builtin(gives=kinds.sized())
def ones(*sizes: Any) -> Array:
    """An array of 1."""
    return _filled("ones", 1.0, sizes)


@builtin(gives=kinds.sized(kinds.MASK))
def true(*sizes: Any) -> Array:
    """An array of true."""
    return _filled("true", True, sizes)


@builtin(gives=kinds.sized(kinds.MASK))
def false(*sizes: Any) -> Array:
    """An array of false."""
    return _filled("false", False, sizes)


@builtin(gives=kinds.sized(), also="NaN")
def nan(*sizes: Any) -> Array:
    """An array of NaN."""
    return _filled("NaN", math.nan, sizes)


@builtin(gives=kinds.sized(), also="Inf")
def inf(*sizes: Any) -> Array:
    """An array of Inf."""
    return _filled("Inf", math.inf, sizes)


@builtin(gives=kinds.sized())
def eye(*sizes: Any) -> Array:
    """An identity matrix."""
    array = planar("eye", _filled("eye", 0.0, sizes))
    np.fill_diagonal(array, 1)
    return array


@builtin(gives=kinds.always(kinds.CELL))
def cell(*sizes: Any) -> Any:
    """A cell of the given size that holds ``[]`` everywhere. Lists give its rows instead."""
    if all(isinstance(size, list) for size in sizes):
        return cells.cell(*sizes)
    return like(cells.cell(), np.tile(cells.blank(1, 1), shape_from(sizes)))


@builtin(gives=kinds.if_all(lambda kind: kind.is_doubles, kinds.ROW))
@keeps_single
def linspace(start: Any, stop: Any, count: Any = 100) -> Array:
    """`count` evenly spaced numbers."""
    first, last, number = (as_number(x, "Each argument of linspace") for x in (start, stop, count))
    _, length = shape_from([1, np.floor(number)])
    values = first + np.arange(length) * (last - first) / (length - 1)
    values[:1], values[-1:] = first, last
    return values


@builtin(gives=kinds.if_all(lambda kind: kind.is_doubles, kinds.ROW))
def logspace(start: Any, stop: Any, count: Any = 50) -> Array:
    """`count` numbers from ``10^start`` to ``10^stop``, evenly spaced on a log scale."""
    is_pi = as_number(stop, "The end of logspace") == math.pi
    return 10.0 ** as_array(linspace(start, math.log10(math.pi) if is_pi else stop, count))


def _flat_grids(given: Sequence[kinds.Kind], count: int) -> Sequence[kinds.Kind]:
    """A grid of two vectors of doubles is two matrices."""
    is_flat = max(len(given), count) < 3 and all(kind.is_doubles for kind in given)
    return [kinds.MATRIX] * count if is_flat else []


def _grids(vectors: Sequence[Any], count: int, indexing: Any) -> tuple[Array, ...]:
    axes = [as_array(value).ravel(order="F") for value in vectors]
    axes *= max(count, 2) if len(vectors) == 1 else 1
    require_room([len(axes), *map(len, axes)])
    grids = np.meshgrid(*axes, indexing=indexing)
    return tuple(map(like, itertools.cycle(vectors), grids))


@builtin(gives=_flat_grids)
def meshgrid(x: Any, *others: Any, nargout: int = 1) -> Any:
    """The coordinates of a grid, with x along the rows."""
    return _grids((x, *others), nargout, "xy")


@builtin(gives=_flat_grids)
def ndgrid(x: Any, *others: Any, nargout: int = 1) -> Any:
    """The coordinates of a grid, with the first vector down the columns."""
    if not others and nargout == 1:
        return like(x, as_array(x).reshape(-1, 1, order="F"))
    return _grids((x, *others), nargout, "ij")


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


@builtin(gives=kinds.always(kinds.MATRIX))
def magic(order: Any) -> Array:
    """A square whose rows, columns and diagonals all have one sum."""
    n, _ = shape_from([np.floor(as_number(order, "The order of magic"))])
    if n == 2:
        return np.array([[4, 3], [1, 2]])
    i, j = np.indices((n, n)) + 1
    if n % 2:
        return n * ((i + j - (n + 3) // 2) % n) + (i + 2 * j - 2) % n + 1
    if n % 4 == 0:
        counted = n * (i - 1) + j
        return np.where(i % 4 // 2 == j % 4 // 2, n * n + 1 - counted, counted)
    # Strachey's method: four odd squares, with some columns swapped between top and bottom.
    half, k = n // 2, n // 4
    square = np.tile(magic(half), (2, 2)) + np.kron(
        [[0, 2], [3, 1]], np.full((half, half), half**2)
    )
    swapped = np.where((i - 1) % half == k, (j > 1) & (j <= k + 1), j <= k) | (j > n - k + 1)
    return np.where(swapped, np.roll(square, half, 0), square)
