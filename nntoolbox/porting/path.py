"""The .m files that a script can see: in the current folder, and in those that it has added."""

import os
import re
from pathlib import Path

SUFFIXES = (".m", ".mlx")
MEDDLING = re.compile(r"\b(assignin|evalin)\b")


class Folders:
    """An index of .m files. `added` is the list that ``addpath`` changes."""

    def __init__(self, added: list[Path], first: Path = Path()) -> None:
        self._first, self._added = first, added
        self._listings: dict[Path, dict[str, Path]] = {}
        self._mentions: dict[Path, bool] = {}

    def forget(self) -> None:
        """Look at the folders afresh."""
        self._listings.clear()

    def _listing(self, folder: Path) -> dict[str, Path]:
        if folder not in self._listings:
            names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
            self._listings[folder] = {  # As in MATLAB, f.mlx hides f.m.
                name.rpartition(".")[0]: folder / name
                for name in names
                if name.lower().endswith(SUFFIXES)
            }
        return self._listings[folder]

    def _folders(self, caller: Path | None) -> list[Path]:
        """A folder named private serves only the files beside it and in it."""
        home = caller and (
            caller.parent.parent if caller.parent.name == "private" else caller.parent
        )
        return [*([home / "private"] if home else []), self._first, *self._added]

    def file(self, name: str, caller: Path | None) -> Path | None:
        """The file of exactly this name."""
        found = (self._listing(folder).get(name) for folder in self._folders(caller))
        return next(filter(None, found), None)

    def search(self, name: str, caller: Path | None) -> Path | None:
        """A file that was written just now, or one in another letter case, as Windows takes it."""
        if self._first == Path():  # Code is running, so it may have written the file.
            self.forget()
        listings = [self._listing(folder) for folder in self._folders(caller)]
        alike = (
            path for each in listings for stem, path in each.items() if stem.lower() == name.lower()
        )
        return self.file(name, caller) or next(alike, None)

    def stamps(self) -> object:
        """Something that differs once a file has been added, removed or saved."""
        self.forget()
        paths = [each for folder in self._folders(None) for each in self._listing(folder).values()]
        return os.getcwd(), [(path, path.stat().st_mtime_ns) for path in paths if path.exists()]

    def may_meddle(self) -> bool:
        """Whether any file may reach into another function's variables. Each is read once."""
        for path in (
            each for folder in self._folders(None) for each in self._listing(folder).values()
        ):
            if (key := path.absolute()) not in self._mentions:
                text = path.read_bytes().decode("latin-1") if path.is_file() else ""
                self._mentions[key] = bool(MEDDLING.search(text))
            if self._mentions[key]:
                return True
        return False
