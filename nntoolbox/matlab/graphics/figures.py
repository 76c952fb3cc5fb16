"""Figures and axes: which is current, what `hold` keeps, and what becomes of them at the end."""

import contextlib
import functools
import sys
import warnings
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nntoolbox.files.paths import replacing, target_file
from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import as_array, as_value
from nntoolbox.language.messages import warn
from nntoolbox.matlab import session
from nntoolbox.matlab.registry import export, helper
from nntoolbox.matlab.values import Function, UnsupportedError, choice, column_of, flat, is_graphics
from nntoolbox.plots import diagram
from nntoolbox.plots.canvas import PICTURE

# matplotlib's own font has no Chinese, Japanese or Korean; whichever of these is installed has.
WIDE_FONTS = ("Noto Sans CJK SC", "Microsoft YaHei", "PingFang SC", "WenQuanYi Zen Hei", "SimHei")
PICTURE_KINDS = ("png", "jpg", "jpeg", "tif", "tiff", "pdf", "eps", "svg")
held: weakref.WeakSet[Any] = weakref.WeakSet()


def drawing(function: Any, name: str = "", **facts: Any) -> Any:
    """Offer a function that has to do with figures. As a statement, it shows no handle."""
    return export(function, name, **{"draws": True, "acts": True, "is_quiet": True} | facts)


def pyplot() -> Any:
    """Import pyplot, which a script that draws nothing never waits for."""
    import matplotlib.pyplot

    return matplotlib.pyplot


def handles(artists: Any) -> Any:
    """One handle, or a column of them."""
    return as_value(column_of(artists))


def artists_of(value: Any) -> list[Any]:
    """The objects that a handle, an array of handles or a figure's number stands for."""
    items = as_array(value).ravel(order="F")
    return [x if is_graphics(x) else pyplot().figure(as_count(x, "A handle", 1)) for x in items]


def on_axes(function: Function) -> Function:
    """Offer a function that may be given its axes first, or as its ``'Parent'``."""

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        if arguments and is_graphics(arguments[0], "Axes"):
            pyplot().sca(arguments[0])
            arguments = arguments[1:]
        for k, value in enumerate(arguments[1:]):
            if is_graphics(value, "Axes") and str(arguments[k]).lower() == "parent":
                pyplot().sca(value)
                return function(*arguments[:k], *arguments[k + 2 :], **options)
        return function(*arguments, **options)

    return drawing(call, takes_axes=True)


@drawing
def gcf() -> Any:
    """The current figure."""
    return pyplot().gcf()


@drawing
def gca() -> Any:
    """The current axes."""
    return pyplot().gca()


def is_solid(axes: Any) -> bool:
    """Whether `axes` has three dimensions."""
    return axes.name == "3d"


def new_plot(*, solid: bool = False) -> Any:
    """The current axes, ready to draw in: cleared unless held, and in 3-D if `solid`."""
    if gcf().axes and gca().get_gid() == PICTURE and gca() not in held:
        pyplot().figure()  # A picture such as plotperform's is not drawn over.
    if not gcf().axes:
        return gcf().add_subplot(projection="3d" if solid else None)
    old = gca()
    if is_solid(old) == solid or (old in held and not solid):
        if old not in held and (old.has_data() or old.texts or old.get_title()):
            old.cla()
        return old
    new = gcf().add_subplot(old.get_subplotspec() or 111, projection="3d" if solid else None)
    if old in held:
        held.add(new)
        new.set(title=old.get_title(), xlabel=old.get_xlabel(), ylabel=old.get_ylabel())
        for line in old.lines:
            [moved] = new.plot(*line.get_data())
            moved.update_from(line)
            moved.set_transform(new.transData)
    old.remove()
    return new


@on_axes
def hold(state: Any = None) -> None:
    """Keep, or stop keeping, what is drawn when the next plot comes."""
    keep = (
        gca() not in held if state is None else choice("hold", state, "on", "all", "off") != "off"
    )
    (held.add if keep else held.discard)(gca())


@drawing
def ishandle(value: Any) -> bool:
    """Whether `value` is a graphics handle."""
    return is_graphics(value)


@drawing
def ishold() -> bool:
    """Whether the current axes are held."""
    return gca() in held


@drawing
def subplot(*place: Any) -> Any:
    """Make one tile of a grid current: ``subplot(2, 1, 1)`` or ``subplot(211)``."""
    if len(place) == 5:
        choice("subplot", place[3], "parent")
        place = place[:3]
    if len(place) == 2:
        choice("subplot", place[0], "position")
        return gcf().add_axes(flat(place[1]))
    if len(place) == 1:
        place = tuple(map(int, str(place[0] if isinstance(place[0], str) else int(place[0]))))
    if len(place) != 3:
        raise ValueError("subplot takes the rows, the columns and the tile: subplot(2, 1, 1).")
    rows, columns = (as_count(count, "The size of the grid", 1) for count in place[:2])
    tiles = flat(place[2]).astype(int) - 1
    if tiles.min() < 0 or tiles.max() >= rows * columns:
        raise ValueError(f"A grid of {rows}x{columns} has no tile {tiles.max() + 1}.")
    wanted = gcf().add_gridspec(rows, columns)[tiles.min() : tiles.max() + 1]
    box = wanted.get_position(gcf())
    for axes in gcf().axes:
        spec = axes.get_subplotspec()
        if spec and spec.get_geometry() == wanted.get_geometry():
            pyplot().sca(axes)
            return axes
    for axes in gcf().axes:
        if axes.get_position().padded(-0.02).overlaps(box):
            axes.remove()
    return gcf().add_subplot(wanted)


