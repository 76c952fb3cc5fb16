"""Scaled conjugate gradients, which need no line search."""

import numpy as np

from nntoolbox.functions.replaceable import dot
from nntoolbox.functions.trainer_registry import trainer
from nntoolbox.language.arrays import Vector
from nntoolbox.language.structs import struct
from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step, Steps, Stop


@trainer("trainscg", sigma=5e-5, min_grad=1e-6, **{"lambda": 5e-7})
def scaled_conjugate_gradient(objective: Objective, x: Vector, param: struct) -> Steps:
    """Step to the minimum of a damped parabola along each conjugate direction (Møller, 1993).

    The symbols are the paper's. `g` points downhill, and a rejected step counts as an epoch.
    """
    perf, g = objective.gradient(x)
    p, success = g, True
    damping, counted = param.lambda_, 0.0  # `counted` is the part that delta already holds.
    k, alpha, delta = 0, 0.0, 0.0
    while True:
        yield Step(x, perf, g, alphak=alpha, deltak=delta)
        k, square = k + 1, dot(p, p)
        if success:  # The curvature along p, from a difference of gradients.
            sigma = param.sigma / np.sqrt(square)
            s = (g - objective.gradient(x + sigma * p)[1]) / sigma
            delta = dot(p, s)
        delta += (damping - counted) * square
        if delta <= 0:
            counted = 2 * (damping - delta / square)
            delta, damping = damping * square - delta, counted

        mu = dot(p, g)
        alpha = mu / delta
        trial = x + alpha * p
        trial_perf, trial_g = objective.gradient(trial)
        agreement = 2 * delta * (perf - trial_perf) / mu**2
        if not np.isfinite(agreement):
            return Stop.MIN_STEP

        success = agreement >= 0
        if success:
            # The paper restarts after n steps. The toolbox does so after the first, and every n on.
            beta = 0.0 if k % len(x) == 1 else dot(trial_g, trial_g - g) / mu
            x, perf, g, p, counted = trial, trial_perf, trial_g, trial_g + beta * p, 0.0
            if agreement >= 0.75:
                damping /= 4
        else:
            counted = damping
        if agreement < 0.25:
            damping += delta * (1 - agreement) / square
