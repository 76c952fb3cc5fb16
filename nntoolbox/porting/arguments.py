"""Turn an ``arguments`` block into the statements that it stands for."""

from typing import NamedTuple

from nntoolbox.porting.syntax import (
    Assign,
    Clause,
    Compound,
    Expression,
    Field,
    Function,
    Index,
    Name,
    Number,
    Operation,
    Rows,
    Statement,
    Text,
)


class Declaration(NamedTuple):
    """``name (size) kind {checks} = default``. The name of an option is ``options.Name``."""

    line: int
    name: str
    size: list[Expression]
    kind: str
    checks: list[Expression]
    default: list[Expression]  # One, or none.

    def target(self) -> Expression:
        """A new node for the variable or the field."""
        owner, _, field = self.name.partition(".")
        return Field(Name(owner), Text(field)) if field else Name(owner)

    def assign(self, value: Expression) -> Statement:
        """``name = value;``."""
        return Assign(self.line, self.line, [self.target()], value, shown=False)

    def only_if(self, condition: Expression, body: list[Statement]) -> list[Statement]:
        """``if condition, body, end``, unless there is no body."""
        clause = Clause(self.line, self.line, "if", condition, body)
        return [Compound(self.line, self.line, [clause])] if body else []


def _call(name: str, *arguments: Expression) -> Expression:
    return Index(Name(name), list(arguments))


def declare(function: Function, declarations: list[Declaration]) -> None:
    """Put the defaults and the checks at the start of `function`."""
    options = [each for each in declarations if "." in each.name]
    opening = _take_options(function, options) if options else []
    for position, each in enumerate(declarations, 1):
        owner, _, field = each.name.partition(".")
        defaults, checks = list(map(each.assign, each.default)), _checks(each)
        if field:
            given, again = (_call("isfield", Name(owner), Text(field)) for _ in range(2))
            opening += each.only_if(Operation("~", [given]), defaults) + each.only_if(again, checks)
            continue
        if options:  # All the arguments came as varargin.
            taken = each.assign(Index(Name("varargin"), [Number(str(position))], braces=True))
            opening += each.only_if(
                Operation(">=", [Name("nargin"), Number(str(position))]), [taken]
            )
        opening += each.only_if(Operation("<", [Name("nargin"), Number(str(position))]), defaults)
        opening += checks
    function.body[:0] = opening


def _take_options(function: Function, options: list[Declaration]) -> list[Statement]:
    """Where the pairs start shows only when the function is called."""
    owner, line = options[0].name.partition(".")[0], options[0].line
    names = Rows([[Text(each.name.partition(".")[2]) for each in options]], braces=True)
    count = Number(str(len(function.parameters) - 1))
    function.parameters = ["varargin"]
    split = _call("split_options", Name("varargin"), count, names)
    return [
        Assign(line, line, [Name("varargin"), Name(owner)], split, shown=False, in_brackets=True),
        Assign(line, line, [Name("nargin")], _call("numel", Name("varargin")), shown=False),
    ]


def _checks(each: Declaration) -> list[Statement]:
    checks = []
    if each.size or each.kind:
        lengths = [Name("NaN") if isinstance(length, Name) else length for length in each.size]
        size = Rows([lengths] if lengths else [], braces=False)
        conformed = _call("conform_argument", each.target(), Text(each.name), size, Text(each.kind))
        checks.append(each.assign(conformed))
    for check in each.checks:
        call = Index(check, [each.target()]) if isinstance(check, Name) else check
        checks.append(Assign(each.line, each.line, [], call, shown=False))
    return checks
