"""The look of axes: their properties, and how each is shown in matplotlib."""

import re
from typing import Any

import numpy as np

from nntoolbox.matlab.conversions import flat
from nntoolbox.matlab.graphics.nodes import EMPTY, FONT, Properties, font_of, row
from nntoolbox.matlab.graphics.styles import BLACK, INK, ORDER, WHITE, paint

RULER: Properties = {
    "lim": EMPTY,
    "limmode": "auto",
    "tick": EMPTY,
    "tickmode": "auto",
    "ticklabel": "",
    "ticklabelmode": "auto",
    "ticklabelrotation": 0.0,
    "scale": "linear",
    "dir": "normal",
    "grid": "off",
    "minorgrid": "off",
    "minortick": "off",
    "color": INK,
}
DEFAULTS: Properties = {
    **{letter + name: value for letter in "xyz" for name, value in RULER.items()},
    **FONT,
    "clim": EMPTY,
    "climmode": "auto",
    "colormap": EMPTY,
    "colororder": ORDER,
    "colororderindex": 1.0,
    "nextplot": "replace",
    "position": row([0, 0, 1, 1]),
    "units": "normalized",
    "color": WHITE,
    "box": "off",
    "linewidth": 0.5,
    "tickdir": "in",
    "ticklabelinterpreter": "tex",
    "gridlinestyle": "-",
    "gridcolor": INK,
    "gridalpha": 0.15,
    "dataaspectratio": row([1, 1, 1]),
    "dataaspectratiomode": "auto",
    "plotboxaspectratio": row([1, 1, 1]),
    "plotboxaspectratiomode": "auto",
    "view": row([0, 90]),
}
OBLIQUE = row([-37.5, 30])
LABEL_SCALE = 1.1


def dress(frame: Any) -> None:
    """Make fresh matplotlib axes look as the frame's properties say."""
    frame.axes.set_axisbelow(True)
    if frame.is_solid:
        frame.values.setdefault("view", OBLIQUE)
    if frame.left:
        frame.axes.yaxis.set_label_position("right")
        frame.axes.yaxis.set_offset_position("right")
    show(frame, DEFAULTS)
    frame.fit()


def show(frame: Any, changed: Properties) -> None:
    """Show the properties named in `changed`."""
    for pattern, shower in SHOWERS.items():
        if any(re.fullmatch(pattern, name) for name in changed):
            shower(frame)


def _scales(frame: Any) -> None:
    for letter in frame.letters():
        axis, scale = getattr(frame.axes, f"{letter}axis"), frame[f"{letter}scale"]
        if f"{letter}scale" in frame.values and axis.get_scale() != scale:
            if scale == "log":  # Positive limits come first, or matplotlib warns of the old ones.
                getattr(frame.axes, f"set_{letter}lim")(frame.limits(letter), auto=False)
            frame.axes.set(**{f"{letter}scale": scale})
        if f"{letter}dir" in frame.values:
            axis.set_inverted(frame[f"{letter}dir"] == "reverse")


def _box(frame: Any) -> None:
    axes, is_boxed = frame.axes, frame["box"] == "on"
    (axes.set_axis_on if frame["visible"] == "on" else axes.set_axis_off)()
    axes.set_facecolor(paint(frame["color"]))
    if frame.is_solid:
        for letter in "xyz":
            getattr(axes, f"{letter}axis").set_pane_color(paint(frame["color"]))
        return
    axes.spines[:].set_linewidth(frame["linewidth"])
    axes.spines[:].set_visible(not frame.left)
    axes.spines["top"].set_visible(is_boxed and not frame.left)
    axes.spines["right"].set_visible(is_boxed or bool(frame.left))
    axes.tick_params(
        which="both",
        direction=frame["tickdir"].replace("both", "inout"),
        width=frame["linewidth"],
        top=is_boxed,
        left=not frame.left,
        right=bool(frame.left) or (is_boxed and not frame.right),
    )


