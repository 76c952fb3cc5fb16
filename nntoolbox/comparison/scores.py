"""The figures by which outputs are judged. A figure that the data leave undefined is NaN."""

import math

import numpy as np

from nntoolbox.datatools.analysis import confusion, regression
from nntoolbox.language.arrays import Matrix, Vector

OF_FITS = ("R", "R2", "RMSE", "MAE", "MAPE")
OF_CLASSES = ("accuracy", "precision", "recall", "F1")


def class_floor(t: Matrix) -> float | None:
    """What stands for "not this class", 0 or -1, or None if the targets are no classes.

    Classes have a single 1 in each column, or are one row with two values.
    """
    known = t[:, ~np.isnan(t).any(axis=0)]
    if known.size and (len(t) == 1 or ((known == 1).sum(axis=0) == 1).all()):
        for floor in (0.0, -1.0):
            if ((known == 1) | (known == floor)).all():
                return floor
    return None


def memberships(values: Matrix, floor: float) -> Matrix:
    """Targets or outputs on the scale from 0 to 1 that `confusion` reads."""
    return (values - floor) / (1 - floor)


@np.errstate(all="ignore")
def fit_scores(t: Vector, y: Vector) -> dict[str, float]:
    """The scores of one output, over the samples in which neither is NaN. MAPE is in per cent."""
    known = ~(np.isnan(t) | np.isnan(y))
    t, y = t[known], y[known]
    if not t.size:
        return {"n": 0} | dict.fromkeys(OF_FITS, math.nan)
    errors = abs(t - y)
    mse = np.mean(errors**2)
    return {
        "n": t.size,
        "R": regression(t, y, nargout=1) if np.isfinite(y).all() else math.nan,
        "R2": 1 - mse / t.var() if np.ptp(t) else math.nan,
        "RMSE": math.sqrt(mse),
        "MAE": errors.mean(),
        "MAPE": 100 * np.mean(errors / abs(t)) if t.all() else math.nan,
    }


def class_scores(t: Matrix, y: Matrix, floor: float) -> dict[str, float]:
    """The scores of class 1 for one row, or else their means over the classes that occur.

    As in scikit-learn, a share of no samples counts as 0.
    """
    if np.isnan(t + y).any(axis=0).all():
        return {"n": 0} | dict.fromkeys(OF_CLASSES, math.nan)
    counts = confusion(memberships(t, floor), memberships(y, floor), nargout=2)[1]
    hits, members, answers = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    counted = [0] if len(t) == 1 else np.flatnonzero(members + answers)

    def share(among: Vector) -> float:
        return np.mean(hits[counted] / among[counted].clip(min=0.5))

    return {
        "n": int(counts.sum()),
        "accuracy": hits.sum() / counts.sum(),
        "precision": share(answers),
        "recall": share(members),
        "F1": share((members + answers) / 2),
    }
