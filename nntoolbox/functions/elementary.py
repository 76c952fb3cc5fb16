"""Operations that formulas call by name, so that compiled code can supply faster bodies."""

import numpy as np

from nntoolbox.language.arrays import Matrix


def tanh(n: Matrix) -> Matrix:
    """Hyperbolic tangent."""
    return np.tanh(n)


def column_max(n: Matrix) -> Matrix:
    """The largest element of each column."""
    return n.max(axis=0, initial=-np.inf)


def column_sum(n: Matrix) -> Matrix:
    """The sum of each column."""
    return n.sum(axis=0)
