"""A progress bar for long calls. It keeps out of logs and pipes."""

import math
import sys
from typing import Any

PATIENCE = 1.0  # Seconds. A shorter call shows no bar, and does not pay for loading one.


class Progress:
    """Counts up to `total`, and appears once the call has lasted a while."""

    def __init__(self, description: str, total: float, unit: str, wanted: bool = True) -> None:
        self._options = {"desc": description, "total": None if math.isinf(total) else total}
        self._unit, self._wanted = unit, wanted
        self._bar: Any = None

    def advance(self, done: int, seconds: float) -> None:
        """Note that `done` units are finished after so many `seconds`."""
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif self._wanted and seconds > PATIENCE:
            self._wanted = False
            if "ipykernel" in sys.modules or (sys.stderr and sys.stderr.isatty()):
                from tqdm import tqdm

                self._bar = tqdm(initial=done, unit=self._unit, leave=False, **self._options)

    def print(self, text: str) -> None:
        """Print a line above the bar."""
        (print if self._bar is None else self._bar.write)(text)

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()
