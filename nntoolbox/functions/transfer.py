"""Transfer functions: what a layer does to its net input."""

from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.functions.replaceable import column_max, column_sum, tanh
from nntoolbox.functions.transfer_registry import TRANSFERS, slope, transfer
from nntoolbox.language.arrays import Matrix


@slope
def dpurelin(n: Matrix, a: Matrix) -> float:
    """Slope of `purelin` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dpurelin([-2, 3], [-2, 3])
    array([[1., 1.]])
    """
    return 1.0


@transfer(derivative=dpurelin)
def purelin(n: Matrix) -> Matrix:
    """Linear transfer function, ``a = n``.

    Examples
    --------
    >>> purelin([-2, 3])
    array([[-2.,  3.]])
    """
    return n


@slope
def dtansig(n: Matrix, a: Matrix) -> Matrix:
    """Slope of `tansig` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dtansig(0, tansig(0))
    array([[1.]])
    """
    return 1.0 - a * a


@transfer(derivative=dtansig, output_range=(-1, 1), active_range=(-2, 2))
def tansig(n: Matrix) -> Matrix:
    """Tan-sigmoid transfer function, ``a = tanh(n)``.

    Examples
    --------
    >>> tansig([-1000, 0, 1000])
    array([[-1.,  0.,  1.]])
    """
    return tanh(n)


@slope
def dlogsig(n: Matrix, a: Matrix) -> Matrix:
    """Slope of `logsig` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dlogsig(0, logsig(0))
    array([[0.25]])
    """
    return a * (1.0 - a)


@transfer(derivative=dlogsig, output_range=(0, 1), active_range=(-4, 4))
def logsig(n: Matrix) -> Matrix:
    """Log-sigmoid transfer function, ``a = 1 / (1 + exp(-n))``.

    Examples
    --------
    >>> logsig([-1000, 0, 1000])
    array([[0. , 0.5, 1. ]])
    """
    # The formula as written overflows below n = -709, which a diverging run does reach.
    return 0.5 + 0.5 * tanh(0.5 * n)


@slope
def dhardlim(n: Matrix, a: Matrix) -> float:
    """Slope of `hardlim`, which is flat on both sides of its step.

    Examples
    --------
    >>> dhardlim([-1, 1], [0, 1])
    array([[0., 0.]])
    """
    return 0.0


@transfer(derivative=dhardlim, output_range=(0, 1), active_range=(0, 0))
def hardlim(n: Matrix) -> Any:
    """Step transfer function: 1 where ``n >= 0``, otherwise 0.

    Examples
    --------
    >>> hardlim([-0.1, 0, 0.1])
    array([[0., 1., 1.]])
    """
    return np.sign(np.sign(n) + 1.0)  # n >= 0 would turn NaN into a class.


@slope
def dhardlms(n: Matrix, a: Matrix) -> float:
    """Slope of `hardlims`, which is flat on both sides of its step.

    Examples
    --------
    >>> dhardlms([-1, 1], [-1, 1])
    array([[0., 0.]])
    """
    return 0.0


@transfer(derivative=dhardlms, output_range=(-1, 1), active_range=(0, 0))
def hardlims(n: Matrix) -> Matrix:
    """Symmetric step transfer function: 1 where ``n >= 0``, otherwise -1.

    Examples
    --------
    >>> hardlims([-0.1, 0, 0.1])
    array([[-1.,  1.,  1.]])
    """
    return np.sign(np.sign(n) + 0.5)


@slope
def dposlin(n: Matrix, a: Matrix) -> Any:
    """Slope of `poslin` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dposlin([-1, 0, 2], [0, 0, 2])
    array([[0., 1., 1.]])
    """
    return 1.0 * (n >= 0)


@transfer(derivative=dposlin, output_range=(0, np.inf), active_range=(0, np.inf))
def poslin(n: Matrix) -> Matrix:
    """Positive linear transfer function, ``a = max(n, 0)``.

    Examples
    --------
    >>> poslin([-1, 2])
    array([[0., 2.]])
    """
    return np.maximum(n, 0.0)


@slope
def dsatlin(n: Matrix, a: Matrix) -> Any:
    """Slope of `satlin` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dsatlin([-1, 1, 2], [0, 1, 1])
    array([[0., 1., 0.]])
    """
    return 1.0 * ((n >= 0) & (n <= 1))


@transfer(derivative=dsatlin, output_range=(0, 1), active_range=(0, 1))
def satlin(n: Matrix) -> Matrix:
    """Saturating linear transfer function: `n` clipped to [0, 1].

    Examples
    --------
    >>> satlin([-1, 0.5, 2])
    array([[0. , 0.5, 1. ]])
    """
    return np.minimum(np.maximum(n, 0.0), 1.0)


@slope
def dsatlins(n: Matrix, a: Matrix) -> Any:
    """Slope of `satlins` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dsatlins([-2, -1, 2], [-1, -1, 1])
    array([[0., 1., 0.]])
    """
    return 1.0 * (np.abs(n) <= 1)


@transfer(derivative=dsatlins, output_range=(-1, 1), active_range=(-1, 1))
def satlins(n: Matrix) -> Matrix:
    """Symmetric saturating linear transfer function: `n` clipped to [-1, 1].

    Examples
    --------
    >>> satlins([-2, 0.5, 2])
    array([[-1. ,  0.5,  1. ]])
    """
    return np.minimum(np.maximum(n, -1.0), 1.0)


