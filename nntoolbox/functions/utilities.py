"""Small functions that prepare and summarise data."""

import math
from typing import Any

import numpy as np

from nntoolbox.functions.processes import row_limits
from nntoolbox.language.arrays import Matrix, as_count, as_matrix, as_number, require_finite
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.nargout import outputs
from nntoolbox.language.random import rand, randn
from nntoolbox.language.random.streams import rng
from nntoolbox.language.sequences import by_columns, joined, seq2con


def minmax(P: Any) -> Any:
    """The range of each row, leaving out NaNs.

    Parameters
    ----------
    P : array_like or cell
        Data, with samples in columns. A cell is taken over all its time steps.

    Returns
    -------
    numpy.ndarray or cell
        One row ``[min, max]`` for each row of the data. A cell with several rows, one for each
        input, gives a cell with one such matrix for each.

    Examples
    --------
    >>> minmax([[0, 1, 2], [-1, -2, -0.5]])
    array([[ 0. ,  2. ],
           [-2. , -0.5]])
    """
    if isinstance(P, cell) and P.shape[0] > 1:
        return cell(*([minmax(rows)] for rows in seq2con(P)))
    matrix = joined(P, "P")
    if not matrix.size:
        raise ValueError(f"P is {dimensions(matrix.shape)}: with no samples, it has no range.")
    return np.concatenate(row_limits(matrix), axis=1)


def ind2vec(ind: Any, N: Any = None) -> Any:
    """Turn class numbers, counted from 1, into columns with a single 1.

    Parameters
    ----------
    ind : array_like or cell
        A row of class numbers.
    N : int, optional
        The number of classes. By default, the largest in `ind`.

    Returns
    -------
    numpy.ndarray or cell
        One row for each class. It is a full matrix, where MATLAB's is sparse.

    Examples
    --------
    >>> ind2vec([1, 3, 2, 3])
    array([[1., 0., 0., 0.],
           [0., 0., 1., 0.],
           [0., 1., 0., 1.]])
    """

    def one_hot(matrix: Matrix) -> Matrix:
        if len(matrix) > 1:
            raise ValueError(
                f"ind must be one row of class numbers, but it has {len(matrix)} rows. "
                "If it is a column, write ind.T."
            )
        classes = matrix.ravel()
        wrong = classes[~((classes >= 1) & (classes < math.inf) & (classes == np.floor(classes)))]
        if wrong.size:
            raise ValueError(
                f"ind holds {wrong[0]:g}, but classes are counted 1, 2, 3, ... "
                "If yours start at 0, write ind2vec(ind + 1)."
            )
        largest = int(classes.max(initial=0))
        rows = largest if N is None else as_count(N, "N", largest)
        size = 8.0 * rows * max(classes.size, 1)
        require_memory(size, f"A matrix of {rows:g} classes", "Number the classes 1, 2, 3, ...")
        vectors = np.zeros((rows, classes.size))
        vectors[classes.astype(np.intp) - 1, np.arange(classes.size)] = 1
        return vectors

    return by_columns(one_hot, ind, "ind")


@outputs("ind", "n")
def vec2ind(vec: Any, *, nargout: int = 1) -> tuple[Any, ...]:
    """The row, counted from 1, of the largest value in each column.

    Parameters
    ----------
    vec : array_like or cell
        One row for each class. Of equal values the first wins, and NaNs are left out.

    Returns
    -------
    ind : numpy.ndarray or cell
        A row of doubles; NaN for a column with no known value.
    n : int
        The number of rows.

    Examples
    --------
    >>> vec2ind([[0.9, 0.2, 0], [0.1, 0.8, 1]])
    array([[1., 2., 2.]])
    """

    def winners(matrix: Matrix) -> Matrix:
        if not len(matrix):
            return np.full((1, matrix.shape[1]), np.nan)
        best = np.fmax.reduce(matrix, axis=0, keepdims=True)
        return np.where(np.isnan(best), np.nan, (matrix == best).argmax(axis=0) + 1)

    ind = by_columns(winners, vec, "vec")
    return (ind, len(joined(vec, "vec"))) if nargout > 1 else (ind,)


def combvec(*matrices: Any) -> Matrix:
    """Every combination of one column from each matrix, the first varying fastest.

    Examples
    --------
    >>> combvec([1, 2], [10, 20, 30])
    array([[ 1.,  2.,  1.,  2.,  1.,  2.],
           [10., 10., 20., 20., 30., 30.]])
    """
    parts = [as_matrix(matrix, "Each argument of combvec") for matrix in matrices]
    rows, columns = sum(map(len, parts)), math.prod(float(part.shape[1]) for part in parts)
    if not (rows and columns):
        return np.empty((rows, 0))
    require_memory(8 * rows * columns, f"Listing {columns:g} combinations", "Use fewer values.")
    result = np.empty((rows, int(columns)))
    row, run = 0, 1
    for part in parts:
        height, width = part.shape
        shape = height, int(columns) // (width * run), width, run
        result[row : row + height].reshape(shape)[:] = part[:, None, :, None]
        row, run = row + height, run * width
    return result


