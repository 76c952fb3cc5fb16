"""Size a network for its data, and give it starting weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.functions.initialisation import (
    WEIGHT_INITS,
    bounded,
    class_weights,
    nguyen_widrow,
    over_principal_components,
    rands,
)
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.language.arrays import Matrix
from nntoolbox.language.nargout import outputs
from nntoolbox.model.eras import ERAS
from nntoolbox.model.network import Network, require_network
from nntoolbox.model.parts import DATA_INITS
from nntoolbox.model.ports import Port
from nntoolbox.model.series import flat, is_missing, read_series
from nntoolbox.model.wiring import Key

__all__ = ["configure", "init", "revert"]


@outputs("net", must_use=True)
def init(net: Network, *, nargout: int = 1) -> tuple[Network]:
    """A copy of `net` with new starting weights, drawn from `rand`.

    Each layer's `initFcn` decides. ``'initnw'`` spreads the neurons over the inputs' ranges, and
    ``'initwb'`` leaves it to the weights. A weight with an `initFcn` of its own always gets it.

    Examples
    --------
    >>> net = newff([[-1, 1]], [3, 1], ["tansig", "purelin"])
    >>> net.LW[2, 1].initFcn = "initzero"
    >>> net = init(net)
    >>> abs(net.IW[1, 1]).T, net.LW[2, 1]
    (array([[4.2, 4.2, 4.2]]), array([[0., 0., 0.]]))
    """
    return (initialised(require_network(net, "init").copy()),)


def revert(net: Network) -> Network:
    """A copy of `net` with the weights of its last `init`, or new ones if its size has changed.

    Examples
    --------
    >>> net = newff([[0, 1]], [2, 1])
    >>> np.array_equal(getx(revert(setx(net, np.zeros(7)))), getx(net))
    True
    """
    net = require_network(net, "revert").copy()
    saved = {key: values.shape for key, values in net._revert.items()}
    if saved != {key: part._values.shape for key, part in net._weights.items()}:
        return initialised(net)
    net._assign(dict(net._revert))
    return net


def configure(net: Network, P: Any, T: Any = None) -> Network:
    """A copy of `net`, sized and scaled for inputs `P` and targets `T`, with new weights.

    ``configure(net, 'inputs', P)`` and ``configure(net, 'outputs', T)`` do one side only.

    Examples
    --------
    >>> net = configure(feedforwardnet(3), [[0, 1, 2], [5, 7, 6]], [1, 0, 1])
    >>> net.IW[1, 1].shape
    (3, 2)
    """
    net = require_network(net, "configure").copy()
    if isinstance(P, str):
        if P not in ("input", "inputs", "output", "outputs"):
            raise ValueError(f"configure takes data, or 'inputs' or 'outputs' first, not {P!r}.")
        P, T = (T, None) if P.startswith("input") else (None, T)
    for data, argument, ports in (P, "P", net._inputs), (T, "T", _targeted(net)):
        if ports and not is_missing(data):
            _configure_ports(net, ports, data, argument, [True] * len(ports))
    return initialised(net)


def configured(net: Network, P: Any, T: Any) -> Network:
    """`net` itself if it is ready to learn from this data, or else a copy that is."""
    ready = sized(net, P, T)
    if ready is net or all(w.size == net._weights[key].size for key, w in ready._weights.items()):
        return ready
    return initialised(ready)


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


def _targeted(net: Network) -> list[Any]:
    return [port for i, port in net._outputs.items() if i in net._targeted]


def _configure_ports(
    net: Network, ports: Sequence[Port], data: Any, argument: str, wanted: Sequence[bool]
) -> None:
    # Only a lone port, or a cell, can show what size each one should take.
    sizes = [0 if len(ports) == 1 or hasattr(data, "blocks") else port.size for port in ports]  # type: ignore[attr-defined]
    keep = ERAS[net.era].keeps_examples or any(
        w.initFcn in DATA_INITS for w in net._weights.values()
    )
    for port, block, chosen in zip(ports, read_series(data, argument, sizes), wanted, strict=True):
        if chosen:
            port._configure(flat(block), argument, keep)
    for i in net._outputs:
        # A softmax of one neuron is always 1. Its two-class form is logsig.
        if net._layers[i].transferFcn == "softmax" and net._layers[i].size == 1:
            net._layers[i].transferFcn = "logsig"


def initialised(net: Network) -> Network:
    """Give `net` itself new weights, and return it."""
    values: dict[Key, Matrix] = {}
    own: list[Key] = []
    for i, layer in enumerate(net._layers if net.initFcn else []):
        keys = [key for key, part in net._weights.items() if key.layer == i and part._values.size]
        chosen = [key for key in keys if net._weights[key].initFcn]
        if layer.initFcn == "initnw":
            values |= _spread(net, keys)
            own += chosen  # Drawn last, so that the other weights stay MATLAB's.
        else:
            values |= {key: _own_start(net, key) for key in chosen}
    net._assign(values | {key: _own_start(net, key) for key in own})
    net._revert = {key: part._values for key, part in net._weights.items()}
    return net


def _ranges(net: Network, key: Key) -> Matrix:
    """The range of the signal that each column of a matrix multiplies."""
    if key.kind == "b":
        return np.ones((1, 2))
    if key.kind == "IW":
        ranges = net._inputs[key.source].processedRange
    else:
        source = net._layers[key.source]
        ranges = np.tile(TRANSFERS[source.transferFcn].output_range, (source.size, 1))
    return np.tile(ranges, (net._weights[key].delays.size, 1))


def _own_start(net: Network, key: Key) -> Matrix:
    name = net._weights[key].initFcn
    if name in DATA_INITS:
        return _from_data(net, key, name)
    return WEIGHT_INITS[name](net._layers[key.layer].size, _ranges(net, key))


def _spread(net: Network, keys: list[Key]) -> dict[Key, Matrix]:
    """`initnw`: Nguyen and Widrow's start where it applies, and otherwise uniform draws."""
    weights = [key for key in keys if key.kind != "b"]
    if not weights:
        return {key: rands(net._layers[key.layer].size) for key in keys}
    layer = net._layers[keys[0].layer]
    ranges = [_ranges(net, key) for key in weights]
    active = TRANSFERS[layer.transferFcn].active_range
    plain = all(net._weights[key].weightFcn == "dotprod" for key in weights)
    biased = len(keys) > len(weights)
    if biased and plain and layer.netInputFcn == "netsum" and np.isfinite(active).all():
        matrix, bias = nguyen_widrow(layer.size, np.vstack(ranges), active)
    else:
        matrix, bias = rands(layer.size, sum(map(len, ranges))), rands(layer.size, int(biased))
    matrices = np.hsplit(matrix, np.cumsum([len(part) for part in ranges])[:-1])
    return dict(zip(keys, [*matrices, bias], strict=False))


def _from_data(net: Network, key: Key, name: str) -> Matrix:
    """`initsompc` looks at the example inputs, and `initlvq` at the example targets."""
    if name == "initlvq" and key.kind == "LW" and key.layer in net._outputs:
        targets = net._outputs[key.layer]._example
        shares = np.ones(net._layers[key.layer].size) if targets is None else (targets > 0).sum(1)
        return class_weights(net._source_size(key), shares)
    if name == "initsompc" and key.kind == "IW" and net._weights[key].delays.size == 1:
        port = net._inputs[key.source]
        data = bounded(port.processedRange) if port._example is None else port._apply(port._example)
        return over_principal_components(net._layers[key.layer].positions, np.nan_to_num(data))
    raise ValueError(
        f"{name} cannot initialise {key.spelt()}. Choose another initFcn, such as 'rands'."
    )
