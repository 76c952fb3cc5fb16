"""Values as lines of text, laid out as MATLAB's classic command window does."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.language.picking import at
from nntoolbox.language.structs import listing, struct
from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import (
    class_name,
    doubles,
    field_names,
    is_pandas,
    is_table,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.registry import RECORDS

CONSOLE_WIDTH = 80
LONGEST_FIELD = 10  # The elements of a row that a struct shows in full.
INTEGER_WIDTHS = {1: 5, 2: 7, 4: 12, 8: 21}  # By the bytes of the class.


class Style(NamedTuple):
    """The digits of a format, and the widths of its columns."""

    decimals: int
    significant: int
    fixed_width: int
    exponent_width: int
    fixed_below: float


SHORT = Style(4, 5, 10, 13, 1000)
LONG = Style(15, 15, 20, 26, 100)
LONG_SINGLE = Style(7, 7, 12, 16, 100)


def _layout(array: Array) -> tuple[str, int, int]:
    """The format of one number, the width of a column, and the power of ten taken out."""
    name = session.current().display["style"]
    if array.dtype.kind in "iu":
        return ".0f", INTEGER_WIDTHS[array.itemsize], 0
    if name == "bank" and array.dtype != bool:
        return ".2f", 14, 0
    finite = doubles(array)[np.isfinite(array)]
    largest = np.abs(finite).max(initial=0)
    if (finite % 1 == 0).all() and largest < 1e9:
        return ".0f", 6 if largest < 1000 else 12, 0
    style = SHORT if name.startswith("short") else LONG if array.itemsize == 8 else LONG_SINGLE
    if name in ("shortg", "longg"):
        return f".{style.significant}g", style.exponent_width, 0
    is_ordinary = 0.001 < largest < style.fixed_below
    if name in ("shorte", "longe") or (array.size == 1 and not is_ordinary):
        return f".{style.decimals}e", style.exponent_width, 0
    scale = 0 if is_ordinary else math.floor(math.log10(largest))
    if scale < 0:
        scale = min(max(scale + 1, -300), -3)
    return f".{style.decimals}f", style.fixed_width, scale


def _spelt(number: float, form: str) -> str:
    return f"{number:{form}}".replace("inf", "Inf").replace("nan", "NaN") if number else "0"


def _matrix_lines(array: Array) -> list[str]:
    form, width, scale = _layout(array)
    scaled = doubles(array) / 10.0**scale
    lines = [f"   1.0e{scale:+03d} *", ""] if scale else []
    count, most = array.shape[1], CONSOLE_WIDTH // width
    for first in range(0, count, most):
        last = min(first + most, count)
        if count > most:
            which = f"Column {last}" if last == first + 1 else f"Columns {first + 1} through {last}"
            lines += ["", f"  {which}", ""] if first else [f"  {which}", ""]
        for row in scaled[:, first:last].tolist():
            lines.append("".join(f" {_spelt(number, form):>{width - 1}}" for number in row))
    return lines


def _brief(value: Any, longest: int = 1) -> str:
    """A value inside a cell, where a row longer than `longest` shows only its size and class."""
    shape, name = shape_of(value), class_name(value)
    if isinstance(value, str):
        return f'"{value}"' if name == "string" else f"'{value}'"
    if name == "function_handle":
        return "@" + RECORDS["func2str"].function(value).removeprefix("@")
    if name == "categorical" and shape == (1, 1):
        return str(value)
    if name != "table" and as_array(value).dtype.kind in "bfiu":
        array = as_array(value)
        if shape == (0, 0) or (shape == (1, array.size) and 0 < array.size <= longest):
            return f"[{' '.join(_matrix_lines(as_array(x))[0].strip() for x in array.flat)}]"
    if name == "cell":
        return "{}" if shape == (0, 0) else f"{{{dimensions(shape)} cell}}"
    return f"[{dimensions(shape)} {name}]"


def _field(value: Any) -> str:
    """A value inside a struct, which has room for a short row."""
    text = _brief(value, LONGEST_FIELD)
    if isinstance(value, cell):
        if value.shape[0] == 1 and 0 < len(value) <= LONGEST_FIELD:
            items = "{" + "  ".join(map(_brief, value)) + "}"
            return items if len(items) < CONSOLE_WIDTH - 20 else text
    elif shape_of(value) == (1, 1) and " " not in text and text.startswith("["):
        return text[1:-1]
    return text


def _padded(text: str, width: int) -> str:
    """Brackets keep to the edges of a column, and their contents to the right."""
    if text in ("[]", "{}"):
        return text.rjust(width)
    return text[0] + text[1:].rjust(width - 1) if text.startswith(("[", "{")) else text.ljust(width)


def _side_by_side(columns: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in columns]
    rows = zip(*columns, strict=True)
    return ["    " + "    ".join(map(_padded, row, widths)).rstrip() for row in rows]


def _table_column(name: str, column: Any) -> list[str]:
    rows = (at(column)[k + 1, :] for k in range(shape_of(column)[0]))
    return [name, *(_field(row[1] if isinstance(row, cell) else row) for row in rows)]


def lines_of(value: Any) -> list[str]:
    """The lines that show a value of at most two dimensions; none if it is empty."""
    if not all(shape_of(value)):
        return []
    if is_pandas(value):  # From report and its kin. It counts as a matrix, but shows its labels.
        return value.to_string().splitlines()
    if is_table(value):
        return _side_by_side([_table_column(name, value[name]) for name in value])
    array, name = as_array(value), class_name(value)
    if name == "char":
        return text_rows(value)
    if array.dtype != object:
        return _matrix_lines(array)
    if name in ("cell", "string", "categorical", "function_handle"):
        return _side_by_side([list(map(_brief, column)) for column in array.T])
    if name != "struct":
        return str(value).splitlines()
    if not field_names(value):
        return [f"{dimensions(array.shape)} struct array with no fields."]
    if isinstance(value, struct):
        return listing({field: _field(value[field]) for field in value}).splitlines()
    heading = f"{dimensions(array.shape)} struct array with fields:"
    return [heading, "", *(f"    {field}" for field in field_names(value))]
