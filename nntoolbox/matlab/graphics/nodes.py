"""What stands behind a handle: its properties as MATLAB has them, and the reading of new ones."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from nntoolbox.language.arrays import as_number
from nntoolbox.language.cells import cell, copy
from nntoolbox.language.indexing import Array, as_array, as_value
from nntoolbox.language.messages import warn
from nntoolbox.matlab import options, session
from nntoolbox.matlab.conversions import UnsupportedError, column_of, doubles, flat, is_text
from nntoolbox.matlab.graphics.styles import LINE_STYLES, is_rgb, read_color, read_marker
from nntoolbox.matlab.graphics.tex import lines_of
from nntoolbox.plots.canvas import LARGEST

Properties = dict[str, Any]

EMPTY = np.empty((0, 0))
FONT: Properties = {
    "fontsize": 10.0,
    "fontweight": "normal",
    "fontangle": "normal",
    "fontname": "Helvetica",
}
# These concern MATLAB's windows and printers. They are kept for `get`, and change no picture.
INERT = re.compile(
    "paper.*|numbertitle|outerposition|doublebuffer|menubar|toolbar|renderer|erasemode|resize"
    "|windowstyle|windowstate|inverthardcopy|initialmagnification|linesmoothing|hittest|layer"
)
# The words that a property takes, by the pattern of its name.
WORDS = {
    "visible|box|.grid|.minorgrid|.minortick|autoupdate": ("on", "off"),
    "handlevisibility": ("on", "off", "callback"),
    ".*linestyle": LINE_STYLES,
    ".*mode": ("auto", "manual"),
    ".scale": ("linear", "log"),
    "[xyz]dir": ("normal", "reverse"),
    "tickdir": ("in", "out", "both"),
    ".*interpreter": ("tex", "latex", "none"),
    "fontweight": ("normal", "bold", "light", "demi"),
    "fontangle": ("normal", "italic", "oblique"),
    "horizontalalignment": ("left", "center", "right"),
    "verticalalignment": ("middle", "top", "bottom", "baseline", "cap"),
    "nextplot": ("add", "replace", "replacechildren", "replaceall"),
    "orientation": ("vertical", "horizontal"),
    "cdatamapping": ("scaled", "direct"),
    "normalization": ("count", "probability", "pdf", "countdensity", "cumcount", "cdf"),
    "units": ("normalized", "pixels", "data", "inches", "centimeters", "points", "characters"),
}


class Node:
    """The properties of one graphics object. A subclass shows them in `apply`.

    Attributes
    ----------
    values : dict
        The properties that were set, by their names in small letters. The rest have `defaults`.
    handle : matplotlib.artist.Artist
        What scripts hold. It stays the same even if the object has to be drawn anew.
    """

    type = "hggroup"
    defaults: ClassVar[Properties] = {
        "visible": "on",
        "tag": "",
        "userdata": EMPTY,
        "handlevisibility": "on",
    }

    def __init__(self, parent: Any) -> None:
        self.parent = parent
        self.handle: Any = None
        self.is_deleted = False
        self.values = self.preset()

    def __getitem__(self, name: str) -> Any:
        return self.values[name] if name in self.values else self.defaults[name]

    def preset(self) -> Properties:
        """What ``set(0, 'DefaultLineLineWidth', 2)`` and its kin ask of this type."""
        chosen = session.current().graphics_defaults
        return {
            name: read_value(name, chosen[self.type + name], self.defaults[name])
            for name in (self.defaults if chosen else ())
            if self.type + name in chosen
        }

    def claim(self, artist: Any) -> None:
        """Stand behind `artist`. The first one is the handle."""
        artist.node = self
        if self.handle is None:
            self.handle = artist

    def full_name(self, word: str) -> str:
        """MATLAB takes any start of a name that is unique, as in 'LineW'."""
        fitting = [name for name in self.defaults if name.startswith(word.lower())]
        return fitting[0] if len(fitting) == 1 else word.lower()

    def set(self, given: Mapping[str, Any]) -> Any:
        """Change properties, and give the handle. One that we lack costs a warning, not the run."""
        changed = {}
        for word, value in given.items():
            name = self.full_name(word)
            if name in self.defaults:
                changed[name] = read_value(name, value, self.defaults[name])
            elif INERT.fullmatch(name):
                self.values[name] = value
            else:
                warn(f"The {self.type} property {word!r} is not supported, and is left as it was.")
        before, self.values = self.values, self.values | changed
        try:
            self.apply(changed)
        except Exception:
            self.values = before  # A script may catch this, and go on to save the figure.
            raise
        return self.handle

    def get(self, name: str) -> Any:
        """The value of a property, by its full name."""
        if name == "type":
            return self.type
        if name == "parent":
            return self.parent.handle if self.parent else 0.0
        if name == "children":
            return handles([child.handle for child in self.children()[::-1] if child.is_listed])
        if name not in self.defaults and name not in self.values:
            raise UnsupportedError(f"The {self.type} property {name!r} is not supported.")
        value = copy(self[name])
        return as_value(value) if isinstance(value, np.ndarray) else value

    @property
    def is_listed(self) -> bool:
        """Whether `findobj`, legends and ``'Children'`` see it."""
        return self["handlevisibility"] == "on"

    def children(self) -> list[Any]:
        """The nodes inside it, oldest first."""
        return []

    def apply(self, changed: Properties) -> None:
        """Show the properties that have just changed."""
        raise NotImplementedError

    def delete(self) -> None:
        """Take it out of the picture."""
        for child in self.children():
            child.is_deleted = True
        self.is_deleted = True


def read_value(name: str, value: Any, default: Any) -> Any:
    """Check the new value of a property, and put it in the form that `get` gives."""
    for pattern, words in WORDS.items():
        if re.fullmatch(pattern, name):
            return _read_word(name, value, words)
    if name.endswith("color"):
        return read_color(value)
    if name == "marker":
        return read_marker(value)
    if name in ("string", "displayname", "name", "label") or name.endswith("ticklabel"):
        return value if isinstance(value, str) else text_value(lines_of(value))
    if name == "userdata" or isinstance(default, str):
        return copy(value)
    if isinstance(default, float):
        number = as_number(value, f"The property {name}")
        most = 1 if name.endswith("alpha") else LARGEST
        if name.endswith(("size", "width", "alpha", "bins")) and not 0 <= number <= most:
            raise ValueError(f"The property {name} cannot be {number:g}.")
        return number
    if name == "cdata":
        return np.array(as_array(value))  # The class of an image says what its numbers mean.
    array = np.array(doubles(value))
    if name.endswith("lim") and not (array.size == 2 and array.flat[0] < array.flat[1]):
        raise ValueError(f"The {name[0]} limits must be two increasing numbers.")
    if name == "position" and default.size == 4 and (array.size != 4 or flat(array)[2:].min() < 0):
        raise ValueError("A position is four numbers: [left bottom width height].")
    if name.endswith("ratio") and not (array.size == 3 and ((array > 0) & (array < np.inf)).all()):
        raise ValueError("An aspect ratio is three positive numbers.")
    if name in ("colormap", "colororder") and not (array.size and is_rgb(array)):
        raise ValueError(f"A {name} has three columns of numbers from 0 to 1.")
    return array.reshape(1, -1) if 1 in array.shape else array


def _read_word(name: str, value: Any, words: Sequence[str]) -> str:
    if words == ("on", "off") and not is_text(value):
        return "on" if as_number(value, f"The property {name}") else "off"
    return options.word(f"The property {name}", value, *words)


def text_value(lines: Sequence[str]) -> Any:
    """One line as text, and several as a column of cells."""
    return lines[0] if len(lines) == 1 else cell.from_items(column_of(lines))


def font_of(node: Node) -> Properties:
    """The font of a node, as matplotlib's keywords. A face that is not installed is passed over."""
    from matplotlib import font_manager

    face = node["fontname"]
    if face == FONT["fontname"] or face not in font_manager.get_font_names():
        face = "serif" if face.lower().startswith("times") else "sans-serif"
    weight = "bold" if node["fontweight"] in ("bold", "demi") else "normal"
    style = "normal" if node["fontangle"] == "normal" else "italic"
    return {"size": node["fontsize"], "weight": weight, "style": style, "family": face}


def handles(artists: Sequence[Any]) -> Any:
    """One handle, or a column of them."""
    return as_value(column_of(artists)) if len(artists) else np.empty((0, 0))


def pairs_of(options: Sequence[Any]) -> Properties:
    """Read names and values in turn."""
    if len(options) % 2 or not all(isinstance(name, str) for name in options[::2]):
        raise UnsupportedError("Graphics properties must come as pairs of a name and a value.")
    return {name.lower(): value for name, value in zip(options[::2], options[1::2], strict=True)}


def data_and_options(arguments: Sequence[Any]) -> tuple[list[Any], list[Any]]:
    """The data that come first, and everything from the first text on."""
    count = next((k for k, value in enumerate(arguments) if is_text(value)), len(arguments))
    return list(arguments[:count]), list(arguments[count:])


def row(values: Any) -> Array:
    """Numbers as the row that `get` gives."""
    return np.array(values, float, ndmin=2)
