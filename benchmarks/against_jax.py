"""Time nntoolbox beside loops that JAX has compiled, from the same weights.

    python benchmarks/against_jax.py [--seconds 5] [pattern ...]

Each case is run short, and then long enough for JAX to take `--seconds`. Within a process, JAX's
compiling is not counted. "Process" times a whole new process on each side, start-up included.
"""

import argparse
import subprocess
import sys
import time
from functools import partial

from workloads import workload

CASES = {
    "trainrp W1": 500,
    "trainrp S2": 500,
    "trainrp S3": 500,
    "trainrp W2": 100,
    "trainrp S4": 30,
    "trainlm W1": 20,
    "trainlm S1": 20,
    "trainlm S3": 20,
    "trainlm W2": 10,
    "trainlm narx": 5,
    "trainlm layrec": 3,
}


def contender(side, task, **options):
    """Each side is imported only when it is asked for, so that a new process loads just one."""
    if side == "ours":
        import ours

        return partial(ours.train, task)
    import peer_jax

    return partial(peer_jax.lm if task == "trainlm" else peer_jax.rprop, **options)


def whole_process(side, name, count):
    start = time.perf_counter()
    subprocess.run([sys.executable, __file__, "--alone", side, str(count), name], check=True)
    return time.perf_counter() - start


def compete(name, seconds):
    from run import Case, check_errors, race, timed

    task, shape = name.split()
    work, sides = workload(shape), [contender(side, task) for side in ("ours", "jax")]
    short = race(sides, work, CASES[name], rounds=2)
    check_errors(Case(task, shape, 0, 0), short[0], short[1:], 1e-5)
    count = timed(sides[0], work, round(seconds / short[1].each)).done
    long = race(sides, work, count, rounds=2)
    processes = [
        [min(whole_process(side, name, n) for _ in range(2)) for side in ("ours", "jax")]
        for n in (CASES[name], count)
    ]
    ratios = [theirs.each / mine.each for mine, theirs in (long, short)]
    ratios += [theirs / mine for mine, theirs in processes[::-1]]
    times = [f"{1e6 * timing.each:.3g}" for timing in long]
    return [name, str(count), *times, *(f"{ratio:.2g}x" for ratio in ratios)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("patterns", nargs="*")
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--alone", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    names = [name for name in CASES if any(p in name for p in options.patterns or [""])]
    if options.alone:
        (side, count), (task, shape) = options.alone, names[0].split()
        contender(side, task, warm=False)(workload(shape), int(count))()
        return
    head = ["Case", "Epochs", "Ours, µs", "JAX, µs", "Long", "Short", "Long process"]
    print("| " + " | ".join([*head, "Short process"]) + " |\n" + "|---" * 8 + "|")
    for name in names:
        print("| " + " | ".join(compete(name, options.seconds)) + " |", flush=True)


if __name__ == "__main__":
    main()
