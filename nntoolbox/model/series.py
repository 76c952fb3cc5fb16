"""Read data in either of the toolbox's forms, and give results back in the same one.

A matrix is many samples at one time step. A cell has a row for each input or output, and a column
for each time step. Both become a `Series`.
"""

import itertools
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.language.arrays import Matrix, as_matrix, is_absent
from nntoolbox.language.blocks import as_blocks, side_by_side
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import dimensions

Series: TypeAlias = list[Matrix]  # One (rows, time steps, samples) array for each input or output.


def is_missing(value: Any) -> bool:
    """Whether data was left out, by None, ``[]`` or an empty cell."""
    return not len(value) if isinstance(value, cell) else is_absent(value)


def read_series(value: Any, argument: str, sizes: Sequence[int], steps: int = 1) -> Series:
    """Read data whose parts must have these `sizes`. A size of 0 takes any number of rows.

    A matrix holds `steps` time steps side by side.
    """
    if isinstance(value, cell):
        if not len(value):
            raise ValueError(f"{argument} is an empty cell: it has no samples.")
        if value.shape[0] != len(sizes):
            raise ValueError(
                f"{argument} is a {dimensions(value.shape)} cell, but needs {len(sizes)} row(s) "
                "here, and a column for each time step."
            )
        series = as_blocks(value, argument)
        for block, size in zip(series, sizes, strict=True):
            _require_rows((len(block), block.shape[2]), size, f"Each matrix of {argument}")
            if block.shape[2] != series[0].shape[2]:
                raise ValueError(f"The matrices of {argument} differ in their number of columns.")
        return series

    matrix = as_matrix(value, argument)
    if len(sizes) > 1 and 0 in sizes:
        raise ValueError(f"Give {argument} as a cell of {len(sizes)} rows, to show their sizes.")
    _require_rows(matrix.shape, sum(sizes), argument)
    if matrix.shape[1] % steps:
        raise ValueError(f"{argument} has {matrix.shape[1]} columns, but must hold {steps} steps.")
    block = matrix.reshape(len(matrix), steps, matrix.shape[1] // steps)
    return split(block, sizes) if len(sizes) != 1 else [block]


def split(block: Matrix, sizes: Sequence[int]) -> Series:
    """Cut stacked rows into parts of these sizes."""
    ends = itertools.accumulate(sizes)
    return [block[end - size : end] for size, end in zip(sizes, ends, strict=True)]


def stacked(series: Series) -> Matrix:
    """The matrix form of a series: its parts on top of each other, its steps side by side."""
    if len(series) > 1:
        return np.vstack([side_by_side(block) for block in series])
    return side_by_side(series[0]) if series else np.empty((0, 0))


def in_form(series: Series, as_cell: bool) -> Any:
    """A result as the user gets it."""
    return cell.from_blocks(series) if as_cell else stacked(series)


def _require_rows(shape: tuple[int, ...], rows: int, argument: str) -> None:
    if rows and shape[0] != rows:
        turned = f" If its rows are the samples, transpose it to {dimensions(shape[::-1])}."
        raise ValueError(
            f"{argument} is {dimensions(shape)}, but this network needs {rows}xQ: {rows} row(s), "
            f"with the Q samples in columns.{turned if shape[1] == rows else ''}"
        )
