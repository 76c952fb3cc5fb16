"""The pieces of an exported network as source text that needs only numpy."""

import ast
import builtins
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.language.structs import struct
from nntoolbox.model.ports import Input, Port

WIDTH = 100

_DISTANCE = "np.array([np.linalg.norm(p - row[:, None], {}, axis=0) for row in w])"
WEIGHT_FUNCTIONS = {
    "normprod": "w @ p / np.where(p.sum(axis=0) == 0, 1, p.sum(axis=0))",
    "dist": _DISTANCE.format(2),
    "negdist": "-" + _DISTANCE.format(2),
    "mandist": _DISTANCE.format(1),
}

MATRIX_READER = '''\
def as_matrix(x, rows):
    """Check that x has one sample in each column. A 1-D array is a row."""
    x = np.atleast_2d(np.asarray(x, dtype=float))
    if x.ndim != 2 or len(x) != rows:
        raise ValueError(f"Expected {rows} row(s), with the samples in columns, not {x.shape}.")
    return x'''

STATE_READER = '''\
def as_states(states, delays, rows, samples):
    """What a delay line holds before the start, by time step: -delays to -1."""
    if states is None or not len(states):
        states = np.zeros((delays, rows, samples))
    if len(states) != delays:
        raise ValueError(f"Expected {delays} earlier time step(s), not {len(states)}.")
    return {t: as_matrix(state, rows) for t, state in enumerate(states, -delays)}'''


def constant(name: str, matrix: Any) -> str:
    """Assign a matrix to `name`, with every digit."""
    matrix = np.atleast_2d(matrix)
    if not matrix.size:
        return f"{name} = np.zeros({matrix.shape})"
    rows = [repr(row).replace("inf", "np.inf").replace("nan", "np.nan") for row in matrix.tolist()]
    if len(line := f"{name} = np.array([{', '.join(rows)}])") <= WIDTH:
        return line
    wrap = textwrap.TextWrapper(WIDTH, " " * 4, " " * 5, break_on_hyphens=False).fill
    return "\n".join([f"{name} = np.array([", *(wrap(f"{row},") for row in rows), "])"])


def function(name: str, arguments: str, body: list[str]) -> str:
    """Define a function."""
    return f"def {name}({arguments}):\n" + textwrap.indent("\n".join(body), "    ")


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
    return found | {name: function(name, arguments, [ast.unparse(line) for line in body])}


def processing(port: Port, label: str) -> tuple[list[str], list[str]]:
    """The constants and the statements that take `x` through the steps of an input or output."""
    constants, statements = [], []
    steps = list(enumerate(zip(port._steps, port._settings, strict=False), 1))
    forward = isinstance(port, Input)
    for number, (name, settings) in steps if forward else reversed(steps):
        matrices, lines = _STEPS[name](settings, forward)
        names = {key: f"{label}_STEP{number}_{key.upper()}" for key in matrices}
        constants += [constant(names[key], matrix) for key, matrix in matrices.items()]
        statements += [f"# {name}{'' if forward else ', in reverse'}"] if lines else []
        statements += [line.format(**names) for line in lines]
    return constants, statements


Step = tuple[dict[str, Any], list[str]]


def _scaling(settings: struct, forward: bool) -> Step:
    base = float(settings.ymin if "ymin" in settings else settings.ymean)
    add, subtract = (f"{sign} {abs(base)!r}" for sign in ("-+" if base < 0 else "+-"))
    scale = f"x = (x - {{offset}}) * {{gain}} {add}"
    unscale = f"x = (x {subtract}) / {{gain}} + {{offset}}"
    return {"offset": settings.xoffset, "gain": settings.gain}, [scale if forward else unscale]


def _projection(settings: struct, forward: bool) -> Step:
    return {"axes": settings.transform}, ["x = {axes} @ x" if forward else "x = {axes}.T @ x"]


def _rows(indices: Any) -> list[int]:
    return [int(index) - 1 for index in np.ravel(indices)]


def _removal(settings: struct, forward: bool) -> Step:
    if not (rows := _rows(settings.remove)):
        return {}, []
    if forward:
        return {}, [f"x = np.delete(x, {rows}, axis=0)"]
    places = [row - k for k, row in enumerate(rows)]
    return {"rows": settings.constants}, [f"x = np.insert(x, {places}, {{rows}}, axis=0)"]


def _selection(settings: struct, forward: bool) -> Step:
    return {}, [f"x = np.delete(x, {rows}, axis=0)"] if (rows := _rows(settings.remove_ind)) else []


def _flagging(settings: struct, forward: bool) -> Step:
    if not (rows := _rows(settings.unknown)):
        return {}, []
    return {"means": settings.xmeans[rows]}, [
        f"x, rows = x.copy(), np.array({rows})",
        "known = ~np.isnan(x[rows])",
        "x[rows] = np.where(known, x[rows], {means})",
        "x = np.insert(x, rows + 1, known, axis=0)",
    ]


_STEPS: dict[str, Callable[[struct, bool], Step]] = {
    "mapminmax": _scaling,
    "mapstd": _scaling,
    "processpca": _projection,
    "removeconstantrows": _removal,
    "fixunknowns": _flagging,
    "removerows": _selection,
    "lvqoutputs": lambda settings, forward: ({}, []),
}
