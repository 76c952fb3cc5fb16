"""Reading numbers and words out of text: the scanf family and regular expressions."""

import itertools
import re
from typing import Any

import numpy as np

from nntoolbox.files.layout import split_pairs
from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array
from nntoolbox.matlab.files import fileread, open_file
from nntoolbox.matlab.formatting import formatted
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.strings import NUMBER, over
from nntoolbox.matlab.values import (
    UnsupportedError,
    as_text,
    character_matrix,
    choice,
    converted,
    flat,
    is_text,
)


@builtin
def sscanf(text: Any, template: Any, shape: Any = np.inf) -> Array:
    """Read numbers, down the columns of `shape`, with a format of ``%f``, ``%g`` and ``%d``."""
    return _scanned(as_text(text), template, shape)[0]


@builtin(acts=True)
def fscanf(number: Any, template: Any, shape: Any = np.inf) -> Array:
    """As `sscanf`, from a file."""
    file = open_file(number)
    start = file.tell()
    values, used = _scanned(file.read(), template, shape)
    file.seek(start)
    file.read(used)
    return values


def _scanned(text: str, template: Any, shape: Any) -> tuple[Array, int]:
    pieces = re.findall(r"%l?[fged]|\S", as_text(template).replace("\\n", " ").replace("\\t", " "))
    if "%" in pieces or not any(piece.startswith("%") for piece in pieces):
        raise UnsupportedError(f"Only %f, %g, %e and %d can be read here, not {template!r}.")
    patterns = [
        re.compile(rf"\s*({r'[-+]?[0-9]+' if p[-1] == 'd' else NUMBER.pattern})", re.IGNORECASE)
        if p.startswith("%")
        else re.compile(rf"\s*{re.escape(p)}")
        for p in pieces
    ]
    sizes, used = flat(shape), 0
    values: list[float] = []
    most = sizes.prod()
    for pattern in itertools.cycle(patterns):
        if len(values) >= most or not (match := pattern.match(text, used)):
            break
        values += map(float, match.groups()[:1])
        used = match.end()
    if not values:
        return np.empty((0, 0)), used
    rows = min(int(sizes[0]), len(values)) if len(sizes) > 1 else len(values)
    return np.pad(values, (0, -len(values) % rows)).reshape(rows, -1, order="F"), used


def _columns(text: str, template: Any, options: tuple[Any, ...]) -> list[tuple[str, list[Any]]]:
    """For each conversion of `template`, its letter and the values that it reads from a table."""
    settings = {"delimiter": "", "headerlines": 0} | {
        choice("textscan", name, "delimiter", "headerlines"): value
        for name, value in zip(options[::2], options[1::2], strict=True)
    }
    spelt = re.sub(r"\\[nrt]|\s", "", as_text(template))
    if not re.fullmatch(r"(%\*?[fndsc])+", spelt):
        raise UnsupportedError(f"Only %f, %n, %d, %s and %c can be read here, not {template!r}.")
    marks = re.escape(formatted(as_text(settings["delimiter"]), ()))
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


@builtin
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


def _pattern(expression: Any) -> re.Pattern[str]:
    text = as_text(expression)
    if re.search(r"\\[<>]|\(\?[@?<#(]|\$\{", text):
        raise UnsupportedError(f"The expression {text!r} needs what only MATLAB's regexp has.")
    return re.compile(text, re.DOTALL)


@builtin
def regexprep(text: Any, expression: Any, new: Any) -> Any:
    """Replace each match of a pattern. In `new`, ``$1`` stands for its first group."""
    if isinstance(text, cell):
        return cell.from_items(over(lambda item: regexprep(item, expression, new), text))
    if re.search(r"\\[^nt\\]|\$[{<]", as_text(new)):
        raise UnsupportedError(f"The replacement {new!r} needs what only MATLAB's regexprep has.")
    template = re.sub(r"\$(\d)", r"\\g<\1>", as_text(new))
    return _pattern(expression).sub(lambda m: m.expand(template) if m[0] else "", as_text(text))


@builtin
def regexp(text: Any, expression: Any, wanted: Any = "start") -> Any:
    """Where a pattern starts; or with ``'match'`` or ``'split'``, what it finds or leaves."""
    if isinstance(text, cell):
        return cell.from_items(over(lambda item: regexp(item, expression, wanted), text))
    text = as_text(text)
    found = [match for match in _pattern(expression).finditer(text) if match[0]]
    if choice("regexp", wanted, "start", "match", "split") == "start":
        return np.array([match.start() + 1.0 for match in found])
    if wanted.lower() == "match":
        return cell([match[0] for match in found])
    ends = [0, *(end for match in found for end in match.span()), len(text)]
    return cell([text[start:stop] for start, stop in zip(ends[::2], ends[1::2], strict=True)])
