"""What `port` reads off a file's text before inference, so that less is left to the run."""

import re
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from nntoolbox.files.paths import find_folder, folders_below
from nntoolbox.matlab.kinds import MATRIX, UNKNOWN, Kind
from nntoolbox.porting import parsing, syntax
from nntoolbox.porting.commands import as_anonymous
from nntoolbox.porting.syntax import (
    Assign,
    Clause,
    Compound,
    Expression,
    Field,
    File,
    Index,
    Name,
    Operation,
    PortError,
    Statement,
    Text,
    called,
)

ScriptFinder = Callable[[str, File], File | None]
TELL_CLASSES = re.compile(r"class|isa|is(char|str|cell|struct|logical|numeric|integer).*|str[cn].*")


def added_folders(file: File, root: Path) -> list[Path]:
    """The folders that a file's ``addpath`` calls may name. A computed one is any below `root`."""
    found = []
    for node in syntax.walk([*file.script, *file.functions]):
        name, arguments = called(node.value) if isinstance(node, Assign) else ("", [])
        for argument in arguments if name == "addpath" else ():
            texts = [each.value for each in syntax.walk([argument]) if isinstance(each, Text)]
            folders = list(
                filter(None, (find_folder(root / each.replace("\\", "/")) for each in texts))
            )
            is_written = isinstance(argument, Text)
            found += (
                folders
                if is_written
                else [each for top in [*folders, root] for each in folders_below(top)]
            )
    return [folder for folder in dict.fromkeys(found) if folder != root]


def written_functions(file: File) -> set[str]:
    """The functions that a file's calls of ``genFunction`` and ``export`` may write."""
    found = set()
    for node in syntax.walk([*file.script, *file.functions]):
        name, arguments = called(node.value) if isinstance(node, Assign) else ("", [])
        if name in ("genFunction", "export"):
            given = syntax.walk(arguments[1:2] or [Text("neural_function")])
            paths = [PureWindowsPath(each.value) for each in given if isinstance(each, Text)]
            found |= {path.stem for path in paths if path.suffix in ("", ".m")}
    return found


def settle(file: File, find_script: ScriptFinder) -> None:
    """Take in the scripts that `file` runs, and make handles of functions named in quotes."""
    _include(file.script, file, find_script, [file.path], _variables(file.script))
    for function in syntax.walk(file.functions):
        if isinstance(function, syntax.Function):
            variables = _variables([function]) | set(function.parameters)
            _include(function.body, file, find_script, [file.path], variables)
    for node in syntax.walk([*file.script, *file.functions]):
        if isinstance(node, Assign):
            node.value = _unquoted(node.value)
        elif isinstance(node, Index):
            node.arguments = list(map(_unquoted, node.arguments))
        elif isinstance(node, Operation):
            node.operands = list(map(_unquoted, node.operands))


def _variables(statements: list[Statement]) -> set[str]:
    return {name for node in syntax.walk(statements) for name in syntax.names_set_by(node)}


def _include(
    statements: list[Statement],
    file: File,
    find_script: ScriptFinder,
    running: list[Path],
    variables: set[str],
) -> None:
    for place, node in enumerate(statements):
        for clause in node.clauses if isinstance(node, Compound) else ():
            _include(clause.body, file, find_script, running, variables)
        match node:
            case Assign(targets=[], value=Name(name)) if name not in variables:
                script = find_script(name, file)
            case Assign(targets=[], value=Index(Name("run"), [Text(text)])) if (
                text == PureWindowsPath(text).name
            ):
                script = find_script(text.removesuffix(".m"), file)
            case _:
                continue
        if script and script.path not in running:
            inside = variables | _variables(script.script)
            _include(script.script, script, find_script, [*running, script.path], inside)
            clause = Clause(1, len(script.lines), "script", None, script.script)
            statements[place] = Compound(node.line, node.last, [clause], file=script)


def _unquoted(node: Expression) -> Expression:
    """``@(x) x.^2`` for ``inline('x.^2')``, and ``f(x)`` for ``feval('f', x)``."""
    name, arguments = called(node)
    if not (arguments and isinstance(arguments[0], Text)):
        return node
    text, words = arguments[0].value, syntax.texts_of(arguments)
    is_name = re.fullmatch(r"[A-Za-z]\w+", text, re.ASCII)
    if name == "inline" and words:
        return _parsed(as_anonymous(text, words[1:])) or node
    if name == "str2func" and is_name:
        return syntax.Handle(text)
    if name in ("feval", "cellfun", "arrayfun", "fplot", "ezplot") and is_name:
        is_direct = name == "feval"
        return Index(
            Name(text if is_direct else name),
            arguments[1:] if is_direct else [syntax.Handle(text), *arguments[1:]],
        )
    if name in ("fplot", "ezplot"):
        equation = re.sub(r"(.*[^<>~=])=([^=].*)", r"(\1)-(\2)", text)
        return Index(
            Name(name), [_parsed(as_anonymous(equation, [])) or arguments[0], *arguments[1:]]
        )
    return node


def _parsed(text: str) -> syntax.Lambda | None:
    try:
        match parsing.parse(f"f = {text}", Path()).script:
            case [Assign(value=syntax.Lambda() as function)]:
                return function
    except PortError:
        pass
    return None


def assumed_parameters(function: syntax.Function) -> list[Kind]:
    """For a function that nothing calls: a parameter used in arithmetic is taken to be doubles."""
    numeric, other = set(), set()
    for node in syntax.walk(function.body):
        match node:
            case Operation(_, operands) if any(isinstance(each, Text) for each in operands):
                other |= {syntax.root_of(each) for each in operands}
            case Operation(sign, operands) if sign not in ("&", "|", "&&", "||", "~"):
                numeric |= {each.name for each in operands if isinstance(each, Name)}
                numeric |= {called(each)[0] for each in operands if _is_indexing(each)}
            case Field(base) | Index(base, braces=True):
                other.add(syntax.root_of(base))
            case Index(Name(name), arguments) if TELL_CLASSES.fullmatch(name):
                other |= {syntax.root_of(each) for each in arguments}
    return [MATRIX if name in numeric - other else UNKNOWN for name in function.named]


def _is_indexing(node: Expression) -> bool:
    """Whether ``x(..)`` has a subscript that would be an odd argument for a handle."""
    subscripts = syntax.walk(called(node)[1])
    return any(
        syntax.is_name(each, ":")
        or syntax.is_name(each, "end")
        or getattr(each, "operator", "") == ":"
        for each in subscripts
    ) or (
        isinstance(node, Index) and all(isinstance(each, syntax.Number) for each in node.arguments)
    )
