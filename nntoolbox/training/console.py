"""The toolbox's console lines."""

import math

from nntoolbox.functions.trainers import Trainer
from nntoolbox.language.structs import struct
from nntoolbox.training.objective import Objective
from nntoolbox.training.steps import Step, Stop


def epoch_line(
    trainer: Trainer,
    objective: Objective,
    param: struct,
    epoch: int,
    step: Step,
    gradient: float,
    seconds: float,
) -> str:
    """``TRAINLM, Epoch 0/500, MSE 0.376806/0, Gradient 0.527346/1e-10`` and its variants."""
    search = f"-{param.searchFcn}" if "searchFcn" in trainer.defaults else ""
    parts = [trainer.name.upper() + search]
    if 0 < param.time < math.inf:
        parts.append(f"Time {100 * seconds / param.time:g}%")
    parts.append(f"Epoch {epoch:g}/{param.epochs:g}")
    perf = f"{objective.function.name.upper()} {step.perf * objective.unit:g}/{param.goal:g}"
    match trainer.family:
        case "gradient":
            parts += perf, f"Gradient {gradient:g}/{param.min_grad:g}"
        case "bayesian":
            parts += perf, f"SSW {step.extras['ssX']:g}"
            parts.append(f"Grad {gradient:4.2e}/{param.min_grad:4.2e}")
            parts.append(f"#Par {step.extras['gamk']:4.2e}/{len(step.x):g}")
        case "batch rule" if objective.errors:
            parts.append(f"{perf}.")
    return ", ".join(parts).replace("inf", "Inf").replace("nan", "NaN")


def stop_line(trainer: Trainer, objective: Objective, stop: str) -> str:
    """``TRAINLM, Performance goal met.``, and the blank line after it."""
    short = stop in (Stop.EPOCHS, Stop.TIME, Stop.MIN_GRAD, Stop.MAX_MU, Stop.MIN_STEP)
    if short and trainer.family == "gradient":
        stop = stop.removesuffix(".") + objective.era.unmet_goal
    return f"{trainer.name.upper()}, {stop}\n"
