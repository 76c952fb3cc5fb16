"""Linear algebra, polynomials, filters and interpolation."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_matrix, as_number
from nntoolbox.language.indexing import Array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab import kinds
from nntoolbox.matlab.operators import mldivide
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.values import (
    UnsupportedError,
    aligned,
    along,
    choice,
    doubles,
    flat,
    require_room,
)


def _square(name: str, value: Any) -> Array:
    array = as_matrix(doubles(value), f"The argument of {name}")
    if array.shape[0] != array.shape[1]:
        raise ValueError(f"{name} needs a square matrix, not a {dimensions(array.shape)} one.")
    return array


@builtin(gives=kinds.keeps_doubles)
def inv(a: Any) -> Any:
    """The inverse."""
    return mldivide(a, np.eye(len(_square("inv", a))))


@builtin(gives=kinds.keeps_doubles)
def pinv(a: Any) -> Array:
    """The pseudoinverse."""
    return np.linalg.pinv(doubles(a), max(doubles(a).shape) * 2.0**-52)


@builtin(gives=kinds.if_all(lambda kind: kind.is_doubles or kind == kinds.TEXT, kinds.NUMBER))
def det(a: Any) -> Any:
    """The determinant."""
    from scipy import linalg

    return linalg.det(_square("det", a), check_finite=False)


@builtin(gives=kinds.if_all(lambda kind: kind.is_doubles or kind == kinds.TEXT, kinds.NUMBER))
def trace(a: Any) -> Any:
    """The sum of the diagonal."""
    return np.trace(_square("trace", a))


@builtin(gives=kinds.always(kinds.COUNT))
def rank(a: Any) -> float:
    """The number of independent rows."""
    return float(np.linalg.matrix_rank(doubles(a))) if doubles(a).size else 0.0


@builtin
def eig(a: Any, *, nargout: int = 1) -> Any:
    """The eigenvalues; or the eigenvectors, whose signs may not be MATLAB's, and the values."""
    array = _square("eig", a)
    values, vectors = (np.linalg.eigh if (array == array.T).all() else np.linalg.eig)(array)
    return values[:, None] if nargout < 2 else (vectors, np.diag(values))


@builtin
def svd(a: Any, *, nargout: int = 1) -> Any:
    """The singular values; or U, S and V, where the signs of columns may not be MATLAB's."""
    if nargout < 2:
        return np.linalg.svd(doubles(a), compute_uv=False)[:, None]
    require_room([max(doubles(a).shape)] * 2)
    u, values, v = np.linalg.svd(doubles(a))
    middle = np.zeros(doubles(a).shape)
    np.fill_diagonal(middle, values)
    return u, middle, v.T


@builtin(gives=kinds.keeps_doubles)
def dot(a: Any, b: Any) -> Array:
    """The scalar product of two vectors, or of each pair of columns."""
    left, right = (x.reshape(-1, 1) if x.size == max(x.shape) else x for x in map(doubles, (a, b)))
    if left.shape != right.shape:
        raise ValueError("dot needs two arrays of one size.")
    return (left * right).sum(0, keepdims=True)


@builtin
def cross(a: Any, b: Any) -> Array:
    """The vector product of two vectors of three elements."""
    if flat(a).size != 3 or flat(b).size != 3:
        raise ValueError("cross needs two vectors of three elements.")
    product = np.cross(flat(a), flat(b))
    return product[:, None] if len(doubles(a)) == len(doubles(b)) == 3 else product


@builtin(gives=kinds.keeps_doubles)
def polyfit(x: Any, y: Any, degree: Any) -> Array:
    """The coefficients of the least-squares polynomial, highest power first."""
    powers = np.vander(flat(x), as_count(degree, "The degree") + 1)
    return flat(mldivide(powers, flat(y)[:, None]))


@builtin(gives=kinds.keeps_doubles)
def polyval(coefficients: Any, x: Any) -> Array:
    """The value of a polynomial."""
    return np.polyval(flat(coefficients), doubles(x))


