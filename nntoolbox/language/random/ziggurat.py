"""The loop that both of MATLAB's ziggurat methods share (Marsaglia and Tsang, 1984 and 2000)."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Vector

BLOCK = 2**14  # Candidates tried at once: few enough to stay in the processor's cache.

Uniform: TypeAlias = Callable[[], float]


def bell(x: float) -> float:
    """The normal density, without its constant factor."""
    return math.exp(-0.5 * x * x)


def tail(edge: float, uniform: Uniform) -> float:
    """A normal deviate beyond `edge` (Marsaglia, 1964)."""
    while True:
        excess = -math.log(uniform()) / edge
        if -2 * math.log(uniform()) > excess * excess:
            return edge + excess


def ziggurat(
    count: int,
    words: Callable[[int], NDArray[Any]],
    candidates: Callable[[Any], tuple[Any, Any, Any]],
    uniform_of: Callable[[Any], float],
    settle: Callable[[int, float, Uniform], float | None],
) -> Vector:
    """Draw `count` deviates, using exactly the words that a one-by-one loop would.

    `words` takes that many words from the stream. `candidates` turns each into a layer, a value
    and whether the value is accepted at once, as nearly all are. `settle` decides the others
    with further uniforms, made by `uniform_of` from the words that follow; None is a rejection.
    """
    used = 0  # Words of the block that are spent.

    def uniform() -> float:
        nonlocal used
        used += 1
        if used > len(block):
            return uniform_of(words(1)[0].tolist())
        keep[used - 1] = False
        return uniform_of(block[used - 1].tolist())

    result = np.empty(count)
    done = 0
    while done < count:
        # Every deviate takes at least one word, so this never takes too many.
        block = words(min(count - done, BLOCK))
        layers, values, keep = candidates(block.T)
        used = 0
        for position in np.flatnonzero(~keep).tolist():
            if position >= used:
                used = position + 1
                value = settle(layers.item(position), values.item(position), uniform)
                if value is not None:
                    values[position], keep[position] = value, True
        accepted = values[keep]
        result[done : done + accepted.size] = accepted
        done += accepted.size
    return result
