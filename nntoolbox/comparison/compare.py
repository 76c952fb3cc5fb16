"""Train networks many times on one problem, by several algorithms."""

import math
import re
import uuid
from time import perf_counter
from typing import Any, NamedTuple

from nntoolbox.comparison.entries import Entry, entries_of, read_networks
from nntoolbox.comparison.folds import draw_folds, fold_start, require_foldable
from nntoolbox.comparison.result import Comparison
from nntoolbox.comparison.scores import class_floor
from nntoolbox.comparison.starts import divided, draw_start, own_streams
from nntoolbox.comparison.trial import Job, Outcome, trial
from nntoolbox.comparison.variables import read_variables
from nntoolbox.engine.metering import Meter, forward_cost
from nntoolbox.engine.recurrence import stepping_cost
from nntoolbox.functions.shipping import packed
from nntoolbox.language.arrays import Matrix, as_count, as_number, given_or, is_absent
from nntoolbox.language.messages import warn
from nntoolbox.language.pairs import pairs_for
from nntoolbox.model.configure import sized
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing
from nntoolbox.training.progress import Progress
from nntoolbox.training.train import with_squares

MOST_RUNS = 10_000
PASSES = 3  # Forward passes that an epoch costs at the least.


class Candidate(NamedTuple):
    """A network that is sized for the data, and its lines of the table."""

    net: Network
    entries: list[Entry]
    samples: Samples
    targets: Matrix


@pairs_for("runs", "seed", "n_jobs", "folds", "Pi", "Ai")
def compare(
    net: Any,
    P: Any,
    T: Any,
    trainFcns: Any = None,
    runs: int | None = None,
    seed: int = 0,
    VV: Any = None,
    TV: Any = None,
    n_jobs: int | None = None,
    *,
    folds: int | None = None,
    Pi: Any = None,
    Ai: Any = None,
) -> Comparison:
    """Compare training algorithms, or networks, by cost and by error, and give the best network.

    Each run draws new weights and a new division of the data. All the networks get that division,
    and all the algorithms those weights. `net` and the random streams are left as they were.

    Parameters
    ----------
    net : Network, or a dict or struct of them
        The architecture. Its `trainParam` gives `epochs`, `goal`, `time` and `max_fail` to all the
        algorithms, and any other field that you have changed to those that have it.
    P, T, VV, TV, Pi, Ai
        The data, as for `train`. A DataFrame or a table with headings has a sample in each row.
    trainFcns : list, optional
        Names, or pairs such as ``('traingd', {'lr': 0.1})``. By default traingdx, trainrp,
        trainscg, traincgf, traincgp, traincgb, trainoss, trainbfg and trainlm for one network,
        and its own `trainFcn` for each of a dict.
    runs : int, optional
        The number of starts, 20 by default. With `folds`, of cross-validations, 1 by default.
    seed : int
        Without `folds`, the first run starts as ``rng(seed); train(init(net), P, T)`` does.
    n_jobs : int, optional
        Workers, or -1 for one on each core. By default one, or what ``joblib.parallel_config``
        says. Only the times depend on it.
    folds : int, optional
        Cross-validate: each of so many folds is the test set in turn. The network is scaled,
        started and stopped early by the other folds alone. Classes are spread evenly.

    Returns
    -------
    Comparison
        The table, each run, the best network, the exports and the plot.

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
    >>> nets = {"line": fitnet([]), "curve": fitnet(5)}
    >>> compare(nets, p, np.sin(2 * np.pi * p), folds=4).best
    'curve'
    """
    from joblib import Parallel, delayed

    folds = 0 if is_absent(folds) else as_count(folds, "folds", 2)
    runs = as_count(given_or(runs, 1 if folds else 20), "runs", 1)
    seed = as_count(given_or(seed, 0), "seed")
    if runs * max(folds, 1) > MOST_RUNS or seed >= 2**32:
        raise ValueError(f"compare takes at most {MOST_RUNS} runs or folds, and a seed below 2^32.")
    if n_jobs is not None and not ((count := as_number(n_jobs, "n_jobs")).is_integer() and count):
        raise ValueError(f"n_jobs must be a number of workers, or -1 for all cores, not {count:g}.")
    if is_missing(T):
        raise ValueError("compare needs the targets: compare(net, P, T).")
    (P, _), (T, _), networks = read_variables(P, "P"), read_variables(T, "T"), read_networks(net)
    candidates = [_candidate(*named, trainFcns, P, T, Pi, Ai) for named in networks.items()]
    _require_one_division(networks)
    if folds:
        starts = _fold_starts(candidates, folds, runs, seed, P, T, VV, TV)
    else:
        starts = _starts(candidates, runs, seed, VV, TV)

    entries = [entry for candidate in candidates for entry in candidate.entries]
    functions = packed(entry.trainFcn for entry in entries)  # A network carries its own.
    compiled = any(_is_compiled(each.samples, each.entries) for each in candidates)
    floor = class_floor(candidates[0].targets)
    job = Job(uuid.uuid4().hex, seed, compiled, functions, folds, floor)
    measure = " or ".join(dict.fromkeys(each.net.performFcn or "mse" for each in candidates))
    wanted = not all(math.isnan(vars(n.trainParam).get("show", 0)) for n in networks.values())

    # Run by run, so that a machine that slows down over time slows every algorithm alike.
    trials = (
        delayed(trial)(job, entry, run, start, P, T, Pi, Ai, VV, TV)
        for run, nets in enumerate(zip(*starts, strict=True), 1)
        for candidate, start in zip(candidates, nets, strict=True)
        for entry in candidate.entries
    )
    parallel = Parallel(n_jobs and int(count), return_as="generator")
    outcomes: list[Outcome] = []
    leaders = list(range(len(entries)))
    said: set[str] = set()
    began = perf_counter()
    try:
        with Progress("compare", len(starts[0]) * len(entries), "run", wanted) as progress:
            for outcome in parallel(trials):
                outcomes.append(outcome)
                if not len(outcomes) % len(entries):
                    _drop_losers(outcomes, leaders)
                _warn_once(outcome, said)
                progress.advance(len(outcomes), perf_counter() - began)
    except BaseException as error:
        # Whole rounds, if there are any, so that every algorithm has had the same starts.
        if kept := outcomes[: len(outcomes) - len(outcomes) % len(entries)] or outcomes:
            vars(error)["result"] = Comparison(entries, kept, measure)
            error.add_note("The finished runs are kept: import sys; sys.last_value.result")
        raise
    return Comparison(entries, outcomes, measure)


