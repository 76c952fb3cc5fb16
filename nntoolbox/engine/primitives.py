"""The few operations that the passes are written in, as numpy lines.

`compiled/loops.py` gives each a second body, a short loop. Nothing else in the engine has two.
"""

import numpy as np

from nntoolbox.engine import general_layers
from nntoolbox.engine.frame import Frame, LayerView
from nntoolbox.functions.losses import SQUARE, Loss
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.language.arrays import Indices, Matrix, Vector

TANSIG = TRANSFERS["tansig"]


def read(buffer: Matrix, array: Matrix, row: int, column: int) -> None:
    """Fill `buffer` from `array`, starting at (row, column), as far as the array reaches."""
    part = array[row : row + len(buffer), column : column + buffer.shape[1]]
    buffer[:, : part.shape[1]] = part


def write(buffer: Matrix, array: Matrix, row: int, column: int) -> None:
    """Copy `buffer` into `array` at (row, column), as far as the array reaches."""
    part = array[row : row + len(buffer), column : column + buffer.shape[1]]
    part[:] = buffer[:, : part.shape[1]]


def gather(signals: Matrix, rows: Indices, out: Matrix) -> None:
    """Collect `rows` of the signals."""
    signals.take(rows, 0, out, "clip")  # The rows are valid, and this mode needs no buffer.


def scatter(values: Matrix, rows: Indices, slopes: Matrix) -> None:
    """Add `values` to distinct `rows` of the slopes."""
    slopes[rows] += values


def matrix_in(flat: Vector, start: int, rows: int, columns: int) -> Matrix:
    """A view of part of a vector as a matrix."""
    return flat[start : start + rows * columns].reshape(rows, columns)


def clear(array: Matrix) -> None:
    """Fill with zeros."""
    array.fill(0.0)


def weigh(layer: LayerView) -> None:
    """Compute the net input."""
    if layer.general is None:
        layer.weights.T.dot(layer.z, layer.n)
    else:
        layer.n[:] = general_layers.net_input(layer)


def activate(layer: LayerView) -> None:
    """Apply the transfer function."""
    if layer.transfer is TANSIG:  # By far the commonest, so it is spared a copy.
        np.tanh(layer.n, layer.a)
    else:
        layer.a[:] = layer.transfer.formula(layer.n)


def chain_rule(layer: LayerView) -> None:
    """Pass a derivative back through the transfer function."""
    transfer = layer.transfer
    if transfer.elementwise:
        np.multiply(layer.da, transfer.derivative(layer.n, layer.a), layer.dn)
    else:
        layer.dn[:] = transfer.derivative(layer.n, layer.a, layer.da)


def pass_back(layer: LayerView) -> None:
    """Pass a derivative back through the weights."""
    if layer.general is None:
        layer.weights.dot(layer.dn, layer.dz)
    else:
        general_layers.derivatives(layer)[1].sum(axis=1, out=layer.dz)


def add_gradient(layer: LayerView, first: bool) -> None:
    """Add the block's share to the layer's gradient, or start it with the `first` block."""
    if layer.general is None:
        add_product(layer.z, layer.dn, layer.gradient, first)
    else:
        share = general_layers.derivatives(layer)[0].sum(axis=2)
        layer.gradient[:] = share if first else layer.gradient + share


def add_product(left: Matrix, right: Matrix, total: Matrix, first: bool) -> None:
    """Add ``left @ right.T`` to `total`, or start it if this is the `first` term."""
    if first:
        left.dot(right.T, total)
    else:
        total += left.dot(right.T)


def rescale(frame: Frame) -> Matrix:
    """The outputs in the targets' units. They pass through `frame.dy` if that differs."""
    if not frame.scaled:
        return frame.y
    return np.add(np.multiply(frame.y, frame.gain, frame.dy), frame.offset, frame.dy)


def score(frame: Frame, loss: Loss, targets: Matrix, column: int, weights: Matrix) -> float:
    """Return the block's summed loss, and leave minus half its derivative in `frame.dy`.

    For squares that is the error itself. Each term is multiplied by its error weight, if any.
    """
    t, y, dy = targets[:, column : column + frame.width], rescale(frame), frame.dy
    if t.shape[1] < frame.width:
        dy[:, t.shape[1] :] = 0
        y, dy = y[:, : t.shape[1]], dy[:, : t.shape[1]]

    if loss is SQUARE and not weights.size:  # The errors serve as terms and slopes at once.
        errors = np.subtract(t, y, dy).ravel()
        total = errors.dot(errors)
    else:
        terms = loss.term(t, y)
        np.multiply(loss.slope(t, y), 0.5, dy)
        if weights.size:
            w = weights[:, column : column + frame.width]
            unknown = w == 0  # Zero times a NaN target would still be NaN.
            terms[unknown] = dy[unknown] = 0
            terms *= w
            dy *= w
        total = terms.sum()
    if frame.scaled:
        dy *= frame.gain
    return total


def single_out(frame: Frame, output: int, targets: Matrix, column: int, weights: Matrix) -> None:
    """Set `frame.dy` to ask for the derivatives of one output, times the root of its weight."""
    count = min(frame.width, targets.shape[1] - column)
    gain = frame.gain[output, 0] if frame.scaled else 1.0
    frame.dy.fill(0.0)
    frame.dy[output, :count] = gain
    if weights.size:
        frame.dy[output, :count] *= np.sqrt(weights[output, column : column + count])


def pair_products(left: Matrix, right: Matrix, same: bool, out: Matrix) -> None:
    """Fill the rows of `out` with ``sum over m of left[m, i] * right[m, j]``, for each pair i, j.

    If the two are the `same`, only pairs with ``i <= j`` are listed.
    """
    row = 0
    for i in range(left.shape[1]):
        partners = right[:, i:] if same else right
        rows = out[row : row + partners.shape[1]]
        if len(left) == 1:
            np.multiply(left[0, i], partners[0], rows)
        else:
            np.einsum("mq,mjq->jq", left[:, i], partners, out=rows)
        row += len(rows)


def carry(history: Matrix, now: int, by_memory: Matrix, delay: Indices, kind: Indices) -> None:
    """Add to the derivatives of step `now` what the memory taps bring from earlier steps.

    `history` is (step, sequence, kind, weight) and `by_memory` (sequence, kind, tap). Each tap
    holds the signal of one `kind`, after its `delay`.
    """
    history[now] += by_memory @ history[now - delay, :, kind].swapaxes(0, 1)
