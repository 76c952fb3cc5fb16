"""Convolution, filters and correlation in time."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, given_or, is_absent
from nntoolbox.language.indexing import Array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import UnsupportedError, along, doubles, flat, require_room
from nntoolbox.matlab.operands import first_keeps_doubles, is_vector, keeps_single, planar, vector
from nntoolbox.matlab.options import flags, word
from nntoolbox.matlab.registry import builtin


def _convolved(name: str, a: Array, b: Array, part: Any) -> Array:
    """The ``'full'`` convolution, the middle of the ``'same'`` size, or the ``'valid'`` part."""
    from scipy import signal

    part = word(name, part, "full", "same", "valid")
    if not (a.size and b.size):
        raise UnsupportedError(f"{name} of an empty array is not supported.")
    result = np.convolve(a, b) if a.ndim == 1 else signal.convolve2d(a, b)
    if part == "full":
        return result
    lengths = zip(a.shape, b.shape, strict=True)
    if part == "same":
        return result[tuple(slice(n // 2, n // 2 + m) for m, n in lengths)]
    return result[tuple(slice(n - 1, m) for m, n in lengths)]


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def conv(a: Any, b: Any, part: Any = "full") -> Array:
    """The convolution of two vectors, or a part of it."""
    result = _convolved("conv", vector("conv", a), vector("conv", b), part)
    model = b if part == "full" and flat(a).size <= flat(b).size else a
    return result[:, None] if len(doubles(model)) > 1 else result


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def conv2(a: Any, b: Any, part: Any = "full") -> Array:
    """The convolution of two matrices, or a part of it."""
    return _convolved("conv2", planar("conv2", doubles(a)), planar("conv2", doubles(b)), part)


@builtin(gives=first_keeps_doubles)
@keeps_single
def filter_(b: Any, a: Any, x: Any, state: Any = None, dim: Any = None, *, nargout: int = 1) -> Any:
    """Pass `x` through the filter with numerator `b` and denominator `a`; and its last state."""
    from scipy import signal

    top, bottom = vector("filter", b), vector("filter", a)
    if not (top.size and bottom.size and bottom[0]):
        raise ValueError("filter needs a numerator, and a denominator that does not start with 0.")
    array, axis = along(doubles(x), dim)
    if not array.size:
        return array
    series = np.moveaxis(array, axis, 0)
    start = np.zeros((max(top.size, bottom.size) - 1, *series.shape[1:]))
    if not is_absent(state):
        if flat(state).size not in (len(start), start.size):
            raise ValueError(f"The state of this filter must have {len(start)} rows.")
        start = np.resize(flat(state), start.shape[::-1]).T
    result, last = signal.lfilter(top, bottom, series, 0, start)
    return np.moveaxis(result, 0, axis), last


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def xcorr(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The correlation of two vectors, or of one with itself, at each lag; and the lags."""
    scalings = ("none", "biased", "unbiased", "coeff", "normalized")
    [y, most], words = flags("xcorr", options, 2, *scalings)
    if most is None and y is not None and flat(y).size == 1:
        y, most = None, y
    y = given_or(y, x)
    if not (is_vector(doubles(x)) and is_vector(doubles(y))):
        raise UnsupportedError("xcorr is supported only for vectors.")
    length = max(flat(x).size, flat(y).size)
    if words - {"none"} and flat(x).size != flat(y).size:
        raise ValueError("xcorr can scale only the correlation of vectors of one length.")
    reach = as_count(given_or(most, length - 1), "The largest lag")
    require_room([4, reach + length])
    left, right = (np.pad(flat(v), (0, length - flat(v).size)) for v in (x, y))
    lags = np.arange(-reach, reach + 1)
    result = np.correlate(np.pad(left, reach), right)
    if "biased" in words:
        result /= length
    elif "unbiased" in words:
        result /= np.maximum(length - np.abs(lags), 1)
    elif words - {"none"}:
        result /= np.linalg.norm(left) * np.linalg.norm(right)
    return result[:, None] if len(doubles(x)) > 1 else result, lags
