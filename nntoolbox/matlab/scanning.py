"""Reading numbers and words out of text: the scanf family."""

import itertools
import re
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.pairs import split_pairs
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    as_text,
    character_matrix,
    converted,
    flat,
    is_text,
    text_rows,
)
from nntoolbox.matlab.files import fileread, open_file
from nntoolbox.matlab.formatting import unescaped
from nntoolbox.matlab.options import named
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.strings import NUMBER

SCAN_PIECE = re.compile(r"%(?P<skip>\*?)(?P<width>\d*)l?(?P<letter>[fgedusc])|%%|\s+|.", re.DOTALL)
WHOLE = r"[-+]?[0-9]+"
SCANNED = {"d": WHOLE, "u": WHOLE, "s": r"\S+", "c": r"(?s:.+)"}


@builtin
def sscanf(text: Any, template: Any, shape: Any = np.inf, *, nargout: int = 1) -> Any:
    """Read numbers or characters down the columns of `shape`; and count the conversions."""
    return _scanned(as_text(text), template, shape)[:2]


@builtin(acts=True)
def fscanf(number: Any, template: Any, shape: Any = np.inf, *, nargout: int = 1) -> Any:
    """As `sscanf`, from a file."""
    file = open_file(number)
    start = file.tell()
    values, count, used = _scanned(file.read(), template, shape)
    file.seek(start)
    file.read(used)
    return values, count


def _scanned(text: str, template: Any, shape: Any) -> tuple[Any, float, int]:
    """The values, the number of conversions that gave them, and the characters used."""
    pieces = list(SCAN_PIECE.finditer(unescaped(as_text(template))))
    letters = {piece["letter"] for piece in pieces if piece["letter"] and not piece["skip"]}
    if not letters or any(piece[0] == "%" for piece in pieces):
        raise UnsupportedError(f"Only %f, %g, %e, %d, %u, %s and %c can be read, not {template!r}.")
    sizes, used, count = flat(shape), 0, 0.0
    values: list[float] = []
    most, blank = sizes.prod(), re.compile(r"\s*")
    for piece in itertools.cycle(pieces):
        letter = piece["letter"]
        if letter and len(values) >= most:
            break
        if letter != "c":
            used = blank.match(text, used).end()  # type: ignore[union-attr]
        if piece[0].isspace():
            continue
        pattern = SCANNED.get(letter, NUMBER.pattern) if letter else re.escape(piece[0][0])
        width = int(piece["width"] or (1 if letter == "c" else len(text)))
        if not (
            match := re.compile(pattern, re.I if letter else 0).match(text, used, used + width)
        ):
            break
        used = match.end()
        if letter and not piece["skip"]:
            values += map(ord, match[0]) if letter in "sc" else [float(match[0])]
            count += 1
    array = np.empty((0, 0))
    if values:
        rows = int(min(sizes[0], len(values))) if len(sizes) > 1 else len(values)
        array = np.pad(values, (0, -len(values) % rows)).reshape(rows, -1, order="F")
    if letters <= {"s", "c"}:
        array = converted(array if len(sizes) > 1 else array.T, "U1")
    return array, count, used


def _columns(text: str, template: Any, options: tuple[Any, ...]) -> list[tuple[str, list[Any]]]:
    """For each conversion of `template`, its letter and the values that it reads from a table."""
    settings = named("textscan", options, delimiter="", headerlines=0)
    if isinstance(settings["delimiter"], cell) and any(
        len(unescaped(d)) > 1 for d in settings["delimiter"]
    ):
        raise UnsupportedError("Each delimiter must be one character here.")
    spelt = re.sub(r"\\[nrt]|\s", "", as_text(template))
    if not re.fullmatch(r"(%\*?[fndsc])+", spelt):
        raise UnsupportedError(f"Only %f, %n, %d, %s and %c can be read here, not {template!r}.")
    marks = re.escape(unescaped("".join(text_rows(settings["delimiter"]))))
    word = rf"[^{marks}\n]*" if marks else r"\S+"
    fields = {"s": word, "c": r"\S"}
    gap = rf"[^\S\n{marks}]*[{marks}]?" if marks else ""
    conversions = re.findall(r"%(\*?)(.)", spelt)
    patterns = [
        re.compile(rf"({fields.get(c, NUMBER.pattern)}){gap}", re.I) for _, c in conversions
    ]
    blank = re.compile(rf"[^\S{marks}]*")
    text = text.split("\n", as_count(settings["headerlines"], "HeaderLines"))[-1].rstrip()
    columns: list[list[Any]] = [[] for _ in conversions]
    used = 0
    for column, pattern in itertools.cycle(zip(columns, patterns, strict=True)):
        used = blank.match(text, used).end()  # type: ignore[union-attr]
        if used == len(text):
            break
        if not (match := pattern.match(text, used)):
            raise UnsupportedError(f"{text[used : used + 20]!r} does not fit the format {spelt}.")
        column.append(match[1])
        used = match.end()
    return [(c, column) for (skip, c), column in zip(conversions, columns, strict=True) if not skip]


def _column(letter: str, words: list[str]) -> Any:
    if letter in "sc":
        return cell(words).T if letter == "s" else character_matrix(words)
    return np.array(list(map(float, words))).reshape(-1, 1)


@builtin(acts=True)
def textscan(source: Any, template: Any, *options: Any) -> Any:
    """The columns of a table in a text or an open file, in a cell."""
    text = as_text(source) if is_text(source) else open_file(source).read()
    return cell(
        [
            converted(_column(letter, words), "int32") if letter == "d" else _column(letter, words)
            for letter, words in _columns(text, template, options)
        ]
    )


@builtin(acts=True)
def textread(path: Any, template: Any = "", *options: Any, nargout: int = 1) -> Any:
    """The columns of a table in a file, one for each output. With no format, its matrix."""
    given, pairs = split_pairs(options, ["encoding"])
    text, options = fileread(path, **pairs), tuple(given)
    if template:
        return tuple(_column(*column) for column in _columns(text, template, options))
    rows = [_columns(line, "%f", options)[0][1] for line in text.splitlines() if line.strip()]
    if len(set(map(len, rows))) > 1:
        raise UnsupportedError(f"The rows of {path} differ in length.")
    return np.array(rows, float)
