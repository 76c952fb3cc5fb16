"""The functions that reach variables by name, or that run text as code. Most take a `Scope`."""

import contextlib
import io
import re
import sys
import traceback
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from nntoolbox.files import matfiles
from nntoolbox.files.paths import find_file
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct
from nntoolbox.matlab import files, kinds, session
from nntoolbox.matlab.calling import function_named
from nntoolbox.matlab.conversions import (
    as_text,
    choice,
    class_name,
    column_of,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.errors import SOURCE, caught, error, nargchk
from nntoolbox.matlab.library import library
from nntoolbox.matlab.registry import RECORDS, Record, export
from nntoolbox.porting.clearing import read_clear
from nntoolbox.porting.path import SUFFIXES
from nntoolbox.porting.prompt import converse
from nntoolbox.porting.scope import Scope

COMMANDS: dict[str, Record] = {}
NOT_VARIABLES = {"pi", "eps", "Inf", "inf", "NaN", "nan", "i", "j"}


def command(function: Any) -> Any:
    """Offer a function that takes the caller's scope first."""
    name = function.__name__
    gives = kinds.always(kinds.COUNT) if function.__annotations__["return"] is float else None
    COMMANDS[name] = Record(name, function, gives, acts=True, needs_scope=True)
    return function


def record_of(name: str) -> Record | None:
    """The command, built-in or toolbox function that MATLAB calls `name`."""
    return COMMANDS.get(name) or library(name)


def written(name: str) -> Any:
    """The .m function that a ported program has written, as its file now stands."""
    return session.current().finder.handle(name, None)


def _code(text: Any) -> str:
    return "\n".join(text_rows(text))


@command
def eval(scope: Scope, text: Any, instead: Any = None, *, nargout: int = 1) -> Any:
    """Run `text` here, and if that fails run `instead`. With outputs, it is an expression."""
    finder = session.current().finder
    try:
        return finder.evaluate(scope, _code(text), nargout)
    except Exception as failure:
        if instead is None:
            raise
        caught(failure)
    return finder.evaluate(scope, _code(instead), nargout)


@command
def evalc(scope: Scope, text: Any, *, nargout: int = 1) -> Any:
    """As `eval`, but what it prints is the first output."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        rest = eval(scope, text, nargout=max(nargout - 1, 0))
    return (
        (printed.getvalue(), *(rest if nargout > 2 else [rest]))
        if nargout > 1
        else printed.getvalue()
    )


def _other_scope(scope: Scope, which: Any) -> Scope:
    """The 'base' workspace, or that of the 'caller' of the function whose scope is given."""
    base = session.current().finder.base
    if choice("evalin and assignin", which, "base", "caller") == "base" or scope is base:
        return base
    frame, has_left = sys._getframe(1), False
    while frame := frame.f_back:  # type: ignore[assignment]
        if frame.f_globals.get("__name__", "").startswith("nntoolbox."):
            continue
        scopes = [each for each in frame.f_locals.values() if isinstance(each, Scope)]
        if any(each is scope for each in scopes):
            has_left = True
        elif has_left and frame.f_code.co_name != "<lambda>":
            return scopes[0] if scopes else base
    return base


@command
def evalin(scope: Scope, which: Any, text: Any, instead: Any = None, *, nargout: int = 1) -> Any:
    """`eval` in the 'base' workspace, or in that of the 'caller'."""
    return eval(_other_scope(scope, which), text, instead, nargout=nargout)


@command
def assignin(scope: Scope, which: Any, name: Any, value: Any) -> None:
    """Set a variable in the 'base' workspace, or in that of the 'caller'."""
    if not re.fullmatch(r"[A-Za-z]\w*", as_text(name), re.ASCII):
        raise ValueError(f"{name!r} is not the name of a variable.")
    other = _other_scope(scope, which)
    other[str(name)] = copy(value)
    other.check()


@command
def run(scope: Scope, name: Any) -> None:
    """Run a script here, in its own folder."""
    session.current().finder.run(scope, find_file(as_text(name), *SUFFIXES))


@command
def keyboard(scope: Scope) -> None:
    """Stop at a prompt among these variables, until ``dbcont``, ``return`` or ``dbquit``."""
    converse(scope, "K>> ")


def _matching(scope: Scope, words: list[str]) -> list[str]:
    """The variables that fit some patterns, or all of them."""
    clearing = read_clear("who", words)
    return [name for name in scope.names() if clearing.takes(name, name in scope.links)]


@command
def clear(scope: Scope, *words: Any, command: str = "clear") -> None:
    """Remove all variables, or those named. ``all`` and ``global`` remove global ones for good."""
    clearing, store = read_clear(command, list(map(as_text, words))), session.current().globals
    for name in [*scope.names(), *scope.links]:
        if clearing.takes(name, name in scope.links):
            scope.discard(name)
    for key in [key for key in store if clearing.takes_global(key)]:
        del store[key]


@command
def clearvars(scope: Scope, *words: Any) -> None:
    """As `clear`, and ``-except`` names the variables to keep."""
    clear(scope, *words, command="clearvars")


@command
def who(scope: Scope, *words: Any, nargout: int = 1) -> Any:
    """The names of the variables, or of those in a ``'-file'``."""
    scope, patterns = _listed(scope, words)
    names = _matching(scope, patterns)
    if nargout:
        return cell(names).T if names else cell()
    return print(f"\nYour variables are:\n\n{'  '.join(names)}\n") if names else None


@command
def whos(scope: Scope, *words: Any, nargout: int = 1) -> Any:
    """The name, size and class of each variable."""
    scope, patterns = _listed(scope, words)
    rows = [(n, shape_of(scope[n]), class_name(scope[n])) for n in _matching(scope, patterns)]
    if nargout:
        found = [struct({"name": n, "size": np.array([s], float), "class": c}) for n, s, c in rows]
        return found[0] if len(found) == 1 else column_of(found)
    width = max((len(name) for name, _, _ in rows), default=0) + 6
    for name, shape, kind in [("Name", ("Size",), "Class"), *rows] if rows else ():
        print(f"  {name:{width}}{dimensions(shape):16}{kind}")  # type: ignore[arg-type]
    return None


def _listed(scope: Scope, words: tuple[Any, ...]) -> tuple[Scope, list[str]]:
    given = list(map(as_text, words))
    return (
        (Scope(vars(files.load(given[1]))), given[2:]) if given[:1] == ["-file"] else (scope, given)
    )


@command
def exist(scope: Scope, name: Any, kind: Any = "any") -> float:
    """1 for a variable, 2 for a file or the user's function, 5 for a built-in, 7 for a folder."""
    name, kind = (
        as_text(name),
        choice("exist", kind, "any", "var", "file", "dir", "builtin", "class"),
    )
    if kind in ("any", "var") and name in scope:
        return 1.0
    if kind in ("any", "file", "dir") and (
        found := files.exist(name, "dir" if kind == "dir" else "file")
    ):
        return found
    if kind in ("any", "file", "builtin") and record_of(name):
        is_toolbox = name not in RECORDS and name not in COMMANDS
        return 2.0 if is_toolbox or kind == "file" else 5.0
    is_local = name in scope.functions or (scope.source and name in scope.source.functions)
    return 2.0 if kind == "any" and is_local else 0.0


@command
def load(scope: Scope, *arguments: Any, nargout: int = 1) -> Any:
    """Make variables of what a file holds, or with an output give it as one value."""
    words = list(arguments)
    flags = [word for word in words if isinstance(word, str) and word.startswith("-")]
    file, *rest = [word for word in words if str(word) not in flags] or ["matlab.mat"]
    content = files.load(file, *rest, *flags)
    if nargout:
        return content
    variables = vars(content) if isinstance(content, struct) else {variable_for(file): content}
    for name, value in variables.items():
        scope[name] = value
    return scope.check()


def variable_for(file: Any) -> str:
    """The name that ``load`` gives the matrix of a text file."""
    name = re.sub(r"\W", "_", PureWindowsPath(str(file)).stem, flags=re.ASCII)
    return name if name[:1].isalpha() else f"X{name}"


@command
def save(scope: Scope, *arguments: Any) -> None:
    """Write all variables, those named, or with ``-struct`` the fields of one, to a file."""
    words = list(map(as_text, arguments))
    if "-struct" in words:
        place = words.index("-struct")
        scope, words[place : place + 2] = Scope(vars(scope[words[place + 1]])), []
    flags = [word for word in words if word.startswith("-") and word != "-regexp"]
    file, *patterns = [word for word in words if word not in flags] or ["matlab.mat"]
    names = []
    for pattern in (
        [patterns] if patterns[:1] in ([], ["-regexp"]) else [[each] for each in patterns]
    ):
        found = _matching(scope, pattern)
        if pattern and not found:
            raise ValueError(f"There is no variable {pattern[-1]} to save.")
        is_named = len(pattern) == 1 and pattern[0].isidentifier()
        names += [name for name in found if is_named or files.can_be_saved(scope[name])]
    matfiles.write_file(file, flags, {name: scope[name] for name in names})


@command
def narginchk(scope: Scope, least: Any, most: Any) -> None:
    """Stop unless the function was given from `least` to `most` arguments."""
    error(nargchk(least, most, scope["nargin"]))


@command
def nargoutchk(scope: Scope, least: Any, most: Any) -> None:
    """Stop unless the function was asked for from `least` to `most` outputs."""
    error(nargchk(least, most, scope["nargout"]).replace("input", "output"))


@export(acts=True)
def str2func(text: Any) -> Any:
    """The handle of a function's name, or of an anonymous function's text."""
    text = as_text(text).strip()
    if not re.match(r"@\s*\(", text):
        return function_named(text.removeprefix("@"))
    return session.current().finder.evaluate(Scope(), text, 1)


@export(acts=True)
def inline(formula: Any, *parameters: Any) -> Any:
    """A function of a formula. Unless they are given, its variables are taken in order of name."""
    return str2func(as_anonymous(as_text(formula), list(map(as_text, parameters))))


def as_anonymous(formula: str, parameters: list[str]) -> str:
    """``@(x) x.^2`` for ``inline('x.^2')``."""
    variables = set(re.findall(r"\b[A-Za-z]\w*+(?!\s*\()", formula)) - NOT_VARIABLES
    return f"@({', '.join(parameters or sorted(variables) or ['x'])}) {formula}"


@export(acts=True)
def mfilename(form: Any = "") -> str:
    """The name of the file that is running, or with ``'fullpath'`` its whole path."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        source = frame.f_globals.get(SOURCE)
        file = source.home if source else frame.f_globals.get("__file__")
        if file and not frame.f_globals.get("__name__", "").startswith("nntoolbox."):
            path = Path(file).absolute().with_suffix("")
            return str(path) if form else path.name
    return ""


@export(also="quit")
def exit(status: Any = 0, *options: Any) -> None:
    """End the run."""
    raise SystemExit(int(status) if not isinstance(status, str) else 0)
