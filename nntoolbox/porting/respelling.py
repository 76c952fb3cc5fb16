"""Take the comments out of a file, and respell what tree-sitter-matlab's lexer misreads."""

import re

from nntoolbox.porting.syntax import File, Place, PortError

DEEPEST_BRACKETS = 32  # MATLAB's own limit.
END = "end__"  # `end` inside brackets, where the grammar takes it for the end of a block.
CLOSERS = r"(?:end(?:if|for|while|switch|function)?|else|elseif|case|otherwise|catch)\b"

# A quote starts a string unless it directly follows a value, which it then transposes.
LEXEME = re.compile(
    rf"""(?P<block>^[ \t]*%[{{}}][ \t]*$) | (?P<comment>%.*) | \.\.\.(?P<continued>.*)
      | (?<![\w)\]}}.'"])'(?:[^'\n]|'')*+' | "(?:[^"\n]|"")*+"
      | (?P<open>[(\[{{]) | (?P<close>[)\]}}]) | (?P<keyword>(?<![\w.]){CLOSERS})
      | (?P<gap>(?<![ \t])[ \t]++(?=[,;]|'[^'\n]*$) | (?<=~)[ \t]++(?=[\w(]))
      | (?P<point>(?<![\w.])\d++\.(?=[*/\\^']))""",
    re.MULTILINE | re.VERBOSE,
)
# What may stand before a keyword that closes a block, with only a blank between: x = f(1) end
BEFORE_CLOSER = re.compile(
    r"(?:[)\]}']|\b(?:end|break|continue|return)|[-+*/=<>;,] *[\w.]+)[ \t]*\Z"
)


def prepared(file: File) -> str:
    """The text for the grammar, line for line. Comments go to `file.remarks`.

    The grammar takes the point of ``1./a`` as part of the number, fails on ``x([1 end])``,
    ``[~ a]``, ``a ';`` and ``end end``, and takes the rest of ``clc , x = 1`` for arguments.
    """
    text = "\n".join(file.lines) + "\n"
    pieces = []
    line, done, depth = 1, 0, 0
    while match := LEXEME.search(text, done):
        line += text.count("\n", done, match.start())
        kind, piece = match.lastgroup, match[0]
        pieces.append(text[done : match.start()])
        done = match.end()
        if kind == "block" and "{" in piece:
            last = _take_block(file, line)
            done += sum(len(skipped) + 1 for skipped in file.lines[line:last])
            piece, line = "%\n" * (last - line) + "%", last
        elif kind in ("block", "comment"):
            file.remarks[line], piece = piece.lstrip()[1:], "%"
        elif kind == "continued":
            if match[kind].strip():
                file.remarks[line] = " " + match[kind].strip().removeprefix("%").lstrip()
            piece = " ..."
        elif kind == "gap":
            piece = ""
        elif kind == "point":
            piece += "0."
        elif kind == "keyword" and depth:
            piece = END if piece == "end" else piece
        elif kind == "keyword":
            piece = "end" if piece.startswith("end") else piece  # Octave's endif and its kin.
            if BEFORE_CLOSER.search(text, max(done - 80, 0), match.start()):
                piece = f",{piece}"
        depth = max(depth + (kind == "open") - (kind == "close"), 0)
        if depth > DEEPEST_BRACKETS:
            cause = f"Brackets are nested over {DEEPEST_BRACKETS} deep, or are not closed."
            raise PortError([(Place(file.path, line), cause)])
        pieces.append(piece)
    return "".join(pieces) + text[done:]


def _take_block(file: File, first: int) -> int:
    """Keep the lines of a ``%{`` comment, which may hold others, and give the last one."""
    depth = 0
    for line in range(first, len(file.lines) + 1):
        remark = file.lines[line - 1].strip()
        depth += {"%{": 1, "%}": -1}.get(remark, 0)
        file.remarks[line] = "" if remark in ("%{", "%}") else f" {remark}"
        if not depth:
            break
    return line
