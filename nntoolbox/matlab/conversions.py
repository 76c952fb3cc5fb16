"""How the built-in functions read their arguments and hand back their results.

A MATLAB value is a Python number or string, a numpy array, a `cell` or a `struct`. An array of
structs, of string objects or of graphics handles is a numpy array of objects.
"""

import contextlib
import contextvars
import functools
import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array, as_value, is_plain
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct

Function = Callable[..., Any]

SCALARS = frozenset({float, int, bool, np.float64})
NO_COMPLEX = "would give a complex number, and complex numbers are not supported."

_is_quiet = contextvars.ContextVar("is_quiet", default=False)
is_quiet = _is_quiet.get


class UnsupportedError(NotImplementedError, ValueError):
    """MATLAB would go on here, and we cannot. A script's ``try`` does not catch this."""


def quietly(function: Function) -> Function:
    """`function` without numpy's warnings: MATLAB gives Inf and NaN without remark."""
    guarded = np.errstate(all="ignore")(function)

    def call(*arguments: Any, **options: Any) -> Any:
        if options or not is_quiet():
            return guarded(*arguments, **options)
        return function(*arguments)

    return functools.wraps(function)(call)


@contextlib.contextmanager
def quiet_throughout() -> Iterator[None]:
    """Switch those warnings off for a whole script, which spares each call doing so."""
    token = _is_quiet.set(True)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        _is_quiet.reset(token)


class string_object(str):
    """MATLAB's ``"text"``: one element, where ``'text'`` is a row of characters."""


def like(original: Any, array: Array) -> Any:
    """Make `array`, which was cut from `original`, a cell again if that was one."""
    if not isinstance(original, cell):
        return array
    if array.ndim > 2:
        raise UnsupportedError("A cell of more than two dimensions is not supported.")
    return cell.from_items(array)


def is_table(value: Any) -> bool:
    """Whether `value` is a table: a struct of columns, which has a shape."""
    return isinstance(value, struct) and hasattr(type(value), "shape")


def is_pandas(value: Any) -> bool:
    """Whether `value` is a DataFrame or a Series, without importing pandas."""
    return type(value).__name__ in ("DataFrame", "Series")


def is_graphics(value: Any, kind: str = "Artist") -> bool:
    """Whether `value` is an instance of the matplotlib class called `kind`."""
    return any(c.__name__ == kind and "matplotlib" in c.__module__ for c in type(value).__mro__)


def shape_of(value: Any) -> tuple[int, ...]:
    """MATLAB's size of any value."""
    if (type(value) is np.ndarray and value.ndim > 1) or isinstance(value, cell) or is_table(value):
        return value.shape
    return (1, *value.shape)[-2:] if is_pandas(value) else as_array(value).shape


def boxed(value: Any) -> Array:
    """A 1x1 array of objects that holds `value`."""
    box = np.empty((1, 1), object)
    box[0, 0] = value
    return box


def column_of(objects: Sequence[Any]) -> Array:
    """A column of structs or of handles."""
    return np.fromiter(objects, object, len(objects))[:, None]


def field_names(value: Any) -> list[str]:
    """The fields of a struct or of an array of structs. Other values have none."""
    array = as_array(value)
    if not array.size:
        return list(array.dtype.metadata["fields"]) if array.dtype.metadata else []
    first = array.flat[0]
    return list(first) if isinstance(first, struct) and not isinstance(value, cell) else []


def no_structs(names: Sequence[str], shape: tuple[int, ...]) -> Array:
    """An empty array of structs. With no element to hold its field names, its dtype does."""
    return np.empty(shape, np.dtype(object, metadata={"fields": tuple(names)}))


def class_name(value: Any) -> str:
    """What MATLAB's ``class`` says."""
    if isinstance(value, cell) or is_table(value):
        return "cell" if isinstance(value, cell) else "table"
    array = as_array(value)
    if array.dtype != object:
        names = {"float64": "double", "float32": "single", "bool": "logical", "str32": "char"}
        return names.get(array.dtype.name, array.dtype.name)
    first = array.flat[0] if array.size else struct()
    if named := getattr(type(first), "matlab_class", ""):
        return named
    if isinstance(first, struct | str):
        return "struct" if isinstance(first, struct) else "string"
    return "function_handle" if inspect.isroutine(first) else type(first).__name__.lower()


def numbers(value: Any) -> Array:
    """Read `value` for arithmetic: characters and logicals become doubles."""
    array = as_array(value)
    kind = array.dtype.kind
    if kind in "fiu":
        return array
    if kind not in "Ub":
        advice = " Join its matrices with cell2mat." if isinstance(value, cell) else ""
        raise TypeError(f"Numbers are needed here, not a {class_name(value)}.{advice}")
    return (array.view(np.uint32) if kind == "U" else array).astype(np.float64)


