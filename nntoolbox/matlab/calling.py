"""Functions as values: calling them for any number of outputs, and mapping them over arrays.

A call for several outputs passes ``nargout`` and gets a tuple. A call for one gets the value, and
so does a call for none, or else None.
"""

import functools
import inspect
import sys
import traceback
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array, as_value
from nntoolbox.language.nargout import DISCARDED, STARRED, count_targets
from nntoolbox.language.picking import at
from nntoolbox.language.structs import struct
from nntoolbox.matlab import conversions, session
from nntoolbox.matlab.checks import CHECKED, conformed
from nntoolbox.matlab.conversions import Function, UnsupportedError, as_text, class_name
from nntoolbox.matlab.errors import SOURCE, undefined
from nntoolbox.matlab.library import library
from nntoolbox.matlab.options import word
from nntoolbox.matlab.registry import Record, builtin, export, helper


class Handle:
    """A function that takes ``nargout``, even 0, and shows itself as `text`."""

    matlab_class, hears_zero = "function_handle", True

    def __init__(self, text: str, function: Function) -> None:
        self.__name__, self.function = text, function

    def __call__(self, *arguments: Any, nargout: int = 1) -> Any:
        """Call the function."""
        return self.function(*arguments, nargout=nargout)

    def __deepcopy__(self, memo: Any) -> "Handle":
        return self

    def __repr__(self) -> str:
        return "@" + self.__name__.removeprefix("@")


helper(Handle, "Handle")


def call_record(record: Record, arguments: Sequence[Any], count: int, **more: Any) -> Any:
    """Call a function of the library for `count` outputs. Its scope, if it takes one, is first."""
    if cause := record.refusal(len(arguments) - record.needs_scope, count):
        raise UnsupportedError(cause)
    if record.counts_outputs:
        more["nargout"] = count if record.hears_zero else max(count, 1)
    result = record.function(*arguments, **more)
    return None if record.is_quiet and not count else result


def invoke(function: Any, arguments: Sequence[Any], count: int) -> Any:
    """Call a handle, a network or any Python function for `count` outputs."""
    keywords = getattr(function, "__kwdefaults__", None) or ()
    if hasattr(function, "hears_zero") or ("nargout" in keywords and not _record_of(function)):
        result = function(*arguments, nargout=count)
    elif record := _record_of(function):
        result = call_record(record, arguments, count)
    elif count > 1 and hasattr(type(function).__call__, "output_names"):  # A network.
        result = function(*arguments, nargout=count)
    else:
        result = function(*arguments)
    if count > 1 and not (isinstance(result, tuple | list) and len(result) == count):
        raise ValueError(f"The function does not give the {count} outputs asked for.")
    return result


def _record_of(function: Any) -> Record | None:
    record = library(getattr(function, "__name__", "").removesuffix("_"))
    return record if record and record.function is function else None


@helper
def apply(value: Any, *arguments: Any, nargout: int = 1) -> Any:
    """``value(arguments)``, which calls a handle or a network and indexes anything else."""
    if callable(value) and not conversions.is_table(value):
        return invoke(value, arguments, nargout)
    if nargout > 1:
        raise ValueError(f"Indexing gives one value, not {nargout}.")
    return at(value)[arguments]


@helper
def gathered(result: Any, count: int) -> Any:
    """The outputs of a call for `count` of them, one after another."""
    return iter(result if count > 1 else [result])


def function_named(name: str) -> Function:
    """The function that the calling script means by `name`."""
    now, source = session.current(), None
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if source := frame.f_globals.get(SOURCE):
            break
        is_users = not frame.f_globals.get("__name__", "").startswith("nntoolbox.")
        if now is session.FIRST and is_users and inspect.isfunction(frame.f_globals.get(name)):
            return frame.f_globals[name]  # A ported module's.
    if now.finder:
        return now.finder.handle(name, source)
    if record := library(name):
        return record.function
    raise undefined(name, is_call=True)


def _callable(function: Any) -> Function:
    if callable(function):
        return function
    return function_named(as_text(function, "A function that is not a handle"))


@export(calls_back=True, acts=True)
def feval(function: Any, *arguments: Any, nargout: int | None = None) -> Any:
    """Call a handle, a network, or a function by its name."""
    count = _asked(sys._getframe(1), feval) if nargout is None else nargout
    return invoke(_callable(function), arguments, max(count, 0))


@export
def func2str(function: Any) -> str:
    """The name of a function, or the text of an anonymous one."""
    if class_name(function) != "function_handle":
        raise TypeError(f"func2str needs a function handle, not a {class_name(function)}.")
    return function.__name__.removesuffix("_")


@helper
def results(nargout: int, *outputs: Any) -> Any:
    """What a function returns when `nargout` of its `outputs` are wanted. None is one not set."""
    if nargout == 1 and outputs and outputs[0] is not None:
        return outputs[0]
    if nargout > len(outputs):
        raise ValueError(f"Too many output arguments: {nargout} were asked of {len(outputs)}.")
    if unset := [k for k in range(nargout) if outputs[k] is None]:
        raise ValueError(f"The function has not set its output number {unset[0] + 1}.")
    return outputs[:nargout] if nargout > 1 else next(iter(outputs), None)


def _asked(caller: Any, function: Any) -> int:
    targets = count_targets(caller, function)
    return 1 if targets is None else 0 if targets == DISCARDED else targets


