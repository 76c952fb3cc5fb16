"""Write a project as Python modules that a person can keep: imports, docstrings and layout."""

import ast
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import nntoolbox
from nntoolbox import matlab
from nntoolbox.matlab.registry import RECORDS
from nntoolbox.porting import naming, nodes, remarks, syntax
from nntoolbox.porting.facts import PRESENT
from nntoolbox.porting.nodes import FUNCTION, LIBRARY, PYTHON, call, constant, name
from nntoolbox.porting.path import SUFFIXES
from nntoolbox.porting.project import Found, Project
from nntoolbox.porting.remarks import Remarks, verbatim
from nntoolbox.porting.syntax import File, Function, Place, PortError
from nntoolbox.porting.units import Generator

WIDTH = 100
LONGEST_LIST = 12  # A formatter would give each number of a longer one a line of its own.
IMPORTS = {"contextlib": "import contextlib", "np": "import numpy as np"}
# A module of one of these names, beside a script, would hide the real one from every import.
TAKEN_MODULES = {*sys.stdlib_module_names, "numpy", "scipy", "matplotlib", "nntoolbox", "pandas"}


class Ported(NamedTuple):
    """The text of each module by its file's name, and each thing that fails if it is reached."""

    modules: dict[str, str]
    problems: list[tuple[Place, str]]


def port(
    path: Path, encoding: str | None = None, release: str | None = None, *, for_cells: bool = False
) -> Ported:
    """Translate a .m file with all that it calls, or a folder into a module for each file.

    A script that is `for_cells` of a notebook has no guard around it.
    """
    paths = _files_in(path) if path.is_dir() else [path]
    if not paths:
        raise FileNotFoundError(f"There is no .m file in {path}.")
    try:
        project = Project(paths, encoding)
        if path.is_dir():
            project.enter([each for folder in list(project.added) for each in _files_in(folder)])
        elif isinstance(error := project.files[path], PortError):
            raise error
        project.analyse()
        return _Listing(project, release, path.is_dir(), for_cells).written()
    except (RecursionError, SyntaxError, MemoryError):
        raise PortError([(Place(path, 1), syntax.TOO_DEEP)]) from None


def _files_in(folder: Path) -> list[Path]:
    found = (each for each in folder.iterdir() if each.suffix.lower() in SUFFIXES)
    return sorted(each for each in found if each.is_file() and each.name[0] != ".")


