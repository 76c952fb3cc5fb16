"""Functions that work on each element by itself."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number
from nntoolbox.language.indexing import Array, as_array, as_value, is_plain
from nntoolbox.language.values import (
    NO_COMPLEX,
    SCALARS,
    Function,
    UnsupportedError,
    choice,
    class_name,
    converted,
    doubles,
    is_quiet,
    numbers,
    quietly,
    rounded,
)
from nntoolbox.matlab import kinds
from nntoolbox.matlab.classes import CLASSES
from nntoolbox.matlab.operands import floats, keeps_single
from nntoolbox.matlab.operators import pairwise
from nntoolbox.matlab.options import as_whole, word
from nntoolbox.matlab.registry import builtin, export

EVERYWHERE = (-np.inf, np.inf)
REAL_BETWEEN = {
    **dict.fromkeys(["sqrt", "log", "log2", "log10"], (0, np.inf)),
    **dict.fromkeys(["asin", "acos", "atanh", "asind", "acosd"], (-1, 1)),
    "acosh": (1, np.inf),
    "log1p": (-1, np.inf),
}
FOR_INTEGERS = {"abs", "sign", "floor", "ceil", "fix", "real", "imag", "conj", "factorial"}
FOR_INTEGERS |= {"isnan", "isinf", "isfinite"}


def _each(name: str, on_arrays: Function, on_number: Function | None = None) -> Function:
    """Offer a function of each element. `on_number` is its quick form, for scalar loops."""
    low, high = REAL_BETWEEN.get(name, EVERYWHERE)
    is_total = name not in REAL_BETWEEN
    gives = bool if name.startswith("is") else float
    quiet = quietly(on_arrays)

    def apply(x: Any) -> Any:
        if type(x) in SCALARS and on_number:
            try:
                return gives(on_number(x))
            except (ArithmeticError, ValueError):
                pass  # Python refuses what MATLAB answers with Inf or NaN.
        elif is_total and is_plain(x) and x.size != 1:
            return on_arrays(x) if is_quiet() else quiet(x)
        array = numbers(x)
        if name not in FOR_INTEGERS:
            floats(name, array)
        if name in REAL_BETWEEN and (outside := (array < low) | (array > high)).any():
            raise UnsupportedError(f"{name}({array[outside][0]:g}) {NO_COMPLEX}")
        result = quiet(doubles(array))
        return as_value(result if gives is bool else converted(result, array.dtype))

    apply.__name__, apply.__doc__ = name, f"MATLAB's ``{name}`` of each element."
    least = 0 if name in ("abs", "exp", "sqrt") else -np.inf
    return export(
        apply, gives=kinds.each(result=kinds.MASK) if gives is bool else kinds.each(least)
    )


def _sine_of_degrees(x: Array, quarter_turns: int = 0) -> Array:
    """Exact at multiples of 90 degrees, as MATLAB's is."""
    turns = rounded(x / 90)
    rest, quadrant = np.deg2rad(x - 90 * turns), (turns + quarter_turns) % 4
    return np.where(quadrant % 2, np.cos(rest), np.sin(rest)) * np.where(quadrant > 1, -1, 1) + 0.0


def _special(name: str) -> Function:
    def apply(x: Array) -> Array:
        from scipy import special

        return getattr(special, name)(x)

    return apply


def _factorial(x: Array) -> Array:
    if ((x < 0) | (x != np.floor(x))).any():
        raise ValueError("factorial needs whole numbers that are not negative.")
    return np.rint(_special("gamma")(x + 1))


for _names in (
    "sqrt exp expm1 log log2 log10 log1p isnan isinf isfinite",
    "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh",
):
    for _name in _names.split():
        _each(_name, getattr(np, _name), getattr(math, _name))
for _name in ("erf", "erfc", "erfinv"):
    _each(_name, _special(_name))
_each("abs", np.abs, abs)
# Python rounds to an int, which has no negative zero.
_each("floor", np.floor, lambda x: math.floor(x) or x * 0.0)
_each("ceil", np.ceil, lambda x: math.ceil(x) or x * 0.0)
_each("fix", np.trunc, lambda x: math.trunc(x) or x * 0.0)
_each("gamma", lambda x: np.where((x < 0) & (x == np.floor(x)), np.inf, _special("gamma")(x)))
_each("sign", np.sign, lambda x: (x > 0) - (x < 0) if x == x else x)
_each("real", np.copy)
_each("imag", np.zeros_like)
_each("conj", np.copy)
_each("cot", lambda x: 1 / np.tan(x))
_each("sec", lambda x: 1 / np.cos(x))
_each("csc", lambda x: 1 / np.sin(x))
_each("sech", lambda x: 1 / np.cosh(x))
_each("coth", lambda x: 1 / np.tanh(x))
_each("sind", _sine_of_degrees)
_each("cosd", lambda x: _sine_of_degrees(x, 1))
_each("tand", lambda x: _sine_of_degrees(x) / _sine_of_degrees(x, 1))
_each("asind", lambda x: np.rad2deg(np.asin(x)))
_each("acosd", lambda x: np.rad2deg(np.acos(x)))
_each("atand", lambda x: np.rad2deg(np.atan(x)))
_each("deg2rad", np.deg2rad)
_each("rad2deg", np.rad2deg)
_each("factorial", _factorial)
_each("sinc", np.sinc)


