"""Train a network on a batch of data."""

from typing import Any

import numpy as np

from nntoolbox.engine.workers import one_blas_thread
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs
from nntoolbox.language.structs import struct
from nntoolbox.model.base import require_network
from nntoolbox.model.configure import configured
from nntoolbox.model.eras import ERAS
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing
from nntoolbox.model.simulation import final_states, split_options
from nntoolbox.training import advice
from nntoolbox.training.checkpoint import CHECKPOINT, Checkpoint
from nntoolbox.training.interruption import keeping_work
from nntoolbox.training.run import COLUMNS, Run
from nntoolbox.training.sets import Sets
from nntoolbox.training.steps import Stop


@outputs("net", "tr", "Y", "E", "Pf", "Af", must_use=True)
def train(
    net: Network,
    P: Any,
    T: Any = None,
    Pi: Any = None,
    Ai: Any = None,
    VV: Any = None,
    TV: Any = None,
    *options: Any,
    EW: Any = None,
    nargout: int = 1,
) -> tuple[Network | Any, ...]:
    """Train a network: ``[net, tr, Y, E, Pf, Af] = train(net, P, T, Pi, Ai, VV, TV)``.

    The late form is ``train(net, P, T, Pi, Ai, EW)``. Training goes on from the current weights, by
    ``net.trainFcn`` and ``net.trainParam``. With ``net.trainParam.showWindow``, a long run shows
    its curves in the notebook or in a window, where it can be stopped and still return its work.

    Parameters
    ----------
    net : Network
        The network, which is not changed.
    P, T, Pi, Ai : array_like or cell
        Inputs, targets and initial delay states, as for `sim`. A NaN target is left out. So is
        each error that a NaN input reaches, except in version 4, which refuses such inputs.
    VV, TV : struct, optional
        Validation and test data, in fields `P` and `T` (and `Pi`, `Ai`). Training stops when the
        validation error keeps rising, and returns the weights at which it was lowest.
    *options
        ``'CheckpointFile', name`` saves the work so far at the start, at the end, and every
        ``'CheckpointDelay'`` seconds (60). Pairs such as ``'useParallel', 'yes'`` are ignored.
    EW : array_like or cell, optional
        Error weights, which multiply each term of the performance. They are shaped as `T`, and
        repeated along any dimension of length 1: a row weighs samples, and a column outputs.

    Returns
    -------
    net : Network
        The trained network.
    tr : struct
        The record: `epoch`, `perf`, `vperf`, `tperf`, `stop`, `best_epoch` and more.
    Y, E, Pf, Af : numpy.ndarray or cell
        The trained network's outputs, errors and final delay states on `P`.

    Raises
    ------
    KeyboardInterrupt
        On Ctrl-C, with the work so far in its attributes `net` and `tr`.

    Examples
    --------
    >>> net = newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"])
    >>> net.trainParam.goal = 1e-5
    >>> [net, tr] = train(net, [[-1, -1, 2, 2], [0, 5, 0, 5]], [-1, -1, 1, 1])
    TRAINLM, Epoch 0/100, MSE ...
    TRAINLM, Performance goal met.
    <BLANKLINE>
    >>> tr.best_perf < 1e-5
    True
    """
    if not require_network(net, "train").trainFcn:
        raise ValueError("This network has no trainFcn. Set one: net.trainFcn = 'trainlm'")
    (Pi, Ai, VV, TV), chosen = split_options("train", (Pi, Ai, VV, TV), options, CHECKPOINT)
    checkpoint = Checkpoint.read(chosen)
    if EW is None and not isinstance(VV, struct | dict):
        VV, EW = None, VV
    with keeping_work(net=net.copy, tr=_empty_record) as work:
        by_rules = TRAINERS[net.trainFcn].family.endswith("rule")
        net = with_squares(configured(net, P, T), net.trainFcn)
        samples = Samples(net, P, Pi, Ai)
        targets = samples.targets(T)
        samples.require_a_path()
        if not by_rules:
            _require_a_slope(net, samples, T)
            advice.check_symmetry(net)
            advice.check_classes(net, targets)
        advice.check_parameters(net, by_rules)
        advice.check_target_range(net, targets)

        with one_blas_thread, np.errstate(all="ignore"):
            run = Run(net, Sets(net, samples, targets, VV, TV, EW), checkpoint)
            advice.report_lost(net, run.sets.lost)
            work.update(net=run.trained, tr=run.record)
            run.drive()
        advice.check_divergence(net, *run.first_and_last(), by_rules)

        trained = run.trained()
        results: list[Any] = [trained]
        if nargout > 1:
            results.append(run.record())
        if nargout > 2:
            x = samples.plan.vector(trained)
            y = samples.simulate(x)
            results += samples.as_outputs(y), samples.as_errors(targets - y)
            results += final_states(samples, x)
        return tuple(results)


def with_squares(net: Network, trainFcn: str) -> Network:
    """`net` itself, or a copy under mse if this trainer, in its era, takes no cross-entropy."""
    if net.performFcn != "crossentropy" or trainFcn not in ERAS[net.era].squares_only:
        return net
    warn(
        f"{trainFcn} needs squared errors, so performFcn becomes 'mse', as in MATLAB. "
        "To keep crossentropy, train by 'trainscg'."
    )
    changed = net.copy()
    changed.performFcn, changed.performParam = "mse", net.performParam
    return changed


def _empty_record() -> struct:
    histories = {name: np.empty(0) for name in ("epoch", *COLUMNS)}
    return struct(histories, stop=str(Stop.INTERRUPTED), num_epochs=0, best_epoch=0)


def _require_a_slope(net: Network, samples: Samples, T: Any) -> None:
    """A gradient trainer needs targets, and weights that may change."""
    plan = samples.plan
    if not any(plan.has_target):
        raise ValueError(f"{net.trainFcn} needs a target. Choose a layer: net.targetConnect[i] = 1")
    if not (plan.graph.weight_count if plan.free is None else len(plan.free)):
        raise ValueError("This network has no weight that learns, so there is nothing to train.")
    if is_missing(T):
        warn("T was left out, so every target is 0. Pass the targets: train(net, P, T).")
