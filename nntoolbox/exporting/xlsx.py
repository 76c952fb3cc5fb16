"""A program as a workbook: a sample or time step in a row, and a column for each value."""

import io
import itertools
import math
from typing import Any

from nntoolbox.exporting.notation import COMMON, Notation
from nntoolbox.exporting.program import REDUCTIONS, WEIGHINGS, Operation, Program
from nntoolbox.files.grids import cell_name
from nntoolbox.files.workbook_writing import MOST_COLUMNS

Place = tuple[int, int]  # A row and a column, from 0.

FORMS = {kind: form.replace(" ", "").replace("==", "=") for kind, form in COMMON.items()}
FORMS |= {kind: f"{kind.upper()}({{}})" for kind in ("sign", "sqrt", "exp", "tanh", "sin", "cos")}
FORMS |= {kind: f"{kind.upper()}({{}})" for kind in ("sum", "max", "min")}
FORMS |= {
    "log": "LN({})",
    "power": "POWER({},{})",
    "absolute": "ABS({})",
    "arctan": "ATAN({})",
    "maximum": "MAX({},{})",
    "minimum": "MIN({},{})",
    "isnan": "NOT(ISNUMBER({}))",
    "logical_not": "NOT({})",
    "logical_and": "AND({},{})",
    "logical_or": "OR({},{})",
    "float": "IF({},1,0)",
    "where": "IF({},{},{})",
    "zero": "0",
    "product": "SUMPRODUCT({},{})",
    "euclidean": "SQRT(SUMXMY2({},{}))",
    "cityblock": "SUMPRODUCT(ABS({}-{}))",
    "argmax": "(MATCH(MAX({0}),{0},0)-1)",
}
ABOUT = [
    "A trained neural network, written by nntoolbox.",
    "On the sheet Network, type the inputs in the yellow cells, and read the green ones.",
    "For more samples, fill the last row down. Type =NA() for an unknown input.",
]
ABOUT_DELAYS = "Each row is a time step. The grey rows are the steps before the first."
YELLOW, GREEN, GREY = "FFF2CC", "E2EFDA", "EDEDED"


def write(program: Program, name: str) -> bytes:
    """The workbook. Its formulas are computed when it is opened."""
    from openpyxl import Workbook
    from openpyxl.styles import Font, PatternFill

    sheet, book = _Sheet(program), Workbook()
    network = book.active
    network.title, network.freeze_panes = "Network", "A2"
    weights, about = book.create_sheet("Weights"), book.create_sheet("About")

    outputs = {column for output in program.outputs for _, column in sheet.places[output]}
    remembered = {column for layer in program.layers for _, column in sheet.places[layer]}
    for column, (heading, content) in enumerate(zip(sheet.headings, sheet.contents, strict=True)):
        _put(network, (0, column), heading, "s").font = Font(bold=True)
        is_input = column < program.input_rows
        delays = program.input_delays if is_input else program.layer_delays * (column in remembered)
        for row in range(sheet.row - delays, sheet.row):
            _put(network, (row, column), "0", "n").fill = PatternFill("solid", GREY)
        cell = _put(network, (sheet.row, column), content, "n" if is_input else "f")
        if is_input or column in outputs:
            cell.fill = PatternFill("solid", YELLOW if is_input else GREEN)

    for constant, top in sheet.tops.items():
        _put(weights, (top, 0), constant.name, "s").font = Font(bold=True)
        for row, values in enumerate(constant.data.tolist(), top):
            for column, value in enumerate(values, 1):
                text = sheet.number(value)
                _put(
                    weights, (row, column), *((f"={text}", "f") if value != value else (text, "n"))
                )

    for row, line in enumerate([*ABOUT, *[ABOUT_DELAYS][: program.state_size], *program.legend()]):
        _put(about, (row, 0), line, "s")
    book.save(file := io.BytesIO())
    return file.getvalue()


def _put(page: Any, place: Place, text: str, data_type: str) -> Any:
    """Left to choose the type, openpyxl rounds a number, and takes '=name' for a formula."""
    cell = page.cell(place[0] + 1, place[1] + 1, text)
    cell.data_type = data_type
    return cell


class _Sheet(Notation):
    """The `headings` and `contents` of the columns. A formula gives row `element` of a variable."""

    suffix, forms, not_a_number = ".xlsx", FORMS, "NA()"

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.row, self.element = 1 + max(program.input_delays, program.layer_delays), 0
        starts = itertools.accumulate((each.rows + 1 for each in program.constants), initial=0)
        self.tops = dict(zip(program.constants, starts, strict=False))
        self.headings: list[str] = []
        self.contents: list[str] = []
        self.places: dict[Operation, list[Place]] = {}
        self.spans: dict[Operation, str] = {}

        inputs = self._claim("x", program.input_rows)
        self.headings[:] = program.input_names or self.headings
        computed = [line for line in program.lines if line.kind not in ("tap", "stack")]
        for line in dict.fromkeys([*program.outputs, *computed]):
            self.places[line] = self._claim(line.name, line.rows)
        for line in program.lines:
            if line.kind == "tap":
                source = line.data
                now = self.places[program.layers[source.number]] if source.is_layer else inputs
                start = 0 if source.is_layer else program.first_row(source)
                self.places[line] = [(r - source.delay, c) for r, c in now[start:][: line.rows]]
            elif line.kind == "stack":
                pieces = zip(line.operands, line.data, strict=True)
                self.places[line] = [self.places[part][k] for part, rows in pieces for k in rows]
            else:
                for element, (_, column) in enumerate(self.places[line]):
                    self.element = element
                    self.contents[column] = f"={self.formula(line)}"

    def _claim(self, name: str, count: int) -> list[Place]:
        first = len(self.headings)
        if first + count >= MOST_COLUMNS:
            raise ValueError(
                f"A sheet has {MOST_COLUMNS} columns, too few for the values in this network. "
                "Export to .c, .m, .onnx or .py instead."
            )
        self.headings += [name] if count == 1 else [f"{name}({k + 1})" for k in range(count)]
        self.contents += ["0"] * count
        return [(self.row, column) for column in range(first, first + count)]

    def number(self, value: float) -> str:
        if math.isinf(value):
            raise ValueError(
                "A workbook cannot hold Inf, as this network does. Export to .c or .m."
            )
        return super().number(value).removesuffix(".0").upper()

    def variable(self, operation: Operation) -> str:
        k = self.element if operation.rows > 1 else 0
        if operation.kind == "constant":
            first, last = (
                f"${cell_name(0, column)[:-1]}${self.tops[operation] + k + 1}"
                for column in (1, operation.data.shape[1])
            )
            return f"Weights!{first}" if first == last else f"Weights!{first}:{last}"
        return cell_name(*self.places[operation][k])

    def operands(self, operation: Operation) -> list[str]:
        if operation.kind not in WEIGHINGS | REDUCTIONS:
            return super().operands(operation)
        *matrix, column = operation.operands
        if column not in self.spans:
            self.spans[column] = self._span(column)
        return [*map(self.variable, matrix), self.spans[column]]

    def _span(self, operation: Operation) -> str:
        """A range with all the values, which are copied together if they lie apart."""
        places = self.places[operation]
        row, first = places[0]
        if places != [(row, first + k) for k in range(operation.rows)]:
            originals, places = places, self._claim(operation.name, operation.rows)
            for original, (_, column) in zip(originals, places, strict=True):
                self.contents[column] = f"={cell_name(*original)}"
        return f"{cell_name(*places[0])}:{cell_name(*places[-1])}"
