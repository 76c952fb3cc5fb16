"""MATLAB's cell array."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Indices, as_count, as_matrix, reject_set
from nntoolbox.language.growth import grown
from nntoolbox.language.memory import require_memory
from nntoolbox.language.structs import struct, summary
from nntoolbox.language.subscripts import folded, one_item, positions, require_inside, shape_to_hold

EMPTY = np.empty((0, 0))
MOST_SHOWN = 12
HANDLES: list[str] = []  # The packages whose objects are handles: all copies stand for one thing.


def blank(rows: int, columns: int) -> NDArray[np.object_]:
    """An object array that holds ``[]`` everywhere."""
    require_memory(8 * rows * columns, f"A {rows}x{columns} cell", "Check its size or the index.")
    items = np.empty((rows, columns), object)
    items.fill(EMPTY)
    return items


def copy(value: Any) -> Any:
    """The independent value that MATLAB's ``b = a`` makes, where Python would share one."""
    if type(value) is float:
        return value
    if isinstance(value, np.ndarray):
        return copies(value) if value.dtype.hasobject else np.array(value)
    if type(value) is struct:
        twin = object.__new__(struct)
        vars(twin).update({name: copy(field) for name, field in vars(value).items()})
        return twin
    if isinstance(value, cell):
        return value.copy()
    if isinstance(value, float | int | str) or type(value).__module__.startswith(tuple(HANDLES)):
        return value
    return deepcopy(value)


def copies(items: NDArray[np.object_]) -> NDArray[np.object_]:
    """A `copy` of each element of an array of objects."""
    result = np.empty(items.shape, items.dtype)
    for place, item in np.ndenumerate(items):
        result[place] = copy(item)
    return result


def _stored(item: Any) -> Any:
    """A cell keeps its own copy of a matrix, as in MATLAB."""
    if type(item) in (float, int, str):
        return item
    if isinstance(item, np.ndarray):
        return np.array(item, ndmin=2)
    reject_set(item, "An item of a cell")
    if isinstance(item, list | tuple):
        return np.array(as_matrix(item, "An item of a cell"))
    return item


def _found(index: Any, shape: tuple[int, int]) -> list[Indices]:
    subscripts = index if isinstance(index, tuple) else (index,)
    if len(subscripts) not in (1, 2):
        raise IndexError(f"Use one index or two, as in c[3] or c[2, 1], not {len(subscripts)}.")
    return list(map(positions, subscripts, folded(shape, len(subscripts))))


def _as_place(index: Any, found: list[Indices], shape: tuple[int, ...]) -> tuple[Any, Any]:
    """Rows and columns from 0: two ints for a single item, or else two arrays that broadcast."""
    if len(found) == 2:
        rows, columns = found[0].reshape(-1, 1, order="F"), found[1].reshape(1, -1, order="F")
    else:
        flat = found[0].reshape((-1, 1) if shape[0] > 1 and shape[1] == 1 else (1, -1), order="F")
        columns, rows = divmod(flat, max(shape[0], 1))
    subscripts = index if isinstance(index, tuple) else (index,)
    if all(
        isinstance(each, int | float | np.number) and type(each) is not bool for each in subscripts
    ):
        return int(rows[0, 0]), int(columns[0, 0])
    return rows, columns


def locate_inside(index: Any, shape: tuple[int, int], what: str) -> tuple[Any, Any]:
    """Where one (column-major) or two 1-based subscripts lie in `what`."""
    if place := one_item(index, shape):
        return place[0], place[1]
    found = _found(index, shape)
    require_inside(found, shape, what)
    return _as_place(index, found, shape)


