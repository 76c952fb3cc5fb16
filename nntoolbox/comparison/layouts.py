"""A table as people read it: in a terminal, HTML, Markdown, LaTeX and CSV."""

import os
import re
import textwrap
import unicodedata
from html import escape
from typing import Any, NamedTuple, TypeAlias

from nntoolbox.files.paths import replacing, target_file

File: TypeAlias = str | os.PathLike[str] | None

LATEX = {symbol: "\\" + symbol for symbol in "&%$#_{}"}
LATEX |= {symbol: f"${symbol}$" for symbol in "<>|"} | {"±": r"$\pm$"}
LATEX |= {symbol: f"$_{digit}$" for digit, symbol in enumerate("₀₁₂₃₄₅₆₇₈₉")}
LATEX |= {symbol: f"$^{digit}$" for digit, symbol in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
LATEX |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
# pdfLaTeX has Greek only as mathematics, and only the letters that are unlike Latin ones.
for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ":
    command = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    LATEX[letter] = f"$\\{command.lower() if letter.islower() else command.title()}$"
LINE = 76  # The characters that fit across an article's page in small type.


class Sheet(NamedTuple):
    """Rows of text, the first of them the header, and a note that says how to read them."""

    rows: list[list[str]]
    note: str

    @classmethod
    def of(cls, columns: dict[str, list[str]], note: str) -> "Sheet":
        """The sheet with these headings and columns. A line break would end a row, and so goes."""
        rows = [list(columns), *zip(*columns.values(), strict=True)]
        cells = [[" ".join(cell.split()) for cell in row] for row in rows]
        return cls(cells, " ".join(note.split()))


class Tabulated:
    """A result that prints as its `table`, rounded and explained by `_sheet`."""

    table: Any

    def _sheet(self) -> Sheet:
        raise NotImplementedError

    def __repr__(self) -> str:
        return text(self._sheet())

    def _repr_html_(self) -> str:
        return html(self._sheet())

    def to_markdown(self, path: File = None) -> str:
        """The printed table as Markdown, which is also written to `path` if that is given."""
        return _written(markdown(self._sheet()), path)

    def to_latex(self, path: File = None) -> str:
        """The printed table as a LaTeX ``table`` that needs no package. See `to_markdown`."""
        return _written(latex(self._sheet()), path)

    def to_csv(self, path: File = None) -> str:
        """Every column of `table` in full precision. See `to_markdown`."""
        return _written(self.table.rename(index=inert).to_csv(lineterminator="\n"), path)


def labels(table: Any) -> dict[str, list[str]]:
    """The columns of a sheet that show a table's index."""
    index = table.index
    return {name.capitalize(): list(index.get_level_values(name)) for name in index.names}


def number(value: float, digits: int = 3, zeros: bool = False) -> str:
    """So many digits, with or without trailing `zeros`, or all those before the point."""
    is_whole = 10 ** (digits - 1) - 0.05 <= value < 1e7
    shown = f"{value:.0f}" if is_whole else f"{value:{'#' * zeros}.{digits}g}"
    return shown.replace("e-0", "e-").replace("inf", "Inf").replace("nan", "-")


def score(name: str, value: float, digits: int) -> str:
    """A score in the targets' units to so many `digits`, and a share to so many decimals."""
    if name in ("RMSE", "MAE", "MAPE") or not abs(value) < 10:
        return number(value, digits, zeros=True)
    return f"{value:.{digits}f}"


def text(sheet: Sheet) -> str:
    """Columns padded with spaces. Our own signs are in ASCII, which any terminal can print."""
    plain = str.maketrans({"²": "2", "±": "+/-"})
    rows = _padded([[cell.translate(plain) for cell in row] for row in sheet.rows])
    lines = ["  ".join(row).rstrip() for row in rows]
    return "\n".join(
        [*lines, "", textwrap.fill(sheet.note.translate(plain), max(60, *map(len, lines)))]
    )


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
    """A floating table, with the note as its caption. One that is too wide is made narrower."""
    plain, rows, size = str.maketrans(LATEX), sheet.rows, r"\footnotesize"
    if _width(rows) > LINE:
        rows = [line for row in rows for line in _spreads_below(row)]
    if _width(rows) > LINE:
        size = r"\scriptsize\setlength{\tabcolsep}{3pt}"
    rows = _padded([[cell.translate(plain) for cell in row] for row in rows])
    # After the line break of the row above, a bracket or a star would be read as its option.
    header, *body = (re.sub(r"^(?=\s*[\[*])", "{}", " & ".join(row)) + r" \\" for row in rows)
    lines = [r"\begin{table}", rf"\centering{size}", rf"\caption{{{sheet.note.translate(plain)}}}"]
    lines.append(r"\smallskip")
    lines += rf"\begin{{tabular}}{{{'l' * len(rows[0])}}}", r"\hline", header, r"\hline", *body
    return "\n".join([*lines, r"\hline", r"\end{tabular}", r"\end{table}", ""])


def _width(rows: list[list[str]]) -> int:
    return len("   ".join(_padded(rows)[0]))


def _spreads_below(row: list[str]) -> list[list[str]]:
    parts = [re.split(r" (?=\[\S+, \S+\]$|± \S+$)", cell) for cell in row]
    below = ["".join(part[1:]) for part in parts]
    return [[part[0] for part in parts], below] if any(below) else [row]


def inert(name: str) -> str:
    """A cell that no spreadsheet takes for a formula."""
    return f"'{name}" if name.startswith(tuple("=+-@\t\r")) else name


def _padded(rows: list[list[str]]) -> list[list[str]]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [[cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in rows]


def _written(text: str, path: File) -> str:
    if path is not None:
        with replacing(target_file(path)) as file:
            file.write(text.encode())
    return text
