"""The subobjects in `net.layers`, `net.biases`, `net.inputWeights` and `net.layerWeights`."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.functions.initialisation import WEIGHT_INITS
from nntoolbox.functions.rule_registry import RULES
from nntoolbox.functions.topology import DISTANCES, TOPOLOGIES
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.functions.weight import NET_INPUTS, WEIGHT_FUNCTIONS
from nntoolbox.language.arrays import Matrix, as_count, as_counts, as_matrix
from nntoolbox.language.cells import EMPTY
from nntoolbox.language.indexing import is_plain
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct
from nntoolbox.model.parameters import Parameters, as_switch
from nntoolbox.model.properties import (
    Subobject,
    as_string,
    choices,
    frozen,
    optional,
    parameters,
    setting,
)

LAYER_INITS = choices("layer initialisation function", "initnw", "initwb")
DATA_INITS = ("initsompc", "initlvq")  # These need the data, not only its ranges as the others do.
LONGEST_DELAY = 100_000


def _read_dimensions(value: Any, argument: str) -> Matrix:
    return frozen(np.array([as_counts(value, argument) or [0]], float))


def _read_delays(value: Any, argument: str) -> Matrix:
    delays = as_counts(value, argument)
    if not delays or delays != sorted(set(delays)) or delays[-1] > LONGEST_DELAY:
        raise ValueError(
            f"{argument} must be rising whole numbers from 0 to {LONGEST_DELAY}, such as [0, 1, 2]."
        )
    return frozen(np.array([delays], float))


def _read_init(value: Any, argument: str) -> str:
    named = isinstance(value, str) and value in DATA_INITS
    return value if named else optional(WEIGHT_INITS)(value, argument)


class Layer(Subobject):
    """A layer of neurons: `net.layers[i]`."""

    name = setting(as_string, "Layer")
    dimensions = setting(_read_dimensions, frozen(np.ones((1, 1))))
    transferFcn = setting(TRANSFERS.name_of, "purelin")
    netInputFcn = setting(NET_INPUTS.name_of, "netsum")
    initFcn = setting(LAYER_INITS.name_of, "initwb")
    topologyFcn = setting(optional(TOPOLOGIES), "hextop")
    distanceFcn = setting(optional(DISTANCES), "")
    # None of the functions that a layer can name has a parameter.
    transferParam = parameters(Parameters)
    netInputParam = parameters(Parameters)
    distanceParam = parameters(Parameters)

    _size = 1
    _positions: Matrix | None = None
    _distances: Matrix | None = None

    @property
    def size(self) -> int:
        """The number of neurons."""
        return self._size

    @size.setter
    def size(self, value: Any) -> None:
        self.dimensions = as_count(value, f"{self._label}.size")

    @property
    def range(self) -> Matrix:
        """The [min, max] that each neuron can give."""
        ends = np.array([TRANSFERS[self.transferFcn].output_range], float)
        return frozen(ends.repeat(self._size, 0))

    @property
    def positions(self) -> Matrix:
        """Where `topologyFcn` puts each neuron, one to a column."""
        if self._positions is None:
            placed = self.topologyFcn and self._size
            positions = TOPOLOGIES[self.topologyFcn](self.dimensions) if placed else EMPTY.copy()
            self._positions = frozen(positions)
        return self._positions

    @positions.setter
    def positions(self, value: Any) -> None:
        positions = as_matrix(value, f"{self._label}.positions")
        if positions.shape[1] != self._size:
            raise ValueError(f"{self._label}.positions needs {self._size} columns, one a neuron.")
        self._positions, self._distances = frozen(positions.copy()), None

    @property
    def distances(self) -> Matrix:
        """The distance between each two neurons, by `distanceFcn`."""
        if self._distances is None:
            measured = self.distanceFcn and self.positions.size
            distances = DISTANCES[self.distanceFcn](self.positions) if measured else EMPTY.copy()
            self._distances = frozen(distances)
        return self._distances

    def _changed(self, name: str) -> None:
        count = math.prod(self.dimensions[0].tolist())
        require_memory(8 * count, f"A layer of {count:g} neurons", "Use smaller layers.")
        self._size = int(count)
        if name in ("dimensions", "topologyFcn"):
            self._positions = None
            if self.topologyFcn == "randtop":
                self.positions = self.positions  # Drawn now, so that every copy has the same.
        if name in ("dimensions", "topologyFcn", "distanceFcn"):
            self._distances = None
        super()._changed(name)


class Learnable(Subobject):
    """What biases and weights have in common: values, and how they start and learn."""

    initFcn = setting(_read_init, "")
    learn = setting(as_switch, True)
    learnFcn = setting(optional(RULES), "")
    learnParam = parameters(Parameters)

    _values: Matrix = EMPTY
    _zeroed = False  # By a resize, and not set since.

    def _changed(self, name: str) -> None:
        if name == "learnFcn":
            self._reset("learnParam", RULES[self.learnFcn].defaults if self.learnFcn else {})
        super()._changed(name)

    def _checked(self, value: Any, spelt: Callable[[], str]) -> Matrix:
        """A private copy of new values, if they have the right shape."""
        if is_plain(value) and value.shape == self._values.shape:
            return frozen(np.array(value))
        values = as_matrix(value, argument := spelt())
        if values.shape != self._values.shape and (values.size or self._values.size):
            hint = ""
            if not self._values.size:
                hint = " Size the network first: net = configure(net, P, T)."
            elif values.shape == self._values.shape[::-1]:
                hint = " Transpose it; a column is written [[1], [2], [3]]."
            raise ValueError(
                f"{argument} must be {dimensions(self._values.shape)}, one row for each neuron, "
                f"but the new value is {dimensions(values.shape)}.{hint}"
            )
        return frozen(np.array(values).reshape(self._values.shape))


class Bias(Learnable):
    """The settings of a layer's bias: `net.biases[i]`."""

    @property
    def size(self) -> int:
        """The number of neurons."""
        return len(self._values)


class Weight(Learnable):
    """The settings of a weight matrix: `net.inputWeights[i, j]` or `net.layerWeights[i, j]`."""

    delays = setting(_read_delays, frozen(np.zeros((1, 1))))
    weightFcn = setting(WEIGHT_FUNCTIONS.name_of, "dotprod")
    weightParam = parameters(Parameters)

    _components: tuple[Matrix, Matrix] | None = None  # What `initsompc` found in the data.

    @property
    def initSettings(self) -> struct:
        """A copy of what the starting values follow from: the `range` of each column's signal."""
        keys = [key for key, part in self._net._weights.items() if part is self]
        settings = struct(range=self._net._source_range(keys[0]) if keys else np.empty((0, 2)))
        if self._components:
            settings.posMean, settings.posBasis = (part.copy() for part in self._components)
        return settings

    @property
    def size(self) -> tuple[int, ...]:
        """The rows and columns of the matrix."""
        return self._values.shape

    @property
    def _delays(self) -> tuple[int, ...]:
        return tuple(map(int, self.delays.flat))
