"""Levenberg-Marquardt, plain and with Bayesian regularisation."""

import numpy as np

from nntoolbox.functions.replaceable import dot
from nntoolbox.functions.trainer_registry import trainer
from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.language.structs import struct
from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step, Steps, Stop

MU_FLOOR = 1e-20  # A mu of zero could never grow...
MU_CEILING = 1e300  # ...and none could ever pass a mu_max of Inf.
DAMPING = {"mu_dec": 0.1, "mu_inc": 10.0, "mu_max": 1e10, "mem_reduc": 1, "min_grad": 1e-10}


@trainer("trainlm", mu=0.001, **DAMPING)
def levenberg_marquardt(objective: Objective, x: Vector, param: struct) -> Steps:
    """Gauss-Newton steps, damped until they go downhill (Hagan and Menhaj, 1994)."""
    objective.require_matrices(6)
    mu = param.mu
    while True:
        perf, pull = objective.least_squares(x)
        yield Step(x, perf, objective.lm_gradient * pull, mu=mu)
        if _exhausted(mu, param):
            return Stop.MAX_MU
        x, mu = _damped_step(objective, x, perf, pull, objective.curvature(x), mu, param, 0.0, 1.0)


@trainer("trainbr", "bayesian", mu=0.005, **DAMPING)
def bayesian_regularisation(objective: Objective, x: Vector, param: struct) -> Steps:
    """Minimise ``beta Ed + alpha Ew``, re-estimating both factors (Foresee and Hagan, 1997).

    `Ed` is the squared error, `Ew` the sum of squared weights, and `gamma` the number of
    parameters that the data determines.
    """
    objective.require_matrices(7)
    mu, gamma, alpha, beta = param.mu, float(len(x)), 1.0, 1.0
    Ed, pull = objective.least_squares(x)
    curvature = objective.curvature(x)
    while True:
        Ew = dot(x, x)
        alpha = _positive(gamma / (2 * Ew), otherwise=alpha)
        beta = _positive((objective.errors - gamma) / (2 * np.float64(Ed)), otherwise=beta)
        yield Step(x, Ed, objective.lm_gradient * pull, mu=mu, gamk=gamma, ssX=Ew)
        if _exhausted(mu, param):
            return Stop.MAX_MU
        x, mu = _damped_step(objective, x, Ed, pull, curvature, mu, param, alpha, beta)

        # Version 4 takes gamma from the curvature before the step, and often collapses to a line.
        Ed, pull = objective.least_squares(x)
        curvature = objective.curvature(x)
        gamma = _effective_parameters(objective, curvature, alpha / beta)


def _damped_step(
    objective: Objective,
    x: Vector,
    perf: float,
    pull: Vector,
    curvature: Matrix,
    mu: float,
    param: struct,
    alpha: float,
    beta: float,
) -> tuple[Vector, float]:
    """Raise `mu` until a step lowers ``beta perf + alpha x'x``, or give up and stay at `x`."""
    to_beat = _regularised(perf, x, alpha, beta)
    if alpha:
        pull = pull - alpha / beta * x
    mu = max(mu, MU_FLOOR)
    while not _exhausted(mu, param):
        dx = objective.solve(curvature, (mu + alpha) / beta + objective.ridge, pull)
        if dx is not None:
            trial = x + dx
            if _regularised(objective.value(trial), trial, alpha, beta) < to_beat:  # Not if NaN.
                return trial, max(mu * param.mu_dec, MU_FLOOR)
        mu *= param.mu_inc
    return x, mu


def _regularised(perf: float, x: Vector, alpha: float, beta: float) -> float:
    return beta * perf + alpha * dot(x, x) if alpha else perf


def _exhausted(mu: float, param: struct) -> bool:
    return mu > param.mu_max or mu > MU_CEILING


def _positive(value: float, otherwise: float) -> float:
    return value if 0 < value < np.inf else otherwise


def _effective_parameters(objective: Objective, curvature: Matrix, ridge: float) -> float:
    """Each direction counts by the share of its curvature that comes from the data."""
    if not np.isfinite(curvature.sum()):
        return 0.0
    objective.flops += 4 / 3 * len(curvature) ** 3
    # J'J has no more directions than there are errors. Any others are rounding.
    eigenvalues = np.maximum(np.linalg.eigvalsh(curvature)[-objective.errors :], 0.0)
    return np.sum(eigenvalues / (eigenvalues + ridge))
