"""Find where the data of a table starts and ends, and speak up wherever that is in doubt."""

import re
from pathlib import Path

import numpy as np

from nntoolbox.files.grids import LOOKS_NUMERIC, MISSING, Grid, Mask, bounds
from nntoolbox.files.layout import NAME_HEADINGS
from nntoolbox.files.paths import WORKBOOKS
from nntoolbox.language.messages import warn

FAULT = re.compile(r"#[A-Z/0]+[!?]")  # As a spreadsheet shows one: #DIV/0!
# A number with one wrong key: l.5, 2.5x, 1O, l00. Not O3, x1 or PM2.5, which are names.
MISTYPED = re.compile(
    r"[-+]?(?:\w?\d*\.+\d+\.?|\d+\.\w?\d*\w?|\d[\dlIoO]+|[lIoO]\d\d+)", flags=re.ASCII
)
YEARS = 1900, 2100


def split_headings(grid: Grid, path: Path, headerlines: int | None = None) -> tuple[Grid, Grid]:
    """The titles and the header, and the data below them, in which no column mixes in text."""
    grid = _without_footer(grid, path)
    if headerlines is None:
        count = _count_headings(grid, path)
    else:
        count = int((grid.lines <= headerlines).sum())
    head, body = grid.part(slice(count)), grid.part(slice(count, None))
    numeric = body.numeric_columns
    for (i, j), text in list(body.texts.items()):
        if numeric[j] and (text.lower() in MISSING or FAULT.fullmatch(text)):
            body.is_number[i, j] = True
            del body.texts[i, j]
        elif numeric[j] or LOOKS_NUMERIC.fullmatch(text):
            raise not_a_number(body, path, (i, j))
    if not numeric.any():
        sheet = " Are they on another sheet?" if path.suffix.lower() in WORKBOOKS else ""
        raise ValueError(f"{path} has no numbers in the rows and columns that were read.{sheet}")
    if headerlines is None:
        check_first_row(body, path)
    check_empty_rows(body, path)
    return head, body


def header_row(head: Grid, body: Grid) -> int | None:
    """The fullest of the headings: a title has one cell, and units come after the header."""
    cells, width = head.is_filled[:, : body.widths.max()].sum(axis=1), body.is_filled.any(0).sum()
    if not len(cells):
        return None
    row = int(cells.argmax()) if cells.max() > 1 else len(cells) - 1
    return row if 2 * cells[row] >= width else None


def used_columns(head: Grid, body: Grid) -> slice:
    """From the first column to the last that has data or, if its cells are empty, a heading."""
    used = np.logical_or.reduce(body.is_filled, axis=0)
    if (header := header_row(head, body)) is not None:
        used |= head.is_filled[header] & (np.arange(len(used)) < body.widths.max())
    return bounds(used[None])[1]


def not_a_number(grid: Grid, path: Path, place: tuple[int, int]) -> ValueError:
    """The error for the text at `place`, with the remedy that fits it."""
    text = grid.texts[place]
    if LOOKS_NUMERIC.fullmatch(text) and path.suffix.lower() in WORKBOOKS:
        advice = "The cell is stored as text. Convert such cells to numbers in the workbook."
    elif LOOKS_NUMERIC.fullmatch(text):
        advice = "Write plain numbers such as 1234.5, with one kind of delimiter between them."
    elif grid.numeric_columns[place[1]]:
        advice = "Correct or remove it."
    else:
        advice = "To read a table with columns of text, use xlsread."
    if not place[0]:
        advice += f" Or is that line a heading? {NAME_HEADINGS}"
    line = grid.lines[place[0]]
    return ValueError(f"Line {line} of {path} has {text[:40]!r} where a number belongs. {advice}")


def _without_footer(grid: Grid, path: Path) -> Grid:
    """Stop, as MATLAB's importdata does, where words follow the last row of numbers."""
    end, numeric = bounds(grid.is_number)[0].stop, grid.numeric_columns
    notes = [(i, text) for (i, j), text in grid.texts.items() if i >= end and numeric[j]]
    if notes and not any(stands_for_number(text) for _, text in notes):
        i, text = min(notes)
        warn(
            f"{path} was read only up to line {grid.lines[i]}, which has {text[:40]!r} and no "
            "number."
        )
        grid = grid.part(slice(i))
    return grid.part(slice(bounds(grid.is_filled)[0].stop))


