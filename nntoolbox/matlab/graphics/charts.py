"""Charts of lines and points. Each starts the axes afresh, unless they are held."""

import functools
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab.calling import feval
from nntoolbox.matlab.conversions import (
    Function,
    UnsupportedError,
    as_text,
    choice,
    doubles,
    flat,
    is_text,
)
from nntoolbox.matlab.graphics import curves, grids
from nntoolbox.matlab.graphics.figures import current_frame, drawing, new_plot, on_axes, select
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.legends import Legend
from nntoolbox.matlab.graphics.nodes import Properties, data_and_options, handles, pairs_of
from nntoolbox.matlab.graphics.styles import ORDER, color_map, line_spec, read_color
from nntoolbox.matlab.graphics.tex import lines_of
from nntoolbox.matlab.graphics.windows import node_of
from nntoolbox.matlab.registry import RECORDS
from nntoolbox.plots import maps, vectors

FILLED = ("fill", "filled")


def series(*data: Any) -> list[Sequence[Array]]:
    """The coordinates of each line: a matrix gives its columns, unless only its rows fit."""
    arrays = [doubles(values) for values in data]
    sizes = " and ".join(dimensions(array.shape) for array in arrays)
    if any(array.ndim > 2 for array in arrays):
        raise ValueError(f"Data to plot cannot have more than two dimensions, as {sizes} has.")
    if not any(array.size for array in arrays):
        return []
    length = min((array.size for array in arrays if 1 in array.shape), default=len(arrays[0]))
    rows = [array.T if len(array) == length else array for array in arrays]
    if any(each.shape[1] != length for each in rows) or len({len(r) for r in rows} - {1}) > 1:
        raise ValueError(f"The data to plot must be of one length, but they are {sizes}.")
    return list(zip(*np.broadcast_arrays(*rows), strict=True))


def take_spec(arguments: list[Any]) -> Properties:
    """Take a line style off the front of `arguments` if one is there, and give its properties."""
    spec = line_spec(arguments[0]) if arguments else None
    if spec is not None:
        del arguments[0]
    return spec or {}


def spec_and_options(arguments: Sequence[Any]) -> Properties:
    """The properties in a line style, if one comes first, and in the pairs after it."""
    rest = list(arguments)
    spec = take_spec(rest)
    if len(rest) % 2 and isinstance(rest[0], str):
        raise ValueError(
            f"{rest[0]!r} is not a line style such as 'r--o', or a property with its value."
        )
    return spec | pairs_of(rest)


def add_lines(
    frame: Frame, arguments: Sequence[Any], kind: type[curves.Line] = curves.Line, width: int = 2
) -> list[Any]:
    """Draw as `plot` does, or with a `width` of 3 as `plot3`, and give the handles."""
    rest, groups, made = list(arguments), [], []
    while rest and not is_text(rest[0]):
        data = data_and_options(rest[:width])[0]
        if width == 3 and len(data) < 3:
            raise ValueError("A line in space needs x, y and z.")
        del rest[: len(data)]
        groups.append((data, take_spec(rest)))
    options = spec_and_options(rest)
    for data, spec in groups:
        if kind is curves.Stem and spec.get("linestyle") == "none":
            del spec["linestyle"]  # A marker alone takes away a line, but not a stalk.
        for coordinates in series(*data):
            node = kind(frame)
            node.counts_x = len(data) == 1
            place = dict(
                zip(["ydata"] if node.counts_x else curves.DATA, coordinates, strict=False)
            )
            color = {} if "color" in spec else {"color": frame.next_color()}
            made.append(node.set(place | color | spec | options))
    return made


@on_axes(also="comet")
def plot(*arguments: Any) -> Any:
    """Draw lines: ``plot(y)``, ``plot(x, y)``, ``plot(x1, y1, 'r+', x2, y2, 'LineWidth', 2)``."""
    return handles(add_lines(new_plot(), arguments))


def _scaled_plot(arguments: Sequence[Any], **scales: str) -> Any:
    frame = new_plot()
    made = add_lines(frame, arguments)
    if not frame.is_held:  # As in MATLAB, held axes keep their scales.
        frame.set(scales)
    return handles(made)


