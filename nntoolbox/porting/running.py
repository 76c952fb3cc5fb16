"""Translate a script, and run the translation."""

import contextlib
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from nntoolbox.porting import parsing
from nntoolbox.porting.program import Program, Translation
from nntoolbox.porting.syntax import Place, PortError

SOURCE = "<ported script>"
MOST_CALLERS = 5


class ScriptError(RuntimeError):
    """A script failed while running. The message starts with the line of the .m file."""


def translate(path: Path, encoding: str | None = None, release: str | None = None) -> Translation:
    """Translate the .m file at `path`, with the sibling files that it calls."""
    translation = Program(parsing.read(path, encoding), encoding, release).translate()
    _compiled(translation, path)
    return translation


def _compiled(translation: Translation, path: Path) -> CodeType:
    """Python has limits of its own, such as on loops within loops."""
    try:
        return compile(translation.text, SOURCE, "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        place = translation.places[(getattr(error, "lineno", None) or 1) - 1] or Place(path, 1)
        cause = getattr(error, "msg", "it is nested too deeply")
        raise PortError([(place, f"Python cannot take this: {cause}.")]) from None


def run(path: Path, encoding: str | None = None, release: str | None = None) -> dict[str, Any]:
    """Run the .m file at `path` in its own folder, as MATLAB's ``run`` does.

    Returns
    -------
    dict
        The variables of the translation when it ends.
    """
    translation = translate(path, encoding, release)
    if translation.needs:
        needs = ", ".join(translation.needs)
        raise ScriptError(
            f"{path}: This function needs arguments ({needs}). Call it from a script."
        )
    namespace: dict[str, Any] = {"__name__": "__main__"}
    with contextlib.chdir(path.parent), np.errstate(all="ignore"), _warnings_placed(translation):
        try:
            with contextlib.suppress(SystemExit):
                exec(_compiled(translation, path), namespace)
        except Exception as error:
            raise ScriptError(_explained(error, translation)) from error
    return namespace


def _explained(error: Exception, translation: Translation) -> str:
    places, step = [], error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == SOURCE:
            places.append(translation.places[step.tb_lineno - 1])
        step = step.tb_next
    cause = str(error) or type(error).__name__
    if isinstance(error, NameError) and "'" in cause:
        cause = f"The variable {cause.split(chr(39))[1].rstrip('_')} has not been set."
    *callers, place = places
    return "\n".join(
        [f"{place}: {cause}", *(f"  called from {p}" for p in callers[::-1][:MOST_CALLERS])]
    )


@contextlib.contextmanager
def _warnings_placed(translation: Translation) -> Iterator[None]:
    """Show each warning with the line of the .m file that led to it."""

    def show(message: Any, *_: Any, **__: Any) -> None:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != SOURCE:
            frame = frame.f_back
        place = f"{translation.places[frame.f_lineno - 1]}: " if frame else ""
        print(f"{place}Warning: {message}", file=sys.stderr)

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield
