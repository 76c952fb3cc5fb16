"""The classes of values: converting to one, asking for it, and equality across them."""

from typing import Any

import numpy as np

from nntoolbox.language import structs
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import conversions, kinds
from nntoolbox.matlab.conversions import UnsupportedError, as_text, class_name, numbers
from nntoolbox.matlab.registry import RECORDS, builtin, export

FLOATS = ("double", "single")
INTEGERS = ("int8", "int16", "int32", "uint8", "uint16", "uint32")
CLASSES = {name: np.dtype(name) for name in (*FLOATS, *INTEGERS)}


def _in_class(value: Any, name: str) -> Array:
    if type(value) is not float and class_name(value) == "categorical":
        codes = RECORDS["grp2idx"].function(as_array(value).reshape(-1, 1))
        value = np.reshape(codes, as_array(value).shape)
    return conversions.converted(numbers(value), CLASSES[name])


@builtin(gives=kinds.each())
def double(value: Any) -> Any:
    """Convert to doubles."""
    return _in_class(value, "double")


@builtin
def single(value: Any) -> Any:
    """Convert to single precision."""
    return _in_class(value, "single")


@builtin
def int8(value: Any) -> Any:
    """Round to the class int8, and to its limits beyond them."""
    return _in_class(value, "int8")


@builtin
def int16(value: Any) -> Any:
    """Round to the class int16, and to its limits beyond them."""
    return _in_class(value, "int16")


@builtin
def int32(value: Any) -> Any:
    """Round to the class int32, and to its limits beyond them."""
    return _in_class(value, "int32")


@builtin
def uint8(value: Any) -> Any:
    """Round to the class uint8, and to its limits beyond them."""
    return _in_class(value, "uint8")


@builtin
def uint16(value: Any) -> Any:
    """Round to the class uint16, and to its limits beyond them."""
    return _in_class(value, "uint16")


@builtin
def uint32(value: Any) -> Any:
    """Round to the class uint32, and to its limits beyond them."""
    return _in_class(value, "uint32")


@export(gives=kinds.always(kinds.TRUTH), also="isstr")
def ischar(value: Any) -> bool:
    """Whether `value` is text."""
    return class_name(value) == "char"


@export(gives=kinds.always(kinds.TRUTH))
def iscell(value: Any) -> bool:
    """Whether `value` is a cell."""
    return class_name(value) == "cell"


@export(gives=kinds.always(kinds.TRUTH))
def isstruct(value: Any) -> bool:
    """Whether `value` is a struct, or an array of them."""
    return class_name(value) == "struct"


@export(gives=kinds.always(kinds.TRUTH))
def islogical(value: Any) -> bool:
    """Whether `value` is logical."""
    return class_name(value) == "logical"


@export(gives=kinds.always(kinds.TRUTH))
def isstring(value: Any) -> bool:
    """Whether `value` is a "string", or an array of them."""
    return class_name(value) == "string"


@export(gives=kinds.always(kinds.TRUTH))
def isnumeric(value: Any) -> bool:
    """Whether `value` is of doubles, singles or integers."""
    return class_name(value) in CLASSES


@export(gives=kinds.always(kinds.TRUTH))
def isinteger(value: Any) -> bool:
    """Whether `value` is of an integer class."""
    return class_name(value) in INTEGERS


@export(gives=kinds.always(kinds.TRUTH))
def isfloat(value: Any) -> bool:
    """Whether `value` is of doubles or singles."""
    return class_name(value) in FLOATS


@export(gives=kinds.always(kinds.TRUTH))
def isreal(value: Any) -> bool:
    """Whether `value` is of numbers, text or logicals."""
    return class_name(value) in (*CLASSES, "char", "logical")


export(class_name, "class", gives=kinds.always(kinds.TEXT))


@builtin
def cast(value: Any, name: Any, example: Any = None) -> Any:
    """Convert to the class called `name`, or with ``'like'`` to that of `example`."""
    wanted = as_text(name) if example is None else class_name(example)
    known = CLASSES | {"logical": bool, "char": "U1"}
    return conversions.converted(numbers(value), known[conversions.choice("cast", wanted, *known)])


@builtin(gives=kinds.each(result=kinds.MASK))
def logical(value: Any) -> Any:
    """Convert to true and false."""
    return conversions.logicals(value)


@builtin(gives=kinds.always(kinds.TRUTH))
def isa(value: Any, name: Any) -> bool:
    """Whether `value` is of the class, or the family of classes, called `name`."""
    families = {"numeric": (*CLASSES,), "float": FLOATS, "integer": INTEGERS}
    return class_name(value) in families.get(as_text(name), (name,))


@builtin(gives=kinds.always(kinds.TRUTH))
def iscellstr(value: Any) -> bool:
    """Whether `value` is a cell of text."""
    return isinstance(value, cell) and all(map(conversions.is_text, value))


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
