"""What built-ins demand of their data, and the precision of what they give for it."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import Function, converted, doubles, numbers


def floats(name: str, value: Any) -> Array:
    """Read doubles for a function that MATLAB does not define on the integer classes."""
    array = numbers(value)
    if array.dtype.kind != "f":
        raise TypeError(f"{name} does not take the class {array.dtype}. Convert with double(x).")
    return doubles(array)


def planar(name: str, array: Array) -> Array:
    """`array`, which must have only two dimensions."""
    if array.ndim > 2:
        raise ValueError(f"{name} needs a matrix, not a {dimensions(array.shape)} array.")
    return array


def is_vector(array: Array) -> bool:
    """Whether `array` is one row or one column."""
    return array.ndim == 2 and 1 in array.shape


def vector(name: str, value: Any) -> Array:
    """The doubles of a row, a column or an empty array, 1-D."""
    array = doubles(value)
    if array.size and not is_vector(array):
        raise ValueError(f"{name} needs a vector, not a {dimensions(array.shape)} array.")
    return array.ravel()


def keeps_single(function: Function) -> Function:
    """Give the results of a function that computes in doubles as singles, if an argument is."""

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        if not any(map(_is_single, arguments)):
            return result
        return tuple(map(_single, result)) if type(result) is tuple else _single(result)

    return call


def _is_single(value: Any) -> bool:
    return isinstance(value, (np.ndarray, np.float32)) and value.dtype == np.float32


def _single(value: Any) -> Any:
    array = as_array(value)
    return converted(array, np.float32) if array.dtype == np.float64 else value


def first_keeps_doubles(given: Sequence[kinds.Kind], count: int) -> Sequence[kinds.Kind]:
    """The rule `kinds.keeps_doubles`, for only the first output."""
    return kinds.keeps_doubles(given, 1)


def two_keep_doubles(given: Sequence[kinds.Kind], count: int) -> Sequence[kinds.Kind]:
    """The rule `kinds.keeps_doubles`, unless a third argument may add a dimension."""
    return kinds.keeps_doubles(given, count) if len(given) < 3 else []
