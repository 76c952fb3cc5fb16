"""Linear algebra."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    class_name,
    common_class,
    converted,
    doubles,
    numbers,
    require_room,
    shape_of,
)
from nntoolbox.matlab.operands import floats, is_vector, keeps_single, planar, vector
from nntoolbox.matlab.operators import mldivide
from nntoolbox.matlab.options import gathered, word
from nntoolbox.matlab.registry import builtin

ONE_NUMBER = kinds.if_all(lambda kind: kind.is_doubles or kind == kinds.TEXT, kinds.NUMBER)


def _matrix(name: str, value: Any) -> Array:
    return planar(name, floats(name, value))


def _finite(name: str, array: Array) -> Array:
    if not np.isfinite(array).all():
        raise ValueError(f"The matrix given to {name} must not hold NaN or Inf.")
    return array


def _square(name: str, value: Any) -> Array:
    array = _matrix(name, value)
    if array.shape[0] != array.shape[1]:
        raise ValueError(f"{name} needs a square matrix, not a {dimensions(array.shape)} one.")
    return array


@builtin(gives=kinds.keeps_doubles)
def inv(a: Any) -> Any:
    """The inverse."""
    return mldivide(a, np.eye(len(_square("inv", a))))


def _significant(name: str, a: Any, tolerance: Any) -> tuple[Array, Array, Array]:
    """U, the singular values and V', without those that are within `tolerance` of zero."""
    u, values, v = np.linalg.svd(_finite(name, _matrix(name, a)), full_matrices=False)
    if tolerance is None:
        tolerance = max(shape_of(a)) * np.spacing(values.max(initial=0).astype(numbers(a).dtype))
    kept = values > as_number(tolerance, "The tolerance")
    return u[:, kept], values[kept], v[kept]


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def pinv(a: Any, tolerance: Any = None) -> Array:
    """The pseudoinverse."""
    if not np.isfinite(_matrix("pinv", a)).all():
        return np.full(shape_of(a)[::-1], np.nan)
    u, values, v = _significant("pinv", a, tolerance)
    return v.T / values @ u.T


@builtin(gives=ONE_NUMBER)
@keeps_single
def det(a: Any) -> Any:
    """The determinant."""
    from scipy import linalg

    return linalg.det(_square("det", a), check_finite=False)


@builtin(gives=ONE_NUMBER)
@keeps_single
def trace(a: Any) -> Any:
    """The sum of the diagonal."""
    return np.trace(_square("trace", doubles(a)))


@builtin(gives=kinds.always(kinds.COUNT))
def rank(a: Any, tolerance: Any = None) -> float:
    """The number of independent rows."""
    return float(_significant("rank", a, tolerance)[1].size)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def null(a: Any) -> Array:
    """An orthonormal basis of the null space, whose signs may not be MATLAB's."""
    return np.linalg.svd(_finite("null", _matrix("null", a)))[2][int(rank(a)) :].T


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def eig(a: Any, *, nargout: int = 1) -> Any:
    """The eigenvalues; or the eigenvectors, whose signs may not be MATLAB's, and the values."""
    array = _finite("eig", _square("eig", a))
    values, vectors = (np.linalg.eigh if (array == array.T).all() else np.linalg.eig)(array)
    return values[:, None] if nargout < 2 else (vectors, np.diag(values))


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def svd(a: Any, economy: Any = None, *, nargout: int = 1) -> Any:
    """The singular values; or U, S and V, where the signs of columns may not be MATLAB's."""
    array = _finite("svd", _matrix("svd", a))
    if isinstance(economy, str):
        word("svd", economy, "econ")
    if nargout < 2:
        return np.linalg.svd(array, compute_uv=False)[:, None]
    # Unlike 'econ', svd(a, 0) leaves a wide matrix its full V.
    is_full = economy is None or (not isinstance(economy, str) and len(array) <= array.shape[1])
    if is_full:
        require_room([max(array.shape)] * 2)
    u, values, v = np.linalg.svd(array, is_full)
    middle = np.zeros((u.shape[1], len(v)))
    np.fill_diagonal(middle, values)
    return u, middle, v.T


