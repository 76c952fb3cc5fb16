"""Matrices drawn as grids of squares: Hinton's diagram, and letters."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_number, is_absent
from nntoolbox.model.autoencoder import Autoencoder, image_size, require_autoencoder
from nntoolbox.model.base import require_network
from nntoolbox.model.internal import values_of, weights_of
from nntoolbox.model.network import Network
from nntoolbox.plots.canvas import (
    BLUE,
    GREEN,
    RED,
    Axes,
    label,
    panels,
    picture,
    read,
    read_vector,
    whole_ticks,
)

SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


def hintonw(W: Any, M1: Any = None, M2: Any = None, *, ax: Axes = None) -> Axes:
    """Draw each weight as a square whose area is its size: green if positive, red if negative.

    Parameters
    ----------
    W : array_like
        The weights, a row for each neuron.
    M1 : float, optional
        The size that fills a cell. By default, the largest.
    M2 : float, optional
        The least size to draw. By default, ``M1 / 100``.
    ax : matplotlib.axes.Axes, optional
        Where to draw.

    Examples
    --------
    >>> len(hintonw([[1, -0.5], [0, 2]]).collections[0].get_paths())
    3
    """
    return label(_hinton(ax, read(W, "W"), 1, M1, M2), "", "Input", "Neuron")


def hintonwb(W: Any, B: Any, M1: Any = None, M2: Any = None, *, ax: Axes = None) -> Axes:
    """As `hintonw`, with the biases `B` in column 0.

    Examples
    --------
    >>> len(hintonwb([[1, -0.5], [0, 2]], [[1], [-1]]).collections[0].get_paths())
    5
    """
    w = read(W, "W")
    ax = _hinton(ax, np.column_stack([read_vector(B, "B", len(w)), w]), 0, M1, M2)
    ax.axvline(0.5, color="black", linewidth=1)
    return label(ax, "", "Input (0 is the bias)", "Neuron")


def plotwb(net: Network, *, ax: Axes = None) -> list[Axes]:
    """Draw every weight matrix and bias of a network as `hintonw` does, all to one scale.

    Examples
    --------
    >>> [ax.get_title() for ax in plotwb(newff([[0, 1]], [3, 1]))]
    ['IW[1, 1]', 'b[1]', 'LW[2, 1]', 'b[2]']
    """
    parts = weights_of(require_network(net, "plotwb")).items()
    matrices = {
        key.spelt(): read(values_of(part), key.spelt())
        for key, part in parts
        if values_of(part).size
    }
    if not matrices:
        raise ValueError("This network has no weights yet. Train it, or use configure.")
    largest = max(abs(w).max() for w in matrices.values()) or 1.0
    axes = panels(ax, len(matrices), size=(3.4, 3.0))
    for each, (name, w) in zip(axes, matrices.items(), strict=True):
        label(_hinton(each, w, 1, largest, None), name.removeprefix("net."), "", "Neuron")
    return axes


def plotWeights(autoenc: Autoencoder, *, ax: Axes = None) -> Axes:
    """Draw the weights of each of an autoencoder's features as an image. White is large.

    Each has the size of the images that it learnt from, or else is one column.

    Examples
    --------
    >>> autoenc = trainAutoencoder(cell([np.eye(3), np.ones((3, 3))]), 4, "MaxEpochs", 5)
    >>> plotWeights(autoenc).images[0].get_array().shape
    (7, 7)
    """
    weights, size = require_autoencoder(autoenc, "plotWeights").EncoderWeights, image_size(autoenc)
    is_image = len(size) > 1 and math.prod(size) == weights.shape[1]
    height = size[0] if is_image else weights.shape[1]
    columns = math.ceil(math.sqrt(len(weights))) if is_image else len(weights)
    tiles = np.full(
        (math.ceil(len(weights) / columns) * columns, height + 1, weights.shape[1] // height + 1),
        np.nan,
    )
    for tile, row in zip(tiles, weights, strict=False):  # The spare row and column part the tiles.
        tile[:-1, :-1] = row.reshape((height, -1), order="F") / (abs(row).max() or 1)
    sheet = np.vstack([np.hstack(list(line)) for line in np.split(tiles, len(tiles) // columns)])
    ax = picture(ax)
    ax.imshow(sheet[:-1, :-1], cmap="gray", vmin=-1, vmax=1, aspect="equal" if is_image else "auto")
    ax.set(xticks=[], yticks=[], facecolor=BLUE)
    return label(ax, "Encoder Weights")


def plotchar(C: Any, *, ax: Axes = None) -> Axes:
    """Draw 35 values as a letter of 7 rows of 5, row by row. A value of 1 fills its cell.

    Examples
    --------
    >>> letter_t = [1, 1, 1, 1, 1] + [0, 0, 1, 0, 0] * 6
    >>> len(plotchar(letter_t).collections[0].get_paths())
    11
    """
    values = read_vector(C, "C", 35).reshape(7, 5)
    ax = _squares(ax, values.clip(0, 1), np.full(values.shape, BLUE), 1)
    ax.set(xticks=[], yticks=[], aspect="equal")
    return ax


def _hinton(ax: Axes, w: Matrix, first: int, M1: Any, M2: Any) -> Axes:
    largest = (abs(w).max() or 1.0) if is_absent(M1) else as_number(M1, "M1")
    least = largest / 100 if is_absent(M2) else as_number(M2, "M2")
    if not 0 < largest < np.inf:
        raise ValueError(f"M1, the size that fills a cell, must be above 0, not {largest:g}.")
    sides = np.sqrt(np.minimum(abs(w), largest) / largest) * (abs(w) >= least)
    ax = _squares(ax, sides, np.where(w > 0, GREEN, RED), first)
    ax.set_aspect("equal" if max(w.shape) <= 10 * min(w.shape) else "auto")
    whole_ticks(ax.xaxis, ax.yaxis)
    return ax


def _squares(ax: Axes, sides: Matrix, colours: Any, first: int) -> Axes:
    """Rows count from 1 at the top, and columns from `first`."""
    from matplotlib.collections import PolyCollection

    rows, columns = drawn = np.nonzero(sides)
    centres = np.column_stack([columns + first, rows + 1])
    corners = centres[:, None] + 0.95 * sides[drawn][:, None, None] * SQUARE
    ax = picture(ax)
    ax.add_collection(PolyCollection(corners, facecolors=colours[drawn].tolist(), linewidths=0))
    ax.set(xlim=(first - 0.5, first + sides.shape[1] - 0.5), ylim=(len(sides) + 0.5, 0.5))
    ax.set_facecolor("#f0f0f0")
    return ax
