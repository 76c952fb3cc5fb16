"""What an algorithm hands to the driver."""

import math
from collections.abc import Generator
from enum import StrEnum
from typing import TypeAlias

from nntoolbox.language.arrays import Vector


class Stop(StrEnum):
    """Why training ended, in the words of `tr.stop`.

    Examples
    --------
    >>> Stop.GOAL == "Performance goal met."
    True
    """

    GOAL = "Performance goal met."
    EPOCHS = "Maximum epoch reached."
    TIME = "Maximum time elapsed."
    MIN_GRAD = "Minimum gradient reached."
    MAX_MU = "Maximum MU reached."
    MIN_STEP = "Minimum step size reached."
    VALIDATION = "Validation stop."
    DIVERGED = "Training diverged: the performance is no longer finite."
    INTERRUPTED = "User stop."


class Step:
    """The state of an algorithm after an epoch.

    Parameters
    ----------
    x : numpy.ndarray
        The weights.
    perf : float
        Their performance.
    gradient : numpy.ndarray, optional
        The vector whose length is compared with ``min_grad``.
    **extras : float
        More columns for the record, such as ``mu``.

    Examples
    --------
    >>> Step(np.zeros(2), 0.5, mu=0.01).extras
    {'mu': 0.01}
    """

    __slots__ = ("extras", "gradient", "perf", "x")

    def __init__(
        self, x: Vector, perf: float, gradient: Vector | None = None, **extras: float
    ) -> None:
        self.x, self.perf, self.gradient, self.extras = x, perf, gradient, extras

    @property
    def steepness(self) -> float:
        """The length of the gradient, or NaN if there is none."""
        return math.nan if self.gradient is None else math.sqrt(self.gradient.dot(self.gradient))


Steps: TypeAlias = Generator[Step, None, Stop | None]
