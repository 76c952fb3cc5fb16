"""Functions of angles, and their inverses."""

import math

import numpy as np

from nntoolbox.language.indexing import Array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import rounded
from nntoolbox.matlab.elementwise import each
from nntoolbox.matlab.operators import pairwise


def _sine_of_degrees(x: Array, quarter_turns: int = 0) -> Array:
    """Exact at multiples of 90 degrees, as MATLAB's is."""
    turns = rounded(x / 90)
    rest, quadrant = np.deg2rad(x - 90 * turns), (turns + quarter_turns) % 4
    return np.where(quadrant % 2, np.cos(rest), np.sin(rest)) * np.where(quadrant > 1, -1, 1) + 0.0


@each(math.sin)
def sin(x: Array) -> Array:
    """The sine."""
    return np.sin(x)


@each(math.cos)
def cos(x: Array) -> Array:
    """The cosine."""
    return np.cos(x)


@each(math.tan)
def tan(x: Array) -> Array:
    """The tangent."""
    return np.tan(x)


@each()
def cot(x: Array) -> Array:
    """The cotangent."""
    return 1 / np.tan(x)


@each()
def sec(x: Array) -> Array:
    """The secant."""
    return 1 / np.cos(x)


@each()
def csc(x: Array) -> Array:
    """The cosecant."""
    return 1 / np.sin(x)


@each(math.asin, real=(-1, 1))
def asin(x: Array) -> Array:
    """The inverse sine."""
    return np.asin(x)


@each(math.acos, real=(-1, 1))
def acos(x: Array) -> Array:
    """The inverse cosine."""
    return np.acos(x)


@each(math.atan)
def atan(x: Array) -> Array:
    """The inverse tangent."""
    return np.atan(x)


@each(math.sinh)
def sinh(x: Array) -> Array:
    """The hyperbolic sine."""
    return np.sinh(x)


@each(math.cosh)
def cosh(x: Array) -> Array:
    """The hyperbolic cosine."""
    return np.cosh(x)


@each(math.tanh)
def tanh(x: Array) -> Array:
    """The hyperbolic tangent."""
    return np.tanh(x)


@each()
def sech(x: Array) -> Array:
    """The hyperbolic secant."""
    return 1 / np.cosh(x)


@each()
def coth(x: Array) -> Array:
    """The hyperbolic cotangent."""
    return 1 / np.tanh(x)


@each(math.asinh)
def asinh(x: Array) -> Array:
    """The inverse hyperbolic sine."""
    return np.asinh(x)


@each(math.acosh, real=(1, np.inf))
def acosh(x: Array) -> Array:
    """The inverse hyperbolic cosine."""
    return np.acosh(x)


@each(math.atanh, real=(-1, 1))
def atanh(x: Array) -> Array:
    """The inverse hyperbolic tangent."""
    return np.atanh(x)


@each()
def sind(x: Array) -> Array:
    """The sine of degrees."""
    return _sine_of_degrees(x)


@each()
def cosd(x: Array) -> Array:
    """The cosine of degrees."""
    return _sine_of_degrees(x, 1)


@each()
def tand(x: Array) -> Array:
    """The tangent of degrees."""
    return _sine_of_degrees(x) / _sine_of_degrees(x, 1)


@each(real=(-1, 1))
def asind(x: Array) -> Array:
    """The inverse sine, in degrees."""
    return np.rad2deg(np.asin(x))


@each(real=(-1, 1))
def acosd(x: Array) -> Array:
    """The inverse cosine, in degrees."""
    return np.rad2deg(np.acos(x))


@each()
def atand(x: Array) -> Array:
    """The inverse tangent, in degrees."""
    return np.rad2deg(np.atan(x))


@each()
def deg2rad(x: Array) -> Array:
    """Degrees as radians."""
    return np.deg2rad(x)


@each()
def rad2deg(x: Array) -> Array:
    """Radians as degrees."""
    return np.rad2deg(x)


@each()
def sinc(x: Array) -> Array:
    """``sin(pi x) / (pi x)``, and 1 at zero."""
    return np.sinc(x)


@pairwise(math.atan2, gives=kinds.each())
def atan2(a: Array, b: Array) -> Array:
    """The angle of the point (b, a)."""
    return np.atan2(a, b)


@pairwise(math.hypot, gives=kinds.each(0))
def hypot(a: Array, b: Array) -> Array:
    """The distance of the point (a, b) from the origin."""
    return np.hypot(a, b)
