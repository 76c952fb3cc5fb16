"""Comparing texts, and finding one in another."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    Function,
    as_text,
    choice,
    doubles,
    flat,
    is_text,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.options import named
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.strings import is_collection, one_line, over, starts_of

ONE_TRUTH = kinds.if_all(lambda kind: kind == kinds.TEXT or kind.is_number, kinds.TRUTH)


def _compared(a: Any, b: Any, fold: Function, count: Any = None) -> Any:
    """Whether texts agree in their first `count` characters. Other values never do."""
    if type(a) is str and type(b) is str and count is None:
        return fold(a) == fold(b)
    end = None if count is None else as_count(count, "The number of characters")

    def same(x: Any, y: Any) -> bool:
        if not (is_text(x) and is_text(y)):
            return False
        fits = end is not None or len(text_rows(x)) == len(text_rows(y))
        return fits and fold(as_text(x)[:end]) == fold(as_text(y)[:end])

    if is_collection(a) or is_collection(b):
        a, b = _rows_beside(a, b), _rows_beside(b, a)
        if len({shape_of(v) for v in (a, b) if is_collection(v)} - {(1, 1)}) > 1:
            raise ValueError("The texts to compare must have one size, or one side be single.")
    return over(same, a, b).astype(bool)


def _rows_beside(value: Any, other: Any) -> Any:
    """Beside a cell, a character matrix counts as a text for each row."""
    if not (is_text(value) and len(text_rows(value)) > 1):
        return value
    rows = np.array(text_rows(value), object)[:, None]
    return rows.reshape(other.shape, order="F") if rows.size == as_array(other).size else rows


@builtin(gives=ONE_TRUTH)
def strcmp(a: Any, b: Any) -> Any:
    """Whether texts are the same."""
    return _compared(a, b, str)


@builtin(gives=ONE_TRUTH)
def strcmpi(a: Any, b: Any) -> Any:
    """Whether texts are the same but for letter case."""
    return _compared(a, b, str.lower)


@builtin(gives=ONE_TRUTH)
def strncmp(a: Any, b: Any, count: Any) -> Any:
    """Whether texts start with the same `count` characters."""
    return _compared(a, b, str, count)


@builtin(gives=ONE_TRUTH)
def strncmpi(a: Any, b: Any, count: Any) -> Any:
    """As `strncmp`, but for letter case."""
    return _compared(a, b, str.lower, count)


def _holds(name: str, test: Function, text: Any, parts: Any, options: Sequence[Any]) -> Array:
    fold: Function = str.lower if named(name, options, ignorecase=False)["ignorecase"] else str
    wanted = [fold(part) for part in over(one_line, parts).flat]
    return over(lambda item: any(test(fold(one_line(item)), p) for p in wanted), text).astype(bool)


@builtin(gives=ONE_TRUTH)
def contains(text: Any, parts: Any, *options: Any) -> Array:
    """Whether a text holds any of `parts`."""
    return _holds("contains", str.__contains__, text, parts, options)


@builtin(gives=ONE_TRUTH)
def startsWith(text: Any, parts: Any, *options: Any) -> Array:
    """Whether a text starts with any of `parts`."""
    return _holds("startsWith", str.startswith, text, parts, options)


@builtin(gives=ONE_TRUTH)
def endsWith(text: Any, parts: Any, *options: Any) -> Array:
    """Whether a text ends with any of `parts`."""
    return _holds("endsWith", str.endswith, text, parts, options)


def _positions(starts: Sequence[int]) -> Array:
    """A row of positions counted from 1, or ``[]``."""
    return np.array(starts, float).reshape(min(len(starts), 1), len(starts)) + 1


@builtin
def strfind(text: Any, part: Any) -> Any:
    """The positions at which `part` starts, in a text or in a row of numbers."""
    if is_collection(text):
        return cell.from_items(over(strfind, text, part))
    if is_text(text) and (is_text(part) or isinstance(part, cell)):
        parts = over(one_line, part).flat
        return _positions(sorted({k for p in parts for k in starts_of(p, one_line(text))}))
    if len(doubles(text)) > 1 or len(doubles(part)) > 1:
        raise ValueError("strfind needs rows of text or of numbers.")
    row, wanted = flat(text), flat(part)
    starts = range(row.size - wanted.size + 1 if wanted.size else 0)
    return _positions([k for k in starts if (row[k : k + wanted.size] == wanted).all()])


@builtin
def findstr(a: Any, b: Any) -> Any:
    """The positions at which the shorter text starts in the longer."""
    return strfind(a, b) if as_array(a).size >= as_array(b).size else strfind(b, a)


@builtin
def strmatch(start: Any, texts: Any, exact: Any = None) -> Array:
    """The rows that begin with `start`, or with ``'exact'`` that hold nothing else."""
    wanted, rows = "".join(text_rows(start)), text_rows(texts)
    width = max(map(len, rows), default=0)
    if exact is not None and choice("strmatch", exact, "exact"):
        wanted = wanted.ljust(width)
    return np.flatnonzero([row.ljust(width).startswith(wanted) for row in rows])[:, None] + 1
