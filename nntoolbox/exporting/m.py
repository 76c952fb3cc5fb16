"""A program as a function for MATLAB or Octave, which needs no toolbox."""

from nntoolbox.exporting.notation import (
    COMMON,
    Notation,
    calls,
    helpers_for,
    indented,
    require_free,
    span,
    wrapped,
)
from nntoolbox.exporting.program import Operation, Program

FORMS = COMMON | calls("{}", "sign sqrt exp log tanh sin cos isnan")
FORMS |= {
    "multiply": "{} .* {}",
    "divide": "{} ./ {}",
    "power": "power({}, {})",
    "absolute": "abs({})",
    "arctan": "atan({})",
    "maximum": "at_least({}, {})",
    "minimum": "at_most({}, {})",
    "logical_not": "~{}",
    "logical_and": "({} & {})",
    "logical_or": "({} | {})",
    "float": "double({})",
    "where": "choose({}, {}, {})",
    "zero": "zeros(1, Q)",
    "product": "{} * {}",
    "euclidean": "sqrt(row_distances({}, {}, 2))",
    "cityblock": "row_distances({}, {}, 1)",
    "sum": "sum({}, 1)",
    "max": "max({}, [], 1)",
    "min": "min({}, [], 1)",
    "argmax": "rows_above_max({})",
}
HELPERS = {
    name: f"""\
function c = {name}(a, b)
% As {function}, except that NaN stays NaN.
c = {function}(a, b);
c(isnan(a) | isnan(b)) = NaN;
end"""
    for name, function in (("at_least", "max"), ("at_most", "min"))
}
HELPERS |= {
    "choose": """\
function c = choose(test, a, b)
% a where test holds, and b elsewhere.
whole = ones(size(test + a + b));
[test, a, c] = deal(test & whole, a .* whole, b .* whole);
c(test) = a(test);
end""",
    "row_distances": """\
function d = row_distances(w, p, order)
% From each row of w to each column of p: the sum of the differences to the given power.
d = zeros(size(w, 1), size(p, 2));
for k = 1:size(w, 2)
    d = d + abs(w(:, k) - p(k, :)) .^ order;
end
end""",
    "rows_above_max": """\
function count = rows_above_max(a)
% How many rows come before the first maximum of each column.
[~, row] = max(a, [], 1);
count = row - 1;
end""",
    "require_rows": """\
function require_rows(x, rows)
if size(x, 1) ~= rows
    error('Expected %d row(s), with the samples in columns, not %d.', rows, size(x, 1));
end
end""",
    "delay_line": """\
function line = delay_line(given, rows, steps, Q)
% What the delays hold at the start: the given cell, or else zeros.
line = given;
if isempty(given)
    line = repmat(mat2cell(zeros(sum(rows), Q), rows, Q), 1, steps);
elseif ~iscell(given) || ~isequal(size(given), [numel(rows), steps])
    error('Expected the delay states in a %dx%d cell.', numel(rows), steps);
end
end""",
}
KEYWORDS = """break case catch classdef continue else elseif end for function global if otherwise
parfor persistent return spmd switch try while do until endif endfor endwhile endfunction""".split()  # noqa: SIM905


def write(program: Program, name: str, matrix_only: bool = False) -> bytes:
    """The file of a function `name`, which takes cells as `sim` does, or else matrices only."""
    function = _Function(program)
    if not matrix_only:
        results, arguments, about, body = function.on_cells()
    elif program.state_size or not program.input_sizes:
        results, arguments, about, body = function.on_series()
    else:
        results, arguments, about, body = function.on_samples()
    helpers = helpers_for(body, HELPERS)
    names = [constant.name for constant in program.constants]
    require_free(name, [*body, *helpers, *names], "%", KEYWORDS)
    comments = ["A trained neural network, written by nntoolbox.", *about, "", *program.legend()]
    head = [
        f"function [{', '.join(results)}] = {name}({', '.join(arguments)})",
        *(f"% {line}".rstrip() for line in comments),
    ]
    parts = [head, map(function.constant, program.constants), [*body, "end"]]
    return ("\n\n".join([*map("\n".join, parts), *helpers]) + "\n").encode()


Parts = tuple[list[str], list[str], list[str], list[str]]  # Results, arguments, help and body.


