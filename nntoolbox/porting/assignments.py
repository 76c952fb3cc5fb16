"""Translate the statements that have no body: assignments, and expressions on their own."""

import ast
import copy
from typing import Any, NamedTuple

from nntoolbox.matlab.kinds import CELL, EMPTY, NETWORK, Kind
from nntoolbox.porting import nodes, promises, short_cuts, syntax
from nntoolbox.porting.expressions import Expressions, copied, has_end
from nntoolbox.porting.facts import ABSENT, MAYBE, PRESENT
from nntoolbox.porting.nodes import LIBRARY, PYTHON, assign, call, constant, listed, method, name
from nntoolbox.porting.operators import Operand
from nntoolbox.porting.syntax import Assign, Expression, Field, Index, Name


class TargetStep(NamedTuple):
    """One step of a target, with its name or its subscripts translated."""

    step: Index | Field
    parts: list[Operand]


class Assignment:
    """The lines for one statement. Temporaries come first, and displays last."""

    def __init__(self, expressions: Expressions, node: Assign, keeps_ans: bool) -> None:
        self.make, self.facts, self.node = expressions, expressions.facts, node
        self.lines: list[ast.stmt] = []
        self.started: set[str] = set()
        # Where it could matter, the subscripts come before the right side, as in Octave.
        self.is_ordered = node not in self.facts.any_order
        if not node.targets:
            self.evaluate(keeps_ans)
            return
        has_list = any(self.is_list(target) for target in node.targets)
        if syntax.is_deletion(node):
            self.delete(node.targets[0])
        elif has_list:
            self.assign_lists()
        elif len(node.targets) > 1:
            self.assign_several()
        else:
            self.assign_one(node.targets[0])
        for text in syntax.names_set_by(node) if node.shown else ():
            self.show(text, self.make.variable(text))

    def show(self, text: str, value: ast.expr) -> None:
        """Display a value under a name."""
        self.lines.append(ast.Expr(call("show", constant(text), value)))

    def kept(self, purpose: str, value: ast.expr) -> ast.expr:
        """Work out `value` now, and give a name for it."""
        temporary = self.make.temporary(purpose)
        self.lines.append(assign(temporary, value))
        return temporary

    def evaluate(self, keeps_ans: bool) -> None:
        """An expression on its own. If it has a value and is no variable, that is ``ans``."""
        make, node, scope = self.make, self.node.value, self.make.storage.scope
        shown = constant(self.node.shown)
        if (
            isinstance(node, Name)
            and make.presence(node) is not ABSENT
            and node.name not in ("end", ":")
        ):
            if scope and make.presence(node) is not PRESENT:
                self.lines.append(ast.Expr(method(scope, "mention", constant(node.name), shown)))
            elif self.node.shown:
                self.show(node.name, make.variable(node.name))
            return
        text, arguments = syntax.called(node)
        root = syntax.steps_of(node)[0]
        record = self.facts.records.get(root) if text and isinstance(root, Name) else None
        if text == "display" and record and len(arguments) == 1 and isinstance(arguments[0], Name):
            return self.show(arguments[0].name, make.value(arguments[0]))
        if several := make.as_list(node):
            value = make.temporary("each")
            outer, self.lines = self.lines, []
            self.answer(value, node, keeps_ans)
            body, self.lines = self.lines, outer
            return self.lines.append(ast.For(nodes.stored(value), several, body, []))
        is_call = (
            isinstance(node, Name | Index)
            and not getattr(node, "braces", False)
            and text not in ("end", ":")
        )
        value = make.outputs(node, 0) if is_call else make.value(node)  # type: ignore[arg-type]
        is_silent = bool(record and (record.is_quiet or not record.has_result))
        if text and not record and isinstance(root, Name) and make.presence(root) is ABSENT:
            is_silent = not make.context.has_result(text, make.file)
        if is_silent:
            return self.lines.append(ast.Expr(value))
        return self.answer(value, node, keeps_ans)

    def answer(self, value: ast.expr, node: Expression, keeps_ans: bool) -> None:
        """Keep a value as ``ans`` and show it, unless a call gave none."""
        scope, shown = self.make.storage.scope, self.node.shown
        if scope or keeps_ans:
            value = self.make.independent(
                node, value, will_change=self.facts.depth_changed("ans") > 0
            )
        if scope:
            self.lines.append(ast.Expr(method(scope, "answer", value, constant(shown))))
        elif keeps_ans:
            result = self.kept("result", value)
            if shown:
                self.show("ans", result)
            has_value = ast.Compare(result, [ast.IsNot()], [constant(None)])
            self.lines.append(ast.If(has_value, [assign(self.make.variable("ans"), result)], []))
        elif shown:
            self.show("ans", value)
        else:
            if isinstance(value, ast.Call) and self.make.context.is_port and _is_users(value):
                # The line itself says that no output is wanted.
                value.keywords = [each for each in value.keywords if each.arg != "nargout"]
            self.lines.append(ast.Expr(value))

    # The right side

    def assign_one(self, target: Expression) -> None:
        """``target = value``. Of a list, MATLAB assigns the first."""
        node = self.node.value
        keys = self.keys(target, is_fixed=self.is_ordered)
        several = self.make.as_list(node)
        value = call("first", several) if several else self.make.value(node)
        if self.node in self.facts.appends:
            value = short_cuts.appended(value)
        if syntax.is_name(target, "~"):
            return self.lines.append(assign(self.make.temporary("_"), value))
        if keys and self.is_ordered:
            value = self.kept("value", self.make.independent(node, value, will_change=False))
        return self.store(target, keys, Operand(value, self.facts.kind(node)), node)

    def results(self, count: int | ast.expr) -> ast.expr:
        """The right side, for several outputs."""
        make, node = self.make, self.node.value
        if isinstance(node, Name | Index) and not getattr(node, "braces", False):
            return make.outputs(node, count)
        number = constant(count) if isinstance(count, int) else count
        several = make.as_list(node) or listed([make.value(node)])
        return call(
            "first",
            listed([nodes.starred(call(name(PYTHON, "map"), name(LIBRARY, "copy"), several))]),
            number,
        )

    def assign_several(self) -> None:
        """``[a, b] = f(x)``. Every index is worked out before anything is assigned."""
        make, targets = self.make, self.node.targets
        is_direct = all(isinstance(each, Name) for each in targets)
        names = []
        for each in targets:
            if syntax.is_name(each, "~"):
                names.append(name(nodes.TEMPORARY, "_"))
            elif isinstance(each, Name) and (is_direct or not self.is_entangled()):
                names.append(make.variable(each.name))
            else:
                names.append(make.temporary("output"))
        late = [
            (target, value)
            for target, value in zip(targets, names, strict=True)
            if getattr(value, "id", "").startswith(nodes.TEMPORARY + "output")
        ]
        is_fixed = self.is_ordered or self.is_entangled()
        keys = [self.keys(target, is_fixed=is_fixed) for target, _ in late]
        self.lines.append(assign(listed(names), self.results(len(targets))))
        for (target, value), steps in zip(late, keys, strict=True):
            self.store(target, steps, Operand(value, Kind()), None)

    def is_entangled(self) -> bool:
        """Whether one target's indices, or the variable itself, is set by another target."""
        roots = syntax.names_set_by(self.node)
        steps = [step for each in self.node.targets for step in syntax.steps_of(each)[1]]
        read = syntax.names_in(part for step in steps for part in syntax.parts(step)[1:])
        whole = [each.name for each in self.node.targets if isinstance(each, Name)]
        return bool(set(roots) & set(read)) or any(roots.count(each) > 1 for each in whole)

    def is_list(self, target: Expression) -> bool:
        """Whether a target may take any number of outputs, as ``[s.v]`` and ``[c{1:n}]`` do."""
        is_open = isinstance(target, Field) or (isinstance(target, Index) and target.braces)
        return self.node.in_brackets and is_open and target not in self.facts.singles

    def assign_lists(self) -> None:
        """Count the places first, since the right side must know how many outputs to give."""
        make, places = self.make, []
        for target in self.node.targets:
            path = _path(self.keys(target))
            found = (
                call("places", self.so_far(target), path)
                if self.is_list(target)
                else listed([path])
            )
            places.append(self.kept("places", found))
        total = listed(list(map(nodes.starred, places)))
        count = self.kept(
            "count", call(name(PYTHON, "len"), total if len(places) > 1 else places[0])
        )
        values = self.kept("outputs", call("gathered", self.results(count), count))
        for target, paths in zip(self.node.targets, places, strict=True):
            if (text := syntax.root_of(target)) == "~":
                self.lines.append(ast.Expr(call(name(PYTHON, "next"), values)))
            else:
                so_far = self.so_far(target)
                self.lines.append(
                    assign(make.variable(text), call("put_each", so_far, paths, values))
                )

    # The left side

    def so_far(self, target: Expression) -> ast.expr:
        """The value of a target's variable. One that does not exist yet is Python's ``[]``."""
        make, root = self.make, syntax.steps_of(target)[0]
        assert isinstance(root, Name)
        is_alone = syntax.names_set_by(self.node).count(root.name) == 1
        if make.presence(root) is PRESENT:
            return make.variable(root.name)
        if make.storage.scope:
            return method(make.storage.scope, "get", constant(root.name), listed([]))
        if make.presence(root) is ABSENT and not is_alone and root.name not in self.started:
            self.started.add(root.name)
            self.lines.insert(0, assign(make.variable(root.name), listed([])))
        return (
            listed([]) if make.presence(root) is ABSENT and is_alone else make.variable(root.name)
        )

    def needs_temporaries(self, steps: list[Index | Field]) -> bool:
        """Whether a subscript with side effects will be written twice, for a later ``end``."""
        has_later_end = any(has_end(syntax.parts(step)[1:]) for step in steps[1:])  # type: ignore[arg-type]
        parts: list[Any] = [part for step in steps[:-1] for part in syntax.parts(step)[1:]]
        is_repeated = has_later_end or syntax.is_deletion(self.node)
        return is_repeated and any(map(self.make.has_effects, parts))

    def keys(self, target: Expression, *, is_fixed: bool = False) -> list[TargetStep]:
        """The steps of a target. Fixed ones are worked out now, and not where they are used."""
        make, steps = self.make, syntax.steps_of(target)[1]
        is_fixed = is_fixed or self.needs_temporaries(steps)
        keys: list[TargetStep] = []
        for step in steps:
            if isinstance(step, Field):
                parts = [make.operand(step.name)]
            else:
                parts = make.subscripts(step.arguments, lambda: self.part(target, keys))
            keys.append(TargetStep(step, list(map(self.fixed, parts)) if is_fixed else parts))
        return keys

    def fixed(self, part: Operand) -> Operand:
        """A subscript that keeps its present value."""
        if isinstance(part.node, ast.Constant):
            return part
        if isinstance(part.node, ast.Starred):
            return part._replace(node=nodes.starred(self.kept("indices", listed([part.node]))))
        return part._replace(node=self.kept("index", copied(part.node, part.kind)))

    def part(self, target: Expression, keys: list[TargetStep]) -> ast.expr:
        """What lies at the end of these steps so far."""
        count = self.plain_steps(keys, is_whole=False)
        owner = _followed(self.so_far(target), keys[:count])
        return copy.deepcopy(call("part", owner, _path(keys[count:])) if keys[count:] else owner)

    def plain_steps(self, keys: list[TargetStep], *, is_whole: bool) -> int:
        """How many of the first steps Python's own dots and brackets can take.

        Each must find its part there already, but for the last step of a `whole` target.
        """
        in_network = False
        for count, (step, parts) in enumerate(keys):
            owner, found = self.facts.kind(step.base), self.facts.kind(step)
            if isinstance(root := step.base, Name) and self.facts.starts_as_cell(root.name):
                known = self.facts.variable(root)
                owner = known.kind if known.presence is MAYBE else owner
            in_network |= owner == NETWORK
            is_last = is_whole and count == len(keys) - 1
            if isinstance(step, Field):
                text = syntax.field_name(step)
                is_there = bool(found.name) and found.size != EMPTY.size
                is_plain = owner.is_struct and (is_last or is_there)
                is_plain |= in_network and (text or "").lower() != "userdata"
                is_plain &= nodes.is_attribute(text)
            else:
                is_one = len(parts) in (1, 2) and all(each.kind.is_number for each in parts)
                holder = syntax.field_name(step.base) if isinstance(step.base, Field) else None
                holder = (holder or "").lower()
                if in_network:
                    fits = (
                        holder in promises.NETWORK_CELLS
                        if step.braces
                        else holder.endswith("connect")
                    )
                else:
                    fits = step.braces and owner == CELL and is_last
                is_plain = is_one and fits
                if in_network and step.braces and not is_plain:
                    return max(count - 1, 0)  # Such as net.layers, which cannot be assigned whole.
            if not is_plain:
                return count
        return len(keys)

    def store(
        self, target: Expression, keys: list[TargetStep], value: Operand, source: Expression | None
    ) -> None:
        """Assign in plain Python as far along the steps as is safe, and from there by `put`."""
        make, root = self.make, syntax.steps_of(target)[0]
        assert isinstance(root, Name)
        variable = make.variable(root.name)
        if keys and self.starts_a_struct(root, keys):
            self.lines.append(assign(variable, call("struct")))
            count = 1
        else:
            count = self.plain_steps(keys, is_whole=True)
        owner = _followed(variable, keys[:count])
        if keys[count:]:
            so_far = copy.deepcopy(owner) if count else self.so_far(target)
            if make.context.is_port:
                stored = call("put", so_far, _where(keys[count:]), value.brief)
            else:
                stored = short_cuts.put(so_far, list(map(_step, keys[count:])), value.node)
        elif any(self.facts.kind(key.step.base) == NETWORK for key in keys):
            stored = getattr(value.node, "as_names", value.brief)  # A network makes its own copy.
        elif source:
            will_change = self.facts.depth_changed(root.name) > len(keys)
            stored = make.independent(source, value.node, will_change=will_change)
        else:
            stored = value.node
        self.lines.append(assign(owner, stored))

    def starts_a_struct(self, root: Name, keys: list[TargetStep]) -> bool:
        """Whether this is ``s.name = ..`` for an `s` that does not exist yet."""
        [step, *others] = [key.step for key in keys]
        is_field = isinstance(step, Field) and nodes.is_attribute(syntax.field_name(step))
        is_new = self.make.presence(root) is ABSENT and len(self.node.targets) == 1
        is_read = root.name in syntax.names_in([self.node.value])
        return is_new and is_field and not (others or is_read) and self.make.context.is_port

    def delete(self, target: Expression) -> None:
        """``x(i) = []``."""
        assert isinstance(target, Index)
        *leading, last = self.keys(target)
        holder = self.part(target, leading) if leading else self.make.value(target.base)
        value = call("remove", holder, _where([last]))
        self.store(target.base, leading, Operand(value, Kind()), None)


