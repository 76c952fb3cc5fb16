"""The nodes of what is drawn in axes: their common part, and lines and points."""

from typing import Any, ClassVar

import numpy as np

from nntoolbox.language.indexing import Array
from nntoolbox.matlab.conversions import flat
from nntoolbox.matlab.graphics.nodes import EMPTY, Node, Properties, row
from nntoolbox.matlab.graphics.rulers import NOTHING, extent_of
from nntoolbox.matlab.graphics.styles import BLACK, INK, MARKERS, is_rgb, paint
from nntoolbox.matlab.graphics.tex import typeset
from nntoolbox.plots.canvas import drawable, segments

DATA: Properties = {"xdata": EMPTY, "ydata": EMPTY, "zdata": EMPTY}
STROKE: Properties = {"linestyle": "-", "linewidth": 0.5}
THINNEST = 0.75  # MATLAB's lines of half a point show as a whole pixel.


class Chart(Node):
    """Something in axes, drawn anew from its properties whenever they change.

    This class itself stands for what matplotlib or the toolbox drew, which it leaves as it is.
    """

    defaults: ClassVar[Properties] = Node.defaults | {"displayname": ""}
    in_legend = True
    is_tight = False  # Whether the limits end at its edges, not at the next ticks.
    can_be_solid = False

    def __init__(self, parent: Any) -> None:
        super().__init__(parent)
        self.artists: list[Any] = []
        self.extent = NOTHING
        self.rank = 0  # Its place in the order of drawing, from 1, once it has been drawn.

    @property
    def has_markers(self) -> bool:
        """Whether it marks its points."""
        return "marker" in self.defaults and self["marker"] != "none"

    @property
    def axes(self) -> Any:
        """The matplotlib axes that it is in."""
        return self.parent.axes

    def measure(self) -> Array:
        """Its extent."""
        return NOTHING

    def draw(self) -> list[Any]:
        """Draw it, and give the artists. The first is the one that a legend shows."""
        return self.artists

    def apply(self, changed: Properties) -> None:
        """Draw it again, with limits to suit."""
        self.extent = self.measure() if self["visible"] == "on" else NOTHING
        self.parent.include(self)
        self.redraw()
        self.parent.fit()
        self.parent.update_legend(self, changed)

    def redraw(self) -> None:
        """Replace its artists."""
        old, self.artists = self.artists, self.draw()
        self._remove([artist for artist in old if artist not in self.artists])
        for artist in self.artists:
            self.claim(artist)
            artist.set_visible(self["visible"] == "on")
            artist.set_zorder(2 + 1e-7 * self.rank)  # Later covers earlier, under the frame.

    def reused(self) -> Any:
        """Its first artist if that can be changed in place, so that the handle stays live."""
        return self.artists[0] if self.artists and self.artists[0].axes is self.axes else None

    def stroke(self) -> Properties:
        """Its line's width and style, as matplotlib's keywords."""
        if self["linestyle"] == "none":
            return {"linewidth": 0}
        return {"linewidth": max(self["linewidth"], THINNEST), "linestyle": self["linestyle"]}

    def coordinates(self) -> Array:
        """A row for each of x, y and z. It is empty while `set` has left their lengths unequal."""
        x, y, z = (flat(self[name]) for name in DATA)
        z = z if z.size else np.zeros(y.size)
        return drawable(np.array([x, y, z])) if x.size == y.size == z.size else np.empty((3, 0))

    def erase(self) -> None:
        """Take it out of the picture, and leave the axes' own records to the caller."""
        self._remove(self.artists)
        self.is_deleted = True

    def delete(self) -> None:
        """Take it out of the picture, the limits and the legend."""
        self.erase()
        self.parent.remeasure()
        self.parent.fit()
        self.parent.update_legend(self, {})

    @staticmethod
    def _remove(artists: list[Any]) -> None:
        for artist in artists:
            if artist.axes:
                artist.remove()


