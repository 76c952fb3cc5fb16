"""Figures and axes: which is current, what `hold` keeps, and what becomes of them at the end."""

import contextlib
import functools
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, overload

import numpy as np

from nntoolbox.files.paths import target_file
from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.language.indexing import as_array, as_value
from nntoolbox.language.messages import warn
from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import (
    Function,
    UnsupportedError,
    as_text,
    choice,
    flat,
    is_graphics,
)
from nntoolbox.matlab.graphics import printing
from nntoolbox.matlab.graphics.frames import Frame
from nntoolbox.matlab.graphics.nodes import data_and_options, pairs_of
from nntoolbox.matlab.graphics.windows import (
    Window,
    exists,
    figure_numbers,
    node_of,
    nodes_of,
    pyplot,
    window,
)
from nntoolbox.matlab.registry import Offered, export, helper
from nntoolbox.plots import diagram
from nntoolbox.plots.canvas import PICTURE

PICTURE_KINDS = ("png", "jpg", "jpeg", "tif", "tiff", "pdf", "eps", "svg")
DEVICES = {"jpeg": "jpg", "tiff": "tif", "tiffn": "tif"}
DEVICES |= dict.fromkeys(("epsc", "eps2", "epsc2"), "eps")


@overload
def drawing(function: Offered, **facts: Any) -> Offered: ...
@overload
def drawing(**facts: Any) -> Callable[[Offered], Offered]: ...
def drawing(function: Any = None, **facts: Any) -> Any:
    """Offer a function that has to do with figures. As a statement, it shows no handle."""
    facts = {"draws": True, "acts": True, "is_quiet": True} | facts
    return export(function, **facts)


@overload
def on_axes(function: Function) -> Function: ...
@overload
def on_axes(**facts: Any) -> Callable[[Function], Function]: ...
def on_axes(function: Function | None = None, **facts: Any) -> Any:
    """Offer a function that may be given its axes first, or as its ``'Parent'``."""
    if function is None:
        return functools.partial(on_axes, **facts)

    @functools.wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        state, rest = session.current(), list(arguments)
        before = state.given_axes
        try:
            if rest and is_graphics(rest[0], "Axes"):
                [state.given_axes] = nodes_of(rest.pop(0))
            for k, value in enumerate(rest[1:]):
                if is_graphics(value, "Axes") and str(rest[k]).lower() == "parent":
                    [state.given_axes] = nodes_of(value)
                    return function(*rest[:k], *rest[k + 2 :], **options)
            return function(*rest, **options)
        finally:
            state.given_axes = before

    return drawing(call, takes_axes=True, **facts)


def current_window() -> Window:
    """The node of the current figure, which is opened if there is none."""
    return node_of(pyplot().gcf()) if figure_numbers() else window()


def current_frame() -> Frame:
    """The node of the axes that a function was given, or else of the current ones."""
    return session.current().given_axes or node_of(current_window().handle.gca())


def select(frame: Frame) -> Any:
    """Make axes current, and give their handle."""
    pyplot().sca(frame.axes)
    return frame.handle


def new_plot(*, solid: bool = False) -> Frame:
    """The axes to draw in: afresh unless they are held, and in 3-D if `solid`."""
    is_new = not session.current().given_axes and not current_window().handle.axes
    frame = current_frame()
    if frame.axes.get_gid() == PICTURE and not frame.is_held and not session.current().given_axes:
        window()  # A picture such as plotperform's is not drawn over.
        frame, is_new = current_frame(), True
    if frame.is_held or frame["nextplot"] == "replacechildren":
        if not frame.is_held:
            frame.clear()
        frame.reshape(solid=solid or frame.is_solid)
        return frame
    if frame.right and not frame.right.is_kept:
        frame.right.delete()
    if not is_new:
        frame.reset()
    frame.reshape(solid=solid)
    if not solid:
        frame.set({"box": "on"})
    return frame


@drawing
def gcf() -> Any:
    """The current figure."""
    return current_window().handle


@drawing
def gca() -> Any:
    """The current axes."""
    return current_frame().handle


@drawing
def figure(*arguments: Any) -> Any:
    """Open a figure, or make the one with this number or handle current."""
    given, options = data_and_options(arguments)
    if not given:
        return window().set(pairs_of(options))
    if is_graphics(given[0], "Figure"):
        given = [node.get("number") for node in nodes_of(given[0])]
    return window(as_count(given[0], "A figure's number", 1)).set(pairs_of(options))


