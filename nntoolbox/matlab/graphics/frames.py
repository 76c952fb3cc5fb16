"""The node of axes: what they hold, their limits, and their look."""

import re
from typing import Any, ClassVar

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array
from nntoolbox.language.messages import warn
from nntoolbox.matlab.conversions import column_of, flat, is_graphics
from nntoolbox.matlab.graphics import looks, rulers
from nntoolbox.matlab.graphics.curves import AdoptedLine, Chart
from nntoolbox.matlab.graphics.legends import Legend
from nntoolbox.matlab.graphics.nodes import Node, Properties, row
from nntoolbox.matlab.graphics.rulers import DIMENSIONS, NOTHING
from nntoolbox.matlab.graphics.tex import lines_of, typeset
from nntoolbox.matlab.graphics.texts import Label
from nntoolbox.plots.canvas import PICTURE

LABELS = ("title", "subtitle", "xlabel", "ylabel", "zlabel")
INCHES_A_STEP = {"x": 0.38, "y": 0.29, "z": 0.29}  # The least room between two ticks.
SIDE_PROPERTIES = ("ycolor", "colororder")  # What tells one y axis from the other.
MOST_SOLID_STEPS = 6
MOST_BAR_TICKS = 15
# The box of a colour bar, as a fraction of its axes.
BAR_PLACES = {"vertical": (1.04, 0, 0.05, 1), "horizontal": (0, -0.25, 1, 0.06)}
SOLID_BAR_PLACES = BAR_PLACES | {"vertical": (1.15, 0.1, 0.04, 0.8)}


