"""Read a .m file into a syntax tree, with tree-sitter-matlab."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nntoolbox.files.text import decode
from nntoolbox.porting import syntax
from nntoolbox.porting.precedence import Token, grouped
from nntoolbox.porting.syntax import Expression, Place, PortError, RefusalError, Statement

LARGEST_FILE = 4 * 2**20
DEEPEST_BRACKETS = 32  # MATLAB's own limit.

# A quote starts a string unless it directly follows a value, which it then transposes.
LEXEME = re.compile(
    r"""(?P<block>^[ \t]*%[{}][ \t]*$) | (?P<comment>%.*) | \.\.\.(?P<continued>.*)
      | (?<![\w)\]}.'"])'(?:[^'\n]|'')*+' | "(?:[^"\n]|"")*+"
      | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<end>(?<![\w.])end\b)
      | (?P<gap>(?<![ \t])[ \t]++(?=[,;]|'[^'\n]*$) | (?<=~)[ \t]++(?=[\w(]))
      | (?P<point>(?<![\w.])\d++\.(?=[*/\\^']))""",
    re.MULTILINE | re.VERBOSE,
)
OPERATIONS = (
    "binary_operator",
    "boolean_operator",
    "comparison_operator",
    "unary_operator",
    "not_operator",
    "postfix_operator",
    "range",
    "_expression",  # What the grammar wraps an argument in, if it starts with ~ or has && or ||.
)
COMPOUNDS = ("if", "while", "for", "switch", "try")
KEYWORDS = ("break", "continue", "return", "global", "persistent")
Node = Any  # tree_sitter.Node, which is imported only when a file is parsed.


def read(path: Path, encoding: str | None = None) -> syntax.File:
    """Parse the file at `path`. Without an `encoding`, chardet names it."""
    if path.stat().st_size > LARGEST_FILE:
        advice = f"The file is over {LARGEST_FILE >> 20} MiB. Keep data in a file, and load it."
        raise PortError([(Place(path, 1), advice)])
    decoded = decode(path, encoding)
    file = parse(decoded.text, path)
    if not all(match.lastgroup or match[0].isascii() for match in LEXEME.finditer(decoded.text)):
        decoded.trusted()
    return file


def parse(text: str, path: Path) -> syntax.File:
    """Parse MATLAB `text`, or raise a `PortError` with every line that is not understood."""
    import tree_sitter
    import tree_sitter_matlab

    file = syntax.File(path, lines=re.split("\r\n|\r|\n", text.removeprefix("\ufeff").rstrip()))
    file.remarks = {n: None for n, line in enumerate(file.lines, 1) if not line.strip()}
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_matlab.language()))
    root = parser.parse(_prepared(file).encode()).root_node
    reader = _Reader(file)
    if root.has_error:
        for line in _error_lines(root):
            shown = file.lines[min(line, len(file.lines)) - 1].strip()[:80]
            reader.refuse(line, f"This is not valid MATLAB, or an end is missing: {shown!r}")
    else:
        for statement in reader.block(root):
            if isinstance(statement, syntax.Function):
                file.functions.append(statement)
            else:
                file.script.append(statement)
    if reader.problems:
        raise PortError(reader.problems)
    return file


def _prepared(file: syntax.File) -> str:
    """Move the comments to `file.remarks`, and respell what the grammar's lexer misreads.

    It takes the point of ``1./a`` as part of the number, fails on ``x([1 end])``, ``[~ a]`` and
    ``a ';``, and takes the rest of ``clc , x = 1`` for the command's arguments.
    """
    text = "\n".join(file.lines) + "\n"
    pieces = []
    line, done, depth, blocks = 1, 0, 0, 0
    while match := LEXEME.search(text, done):
        line += text.count("\n", done, match.start())
        kind, piece = match.lastgroup, match[0]
        pieces.append(text[done : match.start()])
        done = match.end()
        if kind == "block" and "{" in piece:
            first = line
            for line in range(first, len(file.lines) + 1):
                remark = file.lines[line - 1]
                blocks += {"%{": 1, "%}": -1}.get(remark.strip(), 0)
                file.remarks[line] = " " + remark.strip()
                done += (len(remark) + 1) * (line > first)
                if not blocks:
                    break
            piece = "%\n" * (line - first) + "%"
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
        elif kind == "end" and depth:
            piece = "end__"
        depth = max(depth + (kind == "open") - (kind == "close"), 0)
        if depth > DEEPEST_BRACKETS:
            cause = f"Brackets are nested over {DEEPEST_BRACKETS} deep, or are not closed."
            raise PortError([(Place(file.path, line), cause)])
        pieces.append(piece)
    return "".join(pieces) + text[done:]


