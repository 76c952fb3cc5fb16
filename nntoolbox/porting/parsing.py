"""Read a .m file into a syntax tree, with tree-sitter-matlab."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nntoolbox.files.live_scripts import read_live_script
from nntoolbox.files.text import decode
from nntoolbox.porting import syntax
from nntoolbox.porting.arguments import Declaration, declare
from nntoolbox.porting.precedence import Token, grouped
from nntoolbox.porting.respelling import END, prepared
from nntoolbox.porting.syntax import Expression, Place, PortError, RefusalError, Statement, Text

LARGEST_FILE = 4 * 2**20
COMPLEX, DECIMAL = "Complex numbers are not supported.", "Only decimal numbers are supported."
BLANK = " \t\r\n\x1a"  # DOS ended a file with the last of these.
CLASS = re.compile(r"[\s%]*classdef\b")
PROCESSING = ("mapminmax", "mapstd", "processpca", "removeconstantrows", "fixunknowns")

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


def read(path: Path, encoding: str | None = None, *, for_comments: bool = False) -> syntax.File:
    """Parse the file at `path`. A doubtful encoding is reported if its letters will be seen."""
    if path.suffix.lower() != ".mlx" and path.stat().st_size > LARGEST_FILE:
        advice = f"The file is over {LARGEST_FILE >> 20} MiB. Keep data in a file, and load it."
        raise PortError([(Place(path, 1), advice)])
    try:
        if path.suffix.lower() == ".mlx":
            return parse(read_live_script(path, with_text=for_comments), path)
        decoded = decode(path, encoding)
    except PortError:
        raise
    except ValueError as error:
        raise PortError([(Place(path, 1), str(error))]) from None
    file = parse(decoded.text, path)
    if decoded.doubt:
        texts = (n.value for n in syntax.walk([*file.script, *file.functions]) if type(n) is Text)
        if for_comments or not all(map(str.isascii, texts)):
            decoded.trusted()
    return file


@functools.cache
def _language() -> Any:
    import tree_sitter
    import tree_sitter_matlab

    return tree_sitter.Language(tree_sitter_matlab.language())


def parse(text: str, path: Path) -> syntax.File:
    """Parse MATLAB `text`, or raise a `PortError` with the first line that is not MATLAB."""
    import tree_sitter

    file = syntax.File(
        path, lines=re.split("\r\n|\r|\n", text.removeprefix("\ufeff").rstrip(BLANK))
    )
    file.remarks = {n: None for n, line in enumerate(file.lines, 1) if not line.strip()}
    source = prepared(file)
    if found := CLASS.match(source):
        line, file.is_class = source.count("\n", 0, found.end()) + 1, True
        file.script.append(syntax.Refused(line, len(file.lines), "Classes are not supported."))
        return file
    root = tree_sitter.Parser(_language()).parse(source.encode()).root_node
    if root.has_error:
        line = _error_lines(root)[0]
        shown = file.lines[min(line, len(file.lines)) - 1].strip()[:80]
        cause = f"This is not valid MATLAB, or an end is missing: {shown!r}"
        raise PortError([(Place(path, line), cause)])
    try:
        statements = _block(root)
    except RecursionError:
        raise PortError([(Place(path, 1), syntax.TOO_DEEP)]) from None
    for statement in statements:
        if isinstance(statement, syntax.Function):
            file.functions.append(statement)
        else:
            file.script.append(statement)
    return file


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


def _block(node: Node) -> list[Statement]:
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
                previous = _statement(child)
            except RefusalError as refusal:
                previous = syntax.Refused(_line(child), _last(child), str(refusal))
            statements.append(previous)
    return statements


def _body(node: Node) -> list[Statement]:
    return [s for part in _parts(node) if part.type == "block" for s in _block(part)]


def _statement(node: Node) -> Statement:
    span, parts, keyword = (_line(node), _last(node)), _parts(node), node.type.split("_")[0]
    if keyword in COMPOUNDS:
        return _compound(node)
    if keyword in KEYWORDS:
        return syntax.Keyword(*span, keyword, [_name(part) for part in parts])
    match node.type:
        case "function_definition":
            return _function(node)
        case "assignment":
            left, right = parts
            in_brackets = left.type == "multioutput_variable"
            targets = list(map(_expression, _parts(left) if in_brackets else [left]))
            if any(syntax.root_of(target) in ("", "end", ":") for target in targets):
                raise RefusalError("The left side of = must be a variable, or a part of one.")
            return syntax.Assign(*span, targets, _expression(right), True, in_brackets)
        case "command":
            return syntax.Assign(*span, [], _command(parts))
    return syntax.Assign(*span, [], _expression(node))


def _compound(node: Node) -> syntax.Compound:
    nodes = [node, *(part for part in _parts(node) if part.type.endswith("_clause"))]
    ends = [*(_line(part) - 1 for part in nodes[1:]), _last(node)]
    compound = syntax.Compound(_line(node), _last(node), [])
    for part, last in zip(nodes, ends, strict=True):
        keyword, body = part.type.split("_")[0], _body(part)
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


def _function(node: Node) -> syntax.Function:
    parts = {part.type: part for part in _parts(node)}
    parameters = _parts(parts["function_arguments"]) if "function_arguments" in parts else []
    outputs = _parts(parts["function_output"]) if "function_output" in parts else []
    if outputs and outputs[0].type == "multioutput_variable":
        outputs = _parts(outputs[0])
    inside = _body(node)
    function = syntax.Function(
        _line(node),
        _last(node),
        _name(node.child_by_field_name("name")),
        list(map(_name, parameters)),
        list(map(_name, outputs)),
        [statement for statement in inside if not isinstance(statement, syntax.Function)],
        [statement for statement in inside if isinstance(statement, syntax.Function)],
    )
    blocks = [part for part in _parts(node) if part.type == "arguments_statement"]
    try:
        declare(function, [found for block in blocks for found in _declarations(block)])
    except RefusalError as refusal:
        function.body.insert(0, syntax.Refused(_line(blocks[0]), _line(blocks[0]), str(refusal)))
    return function


def _declarations(block: Node) -> Iterator[Declaration]:
    """The lines of an ``arguments`` block."""
    for line in _parts(block):
        if line.type == "attributes":
            if "Repeating" in _text(line):
                raise RefusalError("arguments (Repeating) is not supported. Use varargin.")
            if "Output" in _text(line):
                return
            continue
        name, *rest = _parts(line)
        given = {part.type: part for part in rest}
        size, checks, default = (
            list(map(_expression, _parts(given[kind]))) if kind in given else []
            for kind in ("dimensions", "validation_functions", "default_value")
        )
        kind = _text(given["identifier"]) if "identifier" in given else ""
        yield Declaration(_line(line), _text(name), size, kind, checks, default)


def _name(node: Node) -> str:
    text = "end" if _text(node) == END else _text(node)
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
            yield [_name(name) for arguments in head for name in _parts(arguments)], _spelt(node)
            pending.append(body)
        elif not node.is_named:
            yield node.type
        elif node.type not in ("comment", "line_continuation"):
            yield _operand(node)


def _spelt(node: Node) -> str:
    """An expression as MATLAB writes it back: no blanks, and commas between elements."""
    if node.type == "string" or not node.children:
        return "end" if _text(node) == END else _text(node)
    if node.type == "row":
        return ",".join(map(_spelt, _parts(node)))
    if node.type in ("matrix", "cell"):
        return _text(node)[0] + ";".join(map(_spelt, _parts(node))) + _text(node)[-1]
    return "".join(_spelt(part) for part in node.children if part.type != "line_continuation")


def _arguments(node: Node) -> Iterator[Expression]:
    """``Name=Value`` is ``'Name', Value``."""
    for part in _parts(node):
        is_key = part.next_sibling and part.next_sibling.type == "="
        yield Text(_name(part)) if is_key else _expression(part)


def _indexed(base: Expression, arguments: list[Expression], braces: bool) -> Expression:
    """``mapminmax.apply(x, s)`` is ``mapminmax('apply', x, s)``."""
    match base:
        case syntax.Field(syntax.Name(name), Text("apply" | "reverse") as how) if (
            name in PROCESSING
        ):
            return syntax.Index(base.base, [how, *arguments])
    return syntax.Index(base, arguments, braces)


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
                raise RefusalError(f"{text}: {COMPLEX if text[-1] in 'ijIJ' else DECIMAL}")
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
            arguments = [argument for part in parts[1:] for argument in _arguments(part)]
            return _indexed(_operand(parts[0], base), arguments, text.endswith("}"))
    raise RefusalError(f"{text[:40]!r} is not supported.")
