"""Statements that act on the set of variables itself: clear, load, save and global."""

import fnmatch
import re
import warnings
from pathlib import PureWindowsPath
from typing import Any

import numpy as np

from nntoolbox import matlab
from nntoolbox.files.matfiles import load
from nntoolbox.language.structs import struct
from nntoolbox.porting import syntax
from nntoolbox.porting.assignments import Assignments
from nntoolbox.porting.code import Line, is_attribute
from nntoolbox.porting.kinds import Kind
from nntoolbox.porting.syntax import Expression, Name, RefusalError

GLOBALS = "GLOBAL"
EVERYTHING = {"all", "variables", "classes", "global"}
FORMAT_FLAGS = {"-mat", "-v4", "-v6", "-v7", "-v7.3"}
OTHER_FLAGS = {"-append", "-ascii", "-double", "-tabs"}


class Workspace(Assignments):
    """Translates the statements that create or remove variables by name."""

    nesting: int

    def command(self, name: str, arguments: list[Expression]) -> bool:
        """Translate a call if it is one of these statements, and say whether it was."""
        if name in ("clear", "clearvars"):
            self.clear(name, self.words(name, arguments))
        elif name in ("load", "save"):
            # Options may come before the file's name, which may be left out.
            arguments = sorted(arguments, key=_is_flag)
            if all(map(_is_flag, arguments)):
                arguments.insert(0, syntax.Text("matlab.mat"))
            words = self.words(name, arguments[1:])
            flags = {word.lower() for word in words if word.startswith("-")}
            if odd := flags - FORMAT_FLAGS - OTHER_FLAGS:
                raise RefusalError(f"{name} {odd.pop()} is not supported.")
            names = [word for word in words if not word.startswith("-")]
            if name == "load":
                self.load(arguments[0], names)
            else:
                self.save(arguments[0], names, flags)
        elif name == "addpath":
            for folder in self.words(name, arguments):
                self.program.add_path(folder)
            self.lines.append(Line(self.depth, comment=" addpath: its functions are above."))
        elif name == "narginchk":
            check = syntax.Index(Name("nargchk"), [*arguments, Name("nargin")])
            self.write(self.call("error", [check], 0)[0].text)
        elif name in ("exit", "quit") and not arguments:
            self.write("raise SystemExit")
        elif name in ("who", "whos") and not arguments:
            self.write(f"{self.use('disp')}({'  '.join(sorted(self.scope.names()))!r})")
        elif name == "display" and len(arguments) == 1 and isinstance(arguments[0], Name):
            self.show(arguments[0].name, self.value(arguments[0]))
        else:
            return False
        return True

    def words(self, name: str, arguments: list[Expression]) -> list[str]:
        """The arguments of a command, which must be known while porting."""
        words = [code.constant for code in self.values(arguments)]
        if not all(isinstance(word, str) for word in words):
            raise RefusalError(f"{name} with computed names is not supported. Write them out.")
        return [str(word) for word in words]

    def clear(self, command: str, words: list[str]) -> None:
        """Python need not delete anything: the names just stop being variables from here on."""
        scope, keeping = self.scope, words[:1] == ["-except"]
        if any(word.startswith("-") and word != "-all" for word in words[keeping:]):
            raise RefusalError(f"{command} with these options is not supported.")
        patterns = [word for word in words if word not in EVERYTHING and not word.startswith("-")]
        self.lines.append(Line(self.depth, comment=" ".join(["", command, *words])))
        for name in scope.names():
            named = any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)
            if (named == keeping and patterns) or (
                words[:1] == ["global"] and name not in scope.linked
            ):
                continue
            if name in scope.linked and {"all", "global"} & set(words):
                self.write(f"{scope.linked[name]} = {self.use('matrix')}()")
            scope.linked.pop(name, None)
            if self.nesting and scope.depth_changed(name):
                self.start(name, Kind.UNSET)  # The next turn of a loop builds it anew.
            else:
                scope.forget(name)

    def link(self, node: syntax.Keyword) -> None:
        """``global`` and ``persistent`` variables are fields of one struct."""
        owner = self.scope.function if node.keyword == "persistent" else None
        for name in node.names:
            if name in self.scope.variables and not self.scope.linked.get(name):
                raise RefusalError(f"Declare {name} {node.keyword} before it is first set.")
            field = f"{self.program.function_name(owner)}_{name}" if owner else name
            field += "_" * (not is_attribute(field) or field == "lambda")
            self.program.globals[field] = None
            self.scope.linked[name] = f"{GLOBALS}.{field}"
        self.lines.append(Line(self.depth, comment=" ".join(["", node.keyword, *node.names])))

    def load(self, file: Expression, names: list[str]) -> None:
        """``load`` with no output, which creates the variables that the file holds."""
        path = self.value(file)
        given = path.constant if isinstance(path.constant, str) else None
        text = repr(given) if isinstance(file, syntax.Text) else path.text
        patterns = [name for name in names if "*" in name]
        try:
            held = self.contents(given)
        except RefusalError:
            if patterns or not names:
                raise
            held = dict.fromkeys(names, Kind.ANY)
        if isinstance(held, Kind):
            name = re.sub(r"\W", "_", PureWindowsPath(str(given)).stem, flags=re.ASCII)
            name = name if name[:1].isalpha() else "X" + name
            self.scope.set(name, held)
            return self.write(f"{self.spelling(name)} = {self.use('load')}({text})")

        # MATLAB only warns of a variable that the file lacks.
        wanted = [name for name in names if name in held and name not in patterns]
        wanted += [
            n for n in held for p in patterns or ["*"] * (not names) if fnmatch.fnmatchcase(n, p)
        ]
        if not wanted:
            raise RefusalError(f"{given} has none of these variables. It has: {', '.join(held)}.")
        for name in wanted:
            self.scope.set(name, held[name])
        targets = ", ".join(map(self.spelling, wanted))
        listing = ", ".join(map(repr, wanted))
        return self.write(f"[{targets}] = {self.use('load_variables')}({text}, {listing})")

    def contents(self, name: str | None) -> dict[str, Kind] | Kind:
        """The variables of a .mat file, or the kind of the one matrix in a text file."""
        if name is None:
            raise RefusalError(
                "The file's name is computed, so the variables that load creates are not known. "
                "Name them, as in load(file, 'P', 'T'), or write s = load(file)."
            )
        if (saved := self.program.saved.get(_file_key(name))) is not None:
            return saved
        if name not in self.program.loaded:
            try:
                with warnings.catch_warnings(action="ignore"):  # The run will give them.
                    content = load(str(self.program.main.path.parent / name))
            except (OSError, ValueError) as error:
                raise RefusalError(f"load needs its file while porting. {error}") from None
            self.program.loaded[name] = (
                {
                    key: _kind_of(content[key])
                    for key in content
                    if re.fullmatch(r"[A-Za-z]\w*", key, re.ASCII)
                }
                if isinstance(content, struct)
                else Kind.ARRAY
            )
        return self.program.loaded[name]

    def save(self, file: Expression, patterns: list[str], flags: set[str]) -> None:
        """``save``, of the variables named or of all."""
        scope, path = self.scope, self.value(file)
        text = repr(path.constant) if isinstance(file, syntax.Text) else path.text
        names: list[str] = []
        for pattern in patterns or ["*"]:
            found = fnmatch.filter(scope.names(), pattern)
            if patterns and not found:
                raise RefusalError(f"save: there is no variable {pattern} at this line.")
            names += [name for name in found if name not in names]
        pairs = [
            f"{name}={self.spelling(name)}"
            if is_attribute(name) and name != "lambda"
            else f"**{{{name!r}: {self.spelling(name)}}}"
            for name in names
        ]
        if not (patterns or scope.linked):
            spelt = (self.spelling(name) for name in names)
            given = [repr(a if a == b else (a, b)) for a, b in zip(names, spelt, strict=True)]
            pairs = [f"**{self.use('workspace')}({', '.join(['vars()', *given])})"]
        options = map(repr, sorted(flags - FORMAT_FLAGS))
        self.write(f"{self.use('save')}({', '.join([text, *options, *pairs])})")
        if isinstance(path.constant, str):
            kinds = {
                name: Kind.NETWORK if scope.known(name).kind is Kind.NETWORK else Kind.ANY
                for name in names
                if scope.known(name).kind is not Kind.HANDLE
            }
            earlier = (
                self.contents(path.constant) if flags & {"-append", "-ascii"} == {"-append"} else {}
            )
            held = (
                earlier | kinds
                if isinstance(earlier, dict) and "-ascii" not in flags
                else Kind.ARRAY
            )
            self.program.saved[_file_key(path.constant)] = held


def _is_flag(node: Expression) -> bool:
    return isinstance(node, syntax.Text) and node.value.startswith("-")


def _file_key(name: str) -> str:
    return name.lower().removesuffix(".mat")


def _kind_of(value: Any) -> Kind:
    """Only what another file of the same purpose would share: not that a matrix is 1x1."""
    name = matlab.class_(value)
    if name == "double":
        return Kind.ARRAY if np.ndim(value) <= 2 else Kind.ANY
    if name == "struct":
        return Kind.STRUCT if isinstance(value, struct) else Kind.STRUCTS
    return {"cell": Kind.CELL, "network": Kind.NETWORK}.get(name, Kind.ANY)