def _candidate(
    name: str, net: Network, trainFcns: Any, P: Any, T: Any, Pi: Any, Ai: Any
) -> Candidate:
    net = sized(net, P, T).copy()
    entries = entries_of(name, net, trainFcns)
    for entry in entries:  # One network has one measure.
        net = with_squares(net, entry.trainFcn)
    net.trainFcn = "trainlm"  # Its max_fail keeps the validation set, which each entry may give up.
    samples = Samples(net, P, Pi, Ai)
    targets = samples.targets(T)
    samples.require_a_path()
    return Candidate(net, entries, samples, targets)


def _require_one_division(networks: dict[str, Network]) -> None:
    (first, model), *others = networks.items()
    for name, net in others:
        for field in ("divideFcn", "divideMode", "divideParam"):
            if repr(getattr(net, field)) != repr(getattr(model, field)):
                raise ValueError(
                    f"The networks must be judged on the same samples, but {first!r} and {name!r} "
                    f"differ in {field}. Give them the same net.{field}."
                )


def _starts(
    candidates: list[Candidate], runs: int, seed: int, VV: Any, TV: Any
) -> list[list[Network]]:
    """For each network, its start in each run. All get the divisions that the first has drawn."""
    starts = []
    for net, _, samples, targets in candidates:
        with own_streams(seed):
            starts.append([draw_start(net, samples, targets, VV, TV) for _ in range(runs)])
    for first, *others in zip(*starts, strict=True):
        for start in others if first.divideFcn else ():
            divided(start, vars(first.divideParam))
    return starts


def _fold_starts(
    candidates: list[Candidate], folds: int, runs: int, seed: int, P: Any, T: Any, VV: Any, TV: Any
) -> list[list[Network]]:
    """For each network, its start in each fold of each run."""
    for candidate in candidates:
        require_foldable(candidate.net, candidate.samples, VV, TV)
    net, _, samples, targets = candidates[0]
    with own_streams(seed):
        divisions = [each for _ in range(runs) for each in draw_folds(net, samples, targets, folds)]
    starts = []
    for candidate in candidates:
        with own_streams((seed + 1) % 2**32):  # Not the numbers that dealt the folds.
            starts.append([fold_start(candidate.net, P, T, each) for each in divisions])
    return starts


def _drop_losers(outcomes: list[Outcome], leaders: list[int]) -> None:
    """After a round, let only the best run of each line keep its network, to bound the memory."""
    for line, old in enumerate(leaders):
        new = len(outcomes) - len(leaders) + line
        leaders[line], loser = (
            (new, old) if outcomes[new].merit > outcomes[old].merit else (old, new)
        )
        if old != new:
            outcomes[loser] = outcomes[loser]._replace(trained=None)


def _is_compiled(samples: Samples, entries: list[Entry]) -> bool:
    """One mode for every run from its first epoch, so that no time includes a change of mode."""
    graph, columns, meter = samples.plan.graph, samples.inputs.shape[1], Meter()
    cost = forward_cost(graph, columns)
    if graph.memory_taps:
        cost += stepping_cost(graph, columns, samples.batch)
    meter.foresee(PASSES * cost * max(entry.trainParam["epochs"] for entry in entries))
    return meter.compiled


def _warn_once(outcome: Outcome, said: set[str]) -> None:
    for message in outcome.warnings:
        # Two runs that diverge do so to different figures.
        if (kind := re.sub(r"from \S+ to \S+", "", message)) not in said:
            said.add(kind)
            warn(message)
