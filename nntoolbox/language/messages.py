"""Pieces that errors and warnings share."""

import difflib
import sys
import warnings
from collections.abc import Iterable, Sequence
from types import FrameType


class ToolboxWarning(UserWarning):
    """The call went through, but probably does not do what its author meant."""


def warn(message: str) -> None:
    """Issue a `ToolboxWarning` that points at the user's own line."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith("nntoolbox."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ToolboxWarning, stacklevel=level)


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return " Did you mean 'x'?" for the known name nearest to `name`, or "" if none is near."""
    spelling = {candidate.lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.lower(), spelling, n=1, cutoff=0.75)
    return f" Did you mean {spelling[nearest[0]]!r}?" if nearest else ""


def transposing_hint(p: Sequence[int], t: Sequence[int]) -> str:
    """What to add where inputs and targets of these shapes differ in their number of samples."""
    for names, down, across in ("P and T", 0, 0), ("P", 0, 1), ("T", 1, 0):
        if p[down] == t[across] and p[down] > 1:
            return f" If the rows of {names} are the samples, transpose {names}."
    return ""


def dimensions(shape: Sequence[int]) -> str:
    """Write a shape as MATLAB does: 2x30."""
    return "x".join(map(str, shape))


def misfit(left: str, right: str, sign: str) -> str:
    """Why matrices of these sizes cannot be multiplied or divided."""
    return (
        f"The sizes {left} and {right} do not fit the matrix operator {sign}. "
        f"To work element by element, write .{sign}"
    )
