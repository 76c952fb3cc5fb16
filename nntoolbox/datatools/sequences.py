"""Move data between matrices, whose columns are concurrent, and cells, which are sequences."""

from typing import Any

from nntoolbox.language.arrays import Matrix, as_count, as_counts, as_matrix, as_number
from nntoolbox.language.blocks import as_blocks, joined, side_by_side
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.nargout import outputs


def cell2mat(c: Any) -> Any:
    """Join the matrices of a cell into one matrix.

    Parameters
    ----------
    c : cell
        Matrices that fit together as they stand, or a row of strings.

    Returns
    -------
    numpy.ndarray or str

    Examples
    --------
    >>> cell2mat(cell([1, [2, 3]], [4, [5, 6]]))
    array([[1., 2., 3.],
           [4., 5., 6.]])
    """
    if not isinstance(c, cell):
        raise TypeError(
            f"cell2mat needs a cell, not a value of type {type(c).__name__}. "
            "If this is a matrix already, leave the call out."
        )
    if len(c) and c.shape[0] == 1 and all(isinstance(item, str) for item in c):
        return "".join(c)
    return joined(c, "the cell").copy()


def num2cell(a: Any, dims: Any = ()) -> cell:
    """Put each element of a matrix in its own item of a cell.

    Parameters
    ----------
    a : array_like
        The matrix.
    dims : int, optional
        1 keeps each column together, and 2 each row.

    Returns
    -------
    cell

    Examples
    --------
    >>> num2cell([[1, 2], [3, 4]])
    {1, 2; 3, 4}
    >>> num2cell([[1, 2], [3, 4]], 1)
    {[1; 3], [2; 4]}
    """
    matrix = as_matrix(a, "The argument of num2cell").copy()
    together = as_counts(dims, "dims", 1)
    block = matrix[:, None] if 2 in together else matrix[:, :, None]
    return cell.from_blocks([block] if 1 in together else list(block[:, None]))


def con2seq(b: Any, TS: Any = None) -> cell:
    """Turn concurrent columns into a sequence.

    Parameters
    ----------
    b : array_like or cell
        A matrix, or a cell with one matrix in each row.
    TS : int, optional
        The number of time steps, which share the columns equally. By default, one column each.

    Returns
    -------
    cell
        One item for each time step.

    Examples
    --------
    >>> con2seq([[1, 2, 3], [4, 5, 6]])
    {[1; 4], [2; 5], [3; 6]}
    """
    matrices = [side_by_side(block) for block in as_blocks(b, "The argument of con2seq")]
    blocks = []
    for matrix in matrices:
        steps = matrices[0].shape[1] if TS is None else as_count(TS, "TS", 1)
        width = max(matrix.shape[1] // max(steps, 1), 1)
        if width * steps != matrix.shape[1]:
            raise ValueError(
                f"{matrix.shape[1]} columns cannot be shared among {steps} time steps."
            )
        blocks.append(matrix.copy().reshape(len(matrix), steps, width))
    return cell.from_blocks(blocks)


def seq2con(s: Any) -> cell:
    """Turn a sequence into concurrent columns.

    Parameters
    ----------
    s : cell
        The sequence.

    Returns
    -------
    cell
        As in MATLAB, a cell with one matrix in each row. The first matrix is ``seq2con(s)[1]``.

    Examples
    --------
    >>> seq2con(cell([1, 4, 2]))[1]
    array([[1., 4., 2.]])
    """
    blocks = as_blocks(s, "The argument of seq2con")
    return cell.from_blocks([side_by_side(block)[:, None].copy() for block in blocks])


def concur(b: Any, q: Any) -> Any:
    """Repeat a column of biases for each of `q` concurrent samples.

    Parameters
    ----------
    b : array_like or cell
        A column, or a cell of columns.
    q : int
        The number of copies.

    Returns
    -------
    numpy.ndarray or cell

    Examples
    --------
    >>> concur([[1], [2]], 3)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """
    copies, blocks = as_count(q, "q"), as_blocks(b, "b")
    if any(block.shape[2] > 1 for block in blocks):
        raise ValueError("b must be a column. Write it as [[1], [2], [3]].")
    size = 8.0 * copies * sum(block.size or 1 for block in blocks)
    require_memory(size, f"Making {copies:g} copies of b", "Check q.")
    repeated = [block.repeat(copies, axis=2) for block in blocks]
    return cell.from_blocks(repeated) if isinstance(b, cell) else repeated[0][:, 0]


def _transposed(data: Any, argument: str) -> Any:
    if isinstance(data, cell):
        return cell.from_blocks([block.T for block in as_blocks(data, argument)])
    return as_matrix(data, argument).T


@outputs("y", "wasMatrix")
def tonndata(
    x: Any, columnSamples: Any = True, cellTime: Any = False, *, nargout: int = 1
) -> tuple[cell, bool]:
    """Put a time series in the form that networks take: a cell with samples in columns.

    Parameters
    ----------
    x : array_like or cell
        The data.
    columnSamples : bool
        False if the samples, or the time steps of a matrix, are in rows.
    cellTime : bool
        True if time runs along a cell, so that a matrix is a single time step.

    Returns
    -------
    y : cell
        The sequence.
    wasMatrix : bool
        For `fromnndata`.

    Examples
    --------
    >>> tonndata([[1, 2], [3, 4], [5, 6]], False, False)
    {[1; 2], [3; 4], [5; 6]}
    """
    data = x if as_number(columnSamples, "columnSamples") else _transposed(x, "x")
    if as_number(cellTime, "cellTime"):
        y = cell.from_blocks(as_blocks(data, "x")).copy()
    else:
        y = con2seq(data)
    return y, not isinstance(x, cell)


def fromnndata(
    x: Any, toMatrix: Any = True, columnSamples: Any = True, cellTime: Any = False
) -> Any:
    """Undo `tonndata`.

    Parameters
    ----------
    x : cell
        A sequence.
    toMatrix : bool
        Return a matrix, not a cell.
    columnSamples, cellTime : bool
        As for `tonndata`.

    Returns
    -------
    numpy.ndarray or cell

    Examples
    --------
    >>> fromnndata(cell([1, 2]), True, False, False)
    array([[1.],
           [2.]])
    """
    y: Matrix | cell
    if as_number(toMatrix, "toMatrix"):
        y = joined(x, "x").copy()
    elif as_number(cellTime, "cellTime"):
        y = cell.from_blocks(as_blocks(x, "x")).copy()
    else:
        y = seq2con(x)
    return y if as_number(columnSamples, "columnSamples") else _transposed(y, "x")
