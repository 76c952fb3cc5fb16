"""Showing values on the console."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import (
    choice,
    class_name,
    is_pandas,
    is_text,
    shape_of,
)
from nntoolbox.matlab.layout import lines_of
from nntoolbox.matlab.registry import export, helper

SPACINGS = ("loose", "compact")
STYLES = ("short", "long", "shortg", "longg", "shorte", "longe", "bank")


@export
def format_(*words: Any) -> None:
    """Choose how values are shown: ``short``, ``long``, with ``g`` or ``e``; ``compact``."""
    display = session.current().display
    spacings = [given.lower() for given in words if given.lower() in SPACINGS]
    style = "".join(given for given in words if given.lower() not in SPACINGS)
    if style.lower() == "default" or not words:
        display.update(style="short", spacing="loose")
    elif style:
        display["style"] = choice("format", style, *STYLES)
    if spacings:
        display["spacing"] = spacings[-1]


def _print(lines: list[str]) -> None:
    if kept := [line for line in lines if line or session.current().display["spacing"] == "loose"]:
        print("\n".join(kept))


def _pages(array: Array, name: str) -> None:
    for backwards in np.ndindex(array.shape[:1:-1]):
        place = backwards[::-1]
        show(f"{name}(:,:,{','.join(str(k + 1) for k in place)})", array[(..., *place)])


@export
def disp(value: Any) -> None:
    """Print a value without its name.

    Examples
    --------
    >>> disp([[1, 0.5], [0, -2]])
        1.0000    0.5000
             0   -2.0000
    """
    if isinstance(value, str):
        print(value)
    elif len(shape_of(value)) > 2 and all(shape_of(value)):
        _pages(as_array(value), "")
    elif is_pandas(value):
        _print(lines_of(value))
    elif is_text(value):  # Its blank rows stay, even in the compact format.
        print("".join(f"{row}\n" for row in lines_of(value)), end="")
    else:
        lines = lines_of(value)
        _print([*lines, ""] if lines and class_name(value) in ("struct", "table") else lines)


def _emptiness(value: Any) -> str:
    """What stands for a value without elements."""
    shape, name = shape_of(value), class_name(value)
    lengths = "-by-".join(map(str, shape))
    if name in ("struct", "table"):
        return f"{dimensions(shape)} empty {'struct array' if name == 'struct' else name}"
    if shape == (0, 0):
        return "     " + {"cell": "{}", "char": "''"}.get(name, "[]")
    noun = {"cell": "cell array", "char": "string"}.get(name, "matrix")
    return f"   Empty {noun if len(shape) == 2 else 'array'}: {lengths}"


@helper
def show(name: str, value: Any) -> None:
    """Print a value under its name, as a statement without a semicolon does."""
    if value is None:
        return
    shape = shape_of(value)
    if len(shape) > 2 and all(shape):
        _pages(as_array(value), name)
    else:
        _print(["", f"{name} =", "", *(lines_of(value) or [_emptiness(value)]), ""])


@export(needs_names=True)
def celldisp(value: Any, name: str = "", *, names: Sequence[str] = ("",)) -> None:
    """Print each item of a cell, under `name` or that of its variable."""
    if not isinstance(value, cell):
        raise TypeError(f"celldisp needs a cell, not a {class_name(value)}.")
    for k, item in enumerate(value):
        column, row = divmod(k, value.shape[0])
        place = k + 1 if 1 in value.shape else f"{row + 1},{column + 1}"
        label = f"{name or names[0] or 'ans'}{{{place}}}"
        if isinstance(item, cell):
            celldisp(item, label)
        else:
            show(label, item)


@export(needs_names=True)
def display(value: Any, *, names: Sequence[str] = ("",)) -> None:
    """Print a variable under its name, and any other value as `disp` does."""
    if names[0]:
        show(names[0], value)
    else:
        disp(value)
