"""Plots of input vectors, and of a perceptron's boundaries among them."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, Vector, is_absent
from nntoolbox.language.messages import dimensions
from nntoolbox.plots.canvas import Axes, in_plane, label, layer, read, read_vector, styled

MARKERS = "o+*xsD^v"
MOST_CLASSES = 256


def plotpv(P: Any, T: Any, V: Any = None, *, ax: Axes = None) -> Axes:
    """Plot input vectors, with a marker for each class: ``o`` for 0 and ``+`` for 1.

    Parameters
    ----------
    P : array_like
        Vectors of one, two or three elements, in columns.
    T : array_like
        Their targets, in columns.
    V : array_like, optional
        The limits, ``[x_min, x_max, y_min, y_max]``.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, the current axes.

    Examples
    --------
    >>> ax = plotpv([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1])
    >>> [(line.get_marker(), len(line.get_xdata())) for line in ax.lines]
    [('o', 3), ('+', 1)]
    """
    p, t = _points(P, "P"), read(T, "T")
    classes = _classes(t, "T", p.shape[1])
    if np.isin(t, (-1, 0, 1)).all() and len(t) <= 3 and not {-1, 0} <= set(t.flat):
        classes = 2 ** np.arange(len(t))[::-1] @ (t > 0)  # The same marker in every plot.
    edge = 0.4 * np.ptp(p, axis=1) + 0.1
    limits = np.column_stack([p.min(axis=1) - edge, p.max(axis=1) + edge])
    if not is_absent(V):
        given = read_vector(V, "V")
        if len(given) not in (2, 4, 2 * len(p)) or (given[::2] >= given[1::2]).any():
            raise ValueError("V must be the rising limits [x_min, x_max, y_min, y_max].")
        limits[: len(given) // 2] = given.reshape(-1, 2)

    ax = layer(ax, len(p))
    for k in np.unique(classes):
        marker = MARKERS[k % len(MARKERS)]
        ax.plot(*p[:, classes == k], marker, color=f"C{k}", fillstyle="none", markersize=8)
    ax.set(**dict(zip(("xlim", "ylim", "zlim"), limits, strict=False)))
    return label(ax, "Vectors to be Classified", "P(1)", "P(2)", "P(3)")


def plotpc(W: Any, B: Any, H: Any = None, *, ax: Axes = None) -> list[Any]:
    """Add the boundary ``W p + b = 0`` of each perceptron to a plot of `plotpv`.

    Parameters
    ----------
    W, B : array_like
        The weights, in at most three columns, and the biases.
    H : list, optional
        What an earlier call returned. Those boundaries are removed.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, the current axes.

    Returns
    -------
    list of matplotlib.artist.Artist
        The lines or planes. A neuron whose weights are all 0 has none.

    Examples
    --------
    >>> ax = plotpv([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1])
    >>> h = plotpc([1, 1], -0.5)
    >>> h = plotpc([1, 1], -1.5, h)
    >>> len(ax.lines)
    3
    """
    from matplotlib.artist import Artist

    w = _points(read(W, "W").T, "The transpose of W").T
    b = read_vector(B, "B", len(w))
    old = [] if is_absent(H) else np.ravel(np.array(H, object)).tolist()
    if not all(isinstance(artist, Artist) for artist in old):
        raise TypeError("H must be what an earlier call returned: h = plotpc(W, B).")
    ax = layer(ax, w.shape[1])
    for artist in old:
        if artist.axes:
            artist.remove()
    if ax.has_data():  # A boundary far from the data must not drag the view after it.
        ax.axis(ax.axis())
    draw = _plane if w.shape[1] == 3 else _line
    with np.errstate(all="ignore"):
        unit = np.column_stack([w, b]) / abs(w).max(axis=1, keepdims=True)
    return [draw(ax, row[:-1], row[-1]) for row in unit if abs(row[-1]) < 1e12]


def plotv(M: Any, style: str = "-", *, ax: Axes = None) -> list[Any]:
    """Draw the columns of `M` as lines from the origin. Only its first two rows are used.

    Examples
    --------
    >>> plotv([[0.4, 0.7], [0.5, 0.1]])[1].get_xydata()
    array([[0. , 0. ],
           [0.7, 0.1]])
    """
    m = read(M, "M")
    if len(m) < 2 or not isinstance(style, str):
        raise ValueError("plotv takes a matrix of two rows, and perhaps a style such as 'r-'.")
    return styled(layer(ax), *(np.outer([0, 1], row) for row in m[:2]), style)


def plotvec(X: Any, C: Any = None, marker: str = "+", *, ax: Axes = None) -> list[Any]:
    """Mark the columns of `X`, in a colour for each class number in the row `C`.

    Examples
    --------
    >>> [line.get_color() for line in plotvec([[0, 1, 2], [2, 0, 1]], [1, 2, 1], "o")]
    ['C0', 'C1']
    """
    x = _points(read(X, "X")[:3], "X")
    c = np.ones((1, x.shape[1])) if is_absent(C) else read_vector(C, "C")[None]
    classes = _classes(c, "C", x.shape[1])
    if not isinstance(marker, str):
        raise TypeError("The marker of plotvec must be text, such as 'o'.")
    if ((c >= 1) & (c <= MOST_CLASSES) & (c % 1 == 0)).all():
        classes = c[0].astype(int) - 1  # The same colour in every plot.
    ax = layer(ax, len(x))
    return [
        styled(ax, *x[:, classes == k], marker=marker, ls="", fillstyle="none", color=f"C{k}")[0]
        for k in np.unique(classes)
    ]


def _points(value: Any, argument: str) -> Matrix:
    """Columns of two or three coordinates. One row lies along the x axis."""
    points = read(value, argument)
    if len(points) > 3:
        raise ValueError(
            f"{argument} is {dimensions(points.shape)}, but only vectors of 1, 2 or 3 elements "
            "can be plotted, one to a column."
        )
    return in_plane(points)


def _classes(labels: Matrix, argument: str, samples: int) -> Any:
    """Number the different columns of `labels`, from 0."""
    if labels.shape[1] != samples:
        raise ValueError(
            f"There are {samples} vectors, but {argument} is {dimensions(labels.shape)}. "
            "It needs a column for each."
        )
    classes = np.unique(labels, axis=1, return_inverse=True)[1].ravel()
    if classes.max() >= MOST_CLASSES:
        raise ValueError(f"{argument} has over {MOST_CLASSES} different values. Round it first.")
    return classes


def _line(ax: Axes, w: Vector, b: float) -> Any:
    nearest = -b * w / w.dot(w)
    along = np.array([-w[1], w[0]]) * max(1, abs(b))
    return ax.axline(nearest, nearest + along, color="black", linewidth=1.2)


def _plane(ax: Axes, w: Vector, b: float) -> Any:
    """The polygon in which the plane cuts the box of the axes."""
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    corners = np.array(list(itertools.product(ax.get_xlim(), ax.get_ylim(), ax.get_zlim())))
    side = corners @ w + b
    cuts = [
        corners[i] + (corners[j] - corners[i]) * side[i] / (side[i] - side[j])
        for i, j in itertools.combinations(range(8), 2)
        if (i ^ j).bit_count() == 1 and (side[i] < 0) != (side[j] < 0)
    ]
    polygons = []
    if cuts:
        x, y = np.delete(cuts - np.mean(cuts, axis=0), abs(w).argmax(), axis=1).T
        polygons.append(np.array(cuts)[np.arctan2(y, x).argsort()])
    plane = Poly3DCollection(polygons, alpha=0.25, facecolor="grey", edgecolor="black")
    return ax.add_collection(plane, autolim=False)