def _error_lines(root: Node) -> list[int]:
    lines, pending = set(), [root]
    while pending:
        node = pending.pop()
        inner = [child for child in node.children if child.has_error or child.is_error]
        if node.is_missing or (node.is_error and not inner):
            lines.add(_line(node))
        pending += inner
    return sorted(lines) or [1]


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _last(node: Node) -> int:
    row, column = node.end_point
    return row + (column > 0)


def _text(node: Node) -> str:
    return node.text.decode()


def _parts(node: Node) -> list[Node]:
    return [
        part for part in node.named_children if part.type not in ("comment", "line_continuation")
    ]


class _Reader:
    """Turns the grammar's statements into ours, and collects what it must refuse."""

    def __init__(self, file: syntax.File) -> None:
        self.path = file.path
        self.problems: list[tuple[Place, str]] = []

    def refuse(self, line: int, cause: str) -> None:
        self.problems.append((Place(self.path, line), cause))

    def block(self, node: Node) -> list[Statement]:
        statements: list[Statement] = []
        previous = None
        for child in node.children:
            if child.type == ";" and isinstance(previous, syntax.Assign):
                previous.shown = False
            if child.type == "line_continuation":
                continue
            previous = None
            if child.is_named and child.type != "comment":
                try:
                    previous = self.statement(child)
                    statements.append(previous)
                except RefusalError as refusal:
                    self.refuse(_line(child), str(refusal))
                except RecursionError:
                    self.refuse(_line(child), "This is nested too deeply. Split it up.")
        return statements

    def body(self, node: Node) -> list[Statement]:
        return [s for part in _parts(node) if part.type == "block" for s in self.block(part)]

    def statement(self, node: Node) -> Statement:
        span, parts, keyword = (_line(node), _last(node)), _parts(node), node.type.split("_")[0]
        if keyword in COMPOUNDS:
            return self.compound(node)
        if keyword in KEYWORDS:
            return syntax.Keyword(*span, keyword, [_name(part) for part in parts])
        match node.type:
            case "function_definition":
                return self.function(node)
            case "class_definition":
                raise RefusalError("Classes are not supported.")
            case "assignment":
                left, right = parts
                targets = _parts(left) if left.type == "multioutput_variable" else [left]
                return syntax.Assign(*span, list(map(_expression, targets)), _expression(right))
            case "command":
                return syntax.Assign(*span, [], _command(parts))
        return syntax.Assign(*span, [], _expression(node))

    def compound(self, node: Node) -> syntax.Compound:
        nodes = [node, *(part for part in _parts(node) if part.type.endswith("_clause"))]
        ends = [*(_line(part) - 1 for part in nodes[1:]), _last(node)]
        compound = syntax.Compound(_line(node), _last(node), [])
        for part, last in zip(nodes, ends, strict=True):
            keyword, body = part.type.split("_")[0], self.body(part)
            heads = [p for p in _parts(part) if not p.type.endswith(("block", "_clause"))]
            if keyword == "for":
                variable, *heads = _parts(heads[0])
                compound.variable = _name(variable)
            head = _expression(heads[0]) if heads else None
            if keyword == "catch" and head and not re.match(r"catch[ \t]+\w", _text(part)):
                # The grammar takes a first statement of one word for the error's name.
                after = heads[0].next_sibling
                shown = not (after and after.type == ";")
                body.insert(0, syntax.Assign(_line(heads[0]), _line(heads[0]), [], head, shown))
                head = None
            compound.clauses.append(syntax.Clause(_line(part), last, keyword, head, body))
        return compound

    def function(self, node: Node) -> syntax.Function:
        parts = {part.type: part for part in _parts(node)}
        if "arguments_statement" in parts:
            raise RefusalError("An arguments block is not supported. Test nargin instead.")
        parameters = _parts(parts["function_arguments"]) if "function_arguments" in parts else []
        outputs = _parts(parts["function_output"]) if "function_output" in parts else []
        if outputs and outputs[0].type == "multioutput_variable":
            outputs = _parts(outputs[0])
        return syntax.Function(
            _line(node),
            _last(node),
            _name(node.child_by_field_name("name")),
            list(map(_name, parameters)),
            list(map(_name, outputs)),
            self.body(node),
        )


