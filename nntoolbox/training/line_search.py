"""Line searches: how far to go along a downhill direction.

srchcha and srchbac make the trials that saved MATLAB runs show. The other three follow the methods
that the toolbox cites, and find the same minima by different trials.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from nntoolbox.functions.trainer_registry import SEARCHES
from nntoolbox.language.arrays import Vector
from nntoolbox.language.structs import struct
from nntoolbox.training.objective import Objective

GOLDEN = (3 - math.sqrt(5)) / 2
MOST_TRIALS = 100  # No loop may rely on the function being smooth, or even finite.
RUNGS = [rung * 10.0**k for k in range(MOST_TRIALS) for rung in (3, 10)]  # Runs show 3, 10 and 30.


class Trial(NamedTuple):
    """The performance `f` and its slope at step `a`."""

    a: float
    f: float
    slope: float


@dataclass
class Memory:
    """What one search tells the next."""

    delta: float  # The length at which bracketing starts.
    step: float  # The last step.
    fall: float  # How far the performance is expected to fall.


class SearchLine:
    """The performance along ``x + a d``. Each point is computed once."""

    def __init__(self, objective: Objective, x: Vector, perf: float, g: Vector, d: Vector) -> None:
        self._objective, self._x, self._d = objective, x, d
        self.era, self.start = objective.era, Trial(0.0, perf, -g.dot(d))
        self.unit = 1 / math.sqrt(d.dot(d))  # The step that has length 1.
        self._values = {0.0: perf}
        self._points = {0.0: (x, perf, g)}

    def value(self, a: float) -> float:
        """The performance at step `a`. NaN counts as infinitely bad."""
        if a not in self._values:
            self._note(a, self._objective.value(self._x + a * self._d))
        return self._values[a]

    def point(self, a: float) -> tuple[Vector, float, Vector]:
        """The weights, the performance and the downhill gradient at step `a`."""
        if a not in self._points:
            x = self._x + a * self._d
            self._points[a] = x, *self._objective.gradient(x)
            self._note(a, self._points[a][1])
        return self._points[a]

    def trial(self, a: float) -> Trial:
        """The performance and its slope at step `a`."""
        slope = -self.point(a)[2].dot(self._d)
        return Trial(a, self._values[a], slope)

    def reaching(self, fall: float) -> float:
        """The step to the minimum of a parabola that has the first slope and falls this far."""
        return 2 * fall / -self.start.slope

    def best(self) -> float:
        """The lowest step tried."""
        return min(self._values, key=self._values.__getitem__)

    def decreases(self, a: float, param: struct) -> bool:
        """Armijo's condition: the fall is at least `alpha` of what the first slope promises."""
        return self.value(a) <= self.start.f + param.alpha * a * self.start.slope

    def _note(self, a: float, perf: float) -> None:
        self._values[a] = perf if perf == perf else math.inf


Search = Callable[[SearchLine, struct, Memory], float]


def search(function: Search) -> Search:
    """Register a line search under its name. It returns the step, or 0 if it finds none."""
    SEARCHES[function.__name__] = function
    return function


@search
def srchcha(line: SearchLine, param: struct, memory: Memory) -> float:
    """Lengthen the step to bracket a minimum, then section it by cubics (Charalambous, 1992)."""
    start, longest = line.start, param.maxstep * line.unit
    a = first = max(line.reaching(memory.fall), memory.step)
    if not a < math.inf:
        a = first = longest
    low, high, margin = start, None, min(param.gama, 0.5)
    for rung in RUNGS:
        trial, falls = line.trial(a), line.decreases(a, param)
        if falls and abs(trial.slope) <= param.beta * -start.slope:
            return a
        if falls and trial.slope < 0:
            low = trial
        else:
            high = trial

        if high is None:
            if a >= longest:
                break
            a = rung * first
        else:
            width = high.a - low.a
            if width < param.minstep * line.unit * (1 if low.a else 1e-6):
                break
            share = (_cubic_minimum(low, high) - low.a) / width
            a = low.a + width * (0.5 if math.isnan(share) else min(max(share, margin), 1 - margin))
    return low.a


@search
def srchbac(line: SearchLine, param: struct, memory: Memory) -> float:
    """Backtracking from the full step, with a slope condition (Dennis and Schnabel, 1983)."""
    longest, shortest = param.maxstep * line.unit, param.minstep * line.unit
    a = full = min(1.0, longest)
    if line.era.extrapolates_fall:
        a = min(max(line.reaching(memory.fall), full), longest)
    other = None  # The trial before this one.

    def steep(a: float) -> bool:
        return line.trial(a).slope < param.beta * line.start.slope

    line.point(a)  # Usually accepted, and then its gradient is needed anyway.
    while not line.decreases(a, param):
        if a < shortest:
            return 0.0
        if other is None:
            guess = _parabola_minimum(line, a, full)
        else:
            guess = min(_backtrack(line, a, other), param.up_lim * a)
        other, a = a, guess if param.low_lim * a < guess < a else param.low_lim * a
    if not steep(a) or (other is not None and a >= full):
        return a

    if other is None:
        while a < longest and line.decreases(a, param) and steep(a):
            other, a = a, min(2 * a, longest)
        if other is None or line.decreases(a, param):
            return a

    low, high = sorted((a, other))
    for _ in range(MOST_TRIALS):
        width, slope = high - low, line.trial(low).slope
        if width < shortest:
            break
        bend = line.value(high) - line.value(low) - slope * width
        a = low + width * max(0.2, min(-slope * width / (2 * bend), 0.9) if bend > 0 else 0)
        if not line.decreases(a, param):
            high = a
        elif steep(a):
            low = a
        else:
            return a
    return low


