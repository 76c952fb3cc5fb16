"""Time nntoolbox alone, beyond the cases of run.py: every algorithm and kind of network."""

import subprocess
import sys
import time
import tracemalloc
from functools import partial
from unittest.mock import patch

import numpy as np
import ours
from workloads import workload

import nntoolbox as nn
from nntoolbox.training.objective import Objective

LINE_SEARCHING = ["cgf", "cgp", "cgb", "oss"]  # Their epochs are steered from Python.
NOISY_SINE = """
import numpy as np
from nntoolbox import *
net = newff([[-1, 1]], [20, 1], ['tansig', 'purelin'], 'trainbr')
net.trainParam.epochs = 50
p = colon(-1, .05, 1)
net = train(net, p, np.sin(2 * np.pi * p) + 0.1 * randn(size(p)))
"""
r = np.random.default_rng(1)


def seconds(call):
    """The best of three calls, so that loading and compiling do not count."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def megabytes(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def training(net, epochs, *data):
    """A call that trains for exactly so many epochs."""
    net.trainParam.epochs, net.trainParam.max_fail, net.trainParam.show = epochs, np.inf, np.nan
    return partial(nn.train, net, *data, nargout=2)


def overhead(call):
    """The time outside the error and its gradient, as a share of the time inside."""
    inside = 0.0

    def timed(evaluate):
        def method(*args):
            nonlocal inside
            inside -= time.perf_counter()
            result = evaluate(*args)
            inside += time.perf_counter()
            return result

        return method

    timers = {"value": timed(Objective.value), "gradient": timed(Objective.gradient)}
    with patch.multiple(Objective, **timers):
        start = time.perf_counter()
        call()
        return (time.perf_counter() - start) / inside - 1


def algorithms():
    work = workload("W2")
    for name in ["gd", "gdm", "gda", "gdx", "rp", "scg", *LINE_SEARCHING, "bfg", "lm", "br"]:
        epochs = 20 if name in ("lm", "br") else 300
        call = training(ours.network(work, f"train{name}"), epochs, work.X, work.T)
        each = seconds(call) / call()[1].num_epochs
        extra = f", {overhead(call):.0%} beyond evaluations" if name in LINE_SEARCHING else ""
        yield f"train{name} on W2", f"{1e3 * each:.3f} ms an epoch{extra}"


def networks():
    X = r.normal(size=(13, 5000))
    T, classes = np.sin(X[:2]), nn.ind2vec(1 + X[:6].argmax(axis=0))
    series = nn.con2seq(X[:2, :1500]), nn.con2seq(T[:1, :1500])
    for trainFcn, epochs in ("trainrp", 20), ("trainlm", 3):
        logsig = nn.newff(nn.minmax(X), [25, 2], ["logsig", "purelin"], trainFcn)
        for name, net, data in [
            ("logsig 13-25-2", logsig, (X, T)),
            ("the same, validated", logsig, (X, T, [], [], nn.struct(P=X[:, :999], T=T[:, :999]))),
            ("fitnet 13-25-2", nn.fitnet(25, trainFcn), (X, T)),
            ("patternnet 13-25-6", nn.patternnet(25, trainFcn), (X, classes)),
            ("cascadeforwardnet 13-15-10-2", nn.cascadeforwardnet([15, 10], trainFcn), (X, T)),
            ("timedelaynet, 1,500 steps", nn.timedelaynet([1, 2, 3], 10, trainFcn), series),
            ("elmannet, 1,500 steps", nn.elmannet(1, 10, trainFcn), series),
            ("layrecnet, 1,500 steps", nn.layrecnet(1, 10, trainFcn), series),
        ]:
            each = seconds(training(net, epochs, *data)) / epochs
            yield f"{trainFcn}, {name}", f"{1e3 * each:.2f} ms an epoch"


def large_jobs():
    for trainFcn, epochs in ("trainrp", 10), ("trainlm", 1):
        work = workload("W6")
        net = ours.network(work, trainFcn)
        few, many = (
            training(net, epochs, work.X[:, :count].copy(), work.T[:, :count].copy())
            for count in (100_000, 1_000_000)
        )
        growth = f"{seconds(many) / seconds(few):.1f} times the time"
        memory = " and ".join(f"{megabytes(partial(job, nargout=1)):.0f} MB" for job in (few, many))
        yield f"`{trainFcn}`, 10-50-1, from 100,000 to a million samples", f"{growth}; {memory}"

    nn.settings.compiled = None
    p, centres = r.uniform(-1, 1, (4, 2000)), r.uniform(-1, 1, (4, 20_000))
    grow = partial(nn.newrb, p, np.sin(3 * p).prod(axis=0), 0, 1, 200, np.nan, nargout=1)
    yield "`newrb` to 200 neurons on 2,000 points", f"{seconds(grow):.2f} s"
    som = training(nn.newsom(nn.minmax(p), [10, 10]), 50, p)
    yield "100,000 updates of a 10x10 `newsom`", f"{seconds(som):.2f} s"
    grnn = partial(nn.newgrnn(centres, centres[0], 0.3), centres)
    yield (
        "`newgrnn`, 20,000 points on 20,000 centres",
        f"{seconds(grnn):.1f} s; {megabytes(grnn):.0f} MB",
    )
    script = partial(subprocess.run, [sys.executable, "-c", NOISY_SINE], capture_output=True)
    yield "A whole process that trains the noisy sine by `trainbr`", f"{seconds(script):.2f} s"


if __name__ == "__main__":
    nn.settings.compiled = True
    for rows in algorithms(), networks(), large_jobs():
        for job, result in rows:
            print(f"| {job} | {result} |", flush=True)
