"""How a transfer function and its slope are declared."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import Matrix, as_matrix
from nntoolbox.language.messages import dimensions

Range = tuple[float, float]
Formula = Callable[..., Any]
UNBOUNDED = (-np.inf, np.inf)


@dataclass(frozen=True, eq=False)
class Transfer:
    """All that the engine and the initialisers know of a transfer function."""

    name: str
    formula: Formula
    derivative: Formula
    output_range: Range
    active_range: Range
    elementwise: bool

    @property
    def built_in(self) -> bool:
        """Whether the formula is one of ours, which are known to compile."""
        return self.formula.__module__ == "nntoolbox.functions.transfer" and self.name in TRANSFERS


TRANSFERS: Registry[Transfer] = Registry("transfer function")


def transfer(
    derivative: Formula,
    output_range: Range = UNBOUNDED,
    active_range: Range = UNBOUNDED,
    *,
    elementwise: bool = True,
) -> Callable[[Formula], Callable[[Any], Matrix]]:
    """Register a transfer function, so that a layer can name it.

    Parameters
    ----------
    derivative : callable
        ``derivative(n, a)`` is the slope at net input `n`, where the output is `a`.
    output_range, active_range : (float, float)
        What the function can return, and the inputs over which it is not flat. `initnw`
        spreads the neurons of a layer over a finite active range.
    elementwise : bool
        False if the neurons of a column depend on each other. Then ``derivative(n, a, da)``
        turns a derivative with respect to `a` into one with respect to `n`.

    Examples
    --------
    >>> @transfer(derivative=lambda n, a: np.cos(n), output_range=(-1, 1), active_range=(-2, 2))
    ... def sine(n):
    ...     return np.sin(n)
    >>> newff([[0, 1]], [3, 1], ["sine", "purelin"]).layers[1].transferFcn
    'sine'
    """
    if not callable(derivative):
        raise TypeError("transfer needs the slope: @transfer(derivative=lambda n, a: ...).")

    def register(formula: Formula) -> Callable[[Any], Matrix]:
        name, slope = formula.__name__, inspect.unwrap(derivative)
        TRANSFERS[name] = Transfer(name, formula, slope, output_range, active_range, elementwise)

        @functools.wraps(formula)
        def function(n: Any) -> Matrix:
            with np.errstate(all="ignore"):
                return np.array(formula(as_matrix(n, f"The argument of {name}")), dtype=float)

        return function

    return register


def slope(formula: Formula) -> Callable[[Any, Any], Matrix]:
    """Let users call a derivative with any pair of matrices."""

    @functools.wraps(formula)
    def function(n: Any, a: Any) -> Matrix:
        n, a = as_matrix(n, "N"), as_matrix(a, "A")
        if n.shape != a.shape:
            raise ValueError(
                f"N is {dimensions(n.shape)} and A is {dimensions(a.shape)}, "
                "but A must be the transfer function's output for N."
            )
        with np.errstate(all="ignore"):
            return np.zeros(n.shape) + formula(n, a)

    return function
