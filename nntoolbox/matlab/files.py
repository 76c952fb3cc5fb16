"""Files: variables by name, and text through ``fopen``."""

import fnmatch
import io
import itertools
import os
import re
import sys
from pathlib import Path
from typing import IO, Any

import numpy as np

from nntoolbox.files.layout import takes_pairs
from nntoolbox.files.matfiles import read_file
from nntoolbox.files.paths import find_file, find_folder, folders_below, target_file
from nntoolbox.files.tables import read_table
from nntoolbox.files.text import decode
from nntoolbox.language.indexing import Array, as_array
from nntoolbox.language.messages import warn
from nntoolbox.language.structs import struct
from nntoolbox.matlab import kinds, session
from nntoolbox.matlab.checks import conformed
from nntoolbox.matlab.conversions import (
    as_text,
    choice,
    class_name,
    column_of,
    flat,
    is_graphics,
    is_text,
)
from nntoolbox.matlab.formatting import formatted
from nntoolbox.matlab.registry import builtin, export, helper

FIRST_FILE = 3  # After the keyboard, the console and the error stream.


@export(acts=True)
def load(filename: Any, *names: Any) -> Any:
    """The toolbox's `load`, but integers, singles and tables keep their classes."""
    return read_file(filename, names, {}, keep_classes=True)


@helper
def load_variables(path: Any, *names: str, **assumed: Any) -> list[Any]:
    """``load file a b``, written ``[a, b] = load_variables(file, 'a', 'b')``.

    A keyword, as in ``a=Matrix``, says what the lines that follow take a variable to be.
    """
    content = load(path, *names, *assumed)
    if not isinstance(content, struct):  # A text file is one matrix.
        return [content]
    checked = (
        conformed(content[name], kind, f"{name} in {path}") for name, kind in assumed.items()
    )
    return [*(content[name] for name in names), *checked]


@helper
def workspace(variables: dict[str, Any], *names: str | tuple[str, str]) -> dict[str, Any]:
    """Those of the named Python variables that exist, for `save` and `who`.

    A pair gives MATLAB's name for a variable, and then Python's.
    """
    pairs = [(name, name) if isinstance(name, str) else name for name in names]
    found = {name: variables.get(spelling) for name, spelling in pairs}
    return {name: value for name, value in found.items() if can_be_saved(value)}


def can_be_saved(value: Any) -> bool:
    """Whether a ``save`` of all variables takes this one. It leaves out handles of both kinds."""
    if value is None or is_graphics(next(as_array(value).flat, None)):
        return False
    return class_name(value) != "function_handle"


@builtin(gives=kinds.always(kinds.NUMBER))
def exist(path: Any, kind: Any = "file") -> float:
    """7 for a folder, 2 for a file, and otherwise 0."""
    wants_file = choice("exist", kind, "file", "dir") == "file"
    if find_folder(path):
        return 7.0
    try:
        return 2.0 * (wants_file and bool(find_file(path, ".m")))
    except (FileNotFoundError, ValueError):
        return 0.0


@builtin(acts=True)
def isfile(path: Any) -> bool:
    """Whether there is such a file."""
    return exist(path) == 2


@builtin(acts=True, also="isdir")
def isfolder(path: Any) -> bool:
    """Whether there is such a folder."""
    return exist(path, "dir") == 7


@export
def cd(folder: Any = ".") -> None:
    """Change the current folder."""
    if not (found := find_folder(folder)):
        raise FileNotFoundError(f"There is no folder {folder}.")
    os.chdir(found)
    session.current().path_changed()


@export
def addpath(*folders: Any) -> None:
    """Look for functions and data in these folders too. ``'-end'`` puts them last."""
    path, added = session.current().path, _folders(folders)
    others = [folder for folder in path if folder not in added]
    path[:] = others + added if "-end" in folders else added + others
    session.current().path_changed()


@export
def rmpath(*folders: Any) -> None:
    """Undo `addpath`."""
    path = session.current().path
    path[:] = [folder for folder in path if folder not in _folders(folders)]
    session.current().path_changed()


def _folders(lists: tuple[Any, ...]) -> list[Path]:
    found = []
    # The colon of a drive, as in C:\data, separates nothing.
    for name in re.split(r";|(?<!\b[A-Za-z]):|:(?![\\/])", ";".join(map(as_text, lists))):
        if folder := name and find_folder(name):
            found.append(folder.resolve())
        elif name not in ("", "-begin", "-end"):
            warn(f"There is no folder {name} to put on the path.")
    return found


@builtin
def genpath(folder: Any) -> str:
    """A folder and all those below it, for `addpath`."""
    top = find_folder(folder)
    return "".join(f"{each}{os.pathsep}" for each in (folders_below(top) if top else []))


@builtin
def pathsep() -> str:
    """What separates the folders of a path."""
    return os.pathsep


@builtin
def pwd() -> str:
    """The current folder."""
    return str(Path.cwd())