@drawing
def axes(*arguments: Any) -> Any:
    """Add axes to the current figure, or make the ones given current."""
    if len(arguments) == 1:
        if not is_graphics(arguments[0], "Axes"):
            raise TypeError("axes takes the handle of axes, or pairs of a property and its value.")
        return select(nodes_of(arguments[0])[0])
    options = pairs_of(arguments)
    [parent] = nodes_of(options.pop("parent") if "parent" in options else gcf())
    return node_of(parent.handle.add_subplot()).set(options)


@on_axes
def hold(state: Any = None) -> None:
    """Keep, or stop keeping, what is drawn when the next plot comes."""
    frame = current_frame()
    keep = (
        not frame.is_held if state is None else choice("hold", state, "on", "all", "off") != "off"
    )
    frame.set({"nextplot": "add" if keep else "replace"})


@drawing(is_quiet=False)
def ishandle(value: Any) -> Any:
    """Whether `value` is the handle of something that has not been deleted."""
    return as_value(np.vectorize(exists, [bool])(as_array(value)))


@on_axes(is_quiet=False)
def ishold() -> bool:
    """Whether the axes are held."""
    return current_frame().is_held


@drawing
def subplot(*arguments: Any) -> Any:
    """Make one tile of a grid current: ``subplot(2, 1, 1)`` or ``subplot(211)``."""
    if len(arguments) == 1 and is_graphics(arguments[0]):
        return axes(arguments[0])
    if arguments and isinstance(arguments[0], str) and arguments[0].isdigit():
        arguments = (float(arguments[0]), *arguments[1:])
    place, rest = data_and_options(arguments)
    if not place:
        return axes(*rest)
    if len(place) == 1:
        place = [int(digit) for digit in str(as_count(place[0], "The tile of subplot"))]
    if len(place) != 3:
        raise ValueError("subplot takes the rows, the columns and the tile: subplot(2, 1, 1).")
    word = choice("subplot", rest.pop(0), "replace", "align") if len(rest) % 2 else ""
    options = pairs_of(rest)
    [parent] = nodes_of(options.pop("parent") if "parent" in options else gcf())
    frame = _tile(parent, *place, is_replaced=word == "replace")
    frame.set(options)
    return select(frame)


def _tile(parent: Window, rows: Any, columns: Any, tile: Any, *, is_replaced: bool) -> Frame:
    """The axes that are in this place, or new ones instead of any that they would cover."""
    rows, columns = (as_count(count, "The size of the grid", 1) for count in (rows, columns))
    tiles = flat(tile).astype(int)
    if strays := [k for k in tiles if not 1 <= k <= rows * columns]:
        raise ValueError(f"A grid of {rows}x{columns} has no tile {strays[0]}.")
    wanted = parent.handle.add_gridspec(rows, columns)[tiles.min() - 1 : tiles.max()]
    box = wanted.get_position(parent.handle)
    for frame in parent.children():
        spec = frame.axes.get_subplotspec()
        if spec and spec.get_geometry() == wanted.get_geometry() and not is_replaced:
            return frame
    for frame in parent.children():
        if not frame.is_deleted and frame.axes.get_position().padded(-0.01).overlaps(box):
            frame.delete()
    return node_of(parent.handle.add_subplot(wanted))


@drawing
def close(*which: Any) -> None:
    """Close the current figure, the ones given by handle, number or name, or ``'all'``."""
    if not figure_numbers():
        return
    if which and isinstance(which[0], str):
        found = [n for n in nodes_of(figure_numbers()) if which[0] in ("all", n["name"])]
    else:
        found = nodes_of([h for h in as_array(which[0] if which else gcf()).flat if exists(h)])
    for node in found:
        node.delete()


@drawing
def clf(*which: Any) -> None:
    """Clear the current figure, or the one given."""
    given, _ = data_and_options(which)
    for node in nodes_of(given[0] if given else gcf()):
        for frame in node.children():
            frame.is_deleted = True
        margins = dict(vars(node.handle.subplotpars))
        node.handle.clear()
        if not node.handle.get_constrained_layout():
            node.handle.subplots_adjust(**margins)


@on_axes
def cla(reset: Any = None) -> None:
    """Delete what is drawn in the axes. With ``'reset'``, their properties go too."""
    if reset is None:
        current_frame().clear()
    else:
        choice("cla", reset, "reset")
        current_frame().reset()
        current_frame().reshape(solid=False)


