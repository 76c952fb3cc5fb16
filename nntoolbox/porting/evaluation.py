"""The half of inference that finds the kinds of expressions, and what their names mean."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from nntoolbox.matlab import kinds
from nntoolbox.matlab.kinds import CELL, EMPTY, HANDLE, NETWORK, TEXT, UNKNOWN, Kind
from nntoolbox.matlab.library import library
from nntoolbox.matlab.registry import Record
from nntoolbox.porting import promises, syntax
from nntoolbox.porting.facts import ABSENT, MAYBE, PRESENT, Context, Facts, Unit, Variable
from nntoolbox.porting.flow import State
from nntoolbox.porting.promises import COLON, LIST
from nntoolbox.porting.syntax import (
    Expression,
    Field,
    Index,
    Name,
    Operation,
    Text,
    called,
    is_name,
)
from nntoolbox.porting.usage import (
    appends_in,
    changed_in,
    last_name,
    nested_units,
    struct_arrays_in,
)

HIDDEN = ("nargin", "nargout")  # Variables that every function has.
READS_ONLY = ("save", "who", "whos", "exist", "narginchk", "nargoutchk")
JOINERS = ("cat", "horzcat", "vertcat", "deal", "char", "strvcat")  # As in cat(1, s.name).
MAKES_NO_LINKS = ("load", "clear", "clearvars")


class Evaluation:
    """What is known of one unit so far, and what its expressions add to that."""

    def __init__(self, unit: Unit, given: Mapping[str, Variable], context: Context) -> None:
        self.unit, self.file, self.context = unit, unit.file, context
        self.inner = nested_units(unit)
        self.siblings = self.inner[0].siblings if self.inner else unit.siblings
        outputs = unit.function.outputs if unit.function else []
        names = [*syntax.names_in(unit.body), *outputs, "ans"]
        self.assigned = {n for node in syntax.walk(unit.body) for n in syntax.names_set_by(node)}
        self.declared = {
            name
            for node in syntax.walk(unit.body)
            if isinstance(node, syntax.Keyword)
            for name in node.names
        }
        self.struct_arrays = struct_arrays_in(unit.body)
        variables = dict.fromkeys(names, Variable()) | dict(given)
        shared = {name for each in self.inner for name in each.shared} | unit.shared
        variables |= dict.fromkeys(shared, Variable(MAYBE, UNKNOWN, True))
        self.given, self.shared, self.state = given, shared, State(variables)

        # An output is the caller's to change, and a linked variable anybody's.
        changed = changed_in(unit.body)
        changed |= dict.fromkeys([*outputs, *self.declared, *self.state.linked], math.inf)
        self.facts = Facts(changed=changed, is_closed=not (self.inner or unit.siblings))
        self.facts.appends.update(appends_in(unit.body))
        self.facts.given = {name: variable.kind for name, variable in given.items()}
        self.once_absent: set[Name] = set()
        self.in_lambda = 0
        self.effects = self.calls_out = 0  # Counts of the calls that act, and that run user code.

    @staticmethod
    def note(nodes: set[Any], node: syntax.Node, holds: bool) -> bool:
        """A later round of a loop may withdraw what an earlier one found."""
        (nodes.add if holds else nodes.discard)(node)
        return holds

    # Variables

    def define(self, name: str, kind: Kind) -> None:
        """Note an assignment to a variable."""
        self.state.set(name, Variable(PRESENT, kind, self.state.variables[name].is_linked))

    def look_up(self, node: Name) -> Variable:
        """What a name is here, which is noted for the generator."""
        variable = self.facts.variables[node] = self.state.variables[node.name]
        if node.name in self.declared and not (variable.is_linked and variable.presence is PRESENT):
            self.facts.is_closed = False
        if variable.presence is ABSENT:
            self.once_absent.add(node)
        return variable

    def forget(self, *, links: bool) -> None:
        """Any variable may have been set or cleared, and with `links` declared global."""
        self.facts.is_closed = False
        for name, variable in list(self.state.variables.items()):
            if name not in HIDDEN:
                self.state.set(name, Variable(MAYBE, UNKNOWN, links or variable.is_linked))

    def call_out(self) -> None:
        """The user's code runs here."""
        if self.in_lambda:
            return
        self.effects, self.calls_out = self.effects + 1, self.calls_out + 1
        if self.context.is_meddling:
            self.forget(links=False)
        for name in self.state.linked:
            if (variable := self.state.variables[name]).is_linked:
                stays = variable.presence is PRESENT and name not in self.shared
                self.state.set(name, Variable(PRESENT if stays else MAYBE, UNKNOWN, True))

    # Expressions

    def value(self, node: Expression) -> Kind:
        """The kind of an expression's one value."""
        return self.outputs(node, 1)[0]

    def outputs(self, node: Expression, count: int, *, is_counted: bool = True) -> list[Kind]:
        """The kinds of `count` values of an expression, and always of at least one."""
        name, arguments = called(node)
        if name and name not in ("end", ":", "~"):
            root = syntax.steps_of(node)[0]
            assert isinstance(root, Name)
            found = self.named(root, node, arguments, count if is_counted else -1)
        else:
            found = [self.unnamed(node, count if is_counted else -1)]
        is_known = is_counted and (name or count <= 1)
        found = [*(found if is_known else []), *[UNKNOWN] * max(count, 1)]
        self.facts.kinds[node] = found[0]
        return found[: max(count, 1)]

    def subscripts(self, nodes: Sequence[Expression], *, is_joined: bool = False) -> list[Kind]:
        """Arguments or subscripts, any of which may be a list."""
        found = []
        for node in nodes:
            kind = COLON if is_name(node, ":") else self.value(node)
            found.append(kind if self.is_single(node, is_joined) else LIST)
        return found

    def is_single(self, node: Expression, is_joined: bool) -> bool:
        """Whether an item of a list stands for one value."""
        match node:
            case Index(_, subscripts, braces=True):
                is_one = all(self.facts.kind(each).is_number for each in subscripts) and all(
                    self.is_single(each, False) for each in subscripts
                )
            case Field(base):
                is_one = self.has_one(base, is_joined=is_joined)
            case _:
                return True
        return self.note(self.facts.singles, node, is_one)

    def has_one(self, base: Expression, *, is_joined: bool) -> bool:
        """Whether a field of `base` is one value. For `port` it is, unless it looks like a list."""
        owner = self.facts.kind(base)
        is_likely = is_joined or last_name(base) in self.struct_arrays
        is_vague = owner.size in (None, EMPTY.size) and not is_likely
        return owner.is_one or (self.context.is_port and is_vague)

    def unnamed(self, node: Expression, count: int) -> Kind:
        """The kind of anything but ``name`` and ``name(arguments)``."""
        match node:
            case syntax.Number(text):
                return promises.of_number(text)
            case Text(is_string=False):
                return TEXT
            case Name("end"):
                return kinds.COUNT
            case Index(base, arguments, braces=True):
                self.value(base)
                self.subscripts(arguments)
                self.is_single(node, is_joined=True)
                match base:
                    case Field(net, Text(name)) if self.facts.kind(net) == NETWORK:
                        return kinds.MATRIX if name.lower() in promises.WEIGHTS else UNKNOWN
            case Index(base, arguments):
                return self.applied(self.value(base), arguments, count)
            case Field(base, name):
                owner = self.value(base)
                self.value(name)
                self.is_single(node, is_joined=False)
                if self.is_size_in_network(node):
                    self.facts.singles.add(node)
                    return promises.WHOLE
                return promises.of_field(owner, syntax.field_name(node))
            case Operation(":", limits):
                return promises.of_range(list(map(self.value, limits)))
            case Operation(sign, [operand]):
                return promises.unary(sign, self.value(operand))
            case Operation(sign, [left, right]):
                first, mark = self.value(left), self.state.mark()
                second = self.value(right)
                if sign in ("&&", "||", "&", "|") and self.state.mark() > mark:
                    ends = self.state.since(mark)  # The right side may not be reached.
                    self.state.rewind(mark)
                    self.state.merge([{}, *ends])
                return promises.binary(sign, first, second)
            case syntax.Rows(rows, braces):
                found = [self.subscripts(row, is_joined=True) for row in rows]
                if braces:
                    return CELL
                # A list of numbers, joined, is like a matrix of them.
                lists = [
                    [self.joined(*pair) for pair in zip(*both, strict=True)]
                    for both in zip(rows, found, strict=True)
                ]
                return promises.of_rows(lists)
            case syntax.Lambda() | syntax.Handle():
                self.handle(node, escapes=False)
                return HANDLE
        return UNKNOWN

    def is_size_in_network(self, node: Field) -> bool:
        """Whether this is ``net.layers{i}.size``, or that of an input or an output."""
        match node:
            case Field(Index(Field(net, Text("layers" | "inputs" | "outputs"))), Text("size")):
                return self.facts.kind(net) == NETWORK and node.base in self.facts.singles
        return False

    def joined(self, node: Expression, kind: Kind) -> Kind:
        """The kind of an item between square brackets."""
        each = self.facts.kind(node)
        return kind if kind != LIST else kinds.MATRIX if each.is_doubles else UNKNOWN

    def handle(self, node: syntax.Lambda | syntax.Handle, *, escapes: bool) -> None:
        """Note a function as a value. One that `escapes` is called where we cannot see."""
        self.facts.kinds[node] = HANDLE
        if isinstance(node, syntax.Handle):
            return self.context.note_named_handle(node.name, self.file, escapes=escapes)
        count = None if "varargin" in node.parameters else len(node.parameters)
        unknown = [UNKNOWN] * len(node.parameters)
        given = unknown if escapes or count is None else self.context.handle_parameters(count)
        outside = self.state
        names = [*syntax.names_in([node.body]), "ans"]
        inside = {name: outside.variables.get(name, Variable()) for name in names}
        inside |= {n: Variable(PRESENT, k) for n, k in zip(node.parameters, given, strict=True)}
        self.state, self.in_lambda = State(inside), self.in_lambda + 1
        result = self.outputs(node.body, 1, is_counted=not self.context.counts_handles)[0]
        self.state, self.in_lambda = outside, self.in_lambda - 1
        if not escapes:
            self.context.note_handle(count, result)
        return None

    def applied(self, base: Kind, arguments: list[Expression], count: int) -> Kind:
        """``base(arguments)`` for a value, which may be a handle or a network."""
        given = self.subscripts(arguments)
        if base == NETWORK:
            return kinds.MATRIX if given and given[0].is_matrix else UNKNOWN
        if base.name not in ("", HANDLE.name):
            return promises.indexed(base, given)
        self.call_out()
        self.context.note_count(1 if self.in_lambda else count)
        result = UNKNOWN if COLON in given else self.context.handle_results(given)
        return result if base == HANDLE else UNKNOWN

    def named(
        self, root: Name, node: Expression, arguments: list[Expression], count: int
    ) -> Sequence[Kind]:
        """``name`` or ``name(arguments)``."""
        variable = self.look_up(root)
        self.facts.records.pop(root, None)
        if variable.presence is MAYBE:
            variable = self.facts.variables[root] = self.decided(root, variable, arguments, count)
        if variable.presence is ABSENT:
            return self.call(root, node, arguments, count)
        if variable.presence is MAYBE and self.may_be_function(root.name):
            self.subscripts(arguments)
            self.context.note_named_handle(root.name, self.file, escapes=True)
            self.unseen_call(root.name, node is root and not count)
            return []
        self.facts.kinds[root] = variable.kind
        return [variable.kind if node is root else self.applied(variable.kind, arguments, count)]

    def may_be_function(self, name: str) -> bool:
        """Whether a name that is not certainly a variable could mean something else."""
        is_users = name in self.siblings or self.context.has_function(name, self.file)
        return (
            is_users
            or not (name in self.assigned or name in self.given)
            or bool(self.context.record(name, self.file, []))
        )

    def decided(
        self, root: Name, variable: Variable, arguments: list[Expression], count: int
    ) -> Variable:
        """For `port`, what a name that may be a variable most likely is. The run checks that."""
        name = root.name
        record = self.context.record(name, self.file, [])
        is_function = bool(record) or self.context.has_function(name, self.file)
        fits = not any(is_name(each, ":") for each in arguments) and not (
            record and record.refusal(len(arguments), max(count, 0))
        )
        if not self.context.is_port:
            self.facts.is_closed = False
        elif is_function and fits and name not in self.assigned and not self.facts.is_closed:
            if name not in self.given:
                self.facts.assumed.add(name)
                return Variable()
        elif self.facts.is_closed:
            is_likely = is_function and fits and (not arguments or root in self.once_absent)
            if not (is_likely or self.state.attempts):
                self.facts.doubted.add(name)
                return variable._replace(presence=PRESENT)
            self.facts.is_closed = False
        return variable

    def unseen_call(self, name: str, may_be_script: bool) -> None:
        """A call of whatever `name` turns out to mean."""
        record = self.context.record(name, self.file, [])
        is_known = record or name in self.siblings or self.context.has_function(name, self.file)
        self.effects += 1
        if not record or record.calls_back:
            self.call_out()
        if (record and record.needs_scope) or (may_be_script and not is_known):
            self.forget(links=True)

    def call(
        self, root: Name, node: Expression, arguments: list[Expression], count: int
    ) -> Sequence[Kind]:
        """A call of what is certainly no variable."""
        name = root.name
        takes_handles = getattr(self.context.record(name, self.file, []), "calls_back", False)
        given = []
        for each in arguments:
            if takes_handles and isinstance(each, syntax.Lambda | syntax.Handle):
                self.handle(each, escapes=True)
                given.append(HANDLE)
                continue
            given += self.subscripts([each], is_joined=name in JOINERS)
            if takes_handles and (given[-1] == HANDLE or (len(given) == 1 and given[0] != TEXT)):
                self.context.note_escape()
        given = [TEXT if kind == COLON else kind for kind in given]
        if name in self.siblings:
            self.call_out()
            return []
        if record := self.context.record(name, self.file, given):
            if name == "load" and count > 0:  # It makes no variables then.
                record = library(name) or record
            self.facts.records[root] = record
            return self.library_call(root, record, arguments, given, count)
        self.call_out()
        if self.context.has_function(name, self.file):
            return self.context.results(name, self.file, given, count)
        if not (arguments or count):
            self.forget(links=True)  # A script, or a name that only the run can find.
        return []

    def library_call(
        self, root: Name, record: Record, arguments: list[Expression], given: list[Kind], count: int
    ) -> Sequence[Kind]:
        """A call of a built-in, or of a function of the toolbox."""
        self.effects += record.acts
        if record.needs_scope:
            self.scope_command(root, arguments)
        if record.calls_back:
            self.context.note_count(1 if self.in_lambda else count)
            self.call_out()
        if record.name in ("addpath", "rmpath", "cd") and not self.context.is_port:
            self.forget(links=False)
        if not record.gives or LIST in given or count < 0 or record.refusal(len(given), count):
            return []
        return record.gives(given, max(count, 1))

    def scope_command(self, root: Name, arguments: list[Expression]) -> None:
        """A call of a function that takes the caller's variables."""
        if root.name not in READS_ONLY:
            self.effects += 1
            self.facts.is_closed = False
            if not self.in_lambda:
                self.forget(links=root.name not in MAKES_NO_LINKS)
            return
        # These only read, so `port` can hand them Python's own variables.
        variables = self.state.variables
        match root.name, arguments:
            case "exist", [_, Text("file" | "dir")]:
                names = []
            case "exist", [Text(name), *_]:
                names = [name] if name in variables else []
                self.facts.tested |= {n for n in names if variables[n].presence is MAYBE}
            case "narginchk" | "nargoutchk", _:
                names = [name for name in HIDDEN if name in variables]
            case _:
                names = [name for name in variables if name not in ("ans", *HIDDEN)]
        seen = {name: variables[name] for name in names if variables[name].presence is not ABSENT}
        self.facts.scopes[root] = seen
        is_linked = any(each.is_linked for each in seen.values())
        self.facts.is_closed &= self.context.is_port and not (is_linked or self.in_lambda)
