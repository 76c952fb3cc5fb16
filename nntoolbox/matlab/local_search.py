"""Minima near a starting point. The methods are scipy's, so their paths differ."""

from typing import Any

import numpy as np

from nntoolbox.matlab.calling import feval
from nntoolbox.matlab.problems import INFEASIBLE, Problem, is_on, setting
from nntoolbox.matlab.registry import builtin


@builtin(calls_back=True)
def fminsearch(
    function: Any, start: Any, options: Any = None, *extra: Any, nargout: int = 1
) -> Any:
    """A local minimum by the simplex method: ``[x, fval, exitflag, output]``."""
    from scipy import optimize

    problem = Problem(function, start, options, *extra)
    limits = {
        "maxiter": setting(options, "MaxIterations", 200 * problem.start.size),
        "maxfev": setting(options, "MaxFunctionEvaluations", 200 * problem.start.size),
        "xatol": setting(options, "StepTolerance", 1e-4),
        "fatol": setting(options, "FunctionTolerance", 1e-4),
    }
    return problem.outputs(
        optimize.minimize(problem.value, problem.start, method="Nelder-Mead", options=limits)
    )


def _downhill(problem: Problem, options: Any, method: str, tolerance: float, **limits: Any) -> Any:
    from scipy import optimize

    has_gradient = is_on(options, "SpecifyObjectiveGradient")
    return optimize.minimize(
        problem.value_and_gradient if has_gradient else problem.value,
        problem.start,
        method=method,
        jac=True if has_gradient else "3-point",
        tol=tolerance,
        options={"maxiter": int(min(setting(options, "MaxIterations", 400), 1e9))},
        **limits,
    )


@builtin(calls_back=True)
def fminunc(function: Any, start: Any, options: Any = None, *extra: Any, nargout: int = 1) -> Any:
    """A local minimum by BFGS: ``[x, fval, exitflag, output, gradient]``."""
    problem = Problem(function, start, options, *extra)
    tolerance = setting(options, "OptimalityTolerance", setting(options, "FunctionTolerance", 1e-6))
    result = _downhill(problem, options, "BFGS", tolerance)
    # Status 2 is a line search that can get no lower, for which MATLAB has a flag of its own.
    return *problem.outputs(result, 5.0 if result.status == 2 else None), result.jac[:, None]


@builtin(calls_back=True)
def fmincon(
    function: Any,
    start: Any,
    a: Any = None,
    b: Any = None,
    a_equal: Any = None,
    b_equal: Any = None,
    low: Any = None,
    high: Any = None,
    nonlinear: Any = None,
    options: Any = None,
    *extra: Any,
    nargout: int = 1,
) -> Any:
    """A local minimum within constraints, by SLSQP: ``[x, fval, exitflag, output]``."""
    from scipy import optimize

    problem = Problem(function, start, options, *extra)
    constraints = problem.constraints(a, b, a_equal, b_equal, nonlinear)
    bounds = optimize.Bounds(*problem.bounds(low, high))
    # SLSQP stops on the change of the value, which near a minimum is the square of the error.
    result = _downhill(problem, options, "SLSQP", 1e-12, bounds=bounds, constraints=constraints)
    for limit in constraints:
        values = limit.A @ result.x if hasattr(limit, "A") else limit.fun(result.x)
        if not np.allclose(values, np.clip(values, limit.lb, limit.ub), atol=1e-6):
            return problem.outputs(result, INFEASIBLE)
    return problem.outputs(result, 2.0 if result.get("status") == 8 else None)  # No lower point.


@builtin(calls_back=True)
def fminbnd(function: Any, low: Any, high: Any, options: Any = None, *, nargout: int = 1) -> Any:
    """A local minimum of a function of one number: ``[x, fval, exitflag, output]``."""
    from scipy import optimize

    problem = Problem(function, low, options)
    bounds = np.ravel(problem.bounds(low, high))
    limits = {"xatol": setting(options, "StepTolerance", 1e-4)}
    return problem.outputs(optimize.minimize_scalar(problem.value, bounds=bounds, options=limits))


@builtin(calls_back=True)
def lsqnonlin(
    function: Any,
    start: Any,
    low: Any = None,
    high: Any = None,
    options: Any = None,
    *,
    nargout: int = 1,
) -> Any:
    """The least sum of squares of a function: ``[x, resnorm, residual, exitflag, output]``."""
    from scipy import optimize

    problem = Problem(function, start, options)
    bounds = problem.bounds(low, high)
    result = optimize.least_squares(problem.values, problem.start.clip(*bounds), bounds=bounds)
    x, _, flag, output = problem.outputs(result)
    return x, 2 * result.cost, feval(function, x), flag, output