def _grid(frame: Any) -> None:
    from matplotlib.ticker import AutoMinorLocator

    if frame.is_solid:
        frame.axes.grid(frame["xgrid"] == "on")
        return
    style = {"color": paint(frame["gridcolor"]), "alpha": frame["gridalpha"], "linewidth": 0.6}
    for letter in "xy":
        axis = getattr(frame.axes, f"{letter}axis")
        has_minor = "on" in (frame[f"{letter}minorgrid"], frame[f"{letter}minortick"])
        if has_minor and axis.get_scale() == "linear":
            axis.set_minor_locator(AutoMinorLocator())
        for which, name, dashes in ("major", "", frame["gridlinestyle"]), ("minor", "minor", ":"):
            if frame[f"{letter}{name}grid"] == "on":
                axis.grid(True, which, linestyle=dashes, **style)
            else:
                axis.grid(False, which)


def _lettering(frame: Any) -> None:
    font = font_of(frame)
    for letter in frame.letters():
        axis = getattr(frame.axes, f"{letter}axis")
        angle = frame[f"{letter}ticklabelrotation"]
        axis.set_tick_params(
            which="both",
            colors=paint(frame[f"{letter}color"]),
            labelsize=font["size"],
            labelfontfamily=font["family"],
            labelrotation=angle,
        )
        # Ticks that matplotlib makes later copy the first.
        for tick in axis.majorTicks:
            tick.label1.set(weight=font["weight"], style=font["style"])
            if letter == "x" and not frame.is_solid:
                is_slanted = angle % 90 != 0  # It then ends at its tick, not beside it.
                side = ("right" if angle > 0 else "left") if is_slanted else "center"
                tick.label1.set(ha=side, rotation_mode="anchor" if is_slanted else "default")
    for name, label in frame.labels.items():
        label.inherited |= label_font(frame, name)
        label.apply({})


def _proportions(frame: Any) -> None:
    axes, is_scaled = frame.axes, "dataaspectratio" in frame.values
    box = flat(frame["plotboxaspectratio"]) if "plotboxaspectratio" in frame.values else None
    if frame.is_solid:
        axes.set_box_aspect(box, zoom=0.9)
        axes.set_aspect("equal" if is_scaled else "auto")
    else:
        units = flat(frame["dataaspectratio"])
        axes.set_aspect(units[0] / units[1] if is_scaled else "auto")
        axes.set_box_aspect(None if box is None or is_scaled else box[1] / box[0])


def _view(frame: Any) -> None:
    if frame.is_solid:
        azimuth, elevation = flat(frame["view"])
        frame.axes.view_init(elevation, azimuth - 90)


def _position(frame: Any) -> None:
    if "position" in frame.values:
        size = np.tile(frame.axes.figure.get_size_inches(), 2)
        place = in_inches(frame["position"], frame["units"], size) / size
        for side in frame.sides():
            side.axes.set_position(place)


SHOWERS = {
    ".scale|.dir": _scales,
    "visible|box|color|linewidth|tickdir": _box,
    ".*grid.*|.minortick": _grid,
    "font.*|[xyz]color|.ticklabelrotation": _lettering,
    ".*aspectratio.*": _proportions,
    "view": _view,
    "position": _position,
}
PER_INCH = {"pixels": 96, "inches": 1, "centimeters": 2.54, "points": 72, "characters": 12}


def in_inches(position: Any, units: str, whole: Any) -> Any:
    """A position in inches, within something of the size `whole`."""
    return flat(position) * whole if units == "normalized" else flat(position) / PER_INCH[units]


def label_font(frame: Any, name: str) -> Properties:
    """What a title or a label takes from its axes, unless it is given its own."""
    font = {part: frame[part] for part in FONT}
    font["fontsize"] = round(frame["fontsize"] * (1 if name == "subtitle" else LABEL_SCALE), 9)
    font["color"] = frame[f"{name[0]}color"] if name.endswith("label") else BLACK
    return font | {"fontweight": "bold"} if name == "title" else font


def label_text(frame: Any, name: str) -> Any:
    """The matplotlib text of a title or a label."""
    from matplotlib.text import Text

    axes = frame.axes
    if name == "title":
        return axes.title
    if name == "subtitle":
        title = frame.label("title")
        axes.set_title("", pad=20)  # The only way to lift a title, which then is written again.
        title.apply({})
        above = {"xycoords": "axes fraction", "textcoords": "offset points"}
        return axes.annotate("", (0.5, 1), (0, 4), ha="center", va="bottom", **above)
    axis = getattr(axes, f"{name[0]}axis", None)
    return axis.label if axis else Text()  # Flat axes keep their z label for later.
