"""The network object."""

from nntoolbox.model.base import Model
from nntoolbox.model.display import describe
from nntoolbox.model.feedback import set_feedback
from nntoolbox.model.simulation import sim


class Network(Model):
    """A neural network: any graph of layers, its weights, and the functions that train it.

    Build one with a factory such as `newff`, or from nothing with `network`. Properties have
    MATLAB's names, in any letter case, and cells of them count from 1. Setting a function such
    as `trainFcn` resets its parameters. Calling a network is `sim`.

    Examples
    --------
    >>> net = newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], "traingd")
    >>> net.LW[2, 1] = [0, 0, 0]
    >>> net.b[2] = 7
    >>> net([[1], [2]])
    array([[7.]])
    >>> net.trainParam.lr
    0.01
    """

    __call__ = sim
    __repr__ = describe
    _set_feedback = set_feedback
