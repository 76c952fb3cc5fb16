"""Functions on text."""

import re
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.formatting import formatted, num2str
from nntoolbox.matlab.joining import matrix
from nntoolbox.matlab.registry import builtin, export
from nntoolbox.matlab.values import (
    Function,
    UnsupportedError,
    aligned,
    as_text,
    boxed,
    character_matrix,
    choice,
    class_name,
    flat,
    is_text,
    string_object,
    text_rows,
)

NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan)", re.IGNORECASE | re.ASCII)


def _is_collection(value: Any) -> bool:
    return isinstance(value, cell) or (isinstance(value, np.ndarray) and value.dtype == object)


def over(function: Function, *values: Any) -> Any:
    """Apply a function of single texts to every item of the cells among `values`."""
    arrays = aligned(*(as_array(v) if _is_collection(v) else boxed(v) for v in values))
    return np.frompyfunc(function, len(arrays), 1)(*arrays)


def _changed(change: Function, value: Any) -> Any:
    """Change each line of a text, a character matrix or a cell, which keeps its class."""
    if _is_collection(value):
        changed = over(lambda item: _changed(change, item), value)
        return cell.from_items(changed) if isinstance(value, cell) else changed
    if isinstance(value, str):
        return type(value)(change(value))
    return character_matrix(list(map(change, text_rows(value)))) if is_text(value) else value


@builtin
def upper(text: Any) -> Any:
    """In capitals."""
    return _changed(str.upper, text)


@builtin
def lower(text: Any) -> Any:
    """In small letters."""
    return _changed(str.lower, text)


@builtin
def strtrim(text: Any) -> Any:
    """Without blanks at either end. A character matrix loses only its blank columns."""
    rows = text_rows(text) if isinstance(text, np.ndarray) and is_text(text) else []
    margin = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    return _changed(lambda row: row[margin:].rstrip() if rows else row.strip(), text)


@builtin
def deblank(text: Any) -> Any:
    """Without blanks at the end."""
    return _changed(lambda row: row.rstrip(" \t\n\r\v\f\0"), text)


@builtin
def strrep(text: Any, old: Any, new: Any) -> Any:
    """With each `old` replaced by `new`."""
    return _changed(lambda row: row.replace(as_text(old), as_text(new)) if old else row, text)


@builtin
def strcat(first: Any, *others: Any) -> Any:
    """Join texts. Rows of characters lose their trailing blanks; texts in cells keep them."""
    values = (first, *others)
    classes = set(map(class_name, values))
    if classes & {"cell", "string"}:
        kind = string_object if "string" in classes else str
        joined = over(lambda *parts: kind("".join(map(as_text, parts))), *values)
        return joined if kind is string_object else cell.from_items(joined)
    columns = [cell(text_rows(value) or [""]).T for value in values]
    lines = over(lambda *parts: "".join(part.rstrip(" \t\n\r\v\f") for part in parts), *columns)
    return character_matrix(list(lines.flat))


def _comparer(name: str, about: str, fold: Function) -> None:
    def compare(a: Any, b: Any, *count: Any) -> Any:
        if len(count) != ("n" in name):
            raise TypeError(f"{name} takes {2 + ('n' in name)} arguments.")
        end = as_count(count[0], "The number of characters") if count else None

        def same(x: Any, y: Any) -> bool:
            if not (is_text(x) and is_text(y)):
                return False
            return [fold(r[:end]) for r in text_rows(x)] == [fold(r[:end]) for r in text_rows(y)]

        return over(same, a, b).astype(bool)

    compare.__name__, compare.__doc__ = name, about
    builtin(
        compare, gives=kinds.if_all(lambda kind: kind == kinds.TEXT or kind.is_number, kinds.TRUTH)
    )


_comparer("strcmp", "Whether texts are the same.", str)
_comparer("strcmpi", "Whether texts are the same but for letter case.", str.lower)
_comparer("strncmp", "Whether texts start with the same `count` characters.", str)
_comparer("strncmpi", "As `strncmp`, but for letter case.", str.lower)


def _searcher(name: str, about: str, test: Function) -> None:
    def search(text: Any, parts: Any) -> Any:
        return over(lambda row: any(test(row, p) for p in text_rows(parts)), text).astype(bool)

    search.__name__, search.__doc__ = name, about
    builtin(search)


_searcher("contains", "Whether a text holds any of `parts`.", str.__contains__)
_searcher("startsWith", "Whether a text starts with any of `parts`.", str.startswith)
_searcher("endsWith", "Whether a text ends with any of `parts`.", str.endswith)


@builtin
def isspace(text: Any) -> Any:
    """Whether each character is white space."""
    return np.char.isspace(as_array(text).astype(str))


@builtin
def isletter(text: Any) -> Any:
    """Whether each character is a letter."""
    return np.char.isalpha(as_array(text).astype(str)) & is_text(text)


