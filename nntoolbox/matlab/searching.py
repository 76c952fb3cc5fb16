"""Sorting, finding, and sets."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.tables import Table
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    along,
    class_name,
    doubles,
    flat,
    is_text,
    like,
    numbers,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.groups import categorical, category_codes
from nntoolbox.matlab.joining import vertcat
from nntoolbox.matlab.operands import planar
from nntoolbox.matlab.options import flags, word
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.strings import cellstr, string

TEXTS = ("char", "string", "cell")
DIRECTIONS = {"ascend": 1, "descend": -1}


def _keys(value: Any) -> Array:
    """Numbers that order the elements as MATLAB does, also for text and for categories."""
    array = as_array(value)
    if array.dtype != object:
        return doubles(array)
    if class_name(value) == "categorical":
        return category_codes(array)[0]
    if not all(isinstance(item, str) for item in array.flat):
        raise TypeError("Only numbers, strings or a cell of text can be sorted or searched.")
    return np.unique(array, return_inverse=True)[1].reshape(array.shape).astype(float)


@builtin(gives=kinds.rearranges)
def sort(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The sorted values and their old positions. Options: a dimension, and ``'descend'``."""
    [dim], words = flags("sort", options, 1, "ascend", "descend")
    keys, axis = along(_keys(x), dim)
    if "descend" in words:  # Ties keep their order, and NaN comes first.
        order = np.lexsort((-keys, keys == keys), axis)
    else:
        order = np.argsort(keys, axis, kind="stable")
    ranked = np.take_along_axis(as_array(x).reshape(keys.shape), order, axis)
    return like(x, ranked.reshape(shape_of(x))), order + 1


def _best(x: Any, count: Any, dim: Any, sign: int) -> tuple[Array, Array]:
    """The first `count` in the order of ``sign * x``, in which NaN comes last."""
    keys, axis = along(sign * doubles(x), dim)
    kept = range(min(as_count(count, "The number of elements"), keys.shape[axis]))
    order = np.argsort(keys, axis, kind="stable").take(kept, axis)
    return np.take_along_axis(as_array(x).reshape(keys.shape), order, axis), order + 1


