"""Trainers that leave the changes to each weight's own `learnFcn`. They ignore `trainParam.lr`."""

from collections.abc import Callable

import numpy as np

from nntoolbox.engine.online import Learner, Lesson
from nntoolbox.engine.passes import Data
from nntoolbox.functions.rule_registry import RULES
from nntoolbox.functions.trainer_registry import trainer
from nntoolbox.language.arrays import Indices, Vector
from nntoolbox.language.cells import EMPTY
from nntoolbox.language.random import permutation
from nntoolbox.language.structs import struct
from nntoolbox.model.internal import (
    defaults_of,
    label_of,
    layers_of,
    outputs_of,
    values_of,
    weights_of,
)
from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step, Steps


def learner_for(objective: Objective) -> tuple[Learner, Data]:
    """A learner that starts at the network's weights, and the data that it learns from."""
    net, plan = objective.net, objective.plan
    lessons = []
    for key, part in weights_of(net).items():
        if not (part.learn and part.learnFcn and values_of(part).size):
            continue
        rule, layer = RULES[part.learnFcn], layers_of(net)[key.layer]
        if "D" in rule.needs and not layer.distances.size:
            raise ValueError(
                f"{rule.name} needs {label_of(layer)}.distanceFcn, such as 'linkdist'."
            )
        if "E" in rule.needs and key.layer in set(outputs_of(net)) - set(plan.graph.outputs):
            raise ValueError(
                f"{rule.name} needs one error for each neuron. Remove the processing that "
                f"mixes them: net.outputs[{key.layer + 1}].processFcns = []"
            )
        first = (plan.spans[key].start - plan.graph.layers[key.layer].weights.start) // layer.size
        param = {name: part.learnParam[name] for name in rule.defaults}
        if "gW" in rule.needs and param.get("lr") != rule.defaults.get("lr"):
            param["lr"] *= objective.unit  # The user's own rate is for the targets' units.
        distances = layer.distances if "D" in rule.needs else EMPTY
        rows = slice(first, first + values_of(part).shape[1])
        lessons.append(Lesson(key.layer, rows, rule, param, distances))
    if not lessons:
        raise ValueError(
            "No weight of this network has a learning function, so none would change. "
            "Give it one, such as net.inputWeights[1, 1].learnFcn = 'learngdm'."
        )

    inputs, targets = objective.inputs, objective.targets
    data = Data(
        inputs.copy() if plan.graph.memory_taps else inputs, targets, objective.error_weights
    )
    measure = objective.loss, objective.factors, any(plan.has_target), objective.weighted
    return Learner(plan.graph, plan.vector(net), lessons, *measure, objective.meter), data


@trainer("trainb", "batch rule")
@trainer("trainwb", "batch rule")  # Version 3's name.
@trainer("trainbu", "batch rule")  # The late releases' name, for networks with no target.
def in_batches(objective: Objective, x: Vector, param: struct) -> Steps:
    """One update an epoch, summed over all samples and time steps."""
    learner, data = learner_for(objective)
    watched = "min_grad" in defaults_of(param) and objective.errors
    while True:
        whole = None
        if watched or "gW" in learner.needs:
            perf, g = objective.gradient(x)
            whole = np.zeros(len(learner.x))
            whole[slice(None) if objective.plan.free is None else objective.plan.free] = g
            # A step function has no slope anywhere, which is no reason to stop.
            yield Step(x, perf, g if g.any() else None)
        else:
            yield Step(x, objective.value(x))
        objective.plan.simulator.remember(learner.x, data.inputs, objective.batch)
        learner.update(data, whole)
        x = _finish_epoch(objective, learner)


@trainer("trainc", "sample rule")
def in_cycles(objective: Objective, x: Vector, param: struct) -> Steps:
    """One update for each sample, or each whole sequence, in the order given."""
    return _sample_by_sample(objective, x, np.arange)


@trainer("trainr", "sample rule")
@trainer("trainru", "sample rule")
def in_random_order(objective: Objective, x: Vector, param: struct) -> Steps:
    """As `trainc`, in a new random order each epoch."""
    return _sample_by_sample(objective, x, permutation)


@trainer("trains", "sample rule", passes=1)
def in_sequence(objective: Objective, x: Vector, param: struct) -> Steps:
    """One update for each time step, summed over its columns. This is what `adapt` does."""
    learner, data = learner_for(objective)
    order = range(data.inputs.shape[1] // objective.batch)
    outputs = np.empty((len(data.targets), 0))  # Only adapt wants them.
    while True:
        yield Step(x, objective.value(x))
        learner.run(data, objective.batch, order, outputs)
        x = _finish_epoch(objective, learner)


def _sample_by_sample(objective: Objective, x: Vector, order: Callable[[int], Indices]) -> Steps:
    learner, data = learner_for(objective)
    batch, outputs = objective.batch, np.empty((len(data.targets), 0))
    objective.meter.foresee(batch * learner.cost(1))
    while True:
        yield Step(x, objective.value(x))
        if data.inputs.shape[1] == batch:
            learner.run(data, 1, order(batch), outputs)
        else:
            for q in order(batch):
                sequence = data.part(slice(q, None, batch))
                objective.plan.simulator.remember(learner.x, sequence.inputs, 1)
                learner.update(sequence)
        x = _finish_epoch(objective, learner)


def _finish_epoch(objective: Objective, learner: Learner) -> Vector:
    objective.flops += 6.0 * len(learner.x) * objective.targets.shape[1]
    return objective.learning(learner.x.copy())
