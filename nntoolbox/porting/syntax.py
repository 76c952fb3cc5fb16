"""The syntax tree of a MATLAB file. Nodes differ by identity, so that facts can be kept by node."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

MOST_PROBLEMS = 30
TEXT_FILE = Path("<text>")  # Stands for the file of code that has none.
TOO_DEEP = "Something here is nested too deeply. Split it up."


class Place(NamedTuple):
    """A line of a .m file."""

    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class PortError(ValueError):
    """A file cannot be read as MATLAB. `problems` holds each cause, with its place."""

    def __init__(self, problems: list[tuple[Place, str]]) -> None:
        self.problems = list(dict.fromkeys(problems))
        lines = [f"{place}: {cause}" for place, cause in self.problems[:MOST_PROBLEMS]]
        if len(self.problems) > MOST_PROBLEMS:
            lines.append(f"... and {len(self.problems) - MOST_PROBLEMS} more.")
        super().__init__("\n".join(lines))


class RefusalError(Exception):
    """One statement cannot be translated. It becomes a line that raises this when reached."""


class UndefinedError(RefusalError):
    """A name means nothing, which MATLAB would say too. So a script's ``try`` may catch it."""


@dataclass(eq=False)
class Number:
    """``1e-3``, as it was typed."""

    text: str


@dataclass(eq=False)
class Text:
    """``'abc'``, or the string object ``"abc"``."""

    value: str
    is_string: bool = False


@dataclass(eq=False)
class Name:
    """A variable or a function; also ``end``, ``:`` as an index, and ``~`` as an output."""

    name: str


@dataclass(eq=False)
class Operation:
    """An operator with one or two operands; a range has two or three."""

    operator: str
    operands: list["Expression"]


@dataclass(eq=False)
class Index:
    """``base(arguments)``, which indexes or calls, or ``base{arguments}``."""

    base: "Expression"
    arguments: list["Expression"]
    braces: bool = False


@dataclass(eq=False)
class Field:
    """``base.name``, where the name is `Text`, or ``base.(name)``."""

    base: "Expression"
    name: "Expression"


@dataclass(eq=False)
class Rows:
    """``[a b; c d]`` or ``{a b; c d}``."""

    rows: list[list["Expression"]]
    braces: bool


@dataclass(eq=False)
class Lambda:
    """``@(parameters) body``, and its `text` as MATLAB shows it."""

    parameters: list[str]
    body: "Expression"
    text: str = ""


@dataclass(eq=False)
class Handle:
    """``@name``."""

    name: str


Expression: TypeAlias = Number | Text | Name | Operation | Index | Field | Rows | Lambda | Handle


@dataclass(eq=False)
class Statement:
    """Anything that takes up lines of a file, from `line` to `last`."""

    line: int
    last: int


@dataclass(eq=False)
class Assign(Statement):
    """``targets = value``, or a bare expression if there are no targets.

    A target `in_brackets` may stand for a list, as in ``[s.v] = deal(0)``.
    """

    targets: list[Expression]
    value: Expression
    shown: bool = True
    in_brackets: bool = False


@dataclass(eq=False)
class Refused(Statement):
    """Valid MATLAB that is out of scope."""

    cause: str


@dataclass(eq=False)
class Clause(Statement):
    """A part of a compound statement: its keyword, what follows that, and its body."""

    keyword: str
    head: Expression | None
    body: list[Statement]


@dataclass(eq=False)
class Compound(Statement):
    """``if``, ``while``, ``for``, ``switch`` or ``try``. A ``for`` also names its variable.

    `port` adds the keyword 'script', for the statements of another `file` that this one runs.
    """

    clauses: list[Clause]
    variable: str = ""
    file: "File | None" = None


@dataclass(eq=False)
class Keyword(Statement):
    """``break``, ``continue``, ``return``, ``global names`` or ``persistent names``."""

    keyword: str
    names: list[str]


@dataclass(eq=False)
class Function(Statement):
    """``function [outputs] = name(parameters)``, with the functions `nested` in it."""

    name: str
    parameters: list[str]
    outputs: list[str]
    body: list[Statement]
    nested: list["Function"] = field(default_factory=list)

    @property
    def named(self) -> list[str]:
        """The parameters before ``varargin``."""
        return [name for name in self.parameters if name != "varargin"]


