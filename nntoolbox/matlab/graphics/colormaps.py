"""Colour maps, as rows of red, green and blue, and the bar that shows them."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import Array
from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import choice, is_graphics
from nntoolbox.matlab.graphics.figures import (
    current_frame,
    current_window,
    drawing,
    on_axes,
)
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.nodes import pairs_of
from nntoolbox.matlab.graphics.styles import MAP_LENGTH, color_map
from nntoolbox.matlab.graphics.windows import nodes_of

COLOR_MAPS = "gray jet hot cool hsv bone copper pink parula spring summer autumn winter lines"


def _named_map(name: str, count: Any) -> Array:
    return color_map(name, as_count(count, "The number of colours"))


@drawing(is_quiet=False)
def parula(count: Any = MAP_LENGTH) -> Array:
    """Blue through green to yellow."""
    return _named_map("parula", count)


@drawing(is_quiet=False)
def jet(count: Any = MAP_LENGTH) -> Array:
    """Blue through green to red."""
    return _named_map("jet", count)


@drawing(is_quiet=False)
def hsv(count: Any = MAP_LENGTH) -> Array:
    """Round the hues, from red to red."""
    return _named_map("hsv", count)


@drawing(is_quiet=False)
def gray(count: Any = MAP_LENGTH) -> Array:
    """Black to white."""
    return _named_map("gray", count)


@drawing(is_quiet=False)
def bone(count: Any = MAP_LENGTH) -> Array:
    """Black through blue grey to white."""
    return _named_map("bone", count)


@drawing(is_quiet=False)
def copper(count: Any = MAP_LENGTH) -> Array:
    """Black to copper."""
    return _named_map("copper", count)


@drawing(is_quiet=False)
def pink(count: Any = MAP_LENGTH) -> Array:
    """Black through pink to white."""
    return _named_map("pink", count)


@drawing(is_quiet=False)
def hot(count: Any = MAP_LENGTH) -> Array:
    """Black through red and yellow to white."""
    return _named_map("hot", count)


@drawing(is_quiet=False)
def cool(count: Any = MAP_LENGTH) -> Array:
    """Cyan to magenta."""
    return _named_map("cool", count)


@drawing(is_quiet=False)
def spring(count: Any = MAP_LENGTH) -> Array:
    """Magenta to yellow."""
    return _named_map("spring", count)


@drawing(is_quiet=False)
def summer(count: Any = MAP_LENGTH) -> Array:
    """Green to yellow."""
    return _named_map("summer", count)


@drawing(is_quiet=False)
def autumn(count: Any = MAP_LENGTH) -> Array:
    """Red to yellow."""
    return _named_map("autumn", count)


@drawing(is_quiet=False)
def winter(count: Any = MAP_LENGTH) -> Array:
    """Blue to green."""
    return _named_map("winter", count)


@drawing(is_quiet=False)
def lines(count: Any = MAP_LENGTH) -> Array:
    """The colours of lines, in turn."""
    return _named_map("lines", count)


@on_axes
def colormap(*arguments: Any) -> Any:
    """Colour the figure, or the axes given, by a named map or by rows of RGB; or get the map."""
    owner, rest = session.current().given_axes or current_window(), list(arguments)
    if rest and is_graphics(rest[0]):
        [owner] = nodes_of(rest.pop(0))
    for colors in rest:
        if isinstance(colors, str):
            name, _, count = colors.rstrip(")").partition("(")  # From: colormap gray(256)
            name = choice("colormap", name, "default", *COLOR_MAPS.split())
            colors = color_map(name, int(count) if count.isdigit() else MAP_LENGTH)
        owner.set({"colormap": colors})
    return owner.get("colormap")


@on_axes
def colorbar(*arguments: Any) -> Any:
    """Show the scale of colours beside or below the axes, or take it ``'off'``."""
    frame, words = current_frame(), [word.lower() for word in arguments if isinstance(word, str)]
    if frame.colorbar:
        frame.colorbar.remove()
        frame.colorbar = None
    if {"off", "delete", "hide"} & set(words):
        return np.empty((0, 0))
    is_level = any(word.startswith(("south", "north", "horiz")) for word in words)
    frame.add_colorbar("horizontal" if is_level else "vertical")
    options = pairs_of(arguments[len(arguments) % 2 :])
    node = ColorBar(frame.parent, frame.colorbar.ax)
    node.letter = "x" if is_level else "y"
    return node.set(
        {name: value for name, value in options.items() if name not in ("location", "peer")}
    )


class ColorBar(Frame):
    """The axes of a colour bar, whose one ruler has names of its own."""

    type = "colorbar"
    letter = "y"

    def full_name(self, word: str) -> str:
        """Those names stand for the ones of x or y."""
        own = {"label": "label", "ticks": "tick", "ticklabels": "ticklabel", "limits": "lim"}
        return self.letter + own[word.lower()] if word.lower() in own else super().full_name(word)
