"""Translate control flow, and the commands that `port` has settled."""

import ast
import collections
from typing import Any

from nntoolbox.matlab.kinds import CELL, NETWORK, TEXT, Kind
from nntoolbox.porting import nodes, operators, syntax
from nntoolbox.porting.assignments import Assignment
from nntoolbox.porting.calls import Calls
from nntoolbox.porting.clearing import read_clear
from nntoolbox.porting.expressions import Storage
from nntoolbox.porting.facts import PRESENT, Context, Facts, Unit
from nntoolbox.porting.nodes import (
    PYTHON,
    TEMPORARY,
    VARIABLE,
    assign,
    call,
    constant,
    listed,
    method,
    name,
)
from nntoolbox.porting.operators import Operand
from nntoolbox.porting.syntax import Assign, Clause, Compound, Name, Place, Statement
from nntoolbox.porting.usage import nested_units


class Statements:
    """Python's `ast` for the statements of one unit. Each carries its line of the .m file.

    Attributes
    ----------
    problems : list
        Each thing that could not be translated, with its place. It fails if it is reached.
    """

    def __init__(self, unit: Unit, facts: Facts, context: Context, depth: int = 1) -> None:
        self.unit, self.facts, self.context, self.depth = unit, facts, context, depth
        self.inner = nested_units(unit)
        self.names = syntax.names_in(unit.body)
        scope = None if facts.is_closed else name(TEMPORARY, f"ws#{depth}")
        storage = Storage(scope, siblings=self.inner[0].siblings if self.inner else unit.siblings)
        self.make = Calls(facts, context, unit.file, storage)
        self.problems: list[tuple[Place, str]] = []
        self.loops = self.scripts = 0
        self.survey(storage)

    def survey(self, storage: Storage) -> None:
        """Find what the text alone tells of each variable."""
        function, every = self.unit.function, list(syntax.walk(self.unit.body))
        for node in every:
            if isinstance(node, syntax.Keyword):
                storage.globals |= {each: kept_key(self.unit, node, each) for each in node.names}
        loops = [
            n for n in every if isinstance(n, Compound) and n.clauses[0].keyword in ("for", "while")
        ]
        bound = {
            each
            for loop in loops
            for each in syntax.walk(loop.clauses[0].body)
            if syntax.is_name(each, loop.variable)
        }
        self.read_outside_loops = {n.name for n in every if isinstance(n, Name) and n not in bound}
        self.read_outside_loops |= set(function.outputs if function else ())

        writes = collections.Counter(each for node in every for each in syntax.names_set_by(node))
        writes.update(each for node in syntax.walk(loops) for each in syntax.names_set_by(node))
        writes.update(function.parameters if function else [])
        for node in every:
            writes.update(
                [*self.facts.loads.get(node, ()), *self.facts.scopes.get(node, ())] * 2
                if isinstance(node, Assign)
                else []
            )  # type: ignore[call-overload]
        # A handle that outlives the call would see what the caller later does to an argument.
        if function and (function.outputs or storage.globals or storage.scope):
            storage.borrowed = set(function.parameters) | {
                each
                for node in every
                if isinstance(node, Assign) and self.make.shared(node.value)
                for each in syntax.names_set_by(node)
            }
        if not storage.scope:
            once = {each for each, count in writes.items() if count == 1}
            storage.settled = once - storage.borrowed - set(storage.globals) - {"ans"}

    def reset(self, text: str) -> ast.stmt:
        """Make a variable stand for one that does not exist."""
        if self.facts.starts_as_cell(text):
            return assign(self.make.variable(text), call("cell"))
        is_tested = text in self.facts.tested or (
            text in self.facts.outputs and text != "varargout"
        )
        is_grown = text in self.facts.made_early or text == "varargout"
        return assign(
            self.make.variable(text), listed([]) if is_grown and not is_tested else constant(None)
        )

    def leaving(self) -> ast.stmt:
        """``return``."""
        function, scope = self.unit.function, self.make.storage.scope
        if self.scripts or (self.context.is_port and not function):
            return ast.Raise(name(PYTHON, "SystemExit"))
        if not function:
            return ast.Return(constant(True))
        outputs = []
        for text in function.outputs:
            default = [listed([])] if text == "varargout" else []
            value = (
                method(scope, "get", constant(text), *default)
                if scope
                else self.make.variable(text)
            )
            if text in self.make.storage.globals or text in self.unit.shared or self.inner:
                value = call("copy", value)
            outputs.append(nodes.starred(value) if text == "varargout" else value)
        if not self.context.is_port:
            return ast.Return(call("results", name(VARIABLE, "nargout"), *outputs))
        is_one = len(outputs) < 2 and "varargout" not in function.outputs
        return ast.Return(next(iter(outputs), None) if is_one else ast.Tuple(outputs, ast.Load()))

    def block(self, statements: list[Statement]) -> list[ast.stmt]:
        """Statements in turn."""
        lines = []
        for node in statements:
            file = self.make.file
            for line in self.statement(node):
                is_new = not hasattr(line, "is_placed")
                lines.append(traced(nodes.placed(line, node.line), node, file) if is_new else line)
        return lines

    def report(self, line: int) -> list[str]:
        """Take the refusals of the expressions just translated."""
        causes, self.make.refusals[:] = list(self.make.refusals), []
        self.problems += [(Place(self.make.file.path, line), cause) for cause in causes]
        return causes

    def statement(self, node: Statement) -> list[ast.stmt]:
        """One statement."""
        match node:
            case Assign() if self.facts.is_closed and node in self.facts.loads:
                return self.load(node)
            case Assign() if self.facts.is_closed and node in self.facts.scopes:
                return self.clear(node)
            case Assign():
                lines = Assignment(self.make, node, keeps_ans="ans" in self.names).lines
                causes = self.report(node.line)
                return (
                    [_raising(causes[0])]
                    if causes and self.context.is_port and _is_certain(node)
                    else lines
                )
            case syntax.Keyword():
                return self.keyword(node)
            case Compound(file=syntax.File() as file):
                return self.included(node, file)
            case Compound(clauses=[Clause(keyword="for"), *_]):
                return self.counted_loop(node)
            case Compound(clauses=[Clause(keyword="while") as clause]):
                return [ast.While(self.head(clause), self.loop_body(clause), [])]
            case Compound(clauses=[Clause(keyword="try"), *_]):
                return self.attempt(node)
            case Compound():
                return self.choice(node)
        cause = (
            node.cause
            if isinstance(node, syntax.Refused)
            else "A function cannot be defined inside a block."
        )
        self.problems.append((Place(self.make.file.path, node.line), cause))
        return [_raising(cause)]

    def suite(self, clause: Clause) -> list[ast.stmt]:
        """The body of a clause."""
        return [*self.block(clause.body), ending(clause.last)]

    def loop_body(self, clause: Clause) -> list[ast.stmt]:
        """The same, where ``break`` has a meaning."""
        self.loops += 1
        lines = self.suite(clause)
        self.loops -= 1
        return lines

    def head(self, clause: Clause, tested: Operand | None = None) -> ast.expr:
        """The condition of a clause: that it holds, or that it matches the value `tested`."""
        assert clause.head
        if tested is None:
            test = self.make.condition(clause.head)
        else:
            case = self.make.operand(clause.head)
            if (tested.kind.is_number and case.kind.is_number) or tested.kind == case.kind == TEXT:
                test = operators.compare(tested.node, "==", case.node)
            else:
                test = call("matches", tested.node, case.brief)
        self.report(clause.line)
        return nodes.placed(test, clause.line)

    def choice(self, node: Compound) -> list[ast.stmt]:
        """``if`` or ``switch``."""
        clauses, lines, tested = node.clauses, [], None
        if clauses[0].keyword == "switch":
            first, *clauses = clauses
            assert first.head
            tested = self.make.operand(first.head)
            self.report(first.line)
            if not isinstance(tested.node, ast.Name):
                lines = [assign(chosen := self.make.temporary("chosen"), tested.node)]
                tested = tested._replace(node=chosen)
        branch: list[ast.stmt] = []
        rest = branch
        for clause in clauses:
            if not clause.head:
                rest += self.suite(clause)
                break
            head, known = self.head(clause, tested), len(self.problems)
            test = ast.If(head, self.suite(clause), [])
            if isinstance(head, ast.Constant) and not head.value:  # As the wizards write it.
                del self.problems[known:]
            rest.append(traced(nodes.placed(test, clause.line), clause, self.make.file))
            rest = test.orelse
        return lines + branch

    def counted_loop(self, node: Compound) -> list[ast.stmt]:
        """``for``. If it runs no times, its variable is empty afterwards."""
        make, [clause], lines = self.make, node.clauses, []
        assert clause.head
        whole = syntax.whole_range(clause.head)
        if whole is not None:
            limits = [whole.start, whole.stop, *([whole.step] if whole.step != 1 else [])]
            values = call(name(PYTHON, "range"), *map(constant, limits))
        elif isinstance(clause.head, syntax.Operation) and clause.head.operator == ":":
            values = call("span", *(make.operand(each).brief for each in clause.head.operands))
        else:
            values = call("columns", make.operand(clause.head).brief)
        self.report(node.line)
        is_seen = make.storage.scope or node.variable in self.read_outside_loops
        if is_seen and not (whole or self.facts.kind(clause.head).is_filled):
            if node.variable in syntax.names_in([clause.head]) or not self.context.is_port:
                lines.append(assign(kept := make.temporary("values"), values))
                values = kept
            lines.append(assign(make.variable(node.variable), call("matrix")))
        target = nodes.stored(make.variable(node.variable))
        return [*lines, ast.For(target, values, self.loop_body(clause), [])]

    def attempt(self, node: Compound) -> list[ast.stmt]:
        """``try``. `caught` raises again what MATLAB would not have failed at."""
        tried, *handlers = node.clauses
        self.make.in_try += 1
        body, handler = self.suite(tried), handlers[0] if handlers else None
        self.make.in_try -= 1
        failure = TEMPORARY + "failure"
        seen = call("caught", ast.Name(failure, ast.Load()))
        names = syntax.names_set_by(handler) if handler else []
        first = assign(self.make.variable(names[0]), seen) if names else ast.Expr(seen)
        line = handler.line if handler else node.last
        lines = [nodes.placed(first, line), *(self.suite(handler) if handler else [])]
        catch = ast.ExceptHandler(name(PYTHON, "Exception"), failure, lines)  # type: ignore[arg-type]
        return [ast.Try(body, [nodes.placed(catch, line)], [], [])]

    def keyword(self, node: syntax.Keyword) -> list[ast.stmt]:
        """``break``, ``continue``, ``return``, ``global`` or ``persistent``."""
        if node.keyword in ("global", "persistent"):
            links = ast.Dict(
                list(map(constant, node.names)),
                [constant(kept_key(self.unit, node, each)) for each in node.names],
            )
            scope = self.make.storage.scope
            return [ast.Expr(method(scope, "link", links))] if scope else []
        if node.keyword == "return" or not self.loops:
            return [self.leaving()]
        return [ast.Break() if node.keyword == "break" else ast.Continue()]

    # What only `port` writes

    def included(self, node: Compound, file: syntax.File) -> list[ast.stmt]:
        """A script that this one runs shares its variables, so its lines go in here."""
        outer = self.make.file, self.loops
        self.make.file, self.loops, self.scripts = file, 0, self.scripts + 1
        lines = self.suite(node.clauses[0])
        (self.make.file, self.loops), self.scripts = outer, self.scripts - 1
        stops = (each for line in lines for each in ast.walk(line) if isinstance(each, ast.Raise))
        item = call(
            nodes.attribute(name(PYTHON, "contextlib"), "suppress"), name(PYTHON, "SystemExit")
        )
        block = ast.With([ast.withitem(item)], lines)
        vars(block).update(
            script=file, returns=any(isinstance(each.exc, ast.Name) for each in stops)
        )
        return [block]

    def load(self, node: Assign) -> list[ast.stmt]:
        """A ``load`` whose variables are known. What is assumed of each is checked as it loads."""
        loaded = self.facts.loads[node]
        arguments = syntax.called(node.value)[1]
        files = [
            a for a in arguments if not (isinstance(a, syntax.Text) and a.value.startswith("-"))
        ]
        file = self.make.value(files[0]) if files else constant("matlab.mat")
        self.report(node.line)
        checked = {each: found for each, kind in loaded.items() if (found := annotation(kind))}
        plain = [each for each in loaded if each not in checked]
        targets = listed(list(map(self.make.variable, [*plain, *checked])))
        return [assign(targets, call("load_variables", file, *map(constant, plain), **checked))]

    def clear(self, node: Assign) -> list[ast.stmt]:
        """A ``clear`` whose variables are known."""
        command, arguments = syntax.called(node.value)
        clearing = read_clear(command, syntax.texts_of(arguments) or [])
        make, lines, deleted = self.make, [], []
        for text, variable in self.facts.scopes[node].items():
            is_watched = text in {*self.facts.made_early, *self.facts.tested, *self.facts.outputs}
            if variable.is_linked or (text == "ans" and text not in self.names):
                continue
            if is_watched:
                lines.append(self.reset(text))
            elif variable.presence is PRESENT:
                deleted.append(nodes.stored(make.variable(text), ast.Del))
        keys = self.context.kept_keys()
        gone = [key for key in keys if clearing.takes_global(key)]
        lines += [ast.Expr(call("clear_globals", *map(constant, gone)))] if gone else []
        return [*([ast.Delete(deleted)] if deleted else []), *lines]


