"""Choices and orders."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab.conversions import (
    converted,
    like,
    require_room,
)
from nntoolbox.matlab.operands import is_vector
from nntoolbox.matlab.registry import builtin


@builtin
def nchoosek(items: Any, count: Any) -> Any:
    """The number of ways to choose, or for a vector every choice, one in each row."""
    k, array = as_count(count, "The number to choose"), as_array(items)
    if array.size == 1 and array.dtype.kind in "fiu":
        ways = math.comb(as_count(items, "The number to choose from", k), k)
        return converted(as_array(float(ways) if ways < 2**1023 else np.inf), array.dtype)
    if array.size and not is_vector(array):
        raise ValueError("nchoosek needs a number or a vector.")
    ways = math.comb(array.size, k)
    require_room([ways, 4 * k])
    chosen = np.array(list(itertools.combinations(range(array.size), k)), int).reshape(ways, k)
    return like(items, array.ravel()[chosen])


@builtin
def perms(items: Any) -> Any:
    """Every order of a vector, one in each row, starting with its reverse."""
    array = as_array(items).ravel(order="F")
    require_room([math.factorial(min(array.size, 20)), 4 * array.size])
    return like(items, array[::-1][np.array(list(itertools.permutations(range(array.size))), int)])
