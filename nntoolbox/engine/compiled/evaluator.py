"""An `Evaluator` and a `Solver` for runs that never leave compiled code. They use one thread."""

import math
from typing import Any

import numpy as np

from nntoolbox.engine import passes
from nntoolbox.engine.compiled.loops import SQUARES, copy_flat
from nntoolbox.engine.compiled.memory import viewed
from nntoolbox.engine.compiled.mirrors import Mirror, MirrorType
from nntoolbox.engine.compiled.numba_mode import COMPILED
from nntoolbox.engine.compiled.vectors import LENGTH, load, plus_product, repeated, store
from nntoolbox.engine.curvature import ByPairs
from nntoolbox.engine.evaluator import Evaluator
from nntoolbox.engine.frame import new_frame, scratch
from nntoolbox.language.arrays import Matrix, Vector

sweep_loss = COMPILED.function(passes.sweep_loss)
sweep_packed = COMPILED.function(passes.sweep_packed)
call_sweep_loss, call_sweep_packed = sweep_loss.by_name(), sweep_packed.by_name()


class EvaluatorType(MirrorType):
    """Stands for `Evaluator`."""


class SolverType(MirrorType):
    """Stands for `Solver`."""


def evaluator_mirror(evaluator: Evaluator, with_curvature: bool) -> Mirror:
    """The same graph and data, with the memory that they need."""
    graph, data, samples = evaluator.graph, evaluator.data, evaluator.samples
    weights = np.full(graph.weight_count, math.nan)
    frame = COMPILED.frame(
        new_frame(graph, weights, COMPILED.width(samples, COMPILED.widest(graph)))
    )
    sweep_loss.prepare(frame, data, 0, False, 0, samples)
    fields = {"frame": frame, "data": data, "weights": weights, "samples": samples}
    if with_curvature:
        by_pairs = ByPairs(graph, weights, data, COMPILED)
        (wide, pairs), packed = by_pairs.workers[0], np.empty(by_pairs.size)
        sweep_packed.prepare(wide, pairs, data, packed, True, 0, samples)
        fields |= {"deltas_frame": wide, "pairs": pairs, "packed": packed}
        fields |= {"places": by_pairs.places.ravel(), "unpacked": by_pairs.unpacked}
    return Mirror(EvaluatorType, **fields)


@EvaluatorType.method
def loss(self: Any, x: Vector, loss: int) -> float:
    """As `Evaluator.loss`."""
    copy_flat(x, self.weights)
    return call_sweep_loss((self.frame, self.data, loss, False, 0, self.samples))


@EvaluatorType.method
def descent(self: Any, x: Vector, loss: int) -> tuple[float, Vector]:
    """As `Evaluator.descent`."""
    copy_flat(x, self.weights)
    total = call_sweep_loss((self.frame, self.data, loss, True, 0, self.samples))
    return total, self.frame.gradient.copy()


@EvaluatorType.method
def least_squares(self: Any, x: Vector) -> tuple[float, Vector]:
    """As `Evaluator.least_squares`."""
    return self.descent(x, SQUARES)


@EvaluatorType.method
def curvature(self: Any, x: Vector) -> Matrix:
    """As `Evaluator.curvature`."""
    copy_flat(x, self.weights)
    packed, unpacked = self.packed, viewed(self.unpacked, 0, self.places.shape)
    call_sweep_packed((self.deltas_frame, self.pairs, self.data, packed, True, 0, self.samples))
    for k, place in enumerate(self.places):
        unpacked[k] = packed[np.uintp(place)]
    return self.unpacked


def solver_mirror(count: int) -> Mirror:
    """Room to solve for so many weights."""
    return Mirror(SolverType, matrix=scratch(count, LENGTH * (count // LENGTH + 1)))


@SolverType.method
def solve(self: Any, curvature: Matrix, damping: float, pull: Vector) -> Vector | None:
    """As `Solver.solve`. At these sizes LAPACK spends most of its time on getting ready.

    This is Gauss's elimination, on the upper triangle alone, with `pull` as one more column.
    """
    matrix, count = self.matrix, len(pull)
    for i in range(count):
        copy_flat(curvature[i], matrix[i])
        matrix[i, i] += damping
        matrix[i, count] = pull[i]
    for k in range(count):
        if not matrix[k, k] > 0:
            return None
        inverse = 1 / matrix[k, k]
        for i in range(k + 1, count):
            factor = repeated(-matrix[k, i] * inverse)
            for q in range(i - i % LENGTH, count + 1, LENGTH):
                store(matrix, i, q, plus_product(load(matrix, i, q), factor, load(matrix, k, q)))
    step = matrix[:, count].copy()
    for k in range(count - 1, -1, -1):
        step[k] /= matrix[k, k]
        for i in range(k):
            step[i] -= matrix[i, k] * step[k]
    return step
