"""Hopfield networks."""

import math
from typing import Any

import numpy as np

from nntoolbox.factories.custom import network
from nntoolbox.language.arrays import as_matrix, require_finite
from nntoolbox.model.network import Network

STEP, DECAY = 0.15, 10.0  # The time step h, and the rate tau at which other directions die out.


def newhop(T: Any) -> Network:
    """A network with no input that settles on the columns of `T`, which hold +1 and -1.

    The design is that of Li, Michel and Porod (1989): a state grows within the space that the
    patterns span, and decays across it.

    Examples
    --------
    >>> net = newhop([[1, -1], [-1, 1]])
    >>> Y = sim(net, cell([1, 20]), [], cell([[[0.3], [-0.1]]]))
    >>> Y[20].T
    array([[ 1., -1.]])
    """
    patterns = as_matrix(T, "T")
    require_finite(patterns, "T")
    if not patterns.size:
        raise ValueError("T is empty. It needs one pattern of +1 and -1 in each column.")
    net = network(0, 1, 1, None, 1, 1, 0)
    net.name, net.layerWeights[1, 1].delays = "Hopfield Network", 1
    net.layers[1].size, net.layers[1].transferFcn = len(patterns), "satlins"

    last = patterns[:, -1:]
    axes, lengths, _ = np.linalg.svd(patterns - last, full_matrices=False)
    basis = axes[:, lengths > max(patterns.shape) * np.spacing(lengths[0])]
    within = basis @ basis.T
    across = np.eye(len(patterns)) - within
    fading = math.exp(-DECAY * STEP)
    net.LW[1, 1] = math.exp(STEP) * within + fading * across
    net.b[1] = (1 + DECAY) / DECAY * (1 - fading) * across @ last
    return net
