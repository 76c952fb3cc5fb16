"""Let an array grow, as MATLAB's do on assignment, without moving it at every step."""

import math
import weakref
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.memory import ALWAYS_FITS, require_memory
from nntoolbox.language.messages import dimensions

FIRST_ROOM = 256  # Elements. So many cost no more to make than two.


class _Room(np.ndarray):
    """Memory with space to spare. Only the latest array that was given a corner may spread."""

    __slots__ = ("tenant",)
    tenant: weakref.ref[NDArray[Any]]


def grown(array: NDArray[Any], shape: tuple[int, ...], fill: Any) -> NDArray[Any]:
    """`array` made as large as `shape`, with `fill` in the new places. Use `array` no more."""
    room: Any = getattr(array.base, "base", None)
    if not (type(room) is _Room and room.tenant() is array and room.ndim == len(shape)):
        room = _moved(array, shape, array.shape, fill)
    elif not all(map(int.__le__, shape, room.shape)):
        room = _moved(array, shape, room.shape, fill)
    larger = room.view(np.ndarray)[tuple(map(slice, shape))]
    room.tenant = weakref.ref(larger)
    return larger


def extended(array: NDArray[Any], rows: int, columns: int) -> NDArray[Any]:
    """The same for a matrix of numbers, with a short cut for when there is room."""
    whole: Any = array.base
    if type(whole) is np.ndarray and type(room := whole.base) is _Room and room.tenant() is array:
        most_rows, most_columns = whole.shape
        if rows <= most_rows and columns <= most_columns:
            larger = whole[:rows, :columns]
            room.tenant = weakref.ref(larger)
            return larger
    return grown(array, (rows, columns), 0)


def _moved(array: NDArray[Any], shape: tuple[int, ...], had: tuple[int, ...], fill: Any) -> _Room:
    ones = (1,) * (len(shape) - array.ndim)
    growing = sum(new > old for new, old in zip(shape, had + ones, strict=True))
    times = max(FIRST_ROOM // max(math.prod(shape), 1), 1) if growing == 1 else 1
    spare = [
        max(new * times, old + old // 2) if new > old else old
        for new, old in zip(shape, had + ones, strict=True)
    ]
    if (size := math.prod(map(float, spare)) * array.itemsize) > ALWAYS_FITS:
        require_memory(size, f"Growing to {dimensions(shape)}", "Check the size or the index.")
    room = _Room(spare, array.dtype)
    room.fill(fill)
    room[tuple(map(slice, array.shape + ones))] = array.reshape(array.shape + ones)
    return room
