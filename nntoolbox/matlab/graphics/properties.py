"""Reaching the properties of what is drawn: `set`, `get`, `findobj`, `delete`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import as_array
from nntoolbox.language.messages import warn
from nntoolbox.language.structs import struct
from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    as_text,
    choice,
    column_of,
    is_text,
)
from nntoolbox.matlab.graphics.curves import Line
from nntoolbox.matlab.graphics.figures import drawing, gcf, select
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.legends import Legend
from nntoolbox.matlab.graphics.nodes import (
    INERT,
    Node,
    data_and_options,
    handles,
    pairs_of,
    read_value,
)
from nntoolbox.matlab.graphics.regions import Patch
from nntoolbox.matlab.graphics.texts import Text
from nntoolbox.matlab.graphics.windows import SCREEN, Window, exists, figure_numbers, nodes_of

# What follows 'Default' in the name of a property of the root, and the value that it starts with.
PRESETS = {
    kind.type + name: value
    for kind in (Window, Frame, Line, Text, Patch, Legend)
    for name, value in kind.defaults.items()
}


def _is_root(handle: Any) -> bool:
    return isinstance(handle, int | float) and handle == 0


@drawing
def groot() -> float:
    """The root of all figures, which holds their defaults."""
    return 0.0


@drawing
def set_(handle: Any, *options: Any) -> None:
    """Set properties by name, as in ``set(h, 'LineWidth', 2)``, or from the fields of a struct."""
    is_struct = len(options) == 1 and isinstance(options[0], struct)
    given = dict(vars(options[0])) if is_struct else pairs_of(options)
    if _is_root(handle):
        for name, value in given.items():
            _set_default(name.lower(), value)
        return
    for node in nodes_of(handle):
        if "currentaxes" in given:
            select(nodes_of(given.pop("currentaxes"))[0])
        node.set(given)


def _set_default(name: str, value: Any) -> None:
    key, chosen = name.removeprefix("default"), session.current().graphics_defaults
    if key in PRESETS and isinstance(value, str) and value in ("remove", "factory"):
        chosen.pop(key, None)
    elif key in PRESETS:
        chosen[key] = copy(value)
    elif not INERT.fullmatch(key.removeprefix("figure")):
        warn(f"set(0, {name!r}, ..) is not supported, and changes nothing.")


@drawing(is_quiet=False)
def get(handle: Any, name: Any) -> Any:
    """Read a property. Several handles give a column of cells."""
    name = as_text(name, "The name of a property")
    if _is_root(handle):
        return _get_of_root(name.lower())
    found = [node.get(node.full_name(name)) for node in nodes_of(handle)]
    if not found:
        return np.empty((0, 0))
    return found[0] if len(found) == 1 else cell.from_items(column_of(found))


def _get_of_root(name: str) -> Any:
    key = name.removeprefix("default")
    if key in PRESETS:
        return copy(session.current().graphics_defaults.get(key, PRESETS[key]))
    if choice("get(0, ..)", name, "screensize", "children", "currentfigure") == "screensize":
        return SCREEN.copy()
    figures = [node.handle for node in nodes_of(figure_numbers())]
    return gcf() if figures and name == "currentfigure" else handles(figures[::-1])


def _descendants(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Frame) and node.legend:
        yield node.legend
    for child in node.children()[::-1]:
        if child.is_listed:
            yield from _descendants(child)


def _has(node: Node, word: str, value: Any) -> bool:
    """Whether a property has this value."""
    name = node.full_name(word)
    if name == "type":
        return node.type == as_text(value).lower()
    if name not in node.defaults:
        return False
    wanted = read_value(name, value, node.defaults[name])
    return np.array_equal(as_array(node.get(name)), as_array(wanted))


@drawing(is_quiet=False)
def findobj(*arguments: Any) -> Any:
    """The objects whose properties have these values, newest first: ``findobj('Type', 'line')``."""
    given, options = data_and_options(arguments)
    wanted = pairs_of(options)
    roots = given[0] if given and not _is_root(given[0]) else figure_numbers()[::-1]
    return handles([
        node.handle
        for root in nodes_of(roots)
        for node in _descendants(root)
        if all(_has(node, name, value) for name, value in wanted.items())
    ])  # fmt: skip


@drawing
def delete(handle: Any) -> None:
    """Remove things that were drawn. Files are not deleted."""
    if is_text(handle):
        raise UnsupportedError("delete removes graphics here, and never files.")
    for item in as_array(handle).flat:
        if exists(item):
            nodes_of(item)[0].delete()
