"""Assignment into a part of a value, with MATLAB's growth and deletion."""

import itertools
import math
from collections.abc import Iterator
from math import trunc
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from nntoolbox.language import indexing
from nntoolbox.language.cells import EMPTY, cell, copy
from nntoolbox.language.growth import extended, grown
from nntoolbox.language.indexing import (
    ALL,
    DOUBLE,
    Array,
    as_array,
    as_value,
    is_plain,
    one_block,
)
from nntoolbox.language.messages import dimensions
from nntoolbox.language.picking import OUTSIDE
from nntoolbox.language.structs import field_name, struct
from nntoolbox.language.subscripts import (
    NUMBERS,
    folded,
    is_colon,
    one_item,
    positions,
    shape_to_hold,
)
from nntoolbox.matlab.contents import field, items
from nntoolbox.matlab.conversions import (
    SCALARS,
    UnsupportedError,
    as_text,
    boxed,
    class_name,
    converted,
    field_names,
    is_graphics,
    is_table,
    like,
    no_structs,
    shape_of,
    string_object,
)
from nntoolbox.matlab.registry import RECORDS, helper


class Braces(NamedTuple):
    """A step into a cell's content, in an `ix` path."""

    subscripts: tuple[Any, ...]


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
def put_along(target: Any, steps: tuple[Any, ...], value: Any) -> Any:
    """`put`, with the steps of its path in a tuple."""
    if len(steps) == 1 and type(steps[0]) is tuple and _set_in_place(target, steps[0], value):
        return target
    if owner := _struct_with_field(target, steps):
        vars(owner)[steps[-1]] = _put(None, (), value)
        return target
    return _put([] if target is None else target, steps, value)


def _struct_with_field(value: Any, steps: tuple[Any, ...]) -> struct | None:
    """The struct whose field is the last step, if all is there already, as in ``s(k).best.x``."""
    owner = None
    for step in steps:
        if type(value) is struct and type(step) is str and step in (held := vars(value)):
            owner, value = value, held[step]
        elif type(value) is ndarray and value.dtype.hasobject and type(step) is tuple:
            if not (place := one_item(step, value.shape)):
                return None
            owner, value = None, value[place]
        else:
            return None
    return owner


def _set_in_place(array: Any, index: tuple[Any, ...], value: Any) -> bool:
    """Set one number or one block that lies inside an array of its own class, if that is asked."""
    if type(array) is not ndarray or not array.flags.writeable:
        return False
    if type(value) in SCALARS:
        fits = array.dtype is DOUBLE or (type(value) is bool and array.dtype == bool)
        place = fits and (one_item(index, array.shape) or one_block(array, index))
    else:
        place = array.dtype is DOUBLE and one_block(array, index)
        if place and not (is_plain(value := as_array(value)) and value.shape == array[place].shape):
            return False
    if place:
        array[place] = value
    return bool(place)


def _put(target: Any, steps: tuple[Any, ...], value: Any) -> Any:
    if not steps:
        return as_value(as_array(value)) if type(value) is list else copy(value)
    step, rest = steps[0], steps[1:]
    if isinstance(step, str):
        return _put_field(target, step, rest, value)
    if isinstance(step, Braces):
        return _put_content(target, step.subscripts, rest, value)
    if rest:
        if is_table(target) or not (as_array(target).dtype == object or _is_blank(target)):
            raise TypeError(f"An element of a {class_name(target)} array has no parts to set.")
        element = _existing(as_array(target), step)
        if element is EMPTY and not isinstance(target, cell):
            element = struct(dict.fromkeys(field_names(target), EMPTY))
        elif isinstance(element, struct) and isinstance(rest[0], str) and rest[0] in element:
            _put_field(element, rest[0], rest[1:], value)
            return target
        else:
            element = copy(element)
        value = _put(
            like(target, boxed(element)) if isinstance(target, cell) else element, rest, value
        )
    return _put_elements(target, step, value if rest else _owned(value))


def _owned(value: Any) -> Any:
    return value if isinstance(value, np.ndarray) and value.dtype != object else copy(value)


def _is_blank(value: Any) -> bool:
    return not isinstance(value, cell) and 0 in shape_of(value)


def _existing(array: Array, subscripts: tuple[Any, ...]) -> Any:
    """The one element named, or ``[]`` if the array has yet to grow that far."""
    if place := one_item(subscripts, array.shape):
        return array[place]
    lengths = folded(array.shape, len(subscripts))
    found = list(map(positions, subscripts, lengths))
    if any(places.size != 1 for places in found):
        raise IndexError("These indices must name exactly one element.")
    if any(places.item() >= length for places, length in zip(found, lengths, strict=True)):
        return EMPTY
    return array.reshape(lengths, order="F")[tuple(places.item() for places in found)]


