"""Making and changing text."""

import itertools
import re
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import dimensions
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    NO_COMPLEX,
    Function,
    UnsupportedError,
    aligned,
    as_text,
    boxed,
    character_matrix,
    class_name,
    converted,
    doubles,
    flat,
    is_text,
    like,
    shape_of,
    string_object,
    text_rows,
)
from nntoolbox.matlab.formatting import num2str, unescaped
from nntoolbox.matlab.joining import matrix
from nntoolbox.matlab.options import named
from nntoolbox.matlab.registry import builtin

BLANKS = " \t\n\r\v\f"
NUMBER = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan)", re.IGNORECASE | re.ASCII)


def is_collection(value: Any) -> bool:
    """Whether `value` is a cell, or an array of strings or of other objects."""
    return isinstance(value, cell) or (isinstance(value, np.ndarray) and value.dtype == object)


def over(function: Function, *values: Any) -> Any:
    """Apply a function of single texts to every item of the cells among `values`."""
    arrays = [as_array(value) if is_collection(value) else boxed(value) for value in values]
    return np.frompyfunc(function, len(arrays), 1)(*aligned(*arrays))


def in_class_of(model: Any, texts: Array) -> Any:
    """An array of texts as a cell, as strings or as one row of characters, as `model` is."""
    if class_name(model) == "string":
        return over(string_object, texts)
    texts = over(str.__str__, texts)
    return cell.from_items(texts) if isinstance(model, cell) or texts.size != 1 else texts.item()


def pieces_of(model: Any, texts: Sequence[str]) -> Any:
    """A row of texts cut from `model`: strings if that is one, and otherwise a cell."""
    return in_class_of(
        model if class_name(model) == "string" else cell(), np.array([texts], object)
    )


def _changed(change: Function, value: Any) -> Any:
    """Change each line of a text, a character matrix or a cell, which keeps its class."""
    if is_collection(value):
        return like(value, over(lambda item: _changed(change, item), value))
    if isinstance(value, str):
        return type(value)(change(value))
    if not is_text(value):
        return as_text(value) or value  # Only [] passes for text.
    return character_matrix(list(map(change, text_rows(value)))) if value.size else value


def _is_numeric(value: Any) -> bool:
    return as_array(value).dtype.kind in "bfiu"


@builtin(gives=kinds.like_first(kinds.TEXT))
def upper(text: Any) -> Any:
    """In capitals."""
    return text if _is_numeric(text) else _changed(str.upper, text)


@builtin(gives=kinds.like_first(kinds.TEXT))
def lower(text: Any) -> Any:
    """In small letters."""
    return text if _is_numeric(text) else _changed(str.lower, text)


@builtin(gives=kinds.like_first(kinds.TEXT))
def strtrim(text: Any) -> Any:
    """Without blanks at either end. A character matrix loses only its blank columns."""
    rows = text_rows(text) if isinstance(text, np.ndarray) and is_text(text) else []
    margin = min((len(row) - len(row.lstrip(BLANKS)) for row in rows if row.strip()), default=0)
    return _changed(lambda row: row[margin:].rstrip(BLANKS) if rows else row.strip(BLANKS), text)


@builtin(gives=kinds.like_first(kinds.TEXT))
def deblank(text: Any) -> Any:
    """Without blanks at the end."""
    return _changed(lambda row: row.rstrip(BLANKS + "\0"), text)


def one_line(value: Any) -> str:
    """Read a row of characters, or one string."""
    if len(as_array(value)) > 1:
        raise ValueError(f"One row of text is needed here, not {dimensions(shape_of(value))}.")
    return as_text(value)


def starts_of(part: str, text: str) -> list[int]:
    """Where `part` starts in `text`, from 0, even if it overlaps the last."""
    return [match.start() for match in re.finditer(f"(?={re.escape(part)})", text)] if part else []


@builtin(gives=kinds.if_all(lambda kind: kind == kinds.TEXT, kinds.TEXT))
def strrep(text: Any, old: Any, new: Any) -> Any:
    """With each `old` replaced by `new`, even those that overlap."""

    def replaced(*texts: Any) -> str:
        line, part, other = map(one_line, texts)
        starts = starts_of(part, line)
        ends = [0, *(start + len(part) for start in starts)]
        return other.join(line[a:b] for a, b in zip(ends, [*starts, len(line)], strict=True))

    return in_class_of(_widest(text, old, new), over(replaced, text, old, new))


