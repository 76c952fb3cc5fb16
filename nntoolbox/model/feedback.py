"""Rewire a network when the `feedbackMode` of an output changes.

An open loop has an input that stands for the output. A closed one reads the output's layer.
"""

import numpy as np

from nntoolbox.functions.initialisation import bounded
from nntoolbox.language.arrays import Matrix
from nntoolbox.model.base import Model
from nntoolbox.model.parts import Weight
from nntoolbox.model.ports import Input, Output
from nntoolbox.model.wiring import CONNECT, Key


def set_feedback(net: Model, output: Output, mode: str) -> None:
    """Change `net` itself, so that `output` is fed back in this way."""
    fed = [j for j, port in enumerate(net._inputs) if port.feedbackOutput == output._index + 1]
    if mode == "open":
        j = fed[0] if fed else _open(net, output)
        vars(output).update(feedbackInput=j + 1)
    elif fed:
        if mode == "closed":
            _close(net, output, fed[0])
        net._keep([j for j in range(net.numInputs) if j != fed[0]], list(range(net.numLayers)))
    output._commit("feedbackMode", mode)


def _open(net: Model, output: Output) -> int:
    """Add an input that stands for `output`, move a closed loop to it, and return its place."""
    loop = {
        key: weight
        for key, weight in net._weights.items()
        if output.feedbackMode == "closed" and key[1:] == ("LW", output._index)
        if weight._delays[0]
    }
    _require_delays(loop, -output.feedbackDelay)
    j = net.numInputs
    net.numInputs += 1
    port = net._inputs[j]
    port._process_as(output)
    if not len(output.range) and not output._awaits_data:
        port.range = bounded(output._layer.range)
    port.name, port.feedbackOutput = output.name, output._index + 1
    for key, old in loop.items():
        net.layerConnect[key.layer + 1, key.source + 1] = False
        moved = Key(key.layer, "IW", j)
        _connect_like(net, moved, old, -output.feedbackDelay)
        if port.size and not old._zeroed:
            net._assign({moved: old._values})
    return j


def _close(net: Model, output: Output, j: int) -> None:
    """Give each reader of input `j` a weight from the layer of `output`."""
    port = net._inputs[j]
    loop = {
        Key(key.layer, "LW", output._index): weight
        for key, weight in net._weights.items()
        if key[1:] == ("IW", j)
    }
    _require_delays(loop, output.feedbackDelay)
    for key in loop.keys() & net._weights.keys():
        raise ValueError(
            f"The loop cannot be closed, since {key.spelt()} is taken. "
            f"Free it first: {key.spelt(CONNECT['LW'])} = 0"
        )
    for key, old in loop.items():
        _connect_like(net, key, old, output.feedbackDelay)
        if port.size and output.size:
            _carry_over(net, key, old._values, port, output)
            net._weights[key]._zeroed = old._zeroed
    output.feedbackDelay = 0


def _require_delays(loop: dict[Key, Weight], shift: int) -> None:
    for weight in loop.values():
        if weight._delays[0] + shift < 0:
            raise ValueError(
                f"{weight._label} would have to read the future, with a delay of "
                f"{weight._delays[0] + shift}. Undo removedelay or adddelay first."
            )


def _connect_like(net: Model, key: Key, old: Weight, shift: int) -> None:
    getattr(net, CONNECT[key.kind])[key.layer + 1, key.source + 1] = True
    new = net._weights[key]
    for name in ("initFcn", "learn", "learnFcn", "learnParam", "weightFcn"):
        setattr(new, name, getattr(old, name))
    new.delays = old.delays + shift


def _carry_over(net: Model, key: Key, weights: Matrix, port: Input, output: Output) -> None:
    """The input and the output may be scaled differently. The weights and bias make up for it."""
    size, taps = output._layer.size, net._weights[key].delays.size
    seen = port._apply(output._reverse(np.eye(size, size + 1)))
    offset = seen[:, -1:]
    gain = seen[:, :-1] - offset
    if gain.shape != (size, size) or not np.allclose(seen, np.eye(size, size + 1), 0, 1e-13):
        net.biasConnect[key.layer + 1] = True
        net.b[key.layer + 1] += weights @ np.tile(offset, (taps, 1))
        weights = weights @ np.kron(np.eye(taps), gain)
    net._assign({key: weights})
