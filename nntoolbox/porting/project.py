"""The files that `port` translates together, and the facts that pass between their functions.

A parameter's kind is whatever its callers give it. Handles are not followed one by one: all that
take n arguments are assumed to get what any call of a handle with n arguments gives.
"""

import contextlib
import keyword
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nntoolbox.matlab import files, kinds
from nntoolbox.matlab.errors import MatlabError, undefined
from nntoolbox.matlab.kinds import CELL, MATRIX, NETWORK, UNKNOWN, Kind, either
from nntoolbox.matlab.library import METHODS, library
from nntoolbox.matlab.registry import Record
from nntoolbox.porting import commands, parsing, settling, syntax
from nntoolbox.porting.facts import MAYBE, PRESENT, Context, Facts, Unit, Variable, on_entry
from nntoolbox.porting.inference import infer
from nntoolbox.porting.path import MEDDLING, Folders
from nntoolbox.porting.promises import LIST
from nntoolbox.porting.statements import kept_key
from nntoolbox.porting.syntax import File, Function, PortError, RefusalError

ROUNDS = 3  # Each is sound, and starts from what the one before has learnt of the handles.
TEXT_SUFFIXES = (".txt", ".dat", ".csv")
BY_NAME = {"feval", "str2func", "eval", "evalc", "evalin", "cellfun", "arrayfun", "fplot"}


class Found(NamedTuple):
    """A function of the user's, or a script if there is none."""

    file: File
    function: Function | None


@dataclass
class _Handles:
    """What calls of handles give and get, by the number of arguments. None stands for any."""

    arguments: dict[int, list[Kind]] = field(default_factory=dict)
    results: dict[int | None, Kind] = field(default_factory=dict)
    escape: bool = False
    are_counted: bool = False


