"""The soft committee machine that learns online, after Saad and Solla.

Student and teacher each add up K units erf(w.x / sqrt 2). With many inputs, the dot products C
of their 2K weight vectors follow a differential equation.
"""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_matrix, as_number, require_finite
from nntoolbox.language.messages import dimensions
from nntoolbox.theory.arguments import as_between, plain

MOST_UNITS = 16  # Each step of the solver takes (2K)^4 operations.
LARGEST = 1000  # Of a dot product. Much longer vectors make the units too sharp to follow.


def soft_committee(C0: Any, eta: Any, alpha: Any) -> tuple[Any, Any]:
    """Follow a soft committee machine that takes one gradient step on each fresh example.

    The step is ``w_i += eta / N * (target - output) * g'(w_i.x) * x``, with N inputs and
    ``g(u) = erf(u / sqrt(2))``. The output weights stay at 1.

    Parameters
    ----------
    C0 : array_like
        The 2K by 2K dot products at alpha = 0, of the student's K vectors and then the
        teacher's: ``V @ V.T`` for ``V = np.vstack([W, B])``. K is at most 16.
    eta : float
        The learning rate, up to 10.
    alpha : float or array_like
        Examples per input, from 0 to 1e5.

    Returns
    -------
    error : float or numpy.ndarray
        Half the mean squared error, in the shape of `alpha`. It is accurate to about 1e-9.
    C : numpy.ndarray
        The dot products, in two more axes: ``C[k]`` belongs to ``alpha[k]``.

    Examples
    --------
    >>> V = np.array([[0.01, 0, 0.7, 0], [0, 0.01, 0, 0.7], [1, 0, 0, 0], [0, 1, 0, 0]])
    >>> error, C = soft_committee(V @ V.T, 1, [20, 50, 150])
    >>> error.round(3)  # A plateau, and then the fall.
    array([0.022, 0.021, 0.   ])
    """
    from scipy.integrate import solve_ivp

    start = _as_dot_products(C0)
    rate = float(as_between(as_number(eta, "eta"), "eta", 0, 10))
    alphas = as_between(alpha, "alpha", 0, 1e5)
    signs = np.repeat([-1.0, 1.0], len(start) // 2)  # Of each unit, in target - output.

    def drift(_: float, flat: Any) -> Any:
        C = flat.reshape(start.shape)
        # At large rates, any asymmetry that rounding leaves would grow without bound.
        return _drift((C + C.T) / 2, signs, rate).ravel()

    span, accuracy = (0, alphas.max(initial=0)), {"rtol": 1e-10, "atol": 1e-13}
    with np.errstate(invalid="ignore"):  # Too long a trial step gives NaN, and is shortened.
        path = solve_ivp(drift, span, start.ravel(), "DOP853", dense_output=True, **accuracy)
    C = np.reshape([path.sol(a) for a in alphas.flat], alphas.shape + start.shape)
    return plain(np.maximum(_correlations(C) @ signs @ signs / np.pi, 0)), C


def _as_dot_products(C0: Any) -> Matrix:
    C = as_matrix(C0, "C0")
    require_finite(C, "C0")
    remedy = "Use V @ V.T, where V = np.vstack([W, B]) holds the student's rows and the teacher's."
    if C.shape[0] != C.shape[1] or len(C) not in range(2, 2 * MOST_UNITS + 1, 2):
        raise ValueError(
            f"C0 is {dimensions(C.shape)}, but must be 2K by 2K, for K up to {MOST_UNITS}. {remedy}"
        )
    as_between(C, "Each dot product in C0", -LARGEST, LARGEST)
    if not np.allclose(C, C.T, rtol=0, atol=1e-9) or np.linalg.eigvalsh(C)[0] < -1e-9:
        raise ValueError(f"No vectors have the dot products C0. {remedy}")
    return C


def _correlations(C: Any) -> Any:
    """pi/2 times the mean of g(u_a) g(u_b), for fields u whose covariance is `C`."""
    spread = np.sqrt(1 + np.diagonal(C, axis1=-2, axis2=-1))
    return np.arcsin(C / spread[..., :, None] / spread[..., None, :])


def _drift(C: Matrix, signs: Any, eta: float) -> Matrix:
    """dC/d(alpha): the mean step, and the lengthening that its randomness causes."""
    K = len(C) // 2
    # g'(u_a) is a Gaussian in u_a. Weighting by it leaves the fields normal, with less covariance.
    spread = 1 + C.diagonal()[:K]
    once = C - C[:K, :, None] * C[:K, None, :] / spread[:, None, None]
    spread_after = 1 + np.diagonal(once, axis1=1, axis2=2)
    I3 = 2 / np.pi * once / np.sqrt(spread[:, None] * spread_after)[:, None, :]

    rows = once[:, :K]
    twice = once[:, None] - rows[..., None] * rows[..., None, :] / spread_after[:, :K, None, None]
    I4 = _correlations(twice) / np.sqrt(spread[:, None] * spread_after[:, :K])[..., None, None]

    change = np.zeros(C.shape)
    change[:K] = eta * I3 @ signs
    change = change + change.T
    change[:K, :K] += (2 * eta / np.pi) ** 2 * (I4 @ signs @ signs)
    return change
