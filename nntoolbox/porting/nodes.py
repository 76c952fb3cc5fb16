"""Short ways to build Python's `ast`.

A name starts with a sign that says what it is, so that no two kinds can collide. `run` compiles
such names as they are, and `listing` gives each a real one.
"""

import ast
import keyword
import re
from typing import Any

VARIABLE, LIBRARY, FUNCTION, TEMPORARY, PYTHON = "$", "@", "&", "%", "!"


def name(sign: str, text: str) -> ast.expr:
    """A name of one of the five kinds. ``nargout`` is also a keyword, so it has no sign."""
    return ast.Name(text if sign + text == VARIABLE + "nargout" else sign + text, ast.Load())


def constant(value: Any) -> ast.expr:
    """A number, a string, True, False or None."""
    return ast.Constant(value)


def call(function: ast.expr | str, *arguments: ast.expr, **keywords: ast.expr) -> ast.expr:
    """A call. A function that is given as text is the library's."""
    callee = name(LIBRARY, function) if isinstance(function, str) else function
    return ast.Call(callee, list(arguments), [ast.keyword(*pair) for pair in keywords.items()])


def attribute(owner: ast.expr, text: str) -> ast.expr:
    """``owner.text``. A struct reads ``lambda_`` as ``lambda``."""
    return ast.Attribute(owner, "lambda_" if text == "lambda" else text, ast.Load())


def method(owner: ast.expr, text: str, *arguments: ast.expr, **keywords: ast.expr) -> ast.expr:
    """``owner.text(arguments)``."""
    return call(attribute(owner, text), *arguments, **keywords)


def is_attribute(text: str | None) -> bool:
    """Whether `text` can be written after a dot."""
    if not (text and re.fullmatch(r"[A-Za-z]\w*", text, re.ASCII)):
        return False
    return text == "lambda" or not keyword.iskeyword(text)


def subscript(owner: ast.expr, indices: list[ast.expr]) -> ast.expr:
    """``owner[i, j]``, where a colon needs no quotes."""
    items = [ast.Slice() if getattr(each, "is_colon", False) else each for each in indices]
    is_bare = len(items) == 1 and not isinstance(items[0], ast.Starred)
    return ast.Subscript(owner, items[0] if is_bare else ast.Tuple(items, ast.Load()), ast.Load())


def colon() -> ast.expr:
    """``:`` as a subscript, which is ``':'`` as an argument."""
    node = constant(":")
    vars(node)["is_colon"] = True
    return node


def listed(items: list[ast.expr]) -> ast.expr:
    """``[a, b]``."""
    return ast.List(items, ast.Load())


def starred(values: ast.expr) -> ast.expr:
    """``*values``."""
    return ast.Starred(values, ast.Load())


def stored(target: ast.expr, context: type = ast.Store) -> Any:
    """The same expression, to be assigned to or deleted."""
    if isinstance(target, ast.List):
        return ast.List(list(map(stored, target.elts)), ast.Store())
    return type(target)(**{**dict(ast.iter_fields(target)), "ctx": context()})


def assign(target: ast.expr, value: ast.expr) -> ast.stmt:
    """``target = value``."""
    return ast.Assign([stored(target)], value)


def parameters(
    names: list[str], *, optional: int = 0, rest: str = "", **keywords: ast.expr
) -> ast.arguments:
    """``(names, *rest, keywords)``, of which the last few names are `optional`."""
    return ast.arguments(
        posonlyargs=[],
        args=list(map(ast.arg, names)),
        vararg=ast.arg(rest) if rest else None,
        kwonlyargs=list(map(ast.arg, keywords)),
        kw_defaults=list(keywords.values()),
        defaults=[constant(None) for _ in range(optional)],
    )


def define(text: str, arguments: ast.arguments, body: list[ast.stmt]) -> ast.FunctionDef:
    """``def text(arguments): body``."""
    node = ast.parse("def f(): pass").body[0]  # It has the fields of this version of Python.
    assert isinstance(node, ast.FunctionDef)
    node.name, node.args, node.body = text, arguments, body or node.body
    return node


def placed(node: Any, line: int) -> Any:
    """Give `node`, and all inside it that has none, a line of the .m file."""
    pending = [node]
    while pending:
        each = pending.pop()
        if each is node or not getattr(each, "is_placed", False):
            if "lineno" in each._attributes:
                vars(each).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
            pending += ast.iter_child_nodes(each)
    vars(node)["is_placed"] = True
    return node
