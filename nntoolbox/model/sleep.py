"""A copy of a network sleeps: it has no subobjects of its own until one is asked for.

Searches make a copy for each trial, by `setwb`, and only simulate it. That needs the plan and the
flat weights alone.
"""

from typing import Any, NamedTuple

from nntoolbox.language.arrays import Vector


class Stored(NamedTuple):
    """Subobjects that nobody holds, so that any number of copies can share them."""

    inputs: list[Any]
    layers: list[Any]
    outputs: dict[int, Any]
    weights: dict[Any, Any]
    x: Vector | None  # The flat weights that agree with them.

    def copied(self, net: Any) -> "Stored":
        """The same subobjects, as parts of `net`."""
        return Stored(
            [part._twin(net) for part in self.inputs],
            [part._twin(net) for part in self.layers],
            {i: part._twin(net) for i, part in self.outputs.items()},
            {key: part._twin(net) for key, part in self.weights.items()},
            self.x,
        )


NAMES = ("_inputs", "_layers", "_outputs", "_weights")


class subobjects:
    """One of `NAMES`. Python asks here only if the network's own dict does not have it."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, net: Any, owner: Any = None) -> Any:
        if net is None:
            return self
        _wake(net)
        return vars(net)[self.name]


def put_to_sleep(net: Any) -> None:
    """Make a shallow copy of a network independent."""
    state = net.__dict__
    if "_weights" in state:
        state["_stored"] = Stored._make([*map(state.pop, NAMES), net._x]).copied(None)


def _wake(net: Any) -> None:
    parts = net._stored.copied(net)
    if net._x is not parts.x:
        start = 0
        for part in parts.weights.values():
            shape, stop = part._values.shape, start + part._values.size
            vars(part).update(_values=net._x[start:stop].reshape(shape, order="F"), _zeroed=False)
            start = stop
    for name, each in zip(NAMES, parts, strict=False):
        vars(net).setdefault(name, each)  # Another thread may have been quicker.
