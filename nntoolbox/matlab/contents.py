"""Read what cells and structs hold: ``c{..}`` and ``s.name``, as one value or as a list."""

import math
from typing import Any

import numpy as np

from nntoolbox.language import indexing, picking
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import as_array, is_plain
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct
from nntoolbox.language.subscripts import NUMBERS, one_item
from nntoolbox.matlab.conversions import class_name, is_graphics, is_table, shape_of
from nntoolbox.matlab.registry import RECORDS, helper

pick_element = helper(picking.element, "pick_element")
pick_member = helper(picking.member, "pick_member")
pick_entry = helper(picking.entry, "pick_entry")
pick_row = helper(picking.row, "pick_row")
pick_column = helper(picking.column, "pick_column")


@helper
def pick_range(x: Any, first: Any, last: Any) -> Any:
    """``x(first:last)``."""
    if type(first) in NUMBERS and type(last) in NUMBERS and is_plain(x):
        rows, columns = x.shape
        if 1 <= first < last <= rows * columns:
            start, stop = math.trunc(first), math.trunc(last)
            if rows == 1 and start == first and stop == last:
                return x[:, start - 1 : stop].copy()
            if columns == 1 and start == first and stop == last:
                return x[start - 1 : stop].copy()
    return indexing.indexed(x, (RECORDS["colon"].function(first, last),))


@helper
def end(value: Any, position: int = 1) -> float:
    """MATLAB's ``end`` as the last index: ``x(:, end)`` is ``at(x)[:, end(x, 2)]``."""
    if position == 1 and type(value) is np.ndarray:
        return float(value.size)
    return 0.0 if value is None else float(math.prod(shape_of(value)[position - 1 :]))


@helper
def items(container: Any, *subscripts: Any) -> list[Any]:
    """The list that ``c{subscripts}`` stands for: ``f(c{:})`` is ``f(*items(c, ':'))``."""
    if type(container) is cell and (place := one_item(subscripts, container.shape)):
        return [container.items[place]]
    if is_table(container):
        return [RECORDS["table2array"].function(container(*subscripts))]
    if not isinstance(container, cell) and class_name(container) != "string":
        raise TypeError(f"Braces index a cell, but this is a {class_name(container)}.")
    found = list(indexing.select(as_array(container), subscripts).ravel(order="F"))
    return found if isinstance(container, cell) else list(map(str.__str__, found))


@helper
def item(container: Any, *subscripts: Any) -> Any:
    """``c{subscripts}`` where it must be one value, whatever kind of indices name it."""
    if type(container) is cell and (place := one_item(subscripts, container.shape)):
        return container.items[place]
    found = items(container, *subscripts)
    if len(found) != 1:
        raise IndexError(f"These braces name {len(found)} items, where one is needed.")
    return found[0]


@helper
def fields(structs: Any, name: str) -> list[Any]:
    """The list that ``s.name`` stands for in an array of structs."""
    if type(structs) is np.ndarray and structs.dtype == object:
        return [field(element, name) for element in structs.ravel(order="F")]
    return [field(structs, name)]


@helper
def field(value: Any, name: str, *, has_arguments: bool = False) -> Any:
    """``value.name`` where it must be one value, of a struct, a network or a graphics handle."""
    if type(value) is struct and type(name) is str and name in (held := vars(value)):
        return held[name]
    if not isinstance(name, str):
        raise TypeError(f"The name of a field must be text, not a {class_name(name)}.")
    if type(value) is struct:
        return value[name]
    if is_graphics(value):
        return RECORDS["get"].function(value, name)
    # A weight matrix is no plain array, since it passes on its subobject's properties.
    if type(value) is np.ndarray or isinstance(value, cell | str | float | int | np.generic):
        size = dimensions(shape_of(value))
        if class_name(value) == "struct":
            raise IndexError(f"A {size} array of structs has no one {name}. Index it first.")
        raise TypeError(f"A {size} {class_name(value)} has no field {name}.")
    found = getattr(value, name)
    is_call = class_name(value) == "cvpartition" and callable(found) and not has_arguments
    return found() if is_call else found


@helper
def first(values: list[Any], count: int = 1) -> Any:
    """What assigning a list takes from it: its first value, or the first `count` of them."""
    if len(values) < count:
        raise IndexError(f"The right side has {len(values)} values, but {count} are assigned.")
    return values[0] if count == 1 else values[:count]
