"""Plots of a self-organising map."""

from typing import Any

import numpy as np

from nntoolbox.functions.topology import NEIGHBOUR
from nntoolbox.functions.weight import dist
from nntoolbox.language.arrays import Indices, Matrix, as_number, is_absent
from nntoolbox.language.messages import dimensions, warn
from nntoolbox.model.base import require_network
from nntoolbox.model.internal import processed
from nntoolbox.model.network import Network
from nntoolbox.model.series import read_series, stacked
from nntoolbox.plots.canvas import (
    BLUE,
    GREEN,
    GREY,
    MOST_PANELS,
    RED,
    Axes,
    in_plane,
    label,
    layer,
    panels,
    picture,
    read,
    segments,
)
from nntoolbox.plots.squares import SQUARE

ANGLES = np.pi / 3 * np.arange(6)
HEXAGON = np.column_stack([np.sin(ANGLES), np.cos(ANGLES)]) / np.sqrt(3)
BLOCK = 2000  # Samples at a time: the outputs of a large map for all of them may not fit.
PALE = "#c5d3ee"


def plotsom(W: Any, D: Any = None, ND: Any = 1, *, ax: Axes = None) -> Axes:
    """Plot neurons with lines between neighbours: ``plotsom(positions)`` or ``plotsom(W, D)``.

    Parameters
    ----------
    W : array_like
        Alone, the position of each neuron in a column. With `D`, its weights in a row.
        The first three coordinates are shown.
    D : array_like, optional
        The distances between the neurons, ``net.layers[1].distances``.
    ND : float
        The greatest distance between neighbours.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default, the current axes.

    Examples
    --------
    >>> plotsom(gridtop(2, 3)).get_title()
    'Neuron Positions'
    """
    w, reach = read(W, "W"), as_number(ND, "ND")
    if is_absent(D):
        points, distances, title, name = w, dist(w), "Neuron Positions", "position({},i)"
    else:
        points, distances, title, name = w.T, read(D, "D"), "Weight Vectors", "W(i,{})"
        if distances.shape != (len(w), len(w)):
            raise ValueError(
                f"W has {len(w)} rows, one for each neuron, so D must be {len(w)}x{len(w)}, "
                f"but it is {dimensions(distances.shape)}. Pass net.layers[1].distances."
            )
    points = in_plane(points[:3])
    ax = _mesh(layer(ax, len(points)), points, _neighbours(distances, reach))
    if is_absent(D):
        ax.set_aspect("equal")
    return label(ax, title, *(name.format(k) for k in (1, 2, 3)))


def plotsompos(net: Network, P: Any = None, *, ax: Axes = None) -> Axes:
    """Plot the first two weights of each neuron of a map, over the inputs `P` if given.

    Examples
    --------
    >>> plotsompos(newsom([[0, 1], [0, 1]], [2, 3]), rand(2, 20)).get_title()
    'SOM Weight Positions'
    """
    weights = _weights(net, "plotsompos").T
    port = net.inputs[1]
    inputs = np.empty((2, 0))
    if not is_absent(P):
        inputs = processed(port, stacked(read_series(read(P, "P", gaps=True), "P", [port.size])))
    ax = picture(ax)
    ax.plot(*in_plane(inputs[:2]), ".", color=GREEN, markersize=3)
    _mesh(ax, in_plane(weights[:2]), _neighbours(net.layers[1].distances))
    return label(ax, "SOM Weight Positions", "Weight 1", "Weight 2")


def plotsomtop(net: Network, *, ax: Axes = None) -> Axes:
    """Plot the layout of a map's neurons.

    Examples
    --------
    >>> len(plotsomtop(selforgmap([2, 3])).collections[0].get_paths())
    6
    """
    centres, shape = _layout(net, "plotsomtop")
    ax = picture(ax)
    _tiles(ax, centres[:, None] + shape, facecolor=PALE, edgecolor=GREY)
    return label(ax, "SOM Topology")


