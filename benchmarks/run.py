"""Time nntoolbox beside its peers, from the same weights, and print the ratios.

    pip install -e ".[bench]"        # and Debian's libfann-dev; a missing peer is skipped
    python benchmarks/run.py [--seconds 5] [--rounds 3] [--short] [--slow-peers] [pattern ...]

Each case is first run short, for every peer in each of its settings. It is then run long against
the fastest, with the epochs raised until that peer takes `--seconds`. Contenders take turns, and
the best round of each counts. "Fresh" is our long run in a new process, where it pays for loading
numba and scipy.
"""

import argparse
import importlib
import math
import subprocess
import sys
import time
from functools import cache, partial
from typing import NamedTuple

import ours
from workloads import workload


class Case(NamedTuple):
    """One row of the table."""

    task: str
    workload: str
    count: int  # Epochs, passes or calls of the short run.
    goal: float
    grows: bool = True
    against_c: bool = True  # If not, the goal is set against the fastest Python peer.

    @property
    def name(self):
        return f"{self.task} {self.workload}"


CASES = [
    Case("trainlm", "W1", 20, 2, grows=False),
    Case("trainlm", "W2", 10, 2),
    Case("trainlm", "W3a", 5, 3),
    Case("trainlm", "W3b", 5, 8),
    Case("trainlm", "W4", 3, 2),
    Case("trainrp", "W1", 500, 2, grows=False, against_c=False),
    Case("trainrp", "W2", 100, 2),
    Case("trainrp", "W3a", 30, 2),
    Case("trainrp", "W3b", 30, 2),
    Case("trainrp", "W4", 5, 4),
    Case("adapt", "W5", 1, 2),
    Case("adapt", "perceptron", 200, 4),
    Case("sim-million", "W6", 1, 4),
    Case("sim-one", "W6", 5000, 2, grows=False, against_c=False),
]
SAMPLES = {"sim-million": 1_000_000, "sim-one": 1}
THREADS = (1, 2)


@cache
def peer(name):
    try:
        return importlib.import_module(f"peer_{name}")
    except ImportError as error:
        print(f"Skipping {name}: {error.name} is not installed.", file=sys.stderr)


def us(case):
    if case.task in SAMPLES:
        return partial(ours.sim, SAMPLES[case.task])
    return ours.adapt if case.task == "adapt" else partial(ours.train, case.task)


def peers(case, slow_peers):
    """Yield (name, contender) for each setting of each peer. Hopeless ones are left out."""
    torch, sklearn, scipy, fann = map(peer, ("torch", "sklearn", "scipy", "fann"))
    if case.task == "trainlm":
        for slices in {"W4": (2500, 5000), "W3a": (900, 1800), "W3b": (450, 1800)}.get(
            case.workload, [2000]
        ):
            for threads in (THREADS if case.count >= 10 else [2]) if torch else ():
                yield "torch-lm", partial(torch.lm, threads, slices)
        if case.count >= 10:
            yield "scipy", scipy.lm
        elif slow_peers:  # A single Jacobian takes it up to a minute.
            yield "scipy", lambda work, _: scipy.lm(work, 1)
    elif case.task == "trainrp":
        yield from (("torch", partial(torch.rprop, threads)) for threads in THREADS if torch)
        yield from [("sklearn", sklearn.descend)] if sklearn else []
        yield from [("FANN", partial(fann.train, fann.RPROP))] if fann else []
    elif case.workload == "W5":
        yield from [("FANN", partial(fann.train, fann.INCREMENTAL))] if fann else []
    elif case.task == "adapt":
        yield from [("sklearn", sklearn.perceptron)] if sklearn else []
    else:
        samples = SAMPLES[case.task]
        yield from (("torch", partial(torch.sim, threads, samples)) for threads in THREADS if torch)
        for name, module in ("sklearn", sklearn), ("FANN", fann):
            yield from [(name, partial(module.sim, samples))] if module else []


class Timing(NamedTuple):
    """Seconds for one epoch, pass or call; how many were done; and the error at the end."""

    each: float
    done: int
    error: float | None


def timed(contender, work, count):
    job = contender(work, count)
    start = time.perf_counter()
    done, error = job()
    return Timing((time.perf_counter() - start) / done, done, error and error())


def race(contenders, work, count, rounds):
    """Each contender's best timing. Quick ones get more tries in each round."""
    best = [Timing(math.inf, 0, None)] * len(contenders)
    timed(contenders[0], work, count)  # Load what we need: "Fresh" shows what that costs.
    for _ in range(rounds):
        for k, contender in enumerate(contenders):
            time.sleep(0.05)  # Let the last contender's threads stop spinning.
            until = time.perf_counter() + 0.2
            while time.perf_counter() < until:
                best[k] = min(best[k], timed(contender, work, count))
    return best


def check_errors(case, mine, others, tolerance):
    for other in others:
        if other.error and not math.isclose(mine.error, other.error, rel_tol=tolerance):
            sys.exit(f"{case.name}: we end at mse {mine.error}, and the peer at {other.error}.")


def compete(case, options):
    work, listed = workload(case.workload), list(peers(case, options.slow_peers))
    mine, *others = race([us(case), *(c for _, c in listed)], work, case.count, options.rounds)
    check_errors(case, mine, others, 1e-5)
    ranked = sorted(zip(others, listed, strict=True), key=lambda pair: pair[0].each)
    ratios = {name: timing.each / mine.each for timing, (name, _) in reversed(ranked)}
    short = ", ".join(
        f"{name} {ratio:.1f}x" for name, ratio in sorted(ratios.items(), key=lambda r: r[1])
    )
    rivals = [pair for pair in ranked if case.against_c or pair[1][0] != "FANN"]
    if not rivals:
        return [case.name, "none", *[""] * 7]

    theirs, (name, rival) = rivals[0]
    count = case.count
    if case.grows and not options.short:
        count = max(round(options.seconds / theirs.each), count)
        count = timed(us(case), work, count).done  # This also fills the compile cache.
        mine, theirs = race([us(case), rival], work, count, options.rounds)
        check_errors(case, mine, [theirs], 1e-2)  # Rounding grows over a long run.
    alone = [sys.executable, __file__, "--alone", str(count), case.name]
    fresh = float(subprocess.run(alone, capture_output=True, check=True).stdout)
    times = [f"{1e3 * timing.each:.3g}" for timing in (mine, theirs)]
    ratios = [
        f"{theirs.each / each:.2g}x" if theirs.each < each else f"{theirs.each / each:.1f}x"
        for each in (mine.each, fresh)
    ]
    return [case.name, name, str(count), *times, ratios[0], f"{case.goal}x", ratios[1], short]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument(
        "patterns", nargs="*", help="run only the cases whose name holds one of these"
    )
    parser.add_argument("--seconds", type=float, default=5, help="the peer's time in a long run")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--short", action="store_true", help="leave out the long runs")
    parser.add_argument(
        "--slow-peers", action="store_true", help="run scipy on the large cases too"
    )
    parser.add_argument("--alone", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    cases = [case for case in CASES if any(p in case.name for p in options.patterns or [""])]
    if options.alone:
        print(timed(us(cases[0]), workload(cases[0].workload), options.alone).each)
        return

    head = [
        "Case",
        "Fastest peer",
        "Count",
        "Ours, ms",
        "Peer, ms",
        "Ratio",
        "Goal",
        "Fresh",
        "Short run",
    ]
    print("| " + " | ".join(head) + " |\n" + "|---" * len(head) + "|")
    for case in cases:
        print("| " + " | ".join(compete(case, options)) + " |", flush=True)


if __name__ == "__main__":
    main()
