"""Graphs with feedback. Columns run through time: `batch` sequences side by side at each step.

Once the memory taps have been filled in step by step, the graph is static again, and all time
steps can be treated as samples. Only exact derivatives need to follow time once more.
"""

from collections.abc import Iterator

import numpy as np

from nntoolbox.engine.curvature import ByRows, JacobianRows
from nntoolbox.engine.evaluator import BACKWARD, Evaluator
from nntoolbox.engine.frame import UNUSED, new_frame, scratch
from nntoolbox.engine.graph import Graph, row_numbers
from nntoolbox.engine.metering import Meter, forward_cost
from nntoolbox.engine.numpy_mode import NUMPY, Mode
from nntoolbox.engine.passes import (
    Data,
    Delay,
    forward,
    sweep_back_in_time,
    sweep_derivatives,
    sweep_memory,
    sweep_outputs,
)
from nntoolbox.engine.primitives import clear, read
from nntoolbox.engine.workers import Lanes
from nntoolbox.functions.losses import SQUARE, Loss
from nntoolbox.language.arrays import Indices, Matrix, Vector

MOST_HELD = 2**18  # Derivatives held at once while following time, so that they stay in cache.


def stepping_cost(graph: Graph, columns: int, batch: int) -> float:
    """Nominal seconds to go through the time steps one by one."""
    return forward_cost(graph, columns, calls=columns // batch)


class Stepper:
    """A frame that holds one time step, with the loops that move it through time."""

    def __init__(self, graph: Graph, weights: Vector, columns: int, batch: int, mode: Mode) -> None:
        frame = new_frame(graph, weights, batch)
        delays = []
        for tap in graph.memory_taps:
            source = graph.layers[tap.source].rows
            signal = frame.signals[source], np.arange(source.start, source.stop)
            delays.append(Delay(*signal, frame.slopes[tap.rows], tap.rows.start, tap.delay * batch))
        self._mode, self._frame, self._delays = mode, mode.frame(frame), mode.listed(delays)
        self.cost = stepping_cost(graph, columns, batch)
        (self._calls,) = Lanes(columns, batch, self.cost, least=np.inf).calls

    def remember(self, inputs: Matrix) -> None:
        """Fill in the memory taps of `inputs`, which already hold the initial states."""
        sweep = self._mode.function(sweep_memory)
        for first, last in self._calls:
            sweep(self._frame, self._delays, inputs, first, last)

    def descent(self, data: Data, loss: Loss) -> tuple[float, Vector]:
        """The summed loss and minus half its gradient, by backpropagation through time."""
        sweep, code = self._mode.function(sweep_back_in_time), self._mode.loss(loss)
        later = np.empty(data.inputs.shape)
        total, gradient = 0.0, np.zeros(len(self._frame.gradient))
        for first, last in reversed(self._calls):
            total += sweep(self._frame, self._delays, data, code, later, first, last)
            gradient += self._frame.gradient
        return total, gradient


class RecurrentEvaluator(Evaluator):
    """An `Evaluator` that runs through time when the weights change. It writes to the inputs."""

    def __init__(self, graph: Graph, data: Data, meter: Meter, batch: int) -> None:
        super().__init__(graph, data, meter)
        self._batch = batch
        self._squares: tuple[Vector | None, Matrix] = None, UNUSED

    def _lay_out(self) -> None:
        super()._lay_out()
        self._stepper = Stepper(self.graph, self._weights, self.samples, self._batch, self._mode)

    def _weights_changed(self) -> None:
        self.meter.spent += self._stepper.cost
        self._stepper.remember(self.data.inputs)

    def descent(self, x: Vector, loss: Loss) -> tuple[float, Vector]:
        """The summed loss and minus half its gradient, which for squares is J'e."""
        if not self.graph.through_time:
            return super().descent(x, loss)
        self._move_to(x)
        self.meter.spent += (2 + BACKWARD) * self._stepper.cost
        return self._stepper.descent(self.data, loss)

    def least_squares(self, x: Vector) -> tuple[float, Vector]:
        """As `descent` for squares. One pass through time gives J'J too, which is kept."""
        if not self.graph.through_time:
            return super().least_squares(x)
        self._move_to(x)
        graph, (inputs, targets, weights) = self.graph, self.data
        self.meter.spent += self._stepper.cost + self.samples * ByRows.cost(graph)
        errors = targets - self._outputs(inputs)
        if weights.size:
            errors = np.where(weights, np.sqrt(weights) * errors, 0)
        pull, squares = np.zeros(len(x)), np.zeros((len(x), len(x)))
        blocks = rows_through_time(graph, self._weights, self.data, self._batch, self._mode)
        for columns, rows in blocks:
            pull += errors.T[columns].ravel() @ rows
            squares += rows.T @ rows
        self._squares = x, squares
        return self.loss(x, SQUARE), pull

    def _outputs(self, inputs: Matrix) -> Matrix:
        outputs = np.empty(self.data.targets.shape)
        frame = new_frame(self.graph, self._weights, min(self.samples, NUMPY.widest(self.graph)))
        sweep_outputs(frame, inputs, outputs, 0, self.samples)
        return outputs

    def curvature(self, x: Vector) -> Matrix:
        """J'J. The caller may overwrite it, and so may the next call."""
        if not self.graph.through_time:
            return super().curvature(x)
        if self._squares[0] is not x:
            self.least_squares(x)
        squares, self._squares = self._squares[1], (None, UNUSED)
        return squares


def rows_through_time(
    graph: Graph, weights: Vector, data: Data, batch: int, mode: Mode = NUMPY
) -> Iterator[tuple[Indices, Matrix]]:
    """Some columns, and their rows of J, by real-time recurrent learning (Williams and Zipser).

    The derivative of an output or a fed-back unit by the weights is its static one, plus its
    derivative by the memory taps times theirs by the weights, which are known from earlier steps.
    """
    taps, count, outputs = graph.memory_taps, graph.weight_count, len(graph.output_rows)
    memory = slice(taps[0].rows.start, graph.input_rows)
    fed_back = [
        (row, tap.delay) for tap in taps for row in row_numbers(graph.layers[tap.source].rows)
    ]
    source, delay = np.array(fed_back).T.copy()
    sweep = mode.function(sweep_derivatives)
    units, unit = np.unique(source, return_inverse=True)
    kinds, longest, steps = outputs + len(units), delay.max(), data.targets.shape[1] // batch

    group = min(batch, max(MOST_HELD // (kinds * count), 1))
    stretch = min(steps, max(MOST_HELD // (kinds * count * group), 1))
    jacobian = JacobianRows(graph, new_frame(graph, weights, stretch * group))
    for q in range(0, batch, group):
        sequences = np.arange(q, min(q + group, batch))
        history = scratch(longest + stretch, len(sequences), kinds, mode.width(count, count))
        for start in range(0, steps, stretch):
            times = np.arange(start, min(start + stretch, steps))
            columns = (batch * times[:, None] + sequences).ravel()
            now = history[longest : longest + len(times), ..., :count]
            by_memory = _static_derivatives(jacobian, data.part(columns), units, memory, now)
            sweep(history, int(longest), by_memory, delay, outputs + unit)
            yield columns, now[:, :, :outputs].reshape(len(columns) * outputs, count)
            history[:longest] = history[stretch:]


def _static_derivatives(
    jacobian: JacobianRows, data: Data, units: Vector, memory: slice, by_weights: Matrix
) -> Matrix:
    """Fill `by_weights` (step, sequence, output or unit, weight); return the same by the taps."""
    frame, outputs = jacobian.frame, len(data.targets)
    grid, used = by_weights.shape[:2], data.targets.shape[1]
    by_memory = np.empty((*by_weights.shape[:3], memory.stop - memory.start))
    read(frame.inputs, data.inputs, 0, 0)
    forward(frame)
    for k in range(by_weights.shape[2]):
        if k < outputs:
            rows = jacobian.of_output(k, data, 0)
        else:
            clear(frame.slopes)
            frame.slopes[units[k - outputs]] = 1
            rows = jacobian.of_seed()
        by_weights[:, :, k] = rows[:, :used].T.reshape(*grid, -1)
        by_memory[:, :, k] = frame.slopes[memory, :used].T.reshape(*grid, -1)
    return by_memory
