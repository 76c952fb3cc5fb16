"""One time step of a network as a list of operations, which is all that a printer knows of it.

An operation gives a column of `rows` numbers for each sample. A single row goes with any number
of rows, as in numpy. The kinds are:

=========================  ======================================================================
number, constant           `data`: a float, or a matrix that is the same for all samples
zero                       0 for each sample
tap                        The signal that `data`, a `Origin`, names
stack                      Rows ``data[k]`` of each operand k, one below another
product                    A constant matrix times a column
euclidean, cityblock       The distance from each row of a constant matrix to a column
sum, max, min, argmax      Of a column. argmax counts from 0
`ARITHMETIC`               numpy's functions of these names, on numbers
`TESTS`, `LOGIC`           The same, giving truth values
float, where, copy         A truth value as 0 or 1; a choice by one; the operand itself
call                       `data`, a transfer function that could not be traced
=========================  ======================================================================
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

ARITHMETIC = {"add", "subtract", "multiply", "divide", "negative", "power", "maximum", "minimum"}
ARITHMETIC |= {"absolute", "sign", "sqrt", "exp", "log", "tanh", "sin", "cos", "arctan"}
TESTS = {"less", "less_equal", "equal", "isnan"}
LOGIC = {"logical_not", "logical_and", "logical_or"}
WEIGHINGS = {"product", "euclidean", "cityblock"}
REDUCTIONS = {"sum", "max", "min", "argmax"}


class Origin(NamedTuple):
    """An input or a layer, counted from 0, so many steps ago."""

    is_layer: bool
    number: int
    delay: int


@dataclass(eq=False)
class Operation:
    """One with a `name` is a variable. The others are written out where they are used."""

    kind: str
    rows: int
    operands: tuple["Operation", ...]
    data: Any
    stage: str  # The part of the network that it belongs to, in words.
    name: str = ""


@dataclass(frozen=True)
class Program:
    """The `lines`, in order, compute the `outputs` and the `layers` from the `constants`.

    Each line and constant has a name. So has each stack and reduction, and each operand of a stack,
    a reduction or a weighing. No text holds a line break or a control character.
    """

    title: str
    input_names: list[str]  # One for each row of the inputs, or none.
    input_sizes: list[int]
    input_delays: int
    layer_delays: int
    constants: list[Operation]
    lines: list[Operation]
    outputs: list[Operation]
    layers: list[Operation]  # Those to remember: all, or none if no layer is delayed.

    @property
    def input_rows(self) -> int:
        """The rows of all inputs, stacked."""
        return sum(self.input_sizes)

    @property
    def layer_rows(self) -> int:
        """The rows of all `layers`, stacked."""
        return sum(layer.rows for layer in self.layers)

    @property
    def state_size(self) -> int:
        """The state is the earlier inputs and then the earlier `layers`, oldest step first."""
        return self.input_rows * self.input_delays + self.layer_rows * self.layer_delays

    def first_row(self, source: Origin) -> int:
        """Where `source` starts in the stack of all inputs, or of all layers."""
        sizes = [layer.rows for layer in self.layers] if source.is_layer else self.input_sizes
        return sum(sizes[: source.number])

    def place_in_state(self, source: Origin) -> int:
        """Where a delayed `source` starts in the state."""
        if source.is_layer:
            return self.state_size - source.delay * self.layer_rows + self.first_row(source)
        return (self.input_delays - source.delay) * self.input_rows + self.first_row(source)

    def stages(self) -> Iterator[tuple[str, Iterator[Operation]]]:
        """The lines, under their headings."""
        return itertools.groupby(self.lines, lambda line: line.stage)

    def legend(self) -> list[str]:
        """Lines for a comment. The quotes keep a name's last character from ending the line."""
        names = (f'Input {k}: "{name}"' for k, name in enumerate(self.input_names, 1))
        return [f'Network: "{self.title}"', *names]


def inexpressible(operation: Operation, suffix: str) -> ValueError:
    """The error for an operation that a format does not have."""
    if operation.kind == "call":
        return ValueError(
            f"{operation.stage} cannot be written as {suffix}: {operation.data.reason} "
            "Rewrite it with the operations that help(export) lists, or export to .py."
        )
    return ValueError(
        f"{operation.stage} cannot be written as {suffix}, which has no {operation.kind} in double "
        "precision. Export to .c, .m or .py instead."
    )
