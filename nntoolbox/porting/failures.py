"""Tell of an error or a warning in MATLAB's terms, at its line of the .m file."""

import contextlib
import sys
import traceback
import warnings
from collections.abc import Iterator
from types import FrameType
from typing import Any

from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import quiet_throughout
from nntoolbox.matlab.errors import SOURCE, explained
from nntoolbox.porting.nodes import VARIABLE
from nntoolbox.porting.scope import Scope
from nntoolbox.porting.syntax import TEXT_FILE, Place, PortError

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


@contextlib.contextmanager
def running() -> Iterator[None]:
    """Let MATLAB code run in the current session. Whatever fails is a `ScriptError`."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, DEEPEST_CALLS))
    session.current().finder.refresh()
    try:
        with quiet_throughout(), _warnings_placed():
            yield
    except ScriptError:
        raise
    except PortError as failure:
        raise ScriptError(str(failure).replace(f"{TEXT_FILE}:", "Line ")) from None
    except Exception as failure:
        raise _described(failure) from failure
    finally:
        sys.setrecursionlimit(limit)


def failed_scope(failure: BaseException) -> Scope | None:
    """The variables of the innermost function or script of the user's that `failure` left."""
    steps = traceback.walk_tb((failure.__cause__ or failure).__traceback__)
    frames = [f for f, _ in steps if SOURCE in f.f_globals and f.f_code.co_name != "<lambda>"]
    if not frames:
        return None
    names = frames[-1].f_locals
    plain = {name[1:]: value for name, value in names.items() if name[0] == VARIABLE}
    scopes = (value for value in names.values() if isinstance(value, Scope))
    return next(scopes, Scope(plain, source=frames[-1].f_globals[SOURCE]))


def _place(frame: FrameType, line: int) -> Place | None:
    source = frame.f_globals.get(SOURCE)
    return Place(source.file.path, line) if source and source.file.path != TEXT_FILE else None


def _described(failure: Exception) -> ScriptError:
    seen = explained(failure)
    steps = [
        step for step in traceback.walk_tb(failure.__traceback__) if SOURCE in step[0].f_globals
    ]
    places: list[Any] = list(filter(None, (_place(*step) for step in steps)))
    if steps and not _place(*steps[0]) and len(steps[0][0].f_globals[SOURCE].file.lines) > 1:
        places.insert(0, f"Line {steps[0][1]}")  # Of a cell, or of other text.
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