def _widest(*texts: Any) -> Any:
    """The one whose class a result takes: a string, or else a cell."""
    return max(texts, key=lambda text: (class_name(text) == "string", isinstance(text, cell)))


@builtin
def replace(text: Any, old: Any, new: Any) -> Any:
    """With each of the texts in `old` replaced by `new`, or by its own text in `new`."""
    olds, news = text_rows(old), text_rows(new)
    if len(news) not in (1, len(olds)):
        raise ValueError("replace needs one new text, or one for each old text.")
    if not (olds and all(olds)):
        raise UnsupportedError("replace of an empty text is not supported.")
    changes, pattern = dict(zip(olds, itertools.cycle(news))), "|".join(map(re.escape, olds))
    return _changed(lambda row: re.sub(pattern, lambda match: changes[match[0]], row), text)


@builtin(gives=kinds.if_all(lambda kind: kind == kinds.TEXT, kinds.TEXT))
def strcat(first: Any, *others: Any) -> Any:
    """Join texts. Characters lose their trailing blanks, unless they are joined to strings."""
    model = _widest(first, *others)
    blanks = "" if class_name(model) == "string" else BLANKS
    columns = [
        value
        if is_collection(value)
        else cell([r.rstrip(blanks) for r in text_rows(value) or [""]]).T
        for value in (first, *others)
    ]
    if len({column.shape for column in columns} - {(1, 1)}) > 1:
        raise ValueError("The texts given to strcat must agree in number, or be single.")
    lines = over(lambda *parts: "".join(map(as_text, parts)), *columns)
    is_char = class_name(model) not in ("cell", "string")
    return character_matrix(list(lines.flat)) if is_char else in_class_of(model, lines)


def _each_character(test: Function, text: Any) -> Array:
    characters = as_array(str.__str__(text) if isinstance(text, str) else text)
    return test(characters) if is_text(text) else np.zeros(characters.shape, bool)


@builtin
def isspace(text: Any) -> Array:
    """Whether each character is white space."""
    return _each_character(np.char.isspace, text)


@builtin
def isletter(text: Any) -> Array:
    """Whether each character is a letter."""
    return _each_character(np.char.isalpha, text)


@builtin
def strlength(text: Any) -> Array:
    """The number of characters in each text."""
    return over(lambda item: len(one_line(item)), text).astype(float)


@builtin
def strsplit(text: Any, *options: Any) -> Any:
    """The pieces between runs of a separator, by default of white space."""
    marks = text_rows(options[0]) if len(options) % 2 else list(BLANKS)
    settings = named("strsplit", options[len(options) % 2 :], collapsedelimiters=True)
    pattern = "|".join(re.escape(unescaped(mark)) for mark in sorted(marks, key=len, reverse=True))
    repeat = "+" if settings["collapsedelimiters"] else ""
    line = one_line(text)
    return pieces_of(text, re.split(f"(?:{pattern}){repeat}", line) if pattern else [line])


@builtin
def strjoin(texts: Any, separator: Any = " ") -> Any:
    """The texts of a cell or of an array of strings, with a separator between them."""
    if class_name(texts) not in ("cell", "string"):
        raise TypeError(f"strjoin needs a cell of text, not a {class_name(texts)}.")
    lines = [one_line(item) for item in as_array(texts).ravel(order="F")]
    marks = text_rows(separator) if is_collection(separator) else [unescaped(as_text(separator))]
    if len(marks) not in (1, len(lines) - 1):
        raise ValueError("strjoin needs one separator, or one for each gap.")
    joined = "".join(lines[:1] + [a + b for a, b in zip(itertools.cycle(marks), lines[1:])])
    return joined if isinstance(texts, cell) else string_object(joined)


