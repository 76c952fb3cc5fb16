"""Surfaces, contours and images."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab.conversions import UnsupportedError, choice, doubles, flat, is_graphics
from nntoolbox.matlab.graphics import curves, grids, rulers
from nntoolbox.matlab.graphics.charts import spec_and_options
from nntoolbox.matlab.graphics.figures import (
    current_frame,
    new_plot,
    on_axes,
)
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.nodes import Properties, data_and_options, pairs_of
from nntoolbox.matlab.graphics.styles import color_map
from nntoolbox.matlab.graphics.windows import node_of, nodes_of
from nntoolbox.plots.canvas import LARGEST

MESH: Properties = {"facecolor": "w", "edgecolor": "flat"}
FIXED: Properties = {"xlimmode": "manual", "ylimmode": "manual"}


def _grid(data: Sequence[Any]) -> Properties:
    """The data of a surface, from ``(Z)`` or ``(x, y, Z)``."""
    if len(data) not in (1, 3):
        raise UnsupportedError("A surface takes (Z) or (X, Y, Z); other forms are not supported.")
    z = doubles(data[-1])
    x, y = data[:2] if len(data) == 3 else (np.arange(1, n + 1) for n in z.shape[1::-1])
    return {"xdata": x, "ydata": y, "zdata": z}


def _surface(arguments: Sequence[Any], style: Properties, *, has_contours: bool = False) -> Any:
    data, options = data_and_options(arguments)
    colors = {"cdata": data.pop()} if len(data) in (2, 4) else {}
    frame = new_plot(solid=True)
    made = grids.Surface(frame).set(_grid(data) | colors | style | pairs_of(options))
    if not frame.is_held:
        frame.set({"xgrid": "on", "ygrid": "on", "zgrid": "on"})
    if has_contours:
        _contour(frame, data, floor=frame.limits("z")[0])
    return made


@on_axes
def surf(*arguments: Any) -> Any:
    """Draw a coloured surface."""
    return _surface(arguments, {})


@on_axes
def surfc(*arguments: Any) -> Any:
    """As `surf`, with contours beneath."""
    return _surface(arguments, {}, has_contours=True)


@on_axes(also="meshz waterfall")
def mesh(*arguments: Any) -> Any:
    """Draw a surface as a net of coloured lines."""
    return _surface(arguments, MESH)


@on_axes
def meshc(*arguments: Any) -> Any:
    """As `mesh`, with contours beneath."""
    return _surface(arguments, MESH, has_contours=True)


@on_axes
def pcolor(*data: Any) -> Any:
    """Colour the cells of a grid."""
    grid, frame = _grid(data), new_plot()
    node = grids.Surface(frame)
    node.is_tight = True
    node.set(grid | {"cdata": grid["zdata"], "zdata": np.zeros(grid["zdata"].shape)})
    frame.set({} if frame.is_held else FIXED)
    return node.handle


def _levels(z: Array, asked: Array, *, is_filled: bool) -> Array:
    """The levels given, so many evenly spaced ones, or else round ones."""
    finite = z[abs(z) < LARGEST]
    low, high = (finite.min(), finite.max()) if finite.size else (0, 0)
    if asked.size > 1 or (asked.size and (asked[0] < 1 or asked[0] % 1)):
        return np.unique(asked)
    if low == high:
        return np.array([low])
    if asked.size:
        levels = np.linspace(low, high, int(asked[0]) + 2)[1:-1]
    else:
        step = rulers.round_step(0, high - low, 15)
        first, last = rulers.multiples_around(low, high, step)
        levels = np.array([rulers.tidy(k * step) for k in np.arange(first + 1, last)])
    return np.append(low, levels) if is_filled else levels


def _contour(
    frame: Frame, arguments: Sequence[Any], *, floor: float | None = 0.0, is_filled: bool = False
) -> grids.Contour:
    data, rest = data_and_options(arguments)
    asked = flat(data.pop() if len(data) in (2, 4) else [])
    grid, node = _grid(data), grids.Contour(frame)
    node.floor = floor
    levels = {"levellist": _levels(grid["zdata"], asked, is_filled=is_filled)}
    style = {"fill": "on", "linecolor": "k"} if is_filled else {}
    node.set(grid | levels | style | spec_and_options(rest))
    return node


def _contour_outputs(node: grids.Contour, nargout: int) -> Any:
    return (node.matrix(), node.handle) if nargout > 1 else node.matrix() if nargout else None


@on_axes
def contour(*arguments: Any, nargout: int = 1) -> Any:
    """Draw contours. The outputs are the contour matrix and the handle."""
    return _contour_outputs(_contour(new_plot(), arguments), nargout)


@on_axes
def contourf(*arguments: Any, nargout: int = 1) -> Any:
    """As `contour`, with the bands between the lines filled."""
    return _contour_outputs(_contour(new_plot(), arguments, is_filled=True), nargout)


@on_axes
def contour3(*arguments: Any, nargout: int = 1) -> Any:
    """As `contour`, with each line at its height."""
    return _contour_outputs(_contour(new_plot(solid=True), arguments, floor=None), nargout)


@on_axes
def clabel(matrix: Any, handle: Any = None, *options: Any) -> None:
    """Write the levels on the contours given, or else on the latest."""
    drawn = nodes_of(handle) if is_graphics(handle) else _of_type("contour")[-1:]
    for node in drawn:
        node.set({"showtext": "on"})


def _of_type(*types: str) -> list[curves.Chart]:
    return [chart for chart in current_frame().children() if chart.type in types]


def _image(data: Sequence[Any], style: Properties) -> Any:
    if len(data) not in (0, 1, 3):
        raise ValueError("An image takes (C) or (x, y, C).")
    frame = new_plot() if data else current_frame()
    names = ("xdata", "ydata", "cdata")[3 - len(data) :]
    made = grids.Image(frame).set(dict(zip(names, data, strict=True)) | style)
    if data and not frame.is_held:
        frame.set({"ydir": "reverse"} | FIXED)
    return made


@on_axes
def image(*arguments: Any) -> Any:
    """Show an RGB array, or a matrix of positions in the colour map: ``image(x, y, C)``."""
    data, options = data_and_options(arguments)
    return _image(data, pairs_of(options))


@on_axes
def imagesc(*arguments: Any) -> Any:
    """Show a matrix, with its range, or the one given last, spread over the colour map."""
    data, options = data_and_options(arguments)
    limits = {"clim": data.pop()} if len(data) in (2, 4) else {}
    made = _image(data, {"cdatamapping": "scaled"} | pairs_of(options))
    node_of(made).parent.set(limits)
    return made


@on_axes
def imshow(pixels: Any, *arguments: Any) -> Any:
    """Show a picture without axes: in grey over a range of values, in a map's colours, or RGB."""
    given, options = data_and_options(arguments)
    dtype = as_array(pixels).dtype
    scale = doubles(given[0] if given else [0, np.iinfo(dtype).max if dtype.kind in "iu" else 1])
    is_indexed = scale.size > 2
    made = _image([pixels], {"cdatamapping": "direct" if is_indexed else "scaled"})
    node_of(made).set(pairs_of(options))
    style = {"colormap": scale if is_indexed else color_map("gray", 256), "ydir": "reverse"}
    style |= {"clim": scale} if scale.size == 2 else {}
    node_of(made).parent.set(style | {"visible": "off", "dataaspectratio": [1, 1, 1]})
    return made


