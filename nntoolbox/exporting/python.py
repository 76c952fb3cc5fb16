"""A program as a Python module that needs only numpy."""

import ast
import keyword

from nntoolbox.exporting.copied_functions import definitions
from nntoolbox.exporting.notation import (
    COMMON,
    WIDTH,
    Notation,
    bad_name,
    calls,
    helpers_for,
    indented,
    wrapped,
)
from nntoolbox.exporting.program import Operation, Program

FORMS = COMMON | calls("np.{}", "sign sqrt exp log tanh sin cos arctan isnan")
FORMS |= {kind: f"np.{kind}({{}}, {{}})" for kind in ("power", "maximum", "minimum")}
FORMS |= {kind: f"np.{kind}({{}}, axis=0, keepdims=True)" for kind in ("sum", "max", "min")}
FORMS |= {
    "argmax": "1.0 * np.argmax({}, axis=0, keepdims=True)",
    "absolute": "np.abs({})",
    "logical_not": "~{}",
    "logical_and": "({} & {})",
    "logical_or": "({} | {})",
    "float": "np.float64({})",
    "where": "np.where({}, {}, {})",
    "zero": "np.zeros((1, x.shape[1]))",
    "product": "{} @ {}",
    "euclidean": "row_distances({}, {}, 2)",
    "cityblock": "row_distances({}, {}, 1)",
}
HELPERS = {
    "row_distances": '''\
def row_distances(w, p, order):
    """The distance from each row of w to each column of p."""
    return np.array([np.linalg.norm(p - row[:, None], order, axis=0) for row in w])''',
    "as_matrix": '''\
def as_matrix(x, rows):
    """Check that x has one sample in each column. A 1-D array is a row."""
    x = np.atleast_2d(np.asarray(x, dtype=float))
    if x.ndim != 2 or len(x) != rows:
        raise ValueError(f"Expected {rows} row(s), with the samples in columns, not {x.shape}.")
    return x''',
    "as_states": '''\
def as_states(states, delays, rows, samples):
    """What a delay line holds before the start, by time step: -delays to -1."""
    if states is None or not len(states):
        states = np.zeros((delays, rows, samples))
    if len(states) != delays:
        raise ValueError(f"Expected {delays} earlier time step(s), not {len(states)}.")
    return {t: as_matrix(state, rows) for t, state in enumerate(states, -delays)}''',
}


def write(program: Program, name: str) -> bytes:
    """The module, with its main function called `name`."""
    module = _Module(program)
    is_static = program.input_sizes and not program.state_size
    body = module.static_body() if is_static else module.dynamic_body()
    main = "\n".join([f"({'x' if is_static else 'X, Xi=None, Ai=None'}):", *indented(body)])
    functions = [*helpers_for(body, HELPERS), *module.copied.values()]
    if (
        not name.isidentifier()
        or keyword.iskeyword(name)
        or _needs(f"def _{main}", functions, name)
    ):
        raise bad_name(name)
    top = [
        '"""A trained neural network, written by nntoolbox. It needs only numpy."""',
        "\n".join(f"# {line}" for line in program.legend()),
        "import numpy as np",
        "\n".join(map(module.constant, program.constants)),
    ]
    return ("\n\n\n".join(["\n\n".join(top), f"def {name}{main}", *functions]) + "\n").encode()


def _needs(main: str, functions: list[str], name: str) -> bool:
    """Whether a function called `name` would hide something that the module needs."""
    for code in main, *functions:
        nodes = list(ast.walk(ast.parse(code)))
        uses = {type(n.ctx) for n in nodes if isinstance(n, ast.Name) and n.id == name}
        if uses == {ast.Load} and not any(getattr(n, "arg", "") == name for n in nodes):
            return True
    return False


