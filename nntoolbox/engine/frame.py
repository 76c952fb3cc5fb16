"""Working memory for one block of samples, with a ready-made view of every part."""

import math
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.graph import Graph, PlacedLayer
from nntoolbox.language.arrays import Indices, Matrix, Vector
from nntoolbox.language.memory import ALWAYS_FITS, require_memory

UNUSED = np.zeros((0, 0))
NO_DELTAS = np.zeros((0, 0, 0))


class LayerView(NamedTuple):
    """A layer's arrays: ``n = weights.T @ z`` and ``a = transfer(n)``.

    `dz`, `dn` and `da` are the derivatives by `z`, `n` and `a`, and `gradient` by `weights`.
    """

    weights: Matrix
    gradient: Matrix
    z: Matrix
    dz: Matrix
    n: Matrix
    dn: Matrix
    a: Matrix
    da: Matrix
    deltas: Matrix  # `dn` of each network output in turn, where J'J is wanted.
    reads: Indices
    gathers: bool  # Whether `z` is a copy of the signals, not a view.
    linear: bool  # If so, `n` is `a` and `dn` is `da`.
    passes_back: bool
    transfer: Any
    general: Any  # The graph's `PlacedLayer`, if the net input is not one matrix product.


class Frame(NamedTuple):
    """The signals of a graph for `width` samples, and the derivatives by them."""

    layers: Any  # `LayerView`s in the order of evaluation.
    signals: Matrix
    slopes: Matrix
    inputs: Matrix
    y: Matrix
    dy: Matrix
    output_rows: Indices
    gain: Matrix
    offset: Matrix
    gradient: Vector
    width: int
    chain: bool
    scaled: bool


def scratch(*shape: int) -> Matrix:
    """Zeros that start on a cache line, if they are many: vector loads then never straddle two."""
    count = math.prod(shape)
    if count < 4096 and (count < 512 or shape[-1] % 8):
        return np.zeros(shape)
    if 16.0 * count > ALWAYS_FITS:
        job = f"Working on {shape[-1]} samples at once"
        remedy = "Use fewer of them or smaller layers, or train by 'trainrp'."
        require_memory(16.0 * count, job, remedy)
    room = np.zeros(count + 8)
    skip = -room.ctypes.data % 64 // 8
    return room[skip : skip + count].reshape(shape)


def new_frame(
    graph: Graph, weights: Vector, width: int, *, keep_deltas: bool = False, keep_n: bool = True
) -> Frame:
    """Lay out a frame whose layers see whatever is in `weights` at the time.

    Without `keep_n`, each output overwrites its net input, which serves a forward pass only.
    """
    signals, slopes = scratch(graph.height, width), scratch(graph.height, width)
    for row in graph.ones:
        signals[row] = 1.0
    gradient = np.zeros(graph.weight_count)
    outputs = len(graph.output_rows)

    def view(layer: PlacedLayer) -> LayerView:
        size, reads, run = layer.spec.size, len(layer.reads), layer.run
        linear = layer.spec.transfer.name == "purelin" and layer.spec.transfer.built_in
        a, da = signals[layer.rows], slopes[layer.rows]
        n, dn = (a, da) if linear or not keep_n else (scratch(size, width), scratch(size, width))
        return LayerView(
            weights[layer.weights].reshape(reads, size),
            gradient[layer.weights].reshape(reads, size),
            scratch(reads, width) if run is None else signals[run],
            slopes[run] if graph.chain else scratch(reads, width),
            n,
            dn,
            a,
            da,
            scratch(outputs, size, width) if keep_deltas else NO_DELTAS,
            layer.reads,
            run is None,
            linear,
            graph.passes_back(layer),
            layer.spec.transfer,
            None if layer.dense else layer,
        )

    if graph.chain:
        rows = graph.layers[graph.outputs[0]].rows
        y, dy = signals[rows], slopes[rows]
    else:
        y, dy = scratch(2, outputs, width)
    gain, offset = graph.scaling or (UNUSED, UNUSED)
    return Frame(
        [view(graph.layers[i]) for i in graph.order],
        signals,
        slopes,
        signals[: graph.input_rows],
        y,
        dy,
        graph.output_rows,
        gain,
        offset,
        gradient,
        width,
        graph.chain,
        graph.scaling is not None,
    )
