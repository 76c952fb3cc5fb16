"""The registry of training algorithms, where a network finds the defaults of its `trainFcn`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from nntoolbox.functions.registry import Registry

Algorithm = TypeVar("Algorithm", bound=Callable[..., Any])
Family = Literal["gradient", "bayesian", "batch rule", "sample rule"]


@dataclass(frozen=True)
class Trainer:
    """An algorithm, its own parameters, and the family that decides how it reports."""

    name: str
    algorithm: Callable[..., Any]
    family: Family
    defaults: Mapping[str, Any]


TRAINERS: Registry[Trainer] = Registry("training function")
SEARCHES: Registry[Callable[..., float]] = Registry("line search")


def trainer(
    name: str, family: Family = "gradient", /, **defaults: Any
) -> Callable[[Algorithm], Algorithm]:
    """Register a training algorithm, so that ``net.trainFcn`` can name it.

    The algorithm is a generator ``algorithm(objective, x, param)``. It yields a `Step` for the
    starting weights `x` and then one for each epoch, and returns a reason if it cannot go on.
    It never changes an array that it has yielded or passed to `objective`. Goals, validation,
    the record and printing are not its concern.

    Parameters
    ----------
    name : str
        The value of ``net.trainFcn`` that selects it.
    family : str
        Which of the toolbox's console lines it prints.
    **defaults
        Its own fields of ``net.trainParam``.

    Examples
    --------
    >>> @trainer("trainsign", lr=0.5)
    ... def sign_descent(objective, x, param):
    ...     while True:
    ...         perf, downhill = objective.gradient(x)
    ...         yield Step(x, perf, downhill)
    ...         x = x + param.lr * np.sign(downhill)
    >>> newff([[0, 1]], [1], ["purelin"], "trainsign").trainParam.lr
    0.5
    """
    if not isinstance(name, str):
        raise TypeError("trainer needs a name: @trainer('trainmine', lr=0.01).")

    def register(algorithm: Algorithm) -> Algorithm:
        TRAINERS[name] = Trainer(name, algorithm, family, defaults)
        return algorithm

    return register
