"""MATLAB's operators, under the names that MATLAB gives them, and its tests of truth."""

import functools
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from nntoolbox.language import arrays
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import Array, as_array, as_value, is_plain
from nntoolbox.language.messages import dimensions, misfit, warn
from nntoolbox.language.picking import at
from nntoolbox.language.solving import least_squares
from nntoolbox.matlab.conversions import (
    NO_COMPLEX,
    SCALARS,
    Function,
    UnsupportedError,
    aligned,
    class_name,
    common_class,
    converted,
    doubles,
    is_text,
    logicals,
    numbers,
    quietly,
    string_object,
    text_rows,
)
from nntoolbox.matlab.registry import RECORDS, export, helper

LABELS = ["string", "categorical"]


def pairwise(
    on_numbers: Function | None = None, *, texts: Sequence[str] = (), **facts: Any
) -> Callable[[Callable[[Array, Array], Array]], Callable[[Any, Any], Any]]:
    """Offer a function of two arrays of doubles for all values, element by element.

    `on_numbers` is its quick form, and `texts` are the classes of text that it also takes.
    """

    def offer(on_arrays: Callable[[Array, Array], Array]) -> Callable[[Any, Any], Any]:
        quiet = quietly(on_arrays)

        @functools.wraps(on_arrays)
        def apply(a: Any, b: Any) -> Any:
            if type(a) in SCALARS and type(b) in SCALARS and on_numbers:
                try:
                    return on_numbers(float(a), float(b))
                except (ArithmeticError, ValueError):
                    pass  # Python refuses what MATLAB answers with Inf or NaN.
            elif is_plain(a):
                if type(b) in SCALARS:
                    return as_value(quiet(a, np.float64(b)))
                if is_plain(b) and a.shape == b.shape:
                    return as_value(quiet(a, b))
            elif type(a) in SCALARS and is_plain(b):
                return as_value(quiet(np.float64(a), b))
            if texts and (class_name(a) in texts or class_name(b) in texts):
                return _on_strings(on_arrays, a, b)
            return _on_any_class(quiet, *aligned(numbers(a), numbers(b)))

        return export(apply, **facts)

    return offer


def _on_any_class(combine: Function, left: Array, right: Array) -> Any:
    dtype = common_class(left, right)
    if dtype == np.float32:  # The double is rounded first, so single(0.1) == 0.1.
        left, right = converted(left, dtype), converted(right, dtype)
    result = combine(doubles(left), doubles(right))
    if result.dtype != bool:
        if left.dtype != right.dtype and "f" not in (left.dtype.kind, right.dtype.kind):
            raise TypeError("Integers can be combined only with doubles, or their own class.")
        result = converted(result, dtype)
    return as_value(result)


def _on_strings(combine: Function, a: Any, b: Any) -> Any:
    """Join or compare "strings" with each other, with text or with numbers."""
    left, right = aligned(*(as_array(RECORDS["string"].function(x)) for x in (a, b)))
    result = np.frompyfunc(lambda x, y: combine(str(x), str(y)), 2, 1)(left, right)
    if combine.__name__ == "plus":
        return as_value(np.frompyfunc(string_object, 1, 1)(result))
    return as_value(result.astype(bool))


@pairwise(operator.add, texts=["string"])
def plus(a: Array, b: Array) -> Array:
    """``a + b``."""
    return a + b


@pairwise(operator.sub)
def minus(a: Array, b: Array) -> Array:
    """``a - b``."""
    return a - b


@pairwise(operator.mul)
def times(a: Array, b: Array) -> Array:
    """``a .* b``."""
    return a * b


@pairwise(operator.truediv)
def rdivide(a: Array, b: Array) -> Array:
    """``a ./ b``."""
    return a / b


@pairwise()
def ldivide(a: Array, b: Array) -> Array:
    r"""``a .\ b``."""
    return b / a


@pairwise(math.pow)
def power(a: Array, b: Array) -> Array:
    """``a .^ b``."""
    is_whole = b.size == 1 and not b.item() % 1
    if not is_whole and ((a < 0) & (b % 1 > 0)).any():
        raise UnsupportedError(f"A negative number to a fractional power {NO_COMPLEX}")
    return a**b


@pairwise(operator.eq, texts=LABELS)
def eq(a: Array, b: Array) -> Array:
    """``a == b``."""
    return a == b


@pairwise(operator.ne, texts=LABELS)
def ne(a: Array, b: Array) -> Array:
    """``a ~= b``."""
    return a != b


@pairwise(operator.lt)
def lt(a: Array, b: Array) -> Array:
    """``a < b``."""
    return a < b


