"""The forms of assignment and deletion that ported code writes, over `storing.py`."""

import itertools
from collections.abc import Iterator
from math import trunc
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.language import indexing
from nntoolbox.language.cells import EMPTY, cell
from nntoolbox.language.growth import extended
from nntoolbox.language.indexing import (
    ALL,
    DOUBLE,
    Array,
    as_array,
    as_value,
)
from nntoolbox.language.picking import OUTSIDE
from nntoolbox.language.structs import struct
from nntoolbox.language.subscripts import (
    NUMBERS,
    folded,
    is_colon,
    positions,
)
from nntoolbox.matlab.contents import field
from nntoolbox.matlab.conversions import (
    SCALARS,
    as_text,
    boxed,
    field_names,
    like,
    no_structs,
    shape_of,
)
from nntoolbox.matlab.registry import helper
from nntoolbox.matlab.storing import Braces, existing, is_blank, put_along


@helper
def braces(*subscripts: Any) -> Braces:
    """MATLAB's ``{i, j}`` in an `ix` path: ``c{2}(3)`` is ``ix[braces(2)][3]``."""
    return Braces(subscripts)


@helper
def field_step(name: Any) -> str:
    """The step to a field whose name is computed."""
    return str(as_text(name, "The name of a field"))


class Path:
    """The way to a part of a value: ``ix[2, :]``, ``ix.name`` or ``ix[k].name[3]``."""

    __slots__ = ("_steps",)
    __iter__ = None

    def __init__(self, steps: tuple[Any, ...] = ()) -> None:
        self._steps = steps

    def __getitem__(self, index: Any) -> "Path":
        return Path((*self._steps, index if isinstance(index, tuple) else (index,)))

    def __call__(self, name: Any) -> "Path":
        """``ix(name)`` is the field whose name is computed."""
        return Path((*self._steps, field_step(name)))

    def __getattr__(self, name: str) -> "Path":
        if name.startswith("_"):
            raise AttributeError(name)
        return Path((*self._steps, name))


ix = helper(Path(), "ix")


@helper
def put(target: Any, where: Any, value: Any) -> Any:
    """MATLAB's ``x(where) = value``, written ``x = put(x, where, value)``.

    The array is changed in place if it can be, and grows if it must.

    Parameters
    ----------
    target : array_like, cell or struct
        What to assign into. Pass ``[]`` if it does not exist yet.
    where : index or path
        One index, or a path from `ix`: ``ix[i, :]``, ``ix[k].name``.
    value : object
        What to store. It is copied.

    Examples
    --------
    >>> put([], 3, 7)
    array([[0., 0., 7.]])
    >>> put(np.ones((1, 2)), ix[2, :], [5, 6])
    array([[1., 1.],
           [5., 6.]])
    """
    steps = where._steps if type(where) is Path else (where if type(where) is tuple else (where,),)
    if len(steps) == 1 and type(index := steps[0]) is tuple:
        if len(index) == 1:
            return put_element(target, index[0], value)
        if len(index) == 2:
            i, j = index
            if type(j) is slice and j == ALL:
                return put_row(target, i, value)
            if type(i) is slice and i == ALL:
                return put_column(target, j, value)
            return put_entry(target, i, j, value)
    return put_along(target, steps, value)


# Short cuts for what loops mostly do. Each leaves whatever is unusual to `put_along`.


