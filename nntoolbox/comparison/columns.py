"""Turn the columns of a spreadsheet into a network's inputs and targets."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.language.arrays import Matrix
from nntoolbox.language.messages import suggestion

MOST_CLASSES = 100
FEWEST_ROWS = 4  # With fewer, 15% of them is none.


class Problem(NamedTuple):
    """The data, with samples in columns, and how it was made from the table."""

    P: Matrix
    T: Matrix
    has_classes: bool
    inputs: list[str]  # The name of each row of P. That of a category is "column=category".
    targets: list[str]
    description: str


def read_problem(
    path: Path,
    names: list[str],
    given: list[Any],
    targets: Sequence[str],
    inputs: Sequence[str] | None,
    classes: bool,
) -> Problem:
    """Read the named columns. Text is categories, and a row with an empty cell is left out."""
    columns = [np.array([*map(_plain, c)]) if isinstance(c, list) else c for c in given]
    wanted = [_find(name, names, path) for name in targets]
    others = [j for j in range(len(names)) if j not in wanted]
    used = [_find(name, names, path) for name in inputs] if inputs else others
    if both := set(used) & set(wanted):
        raise ValueError(f"{names[both.pop()]!r} cannot be both an input and a target.")
    skipped = [] if inputs else [j for j in used if not _is_informative(columns[j])]
    counters = [] if inputs else [j for j in used if _counts_rows(j, names, columns[j])]
    used = [j for j in used if j not in skipped + counters]
    if not used:
        raise ValueError(f"{path} has no column to predict from, of numbers or of categories.")

    filled = {j: _is_filled(columns[j]) for j in used + wanted}
    complete = np.all(list(filled.values()), axis=0)
    gappy = ", ".join(names[j] for j, cells in filled.items() if not cells.all())
    if complete.sum() < FEWEST_ROWS:
        remedy = f" There are empty cells in {gappy}: choose others with --inputs." if gappy else ""
        raise ValueError(f"{path} has only {complete.sum()} complete row(s).{remedy}")

    classes = classes or any(_is_text(columns[j]) for j in wanted)
    if classes and len(wanted) > 1:
        raise ValueError("Classes must be in one column. Give --target a single name.")
    p_rows = [row for j in used for row in _rows(columns[j][complete], names[j])]
    t_rows = [row for j in wanted for row in _rows(columns[j][complete], names[j], classes)]
    p, t = (np.array([values for _, values in rows], float) for rows in (p_rows, t_rows))
    if not np.ptp(t, axis=1).all():
        raise ValueError("A target is the same in every row, so there is nothing to learn.")

    def listed(chosen: Sequence[int]) -> str:
        return ", ".join(names[j] for j in chosen)

    lines = [f"Samples: {complete.sum()}", f"Inputs: {listed(used)}", f"Target: {listed(wanted)}"]
    if classes:  # With their sizes, so that a misspelt one stands out.
        sizes = Counter(columns[wanted[0]][complete].tolist())
        lines.append("Classes: " + ", ".join(f"{_spelt(kind)} ({n})" for kind, n in sizes.items()))
    if gappy:
        lines.append(f"Left out: {(~complete).sum()} row(s) with an empty cell in {gappy}")
    if skipped:
        lines.append(f"Left out: {listed(skipped)} (constant, or text that seldom repeats)")
    if counters:
        lines.append(f"Left out: column {counters[0] + 1} (it has no name, and numbers the rows)")
    p_names, t_names = ([name for name, _ in rows] for rows in (p_rows, t_rows))
    return Problem(p, t, classes, p_names, t_names, "\n".join(lines))


def _find(name: str, names: list[str], path: Path) -> int:
    found = [j for j, known in enumerate(names) if known == name]
    found = found or [j for j, known in enumerate(names) if _plain(known) == _plain(name)]
    if len(found) > 1:
        raise ValueError(f"{path} has {len(found)} columns named {name!r}. Rename all but one.")
    if not found:
        hint = suggestion(name, names) or f" It has: {', '.join(names)}."
        raise ValueError(f"{path} has no column {name!r}.{hint}")
    return found[0]


def _plain(text: str) -> str:
    """One spelling for text that people would read as the same."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def _spelt(category: str | float) -> str:
    return category if isinstance(category, str) else f"{category:.15g}"


def _is_text(column: Any) -> bool:
    return column.dtype.kind == "U"


def _is_filled(column: Any) -> Any:
    return column != "" if _is_text(column) else ~np.isnan(column)


def _counts_rows(j: int, names: list[str], column: Any) -> bool:
    """The index that pandas and R write first. The rows may have been shuffled or filtered."""
    has_names = any(name != str(number) for number, name in enumerate(names, 1))
    unnamed = names[j].startswith("Unnamed: ") or (has_names and j == 0 and names[j] == "1")
    if not unnamed or _is_text(column):
        return False
    # Tables that were joined count from 0 again.
    return not (column % 1).any() and (
        len(set(column)) == len(column) or np.median(np.diff(column)) == 1
    )


def _is_informative(column: Any) -> bool:
    """Names, dates and remarks are no categories."""
    values = column[_is_filled(column)]
    most = min(MOST_CLASSES, len(column) // 2) if _is_text(column) else len(column)
    return 1 < len(np.unique(values)) <= most


def _rows(column: Any, name: str, classes: bool = False) -> list[tuple[str, Any]]:
    """One named row of numbers, or one of 0 and 1 for each category in order of appearance."""
    if not (classes or _is_text(column)):
        if np.isinf(column).any():
            raise ValueError(f"The column {name!r} has an infinite value. Correct or remove it.")
        return [(name, column)]
    kinds = list(Counter(column.tolist()))
    if len(kinds) > MOST_CLASSES:
        raise ValueError(
            f"The column {name!r} has {len(kinds)} different values, "
            f"but there can be at most {MOST_CLASSES} categories."
        )
    return [(f"{name}={_spelt(kind)}", column == kind) for kind in kinds]
