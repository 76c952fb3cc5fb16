"""Write the loop of `Learner.run`, for one sample a step, as source with every size a literal.

Each sample waits for the one before, so only latency counts, and a loop that the compiler can
unroll is twice as fast as one that reads a table. This is the one place where the walk through the
layers is written a second time. The formulas that it calls are the same.

Layer k has arrays n{k}, a{k}, their derivatives dn{k}, da{k}, and its errors e{k}.
"""

import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.graph import PlacedLayer
from nntoolbox.engine.online import Learner, Lesson
from nntoolbox.functions.rule_registry import arguments

Lines = Iterator[str]

MOST_ON_STACK = 4096  # Small arrays live on the stack, and from there in registers.
LONG_ROW = 16  # From this length on, a lone neuron's sum is worth vectorising.

# Each term of a rule, for neuron i, weight k and input p.
TERMS = {"w": "x[k]", "previous": "previous[k]", "step": "step", "count": "1", "p": "p"}
TERMS |= {"gw": "dn{layer}[i] * p", "a": "a{layer}[i]", "ap": "a{layer}[i] * p"}
TERMS |= {"ep": "e{layer}[i] * p", "epn": "e{layer}[i] * p * unit"}
TERMS |= {"u": "signal[i, 0]", "up": "signal[i, 0] * p"}
SIGNALS = {"N": "n", "A": "a", "E": "e", "gA": "da"}


class Stretch(NamedTuple):
    """Rows that a layer reads and that lie together."""

    length: int
    weights: int  # The first weight that they meet.
    element: str  # Row j of them, with {} for j or a slice of it.
    start: int


