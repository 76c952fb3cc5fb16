"""Run several training algorithms many times on one problem."""

import math
import re
import uuid
from time import perf_counter
from typing import Any

from nntoolbox.comparison.entries import Entry, read_entries
from nntoolbox.comparison.result import Comparison
from nntoolbox.comparison.starts import draw_start, own_streams
from nntoolbox.comparison.trial import Job, Outcome, trial
from nntoolbox.engine.pace import Pace, forward_cost
from nntoolbox.engine.recurrence import stepping_cost
from nntoolbox.functions.shipping import packed
from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.language.messages import warn
from nntoolbox.model.configure import sized
from nntoolbox.model.network import Network, require_network
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing
from nntoolbox.training.progress import Progress
from nntoolbox.training.train import with_squares

MOST_RUNS = 10_000
PASSES = 3  # Forward passes that an epoch costs at the least.


def compare(
    net: Network,
    P: Any,
    T: Any,
    trainFcns: Any = None,
    runs: int = 20,
    seed: int = 0,
    VV: Any = None,
    TV: Any = None,
    n_jobs: int | None = None,
    *,
    Pi: Any = None,
    Ai: Any = None,
) -> Comparison:
    """Compare training algorithms by time, epochs, operations and error.

    Each run draws new weights and a new division of the data, and every algorithm starts from
    those. `net` and the random streams are left as they were.

    Parameters
    ----------
    net : Network
        The architecture. Its `trainParam` gives `epochs`, `goal`, `time` and `max_fail` to all the
        algorithms, and any other field that you have changed to those that have it.
    P, T, VV, TV, Pi, Ai
        The data, as for `train`.
    trainFcns : list, optional
        Names, or pairs such as ``('traingd', {'lr': 0.1})``. By default traingdx, trainrp,
        trainscg, traincgf, traincgp, traincgb, trainoss, trainbfg and trainlm.
    runs : int
        The number of starts.
    seed : int
        The first run starts as ``rng(seed); train(init(net), P, T)`` does.
    n_jobs : int, optional
        Workers, or -1 for one on each core. By default one, or what ``joblib.parallel_config``
        says. Only the times depend on it.

    Returns
    -------
    Comparison
        The table, each run, the exports and the plot.

    Raises
    ------
    KeyboardInterrupt
        On Ctrl-C, with the runs that were finished in its attribute `result`. Any other error,
        such as that of a worker that was killed, has them too.

    Examples
    --------
    >>> p = colon(-1, 0.05, 1)
    >>> net = newff([[-1, 1]], [10, 1], ["tansig", "purelin"])
    >>> net.trainParam.goal = 0.01
    >>> result = compare(net, p, np.sin(2 * np.pi * p), ["trainlm", "traingd"], runs=3)
    >>> result.table.reached.to_dict()
    {'trainlm': 3, 'traingd': 0}
    """
    from joblib import Parallel, delayed

    runs, seed = as_count(runs, "runs", 1), as_count(seed, "seed")
    if runs > MOST_RUNS or seed >= 2**32:
        raise ValueError(f"compare takes at most {MOST_RUNS} runs, and a seed below 2^32.")
    if n_jobs is not None and not ((count := as_number(n_jobs, "n_jobs")).is_integer() and count):
        raise ValueError(f"n_jobs must be a number of workers, or -1 for all cores, not {count:g}.")
    if is_missing(T):
        raise ValueError("compare needs the targets: compare(net, P, T).")
    net = sized(require_network(net, "compare"), P, T).copy()
    entries = read_entries(net, trainFcns)
    for entry in entries:  # One table has one measure.
        net = with_squares(net, entry.trainFcn)
    samples = Samples(net, P, Pi, Ai)
    targets = samples.targets(T)
    samples.require_a_path()

    wanted = not math.isnan(vars(net.trainParam).get("show", 0))
    net.trainFcn = "trainlm"  # Its max_fail keeps the validation set, which each entry may give up.
    with own_streams(seed):
        starts = [draw_start(net, samples, targets, VV, TV) for _ in range(runs)]
    functions = packed(entry.trainFcn for entry in entries)  # A network carries its own.
    job = Job(uuid.uuid4().hex, seed, _is_compiled(samples, entries), functions)

    # Run by run, so that a machine that slows down over time slows every algorithm alike.
    trials = (
        delayed(trial)(job, entry, run, start, P, T, Pi, Ai, VV, TV)
        for run, start in enumerate(starts, 1)
        for entry in entries
    )
    parallel = Parallel(n_jobs and int(count), return_as="generator")
    outcomes: list[Outcome] = []
    said: set[str] = set()
    began = perf_counter()
    try:
        with Progress("compare", runs * len(entries), "run", wanted) as progress:
            for outcome in parallel(trials):
                outcomes.append(outcome)
                _warn_once(outcome, said)
                progress.advance(len(outcomes), perf_counter() - began)
    except BaseException as error:
        # Whole rounds, if there are any, so that every algorithm has had the same starts.
        if kept := outcomes[: len(outcomes) - len(outcomes) % len(entries)] or outcomes:
            vars(error)["result"] = Comparison(entries, kept, net.performFcn or "mse")
            error.add_note("The finished runs are kept: import sys; sys.last_value.result")
        raise
    return Comparison(entries, outcomes, net.performFcn or "mse")


def _is_compiled(samples: Samples, entries: list[Entry]) -> bool:
    """One mode for every run from its first epoch, so that no time includes a change of mode."""
    graph, columns, pace = samples.plan.graph, samples.inputs.shape[1], Pace()
    cost = forward_cost(graph, columns)
    if graph.memory_taps:
        cost += stepping_cost(graph, columns, samples.batch)
    pace.foresee(PASSES * cost * max(entry.trainParam["epochs"] for entry in entries))
    return pace.compiled


def _warn_once(outcome: Outcome, said: set[str]) -> None:
    for message in outcome.warnings:
        # Two runs that diverge do so to different figures.
        if (kind := re.sub(r"from \S+ to \S+", "", message)) not in said:
            said.add(kind)
            warn(message)
