"""`importdata`, which reads a file of any kind."""

from typing import Any

import numpy as np

from nntoolbox.files.delimited import read_delimited
from nntoolbox.files.grids import LOOKS_NUMERIC, Grid, bounds
from nntoolbox.files.headings import split_headings, used_columns
from nntoolbox.files.layout import Layout, takes_pairs
from nntoolbox.files.mat_variables import has_mat_header
from nntoolbox.files.matfiles import load
from nntoolbox.files.paths import WORKBOOKS, find_file
from nntoolbox.files.text import decode
from nntoolbox.files.workbooks import xlsread
from nntoolbox.language.cells import cell
from nntoolbox.language.nargout import outputs
from nntoolbox.language.structs import struct


@outputs("A", "delimiter", "headerlines")
@takes_pairs
def importdata(
    filename: Any,
    delimiter: Any = None,
    headerlines: Any = None,
    *,
    encoding: Any = None,
    nargout: int = 1,
) -> tuple[Any, str, float]:
    r"""Read a text file, the first sheet of a workbook, or a .mat file.

    Parameters
    ----------
    filename : str or Path
        The file.
    delimiter : str, optional
        What separates the cells of a text file. By default it is found in the file.
    headerlines : int, optional
        How many lines come before the numbers. By default they are counted.
    encoding : str, optional
        Such as ``'cp1252'``. By default it is found in the file.

    Returns
    -------
    A : numpy.ndarray, struct or cell
        The numbers, with NaN for an empty cell. If there is text too, a struct of `data` and
        `textdata`, and perhaps `colheaders` or `rowheaders`. Text alone, or rows that end in text
        and have no header, give a cell of the lines. A .mat file gives its only variable, or a
        struct of them all.
    delimiter : str
        The delimiter that was used.
    headerlines : float
        The number of lines before the numbers.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("data.txt").write_text("x y\n1 2\n3 4")
    >>> table = importdata("data.txt")
    >>> table.colheaders, table.data[1]
    ({'x', 'y'}, array([3., 4.]))
    """
    path = find_file(filename, ".mat")
    if path.suffix.lower() == ".mat" or has_mat_header(path):
        variables = vars(load(path))
        return next(iter(variables.values())) if len(variables) == 1 else struct(variables), "", 0.0
    if path.suffix.lower() in WORKBOOKS:
        data, text = xlsread(path, headerlines=headerlines, nargout=2)
        return _with_text(data, text) if data.size else text, "", 0.0

    layout = Layout.read(delimiter, headerlines, encoding)
    content = decode(path, layout.encoding).trusted()
    grid, delimiter = read_delimited(path, content, layout)
    if not grid.is_number.any() and not any(map(LOOKS_NUMERIC.fullmatch, grid.texts.values())):
        return _lines(content, grid), delimiter, float(grid.lines.max(initial=0))
    head, body = split_headings(grid, path, layout.headerlines)
    if not len(head.lines) and bounds(body.is_text)[1].stop > bounds(body.is_number)[1].stop:
        return _lines(content, grid), delimiter, float(grid.lines[-1])  # Scripts parse these.
    return _table(grid.texts, head, body), delimiter, float(body.lines[0] - 1)


def _lines(content: str, grid: Grid) -> cell:
    lines = content.split("\n")
    return cell([lines[number - 1] for number in grid.lines]).T


def _table(texts: dict[tuple[int, int], str], head: Grid, body: Grid) -> Any:
    # A column of nothing keeps its place among the numbers, but a column of text does not.
    used = used_columns(head, body)
    kept = np.flatnonzero(~body.is_text.any(axis=0))
    data = body.values[:, kept[(kept >= (used.start if body.texts else 0)) & (kept < used.stop)]]
    items = np.vstack([head.text_items(), body.text_items()]) if texts else np.empty((0, 0), object)
    rows, columns = bounds(items != "")
    return _with_text(data, cell.from_items(items[: rows.stop, : columns.stop]))


def _with_text(data: Any, text: cell) -> Any:
    if not len(text):
        return data
    table = struct(data=data, textdata=text)
    if text.shape[1] == data.shape[1] and all(text.items[-1]):
        table.colheaders = text[text.shape[0], :]
    elif text.shape[0] == len(data):
        table.rowheaders = text[:, text.shape[1]]
    return table
