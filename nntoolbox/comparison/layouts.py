"""The table of a comparison as people read it: in a terminal, HTML, Markdown and LaTeX."""

import math
import re
import textwrap
from html import escape
from typing import Any, NamedTuple

LATEX = {symbol: "\\" + symbol for symbol in "&%$#_{}"} | {
    symbol: f"${symbol}$" for symbol in "<>|"
}
LATEX |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


class Sheet(NamedTuple):
    """Rows of text, the first of them the header, and a note that says how to read them."""

    rows: list[list[str]]
    note: str


def sheet(table: Any, runs: Any, measure: str, goals: set[float]) -> Sheet:
    """Round the figures of `Comparison.table`, and explain them."""
    unit, scale = ("ms", 1e3) if table.time_spent.max() < 1 else ("s", 1)
    columns = {"Algorithm": list(table.index)}
    if any(goals):
        columns["Reached"] = [f"{row.reached}/{row.runs}" for row in table.itertuples()]
    columns[f"Time ({unit})"] = _spreads(table, "time", scale)
    columns["Epochs"], columns["Mflops"] = _spreads(table, "epochs"), _spreads(table, "mflops")
    judged = [pair for pair in (("tperf", "Test"), ("vperf", "Validation")) if pair[0] in table]
    if judged:  # The spread is shown for the error that matters most.
        columns[f"Training {measure}"] = [_number(value) for value in table.perf]
    column, name = judged[0] if judged else ("perf", "Training")
    columns[f"{name} {measure}"] = _spreads(table, column)

    count = runs.run.max()
    note = f"Median [quartiles] of {count} runs." if count > 1 else "One run."
    if any(goals):
        goal = f"{measure} {max(goals):g}" if len(goals) == 1 else "each algorithm's goal"
        note += f" Time, epochs and Mflops are the cost of reaching {goal}."
        if (table.reached < table.runs).any():
            note += " A run that missed it counts as infinite."
    if (table.time == math.inf).any():
        note += " Where the median is infinite, > gives the median that was spent."
    for name, stops in runs[runs.failed].groupby("algorithm", sort=False).stop:
        reason = " ".join(stops.iloc[0].split()).removesuffix(".")
        note += f" {name} failed in {len(stops)} run(s): {reason}."
    return Sheet([list(columns), *map(list, zip(*columns.values(), strict=True))], note)


def text(sheet: Sheet) -> str:
    """Columns padded with spaces."""
    lines = ["  ".join(row).rstrip() for row in _padded(sheet.rows)]
    return "\n".join([*lines, "", textwrap.fill(sheet.note, max(map(len, lines)))])


def html(sheet: Sheet) -> str:
    """For a notebook."""
    header, *body = ([escape(cell) for cell in row] for row in sheet.rows)
    rows = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in body)
    head = f"<thead><tr><th>{'</th><th>'.join(header)}</th></tr></thead>"
    return f"<table>{head}<tbody>{rows}</tbody></table><p>{escape(sheet.note)}</p>"


def markdown(sheet: Sheet) -> str:
    """A pipe table, with the note under it."""

    def plain(cell: str) -> str:
        return re.sub(r"[\\`*_|<&$~]|(?<=\])\(", r"\\\g<0>", cell)

    header, *body = _padded([[plain(cell) for cell in row] for row in sheet.rows])
    rows = [header, ["-" * len(cell) for cell in header], *body]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows) + f"\n{plain(sheet.note)}\n"


def latex(sheet: Sheet) -> str:
    """A floating table, with the note as its caption."""
    plain = str.maketrans(LATEX)
    rows = _padded([[cell.translate(plain) for cell in row] for row in sheet.rows])
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    lines = [r"\begin{table}", r"\centering\footnotesize"]
    lines.append(rf"\caption{{{sheet.note.translate(plain)}}}")
    lines += rf"\begin{{tabular}}{{{'l' * len(rows[0])}}}", r"\hline", header, r"\hline", *body
    return "\n".join([*lines, r"\hline", r"\end{tabular}", r"\end{table}", ""])


def inert(name: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return f"'{name}" if name.startswith(tuple("=+-@\t\r")) else name


def _padded(rows: list[list[str]]) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [[cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in rows]


def _spreads(table: Any, name: str, scale: float = 1) -> list[str]:
    cells = []
    for _, row in table.iterrows():
        low, middle, high = (_number(scale * row[name + end]) for end in ("_q1", "", "_q3"))
        spent = scale * row.get(f"{name}_spent", math.nan)
        if math.isfinite(row[name]):
            cells.append(middle if row.runs == 1 else f"{middle} [{low}, {high}]")
        else:
            cells.append("-" if math.isnan(spent) else f"> {_number(spent)}")
    return cells


def _number(value: float) -> str:
    """Three digits, or all those before the point."""
    digits = f"{value:.0f}" if 100 <= value < 1e7 else f"{value:.3g}"
    return digits.replace("e-0", "e-").replace("inf", "Inf").replace("nan", "-")
