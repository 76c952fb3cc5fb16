"""As much of MATLAB's table as it takes to get a data set into a matrix."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.files.tables import read_table
from nntoolbox.language.arrays import as_count, given_or
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array
from nntoolbox.language.picking import at
from nntoolbox.language.tables import Table, as_column, named_columns
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    class_name,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.joining import horzcat, vertcat
from nntoolbox.matlab.options import named
from nntoolbox.matlab.registry import builtin, export


def _made(columns: Sequence[Any], names: Sequence[str], options: Sequence[Any]) -> Table:
    given = named("A table", options, variablenames=None)["variablenames"]
    names = names if given is None else list(map(str.__str__, text_rows(given)))
    if not len(names) == len(set(names)) == len(columns):
        raise ValueError(f"A table needs a different name for each of its {len(columns)} columns.")
    if len({shape_of(column)[0] for column in columns}) > 1:
        raise ValueError("The columns of a table must have one height.")
    return Table({name: copy(column) for name, column in zip(names, columns, strict=True)})


@export(needs_names=True)
def table(*arguments: Any, names: Sequence[str] = ()) -> Table:
    """A table of these columns. `names` are those of the variables that were passed."""
    count = next((k for k, value in enumerate(arguments) if isinstance(value, str)), len(arguments))
    labels = [name or f"Var{k}" for k, name in enumerate([*names, *[""] * count][:count], 1)]
    return _made(arguments[:count], labels, arguments[count:])


@export(needs_names=True)
def array2table(matrix: Any, *options: Any, names: Sequence[str] = ("",)) -> Table:
    """A table of the columns of a matrix, named after its variable."""
    numbers = range(1, shape_of(matrix)[1] + 1)
    labels = [f"{names[0] or 'Var'}{'' if names[0] and len(numbers) == 1 else k}" for k in numbers]
    return _made([at(matrix)[:, k] for k in numbers], labels, options)


@export(needs_names=True)
def cell2table(items: Any, *options: Any, names: Sequence[str] = ("",)) -> Table:
    """A table of the columns of a cell. Those of only numbers become arrays."""
    whole = array2table(items, *options, names=names)
    for name in whole:
        if all(
            as_array(item).dtype.kind in "bfiu" and shape_of(item) == (1, 1) for item in whole[name]
        ):
            whole[name] = vertcat(*whole[name])
    return whole


def _valid_name(heading: str) -> str:
    name = re.sub(r"\s+(\w?)", lambda match: match[1].upper(), heading)
    name = re.sub(r"\W", "_", name, flags=re.ASCII)
    return name if name[:1].isalpha() else "x" + name


@export(acts=True)
def readtable(path: Any, *options: Any, encoding: Any = None, **keywords: Any) -> Table:
    """The table in a workbook or a text file, with its headings made into valid names."""
    layout = dict.fromkeys(
        ["sheet", "range", "delimiter", "headerlines", "numheaderlines", "encoding"]
    )
    naming = {
        "variablenamingrule": "modify",
        "preservevariablenames": False,
        "readvariablenames": True,
    }
    given = named("readtable", [*options, *itertools.chain(*keywords.items())], **layout, **naming)
    headings, columns = read_table(
        path,
        given["sheet"],
        given["range"],
        delimiter=given["delimiter"],
        headerlines=given_or(given["headerlines"], given["numheaderlines"]),
        encoding=given_or(given["encoding"], encoding),
    )
    is_kept = given["preservevariablenames"] or given["variablenamingrule"] == "preserve"
    names = [
        f"Var{number}" if heading == str(number) else heading if is_kept else _valid_name(heading)
        for number, heading in enumerate(headings, 1)
    ]
    if not given["readvariablenames"] and names != [f"Var{k + 1}" for k in range(len(names))]:
        raise UnsupportedError("readtable cannot read a row of headings as data.")
    return _made(list(map(as_column, columns)), names, ())


@export
def table2array(whole: Table) -> Any:
    """The columns side by side."""
    if not istable(whole):
        raise TypeError(f"table2array needs a table, not a {class_name(whole)}.")
    if len({isinstance(column, cell) for column in vars(whole).values()}) > 1:
        raise ValueError("This table has both numbers and text. Choose some of its columns first.")
    return horzcat(*vars(whole).values())


@export
def table2cell(whole: Table) -> cell:
    """A cell with one item for each row and column."""
    parts = ([at(c)[k, :] for c in vars(whole).values()] for k in range(1, whole.shape[0] + 1))
    return cell(*([p[1] if isinstance(p, cell) else p for p in row] for row in parts))


@export
def renamevars(whole: Table, old: Any, new: Any) -> Table:
    """A copy with some columns renamed."""
    changes = dict(zip(named_columns(whole(":", old), ":"), text_rows(new), strict=True))
    return _made(list(vars(whole).values()), [changes.get(name, name) for name in whole], ())


@export(gives=kinds.always(kinds.COUNT))
def height(value: Any) -> float:
    """The number of rows."""
    return float(shape_of(value)[0])


@export(gives=kinds.always(kinds.COUNT))
def width(value: Any) -> float:
    """The number of columns."""
    return float(shape_of(value)[1])


@export(gives=kinds.always(kinds.TRUTH))
def istable(value: Any) -> bool:
    """Whether `value` is a table."""
    return isinstance(value, Table)


@builtin
def head(value: Any, count: Any = 8) -> Any:
    """The first rows."""
    return at(value)[
        np.arange(min(as_count(count, "The number of rows"), shape_of(value)[0])) + 1, :
    ]
