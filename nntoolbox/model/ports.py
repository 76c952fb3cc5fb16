"""The subobjects in `net.inputs` and `net.outputs`, and the processing that they hold."""

import copy
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.functions.initialisation import as_ranges
from nntoolbox.functions.processing_steps import PROCESSES
from nntoolbox.language.arrays import (
    Matrix,
    as_count,
    as_matrix,
    is_absent,
    reject_set,
)
from nntoolbox.language.cells import EMPTY, cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions, warn
from nntoolbox.language.structs import struct
from nntoolbox.model.eras import ERAS
from nntoolbox.model.fitting import Recipe, applied, fit_to_data, fit_to_ranges
from nntoolbox.model.parameters import Parameters
from nntoolbox.model.parts import LONGEST_DELAY, Layer
from nntoolbox.model.properties import Subobject, as_string, choices, frozen, setting
from nntoolbox.model.views import Place, Slots

FEEDBACK_MODES = choices("feedback mode", "none", "open", "closed")
FOR_INPUTS_ONLY = {"fixunknowns", "removerows"}  # The reverse of these may be NaN.


def as_items(value: Any, argument: str) -> list[Any]:
    """Read MATLAB's ``{a, b}``, written as a list, tuple or cell. A string is a list of one."""
    reject_set(value, argument)
    if is_absent(value):
        return []
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list | tuple | cell):
        raise TypeError(
            f"{argument} must be a list in square brackets, not {type(value).__name__}."
        )
    return list(value)


def _read_index(value: Any, argument: str) -> int | None:
    return None if is_absent(value) else as_count(value, argument, 1)


def _read_shift(value: Any, argument: str) -> int:
    return as_count(value, argument, -LONGEST_DELAY)


class rewiring(setting[str]):
    """`feedbackMode`, whose new value changes the connections of the network."""

    def __set__(self, part: Any, value: Any) -> None:
        part._net._set_feedback(part, self.read(value, f"{part._label}.{self.name}"))


class Port(Subobject):
    """Where data enters or leaves a network, through a list of processing steps."""

    _range: Matrix = np.empty((0, 2))  # No rows until the port is configured.
    _processed_range: Matrix = _range
    _example: Matrix | None = None
    _steps: tuple[str, ...] = ()
    _kept_params: tuple[Parameters, ...] = ()
    _settings: tuple[struct, ...] = ()
    _provisional = False  # The settings come from the range alone, until `train` sees data.

    @functools.cached_property
    def _params(self) -> tuple[Parameters, ...]:
        """The parameters of the steps, in copies that may be changed."""
        return tuple(param._copy(self._refit) for param in self._kept_params)

    @property
    def range(self) -> Matrix:
        """The [min, max] of each row of the data."""
        return self._range

    @range.setter
    def range(self, value: Any) -> None:
        self._fit(frozen(as_ranges(value, f"{self._label}.range").copy()), None)

    @property
    def processFcns(self) -> cell:
        """The names of the processing steps. Setting them resets `processParams`."""

        def assign(place: Place, value: Any) -> str:
            self.processFcns = [*self._steps[: place[1]], value, *self._steps[place[1] + 1 :]]
            return self._steps[place[1]]

        return self._row("processFcns", self._steps, assign)

    @processFcns.setter
    def processFcns(self, value: Any) -> None:
        label = f"{self._label}.processFcns"
        self._choose_steps([PROCESSES.name_of(name, label) for name in as_items(value, label)])

    @property
    def processParams(self) -> cell:
        """The parameters of each step."""

        def assign(place: Place, value: Any) -> Parameters:
            self.processParams = [*self._params[: place[1]], value, *self._params[place[1] + 1 :]]
            return self._params[place[1]]

        return self._row("processParams", self._params, assign)

    @processParams.setter
    def processParams(self, value: Any) -> None:
        given = as_items(value, f"{self._label}.processParams")
        if len(given) != len(self._params):
            raise ValueError(f"{self._label}.processParams needs one struct for each processFcn.")
        fresh = (old._replaced(new) for old, new in zip(self._params, given, strict=True))
        self._params = tuple(param._copy(self._refit) for param in fresh)
        self._refit()

    @property
    def processSettings(self) -> cell:
        """Copies of what each step has learnt from the data, such as its minima and maxima."""
        return self._row("processSettings", copy.deepcopy(self._settings))

    @property
    def processedRange(self) -> Matrix:
        """The ranges on the network's side of the processing."""
        return self._processed_range

    @property
    def processedSize(self) -> int:
        """The number of rows on the network's side of the processing."""
        return len(self._processed_range)

    def _row(self, name: str, items: Sequence[Any], assign: Any = None) -> Slots:
        places = {(0, k): item for k, item in enumerate(items)}
        return Slots(f"{self._label}.{name}", (1, len(items)), places, assign)

    def _choose_steps(self, names: Sequence[str]) -> None:
        self._set_steps(names)
        self._refit()

    def _set_steps(self, names: Sequence[str]) -> None:
        self._steps = tuple(names)
        self._kept_params = tuple(Parameters("processParams", PROCESSES[n].defaults) for n in names)
        vars(self).pop("_params", None)

    def _configure(self, data: Matrix, argument: str, keep: bool = True) -> None:
        """Take the ranges and the settings of the steps from `data`, and perhaps `keep` it."""
        if not data.size:
            raise ValueError(f"{argument} has no samples to size the network by.")
        fit = fit_to_data(self._recipe(), data, argument)
        self._adopt(*fit)
        vars(self).update(_example=frozen(data.copy()) if keep else None, _provisional=False)
        if not self.processedSize:
            warn(
                f"Every row of {argument} ({dimensions(data.shape)}) is constant, so the network "
                "can learn only a constant. Samples go in columns: should it be transposed?"
            )

    def _recipe(self) -> Recipe:
        params = vars(self).get("_params", self._kept_params)
        return tuple(
            (name, *vars(param).items()) for name, param in zip(self._steps, params, strict=True)
        )

    def _refit(self) -> None:
        self._fit(self._range, self._example)

    def _fit(self, ranges: Matrix, example: Matrix | None) -> None:
        self._adopt(*fit_to_ranges(self._recipe(), ranges, example))
        vars(self).update(_example=example, _provisional=bool(self._settings) and example is None)

    def _adopt(self, ranges: Matrix, processed: Matrix, settings: Sequence[struct]) -> None:
        vars(self).update(_range=ranges, _processed_range=processed, _settings=tuple(settings))
        self._net._restructure()

    def restore(
        self,
        ranges: Matrix,
        processed_ranges: Matrix,
        steps: Sequence[tuple[str, struct, struct | None]],
        example: Matrix | None = None,
    ) -> None:
        """Put back saved processing as it was: the (name, parameters, settings) of each step."""
        self._set_steps([PROCESSES.name_of(name, "processFcns") for name, _, _ in steps])
        for param, (_, saved, _) in zip(self._params, steps, strict=True):
            vars(param).update(vars(saved))
        settings = [copy.deepcopy(saved) for _, _, saved in steps if saved is not None]
        self._adopt(frozen(np.array(ranges)), frozen(np.array(processed_ranges)), settings)
        self._example = None if example is None else frozen(np.array(example))
        self._provisional = False

    def _process_as(self, other: "Port") -> None:
        """Take over the ranges and the processing of `other`."""
        settings = other._settings or [None] * len(other._steps)
        steps = list(zip(other._steps, other._params, settings, strict=True))
        self.restore(other._range, other._processed_range, steps, other._example)
        self._provisional = other._provisional

    def _forget(self) -> None:
        """Wait for data again, with the same steps."""
        self._fit(Port._range, None)

    def _apply(self, data: Matrix) -> Matrix:
        """From the user's units to the network's."""
        return applied(self._steps, self._settings, data)

    def _reverse(self, data: Matrix) -> Matrix:
        """From the network's units to the user's."""
        for name, settings in reversed(list(zip(self._steps, self._settings, strict=False))):
            data = PROCESSES[name].reverse(data, settings)
        return data


