"""The properties of figures, axes and what is drawn in them: `set`, `get`, `findobj`."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.language.indexing import as_array
from nntoolbox.language.messages import warn
from nntoolbox.matlab.formatting import num2str
from nntoolbox.matlab.graphics.figures import artists_of, drawing, gcf, handles, held, pyplot
from nntoolbox.matlab.values import (
    Function,
    UnsupportedError,
    choice,
    flat,
    is_graphics,
    is_text,
    text_rows,
)
from nntoolbox.plots.lines import PROPERTIES, line_properties

TYPES = {"line": "Line2D", "axes": "Axes", "figure": "Figure", "text": "Text", "patch": "Patch"}
# These concern MATLAB's windows and printing, and have no counterpart in a picture.
IGNORED = {
    "numbertitle",
    "units",
    "outerposition",
    "doublebuffer",
    "paperpositionmode",
    "tag",
    "initialmagnification",
    "parent",
    "menubar",
    "toolbar",
    "renderer",
    "erasemode",
    "fontname",
    "interpreter",
}
COMPASS = {
    "best": "best",
    "north": "upper center",
    "south": "lower center",
    "east": "center right",
    "west": "center left",
    "northeast": "upper right",
    "northwest": "upper left",
    "southeast": "lower right",
    "southwest": "lower left",
}
SCREEN = (1.0, 1.0, 1920.0, 1080.0)
LINE_STYLES = {"-": "solid", "--": "dashed", ":": "dotted", "-.": "dashdot"}


def label_text(value: Any) -> str:
    r"""A title or a label: one line for each row, with ``\alpha`` and its kin as letters."""

    def letter(command: re.Match[str]) -> str:
        case = "CAPITAL" if command[1][0].isupper() else "SMALL"
        try:
            return unicodedata.lookup(
                f"GREEK {case} LETTER {command[1].upper()}".replace("MBD", "MD")
            )
        except KeyError:
            return "" if command[1] in ("it", "bf", "rm") else command[0]

    rows = text_rows(value if is_text(value) or as_array(value).dtype == object else num2str(value))
    return re.sub(r"\\(it|bf|rm|[A-Za-z]+)", letter, "\n".join(rows)).replace("$", r"\$")


def read_color(value: Any) -> Any:
    """A colour's name or letter, or its red, green and blue."""
    return value.lower() if isinstance(value, str) else tuple(flat(value))


def legend_place(name: str) -> str:
    """Where a legend goes. One that MATLAB puts outside the axes goes just inside."""
    place = name.lower().removesuffix("outside")
    initials = {"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest"}
    return COMPASS[choice("legend", initials.get(place, place), *COMPASS)]


def _is_on(value: Any) -> bool:
    return choice("This property", value, "on", "off") == "on"


def _number(value: Any) -> float:
    return as_number(value, "This property")


def _label_ticks(axis: Any, labels: Any) -> None:
    from matplotlib.ticker import FixedFormatter

    rows = re.split(r"[|\n]", label_text(labels)) if is_text(labels) else as_array(labels).flat
    low, high = sorted(axis.get_view_interval())
    axis.set_ticks([tick for tick in axis.get_majorticklocs() if low <= tick <= high])
    axis.set_major_formatter(FixedFormatter(list(map(label_text, rows))))


def set_limits(axes: Any, letter: str, limits: Any) -> None:
    """Set the range of one axis. An infinite end is left to the data."""
    if flat(limits).size != 2 or not flat(limits)[0] < flat(limits)[1]:
        raise ValueError(f"The {letter} limits must be two increasing numbers.")
    if hasattr(axes, f"set_{letter}lim"):
        ends = [end if np.isfinite(end) else None for end in flat(limits)]
        is_reversed = getattr(axes, f"{letter}axis").get_inverted()
        getattr(axes, f"set_{letter}lim")(*ends[:: -1 if is_reversed else 1])


