"""`xlsread`."""

import contextlib
import datetime
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files.delimited import read_delimited
from nntoolbox.files.grids import LOOKS_NUMERIC, Grid, bounds, cell_name, read_area
from nntoolbox.files.headings import FAULT, check_empty_rows, check_first_row, stands_for_number
from nntoolbox.files.layout import Layout, takes_pairs
from nntoolbox.files.paths import WORKBOOKS, find_file
from nntoolbox.files.text import decode
from nntoolbox.files.xlsx import Package
from nntoolbox.language.arrays import Matrix, as_count, is_absent
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs

SECONDS_A_DAY = 86400
NOT_FINITE = ("nan", "inf", "-inf")  # A workbook can hold these only as text.


@outputs("num", "txt", "raw")
@takes_pairs
def xlsread(
    filename: Any,
    sheet: Any = None,
    cells: Any = None,
    mode: Any = None,
    *,
    delimiter: Any = None,
    headerlines: Any = None,
    encoding: Any = None,
    nargout: int = 1,
) -> tuple[Any, ...]:
    r"""Read a sheet of a workbook: ``[num, txt, raw] = xlsread(filename, sheet, range)``.

    Parameters
    ----------
    filename : str or Path
        An .xls, .xlsx or .ods workbook, or a table in text. The extension may be left out.
    sheet : int or str, optional
        The sheet's number, counting from 1, or its name. The first by default.
        A string with a colon is the range instead.
    cells : str, optional
        The range, such as ``'D21:P32'`` or ``'B:C'``. By default, all that the sheet uses.
    mode : str, optional
        MATLAB's ``'basic'``, which changes nothing here.
    delimiter, headerlines, encoding : optional
        As for `dlmread`. Numbers in the first `headerlines` rows are left out of `num`.

    Returns
    -------
    num : numpy.ndarray
        The numbers, without the outer rows and columns that hold none. Other cells are NaN.
    txt : cell
        The text, trimmed in the same way. Other cells are ``''``.
    raw : cell
        Every cell. An empty one is NaN.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("rain.csv").write_text("month,rain\nMay,3.5\nJune,\nJuly,0.5")
    >>> [num, txt] = xlsread("rain.csv")
    >>> num.T, txt[1, 2]
    (array([[3.5, nan, 0.5]]), 'rain')
    """
    if isinstance(sheet, str) and ":" in sheet and is_absent(cells):
        sheet, cells = None, sheet
    area = None if is_absent(cells) else read_area(cells)
    path = find_file(filename, *WORKBOOKS, ".csv")
    layout = Layout.read(delimiter, headerlines, encoding)
    grid = read_grid(path, sheet, layout, cells, uses_text=nargout > 1)
    grid = grid if area else grid.part(*bounds(grid.is_filled))
    body = grid.area(slice(layout.headerlines, None), slice(None))

    for (i, _), text in body.texts.items():
        if LOOKS_NUMERIC.fullmatch(text):
            cause = f"Row {body.lines[i]} of {path} holds {text!r} as text, not as a number"
            if path.suffix.lower() not in WORKBOOKS:
                raise ValueError(f"{cause}. Save the file with plain numbers, such as 1234.5.")
            warn(f"{cause}, so it is not among the numbers. Convert such cells in the workbook.")
            break

    results: list[Any] = [_numbers(body, path, layout.headerlines is None and not area)]
    if nargout > 1:
        results.append(cell.from_items(grid.text_items()[bounds(grid.is_text)]))
    if nargout > 2:
        results.append(_raw(grid, area or (slice(None), slice(None))))
    return tuple(results)


def _raw(grid: Grid, area: tuple[slice, slice]) -> cell:
    """Every cell of the range, which may reach past those that the sheet uses."""
    rows, columns = (
        used if span.stop is None else span.stop - span.start
        for span, used in zip(area, grid.values.shape, strict=True)
    )
    require_memory(8.0 * rows * columns, f"A range of {rows} rows", "Ask for a smaller one.")
    items = np.full((rows, columns), np.nan, object)
    items[: len(grid.values), : grid.values.shape[1]] = grid.values
    for place, text in grid.texts.items():
        items[place] = text
    return cell.from_items(items)


