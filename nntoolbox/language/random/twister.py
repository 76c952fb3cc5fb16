"""The Mersenne Twister, and the normal deviates that MATLAB makes from it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Vector
from nntoolbox.language.random.ziggurat import Uniform, bell, tail, ziggurat

TAIL_EDGE = 3.6541528853610088
FEW = 12  # Up to this many deviates, a plain loop is quicker than numpy.


def _layer_edges() -> Vector:
    """The right edges of 256 layers of equal area under the bell, from the top down."""
    beyond = math.sqrt(math.pi / 2) * math.erfc(TAIL_EDGE / math.sqrt(2))
    area = TAIL_EDGE * bell(TAIL_EDGE) + beyond
    edges = [area / bell(TAIL_EDGE), TAIL_EDGE]
    while len(edges) < 256:
        edges.append(math.sqrt(-2 * math.log(bell(edges[-1]) + area / edges[-1])))
    return np.array([0.0, *reversed(edges)])


EDGES = _layer_edges()


class Twister:
    """Uniform numbers. numpy's `RandomState` seeds and draws them exactly as MATLAB does."""

    def __init__(self) -> None:
        self.bits = np.random.MT19937(0)
        self._numpy = np.random.RandomState(self.bits)
        self.one = self.many = self._numpy.random_sample

    def seed(self, seed: int) -> None:
        """Start the stream of this seed."""
        self._numpy.seed(seed % 2**32)

    def report(self) -> Vector:
        """The 624 words of the state, then the position among them."""
        state = self.bits.state["state"]
        return np.append(state["key"], float(state["pos"]))

    def resume(self, report: Vector) -> None:
        """Go back to a state that `report` gave."""
        if not (report.size == 625 and report[1:-1].any() and report[-1] <= 624):
            raise ValueError("it must be 625 whole numbers, the last at most 624")
        key, position = report[:-1].astype(np.uint32), int(report[-1])
        self.bits.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": position}}


class TwisterNormal:
    """Normal numbers from the words of a twister, by a ziggurat of 256 layers."""

    def __init__(self, twister: Twister) -> None:
        self._twister = twister

    def one(self) -> float:
        """Draw one number."""
        while True:
            layer, value, accepted = _candidates(self._twister.bits.random_raw(2).tolist())
            if accepted or (value := _settle(layer, value, self._twister.one)) is not None:
                return float(value)

    def many(self, count: int) -> Vector:
        """Draw `count` numbers."""
        if count <= FEW:
            return np.array([self.one() for _ in range(count)])
        return ziggurat(count, self._pairs, _candidates, _uniform_of, _settle)

    def _pairs(self, count: int) -> NDArray[np.int64]:
        return self._twister.bits.random_raw((count, 2)).view(np.int64)


def _candidates(pair: Any) -> tuple[Any, Any, Any]:
    a, b = pair
    layer = (b >> 24) + 1
    value = (((a >> 3 << 24) + (b & 0xFFFFFF)) * 2.0**-52 - 1) * EDGES[layer]
    return layer, value, abs(value) <= EDGES[layer - 1]


def _uniform_of(pair: list[int]) -> float:
    return ((pair[0] >> 5 << 26) + (pair[1] >> 6)) * 2.0**-53


def _settle(layer: int, value: float, uniform: Uniform) -> float | None:
    if layer == 256:
        return math.copysign(tail(TAIL_EDGE, uniform), value)
    low, high = bell(EDGES.item(layer)), bell(EDGES.item(layer - 1))
    return value if low + uniform() * (high - low) < bell(value) else None