@builtin(gives=ONE_NUMBER)
@keeps_single
def norm(x: Any, order: Any = 2) -> Any:
    """The norm of a vector or a matrix."""
    from scipy import linalg

    array = floats("norm", x)
    kind: Any = word("norm", order, "fro", "inf") if isinstance(order, str) else order
    if kind == "fro":
        array, kind = array.reshape(-1, 1), 2
    kind = np.inf if kind == "inf" else as_number(kind, "The norm")
    if not planar("norm", array).size or np.isnan(array).any():
        return array.sum()
    if is_vector(array):
        return linalg.norm(array.ravel(), kind, check_finite=False)
    if kind not in (1, 2, np.inf):
        raise ValueError("The norm of a matrix must be 1, 2, Inf or 'fro'.")
    return np.inf if np.isinf(array).any() else np.linalg.norm(array, kind)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def vecnorm(x: Any, order: Any = 2, dim: Any = None) -> Array:
    """The norm of each column, or along `dim`."""
    array, axis = gathered(floats("vecnorm", x), dim, set())
    return np.linalg.norm(array, as_number(order, "The norm"), axis, keepdims=True)


def _paired(name: str, a: Any, b: Any, dim: Any) -> tuple[Array, Array]:
    """Two arrays of one size. A row and a column are two rows, unless a dimension is named."""
    left, right = floats(name, a), floats(name, b)
    if dim is None and is_vector(left) and is_vector(right) and left.shape != right.shape:
        left, right = left.reshape(1, -1), right.reshape(1, -1)
    if left.shape != right.shape:
        raise ValueError(f"{name} needs two arrays of one size.")
    return left, right


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def dot(a: Any, b: Any, dim: Any = None) -> Array:
    """The scalar product of two vectors, or of each pair of columns."""
    products, axis = gathered(np.multiply(*_paired("dot", a, b, dim)), dim, set())
    return products.sum(axis, keepdims=True)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def cross(a: Any, b: Any, dim: Any = None) -> Array:
    """The vector product, along the first dimension of length 3."""
    left, right = _paired("cross", a, b, dim)
    axes = [k for k, length in enumerate(left.shape) if length == 3 and dim in (None, k + 1)]
    if not axes:
        raise ValueError("cross needs vectors of three elements.")
    return np.cross(left, right, axis=axes[0])


@builtin(gives=ONE_NUMBER)
@keeps_single
def cond(a: Any) -> Any:
    """The ratio of the largest singular value to the smallest."""
    array = _finite("cond", _matrix("cond", a))
    return np.linalg.cond(array) if array.size else 0.0


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def chol(a: Any, side: Any = "upper") -> Array:
    """The upper triangle R for which ``R' * R`` is `a`, or the ``'lower'`` one."""
    is_upper = word("chol", side, "upper", "lower") == "upper"
    try:
        return np.linalg.cholesky(_finite("chol", _square("chol", a)), upper=is_upper)
    except np.linalg.LinAlgError:
        raise ValueError("The matrix given to chol must be positive definite.") from None


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def expm(a: Any) -> Array:
    """The matrix exponential."""
    from scipy import linalg

    return linalg.expm(_square("expm", a))


@builtin(gives=kinds.keeps_doubles)
def kron(a: Any, b: Any) -> Array:
    """The Kronecker product."""
    left, right = planar("kron", numbers(a)), planar("kron", numbers(b))
    require_room([left.size, right.size])
    product = np.kron(doubles(left), doubles(right))
    are_masks = class_name(a) == class_name(b) == "logical"
    return converted(product, bool if are_masks else common_class(left, right))


@builtin
def toeplitz(column: Any, row: Any = None) -> Array:
    """The matrix with this first column and first row, and constant diagonals."""
    from scipy import linalg

    sides = [column, column if row is None else row]
    result = linalg.toeplitz(*(vector("toeplitz", side) for side in sides))
    return converted(result, common_class(*map(as_array, sides)))


@builtin
def blkdiag(first: Any, *others: Any) -> Array:
    """Matrices along a diagonal."""
    from scipy import linalg

    blocks = [planar("blkdiag", numbers(block)) for block in (first, *others)]
    return converted(linalg.block_diag(*blocks), common_class(*blocks))
