"""Plots of how well outputs fit their targets."""

from typing import Any

import numpy as np

from nntoolbox.datatools.analysis import regression
from nntoolbox.language.arrays import Matrix, as_count
from nntoolbox.language.messages import dimensions, warn
from nntoolbox.language.nargout import outputs
from nntoolbox.model.base import require_network
from nntoolbox.model.network import Network
from nntoolbox.plots.canvas import (
    BLUE,
    GREEN,
    GREY,
    RED,
    Axes,
    label,
    legend,
    named_sets,
    panels,
    picture,
    read,
    segments,
    whole_ticks,
)

COLOURS = BLUE, GREEN, RED, GREY  # Training, validation, test, all.
MOST_BINS = 1000


@outputs("m", "b", "r")
def postreg(
    A: Any, T: Any, X: Any = None, *, ax: Axes = None, nargout: int = 1
) -> tuple[Any, Any, Any]:
    """Fit and plot the line ``A = m*T + b``: ``[m, b, r] = postreg(A, T)``.

    Parameters
    ----------
    A, T : array_like or cell
        Outputs and targets, in this order. Each row gets its own line and panel.
    X : optional
        Anything here, such as ``'hide'``, leaves out the plot.
    ax : matplotlib.axes.Axes, optional
        Where to draw.

    Returns
    -------
    m, b, r : float or numpy.ndarray
        Slope, offset and correlation: numbers for one row, and columns for several.

    Examples
    --------
    >>> [m, b, r] = postreg([1, 3, 2], [1, 2, 3])
    >>> m, b, r
    (0.5, 1.0, 0.5)
    """
    a, t = read(A, "A", gaps=True), read(T, "T", gaps=True)
    r, m, b = regression(t, a, nargout=3)
    if t.shape[1] < 2:
        raise ValueError(
            f"A and T are {dimensions(t.shape)}, which is one sample, and a line needs two. "
            "Samples go in columns: transpose both."
        )
    if X is None:
        for each, targets, given in zip(panels(ax, len(t)), t, a, strict=True):
            _scatter(each, targets, given, "", BLUE)
    return m, b, r


def plotregression(*args: Any, ax: Axes = None) -> list[Axes]:
    """Plot outputs against targets with their best line: ``plotregression(t, y)``.

    Several sets get a panel each: ``plotregression(t1, y1, 'Train', t2, y2, 'Test')``.
    All the rows of a set share one line. Returns the panels.

    Examples
    --------
    >>> [ax] = plotregression([1, 2, 3], [1, 3, 2], "Test")
    >>> ax.get_title(), ax.get_ylabel()
    ('Test: R = 0.5', 'Output ≈ 0.5*Target + 1')
    """
    sets = [
        (read(t, "The target matrix", gaps=True), read(y, "The output matrix", gaps=True), name)
        for t, y, name in named_sets(args, 2, "plotregression(t1, y1, 'Train', t2, y2, 'Test')")
    ]
    for t, y, _ in sets:
        regression(t, y, "one")  # Refuse a bad set before anything is drawn.
    axes = panels(ax, len(sets))
    for k, (each, (t, y, name)) in enumerate(zip(axes, sets, strict=True)):
        _scatter(each, t, y, name, COLOURS[k % len(COLOURS)])
    return axes