class Line(Chart):
    """A line with markers."""

    type = "line"
    defaults: ClassVar[Properties] = {
        **Chart.defaults,
        **DATA,
        **STROKE,
        "color": BLACK,
        "marker": "none",
        "markersize": 6.0,
        "markeredgecolor": "auto",
        "markerfacecolor": "none",
        "markerindices": EMPTY,
    }
    can_be_solid = True
    drawstyle = "default"
    counts_x = False  # Whether it was drawn without x, which then follows the length of y.

    def apply(self, changed: Properties) -> None:
        """Number the points, if they have no x of their own."""
        self.counts_x &= "xdata" not in changed
        if self.counts_x:
            self.values["xdata"] = row(np.arange(1, self["ydata"].size + 1))
        super().apply(changed)

    def path(self) -> Array:
        """The points that the pen goes through."""
        return self.coordinates()

    def marked(self) -> Any:
        """Which points of the path have markers, or None for all."""
        places = flat(self["markerindices"]).astype(int) - 1
        return places[places < self["ydata"].size].tolist() if places.size else None

    def measure(self) -> Array:
        """The extent of the path."""
        x, y, z = self.path()
        return extent_of(x=x, y=y, z=z)

    def draw(self) -> list[Any]:
        """Draw the path."""
        line = self.reused() or self.axes.plot([], [], color="k")[0]
        if self.parent.is_solid:
            line.set_data_3d(*self.path())
        else:
            line.set_data(*self.path()[:2])
        self.dress(line)
        return [line]

    def dress(self, line: Any) -> None:
        """Give a matplotlib line this one's colours, style and markers."""
        edge = paint(self["markeredgecolor"], self["color"])
        is_dot = self["marker"] == "."  # MATLAB's is solid, and a third of its nominal size.
        line.set(
            color=paint(self["color"]),
            linestyle=self["linestyle"],
            linewidth=max(self["linewidth"], THINNEST),
            drawstyle=self.drawstyle,
            marker=MARKERS[self["marker"]],
            markevery=self.marked(),
            markersize=self["markersize"] * (2 / 3 if is_dot else 1),
            markeredgewidth=max(self["linewidth"], THINNEST),
            markeredgecolor=edge,
            markerfacecolor=edge if is_dot else paint(self["markerfacecolor"], self["color"]),
        )


class AdoptedLine(Line):
    """A line that the toolbox or matplotlib drew, with its properties read back."""

    def __init__(self, parent: Any, line: Any) -> None:
        from matplotlib.colors import to_rgb

        super().__init__(parent)
        data = line.get_data_3d() if hasattr(line, "get_data_3d") else line.get_data()
        marker = next((n for n, m in MARKERS.items() if m == line.get_marker()), "none")
        self.values |= dict(zip(DATA, map(row, data), strict=False)) | {
            "color": row(to_rgb(line.get_color())),
            "linestyle": line.get_linestyle().lower(),
            "linewidth": line.get_linewidth(),
            "marker": marker,
            "markersize": line.get_markersize(),
        }
        self.is_endless = hasattr(line, "get_slope")  # As a boundary of plotpc is.
        self.can_be_solid = not self.is_endless

    def measure(self) -> Array:
        """A line without ends has no say in the limits."""
        return NOTHING if self.is_endless else super().measure()


class Stair(Line):
    """A line in steps."""

    type = "stair"
    drawstyle = "steps-post"


class Stem(Line):
    """Markers on stalks, which rise along z if there is one."""

    type = "stem"
    defaults: ClassVar[Properties] = Line.defaults | {"marker": "o", "basevalue": 0.0}

    def path(self) -> Array:
        """The stalks."""
        heads = self.coordinates()
        feet = heads.copy()
        feet[2 if self["zdata"].size else 1] = self["basevalue"]
        return segments(feet, heads)

    def marked(self) -> Any:
        """The heads."""
        return slice(1, None, 3)


class ErrorBar(Line):
    """A line with a bar through each point."""

    type = "errorbar"
    defaults: ClassVar[Properties] = Line.defaults | {
        "ynegativedelta": EMPTY,
        "ypositivedelta": EMPTY,
        "capsize": 6.0,
    }

    def bars(self) -> Array:
        """The x and y of the bars' ends."""
        x, y, _ = self.coordinates()
        down, up = (abs(flat(self[f"y{side}delta"])) for side in ("negative", "positive"))
        if not down.size == up.size == y.size:
            return np.empty((2, 0))
        return segments(np.array([x, y - down]), np.array([x, y + up]))

    def measure(self) -> Array:
        """The extent of the bars."""
        return np.minimum(super().measure(), extent_of(y=self.bars()[1]))

    def draw(self) -> list[Any]:
        """Draw the line, and solid bars whatever its style."""
        [line] = super().draw()
        style = {"color": line.get_color(), "lw": line.get_lw(), "mew": line.get_lw()}
        return [line, *self.axes.plot(*self.bars(), "-_", markersize=self["capsize"], **style)]