@helper
def ported(function: Any = None, *, outputs: int = 1) -> Any:
    """Give a ported function MATLAB's way of being called.

    One with several `outputs` returns them all, and its caller gets as many as the calling line
    has targets, as from `train`. A parameter annotated `float`, `Matrix`, `struct` or `Network`
    is checked on entry, since the body's plain Python is right only for such values.

    Examples
    --------
    >>> from nntoolbox.matlab import Matrix
    >>> @ported(outputs=2)
    ... def ends(x: Matrix):
    ...     return x[0, 0], x[-1, -1]
    >>> low = ends([1, 2, 3])
    >>> [low, high] = ends([1, 2, 3])
    >>> print(low, high)
    1.0 3.0
    """
    if function is None:
        return functools.partial(ported, outputs=outputs)
    parameters = inspect.signature(function).parameters
    checked = [
        (place, each.annotation, f"{name} in {function.__name__}")
        for place, (name, each) in enumerate(parameters.items())
        if each.annotation in CHECKED
    ]

    @functools.wraps(function)
    def call(*given: Any, nargout: int | None = None, **keywords: Any) -> Any:
        count = _asked(sys._getframe(1), call) if nargout is None else nargout
        count = outputs if count == STARRED else count
        bound = inspect.signature(function).bind(*given, **keywords).args if keywords else given
        arguments = list(bound)
        for place, kind, what in checked:
            if place < len(arguments) and arguments[place] is not None:
                arguments[place] = conformed(arguments[place], kind, what)
        result = function(*arguments, **({"nargout": count} if "nargout" in parameters else {}))
        return results(count, *(result if outputs > 1 else [result])) if outputs else None

    vars(call)["hears_zero"] = True
    return call


@helper
def count_given(*arguments: Any) -> float:
    """MATLAB's ``nargin``, in a function whose parameters default to None."""
    return float(sum(argument is not None for argument in arguments))


class _Globals:
    """``GLOBAL.x`` is the global variable x of this session, which starts as ``[]``."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return session.current().globals.get(name.removesuffix("_"), np.empty((0, 0)))

    def __setattr__(self, name: str, value: Any) -> None:
        session.current().globals[name.removesuffix("_")] = value


GLOBAL = helper(_Globals(), "GLOBAL")


@helper
def clear_globals(*names: str) -> None:
    """``clear global``, for ported code."""
    for name in names:
        session.current().globals.pop(name, None)


@builtin(calls_back=True)
def bsxfun(function: Any, a: Any, b: Any) -> Any:
    """Apply a function of two arrays after stretching them to one size."""
    stretched = np.broadcast_arrays(*conversions.aligned(as_array(a), as_array(b)))
    return invoke(_callable(function), [as_value(each) for each in stretched], 1)


def _mapped(name: str, function: Any, arguments: Sequence[Any], count: int) -> Any:
    uniform = True
    if len(arguments) > 2 and isinstance(arguments[-2], str):
        word(name, arguments[-2], "uniformoutput")
        uniform, arguments = bool(arguments[-1]), arguments[:-2]
    if name == "cellfun" and not all(isinstance(argument, cell) for argument in arguments):
        raise TypeError("cellfun works on cells. For an array, use arrayfun.")
    arrays, function = list(map(as_array, arguments)), _callable(function)
    shape = arrays[0].shape
    if any(array.shape != shape for array in arrays):
        raise ValueError(f"All the arrays given to {name} must have one size.")

    def element(argument: Any, array: Any, place: tuple[int, ...]) -> Any:
        if name != "arrayfun":
            return array[place]
        one = array[(*place, None, None)]
        return cell.from_items(one) if isinstance(argument, cell) else as_value(one)

    outputs = np.empty((max(count, 1), *shape), object)
    for backwards in np.ndindex(shape[::-1]):
        place = backwards[::-1]
        given = [element(*pair, place) for pair in zip(arguments, arrays, strict=True)]
        for k, result in enumerate(gathered(invoke(function, given, count), count)):
            outputs[(k, *place)] = result
    if any(result is None for result in outputs.flat):
        if count:
            raise ValueError(f"The function given to {name} has no output.")
        return None
    found = [
        _uniform(name, each) if uniform else conversions.like(cell(), copy(each))
        for each in outputs
    ]
    return tuple(found) if count > 1 else found[0]


def _uniform(name: str, items: Any) -> Any:
    arrays = [as_array(item) for item in items.flat]
    if any(a.size != 1 for a in arrays) or any(isinstance(item, cell) for item in items.flat):
        raise ValueError(f"{name} needs one value from each call, or 'UniformOutput', false.")
    if len({array.dtype for array in arrays}) > 1:
        raise ValueError(f"{name} needs one class from all calls, or 'UniformOutput', false.")
    return as_value(copy(np.reshape(arrays, items.shape)))


@export(calls_back=True, acts=True)
def cellfun(function: Any, *arguments: Any, nargout: int | None = None) -> Any:
    """Apply a function to the content of each cell."""
    count = _asked(sys._getframe(1), cellfun) if nargout is None else nargout
    return _mapped("cellfun", function, arguments, count)


@export(calls_back=True, acts=True)
def arrayfun(function: Any, *arguments: Any, nargout: int | None = None) -> Any:
    """Apply a function to each element."""
    count = _asked(sys._getframe(1), arrayfun) if nargout is None else nargout
    return _mapped("arrayfun", function, arguments, count)


@export(calls_back=True, acts=True)
def structfun(function: Any, value: Any, *options: Any) -> Any:
    """Apply a function to each field. Without uniform output, the result is a struct too."""
    result = _mapped("structfun", function, [cell(list(vars(value).values())).T, *options], 1)
    return struct(dict(zip(value, result, strict=True))) if isinstance(result, cell) else result


@builtin
def deal(*given: Any, nargout: int = 1) -> Any:
    """Hand each input to an output, or one input to all."""
    if len(given) not in (1, nargout):
        raise ValueError(f"deal was given {len(given)} values for {nargout} outputs.")
    return given * nargout if len(given) == 1 else given
