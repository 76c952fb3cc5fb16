"""Polynomials and interpolation."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_number, given_or
from nntoolbox.language.indexing import Array
from nntoolbox.language.structs import struct
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    aligned,
    along,
    choice,
    doubles,
    flat,
    require_room,
)
from nntoolbox.matlab.operands import first_keeps_doubles, floats, is_vector, keeps_single, vector
from nntoolbox.matlab.operators import mldivide
from nntoolbox.matlab.options import word
from nntoolbox.matlab.registry import builtin

METHODS = ("linear", "nearest", "previous", "next", "spline", "pchip")


@builtin(gives=first_keeps_doubles)
@keeps_single
def polyfit(x: Any, y: Any, degree: Any, *, nargout: int = 1) -> Any:
    """The least-squares polynomial, highest power first; its error; and the scaling of `x`."""
    places, heights = (floats("polyfit", value).ravel(order="F") for value in (x, y))
    if places.size != heights.size:
        raise ValueError("polyfit needs one y for each x.")
    scaling = np.array([[places.mean()], [places.std(ddof=1)]]) if nargout > 2 else None
    if scaling is not None:
        places = (places - scaling[0]) / scaling[1]
    powers = np.vander(places, as_count(degree, "The degree") + 1)
    coefficients = flat(mldivide(powers, heights[:, None]))
    if nargout < 2:
        return coefficients
    error = struct(
        R=np.linalg.qr(powers, "r"),
        df=float(max(places.size - coefficients.size, 0)),
        normr=float(np.linalg.norm(heights - powers @ coefficients)),
    )
    return coefficients, error, scaling


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def polyval(coefficients: Any, x: Any, error: Any = None, scaling: Any = (0, 1)) -> Array:
    """The value of a polynomial, with the `scaling` that `polyfit` gave."""
    centre, spread = flat(scaling)
    places = (floats("polyval", x) - centre) / spread
    first, *others = vector("polyval", coefficients).tolist() or [0.0]
    result = np.full(places.shape, first)
    for coefficient in others:  # numpy starts from 0 * x, which is NaN at Inf.
        result = result * places + coefficient
    return result


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def roots(coefficients: Any) -> Array:
    """The roots of a polynomial, if they are all real."""
    given = vector("roots", coefficients)
    if not np.isfinite(given).all():
        raise ValueError("The coefficients given to roots must not hold NaN or Inf.")
    return np.roots(given)[:, None]


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def interp1(
    x: Any, y: Any, places: Any = None, method: Any = "linear", outside: Any = None
) -> Array:
    """Interpolate between points: by lines, by cubics, or with a neighbour's value."""
    if places is None or isinstance(places, str):
        raise UnsupportedError("interp1 is supported only with the points: interp1(x, y, places).")
    method = word("interp1", given_or(method, "linear"), *METHODS)
    knots, wanted, table = vector("interp1", x), flat(places), floats("interp1", y)
    if table.ndim > 2 or (not is_vector(table) and not is_vector(doubles(places))):
        raise UnsupportedError("interp1 does not support results of more than two dimensions.")
    table = table.T if len(table) == 1 else table
    if len(table) != len(knots):
        raise ValueError("interp1 needs one y for each x.")
    knots, order = np.unique(knots, return_index=True)
    if len(knots) < max(len(table), 2) or not np.isfinite(knots).all():
        raise ValueError("interp1 needs at least two values of x, all finite and different.")
    result = _interpolated(knots, table[order], wanted, method)
    if isinstance(outside, str):
        word("interp1", outside, "extrap")
    elif outside is not None or method not in ("spline", "pchip"):
        fill = np.nan if outside is None else as_number(outside, "The value outside the points")
        result[(wanted < knots[0]) | (wanted > knots[-1])] = fill
    result[np.isnan(wanted)] = np.nan
    return result.reshape(doubles(places).shape, order="F") if table.shape[1] == 1 else result