class _Function(Notation):
    suffix, forms = ".m", FORMS

    def number(self, value: float) -> str:
        return super().number(value).removesuffix(".0")

    def constant(self, operation: Operation) -> str:
        rows = [", ".join(map(self.number, row)) for row in operation.data.tolist()]
        if "\n" not in (line := wrapped(f"{operation.name} = [{'; '.join(rows)}];", "")):
            return line
        return "\n".join(
            [f"{operation.name} = [", *(wrapped(r, ending=" ...") for r in rows), "];"]
        )

    def formula(self, operation: Operation) -> str:
        if operation.kind == "tap":
            source, program = operation.data, self.program
            line, kept = (
                ("A", program.layer_delays) if source.is_layer else ("X", program.input_delays)
            )
            return f"{line}{{{source.number + 1}, {_time(kept - source.delay)}}}"
        if operation.kind == "stack":
            pieces = zip(operation.operands, operation.data, strict=True)
            parts = [
                f"{part.name}({span(rows)}, :)" if len(rows) < part.rows else part.name
                for part, rows in pieces
            ]
            return _stacked(parts) if parts else "zeros(0, Q)"
        return super().formula(operation)

    def step(self, *, taps: bool = True) -> list[str]:
        body = []
        for stage, lines in self.program.stages():
            wanted = (line for line in lines if taps or line.kind != "tap")
            if statements := [f"{line.name} = {self.formula(line)};" for line in wanted]:
                body += [f"% {stage}", *(wrapped(each, "", " ...") for each in statements)]
        return body

    def loop(self) -> list[str]:
        """From the cells X, Xi and Ai to the cells Y, Xf and Af."""
        program = self.program
        before = [f"Y = cell({len(program.outputs)}, steps);"]
        step = [*self.step(), f"Y(:, t) = {_cell(program.outputs)};"]
        if program.input_delays:
            line = f"delay_line(Xi, {program.input_sizes}, {program.input_delays}, Q)"
            before.append(f"X = [{line}, X];")
        if program.layers:
            rows = [layer.rows for layer in program.layers]
            line = f"delay_line(Ai, {rows}, {program.layer_delays}, Q)"
            before.append(f"A = [{line}, cell({len(rows)}, steps)];")
            step.append(f"A(:, {_time(program.layer_delays)}) = {_cell(program.layers)};")
        checks = [
            f"require_rows(X{{{j}, {_time(program.input_delays)}}}, {rows});"
            for j, rows in enumerate(program.input_sizes, 1)
        ]
        return [
            *before,
            "for t = 1:steps",
            *indented([*checks, *step]),
            "end",
            "Xf = X(:, steps + 1:end);",
            "Af = A(:, steps + 1:end);" if program.layers else "Af = {};",
        ]

    def on_cells(self) -> Parts:
        program = self.program
        about = [
            "X is a matrix with a sample in each column, or a cell of such matrices with a row for",
            "each input and a column for each time step. Y comes in the same form.",
        ]
        start = [
            "as_matrix = ~iscell(X);",
            "if as_matrix",
            f"    require_rows(X, {program.input_rows});",
            f"    X = mat2cell(X, {program.input_sizes}, size(X, 2));",
            "end",
            "Q = size(X{1}, 2);",
        ]
        end = ["if as_matrix, Y = vertcat(Y{:}); end"]
        if not program.input_sizes:
            about = ["X is cell(0, steps), since there is no input. Y has a column for each step."]
            start, end = ["Q = 1;", "if ~isempty(Ai), Q = size(Ai{1}, 2); end"], []
        if program.state_size or not program.input_sizes:
            about += [
                f"The cells Xi and Ai hold the {program.input_delays} earlier input(s) and the "
                f"{program.layer_delays} earlier output(s) of each layer,",
                "oldest first, and zeros by default. Xf and Af are the same, to go on from.",
            ]
            start = ["if nargin < 2, Xi = {}; end", "if nargin < 3, Ai = {}; end", *start]
        body = [*start, "steps = size(X, 2);", *self.loop(), *end]
        return ["Y", "Xf", "Af"], ["X", "Xi", "Ai"], about, body

    def on_samples(self) -> Parts:
        sizes = self.program.input_sizes
        inputs = ["x"] if len(sizes) == 1 else _numbered("x", len(sizes))
        checks = [f"require_rows({x}, {rows});" for x, rows in zip(inputs, sizes, strict=True)]
        step = self.step(taps=False)
        count = [f"Q = size({inputs[0]}, 2);"] if any(", Q)" in line for line in step) else []
        results = [output.name for output in self.program.outputs]
        return results, inputs, ["Each matrix has a sample in each column."], checks + count + step

    def on_series(self) -> Parts:
        program, inputs = self.program, len(self.program.input_sizes)
        delayed, layers = inputs if program.input_delays else 0, len(program.layers)
        given = {"X": inputs, "Xi": delayed, "Ai": layers}
        made = {"Y": len(program.outputs), "Xf": delayed, "Af": layers}
        start = [] if inputs else ["X = cell(0, steps);"]
        for whole, count in given.items():
            rows = [f"num2cell({name}, 1)" for name in _numbered(whole, count)]
            start += [wrapped(f"{whole} = {_stacked(rows)};", "", " ...")] if rows else []
        end = [
            f"{name} = [{whole}{{{k}, :}}];"
            for whole, count in made.items()
            for k, name in enumerate(_numbered(whole, count), 1)
        ]
        arguments, results = (
            [name for whole, count in cells.items() for name in _numbered(whole, count)]
            for cells in (given, made)
        )
        about = [
            "Each matrix has a time step in each column. xi and ai are the earlier inputs and the",
            "earlier outputs of each layer, oldest first. xf and af are the same, to go on from.",
        ]
        body = [*start, "[Q, steps] = deal(1, size(X, 2));", *self.loop(), *end]
        return results, arguments if inputs else ["steps", *arguments], about, body


def _time(offset: int) -> str:
    return f"t + {offset}" if offset else "t"


def _stacked(parts: list[str]) -> str:
    return f"[{'; '.join(parts)}]" if len(parts) > 1 else parts[0]


def _cell(operations: list[Operation]) -> str:
    return "{" + "; ".join(operation.name for operation in operations) + "}"


def _numbered(stem: str, count: int) -> list[str]:
    return [f"{stem.lower()}{k + 1}" for k in range(count)]
