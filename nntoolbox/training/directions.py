"""Algorithms that choose a direction and then search along it. `g` points downhill throughout."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nntoolbox.engine.workers import linear_algebra
from nntoolbox.functions.trainer_registry import SEARCHES, trainer
from nntoolbox.language.arrays import Vector
from nntoolbox.language.structs import struct
from nntoolbox.training.line_search import Memory, SearchLine
from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step, Steps, Stop

SEARCH = {"min_grad": 1e-6, "scal_tol": 20.0, "alpha": 0.001, "beta": 0.1, "delta": 0.01}
SEARCH |= {
    "gama": 0.1,
    "low_lim": 0.1,
    "up_lim": 0.5,
    "maxstep": 100.0,
    "minstep": 1e-6,
    "bmax": 26.0,
}


class Move(NamedTuple):
    """The epoch just finished: its direction, its step, and the gradient after and before it."""

    epoch: int
    d: Vector
    s: Vector
    g: Vector
    last_g: Vector

    @property
    def y(self) -> Vector:
        """The change of the true, uphill, gradient."""
        return self.last_g - self.g

    @property
    def ends_cycle(self) -> bool:
        """After as many steps as there are weights, a quadratic would have been solved."""
        return self.epoch % len(self.g) == 0


def along_lines(
    objective: Objective, x: Vector, param: struct, turn: Callable[[Move], Vector], unit: bool
) -> Steps:
    """Search along one direction after another, each of length 1 if `unit`."""
    perf, g = objective.gradient(x)
    search, memory = SEARCHES[param.searchFcn], Memory(param.delta, param.delta, fall=perf)
    a, d = float(unit), g  # The record's first step is 1 or 0, as MATLAB's is.
    for epoch in itertools.count(1):
        if unit:
            yield Step(x, perf, g, a=a)
        else:  # Saved records have `tol` and `delta` this way round.
            delta = memory.step / param.scal_tol
            yield Step(x, perf, g, dperf=-d.dot(g), tol=memory.step, delta=delta, a=a)
        if not (memory.step and 0 < (length := math.sqrt(d.dot(d))) < math.inf):
            break
        line = SearchLine(objective, x, perf, g, d / length if unit else d)
        a = memory.step = search(line, param, memory)
        last_x, last_perf, last_g = x, perf, g
        x, perf, g = line.point(a)
        memory.fall = last_perf - perf if objective.era.extrapolates_fall else 0.0
        d = turn(Move(epoch, d, x - last_x, g, last_g))
        if not 0 < d.dot(g) < math.inf:  # Not downhill.
            d = g
    return Stop.MIN_STEP


@trainer("traincgf", searchFcn="srchcha", **SEARCH)
def fletcher_reeves(objective: Objective, x: Vector, param: struct) -> Steps:
    """Conjugate gradients (Fletcher and Reeves, 1964)."""

    def turn(m: Move) -> Vector:
        return m.g if m.ends_cycle else m.g + m.g.dot(m.g) / m.last_g.dot(m.last_g) * m.d

    return along_lines(objective, x, param, turn, unit=True)


@trainer("traincgp", searchFcn="srchcha", **SEARCH)
def polak_ribiere(objective: Objective, x: Vector, param: struct) -> Steps:
    """Conjugate gradients that forget the old direction when progress is slow (Polak, 1971)."""

    def turn(m: Move) -> Vector:
        return m.g if m.ends_cycle else m.g - m.y.dot(m.g) / m.last_g.dot(m.last_g) * m.d

    return along_lines(objective, x, param, turn, unit=True)


@trainer("traincgb", searchFcn="srchcha", **SEARCH)
def powell_beale(objective: Objective, x: Vector, param: struct) -> Steps:
    """Conjugate gradients that restart without losing the last direction (Powell, 1977).

    Unlike the paper, the toolbox has no third term before the first restart, and does not test
    how steeply the direction falls.
    """
    restart: Move | None = None

    def turn(m: Move) -> Vector:
        nonlocal restart
        y, age = m.y, m.epoch - (restart.epoch if restart else 0)
        d = m.g - y.dot(m.g) / y.dot(m.d) * m.d
        if abs(m.last_g.dot(m.g)) >= 0.2 * m.g.dot(m.g) or age >= len(x):
            restart = m
        elif restart:
            y = restart.y
            d -= y.dot(m.g) / y.dot(restart.d) * restart.d
        return d

    return along_lines(objective, x, param, turn, unit=True)


@trainer("trainoss", searchFcn="srchbac", **SEARCH)
def one_step_secant(objective: Objective, x: Vector, param: struct) -> Steps:
    """The BFGS direction if the last Hessian were the identity (Battiti, 1992)."""

    def turn(m: Move) -> Vector:
        if m.ends_cycle:
            return m.g
        y = m.y
        sy = m.s.dot(y)
        b = -m.s.dot(m.g) / sy
        a = -y.dot(m.g) / sy - (1 + y.dot(y) / sy) * b
        return m.g + a * m.s + b * y

    return along_lines(objective, x, param, turn, unit=False)


@trainer("trainbfg", searchFcn="srchbac", **SEARCH)
def bfgs(objective: Objective, x: Vector, param: struct) -> Steps:
    """Quasi-Newton steps, after Broyden, Fletcher, Goldfarb and Shanno (1970).

    Updating the inverse of the Hessian gives the same directions with nothing to solve.
    """
    objective.require_matrices(2)
    blas = linear_algebra().blas
    inverse = np.eye(len(x), order="F")  # BLAS keeps only its upper triangle.

    def turn(m: Move) -> Vector:
        nonlocal inverse
        objective.flops += 6.0 * len(x) ** 2
        y = m.y
        if (sy := m.s.dot(y)) > 0:
            hy = blas.dsymv(1.0, inverse, y)
            v = ((1 + y.dot(hy) / sy) / 2 * m.s - hy) / sy
            inverse = blas.dsyr2(1.0, m.s, v, a=inverse, overwrite_a=True)
            d = blas.dsymv(1.0, inverse, m.g)
            if d.dot(m.g) > 0:
                return d
        inverse = np.eye(len(x), order="F")
        return m.g

    return along_lines(objective, x, param, turn, unit=False)
