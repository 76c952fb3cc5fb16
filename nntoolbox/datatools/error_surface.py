"""The error of a single neuron, as a surface over its weight and its bias."""

from typing import Any

import numpy as np

from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.language.arrays import Matrix, Vector, as_matrix, require_finite
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions

BLOCK = 2**15  # Net inputs evaluated at once.


def _values(value: Any, argument: str, *, allow_nan: bool = False) -> Vector:
    matrix = as_matrix(value, argument)
    if len(matrix) > 1:
        raise ValueError(
            f"{argument} must be one row, but it is {dimensions(matrix.shape)}. "
            "errsurf is for a single neuron with a single input."
        )
    require_finite(matrix, argument, allow_nan=allow_nan)
    return matrix.ravel()


@np.errstate(all="ignore")
def errsurf(P: Any, T: Any, WV: Any, BV: Any, F: Any) -> Matrix:
    """The sum of squared errors of a one-input neuron, for every weight and bias of a grid.

    Parameters
    ----------
    P, T : array_like
        Rows of inputs and targets. A sample whose target is NaN is left out.
    WV, BV : array_like
        Rows of weights and of biases to try.
    F : str
        The transfer function.

    Returns
    -------
    numpy.ndarray
        One row for each bias and one column for each weight.

    Examples
    --------
    >>> errsurf([1, 2], [3, 5], [1, 2, 3], [0, 1], 'purelin')
    array([[13.,  2.,  1.],
           [ 5.,  0.,  5.]])
    """
    p, t = _values(P, "P"), _values(T, "T", allow_nan=True)
    weights, biases = _values(WV, "WV"), _values(BV, "BV")
    formula = TRANSFERS[TRANSFERS.name_of(F, "F")].formula
    if p.size != t.size:
        raise ValueError(f"P has {p.size} samples (columns), but T has {t.size}.")
    p, t = p[~np.isnan(t)], t[~np.isnan(t)]
    shape = biases.size, weights.size
    require_memory(
        24 * shape[0] * shape[1], f"A {dimensions(shape)} surface", "Use a coarser grid."
    )

    w, b = (grid.reshape(-1, 1) for grid in np.meshgrid(weights, biases))
    surface = np.empty(len(w))
    step = max(BLOCK // max(p.size, 1), 1)
    for start in range(0, len(w), step):
        part = slice(start, start + step)
        n = w[part] * p + b[part]
        errors = t - formula(n.reshape(1, -1)).reshape(n.shape)  # One row: a layer of one neuron.
        surface[part] = np.vecdot(errors, errors)
    return surface.reshape(shape)
