"""Titles, legends, limits and colours."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import as_array
from nntoolbox.matlab import session
from nntoolbox.matlab.graphics.figures import (
    artists_of,
    drawing,
    gca,
    gcf,
    held,
    is_solid,
    on_axes,
    pyplot,
)
from nntoolbox.matlab.graphics.properties import (
    get,
    label_text,
    legend_place,
    pairs_of,
    set_limits,
    styled,
)
from nntoolbox.matlab.values import (
    choice,
    class_name,
    doubles,
    flat,
    is_graphics,
    is_text,
    text_rows,
)

LEGEND_OPTIONS = ("location", "orientation", "fontsize", "box", "interpreter", "numcolumns")
AXIS_MODES = "equal image tight auto on off square normal fill vis3d manual ij xy"
COLOR_MAPS = "gray jet hot cool hsv bone copper pink parula spring summer autumn winter lines"


@on_axes
def title(text: Any, *options: Any) -> Any:
    """Put a title over the axes."""
    return styled([gca().set_title(label_text(text))], options)


@drawing
def sgtitle(text: Any, *options: Any) -> Any:
    """Put a title over the whole figure."""
    return styled([gcf().suptitle(label_text(text))], options)


drawing(sgtitle, "suptitle")


def _axis_functions(letter: str) -> None:
    def label(text: Any, *options: Any) -> Any:
        setter = getattr(gca(), f"set_{letter}label", None)  # Flat axes have no z.
        return styled([setter(label_text(text))] if setter else [], options)

    def lim(limits: Any = None) -> Any:
        if limits is None:
            return get(gca(), f"{letter}lim")
        if isinstance(limits, str):
            return gca().autoscale(
                choice(f"{letter}lim", limits, "auto", "manual") == "auto", letter
            )
        return set_limits(gca(), letter, limits)

    def ticks(places: Any) -> None:
        styled([gca()], [f"{letter}tick", places])

    def ticklabels(labels: Any) -> None:
        styled([gca()], [f"{letter}ticklabel", labels])

    def tickangle(degrees: Any) -> None:
        gca().tick_params(letter, labelrotation=flat(degrees)[0])

    for function in (label, lim, ticks, ticklabels, tickangle):
        function.__name__ = letter + function.__name__
        function.__doc__ = f"MATLAB's ``{function.__name__}``, for the current axes."
        on_axes(function)


for _letter in "xyz":
    _axis_functions(_letter)


@on_axes
def axis(*arguments: Any) -> Any:
    """Set the limits, ``[xmin xmax ymin ymax]``, or a mode such as ``'equal'``; or get them."""
    axes = gca()
    for argument in arguments:
        if not isinstance(argument, str):
            if flat(argument).size not in (4, 6):
                raise ValueError("axis needs four limits, or six.")
            for letter, limits in zip("xyz", flat(argument).reshape(-1, 2), strict=False):
                set_limits(axes, letter, limits)
            continue
        match choice("axis", argument, *AXIS_MODES.split()):
            case "square":
                axes.set_box_aspect((1, 1, 1) if is_solid(axes) else 1)
            case "normal" | "fill" | "vis3d":
                axes.set_aspect("auto")
            case "manual":
                axes.autoscale(False)
            case "ij" | "xy" as direction:
                axes.yaxis.set_inverted(direction == "ij")
            case "equal":
                axes.set_aspect("equal")
            case mode:
                axes.axis(mode)
    return None if arguments else np.array([axes.axis()])


@on_axes
def grid(state: Any = None) -> None:
    """Switch the grid lines ``'on'`` or ``'off'``."""
    if state is None:
        gca().grid()
    else:
        gca().grid(choice("grid", state, "on", "off", "minor") != "off")


@on_axes
def box(state: Any = "on") -> None:
    """Switch the frame of the axes ``'on'`` or ``'off'``."""
    styled([gca()], ["box", state])


@on_axes
def text(x: Any, y: Any, *arguments: Any) -> Any:
    """Write at a point, or one line at each of several."""
    has_z = not is_text(arguments[0]) and as_array(arguments[0]).dtype != object
    z, (words, *options) = (arguments[0], arguments[1:]) if has_z else (0, arguments)
    points = np.column_stack(np.broadcast_arrays(flat(x), flat(y), flat(z)))
    lines = text_rows(words) if len(points) > 1 else [words]
    lines = lines * len(points) if len(lines) == 1 else lines
    made = [
        gca().text(*point[: 2 + is_solid(gca())], label_text(line), verticalalignment="center")
        for point, line in zip(points, lines, strict=True)
    ]
    return styled(made, options)


@on_axes
def legend(*arguments: Any) -> Any:
    """Name what is drawn, in the order it was drawn or in that of the handles given."""
    axes, given = gca(), list(arguments)
    word = given[0] if len(given) == 1 and isinstance(given[0], str) else ""
    if word in ("off", "hide", "boxoff", "boxon"):
        option = ["box", word[3:]] if "box" in word else ["visible", "off"]
        return styled([axes.get_legend()] if axes.get_legend() else [], option)
    in_groups = {part for group in axes.containers for part in group.get_children()}
    drawn = [
        a
        for a in axes.get_children()
        if a in (*axes.lines, *axes.collections) and a not in in_groups
    ]
    drawn = [*axes.containers, *(artist for artist in drawn if artist.get_label() != "_nolegend_")]
    if given and is_graphics(next(as_array(given[0]).flat, None)):
        drawn = artists_of(given.pop(0))
    names = [item.lower() if isinstance(item, str) else "" for item in given]
    split = next((k for k, name in enumerate(names[:-1]) if name in LEGEND_OPTIONS), len(given))
    options = dict(pairs_of(given[split:]))
    place = options.pop("location", "best")
    if split and class_name(given[split - 1]) == "double":  # The old way to name a corner.
        split -= 1
        corner = int(flat(given[split])[0])
        place = {1: "northeast", 2: "northwest", 3: "southwest", 4: "southeast"}.get(corner, "best")
    labels = [label_text(row) for item in given[:split] for row in text_rows(item)]
    if word == "show" or not labels:
        own = [artist.get_label() for artist in drawn]
        labels = [f"data{k}" if name.startswith("_") else name for k, name in enumerate(own, 1)]
    across = options.pop("orientation", "").lower() == "horizontal"
    made = axes.legend(
        drawn[: len(labels)],
        labels[: len(drawn)],
        loc=legend_place(place),
        ncols=len(labels) if across else int(options.pop("numcolumns", 1)),
    )
    return styled([made], [part for pair in options.items() for part in pair])


def _color_map(name: str) -> Any:
    return pyplot().get_cmap(
        {"parula": "viridis", "default": "viridis", "lines": "tab10"}.get(name, name)
    )


def _offer_color_map(name: str) -> None:
    def colors(count: Any = 64) -> Any:
        return _color_map(name)(np.linspace(0, 1, as_count(count, "The number of colours")))[:, :3]

    colors.__name__, colors.__doc__ = (
        name,
        f"The colours of the {name} map, as matplotlib has them.",
    )
    drawing(colors)


for _name in COLOR_MAPS.split():
    _offer_color_map(_name)


@on_axes
def colormap(colors: Any) -> Any:
    """Colour the images and surfaces of the figure by a named map, or by rows of RGB."""
    from matplotlib.colors import ListedColormap

    if isinstance(colors, str):
        chosen = _color_map(choice("colormap", colors, "default", *COLOR_MAPS.split()))
    else:
        chosen = ListedColormap(doubles(colors))
    gcf().color_map = chosen
    for axes in gcf().axes:
        for artist in (*axes.images, *axes.collections):
            artist.set_cmap(chosen)
            if artist.get_gid() == "indexed":
                artist.set_clim(0.5, chosen.N + 0.5)
    return chosen(range(chosen.N))[:, :3]


@on_axes
def colorbar(*placement: Any) -> Any:
    """Show the scale of colours, always to the right of the axes."""
    axes = gca()
    coloured = [a for a in (*axes.collections, *axes.images) if a.get_array() is not None]
    bar = gcf().colorbar(coloured[-1] if coloured else None, ax=axes)
    pyplot().sca(axes)
    return bar.ax


@drawing
def shading(kind: Any) -> None:
    """Hide the edges of surfaces, unless `kind` is ``'faceted'``."""
    for surface in gca().collections:
        surface.set_linewidth(
            0.3 * (choice("shading", kind, "flat", "interp", "faceted") == "faceted")
        )


@on_axes
def view(what: Any, elevation: Any = None) -> Any:
    """Draw the diagram of a network, or look at 3-D axes from an azimuth and an elevation."""
    if class_name(what) == "network":
        return session.current().viewed.append(what.copy())
    angles = [*flat(what), *([] if elevation is None else flat(elevation))]
    azimuth, height = {(2.0,): (0, 90), (3.0,): (-37.5, 30)}.get(tuple(angles), angles)
    return gca().view_init(height, azimuth - 90) if is_solid(gca()) else None


@drawing
def yyaxis(side: Any) -> None:
    """Draw from now on against the y axis on the ``'left'`` or on the ``'right'``."""
    pair = [axes for axes in gcf().axes if axes.get_shared_x_axes().joined(axes, gca())]
    left, right = pair if len(pair) == 2 else (gca(), gca().twinx())
    if left in held:
        held.add(right)
    pyplot().sca(left if choice("yyaxis", side, "left", "right") == "left" else right)