class LoopSource:
    """The lines of the loop, and the functions that they name."""

    def __init__(
        self, learner: Learner, holes: bool, by_sample: bool, in_time: bool, writes: bool
    ) -> None:
        self._learner, self._graph, self._holes = learner, learner.graph, holes
        self._input = "inputs[t, {}]" if by_sample else "inputs[{}, t]"
        self._by_sample, self._in_time, self._writes = by_sample, in_time, writes
        self.functions: dict[str, Any] = {}
        self.lines = list(self._function())

    def _function(self) -> Lines:
        graph, count = self._graph, self._graph.weight_count
        lessons = list(enumerate(self._learner.lessons))
        tables = "".join(f", D{k}" for k, lesson in lessons if "D" in lesson.rule.needs)
        yield "def learn(first, last, order, step, outputs, weights, changes, inputs, targets,"
        yield f"          gain, offset, shares, param{tables}):"
        for k, layer in enumerate(graph.layers):
            for name in ("n", "a", "dn", "da", "e"):
                yield f"    {name}{k} = {_array(layer.spec.size)}"
        names = [f"{name}{k}" for k, lesson in lessons for name in lesson.param]
        yield from (f"    {name} = param[{place}]" for place, name in enumerate(names))
        if count <= MOST_ON_STACK:
            yield f"    x, previous = {_array(count)}, {_array(count)}"
            yield f"    for k in range({count}): x[k], previous[k] = weights[k], changes[k]"
        else:
            yield "    x, previous = weights, changes"

        yield "    for turn in range(first, last):"
        yield "        t = np.uintp(order[turn] if len(order) else turn)"
        yield from _indented(self._step(), 2)
        yield "        step += 1"
        if count <= MOST_ON_STACK:
            yield f"    for k in range({count}): weights[k], changes[k] = x[k], previous[k]"
        yield "    return step"

    def _step(self) -> Lines:
        graph, backward = self._graph, bool({"gW", "gA"} & self._learner.needs)
        for k in graph.order:
            yield from self._forward(k, graph.layers[k])
        for source, delay, rows in graph.memory_taps if self._in_time else ():
            yield f"if turn + {delay} < inputs.shape[1]:"
            yield f"    for i in range({rows.stop - rows.start}):"
            yield f"        inputs[{rows.start} + i, turn + {delay}] = a{source}[i]"
        yield from self._errors(backward)
        if self._holes and self._learner.supervised:
            yield "if not known: continue"
        for k in reversed(graph.order) if backward else ():
            yield from self._backward(k, graph.layers[k])
        for k, lesson in enumerate(self._learner.lessons):
            yield from self._update(k, lesson)

    def _forward(self, k: int, layer: PlacedLayer) -> Lines:
        size, transfer = layer.spec.size, layer.spec.transfer
        neurons = f"for i in range({size})"
        bias = f"x[{layer.weights.stop - size} + i]" if layer.spec.biased else "0.0"
        yield f"{neurons}: n{k}[i] = {bias}"
        for link, part in zip(layer.spec.links, layer.parts, strict=True):
            runs = list(self._runs(layer, part))
            if link.function.name == "negdist":  # dn is free until the backward pass.
                yield f"{neurons}: dn{k}[i] = 0.0"
                for run in runs:
                    yield from _each_weight(run, size, f"dn{k}[i] += (x[k] - p) * (x[k] - p)")
                yield f"{neurons}: n{k}[i] -= np.sqrt(dn{k}[i])"
                continue
            for run in runs:
                if size == 1 and run.length >= LONG_ROW and self._by_sample:
                    row = run.element.format(f"{run.start}:{run.start + run.length}")
                    yield f"n{k}[0] += dot(x[{run.weights}:{run.weights + run.length}], {row})"
                else:
                    yield from _each_weight(run, size, f"n{k}[i] += x[k] * p")

        if transfer.elementwise:
            yield f"{neurons}: a{k}[i] = {self._name(transfer.formula)}(n{k}[i])"
        elif transfer.name == "compet":
            yield f"winner = n{k}.argmax()"
            yield f"{neurons}: a{k}[i] = 1.0 if i == winner else 0.0"
        else:
            yield f"column = {self._name(transfer.formula)}({_column('n', k, size)})"
            yield f"{neurons}: a{k}[i] = column[i, 0]"

    def _errors(self, backward: bool) -> Lines:
        graph, count = self._graph, len(self._graph.output_rows)
        if backward:
            for k, layer in enumerate(graph.layers):
                yield f"for i in range({layer.spec.size}): da{k}[i] = -0.0"  # Adding it is free.
        yield f"known = {0 if self._holes else count}"
        if self._holes:
            yield f"for m in range({count}): known += targets[m, t] == targets[m, t]"
        row = 0
        for k in graph.outputs:
            scale = f"gain[{row} + i, 0]" if graph.scaling else "1.0"
            known = " if target == target else 0.0" if self._holes else ""
            yield f"for i in range({graph.layers[k].spec.size}):"
            yield f"    y = a{k}[i]" + (
                f" * {scale} + offset[{row} + i, 0]" if graph.scaling else ""
            )
            if self._writes:
                yield f"    outputs[{row} + i, t] = y"
            yield f"    target = targets[{row} + i, t]"
            yield f"    e{k}[i] = (target - y) / {scale}{known}"
            if backward:
                slope = self._name(self._learner.loss.slope)
                yield f"    da{k}[i] = {slope}(target, y) * (shares[known] * {scale}){known}"
            row += graph.layers[k].spec.size

    def _backward(self, k: int, layer: PlacedLayer) -> Lines:
        size, transfer = layer.spec.size, layer.spec.transfer
        neurons = f"for i in range({size})"
        if transfer.elementwise:
            slope = f"{self._name(transfer.derivative)}(n{k}[i], a{k}[i])"
            yield f"{neurons}: dn{k}[i] = da{k}[i] * {slope}"
        elif transfer.name == "compet":
            yield f"{neurons}: dn{k}[i] = 0.0"
        else:
            columns = ", ".join(_column(name, k, size) for name in ("n", "a", "da"))
            yield f"column = {self._name(transfer.derivative)}({columns})"
            yield f"{neurons}: dn{k}[i] = column[i, 0]"
        for part in layer.parts:
            for run in self._runs(layer, part):
                if run.element.startswith("a"):
                    yield from _each_weight(
                        run, size, f"d{run.element.format('j')} += x[k] * dn{k}[i]"
                    )

    def _update(self, k: int, lesson: Lesson) -> Lines:
        layer, rule = self._graph.layers[lesson.layer], lesson.rule
        size, runs = layer.spec.size, list(self._runs(layer, lesson.part))
        values = {name: term.format(layer=lesson.layer) for name, term in TERMS.items()}
        values |= {name: _column(array, lesson.layer, size) for name, array in SIGNALS.items()}
        values |= {name: f"{name}{k}" for name in ("D", *lesson.param)}

        def call(function: Any) -> str:
            return (
                f"{self._name(function)}({', '.join(map(values.__getitem__, arguments(function)))})"
            )

        asked = set(arguments(rule.formula)) - set(lesson.param)
        lines = [f"signal = {call(rule.signal)}"] if rule.signal else []
        if "epn" in asked:
            squares = [line for run in runs for line in _each_weight(run, 1, "unit += p * p")]
            lines += ["unit = 1.0", *squares, "unit = 1 / np.sqrt(unit)"]
        keep = "previous[k] = " if "previous" in asked else ""
        for run in runs:
            lines += _each_weight(run, size, f"{keep}change = {call(rule.formula)}; x[k] += change")
        if size == 1 and asked <= {"ep", "epn"}:  # A perceptron is right most of the time.
            yield f"if e{lesson.layer}[0] != 0:"
            yield from _indented(lines, 1)
        else:
            yield from lines

    def _runs(self, layer: PlacedLayer, part: slice) -> Iterator[Stretch]:
        rows = layer.reads[part]
        weights = layer.weights.start + part.start * layer.spec.size
        for run in np.split(rows, np.flatnonzero(np.diff(rows) != 1) + 1) if len(rows) else ():
            element, start = self._input, int(run[0])
            if start in self._graph.ones:
                element = "1.0"
            for k, source in enumerate(self._graph.layers):
                if source.rows.start == run[0] and run[0] < source.rows.stop:
                    element, start = f"a{k}[{{}}]", 0
            yield Stretch(len(run), weights, element, start)
            weights += len(run) * layer.spec.size

    def _name(self, function: Any) -> str:
        self.functions[function.__name__] = inspect.unwrap(function)
        return function.__name__


def _each_weight(run: Stretch, size: int, statement: str) -> Lines:
    """Run `statement` for each weight k, from input p to neuron i. Inner loops cross neurons."""
    yield f"for j in range({run.length}):"
    yield f"    p = {run.element.format(f'{run.start} + j')}"
    yield f"    for i in range({size}):"
    yield f"        k = np.uintp({run.weights} + j * {size} + i); {statement}"


def _array(count: int) -> str:
    return (
        f"carray(on_stack({count}), {count})"
        if 0 < count <= MOST_ON_STACK
        else f"np.zeros({count})"
    )


def _column(name: str, layer: int, size: int) -> str:
    return f"{name}{layer}.reshape(({size}, 1))"


def _indented(lines: Any, levels: int) -> Lines:
    return ("    " * levels + line for line in lines)
