"""Levenberg-Marquardt, plain and with Bayesian regularisation."""

from collections.abc import Callable

import numpy as np

from nntoolbox.functions.trainers import trainer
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
    mu, reported = param.mu, objective.era.lm_gradient

    def downhill(damping: float) -> Vector | None:
        dx = objective.solve(curvature, damping + objective.ridge, pull)
        return trial if dx is not None and objective.value(trial := x + dx) < perf else None

    while True:
        perf, pull = objective.least_squares(x)
        yield Step(x, perf, pull if reported == 1 else reported * pull, mu=mu)
        if _exhausted(mu, param):
            return Stop.MAX_MU
        curvature = objective.curvature(x)
        x, mu = _damped_step(downhill, x, mu, param)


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

    def downhill(damping: float) -> Vector | None:
        dx = objective.solve(curvature, (damping + alpha) / beta, pull - alpha / beta * x)
        if dx is None:
            return None
        trial = x + dx
        better = beta * objective.value(trial) + alpha * trial.dot(trial) < beta * Ed + alpha * Ew
        return trial if better else None

    while True:
        Ew = x.dot(x)
        alpha = _positive(gamma / (2 * Ew), otherwise=alpha)
        beta = _positive((objective.errors - gamma) / (2 * np.float64(Ed)), otherwise=beta)
        yield Step(x, Ed, objective.era.lm_gradient * pull, mu=mu, gamk=gamma, ssX=Ew)
        if _exhausted(mu, param):
            return Stop.MAX_MU
        x, mu = _damped_step(downhill, x, mu, param)

        # Version 4 takes gamma from the curvature before the step, and often collapses to a line.
        Ed, pull = objective.least_squares(x)
        curvature = objective.curvature(x)
        gamma = _effective_parameters(objective, curvature, alpha / beta)


def _damped_step(
    downhill: Callable[[float], Vector | None], x: Vector, mu: float, param: struct
) -> tuple[Vector, float]:
    """Raise `mu` until a step succeeds, or give up and stay at `x`."""
    mu = max(mu, MU_FLOOR)
    while not _exhausted(mu, param):
        if (trial := downhill(mu)) is not None:
            return trial, max(mu * param.mu_dec, MU_FLOOR)
        mu *= param.mu_inc
    return x, mu


def _exhausted(mu: float, param: struct) -> bool:
    return mu > param.mu_max or mu > MU_CEILING


def _positive(value: float, otherwise: float) -> float:
    return value if 0 < value < np.inf else otherwise


def _effective_parameters(objective: Objective, curvature: Matrix, ridge: float) -> float:
    """Each direction counts by the share of its curvature that comes from the data."""
    if not np.isfinite(curvature.trace()):
        return 0.0
    objective.flops += 4 / 3 * len(curvature) ** 3
    # J'J has no more directions than there are errors. Any others are rounding.
    eigenvalues = np.linalg.eigvalsh(curvature)[-objective.errors :].clip(min=0)
    return np.sum(eigenvalues / (eigenvalues + ridge))
