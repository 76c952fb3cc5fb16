"""Operations that formulas call by name, so that compiled code can supply faster bodies."""

import numpy as np

from nntoolbox.language.arrays import Matrix, Vector


def tanh(n: Matrix) -> Matrix:
    """Hyperbolic tangent."""
    return np.tanh(n)


def column_max(n: Matrix) -> Matrix:
    """The largest element of each column."""
    return n.max(axis=0, initial=-np.inf)


def column_sum(n: Matrix) -> Matrix:
    """The sum of each column."""
    return n.sum(axis=0)


def by_sign(signs: Vector, choices: Vector) -> Vector:
    """The first, second or third of `choices`, for each sign of 0, 1 or -1."""
    return choices.take(signs.astype(np.intp), mode="wrap")


def dot(u: Vector, v: Vector) -> float:
    """The scalar product."""
    return u.dot(v)