@builtin(gives=kinds.keeps_doubles)
def mink(x: Any, count: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """The `count` smallest elements, and their positions."""
    return _best(x, count, dim, 1)


@builtin(gives=kinds.keeps_doubles)
def maxk(x: Any, count: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """The `count` largest elements, and their positions."""
    return _best(x, count, dim, -1)


def _order_of_rows(columns: Sequence[Any], signs: Any, height: int) -> Array:
    """The order by the first of `columns`, then by the second, and so on."""
    keys = []
    for column, sign in zip(columns, itertools.cycle(signs)):
        for key in _keys(column).T:  # Downwards, NaN comes first.
            keys += [key] if sign > 0 else [key == key, -key]
    return np.lexsort(keys[::-1]) if keys else np.arange(height)


@builtin(gives=kinds.keeps_doubles)
def sortrows(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The rows of a matrix or a table in order, and their old positions.

    The options are the columns to sort by, negative to sort downwards, and the directions.
    """
    given, directions = list(options), []
    if given and class_name(given[-1]) in TEXTS and set(text_rows(given[-1])) <= DIRECTIONS.keys():
        directions = [DIRECTIONS[direction] for direction in text_rows(given.pop())]
    if isinstance(x, Table) and len(given) == 1 and class_name(given[0]) in TEXTS:
        given = [[list(x).index(name) + 1 for name in x(":", given[0])]]
    [which], _ = flags("sortrows", given, 1, *DIRECTIONS)
    if isinstance(x, Table):
        columns = list(vars(x).values())
    else:
        columns = list(planar("sortrows", as_array(x)).T[..., None])
    chosen = range(1, len(columns) + 1) if which is None else flat(which).tolist()
    if not all(abs(number) in range(1, len(columns) + 1) for number in chosen):
        raise IndexError(f"sortrows can sort only by the columns 1 to {len(columns)}.")
    if len(directions) not in (0, 1, len(chosen)):
        raise ValueError("sortrows needs one direction, or one for each column.")
    keys = [columns[int(abs(number)) - 1] for number in chosen]
    order = _order_of_rows(keys, directions or chosen, shape_of(x)[0])
    rows = x(order + 1, ":") if isinstance(x, Table) else like(x, as_array(x)[order])
    return rows, order[:, None] + 1


@builtin(gives=kinds.if_all(lambda kind: kind.is_matrix, kinds.MATRIX._replace(low=1)))
def find(x: Any, count: Any = None, side: Any = "first", *, nargout: int = 1) -> Any:
    """The positions of elements that are not zero; or their rows, columns and values."""
    array = as_array(x)
    found: Array = np.flatnonzero((array if array.dtype == bool else numbers(x)).ravel(order="F"))
    if count is not None:
        most = as_count(count, "The count given to find", 1)
        found = found[:most] if word("find", side, "first", "last") == "first" else found[-most:]
    if array.shape in ((0, 0), (1, 1)):
        found = found.reshape(found.size, found.size)
    else:
        found = found[None] if array.shape == (1, array.size) else found[:, None]
    if nargout < 2:
        return found + 1
    columns, rows = np.divmod(found, max(len(array), 1))
    return rows + 1, columns + 1, array.ravel(order="F")[found]


@builtin(gives=kinds.keeps_doubles)
def nonzeros(x: Any) -> Array:
    """A column of the elements that are not zero."""
    return as_array(x).ravel(order="F")[flat(x) != 0, None]


def _comparable(sets: Sequence[Any]) -> Sequence[Any]:
    """If one of `sets` is categorical, of strings or a cell, the others in that class too."""
    classes = set(map(class_name, sets))
    if "categorical" in classes:
        return list(map(categorical, sets))
    if "string" in classes:
        return [string(value) for value in sets]
    if "cell" in classes:
        return [
            cellstr(value) if shape_of(value) != (0, 0) or is_text(value) else cell()
            for value in sets
        ]
    if classes & {"struct", "function_handle"}:
        raise TypeError("A set must hold numbers or text.")
    return sets


class _Members:
    """The elements, or rows, of some arrays, each with a code that equal ones share."""

    def __init__(self, name: str, sets: Sequence[Any], options: Sequence[Any]) -> None:
        _, self.words = flags(name, options, 0, "rows", "stable", "sorted", "first", "last")
        self.by_rows = "rows" in self.words
        sets = _comparable(sets)
        arrays = list(map(as_array, sets))
        self.shape = arrays[0].shape
        rows = [a.shape == (1, a.size) for a in arrays if a.shape != (0, 0)]
        self.is_row = bool(rows) and (rows[0] if name == "setdiff" else all(rows))
        lists = [planar(name, a) if self.by_rows else a.reshape(-1, 1, order="F") for a in arrays]
        self.split = len(lists[0])
        self.pool = vertcat(*map(like, sets, lists))
        # Joining rounds 1.5 to match an integer, which is right only where both sets are kept.
        is_exact = as_array(self.pool).dtype != object and name not in ("union", "setxor")
        keys = _keys(vertcat(*map(doubles, lists)) if is_exact else self.pool)
        order = np.lexsort(keys.T[::-1]) if keys.size else np.arange(len(keys))
        ranked = keys[order]
        self.codes = np.zeros(len(keys), int)  # NaN equals nothing, not even itself.
        self.codes[order[1:]] = (ranked[1:] != ranked[:-1]).any(1).cumsum()
        self.first, self.second = self.codes[: self.split], self.codes[self.split :]

    def distinct(self, wanted: Any) -> Array:
        """The position in the pool of the first of each kind among the `wanted` ones."""
        candidates = np.flatnonzero(wanted)[:: -1 if "last" in self.words else 1]
        places = candidates[np.unique(self.codes[candidates], return_index=True)[1]]
        return np.sort(places) if "stable" in self.words else places

    def taken(self, places: Array) -> Any:
        """The members at `places`, lying as the arguments did."""
        members = as_array(self.pool)[places]
        if not self.by_rows:
            members = members.reshape((1, -1) if self.is_row else (-1, 1))
            members = (
                members.reshape(0, 0) if self.shape == (0, 0) and not members.size else members
            )
        return like(self.pool, members)

    def from_both(self, wanted: Any) -> tuple[Any, Array, Array]:
        """The distinct `wanted` members, and the positions of those taken from each set."""
        places = self.distinct(wanted)
        first, second = places[places < self.split], places[places >= self.split] - self.split
        return self.taken(places), first[:, None] + 1, second[:, None] + 1


def _first_match(codes: Array, among: Array) -> Array:
    """For each code, its first position in `among` counting from 1, or 0."""
    table = np.zeros(codes.size + among.size + codes.max(initial=0) + among.max(initial=0), int)
    distinct, places = np.unique(among, return_index=True)
    table[distinct] = places + 1
    return table[codes]


@builtin(gives=kinds.keeps_doubles)
def unique(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values, where each first stands, and which one each element is."""
    members = _Members("unique", [x], options)
    places = members.distinct(np.ones(members.split, bool))
    which = _first_match(members.codes, members.codes[places])
    return members.taken(places), places[:, None] + 1, which[:, None]


def _of_two_sets(given: Sequence[kinds.Kind], count: int) -> Sequence[kinds.Kind]:
    """Text is an option only after the two sets."""
    return kinds.keeps_doubles(given, count) if len(given) > 1 and given[1].is_doubles else []


@builtin(gives=_of_two_sets)
def union(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values of both, and the positions of those taken from each."""
    members = _Members("union", [a, b], options)
    return members.from_both(np.ones(members.codes.size, bool))


@builtin(gives=_of_two_sets)
def intersect(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values that both have, and where they first stand in each."""
    members = _Members("intersect", [a, b], options)
    places = members.distinct(np.isin(members.first, members.second))
    in_second = _first_match(members.codes[places], members.second)
    return members.taken(places), places[:, None] + 1, in_second[:, None]


@builtin(gives=_of_two_sets)
def setdiff(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values of `a` that `b` lacks, and where they first stand."""
    members = _Members("setdiff", [a, b], options)
    places = members.distinct(~np.isin(members.first, members.second))
    return members.taken(places), places[:, None] + 1


@builtin(gives=kinds.if_all(lambda kind: kind.is_matrix, kinds.MASK))
def ismember(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """Whether each element of `a` is in `b`, and where it first stands there."""
    members = _Members("ismember", [a, b], options)
    places = _first_match(members.first, members.second)
    places = places.reshape((-1, 1) if members.by_rows else members.shape, order="F")
    return places > 0, places


@builtin(gives=_of_two_sets)
def setxor(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values that only one has, and their positions in each."""
    members = _Members("setxor", [a, b], options)
    return members.from_both(~np.isin(members.codes, np.intersect1d(members.first, members.second)))
