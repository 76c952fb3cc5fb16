"""J'J, where J holds the derivative of each output by each weight, without ever holding J.

There are two routes. `ByRows` forms the rows of J a block at a time. `ByPairs` uses the structure
of a layer: if z are its inputs and d_m the derivatives of output m by its net inputs, then the
entry for weight (a, i) of one layer and weight (b, j) of another is, summed over the samples,

    z[a] z[b] * (sum over m of d_m[i] d_m[j])

That is one matrix product of pairs of inputs with pairs of deltas, whose cost does not grow with
the number of outputs. Within a layer both factors are symmetric, which leaves a quarter.
"""

import functools
import itertools
from collections.abc import Iterator

import numpy as np

from nntoolbox.engine import general_layers
from nntoolbox.engine.frame import Frame, new_frame, scratch
from nntoolbox.engine.graph import Graph
from nntoolbox.engine.metering import ELEMENT, PRODUCT
from nntoolbox.engine.numpy_mode import NUMPY, Mode
from nntoolbox.engine.passes import Data, Pair, backward, forward, seed, sweep_packed
from nntoolbox.engine.primitives import read, single_out
from nntoolbox.engine.workers import Lanes, lapack
from nntoolbox.language.arrays import Indices, Matrix, Vector

LANE_SAMPLES = 500  # Enough to repay a lane's own copy of J'J.
MANY_WEIGHTS = 2500  # With more, there is room for only two such copies.


class JacobianRows:
    """The derivatives by every weight, for each sample of a frame: one column a sample."""

    def __init__(self, graph: Graph, frame: Frame) -> None:
        self.frame = frame
        self.rows = scratch(graph.weight_count, frame.width)
        self._parts = [
            (
                view,
                view.z[:, None],
                self.rows[graph.layers[i].weights].reshape(*view.weights.shape, frame.width),
            )
            for i, view in zip(graph.order, frame.layers, strict=True)
        ]

    def of_seed(self) -> Matrix:
        """Differentiate whatever the frame has been seeded with."""
        backward(self.frame)
        for view, z, rows in self._parts:
            if view.general is None:
                np.multiply(z, view.dn, rows)
            else:
                rows[:] = general_layers.derivatives(view)[0]
        return self.rows

    def of_output(self, output: int, data: Data, column: int) -> Matrix:
        """Differentiate one output. Samples with no target for it give zeros."""
        single_out(self.frame, output, data.targets, column, data.error_weights)
        seed(self.frame)
        return self.of_seed()

    def add_squares(self, total: Matrix | None, data: Data, column: int) -> Matrix:
        """Add the frame's share of J'J to `total`."""
        for output in range(len(data.targets)):
            rows = self.of_output(output, data, column)
            share = rows.dot(rows.T)  # numpy sees the symmetry, and does half the work.
            total = share if total is None else np.add(total, share, total)
        assert total is not None
        return total


