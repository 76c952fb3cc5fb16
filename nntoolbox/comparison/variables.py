"""Read data that may come as a table, which has a sample in each row and names its variables."""

import sys
from collections.abc import Iterable
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_matrix
from nntoolbox.language.messages import suggestion
from nntoolbox.language.tables import Table


def read_variables(data: Any, argument: str) -> tuple[Any, list[str]]:
    """The data as `train` takes it, and the names of its rows if it has any.

    Headings show which way a DataFrame lies. One with none is a matrix like any other.
    """
    pandas = sys.modules.get("pandas")  # Whoever has a DataFrame has imported it.
    if pandas and isinstance(data, pandas.Series):
        name = "" if data.name is None else str(data.name)
        return _stacked([(name, data.to_numpy()[:, None])], argument)
    if pandas and isinstance(data, pandas.DataFrame):
        if _are_names(data.columns):
            return _stacked([(name, c.to_numpy()[:, None]) for name, c in data.items()], argument)
        if _are_names(data.index):  # It has been transposed for train.
            return as_matrix(data, argument), list(data.index)
    if isinstance(data, Table) and vars(data):
        return _stacked(list(vars(data).items()), argument)
    return data, []


def named(names: list[str], count: int, letter: str) -> list[str]:
    """The `names`, or else x1, x2 and so on."""
    return names or [f"{letter}{number}" for number in range(1, count + 1)]


def output_row(output: Any, names: list[str]) -> int:
    """The row of the output with this name, or this number counting from 1."""
    if isinstance(output, str) and output in names:
        return names.index(output)
    if isinstance(output, str) or (number := as_count(output, "output", 1)) > len(names):
        hint = suggestion(str(output), names) or f" There are {len(names)}: {', '.join(names)}."
        raise ValueError(f"There is no output {output!r}.{hint}")
    return number - 1


def _are_names(labels: Iterable[Any]) -> bool:
    return {isinstance(label, str) for label in labels} == {True}


def _stacked(columns: list[tuple[str, Any]], argument: str) -> tuple[Any, list[str]]:
    blocks, names = [], []
    for name, column in columns:
        try:
            blocks.append(block := as_matrix(column, name).T)
        except TypeError:
            raise TypeError(
                f"The column {name!r} of {argument} does not hold numbers. Leave it out, or give "
                "each category a column of 0 and 1: pd.get_dummies(table), or dummyvar in a script."
            ) from None
        names += [name] if len(block) == 1 else named([], len(block), f"{name}_")
    return np.vstack(blocks), names if all(names) else []
