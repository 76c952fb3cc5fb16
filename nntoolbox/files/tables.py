"""Tables of numbers: find the data below the headings, and refuse what could be misread."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files.delimited import read_delimited
from nntoolbox.files.grids import LOOKS_NUMERIC, MISSING, Grid, Mask, bounds, read_area
from nntoolbox.files.paths import find_file, replacing, target_file
from nntoolbox.files.workbooks import WORKBOOKS, read_grid
from nntoolbox.language.arrays import Matrix, as_count, as_counts, as_matrix, is_absent
from nntoolbox.language.messages import warn

FAULT = re.compile(r"#[A-Z/0]+[!?]")  # As a spreadsheet shows one: #DIV/0!
TOTALS = ("total", "totals", "sum", "mean", "average")
NUMBER_FORMAT = re.compile(r"%[-+ 0]?\d{0,2}(?:\.\d{1,2})?[feEgG]")


def split_headings(grid: Grid, path: Path, count: int | None = None) -> tuple[Grid, Grid]:
    """The titles and the header, and the data below them, in which no column mixes in text."""
    grid = _without_footer(grid, path)
    count = _count_headings(grid) if count is None else count
    head, body = grid.part(slice(count)), grid.part(slice(count, None))
    numeric = body.numeric_columns
    for (i, j), text in list(body.texts.items()):
        if numeric[j] and text.lower() in MISSING:
            body.is_number[i, j] = True
            del body.texts[i, j]
        elif numeric[j] or LOOKS_NUMERIC.fullmatch(text):
            raise _not_a_number(body, path, (i, j))
    if not numeric.any():
        sheet = " Are they on another sheet?" if path.suffix.lower() in WORKBOOKS else ""
        raise ValueError(f"{path} has no numbers in the rows and columns that were read.{sheet}")
    return head, body


def _without_footer(grid: Grid, path: Path) -> Grid:
    """Stop, as MATLAB's importdata does, where words follow the last row of numbers."""
    end, numeric = bounds(grid.is_number)[0].stop, grid.numeric_columns
    notes = [(i, text) for (i, j), text in grid.texts.items() if i >= end and numeric[j]]
    if not notes or any(_stands_for_number(text) for _, text in notes):
        return grid
    i, text = notes[0]
    warn(f"{path} was read only up to line {grid.lines[i]}, which has {text[:40]!r} and no number.")
    return grid.part(slice(i))


