"""What other packages may know of a network beyond MATLAB's properties.

Those are cells that count from 1, are built at each use, and check whatever is assigned. Here
everything counts from 0, and the collections are the network's own: read them, and change their
items through their properties. ruff keeps other packages from using any private name.
"""

from collections.abc import Mapping
from typing import Any

from nntoolbox.language.arrays import Matrix
from nntoolbox.language.structs import struct
from nntoolbox.model.base import Model
from nntoolbox.model.parts import Layer, Learnable, Weight
from nntoolbox.model.ports import Input, Output, Port
from nntoolbox.model.properties import Part
from nntoolbox.model.wiring import Key

# The parts of a network


def inputs_of(net: Model) -> list[Input]:
    """Its inputs."""
    return net._inputs


def layers_of(net: Model) -> list[Layer]:
    """Its layers."""
    return net._layers


def outputs_of(net: Model) -> dict[int, Output]:
    """Its outputs, by their layer."""
    return net._outputs


def weights_of(net: Model) -> dict[Key, Any]:
    """Each `Weight` and `Bias`, in the order of `getx`."""
    return net._weights


def keep_parts(net: Model, inputs: list[int], layers: list[int]) -> None:
    """Remove all but these inputs and layers, and number them afresh in this order."""
    net._keep(inputs, layers)


def note_start(net: Model) -> None:
    """Make its present weights those that `revert` goes back to."""
    net._revert = {key: part._values for key, part in net._weights.items()}


# One part


def label_of(part: Part) -> str:
    """How a user would name it: ``net.layers[2]``."""
    return part._label


def values_of(part: Learnable) -> Matrix:
    """A weight matrix or bias, read-only."""
    return part._values


def delays_of(weight: Weight) -> tuple[int, ...]:
    """Its delays, rising."""
    return weight._delays


def defaults_of(param: Any) -> Mapping[str, Any]:
    """The fields that its function has, and their defaults."""
    return param._defaults


# The processing of an input or an output


def fit_port(port: Port, data: Matrix, argument: str, keep: bool = True) -> None:
    """Take its size and settings from `data`, which errors call `argument`, and perhaps `keep`."""
    port._configure(data, argument, keep)


def copy_processing(port: Port, other: Port) -> None:
    """Give `port` the ranges and the processing of `other`."""
    port._process_as(other)


def steps_of(port: Port) -> list[tuple[str, struct]]:
    """The name and the settings of each step. There are none until it has been fitted."""
    return list(zip(port._steps, port._settings, strict=False))


def processed(port: Port, data: Matrix) -> Matrix:
    """From the user's units to the network's."""
    return port._apply(data)


def unprocessed(port: Port, data: Matrix) -> Matrix:
    """From the network's units to the user's."""
    return port._reverse(data)
