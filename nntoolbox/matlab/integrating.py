"""Integrals, and differential equations."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number
from nntoolbox.language.indexing import Array
from nntoolbox.language.messages import warn
from nntoolbox.matlab.calling import feval
from nntoolbox.matlab.conversions import UnsupportedError, flat
from nntoolbox.matlab.operands import vector
from nntoolbox.matlab.options import named
from nntoolbox.matlab.problems import Problem, setting
from nntoolbox.matlab.registry import builtin

POINTS_PER_STEP = 4


@builtin(calls_back=True)
def ode45(
    function: Any, times: Any, start: Any, options: Any = None, *extra: Any, nargout: int = 1
) -> Any:
    """The times and the states, one row each, of ``y' = function(t, y)``, by Dormand and Prince."""
    from scipy import integrate

    if nargout < 2:
        raise UnsupportedError("ode45 is supported only as [t, y] = ode45(..).")
    problem, wanted = Problem(function, flat(start)[:, None], options), vector("ode45", times)
    if wanted.size < 2 or not ((np.diff(wanted) > 0).all() or (np.diff(wanted) < 0).all()):
        raise ValueError("ode45 needs at least two times, which only rise or only fall.")

    def slopes(time: float, state: Array) -> Array:
        found = flat(feval(function, float(time), problem.shaped(state), *extra))
        if found.size != state.size:
            raise ValueError(f"The function given to ode45 must give {state.size} slopes.")
        return found

    solution = integrate.solve_ivp(
        slopes,
        wanted[[0, -1]],
        problem.start,
        dense_output=True,
        rtol=setting(options, "RelTol", 1e-3),
        atol=flat(setting(options, "AbsTol", 1e-6)).squeeze(),
        max_step=setting(options, "MaxStep", np.ptp(wanted) / 10),
    )
    steps = solution.t
    if not solution.success:
        warn(f"ode45 could not get past t = {steps[-1]:g} within its tolerances.")
        wanted = wanted[np.abs(wanted - steps[0]) <= np.ptp(steps)]
    if flat(times).size == 2:
        places = np.arange((steps.size - 1) * POINTS_PER_STEP + 1) / POINTS_PER_STEP
        wanted = np.interp(places, np.arange(steps.size), steps)
    return wanted[:, None], solution.sol(wanted).T


@builtin(calls_back=True)
def integral(function: Any, start: Any, stop: Any, *options: Any) -> float:
    """The integral of a function between two limits, which may be infinite."""
    from scipy import integrate

    settings = named("integral", options, abstol=1e-10, reltol=1e-6)
    limits = (as_number(limit, "Each limit of an integral") for limit in (start, stop))
    value = Problem(function, start, None).value
    return integrate.quad(
        value, *limits, epsabs=settings["abstol"], epsrel=settings["reltol"], limit=500
    )[0]


@builtin(calls_back=True)
def quad(function: Any, start: Any, stop: Any, tolerance: Any = 1e-6) -> float:
    """The older form of `integral`."""
    return integral(function, start, stop, "AbsTol", tolerance)
