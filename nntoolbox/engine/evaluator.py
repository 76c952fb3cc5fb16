"""The loss of a graph on fixed data, with its gradient and J'J, at any weights."""

import functools
from collections.abc import Callable

import numpy as np

from nntoolbox.engine.curvature import ByPairs, ByRows, JacobianRows
from nntoolbox.engine.frame import new_frame
from nntoolbox.engine.graph import Graph
from nntoolbox.engine.metering import Meter, forward_cost
from nntoolbox.engine.numpy_mode import mode_for
from nntoolbox.engine.passes import Data, descend, forward, seed, sweep_loss
from nntoolbox.engine.primitives import score
from nntoolbox.engine.workers import Lanes
from nntoolbox.functions.losses import SQUARE, Loss
from nntoolbox.language.arrays import Indices, Matrix, Vector

BACKWARD = 1.5  # The cost of a backward pass, in forward passes.
NO_GRADIENT = np.empty(0)

Sums = tuple[float, Vector]  # A loss, and minus half its gradient.


class Evaluator:
    """Work through the samples in blocks, on worker threads, in the mode that `meter` has reached.

    A weight vector is known by its identity, so it must not change once it has been passed in.
    """

    def __init__(self, graph: Graph, data: Data, meter: Meter) -> None:
        self.graph, self.data, self.meter = graph, data, meter
        self.samples = data.targets.shape[1]
        self._weights = np.zeros(graph.weight_count)
        self._x: Vector | None = None
        self._compiled: bool | None = None
        self._curvature: Callable[[], Matrix] | None = None
        self._cost = forward_cost(graph, self.samples)

    def loss(self, x: Vector, loss: Loss) -> float:
        """The loss, summed over all known targets."""
        return self._sweep(x, loss, slope=False)[0]

    def descent(self, x: Vector, loss: Loss) -> tuple[float, Vector]:
        """The summed loss and minus half its gradient, which for squares is J'e."""
        return self._sweep(x, loss, slope=True)

    def least_squares(self, x: Vector) -> tuple[float, Vector]:
        """`descent` for squares, when J'J will be wanted next."""
        return self.descent(x, SQUARE)

    def curvature(self, x: Vector) -> Matrix:
        """J'J. The caller may overwrite it, and so may the next call."""
        self._move_to(x)
        if self._curvature is None:
            graph, mode = self.graph, self._mode
            if graph.dense and ByPairs.cost(graph, mode) < 0.9 * ByRows.cost(graph):
                self._curvature = ByPairs(graph, self._weights, self.data, mode)
            else:
                self._curvature = ByRows(graph, self._weights, self.data)
        # Compiling leaves the matrix products as they are, and saves about a quarter.
        self.meter.spent += self.samples * ByPairs.cost(self.graph, self._mode) / 2
        return self._curvature()

    def _move_to(self, x: Vector) -> None:
        if self._compiled is not self.meter.compiled:
            self._compiled = self.meter.compiled
            self._lay_out()
        if x is not self._x:
            self._weights[:] = self._x = x
            self._weights_changed()

    def _lay_out(self) -> None:
        self._mode = mode = mode_for(self.graph, self.meter.compiled)
        width = mode.width(self.samples, mode.widest(self.graph))
        self._lanes = [
            Lanes(self.samples, width, cost) for cost in (self._cost, (1 + BACKWARD) * self._cost)
        ]
        frames = (
            new_frame(self.graph, self._weights, width) for _ in range(self._lanes[1].workers)
        )
        self._frames = [mode.frame(frame) for frame in frames]
        self._sweep_loss = mode.function(sweep_loss)
        self._curvature = None

    def _weights_changed(self) -> None:
        """A static graph holds nothing that depends on the weights."""

    def _sweep(self, x: Vector, loss: Loss, slope: bool) -> tuple[float, Vector]:
        self._move_to(x)
        self.meter.spent += (1 + BACKWARD * slope) * self._cost
        code, lanes = self._mode.loss(loss), self._lanes[slope]

        def call(worker: int, sums: Sums | None, first: int, last: int) -> Sums:
            frame = self._frames[worker]
            total = self._sweep_loss(frame, self.data, code, slope, first, last)
            return _added(sums, (total, frame.gradient.copy() if slope else NO_GRADIENT))

        return functools.reduce(_added, lanes.run(call))


def _added(sums: Sums | None, more: Sums) -> Sums:
    return more if sums is None else (sums[0] + more[0], sums[1] + more[1])


class SmallEvaluator(Evaluator):
    """Keep all samples in one frame, so that a derivative can reuse the last forward pass.

    At this size the time goes into calls, and numpy has finished before numba could load.
    """

    LARGEST = 2e-5  # Nominal seconds for a forward pass.

    def __init__(self, graph: Graph, data: Data, meter: Meter) -> None:
        super().__init__(graph, data, meter)
        self._frame = new_frame(graph, self._weights, self.samples)
        self._frame.inputs[:] = data.inputs

    def loss(self, x: Vector, loss: Loss) -> float:
        """The loss, summed over all known targets."""
        self._move_to(x)
        return score(self._frame, loss, self.data.targets, 0, self.data.error_weights)

    def descent(self, x: Vector, loss: Loss) -> tuple[float, Vector]:
        """The summed loss and minus half its gradient, which for squares is J'e."""
        total, frame = self.loss(x, loss), self._frame
        seed(frame)
        descend(frame, True)
        return total, frame.gradient.copy()

    def curvature(self, x: Vector) -> Matrix:
        """J'J. The caller may overwrite it."""
        self._move_to(x)
        self.meter.spent += self._cost + self.samples * ByRows.cost(self.graph)
        return self._jacobian.add_squares(None, self.data, 0)

    @functools.cached_property
    def _jacobian(self) -> JacobianRows:
        return JacobianRows(self.graph, self._frame)

    def _move_to(self, x: Vector) -> None:
        if x is not self._x:
            self._weights[:] = self._x = x
            forward(self._frame)
            self.meter.spent += (1 + BACKWARD) * self._cost


class PartlyFrozen:
    """An evaluator seen through the weights that learn, which lie at the places `free`."""

    def __init__(
        self, evaluator: Evaluator, whole: Callable[[Vector], Vector], free: Indices
    ) -> None:
        self._evaluator, self._whole, self._free = evaluator, whole, free

    def loss(self, x: Vector, loss: Loss) -> float:
        """As `Evaluator.loss`."""
        return self._evaluator.loss(self._whole(x), loss)

    def descent(self, x: Vector, loss: Loss) -> tuple[float, Vector]:
        """As `Evaluator.descent`."""
        total, half = self._evaluator.descent(self._whole(x), loss)
        return total, half[self._free]

    def least_squares(self, x: Vector) -> tuple[float, Vector]:
        """As `Evaluator.least_squares`."""
        total, pull = self._evaluator.least_squares(self._whole(x))
        return total, pull[self._free]

    def curvature(self, x: Vector) -> Matrix:
        """As `Evaluator.curvature`."""
        return self._evaluator.curvature(self._whole(x))[np.ix_(self._free, self._free)]
