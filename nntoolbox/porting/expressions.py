"""Translate expressions. Each has one general spelling, and plainer ones that facts may allow."""

import abc
import ast
import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.matlab.kinds import CELL, HANDLE, MANY, NETWORK, ONE, TEXT, Kind
from nntoolbox.porting import nodes, operators, short_cuts, syntax
from nntoolbox.porting.facts import ABSENT, PRESENT, Context, Facts
from nntoolbox.porting.nodes import (
    LIBRARY,
    PYTHON,
    TEMPORARY,
    VARIABLE,
    attribute,
    call,
    constant,
    is_attribute,
    listed,
    method,
    name,
)
from nntoolbox.porting.operators import Operand
from nntoolbox.porting.promises import WHOLE
from nntoolbox.porting.syntax import Expression, Field, Index, Name, Operation, Text

Count = int | ast.expr  # Of outputs. An anonymous function learns its own only when it is called.
End = Callable[[], ast.expr]

# A value that is no struct would answer to these, and so hide a mistake.
PYTHONS_FIELDS = {*dir(np.ndarray), *dir(str), *dir(float), *dir(cell)}
LONG_LITERAL = 200  # In a port, a shorter matrix stays the list that a person would write.


@dataclass
class Storage:
    """Where the variables of a unit live: in a `Scope`, or else as Python's own.

    Attributes
    ----------
    own : set
        The names that are Python's own even so: an anonymous function's.
    globals : dict
        In a closed scope, the key in the session of each global or persistent variable.
    settled : set
        The names that a function inside may read in place, since they never change again.
    """

    scope: ast.expr | None
    own: set[str] = field(default_factory=set)
    globals: dict[str, str] = field(default_factory=dict)
    settled: set[str] = field(default_factory=set)
    borrowed: set[str] = field(default_factory=set)  # Perhaps a caller's, who may change them.
    siblings: frozenset[str] = frozenset()


