"""A program as an ONNX model in doubles. Here a sample is a row."""

from typing import Any

import numpy as np

from nntoolbox.exporting.program import Operation, Program, inexpressible

OPSET, IR_VERSION = 17, 8
# onnxruntime has each of these in doubles. It has no such Atan.
NODES = {
    kind: kind.title().replace("_", "")
    for kind in (
        "add",
        "sign",
        "sqrt",
        "exp",
        "log",
        "tanh",
        "sin",
        "cos",
        "less",
        "equal",
        "where",
    )
}
NODES |= {
    "subtract": "Sub",
    "multiply": "Mul",
    "divide": "Div",
    "negative": "Neg",
    "power": "Pow",
    "maximum": "Max",
    "minimum": "Min",
    "absolute": "Abs",
    "less_equal": "LessOrEqual",
    "isnan": "IsNaN",
    "logical_not": "Not",
    "logical_and": "And",
    "logical_or": "Or",
    "copy": "Identity",
}


def write(program: Program, name: str) -> bytes:
    """A model from `x` to `y`. One with delays is a time step, from `state` to `next_state` too."""
    try:
        import onnx
    except ImportError:
        raise ImportError("Export to .onnx needs onnx: pip install onnx") from None

    graph = _Graph(program, onnx)
    for line in program.lines:
        graph.value(line)
    graph.node("Concat", *map(graph.value, program.outputs), axis=1, result="y")
    inputs = {"x": program.input_rows}
    outputs = {"y": sum(output.rows for output in program.outputs)}
    if program.state_size:
        graph.remember()
        inputs["state"] = outputs["next_state"] = program.state_size

    helper, double = onnx.helper, onnx.TensorProto.DOUBLE
    takes, gives = (
        [helper.make_tensor_value_info(each, double, ["samples", n]) for each, n in ends.items()]
        for ends in (inputs, outputs)
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, name, takes, gives, graph.tensors),
        opset_imports=[helper.make_opsetid("", OPSET)],
        ir_version=IR_VERSION,
        producer_name="nntoolbox",
        doc_string="\n".join(program.legend()),
    )
    return model.SerializeToString()


class _Graph:
    def __init__(self, program: Program, onnx: Any) -> None:
        self.program, self.onnx = program, onnx
        self.nodes: list[Any] = []
        self.tensors: list[Any] = []
        self.values: dict[Operation, str] = {}

    def node(self, kind: str, *inputs: str, result: str = "", **attributes: Any) -> str:
        result = result or f"{kind}_{len(self.nodes)}"
        self.nodes.append(self.onnx.helper.make_node(kind, inputs, [result], **attributes))
        return result

    def tensor(self, array: Any, name: str = "") -> str:
        name = name or f"number_{len(self.tensors)}"
        self.tensors.append(self.onnx.numpy_helper.from_array(np.asarray(array), name))
        return name

    def integers(self, number: int) -> str:
        return self.tensor(np.array([number], np.int64))

    def columns(self, whole: str, start: int, count: int) -> str:
        return self.node("Slice", whole, *map(self.integers, (start, start + count, 1)))

    def value(self, operation: Operation) -> str:
        if operation not in self.values:
            self.values[operation] = self._computed(operation, *map(self.value, operation.operands))
        return self.values[operation]

    def _computed(self, operation: Operation, *operands: str) -> str:
        node, data, double = self.node, operation.data, self.onnx.TensorProto.DOUBLE
        match operation.kind:
            case kind if kind in NODES:
                return node(NODES[kind], *operands)
            case "number":
                return self.tensor(data)
            case "constant":
                return self.tensor(data.T, operation.name)
            case "tap" if data.delay:
                return self.columns("state", self.program.place_in_state(data), operation.rows)
            case "tap":
                return self.columns("x", self.program.first_row(data), operation.rows)
            case "stack" if operands:
                pieces = zip(operands, data, strict=True)
                return node(
                    "Concat", *(self.columns(p, r.start, len(r)) for p, r in pieces), axis=1
                )
            case "stack":
                return self.columns("x", 0, 0)
            case "zero":
                shape = node("Concat", node("Shape", "x", end=1), self.integers(1), axis=0)
                return node("Expand", self.tensor(0.0), shape)
            case "float":
                return node("Cast", *operands, to=double)
            case "product":
                # Not MatMul, into which onnxruntime folds a nearby factor in single precision.
                return node("Gemm", *reversed(operands))
            case "euclidean" | "cityblock" as kind:
                gaps = node("Sub", node("Unsqueeze", operands[1], self.integers(2)), operands[0])
                norm = "ReduceL2" if kind == "euclidean" else "ReduceL1"
                return node(norm, gaps, axes=[1], keepdims=0)
            case "sum":
                return node("ReduceSum", *operands, self.integers(1))
            case "max" | "min" as kind:
                return node(f"Reduce{kind.title()}", *operands, axes=[1])
            case "argmax":
                return node("Cast", node("ArgMax", *operands, axis=1), to=double)
        raise inexpressible(operation, ".onnx")

    def remember(self) -> None:
        """Drop the oldest step of each delay line, and add this one."""
        program, parts = self.program, list[str]()
        inputs, layers = program.input_rows, program.layer_rows
        if program.input_delays:
            parts += self.columns("state", inputs, inputs * (program.input_delays - 1)), "x"
        if program.layers:
            start = inputs * program.input_delays + layers
            parts.append(self.columns("state", start, program.state_size - start))
            parts += map(self.value, program.layers)
        self.node("Concat", *parts, axis=1, result="next_state")