@pairwise(operator.le)
def le(a: Array, b: Array) -> Array:
    """``a <= b``."""
    return a <= b


@pairwise(operator.gt)
def gt(a: Array, b: Array) -> Array:
    """``a > b``."""
    return a > b


@pairwise(operator.ge)
def ge(a: Array, b: Array) -> Array:
    """``a >= b``."""
    return a >= b


@pairwise()
def and_(a: Array, b: Array) -> Array:
    """``a & b``."""
    return logicals(a) & logicals(b)


@pairwise()
def or_(a: Array, b: Array) -> Array:
    """``a | b``."""
    return logicals(a) | logicals(b)


@pairwise()
def xor(a: Array, b: Array) -> Array:
    """Whether one is true and the other is not."""
    return logicals(a) ^ logicals(b)


@export
def not_(a: Any) -> Any:
    """``~a``."""
    return not a if type(a) is bool else as_value(~logicals(a))


@export
def uminus(a: Any) -> Any:
    """``-a``."""
    return times(-1, a)


@export
def uplus(a: Any) -> Any:
    """``+a``, which turns logicals and text into doubles."""
    return times(1, a)


_product = quietly(np.ndarray.dot)


def _is_one(value: Any) -> bool:
    return type(value) in SCALARS or numbers(value).size == 1


def _matrices(a: Any, b: Any, sign: str, axes: tuple[int, int]) -> tuple[Array, Array]:
    left, right = numbers(a), numbers(b)
    if left.dtype.kind != "f" or right.dtype.kind != "f":
        raise UnsupportedError(
            f"{sign} needs doubles, not integer classes. Convert with double(x)."
        )
    if left.ndim + right.ndim > 4 or left.shape[axes[0]] != right.shape[axes[1]]:
        raise ValueError(misfit(dimensions(left.shape), dimensions(right.shape), sign))
    dtype = common_class(left, right)
    return left.astype(dtype, copy=False), right.astype(dtype, copy=False)


@export
def mtimes(a: Any, b: Any) -> Any:
    """``a * b``: the matrix product, or a scaling if either is one number.

    Examples
    --------
    >>> mtimes([1, 2], [[3], [4]]), mtimes(2, [1, 2])
    (11.0, array([[2., 4.]]))
    """
    if type(a) is float and type(b) is float:
        return a * b
    if is_plain(a) and is_plain(b) and a.shape[1] == len(b) and a.size > 1 and b.size > 1:
        product = _product(a, b)
        return product.item() if product.size == 1 else product
    if type(b) in SCALARS or _is_one(a) or _is_one(b):
        return times(a, b)
    return as_value(_product(*_matrices(a, b, "*", (1, 0))))


def _solved(a: Array, b: Array) -> Array:
    """Solve ``a x = b``."""
    zeros = np.zeros((a.shape[1], b.shape[1]), a.dtype)
    if not (a.size and b.size):
        return zeros
    if a.shape[0] != a.shape[1]:
        usable = np.isfinite(b).all(0) & np.isfinite(a).all()
        solution = least_squares(a, np.where(usable, b, 0)) if usable.any() else zeros
        return np.where(usable, solution, np.nan)
    try:
        return np.linalg.solve(a, b)
    except np.linalg.LinAlgError:
        warn("The matrix is singular to working precision.")
        return zeros + np.inf


@export
def mldivide(a: Any, b: Any) -> Any:
    r"""``a \ b``: the solution of ``a x = b``, by least squares if `a` is not square."""
    return ldivide(a, b) if _is_one(a) else as_value(_solved(*_matrices(a, b, "\\", (0, 0))))


@export
def mrdivide(a: Any, b: Any) -> Any:
    """``a / b``: a division if `b` is one number, and otherwise the solution of ``x b = a``."""
    if _is_one(b):
        return rdivide(a, b)
    left, right = _matrices(a, b, "/", (1, 1))
    return as_value(_solved(right.T, left.T).T)


@export
def mpower(a: Any, b: Any) -> Any:
    """``a ^ b``, for two numbers or for a square matrix and a whole number."""
    if _is_one(a) and _is_one(b):
        return power(a, b)
    base, _ = _matrices(a, a, "^", (0, 1))
    if not _is_one(b) or doubles(b).item() % 1:
        raise UnsupportedError("Only whole powers of a matrix are supported. Did you mean .^ ?")
    count = int(doubles(b).item())
    with np.errstate(all="ignore"):
        base = _solved(base, np.eye(len(base))) if count < 0 else base.copy()
        return np.linalg.matrix_power(base, abs(count))