@np.errstate(all="ignore")
def _unit_columns(matrix: Matrix) -> Matrix:
    largest = abs(matrix).max(axis=0, initial=0)
    scaled = matrix / largest  # So that no square overflows.
    scaled[:, largest == 0] = 1
    scaled /= np.sqrt(np.einsum("ij,ij->j", scaled, scaled))
    return scaled


def normc(M: Any) -> Any:
    """Scale each column to length 1. A column of zeros becomes one of equal values.

    Examples
    --------
    >>> normc([[3, 0], [4, 2]])
    array([[0.6, 0. ],
           [0.8, 1. ]])
    """
    return by_columns(_unit_columns, M, "M")


def normr(M: Any) -> Matrix:
    """Scale each row to length 1. A row of zeros becomes one of equal values.

    Examples
    --------
    >>> normr([[3, 4], [0, 2]])
    array([[0.6, 0.8],
           [0. , 1. ]])
    """
    return _unit_columns(as_matrix(M, "M").T).T


@np.errstate(all="ignore")
def pnormc(X: Any, R: Any = 1) -> Matrix:
    """Add a row that brings each column to length `R`, keeping the values that it has.

    Examples
    --------
    >>> pnormc([[3, 0]], 5)
    array([[3., 0.],
           [4., 5.]])
    """
    x, radius = as_matrix(X, "X"), as_number(R, "R")
    lengths = np.linalg.norm(x, axis=0)
    if (longest := np.fmax.reduce(lengths, initial=0)) > radius * (1 + 1e-12):
        raise ValueError(f"A column of X has length {longest:g}, so R must be at least that.")
    return np.vstack([x, np.sqrt(np.maximum((radius - lengths) * (radius + lengths), 0))])


@np.errstate(all="ignore")
def quant(x: Any, q: Any = 1) -> Any:
    """Round to the nearest multiple of `q`. As in MATLAB, halves go away from zero.

    Examples
    --------
    >>> quant([1.3, 0.25, -0.25], 0.5)
    array([[ 1.5,  0.5, -0.5]])
    """
    step = as_number(q, "q")
    if not 0 < abs(step) < math.inf:
        raise ValueError(f"q must be finite and not 0, but it is {step:g}.")

    def rounded(matrix: Matrix) -> Matrix:
        fraction, whole = np.modf(matrix / step)
        return (whole + np.trunc(2 * fraction)) * step

    return by_columns(rounded, x, "x")


def nngenc(X: Any, C: Any, N: Any, D: Any = 1) -> Matrix:
    """Make clusters of random points.

    Parameters
    ----------
    X : array_like
        One row ``[min, max]`` for each dimension: the box that holds the centres.
    C, N : int
        The number of clusters, and of points in each.
    D : float
        The standard deviation of the points around their centre.

    Returns
    -------
    numpy.ndarray
        ``C * N`` columns, from each cluster in turn.

    Examples
    --------
    >>> nngenc([[0, 1], [0, 1]], 8, 10, 0.05).shape
    (2, 80)
    """
    bounds, clusters, points = as_matrix(X, "X"), as_count(C, "C"), as_count(N, "N")
    deviation = as_number(D, "D")
    if bounds.shape[1] != 2:
        raise ValueError(f"X must have rows [min, max], but it is {dimensions(bounds.shape)}.")
    require_finite(bounds, "X")
    if not 0 <= deviation < math.inf:
        raise ValueError(f"D must be finite and at least 0, not {deviation:g}.")
    size = 32.0 * max(len(bounds), 1) * max(clusters, 1) * max(points, 1)
    require_memory(size, f"Making {clusters:g} clusters of {points:g} points", "Check C and N.")
    low, high = row_limits(bounds)
    with np.errstate(all="ignore"):
        centres = rand(len(bounds), clusters) * (high - low) + low
        return np.tile(centres, points) + deviation * randn(len(bounds), clusters * points)


def setdemorandstream(seed: Any = 0) -> None:
    """Seed the random numbers, as the toolbox's examples do. It is ``rng(seed, 'twister')``.

    Examples
    --------
    >>> setdemorandstream(1)
    >>> rand()
    0.417022004702574
    """
    rng(as_count(seed, "The seed"), "twister")


def nntwarn(state: Any) -> None:
    """Accept 'on' or 'off', which in MATLAB switch the warnings about obsolete functions.

    No function is obsolete here, so there are no such warnings to switch.

    Examples
    --------
    >>> nntwarn('off')
    """
    if not (isinstance(state, str) and state.lower() in ("on", "off")):
        raise ValueError("Write nntwarn('on') or nntwarn('off').")
