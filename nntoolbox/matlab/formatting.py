"""Numbers as text: sprintf and num2str."""

import math
import re
from collections import deque
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, given_or
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    as_text,
    character_matrix,
    class_name,
    doubles,
    flat,
    is_text,
    rounded,
    string_object,
    text_rows,
)
from nntoolbox.matlab.operands import planar
from nntoolbox.matlab.options import as_whole, flags
from nntoolbox.matlab.registry import builtin

ESCAPES = dict(zip("abfnrtv\\", "\a\b\f\n\r\t\v\\", strict=True)) | {"%": "%", "'": "'", '"': '"'}
PIECE = re.compile(
    r"""(?P<literal>[^%\\]+) | %(?P<percent>%) | \\(?P<escape>[abfnrtv\\%'"])
      | \\x(?P<hex>[0-9a-fA-F]{1,4}) | \\(?P<octal>[0-7]{1,3})
      | %(?:(?P<position>\d+)\$)?(?P<flags>[-+ 0\#]*)(?P<width>\d{1,6}|\*)?
        (?P<precision>\.(?:\d{0,4}|\*))?[lh]?
        (?P<conversion>[diuoxXfeEgGcs])
      | (?P<unsupported>%[-+ 0\#\d.]*(?:[bt][xXou]|\*\d+\$))
      | (?P<invalid>.)""",
    re.VERBOSE | re.DOTALL,
)


def formatted(template: str, arguments: tuple[Any, ...]) -> str:
    """Apply `template` again and again until every element of the arguments is used."""
    pieces = list(PIECE.finditer(template))
    if any(piece["unsupported"] for piece in pieces):
        raise UnsupportedError(f"The format {template!r} is not supported.")
    if any(piece["position"] for piece in pieces):
        arguments = _by_position(pieces, arguments)
    queue = deque(item for argument in arguments for item in _items(argument))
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


def unescaped(text: str) -> str:
    r"""`text` with the characters that ``\n``, ``\t`` and their like stand for."""
    return re.sub(r"\\([abfnrtv\\])", lambda match: ESCAPES[match[1]], text)


def _by_position(pieces: list[re.Match[str]], arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The arguments in the order that conversions such as ``%2$s`` name them."""
    places = [int(piece["position"] or 0) for piece in pieces if piece["conversion"]]
    if not all(1 <= place <= len(arguments) for place in places):
        raise ValueError(
            "If one conversion has a position, as %2$s has, each must name an argument."
        )
    if any(len(_items(argument)) > 1 for argument in arguments):
        raise ValueError("A conversion with a position, such as %2$s, takes one number or text.")
    return tuple(arguments[place - 1] for place in places)


def _items(argument: Any) -> list[Any]:
    """The numbers and whole texts that an argument offers to the conversions."""
    if type(argument) is float or isinstance(argument, str):
        return [argument]
    if as_array(argument).dtype == object and class_name(argument) in ("string", "categorical"):
        return list(map(str, as_array(argument).ravel(order="F")))
    if is_text(argument) or not as_array(argument).size:
        return [as_text(argument)]
    return flat(argument).tolist()


def _starred(part: str | None, queue: deque[Any]) -> str:
    """A width or a precision, which ``*`` takes from the arguments."""
    if part is None or "*" not in part:
        return part or ""
    count = as_whole(queue.popleft(), "The value for *") if queue else 0
    return "" if count < 0 and "." in part else part.replace("*", str(count))


def _converted(piece: re.Match[str], queue: deque[Any]) -> str:
    signs, conversion = piece["flags"], piece["conversion"]
    width, precision = _starred(piece["width"], queue), _starred(piece["precision"], queue)
    value = queue.popleft() if queue else ""
    if isinstance(value, str) and value and conversion != "s":
        queue.extendleft(float(ord(letter)) for letter in reversed(value))
        value = queue.popleft()
    if isinstance(value, str):
        precision, conversion = precision if conversion == "s" else "", "s"
    elif not math.isfinite(value):
        sign = "-" if value < 0 else "+" if "+" in signs else ""
        value, precision, conversion = sign + ("NaN" if value != value else "Inf"), "", "s"
    elif conversion not in "feEgG":
        lowest = -(2.0**63) if conversion in "di" else 0
        limit = 0x110000 if conversion in "sc" else 2.0**63
        if not (value.is_integer() and lowest <= value < limit):
            conversion = "e"  # What MATLAB falls back on, as in sprintf('%d', 1.5).
        elif conversion in "sc":
            value, conversion = chr(int(value)), "s"
        else:
            value = int(value)
    text = f"%{signs}{width}{precision}{conversion}" % value
    return text.replace("0o", "0") if conversion == "o" else text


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
    if type(value) is np.ndarray and value.dtype == object:
        raise UnsupportedError(f"num2str of a {class_name(value)} array is not supported.")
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
def mat2str(value: Any, *options: Any) -> str:
    """A matrix as the text that would make it, to a number of digits or with its ``'class'``."""
    [digits], words = flags("mat2str", options, 1, "class")
    array, name = planar("mat2str", as_array(value)), class_name(value)
    template = f"%.{as_count(given_or(digits, 15), 'The number of digits')}g "
    if name == "char":
        rows = ["'" + row.replace("'", "''") + "'" for row in text_rows(value) or [""]]
    elif name == "string":
        rows = [" ".join('"' + text.replace('"', '""') + '"' for text in row) for row in array]
    elif name == "logical":
        rows = [" ".join(str(x).lower() for x in row) for row in array]
    else:
        rows = [formatted(template, (row,)).rstrip() for row in doubles(value)]
    if name != "char" and not array.size:
        text = f"{'false' if name == 'logical' else 'zeros'}({len(array)},{array.shape[1]})"
    elif len(rows) == 1 and (name == "char" or array.size == 1):
        text = rows[0]
    else:
        text = f"[{';'.join(rows)}]"
    return f"{name}({text})" if words and array.dtype.kind in "fiu" else text
