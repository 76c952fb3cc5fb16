"""A script with the functions that it calls, translated into one Python module."""

import copy
import keyword
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from nntoolbox import matlab
from nntoolbox.porting import parsing
from nntoolbox.porting.calls import library_function
from nntoolbox.porting.code import TOKEN, Line
from nntoolbox.porting.kinds import Kind, either
from nntoolbox.porting.scope import Facts, Scope, Variables, merged
from nntoolbox.porting.statements import Statements
from nntoolbox.porting.syntax import File, Function, Place, PortError, RefusalError, Statement
from nntoolbox.porting.workspace import GLOBALS

PATIENCE = 8  # Passes after which whatever still changes is given up as unknown.
# Python's own names that the translation writes.
RESERVED = {*keyword.kwlist, "float", "range", "list", "vars", "getattr"}
RESERVED |= {"Exception", "NotImplementedError", "SystemExit"}


class Translation(NamedTuple):
    """Python text, and for each of its lines the place in a .m file that it comes from."""

    text: str
    places: list[Place | None]
    needs: list[str]  # The arguments without which a function file cannot run.


class Program:
    """The files of one script, and what their scopes share: names, imports and refusals."""

    def __init__(self, main: File, encoding: str | None = None, release: str | None = None) -> None:
        self.release = release
        self.needs: list[str] = []
        self.loaded: dict[str, dict[str, Kind] | Kind] = {}
        self.main = main
        self.encoding = encoding
        self.facts = Facts()
        self.siblings: dict[str, Path] = {}
        self.add_path(".")
        self.files: dict[Path, File] = {main.path: main}
        self.copies: dict[Statement, File] = {}
        self.unreadable: list[tuple[Place, str]] = []
        self.passes = 0
        self.draws = False
        self.begin_pass()

    def begin_pass(self) -> None:
        """Forget all but the facts."""
        self.passes += 1
        self.place = Place(self.main.path, 1)
        self.problems: list[tuple[Place, str]] = []
        self.imports: set[str] = set()
        self.function_names: dict[Function, str] = {}
        self.results: dict[Function, list[Kind]] = {}
        self.definitions: list[list[Line]] = []
        self.globals: dict[str, None] = {}
        self.saved: dict[str, dict[str, Kind] | Kind] = {}  # What each save puts in its file.

    def translate(self) -> Translation:
        """Translate until a pass learns nothing new; raise `PortError` for all that is refused."""
        while True:
            before = self.facts.snapshot()
            try:
                script = self.one_pass()
            except RecursionError:
                raise PortError([(self.place, "This is nested too deeply. Split it up.")]) from None
            self.facts.taken = self.imports | self.facts.hazards | set(self.function_names.values())
            if self.facts.snapshot() == before:
                break
            self.begin_pass()
        if self.problems or self.unreadable:
            raise PortError(sorted(self.problems + self.unreadable, key=lambda found: found[0]))
        return self.assembled(script)

    def one_pass(self) -> list[Line]:
        """Translate the script and every function that it reaches."""
        main = self.main
        writer = Statements(self, Scope(self.facts), main, 1)
        if self.release:
            writer.lines += [Line(text=f"{self.use('release')}({self.release!r})"), Line()]
        if main.script or not main.functions:
            writer.block(main.script)
            writer.remarks_through(main.script[-1].last if main.functions else len(main.lines))
        else:
            first = main.functions[0]
            self.outputs_of(main, first, None)
            writer.enter(first)
            optional = {(first, "nargin"), (first, "fewer")} & self.facts.uses
            self.needs = [] if optional else [p for p in first.parameters if p != "varargin"]
            if not self.needs:
                writer.write("if __name__ == '__main__':")
                writer.depth += 1
                count = "nargout=0" * ((first, "nargout") in self.facts.uses)
                writer.write(f"{self.function_name(first)}({count})")
        for function in main.functions:
            if function not in self.results:
                self.outputs_of(main, function, None)
        if self.draws and not self.needs:
            writer.lines += [Line(), Line(writer.depth, f"{self.use('show_figures')}()")]
        return writer.lines

    def add_path(self, folder: str) -> None:
        """Look for functions in `folder` too, after those that are known."""
        for path in sorted((self.main.path.parent / folder.replace("\\", "/")).glob("*.m")):
            self.siblings.setdefault(path.stem, path)

    def refuse(self, refusal: RefusalError) -> None:
        """Record why the current statement cannot be ported."""
        self.problems.append((self.place, str(refusal)))

    def use(self, name: str) -> str:
        """Import a name of the runtime or the toolbox."""
        self.imports.add(name)
        return name

    def variable_name(self, name: str) -> str:
        """A variable keeps its name unless Python or a function that is called needs it."""
        needed = name in RESERVED or name in self.facts.taken or name == GLOBALS
        return self.free_name(name) if needed else name

    def free_name(self, name: str) -> str:
        """`name`, with as many underscores as it takes to be nobody else's."""
        while name in RESERVED or name in self.facts.taken or name in self.facts.variables:
            name += "_"
        return name

    def parameter_names(self, names: list[str]) -> list[str]:
        """The names of parameters, of which those written ~ have none."""
        return [
            f"_{k}" if name == "~" else self.variable_name(name) for k, name in enumerate(names, 1)
        ]

    def function_name(self, function: Function) -> str:
        """A function keeps its name unless Python, a helper or another function needs it."""
        if function not in self.function_names:
            name = function.name
            self.facts.imported |= self.imports
            while name in RESERVED | self.facts.imported or name in self.function_names.values():
                name += "_"
            self.function_names[function] = name
        return self.function_names[function]

    def find(self, name: str, caller: File) -> tuple[File, Function | None] | None:
        """The function of the script's own, or else the script file, that `name` stands for."""
        for function in caller.functions:
            if function.name == name:
                return caller, function
        path = self.siblings.get(name)
        if path is None and library_function(name) is None:  # Windows took any letter case.
            path = next(
                (p for stem, p in self.siblings.items() if stem.lower() == name.lower()), None
            )
        if path is None:
            return None
        if path not in self.files:
            try:
                self.files[path] = parsing.read(path, self.encoding)
            except PortError as error:
                self.unreadable += error.problems
                self.files[path] = File(
                    path, [], [Function(1, 1, name, ["varargin"], ["varargout"], [])]
                )
        file = self.files[path]
        return file, file.functions[0] if file.functions and not file.script else None

    def copy_for(self, statement: Statement, script: File) -> File:
        """A script's own copy for each line that runs it, since facts are kept by statement."""
        if statement not in self.copies:
            self.copies[statement] = copy.deepcopy(script)
        return self.copies[statement]

    def outputs_of(self, file: File, function: Function, given: list[Kind] | None) -> list[Kind]:
        """The kinds of a function's outputs, for arguments of these kinds or of any.

        The first call that a pass meets has the function translated.
        """
        count = len([name for name in function.parameters if name != "varargin"])
        if given is not None and len(given) < count:
            self.facts.uses.add((function, "fewer"))
        for position, kind in enumerate([Kind.ANY] * count if given is None else given):
            known = self.facts.parameters.get((function, position), Kind.UNSET)
            self.facts.parameters[function, position] = either(known, kind)
        if function not in self.results:
            self.results[function], place = [], self.place  # Nothing is known of a recursive call.
            earlier = [s.last for s in file.script + file.functions if s.last < function.line]
            writer = Statements(
                self, Scope(self.facts, function), file, max(earlier, default=0) + 1
            )
            self.results[function] = writer.function(function)
            if function is file.functions[-1]:
                writer.remarks_through(len(file.lines))
            self.definitions.append(writer.lines)
            self.place = place
        return self.results[function]

    def widened(self, end: Variables, earlier: Variables | None) -> Variables:
        """What a loop hands back to its start, made to settle after a few passes."""
        if earlier is None or self.passes < 3:  # The first passes lack the variables made early.
            return end
        end = merged(earlier, end)
        if self.passes > PATIENCE and end != earlier:
            return {
                name: replace(known, kind=Kind.ANY, constant=None) for name, known in end.items()
            }
        return end

    def assembled(self, script: list[Line]) -> Translation:
        """Put the imports and the functions above the script."""
        shared = ", ".join(f"{name}={self.use('matrix')}()" for name in self.globals)
        parts = [[Line(text=f"{GLOBALS} = {self.use('struct')}({shared})")]] * bool(shared)
        title = re.sub(r"[^\w .()-]", "_", self.main.path.name)
        lines = [
            Line(text=f'"""Ported from {title}."""'),
            Line(),
            *self.import_lines([*parts, *self.definitions, script]),
        ]
        for number, part in enumerate([*parts, *self.definitions, script]):
            kept = [k for k, line in enumerate(part) if line.text or line.comment is not None]
            if kept:
                gap = 2 if number or self.definitions else 1
                lines += [Line()] * gap + part[kept[0] : kept[-1] + 1]
        rendered = [(text, line.place) for line in lines for text in line.rendered()]
        return Translation(
            "".join(text + "\n" for text, _ in rendered), [p for _, p in rendered], self.needs
        )

    def import_lines(self, parts: list[list[Line]]) -> list[Line]:
        """One import from the toolbox and one from the runtime."""
        # A spelling that was considered may not have been the one chosen.
        self.imports &= {
            word for part in parts for line in part for word in TOKEN.findall(line.text)
        }
        lines = [Line(text="import numpy as np"), Line()] if "np" in self.imports else []
        runtime = self.imports & set(matlab.__all__)
        toolbox = self.imports - runtime - {"np"}
        for package, names in (("nntoolbox", toolbox), ("nntoolbox.matlab", runtime)):
            text = f"from {package} import ({', '.join(sorted(names))})"
            line = Line(text=text)
            fits = len(line.rendered()) == 1
            lines += [Line(text=re.sub("[()]", "", text)) if fits else line] * bool(names)
        return lines
