"""A progress bar for long calls. It keeps out of logs and pipes."""

import math
import sys
from time import perf_counter
from typing import Any

PATIENCE = 1.0  # Seconds. A shorter call shows no bar, and does not pay for loading one.
REDRAW = 0.1  # Seconds between two drawings of the bar.


class Progress:
    """Counts up to `total`, and appears once the call has lasted a while."""

    def __init__(self, description: str, total: float, unit: str, wanted: bool = True) -> None:
        self._options = {"desc": description, "total": None if math.isinf(total) else total}
        self._unit, self._wanted = unit, wanted
        self._bar: Any = None
        self._visible, self._printed = False, -math.inf

    def advance(self, done: int, seconds: float) -> None:
        """Note that `done` units are finished after so many `seconds`."""
        if self._bar is not None:
            self._visible = self._bar.update(done - self._bar.n) or self._visible
        elif self._wanted and seconds > PATIENCE:
            self._wanted = False
            if screen := _screen():
                from tqdm import tqdm

                pace = {"initial": done, "unit": self._unit, "miniters": 1, "mininterval": REDRAW}
                self._bar = tqdm(file=screen, leave=False, **pace, **self._options)
                self._visible = True

    def hide(self) -> None:
        """Wipe the bar, so that other output does not leave a stale one above it."""
        if self._visible:
            self._bar.clear()
            self._visible = False

    def print(self, text: str) -> None:
        """Print a line above the bar, which is not redrawn for every line of a flood."""
        self.hide()
        print(text)
        before, self._printed = self._printed, perf_counter()
        self._visible = self._bar is not None and self._printed - before > REDRAW
        if self._visible:
            self._bar.refresh()

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()


def _screen() -> Any:
    """The stream that a person is watching, if there is one."""
    # A notebook shows each change of stream as a new block, so there the bar joins the lines.
    if any(kind.__module__.startswith("ipykernel") for kind in type(sys.stdout).__mro__):
        return sys.stdout
    return sys.stderr if sys.stderr and sys.stderr.isatty() else None