def _put_field(target: Any, name: str, rest: tuple[Any, ...], value: Any) -> Any:
    if type(target) is struct:
        held, name = vars(target), field_name(name)
        held[name] = put_along(held.get(name), rest, value) if rest else _put(None, (), value)
        return target
    if _is_blank(target) and not is_table(target):
        return _put_field(struct(dict.fromkeys(field_names(target), EMPTY)), name, rest, value)
    if isinstance(target, np.ndarray | cell | str | float | int):
        size = dimensions(as_array(target).shape)
        raise TypeError(f"A {size} {class_name(target)} cannot be given the field {name}.")
    if is_graphics(target):
        changed = _put(field(target, name), rest, value) if rest else value
        if not (rest and is_graphics(changed)):
            RECORDS["set"].function(target, name, changed)
        return target
    if not isinstance(target, struct) and class_name(target) == "function_handle":
        raise TypeError(f"A function handle cannot be given the field {name}.")
    old = getattr(target, name, []) if rest else None
    new = _put(old, rest, value)
    if new is not old:
        setattr(target, name, new)
    return target


def _put_content(
    target: Any, subscripts: tuple[Any, ...], rest: tuple[Any, ...], value: Any
) -> Any:
    if _is_blank(target):
        target = cell()
    if is_table(target):
        raise UnsupportedError("Assigning into a table with braces is not supported. Use T.name.")
    if not isinstance(target, cell):
        raise TypeError(f"Braces index a cell, but this is a {class_name(target)}.")
    if type(target) is not cell and rest and isinstance(rest[0], str):
        for each in items(target, *subscripts):  # A network allows net.layers{:}.size = 3.
            _put_field(each, rest[0], rest[1:], value)
        return target
    old = _existing(target.items, subscripts)
    new = put_along(old, rest, value)
    if new is old and rest:
        return target
    if type(target) is not cell:  # A network's own cell checks what it is given.
        target[subscripts[0] if len(subscripts) == 1 else subscripts] = new
        return target
    content = as_array(new) if isinstance(new, list) else new
    return _put_elements(target, subscripts, cell.from_items(boxed(content)))


def _put_elements(target: Any, subscripts: tuple[Any, ...], value: Any) -> Any:
    array, new = as_array(target), as_array(value)
    if isinstance(target, cell) and not isinstance(value, cell):
        new = boxed(value)
    # A variable that does not exist yet takes the class of the value; an array keeps its own.
    if _is_blank(target) and (isinstance(target, list) or new.dtype == object):
        target, array = value, np.empty(array.shape, new.dtype)
    elif class_name(target) == "string" and type(value) is str:
        new = boxed(string_object(value))
    elif (array.dtype == object) != (new.dtype == object) or (
        isinstance(value, cell) and not isinstance(target, cell)
    ):
        raise TypeError(f"A {class_name(value)} cannot be stored in a {class_name(target)} array.")
    else:
        new = converted(new, array.dtype)

    found = _places(array, subscripts, new)
    new = indexing.fitted(new, found)
    shape = shape_to_hold(array.shape, found)
    # One struct with the usual fields, and no gap before it, leaves the others as they are.
    fits_in = math.prod(shape) <= array.size + 1 and field_names(array) == field_names(new)
    count = math.prod(places.size for places in found)
    if shape != array.shape:
        array = grown(array, shape, EMPTY if array.dtype == object else array.dtype.type())
    elif not array.flags.writeable or type(target) not in (np.ndarray, cell):
        array = array.copy()
    indexing.store(array, found, new)
    if array.dtype == object and new.size < count:
        array = copy(array)
    if array.dtype == object and not (isinstance(target, cell) or fits_in):
        share_fields(array)
    return like(target, array) if isinstance(target, cell) else _as_result(array)


def _as_result(array: Array) -> Any:
    return as_value(array if array.size > 1 or array.base is None else array.copy())


def share_fields(array: Array) -> None:
    """Give every struct of an array the fields that any of them has, and fill its gaps."""
    names = {name: EMPTY for item in array.flat if isinstance(item, struct) for name in item}
    for place, item in np.ndenumerate(array) if names else ():
        array[place] = struct(names | ({} if item is EMPTY else vars(item)))


def _places(array: Array, subscripts: tuple[Any, ...], new: Array) -> list[Any]:
    """The positions to fill. In an array with no size yet, a colon takes the value's length."""
    if not subscripts:
        raise IndexError("An assignment needs at least one index.")
    found = list(map(positions, subscripts, folded(array.shape, len(subscripts))))
    if len(found) > 1 and not any(array.shape):
        free = [k for k, places in enumerate(found) if is_colon(subscripts[k]) or places.size != 1]
        lengths = [n for n in new.shape if n != 1 or len(free) >= new.ndim] + [1] * len(free)
        for k, length in zip(free, lengths, strict=False):
            if is_colon(subscripts[k]):
                found[k] = np.arange(length)
    return found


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
            is_missing = _is_blank(target) or (type(target) is struct and step not in target)
            target = EMPTY if is_missing else field(target, step)
        elif isinstance(step, Braces):
            target = _existing(as_array(target), step.subscripts)
        else:
            element = _existing(as_array(target), step)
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
