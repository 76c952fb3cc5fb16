"""The variables of a script, or of a function that reaches them by name."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.language.cells import copy
from nntoolbox.matlab import session
from nntoolbox.matlab.calling import apply, invoke
from nntoolbox.matlab.console import show
from nntoolbox.matlab.conversions import UnsupportedError
from nntoolbox.matlab.errors import undefined


class Scope(dict[str, Any]):
    """Variables by name. A name that is none of them is looked up on the path when it is reached.

    Parameters
    ----------
    variables : dict, optional
        The first variables. One that is None was not passed.
    source : Source, optional
        The file whose code is running, since its own functions come first.
    calls : str
        The names that ported code calls as functions, and that must not become variables.
    functions : dict, optional
        Ported functions, by the names that text given to `eval` may use.
    is_base : bool
        Whether this is a ported script's, which `evalin` and `assignin` call 'base'.
    """

    def __init__(
        self,
        variables: Mapping[str, Any] | None = None,
        *,
        source: Any = None,
        calls: str = "",
        functions: Mapping[str, Any] | None = None,
        is_base: bool = False,
    ) -> None:
        super().__init__({k: v for k, v in (variables or {}).items() if v is not None})
        self.source, self.calls, self.functions = source, calls.split(), functions or {}
        self.links: dict[str, tuple[dict[str, Any], str]] = {}
        # Whether code that is running here changes variables in place, and so needs them unshared.
        self.is_changing = True
        if is_base:
            session.current().finder.base = self

    def __missing__(self, name: str) -> Any:
        raise undefined(name, is_call=False, variables=self)

    def names(self) -> list[str]:
        """The variables that a user has made."""
        return sorted(n for n in {*self, *self.links} - {"nargin", "nargout"} if n in self)

    def value(self, name: str, nargout: int = 1) -> Any:
        """``name``: a variable, or else a call with no arguments."""
        if name not in self:
            return self._call(name, None, nargout)
        if nargout > 1:
            raise ValueError(f"{name} is one value, not {nargout}.")
        return self[name]

    def apply(self, name: str, /, *arguments: Any, nargout: int = 1, **names: Any) -> Any:
        """``name(arguments)``: an index into a variable, or else a call."""
        if name in self:
            return apply(self[name], *arguments, nargout=nargout)
        return self._call(name, arguments, nargout, **names)

    def _call(self, name: str, arguments: Any, count: int, **names: Any) -> Any:
        if name in self.functions:
            return invoke(self.functions[name], arguments or (), count)
        return session.current().finder.call(name, self.source, arguments, count, self, **names)

    def mention(self, name: str, is_shown: bool) -> None:
        """A name alone, as a statement."""
        if name not in self:
            self.answer(self._call(name, None, 0), is_shown)
        elif is_shown:
            show(name, self[name])

    def answer(self, value: Any, is_shown: bool) -> None:
        """Keep what a statement gave, if anything, as ``ans``."""
        if value is not None:
            self["ans"] = value
            if is_shown:
                show("ans", value)

    def own(self, *names: str) -> None:
        """Take a copy of these variables, so that they can be changed in place."""
        for name in names:
            if name in self and name not in self.links:
                self[name] = copy(self[name])

    def captured(self, *names: str) -> "Scope":
        """What an anonymous function keeps: a copy of those of `names` that are variables."""
        kept = {name: copy(self[name]) for name in names if name in self}
        return Scope(kept, source=self.source, functions=self.functions)

    def link(self, keys: Mapping[str, str]) -> None:
        """``global`` or ``persistent``: keep these variables in the session, under these keys."""
        store = session.current().globals
        for name, key in keys.items():
            store.setdefault(key, copy(self.get(name, np.empty((0, 0)))))
            self._link(name, store, key)

    def share(self, outer: "Scope", *names: str) -> None:
        """Use these variables of the function that this one is nested in."""
        for name in names:
            self._link(name, outer, name)

    def _link(self, name: str, store: dict[str, Any], key: str) -> None:
        self.pop(name, None)
        self.links[name] = store, key
        self.__class__ = _LinkedScope  # Only now must each access look, which is five times slower.

    def discard(self, name: str) -> None:
        """``clear name``. A global variable lives on in the session."""
        store, key = self.links.get(name, (self, name))
        if isinstance(store, Scope) and store is not self:
            store.discard(key)
        else:
            self.links.pop(name, None)
            self.pop(name, None)

    def check(self) -> None:
        """Refuse to go on if a variable now hides a function that ported code calls."""
        if hidden := [name for name in self.calls if name in self]:
            raise UnsupportedError(
                f"{hidden[0]} has become a variable, but this code was ported to call it as a "
                "function. Rename the variable, or use nntoolbox run."
            )


class _LinkedScope(Scope):
    def __getitem__(self, name: str) -> Any:
        if name in self.links and name in self:
            store, key = self.links[name]
            return store[key]
        return super().__getitem__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.links:
            store, key = self.links[name]
            store[key] = value
        else:
            super().__setitem__(name, value)

    def __contains__(self, name: object) -> bool:
        if link := self.links.get(name):  # type: ignore[call-overload]
            return link[1] in link[0]
        return super().__contains__(name)

    def get(self, name: str, default: Any = None) -> Any:  # type: ignore[override]
        return self[name] if name in self else default  # noqa: SIM401
