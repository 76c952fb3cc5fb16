"""The Gaussian averages and the root search that the curves share."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Vector

MOST_ALPHA = 1e9

# A curve is easiest to write backwards: an order parameter gives alpha, and the error there.
Branch = Callable[[float], tuple[float, float]]


def solve(branch: Branch, alpha: float, low: float = 1e-17, high: float = 1e12) -> float:
    """The error at `alpha`, on a branch whose alpha rises from `low` to `high`."""
    first, error = branch(low)
    if alpha <= first:
        return error
    return branch(root(lambda u: math.log(branch(u)[0] / alpha), low, high))[1]


def root(function: Callable[[float], float], low: float, high: float) -> float:
    """Where `function` changes sign between two positive numbers, however far apart."""
    from scipy.optimize import brentq

    return math.exp(brentq(lambda x: function(math.exp(x)), math.log(low), math.log(high)))


def lowest(function: Callable[[float], float], low: float, high: float) -> float:
    """Where `function` has its one minimum between two positive numbers."""
    from scipy.optimize import fminbound

    ends = math.log(low), math.log(high)
    return math.exp(fminbound(lambda x: function(math.exp(x)), *ends, xtol=1e-8))


def gaussian_rule(spread: float = 1.0, points: int = 161) -> tuple[Vector, Vector]:
    """Nodes x and weights w, such that ``w @ f(x)`` averages f over a centred normal.

    Equal steps converge exponentially on such smooth functions. A `spread` above 1 needs an f
    that is flat beyond |x| = 9: the end nodes then stand for all that lies further out.
    """
    x = np.linspace(-9, 9, points) * min(spread, 1)
    weights = normal_density(x / spread) * (x[1] - x[0]) / spread
    weights[[0, -1]] += (1 - weights.sum()) / 2
    return x, weights


def normal_density(x: Any) -> Any:
    """The density of the standard normal distribution."""
    return np.exp(-x * x / 2) / math.sqrt(2 * math.pi)


def binary_entropy(p: Any) -> Any:
    """The entropy, in nats, of a coin that shows heads with probability `p`."""
    from scipy.special import entr, xlog1py

    return entr(p) - xlog1py(1 - p, -p)


def label_entropy(gamma: float) -> float:
    """The mean entropy of a new label, to students whose overlap is gamma^2 / (1 + gamma^2)."""
    from scipy.special import ndtr

    x, weights = gaussian_rule(gamma)
    return float(weights @ binary_entropy(ndtr(-abs(x))))
