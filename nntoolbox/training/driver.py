"""The one loop around every algorithm: stopping, validation, the record and the console."""

import math
from array import array
from time import perf_counter
from typing import Any

import numpy as np

from nntoolbox.functions.trainers import TRAINERS
from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct
from nntoolbox.model.network import Network
from nntoolbox.model.plan import with_weights
from nntoolbox.training import units
from nntoolbox.training.checkpoint import Checkpoint
from nntoolbox.training.console import epoch_line, stop_line
from nntoolbox.training.progress import Progress
from nntoolbox.training.sets import Sets
from nntoolbox.training.steps import Step, Stop
from nntoolbox.training.watch import Watch

COLUMNS = ("time", "perf", "vperf", "tperf", "gradient", "val_fail", "flops")


class Run:
    """One training run. Epoch 0 is the untrained network, so ``epochs = k`` makes k updates."""

    def __init__(self, net: Network, sets: Sets) -> None:
        self.net, self.sets, self.trainer = net, sets, TRAINERS[net.trainFcn]
        self.stop: str = Stop.INTERRUPTED
        self._best = 0, sets.training.start
        self._rows = array("d")
        self._extras: dict[str, float] = {}

        self.limits = limits = struct(vars(net.trainParam))
        if "passes" in self.trainer.defaults:
            limits.epochs = limits.passes
        if "min_grad" not in net.trainParam._defaults:
            limits.min_grad = 0.0
        elif limits.min_grad == net.trainParam._defaults["min_grad"]:
            limits.min_grad *= sets.training.unit
        # Late trainbr switches validation off with 0, but a validation struct always works.
        era = sets.training.era
        self._most_failures = limits.max_fail + era.spare_failures or era.train_defaults["max_fail"]

    def drive(self, checkpoint: Checkpoint | None = None) -> None:
        """Run the algorithm until a reason to stop turns up."""
        objective, validation, test = self.sets.training, self.sets.validation, self.sets.test
        trainer, limits, pace = self.trainer, self.limits, objective.pace
        epochs, show, unit = limits.epochs, limits.show, objective.unit
        goal = limits.goal if objective.errors else -math.inf  # No targets, no goal.
        speaks = not math.isnan(show)
        printing = speaks and vars(limits).get("showCommandLine", True)
        drawing = speaks and vars(limits).get("showWindow", False)
        steps = trainer.algorithm(objective, objective.start, units.parameters(self.net, unit))

        epoch, failures, best, started = -1, 0, math.inf, perf_counter()
        next_save = 0.0
        stop, vperf, tperf, gradient = None, math.nan, math.nan, math.nan
        with (
            Progress(trainer.name, epochs, "epoch", wanted=speaks) as progress,
            Watch(self.record, progress, wanted=drawing) as watch,
        ):
            while stop is None:
                try:
                    step: Step = next(steps)
                except StopIteration as end:
                    stop = end.value or Stop.MIN_STEP
                    break
                epoch += 1
                x, perf = step.x, step.perf * unit
                gradient = math.nan if step.gradient is None else _length(step.gradient) * unit

                if test is not None:
                    tperf = test.value(x) * unit
                if validation is None:
                    is_best = perf < math.inf
                elif is_best := (vperf := validation.value(x) * unit) < best:
                    best, failures = vperf, 0
                elif vperf != best:  # Recorded runs count a tie as neither better nor worse.
                    failures += 1
                seconds = perf_counter() - started
                row = seconds, perf, vperf, tperf, gradient, failures, objective.flops
                self._extras = step.extras
                self._rows.extend((*row, *step.extras.values()))
                if is_best:  # Only now, and in one step, since Ctrl-C may come at any moment.
                    self._best = epoch, x

                if not perf < math.inf:
                    stop = Stop.DIVERGED
                elif perf <= goal:
                    stop = Stop.GOAL
                elif epoch >= epochs:
                    stop = Stop.EPOCHS
                elif seconds > limits.time:
                    stop = Stop.TIME
                elif gradient < limits.min_grad:
                    stop = Stop.MIN_GRAD
                elif failures >= self._most_failures:
                    stop = Stop.VALIDATION
                elif watch.is_stopped:
                    stop = Stop.INTERRUPTED
                else:
                    pace.review(done=(epoch + 1) / epochs)
                    progress.advance(epoch, seconds)
                    if seconds > watch.due:
                        started += watch.refresh(seconds)  # Drawing is not training time.
                    if checkpoint and seconds >= next_save:
                        checkpoint.write(self.trained(), struct(vars(self.record()), stop=""))
                        next_save = seconds + checkpoint.delay
                if printing and _is_due(epoch, show):
                    progress.print(
                        epoch_line(trainer, objective, limits, epoch, step, gradient, seconds)
                    )
            self.stop = stop

        if checkpoint:
            checkpoint.write(self.trained(), self.record())
        if printing:
            if not _is_due(epoch, show):
                print(epoch_line(trainer, objective, limits, epoch, step, gradient, seconds))
            print(stop_line(trainer, objective, stop))

    def trained(self) -> Network:
        """The network at its best validation error, or else at its last finite one."""
        objective = self.sets.training
        return with_weights(self.net, objective.whole(self._best[1]).copy())

    def first_and_last(self) -> tuple[float, float]:
        """The performance at both ends of the run."""
        perf = self._rows[COLUMNS.index("perf") :: len(COLUMNS) + len(self._extras)]
        return perf[0], perf[-1]

    def history(self) -> dict[str, Any]:
        """Each column of the record."""
        names = (*COLUMNS, *self._extras)
        table = np.frombuffer(self._rows).reshape(-1, len(names)).T.copy()
        for column, name in zip(table[len(COLUMNS) :], self._extras, strict=True):
            column *= units.factor(self.net, name, self.sets.training.unit)
        return {
            "epoch": np.arange(table.shape[1], dtype=float),
            **dict(zip(names, table, strict=True)),
        }

    def record(self) -> struct:
        """The training record `tr`."""
        net, history = self.net, self.history()
        tr = struct()
        for kind in ("train", "perform", "divide"):
            tr[f"{kind}Fcn"] = getattr(net, f"{kind}Fcn")
            tr[f"{kind}Param"] = struct(vars(getattr(net, f"{kind}Param")))
        tr.performFcn = self.sets.training.function.name
        vars(tr).update(self.sets.division(), divideMode=net.divideMode, derivFcn=net.derivFcn)
        tr.stop, tr.goal = str(self.stop), self.limits.goal
        tr.num_epochs, tr.best_epoch = len(history["epoch"]) - 1, self._best[0]
        vars(tr).update(history, states=cell(list(history)))
        for name in ("perf", "vperf", "tperf"):
            tr[f"best_{name}"] = float(history[name][tr.best_epoch]) if self._rows else math.nan
        return tr


def _length(vector: Any) -> float:
    return math.sqrt(vector.dot(vector))


def _is_due(epoch: int, show: float) -> bool:
    return epoch == 0 or (show > 0 and epoch % show == 0)