@on_axes
def semilogx(*arguments: Any) -> Any:
    """As `plot`, with x on a logarithmic scale."""
    return _scaled_plot(arguments, xscale="log")


@on_axes
def semilogy(*arguments: Any) -> Any:
    """As `plot`, with y on a logarithmic scale."""
    return _scaled_plot(arguments, yscale="log")


@on_axes
def loglog(*arguments: Any) -> Any:
    """As `plot`, with both scales logarithmic."""
    return _scaled_plot(arguments, xscale="log", yscale="log")


@on_axes
def plot3(*arguments: Any) -> Any:
    """Draw lines in space: ``plot3(x, y, z, spec, ..)``."""
    return handles(add_lines(new_plot(solid=True), arguments, width=3))


@on_axes
def line(*arguments: Any) -> Any:
    """Add lines, whether or not the axes are held."""
    frame, (data, options) = current_frame(), data_and_options(arguments)
    if not data:
        return curves.Line(frame).set({"xdata": [0, 1], "ydata": [0, 1]} | pairs_of(options))
    frame.reshape(solid=frame.is_solid or (len(data) == 3 and bool(flat(data[2]).any())))
    index = frame["colororderindex"]
    made = add_lines(frame, arguments, width=max(len(data), 2))
    frame.values["colororderindex"] = index
    return handles(made)


def _constant_lines(letter: str, places: Any, arguments: Sequence[Any]) -> Any:
    rest = list(arguments)
    spec = take_spec(rest)
    labels = lines_of(rest.pop(0)) if len(rest) % 2 else [""]
    labels = labels if len(labels) == flat(places).size else ["\n".join(labels)] * flat(places).size
    made = []
    for place, label in zip(flat(places), labels, strict=True):
        node = curves.ConstantLine(current_frame())
        node.letter = letter
        made.append(node.set({"value": place, "label": label} | spec | pairs_of(rest)))
    return handles(made)


@on_axes
def xline(places: Any, *arguments: Any) -> Any:
    """Add an upright line across the axes, with a style and a label if given."""
    return _constant_lines("x", places, arguments)


@on_axes
def yline(places: Any, *arguments: Any) -> Any:
    """Add a level line across the axes, with a style and a label if given."""
    return _constant_lines("y", places, arguments)


@on_axes
def lsline() -> Any:
    """Add the least-squares line of each set of points that no line joins."""
    frame, made = current_frame(), []
    ends = frame.get("xlim")
    for chart in frame.children():
        if chart.type == "scatter" or (chart.type == "line" and chart["linestyle"] == "none"):
            points = chart.coordinates()[:2]
            x, y = points[:, np.isfinite(points).all(axis=0)]
            slope, offset = np.polyfit(x, y, 1)
            color = chart["color"] if chart.type == "line" else [0.75, 0.75, 0.75]
            made += add_lines(frame, [ends, slope * ends + offset, "color", color])
    return handles(made)


@on_axes
def stairs(*arguments: Any) -> Any:
    """As `plot`, in steps."""
    return handles(add_lines(new_plot(), arguments, curves.Stair))


def _without_filled(arguments: Sequence[Any]) -> tuple[list[Any], bool]:
    kept = [a for a in arguments if not (isinstance(a, str) and a.lower() in FILLED)]
    return kept, len(kept) < len(arguments)


def _stems(arguments: Sequence[Any], width: int) -> Any:
    kept, is_filled = _without_filled(arguments)
    kept += ["markerfacecolor", "auto"] if is_filled else []
    return handles(add_lines(new_plot(solid=width == 3), kept, curves.Stem, width))


@on_axes
def stem(*arguments: Any) -> Any:
    """Draw a marker on a stalk for each value."""
    return _stems(arguments, 2)


@on_axes
def stem3(x: Any, y: Any, z: Any, *options: Any) -> Any:
    """Draw a marker on a stalk for each point in space."""
    return _stems([flat(x), flat(y), flat(z), *options], 3)


