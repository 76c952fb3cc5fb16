"""Plots of how well a network classifies."""

from typing import Any

import numpy as np

from nntoolbox.datatools.analysis import confusion, roc
from nntoolbox.language.arrays import Matrix
from nntoolbox.language.cells import cell
from nntoolbox.plots.canvas import Axes, label, named_sets, panels, read

RIGHT, WRONG = (0.74, 0.9, 0.77), (0.98, 0.8, 0.78)
MARGIN, TOTAL = (0.94, 0.94, 0.94), (0.78, 0.83, 0.95)
MOST_CLASSES = 50


def plotconfusion(*args: Any, ax: Axes = None) -> list[Axes]:
    """Plot a confusion matrix, with targets across and outputs down: ``plotconfusion(t, y)``.

    The last column is the share of each answer that was right, and the last row the share of each
    class that was found. ``plotconfusion(t1, y1, 'Train', t2, y2, 'Test')`` gives a panel to each
    set. Returns the panels.

    Examples
    --------
    >>> [ax] = plotconfusion([0, 0, 1, 1], [0.1, 0.7, 0.8, 0.9])
    >>> ax.texts[-1].get_text()
    '75.0%'
    """
    tables = []
    for t, y, name in _sets(args, "plotconfusion"):
        counts = confusion(t, y, nargout=2)[1].T
        # One row is the classes 0 and 1, which confusion counts in the other order.
        tables.append((counts[::-1, ::-1], 0, name) if len(t) == 1 else (counts, 1, name))
    side = max(4.2, 0.5 * max(len(counts) for counts, *_ in tables) + 1.5)
    axes = panels(ax, len(tables), size=(side, side))
    for each, (counts, first, name) in zip(axes, tables, strict=True):
        _table(each, counts, first)
        label(each, f"{name} Confusion Matrix".strip(), "Target Class", "Output Class")
    return axes


def plotroc(*args: Any, ax: Axes = None) -> list[Axes]:
    """Plot the receiver operating characteristic of each class: ``plotroc(t, y)``.

    The legend gives the area under each curve. ``plotroc(t1, y1, 'Train', t2, y2, 'Test')`` gives
    a panel to each set. Returns the panels.

    Examples
    --------
    >>> [ax] = plotroc([1, 0, 1], [0.9, 0.6, 0.4])
    >>> ax.lines[0].get_label()
    'Class 1, area 0.500'
    """
    sets = [(roc(t, y, nargout=2), name) for t, y, name in _sets(args, "plotroc")]
    axes = panels(ax, len(sets))
    for each, ((tpr, fpr), name) in zip(axes, sets, strict=True):
        curves = zip(fpr, tpr, strict=True) if isinstance(tpr, cell) else [(fpr, tpr)]
        for k, ([x], [y]) in enumerate(curves, 1):
            # A class with no members, or with nothing else, has no curve to speak of.
            area = f", area {np.trapezoid(y, x):.3f}" if x[-1] and y[-1] else ""
            each.plot(x, y, label=f"Class {k}{area}")
        each.plot([0, 1], [0, 1], color="lightgrey", zorder=1)
        each.legend(loc="lower right", fontsize="small")
        label(each, f"{name} ROC".strip(), "False Positive Rate", "True Positive Rate")
    return axes


def _sets(args: tuple[Any, ...], function: str) -> list[tuple[Matrix, Any, str]]:
    sets = named_sets(args, 2, f"{function}(t1, y1, 'Train', t2, y2, 'Test')")
    sets = [(read(t, "The target matrix", gaps=True), y, name) for t, y, name in sets]
    if (classes := max(len(t) for t, *_ in sets)) > MOST_CLASSES:
        raise ValueError(
            f"The targets have {classes} rows, and {function} shows at most {MOST_CLASSES} "
            "classes. Each row must be one class, and each column one sample."
        )
    return sets


def _table(ax: Axes, counts: Matrix, first: int) -> None:
    n, total = len(counts), counts.sum()
    colours = np.full((n + 1, n + 1, 3), MARGIN)
    colours[:n, :n], colours[range(n), range(n)], colours[n, n] = WRONG, RIGHT, TOTAL
    edges = np.arange(n + 2) - 0.5
    ax.pcolormesh(edges, edges, colours, edgecolor="white", linewidth=1)

    def write(row: int, column: int, text: str, **style: Any) -> None:
        ax.text(column, row, text, ha="center", va="center", fontsize="small", **style)

    for (i, j), count in np.ndenumerate(counts):
        write(i, j, f"{count:.0f}\n{count / total:.1%}" if count else "0")
    for k, hits in enumerate(counts.diagonal()):
        for place, among in ((k, n), counts[k].sum()), ((n, k), counts[:, k].sum()):
            write(*place, f"{hits / among:.1%}" if among else "-")
    write(n, n, f"{counts.trace() / total:.1%}", weight="bold")
    names = [*map(str, range(first, first + n)), "right"]
    ax.set(xticks=range(n + 1), yticks=range(n + 1), xticklabels=names, yticklabels=names)
    ax.set_ylim(n + 0.5, -0.5)
