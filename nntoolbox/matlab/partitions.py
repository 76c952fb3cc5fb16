"""Dividing observations at random, for cross-validation."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_number, given_or
from nntoolbox.language.indexing import Array, as_array, as_value
from nntoolbox.language.random import permutation
from nntoolbox.language.structs import struct
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import UnsupportedError, class_name, flat
from nntoolbox.matlab.groups import grp2idx
from nntoolbox.matlab.options import leading, named, word
from nntoolbox.matlab.registry import builtin, export


def _shuffled(groups: Any) -> Array:
    """The positions of so many observations in random order, or of these labels group by group."""
    if as_array(groups).size == 1:
        return permutation(as_count(groups, "The number of observations", 2))
    codes = flat(grp2idx(groups))
    if np.isnan(codes).any():
        raise UnsupportedError("Missing labels cannot be partitioned. Remove their rows first.")
    order = permutation(codes.size)
    return order[np.argsort(codes[order], kind="stable")]


def _folds(groups: Any, count: Any) -> Array:
    """The fold of each observation, from 1. Dealing them in turn spreads each group evenly."""
    order = _shuffled(groups)
    return np.argsort(order)[:, None] % as_count(count, "The number of folds", 2) + 1


def _held_out(groups: Any, share: Any) -> Array:
    """A column that is true for a share or a number of the observations, evenly over the groups."""
    ranks = np.argsort(_shuffled(groups))[:, None]
    wanted = as_number(share, "The share to hold out")
    count = math.floor(wanted * ranks.size + 1e-9 if wanted < 1 else wanted)
    if not 0 < count < ranks.size:
        raise ValueError("The share to hold out must leave some to test and some to train on.")
    return (ranks + 1) * count // ranks.size > ranks * count // ranks.size


class CVPartition:
    """What `cvpartition` gives, with MATLAB's names for its properties."""

    def __init__(self, kind: str, folds: Array) -> None:
        """`folds` has the number of the test set of each observation, or 0."""
        self.Type, self._folds = kind, folds
        self.NumObservations = self.N = float(folds.size)
        self.NumTestSets = float(folds.max())
        sizes = np.bincount(folds.ravel())[None, 1:].astype(float)
        self.TestSize, self.TrainSize = as_value(sizes), as_value(folds.size - sizes)

    def test(self, number: Any = None) -> Array:
        """A column that is true for the observations of a test set."""
        if number is None and self.NumTestSets == 1:
            number = 1
        if number is None or as_count(number, "The number of a test set", 1) > self.NumTestSets:
            raise IndexError(f"Name a test set from 1 to {self.NumTestSets:g}.")
        return self._folds == number

    def training(self, number: Any = None) -> Array:
        """A column that is true for the observations outside a test set."""
        return ~self.test(number)

    def __str__(self) -> str:
        names = ("Type", "NumObservations", "NumTestSets", "TrainSize", "TestSize")
        return str(struct({name: getattr(self, name) for name in names}))


@export(acts=True)
def cvpartition(groups: Any, kind: Any, *options: Any) -> CVPartition:
    """Test sets for a count or for labels: ``'KFold'``, ``'HoldOut'`` or ``'LeaveOut'``."""
    kind = word("cvpartition", kind, "kfold", "holdout", "leaveout")
    [size], pairs = leading(options, 1)
    if not named("cvpartition", pairs, stratify=True)["stratify"] and as_array(groups).size > 1:
        groups = flat(grp2idx(groups)).size
    if kind == "holdout":
        return CVPartition(kind, _held_out(groups, given_or(size, 0.1)).astype(int))
    if kind == "leaveout":
        return CVPartition(kind, _shuffled(groups)[:, None] + 1)
    return CVPartition(kind, _folds(groups, given_or(size, 10)))


def _partition(value: Any) -> CVPartition:
    if not isinstance(value, CVPartition):
        raise TypeError(f"A cvpartition is needed here, not a {class_name(value)}.")
    return value


@builtin(gives=kinds.always(kinds.MASK))
def test(partition: Any, number: Any = None) -> Array:
    """Which observations are in a test set of a `cvpartition`."""
    return _partition(partition).test(number)


@builtin(gives=kinds.always(kinds.MASK))
def training(partition: Any, number: Any = None) -> Array:
    """Which observations are outside a test set of a `cvpartition`."""
    return _partition(partition).training(number)


@builtin(acts=True)
def crossvalind(kind: Any, groups: Any, size: Any = None, *, nargout: int = 1) -> Any:
    """For ``'Kfold'`` the fold of each observation; or else masks to train on and to test."""
    kind = word("crossvalind", kind, "kfold", "holdout", "leavemout")
    if kind == "kfold":
        return _folds(groups, given_or(size, 5))
    held = _held_out(groups, given_or(size, 0.5 if kind == "holdout" else 1))
    return ~held, held