@drawing
def close(*which: Any) -> None:
    """Close the current figure, the ones given, or ``'all'``."""
    if not _figures():
        return
    if which and isinstance(which[0], str):
        pyplot().close(which[0])
    else:
        for figure in artists_of(which[0]) if which else [None]:
            pyplot().close(figure)


@drawing
def clf(which: Any = "reset") -> None:
    """Clear the current figure, or the one given."""
    for figure in [gcf()] if isinstance(which, str) else artists_of(which):
        figure.clear()


@on_axes
def cla(reset: Any = None) -> None:
    """Clear the current axes."""
    gca().cla()
    if reset is not None:
        held.discard(gca())


def _figures() -> list[int]:
    return pyplot().get_fignums() if "matplotlib.pyplot" in sys.modules else []


def _has_window() -> bool:
    return bool(_figures() and gcf().canvas.required_interactive_framework)


@helper
def show_figures() -> None:
    """Show the figures until their windows are closed, if there is a display. Ends a script."""
    if session.current().viewed or _has_window():
        _fit_all()
    if _has_window():
        pyplot().show()


@drawing
def drawnow(*options: Any) -> None:
    """Bring the figures' windows up to date, if there are windows."""
    if _has_window():
        pyplot().pause(0.001)


drawing(drawnow, "shg")


@drawing
def saveas(handle: Any, name: Any, kind: Any = None) -> None:
    """Write a figure to a picture file."""
    suffix = Path(name).suffix
    kind = (kind or suffix[1:] or "fig").removesuffix("c")
    path = target_file(name, f".{kind}")
    if kind.lower() not in PICTURE_KINDS:
        path, kind = path.with_name(path.name + ".png"), "png"
        warn(f"A figure cannot be written in that format here. It is written as {path}.")
    with replacing(path) as file:
        artists_of(handle)[0].figure.savefig(file, format=kind)


@drawing
def savefig(*arguments: Any) -> None:
    """As `saveas`, for the current figure unless one is given."""
    saveas(*[gcf(), *arguments][-2:])


@drawing
def print_(*arguments: Any) -> None:
    """Write a figure to a file: ``print('-dpng', 'name')``. Nothing goes to a printer."""
    words = [word for word in arguments if isinstance(word, str)]
    kinds = [word[2:] for word in words if word.startswith("-d")]
    names = [word for word in words if not word.startswith("-")]
    if len(kinds) != 1 or len(names) != 1:
        raise UnsupportedError("print needs a format and a file, as in print('-dpng', 'name').")
    saveas(gcf() if len(words) == len(arguments) else arguments[0], names[0], kinds[0])


@contextlib.contextmanager
def collected(folder: Path | None, stem: str) -> Iterator[None]:
    """Show the figures that a script leaves, or save them in `folder`, even if it fails."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        pyplot().switch_backend("agg")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"More than \d+ figures")
        try:
            yield
        finally:
            if folder and (session.current().viewed or _figures()):
                _save_all(folder, stem)
        if _has_window():
            show_figures()
        elif not folder and (session.current().viewed or _figures()):
            print("There is no display for the figures. Add --figures DIR.", file=sys.stderr)


def _fit_all() -> list[Any]:
    """Draw the diagrams, and give every figure room for its labels and a font for them."""
    from matplotlib import font_manager, text

    while session.current().viewed:
        diagram.view(
            session.current().viewed.popleft(),
            ax=pyplot().figure(layout="constrained").add_subplot(),
        )
    installed = [name for name in WIDE_FONTS if name in font_manager.get_font_names()]
    figures = [pyplot().figure(number) for number in pyplot().get_fignums()]
    for figure in figures:
        for label in figure.findobj(text.Text):
            label.set_fontfamily([*label.get_fontfamily(), *installed])
        if len(figure.axes) > 1 and figure.get_layout_engine() is None:
            figure.subplots_adjust(hspace=0.5, wspace=0.35)
    return figures


def _save_all(folder: Path, stem: str) -> None:
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("always")
        for figure in _fit_all():
            with replacing(folder / f"{stem}_{figure.number}.png") as file:
                figure.savefig(file, format="png", bbox_inches="tight")
            pyplot().close(figure)
    if any("Glyph" in str(warning.message) for warning in raised):
        print(f"No font has all the figures' letters. Install {WIDE_FONTS[0]}.", file=sys.stderr)
