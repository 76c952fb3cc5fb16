"""The syntax tree of a MATLAB file, and the error that says why a file cannot be ported."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

MOST_PROBLEMS = 30


class Place(NamedTuple):
    """A line of a .m file."""

    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class PortError(ValueError):
    """A script cannot be ported. `problems` holds every cause found, with its place."""

    def __init__(self, problems: list[tuple[Place, str]]) -> None:
        self.problems = list(dict.fromkeys(problems))
        lines = [f"{place}: {cause}" for place, cause in self.problems[:MOST_PROBLEMS]]
        if len(self.problems) > MOST_PROBLEMS:
            lines.append(f"... and {len(self.problems) - MOST_PROBLEMS} more.")
        super().__init__("\n".join(lines))


class RefusalError(Exception):
    """One statement cannot be ported. Whoever catches this knows its place."""


@dataclass
class Number:
    """``1e-3``, as it was typed."""

    text: str


@dataclass
class Text:
    """``'abc'``, or the string object ``"abc"``."""

    value: str
    is_string: bool = False


@dataclass
class Name:
    """A variable or a function; also ``end``, ``:`` as an index, and ``~`` as an output."""

    name: str


@dataclass
class Operation:
    """An operator with one or two operands; a range has two or three."""

    operator: str
    operands: list["Expression"]


@dataclass
class Index:
    """``base(arguments)``, which indexes or calls, or ``base{arguments}``."""

    base: "Expression"
    arguments: list["Expression"]
    braces: bool = False


@dataclass
class Field:
    """``base.name``, where the name is `Text`, or ``base.(name)``."""

    base: "Expression"
    name: "Expression"


@dataclass
class Rows:
    """``[a b; c d]`` or ``{a b; c d}``."""

    rows: list[list["Expression"]]
    braces: bool


@dataclass
class Lambda:
    """``@(parameters) body``."""

    parameters: list[str]
    body: "Expression"


@dataclass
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
    """``targets = value``, or a bare expression if there are no targets."""

    targets: list[Expression]
    value: Expression
    shown: bool = True


@dataclass(eq=False)
class Clause(Statement):
    """A part of a compound statement: its keyword, what follows that, and its body."""

    keyword: str
    head: Expression | None
    body: list[Statement]


@dataclass(eq=False)
class Compound(Statement):
    """``if``, ``while``, ``for``, ``switch`` or ``try``. A ``for`` also names its variable."""

    clauses: list[Clause]
    variable: str = ""


@dataclass(eq=False)
class Keyword(Statement):
    """``break``, ``continue``, ``return``, ``global names`` or ``persistent names``."""

    keyword: str
    names: list[str]


@dataclass(eq=False)
class Function(Statement):
    """``function [outputs] = name(parameters)``."""

    name: str
    parameters: list[str]
    outputs: list[str]
    body: list[Statement]


@dataclass(eq=False)
class File:
    """A parsed .m file. `remarks` has each comment by its line, and None for a blank line."""

    path: Path
    script: list[Statement] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    remarks: dict[int, str | None] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)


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
        steps.insert(0, target)
        target = target.base
    return target, steps