@helper
def put_element(x: Any, k: Any, value: Any) -> Any:
    """``x(k) = value``."""
    if type(x) is ndarray and type(value) in SCALARS and type(k) in NUMBERS and x.dtype is DOUBLE:
        try:
            rows, columns = x.shape
            if (place := trunc(k)) == k and place > 0:
                if rows == 1 and columns > 1:
                    if place == columns + 1:
                        x = extended(x, 1, place)
                    x[0, place - 1] = value
                    return x
                if rows > 1:
                    if columns == 1 and place == rows + 1:
                        x = extended(x, place, 1)
                    x[(place - 1) % rows, (place - 1) // rows] = value
                    return x
        except OUTSIDE:
            pass
    return put_along(x, ((k,),), value)


@helper
def put_entry(x: Any, i: Any, j: Any, value: Any) -> Any:
    """``x(i, j) = value``."""
    are_numbers = type(value) in SCALARS and type(i) in NUMBERS and type(j) in NUMBERS
    if type(x) is ndarray and are_numbers and x.dtype is DOUBLE:
        try:
            rows, columns = x.shape
            if (m := trunc(i)) == i and (n := trunc(j)) == j and m > 0 and n > 0 and x.size > 1:
                if (m == rows + 1 and n <= columns) or (n == columns + 1 and m <= rows):
                    x = extended(x, max(m, rows), max(n, columns))
                x[m - 1, n - 1] = value
                return x
        except OUTSIDE:
            pass
    return put_along(x, ((i, j),), value)


@helper
def put_row(x: Any, i: Any, value: Any) -> Any:
    """``x(i, :) = value``."""
    if type(value) is list and SCALARS.issuperset(map(type, value)):
        shape: Any = 1, len(value)
    else:
        shape = type(value) is ndarray and value.dtype is DOUBLE and value.shape
    if type(x) is ndarray and type(i) in NUMBERS and x.dtype is DOUBLE:
        try:
            rows, columns = x.shape
            if (m := trunc(i)) == i and m > 0 and columns > 1 and shape == (1, columns):
                if m == rows + 1:
                    x = extended(x, m, columns)
                x[m - 1] = value
                return x
        except OUTSIDE:
            pass
    return put_along(x, ((i, ALL),), value)


@helper
def put_column(x: Any, j: Any, value: Any) -> Any:
    """``x(:, j) = value``."""
    if (
        type(x) is type(value) is ndarray
        and type(j) in NUMBERS
        and x.dtype is value.dtype is DOUBLE
    ):
        try:
            rows, columns = x.shape
            if (n := trunc(j)) == j and n > 0 and rows > 1 and value.shape == (rows, 1):
                if n == columns + 1:
                    x = extended(x, rows, n)
                x[:, n - 1, None] = value
                return x
        except OUTSIDE:
            pass
    return put_along(x, ((ALL, j),), value)


@helper
def remove(target: Any, where: Any) -> Any:
    """MATLAB's ``x(where) = []``, written ``x = remove(x, where)``.

    Examples
    --------
    >>> remove([[1, 2, 3], [4, 5, 6]], ix[:, 2])
    array([[1., 3.],
           [4., 6.]])
    """
    [subscripts] = where._steps if isinstance(where, Path) else ix[where]._steps
    array = as_array(target)
    found = indexing.positions_inside(array, subscripts)
    lengths = folded(array.shape, len(found))
    partial = [k for k, subscript in enumerate(subscripts) if not is_colon(subscript)] or [0]
    if len(partial) > 1:
        partial = [k for k in partial if np.unique(found[k]).size < lengths[k]] or partial[:1]
    if len(found) == 1 and is_colon(subscripts[0]):
        kept: Array = np.empty((0, 0), array.dtype)
    elif len(partial) == 1 and len(found) > 1:
        kept = np.delete(array.reshape(lengths, order="F"), found[partial[0]].ravel(), partial[0])
    elif not all(places.size for places in found):
        kept = array.copy()
    elif len(found) == 1:
        kept = np.delete(array.ravel(order="F"), found[0].ravel())
        kept = kept[:, None] if array.shape == (array.size, 1) and array.size != 1 else kept[None]
    else:
        raise IndexError(
            "Only whole rows or columns can be deleted: all indices but one must be :."
        )
    if not kept.size and field_names(target):
        return no_structs(field_names(target), kept.shape)
    return like(target, kept) if isinstance(target, cell) else as_value(kept)


@helper
def part(target: Any, where: Path) -> Any:
    """What lies at `where` so far, or ``[]``: the value whose ``end`` an assignment asks for."""
    for step in where._steps:
        if isinstance(step, str):
            is_missing = is_blank(target) or (type(target) is struct and step not in target)
            target = EMPTY if is_missing else field(target, step)
        elif isinstance(step, Braces):
            target = existing(as_array(target), step.subscripts)
        else:
            element = existing(as_array(target), step)
            target = like(target, boxed(element)) if isinstance(target, cell) else element
    return target


@helper
def places(target: Any, where: Path) -> list[Path]:
    """A path to each place that a target such as ``[s.v]`` or ``[c{1:2}]`` stands for."""
    *before, last = where._steps
    wrap: Any
    if isinstance(last, Braces):
        lead, index, wrap, rest = before, last.subscripts, Braces, []
    elif isinstance(last, str) and before and type(before[-1]) is tuple:
        lead, index, wrap, rest = before[:-1], before[-1], tuple, [last]
    elif isinstance(last, str) and type(owner := part(target, Path(tuple(before)))) is np.ndarray:
        if owner.dtype != object:
            return [where]
        lead, index, wrap, rest = before, (":",), tuple, [last]
    else:
        return [where]
    lengths = folded(shape_of(part(target, Path(tuple(lead)))), len(index))
    axes = [
        (positions(*pair).ravel(order="F") + 1).tolist()
        for pair in zip(index, lengths, strict=True)
    ]
    return [Path((*lead, wrap(at[::-1]), *rest)) for at in itertools.product(*axes[::-1])]


@helper
def put_each(target: Any, paths: list[Path], values: Iterator[Any]) -> Any:
    """`put` the next of `values` at each of `paths`."""
    for path in paths:
        target = put(target, path, next(values))
    return target