def _interpolated(knots: Array, table: Array, wanted: Array, method: str) -> Array:
    from scipy import interpolate

    if method in ("spline", "pchip"):
        if not np.isfinite(table).all():
            raise UnsupportedError(f"Interpolation by {method} does not support Inf or NaN.")
        curve = interpolate.CubicSpline if method == "spline" else interpolate.PchipInterpolator
        return curve(knots, table)(wanted)
    if method == "nearest":
        return table[np.searchsorted((knots[1:] + knots[:-1]) / 2, wanted, "right")]
    if method == "linear":
        left = np.searchsorted(knots[1:-1], wanted, "right")
        share = ((wanted - knots[left]) / np.diff(knots)[left])[:, None]
        between = (1 - share) * table[left] + share * table[left + 1]
        return np.select([share == 0, share == 1], [table[left], table[left + 1]], between)
    if method == "next":
        result = table[np.searchsorted(knots[:-1], wanted)]
        return np.where(wanted[:, None] > knots[-1], np.nan, result)
    result = table[np.searchsorted(knots[1:], wanted, "right")]
    return np.where(wanted[:, None] < knots[0], np.nan, result)


@builtin(gives=kinds.keeps_doubles)
def spline(x: Any, y: Any, places: Any) -> Array:
    """Interpolate a vector with a cubic spline."""
    if flat(y).size != flat(x).size:
        raise UnsupportedError("spline is supported only with one y for each x.")
    return interp1(x, y, places, "spline")


@builtin
@keeps_single
def interp2(x: Any, y: Any, z: Any, at_x: Any, at_y: Any, method: Any = "linear") -> Array:
    """Interpolate in a grid: along the rows, and then down the columns."""
    if isinstance(at_y, str):
        raise UnsupportedError("interp2 is supported only with the grid: interp2(x, y, z, ..).")
    method = choice("interp2", method, "linear", "nearest", "spline", "cubic")
    across = flat(x) if 1 in doubles(x).shape else doubles(x)[0]
    down = flat(y) if 1 in doubles(y).shape else doubles(y)[:, 0]
    if doubles(z).shape != (down.size, across.size):
        raise ValueError("interp2 needs a row of z for each y, and a column for each x.")
    at_x, at_y = np.broadcast_arrays(*aligned(doubles(at_x), doubles(at_y)))
    by_column, by_row = _weights(across, at_x.ravel(), method), _weights(down, at_y.ravel(), method)
    if not np.isfinite(doubles(z)).all():
        raise UnsupportedError("interp2 does not support Inf or NaN in the grid.")
    return ((by_row @ doubles(z)) * by_column).sum(1).reshape(at_x.shape)


def _weights(knots: Array, places: Array, method: str) -> Array:
    """How much each knot (column) counts at each place (row)."""
    require_room([places.size + knots.size, knots.size])
    units = np.eye(knots.size)
    if method != "cubic":
        return doubles(interp1(knots, units, places, method))
    steps = np.diff(knots)
    if not np.allclose(steps, steps[0]) or steps[0] < 0 or knots.size < 3:
        return _weights(knots, places, "spline")
    from scipy import interpolate

    # Cubic convolution (Keys, 1981) is the cubic whose slopes are second-order differences.
    slopes = np.gradient(units, knots, axis=0, edge_order=2)
    return interpolate.CubicHermiteSpline(knots, units, slopes, extrapolate=False)(places)


@builtin
def griddata(x: Any, y: Any, z: Any, at_x: Any, at_y: Any, method: Any = "linear") -> Array:
    """Interpolate between scattered points: ``'linear'`` on triangles, or ``'nearest'``."""
    from scipy import interpolate

    wanted = tuple(np.broadcast_arrays(*aligned(doubles(at_x), doubles(at_y))))
    method = choice("griddata", method, "linear", "nearest")
    return interpolate.griddata((flat(x), flat(y)), flat(z), wanted, method)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def gradient(values: Any, *steps: Any, nargout: int = 1) -> Any:
    """Central differences: of a vector, or along the rows, down the columns, and so on."""
    array = floats("gradient", values)
    axes = [along(array, None)[1]] if is_vector(array) else [1, 0, *range(2, array.ndim)]
    if len(steps) not in (0, 1, len(axes)):
        raise ValueError("gradient needs one step, or one for each dimension.")
    slopes = []
    for axis, step in zip(axes[:nargout], itertools.cycle(steps or [1.0])):
        places = flat(step) * np.arange(array.shape[axis]) if flat(step).size == 1 else flat(step)
        if places.size != array.shape[axis]:
            raise ValueError("gradient needs a step, or a coordinate for each point.")
        if places.size < 2:
            slopes.append(np.zeros(array.shape))
        else:  # On uneven points numpy would fit a parabola, where MATLAB takes the chord.
            runs = np.gradient(places).reshape(-1, *[1] * (array.ndim - axis - 1))
            slopes.append(np.gradient(array, axis=axis) / runs)
    return tuple(slopes)
