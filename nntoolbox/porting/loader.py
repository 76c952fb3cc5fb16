"""Compile MATLAB code as it is reached, and find the functions that it names.

A script is compiled one top-level statement at a time, and a function once for each way that it is
called. So inference always starts from the kinds of the live values, even after a ``load``.
"""

import ast
import contextlib
import functools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import nntoolbox
from nntoolbox.matlab.calling import Handle, call_record
from nntoolbox.matlab.errors import SOURCE, MatlabError, undefined
from nntoolbox.matlab.kinds import NETWORK, Kind, kind_of
from nntoolbox.matlab.library import METHODS, library
from nntoolbox.matlab.registry import RECORDS, Record
from nntoolbox.matlab.session import Session
from nntoolbox.porting import commands, nodes, parsing, syntax
from nntoolbox.porting.facts import ABSENT, MAYBE, PRESENT, Context, Facts, Unit, Variable, on_entry
from nntoolbox.porting.inference import infer
from nntoolbox.porting.path import MEDDLING, Folders
from nntoolbox.porting.scope import Scope
from nntoolbox.porting.syntax import TEXT_FILE, File, Place, PortError
from nntoolbox.porting.units import Generator
from nntoolbox.porting.usage import changed_in

MOST_VARIANTS = 16  # Of one function or statement. After that, one with no kinds serves the rest.
MOST_TEXTS = 1000
PYTHONS = {"np": np, "commands": commands, "Scope": Scope}
PYTHONS |= {
    each.__name__: each for each in (float, range, len, map, next, Exception, NotImplementedError)
}


class Late(Handle):
    """A name that is no variable. It is bound when it is called."""

    def __init__(self, name: str, source: "Source") -> None:
        self.__name__, self.source = name, source

    def __call__(self, *arguments: Any, nargout: int = 1) -> Any:
        """Call whatever the name means now."""
        return self.source.finder.call(self.__name__, self.source, arguments or None, nargout)

    def bound(self) -> Handle:
        """``@name``, which keeps its function when the path changes."""
        return self.source.finder.handle(self.__name__, self.source)


class Procedure(Handle):
    """A function of the user's."""

    def __init__(self, function: syntax.Function, source: "Source") -> None:
        self.__name__, self.definition, self.source = function.name, function, source
        self.variants: dict[tuple[Kind, ...], Callable[..., Any]] = {}

    def __call__(self, *arguments: Any, nargout: int = 1) -> Any:
        """Call the variant for arguments of these kinds."""
        given = tuple(map(kind_of, arguments))
        if not (variant := self.variants.get(given)):
            if len(self.variants) >= MOST_VARIANTS:
                given = (Kind(),) * len(given)
            variant = self.variants[given] = self.variants.get(given) or self._compiled(given)
        return variant(*arguments, nargout=nargout)

    def _compiled(self, given: Sequence[Kind]) -> Callable[..., Any]:
        function = self.definition
        unit = Unit(self.source.file, function.body, function)
        variables = on_entry(function, [Variable(PRESENT, kind) for kind in given])
        return self.source.compiled(
            unit, variables, lambda made: made.function(len(function.named))
        )


