"""What the searches and integrators share: options, a script's function, and constraints."""

import functools
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number, given_or, is_absent
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_value
from nntoolbox.language.structs import struct
from nntoolbox.matlab import kinds
from nntoolbox.matlab.calling import feval
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    as_text,
    class_name,
    doubles,
    flat,
    shape_of,
)
from nntoolbox.matlab.registry import builtin

INFEASIBLE = -2.0  # MATLAB's exit flag.
# The names that are read, each with its older spellings.
SPELLINGS = {
    "MaxIterations": ("MaxIter", "MaxGenerations", "Generations"),
    "MaxFunctionEvaluations": ("MaxFunEvals",),
    "FunctionTolerance": ("TolFun",),
    "StepTolerance": ("TolX",),
    "SpecifyObjectiveGradient": ("GradObj",),
    "PopulationSize": ("SwarmSize",),
    "InitialPopulationMatrix": ("InitialPopulation", "InitialSwarmMatrix", "InitialSwarm"),
    "InitialPopulationRange": ("PopInitRange",),
    "MaxStallGenerations": ("StallGenLimit", "MaxStallIterations", "StallIterLimit"),
    "FitnessLimit": ("ObjectiveLimit",),
    "MaxTime": ("TimeLimit",),
}
# Other options only tune MATLAB's own algorithm or its display, but these change the result.
UNSUPPORTED = ("OutputFcn", "OutputFcns", "Events", "Mass", "NonNegative")


@builtin(gives=kinds.always(kinds.STRUCT), also="optimoptions gaoptimset odeset statset")
def optimset(*given: Any) -> struct:
    """A struct of options from names and values, after a solver or earlier options if any."""
    options, pairs = struct(), list(given)
    if len(pairs) % 2 and not isinstance(pairs[0], struct):
        del pairs[0]  # A solver, whose defaults apply anyway.
    while pairs and isinstance(pairs[0], struct):
        vars(options).update(vars(pairs.pop(0)))
    if len(pairs) % 2:
        raise ValueError("Each option needs a name and a value.")
    for name, value in zip(pairs[::2], pairs[1::2], strict=True):
        vars(options).pop(name, None)  # Of two spellings of an option, the later counts.
        options[as_text(name, "The name of an option")] = value
    return options


def setting(options: Any, name: str, default: Any = None) -> Any:
    """An option under any of its spellings, in any letter case."""
    if is_absent(options):
        return default
    if not isinstance(options, struct):
        raise TypeError(
            f"The options must come from optimset or its like, not be a {class_name(options)}."
        )
    names = [spelling.lower() for spelling in (name, *SPELLINGS.get(name, ()))]
    found = [options[field] for field in options if field.lower() in names]
    return given_or(found[-1], default) if found else default


def is_on(options: Any, name: str) -> bool:
    """Whether an option is true or ``'on'``."""
    return setting(options, name) in (True, "on")


class Problem:
    """A script's function of an array of one shape, for scipy, which has only flat vectors."""

    def __init__(self, function: Any, start: Any, options: Any, *extra: Any) -> None:
        for name in UNSUPPORTED:
            if setting(options, name) is not None:
                raise UnsupportedError(f"The option {name} is not supported.")
        if isinstance(function, cell):  # The function, and its further arguments.
            function, *more = function
            extra = (*more, *extra)
        self.function, self.extra = function, extra
        self.shape, self.start = shape_of(start), flat(start)
        self.calls = 0

    def shaped(self, x: Any) -> Any:
        """A flat vector as the script knows it."""
        return as_value(np.array(x, float).reshape(self.shape, order="F"))

    def values(self, x: Any) -> Array:
        """All that the function gives at `x`."""
        self.calls += 1
        return flat(feval(self.function, self.shaped(x), *self.extra))

    def value(self, x: Any) -> float:
        """The one number that the function gives at `x`."""
        return as_number(self.values(x), "The result of the function")

    def value_and_gradient(self, x: Any) -> tuple[float, Array]:
        """The two outputs of a function that knows its gradient."""
        self.calls += 1
        value, gradient = feval(self.function, self.shaped(x), *self.extra, nargout=2)
        return as_number(value, "The result of the function"), flat(gradient)

    def bounds(self, low: Any, high: Any) -> tuple[Array, Array]:
        """The limits of each element. As in MATLAB, those past the end of a list have none."""
        lows, highs = (
            np.concatenate([flat(given_or(limits, [])), np.full(self.start.size, end)])[
                : self.start.size
            ]
            for limits, end in ((low, -np.inf), (high, np.inf))
        )
        if (lows > highs).any():
            raise UnsupportedError("A lower bound is above its upper bound.")
        return lows, highs

    def constraints(self, a: Any, b: Any, a_equal: Any, b_equal: Any, nonlinear: Any) -> list[Any]:
        """``a x <= b``, ``a_equal x = b_equal``, and a function's ``c <= 0`` and ``ceq = 0``."""
        from scipy.optimize import LinearConstraint, NonlinearConstraint

        found = []
        for rows, ends, is_equality in ((a, b, False), (a_equal, b_equal, True)):
            if not is_absent(rows):
                if shape_of(rows) != (flat(ends).size, self.start.size):
                    raise ValueError(
                        "A constraint needs a column for each variable, and a row for each limit."
                    )
                found.append(
                    LinearConstraint(
                        doubles(rows), flat(ends) if is_equality else -np.inf, flat(ends)
                    )
                )
        if is_absent(nonlinear):
            return found

        def part(k: int, x: Array) -> Array:
            return flat(feval(nonlinear, self.shaped(x), *self.extra, nargout=2)[k])

        for k, least in enumerate([-np.inf, 0]):
            if part(k, self.start).size:
                found.append(NonlinearConstraint(functools.partial(part, k), least, 0))
        return found

    def outputs(self, result: Any, flag: float | None = None) -> tuple[Any, Any, float, struct]:
        """MATLAB's ``[x, fval, exitflag, output]`` for a result of scipy's."""
        steps, calls = float(result.get("nit", 0)), float(self.calls)
        output = struct(iterations=steps, generations=steps, funcCount=calls, funccount=calls)
        output.message = str(result.message)
        return (
            self.shaped(result.x),
            result.fun,
            float(result.success) if flag is None else flag,
            output,
        )
