"""Arithmetic for compiled code: a tanh that vectorises, and matrix products."""

import math
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import get_cython_function_address, intrinsic, register_jitable

from nntoolbox.engine.compiled.jit import body_of, jitable
from nntoolbox.functions import elementary
from nntoolbox.language.arrays import Matrix, Vector

ROUNDER = 1.5 * 2.0**52  # Adding this rounds to a whole number, and leaves it in the low bits.
HALF_LN2 = math.log(2) / 2
FEW = 200  # BLAS takes longer to start than this many products take.
TURNED, AS_IT_IS = ord("T"), ord("N")

# By name and not by address, so that the machine code can be cached.
binding.add_symbol("nn_dgemm", get_cython_function_address("scipy.linalg.cython_blas", "dgemm"))


@intrinsic
def _power_of_two(context: Any, rounded: Any) -> Any:
    """2**k, from ``k + ROUNDER``."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = ir.IntType(64)
        exponent = builder.add(builder.bitcast(args[0], word), word(1023))
        return builder.bitcast(builder.shl(exponent, word(52)), ir.DoubleType())

    return types.float64(types.float64), code


@body_of(elementary.tanh, forceinline=True)
def _tanh(n: float) -> float:
    """Twenty times as fast as the C library's, and within 4 units of the last place.

    With ``n = r + k ln(2) / 2``, the addition formula leaves only tanh(r) for a small r, and
    Lambert's continued fraction gives that as `odd / even`. One division serves both steps.
    """
    n = 20.0 if n > 20.0 else n  # In this order, so that NaN passes.
    n = -20.0 if n < -20.0 else n
    rounded = n * (1 / HALF_LN2) + ROUNDER
    r = n - (rounded - ROUNDER) * HALF_LN2
    r2 = r * r
    odd = r + (r * r2) * (4 / 33 + 1 / 495 * r2)
    even = (1 + 5 / 11 * r2) + (r2 * r2) * (2 / 99 + 1 / 10395 * r2)
    power = _power_of_two(rounded)
    less, more = power - 1.0, power + 1.0
    return (less * even + more * odd) / (more * even + less * odd)


@body_of(elementary.column_max)
def _column_max(n: Matrix) -> Vector:
    largest = n[0].copy()
    for i in range(1, n.shape[0]):
        for q in range(n.shape[1]):
            largest[q] = max(largest[q], n[i, q])
    return largest


@body_of(elementary.column_sum)
def _column_sum(n: Matrix) -> Vector:
    total = np.zeros(n.shape[1])
    for i in range(n.shape[0]):
        for q in range(n.shape[1]):
            total[q] += n[i, q]
    return total


@register_jitable(fastmath={"contract", "reassoc"})
def dot(u: Vector, v: Vector) -> float:
    """The scalar product, summed in whatever fixed order vectorises."""
    total = 0.0
    for k in range(len(u)):
        total += u[k] * v[k]
    return total


@intrinsic
def _dgemm(context: Any, arguments: Any) -> Any:
    """Call BLAS's dgemm, which takes everything by reference."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointers = []
        for kind, value in zip(arguments, cgutils.unpack_tuple(builder, args[0]), strict=True):
            if isinstance(kind, types.Array):
                pointer = context.make_array(kind)(context, builder, value).data
            else:
                pointer = cgutils.alloca_once_value(builder, value)
            pointers.append(builder.bitcast(pointer, cgutils.voidptr_t))
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * len(pointers))
        builder.call(cgutils.get_or_insert_function(builder.module, shape, "nn_dgemm"), pointers)
        return context.get_dummy_value()

    return types.void(arguments), code


@jitable
def product(a: Matrix, turn_a: bool, b: Matrix, turn_b: bool, out: Matrix, fresh: bool) -> None:
    """Add ``a @ b`` to `out`, or overwrite it if it is `fresh`. A factor may be turned first."""
    rows, columns, inner = out.shape[0], out.shape[1], a.shape[0 if turn_a else 1]
    if rows * columns == 0:
        return
    if columns == 1 and a.size < FEW and not turn_b:  # One step of one sequence.
        for i in range(rows):
            total = 0.0 if fresh else out[i, 0]
            for j in range(inner):
                total += (a[j, i] if turn_a else a[i, j]) * b[j, 0]
            out[i, 0] = total
        return
    # BLAS stores by columns, so to it this is out' = b' a'.
    a_flag, b_flag = (
        np.uint8(TURNED if turn_a else AS_IT_IS),
        np.uint8(TURNED if turn_b else AS_IT_IS),
    )
    m, n, k = np.int32(columns), np.int32(rows), np.int32(inner)
    lda, ldb = np.int32(max(a.shape[1], 1)), np.int32(max(b.shape[1], 1))
    _dgemm((b_flag, a_flag, m, n, k, 1.0, b, ldb, a, lda, 0.0 if fresh else 1.0, out, m))
