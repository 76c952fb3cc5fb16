"""The text of a label, from MATLAB's TeX or LaTeX to what matplotlib can typeset."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from nntoolbox.language.indexing import as_array
from nntoolbox.language.messages import warn
from nntoolbox.matlab.conversions import flat, is_text, text_rows
from nntoolbox.matlab.formatting import num2str

GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
SYMBOLS = {
    "circ": "°", "pm": "±", "times": "×", "div": "÷", "cdot": "·", "leq": "≤", "geq": "≥",
    "neq": "≠", "approx": "≈", "sim": "∼", "equiv": "≡", "propto": "∝", "infty": "∞",
    "partial": "∂", "nabla": "∇", "int": "∫", "surd": "√", "in": "∈", "bullet": "•",
    "leftarrow": "←", "rightarrow": "→", "uparrow": "↑", "downarrow": "↓", "Rightarrow": "⇒",
    "leftrightarrow": "↔", "ldots": "…", "prime": "′", "mid": "|", "langle": "⟨", "rangle": "⟩",
} | {letter: letter for letter in "\\{}_^"}  # fmt: skip
SYMBOLS |= {
    name: unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('MBD', 'MD')}")
    for case, names in (("SMALL", GREEK), ("CAPITAL", GREEK.title()))
    for name in names.split()
}
PLAIN = "mathdefault"
FONTS = {r"\it": "mathit", r"\sl": "mathit", r"\bf": "mathbf", r"\rm": PLAIN}
SETTING = re.compile(r"\\(?:fontsize|fontname|color)(?:\[rgb\])?\{[^}]*\}")
COMMANDS = sorted([*FONTS, *("\\" + name for name in SYMBOLS)], key=len, reverse=True)
TOKEN = re.compile("|".join([*map(re.escape, COMMANDS), "."]))
ESCAPES = {"\\": r"\backslash ", "'": "′"} | {letter: "\\" + letter for letter in " #$%_{}"}


def lines_of(value: Any) -> list[str]:
    """The lines of a label, which may be text, a cell, or numbers."""
    if is_text(value):
        return text_rows(value) or [""]
    if as_array(value).dtype == object:
        return [line for item in as_array(value).ravel(order="F") for line in lines_of(item)]
    return [num2str(number) for number in flat(value).tolist()] or [""]


def typeset(value: Any, interpreter: str = "tex") -> str:
    """A label for matplotlib. As in MATLAB, a line that cannot be read is shown as typed."""
    lines = "\n".join(lines_of(value))
    if interpreter == "tex":
        lines = SETTING.sub("", lines).replace(r"\newline", "\n")
    return "\n".join(_line(line, interpreter) for line in lines.split("\n"))


def _line(line: str, interpreter: str) -> str:
    from matplotlib.mathtext import MathTextParser

    as_typed = line.replace("$", r"\$")
    if interpreter == "none":
        return as_typed
    try:
        if interpreter == "latex":
            made = _from_latex(line)
        else:
            made = _group(iter([*TOKEN.findall(line), ""]), PLAIN, end="", in_math=False)
        if "$" in made.replace(r"\$", ""):
            # Only the grammar is tried here. A font for other letters is found when it is drawn.
            MathTextParser("path").parse(re.sub("[^ -~]", "0", made))
    except (ValueError, RecursionError):
        if interpreter == "latex":
            warn(f"The LaTeX in {line!r} cannot be typeset here, and is shown as typed.")
        return as_typed
    return made


def _from_latex(line: str) -> str:
    """Mathematics stays, between single dollars. The text around it loses its commands."""
    parts = re.split(r"(?<!\\)\$\$?|\\[()]", line)
    for k in range(0, len(parts), 2):
        text = re.sub(r"\\text(?:bf|it|rm)\{([^{}]*)\}", r"\1", parts[k])
        parts[k] = re.sub(r"\\([%&#_])", r"\1", text)
    return "$".join(parts)


def _group(tokens: Iterator[str], font: str, end: str, *, in_math: bool) -> str:
    """Translate up to the token `end`. A change of font lasts as long as its group."""
    made = previous = ""
    while (token := next(tokens, "")) != end:
        if token in FONTS:
            font = FONTS[token]
        elif token in ("_", "^"):
            script = f"{token}{{{_item(next(tokens, ''), tokens, font, in_math=True)}}}"
            if in_math:
                made += "{}" + script
            elif {previous, token} == {"_", "^"}:  # One stands over the other.
                made, token = f"{made[:-1]}{script}$", ""
            else:
                made += f"${script}$"
        else:
            made += _item(token, tokens, font, in_math=in_math)
        previous = token
    return made


def _item(token: str, tokens: Iterator[str], font: str, *, in_math: bool) -> str:
    """Translate one letter, or the group that it opens."""
    if token == "{":
        return _group(tokens, font, end="}", in_math=in_math)
    if token in ("", "}", "\\"):
        raise ValueError("The braces do not match, or a command is unknown.")
    letter = SYMBOLS.get(token[1:], token)
    if not in_math and (font == PLAIN or not letter.isalnum()):
        return letter.replace("$", r"\$")
    # The inner braces keep a sign from being spaced as an operator.
    math = rf"\{font}{{{{{ESCAPES.get(letter, letter)}}}}}"
    return math if in_math else f"${math}$"
