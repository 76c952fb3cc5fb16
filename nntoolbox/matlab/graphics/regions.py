"""The nodes of what has an inside: patches, areas and bars."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from nntoolbox.language.indexing import Array
from nntoolbox.matlab.conversions import doubles, flat
from nntoolbox.matlab.graphics import rulers
from nntoolbox.matlab.graphics.curves import DATA, STROKE, Chart
from nntoolbox.matlab.graphics.nodes import EMPTY, Properties, row
from nntoolbox.matlab.graphics.rulers import extent_of
from nntoolbox.matlab.graphics.styles import BLACK, is_rgb, paint


class Patch(Chart):
    """Polygons, one for each column of the data."""

    type = "patch"
    defaults: ClassVar[Properties] = {
        **Chart.defaults,
        **DATA,
        **STROKE,
        "cdata": EMPTY,
        "facecolor": BLACK,
        "edgecolor": BLACK,
        "facealpha": 1.0,
        "edgealpha": 1.0,
    }
    can_be_solid = True

    def polygons(self) -> Array:
        """The corners, by polygon, corner and coordinate."""
        x, y, z = (self[name].T if len(self[name]) > 1 else self[name] for name in DATA)
        if x.shape[1] != y.shape[1]:
            return np.empty((0, 0, 3))
        return np.stack(np.broadcast_arrays(x, y, z if z.size else 0), axis=2)

    def shades(self) -> Array:
        """Each polygon's value on the scale of colours. A face has one colour throughout."""
        shades = doubles(self["cdata"])
        if shades.size in (0, 1, len(self.polygons())):
            return flat(shades)
        return shades.mean(axis=0) if len(shades) > 1 else shades.mean(axis=1)

    def measure(self) -> Array:
        """The extent of the corners and shades."""
        x, y, z = self.polygons().T
        return extent_of(x=x, y=y, z=z, c=self.shades())

    def flat_colors(self) -> Array:
        """The colours that ``'flat'`` stands for."""
        return self.parent.colored(self.shades())

    def draw(self) -> list[Any]:
        """Draw the polygons."""
        from matplotlib.collections import PolyCollection
        from matplotlib.colors import to_rgba_array
        from mpl_toolkits.mplot3d.art3d import Poly3DCollection

        if self.parent.is_solid:
            made = Poly3DCollection(self.polygons())
        else:
            made = PolyCollection(list(self.polygons()[..., :2]))
        for part in ("face", "edge"):
            color = self[f"{part}color"]
            is_mapped = isinstance(color, str) and color != "none"
            colors = self.flat_colors() if is_mapped else [paint(color)]
            made.set(**{f"{part}color": to_rgba_array(colors, self[f"{part}alpha"])})
        made.set(**self.stroke())
        return [self.axes.add_collection(made, autolim=False)]

    def get(self, name: str) -> Any:
        """The corners of one polygon come as a column."""
        is_column = type(self) is Patch and name in DATA and len(self[name]) == 1
        return self[name].T.copy() if is_column else super().get(name)


def boxes(left: Any, right: Any, bottom: Any, top: Any) -> Array:
    """Upright rectangles, as `Patch.polygons` gives them."""
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, top)
    x, y = np.array([left, left, right, right]), np.array([bottom, top, top, bottom])
    return np.array([x, y, np.zeros(x.shape)]).T


class Rectangle(Patch):
    """A rectangle, whose corners may be rounded as far as an ellipse."""

    type = "rectangle"
    defaults: ClassVar[Properties] = Patch.defaults | {
        "facecolor": "none",
        "position": row([0, 0, 1, 1]),
        "curvature": row([0, 0]),
    }
    in_legend = False

    def polygons(self) -> Array:
        """Four quarters of an ellipse, pushed out to the corners."""
        corner, size = flat(self["position"]).reshape(2, 2)
        curvature = flat(self["curvature"])
        radii = curvature * (size if curvature.size == 2 else np.full(2, size.min())) / 2
        angles = np.linspace(0, np.pi / 2, 19) + np.pi / 2 * np.arange(4)[:, None]
        signs = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])[:, None]
        arcs = radii * np.stack([np.cos(angles), np.sin(angles)], axis=2)
        points = (corner + size / 2 + signs * (size / 2 - radii) + arcs).reshape(1, -1, 2)
        return np.pad(points, [(0, 0), (0, 0), (0, 1)])


class Area(Patch):
    """The space under a line. The series of one call are `peers`, and stack up."""

    type = "area"
    defaults: ClassVar[Properties] = Patch.defaults | {"basevalue": 0.0}
    peers: Sequence["Area"] = ()

    def beneath(self) -> list[Array]:
        """The heights of the earlier series."""
        earlier = self.peers[: self.peers.index(self)]
        heights = [np.nan_to_num(peer.coordinates()[1]) for peer in earlier]
        return [each for each in heights if each.size == self.coordinates().shape[1]]

    def span(self, beneath: Sequence[Array]) -> tuple[Array, Array]:
        """Its bottom and top, when it stands on these heights."""
        y = self.coordinates()[1]
        floor = sum(beneath, np.zeros(y.size))
        return floor if beneath else floor + self["basevalue"], floor + y

    def polygons(self) -> Array:
        """Along the top, and back along the bottom."""
        x, (bottom, top) = self.coordinates()[0], self.span(self.beneath())
        x, y = np.append(x, x[::-1]), np.append(top, bottom[::-1])
        return np.column_stack([x, y, np.zeros(x.size)])[None]