class Quiver(Line):
    """Arrows."""

    type = "quiver"
    defaults: ClassVar[Properties] = Line.defaults | {
        "udata": EMPTY,
        "vdata": EMPTY,
        "autoscalefactor": 0.9,
        "maxheadsize": 0.2,
    }

    def path(self) -> Array:
        """Shafts and barbs. Unless the factor is 0, the longest arrow about spans a cell."""
        tails = self.coordinates()
        arrows = np.array([flat(self["udata"]), flat(self["vdata"]), tails[2]])
        longest = np.nan_to_num(np.hypot(*arrows[:2])).max(initial=0)
        if self["autoscalefactor"] and longest:
            spacing = np.hypot(*np.ptp(tails[:2], axis=1)) / np.sqrt(tails.shape[1]) or longest
            arrows *= self["autoscalefactor"] * spacing / longest
        tips, across = tails + arrows, np.array([-arrows[1], arrows[0], arrows[2]]) / 3
        barbs = [tips - self["maxheadsize"] * (arrows + side) for side in (across, -across)]
        return np.hstack([segments(start, tips) for start in (tails, *barbs)])


class ConstantLine(Line):
    """A line right across the axes, with a label."""

    type = "constantline"
    defaults: ClassVar[Properties] = Line.defaults | {"color": INK, "value": 0.0, "label": ""}
    can_be_solid = False
    letter = "x"

    def measure(self) -> Array:
        """It has a say in the limits of one axis."""
        return extent_of(**{self.letter: self["value"]})

    def draw(self) -> list[Any]:
        """Draw it, with its label at the far end."""
        value, is_upright = self["value"], self.letter == "x"
        line = (self.axes.axvline if is_upright else self.axes.axhline)(value)
        self.dress(line)
        label = self.axes.text(
            *((value, 0.98) if is_upright else (0.98, value)),
            typeset(self["label"]),
            transform=line.get_transform(),
            color=line.get_color(),
            rotation=90 if is_upright else 0,
            ha="left" if is_upright else "right",
            va="top" if is_upright else "bottom",
        )
        return [line, label]


class Scatter(Chart):
    """Points, each with a size and a colour."""

    type = "scatter"
    defaults: ClassVar[Properties] = {
        **Chart.defaults,
        **DATA,
        "cdata": BLACK,
        "sizedata": row(36),
        "marker": "o",
        "linewidth": 0.5,
        "markeredgecolor": "flat",
        "markerfacecolor": "none",
        "markerfacealpha": 1.0,
        "markeredgealpha": 1.0,
    }
    can_be_solid = True

    def measure(self) -> Array:
        """The extent of the points, and of their colours unless those are RGB."""
        x, y, z = self.coordinates()
        return extent_of(x=x, y=y, z=z, c=[] if is_rgb(self["cdata"]) else self["cdata"])

    def draw(self) -> list[Any]:
        """Draw the points."""
        points, marker = self.coordinates(), self["marker"]
        count, areas = points.shape[1], flat(self["sizedata"])
        colors = self["cdata"] if is_rgb(self["cdata"]) else self.parent.colored(self["cdata"])
        if count and not {len(colors), len(areas)} <= {1, count}:
            raise ValueError("scatter needs one size and colour, or one for each point.")
        edge, face = (self._colors(part, colors) for part in ("edge", "face"))
        if marker in tuple(".+x*_|"):  # These have no inside; matplotlib draws them as faces.
            face = face if isinstance(edge, str) else edge
            edge = "face"
        dots = self.axes.scatter(
            *points[: 3 if self.parent.is_solid else 2],
            s=(areas if count else 1) * (0.4 if marker == "." else 1),
            marker=MARKERS[marker],
            linewidths=max(self["linewidth"], THINNEST),
            **({"depthshade": False} if self.parent.is_solid else {}),
        )
        dots.set(facecolor=face, edgecolor=edge)
        return [dots]

    def _colors(self, part: str, own: Array) -> Any:
        from matplotlib.colors import to_rgba_array

        color = self[f"marker{part}color"]
        if isinstance(color, str) and color == "none":
            return color
        return to_rgba_array(own if isinstance(color, str) else color, self[f"marker{part}alpha"])
