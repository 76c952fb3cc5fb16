"""Whether a job runs as numpy or compiled, and on how many threads.

The two modes differ by rounding. So the choice rests on work that is counted, never on a clock or
on what ran before, and a seed always gives the same bits. Costs are in nominal seconds of numpy.
"""

import os
from typing import Any

from nntoolbox.engine.graph import Graph
from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.language.messages import suggestion

LOADING = 1.0  # The work that repays loading numba.
TRIAL = 0.1  # A long job may still stop early, so it gets this much numpy first.

CALL = 1e-6  # One numpy call on a small array.
PRODUCT = 4e-11  # One multiplication and addition inside a matrix product.
ELEMENT = 6e-10  # One element of an element-wise operation.


class Settings:
    """How the engine runs. No setting changes a result by more than rounding.

    Attributes
    ----------
    compiled : bool or None
        True compiles every job that can be, False none. None decides by the job's size.
    threads : int
        The most worker threads. Results are the same to the bit for any number.
    whole_runs : bool
        Whether a long run on a small network may be compiled from end to end. Only some
        algorithms can be, so set it to False when you time one against another.

    Examples
    --------
    >>> settings.compiled is None
    True
    """

    compiled: bool | None
    threads: int
    whole_runs: bool

    def __init__(self) -> None:
        self.compiled, self.whole_runs = None, True
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.threads = cores or 1

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "threads":
            value = as_count(value, "settings.threads", 1)
        elif name == "whole_runs":
            value = bool(as_number(value, "settings.whole_runs"))
        elif name != "compiled":
            known = "compiled", "threads", "whole_runs"
            hint = suggestion(name, known)
            raise AttributeError(f"The settings are {', '.join(known)}, not {name!r}.{hint}")
        elif not isinstance(value, bool | None):
            raise TypeError("settings.compiled must be True, False, or None to decide by size.")
        vars(self)[name] = value

    def __repr__(self) -> str:
        return f"settings({', '.join(f'{name}={value}' for name, value in vars(self).items())})"


settings = Settings()


class Meter:
    """The work that one call has done, and the mode that it has come to."""

    def __init__(self) -> None:
        self.spent = 0.0
        self.compiled = bool(settings.compiled)

    def review(self, done: float) -> None:
        """Reconsider the mode, with this share of the job `done` at the most."""
        if self.spent > TRIAL and self.spent > LOADING * done and settings.compiled is None:
            self.compiled = True

    def foresee(self, cost: float) -> None:
        """Choose the mode for work that is certain to be done."""
        if cost > LOADING and settings.compiled is None:
            self.compiled = True


def forward_cost(graph: Graph, samples: int, calls: int = 1) -> float:
    """The cost of computing the outputs of `samples` columns, in so many separate `calls`."""
    each = PRODUCT * graph.weight_count + 3 * ELEMENT * graph.height
    return samples * each + calls * CALL * (2 + 2 * len(graph.layers))
