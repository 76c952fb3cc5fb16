"""The node of a figure, and the way from any handle to its node."""

import itertools
import sys
from typing import Any, ClassVar

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab.conversions import UnsupportedError, class_name, flat, is_graphics
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.looks import PER_INCH, in_inches
from nntoolbox.matlab.graphics.nodes import EMPTY, Node, Properties, row
from nntoolbox.matlab.graphics.styles import WHITE, color_map, paint
from nntoolbox.matlab.graphics.tex import lines_of
from nntoolbox.matlab.graphics.texts import Label

SCREEN = row([1, 1, 1920, 1080])
PIXELS_AN_INCH = PER_INCH["pixels"]
MARGINS = {
    "left": 0.13, "bottom": 0.11, "right": 0.905, "top": 0.925,
    "wspace": 0.24 / 0.76, "hspace": 0.28 / 0.72,
}  # fmt: skip


def pyplot() -> Any:
    """Import pyplot, which a script that draws nothing never waits for."""
    import matplotlib.pyplot

    return matplotlib.pyplot


def figure_numbers() -> list[int]:
    """The numbers of the open figures."""
    return pyplot().get_fignums() if "matplotlib.pyplot" in sys.modules else []


class Window(Node):
    """A figure. One that is not ``'Visible'`` is drawn and saved like any other."""

    type = "figure"
    defaults: ClassVar[Properties] = Node.defaults | {
        "name": "",
        "color": WHITE,
        "units": "pixels",
        "position": row([680, 558, 560, 420]),
        "colormap": EMPTY,
    }

    def __init__(self, figure: Any) -> None:
        super().__init__(None)
        self.claim(figure)

    def children(self) -> list[Any]:
        """Its axes."""
        return [node_of(axes) for axes in self.handle.axes]

    def get(self, name: str) -> Any:
        """Also its number and current axes."""
        if name == "number":
            return float(self.handle.number)
        if name == "currentaxes":
            return node_of(self.handle.gca()).handle if self.handle.axes else np.empty((0, 0))
        if name == "colormap" and name not in self.values:
            return color_map("default")
        return super().get(name)

    def apply(self, changed: Properties) -> None:
        """Show new properties."""
        figure = self.handle
        figure.set_facecolor(paint(self["color"]))
        if "name" in changed:
            figure.canvas.manager.set_window_title(" ".join(lines_of(self["name"])))
        if "position" in changed:
            screen = np.tile(flat(SCREEN)[2:], 2) / PIXELS_AN_INCH
            size = in_inches(self["position"], self["units"], screen)[2:]
            if size.min() >= 0.5:  # Less is a slip of units, and would leave nothing to see.
                figure.set_size_inches(size)
            for frame in self.children():
                frame.fit()
        if "colormap" in changed:
            for frame in self.children():
                frame.values.pop("colormap", None)
                frame.recolor()

    def delete(self) -> None:
        """Close it."""
        super().delete()
        pyplot().close(self.handle)


def window(number: int | None = None) -> Window:
    """Make the figure with this number current, or open it, by default under the least free one."""
    taken = figure_numbers()
    number = number or next(n for n in itertools.count(1) if n not in taken)
    if number in taken:
        return node_of(pyplot().figure(number))
    made = Window(pyplot().figure(number, dpi=PIXELS_AN_INCH))
    made.handle.subplots_adjust(**MARGINS)
    made.apply({"position": made["position"]})
    return made


def node_of(artist: Any) -> Any:
    """The node behind a matplotlib object. One that was drawn elsewhere gets its node now."""
    if not hasattr(artist, "node"):
        if is_graphics(artist, "Figure"):
            Window(artist)
        elif is_graphics(artist, "Axes"):
            Frame(node_of(artist.figure), artist)
        elif is_graphics(artist, "Text"):
            Label(node_of(artist.figure), artist, {})
        elif artist.axes:
            node_of(artist.axes).children()
    if not hasattr(artist, "node"):
        raise UnsupportedError("This handle stands for nothing that has properties here.")
    return artist.node


def exists(handle: Any) -> bool:
    """Whether `handle` is that of something not yet deleted, or the number of an open figure."""
    if not is_graphics(handle):
        return isinstance(handle, int | float) and handle in figure_numbers()
    if not hasattr(handle, "node"):
        return handle.figure is not None
    node = handle.node
    while node.parent and not node.is_deleted:
        node = node.parent
    return not node.is_deleted


def nodes_of(value: Any) -> list[Any]:
    """The nodes that a handle, an array of handles or a figure's number stands for."""
    found = []
    for item in as_array(value).ravel(order="F"):
        if not is_graphics(item) and class_name(item) != "double":
            raise TypeError(f"A graphics handle is needed here, not a {class_name(item)}.")
        if not exists(item):
            raise ValueError("This handle is invalid, or what it stood for has been deleted.")
        found.append(node_of(item) if is_graphics(item) else _numbered(item))
    return found


def _numbered(number: float) -> Window:
    """The figure with this number, which does not become current by being named."""
    current = pyplot().gcf()
    found = window(as_count(number, "A figure's number", 1))
    pyplot().figure(current)
    return found
