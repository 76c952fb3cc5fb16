"""Translate expressions. Each has one general spelling, and plainer ones that facts may allow."""

import ast
import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.matlab.errors import UNDEFINED
from nntoolbox.matlab.kinds import CELL, HANDLE, NETWORK, TEXT, Kind
from nntoolbox.matlab.registry import Record
from nntoolbox.porting import nodes, operators, syntax
from nntoolbox.porting.facts import ABSENT, MAYBE, PRESENT, Context, Facts
from nntoolbox.porting.nodes import (
    FUNCTION,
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
from nntoolbox.porting.syntax import Expression, Field, Index, Name, Operation, RefusalError, Text

Count = int | ast.expr  # Of outputs. An anonymous function learns its own only when it is called.
End = Callable[[], ast.expr]

CONSTANTS = {"pi": "pi", "Inf": "inf", "inf": "inf", "NaN": "nan", "nan": "nan"}
# A value that is no struct would answer to these, and so hide a mistake.
PYTHONS_FIELDS = {*dir(np.ndarray), *dir(str), *dir(float), *dir(cell)}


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


class Expressions:
    """The expressions of one unit."""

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
        is_part = all(isinstance(step, Field) or step.braces for step in steps)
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
            elif (
                isinstance(each, Index) and not each.braces and each.base not in self.facts.records
            ):
                if self.facts.kind(each.base).name in ("", HANDLE.name):
                    return True
        return False

    def held(
        self, node: Expression, later: Sequence[Expression], *, is_passed: bool = False
    ) -> Operand:
        """A value that waits for others. A global is copied if a call may change it meanwhile."""
        value, shared = self.value(node), self.shared(node)
        if shared and self.facts.variable(shared[0]).is_linked:
            if is_passed or any(map(self.may_call, later)):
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
        if len(node.operands) == 1:
            return operators.unary(sign, self.operand(node.operands[0]), result)
        left, right = node.operands
        if sign in ("&&", "||"):
            return _joined(sign, *(operators.truth(self.operand(each)) for each in node.operands))
        a, b = self.held(left, [right]), self.operand(right)
        return operators.binary(sign, a, b, result, is_port=self.context.is_port)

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
        """Indices, in which ``end`` measures what `base` gives. With no base it keeps its meaning."""
        if base is None:
            return self.values(items, is_passed=True)
        found = []
        for position, node in enumerate(items, 1):
            self.ends.append(lambda k=position: _length(base(), k, len(items)))  # type: ignore[misc]
            found += self.values([node], is_passed=True)
            self.ends.pop()
        return found

    def once(self, node: Index) -> tuple[ast.expr, End]:
        """The base of an index, and a way for ``end`` to name it without working it out again."""
        base = self.value(node.base)
        is_cheap = not any(isinstance(each, Index) for each in syntax.walk([node.base]))
        is_cheap |= self.context.is_port and not self.has_effects(node.base)
        if (is_cheap and self.shared(node.base) and not self.may_call(node.base)) or not has_end(
            node.arguments
        ):
            return base, lambda: copy.deepcopy(base)
        kept = self.temporary("indexed")
        return ast.NamedExpr(nodes.stored(kept), base), lambda: copy.copy(kept)

    def has_effects(self, node: Expression) -> bool:
        """Whether it matters how often `node` is worked out."""
        records = (self.facts.records.get(each) for each in syntax.walk([node]))  # type: ignore[call-overload]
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
        base, owner, text = (
            self.value(node.base),
            self.facts.kind(node.base),
            syntax.field_name(node),
        )
        is_plain = owner.is_struct or owner == NETWORK
        if self.context.is_port and text and text not in PYTHONS_FIELDS:
            may_be_graphics = self.context.keeps_graphics and not owner.name and text[0].isupper()
            is_plain |= not may_be_graphics
        if is_plain and text and is_attribute(text):
            return attribute(base, text)
        return call("field", base, self.value(node.name))

    def matrix(self, node: syntax.Rows) -> ast.expr:
        """``[a b; c d]``."""
        parts = iter(self.values([item for row in node.rows for item in row]))
        rows = [list(itertools.islice(parts, len(row))) for row in node.rows]
        every = [each for row in rows for each in row]
        lists = [listed([each.brief for each in row]) for row in rows]
        if len(every) == 1 and not isinstance(node.rows[0][0], Name | Field | Index):
            return every[0].node
        if all(each.kind.is_number for each in every) and len(set(map(len, rows))) < 2:
            built = call("matrix", *lists)
            if len(every) != 1:
                vars(built)["as_list"] = lists[0] if len(rows) == 1 else listed(lists)
            return built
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

    def cell(self, rows: list[list[Expression]]) -> ast.expr:
        """``{a b; c d}``. The helper copies what it is given."""
        built = call("cell", *(listed([each.brief for each in self.values(row)]) for row in rows))
        if len(rows) == 1 and (names := syntax.texts_of(rows[0])):
            vars(built)["as_names"] = listed(list(map(constant, names)))
        return built

    # Calls

    def outputs(self, node: Name | Index, count: Count) -> ast.expr:
        """``name``, ``name(arguments)`` or ``value(arguments)``, for `count` outputs."""
        root = node if isinstance(node, Name) else node.base
        arguments = [] if isinstance(node, Name) else node.arguments
        presence = self.presence(root) if isinstance(root, Name) else PRESENT
        if isinstance(root, Name) and presence is ABSENT:
            return self.function(root, arguments, count)
        if isinstance(root, Name) and presence is MAYBE:
            return self.looked_up(root.name, None if node is root else arguments, count)
        if isinstance(node, Name):
            if count in (0, 1) or not isinstance(count, int):
                return self.variable(node.name)
            return self.refuse(f"{node.name} is one value, not {count}.")

        kind, (base, again) = self.facts.kind(node.base), self.once(node)
        given = self.subscripts(arguments, again)
        if kind in (NETWORK, HANDLE) and count == 1:
            return call(base, *(each.brief if kind == NETWORK else each.node for each in given))
        if kind == NETWORK and isinstance(count, int):
            return call(base, *(each.brief for each in given), **self.counted(max(count, 1)))
        if count == 1 or (count == 0 and kind.name not in ("", HANDLE.name)):
            indices = [each.brief if kind.name else each.node for each in given]
            return nodes.subscript(call("at", base), indices)
        return call("apply", base, *(each.node for each in given), nargout=_number(count))

    def counted(self, count: Count) -> dict[str, ast.expr]:
        """``nargout``. For people to read, the targets of the calling line say enough."""
        is_evident = self.context.is_port and isinstance(count, int) and count
        return {} if is_evident else {"nargout": _number(count)}

    def looked_up(self, text: str, arguments: list[Expression] | None, count: Count) -> ast.expr:
        """A name that shows only when it is reached: a variable, the user's, or the library's."""
        scope, more = self.storage.scope, {} if count == 1 else {"nargout": _number(count)}
        assert scope, "Inference closes a scope only if it knows every name."
        if arguments is None:
            return method(scope, "value", constant(text), **more)
        outer, given = self.ends[-1] if self.ends else None, []
        for position, node in enumerate(arguments, 1):

            def end(k: int = position) -> ast.expr:
                own = _length(self.variable(text), k, len(arguments))
                is_variable = ast.Compare(constant(text), [ast.In()], [scope])
                return ast.IfExp(is_variable, own, outer()) if outer else own

            self.ends.append(end)
            given += self.values([node], is_passed=True)
            self.ends.pop()
        if text in ("table", "array2table"):
            more["names"] = _variable_names(arguments)
        return method(scope, "apply", constant(text), *(each.node for each in given), **more)

    def function(self, root: Name, arguments: list[Expression], count: Count) -> ast.expr:
        """A call of what is certainly no variable."""
        record = self.facts.records.get(root)
        if record and (isinstance(count, int) or _has_one_result(record)):
            return self.library(root, record, arguments, count if isinstance(count, int) else 1)
        may_be_script = not (record or arguments or count or root.name in self.storage.siblings)
        if may_be_script and self.storage.scope and not self.context.is_port:
            return self.looked_up(root.name, None, count)
        given = [each.node for each in self.values(arguments, is_passed=True)]
        known = None if any(isinstance(each, ast.Starred) for each in given) else len(given)
        try:
            callee = self.callee(root.name, record, known, count)
        except syntax.UndefinedError as error:
            if not self.in_try:
                return self.refuse(str(error))
            return call("error", constant(UNDEFINED), constant("%s"), constant(str(error)))
        except RefusalError as refusal:
            return self.refuse(str(refusal))
        if record and record.needs_scope:
            return self.looked_up(root.name, arguments, count)
        if self.context.is_port and not isinstance(count, int):
            return call("feval", callee, *given, nargout=count)
        is_told = count != 1 and (
            count != 0
            or root.name in self.storage.siblings
            or self.context.takes_count(root.name, self.file)
        )
        return call(callee, *given, **(self.counted(count) if is_told else {}))

    def callee(self, text: str, record: Record | None, given: int | None, count: Count) -> ast.expr:
        """The name of a function. Under `run`, it is bound when it is called."""
        if text in self.storage.siblings:
            return name(FUNCTION, text)
        if record and self.context.is_port:
            return name(LIBRARY, text)
        least = count if isinstance(count, int) and not self.in_lambda else -1
        return name(FUNCTION, self.context.function_id(text, self.file, given, least))

    def library(
        self, root: Name, record: Record, arguments: list[Expression], count: int
    ) -> ast.expr:
        """A call of a built-in or of a function of the toolbox."""
        text = record.name
        if text in CONSTANTS and not arguments:
            return attribute(name(PYTHON, "np"), CONSTANTS[text])
        if text in ("true", "false") and not arguments:
            return constant(text == "true")
        given = self.library_arguments(record, arguments)
        is_spread = any(isinstance(each, ast.Starred) for each in given)
        wanted = min(count, record.has_result) if self.in_lambda else count
        if cause := record.refusal(None if is_spread else len(given), wanted):
            return self.refuse(cause)
        more = {"names": _variable_names(arguments)} if record.needs_names else {}
        if record.counts_outputs:
            told = count if record.hears_zero else max(count, 1)
            more |= (
                {"nargout": constant(told)}
                if record.hears_zero and told != 1
                else self.counted(told)
            )
        if record.needs_scope:
            return self.command(root, arguments, given, more)
        return call(text, *given, **more)

    def library_arguments(self, record: Record, arguments: list[Expression]) -> list[ast.expr]:
        """Arguments as the toolbox's manual writes them: matrices and names in Python lists."""
        given = []
        for node, each in zip(
            arguments, self.values(arguments, is_passed=record.calls_back), strict=True
        ):
            if record.calls_back and isinstance(node, syntax.Lambda):
                given.append(self.anonymous(node, is_kept=False))
            elif record.name == "cell" or record.calls_back:
                given.append(each.node)
            elif record.name.startswith("new") and hasattr(each.node, "as_names"):
                given.append(each.node.as_names)
            else:
                given.append(each.brief)
        return given

    def command(
        self,
        root: Name,
        arguments: list[Expression],
        given: list[ast.expr],
        more: dict[str, ast.expr],
    ) -> ast.expr:
        """A call of a function that takes the scope. A closed one lends its variables to be read."""
        function, scope = attribute(name(PYTHON, "commands"), root.name), self.storage.scope
        if scope:
            return call(function, scope, *given, **more)
        seen, words = self.facts.scopes[root], syntax.texts_of(arguments[1:])
        match root.name, arguments:
            case "exist", [_, Text("file" | "dir")]:
                return call("exist", *given)
            case "exist", [Text(text), *_] if words == ["var"] or (
                not words and text in seen and seen[text].presence is PRESENT
            ):
                if text not in seen or seen[text].presence is PRESENT:
                    return constant(float(text in seen))
                is_set = ast.Compare(self.variable(text), [ast.IsNot()], [constant(None)])
                return call(name(PYTHON, "float"), is_set)
            case "save", [file, *_] if words and all(
                is_attribute(each) and each != "lambda" and each in seen for each in words
            ):
                if not (isinstance(file, Text) and file.value.startswith("-")):
                    return call("save", given[0], **{each: self.variable(each) for each in words})
        # The listing puts each variable's Python name beside its own, where they differ.
        pairs = [ast.Tuple([constant(each), self.variable(each)], ast.Load()) for each in seen]
        lent = call("workspace", call(name(PYTHON, "vars")), *pairs)
        vars(lent)["lends"] = True
        return call(function, call(name(PYTHON, "Scope"), lent), *given, **more)

    # Functions as values

    def handle(self, text: str) -> ast.expr:
        """``@name``."""
        try:
            callee = self.callee(text, self.context.record(text, self.file, []), None, -1)
        except RefusalError as refusal:
            return self.refuse(str(refusal))
        is_late = not self.context.is_port and text not in self.storage.siblings
        return method(callee, "bound") if is_late else callee

    def anonymous(self, node: syntax.Lambda, *, is_kept: bool) -> ast.expr:
        """``@(x) body``. One that `is_kept` past this statement keeps its variables' values."""
        inner = copy.copy(self)
        inner.ends, inner.in_lambda = [], True
        inner.storage = storage = copy.copy(self.storage)
        storage.own = self.storage.own | set(node.parameters)
        storage.settled = self.storage.settled | set(node.parameters)
        kept = self.captures(node, storage) if is_kept else {}

        counts = self.context.counts_handles or self.context.shows_handles
        if counts and isinstance(node.body, Name | Index) and not getattr(node.body, "braces", 0):
            body = inner.outputs(node.body, ast.Name("nargout", ast.Load()))
        else:
            body = inner.value(node.body)
        body = inner.independent(node.body, body, will_change=True)
        named = [
            VARIABLE + (each if each != "~" else f"_{k}")
            for k, each in enumerate(node.parameters)
            if each != "varargin"
        ]
        rest = VARIABLE + "varargin" if "varargin" in node.parameters else ""
        if rest:
            body = call(ast.Lambda(nodes.parameters([rest]), body), packed())
        kept |= {"nargout": constant(1)} if counts else {}
        function = ast.Lambda(nodes.parameters(named, rest=rest, **kept), body)
        return (
            call("Handle", constant(node.text), function)
            if self.context.shows_handles
            else function
        )

    def captures(self, node: syntax.Lambda, inside: Storage) -> dict[str, ast.expr]:
        """The keyword defaults by which an anonymous function keeps what it reads."""
        kept: dict[str, ast.expr] = {}
        doubtful = []
        for each in _free_names(node):
            text, presence = each.name, self.presence(each)
            record = self.facts.records.get(each)
            if presence is MAYBE or (record and record.needs_scope):
                doubtful.append(text)
            elif presence is PRESENT and text not in self.storage.settled and text != "nargout":
                value = self.variable(text)
                if text in self.storage.borrowed or self.facts.depth_changed(text):
                    value = copied(value, self.facts.kind(each))
                kept[VARIABLE + text] = value
                inside.own.add(text)
        if doubtful:
            assert isinstance(scope := self.storage.scope, ast.Name)
            kept[scope.id] = method(scope, "captured", *map(constant, dict.fromkeys(doubtful)))
        return kept


def copied(value: ast.expr, kind: Kind) -> ast.expr:
    """An independent copy of a value, unless it cannot be changed anyway."""
    if kind == TEXT or (kind.is_one and kind.name not in ("struct", NETWORK.name)):
        return value
    return method(value, "copy") if kind == NETWORK else call("copy", value)


def packed() -> ast.expr:
    """Python's ``*varargin`` as MATLAB's cell."""
    return call("cell", listed([nodes.starred(name(VARIABLE, "varargin"))]))


def has_end(subscripts: Sequence[Expression]) -> bool:
    """Whether ``end`` stands anywhere in them."""
    return any(syntax.is_name(each, "end") for each in syntax.walk(subscripts))


def _free_names(
    node: Expression, bound: frozenset[str] = frozenset(("end", ":"))
) -> Iterator[Name]:
    if isinstance(node, Name) and node.name not in bound:
        yield node
    inside = bound.union(node.parameters) if isinstance(node, syntax.Lambda) else bound
    for part in syntax.parts(node):
        yield from _free_names(part, inside)  # type: ignore[arg-type]


def _length(base: ast.expr, position: int, count: int) -> ast.expr:
    """``end``, at one `position` of `count` subscripts."""
    if count == 1:
        return call("end", base)
    return call("end" if position == count else "size", base, constant(position))


def _joined(sign: str, left: ast.expr, right: ast.expr) -> ast.expr:
    joint = ast.And() if sign[0] == "&" else ast.Or()
    is_chain = isinstance(left, ast.BoolOp) and type(left.op) is type(joint)
    return ast.BoolOp(joint, [*(left.values if is_chain else [left]), right])  # type: ignore[attr-defined]


def _number(count: Count) -> ast.expr:
    return constant(count) if isinstance(count, int) else count


def _has_one_result(record: Record) -> bool:
    return not (record.counts_outputs or record.is_quiet)


def _variable_names(arguments: list[Expression]) -> ast.expr:
    """A table names its columns after the variables that it is made of."""
    return listed([constant(each.name if isinstance(each, Name) else "") for each in arguments])
