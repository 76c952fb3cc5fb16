"""One record for each built-in function: all that the porter knows of it.

A built-in is a function with MATLAB's name, under `@builtin` or `@export`. The decorator takes the
fields of `Record` as keywords::

    @builtin(gives=kinds.each(low=0))
    def abs_(x): ...
"""

import functools
import inspect
import keyword
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, overload

import numpy as np

from nntoolbox.language.cells import copy
from nntoolbox.language.indexing import as_array, as_value, is_plain
from nntoolbox.language.nargout import Arguments, outputs
from nntoolbox.matlab.conversions import NO_COMPLEX, SCALARS, Function, UnsupportedError, quietly
from nntoolbox.matlab.kinds import Rule

MOST_OUTPUTS = 1000
Offered = TypeVar("Offered")


@dataclass
class Record:
    """A function that scripts call, or a helper that stands for MATLAB's syntax.

    Attributes
    ----------
    gives : Rule, optional
        The kinds of its outputs.
    acts : bool
        Whether it does more than give a result: it draws random numbers, or reads a file or a
        clock, so that the order of calls matters.
    is_quiet : bool
        Whether, as a statement, it gives nothing for ``ans``. So is any that returns None.
    draws : bool
        Whether it has to do with figures.
    calls_back : bool
        Whether it calls a function that it is given.
    needs_scope : bool
        Whether it takes the caller's variables first, and may change them.
    needs_names : bool
        Whether it takes `names`, those of the variables among its arguments.
    takes_axes : bool
        Whether axes may stand before the arguments of its signature.
    is_helper : bool
        Whether only ported code calls it, so that scripts cannot.
    """

    name: str
    function: Any
    gives: Rule | None = None
    acts: bool = False
    is_quiet: bool = False
    draws: bool = False
    calls_back: bool = False
    needs_scope: bool = False
    needs_names: bool = False
    takes_axes: bool = False
    is_helper: bool = False

    @property
    def python_name(self) -> str:
        """The name that it is imported by."""
        return f"{self.name}_" if keyword.iskeyword(self.name) else self.name

    @functools.cached_property
    def signature(self) -> inspect.Signature:
        """Its parameters."""
        return inspect.signature(self.function)

    @functools.cached_property
    def counts_outputs(self) -> bool:
        """Whether it takes `nargout`."""
        return "nargout" in self.signature.parameters

    @functools.cached_property
    def hears_zero(self) -> bool:
        """Whether it does one thing as a statement and another as a value, as `toc` does."""
        return self.counts_outputs and not hasattr(self.function, "output_names")

    @functools.cached_property
    def has_result(self) -> bool:
        """Whether it can stand in an expression."""
        return self.signature.return_annotation not in (None, "None")

    def refusal(self, given: int | None, count: int) -> str:
        """Why it cannot take so many arguments and give `count` outputs, or ''."""
        if given is not None and not any(map(self._takes, {given, given - self.takes_axes})):
            if not given:
                return f"{self.name} is not a variable at this line, and the function needs input."
            return f"{self.name} with {given} arguments is not supported."
        if count > 1 and not self.counts_outputs:
            return f"{self.name} with {count} outputs is not supported."
        return (
            f"A result from {self.name} is not supported." if count and not self.has_result else ""
        )

    def _takes(self, count: int) -> bool:
        return self._counts[0] <= count + self.needs_scope <= self._counts[1]

    @functools.cached_property
    def _counts(self) -> tuple[int, float]:
        every = self.signature.parameters.values()
        named = [p for p in every if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
        more = any(p.kind is p.VAR_POSITIONAL for p in every)
        more |= hasattr(self.function, "takes_pairs")
        return sum(p.default is p.empty for p in named), np.inf if more else len(named)


RECORDS: dict[str, Record] = {}


@overload
def export(function: Offered, name: str = "", **facts: Any) -> Offered: ...
@overload
def export(*, also: str = "", **facts: Any) -> Callable[[Offered], Offered]: ...
def export(function: Any = None, name: str = "", *, also: str = "", **facts: Any) -> Any:
    """Offer `function` as it is, and `also` under these names, with spaces between them.

    A trailing underscore keeps a name from hiding Python's own.
    """
    if function is None:
        return functools.partial(export, name=name, also=also, **facts)
    for each in ((name or function.__name__).removesuffix("_"), *also.split()):
        RECORDS[each] = Record(each, function, **facts)
    return function


def helper(function: Offered, name: str = "") -> Offered:
    """Offer something that stands for MATLAB's syntax, and that no script calls by name."""
    return export(function, name, is_helper=True)


@overload
def builtin(function: Callable[Arguments, Any]) -> Callable[Arguments, Any]: ...
@overload
def builtin(
    *, quick: Function | None = None, **facts: Any
) -> Callable[[Callable[Arguments, Any]], Callable[Arguments, Any]]: ...
def builtin(
    function: Function | None = None, *, quick: Function | None = None, **facts: Any
) -> Any:
    """Offer `function`, which may return raw arrays, even views.

    The caller gets MATLAB values that share nothing with the arguments. A function with a
    `nargout` parameter returns a tuple of all the outputs it has.

    `quick` is a short cut for one output, tried when there are as many arguments as it has
    parameters. It gives the finished value, or None for arguments that it does not serve.
    """
    if function is None:
        return functools.partial(builtin, quick=quick, **facts)
    several = "nargout" in inspect.signature(function).parameters
    name = function.__name__.removesuffix("_")
    quiet, quick_count = quietly(function), quick and quick.__code__.co_argcount

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        is_tried = len(arguments) == quick_count and not options
        if is_tried and quick and (result := quick(*arguments)) is not None:
            return (result,) if several else result
        result = quiet(*arguments, **options)
        if not several:
            return _finished(result, arguments)
        if type(result) is not tuple:
            result = (result,)
        count = options.get("nargout", 1)
        if count > len(result):
            raise UnsupportedError(f"This call of {name} has {len(result)} outputs, not {count}.")
        return [_finished(value, arguments) for value in result[:count]]

    call.__name__ = name
    return export(outputs(*[".."] * MOST_OUTPUTS)(call) if several else call, **facts)


def _finished(value: Any, arguments: Sequence[Any]) -> Any:
    if type(value) is float:
        return value
    if is_plain(value):
        if value.size == 1:
            return value.item()
    elif isinstance(value, (np.ndarray, np.generic, list)) and not isinstance(value, str):
        value = as_array(value)
        if value.dtype.kind == "c":
            raise UnsupportedError(f"This {NO_COMPLEX}")
        value = as_value(value)
    if type(value) in SCALARS:
        return value
    if isinstance(value, np.ndarray) and value.dtype != object:
        for argument in arguments:
            if isinstance(argument, np.ndarray) and np.may_share_memory(value, argument):
                return value.copy()
        return value
    return copy(value)


helper(copy)
