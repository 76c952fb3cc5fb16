"""Turn a function that draws a figure into a picture with sliders."""

import gc
import inspect
import io
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np

from nntoolbox.plots.canvas import Axes

Figure: TypeAlias = Any  # matplotlib's, which is imported only once something is drawn.
Lesson = TypeVar("Lesson", bound=Callable[..., Figure])

STOPS: dict[Callable[..., Figure], dict[str, Iterable[Any]]] = {}


def sliders(**stops: Iterable[Any]) -> Callable[[Lesson], Lesson]:
    """Give a lesson the values at which each of its sliders stops."""

    def register(lesson: Lesson) -> Lesson:
        STOPS[lesson] = stops
        return lesson

    return register


def two_panels() -> tuple[Figure, Axes, Axes]:
    """A figure and its halves. The margins are fixed, which is quick and keeps the axes still."""
    import matplotlib.figure

    figure = matplotlib.figure.Figure((9, 3.9), dpi=100)
    margins = {"left": 0.075, "right": 0.98, "bottom": 0.13, "top": 0.87, "wspace": 0.24}
    left, right = figure.subplots(1, 2, gridspec_kw=margins)
    return figure, left, right


def render(lesson: Callable[..., Figure], **settings: Any) -> bytes:
    """A lesson's figure as a PNG."""
    picture, was_collecting = io.BytesIO(), gc.isenabled()
    # Figures that outlive a collection soon set off a full one, which takes longer than a drawing.
    gc.disable()
    try:
        lesson(**settings).savefig(picture, format="png", pil_kwargs={"compress_level": 1})
    finally:
        if was_collecting:
            gc.enable()
    return picture.getvalue()


def explore(lesson: Callable[..., Figure], **stops: Iterable[Any]) -> Any:
    """Show a lesson in a notebook, and redraw it whenever a slider moves.

    Parameters
    ----------
    lesson : callable
        One of the five lessons, or any function that returns a matplotlib figure.
    **stops : iterable
        The values that a parameter may take, in place of the lesson's own. Numbers make a slider,
        and names a menu. Each starts at the parameter's default if it can, or else at its first.

    Returns
    -------
    ipywidgets.VBox
        The controls, above the picture. A notebook shows it if it is the last line of a cell.

    Examples
    --------
    >>> from nntoolbox.lessons import descent
    >>> [controls, picture] = explore(descent, mc=[0, 0.5]).children
    >>> [(control.description, control.value) for control in controls.children]
    [('lr', 0.22), ('mc', 0.0), ('epochs', 30)]
    """
    try:
        import ipywidgets as widgets
    except ImportError:
        raise ImportError("The sliders need ipywidgets: pip install ipywidgets") from None
    if not callable(lesson):
        raise TypeError("explore takes the lesson itself, as in explore(neuron), not its figure.")

    signature, controls = inspect.signature(lesson), {}
    defaults = {name: parameter.default for name, parameter in signature.parameters.items()}
    for name, given in (STOPS.get(lesson, {}) | stops).items():
        values = np.asarray(list(given)).tolist()
        start = defaults[name] if defaults.get(name) in values else values[0]
        if isinstance(start, str):
            controls[name] = widgets.Dropdown(description=name, options=values, value=start)
        else:
            options = [(f"{value:g}", value) for value in values]
            controls[name] = widgets.SelectionSlider(description=name, options=options, value=start)
    picture = widgets.Image(format="png")

    def redraw(_: object = None) -> None:
        picture.value = render(lesson, **{name: each.value for name, each in controls.items()})

    redraw()
    for control in controls.values():
        control.observe(redraw, "value")
    row = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
    return widgets.VBox([row, picture], layout={"max_width": "930px"})
