"""As much of MATLAB's table as it takes to get a data set into a matrix."""

import re
from collections.abc import Sequence
from typing import Any

from nntoolbox.files.layout import takes_pairs
from nntoolbox.files.tables import read_table
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import at
from nntoolbox.language.tables import Table, as_column, named_columns
from nntoolbox.matlab import kinds
from nntoolbox.matlab.joining import horzcat
from nntoolbox.matlab.registry import export
from nntoolbox.matlab.values import choice, shape_of, text_rows


def _made(columns: Sequence[Any], names: Sequence[str], options: Sequence[Any]) -> Table:
    if options:
        choice("A table", options[0], "variablenames")
        [given] = options[1:]
        names = text_rows(given)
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


@export
@takes_pairs
def readtable(
    path: Any,
    *,
    sheet: Any = None,
    range: Any = None,
    delimiter: Any = None,
    headerlines: Any = None,
    encoding: Any = None,
) -> Table:
    """The table in a workbook or a text file, with its headings made into valid names."""
    headings, columns = read_table(
        path, sheet, range, delimiter=delimiter, headerlines=headerlines, encoding=encoding
    )
    names = []
    for number, heading in enumerate(headings, 1):
        name = re.sub(r"\s+(\w?)", lambda match: match[1].upper(), heading)
        name = re.sub(r"\W", "_", name, flags=re.ASCII)
        names.append(
            f"Var{number}" if heading == str(number) else "x" * (not name[0].isalpha()) + name
        )
    return _made(list(map(as_column, columns)), names, ())


@export
def table2array(whole: Table) -> Any:
    """The columns side by side."""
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
