"""`at`, and short cuts for the forms of indexing that loops spend their time in.

A short cut takes any values. It looks at their types, and leaves what is unusual to `indexed`.
"""

from math import trunc
from typing import Any

import numpy as np
from numpy import ndarray

from nntoolbox.language.arrays import as_matrix
from nntoolbox.language.cells import copy
from nntoolbox.language.indexing import (
    ALL,
    DOUBLE,
    PLAIN,
    as_array,
    fitted,
    indexed,
    positions_inside,
    store,
)
from nntoolbox.language.subscripts import NUMBERS

# What Python raises at an index that is NaN or too large, or at an array that is no matrix.
# Waiting for that is quicker than asking first.
OUTSIDE = IndexError, ValueError, OverflowError


def element(x: Any, k: Any) -> Any:
    """``x(k)``."""
    if type(x) is ndarray and type(k) in NUMBERS:
        try:
            if (place := trunc(k)) == k and place > 0:
                if x.dtype is DOUBLE or x.dtype in PLAIN:
                    return x.T.item(place - 1)
                if x.dtype.hasobject:
                    return copy(x.T.item(place - 1))
        except OUTSIDE:
            pass
    return indexed(x, (k,))


def member(x: Any, k: Any) -> Any:
    """``x(k)`` in ``x(k).name``, where the whole struct need not be copied."""
    if type(x) is ndarray and type(k) in NUMBERS and x.dtype.hasobject:
        try:
            if (place := trunc(k)) == k and place > 0:
                return x.T.item(place - 1)
        except OUTSIDE:
            pass
    return indexed(x, (k,))


def entry(x: Any, i: Any, j: Any) -> Any:
    """``x(i, j)``."""
    if type(x) is ndarray and type(i) in NUMBERS and type(j) in NUMBERS and x.dtype is DOUBLE:
        try:
            if (m := trunc(i)) == i and (n := trunc(j)) == j and m > 0 and n > 0:
                return x.item(m - 1, n - 1)
        except OUTSIDE:
            pass
    return indexed(x, (i, j))


def row(x: Any, i: Any) -> Any:
    """``x(i, :)``."""
    if type(x) is ndarray and type(i) in NUMBERS and x.dtype is DOUBLE:
        try:
            _, columns = x.shape
            if (m := trunc(i)) == i and m > 0 and columns > 1:
                return x[None, m - 1].copy()
        except OUTSIDE:
            pass
    return indexed(x, (i, ALL))


def column(x: Any, j: Any) -> Any:
    """``x(:, j)``."""
    if type(x) is ndarray and type(j) in NUMBERS and x.dtype is DOUBLE:
        try:
            rows, _ = x.shape
            if (n := trunc(j)) == j and n > 0 and rows > 1:
                return x[:, n - 1, None].copy()
        except OUTSIDE:
            pass
    return indexed(x, (ALL, j))


class at:
    """Index an array as MATLAB does: ``P(:, k)`` is ``at(P)[:, k]``.

    Counting starts at 1, and indices may be doubles, as `randperm` and ``tr.valInd`` give them.
    A single index counts down the columns. One element comes back as a number; anything else is
    a new array of at least two dimensions. Assigning changes the array in place.

    Parameters
    ----------
    value : array_like, str or cell
        What to index. A 1-D array is a row. A network or a function is called instead.

    Examples
    --------
    >>> P = np.array([[1.0, 2, 3], [4, 5, 6]])
    >>> at(P)[:, [1, 3]]
    array([[1., 3.],
           [4., 6.]])
    >>> at(P)[2], at(P)[2, 3]
    (4.0, 6.0)
    >>> at(P)[P > 4] = 0
    >>> at(P)[2, :]
    array([[4., 0., 0.]])
    """

    __slots__ = ("value",)
    __iter__ = None  # Python would otherwise iterate by asking for index 0.

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not tuple:
            return element(self.value, index)
        if len(index) == 2:
            i, j = index
            if type(j) is slice and j == ALL:
                return row(self.value, i)
            if type(i) is slice and i == ALL:
                return column(self.value, j)
            return entry(self.value, i, j)
        return element(self.value, *index) if len(index) == 1 else indexed(self.value, index)

    def __setitem__(self, index: Any, value: Any) -> None:
        if not isinstance(self.value, np.ndarray) or self.value.dtype.kind != "f":
            raise TypeError(
                "at(x)[...] = v changes x in place, so x must be a numpy array of floats. "
                "Write x = np.array(x, float) first."
            )
        if not self.value.flags.writeable:
            raise ValueError("This array is read-only. Change a copy: x = x.copy().")
        array = as_array(self.value)
        found = positions_inside(array, index if type(index) is tuple else (index,))
        store(array, found, fitted(as_matrix(value, "The value assigned"), found))
