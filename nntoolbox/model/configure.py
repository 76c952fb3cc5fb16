"""Size and scale a network for its data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_counts, as_matrix, is_absent
from nntoolbox.language.blocks import side_by_side
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import dimensions, warn
from nntoolbox.language.nargout import outputs
from nntoolbox.model.base import require_network
from nntoolbox.model.eras import ERAS
from nntoolbox.model.initialise import initialised, restarted
from nntoolbox.model.network import Network
from nntoolbox.model.parts import DATA_INITS
from nntoolbox.model.plan import flattened
from nntoolbox.model.ports import Input, Output
from nntoolbox.model.series import is_missing, read_series

FEW_ROWS = 15


def configure(net: Network, P: Any, T: Any = None, i: Any = None) -> Network:
    """A copy of `net`, sized and scaled for inputs `P` and targets `T`, with new weights.

    ``configure(net, 'inputs', P)`` and ``configure(net, 'outputs', T)`` do one side only.
    ``configure(net, 'inputs', P, i)`` does only the inputs `i`, and likewise for outputs.

    Examples
    --------
    >>> net = configure(feedforwardnet(3), [[0, 1, 2], [5, 7, 6]], [1, 0, 1])
    >>> net.IW[1, 1].shape
    (3, 2)
    """
    net = require_network(net, "configure").copy()
    sides: list[tuple[Any, str, Sequence[Input | Output]]]
    if isinstance(P, str):
        ports = _chosen(net, P, i)
        every = len(_chosen(net, P, None))
        if isinstance(T, cell) and T.shape[0] == every and len(ports) != every:
            T = T[as_matrix(i, "i"), :]  # The data are those of all the ports.
        sides = [(T, "P" if P.startswith("input") else "T", ports)]
    elif is_absent(i):
        sides = [(P, "P", net._inputs), (T, "T", _targeted(net))]
    else:
        raise TypeError("Call configure(net, P, T), or configure(net, 'inputs', P, i).")
    for data, argument, ports in sides:
        if ports and not is_missing(data):
            _configure_ports(net, ports, data, argument, [True] * len(ports))
    return initialised(net)


def _chosen(net: Network, side: Any, i: Any) -> Sequence[Input | Output]:
    """The inputs or outputs with the numbers `i`, or all of them."""
    if not (isinstance(side, str) and side in ("input", "inputs", "output", "outputs")):
        raise ValueError(f"Name the side as 'inputs' or 'outputs', not {side!r}.")
    ports: Sequence[Input | Output] = net._inputs if side.startswith("input") else _targeted(net)
    if is_absent(i):
        return ports
    numbers = as_counts(i, "i", 1)
    if max(numbers, default=0) > len(ports):
        raise IndexError(f"i goes up to {max(numbers)}, but there are only {len(ports)} {side}.")
    return [ports[number - 1] for number in numbers]


def unconfigure(net: Network, side: Any = None, i: Any = None) -> Network:
    """A copy of `net` that takes its sizes and scaling from the next data that it sees.

    ``unconfigure(net, 'inputs', i)`` and ``unconfigure(net, 'outputs', i)`` do only those.

    Examples
    --------
    >>> unconfigure(configure(fitnet(3), [0, 1], [0, 1])).IW[1, 1].shape
    (3, 0)
    """
    net = require_network(net, "unconfigure").copy()
    for port in [*net._inputs, *_targeted(net)] if side is None else _chosen(net, side, i):
        port._forget()
        if isinstance(port, Output):
            port._layer.size = 0
    return net


@outputs("flag", "inputflags", "outputflags")
def isconfigured(net: Network, *, nargout: int = 1) -> tuple[Any, ...]:
    """Whether every input and output has a size, and then whether each one has.

    Examples
    --------
    >>> isconfigured(fitnet()), isconfigured(configure(fitnet(), [0, 1], [0, 1]))
    (False, True)
    """
    inputs = [port.size > 0 for port in require_network(net, "isconfigured")._inputs]
    given = [port.size > 0 for port in net._outputs.values()]
    return all(inputs + given), np.array([inputs], bool).T, np.array([given], bool)


def configured(net: Network, P: Any, T: Any) -> Network:
    """`net` itself if it is ready to learn from this data, or else a copy that is."""
    ready = sized(net, P, T)
    if ready is net:
        return restarted(net)
    resized = any(part.size != net._weights[key].size for key, part in ready._weights.items())
    _check_orientation(ready, P, T)
    return restarted(initialised(ready) if resized or not flattened(net).any() else ready)


def _check_orientation(net: Network, P: Any, T: Any) -> None:
    """With as many inputs as outputs, samples in rows would pass for a huge network."""
    if len(net._inputs) == len(net._outputs) == 1 and not (
        isinstance(P, cell) or isinstance(T, cell)
    ):
        shape = np.shape(P)
        tall = len(shape) == 2 and shape[1] > 1 and shape[0] > max(4 * shape[1], FEW_ROWS)
        if tall and shape == np.shape(T) and not np.array_equal(P, T):
            warn(
                f"P and T are {dimensions(shape)}, which is {shape[1]} samples of {shape[0]} "
                "inputs and outputs. If their rows are the samples, transpose P and T."
            )


def sized(net: Network, P: Any, T: Any) -> Network:
    """As `configured`, but draw no weights."""
    inputs = [port._provisional or not port.size for port in net._inputs]
    targets = [port._awaits_data for port in _targeted(net)]
    if not any(inputs + targets):
        return net
    net = net.copy()
    if any(inputs):
        _configure_ports(net, net._inputs, P, "P", inputs)
    if any(targets):
        if is_missing(T):
            raise ValueError("This network takes its output size from the targets: pass T as well.")
        _configure_ports(net, _targeted(net), T, "T", targets)
    return net


def _targeted(net: Network) -> list[Output]:
    return [port for i, port in net._outputs.items() if i in net._targeted]


def _configure_ports(
    net: Network, ports: Sequence[Input | Output], data: Any, argument: str, wanted: Sequence[bool]
) -> None:
    # Only a lone port, or a cell, can show what size each one should take.
    sizes = [0 if len(ports) == 1 or isinstance(data, cell) else port.size for port in ports]
    keep = ERAS[net.era].keeps_examples or any(
        w.initFcn in DATA_INITS for w in net._weights.values()
    )
    for port, block, chosen in zip(ports, read_series(data, argument, sizes), wanted, strict=True):
        if chosen and isinstance(port, Output) and port._layer.transferFcn == "softmax":
            _configure_classes(port, side_by_side(block), keep)
        elif chosen:
            port._configure(side_by_side(block), argument, keep)


def _configure_classes(port: Output, targets: Matrix, keep: bool) -> None:
    """A softmax layer gives probabilities."""
    for step, param in zip(port._steps, port._params, strict=True):
        if step == "mapminmax":  # The scripts that nprtool writes ask for this step.
            param.ymin = max(param.ymin, 0)
    port._configure(targets, "T", keep)
    if port._layer.size == 1:  # A softmax of one neuron is always 1. Its two-class form is logsig.
        port._layer.transferFcn = "logsig"