class Bar(Area):
    """One series of bars."""

    type = "bar"
    defaults: ClassVar[Properties] = Area.defaults | {
        "barwidth": 0.8,
        "barlayout": "grouped",
        "horizontal": "off",
    }

    @property
    def letter(self) -> str:
        """The axis that the bars stand on."""
        return "y" if self["horizontal"] == "on" else "x"

    def apply(self, changed: Properties) -> None:
        """Ask for a tick under each group."""
        places = self.parent.bar_places
        if self.type == "bar" and not (self["xdata"] % 1).any():
            places[self.letter] = np.union1d(places.get(self.letter, []), self["xdata"])
        super().apply(changed)

    def spacing(self) -> float:
        """The least distance between two groups."""
        gaps = np.diff(np.unique(self["xdata"]))
        return gaps.min() if gaps.size else 1.0

    def slots(self) -> tuple[Array, float]:
        """The centres of its bars, and the room that each has."""
        count = len(self.peers) if self["barlayout"] == "grouped" else 1
        if count == 1:
            return self.coordinates()[0], self.spacing()
        room = self.spacing() * min(0.8, count / (count + 1.5)) / count
        return self.coordinates()[0] + (self.peers.index(self) - (count - 1) / 2) * room, room

    def heights(self) -> tuple[Array, Array]:
        """The bars' two ends. Stacks grow away from zero, on both sides."""
        is_down = self.coordinates()[1] < 0
        beneath = self.beneath() if self["barlayout"] == "stacked" else []
        return self.span([np.where((each < 0) == is_down, each, 0) for each in beneath])

    def polygons(self) -> Array:
        """The bars."""
        centres, room = self.slots()
        half = self["barwidth"] * room / 2
        made = boxes(centres - half, centres + half, *self.heights())
        return made[..., [1, 0, 2]] if self.letter == "y" else made

    def measure(self) -> Array:
        """The bars, with half a spacing around the groups."""
        ends = flat(self["xdata"]) + np.array([[-0.5], [0.5]]) * self.spacing()
        return np.minimum(super().measure(), extent_of(**{self.letter: ends}))

    def flat_colors(self) -> Array:
        """Bars may each have a row of RGB."""
        return self["cdata"] if is_rgb(self["cdata"]) else super().flat_colors()

    def get(self, name: str) -> Any:
        """Also where the bars end, for writing on them."""
        if name in ("xendpoints", "yendpoints"):
            return row(self.slots()[0] if name[0] == "x" else self.heights()[1])
        return super().get(name)


class Bins(Bar):
    """The bars of `hist`, which scripts look for as a patch."""

    type = "patch"


class Histogram(Patch):
    """Counts of data between edges."""

    type = "histogram"
    defaults: ClassVar[Properties] = Patch.defaults | {
        "data": EMPTY,
        "binedges": EMPTY,
        "binlimits": EMPTY,
        "binwidth": 0.0,
        "numbins": 0.0,
        "normalization": "count",
        "facealpha": 0.6,
    }

    def apply(self, changed: Properties) -> None:
        """The latest way of choosing the bins is the one that holds."""
        if not self["binedges"].size or {"numbins", "binwidth", "binlimits"} & set(changed):
            self.values["binedges"] = row(self._edges(changed))
        edges = flat(self["binedges"])
        if edges.size < 2 or not (np.diff(edges) > 0).all():
            raise ValueError("The edges of a histogram must be increasing numbers.")
        self.values |= {"numbins": edges.size - 1.0, "binwidth": edges[1] - edges[0]}
        super().apply(changed)

    def _edges(self, asked: Properties) -> Array:
        data = self["data"][np.isfinite(self["data"])]
        data = data if data.size else np.array([0.5])
        low, high = flat(self["binlimits"]) if self["binlimits"].size else (data.min(), data.max())
        if low == high:
            return np.linspace(low - 0.5, high + 0.5, int(asked.get("numbins", 1)) + 1)
        if "numbins" in asked:
            return np.linspace(low, high, int(asked["numbins"]) + 1)
        width = asked.get("binwidth")
        if not width and high - low <= 50 and not (data % 1).any():
            return np.arange(low - 0.5, high + 1)
        scott = 3.5 * data.std() / data.size ** (1 / 3) or high - low
        width = width or rulers.round_step(0, scott / 1.5, 1)
        if self["binlimits"].size:
            return np.append(np.arange(low, high - width * rulers.ROUND_OFF, width), high)
        first, last = rulers.multiples_around(low, high, width)
        return np.array([rulers.tidy(k * width) for k in np.arange(first, last + 1)])

    def heights(self) -> Array:
        """The counts, normalised."""
        edges, kind = flat(self["binedges"]), self["normalization"]
        heights = np.histogram(self["data"][~np.isnan(self["data"])], edges)[0].astype(float)
        if kind in ("probability", "pdf", "cdf"):
            heights /= max(self["data"].size, 1)
        if kind in ("pdf", "countdensity"):
            heights /= np.diff(edges)
        return heights.cumsum() if kind in ("cumcount", "cdf") else heights

    def polygons(self) -> Array:
        """The bars."""
        edges = flat(self["binedges"])
        return boxes(edges[:-1], edges[1:], 0, self.heights())

    def get(self, name: str) -> Any:
        """Also the heights."""
        return row(self.heights()) if name == "values" else super().get(name)