def _is_users(node: ast.Call) -> bool:
    return isinstance(node.func, ast.Name) and node.func.id.startswith(nodes.FUNCTION)


def _followed(owner: ast.expr, keys: list[TargetStep]) -> ast.expr:
    for step, parts in keys:
        if isinstance(step, Field):
            owner = nodes.attribute(owner, str(syntax.field_name(step)))
        else:
            owner = nodes.subscript(owner, [each.node for each in parts])
    return owner


def _path(keys: list[TargetStep]) -> ast.expr:
    """``ix[k].name[braces(2)]``."""
    path = name(LIBRARY, "ix")
    for step, parts in keys:
        given = [each.brief for each in parts]
        if isinstance(step, Index):
            path = nodes.subscript(path, [call("braces", *given)] if step.braces else given)
        elif (text := syntax.field_name(step)) != "lambda" and nodes.is_attribute(text):
            path = nodes.attribute(path, str(text))
        else:
            path = call(path, *given)
    return path


def _step(key: TargetStep) -> ast.expr:
    """One step, as a path holds it."""
    given = [each.brief for each in key.parts]
    if isinstance(key.step, Index):
        return call("braces", *given) if key.step.braces else ast.Tuple(given, ast.Load())
    return given[0] if syntax.field_name(key.step) else call("field_step", *given)


def _where(keys: list[TargetStep]) -> ast.expr:
    """The second argument of `put`: one index, or a path."""
    match keys:
        case [TargetStep(Index(braces=False), [index])] if not isinstance(index.node, ast.Starred):
            return index.brief
    return _path(keys)
