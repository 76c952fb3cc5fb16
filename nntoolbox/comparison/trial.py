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

from nntoolbox.comparison.entries import Entry
from nntoolbox.comparison.starts import own_streams
from nntoolbox.engine.pace import settings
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
CURVE_POINTS = 200

_warm: dict[str, set[str]] = {}  # The entries that this process has run, of the latest job.


@dataclass(frozen=True)
class Job:
    """What all the trials of one comparison share."""

    name: str
    seed: int
    compiled: bool
    functions: bytes


class Outcome(NamedTuple):
    """A row of `Comparison.runs`, the performance along each of the `COSTS`, and any warnings."""

    row: dict[str, Any]
    curve: dict[str, Vector]
    warnings: tuple[str, ...] = ()


def trial(job: Job, entry: Entry, run: int, start: Network, *data: Any) -> Outcome:
    """Train by one algorithm from one start. An error is reported in the row, not raised."""
    row: dict[str, Any] = {"algorithm": entry.label, "run": run}
    row |= dict.fromkeys((*COSTS, *ERRORS), math.nan) | {"reached": False, "failed": True}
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
                _, tr = train(net, *data, nargout=2)
                seconds = CLOCK() - began
    except Exception as error:
        return Outcome(row | {"stop": f"{type(error).__name__}: {error}"}, {})

    costs = seconds * tr.time / tr.time[-1], tr.epoch, tr.flops / 1e6
    row |= {name: values[-1] for name, values in zip(COSTS, costs, strict=True)}
    row |= {name: tr[f"best_{name}"] / unit for name, unit in zip(ERRORS, units, strict=True)}
    row |= {"reached": tr.stop == Stop.GOAL, "failed": tr.stop == Stop.DIVERGED, "stop": tr.stop}
    kept = np.unique(np.geomspace(1, len(tr.perf), CURVE_POINTS).round().astype(int)) - 1
    curve = zip((*COSTS, "perf"), (*costs, tr.perf / units[0]), strict=True)
    heard = tuple(str(each.message) for each in said)
    return Outcome(row, {name: values[kept] for name, values in curve}, heard)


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
