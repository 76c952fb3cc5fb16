"""Let a network learn as it runs."""

from typing import Any

import numpy as np

from nntoolbox.engine.metering import Meter
from nntoolbox.engine.online import Learner
from nntoolbox.engine.passes import Data
from nntoolbox.engine.workers import one_blas_thread
from nntoolbox.language.arrays import Matrix, Vector, colon
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs
from nntoolbox.language.structs import struct
from nntoolbox.model.base import require_network
from nntoolbox.model.configure import configured
from nntoolbox.model.eras import ERAS
from nntoolbox.model.network import Network
from nntoolbox.model.plan import with_weights
from nntoolbox.model.samples import Samples
from nntoolbox.training.advice import check_target_range, report_lost
from nntoolbox.training.by_rules import learner_for
from nntoolbox.training.interruption import keeping_work
from nntoolbox.training.objective import Objective, objective_for


@outputs("net", "Y", "E", "Pf", "Af", "tr", must_use=True)
def adapt(
    net: Network, P: Any, T: Any = None, Pi: Any = None, Ai: Any = None, *, nargout: int = 1
) -> tuple[Network | Any, ...]:
    """Learn after each time step: ``[net, Y, E, Pf, Af, tr] = adapt(net, P, T, Pi, Ai)``.

    A cell is a sequence, and so is learnt one step at a time. A matrix is one time step, and so
    makes one update, summed over its columns. Each weight changes by its own `learnFcn` and
    `learnParam`. The data is gone through ``net.adaptParam.passes`` times.

    Parameters
    ----------
    net : Network
        The network, which is not changed.
    P, T, Pi, Ai : array_like or cell
        Inputs, targets and initial delay states, as for `sim`.

    Returns
    -------
    net : Network
        The adapted network.
    Y, E : numpy.ndarray or cell
        The outputs and errors of the last pass, each from before its update.
    Pf, Af : numpy.ndarray or cell
        What the delays hold at the end.
    tr : struct
        `timesteps`, and the `perf` at each.

    Examples
    --------
    >>> net = newlin([[-1, 1], [-1, 1]], 1, [0], 0.1)
    >>> P = con2seq([[1, 2, 2, 3], [2, 1, 3, 1]])
    >>> [net, Y, E] = adapt(net, P, cell([4, 5, 7, 7]))
    >>> Y
    {0, 2, 6, 5.8}
    """
    if not require_network(net, "adapt").adaptFcn:
        raise ValueError("This network has no adaptFcn. Set net.adaptFcn = 'trains'.")
    with keeping_work(net=net.copy) as work, np.errstate(all="ignore"):
        net = configured(net, P, T)
        samples = Samples(net, P, Pi, Ai)
        targets = samples.targets(T)
        # A NaN in a feedback loop would spoil the states that the next call goes on from.
        skips = ERAS[net.era].skips_unknown_inputs and net.numTargets and not net.numLayerDelays
        samples.require_trainable(allow_nan=bool(skips))
        given = targets
        inputs, targets, reached = samples.known(given)
        if reached is not None:
            report_lost(net, int(np.count_nonzero(reached & ~np.isnan(given))))
        if samples.batch > 1 and not samples.as_cell:  # One step alone may be the first of many.
            samples.require_a_path()
        check_target_range(net, targets)

        objective = objective_for(net, inputs, targets, samples.batch, Meter(), adapts=True)
        learner, data = learner_for(objective)
        y, passes = np.empty(targets.shape), net.adaptParam.passes
        work["net"] = lambda: with_weights(net, learner.x.copy())
        with one_blas_thread:
            objective.meter.foresee(passes * samples.steps * learner.cost(samples.batch))
            for _ in range(passes - 1):
                learner.run(data, samples.batch, range(samples.steps), y)
            recent = _last_pass(learner, data, samples, y)
        if reached is not None:
            y[reached] = np.nan
        if not np.isfinite(learner.x).all():
            warn("adapt diverged: the weights are no longer finite. Lower each learnParam.lr.")

        results: list[Any] = [work["net"]()]
        if nargout > 1:
            results += samples.as_outputs(y), samples.as_errors(targets - y)
        if nargout > 3:
            results += samples.final_inputs(), samples.final_layers(recent)
        if nargout > 5:
            perf = _perf_by_step(objective, y, samples.steps)
            results.append(struct(timesteps=colon(1, samples.steps), perf=perf))
        return tuple(results)


def _last_pass(learner: Learner, data: Data, samples: Samples, y: Matrix) -> list[Matrix]:
    """Return what each layer gave, as it learnt, in the steps that stay in the delay lines."""
    batch, first = samples.batch, samples.recent_columns.start // samples.batch
    learner.run(data, batch, range(first), y)
    recent = []
    for step in range(first, samples.steps):
        columns = data.inputs[:, step * batch : (step + 1) * batch]
        recent.append(samples.plan.simulator.layer_outputs(learner.x, columns))
        learner.run(data, batch, range(step, step + 1), y)
    return [np.hstack(steps) for steps in zip(*recent, strict=True)]


def _perf_by_step(objective: Objective, y: Matrix, steps: int) -> Vector:
    t, y = (matrix.reshape(len(y), steps, -1) for matrix in (objective.targets, y))
    known = ~np.isnan(t)
    terms = objective.loss.term(t, y)
    if objective.weighted:
        terms *= objective.error_weights.reshape(t.shape)
    totals = terms.sum(axis=(0, 2), where=known)
    return totals / (known.sum(axis=(0, 2)) if objective.function.averaged else 1)
