"""Arrows and boxes on a figure, placed in fractions of its size."""

from typing import Any, ClassVar

from nntoolbox.matlab.conversions import choice, flat, is_graphics
from nntoolbox.matlab.graphics.curves import STROKE, THINNEST
from nntoolbox.matlab.graphics.figures import current_window, drawing
from nntoolbox.matlab.graphics.nodes import Node, Properties, data_and_options, pairs_of, row
from nntoolbox.matlab.graphics.styles import BLACK, paint
from nntoolbox.matlab.graphics.texts import Text, write_on
from nntoolbox.matlab.graphics.windows import nodes_of

ARROWS = {"line": "-", "arrow": "-|>", "textarrow": "-|>", "doublearrow": "<|-|>"}
BOXES = ("textbox", "rectangle", "ellipse")


class Annotation(Node):
    """An arrow from the corner of its position to the far one, or a box there, with text."""

    defaults: ClassVar[Properties] = {
        **Text.defaults,
        **STROKE,
        "position": row([0.3, 0.3, 0.1, 0.1]),
        "x": row([0.3, 0.4]),
        "y": row([0.3, 0.4]),
        "edgecolor": BLACK,
        "fitboxtotext": "on",
    }

    def __init__(self, parent: Any, shape: str) -> None:
        super().__init__(parent)
        self.type = shape
        self.artists: list[Any] = []

    def apply(self, changed: Properties) -> None:
        """Draw it anew."""
        self._erase()
        figure = self.parent.handle
        text = figure.text(0, 0, "")
        write_on(text, self, placed=())
        self.artists = [text, *(self._arrow(text) if self.type in ARROWS else self._box(text))]
        for artist in self.artists:
            artist.set_visible(self["visible"] == "on")
            self.claim(artist)

    def _style(self) -> Properties:
        width = max(self["linewidth"], THINNEST)
        return {"lw": width, "ls": self["linestyle"], "transform": self.parent.handle.transFigure}

    def _arrow(self, text: Any) -> list[Any]:
        from matplotlib.patches import FancyArrowPatch

        tail, tip = zip(flat(self["x"]), flat(self["y"]), strict=True)
        text.set(position=tail, bbox=None, ha="right" if tail[0] < tip[0] else "left", va="center")
        style = {"arrowstyle": ARROWS[self.type], "color": paint(self["color"])} | self._style()
        return [text.figure.add_artist(FancyArrowPatch(tail, tip, mutation_scale=14, **style))]

    def _box(self, text: Any) -> list[Any]:
        from matplotlib.patches import Ellipse, Rectangle

        x, y, width, height = flat(self["position"])
        text.set(position=(x, y + height), va="top")
        if self.type == "textbox":  # Its box fits the text.
            if self["linestyle"] == "none" and text.get_bbox_patch():
                text.get_bbox_patch().set_linewidth(0)
            return []
        text.set_bbox(None)
        style = {"fill": False, "edgecolor": paint(self["color"])} | self._style()
        if self.type == "ellipse":
            shape: Any = Ellipse((x + width / 2, y + height / 2), width, height, **style)
        else:
            shape = Rectangle((x, y), width, height, **style)
        return [text.figure.add_artist(shape)]

    def _erase(self) -> None:
        while self.artists:
            self.artists.pop().remove()

    def delete(self) -> None:
        """Take it away."""
        self._erase()
        super().delete()


@drawing
def annotation(*arguments: Any) -> Any:
    """Add an arrow, ``annotation('arrow', x, y)``, or a box, ``annotation('textbox', place)``."""
    rest = list(arguments)
    [parent] = nodes_of(rest.pop(0)) if rest and is_graphics(rest[0]) else [current_window()]
    shape = choice("annotation", rest.pop(0) if rest else None, *ARROWS, *BOXES)
    data, options = data_and_options(rest)
    place = dict(zip(("x", "y") if shape in ARROWS else ("position",), data, strict=False))
    return Annotation(parent, shape).set(place | pairs_of(options))