class _Listing:
    def __init__(
        self, project: Project, release: str | None, is_package: bool, for_cells: bool
    ) -> None:
        self.project, self.release = project, release
        self.is_package, self.for_cells = is_package, for_cells
        self.problems = [
            p
            for each in project.files.values()
            if isinstance(each, PortError)
            for p in each.problems
        ]
        self.homes: dict[Path, str] = {}  # The module of each file.
        self.needs: dict[str, set[str]] = {}  # The modules that each imports.

    def home(self, file: File) -> str:
        path = file.path if self.is_package else self.project.entries[0].path
        if path not in self.homes:
            stem = re.sub(r"\W|^(?=\d)", "_", path.stem) if self.is_package else path.stem
            taken = {*TAKEN_MODULES, *self.homes.values()} if self.is_package else ()
            self.homes[path] = naming.free(stem, taken) if self.is_package else stem
        return self.homes[path]

    def written(self) -> Ported:
        groups: dict[str, list[Function | File]] = {
            self.home(each): [] for each in self.project.entries
        }
        for key, (unit, _) in self.project.units.items():
            groups.setdefault(self.home(unit.file), []).append(key)
        made = {home: {key: self.generated(key) for key in keys} for home, keys in groups.items()}
        for home, parts in made.items():
            self.needs[home] = {
                self.home(each.file) for each in self.functions_in(parts).values()
            } - {home}
        texts = {f"{home}.py": self.module(home, parts) for home, parts in made.items() if parts}
        causes: dict[str, list[Place]] = {}
        for place, cause in sorted(set(self.problems)):
            causes.setdefault(cause.removeprefix(f"{place}: "), []).append(place)
        unread = {str(each) for each in self.project.files.values() if isinstance(each, PortError)}
        return Ported(
            texts,
            [
                (places[0], cause + _also(places))
                for cause, places in causes.items()
                if cause not in unread
            ],
        )

    def generated(self, key: Function | File) -> list[ast.stmt]:
        unit, facts = self.project.units[key]
        generator = Generator(unit, facts, self.project)
        if isinstance(key, File):
            lines = generator.script()
        else:
            given = self.project.parameters[key]
            required = next(
                (k for k, each in enumerate(given) if each.presence is not PRESENT), len(given)
            )
            is_checked = self.is_package or key in self.project.alone
            definition = generator.function(
                len(given) - required, counts=self.project.counts_outputs(key), checks=is_checked
            )
            definition.name = FUNCTION + self.project.id_of(Found(unit.file, key))
            lines = [definition]
        self.problems += generator.problems
        return lines

    def functions_in(self, parts: dict[Function | File, list[ast.stmt]]) -> dict[str, Found]:
        """The functions that a module defines or names, by id."""
        ids = self.project.ids
        named = [
            text[1:]
            for lines in parts.values()
            for _, text in naming.identifiers(lines)
            if text[0] == FUNCTION
        ]
        for unit, facts in map(self.project.units.__getitem__, parts):
            found = (
                self.project.find(each, unit.file)
                for each in self.project.named_in_text(unit, facts)
            )
            named += [self.project.id_of(each) for each in found if isinstance(each, Found)]
        return {each: ids[each] for each in named if each in ids}

    def module(self, home: str, parts: dict[Function | File, list[ast.stmt]]) -> str:
        project = self.project
        file = next(
            (each for each in project.entries if self.home(each) == home),
            project.units[next(iter(parts))][0].file,
        )
        cursor = Remarks(file)
        title = "Ported from {}.".format(re.sub(r"[^\w .()-]", "_", file.path.name))
        about = "" if self.for_cells else cursor.help_text()
        script = self.main(file, parts, cursor)
        keys = sorted(
            (key for key in parts if isinstance(key, Function)),
            key=lambda key: (
                project.units[key][0].file is file,
                str(project.units[key][0].file.path),
                key.line,
            ),
        )
        blocks = {key: self.with_remarks(key, parts[key], cursor) for key in keys}

        every = [line for lines in (*blocks.values(), script) for line in lines]
        imported = {text for _, text in naming.identifiers(every) if text[0] in (LIBRARY, PYTHON)}
        if LIBRARY + "genFunction" in imported:  # So that feval can run the file that it writes.
            imported.add(PYTHON + "commands")
        taken = set(map(naming.imported_name, imported))
        functions = self.functions_in(parts)
        spelling: dict[str, str] = {}
        for key in functions:
            taken.add(spelling.setdefault(key, naming.free(key.partition("#")[0], taken)))
        for lines in blocks.values():
            naming.spell(lines, spelling, (), ())
        naming.spell(
            script, spelling, taken, project.units[file][1].doubted if file in parts else ()
        )

        first, last = self.own_imports(home, functions, spelling)
        docstring = ast.Expr(constant(f"{about.rstrip()}\n\n{title}\n" if about else title))
        header: list[ast.stmt] = [] if self.for_cells else [docstring]
        header += map(verbatim, [*_library_imports(imported), *first])
        body = [
            *header,
            *(line for lines in blocks.values() for line in lines),
            *map(verbatim, last),
            *script,
        ]
        return _formatted(_Spelling().visit(ast.Module(body, [])))

    def with_remarks(
        self, function: Function, lines: list[ast.stmt], cursor: Remarks
    ) -> list[ast.stmt]:
        """A function, with the comments between it and what comes before it in its file."""
        file = self.project.units[function][0].file
        earlier = [
            each.last for each in (*file.script, *file.functions) if each.last < function.line
        ]
        first = (
            max(earlier) + 1 if earlier else cursor.next if file is cursor.file and file.main else 1
        )
        return Remarks(file, first).among(lines)

    def main(
        self, file: File, parts: dict[Function | File, list[ast.stmt]], cursor: Remarks
    ) -> list[ast.stmt]:
        """What runs when the module is run: a script, or a function that needs no argument."""
        if file in parts:
            last = file.script[-1].last if file.functions else len(file.lines)
            lines = cursor.among(parts[file]) + cursor.through(last)
        elif file.main in self.project.alone and not file.main.named:
            lines = [ast.Expr(call(name(FUNCTION, self.project.id_of(Found(file, file.main)))))]
        else:
            return []
        before = [ast.Expr(call("release", constant(self.release)))] if self.release else []
        if self.for_cells:
            before += [ast.Expr(call("keep_figures"))] if self.project.draws else []
            return [*before, *lines]
        after = [verbatim(""), ast.Expr(call("show_figures"))] if self.project.draws else []
        is_main = ast.Compare(ast.Name("__name__", ast.Load()), [ast.Eq()], [constant("__main__")])
        return [ast.If(is_main, remarks.with_pass([*before, *lines, *after]), [])]

    def own_imports(
        self, home: str, functions: dict[str, Found], spelling: dict[str, str]
    ) -> tuple[list[str], list[str]]:
        """Imports of the project's other modules. One that imports this in turn goes last."""
        first: list[str] = []
        last: list[str] = []
        for key, found in sorted(functions.items()):
            if (other := self.home(found.file)) != home:
                # There, the function got an underscore if that module calls a built-in of its name.
                text = key.partition("#")[0]
                theirs = naming.free(text, ())
                alias = "" if spelling[key] == theirs else f" as {spelling[key]}"
                line = f"from {other} import {theirs}{alias}"
                (last if self.reaches(other, home, set()) else first).append(line)
        return ["", *first] if first else [], [f"{each}  # noqa: E402" for each in last]

    def reaches(self, start: str, goal: str, seen: set[str]) -> bool:
        others = self.needs.get(start, set()) - seen
        seen |= others
        return goal in others or any(self.reaches(each, goal, seen) for each in others)


