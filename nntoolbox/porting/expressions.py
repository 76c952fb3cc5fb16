"""Expressions: literals, variables, indexing and anonymous functions."""

import builtins
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import TYPE_CHECKING

from nntoolbox.porting import arithmetic, syntax
from nntoolbox.porting.code import Binding, Code, attribute, is_attribute, listed
from nntoolbox.porting.kinds import DOUBLES, IMMUTABLE, LOGICALS, MATRICES, SCALARS, Kind, result_of
from nntoolbox.porting.scope import Scope, Variable
from nntoolbox.porting.syntax import Expression, Field, Index, Name, Operation, RefusalError

if TYPE_CHECKING:
    from nntoolbox.porting.program import Program

LARGEST_SMALL = 10**6
WEIGHTS = ("iw", "lw", "b")
NETWORK_CELLS = (*WEIGHTS, "inputs", "layers", "outputs", "biases", "inputweights", "layerweights")


class Expressions(ABC):
    """Translates the expressions of one scope."""

    def __init__(self, program: "Program", scope: Scope) -> None:
        self.program = program
        self.scope = scope
        self.use = program.use
        self.ends: list[tuple[Code, int, int]] = []  # What is indexed, where, and of how many.
        self.captured: list[set[str]] = []  # The variables that each open lambda reads.

    @abstractmethod
    def call(self, name: str, arguments: list[Expression], count: int) -> list[Code]:
        """A call of the function `name`, once for each of `count` outputs (and at least once)."""

    @abstractmethod
    def handle(self, name: str) -> Code:
        """``@name``."""

    def value(self, node: Expression) -> Code:
        """An expression that stands for one value."""
        match node:
            case syntax.Number(text):
                return _number(text)
            case syntax.Text(text, is_string=False):
                return Code(_quoted(text), Kind.TEXT, constant=text)
            case syntax.Text(text):
                return Code(f"{self.use('string')}({text!r})", constant=text)
            case Name("end"):
                return self.end()
            case Name(":" | "~"):
                raise RefusalError(f"A lone {node.name} cannot stand here.")
            case Name(name) if name in self.scope:
                return self.variable(name)
            case Name(name):
                return self.call(name, [], 1)[0]
            case Index(Name(name), arguments, braces=False) if name not in self.scope:
                return self.call(name, arguments, 1)[0]
            case Index():
                return self.content(node) if node.braces else self.indexed(node)
            case Field():
                return self.field(node)
            case Operation(":", limits):
                codes = list(map(self.value, limits))
                kind = Kind.ARRAY if {code.kind for code in codes} <= DOUBLES else Kind.ANY
                return Code(f"{self.use('colon')}({listed(codes)})", kind)
            case Operation(operator, [operand]):
                return arithmetic.unary(operator, self.value(operand), self.use)
            case Operation(operator, [left, right]):
                return arithmetic.binary(operator, self.value(left), self.value(right), self.use)
            case syntax.Rows():
                return self.cell(node.rows) if node.braces else self.matrix(node.rows)
            case syntax.Lambda():
                return self.anonymous(node)
            case syntax.Handle(name):
                return self.handle(name)
        raise AssertionError(node)

    def values(self, nodes: list[Expression], *, joined: bool = False) -> list[Code]:
        """Expressions in a list, where ``c{:}`` and ``s.name`` may stand for several values."""
        match nodes:
            case [Field() as last] | [syntax.Number(), Field() as last] if joined:
                # Only an array of structs gives a reason to write [s.name] or cat(1, s.name).
                return [*self.values(nodes[:-1]), self.field(last, (Kind.STRUCTS, Kind.ANY))]
        return [self.listed_value(node, joined=joined) for node in nodes]

    def listed_value(self, node: Expression, *, joined: bool = False) -> Code:
        """An expression in a list. If it may stand for several values, its text starts with *.

        Unless the list is `joined`, ``c{k}`` is taken for one value, which the run then checks.
        """
        if isinstance(node, Name) and node.name == ":":
            return Code("':'", Kind.TEXT, literal="':'")
        if isinstance(node, Index) and node.braces:
            spreads = any(map(_is_spread, node.arguments))
            return self.content(node, several=joined or spreads)
        return self.field(node, (Kind.STRUCTS,)) if isinstance(node, Field) else self.value(node)

    def condition(self, node: Expression) -> Code:
        """The condition of an ``if`` or a ``while``, where ``&`` and ``|`` also stop early."""
        match node:
            case Operation("&", [left, right]):
                return arithmetic.binary(
                    "&&", self.condition(left), self.condition(right), self.use
                )
            case Operation("|", [left, right]):
                first, second = self.value(left), self.value(right)
                one = first.kind in SCALARS | {Kind.TRUTH}
                either = arithmetic.binary("||" if one else "|", first, second, self.use)
                return arithmetic.truth(either, self.use)
        return arithmetic.truth(self.value(node), self.use)

    def variable(self, name: str) -> Code:
        """A variable's value."""
        known = self.scope.known(name)
        if not known.certain and hasattr(builtins, name):
            self.scope.facts.hazards.add(name)
        for names in self.captured:
            names.add(name)
        kind = Kind.ANY if known.kind is Kind.UNSET else known.kind
        return Code(self.spelling(name), kind, constant=known.constant, shares={name: 0})

    def spelling(self, name: str) -> str:
        """How a variable is written in Python."""
        return self.scope.linked.get(name) or self.program.variable_name(name)

    def independent(self, value: Code, *, will_change: bool) -> Code:
        """`value`, copied if a later change in place would show under two names."""
        source_changes = any(self.scope.depth_changed(n) > at for n, at in value.shares.items())
        if value.kind is Kind.NETWORK and value.shares:
            return Code(f"{value.text}.copy()", value.kind)
        if value.kind in IMMUTABLE or not value.shares or not (will_change or source_changes):
            return value
        return Code(f"{self.use('copy')}({value.text})", value.kind)

    def end(self) -> Code:
        """``end``, as the length of what is being indexed."""
        if not self.ends:
            raise RefusalError("end stands here outside the index of a variable.")
        base, position, count = self.ends[-1]
        function = self.use("end" if position == count else "size")
        return Code(f"{function}({base.text}{f', {position}' * (count > 1)})", Kind.NUMBER)

    def subscripts(self, base: Code, nodes: list[Expression]) -> list[Code]:
        """The indices into `base`."""
        codes = []
        for position, node in enumerate(nodes, 1):
            self.ends.append((base, position, len(nodes)))
            try:
                codes.append(self.listed_value(node))
            finally:
                self.ends.pop()
        return codes

    @staticmethod
    def in_brackets(subscripts: list[Code]) -> str:
        """Subscripts as Python writes them, where a colon needs no quotes."""
        texts = [":" if code.literal == "':'" else code.brief for code in subscripts]
        return f"[{', '.join(texts) or '()'}]"

    def indexed(self, node: Index) -> Code:
        """``x(i, j)``, or the call of a network or a handle."""
        base = self.value(node.base)
        subscripts = self.subscripts(base, node.arguments)
        given = [code.kind for code in subscripts]
        owner = base.within(Binding.ATOM)
        if base.kind is Kind.NETWORK:
            kind = result_of("sim", [base.kind, *given], 1)[0]
            return Code(f"{owner}({listed(subscripts)})", kind)
        if base.kind is Kind.HANDLE:
            return Code(f"{owner}({', '.join(code.text for code in subscripts)})")
        one = bool(given) and set(given) <= SCALARS
        kind = Kind.ANY
        if base.kind in MATRICES and (one or len(given) < 3):
            single, several = (Kind.NUMBER, Kind.ARRAY)
            if base.kind in LOGICALS:
                single, several = Kind.TRUTH, Kind.MASK
            kind = single if one else several
        elif base.kind in (Kind.CELL, Kind.GRAPHICS) or (base.kind is Kind.TEXT and one):
            kind = base.kind
        elif base.kind is Kind.STRUCTS and not one:
            kind = Kind.STRUCTS
        return Code(f"{self.use('at')}({base.text}){self.in_brackets(subscripts)}", kind)

    def content(self, node: Index, *, several: bool = False) -> Code:
        """``c{i, j}``."""
        base = self.value(node.base)
        subscripts = self.subscripts(base, node.arguments)
        given = {code.kind for code in subscripts}
        shares = {name: depth + 1 for name, depth in base.shares.items()}
        if several and not given <= SCALARS:
            return Code(f"*{self.use('items')}({listed([base, *subscripts])})", shares=shares)
        kind = Kind.ANY
        if self.network_property(node.base) in WEIGHTS:
            kind, shares = Kind.ARRAY, {}  # These come read-only.
        if base.kind is Kind.CELL and given <= SCALARS and len(subscripts) in (1, 2):
            return Code(base.text + self.in_brackets(subscripts), kind, shares=shares)
        return Code(f"{self.use('item')}({listed([base, *subscripts])})", kind, shares=shares)

    def network_property(self, node: Expression) -> str:
        """The name, in small letters, if `node` is a property of a network."""
        match node:
            case Field(Name(name), syntax.Text(field)) if (
                self.scope.known(name).kind is Kind.NETWORK
            ):
                return field.lower()
        return ""

    def field(self, node: Field, spread: tuple[Kind, ...] = ()) -> Code:
        """``s.name``, or ``s.(name)``. It is a list of values if the kind of `s` is in `spread`."""
        base, name = self.value(node.base), self.value(node.name)
        shares = {variable: depth + 1 for variable, depth in base.shares.items()}
        if base.kind is Kind.GRAPHICS:
            is_label = str(name.constant).lower() in ("title", "xlabel", "ylabel", "zlabel")
            kind = Kind.GRAPHICS if is_label else Kind.ANY
            return Code(f"{self.use('get')}({listed([base, name])})", kind)
        if base.kind in spread:
            return Code(f"*{self.use('fields')}({listed([base, name])})", shares=shares)
        if not (isinstance(node.name, syntax.Text) and is_attribute(node.name.value)):
            return Code(f"{self.use('getfield')}({listed([base, name])})")
        kind = Kind.CELL if self.network_property(node) in NETWORK_CELLS else Kind.ANY
        if isinstance(node.base, Name) and base.kind is Kind.STRUCT:
            kind = self.scope.known(f"{node.base.name}.{node.name.value}").kind
        return Code(attribute(base.within(Binding.ATOM), node.name.value), kind, shares=shares)

    def matrix(self, nodes: list[list[Expression]]) -> Code:
        """``[a b; c d]``."""
        rows = [self.values(row, joined=True) for row in nodes]
        codes = [code for row in rows for code in row]
        given = {code.kind for code in codes}
        lists = ", ".join(f"[{listed(row)}]" for row in rows)
        if len(codes) == 1 and not codes[0].is_list:
            return codes[0]
        if given <= SCALARS and len(set(map(len, rows))) < 2:
            kind = Kind.SHAPE if len(codes) == 2 else Kind.ARRAY
            literal = lists if len(rows) == 1 else f"[{lists}]"
            return Code(f"{self.use('matrix')}({lists})", kind, literal=literal)
        if given == {Kind.TEXT} and len(rows) == 1:
            return Code(" + ".join(code.text for code in codes), Kind.TEXT, Binding.SUM)

        kind = Kind.CELL if Kind.CELL in given else Kind.ANY
        if given <= MATRICES:
            kind = Kind.MASK if given <= LOGICALS else Kind.ARRAY
        if len(rows) == 1:
            return Code(f"{self.use('horzcat')}({listed(codes)})", kind)
        if all(len(row) == 1 and not row[0].is_list for row in rows):
            return Code(f"{self.use('vertcat')}({listed(codes)})", kind)
        return Code(f"{self.use('matrix')}({lists})", kind)

    def cell(self, nodes: list[list[Expression]]) -> Code:
        """``{a b; c d}``."""
        lists = ", ".join(f"[{listed(self.values(row, joined=True))}]" for row in nodes)
        return Code(f"{self.use('cell')}({lists})", Kind.CELL)

    def anonymous(self, node: syntax.Lambda) -> Code:
        """``@(x) body``, which keeps the values that its variables have now."""
        outside = self.scope
        own = {name: Variable(Kind.ANY) for name in node.parameters}
        kept = {k: v for k, v in outside.variables.items() if k.partition(".")[0] not in own}
        linked = {name: Variable(Kind.ANY) for name in outside.linked}
        self.scope = replace(outside, variables=kept | linked | own, linked={})
        self.scope.facts.variables.update(own, linked)
        self.captured.append(set())
        try:
            body = self.independent(self.value(node.body), will_change=True)
        finally:
            self.scope, names = outside, self.captured.pop()
        if "varargin" in own:
            raise RefusalError("varargin in an anonymous function is not supported.")
        parameters = self.program.parameter_names(node.parameters)
        defaults = [
            f"{self.program.variable_name(name)}="
            + self.independent(self.variable(name), will_change=False).text
            for name in sorted(names - set(own))
        ]
        head = " ".join(["lambda", ", ".join(parameters + ["*"] * bool(defaults) + defaults)])
        return Code(f"{head.rstrip()}: {body.text}", Kind.HANDLE, Binding.LAMBDA)


def _is_spread(node: Expression) -> bool:
    """Whether a subscript is written as several: a colon, a range, a list or a comparison."""
    is_operation = isinstance(node, Operation) and node.operator in (":", "~", *arithmetic.LOGIC)
    return is_operation or node == Name(":") or isinstance(node, syntax.Rows)


def _quoted(text: str) -> str:
    """Formats are full of backslashes, which read better undoubled."""
    is_simple = text.isprintable() and "'" not in text and not text.endswith("\\")
    return f"r'{text}'" if is_simple and "\\" in text else repr(text)


def _number(text: str) -> Code:
    value = float(text)
    if not text.isdigit():
        return Code(text + "0" * text.endswith("."), Kind.NUMBER, constant=value)
    if value >= 2**53:
        return Code(text + ".0", Kind.NUMBER, constant=value)
    return Code(
        str(int(value)), Kind.SMALL if value <= LARGEST_SMALL else Kind.WHOLE, constant=value
    )
