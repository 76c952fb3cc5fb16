"""When, and where, a run shows its curves: MATLAB's ``showWindow``."""

import math
import os
import sys
import threading
from collections.abc import Callable
from time import perf_counter

from nntoolbox.language.structs import struct
from nntoolbox.language.workers import is_worker
from nntoolbox.plots import live
from nntoolbox.training.progress import Progress

PATIENCE = 2.0  # Seconds. A shorter run shows nothing, and does not pay for loading matplotlib.
LISTEN = 0.1  # Seconds between two looks at the Stop button.
REST = 10  # After each drawing, training goes on for this many times as long as it took.
LONGEST_REST = 5.0  # Seconds. The first drawing is slow, since it loads the fonts.


class Watch:
    """Shows the record of a run that has lasted a while, and hears a request to stop it."""

    def __init__(self, record: Callable[[], struct], progress: Progress, wanted: bool) -> None:
        self.due = PATIENCE if wanted else math.inf
        self.is_stopped = False
        self._record, self._progress, self._next_drawing = record, progress, 0.0
        self._screen: live.Screen | None = None

    def refresh(self, seconds: float) -> float:
        """Attend to the screen after so many `seconds` of training. Return the time it took."""
        began = perf_counter()
        if self._screen is None:
            self._progress.hide()
            self._screen = _screen()
        if self._screen is None:
            self.due = math.inf
        else:
            if seconds >= self._next_drawing:
                self._screen.draw(self._record(), is_over=False)
                self._next_drawing = seconds + min(REST * (perf_counter() - began), LONGEST_REST)
            self.is_stopped, self.due = self._screen.wants_stop(), seconds + LISTEN
        return perf_counter() - began

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, *error: object) -> None:
        if self._screen:
            self._screen.draw(self._record(), is_over=True)


def _screen() -> live.Screen | None:
    """The notebook or the display that a person is watching, if there is one."""
    if is_worker() or threading.current_thread() is not threading.main_thread():
        return None
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(shell := ipython.get_ipython(), "kernel"):
        return live.Output.of_cell(shell.execution_count)
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return (
        live.ProgressWindow.shared() if has_display or sys.platform in ("win32", "darwin") else None
    )
