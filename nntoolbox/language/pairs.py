"""MATLAB's trailing ``'Name', value`` pairs, which stand for Python's keywords."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from nntoolbox.language.messages import suggestion

Function = TypeVar("Function", bound=Callable[..., Any])


def split_pairs(arguments: Sequence[Any], names: Sequence[str]) -> tuple[list[Any], dict[str, Any]]:
    """Take MATLAB's trailing ``'Name', value`` pairs off `arguments`, for these `names`."""
    rest, pairs = list(arguments), {}
    while len(rest) > 1 and isinstance(rest[-2], str):
        if (name := rest[-2].lower().removeprefix("num")) not in names:  # Also 'NumHeaderLines'.
            break
        pairs[name] = rest.pop()
        rest.pop()
    return rest, pairs


def pairs_for(*keywords: str) -> Callable[[Function], Function]:
    """Let a script, which has no keywords, write ``'HeaderLines', 1`` for ``headerlines=1``."""

    def decorate(function: Function) -> Function:
        parameters = inspect.signature(function).parameters
        names = {name.lower(): name for name in keywords if name in parameters}

        @functools.wraps(function)
        def call(*arguments: Any, **given: Any) -> Any:
            rest, pairs = split_pairs(arguments[1:], list(names))
            named = {names[name]: value for name, value in pairs.items()}
            return function(*arguments[:1], *rest, **named, **given)

        vars(call)["takes_pairs"] = True
        return cast(Function, call)

    return decorate


def read_pairs(function: str, options: Sequence[Any], *names: str) -> dict[str, Any]:
    """`options` that must all be pairs, by these `names`, which match in any letter case."""
    known = {name.lower(): name for name in names}
    for name in options[::2]:
        if str(name).lower() not in known:
            hint = suggestion(str(name), names) or f" It accepts {', '.join(names)}."
            raise TypeError(f"{function} has no option {name!r}.{hint}")
    if len(options) % 2:
        raise TypeError(f"The option {options[-1]!r} of {function} needs a value after it.")
    given = (known[name.lower()] for name in options[::2])
    return dict(zip(given, options[1::2], strict=True))
