"""Charts of bars and filled shapes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array, as_array, as_value
from nntoolbox.matlab.conversions import UnsupportedError, choice, doubles, flat
from nntoolbox.matlab.graphics import curves, regions, texts
from nntoolbox.matlab.graphics.charts import add_lines, groups_of, series
from nntoolbox.matlab.graphics.figures import (
    clf,
    current_frame,
    drawing,
    new_plot,
    on_axes,
    subplot,
)
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.nodes import Properties, data_and_options, handles, pairs_of
from nntoolbox.matlab.graphics.styles import is_rgb, line_spec
from nntoolbox.matlab.graphics.tex import lines_of
from nntoolbox.matlab.statistics import counts_and_centres
from nntoolbox.plots.canvas import segments

MOST_COLUMNS = 16
LAYOUTS: dict[str, Properties] = {
    "grouped": {},
    "stacked": {"barlayout": "stacked"},
    "hist": {"barwidth": 1},
}


def _stack(frame: Frame, kind: type[regions.Area], data: Sequence[Any], style: Properties) -> Any:
    """Draw a series for each column of y, each knowing of the others."""
    columns = series(*data)
    peers = [kind(frame) for _ in columns]
    for node, (*x, y) in zip(peers, columns, strict=True):
        node.peers = peers
        place = {"xdata": x[0] if x else np.arange(1, y.size + 1), "ydata": y}
        color = {} if "facecolor" in style else {"facecolor": frame.next_color()}
        node.set(place | color | style)
    return handles([node.handle for node in peers])


def _bars(arguments: Sequence[Any], letter: str, kind: type[regions.Bar] = regions.Bar) -> Any:
    data, rest = data_and_options(arguments)
    style: Properties = {"horizontal": "on" if letter == "y" else "off"}
    ends_with_width = len(data) == 2 and flat(data[1]).size == 1 and flat(data[0]).size > 1
    if len(data) == 3 or ends_with_width:
        style["barwidth"] = data.pop()
    while rest and isinstance(rest[0], str):
        layout = next((name for name in LAYOUTS if name.startswith(rest[0].lower())), None)
        if color := (line_spec(rest[0]) or {}).get("color"):
            style["facecolor"] = color
        elif layout:
            style |= LAYOUTS[layout]
        else:
            break
        del rest[0]
    return _stack(new_plot(), kind, data, style | pairs_of(rest))


@on_axes
def bar(*arguments: Any) -> Any:
    """Draw bars: ``bar(y)`` or ``bar(x, y)``, then a width, a colour or ``'stacked'``."""
    return _bars(arguments, "x")


@on_axes
def barh(*arguments: Any) -> Any:
    """As `bar`, lying down."""
    return _bars(arguments, "y")


@on_axes
def hist(values: Any, bins: Any = 10, *, nargout: int = 1) -> Any:
    """The counts and centres of a histogram. With ``nargout=0`` it is drawn."""
    counts, centres = (each[None].astype(float) for each in counts_and_centres(values, bins))
    if not nargout:
        return _bars([centres, counts, 1], "x", regions.Bins)
    return counts if nargout == 1 else (counts, centres)


@on_axes
def histogram(values: Any, *arguments: Any) -> Any:
    """Draw a histogram, with a number of bins or their edges if given."""
    bins, options = data_and_options(arguments)
    frame = new_plot()
    style = {"data": flat(values), "facecolor": frame.next_color()}
    if bins:
        style["numbins" if flat(bins[0]).size == 1 else "binedges"] = bins[0]
    return regions.Histogram(frame).set(style | pairs_of(options))


@on_axes
def area(*arguments: Any) -> Any:
    """Fill the space under a line, or under each of a stack of them."""
    data, options = data_and_options(arguments)
    has_base = len(data) > 1 and flat(data[-1]).size == 1
    style = {"basevalue": data.pop()} if has_base else {}
    return _stack(new_plot(), regions.Area, data, style | pairs_of(options))


def _polygon(frame: Frame, corners: Sequence[Any], color: Any, options: Sequence[Any]) -> Any:
    series(*corners)  # It checks their sizes.
    is_one = isinstance(color, str) or (doubles(color).shape == (1, 3) and is_rgb(doubles(color)))
    style = {"facecolor": color} if is_one else {"facecolor": "flat", "cdata": color}
    data = dict(zip(curves.DATA, corners, strict=False))
    return regions.Patch(frame).set(data | style | pairs_of(options))


@on_axes
def fill(*arguments: Any) -> Any:
    """Draw filled polygons: ``fill(x1, y1, colour1, x2, ..)``."""
    frame, rest, shapes = new_plot(), list(arguments), []
    while len(rest) >= 3 and not isinstance(rest[0], str):
        shapes.append(rest[:3])
        del rest[:3]
    return handles([_polygon(frame, (x, y), color, rest) for x, y, color in shapes])


@on_axes
def patch(*arguments: Any) -> Any:
    """Add filled polygons, whether or not the axes are held: ``patch(x, y, colour)``."""
    frame, count = current_frame(), 3 if len(arguments) % 2 else 4
    if arguments and isinstance(arguments[0], str):
        if "vertices" in pairs_of(arguments):
            raise UnsupportedError("patch takes the corners as x and y, not as 'Vertices'.")
        return regions.Patch(frame).set(pairs_of(arguments))
    if len(arguments) < 3:
        raise ValueError("patch needs x, y and a colour.")
    frame.reshape(solid=frame.is_solid or (count == 4 and bool(flat(arguments[2]).any())))
    return _polygon(frame, arguments[: count - 1], arguments[count - 1], arguments[count:])


@on_axes
def rectangle(*options: Any) -> Any:
    """Add a rectangle: ``rectangle('Position', [x y width height])``."""
    return regions.Rectangle(current_frame()).set(pairs_of(options))


@on_axes
def pie(values: Any, *arguments: Any) -> Any:
    """Draw a pie, anticlockwise from the top. Shares that sum to less than 1 leave a gap."""
    shares = flat(values)
    if not (shares >= 0).all():
        raise ValueError("The values of a pie cannot be negative.")
    shares = shares / max(shares.sum(), 1)
    labels = [f"{100 * share:.0f}%" if share >= 0.01 else "< 1%" for share in shares]
    offsets = np.zeros(shares.size)
    for argument in arguments:
        if as_array(argument).dtype == object:
            labels = lines_of(argument)
        else:
            offsets = 0.1 * (flat(argument) != 0)
    if not len(labels) == offsets.size == shares.size:
        raise ValueError("A pie needs as many labels and offsets as it has values.")
    frame, made = new_plot(), []
    turns = np.pi / 2 + 2 * np.pi * np.append(0, shares.cumsum())
    for k, (label, offset) in enumerate(zip(labels, offsets, strict=True)):
        middle = np.exp(1j * turns[k : k + 2].mean())
        rim = np.append(0, np.exp(1j * np.linspace(turns[k], turns[k + 1], 100))) + offset * middle
        made.append(_polygon(frame, (rim.real, rim.imag), k + 1.0, ()))
        place = (1.1 + offset) * middle
        side = "center" if abs(middle.real) < 0.2 else "left" if middle.real > 0 else "right"
        style = {"position": [place.real, place.imag, 0], "horizontalalignment": side}
        made.append(texts.Text(frame).set({"string": label} | style))
    frame.set({"xlim": [-1.2, 1.2], "ylim": [-1.2, 1.2], "dataaspectratio": [1, 1, 1]})
    frame.set({"visible": "off"})
    return as_array(handles(made)).T


@on_axes
def boxplot(values: Any, *arguments: Any) -> None:
    """Draw the median, quartiles, whiskers and outliers of each column, or of each group."""
    data, options = doubles(values), pairs_of(arguments[len(arguments) % 2 :])
    for name in options:
        choice("boxplot", name, "labels", "whisker")
    if len(arguments) % 2 and 1 in data.shape:
        samples = {
            name: flat(data)[inside] for name, inside in groups_of(arguments[0], data.size).items()
        }
    else:
        samples = {str(k): column for k, [column] in enumerate(series(data), 1)}
        options |= {"labels": arguments[0]} if len(arguments) % 2 else {}
    frame = new_plot()
    for place, sample in enumerate(samples.values(), 1):
        _box(frame, place, sample[np.isfinite(sample)], flat(options.get("whisker", 1.5))[0])
    frame.set({"xlim": [0.5, len(samples) + 0.5], "xtick": np.arange(1, len(samples) + 1)})
    frame.set({"xticklabel": options.get("labels", "|".join(samples))})


@drawing
def plotmatrix(x: Any, *arguments: Any, nargout: int = 1) -> Any:
    """Draw each column of y against each of x, and give matrices of the charts and the axes.

    With x alone, the diagonal has histograms.
    """
    others, style = data_and_options(arguments)
    across, down = doubles(x).T, doubles(others[0] if others else x).T
    if max(len(across), len(down)) > MOST_COLUMNS:
        raise ValueError(f"plotmatrix draws up to {MOST_COLUMNS} columns. Put samples in rows.")
    clf()
    charts, axes = np.empty((2, len(down), len(across)), object)
    for tile, (i, j) in enumerate(np.ndindex(len(down), len(across)), 1):
        axes[i, j] = subplot(len(down), len(across), tile)
        if i == j and not others:
            charts[i, j] = histogram(across[j])
        else:
            [charts[i, j]] = add_lines(new_plot(), [across[j], down[i], *(style or ["."])])
    return (as_value(charts), as_value(axes)) if nargout > 1 else as_value(charts)


def _box(frame: Frame, place: int, sample: Array, reach: float) -> None:
    if not sample.size:
        return
    low, median, high = np.quantile(sample, [0.25, 0.5, 0.75], method="hazen")  # As prctile.
    is_near = abs(sample - (low + high) / 2) <= (0.5 + reach) * (high - low)
    ends, sides = [sample[is_near].min(), sample[is_near].max()], np.array([-0.25, 0.25])
    whiskers = segments(np.array([[place, place], [low, high]]), np.array([[place, place], ends]))
    caps = segments(*(np.array([[place + side / 2] * 2, ends]) for side in sides))
    parts = {
        "Whisker": (*whiskers, "k--"),
        "Adjacent Value": (*caps, "k"),
        "Box": (place + sides[[0, 0, 1, 1, 0]], [low, high, high, low, low], "b"),
        "Median": (place + sides, [median, median], "r"),
        "Outliers": (np.full((~is_near).sum(), place), sample[~is_near], "r+"),
    }
    for tag, part in parts.items():
        add_lines(frame, [*part, "tag", tag])
