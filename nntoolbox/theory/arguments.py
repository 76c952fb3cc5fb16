"""Read the arguments that curves are drawn along."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import as_matrix


def as_between(value: Any, argument: str, low: float, high: float) -> NDArray[np.float64]:
    """Read a number or an array that lies in [low, high], and keep its shape."""
    matrix = as_matrix(value, argument)
    outside = matrix[~((low <= matrix) & (matrix <= high))]
    if outside.size:
        raise ValueError(f"{argument} must be from {low:g} to {high:g}, not {outside[0]:g}.")
    return matrix.reshape(np.shape(value))


def plain(values: Any) -> Any:
    """A float for one figure, and otherwise the array."""
    return values if np.ndim(values) else float(values)
