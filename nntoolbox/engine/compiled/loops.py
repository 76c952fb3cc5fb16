"""The compiled body of each primitive. `primitives.py` says what they do."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.engine import primitives
from nntoolbox.engine.compiled.formulas import call_on_layer, slope, term
from nntoolbox.engine.compiled.jit import UNCOUNTED, Function, body_of, lean
from nntoolbox.engine.compiled.memory import viewed
from nntoolbox.engine.compiled.products import STRIDE, add_outer, multiply
from nntoolbox.engine.compiled.vectors import LENGTH, load, plus_product, repeated, store
from nntoolbox.engine.frame import Frame, LayerView
from nntoolbox.functions.losses import LOSSES, SQUARE
from nntoolbox.functions.replaceable import dot
from nntoolbox.language.arrays import Indices, Matrix, Vector

SQUARES = LOSSES.index(SQUARE)


def body(primitive: Function, **options: Any) -> Callable[[Function], Function]:
    """Inside its caller, a body loads only those arrays of a layer or a frame that it uses."""
    return body_of(primitive, forceinline=True, **UNCOUNTED | options)


@lean
def copy_flat(source: Any, target: Any) -> None:
    """Copy between 1-D arrays, without the checks for overlap that a slice assignment makes."""
    for k in range(len(source)):
        target[k] = source[k]


@body(primitives.activate)
def _activate(layer: LayerView) -> None:
    call_on_layer(layer.transfer[0], (layer.n, layer.a))


@body(primitives.chain_rule)
def _chain_rule(layer: LayerView) -> None:
    call_on_layer(layer.transfer[1], (layer.n, layer.a, layer.da, layer.dn))


@body(primitives.read)
def _read(buffer: Matrix, array: Matrix, row: int, column: int) -> None:
    for i in range(len(buffer)):
        copy_flat(array[row + i, column : column + buffer.shape[1]], buffer[i])


@body(primitives.write)
def _write(buffer: Matrix, array: Matrix, row: int, column: int) -> None:
    for i in range(len(buffer)):
        part = array[row + i, column : column + buffer.shape[1]]
        copy_flat(buffer[i, : len(part)], part)


@body(primitives.gather)
def _gather(signals: Matrix, rows: Indices, out: Matrix) -> None:
    for i in range(len(rows)):
        copy_flat(signals[rows[i]], out[i])


@body(primitives.scatter)
def _scatter(values: Matrix, rows: Indices, slopes: Matrix) -> None:
    for i in range(len(rows)):
        row = slopes[rows[i]]
        for q in range(len(row)):
            row[q] += values[i, q]


@body(primitives.matrix_in, _nrt=True)
def _matrix_in(flat: Vector, start: int, rows: int, columns: int) -> Matrix:
    return viewed(flat, start, (rows, columns))


@body(primitives.clear)
def _clear(array: Matrix) -> None:
    flat = viewed(array, 0, (array.size,))
    for k in range(len(flat)):
        flat[k] = 0.0


@body(primitives.weigh)
def _weigh(layer: LayerView) -> None:
    multiply(layer.weights, True, layer.z, layer.n)


@body(primitives.pass_back)
def _pass_back(layer: LayerView) -> None:
    multiply(layer.weights, False, layer.dn, layer.dz)


@body(primitives.add_gradient)
def _add_gradient(layer: LayerView, first: bool) -> None:
    add_outer(layer.z, layer.dn, layer.gradient, first)


@body(primitives.add_product)
def _add_product(left: Matrix, right: Matrix, total: Matrix, first: bool) -> None:
    add_outer(left, right, total, first)


@body(primitives.rescale, _nrt=True)  # numba asks this of a function that returns an array.
def _rescale(frame: Frame) -> Matrix:
    if not frame.scaled:
        return frame.y
    for m in range(len(frame.y)):
        for q in range(frame.width):
            frame.dy[m, q] = frame.y[m, q] * frame.gain[m, 0] + frame.offset[m, 0]
    return frame.dy


@body(primitives.score)
def _score(frame: Frame, loss: int, targets: Matrix, column: int, weights: Matrix) -> float:
    outputs, total = primitives.rescale(frame), 0.0
    for m in range(len(outputs)):
        t, y, dy = targets[m, column : column + frame.width], outputs[m], frame.dy[m]
        gain = frame.gain[m, 0] if frame.scaled else 1.0
        if loss == SQUARES and not len(weights):  # With no branch inside, these loops vectorise.
            for q in range(len(t)):
                dy[q] = t[q] - y[q]
            for q in range(len(t), frame.width):
                dy[q] = 0.0
            total += dot(dy, dy)
            for q in range(len(t)):
                dy[q] *= gain
            continue
        for q in range(frame.width):
            w = _weight(weights, m, column + q) if q < len(t) else 0.0
            if w:
                total += w * term(loss, t[q], y[q])
                dy[q] = w * (0.5 * gain) * slope(loss, t[q], y[q])
            else:
                dy[q] = 0.0
    return total


@lean
def _weight(weights: Matrix, row: int, column: int) -> float:
    return weights[row, column] if len(weights) else 1.0


@body(primitives.single_out)
def _single_out(frame: Frame, output: int, targets: Matrix, column: int, weights: Matrix) -> None:
    primitives.clear(frame.dy)
    gain = frame.gain[output, 0] if frame.scaled else 1.0
    for q in range(min(frame.width, targets.shape[1] - column)):
        frame.dy[output, q] = gain * np.sqrt(_weight(weights, output, column + q))


@body(primitives.pair_products)
def _pair_products(left: Matrix, right: Matrix, same: bool, out: Matrix) -> None:
    row = 0
    for i in range(left.shape[1]):
        for j in range(i if same else 0, right.shape[1]):
            for q in range(out.shape[1]):
                out[row, q] = left[0, i, q] * right[0, j, q]
            for m in range(1, len(left)):
                for q in range(out.shape[1]):
                    out[row, q] += left[m, i, q] * right[m, j, q]
            row += 1


@body(primitives.carry)
def _carry(history: Matrix, now: int, by_memory: Matrix, delay: Indices, kind: Indices) -> None:
    steps, sequences, kinds, width = history.shape
    rows = viewed(history, 0, (steps * sequences * kinds, width))
    for q in range(sequences):
        for k in range(kinds):
            row = (now * sequences + q) * kinds + k
            for w in range(0, width, STRIDE):
                first, second = load(rows, row, w), load(rows, row, w + LENGTH)
                for m in range(len(delay)):
                    slope = repeated(by_memory[q, k, m])
                    earlier = ((now - delay[m]) * sequences + q) * kinds + kind[m]
                    first = plus_product(first, slope, load(rows, earlier, w))
                    second = plus_product(second, slope, load(rows, earlier, w + LENGTH))
                store(rows, row, w, first)
                store(rows, row, w + LENGTH, second)
