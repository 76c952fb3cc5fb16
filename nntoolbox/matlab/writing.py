"""Writing tables, matrices and cells as delimited text or as workbooks."""

import csv
import io
import itertools
from collections.abc import Sequence
from typing import Any

from nntoolbox.files.paths import WORKBOOKS, appending, replacing, target_file
from nntoolbox.files.workbook_writing import xlswrite
from nntoolbox.language.arrays import given_or
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import as_array
from nntoolbox.language.tables import Table
from nntoolbox.matlab.conversions import UnsupportedError, class_name, flat, is_text, text_rows
from nntoolbox.matlab.formatting import formatted, unescaped
from nntoolbox.matlab.options import named, word
from nntoolbox.matlab.registry import export

DELIMITERS = {"comma": ",", "space": " ", "tab": "\t", "semi": ";", "bar": "|"}


def _item(value: Any) -> str | float:
    """A text or one number, for one field."""
    if is_text(value) or class_name(value) == "categorical" or not as_array(value).size:
        return str.__str__(str(value)) if as_array(value).size else ""
    if as_array(value).size > 1 or as_array(value).dtype == object:
        raise UnsupportedError("Only a text or one number can be written in each field.")
    return flat(value).item()


def _rows(value: Any) -> list[list[str | float]]:
    if is_text(value):
        return [[str.__str__(row)] for row in text_rows(value)]
    array = as_array(value)
    return (
        [list(map(_item, row)) for row in array.reshape(len(array), -1, order="F")]
        if array.size
        else []
    )


def _write(name: str, rows: list[list[Any]], path: Any, settings: dict[str, Any]) -> None:
    appends = word(name, settings["writemode"], "overwrite", "append") == "append"
    target = target_file(path, ".txt")
    if target.suffix.lower() in WORKBOOKS:
        if appends:
            raise UnsupportedError(f"{name} cannot append to a workbook. Give a 'Range'.")
        xlswrite(target, cell(*rows), settings["sheet"], settings["range"])
        return
    mark = unescaped(DELIMITERS.get(settings["delimiter"], settings["delimiter"]))
    if mark not in DELIMITERS.values():
        raise ValueError(f"The delimiter must be one of: {', '.join(DELIMITERS)}.")
    text = io.StringIO()
    csv.writer(text, delimiter=mark, lineterminator="\n").writerows(
        [item if isinstance(item, str) else formatted("%.15g", (item,)) for item in row]
        for row in rows
    )
    with (appending if appends and target.exists() else replacing)(target) as file:
        file.write(text.getvalue().encode())


def _settings(name: str, options: Sequence[Any], **more: Any) -> dict[str, Any]:
    return named(
        name, options, delimiter=",", sheet=None, range=None, writemode="overwrite", **more
    )


@export
def writematrix(matrix: Any, path: Any, *options: Any) -> None:
    """Write a matrix, to 15 digits. The extension chooses between text and a workbook."""
    _write("writematrix", _rows(matrix), path, _settings("writematrix", options))


@export
def writecell(items: Any, path: Any, *options: Any) -> None:
    """Write a cell of numbers and texts; see `writematrix`."""
    _write("writecell", _rows(items), path, _settings("writecell", options))


@export
def writetable(table: Any, path: Any, *options: Any) -> None:
    """Write a table under the names of its columns; see `writematrix`."""
    if not isinstance(table, Table):
        raise TypeError(f"writetable needs a table, not a {class_name(table)}.")
    settings = _settings("writetable", options, writevariablenames=None)
    blocks, headings = [_rows(table[name]) for name in table], []
    for name, block in zip(table, blocks, strict=True):
        count = len(block[0]) if block else 1
        headings += [f"{name}_{k + 1}" for k in range(count)] if count > 1 else [name]
    rows = [list(itertools.chain(*parts)) for parts in zip(*blocks, strict=True)]
    if given_or(settings["writevariablenames"], settings["writemode"].lower() != "append"):
        rows.insert(0, list(headings))
    _write("writetable", rows, path, settings)
