"""Random draws of the Statistics Toolbox, made from `rand`, `randn` and `randperm`."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import Array
from nntoolbox.language.random import rand, randn
from nntoolbox.matlab.making import shape_from
from nntoolbox.matlab.operators import minus, plus, times
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.values import aligned, doubles, flat


def _shape_of_draw(a: Any, b: Any, sizes: tuple[Any, ...]) -> tuple[int, ...]:
    if sizes:
        return shape_from(sizes)
    return np.broadcast_shapes(*(array.shape for array in aligned(doubles(a), doubles(b))))


@builtin(acts=True)
def normrnd(mean: Any, deviation: Any, *sizes: Any) -> Any:
    """Normal random numbers, scaled from `randn`."""
    return plus(times(randn(_shape_of_draw(mean, deviation, sizes)), deviation), mean)


@builtin(acts=True)
def unifrnd(low: Any, high: Any, *sizes: Any) -> Any:
    """Uniform random numbers, scaled from `rand`."""
    return plus(low, times(minus(high, low), rand(_shape_of_draw(low, high, sizes))))


@builtin(acts=True)
def unidrnd(largest: Any, *sizes: Any) -> Array:
    """Whole random numbers from 1 to `largest`, scaled from `rand`."""
    return np.ceil(doubles(unifrnd(0, largest, *sizes)))


@builtin(acts=True)
def randint(rows: Any = 1, columns: Any = None, limits: Any = 2) -> Array:
    """Whole random numbers between two limits, or from 0 up to one less than a single limit."""
    low, high = (
        np.sort(flat(limits))
        if flat(limits).size == 2
        else (0, as_count(limits, "The range", 1) - 1)
    )
    return np.floor(doubles(unifrnd(low, high + 1, rows, rows if columns is None else columns)))
