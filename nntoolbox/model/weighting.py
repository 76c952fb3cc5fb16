"""How much each error counts: by the user's error weights, and by `performParam.normalization`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.functions.losses import ABSOLUTE, NORMALIZATIONS, SQUARE, Performance
from nntoolbox.language.arrays import Matrix
from nntoolbox.language.blocks import as_blocks, side_by_side
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import dimensions
from nntoolbox.model.base import Model
from nntoolbox.model.series import is_missing

POWERS = {SQUARE: 2, ABSOLUTE: 1}  # Cross-entropy has no unit to normalise.


def read_error_weights(EW: Any, sizes: Sequence[int], steps: int, batch: int) -> Matrix | None:
    """A weight for each target of outputs of these `sizes`, or None if all are 1.

    `EW` is shaped as the targets are, and is repeated along any dimension of length 1.
    """
    blocks = [] if is_missing(EW) else as_blocks(EW, "EW")
    if all((block == 1).all() for block in blocks):
        return None
    if any(((block < 0) | np.isinf(block)).any() for block in blocks):
        raise ValueError("Error weights must be finite and 0 or more. NaN leaves an error out.")
    if len(blocks) == 1 and (not isinstance(EW, cell) or len(blocks[0]) == sum(sizes)):
        sizes = [sum(sizes)]
    if len(blocks) == 1:
        blocks = blocks * len(sizes)
    if len(blocks) != len(sizes):
        raise ValueError(f"EW has {len(blocks)} rows of matrices, but needs 1 or {len(sizes)}.")
    parts = []
    for block, rows in zip(blocks, sizes, strict=True):
        shape = rows, steps, batch
        if any(have not in (1, need) for have, need in zip(block.shape, shape, strict=True)):
            raise ValueError(
                f"EW has {block.shape[1]} time step(s) of {dimensions(block.shape[::2])}, but the "
                f"targets have {steps} of {rows}x{batch}. Each of its sizes must be theirs, or 1. "
                "A row weighs samples, a column outputs, and con2seq(row) time steps."
            )
        parts.append(side_by_side(np.broadcast_to(block, shape)))
    return np.vstack(parts)


def normalized_width(function: Performance, param: Mapping[str, Any]) -> float | None:
    """The width to which the targets' ranges are scaled, or None if they are left as they are."""
    chosen = param.get("normalization", "none")
    width = NORMALIZATIONS[function.normalization if chosen == "none" else chosen]
    return width if function.loss in POWERS else None


def row_weights(function: Performance, width: float, ranges: Matrix) -> Matrix:
    """The error weights that scale each row's range to this `width`. A constant row keeps 1."""
    spread = ranges[:, 1:] - ranges[:, :1]
    return (width / np.where(spread > 0, spread, width)) ** POWERS[function.loss]


def target_ranges(net: Model, rows: int) -> Matrix:
    """The range of each of so many `rows` of targets, as the network knows it."""
    ports = list(net._outputs.values())
    if sum(port.size for port in ports) != rows:
        ports = [port for i, port in net._outputs.items() if i in net._targeted]
    known = [port.range if len(port.range) else port._layer.range for port in ports]
    ranges = np.vstack([np.empty((0, 2)), *known])
    if len(ranges) != rows or not np.isfinite(ranges).all():
        raise ValueError(
            f"To normalise errors, the network must know the ranges of the {rows} row(s) of "
            "targets. Tell it: net = configure(net, 'outputs', T)"
        )
    return ranges