def plotsomhits(net: Network, P: Any, *, ax: Axes = None) -> Axes:
    """Plot how many of the inputs `P` each neuron of a map wins.

    Examples
    --------
    >>> net = newsom([[0, 1]], [2])
    >>> net.IW[1, 1] = [[0], [1]]
    >>> [text.get_text() for text in plotsomhits(net, [0.1, 0.2, 0.9]).texts]
    ['2', '1']
    """
    centres, shape = _layout(net, "plotsomhits")
    p = read(P, "P", gaps=True)
    blocks = np.array_split(p, 1 + p.shape[1] // BLOCK, axis=1)
    hits = np.sum([np.nansum(net(block, nargout=1), axis=1) for block in blocks], axis=0)
    if len(hits) != len(centres):
        raise ValueError("plotsomhits needs a network whose output is its map, as newsom gives.")
    ax = picture(ax)
    _tiles(ax, centres[:, None] + shape, facecolor="white", edgecolor=GREY)
    sides = np.sqrt(hits.clip(0) / max(hits.max(), 1))
    _tiles(ax, centres[:, None] + sides[:, None, None] * shape, facecolor=PALE, linewidth=0)
    for centre, count in zip(centres, hits, strict=True):
        ax.text(*centre, f"{count:.0f}", ha="center", va="center", fontsize="small")
    return label(ax, "Hits")


def plotsomnd(net: Network, *, ax: Axes = None) -> Axes:
    """Plot the distance between the weights of neighbouring neurons. Dark bands part clusters.

    Examples
    --------
    >>> net = newsom([[0, 9]], [3])
    >>> net.IW[1, 1] = [[0], [1], [5]]
    >>> plotsomnd(net).collections[0].get_array().tolist()
    [1.0, 4.0]
    """
    centres, shape = _layout(net, "plotsomnd")
    weights = _weights(net, "plotsomnd")
    i, j = _neighbours(dist(centres.T))
    # Each pair shares a rhombus: their two centres, and the two ends of their common side.
    middle, side = (centres[i] + centres[j]) / 2, np.linalg.norm(shape[1] - shape[0])
    across = (centres[j] - centres[i])[:, ::-1] * [-side / 2, side / 2]
    rhombi = np.stack([centres[i], middle + across, centres[j], middle - across], axis=1)
    gaps = np.linalg.norm(weights[i] - weights[j], axis=1)
    ax = picture(ax)
    bands = _tiles(ax, rhombi, array=gaps, cmap="YlOrBr", edgecolor="white", linewidth=0.5)
    _tiles(ax, centres[:, None] + 0.35 * shape, facecolor=PALE, edgecolor=GREY)
    ax.figure.colorbar(bands, cax=ax.inset_axes((1.03, 0, 0.04, 1)))
    return label(ax, "SOM Neighbor Weight Distances")


def plotsomnc(net: Network, *, ax: Axes = None) -> Axes:
    """Plot a map's neurons, with a line between each two that are neighbours.

    Examples
    --------
    >>> plotsomnc(selforgmap([2, 3])).get_title()
    'SOM Neighbor Connections'
    """
    centres, shape = _layout(net, "plotsomnc")
    distances = net.layers[1].distances
    i, j = _neighbours(distances if distances.size else dist(centres.T))
    ax = picture(ax)
    ax.plot(*segments(centres[i].T, centres[j].T), color=RED, linewidth=1.5, zorder=0)
    _tiles(ax, centres[:, None] + 0.45 * shape, facecolor=PALE, edgecolor=GREY)
    return label(ax, "SOM Neighbor Connections")


def plotsomplanes(net: Network, *, ax: Axes = None) -> list[Axes]:
    """Plot a map once for each input, coloured by the weights from it. Dark is large.

    Examples
    --------
    >>> net = newsom([[0, 9]], [3])
    >>> net.IW[1, 1] = [[0], [1], [5]]
    >>> [ax.collections[0].get_array().tolist() for ax in plotsomplanes(net)]
    [[0.0, 1.0, 5.0]]
    """
    centres, shape = _layout(net, "plotsomplanes")
    planes = _weights(net, "plotsomplanes").T
    if len(planes) > MOST_PANELS:
        warn(f"plotsomplanes shows the first {MOST_PANELS} of the {len(planes)} inputs.")
    axes = panels(ax, min(len(planes), MOST_PANELS), size=(3.8, 3.0))
    for k, (each, plane) in enumerate(zip(axes, planes, strict=False), 1):
        tiles = _tiles(each, centres[:, None] + shape, array=plane, cmap="YlOrBr", edgecolor=GREY)
        each.figure.colorbar(tiles, cax=each.inset_axes((1.03, 0, 0.04, 1)))
        label(each, f"Weights from Input {k}")
    return axes


def _weights(net: Network, function: str) -> Matrix:
    if not (require_network(net, function).numLayers and net.numInputs and net.IW[1, 1].size):
        raise ValueError(
            f"{function} needs a map with weights. Train it, or use net = configure(net, P)."
        )
    return np.asarray(net.IW[1, 1])


def _layout(net: Network, function: str) -> tuple[Matrix, Matrix]:
    """The centre of each neuron in a row, and the corners of a tile around the origin."""
    if not require_network(net, function).numLayers or len(net.layers[1].positions) not in (1, 2):
        raise ValueError(
            f"{function} needs a map of one or two dimensions, as newsom or selforgmap gives. "
            "For three, use plotsom(net.layers[1].positions)."
        )
    first = net.layers[1]
    shapes = {"gridtop": SQUARE, "tritop": HEXAGON[:, ::-1]}
    return in_plane(first.positions).T, shapes.get(first.topologyFcn, HEXAGON)


def _neighbours(distances: Matrix, reach: float = 1) -> tuple[Indices, ...]:
    return np.nonzero(np.triu(distances <= reach * NEIGHBOUR, 1))


def _mesh(ax: Axes, points: Matrix, pairs: tuple[Indices, ...]) -> Axes:
    ax.plot(*segments(*(points[:, neurons] for neurons in pairs)), color=BLUE, linewidth=1)
    ax.plot(*points, "o", color=RED, markersize=5)
    return ax


def _tiles(ax: Axes, corners: Matrix, **style: Any) -> Any:
    from matplotlib.collections import PolyCollection

    tiles = ax.add_collection(PolyCollection(list(corners), **style))
    ax.set_aspect("equal")
    ax.autoscale_view()
    return tiles
