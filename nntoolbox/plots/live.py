"""The curves of a run in progress, in a notebook or in a window.

Neither figure is known to pyplot, so a script never draws on it, counts it, or saves it.
"""

import functools
import io
import signal
from typing import Any, ClassVar, TypeAlias

import numpy as np

from nntoolbox.language.structs import struct
from nntoolbox.plots.canvas import Axes
from nntoolbox.plots.records import CURVES, plotperf

SIZE = 6.4, 4.0
MARGINS = {"left": 0.15, "right": 0.96, "bottom": 0.14, "top": 0.86}
MOST_POINTS = 2000


class Output:
    """A picture under a notebook's cell.

    A busy kernel does not hear its widgets, so the Stop button is the notebook's own interrupt.
    """

    def __init__(self) -> None:
        from IPython.display import DisplayHandle
        from matplotlib.figure import Figure

        self._ax: Axes = Figure(SIZE).subplots(gridspec_kw=MARGINS)
        self._handle = DisplayHandle()
        self._send = self._handle.display
        self._handler: Any = None  # That of SIGINT, while ours takes its place.
        self._is_interrupted = False

    @staticmethod
    @functools.lru_cache(maxsize=1)
    def of_cell(number: int) -> "Output":
        """The one picture that all runs of this cell share."""
        return Output()

    def draw(self, tr: struct, is_over: bool) -> None:
        """Show the record so far."""
        if is_over:
            self._give_back()
            self._is_interrupted = False
        elif self._handler is None and not self._is_interrupted:
            self._handler = signal.signal(signal.SIGINT, self._interrupt)
        _curves(
            self._ax, tr, tr.stop if is_over else "To stop and keep the work, interrupt the kernel."
        )
        picture = io.BytesIO()
        self._ax.figure.savefig(picture, format="png", dpi=100)
        self._send({"image/png": picture.getvalue(), "text/plain": self._ax.get_title()}, raw=True)
        self._send = self._handle.update

    def wants_stop(self) -> bool:
        """Whether the kernel has been interrupted."""
        return self._is_interrupted

    def _interrupt(self, *_: object) -> None:
        self._is_interrupted = True
        self._give_back()  # A second interrupt does not wait for the epoch to end.

    def _give_back(self) -> None:
        if self._handler is not None:
            signal.signal(signal.SIGINT, self._handler)
            self._handler = None


class ProgressWindow:
    """A window with a Stop button. If it is closed, the run goes on unseen."""

    _open: ClassVar["ProgressWindow | None"] = None

    def __init__(self, manager: Any) -> None:
        from matplotlib.widgets import Button

        self._canvas, self._is_pressed = manager.canvas, False
        self._ax = self._canvas.figure.subplots(gridspec_kw=MARGINS | {"bottom": 0.17})
        self._button = Button(
            self._canvas.figure.add_axes((0.76, 0.02, 0.2, 0.07)), "Stop Training"
        )
        self._button.on_clicked(lambda _: setattr(self, "_is_pressed", True))
        self._canvas.mpl_connect("close_event", lambda _: setattr(ProgressWindow, "_open", None))
        manager.set_window_title("Neural Network Training")
        manager.show()

    @classmethod
    def shared(cls) -> "ProgressWindow | None":
        """The one window that all runs share, or None if matplotlib draws only to files."""
        import matplotlib.pyplot as plt

        if cls._open:
            cls._open.forget_clicks()
        if cls._open is None:
            try:
                plt.get_backend()  # It is chosen now, so that rc_context does not undo the choice.
                with plt.rc_context({"toolbar": "None", "figure.raise_window": False}):
                    manager = plt.new_figure_manager(0, figsize=SIZE)
                    if manager.canvas.required_interactive_framework:
                        cls._open = cls(manager)
            except ImportError:  # The backend cannot start, which is no reason to lose the run.
                return None
        return cls._open

    def forget_clicks(self) -> None:
        """Clicks from before a run were not meant for it."""
        self._canvas.flush_events()
        self._is_pressed = False

    def draw(self, tr: struct, is_over: bool) -> None:
        """Show the record so far."""
        if self is ProgressWindow._open:
            _curves(self._ax, tr, tr.stop if is_over else "Training...")
            self._button.ax.set_visible(not is_over)
            self._canvas.draw()
            self._canvas.flush_events()

    def wants_stop(self) -> bool:
        """Whether Stop has been pressed."""
        if self is ProgressWindow._open:
            self._canvas.flush_events()
        return self._is_pressed


Screen: TypeAlias = Output | ProgressWindow


def _curves(ax: Axes, tr: struct, state: str) -> None:
    kept = np.linspace(0, tr.num_epochs, min(tr.num_epochs + 1, MOST_POINTS)).round().astype(int)
    ax.clear()
    plotperf(struct({name: tr[name][kept] for name in ("epoch", *CURVES)}), tr.goal, ax=ax)
    title = f"{tr.trainFcn}, epoch {tr.num_epochs}: {tr.performFcn} {tr.perf[-1]:.4g}"
    ax.set_title(f"{title}\n{state}", fontsize="medium")
