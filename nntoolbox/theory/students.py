"""Perceptrons without a bias that fit given examples, and their distance from the teacher."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import Indices, Matrix, Vector, as_count, as_matrix, require_finite
from nntoolbox.language.messages import dimensions
from nntoolbox.language.random import randi
from nntoolbox.theory.arguments import as_between

THINNEST = 1e-8  # Of the largest input. A margin below this is lost in rounding.
BLOCK = 2**21  # Multiplications in one compiled call of the sampler. Ctrl-C is heard between calls.


def _directions(value: Any, argument: str) -> Matrix:
    """Read one vector, or one in each row, and scale each to unit length."""
    matrix = as_matrix(value, argument)
    require_finite(matrix, argument)
    rows = matrix.T if matrix.shape[1] == 1 else matrix
    if not (rows.size and rows.any(axis=1).all()):
        raise ValueError(f"{argument} is empty or has a row of zeros, which has no direction.")
    rows = rows / abs(rows).max(axis=1, keepdims=True)  # So that the squares cannot overflow.
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def angle_error(w: Any, teacher: Any) -> Any:
    """The chance that two perceptrons label a normal input differently: their angle over pi.

    Parameters
    ----------
    w, teacher : array_like
        Weight vectors, such as ``net.IW[1, 1]``. A matrix holds one in each row.

    Returns
    -------
    float or numpy.ndarray
        The generalisation error, or one for each row.

    Examples
    --------
    >>> angle_error([[1, 1], [0, 3]], [1, 0]).round(4)
    array([0.25, 0.5 ])
    """
    a, b = _directions(w, "w"), _directions(teacher, "teacher")
    if a.shape[1] != b.shape[1] or (len(a) != len(b) and min(len(a), len(b)) > 1):
        raise ValueError(
            f"w is {dimensions(a.shape)} and teacher is {dimensions(b.shape)}. "
            "They need as many weights, and either as many rows or only one."
        )
    # The arccosine of the dot product would lose half its digits at small angles.
    errors = np.arctan2(np.linalg.norm(a - b, axis=1), np.linalg.norm(a + b, axis=1)) * 2 / np.pi
    return errors if len(errors) > 1 else float(errors[0])


def _signed_inputs(P: Any, T: Any) -> tuple[Matrix, float]:
    """Label times input, one example in each row, divided by the scale that comes with them."""
    p, t = as_matrix(P, "P"), as_matrix(T, "T")
    require_finite(p, "P")
    if not p.size or t.shape != (1, p.shape[1]):
        raise ValueError(
            f"P is {dimensions(p.shape)} and T is {dimensions(t.shape)}. "
            "P needs a column for each example, and T one row with a label for each."
        )
    if not ((abs(t) == 1).all() or ((t == 0) | (t == 1)).all()):
        raise ValueError("The labels in T must be -1 and 1, or 0 and 1. Use hardlims(T).")
    scale = float(abs(p).max()) or 1.0
    return np.ascontiguousarray(np.where(t > 0, p, -p).T) / scale, scale


def max_margin(P: Any, T: Any) -> tuple[Vector, float, Indices] | None:
    """The plane through the origin that separates two classes by the widest margin.

    For a plane with a bias, add a row of ones to `P`.

    Parameters
    ----------
    P : array_like
        The inputs, one in each column.
    T : array_like
        A row of labels: -1 and 1, or 0 and 1.

    Returns
    -------
    (w, kappa, support) or None
        The unit weight vector, the distance of the nearest inputs from its plane, and the
        columns that fix it, ``P[:, support]``. None if no plane separates the classes by more
        than 1e-8 of the largest number in `P`.

    Examples
    --------
    >>> w, kappa, support = max_margin([[3, 6, -3], [4, 9, -5]], [1, 1, -1])
    >>> w.round(4), round(kappa, 4), support
    (array([0.6, 0.8]), 5.0, array([0]))
    >>> max_margin([1, 2], [1, -1]) is None
    True
    """
    from scipy.optimize import nnls

    Z, scale = _signed_inputs(P, T)
    # The shortest w with Zw >= 1 is a least-distance problem, whose dual is this least-squares one.
    system = np.vstack([Z.T, np.ones(len(Z))])
    shares, residual = nnls(system, np.r_[np.zeros(Z.shape[1]), 1], maxiter=30 * len(Z))
    if residual < THINNEST:
        return None
    support = np.flatnonzero(shares)
    # Z'u points the same way, but cancels badly when the margin is thin.
    w: Any = np.linalg.lstsq(Z[support], np.ones(len(support)))[0]
    w /= np.linalg.norm(w)
    kappa = float((Z @ w).min())
    return (w, kappa * scale, support) if kappa > 0 else None


def sample_gibbs(P: Any, T: Any, *, w0: Any = None, steps: Any = None, rng: Any = None) -> Vector:
    """Draw a student uniformly from all that give the labels `T`, by hit-and-run.

    Each step picks a random great circle through the student, and moves to a random point of
    the arc on which every label stays right.

    Parameters
    ----------
    P, T : array_like
        As for `max_margin`.
    w0 : array_like, optional
        A student that fits, to start from. By default that of `max_margin`.
    steps : int, optional
        By default 5 N^2 for N weights, which is enough to forget the start. At most 1e9.
    rng : int or numpy.random.Generator, optional
        The source of chance. By default the seed is drawn from the stream of `rand`.

    Returns
    -------
    numpy.ndarray
        A unit weight vector, 1-D.

    Examples
    --------
    >>> w = sample_gibbs([[1, 0], [0, 1]], [1, -1])
    >>> np.sign(w)
    array([ 1., -1.])
    """
    from nntoolbox.theory.walk import hit_and_run

    Z, _ = _signed_inputs(P, T)
    w = _start(P, T, w0, Z)
    left = 5 * len(w) ** 2 if steps is None else as_count(steps, "steps")
    as_between(float(left), "steps", 0, 1e9)
    if not isinstance(rng, np.random.Generator):
        rng = np.random.default_rng(as_count(randi(2**52) if rng is None else rng, "rng"))
    while left and len(w) > 1:  # One weight has nowhere to go.
        count = min(left, 1 + BLOCK // Z.size)
        hit_and_run(w, Z, rng.standard_normal((count, len(w))), rng.random(count))
        w /= np.linalg.norm(w)
        left -= count
    return w


def _start(P: Any, T: Any, w0: Any, Z: Matrix) -> Vector:
    if w0 is None:
        if (best := max_margin(P, T)) is None:
            raise ValueError(
                "No plane through the origin gives the labels T, so there is no student to draw. "
                "If they need a bias, add a row of ones to P."
            )
        return best[0]
    w = _directions(w0, "w0")
    if w.shape != (1, Z.shape[1]) or (Z @ w[0]).min() <= 0:
        raise ValueError(
            f"w0 must be {Z.shape[1]} weights that give every label in T. "
            "Leave it out to start from max_margin(P, T)."
        )
    return w[0]
