"""Networks with feedback: open or close the loop, and arrange a series for them."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_count
from nntoolbox.language.blocks import as_blocks, side_by_side
from nntoolbox.language.cells import cell
from nntoolbox.language.nargout import outputs
from nntoolbox.model.base import require_network
from nntoolbox.model.configure import sized
from nntoolbox.model.internal import (
    delays_of,
    inputs_of,
    label_of,
    layers_of,
    outputs_of,
    processed,
    unprocessed,
    weights_of,
)
from nntoolbox.model.network import Network
from nntoolbox.model.plan import plan_of
from nntoolbox.model.ports import Output
from nntoolbox.model.series import Series, is_missing, read_series


@outputs("net", "Xi", "Ai")
def closeloop(net: Network, Xi: Any = None, Ai: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """A copy of `net` that feeds on its own outputs, in place of the true past values.

    ``[closed, Xi, Ai] = closeloop(net, Xf, Af)`` also converts the open network's delay states,
    so that the closed one goes on from where that stopped.

    Examples
    --------
    >>> net = closeloop(narxnet([1, 2], [1, 2, 3], 4))
    >>> net.numInputs, net.layerWeights[1, 2].delays
    (1, array([[1., 2., 3.]]))
    """
    closed = _switched(require_network(net, "closeloop"), {"open": "closed"})
    return (closed, *_closed_states(net, closed, Xi, Ai)) if nargout > 1 else (closed,)


def _closed_states(net: Network, closed: Network, Xi: Any, Ai: Any) -> tuple[cell, cell]:
    """What the fed-back inputs held is now held by the output layers."""
    if not net.numInputs:
        raise ValueError("This network has no input whose states could be converted.")
    inputs = read_series(Xi, "Xi", plan_of(net).input_sizes, max(net.numInputDelays, 1))
    batch, ID, LD = inputs[0].shape[2], closed.numInputDelays, closed.numLayerDelays
    sizes = [layer.size for layer in layers_of(net)]
    known = {} if is_missing(Ai) else dict(enumerate(read_series(Ai, "Ai", sizes)))
    for port, block in zip(inputs_of(net), inputs, strict=True):
        if port.feedbackOutput:
            known[port.feedbackOutput - 1] = _in_layer(
                outputs_of(net)[port.feedbackOutput - 1], block
            )
    layers = [_last(known.get(i, np.zeros((size, 0, batch))), LD) for i, size in enumerate(sizes)]
    pairs = zip(inputs_of(net), inputs, strict=True)
    kept = [_last(block, ID) for port, block in pairs if not port.feedbackOutput]
    return cell.from_blocks(kept), cell.from_blocks(layers)


@outputs("net", "Xi", "Ai")
def openloop(net: Network, Xi: Any = None, Ai: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """A copy of `net` that takes the true past outputs as an input. It undoes `closeloop`.

    ``[opened, Xi, Ai] = openloop(net, Xf, Af)`` also converts the closed network's delay states.

    Examples
    --------
    >>> net = openloop(narxnet([1, 2], [1, 2, 3], 4, "closed"))
    >>> net.numInputs, net.inputWeights[1, 2].delays
    (2, array([[1., 2., 3.]]))
    """
    opened = _switched(require_network(net, "openloop"), {"closed": "open"})
    return (opened, *_open_states(net, opened, Xi, Ai)) if nargout > 1 else (opened,)


def _open_states(net: Network, opened: Network, Xi: Any, Ai: Any) -> tuple[cell, cell]:
    """What the output layers held is now held by the fed-back inputs."""
    sizes = plan_of(net).input_sizes
    layers = read_series(
        Ai, "Ai", [layer.size for layer in layers_of(net)], net.numLayerDelays or 1
    )
    inputs = [np.zeros((size, 0, layers[0].shape[2])) for size in sizes]
    if net.numInputDelays:
        inputs = read_series(Xi, "Xi", sizes, net.numInputDelays)
    for port in inputs_of(opened)[net.numInputs :]:
        block = layers[(port.feedbackOutput or 0) - 1]
        inputs.append(unprocessed(port, side_by_side(block)).reshape(port.size, *block.shape[1:]))
    return (
        cell.from_blocks([_last(block, opened.numInputDelays) for block in inputs]),
        cell.from_blocks([_last(block, opened.numLayerDelays) for block in layers]),
    )


def noloop(net: Network) -> Network:
    """A copy of `net` with every `feedbackMode` 'none'. The inputs of open loops are removed.

    Examples
    --------
    >>> noloop(narxnet()).numInputs
    1
    """
    return _switched(require_network(net, "noloop"), {"open": "none", "closed": "none"})


def sp2narx(net: Network) -> Network:
    """Turn the series-parallel network of `newnarxsp` into the parallel one, as `closeloop` does.

    Examples
    --------
    >>> sp2narx(newnarxsp([[0, 1]], [1, 2], [1, 2], [4, 1])).layerConnect
    [0 1; 1 0]
    """
    net = require_network(net, "sp2narx").copy()
    if net.numInputs == 2 and not any(port.feedbackOutput for port in inputs_of(net)):
        # Version 6 saved no note of which input stands for the output.
        net.inputs[2].feedbackOutput = net.numLayers
    return closeloop(net, nargout=1)


def _switched(net: Network, modes: dict[str, str]) -> Network:
    net = net.copy()
    for i, output in list(outputs_of(net).items()):
        is_open = any(port.feedbackOutput == i + 1 for port in inputs_of(net))
        if mode := modes.get("open" if is_open else output.feedbackMode):
            output.feedbackMode = mode
    return net


def _in_layer(output: Output, block: Matrix) -> Matrix:
    """What the layer gives when the output is `block`."""
    return np.array(processed(output, side_by_side(block))).reshape(-1, *block.shape[1:])


def _last(block: Matrix, steps: int) -> Matrix:
    """A copy of the last time steps, with zeros before them if there are too few."""
    padded = np.pad(block, [(0, 0), (steps, 0), (0, 0)])
    return padded[:, padded.shape[1] - steps :]


def removedelay(net: Network, n: Any = 1) -> Network:
    """A copy of `net` with `n` taken off each input delay, so that it predicts `n` steps early.

    Examples
    --------
    >>> removedelay(timedelaynet([1, 2])).inputWeights[1, 1].delays
    array([[0., 1.]])
    """
    return _delayed(require_network(net, "removedelay"), -as_count(n, "n"))


def adddelay(net: Network, n: Any = 1) -> Network:
    """A copy of `net` with `n` added to each input delay, so that it answers `n` steps later.

    Examples
    --------
    >>> adddelay(timedelaynet([1, 2])).inputWeights[1, 1].delays
    array([[2., 3.]])
    """
    return _delayed(require_network(net, "adddelay"), as_count(n, "n"))


def _delayed(net: Network, steps: int) -> Network:
    net = net.copy()
    for weight in (part for key, part in weights_of(net).items() if key.kind == "IW"):
        if delays_of(weight)[0] < -steps:
            raise ValueError(
                f"{label_of(weight)} has a delay of {delays_of(weight)[0]}, below {-steps}."
            )
        weight.delays = weight.delays + float(steps)
    for output in outputs_of(net).values():
        output.feedbackDelay -= steps
    return net


@outputs("Xs", "Xi", "Ai", "Ts", "EWs", "shift")
def preparets(
    net: Network, Xnf: Any, Tnf: Any = None, Tf: Any = None, EW: Any = None, *, nargout: int = 1
) -> tuple[Any, ...]:
    """Use the start of a series to fill a network's delays: ``[Xs, Xi, Ai, Ts] = preparets(..)``.

    Parameters
    ----------
    net : Network
        A network with delays.
    Xnf, Tnf : cell
        The inputs and targets that are not fed back, or ``[]``.
    Tf : cell, optional
        The targets that are fed back.
    EW : cell, optional
        Error weights, as for `train`.

    Returns
    -------
    Xs, Xi, Ai, Ts : cell
        Inputs, initial states and targets for ``train(net, Xs, Ts, Xi, Ai)``.
    EWs : cell
        The error weights of the time steps that remain. By default ``{1}``.
    shift : int
        How many time steps went into the delays.

    Examples
    --------
    >>> [Xs, Xi, Ai, Ts] = preparets(narnet([1, 2]), [], [], cell([5, 6, 7, 8]))
    >>> Xs, Xi, Ts
    ({7, 8}, {5, 6}, {7, 8})
    """
    ports = outputs_of(require_network(net, "preparets"))
    looped = [i for i, port in ports.items() if port.feedbackMode != "none"]
    plain = [i for i in ports if i not in looped]
    outside = [j for j, port in enumerate(inputs_of(net)) if not port.feedbackOutput]
    inputs = dict(zip(outside, _series(Xnf, "Xnf", len(outside)), strict=True))
    targets = dict(zip(looped, _series(Tf, "Tf", len(looped)), strict=True))
    if not is_missing(Tnf):
        targets |= zip(plain, _series(Tnf, "Tnf", len(plain)), strict=True)
    for j, port in enumerate(inputs_of(net)):
        if port.feedbackOutput:
            inputs[j] = targets[port.feedbackOutput - 1]

    shapes = {block.shape[1:] for block in (*inputs.values(), *targets.values())}
    ID, LD = net.numInputDelays, net.numLayerDelays
    shift = max(ID, LD)
    if len(shapes) != 1 or min(shapes)[0] <= shift:
        raise ValueError(f"preparets needs series of one length, of more than {shift} time steps.")
    ((steps, batch),) = shapes

    X = [inputs[j] for j in sorted(inputs)]
    T = [_ahead(targets[i], ports[i].feedbackDelay)[:, shift:] for i in sorted(targets)]
    Xs = cell.from_blocks([x[:, shift:].copy() for x in X]) if X else cell(0, steps - shift)
    Xi = cell.from_blocks([x[:, shift - ID : shift].copy() for x in X])
    Ts = cell.from_blocks(T)

    # MATLAB fills the delays of every layer that has targets, whether or not a weight reads them.
    whole = cell.from_blocks([targets[i] for i in sorted(targets)])
    ready = sized(net, cell.from_blocks(X), whole) if LD and T else net
    states = [np.zeros((layer.size, LD, batch)) for layer in layers_of(ready)]
    for i in targets if LD else ():
        states[i] = _in_layer(outputs_of(ready)[i], targets[i][:, shift - LD : shift])
    return Xs, Xi, cell.from_blocks(states), Ts, _remaining(EW, steps, shift), shift


def _remaining(EW: Any, steps: int, shift: int) -> cell:
    if is_missing(EW):
        return cell([1])
    blocks = as_blocks(EW, "EW")
    if blocks[0].shape[1] not in (1, steps):
        raise ValueError(f"EW has {blocks[0].shape[1]} time steps, but needs 1 or {steps}.")
    first = shift if blocks[0].shape[1] > 1 else 0
    return cell.from_blocks([block[:, first:].copy() for block in blocks])


def _series(value: Any, argument: str, rows: int) -> Series:
    if is_missing(value) and not rows:
        return []
    if not isinstance(value, cell) or is_missing(value):
        raise TypeError(
            f"This network needs {argument} as a cell of {rows} row(s), with a column for each "
            "time step, as con2seq gives. Fed-back targets go last: preparets(net, X, [], T)."
        )
    return read_series(value, argument, [0] * rows)


def _ahead(block: Matrix, steps: int) -> Matrix:
    """A copy of a series, `steps` early. What lies beyond its ends is unknown."""
    early, times = np.full(block.shape, np.nan), np.arange(block.shape[1]) + steps
    inside = (times >= 0) & (times < block.shape[1])
    early[:, inside] = block[:, times[inside]]
    return early