class _Module(Notation):
    suffix, forms, infinity, not_a_number = ".py", FORMS, "np.inf", "np.nan"

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.copied: dict[str, str] = {}

    def variable(self, operation: Operation) -> str:
        return operation.name.upper() if operation.kind == "constant" else operation.name

    def constant(self, operation: Operation) -> str:
        name, matrix = self.variable(operation), operation.data
        rows = [f"[{', '.join(map(self.number, row))}]" for row in matrix.tolist()]
        if len(line := f"{name} = np.array([{', '.join(rows)}])") <= WIDTH:
            return line
        return "\n".join([f"{name} = np.array([", *(wrapped(f"{row},") for row in rows), "])"])

    def formula(self, operation: Operation) -> str:
        if operation.kind == "tap":
            source, program = operation.data, self.program
            line = "states" if source.is_layer else "inputs"
            whole = f"{line}[t - {source.delay}]" if source.delay else "x"
            start = program.first_row(source)
            height = program.layer_rows if source.is_layer else program.input_rows
            return _rows(whole, height, range(start, start + operation.rows))
        if operation.kind == "stack":
            pieces = zip(operation.operands, operation.data, strict=True)
            return _stacked([_rows(part.name, part.rows, rows) for part, rows in pieces])
        if operation.kind == "call":
            transfer = operation.data.transfer
            self.copied |= definitions(transfer.name, transfer.formula)
            return f"{transfer.name}({self.value(*operation.operands)})"
        return super().formula(operation)

    def step(self) -> list[str]:
        body = []
        for stage, lines in self.program.stages():
            pairs = ((line.name, self.formula(line)) for line in lines)
            if statements := [f"{name} = {formula}" for name, formula in pairs if name != formula]:
                body += [f"# {stage}", *statements]
        return body

    def static_body(self) -> list[str]:
        rows = self.program.input_rows
        return [
            f'"""The outputs for x, which has {rows} row(s) and a sample in each column."""',
            f"x = as_matrix(x, {rows})",
            *self.step(),
            f"return {_stacked([output.name for output in self.program.outputs])}",
        ]

    def dynamic_body(self) -> list[str]:
        program, rows = self.program, self.program.input_rows
        if rows:
            meaning = f"a list of time steps, each with {rows} row(s) and a column per sequence"
            start = [
                "if isinstance(X, np.ndarray) and X.ndim == 2:",
                '    raise ValueError("Give a list of time steps. For a single step: [x]")',
                f"X = [as_matrix(x, {rows}) for x in X]",
            ]
        else:
            meaning = "the number of time steps"
            start = [
                "X = [np.zeros((0, 1 if Ai is None else np.atleast_2d(list(Ai)[0]).shape[1]))] * X"
            ]
        step = [*self.step(), f"Y.append({_stacked([each.name for each in program.outputs])})"]
        if program.layers:
            step.append(f"states[t] = {_stacked([layer.name for layer in program.layers])}")
        return [
            '"""Run a sequence: Y, Xf, Af are the outputs, and the states to go on from.',
            "",
            f"X is {meaning}.",
            f"Xi holds the {program.input_delays} input(s) before the start, and Ai the "
            f"{program.layer_delays} earlier output(s) of all the layers,",
            "stacked. Both are lists, oldest first, and zeros by default.",
            '"""',
            *start,
            f"inputs = as_states(Xi, {program.input_delays}, {rows}, X[0].shape[1])",
            "inputs.update(enumerate(X))",
            f"states = as_states(Ai, {program.layer_delays}, {program.layer_rows}, X[0].shape[1])",
            "Y = []",
            "for t, x in enumerate(X):",
            *indented(step),
            f"Xf = [inputs[t] for t in range(len(X) - {program.input_delays}, len(X))]",
            f"Af = [states[t] for t in range(len(X) - {program.layer_delays}, len(X))]",
            "return Y, Xf, Af",
        ]


def _rows(name: str, height: int, rows: range) -> str:
    return name if len(rows) == height else f"{name}[{rows.start}:{rows.stop}]"


def _stacked(parts: list[str]) -> str:
    return f"np.vstack([{', '.join(parts)}])" if len(parts) > 1 else next(iter(parts), "x[:0]")
