"""A network drawn as a row of boxes."""

from typing import Any

from nntoolbox.model.autoencoder import unwrapped
from nntoolbox.model.base import require_network
from nntoolbox.model.internal import delays_of, inputs_of, layers_of, outputs_of, weights_of
from nntoolbox.model.network import Network
from nntoolbox.model.wiring import Key
from nntoolbox.plots.canvas import GREY, Axes, label, picture

PITCH, HALF_WIDTH, HALF_HEIGHT, LANE = 1.6, 0.5, 0.4, 0.28
TEXT_WIDTH = 0.6  # Inches, at full size.
INPUT, LAYER, OUTPUT = "#d5ecd9", "#d3def3", "#f8e3c5"


def view(net: Network, *, ax: Axes = None) -> Axes:
    r"""Draw a network's inputs, layers and outputs, with its connections and their delays.

    A connection that skips a box runs above the row, and one that feeds back runs below it.

    Examples
    --------
    >>> ax = view(newff([[0, 1], [0, 1]], [5, 1], ["tansig", "purelin"]))
    >>> ax.texts[1].get_text()
    'Layer 1\n5 tansig\n+ bias'
    """
    net = unwrapped(net)
    inputs, layers = require_network(net, "view").numInputs, net.numLayers
    boxes = [(f"Input {j}\n{port.size}", INPUT) for j, port in enumerate(inputs_of(net), 1)]
    for i, part in enumerate(layers_of(net)):
        bias = "\n+ bias" if Key(i, "b", 0) in weights_of(net) else ""
        boxes.append((f"Layer {i + 1}\n{part.size} {part.transferFcn}{bias}", LAYER))
    links = [
        (key.source + inputs * (key.kind == "LW"), inputs + key.layer, _caption(key, part))
        for key, part in weights_of(net).items()
        if key.kind != "b"
    ]
    for k, (i, port) in enumerate(outputs_of(net).items()):
        boxes.append((f"Output {k + 1}\n{port.size}", OUTPUT))
        links.append((inputs + i, inputs + layers + k, ""))

    above = sum(end > start + 1 for start, end, _ in links)
    below = sum(end <= start for start, end, _ in links)
    left, right = -HALF_WIDTH - 0.1, PITCH * max(len(boxes) - 1, 0) + HALF_WIDTH + 0.1
    bottom, top = -HALF_HEIGHT - LANE * (below + 1), HALF_HEIGHT + LANE * (above + 1)
    ax = picture(ax, (min(right - left, 40), min(top - bottom, 20) + 0.5))
    for k, (text, colour) in enumerate(boxes):
        x = [PITCH * k + side * HALF_WIDTH for side in (-1, 1, 1, -1)]
        ax.fill(x, [side * HALF_HEIGHT for side in (-1, -1, 1, 1)], fc=colour, ec=GREY)
        ax.text(PITCH * k, 0, text, ha="center", va="center", fontsize="small", parse_math=False)
    _draw_links(ax, links)
    # In small axes, the text shrinks with the boxes.
    inches = ax.bbox.size / ax.figure.dpi / [right - left, top - bottom]
    for caption in ax.texts:
        caption.set_fontsize(caption.get_fontsize() * min(1, inches.min() / TEXT_WIDTH))
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    return label(ax, net.name)


def _caption(key: Key, weight: Any) -> str:
    """``IW``, and under it a weight function or delays that are not the usual ones."""
    lines: list[str] = [key.kind]
    if weight.weightFcn != "dotprod":
        lines.append(weight.weightFcn)
    if (delays := delays_of(weight)) != (0,):
        unbroken = len(delays) > 2 and delays[-1] - delays[0] == len(delays) - 1
        listed = f"{delays[0]}:{delays[-1]}" if unbroken else ",".join(map(str, delays))
        lines.append(f"D {listed}")
    return "\n".join(lines)


def _draw_links(ax: Axes, links: list[tuple[int, int, str]]) -> None:
    """Each link that cannot run straight gets a lane of its own, the shortest innermost."""
    lanes = {1: 0, -1: 0}
    for start, end, text in sorted(links, key=lambda link: abs(link[1] - link[0])):
        if end == start + 1:
            path = [(PITCH * start + HALF_WIDTH, 0.0), (PITCH * end - HALF_WIDTH, 0.0)]
        else:
            side = 1 if end > start else -1
            lanes[side] += 1
            edge, lane = side * HALF_HEIGHT, side * (HALF_HEIGHT + LANE * lanes[side])
            shift = HALF_WIDTH * (1 - 0.5 * 0.6 ** (lanes[side] - 1))
            x0, x1 = PITCH * start + shift, PITCH * end - shift
            path, text = [(x0, edge), (x0, lane), (x1, lane), (x1, edge)], text.replace("\n", " ")
            ax.plot(*zip(*path[:-1], strict=True), color=GREY, linewidth=1)
        arrow = {"arrowstyle": "-|>", "color": GREY, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", path[-1], path[-2], arrowprops=arrow)
        middle, height = (path[0][0] + path[-1][0]) / 2, path[1][1] + 0.04
        ax.text(middle, height, text, ha="center", va="bottom", fontsize="x-small")
