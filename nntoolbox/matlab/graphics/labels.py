"""Titles, text, legends, limits and ticks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.indexing import as_array
from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import choice, class_name, flat, is_graphics, is_text
from nntoolbox.matlab.graphics.figures import current_frame, current_window, drawing, on_axes
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.legends import Legend
from nntoolbox.matlab.graphics.looks import OBLIQUE
from nntoolbox.matlab.graphics.nodes import Properties, handles, pairs_of, text_value
from nntoolbox.matlab.graphics.tex import lines_of
from nntoolbox.matlab.graphics.texts import Label, Text
from nntoolbox.matlab.graphics.windows import nodes_of
from nntoolbox.model.autoencoder import unwrapped

EQUAL: Properties = {"dataaspectratio": [1, 1, 1], "plotboxaspectratiomode": "auto"}
FREE: Properties = {"dataaspectratiomode": "auto", "plotboxaspectratiomode": "auto"}
AUTOMATIC: Properties = {f"{letter}limmode": "auto" for letter in "xyz"}
AXIS_MODES: dict[str, Properties] = {
    "auto": AUTOMATIC,
    "tight": AUTOMATIC,
    "image": AUTOMATIC | EQUAL,
    "equal": EQUAL,
    "square": {"dataaspectratiomode": "auto", "plotboxaspectratio": [1, 1, 1]},
    "normal": FREE,
    "fill": FREE,
    "vis3d": {},
    "manual": dict.fromkeys(AUTOMATIC, "manual"),
    "on": {"visible": "on"},
    "off": {"visible": "off"},
    "ij": {"ydir": "reverse"},
    "xy": {"ydir": "normal"},
}
# The numbers that older releases took for a legend's place.
CORNERS = {-1: "northeastoutside", 1: "northeast", 2: "northwest", 3: "southwest", 4: "southeast"}


def _write(name: str, words: Any, options: Sequence[Any]) -> Any:
    return current_frame().label(name).set({"string": words} | pairs_of(options))


@on_axes
def title(words: Any, *options: Any) -> Any:
    """Put a title over the axes, and under it a subtitle if one follows."""
    if len(options) % 2:
        subtitle(*options)
    return _write("title", words, options[len(options) % 2 :])


@on_axes
def subtitle(words: Any, *options: Any) -> Any:
    """Put a line under the title."""
    return _write("subtitle", words, options)


@drawing(also="suptitle")
def sgtitle(words: Any, *options: Any) -> Any:
    """Put a title over the whole figure."""
    parent = current_window()
    label = Label(parent, parent.handle.suptitle(""), {"fontsize": 13.0})
    return label.set({"string": words} | pairs_of(options))


@on_axes
def xlabel(words: Any, *options: Any) -> Any:
    """Name the x axis."""
    return _write("xlabel", words, options)


@on_axes
def ylabel(words: Any, *options: Any) -> Any:
    """Name the y axis."""
    return _write("ylabel", words, options)


@on_axes
def zlabel(words: Any, *options: Any) -> Any:
    """Name the z axis."""
    return _write("zlabel", words, options)


def _property(name: str, value: Any) -> Any:
    """Set this property of the axes, make it ``'auto'`` or ``'manual'``, or get it."""
    frame = current_frame()
    if value is None:
        return frame.get(name)
    if isinstance(value, str) and value == "mode":
        return frame.get(f"{name}mode")
    is_mode = isinstance(value, str) and (value in ("auto", "manual") or "label" not in name)
    frame.set({f"{name}mode" if is_mode else name: value})
    return None


@on_axes
def xlim(value: Any = None) -> Any:
    """Set or get the limits of the x axis."""
    return _property("xlim", value)


@on_axes
def ylim(value: Any = None) -> Any:
    """Set or get the limits of the y axis."""
    return _property("ylim", value)


@on_axes
def zlim(value: Any = None) -> Any:
    """Set or get the limits of the z axis."""
    return _property("zlim", value)


@on_axes
def xticks(value: Any = None) -> Any:
    """Set or get the ticks of the x axis."""
    return _property("xtick", value)


@on_axes
def yticks(value: Any = None) -> Any:
    """Set or get the ticks of the y axis."""
    return _property("ytick", value)


@on_axes
def zticks(value: Any = None) -> Any:
    """Set or get the ticks of the z axis."""
    return _property("ztick", value)


@on_axes
def xticklabels(value: Any = None) -> Any:
    """Set or get the labels of the ticks of the x axis."""
    return _property("xticklabel", value)


@on_axes
def yticklabels(value: Any = None) -> Any:
    """Set or get the labels of the ticks of the y axis."""
    return _property("yticklabel", value)


@on_axes
def zticklabels(value: Any = None) -> Any:
    """Set or get the labels of the ticks of the z axis."""
    return _property("zticklabel", value)


@on_axes
def xtickangle(value: Any = None) -> Any:
    """Set or get the angle of the labels of the x axis."""
    return _property("xticklabelrotation", value)


@on_axes
def ytickangle(value: Any = None) -> Any:
    """Set or get the angle of the labels of the y axis."""
    return _property("yticklabelrotation", value)


@on_axes
def ztickangle(value: Any = None) -> Any:
    """Set or get the angle of the labels of the z axis."""
    return _property("zticklabelrotation", value)


@on_axes(also="caxis")
def clim(value: Any = None) -> Any:
    """Set or get the values at the ends of the colour map."""
    return _property("clim", value)


@on_axes
def daspect(value: Any = None) -> Any:
    """Set or get the lengths of data that look equal along the axes."""
    return _property("dataaspectratio", value)


@on_axes
def axis(*arguments: Any) -> Any:
    """Set the limits, ``[xmin xmax ymin ymax]``, or a mode such as ``'equal'``; or get them."""
    frame = current_frame()
    for argument in arguments:
        if isinstance(argument, str):
            mode = choice("axis", argument, *AXIS_MODES)
            if mode in ("auto", "tight", "image"):
                frame.is_tight = mode != "auto"
            frame.set(AXIS_MODES[mode])
        elif flat(argument).size in (4, 6, 8):
            names = ("xlim", "ylim", "zlim", "clim")
            frame.set(dict(zip(names, flat(argument).reshape(-1, 2), strict=False)))
        else:
            raise ValueError("axis needs four limits, or six.")
    return None if arguments else np.hstack([frame.get(f"{c}lim") for c in frame.letters()])


def _switched(frame: Frame, name: str, state: Any) -> Any:
    """The state that was asked for, or else the opposite of the present one."""
    opposite = "off" if frame[name] == "on" else "on"
    return opposite if state is None else state


@on_axes
def grid(state: Any = None) -> None:
    """Switch the grid lines ``'on'`` or ``'off'``, or the ``'minor'`` ones on and off in turn."""
    frame = current_frame().sides()[0]
    state = choice("grid", _switched(frame, "xgrid", state), "on", "off", "minor")
    if state == "minor":
        parts = {"minorgrid": _switched(frame, "xminorgrid", None)}
    else:
        parts = {"grid": state} | ({"minorgrid": state} if state == "off" else {})
    frame.set({letter + part: value for letter in "xyz" for part, value in parts.items()})


@on_axes
def box(state: Any = None) -> None:
    """Switch the frame of the axes ``'on'`` or ``'off'``."""
    current_frame().set({"box": _switched(current_frame(), "box", state)})


@on_axes
def text(*arguments: Any) -> Any:
    """Write at a point, or one line at each of several: ``text(x, y, words)``."""
    frame, count = current_frame(), 2 if len(arguments) % 2 else 3
    if arguments and is_text(arguments[0]):
        return Text(frame).set(pairs_of(arguments))
    if len(arguments) < 3:
        raise ValueError("text needs x, y and the words.")
    place, (words, *options) = [*map(flat, arguments[:count]), np.zeros(1)], arguments[count:]
    most, lines = max(values.size for values in place), lines_of(words)
    if most == 1:
        lines = [text_value(lines)]
    if not {len(lines), *(values.size for values in place)} <= {1, most}:
        raise ValueError("text needs as many x as y, and one line or a line for each.")
    points = np.column_stack(np.broadcast_arrays(*place[:3]))
    return handles([
        Text(frame).set({"position": point, "string": lines[k % len(lines)]} | pairs_of(options))
        for k, point in enumerate(points)
    ])  # fmt: skip


def _legend_options(given: list[Any]) -> Properties:
    """Take the properties off the end of a legend's arguments."""
    is_listed = bool(given) and not isinstance(given[0], str)
    names = [item.lower() if isinstance(item, str) else "" for item in given[:-1]]
    # A name could as well be a label: those that often are count only after a cell of labels.
    known = set(Legend.defaults) - (set() if is_listed else {"position", "string", "units", "tag"})
    split = next((k for k, name in enumerate(names) if name in known), len(given))
    options = pairs_of(given[split:])
    del given[split:]
    if given and class_name(given[-1]) == "double" and flat(given[-1]).size == 1:
        options["location"] = CORNERS.get(flat(given.pop())[0], "best")
    return options