def _also(places: list[Place]) -> str:
    others = [str(each.line) if each.path == places[0].path else str(each) for each in places[1:]]
    return f" (Also at {', '.join(others[:10])}{', ...' if others[10:] else ''}.)" if others else ""


def _library_imports(identifiers: set[str]) -> list[str]:
    packages: dict[str, list[str]] = {}
    for identifier in sorted(identifiers):
        text = naming.imported_name(identifier)
        if identifier[0] == PYTHON:
            package = "nntoolbox.porting" if text in ("Scope", "commands") else ""
        elif identifier[1:] in RECORDS:
            package = "nntoolbox.matlab" if text in matlab.__all__ else "nntoolbox.porting.commands"
        else:
            package = nntoolbox.__name__
        packages.setdefault(package, []).append(text)
    plain = [line for text, line in IMPORTS.items() if text in packages.get("", ())]
    ours = [f"from {each} import {', '.join(packages[each])}" for each in sorted(packages) if each]
    return [text for line in plain for text in (line, "")] + ours


class _Spelling(ast.NodeTransformer):
    """The last touches, which change how the code looks and not what it does."""

    def __init__(self) -> None:
        self.depth, self.is_laid_out = 0, False

    def visit(self, node: Any) -> Any:
        if not isinstance(node, ast.stmt):
            return super().visit(node)
        self.depth, self.is_laid_out = self.depth + 1, False
        node = super().visit(node)
        self.depth -= 1
        is_kept, self.is_laid_out = self.is_laid_out and not hasattr(node, "body"), False
        return [node, verbatim(remarks.BESIDE + "# fmt: skip")] if is_kept else node

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        match node:
            case ast.Assign([ast.Name(text)], ast.Lambda(arguments, body)):
                return nodes.define(text, arguments, [ast.Return(body)])
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        self.generic_visit(node)
        if isinstance(node.value, ast.Tuple) and len(node.value.elts) > 1:
            node.value = ast.Name(ast.unparse(node.value)[1:-1], ast.Load())
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        return node if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if getattr(node, "lends", False):
            node.args[1:] = map(_lent, node.args[1:])  # type: ignore[arg-type]
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        text = node.value
        if "e" in getattr(node, "text", ""):
            return ast.Name(node.text, ast.Load())  # type: ignore[attr-defined]
        # Formats are full of backslashes, which read better undoubled.
        if (
            isinstance(text, str)
            and "\\" in text
            and text.isprintable()
            and '"' not in text
            and text[-1] != "\\"
        ):
            return ast.Name(f'r"{text}"', ast.Load())
        return node

    def visit_List(self, node: ast.List) -> ast.expr:
        self.generic_visit(node)
        if len(node.elts) <= LONGEST_LIST or not isinstance(node.ctx, ast.Load):
            return node
        items = list(map(ast.unparse, node.elts))
        if not all(re.fullmatch(r"[-+\d.e]+", each) for each in items):
            return node
        indent, self.is_laid_out = "    " * self.depth, True
        text = textwrap.fill(
            ", ".join(items),
            WIDTH,
            initial_indent=indent,
            subsequent_indent=indent,
            break_on_hyphens=False,
        )
        return ast.Name(f"[\n{text}\n{indent[4:]}]", ast.Load())


def _lent(pair: ast.Tuple) -> ast.expr:
    """A variable's name, with its Python name beside it if that differs."""
    own, spelt = (ast.literal_eval(pair.elts[0]), ast.unparse(pair.elts[1]))
    return constant(own if own == spelt else (own, spelt))


def _formatted(module: ast.Module) -> str:
    from ruff.__main__ import find_ruff_bin

    source = remarks.joined(ast.unparse(ast.fix_missing_locations(module))) + "\n"
    compile(source, "port", "exec")  # Python has limits of its own, as on loops within loops.
    command = [find_ruff_bin(), "format", "--isolated", "--no-cache", f"--line-length={WIDTH}", "-"]
    return subprocess.run(
        command, input=source.encode(), capture_output=True, check=True
    ).stdout.decode()