class Project(Context):
    """`entries` are the files that are ported whole. Of the others, only what these reach."""

    is_port = True

    def __init__(self, paths: list[Path], encoding: str | None = None) -> None:
        self.encoding, self.root = encoding, paths[0].parent
        self.added: list[Path] = []
        self.folders = Folders(self.added, self.root)
        self.files: dict[Path, File | PortError] = {}
        self.entries: list[File] = []
        self.ids: dict[str, Found] = {}
        self.by_name: set[Found] = set()  # Functions that only text names.
        self._paths: dict[tuple[str, Path, int], Path | None] = {}
        self._contents: dict[str, dict[str, Kind] | None] = {}
        self._calls_by_name = False
        self.enter(paths)

    def enter(self, paths: list[Path]) -> None:
        """Add files to be ported whole."""
        self.entries += [file for path in paths if isinstance(file := self.read(path), File)]

    def read(self, path: Path) -> File | PortError:
        """A file, made ready for inference, or why it cannot be read."""
        if path not in self.files:
            try:
                file = self.files[path] = parsing.read(path, self.encoding, for_comments=True)
                self._add_folders(file)
                self.is_meddling |= any(map(MEDDLING.search, file.lines))
                settling.settle(file, self.script_named)
                self.written |= settling.written_functions(file)
                self._calls_by_name |= any(name in line for line in file.lines for name in BY_NAME)
            except PortError as error:
                self.files[path] = error
        return self.files[path]

    def _add_folders(self, file: File) -> None:
        named = settling.added_folders(file, self.root)
        self.added += [each for each in named if each not in self.added]

    def _path(self, name: str, file: File) -> Path | None:
        if (key := (name, file.path, len(self.added))) not in self._paths:
            look = self.folders.file if commands.record_of(name) else self.folders.search
            self._paths[key] = look(name, file.path)
        return self._paths[key]

    def script_named(self, name: str, caller: File) -> File | None:
        """A fresh tree of the script that a statement runs, since facts are kept by node."""
        is_local = any(function.name == name for function in caller.functions)
        if is_local or not (path := self._path(name, caller)):
            return None
        with contextlib.suppress(PortError), warnings.catch_warnings(action="ignore"):
            script = parsing.read(path, self.encoding)
            self._add_folders(script)
            return None if script.main else script
        return None

    def find(self, name: str, file: File) -> Found | PortError | None:
        """The user's function or script that `name` means in `file`."""
        for function in file.functions:
            if function.name == name:
                return Found(file, function)
        if name in self.written or not (path := self._path(name, file)):
            return None
        other = self.read(path)
        return other if isinstance(other, PortError) else Found(other, other.main)

    # The fixed point

    def analyse(self) -> None:
        """Find the facts of every unit."""
        self.handles = _Handles(escape=True, are_counted=True)
        for _ in range(ROUNDS):
            self.parameters: dict[Function, list[Variable]] = {}
            self.alone: set[Function] = set()
            while True:
                self.is_settled, was_meddling = True, self.is_meddling
                self.one_pass()
                if self.is_settled and was_meddling == self.is_meddling:
                    break
            if self.next_handles == self.handles:
                break
            last, self.handles = self.handles, self.next_handles
        else:
            self.handles = last
        self.survey()

    def one_pass(self) -> None:
        """Infer the scripts, what they call, and then the functions that nothing calls."""
        self.next_handles = _Handles()
        self.units: dict[Function | File, tuple[Unit, Facts]] = {}
        self.open: set[Function] = set()
        self.saved: dict[str, dict[str, Kind] | None] = {}
        for file in self.entries:
            if not file.main:
                self.infer(file, Unit(file, file.script), {})
        mentioned = {name for file in self.entries for name in syntax.names_in(file.functions)}
        functions = [Found(file, each) for file in self.entries for each in file.functions]
        for found in sorted(functions, key=lambda each: each.function.name in mentioned):  # type: ignore[union-attr]
            if found.function not in self.units:
                assert found.function
                self.alone.add(found.function)
                self.next_handles.escape |= bool(found.function.outputs)
                self.called(found, settling.assumed_parameters(found.function))

    def infer(self, key: Function | File, unit: Unit, given: dict[str, Variable]) -> None:
        """Infer one unit. Any function that its text could name may be called with anything."""
        facts = infer(unit, given, self)
        self.units[key] = unit, facts
        for name in self.named_in_text(unit, facts):
            self.note_named_handle(name, unit.file, escapes=True)

    def named_in_text(self, unit: Unit, facts: Facts) -> list[str]:
        """The user's functions that a unit may reach by a name in a string."""
        if not self._calls_by_name:
            return []
        texts = (node.value for node in syntax.walk(unit.body) if isinstance(node, syntax.Text))
        words = [word for text in texts for word in re.findall(r"[A-Za-z]\w*", text, re.ASCII)]
        exact = (
            each
            for each in dict.fromkeys(words)
            if self.folders.file(each, unit.file.path)
            or any(each == f.name for f in unit.file.functions)
        )
        return [each for each in exact if self.has_function(each, unit.file)]

    def called(self, found: Found, given: Sequence[Kind] | None) -> list[Kind]:
        """Note a call with arguments of these kinds, or with any, and give its outputs' kinds."""
        file, function = found
        assert function
        count, names = len(function.named), syntax.names_in(function.body)
        now = [Variable(MAYBE)] * count
        if given is not None:
            now = [*(Variable(PRESENT, kind) for kind in given), *[Variable()] * count][:count]
        if {"nargin", "exist", "narginchk"}.intersection(names):
            now = [each.joined(Variable()) for each in now]
        before = self.parameters.get(function)
        if before is not None:
            now = [old.joined(new, widen=True) for old, new in zip(before, now, strict=True)]
        self.parameters[function] = now
        self.is_settled &= before is None or before == now
        if function in self.open:
            return []
        if function not in self.units or before != now:
            self.open.add(function)
            self.infer(function, Unit(file, function.body, function), on_entry(function, now))
            self.open.remove(function)
        outputs = self.units[function][1].outputs
        return [
            outputs.get(each, Variable()).kind for each in function.outputs if each != "varargout"
        ]

    def survey(self) -> None:
        """Find what the program as a whole does, which spares its port some precautions."""
        self.shows_handles = self.keeps_graphics = self.draws = False
        self.keys: dict[str, None] = {}
        for unit, facts in self.units.values():
            self.draws |= any(
                each.draws and each.name != "close" for each in facts.records.values()
            )
            self.draws |= not facts.is_closed
            for node in syntax.walk([unit.function] if unit.function else unit.body):
                if isinstance(node, syntax.Keyword):
                    self.keys |= dict.fromkeys(kept_key(unit, node, each) for each in node.names)
                if isinstance(node, syntax.Assign):
                    name, arguments = syntax.called(node.value)
                    shown = [node.value] if node.shown else []
                    shown += arguments if name in ("disp", "display") else []
                    self.shows_handles |= kinds.HANDLE in map(facts.kind, shown)
                    record = library(name)
                    self.keeps_graphics |= bool(node.targets and record and record.draws)
                self.shows_handles |= syntax.is_name(node, "func2str")
                self.keeps_graphics |= syntax.is_name(node, "gca") or syntax.is_name(node, "gcf")

    # What inference and the generator ask

    @property
    def counts_handles(self) -> bool:  # type: ignore[override]
        """Whether a handle may be called for other than one output."""
        return self.handles.are_counted

    def record(self, name: str, file: File, given: Sequence[Kind]) -> Record | None:
        """The library's function, unless the user has one. A script cannot take arguments."""
        found = self.find(name, file)
        if (
            name in METHODS
            and given
            and (given[0] == NETWORK or (not given[0].name and file.path.stem == name))
        ):
            return library(name)
        return (
            commands.record_of(name)
            if not found or (isinstance(found, Found) and not found.function)
            else None
        )

    def has_function(self, name: str, file: File) -> bool:
        """Whether the user has a function of this name, or a file that cannot be read."""
        found = self.find(name, file)
        return isinstance(found, PortError) or bool(found and found.function)

    def _function(self, name: str, file: File) -> Function | None:
        found = self.find(name, file)
        return found.function if isinstance(found, Found) else None

    def has_result(self, name: str, file: File) -> bool:
        """Whether a call may give a value for ``ans``."""
        function = self._function(name, file)
        return not function or bool(function.outputs)

    def takes_count(self, name: str, file: File) -> bool:
        """Whether the function gets the decorator that counts outputs."""
        function = self._function(name, file)
        return function is not None and self.counts_outputs(function)

    def counts_outputs(self, function: Function) -> bool:
        """Whether a plain Python function would not do, since its outputs depend on the call."""
        facts = self.units[function][1]
        is_unset = any(each.presence is not PRESENT for each in facts.outputs.values())
        names = {*syntax.names_in(function.body), *function.outputs}
        is_asked = not facts.is_closed or bool({"nargout", "nargoutchk", "varargout"} & names)
        return len(function.outputs) > 1 or is_unset or is_asked

    def function_id(self, name: str, file: File, given: int | None, count: int) -> str:
        """A name for the function that is the same in every file, and no other function's."""
        found = self.find(name, file)
        if isinstance(found, PortError):
            raise RefusalError(str(found))
        if not found:
            error = undefined(name, is_call=bool(given))
            raise (
                syntax.UndefinedError(str(error))
                if isinstance(error, MatlabError)
                else RefusalError(str(error))
            )
        if found.file.is_class:
            raise RefusalError(f"{name}: Classes are not supported.")
        if not (function := found.function):
            raise RefusalError(f"{name} is the script {found.file.path.name}, not a function.")
        if "varargin" not in function.parameters and (given or 0) > len(function.parameters):
            raise RefusalError(f"{name} takes {len(function.parameters)} arguments, not {given}.")
        if "varargout" not in function.outputs and count > len(function.outputs):
            raise RefusalError(f"{name} has {len(function.outputs)} outputs, not {count}.")
        return self.id_of(found)

    def id_of(self, found: Found) -> str:
        """The same, of a function that has been found."""
        assert found.function
        name = found.file.path.stem if found.function is found.file.main else found.function.name
        key = f"{name if name.isidentifier() else found.function.name}#{id(found.function)}"
        self.ids[key] = found
        return key

    def lent_functions(self, unit: Unit, facts: Facts) -> dict[str, str]:
        """The ids of the functions that an open scope may have to look up by name."""
        doubtful = [
            n.name
            for n, v in facts.variables.items()
            if v.presence is MAYBE and isinstance(n, syntax.Name)
        ]
        found = {
            each: self.find(each, unit.file)
            for each in [*doubtful, *self.named_in_text(unit, facts)]
        }
        return {
            name: self.id_of(f)
            for name, f in found.items()
            if isinstance(f, Found) and f.function in self.units
        }

    def kept_keys(self) -> list[str]:
        """The keys of the program's global and persistent variables."""
        return list(self.keys)

    def results(self, name: str, file: File, given: Sequence[Kind], count: int) -> Sequence[Kind]:
        """Note a call of the user's function, and give the kinds of its outputs."""
        found = self.find(name, file)
        return (
            self.called(found, None if LIST in given else given) if isinstance(found, Found) else []
        )

    def contents(self, file_name: str) -> dict[str, Kind] | None:
        """The variables of a file, as the script has saved it or as it is now."""
        if (key := _file_key(file_name)) in self.saved:
            return self.saved[key]
        if file_name not in self._contents:
            self._contents[file_name] = self._read_contents(file_name)
        return self._contents[file_name]

    def _read_contents(self, name: str) -> dict[str, Kind] | None:
        as_text = {commands.variable_for(name): MATRIX}
        for folder in self.root, *self.added:
            with contextlib.suppress(OSError, ValueError), warnings.catch_warnings(action="ignore"):
                content = files.load(folder / name)
                found = vars(content) if hasattr(content, "__dict__") else None
                return (
                    _assumed({n: kinds.kind_of(v) for n, v in found.items()})
                    if found
                    else _assumed(as_text)
                )
        return _assumed(as_text) if Path(name).suffix.lower() in TEXT_SUFFIXES else None

    def note_saved(self, file_name: str, variables: dict[str, Kind] | None) -> None:
        """Note what the script writes into a file."""
        is_text = Path(file_name).suffix.lower() in TEXT_SUFFIXES
        if variables is not None or not is_text:
            self.saved[_file_key(file_name)] = variables and _assumed(variables)

    def handle_results(self, given: Sequence[Kind]) -> Kind:
        """Note what may be a call of a handle, and give its result if it is one."""
        known = self.next_handles.arguments.setdefault(len(given), list(given))
        known[:] = map(either, known, given)
        self.next_handles.escape |= LIST in given
        found = [self.handles.results[n] for n in (len(given), None) if n in self.handles.results]
        return either(found[0], found[-1]) if found and LIST not in given else UNKNOWN

    def handle_parameters(self, count: int) -> Sequence[Kind]:
        """The kinds of the arguments that handles get, when they get `count`."""
        known = None if self.handles.escape else self.handles.arguments.get(count)
        return known or [UNKNOWN] * count

    def note_handle(self, count: int | None, result: Kind) -> None:
        """Note a handle that takes `count` arguments, or any number."""
        results = self.next_handles.results
        results[count] = either(results.get(count, result), result)

    def note_named_handle(self, name: str, file: File, *, escapes: bool) -> None:
        """Note ``@name``, as if it were an anonymous function that passes its arguments on."""
        found, outputs = self.find(name, file), []
        if isinstance(found, Found) and found.function:
            most = len(found.function.named)
            counts = [n for n in self.handles.arguments if n <= most]
            is_followed = not (escapes or self.handles.escape) and counts == [most] == [
                len(found.function.parameters)
            ]
            outputs = self.called(found, self.handle_parameters(most) if is_followed else None)
        if not escapes:
            self.note_handle(None, outputs[0] if outputs else UNKNOWN)

    def note_count(self, count: int) -> None:
        """Note that a handle may be called for `count` outputs."""
        self.next_handles.are_counted |= count != 1

    def note_escape(self) -> None:
        """Note that any handle may be called where we cannot see."""
        self.next_handles.escape = self.next_handles.are_counted = True


def _file_key(name: str) -> str:
    return name.lower().removesuffix(".mat")


def _assumed(variables: dict[str, Kind]) -> dict[str, Kind]:
    """Only what another file of the same purpose would share: not that a matrix is 1x1."""

    def coarse(kind: Kind) -> Kind:
        if kind in (NETWORK, CELL, kinds.TEXT):
            return kind
        return MATRIX if kind.is_doubles else kinds.STRUCT if kind.is_struct else UNKNOWN

    names = (name for name in variables if re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII))
    return {name: UNKNOWN if keyword.iskeyword(name) else coarse(variables[name]) for name in names}
