"""Train on targets of any size as on targets near 1.

A network that scales its targets still measures its errors in their units, and so do `lr`, `mu`,
`mu_max` and `min_grad`. Their defaults suit targets near 1. Far from there MATLAB stops at once,
crawls or diverges, so the algorithm is then shown the performance in units of the targets' size.
"""

import math

import numpy as np

from nntoolbox.functions.losses import ABSOLUTE, SQUARE, Loss
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.structs import struct
from nntoolbox.model.internal import defaults_of
from nntoolbox.model.network import Network
from nntoolbox.model.plan import plan_of

# The half-widths of the targets' range at which MATLAB's arithmetic is sound, and so is kept.
# Every saved MATLAB run lies within them.
USUALLY_SOUND, SOUND_AT_FIXED_RATE = (0.05, 5e4), (0.3, 2.5)
SOUND = {
    "traingd": SOUND_AT_FIXED_RATE,
    "traingdm": SOUND_AT_FIXED_RATE,
    "traingda": (0.3, 100),
    "traingdx": (0.3, 100),
    "trainoss": (0.3, 5e4),
}
# The power of the performance's unit that each parameter, or column of the record, is measured in.
POWERS = {"lr": -1, "alphak": -1, "deltak": 3, "mu": 1, "mu_max": 1, "lambda": 1, "dperf": 1}


def size_of_targets(net: Network, by_rules: bool) -> float:
    """What counts as a target of 1. It is 1 itself, unless the default parameters would fail."""
    if (scaling := plan_of(net).graph.scaling) is None:
        return 1.0
    size = math.hypot(*np.ravel(scaling[0])) / math.sqrt(len(scaling[0]))
    low, high = SOUND_AT_FIXED_RATE if by_rules else SOUND.get(net.trainFcn, USUALLY_SOUND)
    return 1.0 if low <= size <= high or not 1e-100 < size < 1e100 else size


def unit_of(loss: Loss, size: float) -> float:
    """The loss of an error of this `size`."""
    return size**2 if loss is SQUARE else size if loss is ABSOLUTE else 1.0


def factor(net: Network, name: str, unit: float) -> float:
    """What turns a value of the algorithm's into the targets' units."""
    is_relative = TRAINERS[net.trainFcn].family == "bayesian"  # It divides by the error itself.
    return 1.0 if is_relative else unit ** POWERS.get(name, 0)


def parameters(net: Network, unit: float) -> struct:
    """`net.trainParam` for the algorithm, in which the user's own values keep their meaning."""
    if unit == 1:
        return net.trainParam
    param, defaults = net.copy().trainParam, defaults_of(net.trainParam)
    for name in POWERS.keys() & defaults.keys():
        if param[name] != defaults[name]:
            vars(param)[name] /= factor(net, name, unit)
    return param
