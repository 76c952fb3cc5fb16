"""Pieces of Python text: expressions with their precedence, and lines with their source."""

import keyword
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

from nntoolbox.porting.kinds import Kind
from nntoolbox.porting.syntax import Place

WIDTH = 100
INDENT = "    "
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|lambda\b[^:]*:|\w+| [-+] |.""")
SUM = re.compile(r"[\w.]+ = ")  # What stands before a sum that can be put in brackets.


class Binding(IntEnum):
    """How tightly Python binds an expression, loosest first."""

    LAMBDA = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    BAR = 5
    AMPERSAND = 6
    SUM = 7
    PRODUCT = 8
    SIGN = 9
    POWER = 10
    ATOM = 11


@dataclass
class Code:
    """A Python expression.

    Attributes
    ----------
    constant : float or str, optional
        Its value, if that is known.
    shares : dict
        The variables whose memory it may share, and how many steps deep inside each it lies.
    literal : str
        A shorter spelling as Python lists, which the toolbox and the runtime read as well.
    """

    text: str
    kind: Kind = Kind.ANY
    binding: Binding = Binding.ATOM
    constant: float | str | None = None
    shares: Mapping[str, int] = field(default_factory=dict)
    literal: str = ""

    def within(self, binding: int) -> str:
        """The text, in brackets if it binds less tightly than `binding`."""
        return self.text if self.binding >= binding else f"({self.text})"

    @property
    def brief(self) -> str:
        """The shortest text that a toolbox or runtime function understands."""
        return self.literal or self.text

    @property
    def is_list(self) -> bool:
        """Whether it stands for any number of values, as ``c{:}`` does."""
        return self.text.startswith("*")


def listed(codes: Iterable[Code]) -> str:
    """The arguments of a toolbox or runtime function."""
    return ", ".join(code.brief for code in codes)


def attribute(owner: str, name: str) -> str:
    """``owner.name``, also for a name that Python reserves."""
    if name == "lambda":
        return f"{owner}.lambda_"
    return f"{owner}.{name}" if is_attribute(name) else f"getattr({owner}, {name!r})"


def is_attribute(name: object) -> bool:
    """Whether `name` can be written after a dot, and so be assigned to."""
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII)):
        return False
    return name == "lambda" or not keyword.iskeyword(name)


@dataclass
class Line:
    """A statement, a comment, both or neither. `last` is the last line of its source."""

    depth: int = 0
    text: str = ""
    place: Place | None = None
    last: int = 0
    comment: str | None = None

    def rendered(self) -> list[str]:
        """The text, broken into lines that fit if it can be."""
        indent = INDENT * self.depth
        lines = list(_broken(self.text, indent)) if self.text else []
        if self.comment is None:
            return lines or [""]
        visible = "".join(c if c.isprintable() else " " for c in self.comment).rstrip()
        comment = "#" + " " * (visible[:1] not in " %") + visible
        comment = comment.replace("#%", "# %%", 1) if visible[:1] == "%" else comment
        return [*lines[:-1], f"{lines[-1]}  {comment}"] if lines else [indent + comment]


def _broken(text: str, indent: str, *, inside: bool = False) -> Iterator[str]:
    """Break a long line: `inside` brackets between its terms, or else in its longest brackets."""
    if not len(indent + text) > WIDTH > 2 * len(indent):
        yield indent + text
        return
    terms, brackets = _cuts(text)
    if inside and len(terms) > 2:
        yield from _filled(text, terms, indent)
    elif brackets[-1] - brackets[0] > WIDTH // 4 and not (len(terms) > 2 and SUM.match(text)):
        yield indent + text[: brackets[0]]
        yield from _filled(text, brackets, indent + INDENT)
        yield indent + text[brackets[-1] :]
    elif len(terms) > 2 and (target := SUM.match(text)):
        yield f"{indent}{target[0]}("
        yield from _broken(text[target.end() :], indent + INDENT, inside=True)
        yield indent + ")"
    else:
        yield indent + text


def _filled(text: str, cuts: list[int], indent: str) -> Iterator[str]:
    """Put as many of the pieces between `cuts` on each line as fit, but a row on its own."""
    pieces = [text[start:stop].strip() for start, stop in pairwise(cuts)]
    are_rows = all(piece.startswith("[") for piece in pieces)
    line = ""
    for piece in pieces:
        if line and (are_rows or len(f"{indent}{line} {piece}") > WIDTH):
            yield from _broken(line, indent, inside=True)
            line = ""
        line = f"{line} {piece}".lstrip()
    yield from _broken(line, indent, inside=True)


def _cuts(text: str) -> tuple[list[int], list[int]]:
    """The ends of the terms of a sum, and those of the items in the longest outermost brackets."""
    terms, depth = [0], 0
    groups: list[list[int]] = []
    for token in TOKEN.finditer(text):
        if token[0] in "([":
            depth += 1
            groups += [[token.end()]] * (depth == 1)
        elif token[0] in ")]":
            depth -= 1
            groups[-1] += [token.start()] * (depth == 0)
        elif token[0] == "," and depth == 1:
            groups[-1].append(token.end())
        elif token[0] in (" + ", " - ") and not depth:
            terms.append(token.start())
    return [*terms, len(text)], max(groups, key=lambda cuts: cuts[-1] - cuts[0], default=[0])
