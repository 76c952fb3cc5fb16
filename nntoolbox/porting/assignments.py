"""Assignments and bare expressions, with the display that a missing semicolon asks for."""

from nntoolbox.porting import syntax
from nntoolbox.porting.calls import TOLD_NARGOUT, Calls, is_quiet, library_function, names_in_a_list
from nntoolbox.porting.code import Code, Line, attribute, is_attribute, listed
from nntoolbox.porting.kinds import DOUBLES, LOGICALS, SCALARS, Kind
from nntoolbox.porting.named import with_handles
from nntoolbox.porting.syntax import (
    Assign,
    Expression,
    Field,
    Index,
    Name,
    RefusalError,
    called,
    steps_of,
)

NOTHING = syntax.Rows([], braces=False)
# What a variable starts as, if the first thing done to it is to assign a part.
STARTS = {Kind.UNSET: "[]", Kind.STRUCT: "struct()", Kind.CELL: "cell()"}


class Assignments(Calls):
    """Translates the statements that have no body."""

    lines: list[Line]
    depth: int
    statement: syntax.Statement

    def write(self, text: str) -> None:
        """Add a line of Python for the current statement."""
        place = syntax.Place(self.file.path, self.statement.line)
        self.lines.append(Line(self.depth, text, place, self.statement.last))

    def assignment(self, node: Assign) -> None:
        """``target = value`` or ``[a, b] = f(x)``."""
        if len(node.targets) > 1:
            self.assign_several(node.targets, node.value)
        elif node.targets == [Name("~")]:
            self.write(self.value(node.value).text)
        else:
            self.assign_one(node.targets[0], node.value)
        for target in node.targets if node.shown else []:
            if (name := _root(target)) != "~":
                self.show(name, self.variable(name))

    def show(self, name: str, value: Code) -> None:
        """Display a value under a name."""
        self.write(f"{self.use('show')}({name!r}, {value.brief})")

    def evaluation(self, node: Assign) -> None:
        """An expression on its own, whose value is called ``ans``."""
        name, arguments = called(node.value)
        if name in self.scope and node.value == Name(name):
            return self.show(name, self.variable(name)) if node.shown else None
        if name and name not in self.scope:
            [value] = self.call(name, arguments, 0)
            if not self.has_result(name, arguments):
                return self.write(value.text)
        else:
            value = self.listed_value(node.value)
        if value.is_list:
            each = self.program.free_name("ans")
            return self.write(f"for {each} in {value.text[1:]}: {self.use('show')}('ans', {each})")
        if self.scope.uses("ans") or "ans" in self.scope:
            self.store(Name("ans"), value)
            value = self.variable("ans")
        elif not node.shown:
            self.write(value.text)
        return self.show("ans", value) if node.shown else None

    def has_result(self, name: str, arguments: list[Expression]) -> bool:
        """Whether a call as a statement gives a value for ``ans``."""
        if name == "feval" and (direct := with_handles(name, arguments)):
            name, arguments = called(direct)
        _, own = self.own(name, arguments) or (None, None)
        if own:
            return bool(own.outputs)
        function = library_function(name)
        if name in ("rand", "randn") and len(arguments) == 2:
            return not isinstance(arguments[0], syntax.Text)
        return name not in TOLD_NARGOUT and not (function and is_quiet(function))

    def assign_one(self, target: Expression, node: Expression) -> None:
        """``target = node``. To assign ``[]`` or ``''`` to some elements is to delete them."""
        if node in (NOTHING, syntax.Text("")) and isinstance(target, Index) and not target.braces:
            base = self.value(target.base)
            where = self.where([self.subscripts(base, target.arguments)], [target])
            kept = base.kind in (Kind.CELL, Kind.STRUCTS)
            kind = base.kind if kept else Kind.ARRAY if base.kind in DOUBLES else Kind.ANY
            return self.store(
                target.base, Code(f"{self.use('remove')}({base.text}, {where})", kind)
            )
        if self.scope.known(_root(target)).kind is Kind.NETWORK and isinstance(target, Field):
            plain = repr(node.value) if isinstance(node, syntax.Text) else names_in_a_list(node)
            if plain:
                return self.store(target, Code(plain))
        value = self.listed_value(node)
        if value.is_list:  # MATLAB assigns the first of several.
            value = Code(f"{value.text[1:]}[0]", shares=value.shares)
        self.store(target, value)
        name, arguments = called(node)
        if name == "struct" and value.kind is Kind.STRUCT and isinstance(target, Name):
            for field in arguments[::2]:  # Later lines may then assign into these with a dot.
                if isinstance(field, syntax.Text):
                    self.scope.set(f"{target.name}.{field.value}", Kind.ANY)
        return None

    def assign_several(self, targets: list[Expression], node: Expression) -> None:
        """``[a, b] = node``. Parts of variables are assigned afterwards, from temporary names."""
        results = self.outputs(node, len(targets))
        names, parts = [], []
        for number, (target, result) in enumerate(zip(targets, results, strict=True), 1):
            if target == Name("~"):
                names.append("_")
            elif isinstance(target, Name):
                self.scope.set(_root(target), result.kind)
                names.append(self.spelling(target.name))
            else:
                names.append(self.program.free_name(f"output{number}"))
                parts.append((target, Code(names[-1], result.kind)))
        self.write(f"[{', '.join(names)}] = {results[0].text}")
        for target, value in parts:
            self.store(target, value)

    def outputs(self, node: Expression, count: int) -> list[Code]:
        """The Python that gives `count` values, once for each."""
        name, arguments = called(node)
        if name and name not in self.scope:
            return self.call(name, arguments, count)
        if isinstance(node, Index) and not node.braces:
            base, given = self.value(node.base), listed(self.values(node.arguments))
            if base.kind is Kind.NETWORK:
                return [Code(f"{base.text}({given})")] * count
            arguments_text = ", ".join(filter(None, [base.text, given, f"nargout={count}"]))
            return [Code(f"{self.use('feval')}({arguments_text})")] * count
        value = self.listed_value(node, joined=True)
        if not value.is_list:
            raise RefusalError(f"The right side gives one value, not {count}.")
        return [Code(f"{self.use('deal')}({value.text})")] * count

    def store(self, target: Expression, value: Code) -> None:
        """Assign to a variable or to a part of one."""
        name, steps = _root(target), steps_of(target)[1]
        if steps:
            return self.store_part(name, steps, value)
        value = self.independent(value, will_change=self.scope.depth_changed(name) > 0)
        self.scope.set(name, value.kind, value.constant)
        return self.write(f"{self.spelling(name)} = {value.text}")

    def start(self, name: str, kind: Kind) -> None:
        """Create a variable that MATLAB creates by assigning a part of it."""
        self.scope.set(name, kind)
        if kind is not Kind.UNSET:
            self.use(kind.name.lower())
        self.write(f"{self.spelling(name)} = {STARTS[kind]}")

    def require(self, name: str, first: Index | Field) -> str:
        """See to it that a variable exists before a part is assigned; give its value so far."""
        if self.scope.known(name).certain:
            return self.spelling(name)
        kind = (
            Kind.STRUCT if isinstance(first, Field) else Kind.CELL if first.braces else Kind.UNSET
        )
        origin = self.scope.known(name).origin or self.scope.outermost
        if origin is self.statement and name not in self.scope:
            if kind is Kind.UNSET and not _mentions_end([first]):
                self.scope.set(name, kind)
                return STARTS[kind]
            self.start(name, kind)
        else:
            self.scope.facts.needed.setdefault((origin, name), kind)
            self.scope.set(name, kind if name not in self.scope else self.scope.known(name).kind)
        return self.spelling(name)

    def store_part(self, name: str, steps: list[Index | Field], value: Code) -> None:
        """Assign in plain Python as far along `steps` as that is safe, and from there with put."""
        scope = self.scope
        scope.note_change(name, len(steps))
        so_far = self.require(name, steps[0])
        kind = scope.known(name).kind
        if kind is Kind.GRAPHICS and isinstance(last := steps[-1], Field):
            setting = listed([self.value(last.base), self.value(last.name), value])
            return self.write(f"{self.use('set')}({setting})")
        keys = [self.key(step) for step in steps]
        field = f"{name}.{keys[0][0].constant}" if _is_plain_field(steps[0]) else ""
        plain = self.plain_steps(kind, steps, keys, field)

        owner = self.spelling(name)
        for step, key in zip(steps[:plain], keys, strict=False):
            is_field = isinstance(step, Field)
            owner = (
                attribute(owner, str(key[0].constant))
                if is_field
                else owner + self.in_brackets(key)
            )
        if plain < len(steps):
            where = self.where(keys[plain:], steps[plain:])
            self.write(
                f"{owner} = {self.use('put')}({owner if plain else so_far}, {where}, {value.brief})"
            )
        elif kind is Kind.NETWORK:  # A network copies what it is given.
            self.write(f"{owner} = {value.brief}")
        else:
            value = self.independent(value, will_change=scope.depth_changed(name) > plain)
            self.write(f"{owner} = {value.text}")

        if kind is Kind.STRUCT and field:
            scope.set(field, _kind_after(scope.known(field).kind, steps[1:], keys[1:], value.kind))
        elif kind is not Kind.NETWORK or not isinstance(steps[0], Field):
            scope.set(name, _kind_after(kind, steps, keys, value.kind))

    def key(self, step: Index | Field) -> list[Code]:
        """The name or the subscripts of one step."""
        if isinstance(step, Field):
            return [self.value(step.name)]
        indexed = self.value(step.base) if _mentions_end(step.arguments) else Code("")
        return self.subscripts(indexed, step.arguments)

    def plain_steps(
        self, kind: Kind, steps: list[Index | Field], keys: list[list[Code]], field: str
    ) -> int:
        """How many of the first steps Python's own dots and brackets can take."""
        if kind is Kind.STRUCT and field:
            return int(len(steps) == 1 or self.scope.known(field).certain)
        if kind is not Kind.NETWORK and not (kind is Kind.CELL and len(steps) == 1):
            return 0
        for count, (step, key) in enumerate(zip(steps, keys, strict=True)):
            one = len(key) in (1, 2) and {code.kind for code in key} <= SCALARS
            connects = self.network_property(step.base).endswith("connect")
            if not (
                _is_plain_field(step)
                or (isinstance(step, Index) and one and (step.braces or connects))
            ):
                return 0 if isinstance(step, Index) and step.braces else count
        return len(steps)

    def where(self, keys: list[list[Code]], steps: list[Index | Field]) -> str:
        """The second argument of put: one index, or a path."""
        first = keys[0][0] if len(keys) == len(keys[0]) == 1 else None
        if first and isinstance(steps[0], Index) and not steps[0].braces and not first.is_list:
            return first.brief
        path = self.use("ix")
        for step, key in zip(steps, keys, strict=True):
            if isinstance(step, Field):
                plain = _is_plain_field(step)
                path = (
                    attribute(path, str(key[0].constant))
                    if plain
                    else f"getattr({path}, {key[0].text})"
                )
            elif step.braces:
                path += f"[{self.use('braces')}({listed(key)})]"
            else:
                path += self.in_brackets(key)
        return path


