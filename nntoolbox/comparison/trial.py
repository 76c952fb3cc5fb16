"""Train once and time it, in whichever process or thread joblib chose."""

import contextlib
import gc
import math
import sys
import time
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.comparison.cases import SETS, Cases, read_cases
from nntoolbox.comparison.entries import Entry
from nntoolbox.comparison.scores import class_scores, fit_scores
from nntoolbox.comparison.starts import own_streams
from nntoolbox.engine.metering import settings
from nntoolbox.functions.shipping import unpack
from nntoolbox.language.arrays import Vector
from nntoolbox.language.messages import ToolboxWarning
from nntoolbox.model.network import Network
from nntoolbox.model.plan import plan_of
from nntoolbox.model.samples import Samples
from nntoolbox.training.sets import Sets
from nntoolbox.training.steps import Stop
from nntoolbox.training.train import train

# A thread's processor time stands still while others have its core. On Windows it moves in steps
# of 16 ms, longer than many runs.
CLOCK = time.perf_counter if sys.platform == "win32" else time.thread_time
COSTS = ("time", "epochs", "mflops")
ERRORS = ("perf", "vperf", "tperf")
SCORES = tuple(f"{name}_{score}" for name in SETS for score in ("R2", "RMSE", "accuracy"))
CURVE_POINTS = 200

_warm: dict[str, set[Any]] = {}  # The entries that this process has run, of the latest job.


@dataclass(frozen=True)
class Job:
    """What all the trials of one comparison share."""

    name: str
    seed: int
    compiled: bool
    functions: bytes
    folds: int  # 0 for none.
    class_floor: float | None


class Outcome(NamedTuple):
    """A row of `Comparison.runs`, the performance along each of the `COSTS`, and any warnings.

    Of two outcomes, that with the greater `merit` is the better. `trained` is ``(net, tr)``.
    """

    label: Any
    row: dict[str, Any]
    curve: dict[str, Vector]
    warnings: tuple[str, ...] = ()
    merit: tuple[float, ...] = ()
    trained: Any = None


def trial(job: Job, entry: Entry, run: int, start: Network, *data: Any) -> Outcome:
    """Train by one algorithm from one start. An error is reported in the row, not raised."""
    row: dict[str, Any] = {**entry.names, "run": run}
    if job.folds:
        repeat, fold = divmod(run - 1, job.folds)
        row |= {"run": repeat + 1, "fold": fold + 1}
    row |= dict.fromkeys((*COSTS, *ERRORS, *SCORES), math.nan) | {"reached": False, "failed": True}
    try:
        with _undisturbed(job) as said:
            net = start.copy()
            net.trainFcn, net.trainParam = entry.trainFcn, entry.trainParam
            units = _error_counts(net, *data) if entry.sums else [1, 1, 1]
            net.trainParam.goal *= units[0]
            plan_of(net)
            _warm_up(job, entry, net, data)
            said.clear()
            with own_streams((job.seed + run) % 2**32):  # For algorithms that shuffle the samples.
                began = CLOCK()
                net, tr = train(net, *data, nargout=2)
                seconds = CLOCK() - began
            P, T, *rest = data
            scores, merit = _judged(read_cases(net, P, T, tr, *rest), job.class_floor)
    except Exception as error:
        return Outcome(entry.label, row | {"stop": f"{type(error).__name__}: {error}"}, {})

    costs = seconds * tr.time / tr.time[-1], tr.epoch, tr.flops / 1e6
    row |= {name: values[-1] for name, values in zip(COSTS, costs, strict=True)}
    row |= {name: tr[f"best_{name}"] / unit for name, unit in zip(ERRORS, units, strict=True)}
    row |= {"reached": tr.stop == Stop.GOAL, "failed": tr.stop == Stop.DIVERGED, "stop": tr.stop}
    kept = np.unique(np.geomspace(1, len(tr.perf), CURVE_POINTS).round().astype(int)) - 1
    curve = zip((*COSTS, "perf"), (*costs, tr.perf / units[0]), strict=True)
    heard = tuple(str(each.message) for each in said)
    points = {name: values[kept] for name, values in curve}
    return Outcome(entry.label, row | scores, points, heard, merit, (net, tr))


def _judged(cases: Cases, floor: float | None) -> tuple[dict[str, float], tuple[float, ...]]:
    """The `SCORES`, as means over the outputs, and a merit that no test sample enters."""
    found: dict[str, dict[str, Any]] = {}
    sizes = {}
    for name in SETS:
        t, y = cases.of(name)
        fits = [fit_scores(*pair) for pair in zip(t, y, strict=True)]
        fits = [fit for fit in fits if fit["n"]] or fits  # An output may have no targets.
        found[name] = {score: np.mean([fit[score] for fit in fits]) for score in ("R2", "RMSE")}
        sizes[name] = fits[0]["n"]
        if floor is not None:
            found[name]["accuracy"] = class_scores(t, y, floor)["accuracy"]

    # A training score flatters, so it ranks below any validation score. RMSE settles ties.
    validated = bool(sizes["validation"])
    judge = found["validation" if validated else "train"]
    shown = ("R2", "RMSE") if floor is None else ("accuracy",)
    merit = np.array([validated, judge[shown[0]], -judge["RMSE"]])
    scores = {f"{name}_{score}": found[name][score] for name in SETS for score in shown}
    return scores, tuple(np.where(np.isnan(merit), -math.inf, merit))


def _error_counts(net: Network, P: Any, T: Any, Pi: Any, Ai: Any, VV: Any, TV: Any) -> list[int]:
    """The number of known targets in the training, validation and test sets."""
    samples = Samples(net, P, Pi, Ai)
    sets = Sets(net, samples, samples.targets(T), VV, TV)
    return [part.errors if part else 1 for part in (sets.training, sets.validation, sets.test)]


@contextlib.contextmanager
def _undisturbed(job: Job) -> Iterator[list[warnings.WarningMessage]]:
    """One trial at a time in this process, on one thread, in one mode, with no garbage collection.

    Warnings are collected, for `compare` to give each once.
    """
    with own_streams(job.seed), warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always", ToolboxWarning)
        unpack(job.functions)
        before, collecting = dict(vars(settings)), gc.isenabled()
        try:
            settings.compiled, settings.threads, settings.whole_runs = job.compiled, 1, False
            gc.disable()
            yield said
        finally:
            vars(settings).update(before)
            if collecting:
                gc.enable()


def _warm_up(job: Job, entry: Entry, net: Network, data: tuple[Any, ...]) -> None:
    """Two untimed epochs load or compile whatever the algorithm needs."""
    if job.name not in _warm:
        _warm.clear()
    if entry.label not in _warm.setdefault(job.name, set()):
        net = net.copy()
        vars(net.trainParam).update(epochs=min(2, net.trainParam.epochs), goal=0, time=math.inf)
        train(net, *data, nargout=2)
        _warm[job.name].add(entry.label)
