"""Figures in a notebook, which would otherwise be closed after each cell, held or not."""

import collections
import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nntoolbox.language.messages import warn
from nntoolbox.matlab.graphics import printing
from nntoolbox.matlab.graphics.figures import draw_diagrams
from nntoolbox.matlab.registry import helper

RESOLUTION = 96


class Shelf:
    """Where figures wait between cells, out of matplotlib's sight."""

    def __init__(self) -> None:
        self._figures: dict[int, Any] = collections.OrderedDict()

    def swap(self, *_: Any) -> None:
        """Exchange the figures on the shelf for those that are open."""
        from matplotlib._pylab_helpers import Gcf

        Gcf.figs, self._figures = self._figures, Gcf.figs  # type: ignore[assignment]

    def show_and_swap(self) -> None:
        """Show each open figure that has changed, and put them all away."""
        from IPython.display import Image, display

        draw_diagrams()
        self.swap()
        for _, manager in sorted(self._figures.items()):
            if (figure := manager.canvas.figure).stale:
                with tempfile.TemporaryDirectory() as folder:
                    path = Path(folder, "figure.png")
                    if not printing.write(figure, path, "png", RESOLUTION):
                        warn(printing.NO_FONT)
                    display(Image(path.read_bytes()))
                figure.stale = False

    @contextlib.contextmanager
    def opened(self) -> Iterator[None]:
        """Let one cell draw."""
        self.swap()
        try:
            yield
        finally:
            self.show_and_swap()


_NOTEBOOKS = Shelf()


@helper
def keep_figures() -> None:
    """In a notebook, keep figures open from cell to cell, and show each where it changes."""
    from IPython import get_ipython

    events = get_ipython().events.callbacks
    if _NOTEBOOKS.swap not in events["pre_execute"]:
        events["pre_execute"].append(_NOTEBOOKS.swap)
        events["post_execute"].insert(0, _NOTEBOOKS.show_and_swap)  # Before matplotlib's own.
