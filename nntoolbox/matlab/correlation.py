"""Covariance, correlation and linear regression."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number, given_or
from nntoolbox.language.indexing import Array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import UnsupportedError, doubles, flat
from nntoolbox.matlab.operands import floats, keeps_single, planar
from nntoolbox.matlab.operators import mldivide
from nntoolbox.matlab.options import flags, leading, named, word
from nntoolbox.matlab.reductions import mean_along
from nntoolbox.matlab.registry import builtin


def _variables(name: str, x: Any, y: Any, is_complete: bool) -> Array:
    """One column for each variable, less its mean; perhaps only the rows without NaN."""
    table = planar(name, floats(name, x)) if y is None else floats(name, x)
    if y is not None:
        if table.size != flat(y).size:
            raise ValueError(
                f"x has {table.size} elements and y has {flat(y).size}; they must agree."
            )
        table = np.column_stack([flat(x), flat(y)])
    elif len(table) == 1 or table.shape == (0, 0):
        table = table.reshape(-1, 1)
    if is_complete:
        table = table[~np.isnan(table).any(1)]
    return table - mean_along(table, 0)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def cov(x: Any, *options: Any) -> Array:
    """The covariance matrix of the columns of `x`, or of two arrays. A weight of 1 divides by n."""
    [y, weight], words = flags("cov", options, 2, "includenan", "omitrows")
    if weight is None and y is not None and flat(y).tolist() in ([0], [1]):
        y, weight = None, y
    table = _variables("cov", x, y, "omitrows" in words)
    count = len(table)
    return table.T @ table / (count if given_or(weight, 0) or count < 2 else count - 1)


def _correlation(left: Array, right: Array) -> Array:
    """Of each column with each, if their means are 0."""
    lengths = np.outer(np.linalg.norm(left, axis=0), np.linalg.norm(right, axis=0))
    return np.clip(left.T @ right / lengths, -1, 1)


def _p_values(r: Array, count: int) -> Array:
    """How likely a correlation as strong is, between `count` independent normal values."""
    from scipy import special

    return special.betainc((count - 2) / 2, 0.5, 1 - r * r)


def _is_complete(name: str, rows: Any) -> bool:
    return word(name, rows, "all", "complete") == "complete"


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def corrcoef(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The correlation matrix of the columns of `x`, or of two arrays, and its p-values."""
    [y], pairs = leading(options, 1)
    rows = named("corrcoef", pairs, rows="all")["rows"]
    table = _variables("corrcoef", x, y, _is_complete("corrcoef", rows))
    r = _correlation(table, table)
    np.fill_diagonal(r, np.sign(r.diagonal()))
    if nargout < 2:
        return r
    p = _p_values(r, len(table))
    np.fill_diagonal(p, r.diagonal())
    return r, p


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def corr(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The correlation of each column of `x` with each of another matrix, and its p-values."""
    [y], pairs = leading(options, 1)
    settings = named("corr", pairs, type="pearson", rows="all")
    left, right = (planar("corr", doubles(v)) for v in (x, x if y is None else y))
    if len(left) != len(right):
        raise ValueError("corr needs as many rows in x as in y.")
    if _is_complete("corr", settings["rows"]):
        whole = ~np.isnan(np.hstack([left, right])).any(1)
        left, right = left[whole], right[whole]
    if word("corr", settings["type"], "pearson", "spearman") == "spearman":
        from scipy import stats

        if nargout > 1:
            raise UnsupportedError("The p-values of Spearman's correlation are not supported.")
        left, right = stats.rankdata(left, axis=0), stats.rankdata(right, axis=0)
    r = _correlation(left - mean_along(left, 0), right - mean_along(right, 0))
    if nargout < 2:
        return r
    p = _p_values(r, len(left))
    if y is None:
        np.fill_diagonal(p, 1)
    return r, p


@builtin(gives=kinds.always(kinds.NUMBER))
def corr2(x: Any, y: Any) -> Array:
    """The correlation of all elements of `x` with those of `y`."""
    return corr(flat(x)[:, None], flat(y)[:, None])


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def regress(y: Any, x: Any, alpha: Any = 0.05, *, nargout: int = 1) -> Any:
    """Least squares of `y` on the columns of `x`, from the rows without NaN.

    The outputs are the coefficients, their intervals, the residuals, their intervals, and
    ``[R^2 F p variance]``.
    """
    table, targets = planar("regress", doubles(x)), doubles(y)
    if targets.shape != (len(table), 1):
        raise ValueError("regress needs a column y, with a row of x for each element.")
    whole = ~np.isnan(np.hstack([table, targets])).any(1)
    used, known = table[whole], targets[whole]
    b = doubles(mldivide(used, known))
    if nargout < 2:
        return b
    from scipy import stats

    count, terms = used.shape
    if np.linalg.matrix_rank(used) < terms:
        raise UnsupportedError("regress gives only the coefficients if columns of x are dependent.")
    free, residuals = count - terms, targets - table @ b
    squares = (residuals[whole] ** 2).sum()
    inverse = np.linalg.pinv(used)
    reach = stats.t.ppf(1 - as_number(alpha, "alpha") / 2, free) * np.array([-1, 1])
    errors = np.sqrt(squares / free * (inverse**2).sum(1, keepdims=True))
    # Each residual is judged by the variance that the others have without it.
    unexplained = 1 - (table * (table @ (inverse @ inverse.T))).sum(1, keepdims=True)
    others = np.maximum(squares - residuals**2 / unexplained, 0) / (free - 1)
    f = ((used @ b - known.mean()) ** 2).sum() / (terms - 1) / (squares / free)
    fit = [1 - squares / (count * known.var()), f, stats.f.sf(f, terms - 1, free), squares / free]
    return b, b + errors * reach, residuals, residuals + np.sqrt(unexplained * others) * reach, fit
