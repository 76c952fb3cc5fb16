"""Fit a list of processing steps to data, and apply it."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nntoolbox.functions.initialisation import bounded
from nntoolbox.functions.processing_steps import PROCESSES, row_limits
from nntoolbox.language.arrays import Matrix, require_finite
from nntoolbox.language.structs import struct
from nntoolbox.model.properties import frozen

MOST_REMEMBERED = 20_000  # Numbers. With more, fitting costs little beside training on them.

Recipe: TypeAlias = tuple[tuple[Any, ...], ...]  # Each step's name, then its (field, value) pairs.


class Fit(NamedTuple):
    """The ranges of the data before and after the steps, and each step's settings."""

    ranges: Matrix
    processed_ranges: Matrix
    settings: tuple[struct, ...]


def fit_to_data(recipe: Recipe, data: Matrix, argument: str) -> Fit:
    """Fit to `data`. Searches build one network after another for the same few arrays."""
    values = (value for _, *pairs in recipe for _, value in pairs)
    if data.size <= MOST_REMEMBERED and all(type(value) is float for value in values):
        return _remembered(recipe, data.tobytes(), len(data), argument)
    return _fit(recipe, data, argument)


@functools.lru_cache(16)
def _remembered(recipe: Recipe, data: bytes, rows: int, argument: str) -> Fit:
    return _fit(recipe, np.frombuffer(data).reshape(rows, -1), argument)


def _fit(recipe: Recipe, data: Matrix, argument: str) -> Fit:
    require_finite(data, argument, allow_nan=True)
    return fit_to_ranges(recipe, _ranges_of(data), data)


def fit_to_ranges(recipe: Recipe, ranges: Matrix, example: Matrix | None) -> Fit:
    """Fit to the `example` if there is one, and otherwise to the ends of the ranges."""
    if not (recipe and len(ranges)):
        return Fit(ranges, ranges, ())
    data, settings = bounded(ranges) if example is None else example, []
    for name, *pairs in recipe:
        settings.append(PROCESSES[name].create(data, struct(dict(pairs))))
        data = PROCESSES[name].apply(data, settings[-1])
    return Fit(ranges, _ranges_of(data), tuple(settings))


def _ranges_of(data: Matrix) -> Matrix:
    """A row that is all NaN gets [0, 0]."""
    ranges = np.concatenate(row_limits(data), axis=1)
    return frozen(ranges if np.isfinite(ranges).all() else np.nan_to_num(ranges))


def applied(steps: Sequence[str], settings: Sequence[struct], data: Matrix) -> Matrix:
    """`data` after those of the steps that have their settings."""
    for name, each in zip(steps, settings, strict=False):
        data = PROCESSES[name].apply(data, each)
    return data
