"""`xlswrite`."""

import contextlib
import math
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files.grids import read_area
from nntoolbox.files.paths import replacing, target_file
from nntoolbox.language.arrays import as_count, as_matrix, as_number, is_absent
from nntoolbox.language.cells import cell

MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 1_048_576, 16_384, 1000


def xlswrite(filename: Any, matrix: Any, sheet: Any = None, cells: Any = None) -> None:
    """Write a matrix or a cell into a workbook, keeping the rest of its cells and sheets.

    Parameters
    ----------
    filename : str or Path
        The workbook. It is always written in the .xlsx format, even under the name .xls.
    matrix : array_like or cell
        Numbers, or a cell of numbers and text. NaN leaves a cell empty; text is never a formula.
    sheet : int or str, optional
        The sheet's number, counting from 1, or its name. It is added if it is not there.
        A string with a colon is the range instead.
    cells : str, optional
        The first cell, such as ``'B2'``, or a range that the data is cut to.

    Examples
    --------
    >>> xlswrite("results.xlsx", cell(["goal", "epochs"]))
    >>> xlswrite("results.xlsx", [0.01, 25], 1, "A2")
    >>> [num, txt] = xlsread("results.xlsx")
    >>> num[0, 1], txt
    (np.float64(25.0), {'goal', 'epochs'})
    """
    if isinstance(sheet, str) and ":" in sheet and is_absent(cells):
        sheet, cells = None, sheet
    rows, columns = read_area("A1" if is_absent(cells) else cells)
    top, left, items = rows.start or 0, columns.start or 0, _items(matrix)
    if not is_absent(cells) and ":" in cells:
        items = items[: rows.stop and rows.stop - top, : columns.stop and columns.stop - left]
    if top + len(items) > MOST_ROWS or left + items.shape[1] > MOST_COLUMNS:
        raise ValueError(f"A sheet has {MOST_ROWS} rows and {MOST_COLUMNS} columns. Use save.")

    path = target_file(filename, ".xlsx")
    if path.suffix.lower() not in (".xls", ".xlsx"):
        raise ValueError(f"xlswrite writes .xlsx and .xls, not {path.name}. For text use dlmwrite.")
    book = _opened(path)
    page = _sheet(book, sheet)
    for (i, j), item in np.ndenumerate(items):
        _put(page.cell(top + i + 1, left + j + 1), item)
    with replacing(path) as file:
        book.save(file)


def _items(matrix: Any) -> np.ndarray:
    if isinstance(matrix, str):
        return np.array([[matrix]], object)
    return matrix.items if isinstance(matrix, cell) else as_matrix(matrix, "The matrix")


def _opened(path: Path) -> Any:
    import openpyxl

    if not path.exists():
        book = openpyxl.Workbook()
        book.active.title = "Sheet1"
        return book
    # openpyxl would drop shapes and the results of formulas, and cannot read the old format.
    with contextlib.suppress(zipfile.BadZipFile, KeyError), path.open("rb") as file:
        drawn = any(name.startswith("xl/drawings") for name in zipfile.ZipFile(file).namelist())
        book = openpyxl.load_workbook(file)
        places = (place for page in book.worksheets for row in page.iter_rows() for place in row)
        if not (drawn or any(place.data_type == "f" for place in places)):
            return book
    raise ValueError(
        f"{path} has formulas or drawings, or is not in the .xlsx format, so writing would lose "
        "what it holds. Write to another name."
    )


def _sheet(book: Any, sheet: Any) -> Any:
    if isinstance(sheet, str) and sheet:
        if len(sheet) > 31 or set(sheet) & set("[]:*?/\\"):
            raise ValueError(
                f"A sheet's name has at most 31 characters, none of []:*?/\\: {sheet!r}"
            )
        found = [page for page in book.worksheets if page.title.lower() == sheet.lower()]
        return found[0] if found else book.create_sheet(sheet)
    number = 1 if is_absent(sheet) else as_count(sheet, "The sheet's number", 1)
    if number > MOST_SHEETS:
        raise ValueError(f"xlswrite makes at most {MOST_SHEETS} sheets, not {number:g}.")
    while len(book.worksheets) < number:
        book.create_sheet(f"Sheet{len(book.worksheets) + 1}")
    return book.worksheets[number - 1]


def _put(place: Any, item: Any) -> None:
    if isinstance(item, str):
        if any(letter < " " and letter not in "\t\n\r" for letter in item):
            raise ValueError(f"A workbook cannot hold the control characters in {item[:40]!r}.")
        place.value, place.data_type = item, "s"  # Or text that starts with = would be a formula.
        return
    number = math.nan if is_absent(item) else as_number(item, "Each item that is not text")
    place.value = None if math.isnan(number) else str(number) if math.isinf(number) else number
