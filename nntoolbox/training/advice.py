"""Warn of set-ups that train without error, but not as their author meant."""

import numpy as np

from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.functions.transfer_registry import UNBOUNDED
from nntoolbox.language.arrays import Matrix
from nntoolbox.language.messages import warn
from nntoolbox.model.internal import defaults_of, layers_of, outputs_of, processed, steps_of
from nntoolbox.model.network import Network
from nntoolbox.model.parameters import idle_fields
from nntoolbox.model.plan import plan_of
from nntoolbox.model.series import split

RUNAWAY = 100  # An error that has grown this much is no passing bump.


def check_parameters(net: Network, by_rules: bool) -> None:
    """Name the fields of `trainParam` that the trainer will not read."""
    if idle := idle_fields(net.trainParam):
        if by_rules:
            instead = "Its rates are those of each weight: net.inputWeights[1, 1].learnParam.lr."
        else:
            instead = f"Its fields are: {', '.join(defaults_of(net.trainParam))}."
        warn(f"{net.trainFcn} does not use trainParam.{', '.join(idle)}. {instead}")


def check_target_range(net: Network, targets: Matrix) -> None:
    """Say so if an output layer cannot reach its targets."""
    functions = [TRANSFERS[layers_of(net)[i].transferFcn] for i in outputs_of(net)]
    if all(function.output_range == UNBOUNDED for function in functions):
        return
    parts = split(targets, plan_of(net).output_sizes)
    for (i, port), function, given in zip(outputs_of(net).items(), functions, parts, strict=True):
        low, high = function.output_range
        wanted = processed(port, given)
        least, most = (f.reduce(wanted, axis=None, initial=np.nan) for f in (np.fmin, np.fmax))
        if least < low - 1e-9 or most > high + 1e-9:
            cause = f"the targets run from {least:g} to {most:g}. Rescale them"
            if steps := steps_of(port):
                cause = (
                    f"{steps[-1][0]} turns the targets into {least:g} to {most:g}. "
                    f"Set net.outputs[{i + 1}].processFcns = []"
                )
            warn(
                f"Layer {i + 1} is {function.name}, whose output range is [{low:g}, {high:g}], but "
                f"{cause}, or set net.layers[{i + 1}].transferFcn = 'purelin'."
            )


def check_classes(net: Network, targets: Matrix) -> None:
    """Softmax and crossentropy are for probabilities."""
    for i, given in zip(outputs_of(net), split(targets, plan_of(net).output_sizes), strict=True):
        function = TRANSFERS[layers_of(net)[i].transferFcn]
        if function.name == "softmax" and (abs(given.sum(axis=0) - 1) > 0.01).any():
            warn(
                f"Layer {i + 1} is softmax, whose outputs sum to 1, but some columns of T do not. "
                f"Code classes by ind2vec, or set net.layers[{i + 1}].transferFcn = 'logsig' "
                "and net.performFcn = 'mse'."
            )
        elif net.performFcn == "crossentropy" and function.output_range == UNBOUNDED:
            warn(
                f"crossentropy needs outputs between 0 and 1, but layer {i + 1} is "
                f"{function.name}. Set net.layers[{i + 1}].transferFcn = 'softmax', or use mse."
            )


def report_lost(net: Network, count: int) -> None:
    """Say how many errors, or samples if there are no targets, NaN inputs have cost."""
    if not count:
        return
    what = "error(s) that they reach" if net.numTargets else "sample(s) that have them"
    remedy = "To use them, fill the gaps, or put 'fixunknowns' first in the input's processFcns."
    loop = " A feedback loop carries a NaN on to the end of its sequence."
    loop = loop if plan_of(net).graph.memory_taps else ""
    warn(f"The inputs have NaNs, so the {count} {what} are left out.{loop} {remedy}")


def check_symmetry(net: Network) -> None:
    """Hidden neurons that all start at zero get the same gradient, and stay alike."""
    plan = plan_of(net)
    for i, layer in enumerate(plan.graph.layers[: net.numLayers]):
        weights = plan.vector(net)[layer.weights]
        if i not in outputs_of(net) and layer.spec.size > 1 and weights.size and not weights.any():
            warn(
                f"Every weight of layer {i + 1} has been set to zero, so its neurons will learn "
                f"alike if at all. To draw them: net = initnw(net, {i + 1})"
            )


def check_divergence(net: Network, first: float, last: float, by_rules: bool) -> None:
    """Say so, and name the rate, if the error ran away."""
    rate = "lr" in defaults_of(net.trainParam) or by_rules
    if not np.isfinite(first):
        warn(f"Training diverged at once: the performance is {first:g}. Check the weights and T.")
    elif not np.isfinite(last) or (rate and last > RUNAWAY * first > 0):
        remedy = "Scale the data, for example with mapminmax."
        if rate:
            name = "each weight's learnParam.lr" if by_rules else "net.trainParam.lr"
            remedy = f"Lower {name}, or scale the data."
        warn(f"Training diverged: the performance went from {first:g} to {last:g}. {remedy}")
