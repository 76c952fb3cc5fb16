"""Read a text file of numbers, as people really save them, into a grid."""

import csv
import re
from pathlib import Path

import numpy as np

from nntoolbox.files.grids import Grid
from nntoolbox.files.layout import Layout

SAMPLE_LINES = 30  # Taken from the end, where the titles are not.
BLANKS = " "  # As a delimiter: any run of spaces and tabs.

STARTS_AS_NUMBER = re.compile(r"[ \t]*[-+.\d]")
QUOTED = re.compile(r'"[^"]*"')
WITH_COMMA = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d+)?")
WITH_POINT = re.compile(r'(?:^|[\t;|,])[ "]*[-+]?\d*\.\d+[ "]*(?:$|[\t;|,])')
# A comma that cannot be one between thousands: 1,5 or 0,125 or 1234,567.
DECIMAL_COMMA = re.compile(r"\d,(?:\d{1,2}|\d{4,})(?!\d)|(?<![\d,])0?,\d|\d{4},\d|,\d+[eE]")
SPACED_NUMBERS = re.compile(r"(?:^|\t) *[-+.\d][-+.\deE]* +[-+.\d][-+.\deE ]*(?:\t|$)")
COMMENT = re.compile(r"(?:^|[ \t])%.*", re.MULTILINE)


def read_delimited(
    path: Path, text: str, layout: Layout, comments: bool = False
) -> tuple[Grid, str]:
    """The grid of a file's `text` without its blank lines, and its delimiter."""
    every = text.split("\n")
    skipped = [number for number, line in enumerate(every, 1) if not line.strip(" ")]
    if comments and "%" in text:
        every = COMMENT.sub("", text).split("\n")
    filled = [line for line in every if line.strip(" \t,;")]
    if not filled:
        raise ValueError(f"{path} is empty.")

    sample = [QUOTED.sub("q", line) for line in filled[-SAMPLE_LINES:]]
    sample = [line for line in sample if re.search(r"\d", line)] or sample
    delimiter = layout.delimiter or _delimiter(sample)
    # Spreadsheets write a row of empty cells as its delimiters alone. Such a row keeps its place.
    blanks = " " if delimiter == "\t" else " \t"
    numbers = [number for number, line in enumerate(every, 1) if line.strip(blanks)]
    lines = [every[number - 1] for number in numbers]
    if delimiter != ";" and sample[-1].rstrip().endswith(";"):  # Rows copied from a script.
        lines = [line.rstrip().removesuffix(";") for line in lines]
    try:
        grid = _all_numbers(path, lines, numbers, delimiter)
    except ValueError:
        grid = _cell_by_cell(path, lines, numbers, delimiter)
    if not layout.delimiter and delimiter == "," and _may_be_one_column(lines):
        raise ValueError(
            f"{path} could be one column with decimal commas, or two columns. For one, give "
            "delimiter=';', and for two, delimiter=','. In a script: 'Delimiter', ';'."
        )
    grid.skipped = skipped
    return grid, delimiter


def _delimiter(sample: list[str]) -> str:
    """The first that most lines have. Commas come last, since they may be decimal ones."""
    sample = [re.sub(r"(?<=[,;])\t+", "", line).rstrip().removesuffix(";") for line in sample]
    for delimiter in "\t;|,":
        if 2 * sum(delimiter in line for line in sample) >= len(sample):
            mixed = delimiter == "\t" and any(map(SPACED_NUMBERS.search, sample[-2:]))
            return BLANKS if mixed else delimiter
    return BLANKS


def _may_be_one_column(lines: list[str]) -> bool:
    """Whether lines such as 1,5 come with one such as 1,05, or with one that has no comma."""
    start = _first_of_numbers(lines)
    doubtful = bool(start and "," not in lines[start - 1])
    for line in map(str.strip, filter(STARTS_AS_NUMBER.match, lines)):
        if not re.fullmatch(r"[-+]?\d+(?:,\d+)?", line):
            return False
        doubtful |= "," not in line or bool(re.search(r",0\d", line))
    return doubtful


def _first_of_numbers(lines: list[str]) -> int | None:
    return next((k for k, line in enumerate(lines) if STARTS_AS_NUMBER.match(line)), None)


def _all_numbers(path: Path, lines: list[str], numbers: list[int], delimiter: str) -> Grid:
    """The usual file, at numpy's speed: any lines of headings, and then nothing but numbers."""
    start = _first_of_numbers(lines)
    if start is None or sum(line.count('"') for line in lines[:start]) % 2:
        raise ValueError
    body = lines[start:]
    if trailing := body[0].rstrip(" ").endswith(delimiter):
        body = [line.rstrip(" ").removesuffix(delimiter) for line in body]
    if delimiter not in (",", BLANKS) and "," in body[0] + body[-1]:
        text = "\n".join(body)
        if "." in text or not _commas_are_decimal(text, delimiter):
            raise ValueError
        body = text.replace(",", ".").split("\n")
    values = np.loadtxt(body, delimiter=delimiter.strip(BLANKS) or None, comments=None, ndmin=2)
    if len(values) != len(body):  # numpy has skipped a row of empty cells.
        raise ValueError
    widths = np.full(len(values), values.shape[1] + trailing)
    if not start:
        return Grid(values, np.ones(values.shape, bool), {}, np.array(numbers), widths)

    head = _cell_by_cell(path, lines[:start], numbers[:start], delimiter)
    rows, columns = head.values.shape
    shape = rows + len(values), max(columns, values.shape[1])
    places = np.concatenate([head.lines, numbers[start:]]), np.concatenate([head.widths, widths])
    grid = Grid(np.full(shape, np.nan), np.zeros(shape, bool), head.texts, *places)
    grid.values[:rows, :columns], grid.is_number[:rows, :columns] = head.values, head.is_number
    grid.values[rows:, : values.shape[1]], grid.is_number[rows:, : values.shape[1]] = values, True
    return grid


def _commas_are_decimal(text: str, delimiter: str) -> bool:
    """Semicolons are used because commas are decimal. Otherwise 1,234 alone could be either."""
    return delimiter == ";" or bool(DECIMAL_COMMA.search(text))


def _cell_by_cell(path: Path, lines: list[str], numbers: list[int], delimiter: str) -> Grid:
    if delimiter == BLANKS:
        lines = [line.replace("\t", " ").strip(" ") for line in lines]
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    rows, starts, read = [], [], 0
    try:
        for cells in reader:
            rows.append(_read_row(cells))
            starts.append(numbers[read])
            if reader.line_num > read + 1 and "".join(lines[read : reader.line_num]).count('"') % 2:
                raise csv.Error("a quotation mark is not closed")
            read = reader.line_num
    except csv.Error as error:
        raise ValueError(f"Line {numbers[read]} of {path} cannot be read: {error}.") from None
    grid = Grid.from_rows(rows, starts)

    commas = {at: text for at, text in grid.texts.items() if WITH_COMMA.fullmatch(text)}
    if (
        commas
        and delimiter != BLANKS
        and _commas_are_decimal("\n".join(commas.values()), delimiter)
        # Beside decimal commas, 1.234 may be a thousand and more. Such a mixture stays text.
        and not any(map(WITH_POINT.search, lines))
    ):
        for place, text in commas.items():
            grid.values[place], grid.is_number[place] = float(text.replace(",", ".")), True
            del grid.texts[place]
    return grid


def _read_row(cells: list[str]) -> list[float | str]:
    row: list[float | str] = []
    for text in cells:
        try:
            row.append(text.strip() if "_" in text else float(text))  # 2024_01 is not a number.
        except ValueError:
            row.append(text.strip())
    return row
