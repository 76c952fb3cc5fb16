"""A program as one C99 function, which allocates nothing."""

import re

from nntoolbox.exporting.notation import (
    COMMON,
    Notation,
    calls,
    helpers_for,
    indented,
    require_free,
    wrapped,
)
from nntoolbox.exporting.program import REDUCTIONS, WEIGHINGS, Operation, Program

FORMS = COMMON | calls("{}", "sign sqrt exp log tanh sin cos isnan")
FORMS |= {
    "power": "pow({}, {})",
    "absolute": "fabs({})",
    "arctan": "atan({})",
    "maximum": "larger({}, {})",
    "minimum": "smaller({}, {})",
    "logical_not": "(!{})",
    "logical_and": "({} && {})",
    "logical_or": "({} || {})",
    "float": "({} ? 1.0 : 0.0)",
    "where": "({} ? {} : {})",
    "zero": "0.0",
}


def _fold(name: str, arrays: str, first: str, update: str, result: str = "r") -> str:
    pointers = "".join(f"const double *{array}, " for array in arrays)
    return f"""\
static double {name}({pointers}int n)
{{
    double r = {first};
    for (int k = 0; k < n; k++) {update};
    return {result};
}}"""


HELPERS = {
    # Unlike fmax and fmin, these keep NaN.
    "larger": "static double larger(double a, double b) { return isnan(a) || a > b ? a : b; }",
    "smaller": "static double smaller(double a, double b) { return isnan(a) || a < b ? a : b; }",
    "sign": "static double sign(double a) { return a > 0 ? 1 : a < 0 ? -1 : a; }",
    "product_of": _fold("product_of", "wp", "0", "r += w[k] * p[k]"),
    "euclidean_of": _fold("euclidean_of", "wp", "0", "r += pow(w[k] - p[k], 2)", "sqrt(r)"),
    "cityblock_of": _fold("cityblock_of", "wp", "0", "r += fabs(w[k] - p[k])"),
    "sum_of": _fold("sum_of", "a", "0", "r += a[k]"),
    "max_of": _fold("max_of", "a", "a[0]", "if (isnan(a[k]) || a[k] > r) r = a[k]"),
    "min_of": _fold("min_of", "a", "a[0]", "if (isnan(a[k]) || a[k] < r) r = a[k]"),
    "argmax_of": _fold("argmax_of", "a", "0", "if (a[k] > a[(int)r]) r = k"),
}
# Keywords, all that math.h declares, and those names of the library that a file is likely to get.
RESERVED = re.compile(
    """auto|break|case|char|const|continue|default|do|double|else|enum|extern|float|for|goto|if
    |inline|int|long|register|restrict|return|short|signed|sizeof|static|struct|switch|typedef
    |union|unsigned|void|volatile|while|main|abort|abs|clock|div|exit|free|[cm]alloc|[fs]?printf
    |puts|rand|remove|rename|signal|system|time|NAN|INFINITY|(FP|HUGE|MATH|math)_.*|(float|double)_t
    |fpclassify|signbit|is(finite|inf|nan|normal|greater|less|unordered)(equal|greater)?
    |(c?a?(cos|sin|tan)h?|atan2|c?exp|exp2|expm1|frexp|ilogb|ldexp|c?log|log(10|1p|2|b)|modf|scalbl?n
    |cbrt|[cf]abs|hypot|c?pow|c?sqrt|erfc?|[lt]gamma|ceil|floor|nearbyint|l?l?(rint|round)|trunc
    |fmod|remainder|remquo|copysign|nan|next(after|toward)|fdim|fmax|fmin|fma)[fl]?""",
    re.VERBOSE,
)