@builtin(gives=kinds.keeps_doubles)
def conv(a: Any, b: Any, part: Any = "full") -> Array:
    """The convolution of two vectors: ``'full'``, or the middle part of the ``'same'`` length."""
    result = np.convolve(flat(a), flat(b))
    longer = a if flat(a).size > flat(b).size else b
    if choice("conv", part, "full", "same") == "same":
        result, longer = result[flat(b).size // 2 :][: flat(a).size], a
    return result[:, None] if len(doubles(longer)) > 1 else result


@builtin
def filter_(b: Any, a: Any, x: Any) -> Array:
    """Pass `x` through the filter with numerator `b` and denominator `a`."""
    from scipy import signal

    return signal.lfilter(flat(b), flat(a), *along(doubles(x), None))


@builtin(gives=kinds.keeps_doubles)
def interp1(x: Any, y: Any, places: Any, method: Any = "linear", outside: Any = None) -> Array:
    """Interpolate between points: ``'linear'``, ``'nearest'``, ``'spline'`` or ``'pchip'``."""
    from scipy import interpolate

    method = choice("interp1", method, "linear", "nearest", "spline", "pchip")
    order, wanted, table = np.argsort(flat(x)), flat(places), doubles(y)
    knots, table = flat(x)[order], (table.T if len(table) == 1 else table)
    if len(table) != len(knots):
        raise ValueError("interp1 needs one y for each x.")
    table = table[order]
    if method == "nearest":
        result = table[np.searchsorted((knots[1:] + knots[:-1]) / 2, wanted, "right")]
    elif method == "linear":
        result = interpolate.make_interp_spline(knots, table, k=1, check_finite=False)(wanted)
    else:
        curve = interpolate.CubicSpline if method == "spline" else interpolate.PchipInterpolator
        result = curve(knots, table)(wanted)
    if isinstance(outside, str):
        choice("interp1", outside, "extrap")
    elif outside is not None or method in ("linear", "nearest"):
        fill = np.nan if outside is None else as_number(outside, "The value outside the points")
        result[~((wanted >= knots[0]) & (wanted <= knots[-1]))] = fill
    return result.reshape(doubles(places).shape, order="F") if table.shape[1] == 1 else result


@builtin(gives=kinds.keeps_doubles)
def spline(x: Any, y: Any, places: Any) -> Array:
    """Interpolate a vector with a cubic spline."""
    return interp1(x, flat(y), places, "spline")


@builtin
def interp2(x: Any, y: Any, z: Any, at_x: Any, at_y: Any, method: Any = "linear") -> Array:
    """Interpolate in a grid: along the rows, and then down the columns."""
    method = choice("interp2", method, "linear", "nearest", "spline", "cubic")
    across = flat(x) if 1 in doubles(x).shape else doubles(x)[0]
    down = flat(y) if 1 in doubles(y).shape else doubles(y)[:, 0]
    at_x, at_y = np.broadcast_arrays(*aligned(doubles(at_x), doubles(at_y)))
    by_column, by_row = _weights(across, at_x.ravel(), method), _weights(down, at_y.ravel(), method)
    if not np.isfinite(doubles(z)).all():
        raise UnsupportedError("interp2 does not support Inf or NaN in the grid.")
    return ((by_row @ doubles(z)) * by_column).sum(1).reshape(at_x.shape)


def _weights(knots: Array, places: Array, method: str) -> Array:
    """How much each knot (column) counts at each place (row)."""
    require_room([places.size + knots.size, knots.size])
    units = np.eye(knots.size)
    if method != "cubic":
        return doubles(interp1(knots, units, places, method))
    steps = np.diff(knots)
    if not np.allclose(steps, steps[0]) or steps[0] < 0 or knots.size < 3:
        return _weights(knots, places, "spline")
    from scipy import interpolate

    # Cubic convolution (Keys, 1981) is the cubic whose slopes are second-order differences.
    slopes = np.gradient(units, knots, axis=0, edge_order=2)
    return interpolate.CubicHermiteSpline(knots, units, slopes, extrapolate=False)(places)


@builtin
def griddata(x: Any, y: Any, z: Any, at_x: Any, at_y: Any, method: Any = "linear") -> Array:
    """Interpolate between scattered points: ``'linear'`` on triangles, or ``'nearest'``."""
    from scipy import interpolate

    wanted = tuple(np.broadcast_arrays(*aligned(doubles(at_x), doubles(at_y))))
    method = choice("griddata", method, "linear", "nearest")
    return interpolate.griddata((flat(x), flat(y)), flat(z), wanted, method)


@builtin
def gradient(values: Any, step: Any = 1, *, nargout: int = 1) -> Any:
    """Central differences: of a vector, or along the rows and then the columns of a matrix."""
    array, spacing = doubles(values), as_number(step, "The step of gradient")
    axes = [along(array, None)[1]] if 1 in array.shape else [1, 0]
    return tuple(np.gradient(array, spacing, axis=axis) for axis in axes)


@builtin
def roots(coefficients: Any) -> Array:
    """The roots of a polynomial, if they are all real."""
    return np.roots(flat(coefficients))[:, None]


@builtin
def cond(a: Any) -> Any:
    """The ratio of the largest singular value to the smallest."""
    return np.linalg.cond(doubles(a))


@builtin
def chol(a: Any) -> Array:
    """The upper triangle R for which ``R' * R`` is `a`."""
    return np.linalg.cholesky(_square("chol", a), upper=True)


@builtin
def expm(a: Any) -> Array:
    """The matrix exponential."""
    from scipy import linalg

    return linalg.expm(_square("expm", a))


@builtin
def toeplitz(column: Any, row: Any = None) -> Array:
    """The matrix with this first column and first row, and constant diagonals."""
    from scipy import linalg

    return linalg.toeplitz(flat(column), flat(column if row is None else row))


@builtin
def blkdiag(first: Any, *others: Any) -> Array:
    """Matrices along a diagonal."""
    from scipy import linalg

    return linalg.block_diag(*map(doubles, (first, *others)))


@builtin
def conv2(a: Any, b: Any, part: Any = "full") -> Array:
    """The convolution of two matrices: ``'full'``, or the middle part of the ``'same'`` size."""
    from scipy import signal

    (rows, columns), (top, left) = doubles(a).shape, (n // 2 for n in doubles(b).shape)
    result = signal.convolve2d(doubles(a), doubles(b))
    is_full = choice("conv2", part, "full", "same") == "full"
    return result if is_full else result[top : top + rows, left : left + columns]
