"""Matrices drawn as grids of squares: Hinton's diagram, and letters."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_number, is_absent
from nntoolbox.plots.canvas import (
    BLUE,
    GREEN,
    RED,
    Axes,
    label,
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