class cell:
    """MATLAB's cell array, indexed from 1. A row of matrices is a sequence of time steps.

    ``c[3]`` and ``c[2, 1]`` are MATLAB's ``c{3}`` and ``c{2,1}``. An array of indices gives a
    smaller cell. `len` counts the items, and iterating gives them column by column.

    Parameters
    ----------
    *rows : list
        One list for each row. Numbers allocate instead: ``cell(2, 3)`` holds six ``[]``.

    Examples
    --------
    >>> P = cell([[[1], [2]], [[2], [1]], [[2], [3]]])
    >>> P.shape
    (1, 3)
    >>> P[3]
    array([[2.],
           [3.]])
    >>> P[colon(2, len(P))]
    {[2; 1], [2; 3]}
    """

    # A long sequence is held as one array for each row, not as a million small ones.
    _blocks: list[NDArray[np.float64]] | None = None
    _items: NDArray[np.object_]

    def __init__(self, *rows: Any) -> None:
        if len(rows) <= 2 and all(isinstance(row, int | float | np.number) for row in rows):
            counts = [as_count(row, "The size of a cell") for row in rows] or [0]
            self._items = blank(counts[0], counts[-1])
            return
        for row in rows:
            reject_set(row, "A row of a cell")
            if not isinstance(row, list | tuple | range | cell) and np.ndim(row) != 1:
                raise TypeError("Give cell one list for each row: cell([p1, p2, p3]).")
        if len({len(row) for row in rows}) > 1:
            raise ValueError(f"The rows of a cell differ in length: {[len(row) for row in rows]}.")
        self._items = blank(len(rows), len(rows[0]))
        for i, row in enumerate(rows):
            for j, item in enumerate(row):
                self._items[i, j] = _stored(item)

    @staticmethod
    def from_items(items: NDArray[np.object_]) -> "cell":
        """Wrap a 2-D object array, without copying it."""
        result = object.__new__(cell)
        result._items = items
        return result

    @staticmethod
    def from_blocks(blocks: Sequence[NDArray[np.float64]]) -> "cell":
        """Wrap one (rows, time steps, columns) array for each row, without copying them."""
        result = cell()
        result._blocks = list(blocks) or None
        return result

    @property
    def blocks(self) -> list[NDArray[np.float64]] | None:
        """The arrays given to `from_blocks`, or None if the items are held one by one."""
        return self._blocks

    @property
    def items(self) -> NDArray[np.object_]:
        """The items as a 2-D object array, indexed from 0."""
        if self._blocks is not None:
            self._items = blank(*self.shape)
            for i, block in enumerate(self._blocks):
                for step in range(block.shape[1]):
                    self._items[i, step] = block[:, step]
            self._blocks = None
        return self._items

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        if self._blocks is not None:
            return len(self._blocks), self._blocks[0].shape[1]
        return self._items.shape[0], self._items.shape[1]

    @property
    def T(self) -> "cell":
        """The transpose."""
        return cell.from_items(self.copy().items.T)

    def copy(self) -> "cell":
        """An independent copy: MATLAB's ``d = c``."""
        if self._blocks is not None:
            return cell.from_blocks([block.copy() for block in self._blocks])
        return cell.from_items(copies(self._items))

    def __len__(self) -> int:
        return self.shape[0] * self.shape[1]

    def __iter__(self) -> Iterator[Any]:
        return (self[k] for k in range(1, len(self) + 1))

    def __reversed__(self) -> Iterator[Any]:
        return (self[k] for k in range(len(self), 0, -1))

    def __getitem__(self, index: Any) -> Any:
        if self._blocks is None and (place := one_item(index, self._items.shape)):
            return self._items[place]
        rows, columns = locate_inside(index, self.shape, "this cell")
        if isinstance(rows, int):
            if self._blocks is not None:
                return self._blocks[rows][:, columns]
            return self._items[rows, columns]
        if self._blocks is not None and len(self._blocks) == 1 and len(rows) == 1:
            return cell.from_blocks([self._blocks[0].take(columns[0], axis=1)])
        return cell.from_items(self.items[rows, columns]).copy()

    def __setitem__(self, index: Any, value: Any) -> None:
        if place := one_item(index, self.items.shape):
            self._items[place] = _stored(value)
            return
        found = _found(index, self.shape)
        grows_to = shape_to_hold(self.shape, found)
        rows, columns = _as_place(index, found, grows_to)
        if isinstance(rows, int):
            value = _stored(value)
        else:
            shape = np.broadcast_shapes(rows.shape, columns.shape)
            count = shape[0] * shape[1]
            if not isinstance(value, cell) or len(value) not in (1, count):
                raise ValueError(f"These indices name {count} items; assign a cell of as many.")
            value = value.copy().items.reshape(shape if len(value) > 1 else (1, 1), order="F")
        if grows_to != self.shape:
            self._items = grown(self.items, grows_to, EMPTY)
        self.items[rows, columns] = value

    def __array__(self, dtype: Any = None, copy: Any = None) -> NDArray[Any]:
        raise TypeError(
            "This is a cell; join its matrices with cell2mat(c), or take one with c[1]."
        )

    def __repr__(self) -> str:
        if len(self) > MOST_SHOWN:
            return summary(self)
        rows, columns = (range(1, count + 1) for count in self.shape)
        return "{" + "; ".join(", ".join(summary(self[i, j]) for j in columns) for i in rows) + "}"
