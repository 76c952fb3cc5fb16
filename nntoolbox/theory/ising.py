"""Learning curves of a perceptron whose weights are +1 or -1.

Along each branch of poor students, alpha rises to the spinodal and turns back. Before that, at
the transition, the teacher alone comes to outweigh them all, and the error jumps to 0.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nntoolbox.theory.calculus import (
    Branch,
    binary_entropy,
    gaussian_rule,
    label_entropy,
    lowest,
    root,
    solve,
)
from nntoolbox.theory.perceptrons import pull


@dataclass(frozen=True)
class Ising:
    """The poor students, and the log of their weight, against the field r on each weight."""

    branch: Branch
    log_weight: Callable[[float], float]

    @functools.cached_property
    def _turn(self) -> float:
        return lowest(lambda r: -self.branch(r)[0], 0.1, 10)

    @property
    def spinodal(self) -> float:
        """The last alpha at which the poor state exists."""
        return self.branch(self._turn)[0]

    @functools.cached_property
    def transition(self) -> float:
        """The alpha at which the poor students weigh as much as the one teacher."""
        return self.branch(root(self.log_weight, 0.1, self._turn))[0]

    def error(self, alpha: float) -> float:
        """The error in equilibrium."""
        return solve(self.branch, alpha, high=self._turn) if alpha < self.transition else 0.0


def _overlap(r: float) -> float:
    t, weights = gaussian_rule()
    # Equal to the mean of tanh itself, but cannot round below 0 at small r.
    return float(weights @ np.tanh(r + math.sqrt(r) * t) ** 2)


def _consistent(r: float) -> tuple[float, float]:
    R = _overlap(r)
    return math.pi * r * math.sqrt(1 - R) / pull(R), math.acos(R) / math.pi


def _log_count(r: float) -> float:
    t, weights = gaussian_rule()
    R, field = _overlap(r), r + math.sqrt(r) * t
    choices = float(weights @ np.logaddexp(field, -field)) - r * (1 + R) / 2
    return choices - _consistent(r)[0] * label_entropy(math.sqrt(R / (1 - R)))


def _hot(r: float) -> tuple[float, float]:
    """The peak of S(eps) - a eps, where R = tanh r and a = alpha / T."""
    return math.pi * r / math.cosh(r), math.acos(math.tanh(r)) / math.pi


def _hot_log_weight(r: float) -> float:
    a, error = _hot(r)
    return binary_entropy((1 - math.tanh(r)) / 2) - a * error


ISING = {"ising": Ising(_consistent, _log_count), "ising_high_t": Ising(_hot, _hot_log_weight)}
