"""The table of layers: which rows of which signal each layer reads, and where its weights lie.

One time step of a network is a static graph over a stack of signal rows::

    input taps | memory taps | 1 | first layer | 1 | second layer | 1 | ...

An input tap is an input at one of its delays, and a memory tap is a layer's delayed output. Each
layer multiplies the rows that it reads, ending with a 1 for its bias, by one block of the flat
weight vector. In a plain chain those rows already lie together, so nothing is copied.
"""

import graphlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nntoolbox.functions.transfer_registry import Transfer
from nntoolbox.functions.weight import WeightFunction
from nntoolbox.language.arrays import Indices, Matrix


class Link(NamedTuple):
    """One weight matrix: from an input or a layer (counted from 0), at these delays."""

    from_layer: bool
    source: int
    delays: tuple[int, ...]
    function: WeightFunction


class LayerSpec(NamedTuple):
    """A layer as the network describes it."""

    size: int
    transfer: Transfer
    net_input: np.ufunc
    links: tuple[Link, ...]
    biased: bool


class Tap(NamedTuple):
    """The signal rows that hold one input or layer at one delay."""

    source: int
    delay: int
    rows: slice


@dataclass(frozen=True, eq=False)
class PlacedLayer:
    """A layer with its place among the signals and the weights."""

    spec: LayerSpec
    rows: slice  # Its output.
    reads: Indices
    run: slice | None  # `reads` as a slice, if those rows lie together.
    parts: tuple[slice, ...]  # The stretch of `reads` that each link takes.
    weights: slice  # Reshaped to (reads, size), this is the transpose of [W b].

    @property
    def dense(self) -> bool:
        """Whether the net input is one matrix product, as it nearly always is."""
        links = self.spec.links
        return self.spec.net_input is np.add and all(k.function.name == "dotprod" for k in links)


class Graph:
    """Layers in an order that respects their connections, with the layout of their signals.

    Parameters
    ----------
    input_sizes, specs
        The rows of each input, and the layers in the order of their weights.
    outputs
        The layers whose outputs, stacked, are the network's.
    scaling
        Columns (gain, offset) that turn those outputs into the targets' units.
    truncated
        Whether derivatives ignore the paths through the memory taps, as Elman's do.
    """

    def __init__(
        self,
        input_sizes: Sequence[int],
        specs: Sequence[LayerSpec],
        outputs: Sequence[int],
        scaling: tuple[Matrix, Matrix] | None = None,
        truncated: bool = False,
    ) -> None:
        self.order = _evaluation_order(specs)
        self.outputs = tuple(outputs)
        self.scaling = scaling
        self.height = 0

        wanted = {(k.from_layer, k.source, d) for s in specs for k in s.links for d in k.delays}
        self.input_taps = [
            Tap(j, delay, self._claim(input_sizes[j]))
            for from_layer, j, delay in sorted(wanted)
            if not from_layer
        ]
        self.memory_taps = [
            Tap(j, delay, self._claim(specs[j].size))
            for from_layer, j, delay in sorted(wanted)
            if from_layer and delay
        ]
        self.input_rows = self.height
        self.ones = [self._claim(1).start]
        self._rows = {(False, tap.source, tap.delay): tap.rows for tap in self.input_taps}
        self._rows |= {(True, tap.source, tap.delay): tap.rows for tap in self.memory_taps}
        for i in self.order:
            self._rows[True, i, 0] = self._claim(specs[i].size)
            self.ones.append(self._claim(1).start)

        self.weight_count = 0
        self.layers = [self._place(i, spec) for i, spec in enumerate(specs)]
        output_rows = [row for i in outputs for row in row_numbers(self.layers[i].rows)]
        self.output_rows = np.array(output_rows, np.intp)

        self.through_time = bool(self.memory_taps) and not truncated
        self.chain = not self.through_time and self._is_chain()
        self.dense = all(layer.dense for layer in self.layers)
        self.compilable = self.dense and all(
            spec.transfer.built_in and spec.transfer.name != "compet" for spec in specs
        )

    def _claim(self, count: int) -> slice:
        self.height += count
        return slice(self.height - count, self.height)

    def _place(self, index: int, spec: LayerSpec) -> PlacedLayer:
        reads: list[int] = []
        parts = []
        for link in spec.links:
            first = len(reads)
            for delay in link.delays:
                reads += row_numbers(self._rows[link.from_layer, link.source, delay])
            parts.append(slice(first, len(reads)))
        if spec.biased:
            reads.append(reads[-1] + 1 if reads and reads[-1] + 1 in self.ones else self.ones[0])

        run = slice(reads[0], reads[0] + len(reads)) if reads else slice(0, 0)
        weights = slice(self.weight_count, self.weight_count + len(reads) * spec.size)
        self.weight_count = weights.stop
        together = reads == row_numbers(run)
        rows = self._rows[True, index, 0]
        return PlacedLayer(
            spec, rows, np.array(reads, np.intp), run if together else None, tuple(parts), weights
        )

    def _is_chain(self) -> bool:
        """Whether each layer has just one reader, which can hand derivatives straight back."""
        read = [
            link.source
            for layer in self.layers
            for link in layer.spec.links
            if link.from_layer and 0 in link.delays
        ]
        return (
            len(self.outputs) == 1
            and sorted([*read, *self.outputs]) == list(range(len(self.layers)))
            and all(layer.run is not None for layer in self.layers)
        )

    def passes_back(self, layer: PlacedLayer) -> bool:
        """Whether anything that `layer` reads depends on the weights."""
        links = layer.spec.links
        return any(k.from_layer and (self.through_time or 0 in k.delays) for k in links)


def row_numbers(rows: slice) -> list[int]:
    """Each row of a stretch of signals."""
    return list(range(rows.start, rows.stop))


def _evaluation_order(specs: Sequence[LayerSpec]) -> list[int]:
    needs = {
        i: [link.source for link in spec.links if link.from_layer and 0 in link.delays]
        for i, spec in enumerate(specs)
    }
    if all(source < i for i, sources in needs.items() for source in sources):
        return list(needs)
    try:
        return list(graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError as error:
        loop = [i + 1 for i in error.args[1]]
        raise ValueError(
            f"Layers {' -> '.join(map(str, loop))} form a loop with no delay in it. "
            f"Give it one: net.layerWeights[{loop[1]}, {loop[0]}].delays = 1"
        ) from None
