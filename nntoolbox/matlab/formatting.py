"""Numbers as text: sprintf and num2str."""

import math
import re
from collections import deque
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.values import (
    as_text,
    character_matrix,
    doubles,
    flat,
    is_text,
    rounded,
    string_object,
    text_rows,
)

ESCAPES = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\", strict=True)) | {"%": "%", "'": "'", '"': '"'}
PIECE = re.compile(
    r"""(?P<literal>[^%\\]+) | %(?P<percent>%) | \\(?P<escape>[abfnrtv\\%'"])
      | \\x(?P<hex>[0-9a-fA-F]{1,4}) | \\(?P<octal>[0-7]{1,3})
      | %(?P<flags>[-+ 0\#]*)(?P<width>\d{1,6}|\*)?(?P<precision>\.(?:\d{0,4}|\*))?l?
        (?P<conversion>[diuoxXfeEgGcs])
      | (?P<invalid>.)""",
    re.VERBOSE | re.DOTALL,
)


def formatted(template: str, arguments: tuple[Any, ...]) -> str:
    """Apply `template` again and again until every element of the arguments is used."""
    queue: deque[Any] = deque()
    for argument in arguments:
        if is_text(argument) or not as_array(argument).size:
            queue.append(as_text(argument))
        else:
            queue.extend(flat(argument).tolist())
    pieces = list(PIECE.finditer(template))
    output: list[str] = []
    while True:
        for piece in pieces:
            # MATLAB stops at the first thing that it cannot read, or has no value for.
            if piece["invalid"] or (piece["conversion"] and arguments and not queue):
                return "".join(output)
            output.append(_converted(piece, queue) if piece["conversion"] else _literal(piece))
        if not (queue and any(piece["conversion"] for piece in pieces)):
            return "".join(output)


def _literal(piece: re.Match[str]) -> str:
    if piece["hex"] or piece["octal"]:
        return chr(int(piece["hex"], 16) if piece["hex"] else int(piece["octal"], 8))
    return piece["literal"] or ESCAPES[piece["escape"] or "%"]


def _converted(piece: re.Match[str], queue: deque[Any]) -> str:
    flags, conversion = piece["flags"], piece["conversion"]
    width, precision = (
        (part or "").replace("*", str(int(queue.popleft()))) if "*" in (part or "") else part or ""
        for part in (piece["width"], piece["precision"])
    )
    value = queue.popleft() if queue else ""
    if isinstance(value, str) and value and conversion != "s":
        queue.extendleft(float(ord(letter)) for letter in reversed(value))
        value = queue.popleft()
    if isinstance(value, str):
        precision, conversion = precision * (conversion == "s"), "s"
    elif not math.isfinite(value):
        sign = "-" if value < 0 else "+" * ("+" in flags)
        value, precision, conversion = sign + ("NaN" if value != value else "Inf"), "", "s"
    elif conversion not in "feEgG":
        lowest, limit = (
            -(2.0**63) * (conversion in "di"),
            0x110000 if conversion in "sc" else 2.0**63,
        )
        if not (value.is_integer() and lowest <= value < limit):
            conversion = "e"  # What MATLAB falls back on, as in sprintf('%d', 1.5).
        elif conversion in "sc":
            value, conversion = chr(int(value)), "s"
        else:
            value = int(value)
    return f"%{flags}{width}{precision}{conversion}" % value


@builtin(gives=kinds.like_first(kinds.TEXT))
def sprintf(template: Any, *arguments: Any) -> str:
    """Format values as text. The template is used again while values remain.

    Examples
    --------
    >>> sprintf("%d:%4.1f; ", [[1, 2], [0.5, 0.25]])
    '1: 0.5; 2: 0.2; '
    """
    text = formatted(as_text(template, "The format"), arguments)
    return string_object(text) if isinstance(template, string_object) else text


@builtin(gives=kinds.if_all(lambda kind: kind.is_number, kinds.TEXT))
def num2str(value: Any, form: Any = None) -> Any:
    """A number or a matrix as text, with a count of digits or a format if given.

    Examples
    --------
    >>> num2str(3.14159), num2str([1, 20, 3]), num2str(3.14159, 3)
    ('3.1416', '1  20   3', '3.14')
    """
    if is_text(value):
        return str.__str__(value) if isinstance(value, str) else value
    array = doubles(value) + 0.0
    if not array.size:
        return ""
    finite = array[np.isfinite(array)]
    largest = np.abs(finite).max(initial=0)
    places = math.floor(math.log10(largest)) + 1 if largest else 1
    negative = int((array < 0).any())
    if isinstance(form, str):
        template = form
    elif form is not None:
        digits = as_count(form, "The number of digits")
        template = f"%{digits + 7 + negative}.{digits}g"
    elif (finite % 1 == 0).all() and places < 17:
        template = f"%{max(places, 3 * (finite.size < array.size)) + 2}d"
    else:
        digits = min(max(places + 4, 5), 16)
        template = f"%{digits + 7 + negative}.{digits}g"
    rows = [
        formatted(template, (row,)).rstrip() for row in array.reshape(len(array), -1, order="F")
    ]
    margin = min(len(row) - len(row.lstrip()) for row in rows)
    return character_matrix([row[margin:] for row in rows])


@builtin(gives=kinds.if_all(lambda kind: kind.is_number, kinds.TEXT))
def int2str(value: Any) -> Any:
    """A number or a matrix as text, after rounding."""
    return num2str(rounded(doubles(value)))


@builtin(gives=kinds.always(kinds.TEXT))
def mat2str(value: Any, digits: Any = 15) -> str:
    """A matrix as the text that would make it."""
    array, template = as_array(value), f"%.{as_count(digits, 'The number of digits')}g"
    if is_text(value):
        rows = ["'" + row.replace("'", "''") + "'" for row in text_rows(value)]
    elif not array.size:
        return f"zeros({array.shape[0]},{array.shape[1]})"
    elif array.dtype == bool:
        rows = [" ".join(str(x).lower() for x in row) for row in array]
    else:
        rows = [formatted(template + " ", (row,)).rstrip() for row in array]
    return (
        rows[0] if len(rows) == 1 and (is_text(value) or array.size == 1) else f"[{';'.join(rows)}]"
    )
