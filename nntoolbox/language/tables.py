"""MATLAB's table, as far as it takes to get a data set into a matrix."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import size
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import is_colon, positions_inside
from nntoolbox.language.picking import at
from nntoolbox.language.structs import struct


class Table(struct):
    """Named columns of one height: ``T.name`` is a column, and ``at(T)[rows, columns]`` a table."""

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        columns = vars(self).values()
        return max((size(column, 1) for column in columns), default=0), len(columns)

    @property
    def Properties(self) -> "Properties":
        """The names of the columns, as ``T.Properties.VariableNames``, which may be set."""
        return Properties(self)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "Properties":
            self.Properties.VariableNames = value.VariableNames
        elif name in self and size(value) == (0, 0):
            delattr(self, name)  # MATLAB's T.name = [].
        else:
            super().__setattr__(name, value)

    def __call__(self, rows: Any, columns: Any) -> "Table":
        """The table of these rows and columns."""
        return Table({name: at(self[name])[rows, :] for name in named_columns(self, columns)})

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        raise NotImplementedError("This is not supported for a table. Convert it with table2array.")


class Properties(struct):
    """Of a table's properties, the names of its columns. Setting them renames the columns."""

    __slots__ = ("_table",)

    def __init__(self, table: Table) -> None:
        super().__init__(VariableNames=cell(list(table)))
        object.__setattr__(self, "_table", table)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        raise NotImplementedError(f"A table's {name} is not supported.")

    def __setattr__(self, name: str, value: Any) -> None:
        getattr(self, name)
        names, columns = named_columns(self._table, value), list(vars(self._table).values())
        if not len(names) == len(set(names)) == len(columns):
            raise ValueError(
                f"A table needs a different name for each of its {len(columns)} columns."
            )
        vars(self._table).clear()
        vars(self._table).update(zip(names, columns, strict=True))
        super().__setattr__(name, cell(names))

    def __deepcopy__(self, memo: Any) -> struct:
        return struct(VariableNames=self.VariableNames.copy())


def named_columns(table: Table, which: Any) -> list[str]:
    """The names of the columns given by name or by position."""
    if isinstance(which, str) and not is_colon(which):
        return [which]
    items = which.items if isinstance(which, cell) else which
    if isinstance(items, np.ndarray) and items.dtype == object:
        return list(map(str, items.ravel(order="F")))
    [places] = positions_inside(np.empty((1, table.shape[1])), (which,))
    return [list(table)[place] for place in places.ravel()]


def as_column(values: Any) -> Any:
    """A column of numbers, or else a cell of text."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        return values[:, None]
    return cell([item if isinstance(item, str) else str(item) for item in values]).T


def as_table(frame: Any) -> Table:
    """The table of a pandas DataFrame's columns. Categories and dates become text."""
    columns = {}
    for name, column in frame.items():
        values = column.to_numpy()
        text = values.dtype.kind not in "biuf"
        columns[str(name)] = as_column(column.astype(str).fillna("").tolist() if text else values)
    return Table(columns)