class Source:
    """A file or a text, with what has been compiled of it. Text has the `parent` that ran it."""

    def __init__(self, file: File, finder: "Finder", parent: "Source | None" = None) -> None:
        self.file, self.finder = file, finder
        self.home: Path | None = parent.home if parent else None
        if file.path != TEXT_FILE:
            self.home = file.path.absolute()
        self.functions: dict[str, Procedure] = dict(parent.functions) if parent else {}
        if file.path == TEXT_FILE:
            self.functions = finder.typed | self.functions
        self.functions |= {each.name: Procedure(each, self) for each in file.functions[::-1]}
        self.namespace: dict[str, Any] = {SOURCE: self, "__builtins__": {}}
        self.statements: dict[Any, Callable[[Scope], Any]] = {}
        self.uses = [(syntax.names_in([n]), list(changed_in([n]))) for n in file.script]
        finder.is_meddling |= any(map(MEDDLING.search, file.lines))

    def forget(self) -> None:
        """Drop what was compiled for another path."""
        self.statements.clear()
        for each in self.functions.values():
            each.variants.clear()

    def compiled(
        self,
        unit: Unit,
        variables: dict[str, Variable],
        build: Callable[[Generator], Any],
        *,
        is_exposed: bool = False,
    ) -> Any:
        """The Python function that `build` defines, from the facts of `unit`."""
        context = _Surroundings(self)
        line = unit.function.line if unit.function else unit.body[0].line
        try:
            facts = infer(unit, variables, context) if self.finder.uses_facts else Facts()
            facts.is_closed &= unit.function is not None
            facts.changed = None if is_exposed else facts.changed
            module = ast.Module([build(Generator(unit, facts, context))], [])
            code = compile(module, str(self.file.path), "exec")
        except (RecursionError, SyntaxError, MemoryError):
            raise PortError([(Place(self.file.path, line), syntax.TOO_DEEP)]) from None
        for node in ast.walk(module):
            if isinstance(node, ast.Name) and node.id not in self.namespace:
                self._provide(node.id)
        defined: dict[str, Any] = {}
        exec(code, self.namespace, defined)
        return defined.popitem()[1]

    def _provide(self, identifier: str) -> None:
        sign, name = identifier[0], identifier[1:]
        if sign == nodes.FUNCTION:
            self.namespace[identifier] = Late(name, self)
        elif sign == nodes.PYTHON:
            self.namespace[identifier] = PYTHONS[name]
        elif sign == nodes.LIBRARY:
            self.namespace[identifier] = (
                RECORDS[name].function if name in RECORDS else getattr(nntoolbox, name)
            )

    def run(self, scope: Scope) -> None:
        """Run the script's statements in `scope`."""
        outer, was_changing = scope.source, scope.is_changing
        try:
            for node, (names, changed) in zip(self.file.script, self.uses, strict=True):
                scope.source, scope.is_changing = self, was_changing or bool(changed)
                scope.own(*changed)
                if self._statement(node, names, scope, was_changing)(scope):
                    break
        finally:
            scope.source, scope.is_changing = outer, was_changing

    def _statement(
        self, node: syntax.Statement, names: list[str], scope: Scope, is_exposed: bool
    ) -> Any:
        """Code that is running `is_exposed` may later change any variable that this one shares."""
        variables = {
            name: Variable(PRESENT, kind_of(scope[name]), name in scope.links)
            if name in scope
            else Variable(MAYBE if name in scope.links else ABSENT, Kind(), name in scope.links)
            for name in names
        }
        key = node, is_exposed, *variables.values()
        if key not in self.statements:

            def build(made: Generator) -> Any:
                arguments = nodes.parameters([nodes.TEMPORARY + "ws#1"])
                return nodes.placed(
                    nodes.define(self.file.path.stem, arguments, made.script()), node.line
                )

            self.statements[key] = self.compiled(
                Unit(self.file, [node]), variables, build, is_exposed=is_exposed
            )
        return self.statements[key]


class _Surroundings(Context):
    def __init__(self, source: Source) -> None:
        self.source, self.finder = source, source.finder

    @functools.cached_property
    def is_meddling(self) -> bool:  # type: ignore[override]
        return self.finder.is_meddling or self.finder.folders.may_meddle()

    def record(self, name: str, file: File, given: Sequence[Kind]) -> Record | None:
        is_method = name in METHODS and given and given[0] == NETWORK
        is_hidden = name in self.source.functions or self.finder.folders.file(
            name, self.source.home
        )
        return commands.record_of(name) if is_method or not is_hidden else None

    def has_function(self, name: str, file: File) -> bool:
        with contextlib.suppress(PortError):
            return isinstance(self.finder.meaning(name, self.source), Procedure)
        return True  # The call will say what is wrong with the file.


