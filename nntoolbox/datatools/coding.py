"""Describe inputs by their ranges or combinations, and classes by numbers or vectors."""

import math
from typing import Any

import numpy as np

from nntoolbox.datatools.sequences import seq2con
from nntoolbox.functions.processing_steps import row_limits
from nntoolbox.language.arrays import Matrix, as_count, as_matrix
from nntoolbox.language.blocks import by_columns, joined
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.nargout import outputs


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
