"""Compile the driver, an algorithm and the objective together, each from its one source.

On a small network an epoch takes less time than Python needs to ask for it. Only `Run` imports
this, and only for a long run, since it loads numba.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.compiled.evaluator import evaluator_mirror, solver_mirror
from nntoolbox.engine.compiled.jit import body_of, callable_from_compiled
from nntoolbox.engine.compiled.loops import copy_flat
from nntoolbox.engine.compiled.memory import borrowed
from nntoolbox.engine.compiled.mirrors import Mirror, MirrorType, call_python, prepared
from nntoolbox.functions.losses import LOSSES
from nntoolbox.functions.replaceable import dot
from nntoolbox.language.arrays import Vector
from nntoolbox.language.structs import struct
from nntoolbox.training import descent, driver, marquardt, scaled_conjugate
from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step

REPORT = 0.02  # Nominal seconds of numpy between two reports to Python.
EXTRAS = "lr", "mu", "gamk", "ssX", "alphak", "deltak"
FIGURES = 7  # The columns of the record before the extras.
NUMBERS = "unit", "scale", "ridge", "lm_gradient", "pass_flops", "divisor", "share", "penalty"

for _module in descent, driver, marquardt, scaled_conjugate:
    callable_from_compiled(_module)


class CompiledStep(NamedTuple):
    """Stands for `Step`. It has all the `EXTRAS`."""

    x: Vector
    perf: float
    steepness: float
    extras: tuple[float, ...]


def _step(
    x: Vector,
    perf: float,
    gradient: Vector,
    lr: float = math.nan,
    mu: float = math.nan,
    gamk: float = math.nan,
    ssX: float = math.nan,
    alphak: float = math.nan,
    deltak: float = math.nan,
) -> CompiledStep:
    # numba leaks each array that a generator yields, so `x` is only borrowed. The algorithm
    # holds it until the next epoch.
    steepness = math.sqrt(dot(gradient, gradient))
    return CompiledStep(borrowed((x,))[0], perf, steepness, (lr, mu, gamk, ssX, alphak, deltak))


body_of(Step)(_step)


class ObjectiveType(MirrorType):
    """Stands for `Objective`."""


class ParametersType(MirrorType):
    """Stands for `trainParam`."""


class LogType(MirrorType):
    """Stands for `Run`, to which it reports whenever its rows are full."""


for _name in "value", "gradient", "least_squares", "curvature", "solve", "_performance":
    ObjectiveType.method(getattr(Objective, _name))


@ObjectiveType.method
def require_matrices(self: Any, count: int) -> None:
    """The first attempt, in Python, has seen to this."""


@LogType.method
def note(self: Any, step: CompiledStep, figures: tuple[float, ...], is_best: bool) -> None:
    """As `Run.note`."""
    counts = self.counts  # Rows that wait, epochs before them, and the best epoch.
    row = self.rows[counts[0]]
    for k, figure in enumerate(figures):
        row[1 + k] = figure
    for k, place in enumerate(self.extras):
        row[FIGURES + k] = step.extras[place]
    if is_best:
        counts[2] = counts[1] + counts[0]
        copy_flat(step.x, self.best)
    counts[0] += 1


@LogType.method
def attend(self: Any) -> int:
    """As `Run.attend`."""
    return call_python(self.report) if self.counts[0] == len(self.rows) else driver.GO_ON


def _objective_mirror(objective: Objective, holds_matrices: bool) -> Mirror:
    fields: dict[str, Any] = {name: float(getattr(objective, name)) for name in NUMBERS}
    fields |= {"flops": 0.0, "errors": objective.errors, "is_rescaled": objective.is_rescaled}
    fields |= {"loss": LOSSES.index(objective.loss), "is_squares": objective.is_squares}
    fields["evaluator"] = evaluator_mirror(objective.evaluator, holds_matrices)  # type: ignore[arg-type]
    if holds_matrices:
        fields["solver"] = solver_mirror(len(objective.start))
    return Mirror(ObjectiveType, **fields)


def prepared_run(run: Any, param: struct, extras: Sequence[str], cost: float) -> Callable[[], int]:
    """Compile `run`, whose epochs `cost` so much on numpy. Give a way to drive it to its end."""
    training, validation, test = run.sets.objectives
    rows = np.empty((math.ceil(REPORT / cost), FIGURES + len(extras)))
    counts, best = np.zeros(3, np.intp), np.array(training.start)

    def hand_over() -> None:
        if waiting := counts[0]:
            counts[:2] = 0, counts[1] + waiting
            run.note_many(rows[:waiting], (int(counts[2]), best.copy()))

    def report() -> int:
        hand_over()
        return run.attend()

    places = np.array([EXTRAS.index(name) for name in extras], np.intp)
    log = {"rows": rows, "counts": counts, "best": best, "extras": places, "report": id(report)}
    own = {name.replace("lambda", "lambda_"): float(param[name]) for name in run.trainer.defaults}
    algorithm = run.trainer.algorithm
    whole = prepared(
        f"return drive({algorithm.__name__}(training, log.best.copy(), param),"
        " training, validation, test, log.limits, log)",
        {"drive": driver.drive, algorithm.__name__: algorithm},
        training=_objective_mirror(training, training.holds_matrices),
        validation=_objective_mirror(validation, False),
        test=_objective_mirror(test, False),
        param=Mirror(ParametersType, **own),
        log=Mirror(LogType, limits=run.limits, **log),
    )

    def drive(keep_alive: Any = report) -> int:
        verdict = whole()
        hand_over()
        return verdict

    return drive
