"""Learning by rules: each weight matrix changes by its own rule, after each step of the data."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.frame import Frame, new_frame
from nntoolbox.engine.graph import Graph
from nntoolbox.engine.loading import compiled_module
from nntoolbox.engine.metering import CALL, ELEMENT, Meter, forward_cost
from nntoolbox.engine.passes import Data, descend, forward, seed
from nntoolbox.engine.primitives import read, rescale, score, write
from nntoolbox.functions.losses import Loss
from nntoolbox.functions.rule_registry import Rule
from nntoolbox.language.arrays import Indices, Matrix, Vector


class Lesson(NamedTuple):
    """A weight matrix or bias, with the rule that changes it."""

    layer: int
    part: slice  # Which of the rows that the layer reads it multiplies.
    rule: Rule
    param: Mapping[str, Any]
    distances: Matrix  # Between the layer's neurons, if the rule asks.


class Learner:
    """Weights `x` that rules change in place. All changes of a step come from one forward pass.

    `factors` gives, for a number of known targets, what the performance multiplies the summed
    loss and the squared weights by. If learning is `supervised`, a sample with no target at all
    teaches nothing. It is `weighted` if some known target's error weight may be other than 1.
    """

    def __init__(
        self,
        graph: Graph,
        x: Vector,
        lessons: Sequence[Lesson],
        loss: Loss,
        factors: Callable[[int], tuple[float, float]],
        supervised: bool,
        weighted: bool,
        meter: Meter,
    ) -> None:
        self.graph, self.lessons, self.loss, self.factors = graph, lessons, loss, factors
        self.x, self.previous, self.step = x.copy(), np.zeros(len(x)), 0
        self.needs = frozenset(name for lesson in lessons for name in lesson.rule.needs)
        self.supervised, self._weighted, self._meter = supervised, weighted, meter
        self._frame = functools.cache(functools.partial(new_frame, graph, self.x))
        self._compiled: Any = None
        self._known_arguments: dict[int, list[Any]] = {}

    def cost(self, batch: int) -> float:
        """Nominal seconds for one update on `batch` columns."""
        rules = 8 * CALL * len(self.lessons) + 4 * ELEMENT * len(self.x)
        return 3 * forward_cost(self.graph, batch) + rules

    def run(self, data: Data, batch: int, order: range | Indices, outputs: Matrix) -> None:
        """Update after each step in `order`, which is `batch` columns wide.

        The outputs before each update go to `outputs`, if it has columns. A range is a stretch of
        time, and each step's fed-back outputs are written into the inputs of the later ones.
        An array lists separate samples.
        """
        in_time = isinstance(order, range)
        self._meter.spent += len(order) * self.cost(batch)
        if (
            self._meter.compiled
            and batch == 1
            and self._can_compile
            and (module := compiled_module("online"))
        ):
            if self._compiled is None:
                self._compiled = module.CompiledLearner(self, data, in_time, outputs.size > 0)
            self._compiled.run(order, outputs)
            return

        frame = self._frame(batch)
        for column in (batch * int(step) for step in order):
            read(frame.inputs, data.inputs, 0, column)
            forward(frame)
            if outputs.size:
                write(rescale(frame), outputs, 0, column)
            for source, delay, rows in self.graph.memory_taps if in_time else ():
                signal = frame.signals[self.graph.layers[source].rows]
                write(signal, data.inputs, rows.start, column + delay * batch)
            self._learn(frame, data, column, None)

    def update(self, data: Data, gradient: Vector | None = None) -> None:
        """Make one update, summed over all of `data`, with this downhill `gradient` if given."""
        frame = self._frame(data.inputs.shape[1])
        read(frame.inputs, data.inputs, 0, 0)
        forward(frame)
        self._learn(frame, data, 0, gradient)

    @functools.cached_property
    def _can_compile(self) -> bool:
        specs = [layer.spec for layer in self.graph.layers]
        return (
            not self._weighted
            and all(lesson.rule.built_in for lesson in self.lessons)
            and all(lesson.rule.name != "learnsomb" for lesson in self.lessons)  # It calls rand.
            and all(spec.transfer.built_in and spec.net_input is np.add for spec in specs)
            and all(k.function.name in ("dotprod", "negdist") for s in specs for k in s.links)
            and not ("gW" in self.needs and (self.factors(1)[1] or not self.graph.dense))
            and all(k.dense or not self.graph.passes_back(k) for k in self.graph.layers)
        )

    def _learn(self, frame: Frame, data: Data, column: int, gradient: Vector | None) -> None:
        targets = data.targets[:, column : column + frame.width]
        signals = {"A": frame.signals}
        weights = data.error_weights[:, column : column + frame.width]
        if weights.size and self.supervised:
            taught = weights.any(axis=0)
            if not taught.any():
                return
            signals["A"] = frame.signals * taught
        if "E" in self.needs:
            errors = (targets - rescale(frame)) / (frame.gain if frame.scaled else 1)
            signals["E"] = np.zeros(frame.signals.shape)
            if weights.size:
                errors = np.where(weights, weights * errors, 0)
            signals["E"][frame.output_rows] = errors
        if "gA" in self.needs or ("gW" in self.needs and gradient is None):
            known = int(np.sum(targets == targets)) if weights.size else targets.size
            share, penalty = self.factors(known)
            score(frame, self.loss, data.targets, column, data.error_weights)
            frame.dy[:] *= 2 * share
            seed(frame)
            descend(frame, True)
            if gradient is None:
                gradient = frame.gradient - 2 * penalty * self.x if penalty else frame.gradient

        for lesson, rows, values in self._arguments(frame):
            for name, signal in signals.items():
                values[name] = signal[rows]
            if gradient is not None:
                values["gW"] = self._matrix(lesson, gradient)
            values["step"] = self.step
            values["previous"][:] = lesson.rule.change(values)
        self.x += self.previous
        self.step += 1

    def _arguments(self, frame: Frame) -> list[tuple[Lesson, slice, dict[str, Any]]]:
        """Each lesson, its layer's rows, and the rule's arguments that stay in place."""
        if frame.width not in self._known_arguments:
            views, known = dict(zip(self.graph.order, frame.layers, strict=True)), []
            for lesson in self.lessons:
                view = views[lesson.layer]
                values = {"P": view.z[lesson.part], "N": view.n, "gA": view.da, **lesson.param}
                values.update(D=lesson.distances, W=self._matrix(lesson, self.x))
                values["previous"] = self._matrix(lesson, self.previous)
                known.append((lesson, self.graph.layers[lesson.layer].rows, values))
            self._known_arguments[frame.width] = known
        return self._known_arguments[frame.width]

    def _matrix(self, lesson: Lesson, vector: Vector) -> Matrix:
        """The lesson's part of a vector that is laid out as the weights are."""
        layer = self.graph.layers[lesson.layer]
        return vector[layer.weights].reshape(len(layer.reads), layer.spec.size)[lesson.part].T
