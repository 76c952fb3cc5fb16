"""Weight functions, which apply a weight matrix to a signal, and net input functions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import Matrix, as_matrix
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions


@dataclass(frozen=True, eq=False)
class WeightFunction:
    """``z = formula(w, p)``, and ``slopes(w, p, z)``, its derivatives by `w` and by `p`.

    Each derivative broadcasts to (input, neuron, sample).
    """

    name: str
    formula: Callable[[Matrix, Matrix], Matrix]
    slopes: Callable[[Matrix, Matrix, Matrix], tuple[Matrix, Matrix]]


def distances(rows: Matrix, columns: Matrix, metric: str) -> Matrix:
    """The distance from each of `rows` to each of `columns`."""
    if hasattr(columns, "weighed"):  # Export is tracing the formula, and cdist needs numbers.
        return columns.weighed(rows, metric)
    from scipy.spatial.distance import cdist

    return cdist(rows, columns.T, metric)


def _dotprod_slopes(w: Matrix, p: Matrix, z: Matrix) -> tuple[Matrix, Matrix]:
    return p[:, None], w.T[:, :, None]


def _totals(p: Matrix) -> Matrix:
    """Column sums. A column of zeros has none to divide by, and gives zeros."""
    totals = p.sum(axis=0)
    return np.where(totals == 0, 1.0, totals)


def _normprod_slopes(w: Matrix, p: Matrix, z: Matrix) -> tuple[Matrix, Matrix]:
    return (p / _totals(p))[:, None], (w.T[:, :, None] - z) / _totals(p)


def _distance_slopes(w: Matrix, p: Matrix, z: Matrix) -> tuple[Matrix, Matrix]:
    by_weight = (w.T[:, :, None] - p[:, None]) / np.where(z == 0, np.inf, z)
    return by_weight, -by_weight


def _mandist_slopes(w: Matrix, p: Matrix, z: Matrix) -> tuple[Matrix, Matrix]:
    by_weight = np.sign(w.T[:, :, None] - p[:, None])
    return by_weight, -by_weight


WEIGHT_FUNCTIONS: Registry[WeightFunction] = Registry("weight function")
for _function in (
    WeightFunction("dotprod", np.dot, _dotprod_slopes),
    WeightFunction("normprod", lambda w, p: w @ p / _totals(p), _normprod_slopes),
    WeightFunction("dist", lambda w, p: distances(w, p, "euclidean"), _distance_slopes),
    WeightFunction("negdist", lambda w, p: -distances(w, p, "euclidean"), _distance_slopes),
    WeightFunction("mandist", lambda w, p: distances(w, p, "cityblock"), _mandist_slopes),
):
    WEIGHT_FUNCTIONS[_function.name] = _function

NET_INPUTS: Registry[np.ufunc] = Registry("net input function")
NET_INPUTS.update(netsum=np.add, netprod=np.multiply)


def read_operands(name: str, W: Any, P: Any) -> tuple[Matrix, Matrix]:
    """Check weights against inputs. One argument alone is positions, paired with themselves."""
    p = as_matrix(W if P is None else P, "P")
    w = p.T if P is None else as_matrix(W, "W")
    if w.shape[1] != len(p):
        raise ValueError(
            f"{name}(W, P) pairs each row of W with each column of P, "
            f"but W is {dimensions(w.shape)} and P is {dimensions(p.shape)}."
        )
    require_memory(8 * len(w) * p.shape[1], f"The result of {name}", "Pass fewer columns at once.")
    return w, p


def _weigh(name: str, W: Any, P: Any) -> Matrix:
    with np.errstate(all="ignore"):
        return WEIGHT_FUNCTIONS[name].formula(*read_operands(name, W, P))


def dotprod(W: Any, P: Any) -> Matrix:
    """The matrix product ``W @ P``.

    Examples
    --------
    >>> dotprod([1, 2], [[3], [4]])
    array([[11.]])
    """
    return _weigh("dotprod", W, P)


def normprod(W: Any, P: Any) -> Matrix:
    """``W @ P``, with each column divided by the sum of that column of `P`.

    Examples
    --------
    >>> normprod([10, 20], [[1], [3]])
    array([[17.5]])
    """
    return _weigh("normprod", W, P)


def dist(W: Any, P: Any = None) -> Matrix:
    """Euclidean distance from each row of `W` to each column of `P`.

    With one argument, the distances between its columns.

    Examples
    --------
    >>> dist([0, 0], [[3], [4]])
    array([[5.]])
    """
    return _weigh("dist", W, P)


def negdist(W: Any, P: Any) -> Matrix:
    """Minus `dist`, so that the nearest neuron has the largest net input.

    Examples
    --------
    >>> negdist([0, 0], [[3], [4]])
    array([[-5.]])
    """
    return _weigh("negdist", W, P)


def mandist(W: Any, P: Any = None) -> Matrix:
    """Manhattan distance from each row of `W` to each column of `P`.

    With one argument, the distances between its columns.

    Examples
    --------
    >>> mandist([0, 0], [[3], [4]])
    array([[7.]])
    """
    return _weigh("mandist", W, P)


def _combine(name: str, terms: tuple[Any, ...]) -> Matrix:
    listed = terms[0] if len(terms) == 1 and isinstance(terms[0], cell) else terms
    matrices = [as_matrix(term, f"Each argument of {name}") for term in listed]
    if len({matrix.shape for matrix in matrices}) != 1:
        raise ValueError(
            f"{name} needs one or more matrices of one size. Widen a bias with concur(b, Q)."
        )
    with np.errstate(all="ignore"):
        return NET_INPUTS[name].reduce(matrices)


def netsum(*terms: Any) -> Matrix:
    """Add weighted inputs and biases, given one by one or in a cell.

    Examples
    --------
    >>> netsum([1, 2], [3, 4])
    array([[4., 6.]])
    """
    return _combine("netsum", terms)


def netprod(*terms: Any) -> Matrix:
    """Multiply weighted inputs and biases element by element.

    Examples
    --------
    >>> netprod([1, 2], [3, 4])
    array([[3., 8.]])
    """
    return _combine("netprod", terms)
