"""What a MATLAB session remembers between statements, other than its variables."""

import contextlib
import contextvars
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from nntoolbox.files.paths import SEARCH_PATH


@dataclass
class Session:
    """Each `Workspace` has one. Ported programs, and code ported by hand, share a first one."""

    globals: dict[str, Any] = field(default_factory=dict)
    path: list[Path] = field(default_factory=list)
    files: dict[int, IO[str]] = field(default_factory=dict)
    display: dict[str, str] = field(default_factory=lambda: {"style": "short", "spacing": "loose"})
    stopwatch: float | None = None
    pauses: bool = True
    silenced: set[str] = field(default_factory=set)  # Identifiers of warnings, or 'all'.
    last_error: Any = None
    last_warning: tuple[str, str] = ("", "")
    # MATLAB shows a network in a window that is not a figure. So as not to become the current
    # figure, the latest diagrams are drawn only at the end.
    viewed: deque[Any] = field(default_factory=lambda: deque(maxlen=10))
    finder: Any = None  # What finds the user's functions by name, once there is one.
    graphics_defaults: dict[str, Any] = field(default_factory=dict)  # As 'linelinewidth'.
    given_axes: Any = None  # Those of a call such as plot(ax, ..), which do not become current.

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """Make this the session that built-in functions see."""
        token, path_token = _current.set(self), SEARCH_PATH.set(self.path)
        try:
            yield
        finally:
            _current.reset(token)
            SEARCH_PATH.reset(path_token)

    def path_changed(self) -> None:
        """Note that a name may now mean another function."""
        if self.finder is not None:
            self.finder.forget()


FIRST = Session(path=SEARCH_PATH.get())
_current = contextvars.ContextVar("session", default=FIRST)
current = _current.get
