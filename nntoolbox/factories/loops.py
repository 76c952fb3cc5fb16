"""Networks whose output comes back as an input: close the loop, and arrange a series for them."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_count
from nntoolbox.language.cells import cell
from nntoolbox.language.nargout import outputs
from nntoolbox.language.sequences import flat
from nntoolbox.model.configure import sized
from nntoolbox.model.network import Network, require_network
from nntoolbox.model.plan import plan_of
from nntoolbox.model.ports import Input, Output
from nntoolbox.model.series import Series, is_missing, read_series
from nntoolbox.model.wiring import Key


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
    closed = _closed(require_network(net, "closeloop").copy())
    return (closed, *_closed_states(net, closed, Xi, Ai)) if nargout > 1 else (closed,)


def _closed_states(net: Network, closed: Network, Xi: Any, Ai: Any) -> tuple[cell, cell]:
    """What the fed-back inputs held is now held by the output layers."""
    if not net.numInputs:
        raise ValueError("This network has no input whose states could be converted.")
    inputs = read_series(Xi, "Xi", plan_of(net).input_sizes, max(net.numInputDelays, 1))
    batch, ID, LD = inputs[0].shape[2], closed.numInputDelays, closed.numLayerDelays
    sizes = [layer.size for layer in net._layers]
    known = {} if is_missing(Ai) else dict(enumerate(read_series(Ai, "Ai", sizes)))
    for port, block in zip(net._inputs, inputs, strict=True):
        if port.feedbackOutput:
            known[port.feedbackOutput - 1] = _in_layer(net._outputs[port.feedbackOutput - 1], block)
    layers = [_last(known.get(i, np.zeros((size, 0, batch))), LD) for i, size in enumerate(sizes)]
    kept = [_last(block, ID) for block in inputs[: closed.numInputs]]
    return cell.from_blocks(kept), cell.from_blocks(layers)


def _in_layer(output: Output, block: Matrix) -> Matrix:
    """What the layer gives when the output is `block`."""
    return np.array(output._apply(flat(block))).reshape(-1, *block.shape[1:])


def _last(block: Matrix, steps: int) -> Matrix:
    """A copy of the last time steps, with zeros before them if there are too few."""
    padded = np.pad(block, [(0, 0), (steps, 0), (0, 0)])
    return padded[:, padded.shape[1] - steps :]


def _closed(net: Network) -> Network:
    while net.numInputs and (source := net._inputs[-1].feedbackOutput):
        port, output = net._inputs[-1], net._outputs[source - 1]
        fed = {k: w for k, w in net._weights.items() if k[1:] == ("IW", net.numInputs - 1)}
        net.numInputs -= 1
        for key, old in fed.items():
            net.layerConnect[key.layer + 1, source] = True
            new = net.layerWeights[key.layer + 1, source]
            for name in ("initFcn", "learn", "learnFcn", "learnParam", "weightFcn"):
                setattr(new, name, getattr(old, name))
            new.delays = old.delays + output.feedbackDelay
            if port.size:
                _carry_over(net, Key(key.layer, "LW", source - 1), old._values, port, output)
        output.feedbackMode, output.feedbackInput, output.feedbackDelay = "closed", None, 0
    if any(port.feedbackOutput for port in net._inputs):
        raise ValueError("closeloop needs the fed-back inputs to come after all the others.")
    return net


def _carry_over(net: Network, key: Key, weights: Matrix, port: Input, output: Output) -> None:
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


def removedelay(net: Network, n: Any = 1) -> Network:
    """A copy of `net` with `n` taken off each input delay, so that it predicts `n` steps early.

    Examples
    --------
    >>> removedelay(timedelaynet([1, 2])).inputWeights[1, 1].delays
    array([[0., 1.]])
    """
    net, steps = require_network(net, "removedelay").copy(), as_count(n, "n")
    for weight in net._of_kind("IW").values():
        if weight._delays[0] < steps:
            raise ValueError(f"{weight._label} has a delay of {weight._delays[0]}, below {steps}.")
        weight.delays = weight.delays - steps
    for output in net._outputs.values():
        output.feedbackDelay += steps
    return net


@outputs("Xs", "Xi", "Ai", "Ts", "EWs", "shift")
def preparets(
    net: Network, Xnf: Any, Tnf: Any = None, Tf: Any = None, *, nargout: int = 1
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

    Returns
    -------
    Xs, Xi, Ai, Ts : cell
        Inputs, initial states and targets for ``train(net, Xs, Ts, Xi, Ai)``.
    EWs : cell
        ``{1}``: all errors weigh the same.
    shift : int
        How many time steps went into the delays.

    Examples
    --------
    >>> [Xs, Xi, Ai, Ts] = preparets(narnet([1, 2]), [], [], cell([5, 6, 7, 8]))
    >>> Xs, Xi, Ts
    ({7, 8}, {5, 6}, {7, 8})
    """
    ports = require_network(net, "preparets")._outputs
    looped = [i for i, port in ports.items() if port.feedbackMode != "none"]
    plain = [i for i in ports if i not in looped]
    outside = [j for j, port in enumerate(net._inputs) if not port.feedbackOutput]
    inputs = dict(zip(outside, _series(Xnf, "Xnf", len(outside)), strict=True))
    targets = dict(zip(looped, _series(Tf, "Tf", len(looped)), strict=True))
    if not is_missing(Tnf):
        targets |= zip(plain, _series(Tnf, "Tnf", len(plain)), strict=True)
    for j, port in enumerate(net._inputs):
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

    ready = sized(net, Xs, Ts) if LD and T else net
    states = [np.zeros((layer.size, LD, batch)) for layer in ready._layers]
    for i in looped if LD else ():
        states[i] = _in_layer(ready._outputs[i], targets[i][:, shift - LD : shift])
    return Xs, Xi, cell.from_blocks(states), Ts, cell([1]), shift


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
    """A copy of a series, `steps` early. What lies past its end is unknown."""
    early = np.full(block.shape, np.nan)
    early[:, : max(block.shape[1] - steps, 0)] = block[:, steps:]
    return early