def _axis_setters(letter: str) -> dict[str, Function]:
    def axis(axes: Any) -> Any:
        return getattr(axes, f"{letter}axis")

    return {
        f"{letter}lim": lambda axes, value: set_limits(axes, letter, value),
        f"{letter}tick": lambda axes, value: axis(axes).set_ticks(flat(value)),
        f"{letter}ticklabel": lambda axes, value: _label_ticks(axis(axes), value),
        f"{letter}scale": lambda axes, value: axes.set(**{f"{letter}scale": value.lower()}),
        f"{letter}dir": lambda axes, value: axis(axes).set_inverted(value.lower() == "reverse"),
        f"{letter}grid": lambda axes, value: axis(axes).grid(_is_on(value)),
        f"{letter}color": lambda axes, value: axes.tick_params(letter, colors=read_color(value)),
    }


def _passed_on(**readers: Function) -> dict[str, Function]:
    """Properties that matplotlib has under the same name."""
    return {
        name: lambda artist, value, name=name, read=read: artist.set(**{name: read(value)})
        for name, read in readers.items()
    }


def _resize(figure: Any, position: Any) -> None:
    if flat(position)[2:].min() > 50:  # Pixels; other units are fractions of an unknown screen.
        figure.set_size_inches(flat(position)[2:] / figure.dpi)


def _outline(artist: Any, style: Any) -> None:
    artist.set(**{"linewidth": 0} if style == "none" else {"linestyle": LINE_STYLES[style]})


_TEXT = _passed_on(
    color=read_color,
    fontsize=_number,
    fontweight=str.lower,
    backgroundcolor=read_color,
    rotation=_number,
    horizontalalignment=str.lower,
    verticalalignment=lambda value: value.lower().replace("middle", "center"),
) | {
    "string": lambda text, value: text.set_text(label_text(value)),
    "fontangle": lambda text, value: text.set_style(value.lower()),
}
_SURFACE = _passed_on(facecolor=read_color, edgecolor=read_color, linewidth=_number) | {
    "facealpha": lambda artist, value: artist.set_alpha(_number(value)),
    "markerfacecolor": lambda artist, value: artist.set_facecolor(read_color(value)),
    "markeredgecolor": lambda artist, value: artist.set_edgecolor(read_color(value)),
    "linestyle": _outline,
}
SETTERS: dict[str, dict[str, Function]] = {
    "Figure": {
        "color": lambda figure, value: figure.set_facecolor(read_color(value)),
        "name": lambda figure, value: figure.canvas.manager.set_window_title(label_text(value)),
        "position": _resize,
    },
    "Axes": {
        **_axis_setters("x"),
        **_axis_setters("y"),
        **_axis_setters("z"),
        **_passed_on(position=flat),
        "color": lambda axes, value: axes.set_facecolor(read_color(value)),
        "fontsize": lambda axes, value: axes.tick_params(labelsize=_number(value)),
        "linewidth": lambda axes, value: axes.spines[:].set_linewidth(_number(value)),
        "tickdir": lambda axes, value: axes.tick_params(direction=value.lower()),
        "gridlinestyle": lambda axes, value: axes.tick_params(grid_linestyle=value),
        "nextplot": lambda axes, value: (held.add if value == "add" else held.discard)(axes),
        "box": lambda axes, value: axes.spines[["top", "right"]].set_visible(_is_on(value)),
    },
    "Line2D": {
        "xdata": lambda line, value: line.set_xdata(flat(value)),
        "ydata": lambda line, value: line.set_ydata(flat(value)),
    },
    "Legend": {
        "fontsize": lambda legend, value: pyplot().setp(legend.get_texts(), size=_number(value)),
        "location": lambda legend, value: legend.set_loc(legend_place(value)),
        "box": lambda legend, value: legend.set_frame_on(_is_on(value)),
    },
    "Text": _TEXT,
    "Patch": _SURFACE,
    "Collection": _SURFACE,
    "Artist": _passed_on(visible=_is_on)
    | {"displayname": lambda artist, value: artist.set_label(label_text(value))},
}


def full_name(word: str) -> str:
    """A property's name in small letters. MATLAB takes any start that is unique, as in 'LineW'."""
    known = {*PROPERTIES, *IGNORED, *(name for table in SETTERS.values() for name in table)}
    fitting = [name for name in known if name.startswith(word.lower())]
    return fitting[0] if len(fitting) == 1 and len(word) > 2 else word.lower()


def pairs_of(options: Sequence[Any]) -> list[tuple[str, Any]]:
    """Read names and values in turn."""
    if len(options) % 2 or not all(isinstance(name, str) for name in options[::2]):
        raise UnsupportedError("Graphics properties must come as pairs of a name and a value.")
    return list(zip(map(full_name, options[::2]), options[1::2], strict=True))