def _has_window() -> bool:
    return bool(figure_numbers() and gcf().canvas.required_interactive_framework)


@helper
def show_figures() -> None:
    """Show the figures until their windows are closed, if there is a display. Ends a script."""
    draw_diagrams()
    if _has_window():
        for node in nodes_of(figure_numbers()):
            printing.lay_out(node.handle)
        pyplot().show()


def serve_windows(is_done: Callable[[], bool]) -> None:
    """Keep the windows up to date and alive until something else `is_done`."""
    draw_diagrams()
    if _has_window():
        for node in nodes_of(figure_numbers()):
            if node.handle.stale:
                printing.lay_out(node.handle)
                node.handle.canvas.draw_idle()
        pyplot().show(block=False)
    while _has_window() and not is_done():
        gcf().canvas.start_event_loop(0.03)


@drawing(also="shg")
def drawnow(*options: Any) -> None:
    """Bring the figures' windows up to date, if there are windows."""
    if _has_window():
        pyplot().pause(0.001)


def _save(handle: Any, name: Any, kind: str, *, resolution: float, is_cropped: bool) -> None:
    """Write the figure that `handle` is in, as `kind`, or else as the name's suffix says."""
    kind = (kind or Path(as_text(name, "The file's name")).suffix[1:] or "fig").lower()
    kind = DEVICES.get(kind, kind)
    path = target_file(name, f".{kind}")
    if kind not in PICTURE_KINDS:
        path, kind = path.with_name(path.name + ".png"), "png"
        warn(f"A figure cannot be written in that format here. It is written as {path}.")
    if not 0 < resolution <= 2400:
        raise ValueError("The resolution must be from 1 to 2400 dots an inch.")
    [node] = nodes_of(handle)
    while not isinstance(node, Window | Frame):
        node = node.parent
    shown = node.handle if isinstance(node, Window) else node.axes
    if not printing.write(shown.figure, path, kind, resolution, shown if is_cropped else None):
        warn(printing.NO_FONT)


@drawing
def saveas(handle: Any, name: Any, kind: Any = "") -> None:
    """Write a figure to a picture file."""
    _save(handle, name, kind, resolution=printing.RESOLUTION, is_cropped=False)


@drawing
def savefig(*arguments: Any) -> None:
    """As `saveas`, for the current figure unless one is given."""
    saveas(*[gcf(), *arguments][-2:])


@drawing
def print_(*arguments: Any) -> None:
    """Write a figure to a file: ``print('-dpng', '-r300', 'name')``. Nothing goes to a printer."""
    words = [word for word in arguments if isinstance(word, str)]
    given = [handle for handle in arguments if not isinstance(handle, str)]
    names = [word for word in words if not word.startswith("-")]
    flags = {word[1]: word[2:] for word in words if word[:2] == "-d" or word[2:].isdigit()}
    if "d" not in flags or len(names) != 1:
        raise UnsupportedError("print needs a format and a file, as in print('-dpng', 'name').")
    handle = given[0] if given else float(flags["f"]) if "f" in flags else gcf()
    resolution = float(flags.get("r", printing.RESOLUTION)) or nodes_of(handle)[0].handle.dpi
    _save(handle, names[0], flags["d"], resolution=resolution, is_cropped=False)


@drawing
def exportgraphics(handle: Any, name: Any, *options: Any) -> None:
    """Write a figure or axes to a picture file, without margins."""
    given = pairs_of(options)
    for option in given:
        choice("exportgraphics", option, "resolution", "contenttype", "backgroundcolor")
    resolution = as_number(given.get("resolution", printing.RESOLUTION), "The resolution")
    _save(handle, name, "", resolution=resolution, is_cropped=True)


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
            if folder:
                _save_all(folder, stem)
        if _has_window():
            show_figures()
        elif not folder and (session.current().viewed or figure_numbers()):
            print("There is no display for the figures. Add --figures DIR.", file=sys.stderr)


def draw_diagrams() -> None:
    """Draw the networks that were given to `view`."""
    viewed = session.current().viewed
    while viewed:
        diagram.view(viewed.popleft(), ax=pyplot().figure(layout="constrained").add_subplot())


def _save_all(folder: Path, stem: str) -> None:
    draw_diagrams()
    has_fonts = True
    for node in nodes_of(figure_numbers()):
        has_fonts &= printing.write(node.handle, folder / f"{stem}_{node.handle.number}.png", "png")
        node.delete()
    if not has_fonts:
        print(printing.NO_FONT, file=sys.stderr)
