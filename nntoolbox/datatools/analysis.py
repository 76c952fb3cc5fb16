"""Judge a network's outputs against their targets."""

from typing import Any

import numpy as np

from nntoolbox.functions.processing_steps import row_means
from nntoolbox.language.arrays import Matrix, Vector, as_count, is_absent, require_finite
from nntoolbox.language.blocks import Block, as_blocks, joined
from nntoolbox.language.cells import blank, cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.nargout import outputs


def _pair(targets: Any, outputs: Any) -> tuple[Matrix, Matrix]:
    t, y = joined(targets, "The target matrix"), joined(outputs, "The output matrix")
    if t.shape != y.shape:
        raise ValueError(
            f"The targets are {dimensions(t.shape)}, but the outputs are {dimensions(y.shape)}. "
            "They must be the same size, with samples in columns."
        )
    if not t.size:
        raise ValueError("There are no samples: the targets and the outputs are empty.")
    return t, y


def _require_memberships(t: Matrix) -> None:
    wrong = t[(t != 0) & (t != 1) & ~np.isnan(t)]
    if wrong.size:
        raise ValueError(
            f"The targets must be 0 or 1, but one is {wrong[0]:g}. "
            "Turn class numbers into such columns with ind2vec."
        )


@outputs("r", "m", "b")
def regression(t: Any, y: Any, how: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """Fit the line ``y = m*t + b`` to each row by least squares, leaving out NaNs.

    Parameters
    ----------
    t, y : array_like or cell
        Targets and outputs.
    how : 'one', optional
        Fit a single line to all the rows.

    Returns
    -------
    r, m, b : float or numpy.ndarray
        Correlation, slope and offset: numbers for one line, and columns for several.
        What the data leave undefined, such as a slope on constant targets, is NaN.

    Examples
    --------
    >>> [r, m, b] = regression([1, 2, 3], [1, 3, 2])
    >>> r, m, b
    (0.5, 0.5, 1.0)
    """
    if how is not None and str(how) != "one":
        raise ValueError("The third argument of regression can only be 'one'.")
    t, y = _pair(t, y)
    require_finite(t, "The target matrix", allow_nan=True)
    require_finite(y, "The output matrix", allow_nan=True)
    if how is not None:
        t, y = t.reshape(1, -1), y.reshape(1, -1)
    unknown = np.isnan(t) | np.isnan(y)

    def centred(x: Matrix) -> tuple[Matrix, Vector, Vector]:
        """Deviations from the mean, in a unit that keeps their squares within range."""
        mean = row_means(np.where(unknown, np.nan, x))
        deviations = np.where(unknown, 0, x - mean)
        unit = np.ldexp(0.5, np.frexp(abs(deviations).max(axis=1))[1])
        return deviations / unit[:, None], mean[:, 0], unit

    with np.errstate(all="ignore"):
        (dt, t_mean, t_unit), (dy, y_mean, y_unit) = centred(t), centred(y)
        tt, ty, yy = np.vecdot(dt, dt), np.vecdot(dt, dy), np.vecdot(dy, dy)
        m = ty / tt * y_unit / t_unit
        line = np.clip(ty / np.sqrt(tt * yy), -1, 1), m, y_mean - m * t_mean
    return tuple(values.item() if len(t) == 1 else values[:, None] for values in line)


@outputs("c", "cm", "ind", "per")
def confusion(targets: Any, outputs: Any, *, nargout: int = 1) -> tuple[Any, ...]:
    """Count how the samples of each class were classified, leaving out samples with NaNs.

    Parameters
    ----------
    targets : array_like or cell
        One row for each class, with a single 1 in each column. One row alone stands for two
        classes: first its ones, then its zeros.
    outputs : array_like or cell
        The largest output of a column wins. With one row, 0.5 or more means 1.

    Returns
    -------
    c : float
        The share of the samples that were classified wrongly.
    cm : numpy.ndarray
        Row i, column j counts the samples of class i that were put in class j.
    ind : cell
        ``ind[i, j]`` lists those samples, counting from 1.
    per : numpy.ndarray
        For each class: false negatives, false positives, true positives and true negatives, each
        as a share of the samples that got the same answer.

    Examples
    --------
    >>> [c, cm] = confusion([[1, 1, 0, 0], [0, 0, 1, 1]], [[.9, .4, .2, .1], [.1, .6, .8, .9]])
    >>> c, cm
    (0.25, array([[1., 1.],
           [0., 2.]]))
    """
    t, y = _pair(targets, outputs)
    _require_memberships(t)
    known = np.flatnonzero(~(np.isnan(t) | np.isnan(y)).any(axis=0))
    if not known.size:
        raise ValueError("There are no samples to count: each has a NaN in its target or output.")
    if len(t) == 1:
        t, y = np.vstack([t, 1 - t]), np.vstack([y >= 0.5, y < 0.5])
    if (wrong := known[t.sum(axis=0)[known] != 1]).size:
        raise ValueError(
            f"Column {wrong[0] + 1} of the targets does not have exactly one 1. "
            "Each column must be one sample, and each row one class."
        )
    classes = len(t)
    require_memory(16 * classes**2, f"A table of {classes} classes", "Put samples in columns.")
    entry = (t.argmax(axis=0) * classes + y.argmax(axis=0))[known]
    counts = np.bincount(entry, minlength=classes**2)
    cm = counts.reshape(classes, classes).astype(float)
    c = float((known.size - cm.trace()) / known.size)
    if nargout <= 2:
        return c, cm

    ind = blank(classes, classes)
    samples, ends = known[None, np.argsort(entry, kind="stable")] + 1.0, np.cumsum(counts)
    for k in np.flatnonzero(counts):
        ind[divmod(k, classes)] = samples[:, ends[k] - counts[k] : ends[k]]
    hits, misses = cm.diagonal(), cm.sum(axis=1) - cm.diagonal()
    positives, negatives = cm.sum(axis=0), known.size - cm.sum(axis=0)
    per = np.array([misses, positives - hits, hits, negatives - misses])
    per /= np.maximum([negatives, positives, positives, negatives], 1)
    return c, cm, cell.from_items(ind), per.T


@outputs("tpr", "fpr", "thresholds")
def roc(targets: Any, outputs: Any, *, nargout: int = 1) -> tuple[Any, ...]:
    """The receiver operating characteristic of each class, from (0, 0) to (1, 1).

    Parameters
    ----------
    targets, outputs : array_like or cell
        One row for each class. A target is 1 for a member, and otherwise 0. NaNs are left out.

    Returns
    -------
    tpr, fpr : numpy.ndarray or cell
        The shares of the members, and of the others, whose output reaches each threshold.
        For several classes, a cell with one row vector for each.
    thresholds : numpy.ndarray or cell
        Every output, and 1 and 0, falling. Inf comes first if an output reaches 1.

    Examples
    --------
    >>> [tpr, fpr, thresholds] = roc([1, 0, 1], [0.9, 0.6, 0.4])
    >>> tpr, fpr
    (array([[0. , 0.5, 0.5, 1. , 1. ]]), array([[0., 0., 1., 1., 1.]]))
    """
    t, y = _pair(targets, outputs)
    _require_memberships(t)
    require_finite(y, "The output matrix", allow_nan=True)
    curves = [_curve(*rows) for rows in zip(t, y, strict=True)]
    return curves[0] if len(t) == 1 else tuple(cell(part) for part in zip(*curves, strict=True))


def _curve(t: Vector, y: Vector) -> tuple[Matrix, Matrix, Matrix]:
    groups = [np.sort(y[(t == label) & ~np.isnan(y)]) for label in (1, 0)]
    ends = [0, 1, np.inf] if (y >= 1).any() else [0, 1]
    thresholds = np.unique(np.concatenate([*groups, ends]))[None, ::-1].copy()
    tpr, fpr = ((g.size - np.searchsorted(g, thresholds)) / max(g.size, 1) for g in groups)
    return tpr, fpr, thresholds


@np.errstate(all="ignore")
def nncorr(a: Any, b: Any, maxlag: Any = None, flag: str = "none") -> Any:
    """The cross-correlation of two series: the sum of ``a(t + k) b(t)`` at each lag k.

    Parameters
    ----------
    a, b : array_like or cell
        Series of one length. The columns of a matrix are time steps, and the samples of a cell
        are averaged. NaNs are left out.
    maxlag : int, optional
        The lags run from ``-maxlag`` to `maxlag`. By default, as far as the series reach.
    flag : {'none', 'biased', 'unbiased', 'coeff'}
        Divide by nothing, by the number of products at lag 0, by that at each lag, or so that
        a series has a correlation of 1 with itself.

    Returns
    -------
    numpy.ndarray or cell
        A row of correlations for two rows. Otherwise a cell with one for each pair of rows.

    Examples
    --------
    >>> nncorr([1, 2, 3], [1, 0, 0], 2)
    array([[0., 0., 1., 2., 3.]])
    """
    if not (isinstance(flag, str) and flag in ("none", "biased", "unbiased", "coeff")):
        raise ValueError("The flag of nncorr must be 'none', 'biased', 'unbiased' or 'coeff'.")
    lefts, rights = in_time(a, "a"), in_time(b, "b")
    if lefts.shape[1:] != rights.shape[1:]:
        raise ValueError("a and b must have the same numbers of time steps and of samples.")
    lag = lefts.shape[1] - 1 if is_absent(maxlag) else as_count(maxlag, "maxlag")
    size = 32.0 * (lag + 1) * len(lefts) * len(rights)
    require_memory(
        size, f"Correlating at {lag:g} lags", "Check maxlag, and that time runs along rows."
    )
    rows = [[_correlation(x, y, lag, flag) for y in rights] for x in lefts]
    is_cell = isinstance(a, cell) or isinstance(b, cell) or len(lefts) * len(rights) > 1
    return cell(*rows) if is_cell else rows[0][0]


def in_time(series: Any, argument: str) -> Block:
    """A series as (row, time step, sample). Here the columns of a matrix are time steps."""
    matrix = joined(series, argument)
    if not matrix.size:
        raise ValueError(f"{argument} is empty.")
    steps = as_blocks(series, argument)[0].shape[1] if isinstance(series, cell) else matrix.shape[1]
    return matrix.reshape(len(matrix), steps, -1)


def _correlation(x: Matrix, y: Matrix, lag: int, flag: str) -> Matrix:
    def sums(x: Matrix, y: Matrix) -> Vector:
        totals, steps = np.zeros(2 * lag + 1), len(x)
        for k in range(min(lag, steps - 1) + 1):
            totals[lag + k] = np.vdot(x[k:], y[: steps - k])
            totals[lag - k] = np.vdot(x[: steps - k], y[k:])
        return totals

    counts = sums(1.0 * ~np.isnan(x), 1.0 * ~np.isnan(y)).clip(min=1)
    x, y = np.where(np.isnan(x), 0, x), np.where(np.isnan(y), 0, y)
    divisors = {
        "none": x.shape[1],
        "biased": counts[lag],
        "unbiased": counts,
        "coeff": np.linalg.norm(x) * np.linalg.norm(y),
    }
    return (sums(x, y) / divisors[flag])[None]
