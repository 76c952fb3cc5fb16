"""Divide samples into a training, a validation and a test set."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.functions.call_parameters import read_parameters
from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import Indices, as_count, as_matrix, as_number
from nntoolbox.language.blocks import as_blocks
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs
from nntoolbox.language.random import permutation
from nntoolbox.language.structs import struct

Sets: TypeAlias = tuple[Indices, Indices, Indices]

RATIOS = {"trainRatio": 0.7, "valRatio": 0.15, "testRatio": 0.15}
V6_RATIOS = {"trainRatio": 0.6, "valRatio": 0.2, "testRatio": 0.2}
INDICES = ("trainInd", "valInd", "testInd")


@dataclass(frozen=True)
class Division:
    """A way to divide. `split` takes a count of samples and gives sorted positions from 0."""

    defaults: dict[str, Any]
    split: Callable[[int, struct], Sets]


def _sizes(count: int, param: struct) -> tuple[int, int, int]:
    """The validation and test sizes are rounded half up; training takes the rest."""
    ratios = [as_number(param[name], name) for name in RATIOS]
    total = ratios[0] + ratios[1] + ratios[2]  # Not sum(), whose rounding changed in Python 3.12.
    if not (min(ratios) >= 0 and 0 < total < math.inf):
        given = ", ".join(f"{ratio:g}" for ratio in ratios)
        raise ValueError(f"{', '.join(RATIOS)} must be at least 0 and not all 0, but are {given}.")
    val, test = (math.floor(ratio / total * count + 0.5) for ratio in ratios[1:])
    test = min(test, count - val)
    return count - val - test, val, test


def _deal(order: Indices, sizes: tuple[int, int, int]) -> Sets:
    """Give the first samples of `order` to training, the next to validation, the rest to test."""
    first, second = sizes[0], sizes[0] + sizes[1]
    return np.sort(order[:first]), np.sort(order[first:second]), np.sort(order[second:])


def _at_random(count: int, param: struct) -> Sets:
    sizes = _sizes(count, param)  # First, so that bad ratios use up no random numbers.
    return _deal(permutation(count), sizes)


def _interleaved(count: int, param: struct) -> Sets:
    sizes = _sizes(count, param)
    # Spread each set evenly from 0 to 1, then number all the members from left to right.
    places = np.concatenate([(np.arange(size) + 0.5) / size for size in sizes])
    return _deal(np.argsort(np.argsort(places, kind="stable")), sizes)


def _listed(count: int, indices: Any, name: str) -> Indices:
    numbers = np.unique(as_matrix(indices, name))
    wrong = numbers[~((numbers >= 1) & (numbers == np.floor(numbers)))]
    if wrong.size:
        raise ValueError(f"{name} holds {wrong[0]:g}, but samples are counted 1, 2, 3, ...")
    if numbers.size and numbers[-1] > count:
        warn(f"{name} goes up to {numbers[-1]:g}, but there are only {count} samples to divide.")
    return numbers[numbers <= count].astype(np.intp) - 1


def _by_index(count: int, param: struct) -> Sets:
    train, val, test = (_listed(count, param[name], name) for name in INDICES)
    return train, val, test


DIVISIONS: Registry[Division] = Registry("division function")
DIVISIONS.update(
    dividerand=Division(RATIOS, _at_random),
    divideblock=Division(
        RATIOS, lambda count, param: _deal(np.arange(count), _sizes(count, param))
    ),
    divideint=Division(RATIOS, _interleaved),
    divideind=Division(dict.fromkeys(INDICES, np.empty((0, 0))), _by_index),
    dividetrain=Division({}, lambda count, param: _deal(np.arange(count), (count, 0, 0))),
)


class _Samples:
    """The columns of a matrix, or of every matrix in a cell."""

    def __init__(self, data: Any, argument: str) -> None:
        self._is_cell = isinstance(data, cell)
        self._blocks = as_blocks(data, argument)
        counts = {block.shape[2] for block in self._blocks}
        if len(counts) != 1:
            raise ValueError(f"{argument} must hold matrices with the same number of columns.")
        self.count = counts.pop()

    def take(self, positions: Indices) -> Any:
        parts = [block.take(positions, axis=2) for block in self._blocks]
        return cell.from_blocks(parts) if self._is_cell else parts[0][:, 0]


def _divide(
    name: str, data: Any, parameters: tuple[Any, ...], named: dict[str, Any], nargout: int
) -> tuple[Any, ...]:
    division = DIVISIONS[name]
    if isinstance(data, cell) or as_matrix(data, "Q").size != 1:
        samples = _Samples(data, "The data")
        defaults = V6_RATIOS if division.defaults is RATIOS else division.defaults
        sets = division.split(samples.count, read_parameters(name, defaults, parameters, named))
        return *map(samples.take, sets[:nargout]), *(positions + 1.0 for positions in sets)
    if nargout > 3:
        raise ValueError(
            f"Given a count, {name} has 3 outputs: [trainInd, valInd, testInd] = {name}(Q). "
            "Give it the data to get 6."
        )
    count = as_count(data, "Q")
    require_memory(32 * count, f"Dividing {count:g} samples", "Check Q.")
    sets = division.split(count, read_parameters(name, division.defaults, parameters, named))
    return tuple(positions + 1.0 for positions in sets)


_outputs = outputs("trainV", "valV", "testV", *INDICES)


@_outputs
def dividerand(Q: Any, *ratios: Any, nargout: int = 1, **named: Any) -> tuple[Any, ...]:
    """Divide samples at random.

    Parameters
    ----------
    Q : int, array_like or cell
        The number of samples or, as in version 6, the data with samples in columns.
    *ratios, **named
        `trainRatio`, `valRatio` and `testRatio`: in order, by name or in a struct. By default
        0.7, 0.15 and 0.15 for a number, and 0.6, 0.2 and 0.2 for data.

    Returns
    -------
    trainV, valV, testV : numpy.ndarray or cell
        The three parts of the data. Left out if `Q` is a number.
    trainInd, valInd, testInd : numpy.ndarray
        Sorted doubles that count from 1, 1-D. Use them with `at`.

    Examples
    --------
    >>> rng('default')
    >>> [trainInd, valInd, testInd] = dividerand(8, 0.5, 0.25, 0.25)
    >>> valInd
    array([1., 5.])
    """
    return _divide("dividerand", Q, ratios, named, nargout)


@_outputs
def divideblock(Q: Any, *ratios: Any, nargout: int = 1, **named: Any) -> tuple[Any, ...]:
    """Divide samples into three runs, training first. Call it as `dividerand`.

    Examples
    --------
    >>> [trainV, valV, testV] = divideblock([10, 20, 30, 40, 50])
    >>> trainV
    array([[10., 20., 30.]])
    """
    return _divide("divideblock", Q, ratios, named, nargout)


@_outputs
def divideint(Q: Any, *ratios: Any, nargout: int = 1, **named: Any) -> tuple[Any, ...]:
    """Divide samples in turn, so that each set is spread evenly. Call it as `dividerand`.

    Examples
    --------
    >>> [trainInd, valInd, testInd] = divideint(8, 0.5, 0.25, 0.25)
    >>> valInd
    array([2., 6.])
    """
    return _divide("divideint", Q, ratios, named, nargout)


@_outputs
def divideind(Q: Any, *indices: Any, nargout: int = 1, **named: Any) -> tuple[Any, ...]:
    """Divide samples as listed. Call it as `dividerand`, with indices in place of ratios.

    Examples
    --------
    >>> [trainV, valV, testV] = divideind([10, 20, 30, 40], [1, 4], 2, 3)
    >>> trainV
    array([[10., 40.]])
    """
    return _divide("divideind", Q, indices, named, nargout)


@_outputs
def dividetrain(Q: Any, *parameters: Any, nargout: int = 1) -> tuple[Any, ...]:
    """Put every sample in the training set. Call it as `dividerand`, without ratios.

    Examples
    --------
    >>> dividetrain(3)
    array([1., 2., 3.])
    """
    return _divide("dividetrain", Q, parameters, {}, nargout)


@outputs("trainV", "valV", "testV")
def dividevec(
    p: Any, t: Any, valFrac: Any, testFrac: Any = 0, *, nargout: int = 1
) -> tuple[struct, ...]:
    """Divide inputs and targets at random, into structs that `train` takes.

    Parameters
    ----------
    p, t : array_like or cell
        Inputs and targets, with samples in columns.
    valFrac, testFrac : float
        The shares of the validation and the test set.

    Returns
    -------
    trainV, valV, testV : struct
        Each has the fields P, T and indices.

    Examples
    --------
    >>> rng('default')
    >>> [trainV, valV, testV] = dividevec([1, 2, 3, 4], [10, 20, 30, 40], 0.25, 0.25)
    >>> valV.T
    array([[20.]])
    """
    inputs, targets = _Samples(p, "p"), _Samples(t, "t")
    if inputs.count != targets.count:
        raise ValueError(f"p has {inputs.count} samples (columns), but t has {targets.count}.")
    val, test = as_number(valFrac, "valFrac"), as_number(testFrac, "testFrac")
    if not (min(val, test) >= 0 and val + test <= 1):
        raise ValueError(
            f"valFrac and testFrac are shares that add up to at most 1, not {val:g} and {test:g}."
        )
    ratios = struct(trainRatio=1 - (val + test), valRatio=val, testRatio=test)
    return tuple(
        struct(P=inputs.take(positions), T=targets.take(positions), indices=positions + 1.0)
        for positions in _at_random(inputs.count, ratios)
    )


def memberships(indices: Sequence[Any], count: int) -> dict[str, Any]:
    """A record's `isTrain`, `isVal` and `isTest`, which index in Python without a shift."""
    masks = {name: np.zeros(count, bool) for name in ("isTrain", "isVal", "isTest")}
    for mask, numbers in zip(masks.values(), indices, strict=True):
        mask[np.ravel(numbers).astype(np.intp) - 1] = True
    return masks
