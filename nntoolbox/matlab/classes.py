"""Classes of values: conversions, tests, structs, and functions as values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language import structs
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array, as_value
from nntoolbox.matlab import kinds, values
from nntoolbox.matlab.registry import RECORDS, builtin, export, helper
from nntoolbox.matlab.values import Function, UnsupportedError, as_text, class_name, numbers

CLASSES: dict[str, Any] = {"double": np.float64, "single": np.float32} | {
    f"{sign}int{bits}": f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32)
}


def _converter(name: str) -> None:
    def convert(value: Any) -> Any:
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


@builtin
def struct(*pairs: Any, **fields: Any) -> Any:
    """A struct from names and values. As in MATLAB, a cell of values makes an array of structs."""
    if len(pairs) == 1 and not as_array(pairs[0]).size:
        return np.empty((0, 0), object)
    given = vars(structs.struct(*pairs))
    spread = [
        value.items if isinstance(value, cell) else values.boxed(value) for value in given.values()
    ]
    spread = [*np.broadcast_arrays(*values.aligned(values.boxed(None), *spread))]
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


@builtin
def isfield(value: Any, names: Any) -> Any:
    """Whether `value` is a struct with the field, or with each of a cell of fields."""
    found = [name in values.field_names(value) for name in values.text_rows(names)]
    return np.reshape(found, names.shape if isinstance(names, cell) else (1, 1), order="F")


@builtin
def rmfield(value: Any, names: Any) -> Any:
    """A copy of a struct without some fields."""
    array = copy(as_array(value))
    for element in array.flat:
        for name in values.text_rows(names):
            getattr(element, name)  # Explains a missing field.
            delattr(element, name)
    return array


@builtin
def getfield(value: Any, name: Any) -> Any:
    """``value.(name)``."""
    return getattr(value, as_text(name))


@builtin
def setfield(value: Any, name: Any, content: Any) -> Any:
    """A copy of `value` with one field set."""
    changed = copy(value) if as_array(value).size else structs.struct()
    setattr(changed, as_text(name), content)
    return changed


@builtin
def struct2cell(value: Any) -> Any:
    """The contents of one struct's fields, as a column."""
    return cell([value[name] for name in fieldnames(value)]).T


@builtin
def deal(*given: Any, nargout: int = 1) -> Any:
    """Hand each input to an output, or one input to all."""
    return given * nargout if len(given) == 1 else given


@helper
def count_given(*arguments: Any) -> float:
    """MATLAB's ``nargin``, in a function whose parameters default to None."""
    return float(sum(argument is not None for argument in arguments))


def _callable(function: Any) -> Function:
    """A handle, or the built-in or toolbox function that a text names."""
    import nntoolbox

    if not isinstance(function, str):
        return function
    if function in RECORDS or function in nntoolbox.__all__:
        return RECORDS[function].function if function in RECORDS else getattr(nntoolbox, function)
    raise UnsupportedError(f"{function!r} is no built-in function. For your own, pass @{function}.")


def _results(function: Any, arguments: Sequence[Any], count: int) -> Any:
    if count > 1:
        return tuple(_callable(function)(*arguments, nargout=count))
    return (_callable(function)(*arguments),)


@builtin(calls_back=True)
def feval(function: Any, *arguments: Any, nargout: int = 1) -> Any:
    """Call a handle, a network, or a built-in function by its name."""
    return _results(function, arguments, nargout)


@builtin(calls_back=True)
def bsxfun(function: Any, a: Any, b: Any) -> Any:
    """Apply a function of two arrays after stretching them to one size."""
    return _callable(function)(*np.broadcast_arrays(*values.aligned(as_array(a), as_array(b))))


def _mapped(name: str, function: Any, arguments: Sequence[Any], count: int) -> Any:
    uniform = True
    if len(arguments) > 2 and isinstance(arguments[-2], str):
        word = arguments[-2].lower()
        choice = "uniformoutput" if word and "uniformoutput".startswith(word) else word
        values.choice(name, choice, "uniformoutput")
        uniform, arguments = bool(arguments[-1]), arguments[:-2]
    if name == "cellfun" and not all(isinstance(argument, cell) for argument in arguments):
        raise TypeError("cellfun works on cells. For an array, use arrayfun.")
    arrays = list(map(as_array, arguments))
    shape = arrays[0].shape
    if any(array.shape != shape for array in arrays):
        raise ValueError(f"All the arrays given to {name} must have one size.")

    def element(argument: Any, array: Any, place: tuple[int, ...]) -> Any:
        if name == "cellfun":
            return array[place]
        one = array[(*place, None, None)]
        return cell.from_items(one) if isinstance(argument, cell) else as_value(one)

    results = np.empty((count, *shape), object)
    for backwards in np.ndindex(shape[::-1]):
        place = backwards[::-1]
        given = [element(*pair, place) for pair in zip(arguments, arrays, strict=True)]
        for k, result in enumerate(_results(function, given, count)):
            results[(k, *place)] = result
    return tuple(
        _uniform(name, items) if uniform else values.like(cell(), items) for items in results
    )


def _uniform(name: str, items: Any) -> Any:
    arrays = [as_array(item) for item in items.flat]
    if any(array.size != 1 or array.dtype == object for array in arrays):
        raise ValueError(f"{name} needs one number from each call, or 'UniformOutput', false.")
    return np.reshape(arrays, items.shape)


@builtin(calls_back=True)
def cellfun(function: Any, *arguments: Any, nargout: int = 1) -> Any:
    """Apply a function to the content of each cell."""
    return _mapped("cellfun", function, arguments, nargout)


@builtin(calls_back=True)
def arrayfun(function: Any, *arguments: Any, nargout: int = 1) -> Any:
    """Apply a function to each element."""
    return _mapped("arrayfun", function, arguments, nargout)