def write(program: Program, name: str) -> bytes:
    """The source of ``void name(const double *x, double *y)``, with a `state` if it has delays."""
    function = _Function(program)
    body = function.step() + function.remember()
    helpers = helpers_for(body, HELPERS)
    names = ["x", "y", *(constant.name for constant in program.constants)]
    require_free(name, [*body, *helpers, *names], "//", [name] if RESERVED.fullmatch(name) else [])
    outputs = sum(output.rows for output in program.outputs)
    about = [
        "A trained neural network, written by nntoolbox. It needs C99 and -lm.",
        f"A call takes {program.input_rows} input(s) in x, and puts {outputs} output(s) in y.",
    ]
    if program.state_size:
        about += [
            f"It is one time step, and updates the {program.state_size} values of state. These are "
            f"{program.input_delays} earlier x,",
            f"and then {program.layer_delays} earlier step(s) of the {program.layer_rows} outputs "
            "of all layers, oldest first.",
            "sim starts from a state of zeros.",
        ]
    state = ", double *state" if program.state_size else ""
    parts = [
        [f"// {line}" for line in [*about, *program.legend()]],
        ["#include <math.h>"],
        list(map(function.constant, program.constants)),
        *([helper] for helper in helpers),
        [f"void {name}(const double *x, double *y{state})", "{", *indented(body), "}"],
    ]
    return ("\n\n".join(map("\n".join, parts)) + "\n").encode()


class _Function(Notation):
    """Each variable is an array. A formula gives its row i."""

    suffix, forms, infinity, not_a_number = ".c", FORMS, "INFINITY", "NAN"

    def variable(self, operation: Operation) -> str:
        return operation.name + ("[i]" if operation.rows > 1 else "[0]")

    def constant(self, operation: Operation) -> str:
        height, width = operation.data.shape
        rows = [", ".join(map(self.number, row)) for row in operation.data.tolist()]
        if width == 1:
            size, rows = f"[{height}]", [", ".join(rows)]
        else:
            size, rows = f"[{height}][{width}]", [f"{{{row}}}" for row in rows]
        head = f"static const double {operation.name}{size} = {{"
        if "\n" not in (line := wrapped(f"{head}{', '.join(rows)}}};", "")):
            return line
        return "\n".join([head, *(wrapped(f"{row},") for row in rows), "};"])

    def formula(self, operation: Operation) -> str:
        if operation.kind not in WEIGHINGS | REDUCTIONS:
            return super().formula(operation)
        *matrix, column = operation.operands
        rows = "".join(f"{'&' if column.rows == 1 else ''}{self.variable(w)}, " for w in matrix)
        return f"{operation.kind}_of({rows}{column.name}, {column.rows})"

    def step(self) -> list[str]:
        body = []
        for stage, lines in self.program.stages():
            statements = [each for line in lines if line.rows for each in self.statements(line)]
            body += [f"// {stage}", *statements] if statements else []
        return body

    def statements(self, line: Operation) -> list[str]:
        program, name = self.program, line.name
        if line.kind == "tap":
            if line.data.delay:
                return [f"const double *{name} = state + {program.place_in_state(line.data)};"]
            start = program.first_row(line.data)
            return [] if name == "x" else [f"const double *{name} = x + {start};"]
        found = [f"double {name}[{line.rows}];"]
        if line in program.outputs:
            start = sum(each.rows for each in program.outputs[: program.outputs.index(line)])
            found = [] if name == "y" else [f"double *{name} = y + {start};"]
        if line.kind != "stack":
            return [*found, _repeated(line.rows, f"{self.variable(line)} = {self.formula(line)};")]
        start = 0
        for part, rows in zip(line.operands, line.data, strict=True):
            found.append(_copy(name, start, part.name, rows))
            start += len(rows)
        return found

    def remember(self) -> list[str]:
        """Drop the oldest step of each delay line, and add this one."""
        program, body, start = self.program, [], 0
        layers = [(layer.name, layer.rows) for layer in program.layers]
        lines = (program.input_delays, [("x", program.input_rows)]), (program.layer_delays, layers)
        for delays, parts in lines:
            if delays:
                height = sum(rows for _, rows in parts)
                kept = range(start + height, start + height * delays)
                body.append(_copy("state", start, "state", kept))
                start += len(kept)
                for name, rows in parts:
                    body.append(_copy("state", start, name, range(rows)))
                    start += rows
        return ["// The state for the next step", *filter(None, body)] if body else []


def _repeated(count: int, statement: str) -> str:
    return f"for (int i = 0; i < {count}; i++) {statement}" if count > 1 else statement * count


def _copy(target: str, start: int, source: str, rows: range) -> str:
    to, of = (k if len(rows) == 1 else f"{k} + i" if k else "i" for k in (start, rows.start))
    return _repeated(len(rows), f"{target}[{to}] = {source}[{of}];")
