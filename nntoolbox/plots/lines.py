"""MATLAB's `plot`. matplotlib's own would draw a 1xQ row as Q invisible lines."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix
from nntoolbox.language.blocks import joined
from nntoolbox.language.messages import dimensions, suggestion
from nntoolbox.plots.canvas import current, drawable, styled

# MATLAB's names of line properties, in lower case, and matplotlib's.
PROPERTIES = {name: name for name in ("color", "linestyle", "linewidth", "marker", "markersize")}
PROPERTIES |= {name: name for name in ("markeredgecolor", "markerfacecolor", "visible")}
PROPERTIES |= {"displayname": "label", "tag": "gid"}
MARKERS = {"square": "s", "diamond": "D", "pentagram": "*", "hexagram": "h"}


def plot(*args: Any, ax: Any = None, **properties: Any) -> list[Any]:
    """Draw lines: ``plot(y)``, ``plot(x, y)``, ``plot(x1, y1, '+', x2, y2, 'LineWidth', 2)``.

    A row or a column is one line. A matrix is a line for each column, or for each row if only
    its rows are as long as `x`. Without `x`, points are numbered from 1.

    Parameters
    ----------
    *args
        Groups of x, y and a style such as 'r--', and then pairs of a property and its value.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, the current axes.
    **properties
        matplotlib's line properties, such as `label`.

    Returns
    -------
    list of matplotlib.lines.Line2D
        The lines.

    Examples
    --------
    >>> lines = plot([[1, 2, 3]], [[2, 4, 8]], "+", [1, 3], [2, 8], "LineWidth", 2)
    >>> len(lines), lines[0].get_ydata()
    (2, array([2., 4., 8.]))
    """
    names = [isinstance(arg, str) and arg.lower() in PROPERTIES for arg in args]
    end = names.index(True) if any(names) else len(args)
    groups, named = list(_groups(args[:end])), line_properties(args[end:])
    ax = current(ax)
    return [line for group in groups for line in styled(ax, *group, **named, **properties)]


def _groups(args: tuple[Any, ...]) -> Iterator[tuple[Matrix, Matrix, str]]:
    rest = list(args)
    while rest:
        if isinstance(rest[0], str):
            raise ValueError(f"plot expected data, or a line property, but got {rest[0]!r}.")
        data = [joined(rest.pop(0), "The data of plot")]
        if rest and not isinstance(rest[0], str):
            data.append(joined(rest.pop(0), "The data of plot"))
        style = _lower(rest.pop(0)) if rest and isinstance(rest[0], str) else ""
        for name, marker in MARKERS.items():
            style = style.replace(name, marker)
        yield *_in_columns(*map(drawable, data)), style.replace(" ", "")


def _lower(style: str) -> str:
    """MATLAB reads styles in either case, but matplotlib's colours C0 to C9 need their capital."""
    return re.sub(r"(?!C\d)[A-Z]", lambda letter: letter[0].lower(), style)


def _in_columns(*data: Matrix) -> tuple[Matrix, Matrix]:
    """Turn x and y so that each line is a column."""
    x, y = (m.reshape(-1, 1) if min(m.shape) <= 1 else m for m in (data[0], data[-1]))
    if len(data) == 1:
        return np.arange(1.0, len(y) + 1), y
    if len(x) != len(y) and x.shape[1] == 1:
        y = y.T
    elif len(x) != len(y) and y.shape[1] == 1:
        x = x.T
    if y.size == 1 and x.size > 1:  # One value, marked at each x.
        x = x.reshape(1, -1)
    if len(x) != len(y) or (x.shape != y.shape and 1 not in (x.shape[1], y.shape[1])):
        shapes = " and ".join(dimensions(matrix.shape) for matrix in data)
        raise ValueError(f"plot needs as many x as y, but they are {shapes}.")
    return x, y


def line_properties(pairs: tuple[Any, ...]) -> dict[str, Any]:
    """MATLAB's names and values in turn, as matplotlib's keywords."""
    if len(pairs) % 2:
        raise ValueError("The line properties of plot come in pairs, such as 'LineWidth', 2.")
    found = {}
    for name, value in zip(pairs[::2], pairs[1::2], strict=True):
        if str(name).lower() not in PROPERTIES:
            raise ValueError(f"plot has no property {name!r}.{suggestion(str(name), PROPERTIES)}")
        if isinstance(value, str):
            word = value if name.lower() in ("displayname", "tag") else _lower(value)
            value = word == "on" if name.lower() == "visible" else MARKERS.get(word, word)
        else:
            numbers = joined(value, name).ravel().tolist()
            value = numbers[0] if len(numbers) == 1 else numbers
        found[PROPERTIES[name.lower()]] = value
    return found
