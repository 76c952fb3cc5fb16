"""Find the facts of one unit. This pass writes no code and opens no file.

It follows the statements with a `State` of the variables, and goes round each loop until the state
at its start settles. The facts of the last round hold for every round.
"""

import fnmatch
from collections.abc import Mapping
from dataclasses import dataclass, field

from nntoolbox.matlab import kinds
from nntoolbox.matlab.kinds import CELL, EMPTY, HANDLE, NETWORK, TEXT, UNKNOWN, Kind
from nntoolbox.porting import promises, syntax
from nntoolbox.porting.clearing import read_clear
from nntoolbox.porting.evaluation import HIDDEN, Evaluation
from nntoolbox.porting.facts import ABSENT, MAYBE, PRESENT, Context, Facts, Unit, Variable
from nntoolbox.porting.flow import Changes
from nntoolbox.porting.syntax import (
    Assign,
    Clause,
    Compound,
    Expression,
    Field,
    Name,
    Statement,
    Text,
    called,
    texts_of,
)


def infer(unit: Unit, given: Mapping[str, Variable], context: Context) -> Facts:
    """The facts of `unit`, if it starts with the `given` variables and no others."""
    return _Inference(unit, given, context).run()


def _is_braced(step: Expression) -> bool:
    return isinstance(step, syntax.Index) and step.braces


@dataclass
class _Exits:
    """The states in which a loop, or a script that another runs, is left early."""

    mark: int
    breaks: list[Changes] = field(default_factory=list)
    continues: list[Changes] = field(default_factory=list)


