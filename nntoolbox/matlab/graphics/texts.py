"""The nodes of text: at a point in axes, or as their title or a label."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np

from nntoolbox.matlab.graphics.curves import Chart
from nntoolbox.matlab.graphics.nodes import FONT, Node, Properties, font_of, row
from nntoolbox.matlab.graphics.styles import BLACK, paint
from nntoolbox.matlab.graphics.tex import typeset


class Text(Chart):
    """Text at a point."""

    type = "text"
    defaults: ClassVar[Properties] = {
        **Chart.defaults,
        **FONT,
        "string": "",
        "interpreter": "tex",
        "color": BLACK,
        "backgroundcolor": "none",
        "edgecolor": "none",
        "position": row([0, 0, 0]),
        "units": "data",
        "rotation": 0.0,
        "horizontalalignment": "left",
        "verticalalignment": "middle",
    }
    in_legend = False
    can_be_solid = True

    def draw(self) -> list[Any]:
        """Write it, at a point of the data or at a fraction of the axes."""
        place, axes = np.append(self["position"], 0), self.axes
        if self["units"] == "normalized":
            write = axes.text2D if self.parent.is_solid else axes.text
            text = write(*place[:2], "", transform=axes.transAxes)
        else:
            text = axes.text(*place[: 3 if self.parent.is_solid else 2], "")
        text.set_in_layout(False)  # A stray one must not squeeze the axes.
        write_on(text, self, placed=self.defaults)
        return [text]


class Label(Node):
    """A title, or the label of an axis: text that matplotlib places."""

    type = "text"
    defaults: ClassVar[Properties] = {
        name: value for name, value in Text.defaults.items() if name not in ("position", "units")
    }

    def __init__(self, parent: Any, text: Any, inherited: Properties) -> None:
        super().__init__(parent)
        found = {"string": text.get_text(), "rotation": text.get_rotation()}
        self.text, self.inherited = text, inherited | found | {"horizontalalignment": "center"}
        self.claim(text)

    def __getitem__(self, name: str) -> Any:
        return (self.defaults | self.inherited | self.values)[name]

    def apply(self, changed: Properties) -> None:
        """Write it."""
        write_on(self.text, self, placed=self.values)
        self.text.set_visible(self["visible"] == "on")

    def delete(self) -> None:
        """Leave it blank."""
        self.set({"string": ""})


def write_on(text: Any, node: Node, placed: Iterable[str]) -> None:
    """Give matplotlib's `text` a node's words and font, and the alignments named in `placed`."""
    box = {"facecolor": paint(node["backgroundcolor"]), "edgecolor": paint(node["edgecolor"])}
    text.set(
        text=typeset(node["string"], node["interpreter"]),
        color=paint(node["color"]),
        bbox=None if set(box.values()) == {"none"} else box,
        **font_of(node),
    )
    for name in {"rotation", "horizontalalignment", "verticalalignment"} & set(placed):
        text.set(**{name: {"middle": "center", "cap": "top"}.get(node[name], node[name])})
        text.set_rotation_mode("anchor")
