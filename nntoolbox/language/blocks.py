"""Read a matrix or a cell of matrices as blocks: one array for each row of the cell."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Matrix, as_matrix
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import dimensions

Block: TypeAlias = NDArray[np.float64]  # One row of a cell: (rows, time steps, columns).


def as_blocks(value: Any, argument: str) -> list[Block]:
    """Read a cell as one block for each row, or a matrix as a single time step. May not copy."""
    if not isinstance(value, cell):
        return [as_matrix(value, argument)[:, None]]
    if value.blocks is not None:
        return value.blocks
    blocks = []
    for steps in _matrices(value, argument):
        if len(shapes := {step.shape for step in steps}) > 1:
            sizes = " and ".join(map(dimensions, sorted(shapes)[:2]))
            raise ValueError(f"The time steps of {argument} must be of one size, not {sizes}.")
        blocks.append(np.array(steps).transpose(1, 0, 2) if steps else np.empty((0, 0, 0)))
    return blocks


def _matrices(c: cell, argument: str) -> list[list[Matrix]]:
    each = f"Each item of {argument}"
    return [[as_matrix(item, each) for item in row] for row in c.items]


def side_by_side(block: Block) -> Matrix:
    """Lay the time steps of a block side by side."""
    return block.reshape(len(block), block.shape[1] * block.shape[2])


def joined(value: Any, argument: str) -> Matrix:
    """Read a matrix, or the matrices of a cell put together, as one matrix. May not copy."""
    if not isinstance(value, cell):
        return as_matrix(value, argument)
    if value.blocks is not None:
        rows = [side_by_side(block) for block in value.blocks]
    else:
        rows = [_concatenate(row, 1, argument) for row in _matrices(value, argument)]
    return _concatenate(rows, 0, argument)


def _concatenate(parts: list[Matrix], axis: int, argument: str) -> Matrix:
    parts = [part for part in parts if part.shape != (0, 0)] or [np.empty((0, 0))]
    if len(lengths := {part.shape[1 - axis] for part in parts}) > 1:
        raise ValueError(
            f"The matrices of {argument} do not fit together: "
            f"some have {min(lengths)} {('columns', 'rows')[axis]} and some {max(lengths)}."
        )
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis)


def by_columns(function: Callable[[Matrix], Matrix], value: Any, argument: str) -> Any:
    """Apply a function of each column to a matrix, or to all the time steps of a cell at once."""
    if not isinstance(value, cell):
        return function(as_matrix(value, argument))
    blocks = []
    for block in as_blocks(value, argument):
        result = function(side_by_side(block))
        blocks.append(result.reshape(len(result), *block.shape[1:]))
    return cell.from_blocks(blocks)
