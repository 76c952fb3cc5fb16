"""Plots of a time series and of its errors."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.datatools.analysis import in_time, nncorr
from nntoolbox.language.arrays import Matrix, as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.pairs import split_pairs
from nntoolbox.plots.canvas import (
    BLUE,
    RED,
    Axes,
    drawable,
    label,
    legend,
    named_sets,
    panels,
    picture,
    read,
    segments,
    whole_ticks,
)
from nntoolbox.plots.fits import COLOURS

MOST_LAGS = 20


def plotresponse(*args: Any, ax: Axes = None) -> list[Axes]:
    """Plot outputs and targets against time, with the errors below: ``plotresponse(T, Y)``.

    Targets may come in named sets: ``plotresponse(T1, 'Train', T2, 'Test', Y)``. The pairs
    ``'outputIndex', i`` and ``'sampleIndex', q`` choose what is shown. Returns the two panels.

    Examples
    --------
    >>> [above, below] = plotresponse(cell([1, 2, 3]), cell([1, 2, 5]))
    >>> below.lines[-1].get_ydata()
    array([ 0.,  0., -2.])
    """
    rest, (row, sample) = _indices(args, "outputIndex", "sampleIndex")
    sets = named_sets(rest[:-1], 1, "plotresponse(T1, 'Train', T2, 'Test', Y)")
    y = _element(rest[-1], "Y", row)
    targets = [_element(T, "T", row) for T, _ in sets]
    if any(t.shape != y.shape for t in targets):
        raise ValueError("T and Y must have the same numbers of time steps and of samples.")
    if sample > y.shape[1]:
        raise IndexError(f"sampleIndex is {sample}, but there are {y.shape[1]} sequence(s).")
    output, time = y[:, sample - 1], np.arange(1, len(y) + 1)

    above, below = panels(ax, 2, columns=1, size=(7.5, 2.6))
    handles = above.plot(time, output, color="black", linewidth=1)
    below.axhline(0, color="black", linewidth=0.8)
    for k, t in enumerate(targets):
        target, colour = t[:, sample - 1], COLOURS[k % len(COLOURS)]
        for each, low, high in (above, output, target), (below, 0 * output, target - output):
            ends = segments(np.vstack([time, low]), np.vstack([time, high]))
            [errors] = each.plot(*ends, color="orange", linewidth=1, zorder=1)
            [dots] = each.plot(time, high, ".", color=colour, markersize=4)
        handles.append(dots)
    names = ["Outputs", *(f"{name} Targets".strip() for _, name in sets), "Errors"]
    legend(above, [*handles, errors], names, loc="upper left", bbox_to_anchor=(1, 1))
    whole_ticks(above.xaxis, below.xaxis)
    title = f"Response of Output Element {row} for Time-Series {sample}"
    return [label(above, title, "", "Output and Target"), label(below, "", "Time", "Error")]


def ploterrcorr(E: Any, *options: Any, ax: Axes = None) -> Axes:
    """Plot the autocorrelation of errors. If nothing is left to predict, only lag 0 stands out.

    The pair ``'outputIndex', i`` chooses the row. The dotted lines hold 95% of the bars of noise.

    Examples
    --------
    >>> [float(bar.get_height()) for bar in ploterrcorr(cell([1, -1, 1])).patches]
    [1.0, -1.0, 1.0, -1.0, 1.0]
    """
    rest, [row] = _indices(options, "outputIndex")
    if rest:
        raise TypeError("Call ploterrcorr(E) or ploterrcorr(E, 'outputIndex', i).")
    e = _element(E, "E", row)
    return label(_correlogram(ax, e, e), f"Autocorrelation of Error {row}", "Lag", "Correlation")


def plotinerrcorr(X: Any, E: Any, *options: Any, ax: Axes = None) -> Axes:
    """Plot the correlation of errors with the input so many steps earlier, as `ploterrcorr` does.

    The pairs ``'inputIndex', j`` and ``'outputIndex', i`` choose the rows.

    Examples
    --------
    >>> [float(bar.get_height()) for bar in plotinerrcorr(cell([1, 0]), cell([0, 3])).patches]
    [0.0, 0.0, 3.0]
    """
    rest, (source, row) = _indices(options, "inputIndex", "outputIndex")
    if rest:
        raise TypeError("Call plotinerrcorr(X, E, 'inputIndex', j, 'outputIndex', i).")
    x, e = _element(X, "X", source), _element(E, "E", row)
    if x.shape != e.shape:
        raise ValueError("X and E must have the same numbers of time steps and of samples.")
    title = f"Correlation between Input {source} and Error {row}"
    return label(_correlogram(ax, e, x), title, "Lag", "Correlation")


def _indices(args: Sequence[Any], *names: str) -> tuple[list[Any], list[int]]:
    """Take trailing pairs of these `names` off the arguments. Each is 1 by default."""
    rest, pairs = split_pairs(args, [name.lower() for name in names])
    return rest, [as_count(pairs.get(name.lower(), 1), name, 1) for name in names]


def _element(series: Any, argument: str, row: int) -> Matrix:
    """One row of a series, as (time step, sample)."""
    if row > len(read(series, argument, gaps=True)):
        raise IndexError(f"{argument} has no row {row}.")
    return in_time(series, argument)[row - 1]


@np.errstate(all="ignore")
def _correlogram(ax: Axes, a: Matrix, b: Matrix) -> Axes:
    lag = min(MOST_LAGS, len(a) - 1)
    [values] = nncorr(cell.from_blocks([a[None]]), cell.from_blocks([b[None]]), lag, "unbiased")
    count = int(np.count_nonzero(~np.isnan(a + b))) or 1
    limit = 1.96 * np.sqrt(np.nansum(a * a) / count) * np.sqrt(np.nansum(b * b)) / count
    ax = picture(ax)
    bars = ax.bar(np.arange(-lag, lag + 1), drawable(values[0]), color=BLUE)
    ax.axhline(0, color="black", linewidth=0.8)
    lines = [
        ax.axhline(height, color=RED, linestyle=":")
        for height in drawable(np.array([limit, -limit]))
    ]
    legend(ax, [bars, lines[0]], ["Correlations", "Confidence Limit"])
    whole_ticks(ax.xaxis)
    return ax
