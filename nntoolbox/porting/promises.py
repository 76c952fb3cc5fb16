"""The kinds that MATLAB's operators, indexing and assignment give. See `matlab.kinds`."""

import math
import operator
from collections.abc import Sequence
from typing import NamedTuple

from nntoolbox.matlab import kinds
from nntoolbox.matlab.kinds import (
    ANY,
    CELL,
    EMPTY,
    MANY,
    MASK,
    MATRIX,
    NETWORK,
    ONE,
    SOME,
    TEXT,
    TRUTH,
    UNKNOWN,
    Kind,
    Length,
    either,
)

EXACT = 2.0**53  # Doubles hold every whole number up to here.
SMALL = 1e6  # Adding this again and again cannot reach `EXACT` in any run.
COMPARISONS = ("==", "~=", "<", "<=", ">", ">=")
BOUNDED = {"+": operator.add, "-": operator.sub, ".*": operator.mul, "./": operator.truediv}
WEIGHTS = ("iw", "lw", "b")
NETWORK_CELLS = (*WEIGHTS, "inputs", "layers", "outputs", "biases", "inputweights", "layerweights")
WHOLE = kinds.FIGURE._replace(low=0, high=2.0**32)  # A count that a network gives.
COLON = Kind(":")  # As a subscript.
LIST = Kind("list")  # Any number of values, as c{:} gives.


def of_number(text: str) -> Kind:
    """A number as it was typed. Digits alone are written as a Python int."""
    value = float(text)
    return Kind("double", (ONE, ONE), value, value, text.isdigit() and value < EXACT)


def elementwise(sign: str, a: Kind, b: Kind) -> str:
    """With one number on the proper side, a matrix operator works element by element."""
    left, right = (kind.is_one and kind.is_matrix for kind in (a, b))
    same = {"*": left or right, "/": right, "\\": left, "^": left and right}
    return "." + sign if same.get(sign) else sign


def unary(sign: str, a: Kind) -> Kind:
    """A sign, a negation or a transpose."""
    if sign.endswith("'"):
        return a.sized(a.size[::-1]) if a.size and a.is_matrix else a if a == CELL else UNKNOWN
    if sign == "~":
        return MASK.sized(a.size) if a.is_matrix else UNKNOWN
    if a.name not in ("double", "logical"):
        return UNKNOWN
    if sign == "+" or a == EMPTY:
        return a._replace(name="double")
    return Kind("double", a.size, -a.high, -a.low, a.is_int and a.is_nonzero)


def binary(sign: str, a: Kind, b: Kind) -> Kind:
    """An operator between two operands."""
    if sign in ("&&", "||"):
        return TRUTH
    if not {a.name, b.name} <= {"double", "logical", "char"}:
        return UNKNOWN
    a, b = (MATRIX if kind in (TEXT, EMPTY) else kind for kind in (a, b))
    sign, size = elementwise(sign, a, b), kinds.broadcast([a, b])
    if sign in (*COMPARISONS, "&", "|"):
        return MASK.sized(size)
    if sign == "*" and a.size and b.size:
        return MATRIX.sized(_product_size(a, a.size, b, b.size))
    if sign in ("*", "/", "\\", "^"):
        return MATRIX.sized(size and MATRIX.size)
    low, high = _bounds(sign, a, b)
    return Kind("double", size, low, high, _stays_whole(sign, a, b, max(-low, high)))


def _product_size(a: Kind, left: kinds.Size, b: Kind, right: kinds.Size) -> kinds.Size | None:
    """Either operand may turn out to be one number, which only scales the other."""
    result = MATRIX.sized((left[0], right[1]))
    for one, other in (a, b), (b, a):
        if not one.is_array:
            result = either(result, MATRIX.sized(other.size))
    return result.size