def styled(artists: Sequence[Any], options: Sequence[Any]) -> Any:
    """Set properties, and give the handles. One that we lack costs a warning, not the run."""
    for name, value in pairs_of(options):
        for artist in artists:
            tables = (table for kind, table in SETTERS.items() if is_graphics(artist, kind))
            if setter := next((table[name] for table in tables if name in table), None):
                setter(artist, value)
            elif is_graphics(artist, "Line2D") and name in PROPERTIES:
                artist.set(**line_properties((name, value)))
            elif name not in IGNORED:
                warn(f"The graphics property {name!r} is not supported, and is left as it was.")
                break
    return handles(artists)


@drawing
def set_(handle: Any, *options: Any) -> None:
    """Set properties by name, as in ``set(h, 'LineWidth', 2)``."""
    if isinstance(handle, int | float) and handle == 0:
        warn("Defaults for all figures, set(0, ..), are not supported, and are left as they were.")
    else:
        styled(artists_of(handle), options)


@drawing
def get(handle: Any, name: Any) -> Any:
    """Read a position, a colour, children, limits, ticks, labels, or the data of a line."""
    if isinstance(handle, int | float) and handle == 0:
        choice("get(0, ..)", name, "screensize")
        return np.array([SCREEN])
    [artist] = artists_of(handle)
    known = [letter + part for letter in "xyz" for part in ("lim", "tick", "data", "label")]
    name = choice("get", name, *known, "title", "position", "color", "children")
    if name == "children":
        is_figure = is_graphics(artist, "Figure")
        return handles((artist.axes if is_figure else [*artist.patches, *artist.lines])[::-1])
    if name == "position":
        return np.array(
            [(artist.bbox if is_graphics(artist, "Figure") else artist.get_position()).bounds]
        )
    if name == "color":
        from matplotlib.colors import to_rgb

        return np.array(
            [
                to_rgb(
                    artist.get_color() if is_graphics(artist, "Line2D") else artist.get_facecolor()
                )
            ]
        )
    if name.endswith(("label", "title")):
        return artist.title if name == "title" else getattr(artist, f"{name[0]}axis").label
    return np.array(getattr(artist, f"get_{name.replace('tick', 'ticks')}")(), float, ndmin=2)


@drawing
def findobj(*arguments: Any) -> Any:
    """The objects of one type, newest first: ``findobj(gca, 'type', 'line')``."""
    roots = artists_of(arguments[0]) if len(arguments) % 2 else [gcf()]
    [(name, kind)] = pairs_of(arguments[len(arguments) % 2 :])
    choice("findobj", name, "type")
    everywhere = [
        axes for root in roots for axes in (root.axes if is_graphics(root, "Figure") else [root])
    ]
    found = [
        *roots,
        *(a for axes in everywhere for a in (axes, *axes.lines, *axes.patches, *axes.texts)),
    ]
    wanted = TYPES[choice("findobj", kind, *TYPES)]
    return handles([artist for artist in dict.fromkeys(found[::-1]) if is_graphics(artist, wanted)])


@drawing
def delete(handle: Any) -> None:
    """Remove things that were drawn. Files are not deleted."""
    if is_text(handle):
        raise UnsupportedError("delete removes graphics here, and never files.")
    for artist in artists_of(handle):
        pyplot().close(artist) if is_graphics(artist, "Figure") else artist.remove()


@drawing
def figure(*arguments: Any) -> Any:
    """Open a figure, or make the one with this number or handle current."""
    if len(arguments) % 2 == 0:
        unused = next(n for n in itertools.count(1) if not pyplot().fignum_exists(n))
        return styled([pyplot().figure(unused)], arguments)
    which = arguments[0]
    chosen = which if is_graphics(which, "Figure") else as_count(which, "A figure's number", 1)
    return styled([pyplot().figure(chosen)], arguments[1:])


@drawing
def axes(*arguments: Any) -> Any:
    """Add axes to the current figure, or make the ones given current."""
    if len(arguments) == 1:
        return pyplot().sca(arguments[0])
    return styled([gcf().add_subplot()], arguments)
