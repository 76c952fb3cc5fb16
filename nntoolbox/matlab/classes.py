"""Classes of values: conversions, tests, structs, and functions as values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language import structs, values
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array
from nntoolbox.language.values import UnsupportedError, as_text, class_name, numbers
from nntoolbox.matlab import kinds
from nntoolbox.matlab.contents import field
from nntoolbox.matlab.registry import RECORDS, builtin, export

CLASSES: dict[str, Any] = {"double": np.float64, "single": np.float32} | {
    f"{sign}int{bits}": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32)
}


def _converter(name: str) -> None:
    def convert(value: Any) -> Any:
        if type(value) is not float and class_name(value) == "categorical":
            codes = RECORDS["grp2idx"].function(as_array(value).reshape(-1, 1))
            value = np.reshape(codes, as_array(value).shape)
        return values.converted(numbers(value), CLASSES[name])

    convert.__name__, convert.__doc__ = name, f"Convert to the class {name}."
    builtin(convert, gives=kinds.each() if name == "double" else None)


def _tester(name: str, *classes: str) -> None:
    def test(value: Any) -> bool:
        return class_name(value) in classes

    test.__name__, test.__doc__ = name, f"Whether the class is {' or '.join(classes)}."
    export(test, gives=kinds.always(kinds.TRUTH))


for _name in CLASSES:
    _converter(_name)
for _name in ("char", "cell", "struct", "logical", "string"):
    _tester(f"is{_name}", _name)
_tester("isstr", "char")
_tester("isnumeric", *CLASSES)
_tester("isinteger", *[*CLASSES][2:])
_tester("isfloat", "double", "single")
_tester("isreal", *CLASSES, "char", "logical")
export(class_name, "class", gives=kinds.always(kinds.TEXT))


@builtin
def cast(value: Any, name: Any, example: Any = None) -> Any:
    """Convert to the class called `name`, or with ``'like'`` to that of `example`."""
    wanted = as_text(name) if example is None else class_name(example)
    known = CLASSES | {"logical": bool, "char": "U1"}
    return values.converted(numbers(value), known[values.choice("cast", wanted, *known)])


@builtin(gives=kinds.each(result=kinds.MASK))
def logical(value: Any) -> Any:
    """Convert to true and false."""
    return values.logicals(value)


@builtin(gives=kinds.always(kinds.TRUTH))
def isa(value: Any, name: Any) -> bool:
    """Whether `value` is of the class, or the family of classes, called `name`."""
    families = {"numeric": [*CLASSES], "float": ["double", "single"], "integer": [*CLASSES][2:]}
    return class_name(value) in families.get(as_text(name), [name])


@builtin(gives=kinds.always(kinds.TRUTH))
def iscellstr(value: Any) -> bool:
    """Whether `value` is a cell of text."""
    return isinstance(value, cell) and all(map(values.is_text, value))


@builtin(gives=kinds.always(kinds.TRUTH))
def isequal(first: Any, second: Any, *others: Any) -> bool:
    """Whether all arguments have the same size and contents."""
    return all(_same(first, other) for other in (second, *others))


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, structs.struct) and isinstance(b, structs.struct):
        return set(a) == set(b) and all(_same(a[name], b[name]) for name in a)
    if isinstance(a, str) and isinstance(b, str):
        return a == b
    left, right = as_array(a), as_array(b)
    if left.shape != right.shape or isinstance(a, cell) != isinstance(b, cell):
        return False
    if left.dtype != object and right.dtype != object:
        return bool((numbers(left) == numbers(right)).all())
    if left.size == 1 and not isinstance(a, cell):
        if class_name(a) == class_name(b) == "network" and a is not b:
            raise UnsupportedError("isequal cannot compare networks. Compare getwb(net) of each.")
        return a is b
    return all(map(_same, left.flat, right.flat))


def _made_struct(given: Sequence[kinds.Kind], count: int) -> list[kinds.Kind]:
    plain = len(given) % 2 == 0 and all(kind.name not in ("", "cell") for kind in given)
    return [kinds.STRUCT._replace(is_complete=not given)] if plain else []


@builtin(gives=_made_struct)
def struct(*pairs: Any, **fields: Any) -> Any:
    """A struct from names and values. As in MATLAB, a cell of values makes an array of structs."""
    if len(pairs) == 1:
        return pairs[0] if class_name(pairs[0]) == "struct" else values.no_structs([], (0, 0))
    given = vars(structs.struct(*pairs))
    spread = [
        value.items if isinstance(value, cell) else values.boxed(value) for value in given.values()
    ]
    spread = [*np.broadcast_arrays(*values.aligned(values.boxed(None), *spread))]
    if not spread[0].size:
        return values.no_structs(list(given), spread[0].shape)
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
    return cell(values.field_names(value)).T


@builtin(gives=lambda given, count: [kinds.TRUTH] if given[1] == kinds.TEXT else [])
def isfield(value: Any, names: Any) -> Any:
    """Whether `value` is a struct with the field, or with each of a cell of fields."""
    found = [name in values.field_names(value) for name in values.text_rows(names)]
    return np.reshape(found, names.shape if isinstance(names, cell) else (1, 1), order="F")


@builtin
def rmfield(value: Any, names: Any) -> Any:
    """A copy of a struct without some fields."""
    array = copy(as_array(value))
    if not array.size:
        kept = [name for name in values.field_names(value) if name not in values.text_rows(names)]
        return values.no_structs(kept, array.shape)
    for element in array.flat:
        for name in values.text_rows(names):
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
    fields, rows = values.text_rows(names), contents.items if dim == 2 else contents.items.T
    if len(fields) != rows.shape[1]:
        raise ValueError(f"There are {len(fields)} field names for {rows.shape[1]} items.")
    return values.column_of([structs.struct(dict(zip(fields, row, strict=True))) for row in rows])


@builtin
def deal(*given: Any, nargout: int = 1) -> Any:
    """Hand each input to an output, or one input to all."""
    if len(given) not in (1, nargout):
        raise ValueError(f"deal was given {len(given)} values for {nargout} outputs.")
    return given * nargout if len(given) == 1 else given