class Finder:
    """What a name means: the file's own function, a file on the path, or the library's."""

    uses_facts = True  # The tests also run everything without.

    def __init__(self, session: Session, encoding: str | None = None) -> None:
        self.encoding, self.folders = encoding, Folders(session.path)
        self.base = Scope()
        self.is_meddling = False
        self.typed: dict[str, Procedure] = {}  # Those defined at the prompt, or in a cell.
        self._files: dict[Path, tuple[int, Source]] = {}
        self._texts: dict[tuple[str, Source | None], Source] = {}
        self._stamps: object = None
        self._meanings: dict[tuple[str, Source | None], Any] = {}

    def forget(self) -> None:
        """Start afresh, since the path or the files on it may have changed."""
        self.folders.forget()
        self._meanings.clear()
        for source in (*self._texts.values(), *(source for _, source in self._files.values())):
            source.forget()

    def refresh(self) -> None:
        """The same, if the user has been at the files since the last call."""
        stamps = self.folders.stamps()
        if stamps != self._stamps:
            self._stamps = stamps
            self.forget()

    def source(self, path: Path) -> Source:
        """A file, which is read again if it has changed."""
        stamp, key = path.stat().st_mtime_ns, path.absolute()
        if self._files.get(key, (None,))[0] != stamp:
            self._files[key] = stamp, Source(parsing.read(path, self.encoding), self)
        return self._files[key][1]

    def meaning(self, name: str, caller: Source | None) -> Procedure | Source | Record | None:
        """A function, a script, a record of the library, or nothing."""
        if found := self._meanings.get((name, caller)):
            return found
        home, record = caller.home if caller else None, commands.record_of(name)
        found = caller and caller.functions.get(name)
        if not found:
            path = self.folders.file(name, home) or (
                None if record else self.folders.search(name, home)
            )
            found = self.source(path) if path else record
            if isinstance(found, Source) and found.file.main:
                found = found.functions[found.file.main.name]
        self._meanings[name, caller] = found
        return found

    def call(
        self,
        name: str,
        caller: Source | None,
        arguments: Sequence[Any] | None,
        count: int,
        scope: Scope | None = None,
        **names: Any,
    ) -> Any:
        """Call what `name` means. `arguments` is None for a name without brackets."""
        found, given = self.meaning(name, caller), arguments or ()
        is_method = name in METHODS and given and isinstance(given[0], nntoolbox.Network)
        if is_method or (isinstance(found, Source) and (given or count)):
            found = library(name) or found
        if isinstance(found, Procedure):
            return found(*given, nargout=count)
        if isinstance(found, Record):
            if found.needs_scope:
                given = (Scope() if scope is None else scope, *given)
            return call_record(found, given, count, **(names if found.needs_names else {}))
        if found is None:
            assigned = caller and any(
                name in syntax.names_set_by(n)
                for n in syntax.walk([*caller.file.script, *caller.file.functions])
            )
            raise undefined(
                name, is_call=arguments is not None and not assigned, variables=scope or ()
            )
        if not found.file.is_class and (given or count or scope is None):
            raise MatlabError(f"{name} is the script {found.file.path.name}, not a function.")
        scope = Scope() if scope is None else scope
        found.run(scope)
        return scope.check()

    def handle(self, name: str, caller: Source | None) -> Handle:
        """``@name``. As in MATLAB, a name that means nothing is an error only once it is called."""
        found = self.meaning(name, caller)
        if isinstance(found, Procedure) and name not in METHODS:
            return found
        return Handle(name, lambda *given, nargout: self.call(name, caller, given, nargout))

    def evaluate(self, scope: Scope, text: str, count: int) -> Any:
        """Run `text`, or give `count` outputs of it as an expression."""
        names = [f"output{k}__" for k in range(count)]
        if count:
            text = (
                f"[{', '.join(names)}] = {text.rstrip().rstrip(';')}\n"
                if count > 1
                else f"{names[0]} = {text.rstrip().rstrip(';')}\n"
            )
        if (key := (text, scope.source)) not in self._texts:
            if len(self._texts) > MOST_TEXTS:
                self._texts.clear()
            file = parsing.parse(text, TEXT_FILE)
            for node in file.script[:1] if count else ():
                vars(node)["shown"] = False
            self._texts[key] = Source(file, self, scope.source)
        source = self._texts[key]
        if source.file.functions:
            self.typed |= {each.name: source.functions[each.name] for each in source.file.functions}
            self._texts.clear()
        source.run(scope)
        scope.check()
        values = tuple(map(scope.pop, names))
        return values if count > 1 else next(iter(values), None)

    def run(self, scope: Scope, path: Path) -> None:
        """Run a script in its own folder, or a function file with no arguments."""
        source, before = self.source(path), os.getcwd()
        os.chdir(path.parent)
        entered = os.getcwd()
        self.forget()
        try:
            if main := source.file.main:
                is_asked = {"nargin", "exist"} & set(syntax.names_in(main.body))
                if (
                    main.named
                    and not is_asked
                    and set(main.named) & set(syntax.names_in(main.body))
                ):
                    raise MatlabError(
                        f"{path.name} is a function that needs arguments "
                        f"({', '.join(main.named)}). Run a script that calls it."
                    )
                source.functions[main.name](nargout=0)
            else:
                source.run(scope)
                scope.check()
        finally:
            if os.getcwd() == entered or scope.source is None:  # A script's own cd holds for it.
                os.chdir(before)
                self.forget()