@on_axes
def legend(*arguments: Any) -> Any:
    """Name what is drawn, in the order it was drawn or in that of the handles given."""
    frame, given = current_frame().sides()[0], list(arguments)
    word = given[0].lower() if len(given) == 1 and isinstance(given[0], str) else ""
    switches = {"hide": {"visible": "off"}, "boxoff": {"box": "off"}, "boxon": {"box": "on"}}
    if word == "off" and frame.legend:
        frame.legend.delete()
    if word == "off" or word in switches:
        return frame.legend.set(switches[word]) if frame.legend else handles([])
    charts = [chart for side in frame.sides() for chart in side.children()]
    entries = [chart for chart in charts if chart.in_legend and chart.is_listed]
    if given and is_graphics(next(as_array(given[0]).flat, None)):
        entries = nodes_of(given.pop(0))
    options = _legend_options(given)
    if given and word != "show":
        options = {"string": text_value([n for item in given for n in lines_of(item)])} | options
    elif frame.legend and len(given) == len(arguments) - 2 * len(options):
        entries = frame.legend.entries
    frame.legend = frame.legend or Legend(frame, entries)
    frame.legend.entries = entries
    return frame.legend.set({"visible": "on"} | options)


@on_axes
def view(what: Any, elevation: Any = None) -> None:
    """Draw the diagram of a network, or look at the axes from an azimuth and an elevation."""
    if class_name(net := unwrapped(what)) == "network":
        session.current().viewed.append(net.copy())
        return
    angles = [*flat(what), *([] if elevation is None else flat(elevation))]
    if len(angles) == 3:  # The direction to look from.
        x, y, z = angles
        angles = list(np.degrees([np.arctan2(x, -y), np.arctan2(z, np.hypot(x, y))]))
    angles = {(2,): [0, 90], (3,): list(flat(OBLIQUE))}.get(tuple(angles), angles)
    if len(angles) != 2:
        raise ValueError("view takes 2, 3, or an azimuth and an elevation.")
    current_frame().set({"view": angles})
