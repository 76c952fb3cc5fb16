"""What the printers of text share: formulas with the brackets that they need, and safe names."""

import re
import textwrap
from collections.abc import Collection, Iterable, Mapping

from nntoolbox.exporting.program import Operation, Program, inexpressible

WIDTH = 100
CALLED = re.compile(r"\b(\w+)\(")
# How tightly an operator binds. The form of any other kind must bring its own brackets.
BINDING = {"add": 1, "subtract": 1, "negative": 2, "multiply": 2, "divide": 2, "product": 2}
# The forms that most languages agree on.
COMMON = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "negative": "-{}",
    "less": "({} < {})",
    "less_equal": "({} <= {})",
    "equal": "({} == {})",
    "copy": "{}",
}


class Notation:
    """Writes operations by the `forms` of one language."""

    suffix: str
    forms: Mapping[str, str]
    brackets, infinity, not_a_number = "({})", "Inf", "NaN"

    def __init__(self, program: Program) -> None:
        self.program = program

    def number(self, value: float) -> str:
        """With every digit."""
        return repr(value).replace("inf", self.infinity).replace("nan", self.not_a_number)

    def variable(self, operation: Operation) -> str:
        """An operation that has a name."""
        return operation.name

    def value(self, operation: Operation) -> str:
        """An operation where it is used."""
        return self.variable(operation) if operation.name else self.formula(operation)

    def formula(self, operation: Operation) -> str:
        """An operation in terms of its operands."""
        if operation.kind == "number":
            return self.number(operation.data)
        if operation.kind not in self.forms:
            raise inexpressible(operation, self.suffix)
        return self.forms[operation.kind].format(*self.operands(operation))

    def operands(self, operation: Operation) -> list[str]:
        """Each operand, bracketed so that the order of the arithmetic is kept."""
        texts, outer = list[str](), BINDING.get(operation.kind, 0)
        for operand in operation.operands:
            text, inner = self.value(operand), 3 if operand.name else BINDING.get(operand.kind, 3)
            is_last = len(texts) == len(operation.operands) - 1
            is_loose = inner < outer or (is_last and outer and (inner == outer or text[0] == "-"))
            texts.append(self.brackets.format(text) if is_loose else text)
        return texts


def calls(pattern: str, names: str) -> dict[str, str]:
    """The forms of functions of one argument that a language spells as numpy does."""
    return {name: pattern.format(name) + "({})" for name in names.split()}


def span(rows: range) -> str:
    """Rows as people count them: 2, or 2:4."""
    return f"{rows.start + 1}:{rows.stop}" if len(rows) > 1 else str(rows.stop)


def wrapped(text: str, indent: str = "    ", ending: str = "") -> str:
    """Break `text` at its spaces. Each line but the last gets the `ending`."""
    if len(indent + text) <= WIDTH:
        return indent + text
    width = WIDTH - len(ending)
    lines = textwrap.wrap(
        text, width, initial_indent=indent, subsequent_indent=indent + " ", break_on_hyphens=False
    )
    return f"{ending}\n".join(lines)


def indented(lines: Iterable[str]) -> list[str]:
    """One level further in."""
    return [textwrap.indent(line, "    ") for line in lines]


def helpers_for(code: Iterable[str], helpers: dict[str, str]) -> list[str]:
    """The definitions of those `helpers` that `code` calls. A helper may call an earlier one."""
    called, found = set(CALLED.findall("\n".join(code))), list[str]()
    for name, definition in reversed(helpers.items()):
        if name in called:
            found.insert(0, definition)
            called.update(CALLED.findall(definition))
    return found


def require_free(name: str, code: Iterable[str], comment: str, reserved: Collection[str]) -> None:
    """Refuse a function's name that is none in C or MATLAB, or that its `code` needs."""
    words = re.findall(r"\b[A-Za-z]\w*", re.sub(f"{comment}.*|'.*'", "", "\n".join(code)))
    if not re.fullmatch(r"[A-Za-z]\w{0,62}", name, re.ASCII) or name in reserved or name in words:
        raise bad_name(name)


def bad_name(name: str) -> ValueError:
    """The error for a file that no function can be named after."""
    return ValueError(
        f"The function is named after the file, and {name!r} is taken or is not a name in that "
        "language. Choose another, of letters, digits and underscores, such as 'model'."
    )
