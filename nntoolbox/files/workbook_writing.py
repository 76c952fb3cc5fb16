"""`xlswrite`."""

import itertools
import math
import re
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files.grids import cell_name, read_area
from nntoolbox.files.paths import replacing, target_file
from nntoolbox.files.xlsx import Element, Package, child, numbered
from nntoolbox.language.arrays import as_count, as_matrix, as_number, given_or, is_absent
from nntoolbox.language.cells import cell

MOST_ROWS, MOST_COLUMNS, MOST_SHEETS, LONGEST_TEXT = 1_048_576, 16_384, 1000, 32_767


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
    rows, columns = read_area(given_or(cells, "A1"))
    top, left, items = rows.start or 0, columns.start or 0, _items(matrix)
    if not is_absent(cells) and ":" in cells:
        items = items[: rows.stop and rows.stop - top, : columns.stop and columns.stop - left]
    if top + len(items) > MOST_ROWS or left + items.shape[1] > MOST_COLUMNS:
        raise ValueError(f"A sheet has {MOST_ROWS} rows and {MOST_COLUMNS} columns. Use save.")

    path = target_file(filename, ".xls", ".xlsx")
    if path.suffix.lower() not in (".xls", ".xlsx"):
        raise ValueError(f"xlswrite writes .xlsx and .xls, not {path.name}. For text use dlmwrite.")
    book = _opened(path)
    part = _sheet(book, sheet)
    if items.size:
        _require_free(book, part, slice(top, top + len(items)), slice(left, left + items.shape[1]))
        _fill(book.edited(part), top, left, items)
    with replacing(path) as file:
        book.write(file)


def _items(matrix: Any) -> np.ndarray:
    if isinstance(matrix, str):
        return np.array([[matrix]], object)
    return matrix.items if isinstance(matrix, cell) else as_matrix(matrix, "The matrix")


def _opened(path: Path) -> Package:
    if not path.exists():
        return Package()
    try:
        book = Package(path)
        computed = any(map(book.has_formulas, filter(None, book.sheets().values())))
    except (zipfile.BadZipFile, KeyError, SyntaxError):
        raise ValueError(
            f"{path} is not in the .xlsx format, so writing would lose what it holds. "
            "Save it as .xlsx, or write to another name."
        ) from None
    if computed:
        raise ValueError(
            f"{path} has formulas, whose stored results would then be out of date. "
            "Write to another name."
        )
    return book


def _sheet(book: Package, sheet: Any) -> str:
    """The part that holds a worksheet, which is added if it is not there."""
    known = {name.lower(): part for name, part in book.sheets().items()}
    if isinstance(sheet, str) and sheet:
        if len(sheet) > 31 or re.search(r"[][:*?/\\\0-\x1f]|^'|'$", sheet):
            raise ValueError(
                f"A sheet's name has at most 31 characters, none of []:*?/\\: {sheet!r}"
            )
        if sheet.lower() not in known:
            return book.add_sheet(sheet)
        if not (part := known[sheet.lower()]):
            raise ValueError(f"The sheet {sheet!r} is a chart, which has no cells. Name another.")
        return part
    number = 1 if is_absent(sheet) else as_count(sheet, "The sheet's number", 1)
    if number > MOST_SHEETS:
        raise ValueError(f"xlswrite makes at most {MOST_SHEETS} sheets, not {number:g}.")
    parts = list(filter(None, known.values()))
    unused = (f"Sheet{k}" for k in itertools.count(len(parts) + 1) if f"sheet{k}" not in known)
    while len(parts) < number:
        parts.append(book.add_sheet(next(unused)))
    return parts[number - 1]


def _require_free(book: Package, part: str, rows: slice, columns: slice) -> None:
    """Excel hides what lies under a merged cell, and calls a changed table heading damage."""

    def shared(*area: slice) -> list[range]:
        pairs = zip(area, (rows, columns), strict=True)
        return [range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in pairs]

    for name in book.edited(part).xpath("*/*[local-name()='mergeCell']/@ref"):
        area = read_area(name)
        if all(met := shared(*area)) and [m[-1] for m in met] != [span.start for span in area]:
            raise ValueError(f"The cells {name} are merged. Unmerge them, or write elsewhere.")
    for table in map(book.parsed, book.linked(part, "table").values()):
        down, across = read_area(table.get("ref"))
        if all(shared(slice(down.start, down.start + int(table.get("headerRowCount", 1))), across)):
            raise ValueError(
                f"The first row of {table.get('ref')} names the columns of an Excel table. "
                "Write below it, or elsewhere."
            )


def _fill(page: Element, top: int, left: int, items: np.ndarray) -> None:
    data = page.find("{*}sheetData")
    rows = numbered(data)
    for i, values in enumerate(items.tolist(), top):
        if i not in rows:
            rows[i] = child(data, "row")
        rows[i].attrib.pop("spans", None)
        cells = numbered(rows[i])
        for j, item in enumerate(values, left):
            if j not in cells:
                cells[j] = child(rows[i], "c")
            _put(cells[j], item)
        _arrange(rows[i], {cell_name(i, j): cells[j] for j in sorted(cells)})
    _arrange(data, {str(i + 1): rows[i] for i in sorted(rows)})
    for extent in page.iterfind("{*}dimension"):
        down, across = read_area(extent.get("ref"))
        last = max(down.stop, top + len(items)) - 1, max(across.stop, left + items.shape[1]) - 1
        first = min(down.start, top), min(across.start, left)
        extent.set("ref", f"{cell_name(*first)}:{cell_name(*last)}")


def _arrange(parent: Element, elements: dict[str, Element]) -> None:
    """Rows and cells must stand in order."""
    for place, element in elements.items():
        element.set("r", place)
    if list(parent) != (ordered := list(elements.values())):
        parent[:] = ordered + [other for other in parent if other.get("r") is None]


def _put(place: Element, item: Any) -> None:
    """Replace what a cell holds, and keep its style."""
    style = place.get("s")
    place.clear()
    if style:
        place.set("s", style)
    if not isinstance(item, str):
        number = math.nan if is_absent(item) else as_number(item, "Each item that is not text")
        if math.isfinite(number):
            child(place, "v").text = repr(number)
        item = str(number).replace("inf", "Inf") if math.isinf(number) else ""
    if len(item) > LONGEST_TEXT or any(letter < " " and letter not in "\t\n\r" for letter in item):
        raise ValueError(
            f"A cell holds at most {LONGEST_TEXT} characters, and no control characters: "
            f"{item[:40]!r}"
        )
    if item:
        place.set("t", "inlineStr")
        text = child(child(place, "is"), "t")
        text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        text.text = re.sub(r"_(?=x[\dA-Fa-f]{4}_)", "_x005F_", item)  # _x0041_ would be read as A.