@export(also="ctranspose")
def transpose(a: Any) -> Any:
    """``a'``. A 1-D array is a row, so it becomes a column."""
    if is_plain(a) and a.size != 1:
        return a.T.copy()
    array = as_array(a)
    if array.ndim > 2:
        raise ValueError(f"A {dimensions(array.shape)} array has no transpose. Use permute.")
    return a.T if isinstance(a, cell) else as_value(copy(array.T))


@helper
def holds(condition: Any) -> bool:
    """Whether MATLAB's ``if`` takes `condition` as true: it is not empty, and has no zero.

    Examples
    --------
    >>> holds([1, 2]), holds([1, 0]), holds([])
    (True, False, False)
    """
    if type(condition) is bool:
        return condition
    if type(condition) is float and condition == condition:
        return condition != 0
    array = logicals(condition)
    return bool(array.size and array.all())


@helper
def either(left: Any, right: Function) -> Any:
    """``left | right()`` in the condition of an ``if``, where one true value is enough."""
    return (_is_one(left) and holds(left)) or or_(left, right())


@helper
def both(left: Any, right: Function) -> Any:
    """``left & right()`` in the condition of an ``if``, where one false value is enough."""
    return (not _is_one(left) or holds(left)) and and_(left, right())


@helper
def matches(value: Any, case: Any) -> bool:
    """Whether ``switch value`` takes ``case case``. A cell offers each of its items."""
    if isinstance(case, cell):
        return any(matches(value, option) for option in case)
    if is_text(value) or is_text(case):
        return is_text(value) and is_text(case) and text_rows(value) == text_rows(case)
    if not _is_one(value):
        raise ValueError("switch needs one number or a text.")
    return bool(_is_one(case) and doubles(value).item() == doubles(case).item())


def _bounds(limits: tuple[Any, ...]) -> list[float] | None:
    """MATLAB takes the first element of each, as in ``1:size(x)``; None if one is empty."""
    found = [x if type(x) in SCALARS else next(doubles(x).flat, None) for x in limits]
    return None if None in found else list(map(float, found))  # type: ignore[arg-type]


@export
def colon(start: Any, step: Any, stop: Any = None) -> Any:
    """``start:stop`` or ``start:step:stop``, for limits of any class and size."""
    limits = (start, step) if stop is None else (start, step, stop)
    are_numbers = SCALARS.issuperset(map(type, limits))
    if are_numbers and stop is None and 0 <= start <= step < 1e6 and not (start % 1 or step % 1):
        return np.arange(start, step + 1, dtype=np.float64)  # Indices, as in x(k:k + 2).
    bounds = _bounds(limits)
    if bounds is None:
        return np.empty(0)
    values = np.array([np.nan]) if any(map(math.isnan, bounds)) else arrays.colon(*bounds)
    if are_numbers:
        return values
    if is_text(start) and is_text(limits[-1]):
        return as_value(converted(values[None], "U1"))
    return converted(values[None], common_class(*map(numbers, limits)))[0]


@helper
def span(start: Any, step: Any, stop: Any = None) -> Iterator[Any]:
    """The values of ``for k = start:stop`` or ``start:step:stop``, as doubles.

    Examples
    --------
    >>> list(span(1, 3)), list(span(1, -0.5, 0))
    ([1.0, 2.0, 3.0], [1.0, 0.5, 0.0])
    """
    if stop is None and type(start) is int and type(step) is float and step.is_integer():
        return map(float, range(start, int(step) + 1))  # As in 1:n.
    limits = (start, 1, step) if stop is None else (start, step, stop)
    if SCALARS.issuperset(map(type, limits)):
        first, stride, last = map(float, limits)
        last = max(min(last, 2.0**53), -(2.0**53))  # A loop may run to Inf.
        if stride and first.is_integer() and stride.is_integer() and last.is_integer():
            return map(float, range(int(first), int(last) + (1 if stride > 0 else -1), int(stride)))
    return columns(colon(*limits))


@helper
def columns(values: Any) -> Iterator[Any]:
    """The values of ``for v = values``: its columns, one at a time."""
    if class_name(values) in ("function_handle", "network", "table"):
        raise UnsupportedError(f"A loop cannot run over a {class_name(values)}.")
    array = as_array(values)
    if array.shape == (1, array.size) and class_name(values) == "double":
        return iter(array[0].tolist())
    kept = at(copy(values))
    return (kept[:, k + 1] for k in range(math.prod(array.shape[1:]) if array.size else 0))
