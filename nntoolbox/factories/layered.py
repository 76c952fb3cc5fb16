"""What the factories of layered networks share, in the three forms that the toolbox has had."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.factories.custom import chain, has_two_columns, make_trainable, set_ranges, teach
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.language.arrays import as_counts, as_matrix, given_or, is_absent, reject_set
from nntoolbox.language.blocks import joined
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import warn
from nntoolbox.model.eras import ERAS, era_for
from nntoolbox.model.initialise import initialised
from nntoolbox.model.internal import fit_port, inputs_of, layers_of, weights_of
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
    else:
        transfers = _transfers(given["TF"], [*["tansig"] * len(sizes), output], may_be_short=True)
        sizes = [*sizes, 0]
    if delays:
        wire = _bound(wire, [given[delay] for delay in delays])
    era = era_for("v4" if by_ranges else "v6").name
    net = _skeleton(era, name, tuple(sizes), transfers, wire, processes=not by_ranges).copy()
    net.trainFcn = given_or(given["BTF"], trainFcn)
    if not is_absent(given["BLF"]):
        teach(weights_of(net).values(), "", given["BLF"])
    if not is_absent(given["PF"]):
        net.performFcn = given["PF"]

    if by_ranges:
        _size_by_ranges(net, given["PR"])
    else:
        _choose_processing(net, given["IPF"], given["OPF"], given["DDF"])
        _size_by_data(net, given["P"], given["T"])
    return initialised(net)


def _bound(wire: Wire, delays: Sequence[Any]) -> Wire:
    return lambda net: wire(net, *delays)


def unsized(name: str, hidden: Any, trainFcn: Any, wire: Wire = leave_as_chain) -> Network:
    """The late form, which takes its sizes and its first weights when it first sees data."""
    sizes = [] if is_absent(hidden) else as_counts(hidden, "the hidden layer sizes", 1)
    net = _late_skeleton(era_for("late").name, name, tuple(sizes), wire).copy()
    net.trainFcn = trainFcn
    return net


# Searches ask for the same architecture again and again, and a copy costs far less than wiring.
@functools.lru_cache(64)
def _skeleton(
    era: str,
    name: str,
    sizes: tuple[int, ...],
    transfers: tuple[str, ...],
    wire: Wire,
    processes: bool,
) -> Network:
    """A network with the default functions and no data, to be copied."""
    net = chain(era, name, sizes, transfers)
    wire(net)
    for layer in layers_of(net):
        layer.initFcn = "initnw"
    teach(weights_of(net).values(), "", "learngdm")
    make_trainable(net, "")
    if processes:
        _choose_processing(net, ERAS[era].input_processing, OUTPUT_PROCESSING, "dividerand")
    return net.copy()


@functools.lru_cache(64)
def _late_skeleton(era: str, name: str, hidden: tuple[int, ...], wire: Wire) -> Network:
    transfers = (*["tansig"] * len(hidden), "purelin")
    net = _skeleton(era, name, (*hidden, 0), transfers, wire, processes=True).copy()
    for i, layer in enumerate(layers_of(net)[:-1], 1):
        layer.name = "Hidden" if len(hidden) == 1 else f"Hidden {i}"
    layers_of(net)[-1].name = "Output"
    net.plotFcns = [*PLOTS, "plotregression"]
    if net.numInputDelays or net.numLayerDelays:
        net.divideMode = "time"
        net.plotFcns = [*net.plotFcns, "plotresponse", "ploterrcorr", "plotinerrcorr"]
    return net.copy()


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


def _transfers(given: Any, defaults: list[str], may_be_short: bool) -> tuple[str, ...]:
    names = [given] if callable(given) else as_items(given, "The list of transfer functions")
    counts = f"There are {len(defaults)} layer(s) but {len(names)} transfer function(s)"
    if len(names) > len(defaults):
        warn(f"{counts}. As in MATLAB, the first {len(defaults)} are used.")
    elif names and len(names) < len(defaults) and not may_be_short:
        raise ValueError(f"{counts}. Name one for each layer, the output layer included.")
    chosen = enumerate([*names, *defaults[len(names) :]][: len(defaults)], 1)
    return tuple(TRANSFERS.name_of(each, f"net.layers[{i}].transferFcn") for i, each in chosen)


def _choose_processing(net: Network, inputs: Any, outputs: Any, divideFcn: Any) -> None:
    """None leaves things as they are. An empty argument asks for nothing, as no other can."""
    for port in inputs_of(net) if inputs is not None else ():
        port.processFcns = inputs
    if outputs is not None:
        net.output.processFcns = outputs
    if divideFcn is not None:
        net.divideFcn = divideFcn


def _size_by_ranges(net: Network, PR: Any) -> None:
    both = isinstance(PR, cell) and len(PR) == net.numInputs == 2
    set_ranges(net, PR[1] if both else PR)
    if net.numInputs == 2:  # The second is the output, fed back.
        set_ranges(net, PR[2] if both else np.tile([-1, 1], (net.output.size, 1)), 1)


def _size_by_data(net: Network, P: Any, T: Any) -> None:
    keep, targets = ERAS[net.era].keeps_examples, joined(T, "T")
    if isinstance(P, cell) and P.shape[0] == net.numInputs == 2:
        P = P[1, :]
    fit_port(inputs_of(net)[0], joined(P, "P"), "P", keep)
    for port in (*inputs_of(net)[1:], net.output):
        fit_port(port, targets, "T", keep)
