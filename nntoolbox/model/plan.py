"""Translate a network into the engine's terms: a graph, and one flat vector of weights."""

import functools
from typing import Any

import numpy as np

from nntoolbox.engine.graph import Graph, LayerSpec, Link
from nntoolbox.engine.jobs import Simulator
from nntoolbox.functions.transfer import RELATIVE_RADBAS, TRANSFERS
from nntoolbox.functions.weight import NET_INPUTS, WEIGHT_FUNCTIONS
from nntoolbox.language.arrays import Indices, Matrix, Vector
from nntoolbox.model.base import AnyModel, Model
from nntoolbox.model.fitting import applied
from nntoolbox.model.ports import FOR_INPUTS_ONLY, Output
from nntoolbox.model.properties import frozen
from nntoolbox.model.wiring import Key


class Plan:
    """All that follows from a network's architecture alone. Copies of the network share it.

    The flat vector holds every matrix column by column, in the order of `getx`.
    """

    def __init__(self, net: Model) -> None:
        _require_runnable(net)
        self.spans = spans(net)
        specs = [_spec(net, i) for i in range(net.numLayers)]

        # Output processing is affine. Usually it scales each row, which the engine does in passing.
        # If it mixes or adds rows, it becomes one more layer, with weights that never learn.
        outputs, gains, offsets, self._constants = [], [], [], []
        for i, port in net._outputs.items():
            gain, offset = _reversal(port)
            if gain.shape[1] > 1 or port.size != net._layers[i].size:
                link = Link(True, i, (0,), WEIGHT_FUNCTIONS["dotprod"])
                specs.append(LayerSpec(port.size, TRANSFERS["purelin"], np.add, (link,), True))
                self._constants += [gain.ravel(order="F"), offset.ravel()]
                i, gain, offset = len(specs) - 1, np.ones(offset.shape), np.zeros(offset.shape)
            outputs.append(i)
            gains.append(gain)
            offsets.append(offset)
        scaled = any(port._settings for port in net._outputs.values())
        self.graph = Graph(
            [port.processedSize for port in net._inputs],
            specs,
            outputs,
            (np.vstack(gains), np.vstack(offsets)) if scaled else None,
            truncated=net.derivFcn == "staticderiv",
        )
        self.simulator = Simulator(self.graph)

        self.input_sizes = [port.size for port in net._inputs]
        self.output_sizes = [port.size for port in net._outputs.values()]
        self.has_target = [i in net._targeted for i in net._outputs]
        self.target_sizes = [port.size for i, port in net._outputs.items() if i in net._targeted]
        self.input_delays, self.layer_delays = net.numInputDelays, net.numLayerDelays
        free = learning(net)
        self.free = None if len(free) == self.graph.weight_count else free

        # A matrix with this many rows needs no more than its processing to enter the engine.
        static = len(self.graph.input_taps) == net.numInputs == 1
        static &= not (self.input_delays or self.layer_delays)
        self.direct_rows = self.input_sizes[0] if static else -1
        steps = [(port._steps, port._settings) for port in net._inputs]
        self.process = functools.partial(applied, *steps[0]) if static and steps[0][1] else None
        self.orders: dict[Any, Indices] = {}  # Of the weights in `getwb` and its kin.

    def vector(self, net: Model) -> Vector:
        """The flat weights of `net`, read-only."""
        if net._x is None:
            vars(net)["_x"] = frozen(flattened(net, *self._constants))
        return net._x  # type: ignore[return-value]


def with_weights(net: AnyModel, x: Vector) -> AnyModel:
    """A copy of `net` with these flat weights, which it takes over."""
    net = net.copy()
    vars(net)["_x"] = frozen(x)
    return net


def plan_of(net: Model) -> Plan:
    """The network's plan, which is kept until its architecture changes."""
    if net._plan is None:
        net._plan = Plan(net)
    return net._plan


def spans(net: Model) -> dict[Key, slice]:
    """Where each matrix lies in the flat vector."""
    found, start = {}, 0
    for key, part in net._weights.items():
        found[key] = slice(start, start + part._values.size)
        start = found[key].stop
    return found


def flattened(net: Model, *more: Vector) -> Vector:
    """Every weight and bias of `net`, and then any `more`."""
    parts = [part._values.ravel("F") for part in net._weights.values()]
    return np.concatenate([*parts, *more] or [np.empty(0)])


def learning(net: Model) -> Indices:
    """The places in the flat vector of the weights that are not frozen."""
    parts = net._weights.values()
    learns = np.array([part.learn for part in parts], bool)
    return np.flatnonzero(learns.repeat([part._values.size for part in parts]))


def matrix_places(net: Model) -> Indices:
    """The places in the flat vector of the weights that are not biases."""
    sizes = [part._values.size for part in net._weights.values()]
    return np.flatnonzero(np.array([key.kind != "b" for key in net._weights], bool).repeat(sizes))


def _require_runnable(net: Model) -> None:
    if not net._outputs:
        raise ValueError("This network has no output. Choose a layer: net.outputConnect[i] = 1")
    for i in set(net._targeted) - set(net._outputs):
        raise ValueError(f"Layer {i + 1} has a target, so it needs net.outputConnect[{i + 1}] = 1")
    for port in (*net._inputs, *net._outputs.values()):
        if not port.size:  # type: ignore[attr-defined]
            raise ValueError(
                f"{port._label} has size 0: the network has not seen data yet. "
                "Train it, or size it with net = configure(net, P, T)."
            )


def _spec(net: Model, i: int) -> LayerSpec:
    layer = net._layers[i]
    links = tuple(
        Link(key.kind == "LW", key.source, part._delays, WEIGHT_FUNCTIONS[part.weightFcn])
        for key, part in net._weights.items()
        if key.layer == i and key.kind != "b"
    )
    transfer, net_input = TRANSFERS[layer.transferFcn], NET_INPUTS[layer.netInputFcn]
    if transfer.name == "radbas" and _only_ratios_matter(net, i):
        transfer = RELATIVE_RADBAS
    return LayerSpec(layer.size, transfer, net_input, links, Key(i, "b", 0) in net._weights)


def _only_ratios_matter(net: Model, i: int) -> bool:
    """Whether all readers of layer `i` average or compare its outputs, as in newgrnn and newpnn."""

    def is_indifferent(key: Key) -> bool:
        weight, reader = net._weights[key], net._layers[key.layer]
        alone = sum(other.layer == key.layer for other in net._weights) == 1
        compares = weight.weightFcn == "dotprod" and reader.transferFcn == "compet" and alone
        return weight._delays == (0,) and (compares or weight.weightFcn == "normprod")

    readers = [key for key in net._weights if key.kind == "LW" and key.source == i]
    return i not in net._outputs and not net.numLayerDelays and all(map(is_indifferent, readers))


def _reversal(port: Output) -> tuple[Matrix, Matrix]:
    """The gain and offset of an output's processing. The gain is a column if it is diagonal."""
    size = port._layer.size
    if not port._settings:
        return np.ones((size, 1)), np.zeros((size, 1))
    for name in FOR_INPUTS_ONLY.intersection(port._steps):
        raise ValueError(f"{name} is for inputs; take it out of {port._label}.processFcns.")
    far = 2.0**40  # So that subtracting the offset loses none of the gain's digits.
    offset = port._reverse(np.zeros((size, 1)))
    gain = (port._reverse(far * np.eye(size)) - offset) / far
    diagonal = np.diagonal(gain)[:, None]
    if len(gain) == size and np.count_nonzero(gain) == np.count_nonzero(diagonal):
        return diagonal.copy(), offset
    return gain, offset
