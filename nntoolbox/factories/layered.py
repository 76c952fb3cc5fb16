"""What the factories of layered networks share, in the three forms that the toolbox has had."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.factories.custom import chain, has_two_columns, make_trainable, set_ranges, teach
from nntoolbox.functions.trainers import TRAINERS
from nntoolbox.language.arrays import as_counts, as_matrix, given_or, is_absent, reject_set
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import warn
from nntoolbox.language.sequences import joined
from nntoolbox.model.eras import ERAS
from nntoolbox.model.initialise import initialised
from nntoolbox.model.network import Network
from nntoolbox.model.ports import as_items

# Adds connections or delays to a chain, given the factory's delay arguments.
Wire = Callable[..., None]

OUTPUT_PROCESSING = ("removeconstantrows", "mapminmax")
FUNCTIONS = ("TF", "BTF", "BLF", "PF")
PLOTS = ("plotperform", "plottrainstate", "ploterrhist")


def leave_as_chain(net: Network) -> None:
    """The wiring of a plain feed-forward network."""


def from_arguments(
    factory: str,
    args: Sequence[Any],
    name: str,
    wire: Wire = leave_as_chain,
    delays: Sequence[str] = (),
    trainFcn: str = "trainlm",
    output: str = "purelin",
) -> Network:
    """Serve ``factory(PR, *delays, S, TF, ..)`` and ``factory(P, T, *delays, S, TF, ..)``."""
    range_form = ("PR", *delays, "S", *FUNCTIONS)
    data_form = ("P", "T", *delays, "S", *FUNCTIONS, "IPF", "OPF", "DDF")
    numbers = len(delays) + 2
    by_ranges = len(args) >= numbers and _is_range_form(args, numbers)
    names = range_form if by_ranges else data_form
    if not 2 <= len(args) <= len(names):
        raise TypeError(
            f"Call {factory}({', '.join(range_form)}) or {factory}({', '.join(data_form)}). "
            "Those from TF on may be left out."
        )
    given = dict.fromkeys(data_form) | dict(zip(names, args, strict=False))

    sizes = [] if is_absent(given["S"]) else as_counts(given["S"], "the layer sizes", 1)
    if by_ranges:
        if not sizes:
            raise ValueError(f"{factory} needs the size of each layer, such as [5, 1].")
        transfers = _transfers(given["TF"], ["tansig"] * len(sizes), may_be_short=False)
        net = chain("v4", name, sizes, transfers)
    else:
        transfers = _transfers(given["TF"], [*["tansig"] * len(sizes), output], may_be_short=True)
        net = chain("v6", name, [*sizes, 0], transfers)
    wire(net, *(given[delay] for delay in delays))
    _make_backpropagating(net, given_or(given["BTF"], trainFcn), given["BLF"], given["PF"])

    if by_ranges:
        _size_by_ranges(net, given["PR"])
    else:
        _add_processing(net, given["IPF"], given["OPF"], given["DDF"])
        _size_by_data(net, given["P"], given["T"])
    return initialised(net)


def unsized(name: str, hidden: Any, trainFcn: Any, wire: Wire = leave_as_chain) -> Network:
    """The late form, which takes its sizes and its first weights when it first sees data."""
    sizes = [] if is_absent(hidden) else as_counts(hidden, "the hidden layer sizes", 1)
    net = chain("late", name, [*sizes, 0], [*["tansig"] * len(sizes), "purelin"])
    wire(net)
    _make_backpropagating(net, trainFcn, None, None)
    _add_processing(net, None, None, None)
    for i, layer in enumerate(net._layers, 1):
        layer.name = "Output" if i > len(sizes) else "Hidden" if len(sizes) == 1 else f"Hidden {i}"
    net.plotFcns = [*PLOTS, "plotregression"]
    if net.numInputDelays or net.numLayerDelays:
        net.divideMode = "time"
        net.plotFcns = [*net.plotFcns, "plotresponse", "ploterrcorr", "plotinerrcorr"]
    return net


def _is_range_form(args: Sequence[Any], numbers: int) -> bool:
    """The range form has one number fewer before its names. With no names, the shapes decide."""
    if len(args) > numbers:
        reject_set(args[numbers], "The list of transfer functions")
        listed = isinstance(args[numbers], list | tuple | cell)
        items = list(args[numbers]) if listed else [args[numbers]]
        following = args[numbers + 1] if len(args) > numbers + 1 else None
        if not items:  # [] stands for the default TF if the trainer comes next.
            return isinstance(following, str) and following in TRAINERS
        return any(isinstance(item, str) or callable(item) for item in items)
    if isinstance(args[-1], cell) or not has_two_columns(args[0]):
        return False
    sizes = as_matrix(args[-1], "The layer sizes")
    return len(sizes) == 1 and bool(np.all((sizes >= 1) & (sizes == np.floor(sizes))))


def _transfers(given: Any, defaults: list[str], may_be_short: bool) -> list[Any]:
    names = [given] if callable(given) else as_items(given, "The list of transfer functions")
    counts = f"There are {len(defaults)} layer(s) but {len(names)} transfer function(s)"
    if len(names) > len(defaults):
        warn(f"{counts}. As in MATLAB, the first {len(defaults)} are used.")
    elif names and len(names) < len(defaults) and not may_be_short:
        raise ValueError(f"{counts}. Name one for each layer, the output layer included.")
    return [*names, *defaults[len(names) :]][: len(defaults)]


def _make_backpropagating(net: Network, trainFcn: Any, learnFcn: Any, performFcn: Any) -> None:
    for layer in net._layers:
        layer.initFcn = "initnw"
    teach(net._weights.values(), "", given_or(learnFcn, "learngdm"))
    make_trainable(net, trainFcn, given_or(performFcn, "mse"))


def _add_processing(net: Network, inputs: Any, outputs: Any, divideFcn: Any) -> None:
    """Here an empty argument means none, as it is the only way to ask for that."""
    for port in net._inputs:
        port.processFcns = ERAS[net.era].input_processing if inputs is None else inputs
    net.output.processFcns = OUTPUT_PROCESSING if outputs is None else outputs
    net.divideFcn = "dividerand" if divideFcn is None else divideFcn


def _size_by_ranges(net: Network, PR: Any) -> None:
    both = isinstance(PR, cell) and len(PR) == net.numInputs == 2
    set_ranges(net, PR[1] if both else PR)
    if net.numInputs == 2:  # The second is the output, fed back.
        set_ranges(net, PR[2] if both else np.tile([-1, 1], (net.output.size, 1)), 1)


def _size_by_data(net: Network, P: Any, T: Any) -> None:
    keep, targets = ERAS[net.era].keeps_examples, joined(T, "T")
    if isinstance(P, cell) and P.shape[0] == net.numInputs == 2:
        P = P[1, :]
    net._inputs[0]._configure(joined(P, "P"), "P", keep)
    for port in (*net._inputs[1:], net.output):
        port._configure(targets, "T", keep)
