"""Run MATLAB code from Python."""

import contextlib
import os
import re
from collections.abc import Iterator
from typing import Any

from nntoolbox.files.paths import find_file
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array, as_value
from nntoolbox.language.structs import struct
from nntoolbox.language.tables import as_table
from nntoolbox.matlab.session import Session
from nntoolbox.porting import prompt
from nntoolbox.porting.commands import COMMANDS
from nntoolbox.porting.failures import failed_scope, running
from nntoolbox.porting.loader import Finder
from nntoolbox.porting.path import SUFFIXES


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
        file = find_file(path, *SUFFIXES)
        with self._running():
            self._finder.run(self._scope, file)

    def call(self, name: str, /, *arguments: Any, nargout: int = 1) -> Any:
        """Call a function on the path, a built-in, or a handle that a variable holds."""
        given = [from_python(each) for each in arguments]
        with self._running():
            return self._scope.apply(name, *given, nargout=nargout)

    def interact(self, failure: BaseException | None = None) -> int:
        """Offer a ``>>`` prompt until its input ends. Give 1 if that is a pipe and a line failed.

        After a `failure` inside a function, the prompt is first among that function's variables.
        """
        with self.session.active():
            if failure:
                prompt.report(failure, self._scope)
                if (inner := failed_scope(failure)) is not None and inner is not self._scope:
                    with contextlib.suppress(prompt.Quit):
                        prompt.converse(inner, "K>> ")
            return max(prompt.converse(self._scope, ">> "), int(bool(failure)))

    def reaches_by_name(self, words: set[str]) -> bool:
        """Whether code made of these words may use variables that it does not name."""
        self._finder.refresh()
        is_users = (self._finder.folders.file(word, None) for word in words)
        return bool(words & COMMANDS.keys()) or self._finder.is_meddling or any(is_users)

    @contextlib.contextmanager
    def watched(self) -> Iterator[dict[str, Any]]:
        """Give the variables that the block sets, and None for each cleared. None stays here."""
        scope, changes = self._scope, dict[str, Any]()
        before = dict(dict.items(scope))
        try:
            yield changes
        finally:
            changes |= dict.fromkeys(before)
            for name in self:
                # A statement takes its own copy of a variable before it changes a part.
                if name in before and scope[name] is before[name]:
                    del changes[name]
                else:
                    changes[name] = self[name]
            scope.clear()

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        with self.session.active(), running():
            yield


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