@dataclass(eq=False)
class File:
    """A parsed .m file. `remarks` has each comment by its line, and None for a blank line."""

    path: Path
    script: list[Statement] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    remarks: dict[int, str | None] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    is_class: bool = False

    @property
    def main(self) -> Function | None:
        """The function that a function file is named after."""
        return self.functions[0] if self.functions and not self.script else None


Node: TypeAlias = Expression | Statement


def parts(node: Node) -> list[Node]:
    """The nodes directly inside `node`."""
    match node:
        case Operation():
            return [*node.operands]
        case Index():
            return [node.base, *node.arguments]
        case Field():
            return [node.base, node.name]
        case Rows():
            return [item for row in node.rows for item in row]
        case Lambda():
            return [node.body]
        case Assign():
            return [node.value, *node.targets]
        case Clause():
            return [node.head, *node.body] if node.head else [*node.body]
        case Compound():
            return [*node.clauses]
        case Function():
            return [*node.body, *node.nested]
    return []


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """These nodes and all that lie inside them, in the order of the text."""
    pending = list(nodes)[::-1]
    while pending:
        yield (node := pending.pop())
        pending += reversed(parts(node))


def names_in(nodes: Iterable[Node]) -> list[str]:
    """Every name that these nodes read or set."""
    found: list[str] = []
    for node in walk(nodes):
        found += [node.name] if isinstance(node, Name) else names_set_by(node)
    return [name for name in dict.fromkeys(found) if name not in ("end", ":", "~")]


def names_set_by(node: Node) -> list[str]:
    """The variables that one statement assigns or declares, apart from those in its body."""
    match node:
        case Assign():
            return [name for name in map(root_of, node.targets) if name != "~"]
        case Keyword():
            return node.names
        case Compound(variable=variable) if variable:
            return [variable]
        case Clause(keyword="catch", head=Name(name)):
            return [name]
    return []


def root_of(target: Expression) -> str:
    """The name that ``a.b{2}(3)`` starts with, or ''."""
    root = steps_of(target)[0]
    return root.name if isinstance(root, Name) else ""


def is_name(node: Node, name: str) -> bool:
    """Whether `node` is this name alone."""
    return isinstance(node, Name) and node.name == name


def is_deletion(node: Assign) -> bool:
    """To assign ``[]`` or ``''``, written so, to some elements is to delete them."""
    match node:
        case Assign(targets=[Index(braces=False)], value=Rows([], False) | Text("", False)):
            return True
    return False


def field_name(node: Field) -> str | None:
    """The name of a field, unless it is computed."""
    return node.name.value if isinstance(node.name, Text) else None


def whole_range(node: Expression | None) -> range | None:
    """The values of a range such as ``1:10``, whose limits are whole numbers written out."""
    limits = []
    for limit in node.operands if isinstance(node, Operation) and node.operator == ":" else ():
        match limit:
            case Number(text) if text.isdigit() and len(text) < 10:
                limits.append(int(text))
            case Operation("-", [Number(text)]) if text.isdigit() and 0 < int(text) < 10**9:
                limits.append(-int(text))
            case _:
                return None
    first, *step, last = limits or [0, 0, 0]
    stride = step[0] if step else 1
    return range(first, last + (1 if stride > 0 else -1), stride) if stride else None


def texts_of(arguments: list[Expression]) -> list[str] | None:
    """The arguments of a call, if every one is text written out."""
    words = [argument.value for argument in arguments if isinstance(argument, Text)]
    return words if len(words) == len(arguments) else None


def called(node: Expression) -> tuple[str, list[Expression]]:
    """The name and arguments if `node` is ``name`` or ``name(arguments)``."""
    match node:
        case Name(name):
            return name, []
        case Index(Name(name), arguments, braces=False):
            return name, arguments
    return "", []


def steps_of(target: Expression) -> tuple[Expression, list[Index | Field]]:
    """Split ``a.b{2}(3)`` into ``a`` and the three steps that lead from it."""
    steps: list[Index | Field] = []
    while isinstance(target, Index | Field):
        steps.append(target)
        target = target.base
    return target, steps[::-1]
