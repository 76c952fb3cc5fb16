"""Minima sought by a population.

Both searches are scipy's differential evolution, seeded from `rand`. They keep MATLAB's sizes,
limits and outputs, but not its operators, so their paths differ.
"""

import time
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, given_or
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array
from nntoolbox.language.random import rand
from nntoolbox.language.structs import struct
from nntoolbox.matlab.conversions import UnsupportedError, doubles, flat
from nntoolbox.matlab.options import word
from nntoolbox.matlab.problems import INFEASIBLE, Problem, setting
from nntoolbox.matlab.registry import builtin

FARTHEST = 1e3  # In starting ranges. scipy needs bounds, so these stand for none.


class _Progress:
    """Stops a search that is good enough, has stalled, or is out of time."""

    def __init__(self, options: Any, patience: int) -> None:
        self.goal = setting(options, "FitnessLimit", -np.inf)
        self.patience = setting(options, "MaxStallGenerations", patience)
        self.tolerance = setting(options, "FunctionTolerance", 1e-6)
        self.deadline = time.monotonic() + setting(options, "MaxTime", np.inf)
        self.means: list[float] = []
        self.flag = 0.0

    def __call__(self, intermediate_result: Any) -> bool:
        # The best of a population may stand still for long while the others gain on it.
        self.means.append(intermediate_result.population_energies.mean())
        gain = np.inf
        if len(self.means) > self.patience:
            gain = self.means[-1 - int(self.patience)] - self.means[-1]
        if intermediate_result.fun <= self.goal:
            self.flag = 5.0
        elif gain < self.tolerance * max(1, abs(self.means[-1])):
            self.flag = 1.0
        elif time.monotonic() > self.deadline:
            self.flag = -5.0
        return bool(self.flag)


def _population(low: Array, high: Array, size: int, span: Array, options: Any) -> Array:
    """Rows that are uniform within the bounds, or else within `span`, after any that are given."""
    least, most = span.reshape(2, -1)
    start = np.where(
        np.isfinite(low), low, np.where(np.isfinite(high), high - (most - least), least)
    )
    stop = np.where(np.isfinite(high), high, start + (most - least))
    count = max(as_count(setting(options, "PopulationSize", size), "The population's size", 1), 5)
    rows = start + doubles(rand(count, low.size)) * (stop - start)
    given = doubles(setting(options, "InitialPopulationMatrix", rows))[:count]
    if given.shape[1] != low.size:
        raise ValueError("The initial population needs a column for each variable.")
    rows[: len(given)] = given
    return rows


def _evolved(
    problem: Problem,
    bounds: tuple[Array, Array],
    rows: Array,
    generations: Any,
    progress: _Progress,
    **limits: Any,
) -> Any:
    from scipy import optimize

    def fitness(x: Array) -> float:
        value = problem.value(x.clip(*bounds))  # scipy's scaling may pass a bound by a rounding.
        return value if value == value else np.inf

    reach = FARTHEST * max(np.abs(rows).max(), 1)
    result = optimize.differential_evolution(
        fitness,
        optimize.Bounds(*np.clip(bounds, -reach, reach)),
        maxiter=int(min(generations, 1e9)),
        tol=0,
        rng=np.random.default_rng(int(rand() * 2**53)),
        callback=progress,
        strategy="randtobest1bin",  # The default collapses too soon on many variables.
        polish=False,
        init=rows,
        **limits,
    )
    result.x = result.x.clip(*bounds)
    flag = INFEASIBLE if result.get("maxcv", 0) > 0 else 1.0 if result.success else progress.flag
    return *problem.outputs(result, flag), result.population, result.population_energies[:, None]


def _problem(name: str, function: Any, count: Any, options: Any) -> Problem:
    if not (callable(function) or isinstance(function, str | cell)):
        raise UnsupportedError(
            f"{name} takes a function first. The ga of GAOT needs its own files."
        )
    return Problem(function, np.zeros((1, as_count(count, "The number of variables", 1))), options)


@builtin(acts=True, calls_back=True)
def ga(function: Any, count: Any, *given: Any, nargout: int = 1) -> Any:
    """``ga(f, n, A, b, Aeq, beq, lb, ub, nonlcon, intcon, options)``, of which any end may go.

    The outputs are ``[x, fval, exitflag, output, population, scores]``.
    """
    has_options = bool(given) and isinstance(given[-1], struct)
    options, rest = (given[-1], given[:-1]) if has_options else (None, given)
    problem = _problem("ga", function, count, options)
    a, b, a_equal, b_equal, low, high, nonlinear, whole = [*rest, *[None] * 8][:8]
    n = problem.start.size
    kind = setting(options, "PopulationType", "doublevector")
    if word("ga", kind, "doublevector", "bitstring") == "bitstring":
        low, high, whole = np.zeros(n), np.ones(n), np.arange(n) + 1
    constraints = problem.constraints(a, b, a_equal, b_equal, nonlinear)
    if any(np.all(limit.lb == limit.ub) for limit in constraints):
        raise UnsupportedError("ga does not support equality constraints. Use fmincon.")
    bounds = problem.bounds(low, high)
    span = doubles(setting(options, "InitialPopulationRange", [-10, 10]))
    rows = _population(*bounds, 50 if n <= 5 else 200, span, options)
    generations = setting(options, "MaxIterations", 100 * n)
    integrality = np.isin(np.arange(n) + 1, flat(given_or(whole, [])))
    progress = _Progress(options, 50)
    return _evolved(
        problem,
        bounds,
        rows,
        generations,
        progress,
        constraints=constraints,
        integrality=integrality,
    )


@builtin(acts=True, calls_back=True)
def particleswarm(
    function: Any,
    count: Any,
    low: Any = None,
    high: Any = None,
    options: Any = None,
    *,
    nargout: int = 1,
) -> Any:
    """A minimum between bounds: ``[x, fval, exitflag, output]``."""
    problem = _problem("particleswarm", function, count, options)
    bounds, n = problem.bounds(low, high), problem.start.size
    half = flat(setting(options, "InitialSwarmSpan", 2000)) / 2
    rows = _population(*bounds, min(100, 10 * n), np.array([-half, half]), options)
    generations = setting(options, "MaxIterations", 200 * n)
    return _evolved(problem, bounds, rows, generations, _Progress(options, 20))[:4]
