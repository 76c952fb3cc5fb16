"""Give a network its starting weights."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.functions.initialisation import (
    WEIGHT_INITS,
    bounded,
    class_weights,
    nguyen_widrow,
    over_principal_components,
    principal_spread,
    uniform,
)
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.language.arrays import Matrix, as_count
from nntoolbox.language.nargout import outputs
from nntoolbox.model.base import require_network
from nntoolbox.model.internal import note_start
from nntoolbox.model.network import Network
from nntoolbox.model.parts import DATA_INITS
from nntoolbox.model.wiring import Key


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


def initlay(net: Network) -> Network:
    """A copy of `net` with each layer started by its own `initFcn`. This is what `init` calls.

    Examples
    --------
    >>> initlay(setx(newlin([[0, 1]], 1), [5, 5])).b[1]
    array([[0.]])
    """
    return _started(require_network(net, "initlay").copy(), _methods(net))


def initnw(net: Network, i: Any) -> Network:
    """A copy of `net` with the neurons of layer `i` spread over its inputs' ranges.

    This is Nguyen and Widrow's method. A layer with no bias, or whose transfer function is
    nowhere flat, gets uniform draws from [-1, 1] instead.

    Examples
    --------
    >>> abs(initnw(newff([[-1, 1]], [5, 1]), 1).IW[1, 1]).T
    array([[7., 7., 7., 7., 7.]])
    """
    return _layer_started(net, i, "initnw")


def initwb(net: Network, i: Any) -> Network:
    """A copy of `net` with each weight and bias of layer `i` started by its own `initFcn`.

    Examples
    --------
    >>> initwb(setx(newlin([[0, 1]], 1), [5, 5]), 1).b[1]
    array([[0.]])
    """
    return _layer_started(net, i, "initwb")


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


def initialised(net: Network) -> Network:
    """Give `net` itself new weights, which `revert` will go back to, and return it."""
    if net.initFcn:
        _started(net, _methods(net))
    note_start(net)
    return net


def restarted(net: Network) -> Network:
    """`net` itself, or a copy with starting values for the weights that a resize left at zero."""
    parts = net._weights.items()
    zeroed = [key for key, part in parts if part._zeroed and part.learn and part._values.size]
    methods = {key.layer: net._layers[key.layer].initFcn for key in zeroed if net.initFcn}
    for i in {key.layer for key in zeroed} - set(net._outputs):
        # Nothing says how a custom network starts, but hidden neurons at zero would never part.
        weights = [part for key, part in parts if key.layer == i and key.kind != "b"]
        if all(part._zeroed and not (net.initFcn and part.initFcn) for part in weights):
            methods[i] = "initnw"
    if not methods:
        return net
    drawn, net = _started(net.copy(), dict(sorted(methods.items()))), net.copy()
    net._assign({key: drawn._weights[key]._values for key in zeroed})
    return net


def _methods(net: Network) -> dict[int, str]:
    return {i: layer.initFcn for i, layer in enumerate(net._layers)}


def _layer_started(net: Network, i: Any, method: str) -> Network:
    count, number = require_network(net, method).numLayers, as_count(i, "The layer i", 1)
    if number > count:
        raise IndexError(f"This network has {count} layer(s), so there is no layer {number}.")
    return _started(net.copy(), {number - 1: method})


def _started(net: Network, methods: dict[int, str]) -> Network:
    """Give these layers of `net` itself new weights, each by 'initnw' or 'initwb'."""
    values: dict[Key, Matrix] = {}
    own: list[Key] = []
    for i, method in methods.items():
        keys = [key for key, part in net._weights.items() if key.layer == i and part._values.size]
        chosen = [key for key in keys if net._weights[key].initFcn]
        if method == "initnw":
            values |= _spread(net, keys)
            own += chosen  # Drawn last, so that the other weights stay MATLAB's.
        else:
            values |= {key: _own_start(net, key) for key in chosen}
    net._assign(values | {key: _own_start(net, key) for key in own})
    return net


def _own_start(net: Network, key: Key) -> Matrix:
    name = net._weights[key].initFcn
    if name in DATA_INITS:
        return _from_data(net, key, name)
    return WEIGHT_INITS[name](net._layers[key.layer].size, net._source_range(key))


def _spread(net: Network, keys: list[Key]) -> dict[Key, Matrix]:
    """`initnw`: Nguyen and Widrow's start where it applies, and otherwise uniform draws."""
    weights = [key for key in keys if key.kind != "b"]
    if not weights:
        return {}
    layer, parts = net._layers[keys[0].layer], net._weights
    active = TRANSFERS[layer.transferFcn].active_range
    plain = all(parts[key].weightFcn == "dotprod" for key in weights)
    biased, widths = len(keys) > len(weights), [parts[key]._values.shape[1] for key in weights]
    if biased and plain and layer.netInputFcn == "netsum" and math.isfinite(active[1] - active[0]):
        ranges = np.concatenate([net._source_range(key) for key in weights])
        matrix, bias = nguyen_widrow(layer.size, ranges, active)
    else:
        matrix, bias = uniform(layer.size, sum(widths)), uniform(layer.size, int(biased))
    ends = zip(widths, itertools.accumulate(widths), strict=True)
    return dict(zip(keys, [*(matrix[:, end - n : end] for n, end in ends), bias], strict=False))


def _from_data(net: Network, key: Key, name: str) -> Matrix:
    """`initsompc` looks at the example inputs, and `initlvq` at the example targets."""
    if name == "initlvq" and key.kind == "LW" and key.layer in net._outputs:
        targets = net._outputs[key.layer]._example
        shares = np.ones(net._layers[key.layer].size) if targets is None else (targets > 0).sum(1)
        return class_weights(net._source_size(key), shares)
    if name == "initsompc" and key.kind == "IW" and net._weights[key].delays.size == 1:
        return over_principal_components(net._layers[key.layer].positions, *_components(net, key))
    raise ValueError(
        f"{name} cannot initialise {key.spelt()}. Choose another initFcn, such as 'rands'."
    )


def _components(net: Network, key: Key) -> tuple[Matrix, Matrix]:
    """The centre and the axes of a map's inputs. A saved map has these in place of the inputs."""
    port, weight = net._inputs[key.source], net._weights[key]
    if port._example is not None:
        data = port._apply(port._example)
        complete = ~np.isnan(data).any(axis=0)
        data = data[:, complete] if complete.any() else np.nan_to_num(data)
        weight._components = principal_spread(data)
    if weight._components and len(weight._components[0]) == port.processedSize:
        return weight._components
    return principal_spread(bounded(port.processedRange))
