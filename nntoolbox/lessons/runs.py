"""What the lessons that train have in common."""

import warnings
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Vector
from nntoolbox.language.messages import ToolboxWarning
from nntoolbox.language.structs import struct
from nntoolbox.model.network import Network
from nntoolbox.training.train import train


def trained(net: Network, P: Any, T: Any, **param: float) -> tuple[Any, struct]:
    """Train in silence, even about a run that diverges, since a lesson draws that."""
    for name, value in {**param, "show": np.nan}.items():
        net.trainParam[name] = value
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ToolboxWarning)
        net, tr = train(net, P, T, nargout=2)
    return net, tr


def decades(errors: Vector | float) -> Vector:
    """The log of errors, to draw on a plain axis. A logarithmic one takes several times as long."""
    return np.log10(np.clip(errors, 1e-30, 1e30))
