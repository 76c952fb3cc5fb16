"""Sorting, finding, and sets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.joining import vertcat
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.values import along, choice, doubles, flat, like, numbers, text_rows


def _keys(value: Any) -> Array:
    """Numbers that order the elements as MATLAB does, also for a cell of text."""
    array = as_array(value)
    if array.dtype != object:
        return doubles(array)
    if not all(isinstance(item, str) for item in array.flat):
        raise TypeError("Only a cell of text can be sorted or searched.")
    return np.unique(array.astype(str), return_inverse=True)[1].reshape(array.shape).astype(float)


@builtin(gives=kinds.rearranges)
def sort(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The sorted values and their old positions. Options: a dimension, and ``'descend'``."""
    words = [choice("sort", o, "ascend", "descend") for o in options if isinstance(o, str)]
    keys, axis = along(_keys(x), next((o for o in options if not isinstance(o, str)), None))
    if "descend" in words:  # Ties keep their order, and NaN comes first.
        order = np.lexsort(
            (np.nan_to_num(-keys, nan=0, posinf=np.inf, neginf=-np.inf), ~np.isnan(keys)), axis
        )
    else:
        order = np.argsort(keys, axis, kind="stable")
    return like(x, np.take_along_axis(as_array(x).reshape(keys.shape), order, axis)), order + 1


def sorted_rows(x: Any, columns: Any) -> Any:
    """The rows in order, and their old positions. A negative column sorts downwards."""
    keys = _keys(x)
    if isinstance(columns, str):
        keys = keys * (-1 if choice("sortrows", columns, "ascend", "descend") == "descend" else 1)
    elif columns is not None:
        keys = keys[:, np.abs(flat(columns)).astype(int) - 1] * np.sign(flat(columns))
    order = np.lexsort(keys.T[::-1]) if keys.size else np.arange(len(keys))
    return like(x, as_array(x)[order]), order[:, None] + 1


@builtin(gives=kinds.if_all(lambda kind: kind.is_matrix, kinds.MATRIX._replace(low=1)))
def find(x: Any, count: Any = None, side: Any = "first", *, nargout: int = 1) -> Any:
    """The positions of elements that are not zero; or their rows, columns and values."""
    array = as_array(x)
    found: Array = np.flatnonzero(numbers(x).ravel(order="F"))
    if count is not None:
        most = as_count(count, "The count given to find", 1)
        found = found[:most] if choice("find", side, "first", "last") == "first" else found[-most:]
    if array.shape in ((0, 0), (1, 1)):
        found = found.reshape(found.size, found.size)
    else:
        found = found[None] if array.shape == (1, array.size) else found[:, None]
    if nargout < 2:
        return found + 1
    columns, rows = np.divmod(found, max(len(array), 1))
    return rows + 1, columns + 1, array.ravel(order="F")[found]


class _Members:
    """The elements, or rows, of some arrays, each with a code that equal ones share."""

    def __init__(self, name: str, sets: Sequence[Any], options: Sequence[Any]) -> None:
        words = [choice(name, option, "rows", "stable", "sorted", "first") for option in options]
        self.by_rows, self.stable = "rows" in words, "stable" in words
        if any(as_array(value).dtype == object for value in sets):
            sets = [
                cell(text_rows(v)) if isinstance(v, str) else like(cell(), as_array(v))
                for v in sets
            ]
        arrays = list(map(as_array, sets))
        self.shape = arrays[0].shape
        rows = [a.shape == (1, a.size) for a in arrays if a.shape != (0, 0)]
        self.is_row = bool(rows) and (rows[0] if name == "setdiff" else all(rows))
        lists = [a if self.by_rows else a.reshape(-1, 1, order="F") for a in arrays]
        self.split = len(lists[0])
        self.pool = vertcat(*map(like, sets, lists))
        keys = _keys(self.pool)
        order = np.lexsort(keys.T[::-1]) if keys.size else np.arange(len(keys))
        ranked = keys[order]
        self.codes = np.zeros(len(keys), int)  # NaN equals nothing, not even itself.
        self.codes[order[1:]] = (ranked[1:] != ranked[:-1]).any(1).cumsum()
        self.first, self.second = self.codes[: self.split], self.codes[self.split :]

    def distinct(self, wanted: Any) -> Array:
        """The position in the pool of the first of each kind among the `wanted` ones."""
        candidates = np.flatnonzero(wanted)
        places = candidates[np.unique(self.codes[candidates], return_index=True)[1]]
        return np.sort(places) if self.stable else places

    def taken(self, places: Array) -> Any:
        """The members at `places`, lying as the arguments did."""
        members = as_array(self.pool)[places]
        if not self.by_rows:
            members = members.reshape((1, -1) if self.is_row else (-1, 1))
            members = (
                members.reshape(0, 0) if self.shape == (0, 0) and not members.size else members
            )
        return like(self.pool, members)


def _first_match(codes: Array, among: Array) -> Array:
    """For each code, its first position in `among` counting from 1, or 0."""
    table = np.zeros(codes.size + among.size + codes.max(initial=0) + among.max(initial=0), int)
    kinds, places = np.unique(among, return_index=True)
    table[kinds] = places + 1
    return table[codes]


@builtin(gives=kinds.keeps_doubles)
def unique(x: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values, where each first stands, and which one each element is."""
    members = _Members("unique", [x], options)
    places = members.distinct(np.ones(members.split, bool))
    kinds = _first_match(members.codes, members.codes[places])
    return members.taken(places), places[:, None] + 1, kinds[:, None]


@builtin(gives=kinds.keeps_doubles)
def union(a: Any, b: Any, *options: Any) -> Any:
    """The distinct values of both."""
    members = _Members("union", [a, b], options)
    return members.taken(members.distinct(np.ones(members.codes.size, bool)))


@builtin(gives=kinds.keeps_doubles)
def intersect(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values that both have, and where they first stand in each."""
    members = _Members("intersect", [a, b], options)
    places = members.distinct(np.isin(members.first, members.second))
    in_second = _first_match(members.codes[places], members.second)
    return members.taken(places), places[:, None] + 1, in_second[:, None]


@builtin(gives=kinds.keeps_doubles)
def setdiff(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct values of `a` that `b` lacks, and where they first stand."""
    members = _Members("setdiff", [a, b], options)
    places = members.distinct(~np.isin(members.first, members.second))
    return members.taken(places), places[:, None] + 1


@builtin
def ismember(a: Any, b: Any, *options: Any, nargout: int = 1) -> Any:
    """Whether each element of `a` is in `b`, and where it first stands there."""
    members = _Members("ismember", [a, b], options)
    places = _first_match(members.first, members.second)
    places = places.reshape((-1, 1) if members.by_rows else members.shape, order="F")
    return places > 0, places
