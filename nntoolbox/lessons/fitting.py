"""A lesson on fitting too little and too much."""

import numpy as np

from nntoolbox.comparison.starts import own_streams
from nntoolbox.factories.feedforward import newff
from nntoolbox.language.random import randn
from nntoolbox.lessons.runs import trained
from nntoolbox.lessons.sliders import Figure, sliders, two_panels
from nntoolbox.plots.canvas import BLUE, RED, label


@sliders(
    hidden=range(1, 21),
    noise=np.arange(11) / 20,
    penalty=[0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 0.9],
    seed=range(1, 21),
)
def overfitting(hidden: int = 12, noise: float = 0.2, penalty: float = 0, seed: int = 1) -> Figure:
    """A network fitted to 20 noisy points of a sine by `trainlm`, and tested on 400 more.

    Parameters
    ----------
    hidden : int
        The number of hidden units. Too few miss the curve, and too many follow the noise.
    noise : float
        Its standard deviation. No fit can expect a test error below its square.
    penalty : float
        The share of the squared weights in `msereg`, which is ``1 - net.performParam.ratio``.
    seed : int
        Which noise, and which random start.

    Examples
    --------
    >>> overfitting(hidden=5, noise=0).axes[1].get_title()
    'mse 0.000 in training, 0.000 in the test'
    """
    p, x = np.linspace(-1, 1, 20), np.linspace(-1, 1, 400)
    with own_streams(seed):
        t, fresh = (np.sin(np.pi * u) + noise * randn(1, len(u))[0] for u in (p, x))
        net = newff([[-1, 1]], [hidden, 1], ["tansig", "purelin"], "trainlm", "learngd", "msereg")
    net.performParam.ratio = 1 - penalty
    net, _ = trained(net, p, t, epochs=100)
    errors = np.mean((t - net(p)) ** 2), np.mean((fresh - net(x)) ** 2)

    figure, left, right = two_panels()
    left.plot(x, np.sin(np.pi * x), "--", color="0.5", label="sin πp")
    left.plot(p, t, "o", color=BLUE, markersize=4, label="training data")
    left.plot(x, net(x)[0], "k", label="network")
    left.set_ylim(-2, 2)
    left.legend(loc="upper left", fontsize="small")
    label(left, f"{3 * hidden + 1} weights for {len(p)} points", "p", "output")

    right.plot(x, fresh - net(x)[0], ".", color=RED, markersize=3, label="test")
    right.plot(p, t - net(p)[0], "o", color=BLUE, markersize=4, label="training")
    right.axhspan(-2 * noise, 2 * noise, color="0.9", label="95% of the noise")
    right.set_ylim(-2, 2)
    right.legend(loc="upper center", fontsize="small", ncols=3)
    label(right, "mse {:.3f} in training, {:.3f} in the test".format(*errors), "p", "error")
    return figure
