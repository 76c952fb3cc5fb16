"""Choose the axes that a plot is drawn on, and read the arguments that several plots share.

A *layer*, such as `plotpv` or `plotpc`, adds to the current axes as `plot` does. A *picture*, such
as `plotperform`, needs axes to itself: it takes the current ones if they are blank, and otherwise
opens a figure, so that it never wipes out or draws over another plot.
"""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.language.arrays import Matrix, Vector, require_finite
from nntoolbox.language.blocks import joined
from nntoolbox.language.messages import dimensions

Axes: TypeAlias = Any  # matplotlib's, which is imported only once something is drawn.

PICTURE = "nntoolbox picture"  # The gid of a picture's axes.
MOST_PANELS = 36
LARGEST = 1e200  # A diverging run goes further, but matplotlib's ticks overflow.
BLUE, GREEN, RED, GREY = "#1f5fbf", "#2a9d4a", "#d62728", "#666666"


def current(ax: Axes) -> Axes:
    """The axes given, or else the current ones, whatever they hold."""
    import matplotlib.pyplot as plt

    return plt.gca() if ax is None else _checked(ax)


def layer(ax: Axes, dimension: int = 2) -> Axes:
    """The axes to add to, in two or three dimensions."""
    if ax is None:
        ax = _current()
        unfit = ax and ax.has_data() and (ax.name == "3d") != (dimension == 3)
        ax = _new() if ax is None or unfit or ax.get_gid() == PICTURE else ax
    return solid(_checked(ax)) if dimension == 3 else _checked(ax)


def picture(ax: Axes, size: tuple[float, float] | None = None) -> Axes:
    """Axes for one whole picture. A new figure has this `size` in inches."""
    if ax is None:
        ax = _current()
        ax = _new(size) if ax is None or ax.has_data() else ax
    _checked(ax).set_gid(PICTURE)
    return ax


def panels(
    ax: Axes, count: int, columns: int = 0, size: tuple[float, float] = (4.4, 4.2)
) -> list[Axes]:
    """Axes for `count` pictures of `size` inches: those given, or one cut into a grid."""
    if isinstance(ax, list | tuple | np.ndarray):
        given = np.ravel(np.array(ax, object))
        if len(given) != count:
            raise ValueError(f"This plot has {count} panel(s), but ax holds {len(given)} axes.")
        return [picture(each) for each in given]
    if count > MOST_PANELS:
        raise ValueError(
            f"This plot would have {count} panels, and the most is {MOST_PANELS}. "
            "Check that the samples are in columns, or plot a part at a time."
        )
    columns = columns or math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    whole = picture(ax, (size[0] * columns, size[1] * rows))
    if count == 1:
        return [whole]
    if whole.get_subplotspec() is None:
        raise ValueError(f"This plot has {count} panels. Pass a list of {count} axes as ax.")
    figure = whole.figure
    gaps = {} if figure.get_layout_engine() else {"hspace": 0.45, "wspace": 0.35}
    grid = whole.get_subplotspec().subgridspec(rows, columns, **gaps)
    whole.remove()
    return [picture(figure.add_subplot(grid[k])) for k in range(count)]


def solid(ax: Axes) -> Axes:
    """`ax` if it is three-dimensional, or else such axes in its place."""
    if ax.name == "3d":
        return ax
    if ax.has_data() or ax.get_subplotspec() is None:
        raise ValueError("This plot is three-dimensional. Pass ax=plt.subplot(projection='3d').")
    replacement = ax.figure.add_subplot(ax.get_subplotspec(), projection="3d", gid=ax.get_gid())
    replacement.set_box_aspect(None, zoom=0.85)  # Or its labels are cut off.
    ax.remove()
    return replacement


def label(ax: Axes, title: str, *names: str) -> Axes:
    """Set the title and the names of the x, y and z axes. A user's ``$`` stays a dollar sign."""
    ax.set_title(title.replace("$", r"\$"), fontsize="medium")
    for axis, name in zip("xyz" if ax.name == "3d" else "xy", names, strict=False):
        getattr(ax, f"set_{axis}label")(name.replace("$", r"\$"))
    return ax


