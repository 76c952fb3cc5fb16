"""The generators of MATLAB 4 ('seed') and MATLAB 5 ('state').

They are described in chapter 9 of C. Moler, *Numerical Computing with MATLAB*.
"""

import functools
import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Vector
from nntoolbox.language.random.ziggurat import BLOCK, Uniform, bell, tail, ziggurat

AHEAD = 512  # Numbers drawn at once for callers who take a few at a time.
PRIME = 2**31 - 1
STRIDE = 2048  # Steps of the shift register that one table look-up covers.


class Generator(ABC):
    """A stream that draws in blocks, yet reports the state of the numbers handed out so far."""

    def __init__(self) -> None:
        self.seed(0)

    @abstractmethod
    def _seeded(self, seed: int) -> Any:
        """The state that a seed stands for."""

    @abstractmethod
    def _draw(self, state: Any, count: int) -> tuple[Vector, Any]:
        """The `count` numbers that follow `state`, and the state after them."""

    @abstractmethod
    def _encode(self, state: Any) -> Vector:
        """A state as MATLAB shows it."""

    @abstractmethod
    def _decode(self, report: Vector) -> Any:
        """The inverse of `_encode`."""

    def _start(self, state: Any) -> None:
        self._before = self._after = state
        self._block = np.empty(0)
        self._used = 0

    def seed(self, seed: int) -> None:
        """Start the stream of this seed."""
        self._start(self._seeded(seed))

    def report(self) -> Vector:
        """The state, as ``rand('state')`` or ``rand('seed')`` gives it."""
        return self._encode(self._draw(self._before, self._used)[1] if self._used else self._before)

    def resume(self, report: Vector) -> None:
        """Go back to a state that `report` gave."""
        self._start(self._decode(report))

    def one(self) -> float:
        """Draw one number."""
        if self._used == self._block.size:
            return self.many(1).item()
        self._used += 1
        return self._block.item(self._used - 1)

    def many(self, count: int) -> Vector:
        """Draw `count` numbers."""
        result = np.empty(count)
        done = 0
        while done < count:
            if self._used == self._block.size:
                self._start(self._after)
                ahead = min(max(count - done, AHEAD), BLOCK)
                self._block, self._after = self._draw(self._before, ahead)
            part = self._block[self._used : self._used + count - done]
            result[done : done + part.size] = part
            done += part.size
            self._used += part.size
        return result


def _exchange(word: int) -> int:
    """Exchange the top and bottom 15 of 31 bits, which turns a seed into a state and back."""
    return (word & 0x7FFF) << 16 | word & 0x8000 | word >> 16


def _lehmer(x: int, count: int) -> NDArray[np.int64]:
    """The next `count` states of x <- 16807 x mod (2^31 - 1) (Park and Miller, 1988)."""
    states = np.array([16807 * x % PRIME])
    while states.size < count:
        states = np.append(states, states * pow(16807, states.size, PRIME) % PRIME)
    return states[:count]


def _fractions(states: NDArray[np.int64]) -> Vector:
    return states.astype(float) * (1 / PRIME)  # Dividing would differ in the last bit.


class V4Uniform(Generator):
    """``rand('seed', s)``: a multiplicative congruential generator."""

    def _seeded(self, seed: int) -> int:
        return _exchange(seed % PRIME or 931316785)

    def _draw(self, state: int, count: int) -> tuple[Vector, int]:
        states = _lehmer(state, count)
        return _fractions(states), states.item(-1)

    def _encode(self, state: int) -> Vector:
        return np.array([float(_exchange(state))])

    def _decode(self, report: Vector) -> int:
        if report.size != 1:
            raise ValueError("it must be one number")
        return self._seeded(int(report[0]))


class V4Normal(V4Uniform):
    """``randn('seed', s)``: the polar method, which throws away the second number of each pair."""

    def _draw(self, state: int, count: int) -> tuple[Vector, int]:
        inside = np.empty(0, np.intp)
        pairs = count
        while inside.size < count:
            pairs += pairs // 3 + 16  # A pair falls inside the circle with probability pi/4.
            states = _lehmer(state, 2 * pairs)
            a, b = (2 * _fractions(states) - 1).reshape(-1, 2).T
            q = a * a + b * b
            inside = np.flatnonzero(q <= 1)[:count]
        a, q = a[inside], q[inside]
        return a * np.sqrt(-2 * np.log(q) / q), states.item(2 * inside[-1] + 1)


def _shift(j: Any) -> Any:
    j = j ^ (j << 13) & 0xFFFFFFFF
    j = j ^ j >> 17
    return j ^ (j << 5) & 0xFFFFFFFF


@functools.cache
def _shifted_bits() -> NDArray[np.uint32]:
    """Row b holds the `STRIDE` states that follow the word 2^b."""
    bits = np.arange(32, dtype=np.uint32)
    table = _shift(np.uint32(1) << bits)[:, None]
    while table.shape[1] < STRIDE:
        table = np.hstack([table, [_combine(table, last) for last in table[:, -1].tolist()]])
    return table


def _combine(table: NDArray[np.uint32], j: int) -> NDArray[np.uint32]:
    """The register is linear in its bits, so a word's future is the xor of its bits' futures."""
    return np.bitwise_xor.reduce(table[[bit for bit in range(32) if j >> bit & 1]])


