"""A sheet of cells, as both text files and workbooks give it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Indices, Matrix
from nntoolbox.language.memory import require_memory

Mask = NDArray[np.bool_]
CORNER = r"\$?([A-Z]{0,3})\$?([1-9]\d{0,8})?"
AREA = re.compile(rf"{CORNER}(?:(?::|\.\.){CORNER})?", re.IGNORECASE | re.ASCII)
# What people and programs write for a missing number.
MISSING = frozenset(("na", "n/a", "#n/a", "nan", "null", "none", "?", "-"))
# Text that a person would read as a number: 1,234.5 or 1 234 or 12% or $5. A date is not.
LOOKS_NUMERIC = re.compile(
    r"(?!\d+\.\d+\.(?:\d\d|\d{4})$)\s*[-+−($€£]{0,2} ?[.,]?\d[\d.,;'’\s]*(?:[eE][-+]?\d+)?[%)€£]?"
)


@dataclass
class Grid:
    """Cells that hold a number, text or nothing."""

    values: Matrix  # NaN where there is no number.
    is_number: Mask
    texts: dict[tuple[int, int], str]
    lines: Indices  # Where each row is in the file, counting from 1.
    widths: Indices  # How many cells each row has there, empty ones included.
    skipped: Sequence[int] = ()  # The lines of a text file that have nothing at all.

    @staticmethod
    def from_rows(rows: list[list[Any]], lines: Iterable[int]) -> "Grid":
        """Lay out rows of any lengths, in which an empty cell is ''. It uses them up."""
        shape = len(rows), max(map(len, rows), default=0)
        require_memory(9.0 * shape[0] * shape[1], "This table", "Check its longest row.")
        places = np.fromiter(lines, np.intp), np.fromiter(map(len, rows), np.intp)
        grid = Grid(np.full(shape, np.nan), np.zeros(shape, bool), {}, *places)
        for i, row in enumerate(rows):
            grid.is_number[i, : len(row)] = True
            for j in [j for j, item in enumerate(row) if type(item) is str]:
                if row[j]:
                    grid.texts[i, j] = row[j]
                row[j], grid.is_number[i, j] = np.nan, False
            grid.values[i, : len(row)] = row
        return grid

    def part(self, rows: slice, columns: slice = slice(None)) -> "Grid":
        """The cells in these rows and columns."""
        down, across = range(len(self.values))[rows], range(self.values.shape[1])[columns]
        texts = {
            (i - down.start, j - across.start): text
            for (i, j), text in self.texts.items()
            if i in down and j in across
        }
        values, is_number = self.values[rows, columns], self.is_number[rows, columns]
        widths = (self.widths[rows] - across.start).clip(0, len(across))
        return Grid(values, is_number, texts, self.lines[rows], widths, self.skipped)

    def area(self, rows: slice, columns: slice) -> "Grid":
        """As `part`, but `rows` counts the lines of the file, of which blank ones have no row."""
        limits = [rows.start or 0, np.iinfo(np.intp).max if rows.stop is None else rows.stop]
        return self.part(slice(*np.searchsorted(self.lines - 1, limits).tolist()), columns)

    @property
    def is_text(self) -> Mask:
        """Where there is text."""
        mask = np.zeros(self.values.shape, bool)
        for place in self.texts:
            mask[place] = True
        return mask

    @property
    def is_filled(self) -> Mask:
        """Where there is anything."""
        return self.is_number | self.is_text

    @property
    def numeric_columns(self) -> Mask:
        """Which columns have a number."""
        return np.logical_or.reduce(self.is_number, axis=0)

    def text_items(self) -> NDArray[np.object_]:
        """The text of each cell, or ''."""
        items = np.full(self.values.shape, "", object)
        for place, text in self.texts.items():
            items[place] = text
        return items


def bounds(mask: Mask) -> tuple[slice, slice]:
    """The smallest rectangle that holds every true cell."""
    if not mask.any():
        return slice(0, 0), slice(0, 0)
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


def read_area(text: Any) -> tuple[slice, slice]:
    """The rows and columns of a range such as 'D21:P32', 'A1..B7', 'B:C', '2:9' or 'B2'."""
    match = AREA.fullmatch(text.replace(" ", "")) if isinstance(text, str) else None
    if match:
        left, top, right, bottom = match.groups()
        if right is None:
            right, bottom = left, top
        if (left or top) and (bool(left), bool(top)) == (bool(right), bool(bottom)):
            rows = [int(top), int(bottom)] if top else []
            return _span(rows), _span([_column(left), _column(right)] if left else [])
    raise ValueError(f"{text!r} is not a range of cells. Write it as 'D21:P32', 'B:C' or '2:9'.")


def cell_name(row: int, column: int) -> str:
    """'B3' for row 2 and column 1."""
    letters = ""
    while column >= 0:
        letters, column = chr(65 + column % 26) + letters, column // 26 - 1
    return f"{letters}{row + 1}"


def _column(letters: str) -> int:
    return sum(26**k * (ord(letter) - 64) for k, letter in enumerate(letters.upper()[::-1]))


def _span(ends: list[int]) -> slice:
    return slice(min(ends) - 1, max(ends)) if ends else slice(None)
