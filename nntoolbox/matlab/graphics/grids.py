"""The nodes of what is drawn from a matrix: surfaces, contours and images."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from nntoolbox.language.indexing import Array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab.conversions import UnsupportedError, doubles, flat
from nntoolbox.matlab.graphics.curves import DATA, STROKE, Chart
from nntoolbox.matlab.graphics.nodes import EMPTY, Properties, row
from nntoolbox.matlab.graphics.regions import Patch
from nntoolbox.matlab.graphics.rulers import extent_of
from nntoolbox.matlab.graphics.styles import paint

MOST_GRID_LINES = 120  # matplotlib sorts the faces of a surface one by one, in Python.


def grid_of(node: Chart) -> Sequence[Array]:
    """The X, Y and Z of a surface, as matrices."""
    x, y, z = (node[name] for name in DATA)
    if z.ndim > 2 or min(z.shape) < 2:
        raise ValueError(f"Z must be a matrix, but it is {dimensions(z.shape)}.")
    if x.shape != z.shape or y.shape != z.shape:
        if (y.size, x.size) != z.shape:
            raise ValueError(f"X and Y do not fit Z, which is {dimensions(z.shape)}.")
        x, y = np.meshgrid(x, y)
    return x, y, z


class Surface(Patch):
    """A grid of faces, each in the colour of its first corner."""

    type = "surface"
    defaults: ClassVar[Properties] = Patch.defaults | {"facecolor": "flat"}

    def _corners(self, values: Array) -> Array:
        if self.parent.is_solid:
            kept = (np.linspace(0, n - 1, min(n, MOST_GRID_LINES)) for n in values.shape)
            values = values[np.ix_(*(places.round().astype(int) for places in kept))]
        around = [values[:-1, :-1], values[:-1, 1:], values[1:, 1:], values[1:, :-1]]
        return np.stack(around, axis=2).reshape(-1, 4)

    def _color_data(self) -> Array:
        shades = doubles(self["cdata"]) if self["cdata"].size else self["zdata"]
        if shades.shape != self["zdata"].shape:
            raise UnsupportedError("The colours of a surface must be a matrix of the size of Z.")
        return shades

    def polygons(self) -> Array:
        """The faces."""
        x, y, z = grid_of(self)
        faces = np.stack([self._corners(values) for values in (x, y, z)], axis=2)
        if not self.parent.is_solid:
            # From above, the highest of several surfaces shows: scripts map classes that way.
            for other in self.parent.charts:
                if isinstance(other, Surface) and np.array_equal(grid_of(other)[:2], (x, y)):
                    faces[self._corners(other["zdata"] - z).mean(axis=1) > 0] = np.nan
        return faces

    def shades(self) -> Array:
        """The mean of the corners stands in for interpolated shading."""
        corners = self._corners(self._color_data())
        return corners.mean(axis=1) if str(self["facecolor"]) == "interp" else corners[:, 0]

    def measure(self) -> Array:
        """The extent of the whole grid."""
        x, y, z = grid_of(self)
        return extent_of(x=x, y=y, z=z, c=self._color_data())

    def get(self, name: str) -> Any:
        """The colours are the heights, unless they were given."""
        return self._color_data().copy() if name == "cdata" else super().get(name)


class Contour(Chart):
    """Lines of equal height, perhaps with the bands between them filled."""

    type = "contour"
    defaults: ClassVar[Properties] = {
        **Chart.defaults,
        **DATA,
        **STROKE,
        "levellist": EMPTY,
        "linecolor": "flat",
        "fill": "off",
        "showtext": "off",
    }
    is_tight = can_be_solid = True
    floor: float | None = 0.0  # The z of the lines in space, or None for their own levels.

    def full_name(self, word: str) -> str:
        """The colour of the lines goes by three names."""
        is_color = word.lower() in ("color", "edgecolor")
        return "linecolor" if is_color else super().full_name(word)

    def measure(self) -> Array:
        """The extent of the grid and the levels."""
        x, y, z = grid_of(self)
        return extent_of(x=x, y=y, z=z if self.floor is None else self.floor, c=self["levellist"])

    def draw(self) -> list[Any]:
        """Draw the lines over the bands."""
        x, y, z = grid_of(self)
        levels, color, bands = np.unique(self["levellist"]), self["linecolor"], []
        colors = self.parent.colored(levels)
        place = {"offset": self.floor} if self.parent.is_solid else {}
        if self["fill"] == "on" and np.isfinite(z).any():
            tops = np.append(levels, max(np.nanmax(z), levels[-1]) + 1)
            bands = [self.axes.contourf(x, y, z, tops, colors=colors, **place)]
        colors = colors if str(color) in ("flat", "auto") else [paint(color)]
        lines = self.axes.contour(x, y, z, levels, colors=colors, linestyles="solid", **place)
        lines.set(**self.stroke())
        if self["showtext"] == "on" and not self.parent.is_solid:
            lines.clabel(fontsize=8, colors="k", fmt="%.4g")
            for text in lines.labelTexts:
                self.claim(text)
        self.claim(lines)
        return [*bands, lines]

    def matrix(self) -> Array:
        """MATLAB's contour matrix: each line's level and number of points, then the points."""
        import contourpy

        tracer: Any = contourpy.contour_generator(*grid_of(self))
        parts = [
            np.vstack([[level, len(line)], line])
            for level in np.unique(self["levellist"])
            for line in tracer.lines(level)
        ]
        return np.vstack([np.empty((0, 2)), *parts]).T


class Image(Chart):
    """Pixels: RGB, or values that are scaled to the colour map or index it."""

    type = "image"
    defaults: ClassVar[Properties] = Chart.defaults | {
        "xdata": EMPTY,
        "ydata": EMPTY,
        "cdata": EMPTY,
        "cdatamapping": "direct",
        "alphadata": row(1),
    }
    in_legend = False
    is_tight = True

    def centres(self, letter: str) -> Array:
        """The centres of the first and last pixels along x or y."""
        count, given = self["cdata"].shape["yx".index(letter)], flat(self[f"{letter}data"])
        first = given[0] if given.size else 1
        return given[[0, -1]] if given.size > 1 else np.array([first, first + count - 1], float)

    def edges(self, letter: str) -> Array:
        """The outer edges of those pixels."""
        first, last = self.centres(letter)
        half = (last - first) / max(self["cdata"].shape["yx".index(letter)] - 1, 1) / 2 or 0.5
        return np.array([first - half, last + half])

    def measure(self) -> Array:
        """The extent of the pixels, and of their values if those are scaled."""
        is_scaled = self["cdatamapping"] == "scaled" and self["cdata"].ndim == 2
        shades = doubles(self["cdata"]) if is_scaled else EMPTY
        return extent_of(x=self.edges("x"), y=self.edges("y"), c=shades)

    def draw(self) -> list[Any]:
        """Draw the pixels. Integers count from 0 to their greatest, doubles from 1 or up to 1."""
        from matplotlib.image import AxesImage

        pixels, dtype = doubles(self["cdata"]), self["cdata"].dtype
        if self.parent.is_solid or pixels.shape[2:] not in ((), (3,)):
            raise UnsupportedError("An image must be a matrix or an RGB array, in flat axes.")
        if not pixels.size:
            return []
        if pixels.ndim == 3:
            colors = np.clip(pixels / (np.iinfo(dtype).max if dtype.kind in "iu" else 1), 0, 1)
        elif self["cdatamapping"] == "scaled":
            colors = self.parent.colored(pixels.T).reshape(*pixels.shape, 3)
        else:
            table = self.parent.get("colormap")
            places = np.nan_to_num(pixels) - (1 if dtype.kind == "f" else 0)
            colors = table[np.clip(places, 0, len(table) - 1).astype(int)]
        opacity = np.clip(self["alphadata"], 0, 1)
        if opacity.shape not in ((1, 1), pixels.shape[:2]):
            raise ValueError("AlphaData must be one number, or one for each pixel.")
        made = AxesImage(self.axes, origin="lower", extent=(*self.edges("x"), *self.edges("y")))
        made.set_data(np.dstack([colors, np.broadcast_to(opacity, pixels.shape[:2])]))
        return [self.axes.add_image(made)]

    def get(self, name: str) -> Any:
        """Without x and y, pixels are numbered from 1."""
        if name in ("xdata", "ydata") and not self[name].size:
            return row(self.centres(name[0]))
        return super().get(name)
