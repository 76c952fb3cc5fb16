"""The node of a legend."""

from typing import Any, ClassVar

from nntoolbox.language.cells import cell
from nntoolbox.matlab.conversions import choice, column_of, flat
from nntoolbox.matlab.graphics.curves import Chart
from nntoolbox.matlab.graphics.nodes import FONT, Node, Properties, font_of, row
from nntoolbox.matlab.graphics.styles import BLACK, INK, WHITE, paint
from nntoolbox.matlab.graphics.tex import lines_of, typeset

# MATLAB's places: matplotlib's, and for one outside, the legend's own corner and where that goes.
PLACES = {
    "north": ("upper center", "lower center", (0.5, 1.08)),
    "south": ("lower center", "upper center", (0.5, -0.14)),
    "east": ("center right", "center left", (1.01, 0.5)),
    "west": ("center left", "center right", (-0.14, 0.5)),
    "northeast": ("upper right", "upper left", (1.01, 1)),
    "northwest": ("upper left", "upper right", (-0.14, 1)),
    "southeast": ("lower right", "lower left", (1.01, 0)),
    "southwest": ("lower left", "lower right", (-0.14, 0)),
    "best": ("best", "upper left", (1.01, 1)),
}
INITIALS = {"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest"}


class Legend(Node):
    """A list of charts, under their ``'DisplayName'``."""

    type = "legend"
    defaults: ClassVar[Properties] = {
        **Node.defaults,
        **FONT,
        "fontsize": 9.0,
        "string": "",
        "location": "northeast",
        "position": row([0, 0, 0, 0]),
        "units": "normalized",
        "orientation": "vertical",
        "numcolumns": 1.0,
        "box": "on",
        "color": WHITE,
        "edgecolor": INK,
        "textcolor": BLACK,
        "interpreter": "tex",
        "autoupdate": "on",
    }

    def __init__(self, parent: Any, entries: list[Chart]) -> None:
        super().__init__(parent)
        self.entries = entries
        self.box: Any = None

    def names(self) -> list[str]:
        """What the entries are called."""
        own = ["\n".join(lines_of(entry["displayname"])) for entry in self.entries]
        return [name or f"data{k}" for k, name in enumerate(own, 1)]

    def get(self, name: str) -> Any:
        """The names are the entries' own."""
        if name == "string":
            return cell.from_items(column_of(self.names()).T)
        return super().get(name)

    def apply(self, changed: Properties) -> None:
        """Draw it anew, as matplotlib's legend copies the look of its entries only once."""
        self.entries = [entry for entry in self.entries if not entry.is_deleted]
        if "string" in changed:
            names = lines_of(changed["string"])
            self.entries = self.entries[: len(names)]
            for entry, name in zip(self.entries, names, strict=False):
                entry.values["displayname"] = name or " "
        if "location" in changed:
            self.values["location"] = changed["location"].lower()
            self.values.pop("position", None)
        is_across = self["orientation"] == "horizontal" and "numcolumns" not in self.values
        self._erase()
        # On the axes in front, or the lines of a second y axis would cross it.
        self.box = self.parent.sides()[-1].axes.legend(
            [self._sample(entry) for entry in self.entries],
            ["name"] * len(self.entries),  # matplotlib would drop those that start with _.
            ncols=max(len(self.entries) if is_across else int(self["numcolumns"]), 1),
            prop=font_of(self),
            frameon=self["box"] == "on",
            facecolor=paint(self["color"]),
            edgecolor=paint(self["edgecolor"]),
            labelcolor=[paint(self["textcolor"])],
            framealpha=None if isinstance(self["color"], str) else 1,
            fancybox=False,
            **self._place(),
        )
        for text, name in zip(self.box.get_texts(), self.names(), strict=True):
            text.set_text(typeset(name, self["interpreter"]))
        self.box.get_frame().set_linewidth(0.5)
        self.box.set_visible(self["visible"] == "on" and bool(self.entries))
        self.claim(self.box)

    def _place(self) -> Properties:
        if "position" in self.values:
            box, figure = tuple(flat(self["position"])), self.parent.axes.figure
            return {"loc": "center", "bbox_to_anchor": box, "bbox_transform": figure.transFigure}
        # Where MATLAB's default would cover the data, a script's author would drag it away.
        word = self.values.get("location", "best")
        place = word.removesuffix("outside")
        inside, corner, anchor = PLACES[choice("legend", INITIALS.get(place, place), *PLACES)]
        return {"loc": inside} if place == word else {"loc": corner, "bbox_to_anchor": anchor}

    @staticmethod
    def _sample(entry: Chart) -> Any:
        """What matplotlib can show for a chart."""
        from matplotlib.collections import PathCollection
        from matplotlib.lines import Line2D
        from matplotlib.patches import Patch

        artist = entry.artists[0]
        if isinstance(artist, Line2D | PathCollection | Patch):
            return artist
        if entry.type == "contour":
            return artist.legend_elements()[0][0]
        face, edge = ([*colors, "none"][0] for colors in (artist.get_fc(), artist.get_ec()))
        return Patch(facecolor=face, edgecolor=edge, linewidth=0.5)

    def _erase(self) -> None:
        if self.box and self.box.axes and self.box.axes.get_legend() is self.box:
            self.box.remove()

    def delete(self) -> None:
        """Take it away."""
        self._erase()
        self.parent.legend = None
        super().delete()