def _remainder(x: Array, y: Array, remainder: Function) -> Array:
    """A quotient within rounding of a whole number leaves nothing, so mod(0.3, 0.1) is 0."""
    quotient = x / y
    whole = (y % 1 > 0) & (np.abs(quotient - np.rint(quotient)) < 2.0**-52 * np.abs(quotient))
    return np.where(whole, 0.0, remainder(x, y))


def _root(x: Array, n: Array) -> Array:
    if ((x < 0) & (n % 2 != 1)).any():
        raise ValueError("A negative number has only odd roots.")
    root = np.where(x < 0, -1, 1) * np.abs(x) ** (1 / n)
    return np.where(np.rint(root) ** n == x, np.rint(root), root)


def _whole_divisor(remainder: Function) -> Function:
    def apply(x: float, y: float) -> float:
        if not y.is_integer():
            raise ValueError
        return remainder(x, y)

    return apply


pairwise(
    "mod",
    "The remainder with the sign of `b`.",
    _whole_divisor(float.__mod__),
    lambda x, y: np.where(y == 0, x, _remainder(x, y, np.mod)),
    kinds.each(),
)
pairwise(
    "rem",
    "The remainder with the sign of `a`.",
    _whole_divisor(math.fmod),
    lambda x, y: _remainder(x, y, np.fmod),
    kinds.each(),
)
pairwise("nthroot", "The real `b`th root of `a`.", None, _root)
pairwise("atan2", "The angle of the point (b, a).", math.atan2, np.atan2, kinds.each())
pairwise(
    "hypot",
    "The distance of the point (a, b) from the origin.",
    math.hypot,
    np.hypot,
    kinds.each(0),
)


@export(gives=lambda given, count: kinds.each()(given[:1], count))
def round_(x: Any, digits: Any = None, kind: Any = "decimals") -> Any:
    """Round halves away from zero: to whole numbers, or to decimals or significant `digits`."""
    if type(x) is float and digits is None and math.isfinite(x):
        whole = math.copysign(math.trunc(x), x)
        return whole + math.copysign(1, x) if abs(x - whole) >= 0.5 else whole
    array = numbers(x)
    values = doubles(array)
    with np.errstate(all="ignore"):
        if digits is None:
            return as_value(converted(rounded(values), array.dtype))
        places: Any = as_whole(digits, "The number of digits")
        if word("round", kind, "decimals", "significant") == "significant":
            places = places - 1 - np.floor(np.log10(np.abs(values)))
        # Negative powers of ten are not exact, so tens and hundreds are rounded by dividing.
        up, down = np.power(10.0, np.maximum(places, 0)), np.power(10.0, np.maximum(-places, 0))
        result = rounded(values * up / down) * down / up
        return as_value(converted(np.where(np.isfinite(result), result, values), array.dtype))


@builtin
def roundn(x: Any, power: Any) -> Any:
    """Round to a multiple of ``10^power``."""
    return round_(x, -as_number(power, "The power of ten"))


def _float_limits(name: str, kind: Any) -> Any:
    return np.finfo(CLASSES[choice(name, kind, "double", "single")])


def _integer_limit(name: str, kind: Any, end: float) -> Array:
    integers = [known for known in CLASSES if "int" in known]
    return converted(as_array(end), CLASSES[choice(name, kind, *integers)])


@builtin(gives=kinds.if_all(lambda kind: kind.is_number, kinds.NUMBER._replace(low=5e-324)))
def eps(x: Any = 1) -> Any:
    """The distance from `x` to the next larger number of its class, or from 1 in a named class."""
    if isinstance(x, str):
        return _float_limits("eps", x).eps
    array = np.abs(numbers(x))
    largest = _float_limits("eps", class_name(array)).max
    return np.spacing(np.where(array == largest, array * 0.75, array))


@builtin(gives=kinds.if_all(lambda kind: kind.is_number, kinds.NUMBER))
def realmax(kind: Any = "double") -> Any:
    """The largest double or single."""
    return _float_limits("realmax", kind).max


@builtin(gives=kinds.if_all(lambda kind: kind.is_number, kinds.NUMBER))
def realmin(kind: Any = "double") -> Any:
    """The smallest normal double or single."""
    return _float_limits("realmin", kind).tiny


@builtin
def intmax(kind: Any = "int32") -> Array:
    """The largest number of an integer class."""
    return _integer_limit("intmax", kind, np.inf)


@builtin
def intmin(kind: Any = "int32") -> Array:
    """The smallest number of an integer class."""
    return _integer_limit("intmin", kind, -np.inf)


@builtin(gives=kinds.each())
@keeps_single
def humps(x: Any) -> Array:
    """MATLAB's sample curve, with peaks near 0.3 and 0.9."""
    places = floats("humps", x)
    return 1 / ((places - 0.3) ** 2 + 0.01) + 1 / ((places - 0.9) ** 2 + 0.04) - 6


@builtin
def square(t: Any, duty: Any = 50) -> Array:
    """A square wave of period 2 pi, which is 1 for `duty` percent of the time and otherwise -1."""
    return np.where(doubles(t) % math.tau < math.tau * as_number(duty, "The duty") / 100, 1.0, -1.0)


@builtin
def sawtooth(t: Any, width: Any = 1) -> Array:
    """A wave of period 2 pi that rises from -1 to 1 in the fraction `width` of it, and falls."""
    phase, peak = doubles(t) / math.tau % 1, as_number(width, "The width")
    return 2 * np.where(phase < peak, phase / peak, (1 - phase) / (1 - peak)) - 1
