"""Functions that a script names or spells out in quotes, where today it would write a handle."""

import re
from pathlib import Path

from nntoolbox.porting import parsing
from nntoolbox.porting.syntax import (
    Assign,
    Expression,
    Handle,
    Index,
    Lambda,
    Name,
    PortError,
    RefusalError,
    Text,
)

NOT_VARIABLES = {"pi", "eps", "Inf", "inf", "NaN", "nan", "i", "j"}


def with_handles(name: str, arguments: list[Expression]) -> Expression | None:
    """The call without the quotes, as ``@(x) x.^2`` is for ``inline('x.^2')``; None if it has none.

    Only text that stands in the call itself is read, and only while porting.
    """
    words = [argument.value for argument in arguments if isinstance(argument, Text)]
    if not (arguments and isinstance(arguments[0], Text)):
        return None
    is_name = re.fullmatch(r"[A-Za-z]\w+", words[0], re.ASCII)
    if name == "inline" and len(words) == len(arguments):
        return _formula(words[0], words[1:])
    if name == "str2func" and is_name:
        return Handle(words[0])
    if name == "feval" and is_name:
        return Index(Name(words[0]), arguments[1:])
    if name in ("fplot", "ezplot"):
        equation = re.sub(r"(.*[^<>~=])=([^=].*)", r"(\1)-(\2)", words[0])
        function = Handle(words[0]) if is_name else _formula(equation, [])
        return Index(Name(name), [function, *arguments[1:]])
    return None


def _formula(text: str, parameters: list[str]) -> Lambda:
    """Unless they are given, the parameters are the formula's variables in alphabetical order."""
    variables = set(re.findall(r"\b[A-Za-z]\w*+(?!\s*\()", text)) - NOT_VARIABLES
    head = ", ".join(parameters or sorted(variables) or ["x"])
    try:
        script = parsing.parse(f"f = @({head}) {text}", Path()).script
    except PortError:
        script = []
    match script:
        case [Assign(value=Lambda() as function)]:
            return function
    raise RefusalError(f"{text!r} is not a formula.")
