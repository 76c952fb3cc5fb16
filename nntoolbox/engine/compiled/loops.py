"""The compiled body of each primitive. `primitives.py` says what they do."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.engine import primitives
from nntoolbox.engine.compiled.arithmetic import dot, product
from nntoolbox.engine.compiled.jit import body_of, callable_from_compiled, define, jitable
from nntoolbox.engine.frame import Frame, LayerView
from nntoolbox.functions import performance
from nntoolbox.functions.transfer import TRANSFERS, Transfer
from nntoolbox.language.arrays import Indices, Matrix

SMALL_PRODUCT = (
    1200  # OpenBLAS multiplies twice as fast for a result of no more elements than this.
)

# Compiled code knows a transfer function or a loss by its place in these lists.
COMPILED_TRANSFERS = [t for t in TRANSFERS.values() if t.built_in and t.name != "compet"]
callable_from_compiled(performance)


def _by_code(head: str, code: str, cases: Sequence[str], functions: Sequence[Any]) -> Any:
    """A function that runs case k, in which {f} stands for function k, if `code` is k."""
    lines = [f"def {head}:"]
    for k, case in enumerate(cases):
        lines += [f"    if {code} == {k}:", *(f"        {line}" for line in case.splitlines())]
        lines[-1] = lines[-1].format(f=f"f{k}")
    return define(lines, {f"f{k}": jitable(f) for k, f in enumerate(functions)} | globals())


def _each(transfer: Transfer, target: str, element: str, whole: str) -> str:
    if transfer.elementwise:
        return f"for k in range(len({target})):\n    {target}[k] = {element}"
    return f"copy_flat({whole}.ravel(), {target})"


@jitable
def copy_flat(source: Any, target: Any) -> None:
    """Copy between 1-D arrays, without the checks for overlap that a slice assignment makes."""
    for k in range(len(source)):
        target[k] = source[k]


_apply = jitable(
    _by_code(
        "apply(layer, n, a)",
        "layer.transfer",
        [_each(t, "a", "{f}(n[k])", "{f}(layer.n)") for t in COMPILED_TRANSFERS],
        [t.formula for t in COMPILED_TRANSFERS],
    )
)
_differentiate = jitable(
    _by_code(
        "differentiate(layer, n, a, da, dn)",
        "layer.transfer",
        [
            _each(t, "dn", "da[k] * {f}(n[k], a[k])", "{f}(layer.n, layer.a, layer.da)")
            for t in COMPILED_TRANSFERS
        ],
        [t.derivative for t in COMPILED_TRANSFERS],
    )
)
_term, _slope = (
    jitable(_by_code(f"{part}(loss, t, y)", "loss", ["return {f}(t, y)"] * len(formulas), formulas))
    for part in ("term", "slope")
    for formulas in [[getattr(loss, part) for loss in performance.LOSSES]]
)


@body_of(primitives.activate)
def _activate(layer: LayerView) -> None:
    _apply(layer, layer.n.ravel(), layer.a.ravel())


@body_of(primitives.chain_rule)
def _chain_rule(layer: LayerView) -> None:
    _differentiate(layer, layer.n.ravel(), layer.a.ravel(), layer.da.ravel(), layer.dn.ravel())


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
def _score(frame: Frame, loss: int, targets: Matrix, column: int, holes: bool) -> float:
    outputs, total = primitives.rescale(frame), 0.0
    for m in range(len(outputs)):
        t, y, dy = targets[m, column : column + frame.width], outputs[m], frame.dy[m]
        half = 0.5 * frame.gain[m, 0] if frame.scaled else 0.5
        for q in range(frame.width):
            if q < len(t) and t[q] == t[q]:
                total += _term(loss, t[q], y[q])
                dy[q] = half * _slope(loss, t[q], y[q])
            else:
                dy[q] = 0.0
    return total


@body_of(primitives.single_out)
def _single_out(frame: Frame, output: int, targets: Matrix, column: int, holes: bool) -> None:
    primitives.clear(frame.dy)
    t, gain = targets[output, column : column + frame.width], 1.0
    if frame.scaled:
        gain = frame.gain[output, 0]
    for q in range(len(t)):
        frame.dy[output, q] = 0.0 if np.isnan(t[q]) else gain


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