def kept_key(unit: Unit, node: syntax.Keyword, text: str) -> str:
    """The name under which the session keeps a global or a persistent variable."""
    function, stem = unit.function, unit.file.path.stem
    if node.keyword == "global" or not function:
        return text
    stem = stem if stem.isidentifier() and stem.isascii() else "script"
    return f"{stem}__{text}" if function is unit.file.main else f"{stem}__{function.name}_{text}"


def annotation(kind: Kind) -> ast.expr | None:
    """What can be checked of a kind when a value comes in."""
    if kind.is_number or kind == TEXT:
        return name(PYTHON, "str" if kind == TEXT else "float")
    if kind.is_doubles or kind.is_struct:
        return name(nodes.LIBRARY, "Matrix" if kind.is_doubles else "Struct")
    known = {NETWORK: "Network", CELL: "Cell"}.get(kind)
    return name(nodes.LIBRARY, known) if known else None


def ending(line: int) -> ast.stmt:
    """A statement that does nothing. It tells the listing down to which line a block goes."""
    marker = nodes.placed(ast.Pass(), line)
    vars(marker)["ends_at"] = line
    return marker


def traced(line: Any, node: Statement, file: syntax.File, *, is_early: bool = False) -> Any:
    """Note what a line was translated from, so that the listing can put the comments around it."""
    has_body = isinstance(node, Compound | Clause | syntax.Function) or is_early
    vars(line).update(file=file, last=node.line - is_early if has_body else node.last)
    return line


def _raising(cause: str) -> ast.stmt:
    return ast.Raise(call(name(PYTHON, "NotImplementedError"), constant(cause)))


def _is_certain(node: Assign) -> bool:
    """Whether all of a statement is worked out whenever it is reached."""
    return not any(
        isinstance(each, syntax.Lambda | syntax.Handle)
        or getattr(each, "operator", "") in ("&&", "||")
        for each in syntax.walk([node])
    )
