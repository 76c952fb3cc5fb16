"""What can be known of a value before it is computed, and the rules by which built-ins pass it on.

A `Kind` is a promise. The porter writes plain Python wherever a promise makes that the same as
MATLAB's operation, so a promise that is too weak costs only speed and beauty, and one that is
false gives a wrong result. When in doubt, a rule answers `UNKNOWN`.
"""

import functools
import math
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct
from nntoolbox.model.network import Network

DEEPEST_FIELDS = 3
MOST_INSPECTED = 200  # Structs of an array, or fields of a struct.


class Length(IntEnum):
    """How many rows or columns there are. Of two that meet in a sum, the later one results."""

    ONE = 1
    MANY = 2  # At least two.
    SOME = 3  # At least one.
    ANY = 4


ONE, MANY, SOME, ANY = Length
Size = tuple[Length, Length]


class Kind(NamedTuple):
    """A promise about a value.

    Attributes
    ----------
    name : str
        MATLAB's class, or '' for any. A 'char' is a Python string, so it has at most one row. A
        'struct' that may be empty may be ``[]``.
    size : (Length, Length) or None
        The rows and columns. With None there may be more dimensions. A value of one row and one
        column is a Python number or a `struct`, never an array of one element.
    low, high : float
        Bounds on every element. Only if both are finite is NaN ruled out.
    is_int : bool
        Whether it may be a Python int, which neither rounds nor has a negative zero.
    fields : tuple of (str, Kind)
        What its structs hold. A field that may be missing counts as one that may be ``[]``.
    is_complete : bool
        Whether there are no other fields.
    is_pair : bool
        Whether it has exactly two elements, so that as a size it makes a matrix.
    """

    name: str = ""
    size: Size | None = None
    low: float = -math.inf
    high: float = math.inf
    is_int: bool = False
    fields: tuple[tuple[str, "Kind"], ...] = ()
    is_complete: bool = False
    is_pair: bool = False

    @property
    def is_one(self) -> bool:
        """Whether it has exactly one element."""
        return self.size == (ONE, ONE)

    @property
    def is_number(self) -> bool:
        """Whether it is one double."""
        return self.name == "double" and self.size == (ONE, ONE)

    @property
    def is_doubles(self) -> bool:
        """Whether it is a matrix of doubles, of any size."""
        return self.name == "double" and self.size is not None

    @property
    def is_matrix(self) -> bool:
        """Whether it is a matrix of doubles or logicals."""
        return self.name in ("double", "logical") and self.size is not None

    @property
    def is_struct(self) -> bool:
        """Whether it is one struct."""
        return self.name == "struct" and self.size == (ONE, ONE)

    @property
    def is_filled(self) -> bool:
        """Whether it certainly has an element."""
        return self.size is not None and ANY not in self.size

    @property
    def is_array(self) -> bool:
        """Whether it is certainly a numpy array, and so never a Python number."""
        return self.size is not None and MANY in self.size

    @property
    def largest(self) -> float:
        """A bound on the absolute value."""
        return max(-self.low, self.high)

    @property
    def is_nonzero(self) -> bool:
        """Whether no element can be zero."""
        return self.low > 0 or self.high < 0

    def field(self, name: str) -> "Kind":
        """The kind of a field."""
        return dict(self.fields).get(name, EMPTY if self.is_complete else UNKNOWN)

    def with_field(self, name: str, kind: "Kind") -> "Kind":
        """The same, with this field."""
        return self._replace(fields=tuple((dict(self.fields) | {name: _shallow(kind)}).items()))

    def sized(self, size: Size | None) -> "Kind":
        """The same elements in an array of another size, in which Python's ints become doubles."""
        return self._replace(size=size, is_int=False, is_pair=False)


UNKNOWN = Kind()
NUMBER, MATRIX = Kind("double", (ONE, ONE)), Kind("double", (ANY, ANY))
EMPTY = MATRIX._replace(low=math.inf, high=-math.inf)
ROW = Kind("double", (ONE, ANY))
COUNT = NUMBER._replace(low=0, high=2.0**53)
FIGURE = NUMBER._replace(is_int=True)  # One number from the toolbox, which may be a Python int.
TRUTH, MASK = Kind("logical", (ONE, ONE), 0, 1), Kind("logical", (ANY, ANY), 0, 1)
TEXT, CELL, STRUCT = Kind("char"), Kind("cell"), Kind("struct", (ONE, ONE))
NETWORK, HANDLE = Kind("network", (ONE, ONE)), Kind("function_handle", (ONE, ONE))