def legend(ax: Axes, handles: Sequence[Any], names: Sequence[str], **options: Any) -> None:
    """A legend whose names are shown as they are, even with ``$`` or a leading ``_``."""
    box = ax.legend(handles, ["x"] * len(names), fontsize="small", **options)
    for text, name in zip(box.get_texts(), names, strict=True):
        text.set(text=name, parse_math=False)


def whole_ticks(*axes: Any) -> None:
    """Put the ticks of each x or y axis at whole numbers."""
    for axis in axes:
        axis.get_major_locator().set_params(integer=True, min_n_ticks=1)


def drawable(values: Matrix) -> Matrix:
    """The values, with a gap for each that is too large to draw."""
    return np.where(abs(values) < LARGEST, values, np.nan)


def in_plane(points: Matrix) -> Matrix:
    """Columns of at least two coordinates. One row lies along the x axis."""
    return np.vstack([points, np.zeros_like(points)]) if len(points) == 1 else points


def segments(starts: Matrix, ends: Matrix) -> Matrix:
    """Many segments as one line that is broken by NaNs, which is far quicker to draw."""
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=2).reshape(len(starts), -1)


def read(value: Any, argument: str, *, gaps: bool = False) -> Matrix:
    """A matrix, or a cell's matrices put together, with something to draw. NaNs are `gaps`."""
    matrix = joined(value, argument)
    if not matrix.size:
        raise ValueError(f"{argument} is empty, so there is nothing to plot.")
    require_finite(matrix, argument, allow_nan=gaps)
    if (abs(matrix) >= LARGEST).any():
        raise ValueError(f"{argument} has values of {LARGEST:g} or more, too large to plot.")
    return matrix


def read_vector(value: Any, argument: str, length: int | None = None) -> Vector:
    """A row or a column, perhaps of a given `length`."""
    matrix = read(value, argument)
    if min(matrix.shape) > 1 or length not in (None, matrix.size):
        raise ValueError(
            f"{argument} must be a row or a column of {length or 'any number of'} value(s), "
            f"but it is {dimensions(matrix.shape)}."
        )
    return matrix.ravel()


def named_sets(args: Sequence[Any], width: int, usage: str) -> list[tuple[Any, ...]]:
    """Cut ``t1, y1, 'Train', t2, y2, 'Test'`` into (t, y, name). Names may be left out."""
    rest = list(args)
    sets: list[tuple[Any, ...]] = []
    while rest or not sets:
        data, rest = rest[:width], rest[width:]
        if len(data) < width or any(isinstance(item, str) for item in data):
            raise TypeError(f"Each set is its data and then, if you like, its name: {usage}")
        sets.append((*data, rest.pop(0) if rest and isinstance(rest[0], str) else ""))
    return sets


def _current() -> Axes:
    import matplotlib.pyplot as plt

    return plt.gca() if plt.get_fignums() else None


def _new(size: tuple[float, float] | None = None) -> Axes:
    import matplotlib.pyplot as plt

    return plt.figure(figsize=size, layout="constrained").add_subplot()


def _checked(ax: Axes) -> Axes:
    import matplotlib.axes

    if not isinstance(ax, matplotlib.axes.Axes):
        raise TypeError(f"ax must be matplotlib axes, as plt.gca() gives, not {type(ax).__name__}.")
    if ax.figure is None:
        raise ValueError(
            "These axes were replaced, by an earlier plot's panels or by 3-D axes. "
            "Pass the axes that it returned."
        )
    return ax


def styled(ax: Axes, *data: Any, **style: Any) -> list[Any]:
    """Draw lines in a style that the user chose, and say so if matplotlib cannot read it."""
    try:
        return ax.plot(*data, **style)
    except (TypeError, ValueError) as error:
        raise ValueError(f"That is not a line style such as 'r--' or 'o': {error}") from None
