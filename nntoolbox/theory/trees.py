"""Learning curves of tree machines: K units, each with its own inputs, and a fixed output rule.

Each unit has the overlap q = gamma^2 / (1 + gamma^2) with its teacher. On an input where it has
the field x ~ N(0, gamma^2), its mean vote is M = erf(x / sqrt 2), and the mean output is F(M).
The entropy ln(1 - q)/2 + q/2 + alpha G(q) is stationary where

    alpha = pi q / (2 K E[exp(-x_1^2) (dF/dM_1)^2 / (1 - F^2)]).
"""

import functools
import math

import numpy as np

from nntoolbox.language.arrays import Vector
from nntoolbox.theory.calculus import gaussian_rule, lowest, root, solve
from nntoolbox.theory.perceptrons import gibbs, gibbs_error


def _alpha(gamma: float, K: int, sensitivity: float) -> float:
    return math.pi * gamma**2 / (1 + gamma**2) / (2 * K * sensitivity)


def committee_of_three(gamma: float) -> tuple[float, float]:
    """The majority of three units."""
    from scipy.special import ndtr

    x, weights = gaussian_rule(gamma, points=31)
    yes, no = ndtr(x), ndtr(-x)
    # The other two disagree, so that the first decides. This is dF/dM_1.
    tied = np.outer(yes, no) + np.outer(no, yes)
    majority = np.outer(yes, yes) + yes[:, None, None] * tied  # (1 + F) / 2
    terms = tied**2 / (4 * majority * np.flip(majority))
    sensitivity = (weights * np.exp(-(x**2))) @ (terms @ weights @ weights)
    unit = gibbs_error(gamma)
    rho = 1 - 2 * unit
    return _alpha(gamma, 3, sensitivity), unit * (4 + rho + rho**2) / 4  # 1/2 - (3 rho + rho^3)/8


def large_committee(gamma: float) -> tuple[float, float]:
    """Very many units act as one perceptron, with the overlap rho = (2 / pi) arcsin q.

    Here gamma^2 = rho / (1 - rho).
    """
    alpha, error = gibbs(gamma)
    angle = math.pi / 2 / (1 + gamma**2)  # arccos q
    q = math.sin(angle * gamma**2)
    return alpha * math.pi / 2 * q / (gamma**2 * math.tan(angle / 2)), error


@functools.cache
def _series() -> tuple[Vector, Vector]:
    """Places j and weights that sum a series over j >= 1, whose terms fall only as 1 / j^2.

    The first terms are added up, and the rest integrated over ln j.
    """
    head = np.arange(1.0, 101)
    log_ratio, weights = np.polynomial.laguerre.laggauss(12)
    tail = (head[-1] + 0.5) * np.exp(log_ratio)
    return np.r_[head, tail], np.r_[np.ones_like(head), weights * np.exp(log_ratio) * tail]


class Parity:
    """The product of K >= 2 units. Knowing nothing, q = 0, is always a solution."""

    def __init__(self, K: int) -> None:
        self.K = K
        if K == 2:  # The other solution grows out of q = 0, with no jump.
            self._start, self.transition, self.spinodal = 1e-9, math.pi**2 / 8, math.pi**2 / 8
            return
        self._start = lowest(lambda gamma: self.branch(gamma)[0], K / 4, 4 * K)
        self.spinodal = self.branch(self._start)[0]
        self.transition = self.branch(root(self._advantage, self._start, 100 * K))[0]

    def _moments(self, gamma: float) -> tuple[Vector, Vector]:
        """E[M^2j] and E[exp(-x^2) M^(2j - 2)], at each place j of the series."""
        from scipy.special import erf

        x, weights = gaussian_rule(gamma, points=160)
        square = erf(x / math.sqrt(2)) ** 2
        powers = square ** (_series()[0][:, None] - 1)
        return powers @ (weights * square), powers @ (weights * np.exp(-(x**2)))

    def branch(self, gamma: float) -> tuple[float, float]:
        """The solution with q > 0, from 1 / (1 - F^2) = 1 + F^2 + F^4 + ..."""
        others, first = self._moments(gamma)
        sensitivity = float(_series()[1] @ (first * others ** (self.K - 1)))
        return _alpha(gamma, self.K, sensitivity), (1 - (1 - 2 * gibbs_error(gamma)) ** self.K) / 2

    def _advantage(self, gamma: float) -> float:
        """The entropy of that solution, less that of q = 0."""
        j, weights = _series()
        known = float(weights @ (self._moments(gamma)[0] ** self.K / (2 * j * (2 * j - 1))))
        q = gamma**2 / (1 + gamma**2)
        return (q - math.log1p(gamma**2)) / 2 + self.branch(gamma)[0] * known

    def error(self, alpha: float) -> float:
        """The error in equilibrium."""
        return solve(self.branch, alpha, self._start, 1e15) if alpha > self.transition else 0.5
