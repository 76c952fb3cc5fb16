"""Forward and backward passes over blocks of samples.

This source runs as it stands, on numpy, and is also what numba compiles. Each `sweep_*` function
covers the columns from `first` to `last`, one frame's width at a time.
"""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.frame import Frame
from nntoolbox.engine.primitives import (
    activate,
    add_gradient,
    add_product,
    carry,
    chain_rule,
    clear,
    gather,
    matrix_in,
    pair_products,
    pass_back,
    read,
    rescale,
    scatter,
    score,
    single_out,
    weigh,
    write,
)
from nntoolbox.functions.losses import Loss
from nntoolbox.language.arrays import Indices, Matrix, Vector


class Data(NamedTuple):
    """The rows that a graph reads, their targets, and how much the error of each target counts.

    A NaN target has an error weight of 0. If all are 1, `error_weights` is empty.
    """

    inputs: Matrix
    targets: Matrix
    error_weights: Matrix

    def part(self, columns: slice | Indices) -> "Data":
        """Some of the samples, in arrays of their own."""
        return Data(*(np.array(a[:, columns], order="C") if a.shape[1] else a for a in self))


class Pair(NamedTuple):
    """Two layers, and room for the products that make their block of J'J."""

    left_deltas: Matrix
    right_deltas: Matrix
    left_z: Matrix
    right_z: Matrix
    deltas: Matrix
    z: Matrix
    same: bool
    start: int


class Delay(NamedTuple):
    """A memory tap, seen from a frame that holds one time step."""

    source: Matrix  # The layer's output...
    source_rows: Indices  # ...and its rows among the signals.
    slope: Matrix  # The derivative by the tap.
    row: int  # The tap's first row among the inputs.
    columns: int  # The delay, in columns of the data.


def forward(frame: Frame) -> None:
    """Compute every layer from the frame's inputs."""
    for layer in frame.layers:
        if layer.gathers:
            gather(frame.signals, layer.reads, layer.z)
        weigh(layer)
        if not layer.linear:
            activate(layer)
    if not frame.chain:
        gather(frame.signals, frame.output_rows, frame.y)


def seed(frame: Frame) -> None:
    """Start a backward pass from `frame.dy`."""
    if not frame.chain:
        clear(frame.slopes)
        scatter(frame.dy, frame.output_rows, frame.slopes)


def backward(frame: Frame) -> None:
    """Backpropagation: carry the seeded derivatives to every layer's net input."""
    for i in range(len(frame.layers) - 1, -1, -1):
        layer = frame.layers[i]
        if not layer.linear:
            chain_rule(layer)
        if layer.passes_back:
            pass_back(layer)
            if not frame.chain:
                scatter(layer.dz, layer.reads, frame.slopes)


def descend(frame: Frame, first: bool) -> None:
    """Backpropagate, and add the block's share to `frame.gradient`."""
    backward(frame)
    for layer in frame.layers:
        add_gradient(layer, first)


def sweep_outputs(frame: Frame, inputs: Matrix, outputs: Matrix, first: int, last: int) -> None:
    """Fill these columns of `outputs`."""
    for column in range(first, last, frame.width):
        read(frame.inputs, inputs, 0, column)
        forward(frame)
        write(rescale(frame), outputs, 0, column)


def sweep_loss(frame: Frame, data: Data, loss: Loss, slope: bool, first: int, last: int) -> float:
    """Return the summed loss. With `slope`, leave minus half its gradient in the frame."""
    total = 0.0
    for column in range(first, last, frame.width):
        read(frame.inputs, data.inputs, 0, column)
        forward(frame)
        total += score(frame, loss, data.targets, column, data.error_weights)
        if slope:
            seed(frame)
            descend(frame, column == first)
    return total


def sweep_packed(
    frame: Frame, pairs: Any, data: Data, packed: Vector, fresh: bool, first: int, last: int
) -> None:
    """Add to J'J in the packed form of `curvature.py`, or start it if `packed` is `fresh`."""
    for column in range(first, last, frame.width):
        read(frame.inputs, data.inputs, 0, column)
        forward(frame)
        for output in range(len(frame.y)):
            single_out(frame, output, data.targets, column, data.error_weights)
            seed(frame)
            backward(frame)
            for layer in frame.layers:
                read(layer.deltas[output], layer.dn, 0, 0)
        for pair in pairs:
            pair_products(pair.left_deltas, pair.right_deltas, pair.same, pair.deltas)
            pair_products(pair.left_z, pair.right_z, pair.same, pair.z)
            total = matrix_in(packed, pair.start, len(pair.z), len(pair.deltas))
            add_product(pair.z, pair.deltas, total, fresh and column == first)


def sweep_memory(frame: Frame, delays: Any, inputs: Matrix, first: int, last: int) -> None:
    """Step through time, writing each fed-back output into the later inputs that it becomes."""
    for column in range(first, last, frame.width):
        read(frame.inputs, inputs, 0, column)
        forward(frame)
        for delay in delays:
            write(delay.source, inputs, delay.row, column + delay.columns)


def sweep_back_in_time(
    frame: Frame, delays: Any, data: Data, loss: Loss, later: Matrix, first: int, last: int
) -> float:
    """As `sweep_loss`, from the last time step to the first (Werbos, 1990).

    `later` collects the derivatives by the memory taps, for the steps that fed them.
    """
    total = 0.0
    for column in range(last - frame.width, first - 1, -frame.width):
        read(frame.inputs, data.inputs, 0, column)
        forward(frame)
        total += score(frame, loss, data.targets, column, data.error_weights)
        seed(frame)
        for delay in delays:
            if column + delay.columns < later.shape[1]:
                read(delay.slope, later, delay.row, column + delay.columns)
                scatter(delay.slope, delay.source_rows, frame.slopes)
                clear(delay.slope)
        descend(frame, column + frame.width == last)
        for delay in delays:
            write(delay.slope, later, delay.row, column)
    return total


def sweep_derivatives(
    history: Matrix, first: int, by_memory: Matrix, delay: Indices, kind: Indices
) -> None:
    """Turn the static derivatives in `history`, from step `first` on, into the whole ones."""
    for t in range(len(by_memory)):
        carry(history, first + t, by_memory[t], delay, kind)
