"""Give the generator's names their spelling in a Python module."""

import ast
import builtins
import collections
import keyword
from collections.abc import Iterable, Iterator, Mapping

from nntoolbox.porting.nodes import FUNCTION, LIBRARY, PYTHON, TEMPORARY, VARIABLE

NAMED = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ExceptHandler: "name"}


def identifiers(statements: Iterable[ast.stmt]) -> Iterator[tuple[ast.AST, str]]:
    """Every node that has a name, with that name."""
    for statement in statements:
        for node in ast.walk(statement):
            if type(node) in NAMED and getattr(node, NAMED[type(node)]):
                yield node, getattr(node, NAMED[type(node)])


def free(name: str, taken: Iterable[str]) -> str:
    """`name`, with as many underscores as it takes to be nobody else's."""
    while keyword.iskeyword(name) or name in taken:
        name += "_"
    return name


def imported_name(identifier: str) -> str:
    """The spelling of a name of the library's or of Python's."""
    return free(identifier[1:], ())


def spell(
    statements: list[ast.stmt],
    functions: Mapping[str, str],
    reserved: Iterable[str],
    doubted: Iterable[str],
) -> None:
    """Rename all that one scope names.

    A variable keeps its name unless Python or a function that is called needs it. One that is
    `doubted` may be unset when it is read, and Python must then not find a builtin instead.
    """
    found = list(identifiers(statements))
    spelling = {name: imported_name(name) for _, name in found if name[0] in (LIBRARY, PYTHON)}
    spelling |= {
        name: functions[name[1:]]
        for _, name in found
        if name[1:] in functions and name[0] == FUNCTION
    }
    taken = {*reserved, *spelling.values(), *(each for each in doubted if hasattr(builtins, each))}
    wanted = dict.fromkeys(
        name for _, name in found if name[0] in (VARIABLE, FUNCTION) and name not in spelling
    )
    spelling |= {
        name: name[1:]
        for name in wanted
        if name[0] == VARIABLE and free(name[1:], taken) == name[1:]
    }
    taken |= set(spelling.values())
    for name in (each for each in wanted if each not in spelling):
        taken.add(spelling.setdefault(name, free(name[1:], taken)))

    # A temporary lives for one line, so only those of one line need numbers.
    by_line: dict[tuple[int, str], dict[str, None]] = collections.defaultdict(dict)
    for node, name in found:
        if name[0] == TEMPORARY:
            line = 0 if name.startswith(TEMPORARY + "ws#") else getattr(node, "lineno", 0)
            by_line[line, name[1:].partition("#")[0]][name] = None
    for (_, purpose), names in by_line.items():
        for number, name in enumerate(sorted(names, key=lambda each: (len(each), each)), 1):
            is_bare = purpose == "_" or len(names) == 1 or (purpose, number) == ("ws", 1)
            spelling.setdefault(name, free(purpose if is_bare else f"{purpose}{number}", taken))

    for node, name in found:
        setattr(node, NAMED[type(node)], spelling.get(name, name))