def _numbers(grid: Grid, path: Path, is_guessed: bool) -> Matrix:
    """As in MATLAB, words among the numbers are NaN, and those around them are cut off."""
    counted = grid.is_number.copy()
    beside = grid.numeric_columns
    for (i, j), text in grid.texts.items():
        # These stand where a number would, so their rows and columns stay.
        is_fault = FAULT.fullmatch(text) or text == "#N/A"
        if is_fault or (beside[j] and text != "-" and stands_for_number(text)):
            counted[i, j] = True
    numbers = grid.part(*bounds(counted))
    if is_guessed and numbers.values.size:
        check_first_row(numbers, path)
        if path.suffix.lower() not in WORKBOOKS:
            check_empty_rows(grid.part(bounds(counted)[0]), path)
    return numbers.values.copy()


def read_grid(
    path: Path, sheet: Any, layout: Layout, cells: Any = None, uses_text: bool = True
) -> Grid:
    """The range `cells` of a sheet or of a table in text. By default, all from A1 on."""
    area = (slice(None), slice(None)) if is_absent(cells) else read_area(cells)
    if path.suffix.lower() not in WORKBOOKS:
        decoded = decode(path, layout.encoding)
        text = decoded.trusted() if uses_text else decoded.text
        return read_delimited(path, text, layout)[0].area(*area)
    name, rows = _read_sheet(path, sheet)
    with contextlib.suppress(zipfile.BadZipFile, KeyError):  # The other formats store every result.
        _require_results(Package(path), path, name, area)
    return Grid.from_rows(rows, range(1, len(rows) + 1)).area(*area)


def _read_sheet(path: Path, sheet: Any) -> tuple[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    if not path.stat().st_size:
        raise ValueError(f"{path} is empty. Copy or download it again.")
    try:
        # From the bytes, since many an .xls file is really .xlsx.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            page = book.get_sheet_by_name(_sheet_name(path, names, sheet), load_merged_cells=False)
            rows = page.to_python(skip_empty_area=False, preserve_errors=True)
    except CalamineError as error:
        raise ValueError(
            f"{path} is cut short, locked by a password, or not a workbook ({error}). "
            "If it is a table in text, read it with importdata."
        ) from None
    return page.name, [list(map(_content, row)) for row in rows]


def _require_results(book: Package, path: Path, name: str, area: tuple[slice, slice]) -> None:
    rows, columns = (range(2**31)[span] for span in area)
    part = book.sheets()[name]
    for i, j in book.uncomputed(part) if part else ():
        if i in rows and j in columns:
            raise ValueError(
                f"In {path}, cell {cell_name(i, j)} of sheet {name!r} has a formula but no stored "
                "result. Open the workbook in Excel or LibreOffice, and save it."
            )


def _sheet_name(path: Path, names: list[str], sheet: Any) -> str:
    if isinstance(sheet, str) and sheet:
        found = [name for name in names if name.lower() == sheet.lower()]
    else:
        found = names[0 if is_absent(sheet) else as_count(sheet, "The sheet's number", 1) - 1 :]
    if not found:
        raise ValueError(f"{path} has no sheet {sheet!r}. It has: {', '.join(names)}.")
    return found[0]


def _content(value: Any) -> float | str:
    """A cell as Excel hands it to MATLAB: a date is text, and a time a fraction of a day."""
    if isinstance(value, float | int):
        return value
    if isinstance(value, str):
        return float(value) if value.lower() in NOT_FINITE else value if value.strip() else ""
    if type(value).__name__ == "CellError":
        return np.nan
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return value.total_seconds() / SECONDS_A_DAY
    return str(value)