class _Inference(Evaluation):
    def __init__(self, unit: Unit, given: Mapping[str, Variable], context: Context) -> None:
        super().__init__(unit, given, context)
        self.loops: list[_Exits] = []
        self.scripts: list[_Exits] = []
        self.loop_starts: dict[Compound, Changes] = {}

    def run(self) -> Facts:
        self.block(self.unit.body)
        self.leave()
        assignments = (each for each in syntax.walk(self.unit.body) if isinstance(each, Assign))
        targets = [syntax.steps_of(target) for each in assignments for target in each.targets]
        self.facts.only_braced = self.facts.made_early - {
            syntax.root_of(root) for root, steps in targets if steps and not _is_braced(steps[0])
        }
        for unit in self.inner:
            assert unit.function
            given = dict.fromkeys([*unit.function.parameters, *HIDDEN], Variable(MAYBE))
            self.facts.nested[unit.function] = infer(unit, given, self.context)
        if not self.facts.is_closed:
            self.context.note_escape()
        return self.facts

    def leave(self) -> None:
        for name in self.unit.function.outputs if self.unit.function else ():
            if self.state.is_reached:
                variable = self.state.variables[name]
                self.facts.outputs[name] = self.facts.outputs.get(name, variable).joined(variable)
                if variable.presence is not PRESENT and not self.context.is_port:
                    self.facts.is_closed = False
        self.state.is_reached = False

    def block(self, statements: list[Statement]) -> None:
        for node in statements:
            match node:
                case Assign():
                    self.simple(node)
                case syntax.Keyword():
                    self.keyword(node)
                case Compound(clauses=[Clause(keyword="for" | "while")]):
                    self.loop(node)
                case Compound(clauses=[Clause(keyword="try"), *_]):
                    self.attempt(node)
                case Compound(file=syntax.File() as file):
                    self.script(node, file)
                case Compound():
                    self.choice(node)

    def simple(self, node: Assign) -> None:
        if node.targets:
            self.assignment(node)
        elif not self.command(node):
            self.evaluation(node)

    def evaluation(self, node: Assign) -> None:
        """An expression on its own sets ``ans``, if it has a value."""
        self.outputs(node.value, 0)
        name, arguments = called(node.value)
        root = syntax.steps_of(node.value)[0]
        record = self.facts.records.get(root) if name and isinstance(root, Name) else None
        if name == "error" and record and any(texts_of(arguments[:1]) or ()):
            self.state.is_reached = False
        if isinstance(node.value, Name) and self.facts.variable(node.value).presence is PRESENT:
            return
        if not (record and (record.is_quiet or not record.has_result)):
            old = self.state.variables["ans"]
            self.state.set("ans", old.joined(Variable(PRESENT, UNKNOWN)))

    def assignment(self, node: Assign) -> None:
        bracketed = node.targets if node.in_brackets else []
        has_list = False in [self.is_one_place(each, len(bracketed) == 1) for each in bracketed]
        effects, calls_out = self.effects, self.calls_out
        paths = [self.path(target) for target in node.targets]
        acts, effects = self.effects > effects, self.effects
        values = self.outputs(node.value, len(node.targets), is_counted=not has_list)
        calls = self.calls_out > calls_out
        self.follow(node.targets, paths)  # The right side may have changed what they hold.
        roots = [self.state.variables.get(syntax.root_of(each)) for each in node.targets]
        reaches_root = calls and any(each and each.is_linked for each in roots)
        is_free = not (reaches_root or (acts and self.effects > effects))
        self.note(self.facts.any_order, node, is_free and not (calls and not self.facts.is_closed))

        for target, steps, value in zip(node.targets, paths, values, strict=True):
            if (name := syntax.root_of(target)) == "~":
                continue
            old = self.state.variables[name]
            kind = EMPTY if old.presence is ABSENT else old.kind
            if steps and old.presence is MAYBE and (kind, steps[0].bracket) != (CELL, "{"):
                kind = kinds.either(kind, EMPTY)
            if steps and has_list:
                is_one = kind.is_struct and steps[0].bracket == "."
                self.define(
                    name, kinds.STRUCT if is_one else NETWORK if kind == NETWORK else UNKNOWN
                )
            elif syntax.is_deletion(node):
                left = self.facts.kind(syntax.steps_of(target)[1][-1].base)
                rest = left.sized(left.size and kinds.MATRIX.size)
                self.define(
                    name, promises.stored(kind, steps[:-1], UNKNOWN if left == TEXT else rest)
                )
            else:
                self.define(name, promises.stored(kind, steps, value))

    def is_one_place(self, target: Expression, is_alone: bool) -> bool:
        """Whether a target in square brackets takes one output, where ``[s.v]`` may take many."""
        *_, owner, last = [None, None, *self.path(target)]
        is_one = last is None or last.bracket == "("
        if last and last.bracket == "{":
            is_one = all(kind.is_number for kind in last.subscripts)
        elif isinstance(target, Field) and owner and owner.bracket == "(":
            is_one = all(kind.is_number for kind in owner.subscripts)
        elif isinstance(target, Field):
            is_new = (
                isinstance(target.base, Name)
                and self.facts.variable(target.base).presence is ABSENT
            )
            is_one = is_new or self.has_one(target.base, is_joined=is_alone)
        return self.note(self.facts.singles, target, is_one)

    def path(self, target: Expression) -> list[promises.PathStep]:
        """The steps of a target."""
        root, nodes = syntax.steps_of(target)
        assert isinstance(root, Name)
        if root.name == "~":
            return []
        steps = []
        for node in nodes:
            if isinstance(node, Field):
                self.value(node.name)
                steps.append(promises.PathStep(".", syntax.field_name(node)))
            else:
                subscripts = self.subscripts(node.arguments)
                steps.append(promises.PathStep("{" if node.braces else "(", None, subscripts))
        self.follow([target], [steps])
        return steps

    def follow(self, targets: list[Expression], paths: list[list[promises.PathStep]]) -> None:
        """Note the kind of each part on the way to these targets."""
        for target, steps in zip(targets, paths, strict=True):
            root, nodes = syntax.steps_of(target)
            if not isinstance(root, Name) or root.name == "~":
                continue
            variable = self.look_up(root)
            if steps and variable.presence is MAYBE:
                self.facts.made_early.add(root.name)
                self.facts.is_closed &= self.context.is_port
            kind = variable.kind if variable.presence is PRESENT else UNKNOWN
            self.facts.kinds[root] = kind
            for node, step in zip(nodes, steps, strict=True):
                kind = promises.of_field(kind, step.name) if kind.is_one else UNKNOWN
                self.facts.kinds[node] = kind

    def keyword(self, node: syntax.Keyword) -> None:
        for name in node.names:
            old = self.state.variables[name]
            if old.presence is not ABSENT and not old.is_linked:
                self.facts.is_closed = False
            self.state.set(name, Variable(PRESENT, UNKNOWN, True))
        if node.names:
            return
        exits = self.loops if node.keyword != "return" and self.loops else self.scripts
        if not exits:
            return self.leave()
        ends = exits[-1].continues if node.keyword == "continue" else exits[-1].breaks
        ends += self.state.since(exits[-1].mark)
        self.state.is_reached = False

    def choice(self, node: Compound) -> None:
        state, mark = self.state, self.state.mark()
        is_reached, ends = state.is_reached, []
        for clause in node.clauses:
            if clause.head:
                self.value(clause.head)
            if clause.keyword != "switch":
                tested = state.mark()
                self.block(clause.body)
                ends += state.since(mark)
                state.rewind(tested)
        if node.clauses[-1].head:
            ends += state.since(mark)
        state.rewind(mark)
        state.merge(ends)
        state.is_reached &= is_reached

    def loop(self, node: Compound) -> None:
        state, [clause] = self.state, node.clauses
        is_reached, state.is_reached = state.is_reached, True
        assert clause.head
        values = self.value(clause.head) if node.variable else UNKNOWN
        each = promises.of_each(values)._replace(is_int=syntax.whole_range(clause.head) is not None)
        # An inner loop starts from where it settled before, or nesting would cost exponentially.
        starts = self.loop_starts.setdefault(node, {})
        state.widen([starts])
        while True:
            self.loops.append(exits := _Exits(state.mark()))
            if node.variable:
                self.define(node.variable, each)
            else:
                is_endless = self.value(clause.head).is_nonzero
                exits.breaks += [] if is_endless else state.since(exits.mark)
            self.block(clause.body)
            ends = [*state.since(exits.mark), *self.loops.pop().continues]
            state.rewind(exits.mark)
            if not (widened := state.widen(ends)):
                break
            starts |= widened
        if node.variable:
            self.facts.kinds[node] = each
            if node.variable in self.declared:
                self.facts.is_closed = False
            none = state.variables[node.variable]._replace(presence=PRESENT, kind=EMPTY)
            exits.breaks += ends if values.is_filled else [*ends, {node.variable: none}]
        state.merge(exits.breaks)
        state.is_reached &= is_reached

    def attempt(self, node: Compound) -> None:
        state, mark, (tried, *handlers) = self.state, self.state.mark(), node.clauses
        is_reached = state.is_reached
        state.attempts.append({})
        self.block(tried.body)
        ends = state.since(mark)
        state.rewind(mark)
        state.merge([state.attempts.pop()])
        for handler in handlers:
            for name in syntax.names_set_by(handler):
                self.define(name, UNKNOWN)
            self.block(handler.body)
        ends += state.since(mark)
        state.rewind(mark)
        state.merge(ends)
        state.is_reached &= is_reached

    def script(self, node: Compound, file: syntax.File) -> None:
        outer, loops, self.file, self.loops = self.file, self.loops, file, []
        self.scripts.append(exits := _Exits(self.state.mark()))
        self.block(node.clauses[0].body)
        ends = [*self.state.since(exits.mark), *self.scripts.pop().breaks]
        self.state.rewind(exits.mark)
        self.state.merge(ends)
        self.file, self.loops = outer, loops

    def command(self, node: Assign) -> bool:
        """Follow a ``clear``, a ``load`` or a ``save`` whose words are written out."""
        name, arguments = called(node.value)
        words = texts_of(arguments)
        root = syntax.steps_of(node.value)[0]
        self.facts.scopes.pop(node, None)
        self.facts.loads.pop(node, None)
        if not (isinstance(root, Name) and name in ("clear", "clearvars", "load", "save")):
            return False
        if self.look_up(root).presence is not ABSENT:
            return False
        if not (record := self.context.record(name, self.file, [])):
            return False
        if name == "save":
            return self.save(node, words)
        loaded = self.loaded(arguments) if name == "load" and self.context.is_port else None
        if (loaded if name == "load" else words) is None:
            return False
        self.facts.records[root] = record
        self.subscripts(arguments)
        if loaded is not None:
            self.facts.loads[node] = loaded
            for each, kind in loaded.items():
                self.state.variables.setdefault(each, Variable())
                self.define(each, kind)
            self.assigned |= loaded.keys()
            return True
        clearing = read_clear(name, words or [])
        variables = self.facts.scopes[node] = {}
        for each, variable in list(self.state.variables.items()):
            if variable.presence is not ABSENT and clearing.takes(each, variable.is_linked):
                variables[each] = variable
                self.state.set(
                    each, Variable(MAYBE, UNKNOWN, True) if each in self.shared else Variable()
                )
        self.facts.is_closed &= self.context.is_port
        if clearing.globals and not self.context.is_port:
            self.forget(links=False)
        return True

    def loaded(self, arguments: list[Expression]) -> dict[str, Kind] | None:
        """The variables that a ``load`` makes. If they are named, the file need not be at hand."""
        arguments = [a for a in arguments if not (isinstance(a, Text) and a.value.startswith("-"))]
        file, *rest = arguments or [Text("matlab.mat")]
        if (patterns := texts_of(rest)) is None:
            return None
        held = self.context.contents(file.value) if isinstance(file, Text) else None
        if held is None:
            is_plain = patterns and all(map(str.isidentifier, patterns))
            return dict.fromkeys(patterns, UNKNOWN) if is_plain else None
        found = {n: held[n] for each in patterns or ["*"] for n in fnmatch.filter(held, each)}
        return found or None

    def save(self, node: Assign, words: list[str] | None) -> bool:
        """Tell `port` what a later ``load`` will find. The call itself is like any other."""
        if words is not None and self.context.is_port:
            file, *patterns = [word for word in words if not word.startswith("-")] or ["matlab"]
            saved = {
                name: variable
                for name, variable in self.state.variables.items()
                if variable.presence is not ABSENT and name not in HIDDEN and name != "ans"
                if variable.kind != HANDLE
                if not patterns or any(fnmatch.fnmatchcase(name, each) for each in patterns)
            }
            is_plain = not {"-append", "-ascii", "-struct", "-regexp"} & set(words)
            is_sure = is_plain and all(each.presence is PRESENT for each in saved.values())
            self.context.note_saved(
                file, {n: v.kind for n, v in saved.items()} if is_sure else None
            )
        return False