@on_axes
def errorbar(*arguments: Any) -> Any:
    """Draw a line with a bar at each point: ``(y, e)``, ``(x, y, e)`` or ``(x, y, down, up)``."""
    data, rest = data_and_options(arguments)
    if not 2 <= len(data) <= 4:
        raise UnsupportedError("errorbar takes (y, e), (x, y, e) or (x, y, down, up).")
    count = min(len(data) - 1, 2)
    made = add_lines(new_plot(), [*data[:count], *rest], curves.ErrorBar)
    if len(made) != len(series(*data)):
        raise ValueError("errorbar needs an error for each value.")
    for handle, sizes in zip(made, series(*data), strict=True):
        node_of(handle).set({"ynegativedelta": sizes[count], "ypositivedelta": sizes[-1]})
    return handles(made)


def _scatter(points: Sequence[Any], arguments: Sequence[Any]) -> Any:
    if len({flat(values).size for values in points}) > 1:
        raise ValueError("The coordinates of scatter must be of one length.")
    rest, is_filled = _without_filled(arguments)
    frame = new_plot(solid=len(points) == 3)
    style: Properties = {}
    for name in "sizedata", "cdata":
        if rest and not is_text(rest[0]) and flat(value := rest.pop(0)).size:
            style[name] = doubles(value)
    while spec := take_spec(rest):
        style |= {"cdata": read_color(spec["color"])} if "color" in spec else {}
        style |= {"marker": spec["marker"]} if "marker" in spec else {}
    if "cdata" not in style:
        style["cdata"] = frame.next_color()
    if is_filled:
        style |= {"markerfacecolor": "flat", "markeredgecolor": "none"}
    data = dict(zip(curves.DATA, map(flat, points), strict=False))
    return curves.Scatter(frame).set(data | style | pairs_of(rest))


@on_axes
def scatter(x: Any, y: Any, *arguments: Any) -> Any:
    """Draw points, with an area, a colour, a marker and ``'filled'`` if given."""
    return _scatter([x, y], arguments)


@on_axes
def scatter3(x: Any, y: Any, z: Any, *arguments: Any) -> Any:
    """As `scatter`, in space."""
    return _scatter([x, y, z], arguments)


def groups_of(labels: Any, count: int) -> dict[str, Array]:
    """Which items are in each group. Numbers are sorted, and names come as they first appear."""
    names = np.array(lines_of(labels))
    if names.size != count:
        raise ValueError(f"There are {count} values, but {names.size} labels of their groups.")
    if is_text(labels) or as_array(labels).dtype == object:
        return {str(name): names == name for name in dict.fromkeys(names)}
    numbers = flat(labels)
    return {lines_of(n)[0]: numbers == n for n in np.unique(numbers[~np.isnan(numbers)])}


@on_axes
def gscatter(
    x: Any, y: Any, groups: Any, colors: Any = "", markers: Any = ".", sizes: Any = ()
) -> Any:
    """Draw each group of points in its own colour and marker."""
    [(x, y)] = series(flat(x), flat(y))
    frame, members, made = new_plot(), groups_of(groups, x.size), []
    colors = as_array(colors) if flat(colors).size else color_map("hsv", len(members))
    colors, markers = colors.ravel() if is_text(colors) else colors, as_text(markers) or "."
    for k, (name, inside) in enumerate(members.items()):
        marker = markers[k % len(markers)]
        size = flat(sizes)[k % flat(sizes).size] if flat(sizes).size else 15 if marker == "." else 6
        style = ["color", colors[k % len(colors)], "markersize", size, "displayname", name]
        made += add_lines(frame, [x[inside], y[inside], marker, *style])
    frame.legend = Legend(frame, [node_of(handle) for handle in made])
    frame.legend.apply({})
    return handles(made)


def _function(given: Any) -> Any:
    return RECORDS["inline"].function(given) if is_text(given) else given


@on_axes(calls_back=True)
def fplot(function: Any, *arguments: Any) -> Any:
    """Draw a function of one number between two limits, by default -5 and 5."""
    limits, rest = data_and_options(arguments)
    function, ends = _function(function), flat(limits[0] if limits else [-5, 5])
    x, frame = np.linspace(ends[0], ends[1], 501), new_plot()
    made = add_lines(frame, [x, np.array([flat(feval(function, at)) for at in x.tolist()]), *rest])
    if not frame.is_held:
        frame.set({"xlim": ends[:2]} | ({"ylim": ends[2:]} if ends.size == 4 else {}))
    return handles(made)