@builtin(also="str2mat")
def char(first: Any, *others: Any) -> Any:
    """Characters from their codes, or a padded matrix of all the lines given."""
    if not others and as_array(first).dtype != object:
        codes = doubles(first)
        if not ((codes >= 0) & (codes < 0x110000)).all():
            raise UnsupportedError("char supports only the codes of characters.")
        return converted(codes, "U1")
    values = [cellstr(v) if class_name(v) == "categorical" else v for v in (first, *others)]
    return character_matrix([row for value in values for row in text_rows(value) or [""]])


@builtin
def strvcat(*texts: Any) -> Any:
    """A padded matrix of the lines that are not empty."""
    return character_matrix([row for text in texts for row in text_rows(text) if row])


@builtin(gives=kinds.always(kinds.CELL))
def cellstr(text: Any) -> Any:
    """A cell of strings, of categories' names, or with one line of `text` in each row."""
    if class_name(text) in ("string", "categorical"):
        return cell.from_items(over(lambda item: str.__str__(str(item)), text))
    if isinstance(text, cell):
        return cell.from_items(over(lambda item: str.__str__(as_text(item)), text))
    if not is_text(text):
        raise TypeError(f"Text is needed here, not a {class_name(text)}.")
    return cell([row.rstrip(BLANKS) for row in text_rows(text) or [""]]).T


def _as_string(item: Any) -> string_object:
    if class_name(item) in ("logical", "categorical"):
        return string_object(str(item).lower() if class_name(item) == "logical" else item)
    if not is_text(item) and (flat(item).size != 1 or np.isnan(item)):
        raise UnsupportedError("Missing strings, such as that of NaN, are not supported.")
    return string_object(num2str(item))


@builtin
def string(value: Any) -> Any:
    """MATLAB's ``"text"``: a string that counts as one element. Numbers are written out."""
    if is_text(value):
        return over(string_object, cell(text_rows(value)).T)
    return over(_as_string, as_array(value).astype(object))


@builtin(gives=kinds.always(kinds.TEXT))
def blanks(count: Any) -> str:
    """A row of spaces."""
    return " " * as_count(count, "The number of blanks")


@builtin
def newline() -> str:
    """The end of a line."""
    return "\n"


def _number_in(item: Any) -> float:
    spelt = item.strip().replace(",", "").lower().replace("d", "e") if isinstance(item, str) else ""
    if re.fullmatch(rf"({NUMBER.pattern})? *[-+]? *({NUMBER.pattern})?\*?[ij]", spelt):
        raise UnsupportedError(f"str2double({item!r}) {NO_COMPLEX}")
    return float(spelt) if NUMBER.fullmatch(spelt) else np.nan


@builtin(gives=kinds.if_all(lambda kind: kind == kinds.TEXT, kinds.NUMBER))
def str2double(text: Any) -> Any:
    """The number that a text spells, or NaN."""
    return over(_number_in, cellstr(text) if is_text(text) else text).astype(float)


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
    if (flat(values) < 0).any():
        raise UnsupportedError("dec2bin of a negative number is not supported.")
    rows = [f"{as_count(x, 'Each number given to dec2bin'):b}" for x in np.floor(flat(values))]
    digits = max([as_count(width, "The width"), *map(len, rows)])
    return character_matrix([row.zfill(digits) for row in rows])


@builtin
def bin2dec(text: Any) -> Any:
    """The number that each row spells in binary."""
    rows = [row.replace(" ", "") for row in text_rows(text)]
    if any(row.strip("01") for row in rows):
        raise ValueError("bin2dec needs text of only 0, 1 and spaces.")
    values = np.array([float(int(row or "0", 2)) for row in rows])
    if class_name(text) == "string":
        return values.reshape(shape_of(text), order="F")
    return values[:, None] if as_array(text).size else np.empty((0, 0))


@builtin
def strtok(text: Any, separators: Any = BLANKS + "\0", *, nargout: int = 1) -> Any:
    """The first word, and all that follows it."""
    marks = re.escape("".join(text_rows(separators)))
    pattern = re.compile(f"^[{marks}]*([^{marks}]*)" if marks else "(?s)^(.*)")
    parts = over(lambda item: pattern.split(one_line(item), maxsplit=1), text)
    return tuple(in_class_of(text, np.frompyfunc(itemgetter(k), 1, 1)(parts)) for k in (1, 2))
