"""How some statements use their variables, as far as their text alone tells."""

from typing import TypeGuard

from nntoolbox.porting import syntax
from nntoolbox.porting.facts import Unit
from nntoolbox.porting.syntax import (
    Assign,
    Expression,
    Field,
    Index,
    Name,
    Statement,
)


def appends_in(statements: list[Statement]) -> list[Assign]:
    """Each ``x = [x, c]`` or ``s.x = [s.x; c]`` inside a loop."""
    found: list[Assign] = []
    for node in statements:
        if isinstance(node, syntax.Compound) and node.clauses[0].keyword in ("for", "while"):
            found += filter(_is_append, syntax.walk([node]))
        elif isinstance(node, syntax.Compound):
            found += appends_in([each for clause in node.clauses for each in clause.body])
    return found


def _is_append(node: syntax.Node) -> TypeGuard[Assign]:
    match node:
        case Assign(targets=[target], value=syntax.Rows([[first, *_], *_], False)):
            return bool(_dotted(target)) and _dotted(target) == _dotted(first)
    return False


def _dotted(node: Expression) -> tuple[str | None, ...]:
    """The names in ``a.b.c``, or none if it has any other step."""
    root, steps = syntax.steps_of(node)
    names = [syntax.field_name(step) if isinstance(step, Field) else None for step in steps]
    return (root.name, *names) if isinstance(root, Name) and all(names) else ()


def changed_in(statements: list[Statement]) -> dict[str, float]:
    """How deep inside each variable these statements assign."""
    depths: dict[str, float] = {}
    appends = set(appends_in(statements))
    for node in syntax.walk(statements):
        for target in node.targets if isinstance(node, Assign) else ():
            name, steps = syntax.root_of(target), syntax.steps_of(target)[1]
            if depth := len(steps) + (node in appends):
                depths[name] = max(depths.get(name, 0), depth)
    return depths


def nested_units(unit: Unit) -> list[Unit]:
    """The functions inside `unit`. Each shares the variables that both of them name."""
    if not (outer := unit.function):
        return []
    siblings = unit.siblings | {function.name for function in outer.nested}
    outside = {*outer.parameters, *outer.outputs, *syntax.names_in(unit.body), *unit.shared}
    assigned = {name for node in syntax.walk([outer]) for name in syntax.names_set_by(node)}
    variables = outside & {*assigned, *outer.parameters, *unit.shared}
    units = []
    for inner in outer.nested:
        own = {*inner.parameters, *inner.outputs}
        shared = frozenset(variables & set(syntax.names_in([inner])) - own)
        units.append(Unit(unit.file, inner.body, inner, shared, siblings))
    return units


def last_name(node: Expression) -> str | None:
    """The b of ``b`` and of ``a(k).b``."""
    return syntax.field_name(node) if isinstance(node, Field) else getattr(node, "name", None)


def struct_arrays_in(statements: list[Statement]) -> set[str | None]:
    """The variables and fields that look like arrays of structs, whose fields are lists."""
    found = set()
    for node in syntax.walk(statements):
        match node:
            case Field(Index(base, braces=False)):
                found.add(last_name(base))
            case Assign(targets=[target], value=Index(Name("struct" | "dir" as maker), arguments)):
                if maker == "dir" or any(isinstance(each, syntax.Rows) for each in arguments):
                    found.add(last_name(target))
    return found - {None}
