"""Store a value at the end of any path, with MATLAB's growth and changes of class."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray

from nntoolbox.language import indexing
from nntoolbox.language.cells import EMPTY, cell, copy
from nntoolbox.language.growth import grown
from nntoolbox.language.indexing import (
    DOUBLE,
    Array,
    as_array,
    as_value,
    is_plain,
    one_block,
)
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import field_name, struct
from nntoolbox.language.subscripts import (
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
    boxed,
    class_name,
    converted,
    field_names,
    is_graphics,
    is_table,
    like,
    shape_of,
    string_object,
)
from nntoolbox.matlab.registry import RECORDS, helper


class Braces(NamedTuple):
    """A step into a cell's content, in an `ix` path."""

    subscripts: tuple[Any, ...]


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
        if is_table(target) or not (as_array(target).dtype == object or is_blank(target)):
            raise TypeError(f"An element of a {class_name(target)} array has no parts to set.")
        element = existing(as_array(target), step)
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


def is_blank(value: Any) -> bool:
    """Whether `value` is empty and no cell, so that an assignment may make anything of it."""
    return not isinstance(value, cell) and 0 in shape_of(value)


def existing(array: Array, subscripts: tuple[Any, ...]) -> Any:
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
    if is_blank(target) and not is_table(target):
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
    if is_blank(target):
        target = cell()
    if is_table(target):
        raise UnsupportedError("Assigning into a table with braces is not supported. Use T.name.")
    if not isinstance(target, cell):
        raise TypeError(f"Braces index a cell, but this is a {class_name(target)}.")
    if type(target) is not cell and rest and isinstance(rest[0], str):
        for each in items(target, *subscripts):  # A network allows net.layers{:}.size = 3.
            _put_field(each, rest[0], rest[1:], value)
        return target
    old = existing(target.items, subscripts)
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
    if is_blank(target) and (isinstance(target, list) or new.dtype == object):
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
