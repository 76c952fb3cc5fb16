"""A program as a LaTeX document: its equations, and tables of its constants."""

import re
from collections import defaultdict

from nntoolbox.comparison.layouts import LATEX
from nntoolbox.exporting.notation import COMMON, Notation, span
from nntoolbox.exporting.program import Operation, Program

DIGITS, MOST_COLUMNS, MOST_IN_A_LINE = 6, 6, 6
MOST_EQUATIONS = 1000  # TeX reads them all into its fixed memory at once.
FORMS = COMMON | {
    kind: rf"\{kind}\left({{}}\right)" for kind in ("exp", "tanh", "sin", "cos", "arctan")
}
FORMS |= {
    "product": r"{} \, {}",
    "log": r"\ln\left({}\right)",
    "sign": r"\operatorname{{sgn}}\left({}\right)",
    "sqrt": r"\sqrt{{{}}}",
    "absolute": r"\left|{}\right|",
    "maximum": r"\max\left({}, {}\right)",
    "minimum": r"\min\left({}, {}\right)",
    "less": "{} < {}",
    "less_equal": r"{} \le {}",
    "equal": "{} = {}",
    "isnan": r"{} \text{{ is unknown}}",
    "logical_not": r"\lnot\left({}\right)",
    "logical_and": r"\left({} \land {}\right)",
    "logical_or": r"\left({} \lor {}\right)",
    "float": r"\mathbf{{1}}\left[{}\right]",
    "where": r"\begin{{cases}} {1} & \text{{if }} {0} \\ {2} & \text{{otherwise}} \end{{cases}}",
    "zero": "0",
    "euclidean": r"\left(\left\|{}_{{i,:}} - {}\right\|_2\right)_i",
    "cityblock": r"\left(\left\|{}_{{i,:}} - {}\right\|_1\right)_i",
    "sum": r"\textstyle\sum_i {}_i",
    "max": r"\max_i {}_i",
    "min": r"\min_i {}_i",
    "argmax": r"\operatorname*{{arg\,max}}_i {}_i - 1",
}
HEAD = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,booktabs,longtable}
\allowdisplaybreaks
\begin{document}"""


def write(program: Program, name: str) -> bytes:
    """A whole document, whose parts can be pasted into a paper."""
    paper = _Paper(program)
    equations = [
        rf"{paper.variable(line)} &= {paper.formula(line)}"
        for line in program.lines
        if line.kind != "tap"
    ]
    if len(equations) > MOST_EQUATIONS:
        raise ValueError(
            f"export writes at most {MOST_EQUATIONS:,} equations to .tex, but this network needs "
            f"{len(equations):,}. Export to .m or .py instead."
        )
    outputs = ", ".join(f"${paper.variable(output)}$" for output in program.outputs)
    sentences = [
        f"These equations give the output {outputs}.",
        "The input is $x$." if program.input_sizes else "",
        r"Functions, fractions and the product $\odot$ act element by element.",
        "A semicolon puts one vector below another." if ";" in "".join(equations) else "",
        rf"The constants are rounded to {DIGITS} significant digits.",
    ]
    parts = [
        HEAD,
        rf"\section*{{{_text(program.title)}}}",
        "\n".join(filter(None, sentences)),
        "\\begin{align}\n" + " \\\\\n".join(equations) + "\n\\end{align}",
    ]
    if program.input_names:
        parts.append(_table("Inputs", [["Name", *map(_text, program.input_names)]], "l"))
    parts += [*paper.tables(), "\\end{document}\n"]
    return "\n".join(parts).encode()


class _Paper(Notation):
    suffix, forms, brackets = ".tex", FORMS, r"\left({}\right)"

    def number(self, value: float) -> str:
        text = re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", f"{value:.{DIGITS}g}")
        return text.replace("inf", r"\infty").replace("nan", r"\mathrm{NaN}")

    def variable(self, operation: Operation, subscript: str = "") -> str:
        """IW2_1 is IW^(2,1), xoffset is x^(offset), and a1_d2 is a^(1)(t - 2)."""
        name, _, delay = operation.name.partition("_d")
        stem, *labels = re.findall(r"^[xy]|[A-Za-z]+|\d+", name)
        is_vector = operation.rows > 1 or getattr(operation.data, "size", 1) > 1
        symbol = (r"\mathbf" if is_vector and not subscript else r"\mathit") + f"{{{stem}}}"
        labels = [each if each.isdigit() else rf"\mathrm{{{each}}}" for each in labels]
        if labels:
            symbol += f"^{{({','.join(labels)})}}"
        if subscript:
            symbol += f"_{{{subscript}}}"
        if self.program.state_size and operation.kind != "constant":
            symbol += f"(t-{delay})" if delay else "(t)"
        return symbol

    def formula(self, operation: Operation) -> str:
        kind, operands = operation.kind, operation.operands
        if argument := _logistic_of(operation):
            return rf"\frac{{1}}{{1 + \exp\left(-{self._factor(argument)}\right)}}"
        if kind == "multiply":
            left, right = operands
            if left is right:
                return f"{self._factor(left, is_base=True)}^2"
            if left.kind == "negative" and left.operands == (right,):
                return f"-{self._factor(right, is_base=True)}^2"
            first, second = self.operands(operation)
            first = self._factor(left) if left.kind == "product" else first
            sign = r"\odot" if min(left.rows, right.rows) > 1 else r"\cdot"
            return f"{first} {sign} {second}"
        if kind == "power":
            return f"{self._factor(operands[0], is_base=True)}^{{{self.value(operands[1])}}}"
        if kind == "divide":
            return r"\frac{{{}}}{{{}}}".format(*map(self.value, operands))
        if kind == "stack":
            return self._stack(operation)
        return super().formula(operation)

    def _factor(self, operation: Operation, *, is_base: bool = False) -> str:
        text = self.value(operation)
        is_plain = operation.name and not (is_base and "^" in text)
        return text if is_plain else self.brackets.format(text)

    def _stack(self, operation: Operation) -> str:
        parts = []
        for part, rows in zip(operation.operands, operation.data, strict=True):
            parts.append(self.variable(part, span(rows) if len(rows) < part.rows else ""))
        lines = (parts[k : k + MOST_IN_A_LINE] for k in range(0, len(parts), MOST_IN_A_LINE))
        text = "; \\notag \\\\\n&\\qquad ".join(map(r";\ ".join, lines))
        return text if len(parts) == 1 else f"[{text}]"

    def tables(self) -> list[str]:
        """The constants of each stage side by side. A wide matrix is turned to run down a page."""
        groups: dict[tuple[str, int], list[list[str]]] = defaultdict(list)
        for constant in self.program.constants:
            rows, columns = constant.data.shape
            is_turned = columns > max(2 * rows, MOST_COLUMNS - 1)
            for k, values in enumerate(constant.data if is_turned else constant.data.T, 1):
                index = "i" if columns == 1 else f"{k},i" if is_turned else f"i,{k}"
                cells = [self.variable(constant, index), *map(self.number, values)]
                groups[constant.stage, len(values)].append([f"${cell}$" for cell in cells])
        return [
            _table(_text(stage) + (", continued" if k else ""), columns[k : k + MOST_COLUMNS], "r")
            for (stage, _), columns in groups.items()
            for k in range(0, len(columns), MOST_COLUMNS)
        ]


def _logistic_of(operation: Operation) -> Operation | None:
    """The n of 0.5 + 0.5 tanh(0.5 n), which papers write as 1 / (1 + exp(-n))."""
    for kind in "add", "multiply", "tanh", "multiply":
        if operation.kind != kind:
            return None
        first = operation.operands[0]
        if kind != "tanh" and not (first.kind == "number" and first.data == 0.5):
            return None
        operation = operation.operands[-1]
    return operation


def _table(caption: str, columns: list[list[str]], alignment: str) -> str:
    numbers = ["$i$", *map(str, range(1, len(columns[0])))]
    header, *body = (" & ".join(row) + r" \\" for row in zip(numbers, *columns, strict=True))
    rule = [r"\toprule", header, r"\midrule"]
    lines = [rf"\begin{{longtable}}{{r{alignment * len(columns)}}}", rf"\caption{{{caption}}} \\"]
    lines += [*rule, r"\endfirsthead", *rule, r"\endhead", *body]
    return "\n".join([*lines, r"\bottomrule", r"\end{longtable}"])


def _text(name: str) -> str:
    """A name as text that pdflatex can set. A letter that it lacks shows as its code point."""

    def letter(c: str) -> str:
        is_latin = c.encode("cp1252", "ignore") or c.encode("cp1250", "ignore")
        return LATEX.get(c, c if is_latin else f"[U+{ord(c):04X}]")

    return "".join(map(letter, name))