@on_axes(calls_back=True)
def ezplot(function: Any, limits: Any = (-2 * np.pi, 2 * np.pi)) -> Any:
    """Draw a function of one number, or the curve on which a function of two is zero."""
    function, ends = _function(function), flat(limits)
    parameters = inspect.signature(function).parameters.values()
    if sum(p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in parameters) != 2:
        return fplot(function, ends)
    x, y = np.linspace(ends[0], ends[1], 61), np.linspace(ends[-2], ends[-1], 61)
    z = [[flat(feval(function, a, b))[0] for a in x.tolist()] for b in y.tolist()]
    style = {"xdata": x, "ydata": y, "zdata": z, "levellist": 0, "linecolor": ORDER[0]}
    return grids.Contour(new_plot()).set(style)


@on_axes
def polar(angles: Any, radii: Any, *options: Any) -> Any:
    """Draw a line from angles and radii, on plain axes of equal scale."""
    frame, made = new_plot(), []
    for angle, radius in series(angles, radii):
        made += add_lines(frame, [radius * np.cos(angle), radius * np.sin(angle), *options])
    frame.set({"dataaspectratio": [1, 1, 1]})
    return handles(made)


@on_axes
def spy(matrix: Any, *options: Any) -> None:
    """Mark the elements that are not zero."""
    frame, (height, width) = new_plot(), doubles(matrix).shape
    rows, columns = np.nonzero(doubles(matrix))
    style = {"marker": ".", "linestyle": "none", "color": ORDER[0]} | spec_and_options(options)
    curves.Line(frame).set({"xdata": columns + 1, "ydata": rows + 1} | style)
    frame.set({"xlim": [0, width + 1], "ylim": [0, height + 1], "ydir": "reverse"})
    frame.set({"dataaspectratio": [1, 1, 1]})


def _both_sides(frame: Frame) -> Sequence[Frame]:
    """The axes with a second y axis, which they get now if they have none."""
    if len(frame.sides()) == 1:
        right = node_of(frame.axes.twinx())
        frame.right, right.left = right, frame
        right.reset()
        right.values |= {"nextplot": frame["nextplot"], "colororder": ORDER[1:]}
        right.set({"ycolor": ORDER[1]})
        frame.set({"ycolor": ORDER[0], "box": "on"})
    return frame.sides()


@on_axes
def yyaxis(side: Any) -> None:
    """Draw from now on against the y axis on the ``'left'`` or on the ``'right'``."""
    is_left = choice("yyaxis", side, "left", "right") == "left"
    select(_both_sides(current_frame())[0 if is_left else 1])


@on_axes(calls_back=True)
def plotyy(x1: Any, y1: Any, x2: Any, y2: Any, *kinds: Any, nargout: int = 1) -> Any:
    """Draw two charts with a y axis each. The outputs are both axes, and each chart."""
    left, right = _both_sides(new_plot())
    kinds = kinds or (plot,)
    first = feval(kinds[0], left.handle, x1, y1)
    made = (handles([left.handle, right.handle]), first, feval(kinds[-1], right.handle, x2, y2))
    right.is_kept = False
    select(left)
    return made[:nargout] if nargout > 1 else made[0]


def _starting_afresh(layer: Function) -> Function:
    """The toolbox's plots only add to the axes. In MATLAB, these start afresh unless held."""

    @functools.wraps(layer)
    def draw(*arguments: Any) -> Any:
        frame = new_plot()
        frame.axes.autoscale()
        made = layer(*arguments)
        if frame.axes in frame.parent.handle.axes:  # For three dimensions, it replaces them.
            frame.adopt()
        return made

    return draw


plotpv = drawing(_starting_afresh(vectors.plotpv))
plotv = drawing(_starting_afresh(vectors.plotv))
plotvec = drawing(_starting_afresh(vectors.plotvec))
plotsom = drawing(_starting_afresh(maps.plotsom))
