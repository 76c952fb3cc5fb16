"""Read the words after ``clear`` or ``clearvars``."""

import fnmatch
import re
from typing import NamedTuple

EVERYTHING = ("all", "-all", "classes", "variables", "-variables")
NO_VARIABLES = ("functions", "-functions", "mex", "java", "import")


class Clearing(NamedTuple):
    """Regular expressions for the names to clear, or none for all, and for those to keep."""

    taken: list[str]
    kept: list[str]
    globals: bool  # Whether the values of global variables go too, and not only their links.
    only_globals: bool
    functions: list[str]  # Patterns of the functions whose persistent variables go.

    def takes(self, name: str, is_linked: bool) -> bool:
        """Whether a variable is cleared."""
        if name in ("nargin", "nargout") or (self.only_globals and not is_linked):
            return False
        is_named = not self.taken or any(re.search(each, name) for each in self.taken)
        return is_named and not any(re.search(each, name) for each in self.kept)

    def takes_global(self, key: str) -> bool:
        """Whether the session forgets a global variable, or a persistent one: ``file__name``."""
        file, is_persistent, _ = key.partition("__")
        if is_persistent:
            return any(fnmatch.fnmatchcase(file, each) for each in self.functions)
        return self.globals and self.takes(key, True)


def read_clear(command: str, words: list[str]) -> Clearing:
    """What a call of ``clear`` or ``clearvars`` with these `words` removes."""
    first = words[0] if words else ""
    only_globals = first in ("-global", "global")
    is_all = command == "clear" and first in EVERYTHING[:3]
    if command == "clear" and first in NO_VARIABLES:
        return Clearing(["(?!)"], [], False, False, ["*"])
    taken: list[str] = []
    kept: list[str] = []
    current, is_regexp = taken, False
    for word in words[only_globals or (command == "clear" and first in EVERYTHING) :]:
        if word == "-except":
            current, is_regexp = kept, False
        elif word == "-regexp":
            is_regexp = True
        else:
            current.append(word if is_regexp else "^" + fnmatch.translate(word))
    taken = [] if is_all else taken
    functions = ["*"] if is_all else [word for word in words if word.isidentifier()]
    return Clearing(taken, kept, is_all or only_globals, only_globals, functions)