def doubles(value: Any) -> Array:
    """Read `value` as doubles, whatever its class."""
    return value if is_plain(value) else numbers(value).astype(np.float64, copy=False)


def flat(value: Any) -> Array:
    """The doubles of `value` down its columns, 1-D."""
    return doubles(value).ravel(order="F")


def logicals(value: Any) -> Array:
    """Read `value` as true and false."""
    array = as_array(value)
    if array.dtype == bool:
        return array
    array = numbers(value)
    if np.isnan(array).any():
        raise ValueError("NaN is neither true nor false.")
    return array != 0


def converted(array: Array, dtype: Any) -> Array:
    """Change class as MATLAB does: integers round, halves away from zero, and saturate."""
    dtype = np.dtype(dtype)
    if array.dtype == dtype:
        return array
    if dtype.kind == "b":
        return logicals(array)
    values = doubles(array)
    if dtype.kind == "U":
        return values.astype(np.uint32).view("U1")
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        values = np.clip(rounded(np.nan_to_num(values)), limits.min, limits.max)
    return quietly(values.astype)(dtype)


def rounded(values: Array) -> Array:
    """Round halves away from zero, where numpy rounds them to even."""
    whole = np.trunc(values)
    return np.where(np.abs(values - whole) >= 0.5, whole + np.sign(values), whole)


def common_class(*arrays: Array) -> Any:
    """The class of a result: char wins, then the first integer, single, double and logical."""
    dtypes = dict.fromkeys(array.dtype for array in arrays)
    if len(dtypes) == 1:
        return arrays[0].dtype
    ranks = {"U": 0, "i": 1, "u": 1, "f": 2, "b": 3}
    return min(dtypes, key=lambda dtype: (ranks[dtype.kind], dtype == np.float64))


def aligned(*arrays: Array) -> list[Array]:
    """Prepare arrays to broadcast as in MATLAB, which lines up their first dimensions."""
    count = max(array.ndim for array in arrays)
    padded = [array.reshape(array.shape + (1,) * (count - array.ndim)) for array in arrays]
    if len({array.shape for array in padded if array.size != 1}) > 1:
        try:
            shape = np.broadcast_shapes(*(array.shape for array in padded))
        except ValueError:
            sizes = " and ".join(dimensions(array.shape) for array in arrays)
            raise ValueError(f"The sizes {sizes} do not agree.") from None
        require_room(shape)
    return padded


def require_room(shape: Sequence[int]) -> None:
    """Refuse an array of doubles that cannot fit in memory."""
    size = functools.reduce(lambda total, length: total * length, shape, 8.0)
    require_memory(size, f"A {dimensions(shape)} array", "Check the sizes and indices.")


def along(array: Array, dim: Any) -> tuple[Array, int]:
    """The axis that `dim` names, by default the first longer than 1, and an array that has it."""
    if dim is None:
        for axis, length in enumerate(array.shape):
            if length != 1:
                return array, axis
        return array, 0
    axis = as_count(dim, "The dimension", 1) - 1
    return array.reshape(array.shape + (1,) * (axis + 1 - array.ndim)), axis


def is_text(value: Any) -> bool:
    """Whether `value` is a string or an array of characters."""
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind == "U")


def text_rows(value: Any) -> list[str]:
    """The lines of a string, a character matrix, or a cell or array of those."""
    if isinstance(value, str):
        return [value]
    array = as_array(value)
    if array.dtype == object and not (array.size and array.flat[0] is value):
        return [row for item in array.ravel(order="F") for row in text_rows(item) or [""]]
    return ["".join(map(chr, row)) for row in doubles(value).astype(int)]


def as_text(value: Any, argument: str = "This argument") -> str:
    """Read `value` as one line of text."""
    if not is_text(value) and as_array(value).size:
        raise TypeError(f"{argument} must be text, not a {class_name(value)}.")
    return value if isinstance(value, str) else "".join(as_array(value).ravel(order="F"))


def character_matrix(rows: Sequence[str]) -> Any:
    """Stack lines, padded with blanks to one length."""
    width = max(map(len, rows), default=0)
    padded = np.array([list(row.ljust(width)) for row in rows], "U1")
    return as_value(padded.reshape(len(rows), width)) if width or len(rows) > 1 else ""


def choice(function: str, given: Any, *known: str) -> str:
    """Read an option word, and refuse one that `function` does not have here."""
    word = given.lower() if isinstance(given, str) else None
    if word is None or word not in known:
        shown = repr(given) if word is not None else "this argument"
        raise UnsupportedError(
            f"{function} does not support {shown}. It takes: {', '.join(known)}."
        )
    return word
