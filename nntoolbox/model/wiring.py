"""The architecture of a network: its inputs, layers and connections, and the weights on them."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

import numpy as np

from nntoolbox.language.arrays import Matrix, Vector, as_count, is_absent
from nntoolbox.language.cells import EMPTY, cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.model.parts import Bias, Layer, Learnable, Weight
from nntoolbox.model.ports import Input, Output
from nntoolbox.model.properties import Part, frozen
from nntoolbox.model.sleep import subobjects
from nntoolbox.model.views import Connections, Place, Slots, Weights, read_connections

Kind = Literal["IW", "LW", "b"]
MOST_PARTS = 1000  # Inputs, or layers.

CONNECT = {"IW": "inputConnect", "LW": "layerConnect", "b": "biasConnect"}
SUBOBJECTS = {"IW": "inputWeights", "LW": "layerWeights", "b": "biases"}


class Key(NamedTuple):
    """A weight matrix or bias, counting from 0. Keys sort into the order of `getx`."""

    layer: int
    kind: Kind
    source: int

    def spelt(self, name: str = "") -> str:
        """How a user names it, or the same place in property `name`."""
        index = f"{self.layer + 1}" + (f", {self.source + 1}" if self.kind != "b" else "")
        return f"net.{name or self.kind}[{index}]"


def _connect_property(kind: Kind, doc: str) -> Any:
    def get(net: "Wiring") -> Connections:
        return net._flags(CONNECT[kind], net._grid(kind), net._of_kind(kind))

    def put(net: "Wiring", value: Any) -> None:
        places = read_connections(value, net._grid(kind), f"net.{CONNECT[kind]}")
        weights = {key: part for key, part in net._weights.items() if key.kind != kind}
        for key in (Key(i, kind, j) for i, j in places):
            new = (Bias if kind == "b" else Weight)(net, key.spelt(SUBOBJECTS[kind]))
            weights[key] = net._weights.get(key, new)
        net._commit("_weights", dict(sorted(weights.items())))

    return property(get, put, doc=doc)


def _subobjects_property(kind: Kind, doc: str) -> Any:
    def get(net: "Wiring") -> Slots:
        return Slots(f"net.{SUBOBJECTS[kind]}", net._grid(kind), net._of_kind(kind))

    return property(get, doc=doc)


def _values_property(kind: Kind, doc: str) -> Any:
    def get(net: "Wiring") -> Slots:
        def assign(place: Place, value: Any) -> Learnable | None:
            key = Key(place[0], kind, place[1])
            net._assign({key: value})
            return net._weights.get(key)

        return Weights(f"net.{kind}", net._grid(kind), net._of_kind(kind), assign)

    def put(net: "Wiring", value: Any) -> None:
        net._assign(net._read_cell(kind, value))

    return property(get, put, doc=doc)


class Wiring(Part):
    """The half of `Network` that says what is connected to what."""

    _inputs: list[Input] = subobjects()  # type: ignore[assignment]
    _layers: list[Layer] = subobjects()  # type: ignore[assignment]
    _outputs: dict[int, Output] = subobjects()  # type: ignore[assignment]
    _targets: list[int] | None  # None: wherever there is an output, as from version 6 on.
    _weights: dict[Key, Any] = subobjects()  # type: ignore[assignment]
    _plan: Any = None  # The engine's view, until the architecture changes.
    _x: Vector | None = None  # The engine's weights, until one of them changes.

    def __init__(self) -> None:
        super().__init__("net")
        vars(self).update(_inputs=[], _layers=[], _outputs={}, _targets=None, _weights={})

    @property
    def numInputs(self) -> int:
        """The number of input vectors, usually 1. It is not the number of their elements."""
        return len(self._inputs)

    @numInputs.setter
    def numInputs(self, value: Any) -> None:
        self._recount("inputs", self._inputs, Input, value)

    @property
    def numLayers(self) -> int:
        """The number of layers, the output layer included."""
        return len(self._layers)

    @numLayers.setter
    def numLayers(self, value: Any) -> None:
        self._recount("layers", self._layers, Layer, value)

    biasConnect: Any = _connect_property("b", "Which layers have a bias.")
    inputConnect: Any = _connect_property("IW", "[i, j]: whether input j feeds layer i.")
    layerConnect: Any = _connect_property("LW", "[i, j]: whether layer j feeds layer i.")

    @property
    def outputConnect(self) -> Connections:
        """Which layers give an output."""
        return self._flags("outputConnect", (1, self.numLayers), [(0, i) for i in self._outputs])

    @outputConnect.setter
    def outputConnect(self, value: Any) -> None:
        places = read_connections(value, (1, self.numLayers), "net.outputConnect")
        self._commit("_outputs", {i: self._outputs.get(i, Output(self, i)) for _, i in places})

    @property
    def targetConnect(self) -> Connections:
        """Which layers have a target. Until it is set, those that give an output."""
        return self._flags("targetConnect", (1, self.numLayers), [(0, i) for i in self._targeted])

    @targetConnect.setter
    def targetConnect(self, value: Any) -> None:
        places = read_connections(value, (1, self.numLayers), "net.targetConnect")
        self._commit("_targets", [i for _, i in places])

    @property
    def numOutputs(self) -> int:
        """The number of layers that give an output."""
        return len(self._outputs)

    @property
    def numTargets(self) -> int:
        """The number of layers that have a target."""
        return len(self._targeted)

    @property
    def numInputDelays(self) -> int:
        """The longest delay on an input: the number of steps in `Pi`."""
        return max((part._delays[-1] for part in self._of_kind("IW").values()), default=0)

    @property
    def numLayerDelays(self) -> int:
        """The longest delay between layers: the number of steps in `Ai`."""
        return max((part._delays[-1] for part in self._of_kind("LW").values()), default=0)

    @property
    def numFeedbackDelays(self) -> int:
        """The most steps by which an output runs ahead of its targets, as after `removedelay`."""
        return max([0, *(output.feedbackDelay for output in self._outputs.values())])

    @property
    def numWeightElements(self) -> int:
        """The number of weights and biases."""
        return sum(part._values.size for part in self._weights.values())

    @property
    def inputs(self) -> cell:
        """The subobject of each input."""
        return Slots("net.inputs", (self.numInputs, 1), _column(self._inputs))

    @property
    def layers(self) -> cell:
        """The subobject of each layer."""
        return Slots("net.layers", (self.numLayers, 1), _column(self._layers))

    @property
    def outputs(self) -> cell:
        """The subobject of each output, indexed by its layer."""
        places = {(0, i): output for i, output in self._outputs.items()}
        return Slots("net.outputs", (1, self.numLayers), places)

    @property
    def targets(self) -> cell:
        """The outputs that have a target, indexed by their layer."""
        places = {(0, i): output for i, output in self._outputs.items() if i in self._targeted}
        return Slots("net.targets", (1, self.numLayers), places)

    @property
    def input(self) -> Input:
        """The only input."""
        return _only(self._inputs, "input")

    @property
    def output(self) -> Output:
        """The only output."""
        return _only(list(self._outputs.values()), "output")

    biases: cell = _subobjects_property("b", "The subobject of each bias.")
    inputWeights: cell = _subobjects_property("IW", "The subobject of each input weight matrix.")
    layerWeights: cell = _subobjects_property("LW", "The subobject of each layer weight matrix.")
    IW: cell = _values_property("IW", "[i, j]: the weights to layer i from input j.")
    LW: cell = _values_property("LW", "[i, j]: the weights to layer i from layer j.")
    b: cell = _values_property("b", "[i]: the bias of layer i, a column.")

    @property
    def _targeted(self) -> list[int]:
        return list(self._outputs) if self._targets is None else self._targets

    def _grid(self, kind: Kind) -> Place:
        sources = 1 if kind == "b" else len(self._inputs if kind == "IW" else self._layers)
        return len(self._layers), sources

    def _of_kind(self, kind: Kind) -> dict[Place, Any]:
        return {(k.layer, k.source): part for k, part in self._weights.items() if k.kind == kind}

    def _flags(self, name: str, shape: Place, places: Iterable[Place]) -> Connections:
        flags = np.zeros(shape, bool)
        for place in places:
            flags[place] = True
        return Connections(self, name, flags)

    def _recount(self, name: str, parts: list[Any], new: Callable[..., Part], value: Any) -> None:
        count = as_count(value, f"net.num{name.title()}")
        if count > MOST_PARTS:
            raise ValueError(
                f"A network has at most {MOST_PARTS} {name}, not {count}. "
                f"To set the number of elements in one of them: net.{name}[1].size = {count}"
            )
        parts += [new(self, f"net.{name}[{k + 1}]") for k in range(len(parts), count)]
        counts = {"inputs": self.numInputs, "layers": self.numLayers, name: count}
        self._keep(list(range(counts["inputs"])), list(range(counts["layers"])))

    def _source_size(self, key: Key) -> int:
        if key.kind == "IW":
            return self._inputs[key.source].processedSize
        return self._layers[key.source].size

    def _source_range(self, key: Key) -> Matrix:
        """The range of the signal that each column of a matrix multiplies."""
        if key.kind == "b":
            return np.ones((1, 2))
        if key.kind == "IW":
            ranges = self._inputs[key.source].processedRange
        else:
            ranges = self._layers[key.source].range
        taps = self._weights[key].delays.size
        return ranges if taps == 1 else np.tile(ranges, (taps, 1))

    def _keep(self, inputs: list[int], layers: list[int]) -> None:
        """Remove all but these inputs and layers, and number them afresh in this order."""
        sources = {"IW": inputs, "LW": layers, "b": [0]}
        weights = {
            Key(layers.index(key.layer), key.kind, sources[key.kind].index(key.source)): part
            for key, part in self._weights.items()
            if key.layer in layers and key.source in sources[key.kind]
        }
        self._weights = dict(sorted(weights.items()))
        self._inputs = [self._inputs[j] for j in inputs]
        self._layers = [self._layers[i] for i in layers]
        self._outputs = {layers.index(i): port for i, port in self._outputs.items() if i in layers}
        self._targets = self._targets and [layers.index(i) for i in self._targets if i in layers]

        for key, part in self._weights.items():
            part._label = key.spelt(SUBOBJECTS[key.kind])
        for i, layer in enumerate(self._layers, 1):
            layer._label = f"net.layers[{i}]"
        for j, port in enumerate(self._inputs, 1):
            source = _renumbered(port.feedbackOutput, layers)
            vars(port).update(_label=f"net.inputs[{j}]", feedbackOutput=source)
        for i, output in self._outputs.items():
            fed = _renumbered(output.feedbackInput, inputs)
            vars(output).update(_label=f"net.outputs[{i + 1}]", _index=i, feedbackInput=fed)
            if output.feedbackMode == "open" and not fed:
                vars(output)["feedbackMode"] = "none"
        self._restructure()

    def _restructure(self) -> None:
        """Bring every matrix to the size that the architecture asks for. A resized one is zero."""
        resized: dict[Learnable, Place] = {}
        for key, part in self._weights.items():
            columns = 1 if key.kind == "b" else self._source_size(key) * part.delays.size
            if part._values.shape != (shape := (self._layers[key.layer].size, columns)):
                resized[part] = shape
        if resized:
            count = sum(float(rows) * max(columns, 1) for rows, columns in resized.values())
            require_memory(32 * count, f"A network of {count:g} weights", "Use smaller layers.")
        for part, shape in resized.items():
            # A new connection is meant to start at zero.
            vars(part).update(_zeroed=part._values is not EMPTY, _values=frozen(np.zeros(shape)))
        for output in self._outputs.values():
            output._follow_layer()
        vars(self).update(_plan=None, _x=None)

    def _changed(self, name: str) -> None:
        self._restructure()

    def _read_cell(self, kind: Kind, value: Any) -> dict[Key, Any]:
        """The items of a whole new `IW`, `LW` or `b`."""
        if not isinstance(value, cell) or (
            value.shape != self._grid(kind) and (len(value) or 0 not in self._grid(kind))
        ):
            raise ValueError(
                f"net.{kind} must be a {dimensions(self._grid(kind))} cell. "
                f"To set one matrix: {Key(0, kind, 0).spelt()} = ..."
            )
        return {Key(i, kind, j): item for (i, j), item in np.ndenumerate(value.items)}

    def _checked(self, values: dict[Key, Any]) -> dict[Key, Matrix]:
        checked, parts = {}, self._weights
        for key, value in values.items():
            if key in parts:
                checked[key] = parts[key]._checked(value, key.spelt)
            elif not is_absent(value):
                raise ValueError(
                    f"{key.spelt()} is not connected. First: {key.spelt(CONNECT[key.kind])} = 1"
                )
        return checked

    def _assign(self, values: dict[Key, Any]) -> None:
        """Set all of these matrices or, if one does not fit, none."""
        for key, checked in self._checked(values).items():
            vars(self._weights[key]).update(_values=checked, _zeroed=False)
        vars(self)["_x"] = None


def _renumbered(number: int | None, kept: list[int]) -> int | None:
    return kept.index(number - 1) + 1 if number and number - 1 in kept else None


def _column(parts: Iterable[Part]) -> dict[Place, Part]:
    return {(k, 0): part for k, part in enumerate(parts)}


def _only(parts: list[Any], name: str) -> Any:
    if len(parts) != 1:
        raise AttributeError(f"This network has {len(parts)} {name}s. Name one: net.{name}s[1].")
    return parts[0]
