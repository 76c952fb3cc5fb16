"""Lines, points and bars. Each clears the axes first, unless they are held."""

import functools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab.calling import feval
from nntoolbox.matlab.graphics.figures import (
    drawing,
    gca,
    handles,
    hold,
    ishold,
    new_plot,
    on_axes,
    pyplot,
)
from nntoolbox.matlab.graphics.properties import IGNORED, full_name, label_text, read_color, styled
from nntoolbox.matlab.statistics import counts_and_centres
from nntoolbox.matlab.values import Function, choice, doubles, flat, is_text, text_rows
from nntoolbox.plots import lines, maps, vectors

MOST_BAR_TICKS = 15


def data_and_options(arguments: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    """The data that come first, and everything from the first text on."""
    count = next((k for k, value in enumerate(arguments) if is_text(value)), len(arguments))
    return list(arguments[:count]), list(arguments[count:])


def _spec(text: str) -> str:
    """A line style may spell its colour out, as in 'red*'."""
    names = "red|green|blue|cyan|magenta|yellow|white"
    return re.sub(names, lambda name: name[0][0], text.replace("black", "k"))


def _drawn(axes: Any, arguments: Sequence[Any]) -> list[Any]:
    """Draw as `plot` does, with MATLAB's hollow markers."""
    is_name = [
        isinstance(a, str) and full_name(a) in {*lines.PROPERTIES, *IGNORED} for a in arguments
    ]
    count = is_name.index(True) if any(is_name) else len(arguments)
    made = lines.plot(
        *(_spec(a) if isinstance(a, str) else doubles(a) for a in arguments[:count]), ax=axes
    )
    for curve in made:
        curve.set_markerfacecolor("auto" if curve.get_marker() == "." else "none")
    styled(made, arguments[count:])
    return made


@on_axes
def plot(*arguments: Any) -> Any:
    """Draw lines, as the toolbox's `plot` does."""
    return handles(_drawn(new_plot(), arguments))


drawing(plot, "comet")


def _clearing(layer: Function) -> None:
    """The toolbox's plots only add to the axes. In MATLAB, these start afresh unless held."""

    @functools.wraps(layer)
    def draw(*arguments: Any) -> Any:
        new_plot()
        return layer(*arguments)

    drawing(draw)


for _layer in (vectors.plotpv, vectors.plotv, vectors.plotvec, maps.plotsom):
    _clearing(_layer)


def _logarithmic(name: str, **scales: str) -> None:
    def draw(*arguments: Any) -> Any:
        made = plot(*arguments)
        gca().set(**scales)
        return made

    draw.__name__, draw.__doc__ = name, "As `plot`, on a logarithmic scale."
    on_axes(draw)


_logarithmic("semilogx", xscale="log")
_logarithmic("semilogy", yscale="log")
_logarithmic("loglog", xscale="log", yscale="log")


@on_axes
def line(*arguments: Any) -> Any:
    """Add lines, whether or not the axes are held."""
    if arguments and is_text(arguments[0]):
        return styled(_drawn(gca(), [np.nan, np.nan]), arguments)
    x, y, *options = arguments
    if not options or is_text(options[0]):
        return styled(_drawn(gca(), [x, y]), options)
    was_held = ishold()
    hold("on")
    made = plot3(x, y, *options)
    hold("on" if was_held else "off")
    return made


def _ruler(name: str, method: str) -> None:
    def draw(place: Any, *options: Any) -> Any:
        is_spec = options and len(options[0]) < 4
        spec, options = (options[:1], options[1:]) if is_spec else (("k",), options)
        options = ("displayname",) * (len(options) % 2) + options
        [model] = _drawn(gca(), [np.nan, np.nan, *spec])
        model.remove()
        style = {"color": model.get_color(), "linestyle": model.get_linestyle()}
        made = [getattr(gca(), method)(value, **style) for value in flat(place)]
        return styled(made, options)

    draw.__name__, draw.__doc__ = name, "Add a straight line across the axes."
    on_axes(draw)


_ruler("xline", "axvline")
_ruler("yline", "axhline")


@on_axes
def stairs(*arguments: Any) -> Any:
    """As `plot`, in steps."""
    made = _drawn(new_plot(), arguments)
    for curve in made:
        curve.set_drawstyle("steps-post")
    return handles(made)


@on_axes
def stem(*arguments: Any) -> Any:
    """Draw a marker on a stalk for each value."""
    kept = [a for a in arguments if not (isinstance(a, str) and a.startswith("fill"))]
    made = _drawn(new_plot(), kept)
    for heads in made:
        x, y = heads.get_data()
        gca().vlines(x, 0, y, color=heads.get_color(), linewidth=0.8, label="_nolegend_")
        heads.set_linestyle("none")
        heads.set_marker("o" if heads.get_marker() in ("None", "") else heads.get_marker())
        heads.set_markerfacecolor(heads.get_color() if len(kept) < len(arguments) else "none")
    return handles(made)


@on_axes
def plot3(*arguments: Any) -> Any:
    """Draw lines in space: ``plot3(x, y, z, spec, ..)``."""
    axes, made, rest = new_plot(solid=True), [], list(arguments)
    while len(data_and_options(rest)[0]) >= 3:
        (x, y, z), rest = map(doubles, rest[:3]), rest[3:]
        is_spec = rest and is_text(rest[0]) and len(rest[0]) < 5
        spec = [rest.pop(0)] if is_spec else []
        for coordinates in zip(*_series(x, y, z), strict=True):
            [curve] = _drawn(axes, [*coordinates[:2], *spec])
            curve.set_data_3d(*coordinates)
            axes.auto_scale_xyz(*coordinates, had_data=len(axes.lines) + len(axes.collections) > 1)
            made.append(curve)
    return styled(made, rest)


@on_axes
def stem3(x: Any, y: Any, z: Any, *options: Any) -> Any:
    """Draw a marker on a stalk for each point in space."""
    heads = plot3(flat(x), flat(y), flat(z), *(options or ["o"]))
    heads.set_linestyle("none")
    stalks = (np.vstack([flat(a), flat(b)]) for a, b in ((x, x), (y, y), (0 * flat(z), z)))
    line(*stalks, "color", heads.get_color())
    return heads


def _series(*arrays: Array) -> Sequence[Array]:
    """One row for each line: matrices give their columns, unless only their rows fit a vector."""
    length = next((array.size for array in arrays if 1 in array.shape), len(arrays[0]))
    rows = [array.T if len(array) == length else array for array in arrays]
    if any(row.shape[1] != length for row in rows):
        raise ValueError(
            f"The sizes {', '.join(dimensions(a.shape) for a in arrays)} do not agree."
        )
    return np.broadcast_arrays(*rows)


def _scatter(axes: Any, points: Sequence[Any], arguments: Sequence[Any]) -> Any:
    rest = list(arguments)
    area = flat(rest.pop(0)) if rest and not is_text(rest[0]) else np.empty(0)
    style: dict[str, Any] = {"s": area if area.size else 36}
    if rest and not is_text(rest[0]):
        colors = doubles(rest.pop(0))
        style["c"] = colors if colors.shape[1] == 3 and colors.max() <= 1 else colors.ravel()
    filled = False
    while rest and (len(rest[0]) < 4 or rest[0] in ("fill", "filled") or len(rest) == 1):
        word = rest.pop(0)
        filled |= word.startswith("fill")
        if not word.startswith("fill"):
            [model] = _drawn(axes, [np.nan, np.nan, word])
            model.remove()
            style |= {"color": model.get_color()} if set(word) & set("rgbcmykw") else {}
            style |= {"marker": model.get_marker()} if model.get_marker() != "None" else {}
    dots = axes.scatter(*map(flat, points), **style)
    if not filled and style.get("marker", "o") in "osd^v<>ph" and dots.get_array() is None:
        dots.set(edgecolor=dots.get_facecolor(), facecolor="none")
    return styled([dots], rest)


@on_axes
def scatter(x: Any, y: Any, *arguments: Any) -> Any:
    """Draw points, with an area, a colour, a marker and ``'filled'`` if given."""
    return _scatter(new_plot(), [x, y], arguments)


@on_axes
def scatter3(x: Any, y: Any, z: Any, *arguments: Any) -> Any:
    """As `scatter`, in space."""
    return _scatter(new_plot(solid=True), [x, y, z], arguments)


def _bars(arguments: Sequence[Any], *, upright: bool) -> Any:
    data, rest = data_and_options(arguments)
    width = (
        flat(data.pop())[0]
        if len(data) > 1 and flat(data[-1]).size == 1 < flat(data[0]).size
        else 0.8
    )
    heights = doubles(data[-1])
    heights = heights.T if len(heights) == 1 else heights
    x = flat(data[0]) if len(data) > 1 else np.arange(1.0, len(heights) + 1)
    word = rest.pop(0) if len(rest) % 2 else "grouped"
    stacked, grouped = word.startswith("stack"), word.startswith("group")
    room = width * (np.diff(np.sort(x)).min() if len(x) > 1 else 1)
    count, axes, made = 1 if stacked else heights.shape[1], new_plot(), []
    draw, axis = (axes.bar, axes.xaxis) if upright else (axes.barh, axes.yaxis)
    for k, column in enumerate(heights.T):
        shift = 0 if stacked else (k - (count - 1) / 2) * room / count
        base = heights[:, :k].sum(1) if stacked else 0
        color = None if stacked or grouped else read_color(word)
        made += draw(x + shift, column, room / count, base, color=color, edgecolor="k", lw=0.5)
    if len(x) <= MOST_BAR_TICKS and not (x % 1).any():
        axis.set_ticks(x)
    return styled(made, rest)


@on_axes
def bar(*arguments: Any) -> Any:
    """Draw bars: ``bar(y)`` or ``bar(x, y)``, then a width, a colour or ``'stacked'``."""
    return _bars(arguments, upright=True)


@on_axes
def barh(*arguments: Any) -> Any:
    """As `bar`, lying down."""
    return _bars(arguments, upright=False)


@on_axes
def hist(values: Any, bins: Any = 10, *, nargout: int = 1) -> Any:
    """The counts and centres of a histogram. With ``nargout=0`` it is drawn."""
    counts, centres = (row[None].astype(float) for row in counts_and_centres(values, bins))
    return bar(centres, counts, 1) if not nargout else counts if nargout == 1 else (counts, centres)


@on_axes
def histogram(values: Any, *arguments: Any) -> Any:
    """Draw a histogram, with a number of bins or their edges if given."""
    bins, options = data_and_options(arguments)
    edges = "auto" if not bins else int(bins[0]) if flat(bins[0]).size == 1 else flat(bins[0])
    return styled(new_plot().hist(flat(values), edges, edgecolor="k", alpha=0.6)[2], options)


@on_axes
def fill(x: Any, y: Any, color: Any, *options: Any) -> Any:
    """Draw a filled polygon."""
    new_plot()
    return patch(x, y, color, *options)


@on_axes
def errorbar(*arguments: Any) -> Any:
    """Draw a line with a bar at each point: ``(y, e)``, ``(x, y, e)`` or ``(x, y, down, up)``."""
    data, options = data_and_options(arguments)
    count = min(len(data) - 1, 2)
    [curve] = _drawn(new_plot(), [*map(flat, data[:count]), *options])
    x, y = curve.get_data()
    low, high = y - flat(data[count]), y + flat(data[-1])
    gca().vlines(x, low, high, color=curve.get_color(), label="_nolegend_")
    return curve


@on_axes
def pie(shares: Any, labels: Any = None) -> Any:
    """Draw a pie chart."""
    names = None if labels is None else list(map(label_text, labels))
    return handles(
        new_plot().pie(flat(shares), labels=names, autopct=None if names else "%.0f%%")[0]
    )


@on_axes
def fplot(function: Any, limits: Any = (-5, 5), *options: Any) -> Any:
    """Draw a function of one number between two limits."""
    x = np.linspace(flat(limits)[0], flat(limits)[1], 201)
    return plot(x, np.array([flat(feval(function, place)) for place in x.tolist()]), *options)


@on_axes
def ezplot(function: Any, limits: Any = (-2 * np.pi, 2 * np.pi)) -> Any:
    """Draw a function of one number, or the curve on which a function of two is zero."""
    if getattr(getattr(function, "__code__", None), "co_argcount", 1) != 2:
        return fplot(function, flat(limits)[:2])
    x, y = (np.linspace(low, high, 61) for low, high in (flat(limits)[:2], flat(limits)[-2:]))
    z = [[function(a, b) for a in x.tolist()] for b in y.tolist()]
    return new_plot().contour(x, y, z, [0], colors="C0")


@on_axes
def polar(angles: Any, radii: Any, *options: Any) -> Any:
    """Draw a line from angles and radii, on plain axes of equal scale."""
    angles, radii = doubles(angles), doubles(radii)
    made = plot(radii * np.cos(angles), radii * np.sin(angles), *options)
    gca().set_aspect("equal")
    return made


@on_axes
def spy(matrix: Any, *options: Any) -> None:
    """Mark the elements that are not zero."""
    rows, columns = np.nonzero(doubles(matrix))
    plot(columns + 1, rows + 1, *(options or ["."]))
    height, width = doubles(matrix).shape
    gca().set(xlim=(0, width + 1), ylim=(height + 1, 0), aspect="equal")


@on_axes
def patch(x: Any, y: Any, color: Any, *options: Any) -> Any:
    """Add a filled polygon, whether or not the axes are held."""
    return styled(gca().fill(flat(x), flat(y), facecolor=read_color(color), edgecolor="k"), options)


@on_axes
def rectangle(name: Any, position: Any, *options: Any) -> Any:
    """Add a rectangle: ``rectangle('Position', [x y width height])``."""
    choice("rectangle", name, "position")
    x, y, width, height = flat(position)
    return patch([x, x + width, x + width, x], [y, y, y + height, y + height], "none", *options)


@on_axes
def area(*arguments: Any) -> Any:
    """Draw a line, and fill the space down to zero."""
    data, options = data_and_options(arguments)
    [curve] = _drawn(new_plot(), data)
    return styled([gca().fill_between(*curve.get_data(), color=curve.get_color())], options)


@on_axes
def gscatter(x: Any, y: Any, groups: Any, colors: Any = "", markers: Any = ".") -> Any:
    """Draw each group of points in its own colour and marker."""
    axes, made = new_plot(), []
    labels = np.array(text_rows(groups)) if as_array(groups).dtype == object else flat(groups)
    for k, label in enumerate(
        dict.fromkeys(labels) if labels.dtype.kind == "U" else np.unique(labels)
    ):
        spec = "".join(letters[k % len(letters)] for letters in (colors, markers) if letters)
        made += _drawn(axes, [flat(x)[labels == label], flat(y)[labels == label], spec])
        made[-1].set_label(label_text(label))
    axes.legend()
    return handles(made)


@on_axes
def plotyy(x1: Any, y1: Any, x2: Any, y2: Any, kind: Any = "plot", *, nargout: int = 1) -> Any:
    """Draw two lines with a y axis each. The outputs are both axes, and each line."""
    choice("plotyy", kind, "plot")
    left = new_plot()
    first, right = _drawn(left, [x1, y1]), left.twinx()
    made = (
        handles([left, right]),
        handles(first),
        handles(_drawn(right, [x2, y2, "color", "tab:orange"])),
    )
    pyplot().sca(left)
    return made[:nargout] if nargout > 1 else made[0]
