"""`xlsread`."""

import datetime
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files.delimited import read_delimited
from nntoolbox.files.grids import LOOKS_NUMERIC, Grid, bounds, read_area
from nntoolbox.files.paths import find_file
from nntoolbox.language.arrays import as_count, is_absent
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs

WORKBOOKS = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")
SECONDS_A_DAY = 86400


@outputs("num", "txt", "raw")
def xlsread(
    filename: Any, sheet: Any = None, cells: Any = None, mode: Any = None, *, nargout: int = 1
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
    grid = read_grid(path, sheet)
    grid = grid.area(*area) if area else grid.part(*bounds(grid.is_filled))

    for (i, _), text in grid.texts.items():
        if LOOKS_NUMERIC.fullmatch(text):
            cause = f"Row {grid.lines[i]} of {path} holds {text!r} as text, not as a number"
            if path.suffix.lower() not in WORKBOOKS:
                raise ValueError(f"{cause}. Save the file with plain numbers, such as 1234.5.")
            warn(f"{cause}, so it is not among the numbers. Convert such cells in the workbook.")
            break

    results: list[Any] = [grid.values[bounds(grid.is_number)].copy()]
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


def read_grid(path: Path, sheet: Any = None) -> Grid:
    """The cells of a sheet, counted from A1, or of a table in text."""
    if path.suffix.lower() not in WORKBOOKS:
        return read_delimited(path)[0]
    from python_calamine import CalamineError, CalamineWorkbook

    if not path.stat().st_size:
        raise ValueError(f"{path} is empty. Copy or download it again.")
    try:
        # From the bytes, since many an .xls file is really .xlsx.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            name = _sheet_name(path, book.sheet_names, sheet)
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except CalamineError as error:
        raise ValueError(
            f"{path} is cut short, locked by a password, or not a workbook ({error}). "
            "If it is a table in text, read it with importdata."
        ) from None
    return Grid.from_rows([list(map(_content, row)) for row in rows], range(1, len(rows) + 1))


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
        return np.nan if value.lower() == "nan" else value if value.strip() else ""
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return value.total_seconds() / SECONDS_A_DAY
    return str(value)