def _xorshift(j: int, count: int) -> NDArray[np.uint32]:
    """The next `count` states of Marsaglia's 32-bit shift register."""
    states = np.empty(count, np.uint32)
    for start in range(0, count, STRIDE):
        part = _combine(_shifted_bits()[:, : count - start], j)
        states[start : start + STRIDE] = part
        j = part.item(-1)
    return states


class V5Uniform(Generator):
    """``rand('state', s)``: subtract with borrow, scrambled by a shift register.

    The state is the last 32 integers, oldest first; the borrow; the place of the oldest in
    MATLAB's circular table; and the register.
    """

    def _seeded(self, seed: int) -> Any:
        j = seed % 2**32 or 2**31
        bits = (_xorshift(j, 32 * 53) >> 19 & 1).reshape(32, 53)
        return (bits @ 2 ** np.arange(52, -1, -1)).tolist(), 0, 0, j

    def _draw(self, state: Any, count: int) -> tuple[Vector, Any]:
        z, borrow, place, j = state
        z = list(z)
        for _ in range(count):  # Each step waits for the borrow of the one before.
            difference = z[-12] - z[-27] - borrow
            borrow = difference < 0
            z.append(difference % 2**53)
        register = np.concatenate([[j], _xorshift(j, count)], dtype=np.int64)
        mask = (register[1:] & 0xFFFFF) << 32 | register[:-1]
        values = (np.array(z[32:]) * 2.0**-53).view(np.int64) ^ mask
        return values.view(np.float64), (z[-32:], borrow, (place + count) % 32, register.item(-1))

    def _encode(self, state: Any) -> Vector:
        z, borrow, place, j = state
        return np.array([*np.roll(z, place), borrow, 2 * place, 2 * j]) * 2.0**-53

    def _decode(self, report: Vector) -> Any:
        if report.size != 35 or report.max() >= 1 or not 2.0**-52 <= report[-1] < 2.0**-20:
            raise ValueError("it must be the 35 numbers that rand('state') gives")
        *z, borrow, place, j = (report * 2.0**53).astype(np.int64).tolist()
        return np.roll(z, -(place // 2)).tolist(), borrow, place // 2 % 32, j // 2


def _step_edges() -> Vector:
    """The 65 edges of the 1984 ziggurat. Their rounding is part of MATLAB's definition."""
    area = math.sqrt(math.pi / 2) / 64
    top = 3.0
    for _ in range(40):  # Converges on the root of top * bell(top) = 3 * area.
        top = math.sqrt(2 * math.log(top / (3 * area)))
    edges = [top]
    while len(edges) < 62:
        edges.append(math.sqrt(-2 * math.log(bell(edges[-1]) + area / edges[-1])))
    return np.round([*reversed(edges[1:]), *[top - 1e-7] * 4], 7)


STEPS = _step_edges()


@functools.cache
def _congruential_jumps() -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Factors and terms that take c <- 69069 c + 1234567 mod 2^32 forward 1, 2, ... steps."""
    powers = np.cumprod([1] + [69069] * BLOCK, dtype=np.uint32)
    return powers[1:], np.cumsum(powers[:-1], dtype=np.uint32) * 1234567


class V5Normal(Generator):
    """``randn('state', s)``: a ziggurat of 64 steps (Marsaglia and Tsang, 1984)."""

    def _seeded(self, seed: int) -> tuple[int, int]:
        return 362436069, seed % 2**32 or 521288629

    def _draw(self, state: tuple[int, int], count: int) -> tuple[Vector, tuple[int, int]]:
        def words(wanted: int) -> NDArray[np.int32]:
            nonlocal state
            factors, terms = _congruential_jumps()
            c, j = factors[:wanted] * state[0] + terms[:wanted], _xorshift(state[1], wanted)
            state = c.item(-1), j.item(-1)
            return (c + j).view(np.int32)

        values = ziggurat(count, words, _candidates, lambda word: 0.5 + word * 2.0**-32, _settle)
        return values, state

    def _encode(self, state: tuple[int, int]) -> Vector:
        return np.array(state, float)

    def _decode(self, report: Vector) -> tuple[int, int]:
        if report.size != 2:
            raise ValueError("it must be the two numbers that randn('state') gives")
        return int(report[0]), int(report[1])


def _candidates(words: NDArray[np.int32]) -> tuple[Any, Any, Any]:
    step = words & 63
    values = words * 2.0**-31 * STEPS[step + 1]
    return step, values, abs(values) < STEPS[step]


def _settle(step: int, value: float, uniform: Uniform) -> float:
    """Fold a rejected value into the cap of the bell, keep it in a wedge, or go to the tail.

    The constants are those of the 1984 paper, to the digits that MATLAB uses.
    """
    inner, outer = STEPS.item(step), STEPS.item(step + 1)
    # The top steps have no width, and only the one word -2^31 reaches their edge.
    h = (abs(value) - inner) / (outer - inner) if outer > inner else 0.0
    cap = 0.4878992 - 0.4878992 * h
    y = uniform()
    if h + y <= 0.9689279:
        return value
    if h + y > 1.301198 or y > 12.67706 - 12.37586 * bell(cap):
        return math.copysign(cap, value)
    if bell(outer) + y * 0.01958303 / outer <= bell(value):
        return value
    return math.copysign(tail(2.776994, uniform), value)
