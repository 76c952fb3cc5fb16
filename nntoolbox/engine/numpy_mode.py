"""The two ways to run the passes. Callers hand over frames and functions, and see no difference."""

from collections.abc import Callable, Sequence
from typing import Any

from nntoolbox.engine.frame import Frame
from nntoolbox.engine.graph import Graph
from nntoolbox.engine.loading import compiled_module
from nntoolbox.functions.losses import Loss


class Mode:
    """Run the passes as they are, on numpy."""

    compiled = False
    block_bytes = 2**20  # Wide blocks spread the cost of each numpy call.
    stride = 1  # A block's width is a multiple of this.

    def function(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The version of a pass that this mode runs."""
        return function

    def frame(self, frame: Frame) -> Frame:
        """A frame, in the form that those versions take."""
        return frame

    def listed(self, records: Sequence[Any]) -> Any:
        """A list of like records, in the form that those versions take."""
        return records

    def loss(self, loss: Loss) -> Any:
        """A loss, in the form that those versions take."""
        return loss

    def width(self, samples: int, widest: int) -> int:
        """The samples in a block: at most about `widest`, with no nearly empty last block."""
        if samples > widest:
            blocks = 2 * -(-samples // (2 * widest))  # An even number splits evenly between lanes.
            samples = 8 * -(-samples // (8 * blocks))
        return self.stride * max(-(-samples // self.stride), 1)

    def widest(self, graph: Graph) -> int:
        """The most samples in a block, so that it stays in the processor's cache."""
        return max(self.block_bytes // (8 * graph.height), 64)


NUMPY = Mode()


def mode_for(graph: Graph, compiled: bool) -> Mode:
    """The compiled mode if that is asked for and the graph allows it. Only this loads numba."""
    module = compiled and graph.compilable and compiled_module("numba_mode")
    return module.COMPILED if module else NUMPY
