"""Laying a figure out, and writing it to a picture file."""

import contextlib
import functools
import logging
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nntoolbox.files.paths import replacing

# matplotlib's own font has no Chinese, Japanese or Korean; whichever of these is installed has.
WIDE_FONTS = ("Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "WenQuanYi Zen Hei", "SimHei")
FIRST_WIDE_LETTER = "\u2e80"
NO_FONT = f"No font has all the figures' letters. Install {WIDE_FONTS[0]}."
BORDER = 0.03  # In inches.
RESOLUTION = 150  # MATLAB's, in dots an inch.


def _frames(figure: Any) -> list[Any]:
    """The nodes of those axes that have one."""
    return [axes.node for axes in figure.axes if hasattr(axes, "node")]


@functools.cache
def _wide_fonts() -> list[str]:
    """Those that are installed, even since matplotlib last made its list of fonts."""
    from matplotlib import font_manager

    listed = {font.fname for font in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - listed):
        with contextlib.suppress(OSError, RuntimeError):  # Such as a font of coloured bitmaps.
            font_manager.fontManager.addfont(path)
    return [name for name in WIDE_FONTS if name in font_manager.get_font_names()]


def lay_out(figure: Any) -> None:
    """Give a figure its final colours, room for its labels, and a font for them."""
    from matplotlib import text

    for frame in _frames(figure):
        frame.recolor()
    for label in figure.findobj(text.Text):
        words, own = label.get_text(), label.get_fontfamily()
        if max(words, default="") >= FIRST_WIDE_LETTER:
            installed = _wide_fonts()
            # Text with a subscript is set in its first font alone.
            fonts = [*installed, *own] if "$" in words else [*own, *installed]
            label.set_fontfamily(list(dict.fromkeys(fonts)))
    # An annotation points at a place in the figure, so the axes must stay where MATLAB has them.
    is_annotated = any(
        hasattr(words, "node") and words.node.type != "text" for words in figure.texts
    )
    if not figure.get_constrained_layout() and not is_annotated:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # If the tiles do not share a grid, they stay put.
            figure.tight_layout()


@contextlib.contextmanager
def _laid_out(figure: Any) -> Iterator[None]:
    """Lay out for a while only: the ticks of later plots must not depend on a `print`."""
    margins = dict(vars(figure.subplotpars))
    lay_out(figure)
    # MATLAB shows the whole of a marker that is on the edge of the axes.
    whole = [artist for frame in _frames(figure) for artist in frame.enclosed()]
    for artist in whole:
        artist.set(clip_on=False, in_layout=False)
    try:
        yield
    finally:
        for artist in whole:
            artist.set_clip_on(True)
        if not figure.get_constrained_layout():
            figure.subplots_adjust(**margins)


def _as_warning(record: logging.LogRecord) -> bool:
    """Turn what matplotlib logs about fonts into a warning, which `write` catches."""
    warnings.warn(record.getMessage(), stacklevel=1)
    return False


def write(
    figure: Any, path: Path, kind: str, resolution: float = RESOLUTION, crop_to: Any = None
) -> bool:
    """Write the whole figure, enlarged if a label overhangs, or only the ink of `crop_to`.

    Returns whether there was a font for every letter.
    """
    from matplotlib.transforms import Bbox

    with contextlib.ExitStack() as stack:
        raised = stack.enter_context(warnings.catch_warnings(record=True))
        warnings.simplefilter("always")
        for log in map(logging.getLogger, ("matplotlib.mathtext", "matplotlib.font_manager")):
            log.addFilter(_as_warning)
            stack.callback(log.removeFilter, _as_warning)
        stack.enter_context(_laid_out(figure))
        figure.draw_without_rendering()
        ink = (crop_to or figure).get_tightbbox()
        if crop_to not in (None, figure):  # Axes measure in pixels, a figure in inches.
            ink = ink.transformed(figure.dpi_scale_trans.inverted())
        box = ink.padded(BORDER)
        if crop_to is None:
            overhangs = figure.bbox_inches.padded(1.5 * BORDER).count_contains(box.corners()) < 4
            box = Bbox.union([figure.bbox_inches, box]) if overhangs else figure.bbox_inches
        with replacing(path) as file:
            figure.savefig(file, format=kind, dpi=resolution, bbox_inches=box)
    return not any("glyph" in str(warning.message).lower() for warning in raised)
