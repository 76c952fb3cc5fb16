"""Surfaces, contours and pictures. Each clears the axes first, unless they are held."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab.graphics.charts import data_and_options
from nntoolbox.matlab.graphics.figures import drawing, gca, gcf, new_plot, on_axes, pyplot
from nntoolbox.matlab.graphics.properties import read_color, styled
from nntoolbox.matlab.values import Function, UnsupportedError, doubles, flat

IMAGE_COLORS = 64  # The length of a colour map in the releases that these scripts come from.


def _grid(data: Sequence[Any]) -> Sequence[Array]:
    """X, Y and Z as matrices, from ``(Z)`` or ``(x, y, Z)``."""
    if len(data) not in (1, 3):
        raise UnsupportedError("A surface takes (Z) or (X, Y, Z); other forms are not supported.")
    z = doubles(data[-1])
    x, y = (
        map(doubles, data[:2]) if len(data) == 3 else (np.arange(1.0, n + 1) for n in z.shape[::-1])
    )
    if x.shape != z.shape or y.shape != z.shape:
        if (y.size, x.size) != z.shape:
            raise ValueError(f"X and Y do not fit Z, which is {dimensions(z.shape)}.")
        x, y = np.meshgrid(x, y)
    return x, y, z


def _colors() -> Any:
    return getattr(gcf(), "color_map", "viridis")


@on_axes
def surf(*arguments: Any) -> Any:
    """Draw a coloured surface."""
    data, options = data_and_options(arguments)
    style = {"cmap": _colors()}
    if len(data) in (2, 4):  # The last gives the colours.
        shades = doubles(data.pop())
        scaled = (shades - shades.min()) / (np.ptp(shades) or 1)
        style = {"facecolors": pyplot().get_cmap(_colors())(scaled), "shade": False}
    made = new_plot(solid=True).plot_surface(*_grid(data), edgecolor="k", lw=0.3, **style)
    return styled([made], options)


@on_axes
def mesh(*arguments: Any) -> Any:
    """Draw a surface as a net of lines."""
    data, options = data_and_options(arguments)
    data = data[:-1] if len(data) in (2, 4) else data  # The lines here are all of one colour.
    axes = new_plot(solid=True)
    return styled(
        [axes.plot_surface(*_grid(data), color="w", edgecolor="C0", lw=0.4, shade=False)], options
    )


drawing(mesh, "meshz")
drawing(mesh, "waterfall")


def _contours(name: str, method: str, *, solid: bool = False) -> None:
    def draw(*arguments: Any, nargout: int = 1) -> Any:
        data, rest = data_and_options(arguments)
        levels = flat(data.pop()) if len(data) in (2, 4) else np.array([8.0])
        is_count = levels.size == 1 and levels[0] >= 1 and levels[0] % 1 == 0
        style = (
            {"colors": [read_color(rest.pop(0).strip("-:."))]}
            if len(rest) % 2
            else {"cmap": _colors()}
        )
        made = getattr(new_plot(solid=solid), method)(
            *_grid(data), int(levels[0]) if is_count else np.unique(levels), **style
        )
        return (made, made) if nargout > 1 else styled([made], rest)

    draw.__name__, draw.__doc__ = name, "Draw contours. Both outputs are their handle."
    on_axes(draw)


_contours("contour", "contour")
_contours("contourf", "contourf")
_contours("contour3", "contour", solid=True)


@on_axes
def clabel(contours: Any, handle: Any = None) -> None:
    """Write the levels on contours."""
    gca().clabel(contours)


def _edges(centres: Array, count: int) -> tuple[float, float]:
    half = (centres[-1] - centres[0]) / max(count - 1, 1) / 2 or 0.5
    return centres[0] - half, centres[-1] + half


def _picture(data: Sequence[Any], **style: Any) -> Any:
    pixels = as_array(data[-1])
    rows, columns = pixels.shape[:2]
    x, y = data[:2] if len(data) == 3 else ([1, columns], [1, rows])
    (left, right), (top, bottom) = _edges(flat(x), columns), _edges(flat(y), rows)
    axes = new_plot()
    upright = axes.has_data() and not axes.yaxis_inverted()
    pixels = pixels if pixels.dtype == np.uint8 else doubles(pixels)
    made = axes.imshow(pixels, extent=(left, right, bottom, top), **{"aspect": "auto"} | style)
    axes.yaxis.set_inverted(not upright)
    return made


@on_axes
def image(*data: Any) -> Any:
    """Show an RGB array, or a matrix of positions in the colour map: ``image(x, y, C)``."""
    count = getattr(_colors(), "N", IMAGE_COLORS)
    return _picture(data, cmap=_colors(), vmin=0.5, vmax=count + 0.5, gid="indexed")


@on_axes
def imagesc(*data: Any) -> Any:
    """Show a matrix, with its range, or the one given last, spread over the colour map."""
    low, high = flat(data[-1]) if len(data) in (2, 4) else (None, None)
    return _picture(data[: len(data) - (low is not None)], cmap=_colors(), vmin=low, vmax=high)


@on_axes
def imshow(pixels: Any, *arguments: Any) -> Any:
    """Show a picture in grey or in colour, without axes."""
    [limits], options = (
        (arguments[:1], arguments[1:]) if len(arguments) % 2 else ([None], arguments)
    )
    full_range = (0, 255 if as_array(pixels).dtype == np.uint8 else 1)
    low, high = (
        full_range if limits is None else flat(limits) if flat(limits).size else (None, None)
    )
    made = _picture([pixels], cmap="gray", vmin=low, vmax=high, aspect="equal")
    gca().axis("off")
    return styled([made], options)


@on_axes
def pcolor(*data: Any) -> Any:
    """Colour the cells of a grid."""
    x, y, z = _grid(data)
    return new_plot().pcolormesh(x, y, z[:-1, :-1], cmap=_colors(), edgecolor="k", lw=0.3)


@on_axes
def quiver(*arguments: Any) -> Any:
    """Draw an arrow at each point: ``(u, v)`` or ``(x, y, u, v)``, then a scale and a colour."""
    data, rest = data_and_options(arguments)
    is_unscaled = len(data) % 2 and not flat(data.pop())[0]
    style = {"angles": "xy", "scale_units": "xy", "scale": 1} if is_unscaled else {}
    color = read_color(rest.pop(0)) if len(rest) % 2 else "C0"
    made = new_plot().quiver(*_grid(data[:-1]), doubles(data[-1]), color=color, **style)
    return styled([made], rest)


def _with_contours(name: str, surface: Function) -> None:
    def draw(*data: Any) -> Any:
        made = surface(*data)
        gca().contour(*_grid(data), offset=gca().get_zlim()[0], cmap=_colors())
        return made

    draw.__name__, draw.__doc__ = name, "Draw a surface with its contours beneath."
    on_axes(draw)


_with_contours("meshc", mesh)
_with_contours("surfc", surf)


@on_axes
def alpha(opacity: Any) -> None:
    """Make the surfaces and patches of the axes transparent."""
    styled([*gca().collections, *gca().patches], ["facealpha", opacity])


@on_axes
def caxis(limits: Any) -> None:
    """Set the values that the ends of the colour map stand for."""
    for artist in (*gca().images, *gca().collections):
        artist.set_clim(*flat(limits))
