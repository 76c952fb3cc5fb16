"""Put a file's comments and blank lines back among its translated statements.

Python's `ast` has no comments. Each is held by a statement that is only a name, whose text
`ast.unparse` writes as it is.
"""

import ast
import re
import textwrap
from typing import Any

from nntoolbox.porting.syntax import File

BESIDE = "\0"  # Starts a comment that belongs at the end of the line before.


def verbatim(text: str) -> ast.stmt:
    """A line that is written as it is."""
    return ast.Expr(ast.Name(text, ast.Load()))


def joined(source: str) -> str:
    """Move each comment that stood beside a statement back there."""
    return re.sub(rf"\n *{BESIDE}", "  ", source)


def _visible(remark: str) -> str:
    return "".join(c if c.isprintable() else " " for c in remark).rstrip()


def _comment(remark: str | None) -> str:
    if remark is None:
        return ""
    text = _visible(remark)
    if re.match(r"%(\s|$)", text):  # A section, which editors for Python know too.
        return f"# %{text}"
    return f"#{text}" if text[:1] in ("", " ") else f"# {text}"


class Remarks:
    """The remarks of one file that have not been written yet, from line `next` on."""

    def __init__(self, file: File, first: int = 1) -> None:
        self.file, self.next = file, first
        self.moved: set[int] = set()  # The lines of nested functions.

    def through(self, last: int) -> list[ast.stmt]:
        """Those down to line `last`, each on a line of its own."""
        lines, self.next = range(self.next, last + 1), max(self.next, last + 1)
        return [
            verbatim(_comment(self.file.remarks[n]))
            for n in lines
            if n in self.file.remarks and n not in self.moved
        ]

    def help_text(self) -> str:
        """The comment that starts here, which MATLAB's ``help`` would show."""
        lines = []
        while (
            self.next <= len(self.file.lines)
            and self.file.lines[self.next - 1].lstrip().startswith("%")
            and self.file.remarks.get(self.next) is not None
        ):
            remark = _visible(self.file.remarks[self.next] or "")
            if remark.startswith("%") and remark.strip("%"):
                break
            lines.append(remark.lstrip("%"))
            self.next += 1
        first, _, rest = "\n".join(lines).strip().partition("\n")
        return f"{first}\n\n{textwrap.dedent(rest).strip()}\n" if rest.strip() else first

    def among(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """A block with its remarks, and with those of the blocks inside it."""
        lines: list[ast.stmt] = []
        for node in statements:
            if hasattr(node, "ends_at"):  # It only marks where a block ends.
                lines += self.through(node.ends_at)
                continue
            if last := vars(node).pop("moved_from", 0):
                lines += Remarks(self.file, node.lineno).among([node])
                self.moved.update(range(node.lineno, last + 1))
                continue
            lines += self.through(node.lineno - 1)
            said = [each for each in self.through(getattr(node, "last", 0)) if _text(each)]
            beside = [verbatim(BESIDE + _text(each)) for each in said[-1:]]
            lines += said[:-1]
            if script := getattr(node, "script", None):
                lines += self._included(node, script)
            elif hasattr(node, "body"):
                self._inside(node, beside)
                lines.append(node)
            else:
                lines += [node, *beside]
        return lines

    def _inside(self, node: Any, beside: list[ast.stmt]) -> None:
        help_text = (
            self.help_text() if isinstance(node, ast.FunctionDef) and hasattr(node, "file") else ""
        )
        opening = [ast.Expr(ast.Constant(help_text))] if help_text else beside
        node.body = [*opening, *with_pass(self.among(node.body))]
        for handler in getattr(node, "handlers", ()):
            handler.body = self.among(handler.body)
        if orelse := getattr(node, "orelse", None):
            node.orelse = with_pass(self.among(orelse))

    def _included(self, node: Any, script: File) -> list[ast.stmt]:
        name = _visible(script.path.name)
        node.body = with_pass(Remarks(script).among(node.body))
        return [
            verbatim(f"# From {name}:"),
            *([node] if node.returns else node.body),
            verbatim(f"# End of {name}."),
        ]


def with_pass(lines: list[ast.stmt]) -> list[ast.stmt]:
    """A block of nothing but remarks needs a statement."""
    is_empty = all(
        _text(each) is not None and (_text(each) or "#")[0] in "#" + BESIDE for each in lines
    )
    return [*lines, ast.Pass()] if is_empty else lines


def _text(node: ast.stmt) -> Any:
    return (
        node.value.id
        if isinstance(node, ast.Expr)
        and isinstance(node.value, ast.Name)
        and not hasattr(node, "lineno")
        else None
    )
