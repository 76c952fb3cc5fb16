"""Run the passes as machine code."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from nntoolbox.engine import passes
from nntoolbox.engine.compiled import loops  # noqa: F401  (It has the bodies of the primitives.)
from nntoolbox.engine.compiled.formulas import addresses
from nntoolbox.engine.compiled.jit import (
    UNCOUNTED,
    Entry,
    RecordArray,
    callable_from_compiled,
    define,
    jitable,
)
from nntoolbox.engine.compiled.memory import borrowed
from nntoolbox.engine.compiled.products import STRIDE
from nntoolbox.engine.frame import Frame
from nntoolbox.engine.numpy_mode import Mode
from nntoolbox.engine.workers import one_blas_thread
from nntoolbox.functions.losses import LOSSES, Loss
from nntoolbox.functions.rule_registry import arguments

callable_from_compiled(passes, **UNCOUNTED)
one_blas_thread.extend()  # scipy's BLAS has just been loaded.


def _enter(table: Any, place: int, record: Any) -> None:
    table[place] = record


@functools.cache
def _entry(function: Callable[..., Any], kind: str = "") -> Entry:
    """One entry for each function, and each `kind` of record that it is given."""
    name, names = function.__name__, ", ".join(arguments(function))
    lines = [f"def run_{name}({names}):", f"    return {name}(*borrowed(({names},)))"]
    return Entry(define(lines, {name: jitable(function, **UNCOUNTED), "borrowed": borrowed}))


class CompiledMode(Mode):
    """The same passes, compiled once for every graph of built-in functions."""

    compiled = True
    block_bytes = 2**17
    stride = STRIDE

    def function(self, function: Callable[..., Any]) -> Entry:
        """The compiled version of a pass."""
        return _entry(function)

    def frame(self, frame: Frame) -> Frame:
        """The same arrays, with numbers in place of Python's objects."""
        layers = [
            layer._replace(transfer=addresses(layer.transfer), general=False)
            for layer in frame.layers
        ]
        return frame._replace(layers=self.listed(layers))

    def listed(self, records: Sequence[Any]) -> Any:
        """The records themselves, side by side in memory."""
        table = RecordArray.of(records)
        for place, record in enumerate(records):
            _entry(_enter, type(record).__name__)(table, place, record)
        return table

    def loss(self, loss: Loss) -> int:
        """The number by which compiled code knows the loss."""
        return LOSSES.index(loss)


COMPILED = CompiledMode()
