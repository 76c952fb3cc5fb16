"""Whole numbers and their bits."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import given_or, is_absent
from nntoolbox.language.indexing import Array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    Function,
    UnsupportedError,
    aligned,
    choice,
    class_name,
    common_class,
    converted,
    doubles,
    numbers,
)
from nntoolbox.matlab.operands import planar
from nntoolbox.matlab.options import flags
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.strings import dec2bin


def _on_whole_numbers(name: str, function: Function, *values: Any) -> Array:
    """Apply `function` to integers of 64 bits, and give its result in the class of `values`."""
    arrays = aligned(*map(numbers, values))
    if not all(((x % 1 == 0) & (np.abs(x) <= 2**53)).all() for x in map(doubles, arrays)):
        raise ValueError(f"{name} needs whole numbers.")
    result = function(*(array.astype(np.int64) for array in arrays))
    return converted(result.astype(float), common_class(*arrays))


def _on_bits(name: str, function: Function, *values: Any) -> Array:
    for value in values:
        if (doubles(value) < 0).any():
            raise UnsupportedError(f"{name} of a negative number is not supported.")
    result = _on_whole_numbers(name, function, *values)
    return result != 0 if {*map(class_name, values)} == {"logical"} else result


@builtin(gives=kinds.each(0))
def gcd(a: Any, b: Any) -> Array:
    """The greatest common divisor."""
    return _on_whole_numbers("gcd", np.gcd, a, b)


@builtin(gives=kinds.each(0))
def lcm(a: Any, b: Any) -> Array:
    """The least common multiple."""
    return _on_whole_numbers("lcm", lambda x, y: np.abs(x / np.maximum(np.gcd(x, y), 1) * y), a, b)


@builtin
def bitand(a: Any, b: Any) -> Array:
    """The bits that both have."""
    return _on_bits("bitand", np.bitwise_and, a, b)


@builtin
def bitor(a: Any, b: Any) -> Array:
    """The bits that either has."""
    return _on_bits("bitor", np.bitwise_or, a, b)


@builtin
def bitxor(a: Any, b: Any) -> Array:
    """The bits that only one has."""
    return _on_bits("bitxor", np.bitwise_xor, a, b)


def _bit_number(name: str, a: Any, place: Any) -> Array:
    most = 8 * numbers(a).itemsize
    if not ((doubles(place) >= 1) & (doubles(place) <= most)).all():
        raise ValueError(f"The bit given to {name} must be from 1 to {most}.")
    return doubles(place) - 1


@builtin
def bitget(a: Any, place: Any) -> Array:
    """A bit of `a`, counting from 1."""
    return _on_bits("bitget", lambda x, k: (x >> k) & 1, a, _bit_number("bitget", a, place))


@builtin
def bitset(a: Any, place: Any, bit: Any = 1) -> Array:
    """`a` with a bit set to 1, or to `bit`."""
    mask = 2 ** _bit_number("bitset", a, place)
    return _on_bits("bitset", lambda x, m, on: np.where(on, x | m, x & ~m), a, mask, bit)


@builtin
def bitshift(a: Any, count: Any) -> Array:
    """`a` shifted left, or right for a negative count. Bits past its class are lost."""
    array, steps = aligned(_on_bits("bitshift", np.copy, numbers(a)), doubles(count))
    if array.dtype.kind == "i":
        raise UnsupportedError("bitshift of a signed integer class is not supported.")
    return converted(np.floor(doubles(array) * 2**steps) % 2.0 ** (8 * array.itemsize), array.dtype)


@builtin
def de2bi(values: Any, *options: Any) -> Array:
    """The bits of each whole number in a row, the lowest first unless ``'left-msb'``."""
    [width], words = flags("de2bi", options, 1, "left-msb", "right-msb")
    bits = doubles(dec2bin(values, given_or(width, 1))) - ord("0")
    if not is_absent(width) and bits.shape[1] > width:
        raise ValueError(f"These numbers need more than {width:g} bits.")
    return converted(bits if "left-msb" in words else bits[:, ::-1], numbers(values).dtype)


@builtin
def bi2de(bits: Any, order: Any = "right-msb") -> Array:
    """The number that each row of bits stands for; see `de2bi`."""
    step = -1 if choice("bi2de", order, "left-msb", "right-msb") == "left-msb" else 1
    rows = planar("bi2de", doubles(bits))
    return rows[:, ::step] @ 2.0 ** np.arange(rows.shape[1])[:, None]
