"""Steepest descent and its heuristic variants. `g` points downhill throughout."""

import numpy as np

from nntoolbox.functions.replaceable import by_sign
from nntoolbox.functions.trainer_registry import trainer
from nntoolbox.language.arrays import Vector
from nntoolbox.language.structs import struct
from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step, Steps

ADAPTIVE = {"lr": 0.01, "lr_inc": 1.05, "lr_dec": 0.7, "max_perf_inc": 1.04, "min_grad": 1e-6}


@trainer("traingd", lr=0.01, min_grad=1e-10)
def gradient_descent(objective: Objective, x: Vector, param: struct) -> Steps:
    """Steps of a fixed multiple of the gradient."""
    while True:
        perf, g = objective.gradient(x)
        yield Step(x, perf, g)
        x = x + param.lr * g


@trainer("traingdm", lr=0.01, mc=0.9, min_grad=1e-10)
def momentum(objective: Objective, x: Vector, param: struct) -> Steps:
    """Steps along a running average of the gradient, starting with a full one."""
    perf, g = objective.gradient(x)
    dx = param.lr * g
    while True:
        yield Step(x, perf, g)
        dx = param.mc * dx + (1 - param.mc) * param.lr * g
        x = x + dx
        perf, g = objective.gradient(x)


@trainer("traingda", **ADAPTIVE)
def adaptive_rate(objective: Objective, x: Vector, param: struct) -> Steps:
    """Gradient descent whose rate grows while the error falls, and shrinks when it jumps."""
    return _adaptive(objective, x, param, mc=0.0)


@trainer("traingdx", **ADAPTIVE, mc=0.9)
def adaptive_rate_with_momentum(objective: Objective, x: Vector, param: struct) -> Steps:
    """The adaptive rate together with momentum (Vogl and others, 1988)."""
    return _adaptive(objective, x, param, param.mc)


def _adaptive(objective: Objective, x: Vector, param: struct, mc: float) -> Steps:
    lr = param.lr
    perf, g = objective.gradient(x)
    dx = lr * g
    while True:
        yield Step(x, perf, g, lr=lr)
        # The manuals print lr*mc*g here. Recorded runs follow (1 - mc)*lr*g.
        dx = mc * dx + (1 - mc) * lr * g
        trial = x + dx
        trial_perf, trial_g = objective.gradient(trial)
        if trial_perf <= param.max_perf_inc * perf:  # False for NaN, so overflow lowers lr too.
            if trial_perf < perf:
                lr *= param.lr_inc
            x, perf, g = trial, trial_perf, trial_g
        else:
            lr *= param.lr_dec
            dx = lr * g


@trainer("trainrp", delt_inc=1.2, delt_dec=0.5, delta0=0.07, deltamax=50.0, min_grad=1e-6)
def resilient(objective: Objective, x: Vector, param: struct) -> Steps:
    """Each weight has its own step, which grows while its slope keeps its sign.

    After Riedmiller and Braun (1993). Unlike theirs, the toolbox's never takes a step back, and
    it counts the first gradient as a repeat of itself.
    """
    factors = np.array([1.0, param.delt_inc, param.delt_dec])  # For agreement of 0, 1 and -1.
    perf, g = objective.gradient(x)
    delta, sign = np.full(len(x), param.delta0), np.sign(g)
    while True:
        yield Step(x, perf, g)
        last_sign, sign = sign, np.sign(g)
        delta = np.minimum(delta * by_sign(sign * last_sign, factors), param.deltamax)
        x = x + delta * sign
        perf, g = objective.gradient(x)