class Expressions(abc.ABC):
    """The expressions of one unit. `calls.Calls` adds those that have to do with functions."""

    def __init__(self, facts: Facts, context: Context, file: syntax.File, storage: Storage) -> None:
        self.facts, self.context, self.file, self.storage = facts, context, file, storage
        self.refusals: list[str] = []
        self.ends: list[End] = []
        self.numbers: Iterator[int] = itertools.count(1)
        self.in_lambda, self.in_try = False, 0

    def temporary(self, purpose: str) -> ast.expr:
        """A new name, for a value that is needed twice or out of turn."""
        return name(TEMPORARY, f"{purpose}#{next(self.numbers)}")

    def refuse(self, cause: str) -> ast.expr:
        """What fails if it is reached."""
        self.refusals.append(cause)
        return call("unsupported", constant(cause))

    # Variables, and when they are copied

    def variable(self, text: str) -> ast.expr:
        """A variable that exists, or is to be assigned."""
        storage = self.storage
        if storage.scope and text not in storage.own:
            return nodes.subscript(storage.scope, [constant(text)])
        if text in storage.globals and text not in storage.own:
            return attribute(name(LIBRARY, "GLOBAL"), storage.globals[text])
        return name(VARIABLE, text)

    def presence(self, node: Name) -> object:
        """Whether a name is a variable where it stands."""
        if node.name in self.storage.own:
            return PRESENT
        return ABSENT if node.name in self.storage.siblings else self.facts.variable(node).presence

    def shared(self, node: Expression) -> tuple[Name, int] | None:
        """The variable whose memory the value of `node` may share, and how deep in it that lies."""
        root, steps = syntax.steps_of(node)
        if not self.context.is_port:  # The struct in s(k).name is not copied then.
            pairs = itertools.zip_longest(steps, steps[1:])
            steps = [
                step
                for step, after in pairs
                if _is_dot_or_braces(step) or not isinstance(after, Field)
            ]
        is_part = all(map(_is_dot_or_braces, steps))
        if isinstance(root, Name) and is_part and root.name not in ("end", ":"):
            return None if self.presence(root) is ABSENT else (root, len(steps))
        return None

    def independent(self, node: Expression, value: ast.expr, *, will_change: bool) -> ast.expr:
        """`value`, copied if a later change in place would show under two names."""
        if not (shared := self.shared(node)):
            return value
        source_changes = self.facts.depth_changed(shared[0].name) > shared[1]
        return copied(value, self.facts.kind(node)) if will_change or source_changes else value

    def may_call(self, node: Expression) -> bool:
        """Whether working out `node` may run the user's code."""
        for each in syntax.walk([node]):
            if isinstance(each, Name) and each.name not in ("end", ":"):
                record = self.facts.records.get(each)
                if self.presence(each) is not PRESENT and (not record or record.calls_back):
                    return True
            elif isinstance(each, Index) and not each.braces:
                is_known = self.facts.kind(each.base).name not in ("", HANDLE.name)
                if not is_known and each.base not in self.facts.records:
                    return True
        return False

    def held(
        self, node: Expression, later: Sequence[Expression], *, is_passed: bool = False
    ) -> Operand:
        """A value that waits for others. A global is copied if a call may change it meanwhile."""
        value, shared = self.value(node), self.shared(node)
        is_linked = shared and self.facts.variable(shared[0]).is_linked
        if is_linked and (is_passed or any(map(self.may_call, later))):
            value = copied(value, self.facts.kind(node))
        return Operand(value, self.facts.kind(node))

    # Values

    def operand(self, node: Expression) -> Operand:
        """One value, with its kind."""
        return Operand(self.value(node), self.facts.kind(node))

    def value(self, node: Expression) -> ast.expr:
        """An expression that stands for one value."""
        match node:
            case syntax.Number(text):
                number = constant(int(text) if text.isdigit() and len(text) < 16 else float(text))
                vars(number)["text"] = text
                return number
            case Text(text, is_string):
                return call("string", constant(text)) if is_string else constant(text)
            case Name("end"):
                return self.ends[-1]() if self.ends else self.refuse("end stands outside an index.")
            case Name(":" | "~"):
                return self.refuse(f"A lone {node.name} cannot stand here.")
            case Index(braces=True):
                return self.content(node, "item")
            case Name() | Index():
                return self.outputs(node, 1)
            case Field():
                return self.field(node)
            case Operation():
                return self.operation(node)
            case syntax.Rows():
                return self.cell(node.rows) if node.braces else self.matrix(node)
            case syntax.Lambda():
                return self.anonymous(node, is_kept=True)
        return self.handle(node.name)

    def as_list(self, node: Expression) -> ast.expr | None:
        """The list that ``c{:}`` or ``s.name`` stands for, unless it is known to be one value."""
        if node in self.facts.singles:
            return None
        if isinstance(node, Field):
            return call("fields", self.value(node.base), self.value(node.name))
        return self.content(node, "items") if isinstance(node, Index) and node.braces else None

    def values(self, items: Sequence[Expression], *, is_passed: bool = False) -> list[Operand]:
        """Expressions in a list, where one may stand for several."""
        last_call = max((k for k, each in enumerate(items) if k and self.may_call(each)), default=0)
        found = []
        for k, node in enumerate(items):
            later = items[last_call : last_call + 1] if k < last_call else []
            if syntax.is_name(node, ":"):
                found.append(Operand(nodes.colon(), TEXT))
            elif several := self.as_list(node):
                shared = self.shared(node)
                if shared and self.facts.variable(shared[0]).is_linked and (is_passed or later):
                    several = call(name(PYTHON, "map"), name(LIBRARY, "copy"), several)
                found.append(Operand(nodes.starred(several), Kind()))
            else:
                found.append(self.held(node, later, is_passed=is_passed))
        return found

    def operation(self, node: Operation) -> ast.expr:
        """An operator or a range."""
        sign, result = node.operator, self.facts.kind(node)
        if sign == ":":
            return call("colon", *(self.operand(limit).brief for limit in node.operands))
        if sign.endswith("'") and result.is_doubles and result.size == (ONE, MANY):
            return self.turned(node.operands[0])
        if len(node.operands) == 1:
            return operators.unary(sign, self.operand(node.operands[0]), result)
        left, right = node.operands
        if sign in ("&&", "||"):
            return _joined(sign, *(operators.truth(self.operand(each)) for each in node.operands))
        a, b = self.held(left, [right]), self.operand(right)
        return operators.binary(sign, a, b, result, is_port=self.context.is_port)

    def turned(self, column: Expression) -> ast.expr:
        """A column as a row. A variable's is copied, unless an operator uses it up at once."""
        value, shared = self.value(column), self.shared(column)
        if not shared:
            return operators.turned(value)
        built = call("transpose", value)
        if not self.facts.variable(shared[0]).is_linked:
            vars(built)["as_view"] = operators.turned(value)
        return built

    def condition(self, node: Expression) -> ast.expr:
        """The condition of an ``if`` or a ``while``, where ``&`` and ``|`` also stop early."""
        match node:
            case Operation("&" | "|" as sign, [left, right]):
                # With an array on the left, only the side effects of the right would differ.
                if self.facts.kind(left).is_one or (sign == "&" and self.context.is_port):
                    return _joined(sign, self.condition(left), self.condition(right))
                return call("holds", self.lazily(node))
        return operators.truth(self.operand(node))

    def lazily(self, node: Expression) -> ast.expr:
        """A value inside a condition."""
        match node:
            case Operation("&" | "|" as sign, [left, right]):
                first = self.lazily(left)
                second = ast.Lambda(nodes.parameters([]), self.lazily(right))
                return call("both" if sign == "&" else "either", first, second)
        return self.value(node)

    def subscripts(self, items: Sequence[Expression], base: End | None) -> list[Operand]:
        """Indices, in which ``end`` measures what `base` gives. With none it is as it was."""
        if base is None:
            return self.values(items, is_passed=True)
        found = []
        for position, node in enumerate(items, 1):
            self.ends.append(lambda k=position: end_of(base(), k, len(items)))  # type: ignore[misc]
            found += self.values([node], is_passed=True)
            self.ends.pop()
        return found

    def once(self, node: Index) -> tuple[ast.expr, End]:
        """The base of an index, and a way for ``end`` to name it without working it out again."""
        base = self.value(node.base)
        if self.may_be_method(node.base) and isinstance(base, ast.Call):
            base.keywords = [ast.keyword("has_arguments", constant(True))]
        is_cheap = not any(isinstance(each, Index) for each in syntax.walk([node.base]))
        is_cheap |= self.context.is_port and not self.has_effects(node.base)
        is_cheap = is_cheap and bool(self.shared(node.base)) and not self.may_call(node.base)
        if is_cheap or not has_end(node.arguments):
            return base, lambda: copy.deepcopy(base)
        kept = self.temporary("indexed")
        return ast.NamedExpr(nodes.stored(kept), base), lambda: copy.copy(kept)

    def has_effects(self, node: Expression) -> bool:
        """Whether it matters how often `node` is worked out."""
        names = (each for each in syntax.walk([node]) if isinstance(each, Name))
        records = map(self.facts.records.get, names)
        return self.may_call(node) or any(record and record.acts for record in records)

    def content(self, node: Index, helper: str) -> ast.expr:
        """``c{i, j}``, by the `helper` for one value or for a list."""
        base, again = self.once(node)
        indices = self.subscripts(node.arguments, again)
        is_plain = self.facts.kind(node.base) == CELL and len(indices) in (1, 2)
        if helper == "item" and is_plain and all(each.kind.is_number for each in indices):
            return nodes.subscript(base, [each.node for each in indices])
        return call(helper, base, *(each.brief for each in indices))

    def field(self, node: Field) -> ast.expr:
        """``s.name`` or ``s.(name)``, as one value."""
        base, owner = self.value(node.base), self.facts.kind(node.base)
        text = syntax.field_name(node)
        if self.shared(node):
            base = short_cuts.uncopied(base)
        if self.may_be_method(node):
            return call("field", base, constant(text))
        is_plain = owner.is_struct or owner == NETWORK or self.facts.kind(node) == WHOLE
        if self.context.is_port and text and text not in PYTHONS_FIELDS:
            may_be_graphics = self.context.keeps_graphics and not owner.name and text[0].isupper()
            is_plain |= not may_be_graphics
        if is_plain and text and is_attribute(text):
            return attribute(base, text)
        return call("field", base, self.value(node.name))

    def may_be_method(self, node: Expression) -> bool:
        """Whether this may be ``cv.test``, which is a call even without brackets."""
        if not (isinstance(node, Field) and syntax.field_name(node) in ("test", "training")):
            return False
        is_possible = not self.context.is_port or "cvpartition" in "".join(self.file.lines)
        return is_possible and not self.facts.kind(node.base).name

    def matrix(self, node: syntax.Rows) -> ast.expr:
        """``[a b; c d]``."""
        parts = iter(self.values([item for row in node.rows for item in row]))
        rows = [list(itertools.islice(parts, len(row))) for row in node.rows]
        every = [each for row in rows for each in row]
        lists = [listed([each.brief for each in row]) for row in rows]
        if len(every) == 1 and not isinstance(node.rows[0][0], Name | Field | Index):
            return every[0].node
        if all(each.kind.is_number for each in every) and len(set(map(len, rows))) < 2:
            return self.numbers_in_rows([[each.node for each in row] for row in rows])
        if len(rows) == 1 and all(each.kind == TEXT for each in every):
            text = every[0].node
            for each in every[1:]:
                text = ast.BinOp(text, ast.Add(), each.node)
            return text
        if len(rows) == 1:
            return call("horzcat", *(each.brief for each in every))
        if len(every) == len(rows) and not any(isinstance(e.node, ast.Starred) for e in every):
            return call("vertcat", *(each.brief for each in every))
        return call("matrix", *lists)

    def numbers_in_rows(self, rows: list[list[ast.expr]]) -> ast.expr:
        """A matrix of single numbers."""
        lists, count = list(map(listed, rows)), sum(map(len, rows))
        written = tuple(tuple(map(_written_out, row)) for row in rows)
        is_worth_it = count >= (LONG_LITERAL if self.context.is_port else 2)
        if is_worth_it and not any(None in row for row in written):
            return call("literal", constant(written))
        if self.context.is_port or count < 2:
            built = call("matrix", *lists)
        else:
            built = method(name(PYTHON, "np"), "array", listed(lists), name(PYTHON, "float"))
        if count != 1:
            vars(built)["as_list"] = lists[0] if len(rows) == 1 else listed(lists)
        return built

    def cell(self, rows: list[list[Expression]]) -> ast.expr:
        """``{a b; c d}``. The helper copies what it is given."""
        built = call("cell", *(listed([each.brief for each in self.values(row)]) for row in rows))
        if len(rows) == 1 and (names := syntax.texts_of(rows[0])):
            vars(built)["as_names"] = listed(list(map(constant, names)))
        return built

    @abc.abstractmethod
    def outputs(self, node: Name | Index, count: Count) -> ast.expr:
        """``name``, ``name(arguments)`` or ``value(arguments)``, for `count` outputs."""

    @abc.abstractmethod
    def handle(self, text: str) -> ast.expr:
        """``@name``."""

    @abc.abstractmethod
    def anonymous(self, node: syntax.Lambda, *, is_kept: bool) -> ast.expr:
        """``@(x) body``."""


