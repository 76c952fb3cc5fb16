"""The arithmetic of the processing steps that a network applies to its inputs and outputs.

Settings have MATLAB's fields, so that those of a saved network work as they are: statistics are
columns, a number may be a 1x1 matrix, and indices are doubles that count from 1.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import (
    Indices,
    Matrix,
    as_count,
    as_counts,
    as_matrix,
    as_number,
    require_finite,
)
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct

MOST_DESCRIBED = 4  # Rows that a description spells out.


@dataclass(frozen=True)
class Process:
    """A step of processing. `apply` and `reverse` check nothing, and may return their argument."""

    defaults: dict[str, Any]
    create: Callable[[Matrix, struct], struct]  # The settings for these data and parameters.
    renew: Callable[[struct], struct]  # Settings checked, and their derived fields made afresh.
    apply: Callable[[Matrix, struct], Matrix]
    reverse: Callable[[Matrix, struct], Matrix]
    describe: Callable[[struct], str]


PROCESSES: Registry[Process] = Registry("processing function")


def row_limits(x: Matrix) -> tuple[Matrix, Matrix]:
    """The least and the greatest known value of each row; NaN if it has none."""
    return (
        np.fmin.reduce(x, axis=1, keepdims=True, initial=np.nan),
        np.fmax.reduce(x, axis=1, keepdims=True, initial=np.nan),
    )


@np.errstate(all="ignore")
def row_means(x: Matrix) -> Matrix:
    """The mean of the known values of each row; NaN if it has none."""
    means = x.sum(axis=1, keepdims=True) / x.shape[1]
    if np.isnan(means).any():
        means = np.nansum(x, axis=1, keepdims=True) / (~np.isnan(x)).sum(axis=1, keepdims=True)
    # Rounding must not move the mean of a constant row, or the row would seem to vary.
    return np.clip(means, *row_limits(x))


def as_columns(**statistics: Any) -> list[Matrix]:
    """Read statistics that hold one number for each row of the data, as new columns."""
    matrices = {name: as_matrix(value, name) for name, value in statistics.items()}
    if len({m.size for m in matrices.values()}) > 1 or any(
        min(m.shape) > 1 for m in matrices.values()
    ):
        sizes = " and ".join(f"{name} is {dimensions(m.shape)}" for name, m in matrices.items())
        raise ValueError(f"Expected one number for each row of the data, but {sizes}.")
    return [matrix.reshape(-1, 1).copy() for matrix in matrices.values()]


def _positions(indices: Any) -> Indices:
    return np.ravel(indices).astype(np.intp) - 1


def _indices(chosen: Any) -> Matrix:
    return np.flatnonzero(chosen)[None].astype(float) + 1


def _marked(indices: Any, rows: int, field: str) -> Any:
    """True at the rows that a field of some settings lists."""
    listed = as_counts(indices, field, 1)
    if max(listed, default=0) > rows:
        raise ValueError(f"The field {field} lists row {max(listed)}, but there are only {rows}.")
    require_memory(32 * rows, f"Processing {rows:g} rows", "Check the field xrows.")
    return np.isin(np.arange(1, rows + 1), listed)


def _listed(items: Iterable[str]) -> str:
    texts = list(items)
    more = f" and {len(texts) - MOST_DESCRIBED} more" if len(texts) > MOST_DESCRIBED else ""
    return ", ".join(texts[:MOST_DESCRIBED]) + more


# mapminmax and mapstd are both y = (x - xoffset) * gain + base, with base = ymin or ymean.


def _scaling(
    name: str, origin: Matrix, spread: Matrix, base: float, span: float, limit: Any = 0
) -> dict[str, Any]:
    """The fields that take `origin` to `base` and `spread` to `span`, leaving constant rows."""
    # As MATLAB's page says, a row whose limits are not finite is left too.
    varies = (abs(spread) > 0) & np.isfinite(origin) & np.isfinite(limit)
    gain = np.where(varies, span / spread, 1.0)
    if (wrong := np.isinf(gain) | (gain == 0)).any():
        raise ValueError(
            f"Row {wrong.argmax() + 1} cannot be scaled: its values are too large "
            "or too close together for double precision. Remove or replace those values."
        )
    offset = np.where(varies, origin, base)
    unchanged = bool(((gain == 1) & (offset == base)).all())
    rows = {"name": name, "xrows": len(gain), "yrows": len(gain)}
    return {**rows, "gain": gain, "xoffset": offset, "no_change": unchanged}


@np.errstate(all="ignore")
def range_settings(xmin: Any, xmax: Any, ymin: Any = -1, ymax: Any = 1) -> struct:
    """The settings of `mapminmax` for these limits."""
    xmin, xmax = as_columns(xmin=xmin, xmax=xmax)
    ymin, ymax = as_number(ymin, "ymin"), as_number(ymax, "ymax")
    if not 0 < ymax - ymin < math.inf:
        raise ValueError(f"ymin must be below ymax and both finite, not {ymin:g} and {ymax:g}.")
    xrange, yrange = xmax - xmin, ymax - ymin
    fields = _scaling("mapminmax", xmin, xrange, ymin, yrange, xmax)
    return struct(fields, xmax=xmax, xmin=xmin, xrange=xrange, ymax=ymax, ymin=ymin, yrange=yrange)


@np.errstate(all="ignore")
def moment_settings(xmean: Any, xstd: Any, ymean: Any = 0, ystd: Any = 1) -> struct:
    """The settings of `mapstd` for these means and standard deviations."""
    xmean, xstd = as_columns(xmean=xmean, xstd=xstd)
    ymean, ystd = as_number(ymean, "ymean"), as_number(ystd, "ystd")
    if not (math.isfinite(ymean) and 0 < ystd < math.inf):
        raise ValueError(f"ystd must be above 0, and ymean finite, not {ystd:g} and {ymean:g}.")
    fields = _scaling("mapstd", xmean, xstd, ymean, ystd)
    return struct(fields, xmean=xmean, xstd=xstd, ymean=ymean, ystd=ystd)


@np.errstate(all="ignore")
def _create_mapstd(x: Matrix, param: struct) -> struct:
    mean = row_means(x)
    deviations = x - mean
    unknown = np.isnan(deviations)
    deviations[unknown] = 0
    degrees = np.maximum(x.shape[1] - np.count_nonzero(unknown, axis=1) - 1, 1)
    std = np.sqrt(np.vecdot(deviations, deviations) / degrees)
    return moment_settings(mean, std, param.ymean, param.ystd)


def _scaler(
    defaults: dict[str, float],
    create: Callable[[Matrix, struct], struct],
    settings_for: Callable[..., struct],
    statistics: tuple[str, str],
    pattern: str,
) -> Process:
    """A step that scales each row by two `statistics`, which `pattern` puts into words."""
    base = next(iter(defaults))

    def renew(settings: struct) -> struct:
        return settings_for(*(settings[name] for name in (*statistics, *defaults)))

    def complete(settings: struct) -> dict[str, Any]:
        fields = settings.__dict__
        return fields if "gain" in fields else vars(renew(settings))  # Saved before 2012.

    def apply(x: Matrix, settings: struct) -> Matrix:
        fields = complete(settings)
        y = x - fields["xoffset"]
        y *= fields["gain"]
        y += fields[base]
        return y

    def reverse(y: Matrix, settings: struct) -> Matrix:
        fields = complete(settings)
        x = y - fields[base]
        x /= fields["gain"]
        x += fields["xoffset"]
        return x

    def describe(settings: struct) -> str:
        settings = renew(settings)
        rows = np.hstack([settings[name] for name in statistics])
        sources = _listed(pattern.format(*row) for row in rows)
        return f"scales {sources} to {pattern.format(*(settings[name] for name in defaults))}"

    return Process(defaults, create, renew, apply, reverse, describe)


PROCESSES["mapminmax"] = _scaler(
    {"ymin": -1.0, "ymax": 1.0},
    lambda x, param: range_settings(*row_limits(x), param.ymin, param.ymax),
    range_settings,
    ("xmin", "xmax"),
    "[{:.5g} {:.5g}]",
)
PROCESSES["mapstd"] = _scaler(
    {"ymean": 0.0, "ystd": 1.0},
    _create_mapstd,
    moment_settings,
    ("xmean", "xstd"),
    "(mean {:.5g}, std {:.5g})",
)


def projection_settings(transform: Any, maxfrac: Any = 0.0) -> struct:
    """The settings of `processpca` for this matrix."""
    transform = as_matrix(transform, "The transformation matrix")
    yrows, xrows = transform.shape
    return struct(
        name="processpca",
        xrows=xrows,
        maxfrac=maxfrac,
        yrows=yrows,
        transform=transform,
        inverseTransform=transform.T.copy(),
        no_change=False,
    )


@np.errstate(all="ignore")
def _create_processpca(x: Matrix, param: struct) -> struct:
    fraction = as_number(param.maxfrac, "The fraction of the variance")
    if not 0 <= fraction < 1:
        raise ValueError(f"The fraction of the variance must be from 0 up to 1, not {fraction:g}.")
    require_finite(x, "The matrix", allow_nan=True)
    complete = x[:, ~np.isnan(x).any(axis=0)]
    # The small triangular factor has the same axes, and spares the SVD a row for every sample.
    triangle: Any = np.linalg.qr(complete.T, mode="r")
    axes, lengths, _ = np.linalg.svd(triangle.T, full_matrices=False)
    variances = (lengths / lengths[:1]) ** 2
    # A component that is only rounding would be scaled up to look like data.
    is_real = lengths > max(complete.shape) * np.finfo(float).eps * lengths[:1]
    return projection_settings(axes.T[is_real & (variances / variances.sum() > fraction)], fraction)


PROCESSES["processpca"] = Process(
    {"maxfrac": 0.0},
    _create_processpca,
    renew=lambda s: projection_settings(s.transform, s.maxfrac),
    apply=lambda x, s: np.atleast_2d(s.transform) @ x,
    reverse=lambda y, s: np.atleast_2d(s.transform).T @ y,  # Its rows are orthonormal.
    describe=lambda s: "keeps {} of {} principal components".format(
        *np.atleast_2d(s.transform).shape
    ),
)


def _removal_settings(constant: Any, constants: Matrix, max_range: Any) -> struct:
    return struct(
        name="removeconstantrows",
        max_range=max_range,
        keep=_indices(~constant),
        remove=_indices(constant),
        value=constants.copy(),
        xrows=constant.size,
        yrows=constant.size - len(constants),
        constants=constants,
        no_change=not constant.any(),
    )


@np.errstate(all="ignore")
def _create_removal(x: Matrix, param: struct) -> struct:
    max_range = as_number(param.max_range, "max_range")
    if not max_range >= 0:
        raise ValueError(f"max_range must be at least 0, not {max_range:g}.")
    low, high = row_limits(x)
    constant = (high - low <= max_range)[:, 0]
    constants = row_means(x[constant]) if constant.any() else np.empty((0, 1))
    return _removal_settings(constant, constants, max_range)


def _renew_removal(settings: struct) -> struct:
    constant = _marked(settings.remove, as_count(settings.xrows, "xrows"), "remove")
    _, constants = as_columns(remove=_indices(constant), constants=settings.constants)
    return _removal_settings(constant, constants, settings.max_range)


def _remove_rows(x: Matrix, settings: struct) -> Matrix:
    return x if settings.xrows == settings.yrows else x[_positions(settings.keep)]


def _restore_rows(y: Matrix, settings: struct) -> Matrix:
    if settings.xrows == settings.yrows:
        return y
    removed = _positions(settings.remove)
    x = np.empty((len(y) + removed.size, y.shape[1]))
    x[_positions(settings.keep)] = y
    x[removed] = np.reshape(settings.constants, (-1, 1))
    return x


def _describe_removal(settings: struct) -> str:
    rows = zip(np.ravel(settings.remove), np.ravel(settings.constants), strict=True)
    return (
        f"drops {_listed(f'row {row:g} (always {value:.5g})' for row, value in rows) or 'no row'}"
    )


PROCESSES["removeconstantrows"] = Process(
    {"max_range": 0.0},
    _create_removal,
    _renew_removal,
    _remove_rows,
    _restore_rows,
    _describe_removal,
)


def _unknown_settings(unknown: Any, xmeans: Matrix) -> struct:
    return struct(
        name="fixunknowns",
        xrows=unknown.size,
        yrows=unknown.size + int(unknown.sum()),
        unknown=_indices(unknown),
        known=_indices(~unknown),
        shift=(np.cumsum(unknown, dtype=float) - unknown)[None],
        xmeans=xmeans,
        no_change=not unknown.any(),
    )


def _create_fixunknowns(x: Matrix, param: struct) -> struct:
    means = row_means(x)
    return _unknown_settings(np.isnan(x).any(axis=1), np.where(np.isnan(means), 0, means))


def _renew_fixunknowns(settings: struct) -> struct:
    [xmeans] = as_columns(xmeans=settings.xmeans)
    return _unknown_settings(_marked(settings.unknown, len(xmeans), "unknown"), xmeans)


def _flag_unknowns(x: Matrix, settings: struct) -> Matrix:
    if settings.xrows == settings.yrows:
        return x
    rows = _positions(settings.unknown)
    known = ~np.isnan(x[rows])
    y = np.insert(x, rows + 1, known, axis=0)
    y[rows + np.arange(rows.size)] = np.where(known, x[rows], np.ravel(settings.xmeans)[rows, None])
    return y


def _restore_unknowns(y: Matrix, settings: struct) -> Matrix:
    if settings.xrows == settings.yrows:
        return y
    rows = _positions(settings.unknown)
    flags = rows + np.arange(rows.size) + 1
    x = np.delete(y, flags, axis=0)
    x[rows] = np.where(y[flags] < 0.5, np.nan, x[rows])
    return x


def _describe_fixunknowns(settings: struct) -> str:
    rows = _listed(f"row {row:g}" for row in np.ravel(settings.unknown))
    return f"fills in and flags the NaNs of {rows}" if rows else "found no NaN"


PROCESSES["fixunknowns"] = Process(
    {},
    _create_fixunknowns,
    _renew_fixunknowns,
    _flag_unknowns,
    _restore_unknowns,
    _describe_fixunknowns,
)


def _row_settings(rows: Any, ind: Any) -> struct:
    gone = _marked(ind, as_count(rows, "xrows"), "ind")
    kept, removed = _indices(~gone), _indices(gone)
    sizes = {"xrows": gone.size, "yrows": kept.size, "no_change": not removed.size}
    return struct(sizes, name="removerows", keep_ind=kept, remove_ind=removed)


def _restore_gaps(y: Matrix, settings: struct) -> Matrix:
    x = np.full((int(settings.xrows), y.shape[1]), np.nan)
    x[_positions(settings.keep_ind)] = y
    return x


PROCESSES["removerows"] = Process(
    {"ind": np.empty((0, 0))},
    lambda x, param: _row_settings(len(x), param.ind),
    renew=lambda s: _row_settings(s.xrows, s.remove_ind),
    apply=lambda x, s: x[_positions(s.keep_ind)],
    reverse=_restore_gaps,
    describe=lambda s: f"drops {_listed(f'row {k:g}' for k in np.ravel(s.remove_ind)) or 'no row'}",
)


def _class_shares(x: Matrix, param: struct) -> struct:
    shares = row_means((x > 0).astype(float))
    return struct(name="lvqoutputs", xrows=len(x), yrows=len(x), classRatios=shares, no_change=True)


PROCESSES["lvqoutputs"] = Process(
    {},
    _class_shares,
    renew=lambda s: s,
    apply=lambda x, s: x,
    reverse=lambda y, s: y,
    describe=lambda s: "notes the shares of the classes",
)