@builtin
def filesep() -> str:
    """What separates the folders in a path."""
    return os.sep


@builtin
def fullfile(*parts: Any) -> str:
    """Join folders and a file's name."""
    return re.sub(r"[\\/]+", "/", "/".join(filter(None, map(as_text, parts))))


def opened(path: Any, mode: str, encoding: Any = None) -> IO[str]:
    """Open a text file in the encoding that it has. A new one is UTF-8."""
    found = find_file(path) if mode.startswith("r") else target_file(path)
    if not mode.startswith("w") and found.exists():
        decoded = decode(found, encoding)
        encoding = "utf-8" if decoded.encoding == "ascii" else decoded.encoding
        if mode == "r":
            return io.StringIO(decoded.trusted())
    return found.open(mode, 1, encoding or "utf-8")


@builtin(acts=True)
def fopen(
    path: Any, mode: Any = "r", order: Any = "n", encoding: Any = None, *, nargout: int = 1
) -> Any:
    """Open a text file, and give its number; or -1, and the cause."""
    mode = choice("fopen", mode.replace("t", "").replace("b", ""), "r", "w", "a", "r+", "w+", "a+")
    number = next(n for n in itertools.count(FIRST_FILE) if n not in session.current().files)
    try:
        session.current().files[number] = opened(path, mode, encoding)
    except OSError as error:
        return -1.0, str(error)
    return float(number), ""


def open_file(number: Any) -> IO[str]:
    """The file that `fopen` gave this number."""
    known = {1: sys.stdout, 2: sys.stderr} | session.current().files
    if flat(number)[0] not in known:
        raise ValueError(f"{flat(number)[0]:g} is not an open file. Did fopen find it?")
    return known[int(flat(number)[0])]


@builtin
def fclose(number: Any) -> float:
    """Close a file, or ``'all'``."""
    for closing in list(session.current().files) if is_text(number) else [number]:
        open_file(closing).flush()
        if closing in session.current().files:
            session.current().files.pop(closing).close()
    return 0.0


@export
def fprintf(first: Any, *arguments: Any) -> None:
    """Print as `sprintf` formats, to the console or to the file whose number comes first."""
    file, (template, *values) = (
        (sys.stdout, (first, *arguments)) if is_text(first) else (open_file(first), arguments)
    )
    file.write(formatted(as_text(template, "The format"), tuple(values)))


@builtin(acts=True)
def fgets(number: Any) -> Any:
    """The next line, or -1 at the end of the file."""
    return open_file(number).readline() or -1.0


@builtin(acts=True)
def fgetl(number: Any) -> Any:
    """As `fgets`, without the end of the line."""
    line = fgets(number)
    return line.removesuffix("\n") if isinstance(line, str) else line


@export
def frewind(number: Any) -> None:
    """Go back to the start of a file."""
    open_file(number).seek(0)


@builtin
@takes_pairs
def fileread(path: Any, *, encoding: Any = None) -> str:
    """The whole text of a file."""
    return decode(find_file(path), encoding).trusted()


@export(is_quiet=True)
def mkdir(*parts: Any) -> None:
    """Make a folder, unless it is there."""
    Path(fullfile(*parts)).mkdir(parents=True, exist_ok=True)


@builtin(gives=kinds.always(kinds.TRUTH))
def feof(number: Any) -> bool:
    """Whether nothing is left to read."""
    file = open_file(number)
    place = file.tell()
    ended = not file.read(1)
    file.seek(place)
    return ended


@builtin
def fileparts(path: Any, *, nargout: int = 1) -> Any:
    """The folder, the name and the extension."""
    folder, name = os.path.split(as_text(path).replace("\\", "/"))
    return folder, *os.path.splitext(name)


@builtin
def dir_(pattern: Any = ".") -> Array:
    """A column of structs with the `name` of each file that fits, and whether it `isdir`."""
    path = Path(as_text(pattern).replace("\\", "/"))
    folder, wanted = (path, "*") if path.is_dir() else (path.parent, path.name)
    names = sorted([".", "..", *os.listdir(folder)]) if folder.is_dir() else []
    found = [
        struct(name=name, folder=str(folder.resolve()), isdir=(folder / name).is_dir())
        for name in names
        if fnmatch.fnmatchcase(name.lower(), wanted.lower())
    ]
    return column_of(found)


@builtin(gives=kinds.always(kinds.MATRIX))
@takes_pairs
def readmatrix(
    path: Any,
    *,
    sheet: Any = None,
    range: Any = None,
    delimiter: Any = None,
    headerlines: Any = None,
    encoding: Any = None,
) -> Array:
    """The columns of a table as a matrix, without its headings. Text becomes NaN."""
    _, columns = read_table(
        path, sheet, range, False, delimiter=delimiter, headerlines=headerlines, encoding=encoding
    )
    return np.column_stack([[np.nan] * len(c) if isinstance(c, list) else c for c in columns])