def _name(node: Node) -> str:
    text = "end" if _text(node) == "end__" else _text(node)
    if not re.fullmatch(r"[A-Za-z]\w*|[~:]", text, re.ASCII):
        raise RefusalError(f"{text[:40]!r} is not a MATLAB name.")
    return text


def _command(parts: list[Node]) -> Expression:
    """``hold on`` is ``hold('on')``."""
    if _text(parts[0]).startswith("!"):
        raise RefusalError("Shell commands are not supported.")
    name = syntax.Name(_name(parts[0]))
    unquoted = (
        re.sub(r"'((?:[^']|'')*)'", lambda quoted: quoted[1].replace("''", "'"), _text(part))
        for part in parts[1:]
    )
    words: list[Expression] = [syntax.Text(word) for word in unquoted]
    return syntax.Index(name, words) if words else name


def _expression(node: Node) -> Expression:
    return grouped(list(_tokens(node)))


def _tokens(node: Node) -> Iterator[Token]:
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type in OPERATIONS:
            pending += reversed(node.children)
        elif node.type == "lambda":
            *head, body = _parts(node)
            yield [_name(name) for arguments in head for name in _parts(arguments)]
            pending.append(body)
        elif not node.is_named:
            yield node.type
        elif node.type not in ("comment", "line_continuation"):
            yield _operand(node)


def _operand(node: Node, base: Expression | None = None) -> Expression:
    """Convert a node that is not an operation. After a dot, `base` is what came before."""
    parts, text = _parts(node), _text(node)
    match node.type:
        case "identifier" | "end_keyword" if base:
            return syntax.Field(base, syntax.Text(_name(node)))
        case "indirect_access" if base:
            return syntax.Field(base, _expression(parts[0]))
        case "identifier" | "end_keyword" | "spread_operator" | "ignored_argument":
            return syntax.Name(_name(node))
        case "number":
            if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eEdD][-+]?\d+)?", text):
                raise RefusalError(f"{text} is not supported: numbers must be real and decimal.")
            return syntax.Number(text.lower().replace("d", "e"))
        case "string":
            return syntax.Text(text[1:-1].replace(text[0] * 2, text[0]), text[0] == '"')
        case "parenthesis":
            return _expression(parts[0])
        case "matrix" | "cell":
            rows = [list(map(_expression, _parts(row))) for row in parts]
            return syntax.Rows([row for row in rows if row], node.type == "cell")
        case "handle_operator":
            return syntax.Handle(_name(parts[0]) if len(parts) == 1 else text[1:])
        case "field_expression":
            for part in parts:
                base = _operand(part, base)
            assert base is not None
            return base
        case "function_call" if not any(child.type == "@" for child in node.children):
            arguments = [_expression(argument) for part in parts[1:] for argument in _parts(part)]
            return syntax.Index(_operand(parts[0], base), arguments, text.endswith("}"))
    raise RefusalError(f"{text[:40]!r} is not supported.")
