"""Run the passes as machine code."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from numba.typed import List

from nntoolbox.engine import passes
from nntoolbox.engine.compiled import loops  # noqa: F401  (It has the bodies of the primitives.)
from nntoolbox.engine.compiled.formulas import COMPILED_TRANSFERS
from nntoolbox.engine.compiled.jit import callable_from_compiled, define, entry, jitable
from nntoolbox.engine.compiled.memory import borrowed
from nntoolbox.engine.frame import Frame
from nntoolbox.engine.modes import Mode
from nntoolbox.engine.workers import one_blas_thread
from nntoolbox.functions.performance import LOSSES, Loss
from nntoolbox.functions.rules import arguments

callable_from_compiled(passes)
one_blas_thread.extend()  # scipy's BLAS has just been loaded.


def _start_list(record: Any) -> Any:
    records = List()
    records.append(record)
    return records


def _append(records: Any, record: Any) -> None:
    records.append(record)


@functools.cache
def _entry(function: Callable[..., Any], kind: str = "") -> Callable[..., Any]:
    """One entry for each function, and each `kind` of record that it is given."""
    name, names = function.__name__, ", ".join(arguments(function))
    lines = [f"def run_{name}({names}):", f"    return {name}(*borrowed(({names},)))"]
    return entry(define(lines, {name: jitable(function), "borrowed": borrowed}))


class CompiledMode(Mode):
    """The same passes, compiled once for every graph of built-in functions."""

    compiled = True
    block_bytes = 2**17

    def function(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The compiled version of a pass."""
        return _entry(function)

    def frame(self, frame: Frame) -> Frame:
        """The same arrays, with numbers in place of Python's objects."""
        layers = [
            layer._replace(transfer=COMPILED_TRANSFERS.index(layer.transfer), mixed=False)
            for layer in frame.layers
        ]
        return frame._replace(layers=self.listed(layers))

    def listed(self, records: Sequence[Any]) -> Any:
        """Numba's kind of list. Its own methods would be compiled again in every process."""
        kind = type(records[0]).__name__
        result = _entry(_start_list, kind)(records[0])
        for record in records[1:]:
            _entry(_append, kind)(result, record)
        result.owners = records  # The list only borrows their arrays.
        return result

    def loss(self, loss: Loss) -> int:
        """The number by which compiled code knows the loss."""
        return LOSSES.index(loss)


COMPILED = CompiledMode()
