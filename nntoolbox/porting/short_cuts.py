"""Quicker spellings of what loops mostly do. Each is right for any values, so none needs facts.

`port` keeps to `at` and `put`, which are easier to read and lead to the same functions.
"""

import ast

from nntoolbox.porting.nodes import LIBRARY, call, name


def _is_call(node: ast.expr, function: str) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == LIBRARY + function


def _form(indices: list[ast.expr]) -> tuple[str, list[ast.expr]] | None:
    """Which short cut the indices have, and those of them that are no colon."""
    if any(isinstance(each, ast.Starred) for each in indices):
        return None
    colons = tuple(hasattr(each, "is_colon") for each in indices)
    forms = {(False,): "element", (False, False): "entry", (False, True): "row"}
    form = (forms | {(True, False): "column"}).get(colons)
    return (form, [each for each in indices if not hasattr(each, "is_colon")]) if form else None


def picked(base: ast.expr, indices: list[ast.expr]) -> ast.expr | None:
    """``base(indices)``, if it has a short cut."""
    match _form(indices):
        case "element", [ast.Call(args=[first, last]) as index] if _is_call(index, "colon"):
            if not (isinstance(first, ast.Starred) or isinstance(last, ast.Starred)):
                return call("pick_range", base, first, last)
        case form, given:
            return call(f"pick_{form}", base, *given)
    return None


def uncopied(value: ast.expr) -> ast.expr:
    """The same value, which may be the very struct that an array holds."""
    if isinstance(value, ast.Call) and _is_call(value, "pick_element"):
        value.func = name(LIBRARY, "pick_member")
    return value


def put(target: ast.expr, steps: list[ast.expr], value: ast.expr) -> ast.expr:
    """`target`, with `value` at the end of these steps."""
    match steps:
        case [ast.Tuple(indices)] if form := _form(indices):
            given = getattr(value, "as_list", value) if form[0] == "row" else value
            return call(f"put_{form[0]}", target, *form[1], given)
    return call("put_along", target, ast.Tuple(steps, ast.Load()), value)


def appended(joined: ast.expr) -> ast.expr:
    """``[x, c]`` or ``[x; c]``, where `x` may grow in place."""
    for plain, growing in ("horzcat", "add_columns"), ("vertcat", "add_rows"):
        if isinstance(joined, ast.Call) and _is_call(joined, plain):
            joined.func = name(LIBRARY, growing)
    return joined