def stands_for_number(text: str) -> bool:
    """Whether `text` is a missing, failed, formatted or mistyped number, and so no heading."""
    forms = LOOKS_NUMERIC, FAULT, MISTYPED
    return text.lower() in MISSING or any(form.fullmatch(text) for form in forms)


def _count_headings(grid: Grid, path: Path) -> int:
    """The rows at the top that have words where the data has numbers, and the titles over them."""
    last = bounds(grid.is_number)[0].stop - 1
    numeric = grid.part(slice((last + 1) // 2, None)).numeric_columns
    count, has_header, doubt = 0, False, ""
    for i in range(last):
        texts = {j: grid.texts[i, j] for j in range(len(numeric)) if (i, j) in grid.texts}
        words = [j for j, text in texts.items() if numeric[j] and not stands_for_number(text)]
        numbers = grid.is_number[i].sum()
        if numbers and words and grid.widths[i] != grid.widths[last] and not has_header:
            doubt = "" if 0 in words else "has both words and numbers"  # A title: Results of run 2
        elif numbers:
            if has_header or len(words) <= numbers:
                break
            has_header, doubt = True, "has both words and numbers"
        elif words or _has_no_units(texts, numeric):
            has_header, doubt = has_header or len(texts) >= max(numeric.sum(), 2), ""
        elif not texts:
            doubt = "is empty" if has_header else doubt
        elif list(texts) == [0] and not numeric[0] and not has_header:
            doubt = "has a name and no number"
        else:
            break
        count = i + 1
    if doubt:
        line = grid.lines[count - 1]
        warn(f"Line {line} of {path} {doubt}, and was taken for a heading. {NAME_HEADINGS}")
    return count


def _has_no_units(texts: dict[int, str], numeric: Mask) -> bool:
    return len(texts) > 1 and {texts.get(j) for j in np.flatnonzero(numeric).tolist()} == {"-"}


@np.errstate(all="ignore")
def check_first_row(body: Grid, path: Path) -> None:
    """Headings may be numbers themselves: years, wavelengths, or pandas' 0, 1, 2."""
    if len(body.values) < 3:
        return
    known = np.isfinite(body.values[0])
    top, below = body.values[0, known], body.values[1:1000, known]
    steps = np.diff(top)
    if len(top) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return
    low, high = np.fmin.reduce(below), np.fmax.reduce(below)
    whole, even = not (top % 1).any(), np.allclose(steps, steps[0], rtol=1e-3, atol=0)
    if (
        ((np.maximum(low - top, top - high) > 10 * (high - low)) & (high > low)).all()
        or (whole and YEARS[0] <= top.min() <= top.max() <= YEARS[1] and _beside(below, *YEARS))
        or (even and len(top) > 4 and not np.allclose(np.diff(below[0], 2), 0))
        or (even and whole and len(top) > 2 and (below % 1 > 0).any(axis=0).all())
        or (not body.is_filled[0, 0] and body.is_filled[1:, 0].all() and even and whole)
    ):
        shown = ", ".join(f"{number:g}" for number in top[:3]) + (", ..." if len(top) > 3 else "")
        warn(
            f"Line {body.lines[0]} of {path} was read as data, but {shown} may be headings. "
            + NAME_HEADINGS
        )


def _beside(values: np.ndarray, low: float, high: float) -> bool:
    return bool(((values < low) | (values > high)).any(axis=0).all())


def check_empty_rows(body: Grid, path: Path) -> None:
    """A row of empty cells may be a missing sample, or only a space between two blocks."""
    if (empty := np.flatnonzero(~body.is_filled.any(axis=1))).size:
        warn(
            f"Line {body.lines[empty[0]]} of {path} has only empty cells, and keeps its place as a "
            "row. If it is only there for spacing, delete it."
        )
    # A spreadsheet writes an empty cell of a lone column as an empty line.
    gaps = [line for line in body.skipped if body.lines[0] < line < body.lines[-1]]
    if gaps and body.values.shape[1] == 1 and len(gaps) != len(body.lines) - 1:
        warn(
            f"Line {gaps[0]} of {path} is empty, and was left out. If it stands for a missing "
            "number, write NaN there."
        )
