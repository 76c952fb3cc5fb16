"""MATLAB's colours, colour maps and line styles."""

import re
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array
from nntoolbox.matlab.conversions import flat

LETTERS = {
    "r": (1, 0, 0), "g": (0, 1, 0), "b": (0, 0, 1), "c": (0, 1, 1),
    "m": (1, 0, 1), "y": (1, 1, 0), "k": (0, 0, 0), "w": (1, 1, 1),
}  # fmt: skip
NAMES = {
    "red": "r", "green": "g", "blue": "b", "cyan": "c",
    "magenta": "m", "yellow": "y", "black": "k", "white": "w",
}  # fmt: skip
ORDER = np.array([
    [0, 0.447, 0.741], [0.85, 0.325, 0.098], [0.929, 0.694, 0.125], [0.494, 0.184, 0.556],
    [0.466, 0.674, 0.188], [0.301, 0.745, 0.933], [0.635, 0.078, 0.184],
])  # fmt: skip
BLACK, WHITE, INK = np.zeros((1, 3)), np.ones((1, 3)), np.full((1, 3), 0.15)
COLOR_WORDS = ("none", "auto", "flat", "interp")
LINE_STYLES = ("-", "--", ":", "-.", "none")
# MATLAB's markers, and matplotlib's, whose own '*' is a star.
MARKERS: dict[str, Any] = {symbol: symbol for symbol in ("none", *"o+.x^v<>_|")}
MARKERS |= {"*": (8, 2, 0), "square": "s", "diamond": "D", "pentagram": "*", "hexagram": (6, 1, 0)}
MAP_LENGTH = 64  # As in the releases that most of the toolbox's scripts come from.


def read_color(value: Any) -> Any:
    """A colour as a row of red, green and blue, or a word such as ``'none'``."""
    if isinstance(value, str):
        word = value.lower().strip()
        if word in COLOR_WORDS:
            return word
        if re.fullmatch("#[0-9a-f]{6}", word):
            return np.array([list(bytes.fromhex(word[1:]))]) / 255
        letter = next((NAMES[name] for name in NAMES if word and name.startswith(word)), word)
        if letter in LETTERS:
            return np.array([LETTERS[letter]], float)
    elif flat(value).size in (3, 4) and ((flat(value) >= 0) & (flat(value) <= 1)).all():
        return flat(value)[None].copy()
    raise ValueError("A colour is a name such as 'r' or 'red', or three numbers from 0 to 1.")


def is_rgb(colors: Array) -> bool:
    """Whether `colors` has rows of red, green and blue, not values for the colour map."""
    return colors.shape[1] == 3 and bool(((colors >= 0) & (colors <= 1)).all())


def paint(color: Any, automatic: Any = "none") -> Any:
    """A colour for matplotlib. `automatic` stands in for ``'auto'`` and ``'flat'``."""
    if not isinstance(color, str):
        return tuple(np.ravel(color))
    return "none" if color == "none" else paint(automatic)


def read_marker(value: Any) -> str:
    """The full name of a marker."""
    for name in MARKERS:
        if isinstance(value, str) and value and name.startswith(value.lower()):
            return name
    raise ValueError(f"A marker is one of: {' '.join(MARKERS)}.")


def line_spec(text: Any) -> dict[str, Any] | None:
    """The properties that a style such as ``'r--o'`` stands for, or None if it is not one."""
    if not isinstance(text, str):
        return None
    parts = {
        "color": [*NAMES, *LETTERS],
        "linestyle": ["--", "-.", "-", ":"],
        "marker": [*MARKERS, *"sdph"],
    }
    meanings = {word: name for name, words in parts.items() for word in words if word != "none"}
    longest_first = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    words = re.findall(rf"{longest_first}|\S", text.lower())
    spec = {meanings[word]: word for word in words if word in meanings}
    if len(spec) != len(words):
        return None
    return {"linestyle": "none"} | spec if "marker" in spec else spec


def color_map(name: str, count: int = MAP_LENGTH) -> Array:
    """The rows of a named colour map. Viridis stands in for parula, which is MathWorks' own."""
    from matplotlib import colormaps, colors

    steps = np.arange(count)
    if name == "lines":
        return ORDER[steps % len(ORDER)]
    if name == "hsv":
        return colors.hsv_to_rgb(np.column_stack([steps / count, np.ones((count, 2))]))
    if name == "jet":
        return np.clip(1.5 - abs(4 * (steps[:, None] + 1) / count - [3, 2, 1]), 0, 1)
    if name == "hot":
        third = max(3 * count // 8, 1)
        rises = [third, third, max(count - 2 * third, 1)]
        return np.clip((steps[:, None] + 1 - [0, third, 2 * third]) / rises, 0, 1)
    chosen = colormaps["viridis" if name in ("parula", "default") else name]
    return chosen.resampled(count)(steps)[:, :3]
