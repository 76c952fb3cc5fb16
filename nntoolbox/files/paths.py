"""Find a file by the name that a Windows script gives it, and replace one safely."""

import contextlib
import contextvars
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from nntoolbox.language.messages import suggestion

WORKBOOKS = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")
SNIFFED = 4096  # Bytes.
# The folders that a script has named in addpath.
SEARCH_PATH = contextvars.ContextVar[list[Path]]("path", default=[])  # noqa: B039


def as_path(name: Any) -> Path:
    """Read a file name."""
    if not isinstance(name, str | os.PathLike):
        raise TypeError(f"The file name must be a string, but it is of type {type(name).__name__}.")
    if not (path := Path(name)).name:
        raise ValueError(f"{str(name)!r} is not the name of a file.")
    return path


def find_file(name: Any, *extensions: str) -> Path:
    """The file that `name` means on Windows, with its backslashes and in any letter case.

    Each of `extensions` is tried too, as MATLAB does: first if the name has none, otherwise last.
    """
    path = as_path(name)
    candidates = [*_candidates(path, extensions), path]
    elsewhere = (folder / each for folder in SEARCH_PATH.get() for each in candidates)
    if found := _existing(candidates) or _existing(elsewhere):
        return found
    folder, wanted = _as_on_disk(path).parent, _candidates(path, extensions)[0]
    raise FileNotFoundError(
        f"There is no file {str(wanted)!r} in {os.path.abspath(folder)}."
        + suggestion(wanted.name, _names_in(folder))
    )


def find_folder(name: Any) -> Path | None:
    """The folder that `name` means on Windows, if there is one."""
    found = _as_on_disk(Path(name))
    return found if name and os.path.isdir(found) else None


def folders_below(top: Path) -> list[Path]:
    """`top` and every folder in it, other than those that MATLAB keeps off its path."""
    found = []
    for folder, inner, _ in os.walk(top):
        inner[:] = sorted(name for name in inner if name[0] not in ".@+" and name != "private")
        found.append(Path(folder))
    return found


def _candidates(path: Path, extensions: Sequence[str]) -> list[Path]:
    extended = [path.with_name(path.name + extension) for extension in extensions]
    return [path, *extended] if path.suffix or not extended else extended


def _existing(candidates: Iterable[Path]) -> Path | None:
    return next(filter(os.path.isfile, map(_as_on_disk, candidates)), None)


def _names_in(folder: Path) -> list[str]:
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def _as_on_disk(path: Path) -> Path:
    if os.path.exists(path):
        return path
    found = Path()
    for part in Path(os.path.expanduser(str(path).replace("\\", "/"))).parts:
        if not os.path.exists(found / part):
            matches = [name for name in _names_in(found) if name.lower() == part.lower()]
            if len(matches) > 1:
                raise ValueError(f"{path} could be {' or '.join(matches)}. Spell it exactly.")
            part = matches[0] if matches else part
        found /= part
    return found


def target_file(name: Any, *extensions: str) -> Path:
    """Where to write `name`: the file that `find_file` reads, or one with the last extension."""
    path = Path(str(as_path(name)).replace("\\", "/"))
    if found := _existing(_candidates(path, extensions)):
        return found
    folder = _as_on_disk(path.parent)
    if not folder.is_dir():
        raise FileNotFoundError(f"{path} cannot be written: there is no folder {folder}.")
    return folder / _candidates(path, extensions[-1:])[0].name


@contextlib.contextmanager
def appending(path: Path) -> Iterator[BinaryIO]:
    """Open a text file at the start of a new line. If writing fails, the file is as it was."""
    with open(path, "r+b") as file:
        if b"\0" in file.read(SNIFFED):
            raise ValueError(f"{path} is UTF-16 or is not text. Rows cannot be added to it.")
        file.seek(-min(size := file.seek(0, os.SEEK_END), 1), os.SEEK_END)
        try:
            if file.read() not in (b"", b"\n", b"\r"):
                file.write(b"\n")
            yield file
            file.flush()
        except BaseException:
            file.truncate(size)
            raise


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a new file that takes the place of `path` only once it is complete."""
    path = path.resolve()  # A link goes on pointing at the file.
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
        raise PermissionError(f"{path} is read-only or not a file. Choose another name.")
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
