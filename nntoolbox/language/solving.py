"""MATLAB's backslash, for systems that are not square."""

import numpy as np

from nntoolbox.language.arrays import Matrix


def least_squares(a: Matrix, b: Matrix) -> Matrix:
    """The `x` that brings ``a @ x`` closest to `b`.

    Where many solutions fit, MATLAB gives one with as many zeros as it can, by a QR factorisation
    with pivoting. The shortest one, which numpy gives, would agree only on the rows of `a`.
    """
    from scipy.linalg import qr_multiply, solve_triangular

    x = np.zeros((a.shape[1], b.shape[1]), a.dtype)
    projected, r, order = qr_multiply(a, b.T, pivoting=True)
    pivots = np.abs(np.diagonal(r))
    rank = np.count_nonzero(pivots > max(a.shape) * np.spacing(pivots[0]))
    x[order[:rank]] = solve_triangular(r[:rank, :rank], projected.T[:rank])
    return x
