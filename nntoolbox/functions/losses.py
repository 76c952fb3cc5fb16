"""The performance functions, each as the loss of one output `y` against its target `t`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import Matrix

EPS = float(np.finfo(float).eps)

# The width to which the range of each target is scaled before its errors are measured.
NORMALIZATIONS: Registry[float | None] = Registry("normalization")
NORMALIZATIONS.update(none=None, standard=2.0, percent=1.0)


@dataclass(frozen=True, eq=False)
class Loss:
    """``term(t, y)``, and ``slope(t, y)``, which is minus its derivative by `y`."""

    term: Callable[[Matrix, Matrix], Matrix]
    slope: Callable[[Matrix, Matrix], Matrix]


def _square(t: Matrix, y: Matrix) -> Matrix:
    return (t - y) * (t - y)


def _square_slope(t: Matrix, y: Matrix) -> Matrix:
    return 2.0 * (t - y)


def _absolute(t: Matrix, y: Matrix) -> Matrix:
    return np.abs(t - y)


def _absolute_slope(t: Matrix, y: Matrix) -> Matrix:
    return np.sign(t - y)


def _entropy(t: Matrix, y: Matrix) -> Matrix:
    return -t * np.log(np.maximum(y, EPS))


def _entropy_slope(t: Matrix, y: Matrix) -> Matrix:
    return t / np.maximum(y, EPS)


def _binary_entropy(t: Matrix, y: Matrix) -> Matrix:
    return _entropy(t, y) + _entropy(1.0 - t, 1.0 - y)


def _binary_entropy_slope(t: Matrix, y: Matrix) -> Matrix:
    return _entropy_slope(t, y) - _entropy_slope(1.0 - t, 1.0 - y)


SQUARE = Loss(_square, _square_slope)
ABSOLUTE = Loss(_absolute, _absolute_slope)
ENTROPY = Loss(_entropy, _entropy_slope)
BINARY_ENTROPY = Loss(_binary_entropy, _binary_entropy_slope)
LOSSES = (SQUARE, ABSOLUTE, ENTROPY, BINARY_ENTROPY)


@dataclass(frozen=True)
class Performance:
    """A loss, summed or averaged over the known targets, and perhaps a penalty on the weights."""

    name: str
    loss: Loss
    averaged: bool
    defaults: Mapping[str, Any] = field(default_factory=dict)
    normalization: str = "none"  # Unless its parameters name one.

    def loss_for(self, rows: int) -> Loss:
        """A lone output under cross-entropy stands for two classes."""
        return BINARY_ENTROPY if self.loss is ENTROPY and rows == 1 else self.loss

    def factors(
        self, param: Mapping[str, Any], errors: int, weights: int, rows: int
    ) -> tuple[float, float]:
        """What the summed loss and the summed squares of the weights are multiplied by."""
        share = param["ratio"] if "ratio" in self.defaults else 1 - param.get("regularization", 0)
        if self.name == "msesparse":  # It averages over the samples only.
            return share * rows / max(errors, 1), (1 - share) / max(weights, 1)
        if self.averaged:
            return share / max(errors, 1), (1 - share) / max(weights, 1)
        return share, 1 - share


SPARSE: dict[str, Any] = {"regularization": 0.0, "normalization": "none", "sparsity": 0.05}
SPARSE |= {"L2WeightRegularization": 0.0, "sparsityRegularization": 0.0}

PERFORMANCES: Registry[Performance] = Registry("performance function")
for _entry in (
    Performance("mse", SQUARE, averaged=True),
    Performance("sse", SQUARE, averaged=False),
    Performance("mae", ABSOLUTE, averaged=True),
    Performance("sae", ABSOLUTE, averaged=False),
    Performance("msereg", SQUARE, averaged=True, defaults={"ratio": 0.9}),
    Performance("msne", SQUARE, averaged=True, normalization="standard"),
    Performance("msnereg", SQUARE, True, defaults={"ratio": 0.9}, normalization="standard"),
    Performance("msesparse", SQUARE, averaged=True, defaults=SPARSE),
    Performance("crossentropy", ENTROPY, averaged=True),
):
    PERFORMANCES[_entry.name] = _entry


def weight_decay(weights: Any, rate: float) -> float:
    """The part of `msesparse` that keeps `weights`, which are all but the biases, small."""
    return rate / 2 * np.sum(weights**2)
