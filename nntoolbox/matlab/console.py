"""Values on the console, laid out as MATLAB's classic command window does."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import listing, struct, summary
from nntoolbox.matlab import session
from nntoolbox.matlab.registry import RECORDS, export, helper
from nntoolbox.matlab.values import (
    choice,
    class_name,
    doubles,
    is_table,
    is_text,
    shape_of,
    text_rows,
)

CONSOLE_WIDTH = 80
STYLES = ("short", "long", "shortg", "longg", "shorte", "longe", "bank")


@export
def format_(*words: Any) -> None:
    """Choose how values are shown: ``short``, ``long``, with ``g`` or ``e``; ``compact``."""
    if not words:
        session.current().display.update(style="short", spacing="loose")
        return
    word = choice("format", "".join(words), *STYLES, "loose", "compact")
    session.current().display["style" if word in STYLES else "spacing"] = word


def _layout(array: Array) -> tuple[str, int, int]:
    """The format of one number, the width of a column, and the power of ten taken out."""
    style = session.current().display["style"]
    decimals = 15 if style.startswith("long") else 4
    finite = array[np.isfinite(array)]
    largest = np.abs(finite).max(initial=0)
    if style == "bank":
        return ".2f", 14, 0
    if (finite % 1 == 0).all() and largest < 1e9:
        return ".0f", 6 if largest < 1000 else 12, 0
    if style.endswith("g") and style != "long":
        return f".{min(decimals + 1, 15)}g", decimals + 9, 0
    ordinary = 0.001 <= largest < (1000 if decimals == 4 else 100)
    if style.endswith("e") or (array.size == 1 and not ordinary):
        return f".{decimals}e", decimals + 9, 0
    scale = 0 if ordinary else math.floor(math.log10(largest)) + int(largest < 1)
    return f".{decimals}f", 10 if decimals == 4 else 20, max(scale, -300)


def _matrix_lines(value: Any) -> list[str]:
    array = doubles(value)
    form, width, scale = _layout(array)
    if as_array(value).dtype.kind in "iu":
        width = len(f"{np.abs(array).max():.0f}") + 2

    def shown(number: float) -> str:
        text = f"{number / 10.0**scale:{form}}" if number else "0"
        return text.replace("inf", "Inf").replace("nan", "NaN").rjust(width)

    lines = [f"   1.0e{scale:+03d} *", ""] if scale else []
    count, most = array.shape[1], CONSOLE_WIDTH // width
    for first in range(0, count, most):
        last = min(first + most, count)
        if count > most:
            which = f"Column {last}" if last == first + 1 else f"Columns {first + 1} through {last}"
            lines += [*[""] * (first > 0), f"  {which}", ""]
        lines += ["".join(map(shown, row)) for row in array[:, first:last].tolist()]
    return lines


def _brief(value: Any) -> str:
    """A value inside a cell."""
    if isinstance(value, str):
        return f"'{value}'"
    shape = as_array(value).shape
    if shape == (1, 1) and as_array(value).dtype != object:
        return f"[{_matrix_lines(value)[0].strip()}]"
    brackets = "{}" if isinstance(value, cell) else "[]"
    size = "" if shape == (0, 0) else f"{dimensions(shape)} {class_name(value)}"
    return brackets[0] + size + brackets[1]


def _table_lines(texts: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return [
        "".join(f"    {text:{w}}" for text, w in zip(row, widths, strict=True)).rstrip()
        for row in texts
    ]


def _lines(value: Any) -> list[str]:
    if is_table(value):
        rows = RECORDS["table2cell"].function(value).items
        return _table_lines(
            [list(value), *([_brief(item).strip("[]") for item in row] for row in rows)]
        )
    array = as_array(value)
    if is_text(value):
        return text_rows(value) if array.size else []
    if not array.size:
        return []
    if isinstance(value, cell):
        return _table_lines([list(map(_brief, row)) for row in array])
    if array.dtype != object:
        return _matrix_lines(value)
    if class_name(value) == "string":
        return _table_lines([[f'"{text}"' for text in row] for row in array])
    if isinstance(value, struct):
        return listing({name: summary(value[name]) for name in value}).splitlines()
    if class_name(value) == "struct":
        heading = f"{dimensions(array.shape)} struct array with fields:"
        return [heading, *(f"    {name}" for name in array.flat[0])]
    if class_name(value) == "function_handle":
        return [f"    @{value.__name__}"]
    return str(value).splitlines()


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
    if len(shape_of(value)) > 2:
        _pages(as_array(value), "")
    elif isinstance(value, str):
        print(value)
    else:
        _print(_lines(value))


@helper
def show(name: str, value: Any) -> None:
    """Print a value under its name, as a statement without a semicolon does."""
    if value is None:
        return
    shape = shape_of(value)
    if len(shape) > 2 and all(shape):
        return _pages(as_array(value), name)
    empty = "     {}" if isinstance(value, cell) else "     ''" if is_text(value) else "     []"
    if shape != (0, 0):
        empty = f"   Empty matrix: {'-by-'.join(map(str, shape))}"
    return _print(["", f"{name} =", "", *(_lines(value) or [empty]), ""])


@export
def celldisp(value: Any, name: str = "ans") -> None:
    """Print each item of a cell."""
    for k, item in enumerate(value):
        row, column = k % value.shape[0] + 1, k // value.shape[0] + 1
        show(f"{name}{{{k + 1 if 1 in value.shape else f'{row},{column}'}}}", item)


@export
def display(value: Any) -> None:
    """Print a value as `disp` does."""
    disp(value)