def plotfit(net: Network, *args: Any, ax: Axes = None) -> Axes:
    """Plot the function of a network with one input, its targets and its errors.

    ``plotfit(net, x, t)``, or ``plotfit(net, x1, t1, 'Train', x2, t2, 'Test')`` for several sets.
    Of several outputs, the first is shown. With several inputs there is no curve to draw: it
    warns, and says so on the axes.

    Examples
    --------
    >>> ax = plotfit(newlind([1, 2, 3], [2, 4, 7]), [1, 2, 3], [2, 4, 7])
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['Fit', 'Targets', 'Errors']
    """
    require_network(net, "plotfit")
    sets = []
    for P, T, name in named_sets(args, 2, "plotfit(net, x1, t1, 'Train', x2, t2, 'Test')"):
        p, t = read(P, "The input matrix", gaps=True), read(T, "The target matrix", gaps=True)
        y = net(p, T=t, nargout=1)
        if len(p) != 1 or net.numInputDelays or net.numLayerDelays:
            return _no_fit(ax)  # As in MATLAB, the script goes on.
        sets.append((p[0], t[0], y[0], f"{name} Targets".strip()))
    inputs = np.concatenate([p for p, *_ in sets])
    grid = np.linspace(np.fmin.reduce(inputs), np.fmax.reduce(inputs), 500)
    fit = net(grid, nargout=1)[0]

    ax = picture(ax)
    handles = ax.plot(grid, fit, color="black")
    for k, (x, targets, given, _) in enumerate(sets):
        ends = segments(np.vstack([x, targets]), np.vstack([x, given]))
        [errors] = ax.plot(*ends, color="orange", linewidth=1, zorder=1)
        handles += ax.plot(x, targets, ".", color=COLOURS[k % len(COLOURS)])
    legend(ax, [*handles, errors], ["Fit", *(name for *_, name in sets), "Errors"])
    return label(ax, "Function Fit for Output Element 1", "Input", "Output and Target")


def _no_fit(ax: Axes) -> Axes:
    reason = "plotfit needs a network with one input element and no delays."
    remedy = "For any other, use plotregression(t, net(x))."
    warn(f"{reason} {remedy}")
    ax = picture(ax)
    ax.plot([])  # So that the next picture does not take these axes for blank.
    ax.text(0.5, 0.5, f"{reason}\n{remedy}", ha="center", va="center", transform=ax.transAxes)
    ax.set_axis_off()
    return ax


def ploterrhist(*args: Any, bins: Any = 20, ax: Axes = None) -> Axes:
    """Plot a histogram of errors: ``ploterrhist(t - y)``.

    Several sets are stacked: ``ploterrhist(e1, 'Train', e2, 'Test', 'bins', 30)``.

    Examples
    --------
    >>> [float(bar.get_height()) for bar in ploterrhist([-1, 0.5, 1], "bins", 2).patches]
    [1.0, 2.0]
    """
    if len(args) > 2 and isinstance(args[-2], str) and args[-2].lower() == "bins":
        args, bins = args[:-2], args[-1]
    if (bins := as_count(bins, "bins", 1)) > MOST_BINS:
        raise ValueError(f"ploterrhist draws at most {MOST_BINS} bins, not {bins}.")
    sets = named_sets(args, 1, "ploterrhist(e1, 'Train', e2, 'Test')")
    errors = [e[~np.isnan(e)] for e in (read(E, "The error matrix", gaps=True) for E, _ in sets)]

    ax = picture(ax)
    colours = [COLOURS[k % len(COLOURS)] for k in range(len(sets))]
    ax.hist(errors, bins, stacked=True, color=colours, rwidth=0.9)
    handles = [*ax.containers[-len(sets) :], ax.axvline(0, color="orange")]
    legend(ax, handles, [*(name or "Errors" for _, name in sets), "Zero Error"])
    whole_ticks(ax.yaxis)
    ax.ticklabel_format(axis="x", scilimits=(-2, 4))  # Long labels would run into each other.
    return label(ax, f"Error Histogram with {bins} Bins", "Errors = Targets - Outputs", "Instances")


def _scatter(ax: Axes, t: Matrix, y: Matrix, name: str, colour: str) -> None:
    r, m, b = regression(t, y, "one", nargout=3)
    ends = np.array([f.reduce([t, y], axis=None) for f in (np.fmin, np.fmax)])
    ax.plot(t.ravel(), y.ravel(), "ko", fillstyle="none", markersize=4, mew=0.7, label="Data")
    ax.plot(ends, m * ends + b, color=colour, linewidth=2, label="Fit")
    ax.plot(ends, ends, "k:", linewidth=1, label="Y = T")
    ax.legend(loc="upper left", fontsize="small")
    line = f"Output ≈ {m:.3g}*Target {'-' if b < 0 else '+'} {abs(b):.3g}"
    label(ax, f"{name}: R = {r:.5g}" if name else f"R = {r:.5g}", "Target", line)
