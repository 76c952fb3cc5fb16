"""The error surface of one neuron, and the path that learning takes across it."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.language.arrays import as_number, is_absent
from nntoolbox.language.messages import dimensions
from nntoolbox.plots.canvas import RED, Axes, label, panels, read, read_vector, solid

NAMES = "Weight W", "Bias B", "Sum Squared Error"
MARK: dict[str, Any] = {"color": RED, "marker": "o", "mfc": "w", "markevery": [-1], "zorder": 10}
PANEL = "error surface"  # The label by which plotep finds the axes of plotes.


class Trail(NamedTuple):
    """The points (weight, bias, error) so far, and their line on each panel."""

    points: list[tuple[float, ...]]
    lines: list[Any]


def plotes(WV: Any, BV: Any, ES: Any, V: Any = None, *, ax: Axes = None) -> list[Axes]:
    """Plot an error surface beside its contours.

    Parameters
    ----------
    WV, BV : array_like
        Values of the weight and of the bias.
    ES : array_like
        The errors that `errsurf` gives: a row for each bias, and a column for each weight.
    V : array_like, optional
        The view in degrees, ``[azimuth, elevation]``. By default ``[-37.5, 30]``.
    ax : matplotlib.axes.Axes or a list of two, optional
        Where to draw.

    Returns
    -------
    list of matplotlib.axes.Axes
        The surface and the contours.

    Examples
    --------
    >>> w = b = colon(-1, 0.5, 1)
    >>> [ax.get_title() for ax in plotes(w, b, np.add.outer(b**2, w**2))]
    ['Error Surface', 'Error Contour']
    """
    w, b, errors = read_vector(WV, "WV"), read_vector(BV, "BV"), read(ES, "ES")
    if errors.shape != (len(b), len(w)) or min(errors.shape) < 2:
        raise ValueError(
            f"ES is {dimensions(errors.shape)}, but needs a row for each of the {len(b)} biases "
            f"and a column for each of the {len(w)} weights, and at least two of each."
        )
    azimuth, elevation = (-37.5, 30) if is_absent(V) else read_vector(V, "V", 2)
    surface, contour = panels(ax, 2)
    surface = solid(surface)
    surface.computed_zorder = False  # So that the surface never hides the path of plotep.
    surface.plot_surface(*np.meshgrid(w, b), errors, cmap="viridis")
    surface.view_init(elevation, azimuth - 90)  # MATLAB measures from the negative y axis.
    contour.contourf(w, b, errors, 16, cmap="viridis")
    for each, title in (surface, "Error Surface"), (contour, "Error Contour"):
        label(each, title, *NAMES).set_label(PANEL)
    return [surface, contour]


def plotep(W: Any, B: Any, E: Any, H: Any = None, *, ax: Axes = None) -> Trail:
    """Mark a weight, a bias and their error on the plot of `plotes`.

    Parameters
    ----------
    W, B, E : float
        The weight, the bias and the error.
    H : optional
        What an earlier call returned. The mark moves on from there, and leaves a line.
    ax : list of matplotlib.axes.Axes, optional
        What `plotes` returned. By default, its panels in the current figure.

    Examples
    --------
    >>> w = b = colon(-1, 0.5, 1)
    >>> axes = plotes(w, b, np.add.outer(b**2, w**2))
    >>> h = plotep(1, 1, 2)
    >>> h = plotep(0.5, 0, 0.25, h)
    >>> h.points
    [(1.0, 1.0, 2.0), (0.5, 0.0, 0.25)]
    """
    import matplotlib.pyplot as plt

    point = as_number(W, "W"), as_number(B, "B"), as_number(E, "E")
    if is_absent(H):
        found = plt.gcf().axes if ax is None else np.ravel(np.array(ax, object))
        axes = [each for each in found if isinstance(each, plt.Axes) and each.get_label() == PANEL]
        if not axes:
            raise ValueError("plotep marks an error surface. Draw one first: plotes(WV, BV, ES).")
        H = Trail([], [each.plot([], [], **MARK)[0] for each in axes[-2:]])
    elif not isinstance(H, Trail):
        raise TypeError("H must be what an earlier call returned: h = plotep(W, B, E).")
    trail = Trail([*H.points, point], H.lines)
    path = np.transpose(trail.points)
    for line in trail.lines:
        if hasattr(line, "set_data_3d"):
            line.set_data_3d(*path)
        else:
            line.set_data(*path[:2])
    return trail
