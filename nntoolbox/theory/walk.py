"""The inner loop of `sample_gibbs`. Importing this loads numba."""

import math

import numba
import numpy as np

from nntoolbox.language.arrays import Matrix, Vector


@numba.njit(cache=True, error_model="numpy")
def hit_and_run(w: Vector, Z: Matrix, pushes: Matrix, places: Vector) -> None:
    """Move the unit vector `w` in place, keeping ``Z @ w`` positive.

    Each step uses up a row of normal numbers in `pushes`, and a place in (0, 1).
    """
    fields, v_fields = np.dot(Z, w), np.empty(len(Z))
    for step in range(len(places)):
        v = pushes[step]
        _mix(v, 1.0, w, -np.dot(v, w) / np.dot(w, w))
        _mix(v, 1 / math.sqrt(np.dot(v, v)), w, 0.0)
        np.dot(Z, v, v_fields)

        # Turning by theta toward v scales a field by cos(theta) + ratio sin(theta).
        least, most = math.inf, -math.inf
        for k in range(len(Z)):
            ratio = v_fields[k] / fields[k]
            least, most = min(least, ratio), max(most, ratio)
        first, last = math.atan(most) - math.pi / 2, math.atan(least) + math.pi / 2
        theta = first + places[step] * (last - first)
        _mix(w, math.cos(theta), v, math.sin(theta))
        _mix(fields, math.cos(theta), v_fields, math.sin(theta))


@numba.njit(inline="always")
def _mix(a: Vector, keep: float, b: Vector, add: float) -> None:
    """``a = keep * a + add * b``, without the temporary arrays that would cost more than it."""
    for i in range(len(a)):
        a[i] = keep * a[i] + add * b[i]
