"""Lessons on the way downhill: rate and momentum, and the faster algorithms."""

import numpy as np

from nntoolbox.comparison.starts import own_streams
from nntoolbox.datatools.error_surface import errsurf
from nntoolbox.factories.feedforward import newff
from nntoolbox.lessons.runs import decades, trained
from nntoolbox.lessons.sliders import Figure, sliders, two_panels
from nntoolbox.plots.canvas import RED, label

RUNNERS = "traingd", "traingdx", "trainrp", "trainscg", "trainbfg", "trainlm"
GOAL = 1e-7
LINE = np.linspace(-1, 1, 21)[None]
CORNERS = 2.0 * (np.arange(8) >> np.arange(3)[:, None] & 1) - 1
PROBLEMS = {
    "sine": (LINE, np.sin(np.pi * LINE)),
    "kink": (LINE, 2 * abs(LINE) - 1),
    "parity": (CORNERS, CORNERS.prod(axis=0)),
}


@sliders(lr=np.arange(1, 51) / 100, mc=np.arange(20) / 20, epochs=range(1, 61))
def descent(lr: float = 0.22, mc: float = 0, epochs: int = 30) -> Figure:
    """The path of `traingdm` down the error surface of a linear neuron, a narrow valley.

    The steepest curvature c of the valley limits the rate: ``lr < 2 (1 + mc) / (c (1 - mc))``.

    Parameters
    ----------
    lr, mc : float
        The learning rate and the momentum. With ``mc = 0`` this is `traingd`. Each step is
        a running average of ``lr`` times the gradient, and the first is a whole one.
    epochs : int
        The number of steps.

    Examples
    --------
    >>> descent(mc=0.5).axes[0].get_title()
    'With mc = 0.5, it is stable for lr < 0.714'
    """
    p, t = np.array([0, 1, 2, 3]), np.array([1, 2, 3, 4])
    with own_streams(0):
        net = newff([[0, 3]], [1], ["purelin"], "traingdm")
    net.IW[1, 1], net.b[1] = -0.5, -1.5
    # The record has no weights, so the path is that of ever longer runs.
    runs = [trained(net, p, t, lr=lr, mc=mc, epochs=k) for k in range(epochs + 1)]
    path = np.array([[each.IW[1, 1].item(), each.b[1].item()] for each, _ in runs])
    tr = runs[-1][1]
    inputs = np.array([p, np.ones(len(p))])
    curvature = np.linalg.eigvalsh(2 * inputs @ inputs.T / len(p))[-1]
    limit = 2 * (1 + mc) / (curvature * (1 - mc)) if mc < 1 else np.inf

    figure, left, right = two_panels()
    w, b = np.linspace(-2, 4.5, 60), np.linspace(-2, 2.5, 60)
    left.contour(w, b, errsurf(p, t, w, b, "purelin"), 2.0 ** np.arange(-3, 9), colors="0.75")
    left.plot(1, 1, "k+", markersize=12)
    left.plot(*path.clip(-1e6, 1e6).T, ".-", color=RED, linewidth=1)
    left.set(xlim=w[[0, -1]], ylim=b[[0, -1]], aspect="equal")
    label(left, f"With mc = {mc:g}, it is stable for lr < {limit:.3f}", "weight", "bias")

    right.plot(tr.epoch, decades(tr.perf), ".-", color=RED)
    right.set(xlim=(0, max(epochs, 60)), ylim=(-10, 4))
    label(right, f"mse {tr.perf[-1]:.3g} at epoch {tr.num_epochs}", "epoch", "log₁₀ mse")
    return figure


@sliders(problem=PROBLEMS, hidden=range(1, 11), epochs=range(10, 101, 10), seed=range(1, 21))
def race(problem: str = "sine", hidden: int = 4, epochs: int = 50, seed: int = 1) -> Figure:
    """Six algorithms from the same start, by epochs and by the arithmetic that they cost.

    Parameters
    ----------
    problem : {'sine', 'kink', 'parity'}
        A smooth curve, one with a corner, or the parity of three bits.
    hidden : int
        The number of hidden units.
    epochs : int
        The length of the race.
    seed : int
        Which random start. One race proves little: `compare` runs many.

    Examples
    --------
    >>> race("sine").axes[0].get_title()
    'The winner by epochs is trainlm'
    """
    if problem not in PROBLEMS:
        raise ValueError(f"problem must be one of {', '.join(PROBLEMS)}, not {problem!r}.")
    P, T = PROBLEMS[problem]
    with own_streams(seed):
        net = newff([[-1, 1]] * len(P), [hidden, 1], ["tansig", "purelin"])

    figure, left, right = two_panels()
    errors = {}
    for name in RUNNERS:
        net.trainFcn = name
        _, tr = trained(net, P, T, epochs=epochs, goal=GOAL)
        left.plot(tr.epoch, decades(tr.perf))
        right.plot(decades(tr.flops), decades(tr.perf), label=name)
        errors[name] = max(tr.perf[-1], GOAL), tr.num_epochs
    for ax in left, right:
        ax.set_ylim(decades(GOAL), 1)
    right.legend(loc="lower left", fontsize="small")
    winner = min(errors, key=errors.__getitem__)
    label(left, f"The winner by epochs is {winner}", "epoch", "log₁₀ mse")
    label(right, "But epochs are not equally cheap", "log₁₀ operations", "log₁₀ mse")
    return figure