def _root(target: Expression) -> str:
    root = steps_of(target)[0]
    if not isinstance(root, Name) or root.name in ("end", ":"):
        raise RefusalError("The left side of = must be a variable, or a part of one.")
    return root.name


def _is_plain_field(step: Index | Field) -> bool:
    return (
        isinstance(step, Field)
        and isinstance(step.name, syntax.Text)
        and is_attribute(step.name.value)
    )


def _mentions_end(nodes: list[Expression]) -> bool:
    return repr(Name("end")) in repr(nodes)


def _kind_after(old: Kind, steps: list[Index | Field], keys: list[list[Code]], new: Kind) -> Kind:
    """The kind of a value after a part of it is assigned. An array keeps its class."""
    if not steps:
        return new
    first = steps[0]
    if isinstance(first, Field):
        return Kind.STRUCT if old in DOUBLES | {Kind.UNSET, Kind.STRUCT} else Kind.ANY
    if first.braces or Kind.CELL in (old, new):
        return Kind.CELL if len(steps) == 1 or old is not Kind.ANY else Kind.ANY
    if len(steps) > 1 or new in (Kind.STRUCT, Kind.STRUCTS) or old is Kind.STRUCTS:
        return Kind.ANY if old is Kind.NETWORK else Kind.STRUCTS
    held = new if old is Kind.UNSET else old
    if len(keys[0]) > 2 or any(code.is_list for code in keys[0]):
        return Kind.ANY
    return Kind.ARRAY if held in DOUBLES else Kind.MASK if held in LOGICALS else Kind.ANY
