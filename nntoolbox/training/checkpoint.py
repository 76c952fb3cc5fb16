"""Save a long run as it goes, so that a crash does not lose it."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.files.matfiles import save
from nntoolbox.files.paths import target_file
from nntoolbox.language.arrays import as_number, is_absent
from nntoolbox.language.structs import struct
from nntoolbox.model.network import Network

CHECKPOINT = ("CheckpointFile", "CheckpointDelay")


class Checkpoint:
    """A file that holds the struct `checkpoint`, with `file`, `time`, `number`, `net` and `tr`."""

    def __init__(self, filename: Any, delay: float) -> None:
        self._path, self.delay, self._number = target_file(filename, ".mat"), delay, 0

    @staticmethod
    def read(options: Mapping[str, Any]) -> "Checkpoint | None":
        """The checkpoint that the options of `train` ask for, if any."""
        delay = as_number(options.get("CheckpointDelay", 60), "CheckpointDelay")
        if not delay >= 0:
            raise ValueError(f"CheckpointDelay must be 0 or more seconds, not {delay:g}.")
        filename = options.get("CheckpointFile")
        return None if is_absent(filename) else Checkpoint(filename, delay)

    def write(self, net: Network, tr: struct) -> None:
        """Replace the file."""
        self._number += 1
        state = struct(file=str(self._path.resolve()), time=np.array([time.localtime()[:6]], float))
        state.number, state.net, state.tr = self._number, net, tr
        save(self._path, checkpoint=state)