def _bounds(sign: str, a: Kind, b: Kind) -> tuple[float, float]:
    if sign == ".^":
        if _is_tame_power(a, b):
            corners = [x**y for x in (a.low, a.high) for y in (b.low, b.high)]
            return min(corners) * (1 - 1e-15), max(corners) * (1 + 1e-15)
        return 0 if a.low >= 0 or (b.low == b.high and b.low % 2 == 0) else -math.inf, math.inf
    if sign not in BOUNDED or (sign == "./" and not b.is_nonzero):
        return -math.inf, math.inf
    corners = [BOUNDED[sign](x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
    if any(map(math.isnan, corners)):
        return 0 if sign != "-" and min(a.low, b.low) >= 0 else -math.inf, math.inf
    low, high = min(corners), max(corners)
    may_be_nan = math.isinf(a.largest + b.largest) and math.isfinite(high - low)
    return low, math.inf if may_be_nan else high


def _is_tame_power(a: Kind, b: Kind) -> bool:
    """Whether the power is one such as 10^-3, which neither overflows nor is complex."""
    return 1e-3 <= a.low <= a.high <= 1e3 and b.largest <= 100


def is_safe_power(a: Kind, b: Kind, *, may_overflow: bool) -> bool:
    """Whether Python's ``**`` is MATLAB's. For a number it raises where MATLAB gives Inf."""
    is_whole = b.is_number and b.low == b.high and b.low >= 0 and b.low % 1 == 0
    is_small = a.largest <= SMALL and b.high <= 20
    return _is_tame_power(a, b) or (is_whole and (may_overflow or a.is_array or is_small))


def _stays_whole(sign: str, a: Kind, b: Kind, largest: float) -> bool:
    """Whether two Python ints may be left to give an int: it is exact, and is not MATLAB's -0."""
    if not (a.is_int and b.is_int):
        return False
    if sign == ".*":
        signed_zero = (a.low < 0 and not b.is_nonzero) or (b.low < 0 and not a.is_nonzero)
        return largest < EXACT and not signed_zero
    return sign in ("+", "-") and (largest < EXACT or min(a.largest, b.largest) <= SMALL)


def of_range(limits: Sequence[Kind]) -> Kind:
    """``a:b`` or ``a:s:b``. One of a single element is still an array."""
    if not all(kind.name == "double" for kind in limits):
        return UNKNOWN
    first, *step, last = limits
    stride = step[0] if step else of_number("1")
    if not all(kind.is_number for kind in limits):
        return kinds.ROW._replace(low=first.low if stride.low > 0 and first != EMPTY else -math.inf)
    if not stride.is_nonzero:
        return kinds.ROW
    near, far = (first, last) if stride.low > 0 else (last, first)
    room = far.low - near.high
    length = MANY if room >= 1.01 * stride.largest else SOME if room >= 0 else ANY
    return Kind("double", (ONE, length), min(near.low, far.high), far.high)


def of_rows(rows: Sequence[Sequence[Kind]]) -> Kind:
    """``[a b; c d]``."""
    parts = [kind for row in rows for kind in row]
    if not parts:
        return EMPTY
    if CELL in parts:
        return CELL
    if len(rows) == 1 and set(parts) == {TEXT}:
        return TEXT
    if not all(kind.is_matrix for kind in parts):
        return UNKNOWN
    result = MASK if all(kind.name == "logical" for kind in parts) else MATRIX
    if len(parts) == 1:
        return parts[0]
    sizes = [kind.size for kind in parts if kind.size]
    down = _joined([rows_of for rows_of, _ in sizes], len(rows) > 1)
    across = _joined([columns for _, columns in sizes], any(len(row) > 1 for row in rows))
    if not any(kind.is_filled for kind in parts):
        return result
    low, high = min(kind.low for kind in parts), max(kind.high for kind in parts)
    is_pair = len(parts) == 2 and all(kind.is_one for kind in parts)
    filled = sum(kind.is_filled for kind in parts)
    if filled > 1 and len(rows) == 1:
        across = MANY
    elif filled > 1 and all(len(row) == 1 for row in rows):
        down = MANY
    return Kind(result.name, (down, across), low, high, is_pair=is_pair)


def _joined(lengths: list[Length], is_stacked: bool) -> Length:
    return ONE if set(lengths) == {ONE} and not is_stacked else SOME


def _count(index: Kind, whole: Length) -> Length:
    """How many places one subscript names, in a dimension that has `whole`."""
    if index == COLON:
        return whole
    if not (index.is_doubles and index.size and index.is_filled):
        return ANY
    return ONE if index.is_one else MANY if index.is_array else SOME


def indexed(base: Kind, subscripts: Sequence[Kind]) -> Kind:
    """``base(subscripts)``."""
    if base == CELL:
        return CELL
    is_single = bool(subscripts) and all(kind.is_number for kind in subscripts)
    if base == TEXT:
        return TEXT if is_single else UNKNOWN
    if base.name not in ("double", "logical", "struct") or base == EMPTY:
        return UNKNOWN
    if is_single:
        return base.sized((ONE, ONE))
    rows, columns = base.size or (ANY, ANY)
    if LIST in subscripts or len(subscripts) not in (1, 2):
        return base.sized(None)
    if len(subscripts) == 2:
        return base.sized((_count(subscripts[0], rows), _count(subscripts[1], columns)))
    [index] = subscripts
    if index == COLON:
        return base.sized((MANY if base.is_array else SOME if base.is_filled else ANY, ONE))
    if index.is_doubles and index.size and index.size[0] is ONE and rows is ONE:
        return base.sized(index.size)
    if index.is_doubles and index.size and index.size[0] is ONE and base.size == (MANY, ONE):
        return base.sized(index.size[::-1])
    return base.sized(index.size and base.size and (ANY, ANY))


def of_field(base: Kind, name: str | None) -> Kind:
    """``base.name``, where that is one value. The name is None if it is computed."""
    if name and base == NETWORK:
        return CELL if name.lower() in NETWORK_CELLS else WHOLE if name[:3] == "num" else UNKNOWN
    kind = base.field(name) if name and base.name == "struct" else UNKNOWN
    return UNKNOWN if kind == EMPTY else kind  # To read a missing field is an error.


def of_each(values: Kind) -> Kind:
    """What the variable of ``for v = values`` holds."""
    if not (values.is_matrix and values.size) or values == EMPTY:
        return CELL if values == CELL else UNKNOWN
    return values.sized((values.size[0], ONE))


class PathStep(NamedTuple):
    """One step of a target: '.', '(' or '{', with the field's name or the subscripts."""

    bracket: str
    name: str | None = None
    subscripts: Sequence[Kind] = ()


def stored(old: Kind, steps: Sequence[PathStep], value: Kind) -> Kind:
    """The kind of a variable after `value` is assigned to a part. A new one counts as `EMPTY`."""
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if step.bracket == "{":
        return CELL if old == CELL or old.name == "double" else UNKNOWN
    if step.bracket == ".":
        if old.name not in ("struct", "double"):
            return old if old == NETWORK else UNKNOWN
        one = _one_struct(old, may_be_new=not old.is_struct)
        if step.name is None:
            return kinds.STRUCT
        return one.with_field(step.name, stored(one.field(step.name), rest, value))
    if old == CELL:
        return CELL
    if rest or value.name == "struct":
        return _stored_struct(old, step, rest, value)
    # Only an array that has elements is sure to keep its class.
    keeps = old.name == value.name or (old.is_filled and (value.name or old.is_matrix))
    if old.name not in ("double", "logical") or not keeps:
        return UNKNOWN
    return (MATRIX if old.name == "double" else MASK).sized(_grown(old, step.subscripts))


def _one_struct(old: Kind, *, may_be_new: bool) -> Kind:
    """An element of `old`. One that assignment creates has ``[]`` in every field."""
    if old.name != "struct":
        return kinds.STRUCT._replace(is_complete=True)
    fields = tuple((name, either(kind, EMPTY) if may_be_new else kind) for name, kind in old.fields)
    return old.sized((ONE, ONE))._replace(fields=fields)


def _stored_struct(old: Kind, step: PathStep, rest: Sequence[PathStep], value: Kind) -> Kind:
    if old.name not in ("struct", "double") or (rest and rest[0].bracket != "."):
        return UNKNOWN
    others = _one_struct(old, may_be_new=True)
    element = stored(others, rest, value) if rest else value.sized((ONE, ONE))
    return either(others, element).sized(_grown(old, step.subscripts))


def _grown(old: Kind, subscripts: Sequence[Kind]) -> kinds.Size | None:
    if not old.size or LIST in subscripts or len(subscripts) not in (1, 2):
        return None
    rows, columns = old.size

    if len(subscripts) == 2:
        size = _reaching(rows, subscripts[0]), _reaching(columns, subscripts[1])
        return (ONE, SOME) if size == (ONE, ONE) else size
    [index] = subscripts
    if old.size == (MANY, ONE):
        return old.size
    is_row = rows is ONE or (old == EMPTY and index.is_number)
    return ONE if is_row else _longer(rows, index), _longer(columns, index)


def _reaching(length: Length, index: Kind) -> Length:
    stays = length is ONE and (index == COLON or (index.is_number and index.high == 1))
    return ONE if stays else _longer(length, index)


def _longer(length: Length, index: Kind) -> Length:
    return MANY if length is MANY else SOME if length is not ANY or index.is_number else ANY