def _parabola_minimum(line: SearchLine, a: float, full: float) -> float:
    """The first backtrack. MATLAB takes the trial at `a` for a `full` step, however long it was."""
    fall = -line.start.slope * full
    return full * fall / (2 * (line.value(a) - line.start.f + fall))


def _backtrack(line: SearchLine, a: float, other: float) -> float:
    """The minimum of the cubic through the start and two trials."""
    slope = line.start.slope

    def bend(step: float) -> float:
        return (line.value(step) - line.start.f - slope * step) / step / step

    cube = (bend(a) - bend(other)) / (a - other)
    square = bend(a) - cube * a
    root = square * square - 3 * cube * slope
    return -slope / (square + math.sqrt(root)) if root >= 0 else 0.0


@search
def srchgol(line: SearchLine, param: struct, memory: Memory) -> float:
    """Golden section, which needs no slopes."""
    low, a, high, tolerance = _bracket(line, param, memory)
    for _ in range(MOST_TRIALS):
        if high - low <= tolerance:
            break
        low, a, high = _narrowed(line, low, a, high, _golden(low, a, high))
    return a


@search
def srchbre(line: SearchLine, param: struct, memory: Memory) -> float:
    """Parabolas through three points, or golden section where those stall (Brent, 1973)."""
    low, a, high, tolerance = _bracket(line, param, memory)
    moves = [math.inf, math.inf]
    for _ in range(MOST_TRIALS):
        if high - low <= tolerance:
            break
        left = (a - low) * (line.value(high) - line.value(a))
        right = (high - a) * (line.value(low) - line.value(a))
        move = (right * (high - a) - left * (a - low)) / (2 * (left + right) or math.inf)
        if not (low < a + move < high and abs(move) < moves[-2] / 2):
            move = _golden(low, a, high) - a
        elif abs(move) < tolerance / 3:  # Too near to tell apart, so close in the wider side.
            move = math.copysign(tolerance / 3, low + high - 2 * a)
        moves.append(abs(move))
        low, a, high = _narrowed(line, low, a, high, a + move)
    return a


@search
def srchhyb(line: SearchLine, param: struct, memory: Memory) -> float:
    """Cubics through the ends' values and slopes, or bisection where those stall (Scales, 1985)."""
    low, a, high, tolerance = _bracket(line, param, memory)
    width = math.inf
    for _ in range(MOST_TRIALS):
        if line.trial(a).slope < 0 and line.value(a) <= line.value(low):
            low = a
        else:
            high = a
        if high - low <= tolerance:
            break
        guess = _cubic_minimum(line.trial(low), line.trial(high))
        if abs(guess - a) < tolerance / 2:
            break
        a = guess if low < guess < high and high - low < 0.75 * width else (low + high) / 2
        width = high - low
    return line.best()


def _bracket(line: SearchLine, param: struct, memory: Memory) -> tuple[float, float, float, float]:
    """Steps low <= a <= high with the lowest point at a, and how closely to find the minimum."""
    a, longest = memory.delta * line.unit, param.bmax * line.unit
    while not line.value(a) < line.start.f:
        if a < param.minstep * line.unit:
            return 0.0, 0.0, 0.0, 1.0
        a /= 2
    tolerance, low = a / param.scal_tol, 0.0
    while a < longest and line.value(min(2 * a, longest)) < line.value(a):
        low, a = a, min(2 * a, longest)
    memory.delta = min(param.delta, a / line.unit)
    return low, a, max(min(2 * a, longest), a), tolerance


def _golden(low: float, a: float, high: float) -> float:
    return a + GOLDEN * (high - a if high - a > a - low else low - a)


def _narrowed(
    line: SearchLine, low: float, a: float, high: float, b: float
) -> tuple[float, float, float]:
    """The bracket that remains once `b` has been tried."""
    if line.value(b) < line.value(a):
        return (a, b, high) if b > a else (low, b, a)
    return (low, a, b) if b > a else (b, a, high)


def _cubic_minimum(p: Trial, q: Trial) -> float:
    """The minimum of the cubic with these two values and slopes, or NaN if it has none."""
    width = q.a - p.a
    mean = p.slope + q.slope - 3 * (q.f - p.f) / width
    square = mean * mean - p.slope * q.slope
    if not square >= 0:
        return math.nan
    root = math.copysign(math.sqrt(square), width)
    return q.a - width * (q.slope + root - mean) / (q.slope - p.slope + 2 * root)
