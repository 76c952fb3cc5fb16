"""Find a data set by the name that `load` is given."""

from collections.abc import Callable
from typing import Any, TypeVar

from nntoolbox.unavailable import MISSING_DATA, UNAVAILABLE

Function = TypeVar("Function", bound=Callable[..., Any])

CATALOGUE: dict[str, tuple[tuple[str, ...], Callable[..., Any]]] = {}


def loadable(*variables: str) -> Callable[[Function], Function]:
    """Let `load` find a function's outputs under its name, as these `variables`."""

    def register(function: Function) -> Function:
        CATALOGUE[function.__name__] = variables, function
        return function

    return register


def data_set(filename: Any) -> dict[str, Any] | None:
    """The variables of the data set of this name, or None if it is not the name of one."""
    name = str(filename).lower().removesuffix(".mat")
    if name in MISSING_DATA:
        raise FileNotFoundError(f"{name} is not available. {UNAVAILABLE[name]}")
    if name not in CATALOGUE:
        return None
    variables, function = CATALOGUE[name]
    return dict(zip(variables, function(), strict=True))