class Frame(Node):
    """Axes. A limit or a tick is automatic for as long as it is not among the `values`."""

    type = "axes"
    defaults: ClassVar[Properties] = Node.defaults | looks.DEFAULTS

    def __init__(self, parent: Any, axes: Any) -> None:
        super().__init__(parent)
        self.axes = axes
        self.left: Frame | None = None  # The axes that it is the second y axis of.
        self.right: Frame | None = None
        self.is_kept = True  # Whether, as a second y axis, it outlives a new plot on the first.
        self.claim(axes)
        self._forget()
        self.is_own = not axes.has_data() and not axes.get_title()
        if self.is_own:
            looks.dress(self)

    def _forget(self) -> None:
        from matplotlib.cm import ScalarMappable

        self.charts: list[Chart] = []
        self.labels: dict[str, Label] = {}
        self.legend: Legend | None = None
        self.colorbar: Any = None
        self.scale = ScalarMappable()  # What a colour bar shows.
        self.extent = NOTHING
        self.is_tight = self.has_tight_chart = False
        self.bar_places: dict[str, Array] = {}  # Bars have a tick each, unless they are many.
        self.drawn = 0

    @property
    def is_solid(self) -> bool:
        """Whether it has three dimensions."""
        return self.axes.name == "3d"

    @property
    def is_held(self) -> bool:
        """Whether the next plot adds to it."""
        return self["nextplot"] == "add"

    @property
    def is_foreign(self) -> bool:
        """Whether it holds a picture of the toolbox's or matplotlib's, with its own ticks."""
        return not self.is_own or self.axes.get_gid() == PICTURE

    def letters(self) -> str:
        """The names of its dimensions."""
        return "xyz" if self.is_solid else "xy"

    def sides(self) -> list["Frame"]:
        """Itself, or the left and right of a pair with two y axes."""
        return [side for side in (self.left, self, self.right) if side]

    def children(self) -> list[Any]:
        """Its charts, with those that were drawn without these functions."""
        axes = self.axes
        for artist in (*axes.lines, *axes.collections, *axes.patches, *axes.images):
            if not hasattr(artist, "node"):
                chart = AdoptedLine(self, artist) if is_graphics(artist, "Line2D") else Chart(self)
                chart.artists, chart.extent = [artist], chart.measure()
                chart.claim(artist)
                self.include(chart)
        self.charts = [chart for chart in self.charts if chart.artists and chart.artists[0].axes]
        return list(self.charts)

    def adopt(self) -> None:
        """Take in what a plot of the toolbox's has just added, with any limits that it set."""
        self.children()
        for letter in self.letters():
            if not getattr(self.axes, f"get_autoscale{letter}_on")():
                self.values[f"{letter}lim"] = self.get(f"{letter}lim")
        self.labels = {}
        self.fit()

    def include(self, chart: Chart) -> None:
        """Take in a chart that is new, or whose extent may have changed."""
        if chart.rank:
            self.remeasure()
        else:
            chart.rank = self.drawn = self.drawn + 1
            self.charts.append(chart)
            self.extent = np.minimum(self.extent, chart.extent)
            self.has_tight_chart |= chart.is_tight

    def remeasure(self) -> None:
        """Find the extent of all its charts anew."""
        self.charts = [chart for chart in self.charts if not chart.is_deleted]
        self.extent = np.min([NOTHING, *(chart.extent for chart in self.charts)], axis=0)
        self.has_tight_chart = any(chart.is_tight for chart in self.charts)

    def next_color(self) -> Array:
        """Take the next colour of the order."""
        order, index = self["colororder"], self["colororderindex"]
        self.values["colororderindex"] = index % len(order) + 1
        return order[int(index - 1) % len(order)][None]

    def colored(self, shades: Any) -> Array:
        """The colour map's row for each value."""
        table, (low, high) = self.get("colormap"), self.limits("c")
        places = np.nan_to_num((flat(shades) - low) / (high - low) * len(table))
        return table[np.clip(places, 0, len(table) - 1).astype(int)]

    def recolor(self) -> None:
        """Draw again what takes its colours from the map. A figure does so before it is seen."""
        from matplotlib.colors import ListedColormap

        for chart in self.charts:
            if chart.artists and (chart.type == "image" or np.isfinite(chart.extent[-1]).any()):
                chart.redraw()
        if self.colorbar:
            self.scale.set_cmap(ListedColormap(self.get("colormap")))
            self.scale.set_clim(*self.limits("c"))
        if self.legend:
            self.legend.apply({})
        self.fit()

    def add_colorbar(self, orientation: str, label: str = "") -> None:
        """Show the scale of colours beside or below the axes."""
        box = self.axes.inset_axes((SOLID_BAR_PLACES if self.is_solid else BAR_PLACES)[orientation])
        self.colorbar = box.figure.colorbar(self.scale, box, orientation=orientation, label=label)
        self.recolor()

    def enclosed(self) -> list[Any]:
        """The artists of the lines and points that lie wholly within the limits."""
        ends = np.array([flat(self.get(f"{letter}lim")) * [1, -1] for letter in "xy"])
        return [
            artist
            for chart in self.charts
            if chart.has_markers and (chart.extent[:2, :2] >= ends).all()
            for artist in chart.artists[:1]
        ]

    def update_legend(self, chart: Chart, changed: Properties) -> None:
        """Follow a change in a chart. One that is given a name joins the legend."""
        legend = self.sides()[0].legend
        if not legend or (changed and all(name.endswith("data") for name in changed)):
            return
        is_named = "displayname" in changed and chart.is_listed and legend["autoupdate"] == "on"
        if is_named and chart not in legend.entries:
            legend.entries.append(chart)
        if chart in legend.entries:
            legend.apply({})

    def _steps(self, letter: str) -> int:
        """How many steps between ticks there is room for."""
        if letter == "c":
            return rulers.MOST_STEPS
        size = self.axes.get_position(original=True).size * self.axes.figure.get_size_inches()
        room = size[0 if letter == "x" else 1] / INCHES_A_STEP[letter]
        return int(np.clip(room, 2, MOST_SOLID_STEPS if self.is_solid else rulers.MOST_STEPS))

    def limits(self, letter: str) -> tuple[float, float]:
        """The limits that were set, or else those that suit the data."""
        sides = self.sides() if letter == "x" else [self]
        extents = [side.extent[DIMENSIONS.index(letter)] for side in sides]
        asked = [side[f"{letter}lim"] for side in sides if f"{letter}lim" in side.values]
        return rulers.limits_for(
            np.min(extents, axis=0),
            flat(asked[-1]).tolist() if asked else (-np.inf, np.inf),
            self._steps(letter),
            is_log=letter != "c" and self[f"{letter}scale"] == "log",
            is_tight=self.is_tight or letter == "c" or (self.has_tight_chart and letter != "z"),
        )

    def fit(self) -> None:
        """Show the limits and ticks."""
        for letter in self.letters():
            axis = getattr(self.axes, f"{letter}axis")
            if not self.is_foreign or f"{letter}lim" in self.values:
                limits = self.limits(letter)
                is_reversed = self[f"{letter}dir"] == "reverse"
                # Automatic scaling stays on, for the toolbox's pictures that take blank axes.
                getattr(self.axes, f"set_{letter}lim")(
                    limits[::-1] if is_reversed else limits, auto=None
                )
            if not self.is_foreign:
                rulers.mark_automatically(axis, limits, self._steps(letter))
            self._mark_as_asked(axis, letter)

    def _mark_as_asked(self, axis: Any, letter: str) -> None:
        from matplotlib import ticker

        owner = self.sides()[0] if letter == "x" else self
        bars = owner.bar_places.get(letter, ())
        if f"{letter}tick" not in owner.values and 0 < len(bars) <= MOST_BAR_TICKS:
            axis.set_major_locator(ticker.FixedLocator(list(bars)))
        if f"{letter}tick" in owner.values:
            axis.set_major_locator(ticker.FixedLocator(list(flat(owner[f"{letter}tick"]))))
            axis.set_minor_formatter(ticker.NullFormatter())
            if axis.get_scale() == "log":
                axis.set_major_formatter(ticker.FuncFormatter(rulers.tick_text))
        if f"{letter}ticklabel" in owner.values:
            ticks = list(flat(owner.get(f"{letter}tick")))
            names = [
                typeset(name, owner["ticklabelinterpreter"]) for name in owner.tick_names(letter)
            ]
            axis.set_major_locator(ticker.FixedLocator(ticks))
            # MATLAB goes round again when there are more ticks than labels.
            axis.set_major_formatter(ticker.FixedFormatter(np.resize(names, len(ticks)).tolist()))

    def tick_names(self, letter: str) -> list[str]:
        """The labels of the ticks."""
        if f"{letter}ticklabel" not in self.values:
            return [rulers.tick_text(tick) for tick in flat(self.get(f"{letter}tick"))]
        given = self[f"{letter}ticklabel"]
        return given.split("|") if isinstance(given, str) else lines_of(given)

    def label(self, name: str) -> Label:
        """The title, the subtitle, or the label of an axis."""
        if self.left and name != "ylabel":
            return self.left.label(name)
        if name not in self.labels:
            text = looks.label_text(self, name)
            self.labels[name] = Label(self, text, looks.label_font(self, name))
        return self.labels[name]

    def get(self, name: str) -> Any:
        """Also what is automatic, as it is shown now."""
        letter, part = name[0], name[1:]
        axis = getattr(self.axes, f"{letter}axis", None)
        if name in LABELS:
            return self.label(name).handle
        if name.endswith("mode") and name in self.defaults:
            return "manual" if name.removesuffix("mode") in self.values else "auto"
        if part == "lim" and letter in DIMENSIONS:
            return row(sorted(axis.get_view_interval()) if axis else self.limits(letter))
        if part == "tick" and axis and name not in self.values:
            return row(rulers.shown_ticks(axis))
        if part == "ticklabel" and axis:
            return cell.from_items(column_of(self.tick_names(letter)))
        if name == "position":
            return row([rulers.tidy(x) for x in self.axes.get_position(original=True).bounds])
        if name == "colormap" and name not in self.values:
            return self.parent.get(name)
        if name == "legend":
            return self.legend.handle if self.legend else np.empty((0, 0))
        return super().get(name)

    def apply(self, changed: Properties) -> None:
        """Show new properties. A mode of 'manual' keeps what is shown, and 'auto' lets it go."""
        for name in changed:
            if name.endswith("mode"):
                subject = name.removesuffix("mode")
                if self.values.pop(name) == "auto":
                    self.values.pop(subject, None)
                else:
                    self.values[subject] = self.get(subject)
            elif name == "nextplot":
                for side in self.sides():
                    side.values[name] = changed[name]
        if "view" in changed and not self.is_foreign:
            self.reshape(solid=True)
        looks.show(self, changed)
        if any(re.match("[xyz](lim|tick|scale|dir)|position|ticklabel", name) for name in changed):
            self.fit()
        if {"clim", "climmode", "colormap"} & set(changed):
            self.recolor()

    def clear(self) -> None:
        """Delete the charts and the legend, and keep the properties, as `cla` does."""
        for chart in self.children():
            if chart.is_listed:
                chart.erase()
        if self.legend:
            self.legend.delete()
        self.values.pop("colororderindex", None)
        self.bar_places = {}
        self.remeasure()
        self.fit()

    def reset(self) -> None:
        """Start afresh in the same place."""
        for chart in self.charts:
            chart.erase()
        if self.legend:
            self.legend.delete()
        kept = ("position", "units", *(SIDE_PROPERTIES if len(self.sides()) > 1 else ()))
        self.values = self.preset() | {n: self.values[n] for n in kept if n in self.values}
        self.axes.clear()
        self.axes.set_gid(None)
        self.is_own = True
        self._forget()
        looks.dress(self)

    def reshape(self, *, solid: bool) -> None:
        """Change between two dimensions and three, for which matplotlib has different axes.

        Axes that were told to be seen from above are flat, whatever is in them.
        """
        if "view" in self.values and flat(self["view"]).tolist() == [0, 90]:
            solid = self.is_solid and self.is_foreign
        elif not solid:
            self.values.pop("view", None)
        if solid == self.is_solid:
            return
        old, charts = self.axes, self.children()
        style = {"projection": "3d", "proj_type": "ortho"} if solid else {}
        self.axes = old.figure.add_subplot(old.get_subplotspec() or 111, **style)
        if not old.get_subplotspec() or not old.get_in_layout():
            self.axes.set_position(old.get_position(original=True))
        self.claim(self.axes)
        looks.dress(self)
        for name, label in self.labels.items():
            label.text = looks.label_text(self, name)
            label.apply({})
        for chart in charts:
            if chart.can_be_solid:
                chart.redraw()
            else:
                warn(f"A {chart.type} cannot be shown in three dimensions here, and is left out.")
                chart.delete()
        if self.colorbar:
            self.add_colorbar(self.colorbar.orientation, self.colorbar.ax.get_ylabel())
        self.recolor()
        old.remove()

    def delete(self) -> None:
        """Take the axes out of the figure, with a second y axis if they have one."""
        super().delete()
        if self.right:
            self.right.delete()
        if self.left:
            self.left.right = None
        self.axes.remove()