@slope
def dradbas(n: Matrix, a: Matrix) -> Matrix:
    """Slope of `radbas` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dradbas(1, radbas(1)) * np.e
    array([[-2.]])
    """
    return -2.0 * n * a


@transfer(derivative=dradbas, output_range=(0, 1), active_range=(-2, 2))
def radbas(n: Matrix) -> Matrix:
    """Radial basis transfer function, ``a = exp(-n**2)``.

    Examples
    --------
    >>> radbas([0, np.sqrt(np.log(2))])
    array([[1. , 0.5]])
    """
    return np.exp(-n * n)


@slope
def dtribas(n: Matrix, a: Matrix) -> Matrix:
    """Slope of `tribas` at net input `n`, given its output `a`.

    Examples
    --------
    >>> dtribas([-0.5, 0.5, 2], [0.5, 0.5, 0])
    array([[ 1., -1.,  0.]])
    """
    return -np.sign(n) * (np.abs(n) <= 1)


@transfer(derivative=dtribas, output_range=(0, 1), active_range=(-1, 1))
def tribas(n: Matrix) -> Matrix:
    """Triangular basis transfer function, ``a = max(0, 1 - abs(n))``.

    Examples
    --------
    >>> tribas([-2, -0.5, 0])
    array([[0. , 0.5, 1. ]])
    """
    return np.maximum(1.0 - np.abs(n), 0.0)


@transfer(derivative=lambda n, a, da: 0.0, output_range=(0, 1), elementwise=False)
def compet(n: Matrix) -> Matrix:
    """Competitive transfer function: 1 at the first maximum of each column, otherwise 0.

    Examples
    --------
    >>> compet([[0, 7], [3, 7]])
    array([[0., 1.],
           [1., 0.]])
    """
    if not len(n):
        return n
    wins = np.arange(len(n))[:, None] == n.argmax(axis=0)
    return np.where(np.isnan(n).any(axis=0), np.nan, wins)


def dsoftmax(n: Matrix, a: Matrix, da: Matrix) -> Matrix:
    """Multiply `da` by the Jacobian of `softmax`, ``diag(a) - a a'``."""
    return a * (da - column_sum(a * da))


@transfer(derivative=dsoftmax, output_range=(0, 1), elementwise=False)
def softmax(n: Matrix) -> Matrix:
    """Soft maximum: ``exp(n)``, with each column scaled to sum to 1.

    Examples
    --------
    >>> softmax([[1000], [1000 + np.log(3)]])
    array([[0.25],
           [0.75]])
    """
    powers = np.exp(n - column_max(n))  # The shift cancels, and rules out overflow.
    return powers / column_sum(powers)


def dradbasn(n: Matrix, a: Matrix, da: Matrix) -> Matrix:
    """Multiply `da` by the Jacobian of `radbasn`, which is `softmax` of ``-n**2``."""
    return -2.0 * n * a * (da - column_sum(a * da))


@transfer(derivative=dradbasn, output_range=(0, 1), active_range=(-2, 2), elementwise=False)
def radbasn(n: Matrix) -> Matrix:
    """Normalised radial basis transfer function: `radbas`, with each column scaled to sum to 1.

    Examples
    --------
    >>> radbasn([[0], [np.sqrt(np.log(3))]])
    array([[0.75],
           [0.25]])
    """
    powers = np.exp(-n * n - column_max(-n * n))  # The shift cancels, and rules out 0 / 0.
    return powers / column_sum(powers)


def delliotsig(n: Matrix, a: Matrix) -> Matrix:
    """Slope of `elliotsig`."""
    return (1.0 - np.abs(a)) ** 2


@transfer(derivative=delliotsig, output_range=(-1, 1), active_range=(-2, 2))
def elliotsig(n: Matrix) -> Matrix:
    """Elliott's sigmoid, ``a = n / (1 + abs(n))``, which needs no exponential.

    Examples
    --------
    >>> elliotsig([-3, 0, 1])
    array([[-0.75,  0.  ,  0.5 ]])
    """
    return n / (1.0 + np.abs(n))


def delliot2sig(n: Matrix, a: Matrix) -> Matrix:
    """Slope of `elliot2sig`."""
    return 2.0 * np.abs(n) * (1.0 - np.abs(a)) ** 2


@transfer(derivative=delliot2sig, output_range=(-1, 1), active_range=(-2, 2))
def elliot2sig(n: Matrix) -> Matrix:
    """Elliott's sigmoid of the square, ``a = sign(n) n**2 / (1 + n**2)``.

    Examples
    --------
    >>> elliot2sig([-3, 0, 1])
    array([[-0.9,  0. ,  0.5]])
    """
    return n * np.abs(n) / (1.0 + n * n)


def dnetinv(n: Matrix, a: Matrix) -> Matrix:
    """Slope of `netinv`."""
    return -a * a


@transfer(derivative=dnetinv)
def netinv(n: Matrix) -> Matrix:
    """Inverse transfer function, ``a = 1 / n``.

    Examples
    --------
    >>> netinv([-2, 4])
    array([[-0.5 ,  0.25]])
    """
    return 1.0 / n


def relative_radbas(n: Matrix) -> Matrix:
    """`radbas`, divided by the largest in its column, so that it never underflows as a whole."""
    nearest = np.abs(n).min(axis=0)
    return np.exp((nearest - n) * (nearest + n))


RELATIVE_RADBAS = replace(TRANSFERS["radbas"], name="relative_radbas", formula=relative_radbas)
