"""The engine's front door: simulate a graph, or get the evaluator that suits a training job."""

import numpy as np

from nntoolbox.engine.curvature import JacobianRows
from nntoolbox.engine.evaluator import Evaluator, SmallEvaluator
from nntoolbox.engine.frame import UNUSED, Frame, new_frame
from nntoolbox.engine.graph import Graph
from nntoolbox.engine.metering import Meter, forward_cost
from nntoolbox.engine.numpy_mode import NUMPY, mode_for
from nntoolbox.engine.passes import Data, forward, sweep_outputs
from nntoolbox.engine.primitives import rescale
from nntoolbox.engine.recurrence import (
    RecurrentEvaluator,
    Stepper,
    rows_through_time,
    stepping_cost,
)
from nntoolbox.engine.workers import Lanes, one_blas_thread
from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.language.memory import require_memory


def evaluator(graph: Graph, data: Data, batch: int, meter: Meter) -> Evaluator:
    """An evaluator for data whose columns run through time, `batch` sequences at each step."""
    inputs, targets, weights = data
    if graph.memory_taps and inputs.shape[1] > batch:
        data = Data(np.array(inputs, order="C"), np.ascontiguousarray(targets), weights)
        return RecurrentEvaluator(graph, data, meter, batch)
    if weights.size:
        inputs, targets, weights = data.part(np.flatnonzero(~np.isnan(targets).all(axis=0)))
        weights = UNUSED if (weights == 1).all() else weights
    data = Data(np.ascontiguousarray(inputs), np.ascontiguousarray(targets), weights)
    small = forward_cost(graph, targets.shape[1]) < SmallEvaluator.LARGEST and not meter.compiled
    return (SmallEvaluator if small else Evaluator)(graph, data, meter)


def jacobian(graph: Graph, x: Vector, data: Data, batch: int) -> Matrix:
    """The whole of J, as (column, output, weight). The memory taps must have been filled in."""
    outputs, columns = data.targets.shape
    whole = np.empty((columns, outputs, graph.weight_count))
    if graph.through_time:
        for part, block in rows_through_time(graph, x, data, batch):
            whole[part] = block.reshape(len(part), outputs, -1)
        return whole
    rows = JacobianRows(graph, new_frame(graph, x, columns))
    rows.frame.inputs[:] = data.inputs
    forward(rows.frame)
    for output in range(outputs):
        whole[:, output] = rows.of_output(output, data, 0).T
    return whole


class Simulator:
    """Compute a graph's outputs. It keeps its small frames, as scripts call `sim` in loops."""

    MOST_KEPT = 8

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        overhead = forward_cost(graph, 0)
        self.most_small = int(SmallEvaluator.LARGEST / (forward_cost(graph, 1) - overhead))
        self._most_kept = min(10 * self.most_small, NUMPY.widest(graph))
        self._kept: dict[int, tuple[Frame, Vector, Vector]] = {}

    def outputs(self, x: Vector, inputs: Matrix) -> Matrix:
        """The outputs for each column of `inputs`, which has a row for every tap."""
        samples = inputs.shape[1]
        if samples <= self.most_small:
            return self._at_once(x, inputs)
        with one_blas_thread, np.errstate(all="ignore"):
            return (self._at_once if samples <= self._most_kept else self._in_blocks)(x, inputs)

    def _at_once(self, x: Vector, inputs: Matrix) -> Matrix:
        samples = inputs.shape[1]
        kept = self._kept.pop(samples, None)  # While it is out, no other thread can use it.
        if kept is None:
            weights = x.copy()
            kept = new_frame(self.graph, weights, samples, keep_n=False), weights, x
            if len(self._kept) >= self.MOST_KEPT:
                self._kept.clear()
        frame, weights, held = kept
        if held is not x:
            weights[:] = x
            kept = frame, weights, x
        frame.inputs[...] = inputs
        forward(frame)
        outputs = rescale(frame).copy()
        self._kept[samples] = kept
        return outputs

    def _in_blocks(self, x: Vector, inputs: Matrix) -> Matrix:
        graph, samples, meter = self.graph, inputs.shape[1], Meter()
        job = f"The output for {samples} samples"
        require_memory(8.0 * len(graph.output_rows) * samples, job, "Pass fewer columns at once.")
        cost = forward_cost(graph, samples)
        meter.foresee(cost / 4)  # Compiling saves less here than in training.
        mode = mode_for(graph, meter.compiled)
        width = mode.width(samples, mode.widest(graph))
        lanes = Lanes(samples, width, cost)
        # numpy is faster in place, but a compiled loop vectorises only between separate arrays.
        frames = [
            mode.frame(new_frame(graph, x.copy(), width, keep_n=mode.compiled))
            for _ in range(lanes.workers)
        ]
        sweep = mode.function(sweep_outputs)
        inputs = np.ascontiguousarray(inputs) if mode.compiled else inputs
        outputs = np.empty((len(graph.output_rows), samples))
        lanes.run(lambda worker, _, *columns: sweep(frames[worker], inputs, outputs, *columns))
        return outputs

    def remember(self, x: Vector, inputs: Matrix, batch: int) -> None:
        """Fill in the memory taps of `inputs`, which already hold the initial states."""
        columns, meter = inputs.shape[1], Meter()
        if self.graph.memory_taps and columns > batch:
            meter.foresee(stepping_cost(self.graph, columns, batch))
            mode = mode_for(self.graph, meter.compiled)
            with one_blas_thread, np.errstate(all="ignore"):
                Stepper(self.graph, x.copy(), columns, batch, mode).remember(inputs)

    def layer_outputs(self, x: Vector, inputs: Matrix) -> list[Matrix]:
        """The output of every layer for each column of `inputs`."""
        frame = new_frame(self.graph, x, inputs.shape[1])
        frame.inputs[:] = inputs
        with one_blas_thread, np.errstate(all="ignore"):
            forward(frame)
        return [frame.signals[layer.rows] for layer in self.graph.layers]
