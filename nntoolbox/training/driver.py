"""The one loop around every algorithm: validation, and the rules for stopping.

It runs as it stands, and is also what `whole_runs.py` compiles, so it deals in numbers alone.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step, Stop

GO_ON, GAVE_UP, START_AGAIN, DIVERGED, GOAL, EPOCHS, TIME, MIN_GRAD, VALIDATION, STOPPED = range(10)
REASONS = {
    DIVERGED: Stop.DIVERGED,
    GOAL: Stop.GOAL,
    EPOCHS: Stop.EPOCHS,
    TIME: Stop.TIME,
    MIN_GRAD: Stop.MIN_GRAD,
    VALIDATION: Stop.VALIDATION,
    STOPPED: Stop.INTERRUPTED,
}


class Limits(NamedTuple):
    """When to stop, and whether there are validation and test sets."""

    goal: float
    epochs: float
    min_grad: float
    failures: float
    validates: bool
    tests: bool


class Log(Protocol):
    """Where the driver reports."""

    def note(self, step: Step, figures: tuple[float, ...], is_best: bool) -> None:
        """Keep the figures of an epoch."""

    def attend(self) -> int:
        """See to the clock and the user. Give `GO_ON`, or a reason not to."""


def drive(
    steps: Iterator[Step],
    training: Objective,
    validation: Objective,
    test: Objective,
    limits: Limits,
    log: Log,
) -> int:
    """Follow an algorithm until a reason to stop turns up. Epoch 0 is the untrained network."""
    failures, best, unit = 0.0, math.inf, training.unit
    vperf = tperf = math.nan
    for epoch, step in enumerate(steps):
        perf, gradient = step.perf * unit, step.steepness * unit
        if limits.tests:
            tperf = test.value(step.x) * unit
        is_best = perf < math.inf
        if limits.validates:
            vperf = validation.value(step.x) * unit
            is_best = vperf < best
            if is_best:
                best, failures = vperf, 0.0
            elif vperf != best:  # Recorded runs count a tie as neither better nor worse.
                failures += 1
        log.note(step, (perf, vperf, tperf, gradient, failures, training.flops), is_best)

        if not perf < math.inf:
            return DIVERGED
        if perf <= limits.goal:
            return GOAL
        if epoch >= limits.epochs:
            return EPOCHS
        if gradient < limits.min_grad:
            return MIN_GRAD
        if failures >= limits.failures:
            return VALIDATION
        verdict = log.attend()
        if verdict != GO_ON:
            return verdict
    return GAVE_UP
