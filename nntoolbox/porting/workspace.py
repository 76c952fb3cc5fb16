"""Run MATLAB code from Python."""

import contextlib
import os
import re
import sys
import traceback
import warnings
from collections.abc import Iterator
from types import FrameType
from typing import Any

import numpy as np

from nntoolbox.files.paths import find_file
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array, as_value
from nntoolbox.language.structs import struct
from nntoolbox.language.tables import as_table
from nntoolbox.matlab.errors import SOURCE, explained
from nntoolbox.matlab.session import Session
from nntoolbox.porting.sources import TEXT_FILE, Finder
from nntoolbox.porting.syntax import Place, PortError

MOST_CALLERS = 5
DEEPEST_CALLS = 3000  # Python's frames, for MATLAB's 500 calls.


class ScriptError(RuntimeError):
    """MATLAB code failed. The message starts with the line of the .m file, if there is one.

    Attributes
    ----------
    identifier : str
        MATLAB's name for the error, or '' if it has none.
    """

    identifier = ""


class Workspace:
    """MATLAB's base workspace, with a path, global variables and open files of its own.

    Values are copied on their way in and out, so the caller's arrays are never changed. A list or
    a 1-D array is a row, whole numbers are doubles, and a dict is a struct.

    Parameters
    ----------
    **variables
        The first variables.

    Examples
    --------
    >>> from nntoolbox.porting import Workspace
    >>> ws = Workspace(x=[3, 1, 2])
    >>> ws.eval("x(end + 1) = 0; [y, order] = sort(x);")
    >>> ws["order"]
    array([[4., 2., 3., 1.]])
    >>> ws.call("max", ws["x"], nargout=2)
    (3.0, 1.0)
    """

    def __init__(self, /, **variables: Any) -> None:
        self.session = Session()
        self._finder = self.session.finder = Finder(self.session)
        self._scope = self._finder.base
        self._scope.is_changing = False
        for name, value in variables.items():
            self[name] = value

    @property
    def encoding(self) -> str | None:
        """The encoding of .m files. By default it is found in each."""
        return self._finder.encoding

    @encoding.setter
    def encoding(self, name: str | None) -> None:
        self._finder.encoding = name

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(
                f"There is no variable {name!r}. There are: {', '.join(self) or 'none'}."
            )
        # Variables may share a value. Unshared, it is the caller's to change.
        self._scope.own(name)
        return self._scope[name]

    def __setitem__(self, name: str, value: Any) -> None:
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
            raise ValueError(f"{name!r} is not a MATLAB name: a letter, then letters, digits or _.")
        self._scope[name] = from_python(value)

    def __delitem__(self, name: str) -> None:
        self._scope.discard(name)

    def __contains__(self, name: str) -> bool:
        return name in self._scope

    def __iter__(self) -> Iterator[str]:
        return iter(self._scope.names())

    def keys(self) -> list[str]:
        """The names of the variables, so that ``dict(ws)`` gives them all."""
        return list(self)

    def eval(self, text: str, nargout: int = 0) -> Any:
        """Run statements, or with `nargout` give so many outputs of an expression."""
        with self._running():
            return self._finder.evaluate(self._scope, text, nargout)

    def run(self, path: str | os.PathLike[str]) -> None:
        """Run a script in its own folder, as MATLAB's ``run`` does."""
        file = find_file(path, ".m")
        with self._running():
            self._finder.run(self._scope, file)

    def call(self, name: str, /, *arguments: Any, nargout: int = 1) -> Any:
        """Call a function on the path, a built-in, or a handle that a variable holds."""
        given = [from_python(each) for each in arguments]
        with self._running():
            return self._scope.apply(name, *given, nargout=nargout)

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, DEEPEST_CALLS))
        self._finder.refresh()
        try:
            with self.session.active(), np.errstate(all="ignore"), _warnings_placed():
                yield
        except PortError as failure:
            raise ScriptError(str(failure).removeprefix(f"{TEXT_FILE}:")) from None
        except Exception as failure:
            raise _described(failure) from failure
        finally:
            sys.setrecursionlimit(limit)


def from_python(value: Any) -> Any:
    """A MATLAB value that shares nothing with `value`."""
    if isinstance(value, dict) or type(value) is struct:
        fields = value if isinstance(value, dict) else vars(value)
        return struct({name: from_python(each) for name, each in fields.items()})
    if isinstance(value, list | tuple) and any(isinstance(each, str | dict) for each in value):
        return cell(list(map(from_python, value)))
    if type(value).__name__ == "DataFrame":
        return copy(as_table(value))
    if value is None or isinstance(value, int | list | tuple | range) or hasattr(value, "dtype"):
        return copy(as_value(as_array([] if value is None else value)))
    return copy(value)


def _place(frame: FrameType, line: int) -> Place | None:
    source = frame.f_globals.get(SOURCE)
    return Place(source.file.path, line) if source and source.file.path != TEXT_FILE else None


def _described(failure: Exception) -> ScriptError:
    seen = explained(failure)
    places = list(
        filter(None, (_place(*step) for step in traceback.walk_tb(failure.__traceback__)))
    )
    callers = [f"  called from {place}" for place in places[-2::-1][:MOST_CALLERS]]
    error = ScriptError("\n".join([f"{places[-1]}: {seen}" if places else str(seen), *callers]))
    error.identifier = getattr(seen, "identifier", "")
    return error


@contextlib.contextmanager
def _warnings_placed() -> Iterator[None]:
    """Show each warning with the line of the .m file that led to it."""

    def show(message: Any, *_: Any, **__: Any) -> None:
        places = (_place(*step) for step in traceback.walk_stack(sys._getframe()))
        place = next(filter(None, places), None)
        print(f"{place}: Warning: {message}" if place else f"Warning: {message}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield
