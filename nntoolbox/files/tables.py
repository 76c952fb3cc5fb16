"""Read and write tables of numbers."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.files.delimited import read_delimited
from nntoolbox.files.grids import Grid, bounds, read_area
from nntoolbox.files.headings import header_row, not_a_number, split_headings, used_columns
from nntoolbox.files.layout import Layout, as_delimiter, takes_pairs
from nntoolbox.files.paths import WORKBOOKS, appending, find_file, replacing, target_file
from nntoolbox.files.text import decode
from nntoolbox.files.workbooks import read_grid
from nntoolbox.language.arrays import Matrix, as_count, as_counts, as_matrix, is_absent
from nntoolbox.language.messages import warn
from nntoolbox.language.pairs import read_pairs

TOTALS = ("total", "totals", "sum", "mean", "average")
NUMBER_FORMAT = re.compile(r"%[-+ 0]?\d{0,2}(?:\.\d{1,2})?[feEgG]")


def _numbers_only(grid: Grid, path: Path, layout: Layout) -> Grid:
    head, body = split_headings(grid, path, layout.headerlines)
    if body.texts:
        raise not_a_number(body, path, next(iter(body.texts)))
    return body.part(slice(None), slice(used_columns(head, body).stop))


def load_text(path: Path, layout: Layout) -> Matrix:
    """What `load` gives for a text file, every row of which must be complete."""
    grid, delimiter = read_delimited(path, decode(path, layout.encoding).text, layout, True)
    body = _numbers_only(grid, path, layout)
    if body.is_number.all():
        return np.ascontiguousarray(body.values)
    counts = body.is_number.sum(axis=1)
    aligning = len({row.tobytes() for row in body.is_number}) > 1 and len(set(body.widths)) > 1
    if delimiter == "\t" and aligning and (counts == counts[0]).all():  # Tabs that line columns up.
        return body.values[body.is_number].reshape(len(counts), -1)
    usual = np.bincount(counts).argmax()
    row = (counts != usual).argmax() if (counts != usual).any() else 0
    raise ValueError(
        f"The rows of {path} are uneven or have empty cells: line {body.lines[row]} has "
        f"{counts[row]} number(s), in a table of {body.values.shape[1]} columns. "
        "Complete it, or use importdata, which gives NaN for an empty cell."
    )


@takes_pairs
def dlmread(
    filename: Any,
    delimiter: Any = None,
    row: Any = 0,
    column: Any = 0,
    cells: Any = None,
    *,
    headerlines: Any = None,
    encoding: Any = None,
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
    headerlines : int, optional
        How many lines come before the data. By default, those with words are skipped.
    encoding : str, optional
        Such as ``'cp1252'``. By default it is found in the file.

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
    path, layout = find_file(filename), Layout.read(delimiter, headerlines, encoding)
    grid, _ = read_delimited(path, decode(path, layout.encoding).text, layout)
    body = _numbers_only(grid.area(*area), path, layout)
    return np.where(body.is_number, body.values, 0.0)


@takes_pairs
def csvread(
    filename: Any,
    row: Any = 0,
    column: Any = 0,
    cells: Any = None,
    *,
    delimiter: Any = None,
    headerlines: Any = None,
    encoding: Any = None,
) -> Matrix:
    r"""Read the numbers of a .csv file: `dlmread`, with the delimiter as a keyword.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("data.csv").write_text("name,x,y\nfirst,1,2\nsecond,3,4")
    >>> csvread("data.csv", 1, 1)
    array([[1., 2.],
           [3., 4.]])
    """
    path = find_file(filename, "", ".csv")
    return dlmread(path, delimiter, row, column, cells, headerlines=headerlines, encoding=encoding)


def read_table(
    filename: Any, sheet: Any = None, cells: Any = None, uses_text: bool = True, **options: Any
) -> tuple[list[str], list[Any]]:
    r"""The names and the columns of a table, in a workbook or a text file.

    A column of numbers is a 1-D array with NaN for an empty cell; any other is a list of strings.
    Titles and a last row of totals are left out. A column with no heading is named by its number.
    `sheet`, `cells` and the options are those of `xlsread`.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("plants.csv").write_text("Survey of May\n\nheight;kind\n1,5;fern\n2;moss")
    >>> read_table("plants.csv")
    (['height', 'kind'], [array([1.5, 2. ]), ['fern', 'moss']])
    """
    path, layout = find_file(filename, "", ".csv", *WORKBOOKS), Layout.read(**options)
    grid = read_grid(path, sheet, layout, cells, uses_text)
    head, body = split_headings(grid.part(*bounds(grid.is_filled)), path, layout.headerlines)
    used, header = range(body.values.shape[1])[used_columns(head, body)], header_row(head, body)
    texts, end = body.text_items(), bounds(body.is_number)[0].stop
    rows, label = list(range(len(texts))), texts[end - 1, used[0]]
    if label.strip(" :").lower() in TOTALS and (texts[:, used[0]] == label).sum() == 1:
        warn(f"Line {body.lines[end - 1]} of {path} is headed {label!r}, and was left out.")
        rows = rows[: end - 1]
    elif end < len(rows):
        warn(
            f"Line {body.lines[-1]} of {path} has no number, and keeps its place as a row. "
            "If it is a note, delete it."
        )
    if header is not None and head.widths[header] < used.stop:
        warn(
            f"Line {head.lines[header]} of {path} has {head.widths[header]} headings for "
            f"{used.stop} columns, and they were given to the first. Give each column one."
        )

    names: list[str] = []
    columns = []
    for j in used:
        name = "" if header is None else head.texts.get((header, j), "")
        if header is not None and head.is_number[header, j]:
            name = f"{head.values[header, j]:.15g}"
        names.append(name.strip() or str(len(names) + 1))
        columns.append(
            [t.strip() for t in texts[rows, j]] if any(texts[:, j]) else body.values[rows, j]
        )
    return names, columns


def write_rows(path: Path, matrices: list[Matrix], number: str, between: str, append: bool) -> None:
    """Write matrices as text, one below the other, with `number` as the format of each element."""
    with (appending if append and path.exists() else replacing)(path) as file:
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
    given = read_pairs("dlmwrite", rest, "delimiter", "precision", "newline")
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
