"""Making structs, and reaching their fields by name."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language import structs
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab import conversions, kinds
from nntoolbox.matlab.contents import field
from nntoolbox.matlab.conversions import UnsupportedError, as_text, class_name
from nntoolbox.matlab.registry import builtin


def _made_struct(given: Sequence[kinds.Kind], count: int) -> list[kinds.Kind]:
    plain = len(given) % 2 == 0 and all(kind.name not in ("", "cell") for kind in given)
    return [kinds.STRUCT._replace(is_complete=not given)] if plain else []


@builtin(gives=_made_struct)
def struct(*pairs: Any, **fields: Any) -> Any:
    """A struct from names and values. As in MATLAB, a cell of values makes an array of structs."""
    if len(pairs) == 1:
        return pairs[0] if class_name(pairs[0]) == "struct" else conversions.no_structs([], (0, 0))
    given = vars(structs.struct(*pairs))
    spread = [
        value.items if isinstance(value, cell) else conversions.boxed(value)
        for value in given.values()
    ]
    spread = [*np.broadcast_arrays(*conversions.aligned(conversions.boxed(None), *spread))]
    if not spread[0].size:
        return conversions.no_structs(list(given), spread[0].shape)
    array = np.empty(spread[0].shape, object)
    for place in np.ndindex(array.shape):
        contents = (column[place] for column in spread[1:])
        array[place] = structs.struct(dict(zip(given, contents, strict=True)), **fields)
    return array


@builtin(gives=kinds.always(kinds.CELL))
def fieldnames(value: Any) -> Any:
    """The names of a struct's fields, as a column."""
    if class_name(value) != "struct":
        raise TypeError(f"fieldnames needs a struct, not a {class_name(value)}.")
    return cell(conversions.field_names(value)).T


@builtin(gives=lambda given, count: [kinds.TRUTH] if given[1] == kinds.TEXT else [])
def isfield(value: Any, names: Any) -> Any:
    """Whether `value` is a struct with the field, or with each of a cell of fields."""
    found = [name in conversions.field_names(value) for name in conversions.text_rows(names)]
    return np.reshape(found, names.shape if isinstance(names, cell) else (1, 1), order="F")


@builtin
def rmfield(value: Any, names: Any) -> Any:
    """A copy of a struct without some fields."""
    array = copy(as_array(value))
    if not array.size:
        kept = [
            name
            for name in conversions.field_names(value)
            if name not in conversions.text_rows(names)
        ]
        return conversions.no_structs(kept, array.shape)
    for element in array.flat:
        for name in conversions.text_rows(names):
            getattr(element, name)  # Explains a missing field.
            delattr(element, name)
    return array


@builtin
def getfield(value: Any, name: Any) -> Any:
    """``value.(name)``."""
    return field(value, as_text(name))


@builtin
def setfield(value: Any, name: Any, content: Any) -> Any:
    """A copy of `value` with one field set."""
    changed = copy(value) if as_array(value).size else structs.struct()
    setattr(changed, as_text(name), content)
    return changed


@builtin
def struct2cell(value: Any) -> Any:
    """The contents of one struct's fields, as a column."""
    if as_array(value).size != 1:
        raise UnsupportedError("struct2cell takes one struct here, not an array of them.")
    return cell([value[name] for name in fieldnames(value)]).T


@builtin
def cell2struct(contents: Any, names: Any, dim: Any = 1) -> Any:
    """A column of structs, whose fields run along dimension `dim` of a cell."""
    fields, rows = conversions.text_rows(names), contents.items if dim == 2 else contents.items.T
    if len(fields) != rows.shape[1]:
        raise ValueError(f"There are {len(fields)} field names for {rows.shape[1]} items.")
    return conversions.column_of(
        [structs.struct(dict(zip(fields, row, strict=True))) for row in rows]
    )