def _lanes(graph: Graph, samples: int, width: int, each: float) -> Lanes:
    least = max(LANE_SAMPLES, samples // 2 if graph.weight_count > MANY_WEIGHTS else 0)
    return Lanes(samples, width, samples * each, least * each)


class ByRows:
    """J'J from blocks of J. Nearly all its time is in BLAS, so it has no compiled form."""

    def __init__(self, graph: Graph, weights: Vector, data: Data) -> None:
        samples = data.targets.shape[1]
        self._data = data
        self._width = width = NUMPY.width(samples, 1024)
        self._lanes = _lanes(graph, samples, width, self.cost(graph))
        frames = (new_frame(graph, weights, width) for _ in range(self._lanes.workers))
        self._jacobians = [JacobianRows(graph, frame) for frame in frames]

    @staticmethod
    def cost(graph: Graph) -> float:
        """Nominal seconds for one sample."""
        count = graph.weight_count
        return len(graph.output_rows) * (PRODUCT * count * count / 2 + ELEMENT * count)

    def __call__(self) -> Matrix:
        """J'J at the current weights."""
        return functools.reduce(np.ndarray.__iadd__, self._lanes.run(self._sweep))

    def _sweep(self, worker: int, total: Matrix | None, first: int, last: int) -> Matrix:
        jacobian = self._jacobians[worker]
        for column in range(first, last, self._width):
            read(jacobian.frame.inputs, self._data.inputs, 0, column)
            forward(jacobian.frame)
            total = jacobian.add_squares(total, self._data, column)
        assert total is not None
        return total


class ByPairs:
    """J'J from pairs of inputs and pairs of deltas, for graphs of plain matrix products."""

    def __init__(self, graph: Graph, weights: Vector, data: Data, mode: Mode) -> None:
        samples = data.targets.shape[1]
        self._data = data
        self._sweep_packed = mode.function(sweep_packed)
        counts = list(_pair_counts(graph))
        tallest = max(z + deltas for z, deltas in counts)
        width = mode.width(samples, 96 if mode.compiled else min(max(2**20 // tallest, 64), 1024))
        self._lanes = _lanes(graph, samples, width, self.cost(graph, mode))
        self.size = sum(z * deltas for z, deltas in counts)

        self.workers = []
        for _ in range(self._lanes.workers):
            frame = new_frame(graph, weights, width, keep_deltas=True)
            pairs = _pairs(frame, counts, scratch(tallest, width))
            self.workers.append((mode.frame(frame), mode.listed(pairs)))
        self.places = _places(graph, pairs)
        self.unpacked = np.empty(self.places.shape)

    @staticmethod
    def cost(graph: Graph, mode: Mode) -> float:
        """Nominal seconds for one sample."""
        element = ELEMENT / 3 if mode.compiled else ELEMENT
        outputs = len(graph.output_rows)
        return sum(
            PRODUCT * z * deltas + element * (z + outputs * deltas)
            for z, deltas in _pair_counts(graph)
        )

    def __call__(self) -> Matrix:
        """J'J at the current weights. The next call overwrites it."""
        packed = functools.reduce(np.ndarray.__iadd__, self._lanes.run(self._sweep))
        return packed.take(self.places, None, self.unpacked, "clip")

    def _sweep(self, worker: int, total: Vector | None, first: int, last: int) -> Vector:
        packed = np.empty(self.size) if total is None else total
        self._sweep_packed(*self.workers[worker], self._data, packed, total is None, first, last)
        return packed


def _pair_counts(graph: Graph) -> Iterator[tuple[int, int]]:
    """How many pairs of inputs, and of deltas, each two layers have."""
    for i, k in itertools.combinations_with_replacement(graph.order, 2):
        left, right = graph.layers[i], graph.layers[k]
        sizes = (len(left.reads), len(right.reads)), (left.spec.size, right.spec.size)
        z, deltas = (a * (a + 1) // 2 if i == k else a * b for a, b in sizes)
        yield z, deltas


def _pairs(frame: Frame, counts: list[tuple[int, int]], room: Matrix) -> list[Pair]:
    pairs, start = [], 0
    views = itertools.combinations_with_replacement(frame.layers, 2)
    for (left, right), (z, deltas) in zip(views, counts, strict=True):
        operands = left.deltas, right.deltas, left.z[None], right.z[None]
        pairs.append(
            Pair(*operands, room[:deltas], room[deltas : deltas + z], left is right, start)
        )
        start += z * deltas
    return pairs


def _pair_rows(left: int, right: int, same: bool) -> Indices:
    """The row that `pair_products` gives to each pair i, j."""
    i, j = np.ogrid[:left, :right]
    if not same:
        return i * right + j
    i, j = np.minimum(i, j), np.maximum(i, j)
    return i * right - i * (i + 1) // 2 + j


def _places(graph: Graph, pairs: list[Pair]) -> Indices:
    """Where each entry of J'J lies in the packed form."""
    places = np.empty((graph.weight_count, graph.weight_count), np.intp)
    layers = itertools.combinations_with_replacement([graph.layers[i] for i in graph.order], 2)
    for (left, right), pair in zip(layers, pairs, strict=True):
        z = pair.start + len(pair.deltas) * _pair_rows(len(left.reads), len(right.reads), pair.same)
        deltas = _pair_rows(left.spec.size, right.spec.size, pair.same)
        block = places[left.weights, right.weights]
        axes = len(left.reads), left.spec.size, len(right.reads), right.spec.size
        np.add(z[:, None, :, None], deltas[:, None], np.reshape(block, axes, copy=False))
        if not pair.same:
            places[right.weights, left.weights] = block.T
    return places


class Solver:
    """Room to solve for so many weights."""

    def __init__(self, count: int) -> None:
        self._matrix = np.empty((count, count))
        self._diagonal = self._matrix.reshape(-1)[:: count + 1]
        self._dposv = lapack().dposv

    def solve(self, curvature: Matrix, damping: float, pull: Vector) -> Vector | None:
        """Solve ``(curvature + damping I) dx = pull``; None if that is singular to rounding."""
        self._matrix[...] = curvature
        self._diagonal += damping
        _, step, failed = self._dposv(self._matrix.T, pull, True, True)
        return None if failed else step