def _shallow(kind: Kind, depth: int = DEEPEST_FIELDS) -> Kind:
    """A loop such as ``s.next = s`` must not nest promises for ever."""
    if not kind.fields:
        return kind
    inner = tuple((name, _shallow(field, depth - 1)) for name, field in kind.fields)
    return kind._replace(fields=inner) if depth else kind._replace(fields=(), is_complete=False)


def either(a: Kind, b: Kind, *, widen: bool = False) -> Kind:
    """The promise that holds for both. To `widen` is to give up a bound of `a` that `b` passes."""
    if a == b:
        return a
    if {a.name, b.name} == {"double", "struct"} and EMPTY in (a, b):
        return (b if a == EMPTY else a).sized((ANY, ANY))
    if a.name != b.name:
        return UNKNOWN
    size = a.size and b.size and (_longer(a.size[0], b.size[0]), _longer(a.size[1], b.size[1]))
    low, high = min(a.low, b.low), max(a.high, b.high)
    if widen:
        low = low if low == a.low else 1 if low >= 1 else 0 if low >= 0 else -math.inf
        high = high if high == a.high else math.inf
    names = dict(a.fields + b.fields)
    fields = tuple((name, either(a.field(name), b.field(name), widen=widen)) for name in names)
    both = a.is_complete and b.is_complete, a.is_pair and b.is_pair
    return Kind(a.name, size, low, high, a.is_int or b.is_int, fields, *both)


def _longer(a: Length, b: Length) -> Length:
    return a if a is b else max(a, b, SOME)


def kind_of(value: Any, depth: int = DEEPEST_FIELDS) -> Kind:
    """The kind of a live value, without bounds, so that the next value may well share it."""
    simple = _SIMPLE.get(type(value))
    if simple:
        return simple
    if type(value) is struct:
        fields = vars(value).items() if depth and len(vars(value)) <= MOST_INSPECTED else ()
        return Kind(
            "struct", (ONE, ONE), fields=tuple((n, kind_of(v, depth - 1)) for n, v in fields)
        )
    if type(value) is not np.ndarray or value.ndim > 2:
        return UNKNOWN
    if value.dtype.hasobject and 1 < value.size <= MOST_INSPECTED and depth:
        first, *others = {kind_of(item, depth) for item in value.flat}
        for other in others:
            first = either(first, other)
        return first.sized(_of_array(float, value.shape).size) if first.is_struct else UNKNOWN
    return _of_array(value.dtype, value.shape)


@functools.lru_cache(1024)
def _of_array(dtype: Any, shape: tuple[int, ...]) -> Kind:
    rows, columns = (Length(min(n, 2) or ANY) for n in (1, 1, *shape)[-2:])
    size = rows, SOME if math.prod(shape) == 1 else columns
    known = {"float64": MATRIX, "bool": MASK}.get(np.dtype(dtype).name)
    return known.sized(size) if known else UNKNOWN


_SIMPLE: dict[type, Kind] = {float: NUMBER, np.float64: NUMBER, int: FIGURE, bool: TRUTH}
_SIMPLE |= {str: TEXT, cell: CELL, Network: NETWORK}


def broadcast(kinds: Sequence[Kind]) -> Size | None:
    """The size that an operation element by element gives."""
    sizes = [kind.size for kind in kinds if kind.size]
    if not sizes or len(sizes) < len(kinds):
        return None
    return max(rows for rows, _ in sizes), max(columns for _, columns in sizes)


def length_from(kind: Kind) -> Length:
    """The length that a number asks for, as in ``zeros(n, 1)``."""
    if not (kind.is_one and kind.low >= 1):
        return ANY
    return ONE if kind.high == 1 else MANY if kind.low >= 2 else SOME


# A rule takes the kinds of the arguments and the number of outputs. It gives the kind of each
# output, or of only the first few.
Rule = Callable[[Sequence[Kind], int], Sequence[Kind]]


