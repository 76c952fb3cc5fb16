"""Copy a user's function that cannot be traced, if it needs only numpy."""

import ast
import builtins
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np


def definitions(name: str, formula: Callable[..., Any]) -> dict[str, str]:
    """The source of a formula and of the functions that it calls, by name.

    It is taken from the formula itself, so that the two cannot differ.
    """
    formula = inspect.unwrap(formula)
    try:
        [tree] = ast.parse(textwrap.dedent(inspect.getsource(formula))).body
    except (OSError, SyntaxError, ValueError):
        tree = ast.Pass()
    if not isinstance(tree, ast.FunctionDef) or formula.__defaults__:
        raise ValueError(f"{name} cannot be exported. Define it in a file, by def {name}(n): ...")
    body = tree.body[1:] if ast.get_docstring(tree) else tree.body
    found: dict[str, str] = {}
    visible = {**vars(builtins), **formula.__globals__, **inspect.getclosurevars(formula).nonlocals}
    used = {node.id for line in body for node in ast.walk(line) if isinstance(node, ast.Name)}
    for other in sorted(used & visible.keys() - {name, *formula.__code__.co_varnames}):
        value = visible[other]
        if inspect.isfunction(value):
            found |= definitions(other, value)
        elif value is not (np if other == "np" else vars(builtins).get(other)):
            raise ValueError(
                f"{name} cannot be exported, since it uses {other}. "
                "It may use numpy as np, numbers written out, and other such functions."
            )
    arguments = ", ".join(argument.arg for argument in tree.args.args)
    lines = textwrap.indent("\n".join(map(ast.unparse, body)), "    ")
    return found | {name: f"def {name}({arguments}):\n{lines}"}