@on_axes
def quiver(*arguments: Any) -> Any:
    """Draw an arrow at each point: ``(u, v)`` or ``(x, y, u, v)``, then a scale and a style."""
    data, rest = data_and_options(arguments)
    style = {"autoscalefactor": data.pop()} if len(data) % 2 else {}
    x, y, u = _grid(data[:-1]).values()
    if flat(x).size != u.size:
        x, y = np.meshgrid(flat(x), flat(y))
    names = ("xdata", "ydata", "udata", "vdata")
    arrows = dict(zip(names, map(flat, (x, y, u, data[-1])), strict=True))
    if len({values.size for values in arrows.values()}) > 1:
        raise ValueError("The X, Y, U and V of quiver must be of one size.")
    frame = new_plot()
    return curves.Quiver(frame).set(
        arrows | {"color": frame.next_color()} | style | spec_and_options(rest)
    )


@on_axes
def shading(kind: Any) -> None:
    """Hide the edges of surfaces, unless `kind` is ``'faceted'``."""
    kind = choice("shading", kind, "flat", "interp", "faceted")
    faces = {"facecolor": "flat", "edgecolor": "k"} if kind == "faceted" else {"facecolor": kind}
    for surface in _of_type("surface"):
        if isinstance(surface["facecolor"], str):  # A mesh has white faces, and only its edges.
            surface.set({"edgecolor": "none"} | faces)


@on_axes
def alpha(first: Any, second: Any = None) -> None:
    """Make the charts given, or else all of the axes' that have an inside, transparent."""
    opacity = first if second is None else second
    for chart in current_frame().children() if second is None else nodes_of(first):
        names = {"facealpha", "markerfacealpha", "alphadata"} & set(chart.defaults)
        chart.set(dict.fromkeys(names, opacity))