def copied(value: ast.expr, kind: Kind) -> ast.expr:
    """An independent copy of a value, unless it cannot be changed anyway."""
    if kind == TEXT or (kind.is_one and kind.name not in ("struct", NETWORK.name)):
        return value
    return method(value, "copy") if kind == NETWORK else call("copy", value)


def _is_dot_or_braces(step: Index | Field) -> bool:
    return isinstance(step, Field) or step.braces


def _written_out(node: ast.expr) -> float | None:
    """The number that is written, with or without a minus sign."""
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
    return None


def has_end(subscripts: Sequence[Expression]) -> bool:
    """Whether ``end`` stands anywhere in them."""
    return any(syntax.is_name(each, "end") for each in syntax.walk(subscripts))


def end_of(base: ast.expr, position: int, count: int) -> ast.expr:
    """``end``, at one `position` of `count` subscripts."""
    if count == 1:
        return call("end", base)
    return call("end" if position == count else "size", base, constant(position))


def _joined(sign: str, left: ast.expr, right: ast.expr) -> ast.expr:
    joint = ast.And() if sign[0] == "&" else ast.Or()
    is_chain = isinstance(left, ast.BoolOp) and type(left.op) is type(joint)
    return ast.BoolOp(joint, [*(left.values if is_chain else [left]), right])  # type: ignore[attr-defined]
