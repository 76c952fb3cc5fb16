"""Translate calls, and functions as values."""

import ast
import copy
from collections.abc import Iterator

from nntoolbox.matlab.errors import UNDEFINED
from nntoolbox.matlab.kinds import HANDLE, NETWORK, TEXT
from nntoolbox.matlab.registry import Record
from nntoolbox.porting import nodes, short_cuts, syntax
from nntoolbox.porting.expressions import Count, Expressions, Storage, copied, end_of
from nntoolbox.porting.facts import ABSENT, MAYBE, PRESENT
from nntoolbox.porting.nodes import (
    FUNCTION,
    LIBRARY,
    PYTHON,
    VARIABLE,
    attribute,
    call,
    constant,
    is_attribute,
    listed,
    method,
    name,
)
from nntoolbox.porting.syntax import Expression, Index, Name, RefusalError, Text

CONSTANTS = {"pi": "pi", "Inf": "inf", "inf": "inf", "NaN": "nan", "nan": "nan"}


class Calls(Expressions):
    """All the expressions of one unit."""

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
            picked = None if self.context.is_port else short_cuts.picked(base, indices)
            return picked or nodes.subscript(call("at", base), indices)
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
                own = end_of(self.variable(text), k, len(arguments))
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
        if root.name in self.context.written or (
            self.context.is_port and not isinstance(count, int)
        ):
            return call("feval", callee, *given, nargout=_number(count))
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
        if text in self.context.written:
            return method(name(PYTHON, "commands"), "written", constant(text))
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
        if text == "sim" and arguments and self.facts.kind(arguments[0]) == TEXT:
            return self.refuse("sim of a model's name: Simulink is not supported.")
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
        """A call of a function that takes the scope. A closed one lends its variables."""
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
        function = ast.Lambda(nodes.parameters(named, optional=0, rest=rest, **kept), body)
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
            scope = self.storage.scope
            assert isinstance(scope, ast.Name)
            kept[scope.id] = method(scope, "captured", *map(constant, dict.fromkeys(doubtful)))
        return kept


def packed() -> ast.expr:
    """Python's ``*varargin`` as MATLAB's cell."""
    return call("cell", listed([nodes.starred(name(VARIABLE, "varargin"))]))


def _free_names(
    node: Expression, bound: frozenset[str] = frozenset(("end", ":"))
) -> Iterator[Name]:
    if isinstance(node, Name) and node.name not in bound:
        yield node
    inside = bound.union(node.parameters) if isinstance(node, syntax.Lambda) else bound
    for part in syntax.parts(node):
        yield from _free_names(part, inside)  # type: ignore[arg-type]


def _number(count: Count) -> ast.expr:
    return constant(count) if isinstance(count, int) else count


def _has_one_result(record: Record) -> bool:
    return not (record.counts_outputs or record.is_quiet)


def _variable_names(arguments: list[Expression]) -> ast.expr:
    """A table names its columns after the variables that it is made of."""
    return listed([constant(each.name if isinstance(each, Name) else "") for each in arguments])
