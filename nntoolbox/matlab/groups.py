"""Labels: categorical arrays, and numbers for groups."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_counts
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    character_matrix,
    class_name,
    doubles,
    flat,
    is_text,
    like,
    require_room,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.formatting import num2str
from nntoolbox.matlab.joining import vertcat
from nntoolbox.matlab.operands import planar, vector
from nntoolbox.matlab.options import named
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.strings import cellstr, in_class_of, over
from nntoolbox.matlab.tallies import accumarray, histc


@dataclass(frozen=True)
class Categorical:
    """One element of a categorical array. Its name is '' if it is undefined."""

    name: str
    categories: tuple[str, ...] = field(compare=False)

    def __str__(self) -> str:
        return self.name or "<undefined>"

    def __deepcopy__(self, memo: Any) -> "Categorical":
        return self


def category_codes(array: Array) -> tuple[Array, list[str]]:
    """The number of each element's category, from 1 or NaN; and the categories.

    Arrays that were joined have the categories of all of them.
    """
    lists = {id(item.categories): item.categories for item in array.ravel(order="F")}
    names = list(dict.fromkeys(itertools.chain(*lists.values())))
    return _codes(over(lambda item: item.name, array), names), names


def _codes(labels: Array, known: Sequence[Any]) -> Array:
    places = {label: k for k, label in enumerate(known, 1)}
    return over(lambda label: places.get(label, np.nan), labels.astype(object)).astype(float)


def _labels(value: Any) -> Array:
    """An array of texts, or else of numbers."""
    if as_array(value).dtype.kind in "bfiu":
        return as_array(value)
    return over(str.strip, cellstr(value))


def _distinct(labels: Array) -> list[Any]:
    """The labels that are not missing, in the order in which they come."""
    return [x for x in dict.fromkeys(labels.ravel(order="F").tolist()) if x == x and x != ""]


def _name(label: Any) -> str:
    return str(label).lower() if isinstance(label, bool) else num2str(label)


@builtin(also="nominal")
def categorical(values: Any, known: Any = None, names: Any = None) -> Any:
    """Labels from numbers or texts; or from only the `known` ones, perhaps under other `names`."""
    if isinstance(known, str) or isinstance(names, str):
        raise UnsupportedError("The options of categorical are not supported.")
    if class_name(values) == "categorical" and known is None:
        return values
    labels = _labels(values)
    order = sorted(_distinct(labels)) if known is None else _distinct(_labels(known))
    spelt = [_name(label) for label in order] if names is None else text_rows(names)
    if len(spelt) != len(order):
        raise ValueError("categorical needs one name for each value.")
    if names is None and len(set(spelt)) < len(spelt):
        raise ValueError("These numbers are too close to name categories. Round them first.")
    every = tuple(dict.fromkeys(spelt))
    items = np.array([Categorical(name, every) for name in ("", *spelt)])
    return items[np.nan_to_num(_codes(labels, order)).astype(int)]


@builtin(gives=kinds.always(kinds.TRUTH))
def iscategorical(value: Any) -> bool:
    """Whether the class is categorical."""
    return class_name(value) == "categorical"


def _coded(name: str, value: Any) -> tuple[Array, list[str]]:
    if not iscategorical(value):
        raise TypeError(f"{name} needs a categorical array, not a {class_name(value)}.")
    return category_codes(as_array(value))


@builtin(gives=kinds.always(kinds.CELL))
def categories(value: Any) -> Any:
    """The names of the categories, as a column."""
    return cell(_coded("categories", value)[1]).T


@builtin
def countcats(value: Any, dim: Any = None) -> Array:
    """How many elements each category has."""
    codes, names = _coded("countcats", value)
    return histc(codes, np.arange(len(names)) + 1, dim)


@builtin
def grp2idx(labels: Any, *, nargout: int = 1) -> Any:
    """The number of each label's group, the groups' names, and the groups in the labels' class.

    Numbers are taken in rising order, and texts in the order in which they come.
    """
    if iscategorical(labels):
        codes, names = category_codes(as_array(labels))
        groups = categorical(cell(names).T, cell(names))
    else:
        array = _labels(labels)
        order = _distinct(array) if array.dtype == object else sorted(_distinct(array))
        codes, names = _codes(array, order), [num2str(label) for label in order]
        groups = np.array(order, array.dtype)[:, None]
        if array.dtype == object:
            groups = (
                character_matrix(names)
                if class_name(labels) == "char"
                else in_class_of(labels, groups)
            )
    return vector("grp2idx", codes)[:, None], cell(names).T, groups


def _indicators(codes: Array, count: int) -> Array:
    """A row for each code, with 1 in its column; all NaN for a missing one."""
    require_room([codes.size, count])
    column = codes.reshape(-1, 1)
    return np.where(np.isnan(column), np.nan, column == np.arange(count) + 1)


@builtin(gives=kinds.always(kinds.MATRIX))
def dummyvar(groups: Any) -> Array:
    """A column of 0 and 1 for each group, of each column of labels or of whole numbers."""
    if isinstance(groups, cell) and not all(map(is_text, groups)):
        return np.hstack([doubles(dummyvar(variable)) for variable in groups])
    if as_array(groups).dtype.kind in "OU":
        codes, names = grp2idx(groups, nargout=2)
        return _indicators(doubles(codes), len(names))
    table = planar("dummyvar", doubles(groups))
    most = as_counts(
        np.fmax.reduce(table.T if len(table) == 1 else table), "Each group's number", 1
    )
    if ((table < 1) | (table % 1 > 0)).any():
        raise ValueError("The groups given to dummyvar must be positive whole numbers.")
    return np.hstack(list(map(_indicators, table if len(table) == 1 else table.T, most)))


@builtin
def onehotencode(labels: Any, dim: Any) -> Array:
    """A vector of categories as 0 and 1, with the categories along dimension `dim`."""
    codes, names = _coded("onehotencode", labels)
    if dim not in (1, 2) or codes.ndim > 2 or codes.shape[int(dim) - 1] != 1:
        raise UnsupportedError("onehotencode takes a row with dimension 1, or a column with 2.")
    return _indicators(codes, len(names)).T if dim == 1 else _indicators(codes, len(names))


@builtin
def confusionmat(actual: Any, predicted: Any, *options: Any, nargout: int = 1) -> Any:
    """How often each class (row) was taken for each class (column), and the classes."""
    order = named("confusionmat", options, order=None)["order"]
    given = [actual, predicted] if order is None else [order, actual, predicted]
    columns = [cellstr(v) if is_text(v) else like(v, as_array(v).reshape(-1, 1)) for v in given]
    if shape_of(columns[-1]) != shape_of(columns[-2]):
        raise ValueError("confusionmat needs one prediction for each known class.")
    codes, names, classes = grp2idx(vertcat(*columns), nargout=3)
    first = flat(codes).size - 2 * shape_of(columns[-1])[0]
    pairs = flat(codes)[first:].reshape(2, -1).T
    counts = doubles(accumarray(pairs[~np.isnan(pairs).any(1)], 1, [len(names)] * 2))
    if order is None:
        return counts, classes
    places = flat(codes)[:first].astype(int) - 1
    if places.size != len(names):
        raise ValueError("The order given to confusionmat must name each class once.")
    return counts[np.ix_(places, places)], columns[0]
