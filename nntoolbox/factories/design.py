"""Networks that are solved for, not trained: their data, and their linear output layer."""

from typing import Any

import numpy as np

from nntoolbox.engine.workers import linear_algebra, one_blas_thread
from nntoolbox.language.arrays import Matrix, require_finite
from nntoolbox.language.blocks import joined
from nntoolbox.language.messages import transposing_hint
from nntoolbox.language.solving import least_squares


def design_data(P: Any, T: Any) -> tuple[Matrix, Matrix]:
    """Finite inputs and targets. A sample whose targets are all NaN is left out."""
    p, t = joined(P, "P"), joined(T, "T")
    if p.shape[1] != t.shape[1]:
        raise ValueError(
            f"P has {p.shape[1]} sample(s) but T has {t.shape[1]}. Samples go in columns, and "
            "each column of P needs its column of T." + transposing_hint(p.shape, t.shape)
        )
    wanted = ~np.isnan(t).all(axis=0)
    if not (p.size and wanted.any()):
        raise ValueError("P and T have no samples to design a network from.")
    require_finite(p, "P")
    require_finite(np.where(wanted, t, 0), "T")
    return p[:, wanted], t[:, wanted]


def linear_fit(a: Matrix, t: Matrix) -> tuple[Matrix, Matrix]:
    """Weights and bias by MATLAB's ``t / [a; 1]``."""
    with one_blas_thread:
        linear_algebra()  # Loads the BLAS that is to be held.
        solution = least_squares(np.vstack([a, np.ones(a.shape[1])]).T, t.T)
    return solution[:-1].T, solution[-1:].T
