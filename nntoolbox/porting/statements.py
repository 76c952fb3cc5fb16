"""Blocks of statements: control flow, functions, and the comments between them."""

import re
from typing import TYPE_CHECKING

from nntoolbox.porting import arithmetic, syntax
from nntoolbox.porting.code import Code, Line, listed
from nntoolbox.porting.kinds import DOUBLES, IMMUTABLE, SCALARS, Kind
from nntoolbox.porting.scope import Loop, Scope, Variables, merged
from nntoolbox.porting.syntax import Clause, Compound, Operation, RefusalError, Statement, called
from nntoolbox.porting.workspace import Workspace

if TYPE_CHECKING:
    from nntoolbox.porting.program import Program

DEEPEST_BLOCKS = 40


class Statements(Workspace):
    """Translates a script or one function into lines of Python."""

    def __init__(self, program: "Program", scope: Scope, file: syntax.File, first: int) -> None:
        super().__init__(program, scope)
        self.file = file
        self.lines = []
        self.depth = 0
        self.nesting = 0
        self.next_remark = first
        self.switched_off = False  # Inside ``if false``.
        self.running = [file.path]  # The scripts whose text is being taken in.

    def remarks_through(self, last: int) -> None:
        """Write the comments and blank lines that have not been written, down to line `last`."""
        for number in range(self.next_remark, last + 1):
            if number not in self.file.remarks:
                continue
            remark, previous = self.file.remarks[number], self.lines[-1] if self.lines else Line()
            beside = (
                previous.place and previous.place.path == self.file.path and number <= previous.last
            )
            if beside and previous.comment is None:
                previous.comment = remark
            else:
                self.lines.append(Line(self.depth, comment=remark))
        self.next_remark = max(self.next_remark, last + 1)

    def block(self, statements: list[Statement]) -> None:
        """Translate statements in turn. One that is refused does not hide the next refusal."""
        scope = self.scope
        for node in statements:
            self.remarks_through(node.line - 1)
            self.enter(node)
            if not self.nesting:
                scope.outermost = node
                for (where, name), kind in list(scope.facts.needed.items()):
                    if where is node:
                        self.start(name, kind)
            written, refused = len(self.lines), len(self.program.problems)
            try:
                self.translate(node)
            except RefusalError as refusal:
                self.program.refuse(refusal)
                for target in node.targets if isinstance(node, syntax.Assign) else []:
                    scope.set(called(syntax.steps_of(target)[0])[0], Kind.ANY)
            if self.switched_off and isinstance(node, syntax.Assign):
                self.excuse(written, refused)
            scope.attempts[:] = [merged(state, scope.variables) for state in scope.attempts]

    def excuse(self, written: int, refused: int) -> None:
        """Withdraw the refusals of a statement that cannot run, as in the scripts nftool writes."""
        causes = self.program.problems[refused:]
        # Those in a function that it calls stand, since other lines may call that too.
        if causes and all(place == self.program.place for place, _ in causes):
            del self.program.problems[refused:], self.lines[written:]
            self.write(f"raise NotImplementedError({causes[0][1]!r})")

    def enter(self, node: Statement) -> None:
        """Make `node` the statement that lines and refusals belong to."""
        has_body = isinstance(node, Clause | Compound | syntax.Function)
        self.statement = Statement(node.line, node.line) if has_body else node
        self.program.place = syntax.Place(self.file.path, node.line)

    def translate(self, node: Statement) -> None:
        """One statement."""
        match node:
            case syntax.Assign(targets=[]):
                name, arguments = called(node.value)
                own = self.own(name, arguments) if name not in self.scope else None
                if own and own[1] is None and not arguments:
                    self.include(node, own[0])
                elif own or name in self.scope or not self.command(name, arguments):
                    self.evaluation(node)
            case syntax.Assign():
                self.assignment(node)
            case syntax.Keyword():
                self.keyword(node)
            case Compound():
                if self.nesting >= DEEPEST_BLOCKS:
                    raise RefusalError(f"Blocks are nested over {DEEPEST_BLOCKS} deep.")
                keyword = node.clauses[0].keyword
                {"for": self.loop, "while": self.loop, "try": self.attempt}.get(
                    keyword, self.choice
                )(node)
            case _:
                raise RefusalError("A function inside another is not supported. Move it below.")

    def body(self, clause: Clause, header: str, opening: str = "") -> Variables:
        """Write a header and its indented body, and return the state at its end."""
        self.write(header)
        self.depth, self.nesting, start = self.depth + 1, self.nesting + 1, len(self.lines)
        if opening:
            self.write(opening)
        was_off, self.switched_off = self.switched_off, self.switched_off or header == "if False:"
        self.block(clause.body)
        self.switched_off = was_off
        if not any(line.text for line in self.lines[start:]):
            self.write("pass")
        self.remarks_through(
            clause.last - (clause.last > clause.line and self.ends_with_end(clause))
        )
        self.depth, self.nesting = self.depth - 1, self.nesting - 1
        return self.scope.variables

    def ends_with_end(self, clause: Clause) -> bool:
        """Whether the last line of `clause` closes it, so that a comment there is not inside."""
        return self.file.lines[clause.last - 1].lstrip().startswith("end")

    def head(self, clause: Clause, test: Code | None = None) -> str:
        """The condition of a clause: that it holds, or that it matches the value `test`."""
        assert clause.head is not None
        self.enter(clause)
        try:
            if test is None:
                return self.condition(clause.head).text
            case = self.value(clause.head)
        except RefusalError as refusal:
            self.program.refuse(refusal)
            return "False"
        if {test.kind, case.kind} <= SCALARS or test.kind is case.kind is Kind.TEXT:
            return arithmetic.infix(test, "==", case, Kind.TRUTH).text
        return f"{self.use('matches')}({listed([test, case])})"

    def choice(self, node: Compound) -> None:
        """``if`` or ``switch``."""
        clauses, test = node.clauses, None
        if clauses[0].keyword == "switch":
            first, *clauses = clauses
            assert first.head is not None
            test = self.value(first.head)
            if not isinstance(first.head, syntax.Name) or not test.shares:
                name = self.program.free_name("chosen")
                self.write(f"{name} = {test.text}")
                test = Code(name, test.kind)
        before, ends = self.scope.variables, []
        for number, clause in enumerate(clauses):
            self.remarks_through(clause.line - 1)
            self.enter(clause)
            self.scope.variables = dict(before)
            header = (
                f"{'elif' if number else 'if'} {self.head(clause, test)}:" if clause.head else ""
            )
            ends.append(self.body(clause, header or ("else:" if number else "if True:")))
        exhaustive = clauses and clauses[-1].head is None
        self.scope.variables = merged(*ends, *[before] * (not exhaustive))

    def loop(self, node: Compound) -> None:
        """``for`` or ``while``."""
        scope, [clause] = self.scope, node.clauses
        assert clause.head is not None
        values = self.loop_values(clause.head) if node.variable else None
        earlier = scope.facts.loop_ends.get(node)
        start = scope.variables = merged(scope.variables, earlier or scope.variables)
        scope.variables = dict(start)
        if values:
            scope.set(node.variable, values.kind)
            header = f"for {self.spelling(node.variable)} in {values.text}:"
        else:
            header = f"while {self.head(clause)}:"
        scope.loops.append(loop := Loop())
        end = merged(self.body(clause, header), *loop.continues)
        scope.loops.pop()
        scope.facts.loop_ends[node] = self.program.widened(end, earlier)
        scope.variables = merged(start, end, *loop.breaks)

    def loop_values(self, node: syntax.Expression) -> Code:
        """What a ``for`` runs over, with the kind of each value."""
        if not (isinstance(node, Operation) and node.operator == ":"):
            values = self.value(node)
            kind = Kind.ARRAY if values.kind in DOUBLES else Kind.ANY
            return Code(f"{self.use('columns')}({values.brief})", kind)
        limits = list(map(self.value, node.operands))
        first, *step, last = (code.text for code in limits)
        if all(re.fullmatch(r"-?\d{1,6}", code.text) for code in limits) and all(map(int, step)):
            beyond = int(last) + (-1 if step and int(step[0]) < 0 else 1)
            return Code(f"range({', '.join([first, str(beyond), *step])})", Kind.SMALL)
        kind = Kind.NUMBER if {code.kind for code in limits} <= DOUBLES else Kind.ANY
        return Code(f"{self.use('span')}({listed(limits)})", kind)

    def attempt(self, node: Compound) -> None:
        """``try``. What is merely not supported here is never caught, as MATLAB would not fail."""
        scope, (tried, *handlers) = self.scope, node.clauses
        scope.attempts.append(dict(scope.variables))
        finished = self.body(tried, "try:")
        scope.variables = scope.attempts.pop()
        handler = handlers[0] if handlers else Clause(node.last, node.last, "catch", None, [])
        self.enter(handler)
        error = self.program.free_name("failure")
        opening = f"{self.use('caught')}({error})"
        if handler.head:
            name = called(handler.head)[0]
            scope.set(name, Kind.STRUCT)
            opening = f"{self.spelling(name)} = {opening}"
        handled = self.body(handler, f"except Exception as {error}:", opening)
        scope.variables = merged(finished, handled)

    def keyword(self, node: syntax.Keyword) -> None:
        """``break``, ``continue``, ``return``, ``global`` or ``persistent``."""
        scope = self.scope
        if node.names:
            self.link(node)
        elif node.keyword != "return" and scope.loops:
            loop = scope.loops[-1]
            (loop.breaks if node.keyword == "break" else loop.continues).append(
                dict(scope.variables)
            )
            self.write(node.keyword)
        elif node.keyword == "continue" or len(self.running) > 1:
            raise RefusalError(
                f"{node.keyword} is not supported here: there is no loop or function."
            )
        else:
            self.write(self.leaving() if scope.function else "raise SystemExit")

    def include(self, node: Statement, script: syntax.File) -> None:
        """A script that another one runs shares its variables, so its lines go in here."""
        if script.path in self.running:
            raise RefusalError(f"{script.path.name} is a script that would run itself. Rename it.")
        outer = self.file, self.next_remark
        self.file, self.next_remark = self.program.copy_for(node, script), 1
        self.running.append(script.path)
        self.lines.append(Line(self.depth, comment=f" From {script.path.name}:"))
        self.block(self.file.script)
        self.remarks_through(self.file.script[-1].last if self.file.script else 0)
        self.lines.append(Line(self.depth, comment=f" End of {script.path.name}."))
        self.running.pop()
        self.file, self.next_remark = outer

    def function(self, node: syntax.Function) -> list[Kind]:
        """Write a whole function, and return the kinds of its outputs."""
        scope, facts = self.scope, self.scope.facts
        self.remarks_through(node.line - 1)
        self.enter(node)
        facts.variables.update(node.parameters, node.outputs)
        named = [name for name in node.parameters if name != "varargin"]
        names = self.program.parameter_names(named)
        optional = scope.uses("nargin") or scope.uses("fewer")
        head = [name + "=None" * optional for name in names]
        head += ["*varargin"] * ("varargin" in node.parameters)
        if self.is_told_nargout():
            head += ["*"] * ("varargin" not in node.parameters) + ["nargout=1"]
            scope.set("nargout", Kind.SMALL)
        self.write(f"def {self.program.function_name(node)}({', '.join(head)}):")
        self.depth += 1
        self.remarks_through(node.body[0].line - 1 if node.body else node.line)
        self.receive(node, named, names)
        self.block(node.body)
        if node.outputs or not any(line.text and line.depth for line in self.lines):
            self.write(self.leaving())
        self.remarks_through(node.last)

        # An output is an array of its own, which the caller may change in place.
        for name in node.outputs:
            scope.note_change(name, 99)
            if not all(name in state and state[name].certain for state in scope.returns):
                facts.uses.add((node, f"unset {name}"))
        scope.variables = merged(*scope.returns)
        return [self.variable(name).kind for name in node.outputs if name != "varargout"]

    def is_told_nargout(self) -> bool:
        """Whether the function needs to know how many outputs are wanted."""
        outputs = self.scope.function.outputs if self.scope.function else []
        return len(outputs) > 1 or "varargout" in outputs or self.scope.uses("nargout")

    def receive(self, node: syntax.Function, named: list[str], names: list[str]) -> None:
        """The lines that start a function: count the arguments, and copy those it will change."""
        scope = self.scope
        if scope.uses("nargin"):
            scope.set("nargin", Kind.NUMBER)
            given = names + ["*varargin"] * ("varargin" in node.parameters)
            self.write(f"nargin = {self.use('count_given')}({', '.join(given)})")
        if "varargin" in node.parameters:
            scope.set("varargin", Kind.CELL)
            self.write(f"varargin = {self.use('cell')}(list(varargin))")
        for position, name in enumerate(named):
            kind = scope.facts.parameters.get((node, position), Kind.UNSET)
            scope.set(name, kind)
            if scope.depth_changed(name) and kind not in IMMUTABLE:
                self.write(f"{names[position]} = {self.use('copy')}({names[position]})")
        for name in node.outputs:
            unset = scope.uses(f"unset {name}") and self.is_told_nargout()
            if unset and name not in named and not any(n == name for _, n in scope.facts.needed):
                self.write(f"{self.spelling(name)} = {'[]' if name == 'varargout' else None}")

    def leaving(self) -> str:
        """The return statement of the function."""
        assert self.scope.function is not None
        self.scope.returns.append(dict(self.scope.variables))
        outputs = [
            "*" * (name == "varargout") + self.spelling(name)
            for name in self.scope.function.outputs
        ]
        if outputs and self.is_told_nargout():
            return f"return {self.use('results')}(nargout, {', '.join(outputs)})"
        return " ".join(["return", *outputs])