def always(*kinds: Kind) -> Rule:
    """These outputs, whatever the arguments."""
    return lambda given, count: kinds


def each(low: float = -math.inf, *, result: Kind = MATRIX) -> Rule:
    """A function of each element of its arguments, which is never below `low`."""

    def rule(given: Sequence[Kind], count: int) -> Sequence[Kind]:
        plain = given and all(kind.is_matrix for kind in given)
        return [result.sized(broadcast(given))._replace(low=max(low, result.low))] if plain else []

    return rule


def reduces(result: Kind = MATRIX) -> Rule:
    """A sum, or its like: one number of a vector, and a row of a matrix."""

    def rule(given: Sequence[Kind], count: int) -> Sequence[Kind]:
        if not (given and all(kind.is_matrix for kind in given) and given[0].size):
            return []
        rows, columns = given[0].size
        if len(given) == 1:
            across = ONE if ONE in (rows, columns) else columns
            return [result.sized((ONE, across if rows is MANY else _longer(across, ONE)))]
        return [result] if len(given) == 2 and given[1].is_number else []

    return rule


def extreme(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    """`max` or `min`. Unlike a sum, it is empty for an empty vector."""
    if not (given and all(kind.is_doubles for kind in given) and given[0].size):
        return []
    if len(given) == 2:
        return each()(given, count)
    best = reduces()(given, count)[0] if len(given) == 1 and given[0].is_filled else MATRIX
    return [best, best._replace(low=1)]


def keeps_doubles(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    """Every output is a matrix of doubles, if the arguments are those or options."""
    plain = given and given[0].is_doubles and all(k.is_doubles or k == TEXT for k in given)
    return [MATRIX] * count if plain else []


def rearranges(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    """The first argument in another order, and perhaps that order."""
    if not keeps_doubles(given, count):
        return []
    return [given[0].sized(given[0].size), MATRIX.sized(given[0].size)._replace(low=1)]


def sized(result: Kind = MATRIX, *, after: int = 0) -> Rule:
    """An array whose size is given by the arguments `after` the first few, as in `zeros`."""

    def rule(given: Sequence[Kind], count: int) -> Sequence[Kind]:
        sizes = given[after:]
        # A last argument that is text names a class, and so does one after 'like'.
        doubtful = [*given[:after], *(sizes if len(sizes) > 2 else sizes[-1:])]
        if len(given) < after or TEXT in sizes or not all(kind.is_doubles for kind in doubtful):
            return []
        if len(sizes) == 1 and not sizes[0].is_one:
            return [result if sizes[0].is_pair else result.sized(None)]
        lengths = [*map(length_from, sizes), ONE]
        return [result.sized((lengths[0], lengths[len(sizes) // 2]) if len(sizes) < 3 else None)]

    return rule


def measures(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    """`size`."""
    if given and (count > 1 or (len(given) == 2 and given[1].is_number)):
        return [COUNT._replace(low=int(given[0].is_filled))] * count
    return [ROW._replace(is_pair=len(given) == 1 and given[0].size is not None)]


def counts(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    """`numel` or `length`."""
    filled = len(given) == 1 and given[0].is_filled
    return [COUNT._replace(low=2 if given[0].is_array else 1) if filled else COUNT]


def if_all(wanted: Callable[[Kind], bool], result: Kind) -> Rule:
    """Promise `result` if every argument is as `wanted`."""
    return lambda given, count: [result] if all(map(wanted, given)) else []


def like_first(kind: Kind) -> Rule:
    """Promise `kind` if the first argument has it."""
    return lambda given, count: [kind] if given and given[0] == kind else []


def stretches(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    """`reshape` or `repmat`: the elements of the first argument, in a size that the others give."""
    if not (len(given) > 1 and given[0].name in ("double", "logical", "struct") and given[0].size):
        return []
    size = next((kind.size for kind in sized()(given[1:], count)), None)
    # A length is that asked for in reshape, and a multiple of the old one in repmat.
    repeated = MATRIX.sized(broadcast([given[0], MATRIX.sized(size)]))
    return [given[0].sized(either(repeated, MATRIX.sized(size)).size)]
