"""The compiled body of each primitive. `primitives.py` says what they do."""

from typing import Any

import numpy as np

from nntoolbox.engine import primitives
from nntoolbox.engine.compiled.arithmetic import dot, product
from nntoolbox.engine.compiled.formulas import apply, differentiate, slope, term
from nntoolbox.engine.compiled.jit import body_of, jitable
from nntoolbox.engine.frame import Frame, LayerView
from nntoolbox.language.arrays import Indices, Matrix

SMALL_PRODUCT = (
    1200  # OpenBLAS multiplies twice as fast for a result of no more elements than this.
)


@jitable
def copy_flat(source: Any, target: Any) -> None:
    """Copy between 1-D arrays, without the checks for overlap that a slice assignment makes."""
    for k in range(len(source)):
        target[k] = source[k]


@body_of(primitives.activate)
def _activate(layer: LayerView) -> None:
    apply(layer.transfer, len(layer.n), layer.n.shape[1], layer.n.ctypes, layer.a.ctypes)


@body_of(primitives.chain_rule)
def _chain_rule(layer: LayerView) -> None:
    n, a, da, dn = layer.n.ctypes, layer.a.ctypes, layer.da.ctypes, layer.dn.ctypes
    differentiate(layer.transfer, len(layer.n), layer.n.shape[1], n, a, da, dn)


@body_of(primitives.read)
def _read(buffer: Matrix, array: Matrix, row: int, column: int) -> None:
    for i in range(len(buffer)):
        copy_flat(array[row + i, column : column + buffer.shape[1]], buffer[i])


@body_of(primitives.write)
def _write(buffer: Matrix, array: Matrix, row: int, column: int) -> None:
    for i in range(len(buffer)):
        part = array[row + i, column : column + buffer.shape[1]]
        copy_flat(buffer[i, : len(part)], part)


@body_of(primitives.gather)
def _gather(signals: Matrix, rows: Indices, out: Matrix) -> None:
    for i in range(len(rows)):
        copy_flat(signals[rows[i]], out[i])


@body_of(primitives.scatter)
def _scatter(values: Matrix, rows: Indices, slopes: Matrix) -> None:
    for i in range(len(rows)):
        row = slopes[rows[i]]
        for q in range(len(row)):
            row[q] += values[i, q]


@body_of(primitives.clear)
def _clear(array: Matrix) -> None:
    flat = array.ravel()
    for k in range(len(flat)):
        flat[k] = 0.0


@body_of(primitives.weigh)
def _weigh(layer: LayerView) -> None:
    product(layer.weights, True, layer.z, False, layer.n, True)


@body_of(primitives.pass_back)
def _pass_back(layer: LayerView) -> None:
    product(layer.weights, False, layer.dn, False, layer.dz, True)


@body_of(primitives.add_gradient)
def _add_gradient(layer: LayerView, first: bool) -> None:
    rows = max(SMALL_PRODUCT // max(len(layer.dn), 1), 8)
    for i in range(0, len(layer.z), rows):
        primitives.add_product(layer.z[i : i + rows], layer.dn, layer.gradient[i : i + rows], first)


@body_of(primitives.add_product)
def _add_product(left: Matrix, right: Matrix, total: Matrix, first: bool) -> None:
    if len(right) > 1:
        product(left, False, right, True, total, first)
    else:  # BLAS would spend longer packing the factors than multiplying them.
        for i in range(len(left) * len(right)):
            total[i, 0] = dot(left[i], right[0]) + (0.0 if first else total[i, 0])


@body_of(primitives.rescale)
def _rescale(frame: Frame) -> Matrix:
    if not frame.scaled:
        return frame.y
    for m in range(len(frame.y)):
        for q in range(frame.width):
            frame.dy[m, q] = frame.y[m, q] * frame.gain[m, 0] + frame.offset[m, 0]
    return frame.dy


@body_of(primitives.score)
def _score(frame: Frame, loss: int, targets: Matrix, column: int, weights: Matrix) -> float:
    outputs, total = primitives.rescale(frame), 0.0
    for m in range(len(outputs)):
        t, y, dy = targets[m, column : column + frame.width], outputs[m], frame.dy[m]
        half = 0.5 * frame.gain[m, 0] if frame.scaled else 0.5
        for q in range(frame.width):
            w = _weight(weights, m, column + q) if q < len(t) else 0.0
            if w:
                total += w * term(loss, t[q], y[q])
                dy[q] = w * half * slope(loss, t[q], y[q])
            else:
                dy[q] = 0.0
    return total


@jitable
def _weight(weights: Matrix, row: int, column: int) -> float:
    return weights[row, column] if len(weights) else 1.0


@body_of(primitives.single_out)
def _single_out(frame: Frame, output: int, targets: Matrix, column: int, weights: Matrix) -> None:
    primitives.clear(frame.dy)
    gain = frame.gain[output, 0] if frame.scaled else 1.0
    for q in range(min(frame.width, targets.shape[1] - column)):
        frame.dy[output, q] = gain * np.sqrt(_weight(weights, output, column + q))


@body_of(primitives.pair_products)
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
