"""Matrix products for compiled code. A factor's rows usually run over a block of samples.

BLAS takes longer to pack small factors than to multiply them, so those have loops of their own.
Each keeps eight sums in registers, which is what it takes to keep the multipliers busy.
"""

import numpy as np

from nntoolbox.engine.compiled.blas import dgemm
from nntoolbox.engine.compiled.jit import UNCOUNTED, body_of, lean
from nntoolbox.engine.compiled.memory import viewed
from nntoolbox.engine.compiled.vectors import LENGTH, load, plus_product, repeated, store, summed
from nntoolbox.functions.replaceable import dot
from nntoolbox.language.arrays import Matrix, Vector

STRIDE = 2 * LENGTH  # The loops serve blocks whose width is a multiple of this.
MOST_WEIGHTS = 4096  # In a product that they serve.
FEW = 1000  # For one sample, BLAS takes longer to start than this many products take.
TURNED, AS_IT_IS = ord("T"), ord("N")


@body_of(dot, fastmath={"contract", "reassoc"}, **UNCOUNTED)
def _dot(u: Vector, v: Vector) -> float:
    """The scalar product, summed in whatever fixed order vectorises."""
    total = 0.0
    for k in range(len(u)):
        total += u[k] * v[k]
    return total


@lean
def multiply(weights: Matrix, turn: bool, signals: Matrix, out: Matrix) -> None:
    """``out = weights @ signals``. The weights may be turned first."""
    rows, width = out.shape
    flat, inner = viewed(weights, 0, (weights.size,)), len(signals)
    down, across = (1, rows) if turn else (inner, 1)
    if width == 1 and weights.size < FEW:  # One step of one sequence.
        for i in range(rows):
            total = 0.0
            for j in range(inner):
                total += flat[np.uintp(i * down + j * across)] * signals[j, 0]
            out[i, 0] = total
        return
    if width % STRIDE or weights.size > MOST_WEIGHTS:
        by_blas(weights, turn, signals, False, out, True)
        return

    whole = rows - rows % 4
    for i in range(0, whole, 4):
        for q in range(0, width, STRIDE):
            a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = repeated(0.0)
            for j in range(inner):
                a, b, k = load(signals, j, q), load(signals, j, q + LENGTH), i * down + j * across
                w0, w1 = repeated(flat[np.uintp(k)]), repeated(flat[np.uintp(k + down)])
                w2, w3 = (
                    repeated(flat[np.uintp(k + 2 * down)]),
                    repeated(flat[np.uintp(k + 3 * down)]),
                )
                a0, b0 = plus_product(a0, w0, a), plus_product(b0, w0, b)
                a1, b1 = plus_product(a1, w1, a), plus_product(b1, w1, b)
                a2, b2 = plus_product(a2, w2, a), plus_product(b2, w2, b)
                a3, b3 = plus_product(a3, w3, a), plus_product(b3, w3, b)
            _store_two(out, i, q, a0, b0)
            _store_two(out, i + 1, q, a1, b1)
            _store_two(out, i + 2, q, a2, b2)
            _store_two(out, i + 3, q, a3, b3)
    for i in range(whole, rows):
        for q in range(0, width, STRIDE):
            a0 = b0 = repeated(0.0)
            for j in range(inner):
                w0 = repeated(flat[np.uintp(i * down + j * across)])
                a0 = plus_product(a0, w0, load(signals, j, q))
                b0 = plus_product(b0, w0, load(signals, j, q + LENGTH))
            _store_two(out, i, q, a0, b0)


@lean
def _store_two(out: Matrix, i: int, q: int, first: Vector, second: Vector) -> None:
    store(out, i, q, first)
    store(out, i, q + LENGTH, second)


@lean
def add_outer(left: Matrix, right: Matrix, total: Matrix, fresh: bool) -> None:
    """Add ``left @ right.T`` to `total`, or overwrite it if it is `fresh`."""
    (rows, columns), width = total.shape, left.shape[1]
    if width == 1 and total.size < FEW:
        for i in range(rows):
            for j in range(columns):
                total[i, j] = left[i, 0] * right[j, 0] + (0.0 if fresh else total[i, j])
        return
    if width % STRIDE or total.size > MOST_WEIGHTS:
        by_blas(left, False, right, True, total, fresh)
        return
    if fresh:
        for k in range(total.size):
            viewed(total, 0, (total.size,))[k] = 0.0
    # At an edge the last row stands in for those beyond, and their sums are dropped.
    for i0 in range(0, rows, 4):
        i1, i2, i3 = min(i0 + 1, rows - 1), min(i0 + 2, rows - 1), min(i0 + 3, rows - 1)
        for j0 in range(0, columns, 2):
            j1 = min(j0 + 1, columns - 1)
            a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = repeated(0.0)
            for q in range(0, width, LENGTH):
                a, b = load(right, j0, q), load(right, j1, q)
                z0, z1 = load(left, i0, q), load(left, i1, q)
                z2, z3 = load(left, i2, q), load(left, i3, q)
                a0, b0 = plus_product(a0, z0, a), plus_product(b0, z0, b)
                a1, b1 = plus_product(a1, z1, a), plus_product(b1, z1, b)
                a2, b2 = plus_product(a2, z2, a), plus_product(b2, z2, b)
                a3, b3 = plus_product(a3, z3, a), plus_product(b3, z3, b)
            _add_two(total, i0, j0, a0, b0)
            _add_two(total, i0 + 1, j0, a1, b1)
            _add_two(total, i0 + 2, j0, a2, b2)
            _add_two(total, i0 + 3, j0, a3, b3)


@lean
def _add_two(total: Matrix, i: int, j: int, first: Vector, second: Vector) -> None:
    if i < len(total):
        total[np.uintp(i), np.uintp(j)] += summed(first)
        if j + 1 < total.shape[1]:
            total[np.uintp(i), np.uintp(j + 1)] += summed(second)


@lean
def by_blas(a: Matrix, turn_a: bool, b: Matrix, turn_b: bool, out: Matrix, fresh: bool) -> None:
    """Add ``a @ b`` to `out`, or overwrite it if it is `fresh`. A factor may be turned first."""
    rows, columns, inner = out.shape[0], out.shape[1], a.shape[0 if turn_a else 1]
    if rows * columns == 0:
        return
    # BLAS stores by columns, so to it this is out' = b' a'.
    a_flag = np.uint8(TURNED if turn_a else AS_IT_IS)
    b_flag = np.uint8(TURNED if turn_b else AS_IT_IS)
    m, n, k = np.int32(columns), np.int32(rows), np.int32(inner)
    lda, ldb = np.int32(max(a.shape[1], 1)), np.int32(max(b.shape[1], 1))
    dgemm((b_flag, a_flag, m, n, k, 1.0, b, ldb, a, lda, 0.0 if fresh else 1.0, out, m))