def _count_headings(grid: Grid) -> int:
    last = len(grid.values) - 1
    numeric = grid.part(slice((last + 1) // 2, None)).numeric_columns
    width = grid.part(slice(last, None)).is_filled.sum()
    return next((i for i in range(last) if not _is_heading(grid, i, numeric, width)), max(last, 0))


def _is_heading(grid: Grid, i: int, numeric: Mask, width: int) -> bool:
    """Whether a row at the top has words where the data, `width` cells wide, has numbers."""
    texts = {j: grid.texts[i, j] for j in range(len(numeric)) if (i, j) in grid.texts}
    words = [j for j, text in texts.items() if numeric[j] and not _stands_for_number(text)]
    if numbers := grid.is_number[i].sum():
        # A row as wide as the data, and mostly numbers, is data with a typing error.
        return len(words) > numbers or (0 in words and len(texts) + numbers != width)
    is_title = list(texts) == [0] and not numeric[0] and width > 2
    has_no_units = len(texts) > 1 and {texts.get(j) for j, n in enumerate(numeric) if n} == {"-"}
    return bool(words) or not texts or is_title or has_no_units


def _stands_for_number(text: str) -> bool:
    return text.lower() in MISSING or bool(LOOKS_NUMERIC.fullmatch(text) or FAULT.fullmatch(text))


def _not_a_number(grid: Grid, path: Path, place: tuple[int, int]) -> ValueError:
    text = grid.texts[place]
    if LOOKS_NUMERIC.fullmatch(text) and path.suffix.lower() in WORKBOOKS:
        advice = "The cell is stored as text. Convert such cells to numbers in the workbook."
    elif LOOKS_NUMERIC.fullmatch(text):
        advice = "Write plain numbers such as 1234.5, with one kind of delimiter between them."
    elif grid.numeric_columns[place[1]]:
        advice = "Correct or remove it."
    else:
        advice = "To read a table with columns of text, use xlsread."
    line = grid.lines[place[0]]
    return ValueError(f"Line {line} of {path} has {text[:40]!r} where a number belongs. {advice}")


def _numbers_only(grid: Grid, path: Path) -> Grid:
    _, body = split_headings(grid, path)
    if body.texts:
        raise _not_a_number(body, path, next(iter(body.texts)))
    return body.part(slice(None), slice(bounds(body.is_number)[1].stop))


def load_text(path: Path) -> Matrix:
    """What `load` gives for a text file, every row of which must be complete."""
    grid, delimiter = read_delimited(path, comments=True)
    body = _numbers_only(grid, path)
    if body.is_number.all():
        return np.ascontiguousarray(body.values)
    counts = body.is_number.sum(axis=1)
    if delimiter == "\t" and (counts == counts[0]).all():  # Tabs that only line the columns up.
        return body.values[body.is_number].reshape(len(counts), -1)
    usual = np.bincount(counts).argmax()
    row = (counts != usual).argmax() if (counts != usual).any() else 0
    raise ValueError(
        f"The rows of {path} are uneven or have empty cells: line {body.lines[row]} has "
        f"{counts[row]} number(s), in a table of {body.values.shape[1]} columns. "
        "Complete it, or use importdata, which gives NaN for an empty cell."
    )


def as_delimiter(value: Any) -> str:
    """Read a delimiter, or '' for one to be found in the file."""
    if is_absent(value):
        return ""
    delimiter = value.replace("\\t", "\t") if isinstance(value, str) else ""
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise ValueError(
            f"The delimiter must be one character, such as ',' or '\\t', not {value!r}."
        )
    return delimiter


def dlmread(
    filename: Any, delimiter: Any = None, row: Any = 0, column: Any = 0, cells: Any = None
) -> Matrix:
    r"""Read the numbers of a text file. An empty cell is 0, and headings are skipped.

    Parameters
    ----------
    filename : str or Path
        The file.
    delimiter : str, optional
        What separates the numbers. By default it is found in the file.
    row, column : int, optional
        Where to start, counting from 0.
    cells : str or array_like, optional
        The range to read: ``[R1, C1, R2, C2]`` counting from 0, or ``'A1..B7'``.
        It may also stand in the place of `row`.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("data.txt").write_text("x;y\n1,5;2\n3;")
    >>> dlmread("data.txt")
    array([[1.5, 2. ],
           [3. , 0. ]])
    """
    if isinstance(row, str) or as_matrix(row, "The first row").size > 1:
        row, cells = 0, row
    area = slice(as_count(row, "The first row"), None), slice(as_count(column, "The column"), None)
    if isinstance(cells, str):
        area = read_area(cells)
    elif not is_absent(cells):
        if len(corners := as_counts(cells, "the range")) != 4:
            raise ValueError("The range must be [R1, C1, R2, C2], counting from 0, or 'A1..B7'.")
        area = slice(corners[0], corners[2] + 1), slice(corners[1], corners[3] + 1)
    path = find_file(filename)
    grid, _ = read_delimited(path, as_delimiter(delimiter))
    body = _numbers_only(grid.area(*area), path)
    return np.where(body.is_number, body.values, 0.0)


def csvread(filename: Any, row: Any = 0, column: Any = 0, cells: Any = None) -> Matrix:
    r"""Read the numbers of a .csv file: `dlmread`, with the delimiter found in the file.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("data.csv").write_text("name,x,y\nfirst,1,2\nsecond,3,4")
    >>> csvread("data.csv", 1, 1)
    array([[1., 2.],
           [3., 4.]])
    """
    return dlmread(find_file(filename, ".csv"), None, row, column, cells)


def read_table(filename: Any, sheet: Any = None) -> tuple[list[str], list[Any]]:
    r"""The names and the columns of a table, in a workbook or a text file.

    A column of numbers is a 1-D array with NaN for an empty cell; any other is a list of strings.
    Titles, rows with no number, empty columns and a last row of totals are left out. A column with
    no heading is named by its number.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("plants.csv").write_text("Survey of May\n\nheight;kind\n1,5;fern\n2;moss")
    >>> read_table("plants.csv")
    (['height', 'kind'], [array([1.5, 2. ]), ['fern', 'moss']])
    """
    path = find_file(filename, ".csv", *WORKBOOKS)
    grid = read_grid(path, sheet)
    head, body = split_headings(grid.part(*bounds(grid.is_filled)), path)
    rows, used = np.flatnonzero(body.is_number.any(axis=1)), np.flatnonzero(body.is_filled.any(0))
    texts = body.text_items()
    label = texts[rows[-1], used[0]]
    if label.strip(" :").lower() in TOTALS and (texts[:, used[0]] == label).sum() == 1:
        warn(f"Line {body.lines[rows[-1]]} of {path} is headed {label!r}, and was left out.")
        rows = rows[:-1]
    # The header is the fullest of the headings: a title has one cell, and units come after it.
    cells = head.is_filled[:, used].sum(axis=1)
    header = int(cells.argmax()) if len(used) > 1 and len(cells) else len(cells) - 1
    has_header = len(cells) and 2 * cells[header] >= len(used)

    names: list[str] = []
    columns = []
    for j in used.tolist():
        numbered = has_header and head.is_number[header, j]
        name = f"{head.values[header, j]:g}" if numbered else head.texts.get((header, j), "")
        names.append((name.strip() if has_header else "") or str(len(names) + 1))
        numeric = body.is_number[:, j].any()
        columns.append(body.values[rows, j] if numeric else [t.strip() for t in texts[rows, j]])
    return names, columns


def write_rows(path: Path, matrices: list[Matrix], number: str, between: str, append: bool) -> None:
    """Write matrices as text, one below the other, with `number` as the format of each element."""
    with replacing(path) as file:
        if append and path.exists():
            file.write(path.read_bytes())
        for matrix in matrices:
            np.savetxt(file, matrix, number, between)


def dlmwrite(filename: Any, matrix: Any, *options: Any) -> None:
    r"""Write a matrix as text. As in MATLAB, it is rounded to 5 digits unless told otherwise.

    Parameters
    ----------
    filename : str or Path
        The file.
    matrix : array_like
        The numbers.
    *options
        A delimiter alone, or any of ``'-append'``, ``'delimiter', d`` and ``'precision', p``,
        where p is a number of digits or a format such as ``'%.3f'``.

    Examples
    --------
    >>> from pathlib import Path
    >>> dlmwrite("data.txt", [1 / 3, 2], "delimiter", ";", "precision", 2)
    >>> Path("data.txt").read_text()
    '0.33;2\n'
    """
    rest = [item for item in options if not (isinstance(item, str) and item == "-append")]
    append = len(rest) < len(options)
    if len(rest) % 2:
        rest.insert(0, "delimiter")
    given = {str(name).lower(): value for name, value in zip(rest[::2], rest[1::2], strict=True)}
    if given.keys() - {"delimiter", "precision", "newline"}:
        raise ValueError("The options of dlmwrite are '-append', 'delimiter' and 'precision'.")
    number = given.get("precision", 5)
    if not isinstance(number, str):
        number = f"%.{min(as_count(number, 'The precision', 1), 17)}g"
    elif not NUMBER_FORMAT.fullmatch(number):
        raise ValueError(f"The precision must be a number or a format like '%.3f', not {number!r}.")
    matrices, between = [as_matrix(matrix, "The matrix")], as_delimiter(given.get("delimiter"))
    write_rows(target_file(filename), matrices, number, between or ",", append)


def csvwrite(filename: Any, matrix: Any) -> None:
    """Write a matrix as a .csv file, rounded to 5 digits as in MATLAB. `dlmwrite` can keep more.

    Examples
    --------
    >>> csvwrite("data.csv", [np.pi, 2])
    >>> csvread("data.csv")
    array([[3.1416, 2.    ]])
    """
    dlmwrite(filename, matrix)
