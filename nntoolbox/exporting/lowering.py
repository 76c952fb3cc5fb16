"""Turn the engine's graph, its weights and the processing of the inputs into a `Program`."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.exporting.program import REDUCTIONS, WEIGHINGS, Operation, Origin, Program
from nntoolbox.exporting.tracing import Recorder, Signal
from nntoolbox.functions.processing_steps import PROCESSES
from nntoolbox.functions.transfer_registry import Transfer
from nntoolbox.model.internal import inputs_of, steps_of
from nntoolbox.model.network import Network
from nntoolbox.model.plan import plan_of

LONGEST_FORMULA = 4  # Operations. A longer one is split, so that it fits a line.


class Untraced(NamedTuple):
    """A transfer function that only Python can run, and why."""

    transfer: Transfer
    reason: str


def lower(net: Network, input_names: Sequence[str] = ()) -> Program:
    """One time step of `net`, from the user's units to the user's units."""
    plan, walk = plan_of(net), _Walk(net)
    for tap in plan.graph.input_taps:
        walk.read_input(Origin(False, tap.source, tap.delay))
    for tap in plan.graph.memory_taps:
        walk.read_memory(Origin(True, tap.source, tap.delay))
    for i in plan.graph.order:
        walk.compute_layer(i)
    outputs = walk.outputs()
    layers = [walk.signals[Origin(True, i, 0)] for i in range(net.numLayers) if plan.layer_delays]
    variables = _variables(walk.operations, [*outputs, *layers])
    return Program(
        _one_line(net.name),
        [_one_line(name) for name in input_names],
        plan.input_sizes,
        plan.input_delays,
        plan.layer_delays,
        [each for each in variables if each.kind == "constant"],
        [each for each in variables if each.kind != "constant"],
        outputs,
        layers,
    )


class _Walk(Recorder):
    """Signals are named as in the toolbox's manual: p1, n1, a1. a1_d2 is a1 two steps ago."""

    def __init__(self, net: Network) -> None:
        super().__init__()
        self.net, self.graph, self.weights = net, plan_of(net).graph, plan_of(net).vector(net)
        self.signals: dict[Origin, Operation] = {}

    def read_input(self, source: Origin) -> None:
        port = inputs_of(self.net)[source.number]
        steps = steps_of(port)
        self._begin(f"Input {source.number + 1}", [name for name, _ in steps])
        number = str(source.number + 1) if self.net.numInputs > 1 else ""
        p = Signal(self, self._tap(source, port.size, f"x{number}"))
        for name, settings in steps:
            self.labels = {f"{field}{number}": value for field, value in vars(settings).items()}
            p = self._traced(name, PROCESSES[name].apply, p, settings)
        self.signals[source] = processed = self.signal(p)
        processed.name = processed.name or _delayed(f"p{number}", source)

    def read_memory(self, source: Origin) -> None:
        self._begin("Earlier outputs of the layers")
        rows = self.graph.layers[source.number].spec.size
        self.signals[source] = self._tap(source, rows, f"a{source.number + 1}")

    def compute_layer(self, i: int) -> None:
        layer, spec = self.graph.layers[i], self.graph.layers[i].spec
        functions = [*(link.function.name for link in spec.links), spec.transfer.name]
        is_users = i < self.net.numLayers
        self._begin(f"Layer {i + 1}" if is_users else "Output processing", functions * is_users)
        block = self.weights[layer.weights].reshape(len(layer.reads), spec.size).T
        terms = []
        for link, part in zip(spec.links, layer.parts, strict=True):
            w = block[:, part]
            self.labels = {f"{'LW' if link.from_layer else 'IW'}{i + 1}_{link.source + 1}": w}
            taps = [self.signals[Origin(link.from_layer, link.source, d)] for d in link.delays]
            p: Any = np.zeros((w.shape[1], 1))  # Processing may have left no rows.
            if w.size:
                p = np.vstack([Signal(self, tap) for tap in taps])  # type: ignore[misc]
                p.operation.name = p.operation.name or f"z{i + 1}"
            terms.append(self._traced(link.function.name, link.function.formula, w, p))
        self.labels = {f"b{i + 1}": block[:, -1:]} if spec.biased else {}
        terms += self.labels.values()
        total = functools.reduce(spec.net_input, terms or [spec.net_input.identity])
        n = self.signal(total, spec.size) if spec.size else self.stack([])
        self.signals[Origin(True, i, 0)] = self._named(
            self._transfer(spec.transfer, n), f"a{i + 1}"
        )
        n.name = n.name or f"n{i + 1}"

    def outputs(self) -> list[Operation]:
        self._begin("Output")
        found, start = [], 0
        for k, i in enumerate(self.graph.outputs, 1):
            number = str(k) if len(self.graph.outputs) > 1 else ""
            y = Signal(self, self.signals[Origin(True, i, 0)])
            if self.graph.scaling:
                gain, offset = (column[start : start + len(y)] for column in self.graph.scaling)
                self.labels = {f"ygain{number}": gain, f"yoffset{number}": offset}
                y = y * gain + offset if (gain != 1).any() or offset.any() else y
            found.append(self._named(y.operation, f"y{number}"))
            start += len(y)
        return found

    def _begin(self, heading: str, functions: Sequence[str] = ()) -> None:
        listed = ", ".join(dict.fromkeys(functions))
        self.stage = _one_line(f"{heading} ({listed})" if listed else heading)

    def _tap(self, source: Origin, rows: int, name: str) -> Operation:
        tap = self.record("tap", rows, data=source)
        tap.name = _delayed(name, source)
        return tap

    def _named(self, operation: Operation, name: str) -> Operation:
        """A layer or an output needs a place of its own."""
        if operation.name or operation.kind == "stack":
            operation = self.record("copy", operation.rows, operation)
        operation.name = name
        return operation

    def _transfer(self, transfer: Transfer, n: Operation) -> Operation:
        try:
            return self.signal(transfer.formula(Signal(self, n)), n.rows) if n.rows else n
        except Exception as error:  # A user's formula may do anything.
            reason = f"{error}".removesuffix(".") + "."
            return self.record("call", n.rows, n, data=Untraced(transfer, reason))

    def _traced(self, name: str, formula: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return formula(*arguments)
        except (TypeError, AttributeError) as error:
            raise ValueError(
                f"{name} cannot be exported: {error} "
                "Rewrite it with the operations that help(export) lists."
            ) from error


def _delayed(name: str, source: Origin) -> str:
    return f"{name}_d{source.delay}" if source.delay else name


def _one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _variables(operations: list[Operation], results: list[Operation]) -> list[Operation]:
    """Those operations that the results need and that get a name, each a different one."""
    uses, apart = Counter(results), set()
    for operation in reversed(operations):
        if uses[operation]:
            uses.update(operation.operands)
            if operation.kind in {"stack", *REDUCTIONS}:
                apart.add(operation)
            if operation.kind in {"stack", *REDUCTIONS, *WEIGHINGS}:
                apart.update(operation.operands)

    variables, lengths, taken = [], Counter[Operation](), Counter[str]()
    for operation in filter(uses.get, operations):
        length = bool(operation.operands) + sum(lengths[each] for each in operation.operands)
        if operation.name or operation in apart or uses[operation] > 1 or length > LONGEST_FORMULA:
            stem = operation.name or "v"
            taken[stem] += 1
            if stem in ("v", "c"):
                operation.name = f"{stem}{taken[stem]}"
            elif taken[stem] > 1:
                operation.name = f"{stem}_{taken[stem]}"
            variables.append(operation)
        else:
            lengths[operation] = length
    return variables
