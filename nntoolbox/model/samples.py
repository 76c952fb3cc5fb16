"""A call's inputs, delay states and targets, laid out as the engine reads them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Matrix, Vector, as_count, as_counts, require_finite
from nntoolbox.language.blocks import side_by_side
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import transposing_hint
from nntoolbox.language.structs import struct
from nntoolbox.model.base import Model
from nntoolbox.model.plan import plan_of
from nntoolbox.model.series import (
    Series,
    in_form,
    is_missing,
    read_series,
    split,
    stacked,
)
from nntoolbox.model.weighting import read_error_weights


class Samples:
    """Data for one network, checked against it. Column ``t * batch + q`` is step t of sequence q.

    Attributes
    ----------
    inputs : Matrix
        A row for each tap of the graph. Memory taps hold the initial states, and then zeros.
    steps, batch : int
        Time steps, and sequences or samples side by side.
    """

    def __init__(
        self, net: Model, P: Any, Pi: Any = None, Ai: Any = None, prefix: str = ""
    ) -> None:
        self._net, self._prefix = net, prefix
        self.plan = plan = plan_of(net)
        self.as_cell = isinstance(P, cell)
        self._Pi, self._Ai = Pi, Ai
        layer_sizes = [layer.size for layer in net._layers]
        if plan.input_sizes:
            self._given = read_series(P, f"{prefix}P", plan.input_sizes)
            _, self.steps, self.batch = self._given[0].shape
        else:
            self._given = []
            self.steps, self.batch = _free_running(P, Ai, layer_sizes, plan.layer_delays)
        self._earlier_inputs = self._states(Pi, "Pi", plan.input_sizes, plan.input_delays)
        self._earlier_layers = self._states(Ai, "Ai", layer_sizes, plan.layer_delays)
        self.inputs = self._lay_out()

    def _states(self, value: Any, name: str, sizes: Sequence[int], delays: int) -> Series:
        """Initial delay states, oldest first. There are none at all if there are no delays."""
        if isinstance(value, struct):
            raise TypeError(
                f"{name} is a struct. Validation data go sixth: train(net, P, T, [], [], v)."
            )
        if is_missing(value) or not (delays or np.size(stacked(read_series(value, name, sizes)))):
            return [np.broadcast_to(0.0, (size, delays, self.batch)) for size in sizes if delays]
        states = read_series(value, self._prefix + name, sizes, max(delays, 1))
        if states[0].shape[1:] != (delays, self.batch):
            raise ValueError(
                f"{self._prefix}{name} has {states[0].shape[1]} time step(s) of "
                f"{states[0].shape[2]} column(s), but this network and P need {delays} of "
                f"{self.batch}. Pass [] for zeros."
            )
        return states

    def _lay_out(self) -> Matrix:
        plan, graph, steps = self.plan, self.plan.graph, self.steps
        ports = self._net._inputs
        if plan.direct_rows >= 0:
            return ports[0]._apply(side_by_side(self._given[0]))

        size = 8.0 * (graph.input_rows + len(graph.output_rows)) * steps * self.batch
        require_memory(size, f"A run of {steps} steps", "Take it in parts, passing Pf and Af on.")
        inputs = np.zeros((graph.input_rows, steps, self.batch))
        processed = [
            port._apply(side_by_side(block)).reshape(port.processedSize, *block.shape[1:])
            for port, block in zip(ports, self._whole_inputs(), strict=True)
        ]
        for source, delay, rows in graph.input_taps:
            inputs[rows] = processed[source][:, plan.input_delays - delay :][:, :steps]
        for source, delay, rows in graph.memory_taps:
            states = self._earlier_layers[source][:, plan.layer_delays - delay :][:, :steps]
            inputs[rows, : states.shape[1]] = states
        return side_by_side(inputs)

    def _whole_inputs(self) -> Series:
        return _joined(self._earlier_inputs, self._given) if self._earlier_inputs else self._given

    def require_trainable(self, allow_nan: bool = False) -> None:
        """Refuse data that would silently ruin the weights."""
        if not self.steps * self.batch:
            raise ValueError(f"{self._prefix}P has no samples: there is nothing to learn from.")
        mends = ["fixunknowns" in port._steps for port in self._net._inputs]
        for block, mended in zip(self._given, mends, strict=True):
            require_finite(side_by_side(block), f"{self._prefix}P", allow_nan=allow_nan or mended)
        for block in self._earlier_inputs:
            require_finite(
                side_by_side(block), f"{self._prefix}Pi", allow_nan=allow_nan or any(mends)
            )
        for i in {tap.source for tap in self.plan.graph.memory_taps}:  # No others are read.
            require_finite(
                side_by_side(self._earlier_layers[i]), f"{self._prefix}Ai", allow_nan=allow_nan
            )
        if any(mends):  # fixunknowns mends only the rows that had gaps when it was configured.
            require_finite(self.inputs, f"After processing, {self._prefix}P", allow_nan=allow_nan)

    def known(self, targets: Matrix) -> tuple[Matrix, Matrix, NDArray[np.bool_] | None]:
        """The inputs with 0 for each NaN, and `targets` with NaN wherever one of those reaches.

        Last comes the mask of the outputs that are reached, if there is a NaN.
        """
        if not np.isnan(np.add.reduce(self.inputs, axis=None)):
            return self.inputs, targets, None
        reached = np.isnan(self.simulate(self.plan.vector(self._net)))
        inputs = np.where(np.isnan(self.inputs), 0, self.inputs)
        return inputs, np.where(reached, np.nan, targets), reached

    def error_weights(self, EW: Any) -> Matrix | None:
        """`EW` with a row for every output, or None if all errors count alike."""
        sizes = self.plan.target_sizes
        given = read_error_weights(EW, sizes, self.steps, self.batch) if sizes else None
        return None if given is None else self._for_every_output(given)

    def require_a_path(self) -> None:
        """A matrix is one time step, of which a network that reads only the past sees nothing."""
        if self.steps > 1 or not self._given or not (is_missing(self._Pi) and is_missing(self._Ai)):
            return
        graph, reached = self.plan.graph, set()
        for i in graph.order:
            direct = (link for link in graph.layers[i].spec.links if 0 in link.delays)
            if any(not link.from_layer or link.source in reached for link in direct):
                reached.add(i)
        if (self.plan.input_delays or self.plan.layer_delays) and reached.isdisjoint(graph.outputs):
            raise ValueError(
                "P is one time step, as a matrix always is, and this network's outputs depend only "
                "on earlier steps, so it can learn nothing from P. For a series in time, pass "
                "con2seq(P) and con2seq(T); preparets then fills the delays from its start."
            )

    def targets(self, T: Any) -> Matrix:
        """`T` with a row for every output: zeros if left out, NaN where there is no target."""
        plan, name = self.plan, f"{self._prefix}T"
        sizes = plan.target_sizes
        if is_missing(T) or not sizes:
            size = 24.0 * sum(plan.output_sizes) * self.steps * self.batch
            require_memory(size, f"The output for {self.batch} samples", "Pass fewer at once.")
            given = np.zeros((sum(sizes), self.steps * self.batch))
        else:
            series = read_series(T, name, sizes)
            if series[0].shape[1:] != (self.steps, self.batch):
                raise ValueError(
                    f"{self._prefix}P has {_counted(self.steps, self.batch)} but {name} has "
                    f"{_counted(*series[0].shape[1:])}. Each column of P needs its column of T."
                    + transposing_hint(stacked(self._given).shape, stacked(series).shape)
                )
            given = stacked(series)
            require_finite(given, name, allow_nan=True)
        return self._for_every_output(given)

    def _for_every_output(self, given: Matrix) -> Matrix:
        plan = self.plan
        if all(plan.has_target):
            return given
        rows = np.full((sum(plan.output_sizes), given.shape[1]), np.nan)
        rows[np.repeat(plan.has_target, plan.output_sizes)] = given
        return rows

    def simulate(self, x: Vector) -> Matrix:
        """The outputs at weights `x`. This also fills in the memory taps."""
        self.plan.simulator.remember(x, self.inputs, self.batch)
        return self.plan.simulator.outputs(x, self.inputs)

    def as_outputs(self, y: Matrix) -> Any:
        """`Y`, in the form that `P` came in."""
        return in_form(self._by_output(y), self.as_cell)

    def as_errors(self, e: Matrix) -> Any:
        """`E`, which leaves out the outputs that have no target."""
        parts = zip(self._by_output(e), self.plan.has_target, strict=True)
        return in_form([part for part, has in parts if has], self.as_cell)

    def _by_output(self, rows: Matrix) -> Series:
        return split(rows.reshape(len(rows), self.steps, self.batch), self.plan.output_sizes)

    def final_inputs(self) -> Any:
        """`Pf`: the last inputs, to pass as `Pi` when the sequence goes on."""
        start = max(self.steps - self.plan.input_delays, 0)
        return self._final(self._Pi, self._earlier_inputs, [p[:, start:] for p in self._given])

    def final_layers(self, recent: Sequence[Matrix]) -> Any:
        """`Af`, given every layer's output in the `recent_columns`."""
        blocks = [a.reshape(len(a), a.shape[1] // max(self.batch, 1), self.batch) for a in recent]
        return self._final(self._Ai, self._earlier_layers, blocks)

    @property
    def recent_columns(self) -> slice:
        """The time steps whose layer outputs are still in the delay lines at the end."""
        return slice(max(self.steps - self.plan.layer_delays, 0) * self.batch, None)

    def _final(self, given: Any, earlier: Series, recent: Series) -> Any:
        as_cell = self.as_cell if is_missing(given) else isinstance(given, cell)
        joined = zip(earlier, _joined(earlier, recent), strict=False)
        return in_form([whole[:, -old.shape[1] :] for old, whole in joined], as_cell)


def _joined(earlier: Series, later: Series) -> Series:
    return [np.concatenate(pair, axis=1) for pair in zip(earlier, later, strict=False)]


def _counted(steps: int, batch: int) -> str:
    return f"{batch} sample(s)" + (f" at each of {steps} time steps" if steps != 1 else "")


def _free_running(P: Any, Ai: Any, sizes: Sequence[int], delays: int) -> tuple[int, int]:
    """Time steps and batch for a network with no input, which is told Q, {Q TS} or {TS}."""
    argument = "the second argument, for a network with no input,"
    if isinstance(P, cell):
        counts = [as_count(item, argument, 1) for item in P] or [P.shape[1]]
    else:
        counts = as_counts(P, argument, 1)
    if len(counts) == 1 and isinstance(P, cell):
        batch = 1 if is_missing(Ai) else read_series(Ai, "Ai", sizes, max(delays, 1))[0].shape[2]
        return counts[0], batch
    if len(counts) not in (1, 2):
        raise ValueError("A network with no input takes Q, or cell([Q, TS]), in place of P.")
    return counts[1] if len(counts) == 2 else 1, counts[0]
