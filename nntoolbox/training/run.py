"""One run of an algorithm: its record, and all that a person sees of it."""

import math
from array import array
from collections.abc import Generator
from contextlib import closing
from time import perf_counter
from typing import Any

import numpy as np

from nntoolbox.engine.loading import compiled_module
from nntoolbox.engine.metering import CALL, TRIAL
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct
from nntoolbox.model.internal import defaults_of
from nntoolbox.model.network import Network
from nntoolbox.model.plan import with_weights
from nntoolbox.training import driver, units
from nntoolbox.training.checkpoint import Checkpoint
from nntoolbox.training.console import Console
from nntoolbox.training.progress import Progress
from nntoolbox.training.sets import Sets
from nntoolbox.training.steps import Step, Stop
from nntoolbox.training.watch import Watch

COLUMNS = ("time", "perf", "vperf", "tperf", "gradient", "val_fail", "flops")
EPOCH = 6 * CALL  # Nominal seconds that the driver and an algorithm take in Python.


class Run:
    """One training run. It is the driver's `Log`."""

    def __init__(self, net: Network, sets: Sets, checkpoint: Checkpoint | None = None) -> None:
        self.net, self.sets, self.trainer = net, sets, TRAINERS[net.trainFcn]
        self.stop: str = Stop.INTERRUPTED
        self._complaint: str = Stop.MIN_STEP  # Why the algorithm could not go on.
        self._checkpoint, self._next_save = checkpoint, 0.0
        self._begin()

        self.param = param = struct(vars(net.trainParam))
        if "passes" in self.trainer.defaults:
            param.epochs = param.passes
        if "min_grad" not in defaults_of(net.trainParam):
            param.min_grad = 0.0
        elif param.min_grad == defaults_of(net.trainParam)["min_grad"]:
            param.min_grad *= sets.training.unit
        era = sets.training.era
        self.limits = driver.Limits(
            float(param.goal) if sets.training.errors else -math.inf,  # No targets, no goal.
            float(param.epochs),
            float(param.min_grad),
            # Late trainbr switches validation off with 0, but a validation struct always works.
            float(param.max_fail + era.spare_failures or era.train_defaults["max_fail"]),
            sets.validation is not None,
            sets.test is not None,
        )

        speaks = not math.isnan(param.show)
        self._progress = Progress(self.trainer.name, param.epochs, "epoch", wanted=speaks)
        drawing = speaks and vars(param).get("showWindow", False)
        self._watch = Watch(self.record, self._progress, wanted=drawing)
        self._console = Console(self.trainer, sets.training, param, self._progress)

    def _begin(self) -> None:
        self._rows, self._extras, self._epoch = array("d"), dict[str, float](), -1
        self._best = 0, self.sets.training.start
        self._started, self._seconds = perf_counter(), 0.0

    def drive(self) -> None:
        """Run the algorithm to its end."""
        objectives = self.sets.objectives
        # Nothing is printed while the run may yet start again, as machine code from end to end.
        self._is_on_trial = self._console.is_held = self.sets.suits_whole_run(self.trainer)
        self._begin()
        with self._progress, self._watch, self._console, closing(self._steps()) as steps:
            verdict = driver.drive(steps, *objectives, self.limits, self)
            if verdict == driver.START_AGAIN:
                verdict = self._start_again()
            self.stop = driver.REASONS.get(verdict, self._complaint)
        if self._checkpoint:
            self._checkpoint.write(self.trained(), self.record())
        self._console.finish(self._epoch, self._row(self._epoch), self.stop)

    def _steps(self) -> Generator[Step, None, None]:
        objective = self.sets.training
        param = units.parameters(self.net, objective.unit)
        reason = yield from self.trainer.algorithm(objective, objective.start, param)
        self._complaint = reason or Stop.MIN_STEP

    def _start_again(self) -> int:
        extras, objective = self._extras, self.sets.training
        param, each = units.parameters(self.net, objective.unit), objective.meter.spent
        each /= self._epoch + 1
        whole: Any = compiled_module("whole_runs", __package__)
        run = whole.prepared_run(self, param, list(extras), each)
        self._begin()
        self._console.forget()
        self._extras, self._is_on_trial = extras, False
        # Compiled generators return nothing, and only those with a mu have a reason of their own.
        self._complaint = Stop.MAX_MU if "mu" in extras else Stop.MIN_STEP
        return run()

    def note(self, step: Step, figures: tuple[float, ...], is_best: bool) -> None:
        """Keep the figures of an epoch."""
        self._seconds, self._extras = perf_counter() - self._started, step.extras
        self._rows.extend((self._seconds, *figures, *step.extras.values()))
        self._epoch = epoch = self._epoch + 1
        if is_best:  # Only now, and in one step, since Ctrl-C may come at any moment.
            self._best = epoch, step.x
        if epoch >= self._console.due:
            self._console.show(epoch, self._row(epoch))

    def note_many(self, rows: Matrix, best: tuple[int, Vector]) -> None:
        """The same for the epochs since compiled code last reported. Their times are spread."""
        before, self._seconds = self._seconds, perf_counter() - self._started
        rows[:, 0] = np.arange(1, len(rows) + 1) * ((self._seconds - before) / len(rows)) + before
        self._rows.frombytes(rows.tobytes())
        self._epoch, self._best = self._epoch + len(rows), best
        while self._epoch >= (epoch := self._console.due):
            self._console.show(int(epoch), self._row(int(epoch)))

    def attend(self) -> int:
        """See to the clock and the user. Give `GO_ON`, or a reason not to."""
        seconds, watch, meter = self._seconds, self._watch, self.sets.training.meter
        if seconds > self.param.time:
            return driver.TIME
        if watch.is_stopped:
            return driver.STOPPED
        meter.spent += EPOCH
        meter.review(done=(self._epoch + 1) / self.limits.epochs)
        if self._is_on_trial and (meter.compiled or meter.spent > TRIAL):
            if meter.compiled and compiled_module("whole_runs", __package__):
                return driver.START_AGAIN
            self._is_on_trial = False
            self._console.release()
        self._progress.advance(self._epoch, seconds)
        if seconds > watch.due:
            self._started += watch.refresh(seconds)  # Drawing is not training time.
        if self._checkpoint and seconds >= self._next_save:
            self._checkpoint.write(self.trained(), struct(vars(self.record()), stop=""))
            self._next_save = seconds + self._checkpoint.delay
        return driver.GO_ON

    def _row(self, epoch: int) -> dict[str, float]:
        names = (*COLUMNS, *self._extras)
        return dict(
            zip(names, self._rows[epoch * len(names) : (epoch + 1) * len(names)], strict=False)
        )

    def trained(self) -> Network:
        """The network at its best validation error, or else at its last finite one."""
        return with_weights(self.net, self.sets.training.whole(self._best[1]).copy())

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
        tr.stop, tr.goal = str(self.stop), self.param.goal
        tr.num_epochs, tr.best_epoch = len(history["epoch"]) - 1, self._best[0]
        vars(tr).update(history, states=cell(list(history)))
        for name in ("perf", "vperf", "tperf"):
            tr[f"best_{name}"] = float(history[name][tr.best_epoch]) if self._rows else math.nan
        return tr