class Input(Port):
    """An input vector: `net.inputs[j]`."""

    name = setting(as_string, "Input")
    feedbackOutput = setting(_read_index, None)

    def __init__(self, net: Any, label: str) -> None:
        super().__init__(net, label)
        rows = ERAS[net.era].new_input_size
        self._range = self._processed_range = frozen(np.tile([0.0, 1.0], (rows, 1)))

    @property
    def size(self) -> int:
        """The number of rows that `sim` takes. It is 0 until a late network is configured."""
        return len(self._range)

    @size.setter
    def size(self, value: Any) -> None:
        rows = as_count(value, f"{self._label}.size")
        require_memory(64 * rows, f"An input of {rows} rows", "Check the size.")
        added = np.tile([0.0, 1.0], (max(rows - self.size, 0), 1))
        self.range = np.vstack([self._range[:rows], added])

    @property
    def exampleInput(self) -> Matrix:
        """Data from which the size, the range and the settings of the steps are taken."""
        return EMPTY if self._example is None else self._example

    @exampleInput.setter
    def exampleInput(self, value: Any) -> None:
        self._configure(as_matrix(value, "exampleInput"), "exampleInput")

    def _choose_steps(self, names: Sequence[str]) -> None:
        """As in MATLAB, the output that this input stands for gets the same processing."""
        super()._choose_steps(names)
        if output := self._net._outputs.get((self.feedbackOutput or 0) - 1):
            output._choose_steps([name for name in names if name not in FOR_INPUTS_ONLY])


class Output(Port):
    """The output of a layer: `net.outputs[i]`. Its steps run in reverse after the layer."""

    name = setting(as_string, "Output")
    feedbackMode = rewiring(FEEDBACK_MODES.name_of, "none")
    feedbackInput = setting(_read_index, None)
    feedbackDelay = setting(_read_shift, 0)

    def __init__(self, net: Any, index: int) -> None:
        super().__init__(net, f"net.outputs[{index + 1}]")
        self._index = index

    @property
    def _layer(self) -> Layer:
        return self._net._layers[self._index]

    @property
    def size(self) -> int:
        """The number of rows that `sim` gives."""
        return len(self._range) or self._layer.size

    @property
    def exampleOutput(self) -> Matrix:
        """Targets from which the layer's size and the settings of the steps are taken."""
        return EMPTY if self._example is None else self._example

    @exampleOutput.setter
    def exampleOutput(self, value: Any) -> None:
        self._configure(as_matrix(value, "exampleOutput"), "exampleOutput")

    def _adopt(self, ranges: Matrix, processed: Matrix, settings: Sequence[struct]) -> None:
        if len(ranges) and len(processed) != self._layer.size:
            self._layer.size = len(processed)
        super()._adopt(ranges, processed, settings)

    def _follow_layer(self) -> None:
        """Forget the data that it was configured for, once the layer no longer has its size."""
        if len(self._range) and self.processedSize != self._layer.size:
            self._range = self._processed_range = Port._range
            self._settings, self._example = (), None

    @property
    def _awaits_data(self) -> bool:
        return self._provisional or (not len(self._range) and (bool(self._steps) or not self.size))
