"""Lessons on one neuron: what it computes, and how it learns."""

from typing import Any

import numpy as np

from nntoolbox.factories.single_layer import newp
from nntoolbox.functions.transfer import hardlim
from nntoolbox.functions.transfer_registry import TRANSFERS
from nntoolbox.language.arrays import as_count
from nntoolbox.lessons.sliders import Figure, sliders, two_panels
from nntoolbox.plots.canvas import Axes, label
from nntoolbox.plots.vectors import plotpc, plotpv
from nntoolbox.training.adapt import adapt

POINTS = np.array([[-1.0, 1, 1, 0, -1, 2, 2, -2], [0, -1, 2, 1, -2, -1, 1, 1]])
LABELS = {"separable": [0, 0, 1, 1, 0, 1, 1, 0], "inseparable": [0, 0, 1, 1, 1, 1, 0, 0]}
VIEW = [-4, 4, -3.4, 3.4]
QUARTERS = np.arange(-12, 13) / 4


@sliders(w1=QUARTERS, w2=QUARTERS, b=QUARTERS, transfer=["hardlim", "logsig", "tansig", "purelin"])
def neuron(w1: float = 1, w2: float = -0.5, b: float = 0, transfer: str = "logsig") -> Figure:
    """A neuron ``a = f(w1 p1 + w2 p2 + b)``, and the boundary on which its net input is 0.

    Parameters
    ----------
    w1, w2 : float
        The weights. They point across the boundary, and their length makes it sharp.
    b : float
        The bias, which shifts the boundary without turning it.
    transfer : str
        The transfer function f.

    Examples
    --------
    >>> neuron(w1=1, w2=1, b=-0.5).axes[0].get_title()
    '0 of 8 points are on the wrong side'
    """
    f = TRANSFERS[TRANSFERS.name_of(transfer, "transfer")].formula
    t, n = np.array(LABELS["separable"]), np.array([w1, w2]) @ POINTS + b
    figure, left, right = two_panels()

    p1, p2 = np.meshgrid(np.linspace(VIEW[0], VIEW[1], 200), np.linspace(VIEW[2], VIEW[3], 170))
    net_inputs = np.linspace(-8, 8, 401)
    outputs = f(net_inputs)
    shading = {"cmap": "PuOr_r", "alpha": 0.3, "vmin": outputs.min(), "vmax": outputs.max()}
    left.imshow(
        f(w1 * p1 + w2 * p2 + b), extent=VIEW, origin="lower", interpolation="none", **shading
    )
    plotpv(POINTS, t, VIEW, ax=left)
    plotpc([w1, w2], b, ax=left)
    _arrow(left, (0, 0), (w1, w2), "k")
    wrong = np.sum(hardlim(n) != t)
    label(left, f"{wrong} of {len(t)} points are on the wrong side", "p₁", "p₂")

    right.plot(net_inputs, outputs, color="0.6")
    right.axvline(0, color="k", linewidth=0.8)
    plotpv([n, f(n)], t, [-8, 8, outputs.min() - 0.2, outputs.max() + 0.2], ax=right)
    sum_of_terms = f"{w1:g} p₁ + {w2:g} p₂ + {b:g}".replace("+ -", "− ")
    label(right, f"a = {transfer}({sum_of_terms})", "net input n", "output a")
    return figure


@sliders(step=range(1, 41), classes=LABELS)
def perceptron_rule(step: int = 1, classes: str = "separable") -> Figure:
    """The rule ``w += e p``, ``b += e``, from zero weights and one example at a time.

    The example is ringed. The old weights and boundary are grey, and the change is red.

    Parameters
    ----------
    step : int
        How many examples have been shown. The eight come round in turn.
    classes : {'separable', 'inseparable'}
        Whether a line can split the classes. If none can, the rule never rests.

    Examples
    --------
    >>> print(perceptron_rule(step=2).axes[0].get_title())
    p = (1, -1), t = 0, a = 1, so e = -1
    w = (1, 0) → (0, 1), b = -1 → -2
    """
    if classes not in LABELS:
        raise ValueError(f"classes must be 'separable' or 'inseparable', not {classes!r}.")
    t, net = np.array(LABELS[classes]), newp([[-2, 2], [-2, 2]], 1)
    wrong = [np.sum(net(POINTS) != t)]
    for k in np.arange(as_count(step, "step", 1)) % len(t):
        before = net
        net, a, e = adapt(net, POINTS[:, [k]], t[k], nargout=3)
        wrong.append(np.sum(net(POINTS) != t))
    [old], [new], p = before.IW[1, 1], net.IW[1, 1], POINTS[:, k]

    figure, left, right = two_panels()
    plotpv(POINTS, t, VIEW, ax=left).set_aspect("equal")
    left.plot(*p, "ko", fillstyle="none", markersize=17)
    for line in plotpc(old, before.b[1], ax=left):
        line.set(color="0.6", linestyle="--")
    plotpc(new, net.b[1], ax=left)
    for start, move, colour in ((0, 0), old, "0.6"), (old, new - old, "C3"), ((0, 0), new, "k"):
        _arrow(left, start, move, colour)
    title = "p = ({:g}, {:g}), t = {:g}, a = {:g}, so e = {:g}\n".format(*p, t[k], *a[0], *e[0])
    title += "w = ({:g}, {:g}) → ({:g}, {:g}), ".format(*old, *new)
    label(left, title + f"b = {before.b[1].item():g} → {net.b[1].item():g}", "p₁", "p₂")

    right.plot(wrong, "o-", markersize=4)
    right.set(xlim=(-1, max(step, 40) + 1), ylim=(-0.3, len(t)))
    label(right, f"{wrong[-1]} of {len(t)} points are on the wrong side", "step", "points wrong")
    return figure


def _arrow(ax: Axes, start: Any, move: Any, colour: str) -> None:
    if np.any(move):
        ax.arrow(*start, *move, width=0.04, color=colour, length_includes_head=True, zorder=3)
