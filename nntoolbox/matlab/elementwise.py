"""Functions that work on each element by itself."""

import functools
import math
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number
from nntoolbox.language.indexing import Array, as_array, as_value, is_plain
from nntoolbox.matlab import kinds
from nntoolbox.matlab.classes import CLASSES, FLOATS, INTEGERS
from nntoolbox.matlab.conversions import (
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
from nntoolbox.matlab.operands import floats, keeps_single
from nntoolbox.matlab.operators import pairwise
from nntoolbox.matlab.options import as_whole, word
from nntoolbox.matlab.registry import builtin, export


def each(
    on_number: Function | None = None,
    *,
    real: tuple[float, float] | None = None,
    integers: bool = False,
    least: float = -np.inf,
    gives: type = float,
    also: str = "",
) -> Callable[[Callable[[Array], Array]], Callable[[Any], Any]]:
    """Offer a function of an array of doubles for all values.

    `on_number` is its quick form, for scalar loops. Outside the range `real` its result would be
    complex, and no result is below `least`. With `integers` it takes those classes too.
    """

    def offer(on_arrays: Callable[[Array], Array]) -> Callable[[Any], Any]:
        name, quiet = on_arrays.__name__, quietly(on_arrays)

        @functools.wraps(on_arrays)
        def apply(x: Any) -> Any:
            if type(x) in SCALARS and on_number:
                try:
                    return gives(on_number(x))
                except (ArithmeticError, ValueError):
                    pass  # Python refuses what MATLAB answers with Inf or NaN.
            elif not real and is_plain(x) and x.size != 1:
                return on_arrays(x) if is_quiet() else quiet(x)
            array = numbers(x)
            if not integers:
                floats(name, array)
            if real and (outside := (array < real[0]) | (array > real[1])).any():
                raise UnsupportedError(f"{name}({array[outside][0]:g}) {NO_COMPLEX}")
            result = quiet(doubles(array))
            return as_value(result if gives is bool else converted(result, array.dtype))

        rule = kinds.each(result=kinds.MASK) if gives is bool else kinds.each(least)
        return export(apply, also=also, gives=rule)

    return offer


def _special() -> ModuleType:
    from scipy import special  # Importing it takes longer than many a script.

    return special


@each(abs, integers=True, least=0)
def abs_(x: Array) -> Array:
    """The magnitude."""
    return np.abs(x)


@each(lambda x: (x > 0) - (x < 0) if x == x else x, integers=True)
def sign(x: Array) -> Array:
    """-1, 0 or 1."""
    return np.sign(x)


# Python rounds to an int, which has no negative zero.
@each(lambda x: math.floor(x) or x * 0.0, integers=True)
def floor(x: Array) -> Array:
    """Round down."""
    return np.floor(x)


@each(lambda x: math.ceil(x) or x * 0.0, integers=True)
def ceil(x: Array) -> Array:
    """Round up."""
    return np.ceil(x)


@each(lambda x: math.trunc(x) or x * 0.0, integers=True)
def fix(x: Array) -> Array:
    """Round toward zero."""
    return np.trunc(x)


@each(integers=True, also="conj")
def real(x: Array) -> Array:
    """The number itself, since none is complex here."""
    return x.copy()


@each(integers=True)
def imag(x: Array) -> Array:
    """Zero, since no number is complex here."""
    return np.zeros_like(x)


@each(math.isnan, integers=True, gives=bool)
def isnan(x: Array) -> Array:
    """Whether it is NaN."""
    return np.isnan(x)


@each(math.isinf, integers=True, gives=bool)
def isinf(x: Array) -> Array:
    """Whether it is Inf or -Inf."""
    return np.isinf(x)


@each(math.isfinite, integers=True, gives=bool)
def isfinite(x: Array) -> Array:
    """Whether it is neither NaN nor infinite."""
    return np.isfinite(x)


@each(math.sqrt, real=(0, np.inf), least=0)
def sqrt(x: Array) -> Array:
    """The square root."""
    return np.sqrt(x)


@each(math.exp, least=0)
def exp(x: Array) -> Array:
    """The exponential."""
    return np.exp(x)


@each(math.expm1)
def expm1(x: Array) -> Array:
    """``exp(x) - 1``, exact near zero."""
    return np.expm1(x)


@each(math.log, real=(0, np.inf))
def log(x: Array) -> Array:
    """The natural logarithm."""
    return np.log(x)


@each(math.log2, real=(0, np.inf))
def log2(x: Array) -> Array:
    """The logarithm to the base 2."""
    return np.log2(x)


@each(math.log10, real=(0, np.inf))
def log10(x: Array) -> Array:
    """The logarithm to the base 10."""
    return np.log10(x)


@each(math.log1p, real=(-1, np.inf))
def log1p(x: Array) -> Array:
    """``log(1 + x)``, exact near zero."""
    return np.log1p(x)


@each()
def erf(x: Array) -> Array:
    """The error function."""
    return _special().erf(x)


@each()
def erfc(x: Array) -> Array:
    """``1 - erf(x)``."""
    return _special().erfc(x)


@each()
def erfinv(x: Array) -> Array:
    """The inverse of `erf`."""
    return _special().erfinv(x)


@each()
def gamma(x: Array) -> Array:
    """The gamma function."""
    return np.where((x < 0) & (x == np.floor(x)), np.inf, _special().gamma(x))


@each(integers=True)
def factorial(x: Array) -> Array:
    """The product of the whole numbers from 1 to `x`."""
    if ((x < 0) | (x != np.floor(x))).any():
        raise ValueError("factorial needs whole numbers that are not negative.")
    return np.rint(_special().gamma(x + 1))


def _remainder(x: Array, y: Array, remainder: Function) -> Array:
    """A quotient within rounding of a whole number leaves nothing, so mod(0.3, 0.1) is 0."""
    quotient = x / y
    whole = (y % 1 > 0) & (np.abs(quotient - np.rint(quotient)) < 2.0**-52 * np.abs(quotient))
    return np.where(whole, 0.0, remainder(x, y))


def _whole_divisor(remainder: Function) -> Function:
    def apply(x: float, y: float) -> float:
        if not y.is_integer():
            raise ValueError
        return remainder(x, y)

    return apply


@pairwise(_whole_divisor(float.__mod__), gives=kinds.each())
def mod(a: Array, b: Array) -> Array:
    """The remainder with the sign of `b`."""
    return np.where(b == 0, a, _remainder(a, b, np.mod))


@pairwise(_whole_divisor(math.fmod), gives=kinds.each())
def rem(a: Array, b: Array) -> Array:
    """The remainder with the sign of `a`."""
    return _remainder(a, b, np.fmod)


@pairwise()
def nthroot(a: Array, b: Array) -> Array:
    """The real `b`th root of `a`."""
    if ((a < 0) & (b % 2 != 1)).any():
        raise ValueError("A negative number has only odd roots.")
    root = np.where(a < 0, -1, 1) * np.abs(a) ** (1 / b)
    return np.where(np.rint(root) ** b == a, np.rint(root), root)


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
    return np.finfo(CLASSES[choice(name, kind, *FLOATS)])


def _integer_limit(name: str, kind: Any, end: float) -> Array:
    return converted(as_array(end), CLASSES[choice(name, kind, *INTEGERS)])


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