@builtin
def strfind(text: Any, part: Any) -> Any:
    """The positions at which `part` starts."""
    if isinstance(text, cell):
        return cell.from_items(over(strfind, text, part))
    pattern = f"(?={re.escape(as_text(part))})"
    return np.array([match.start() + 1.0 for match in re.finditer(pattern, as_text(text)) if part])


@builtin
def strsplit(text: Any, separator: Any = None) -> Any:
    """The pieces between runs of a separator, by default of white space."""
    marks = (
        [r"\s"]
        if separator is None
        else [re.escape(formatted(s, ())) for s in text_rows(separator)]
    )
    return cell(re.split(f"(?:{'|'.join(marks)})+", as_text(text)))


@builtin
def strjoin(texts: Any, separator: Any = " ") -> str:
    """The texts of a cell, with a separator between them."""
    return formatted(as_text(separator).replace("%", "%%"), ()).join(text_rows(texts))


@builtin
def char(first: Any, *others: Any) -> Any:
    """Characters from their codes, or a padded matrix of all the lines given."""
    return character_matrix([row for value in (first, *others) for row in text_rows(value) or [""]])


export(char, "str2mat")


@builtin
def strvcat(*texts: Any) -> Any:
    """A padded matrix of the lines that are not empty."""
    return character_matrix([row for text in texts for row in text_rows(text) if row])


@builtin(gives=kinds.always(kinds.CELL))
def cellstr(text: Any) -> Any:
    """A cell with one line of `text` in each row."""
    if _is_collection(text):
        return cell.from_items(over(str.__str__, text))
    return cell([row.rstrip() for row in text_rows(text)]).T


@builtin
def string(value: Any) -> Any:
    """MATLAB's ``"text"``: a string that counts as one element. Numbers are written out."""
    if is_text(value) and not isinstance(value, str):
        value = cell(text_rows(value)).T
    given = (
        value if isinstance(value, str) or _is_collection(value) else as_array(value).astype(object)
    )
    return over(lambda x: string_object(str(x).lower() if type(x) is bool else num2str(x)), given)


@builtin(gives=kinds.always(kinds.TEXT))
def blanks(count: Any) -> str:
    """A row of spaces."""
    return " " * as_count(count, "The number of blanks")


@builtin
def newline() -> str:
    """The end of a line."""
    return "\n"


@builtin
def str2double(text: Any) -> Any:
    """The number that a text spells, or NaN."""

    def number(item: Any) -> float:
        spelt = item.strip().replace(",", "") if isinstance(item, str) else ""
        return float(spelt) if NUMBER.fullmatch(spelt) else np.nan

    lines = cellstr(text) if is_text(text) else text
    return over(number, lines).astype(float)


@builtin
def str2num(text: Any) -> Any:
    """The matrix that a text spells. It must hold only numbers: nothing is evaluated."""
    lines = re.split("[;\n]", ";".join(text_rows(text)).strip().removeprefix("[").removesuffix("]"))
    rows = [line.replace(",", " ").split() for line in lines]
    if not all(NUMBER.fullmatch(word) for row in rows for word in row):
        raise UnsupportedError(f"Only plain numbers can be read here, not {as_text(text)!r}.")
    return matrix(*([float(word) for word in row] for row in rows))


@builtin
def dec2bin(values: Any, width: Any = 1) -> Any:
    """Whole numbers in binary, one on each row."""
    rows = [f"{as_count(value, 'Each number given to dec2bin'):b}" for value in flat(values)]
    digits = max([as_count(width, "The width"), *map(len, rows)])
    return character_matrix([row.zfill(digits) for row in rows])


@builtin
def bin2dec(text: Any) -> Any:
    """The number that each row spells in binary."""
    return np.array([[float(int(row.replace(" ", ""), 2))] for row in text_rows(text)])


@builtin
def findstr(a: Any, b: Any) -> Any:
    """The positions at which the shorter text starts in the longer."""
    return strfind(*sorted([as_text(a), as_text(b)], key=len, reverse=True))


@builtin
def strmatch(start: Any, texts: Any, exact: Any = None) -> Any:
    """The rows that begin with `start`, or with ``'exact'`` that hold nothing else."""
    rows = text_rows(texts)
    if exact is not None and choice("strmatch", exact, "exact"):
        return np.flatnonzero([row.rstrip() == start.rstrip() for row in rows])[:, None] + 1
    return np.flatnonzero([row.startswith(start) for row in rows])[:, None] + 1


@builtin
def strtok(text: Any, separators: Any = " \t\n\r", *, nargout: int = 1) -> Any:
    """The first word, and all that follows it."""
    marks = re.escape(as_text(separators))
    return tuple(re.split(f"^[{marks}]*([^{marks}]*)", as_text(text), maxsplit=1)[1:])
