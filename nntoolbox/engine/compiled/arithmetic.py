"""The compiled bodies of `functions/replaceable.py`, such as a tanh that vectorises."""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from nntoolbox.engine.compiled.jit import body_of
from nntoolbox.functions import replaceable
from nntoolbox.language.arrays import Matrix, Vector

ROUNDER = 1.5 * 2.0**52  # Adding this rounds to a whole number, and leaves it in the low bits.
HALF_LN2 = math.log(2) / 2


@intrinsic
def _power_of_two(context: Any, rounded: Any) -> Any:
    """2**k, from ``k + ROUNDER``."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = ir.IntType(64)
        exponent = builder.add(builder.bitcast(args[0], word), word(1023))
        return builder.bitcast(builder.shl(exponent, word(52)), ir.DoubleType())

    return types.float64(types.float64), code


@body_of(replaceable.tanh, forceinline=True)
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


@body_of(replaceable.column_max)
def _column_max(n: Matrix) -> Vector:
    largest = n[0].copy()
    for i in range(1, n.shape[0]):
        for q in range(n.shape[1]):
            largest[q] = max(largest[q], n[i, q])
    return largest


@body_of(replaceable.column_sum)
def _column_sum(n: Matrix) -> Vector:
    total = np.zeros(n.shape[1])
    for i in range(n.shape[0]):
        for q in range(n.shape[1]):
            total[q] += n[i, q]
    return total


@body_of(replaceable.by_sign)
def _by_sign(signs: Vector, choices: Vector) -> Vector:
    chosen = np.empty(len(signs))
    for k, sign in enumerate(signs):
        chosen[k] = choices[1] if sign > 0 else choices[2] if sign < 0 else choices[0]
    return chosen
