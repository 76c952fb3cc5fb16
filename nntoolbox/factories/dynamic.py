"""Layered networks with delays."""

import functools
from typing import Any

from nntoolbox.factories.custom import named_pairs
from nntoolbox.factories.layered import from_arguments, unsized
from nntoolbox.factories.loops import closeloop
from nntoolbox.language.arrays import given_or
from nntoolbox.language.cells import cell
from nntoolbox.model.internal import weights_of
from nntoolbox.model.network import Network
from nntoolbox.model.ports import as_items

TWO_STEPS = (1, 2)


def _delay_input(net: Network, delays: Any) -> None:
    net.inputWeights[1, 1].delays = given_or(delays, [0, 1])


def _loop_hidden_layers(net: Network, delays: Any = 1, derivFcn: str = "staticderiv") -> None:
    for i in range(1, net.numLayers):
        net.layerConnect[i, i] = True
        net.layerWeights[i, i].delays = delays
    net.derivFcn = derivFcn


def _delay_layers(net: Network, delays: Any) -> None:
    lines = as_items(delays, "The delays")
    if len(lines) != net.numLayers:
        raise ValueError(
            f"There are {net.numLayers} layer(s), the output layer included, but {len(lines)} "
            "list(s) of delays. Give one for each layer, such as [[0, 1, 2], [0, 1]]."
        )
    weights = (weight for key, weight in weights_of(net).items() if key.kind != "b")
    for weight, line in zip(weights, lines, strict=True):
        weight.delays = line


def _feed_output_back(net: Network, input_delays: Any, output_delays: Any) -> None:
    _delay_input(net, input_delays)
    net.layerConnect[1, net.numLayers] = True
    net.layerWeights[1, net.numLayers].delays = given_or(output_delays, TWO_STEPS)
    net.output.feedbackMode = "closed"


def _feed_targets_in(net: Network, input_delays: Any, output_delays: Any) -> None:
    _delay_input(net, input_delays)
    net.numInputs = 2
    net.inputs[2].size = 0
    net.inputConnect[1, 2] = True
    _open_loop(net, output_delays)


def _open_loop(net: Network, delays: Any) -> None:
    """The last input stands for the output."""
    net.inputWeights[1, net.numInputs].delays = given_or(delays, TWO_STEPS)
    net.inputs[net.numInputs].feedbackOutput = net.numLayers
    net.output.feedbackMode = "open"
    net.inputs[1].name = "x"
    net.inputs[net.numInputs].name = net.output.name = "y"


def _in_mode(net: Network, feedbackMode: Any) -> Network:
    if not (isinstance(feedbackMode, str) and feedbackMode in ("open", "closed")):
        raise ValueError("feedbackMode must be 'open' or 'closed'.")
    return closeloop(net, nargout=1) if feedbackMode == "closed" else net


def newfftd(*args: Any) -> Network:
    """`newff` with a delay line on the input: ``newfftd(PR, ID, S, TF, ...)``.

    The other form is ``newfftd(P, T, ID, S, TF, ...)``. `ID` lists the delays.

    Examples
    --------
    >>> newfftd([[0, 1]], [0, 1, 2], [4, 1], ["tansig", "purelin"]).IW[1, 1].shape
    (4, 3)
    """
    return from_arguments("newfftd", args, "Time Delay Neural Network", _delay_input, ["ID"])


def newelm(*args: Any) -> Network:
    """An Elman network: `newff` whose hidden layers also see their own last output.

    As in the toolbox, it trains by 'traingdx' on a gradient that ignores the path through that
    delay. For the exact one, set ``net.derivFcn = 'defaultderiv'``.

    Examples
    --------
    >>> newelm([[0, 1]], [4, 1], ["tansig", "logsig"]).layerConnect
    [1 0; 1 0]
    """
    name = "Elman Neural Network"
    return from_arguments("newelm", args, name, _loop_hidden_layers, trainFcn="traingdx")


def newlrn(*args: Any) -> Network:
    """A layer-recurrent network: `newelm`, trained by 'trainlm' on the exact derivatives.

    Examples
    --------
    >>> newlrn([[0, 1]], [4, 1], ["tansig", "purelin"]).LW[1, 1].shape
    (4, 4)
    """
    wire = functools.partial(_loop_hidden_layers, derivFcn="defaultderiv")
    return from_arguments("newlrn", args, "Layer Recurrent Neural Network", wire)


def newdtdnn(*args: Any) -> Network:
    """`newff` with a delay line before every layer: ``newdtdnn(PR, S, D, TF, ...)``.

    The other form is ``newdtdnn(P, T, S, D, TF, ...)``. `D` has a list of delays for each layer.

    Examples
    --------
    >>> newdtdnn([[0, 1]], [4, 1], [[0, 1, 2], [0, 1]], ["tansig", "purelin"]).LW[2, 1].shape
    (1, 8)
    """
    if len(args) < 3:
        raise TypeError("Call newdtdnn(PR, S, D, TF, ...) or newdtdnn(P, T, S, D, TF, ...).")
    fourth = args[3] if len(args) > 3 and isinstance(args[3], list | tuple | cell) else ()
    place = 3 if any(not (isinstance(item, str) or callable(item)) for item in fourth) else 2
    wire = functools.partial(_delay_layers, delays=args[place])
    rest = (*args[:place], *args[place + 1 :])
    return from_arguments("newdtdnn", rest, "Distributed Delay Neural Network", wire)


def newnarx(*args: Any) -> Network:
    """`newfftd` whose output is fed back with delays `OD`: ``newnarx(PR, ID, OD, S, TF, ...)``.

    The other form is ``newnarx(P, T, ID, OD, S, TF, ...)``.

    Examples
    --------
    >>> newnarx([[0, 1]], [0, 1], [1, 2], [4, 1], ["tansig", "purelin"]).LW[1, 2].shape
    (4, 2)
    """
    return from_arguments("newnarx", args, "NARX Neural Network", _feed_output_back, ["ID", "OD"])


def newnarxsp(*args: Any) -> Network:
    """`newnarx` in series-parallel form: the true past outputs come in as a second input.

    `PR` may be a cell of the two inputs' ranges. `closeloop` turns it into the parallel form.

    Examples
    --------
    >>> newnarxsp([[0, 1]], [1, 2], [1, 2], [4, 1], ["tansig", "purelin"]).inputConnect
    [1 1; 0 0]
    """
    return from_arguments("newnarxsp", args, "NARX Neural Network", _feed_targets_in, ["ID", "OD"])


@named_pairs
def timedelaynet(
    inputDelays: Any = TWO_STEPS, hiddenSizes: Any = 10, trainFcn: str = "trainlm"
) -> Network:
    """`feedforwardnet` with a delay line on the input.

    Examples
    --------
    >>> timedelaynet([1, 2, 3], 5).numInputDelays
    3
    """
    wire = functools.partial(_delay_input, delays=inputDelays)
    return unsized("Time Delay Neural Network", hiddenSizes, trainFcn, wire)


@named_pairs
def distdelaynet(delays: Any = None, hiddenSizes: Any = 10, trainFcn: str = "trainlm") -> Network:
    """`feedforwardnet` with a delay line before every layer: by default, of 1 and 2 steps.

    Examples
    --------
    >>> net = distdelaynet([[1, 2], [0, 1, 2, 3]], 5)
    >>> net.numInputDelays, net.numLayerDelays
    (2, 3)
    """

    def wire(net: Network) -> None:
        _delay_layers(net, given_or(delays, [TWO_STEPS] * net.numLayers))

    return unsized("Distributed Delay Neural Network", hiddenSizes, trainFcn, wire)


@named_pairs
def narxnet(
    inputDelays: Any = TWO_STEPS,
    feedbackDelays: Any = TWO_STEPS,
    hiddenSizes: Any = 10,
    feedbackMode: str = "open",
    trainFcn: str = "trainlm",
) -> Network:
    """Predict a series from its own past and that of an input. `preparets` arranges the data.

    Examples
    --------
    >>> narxnet().numInputs, narxnet(1, 1, 5, "closed").numInputs
    (2, 1)
    """
    wire = functools.partial(
        _feed_targets_in, input_delays=inputDelays, output_delays=feedbackDelays
    )
    return _in_mode(unsized("NARX Neural Network", hiddenSizes, trainFcn, wire), feedbackMode)


@named_pairs
def narnet(
    feedbackDelays: Any = TWO_STEPS,
    hiddenSizes: Any = 10,
    feedbackMode: str = "open",
    trainFcn: str = "trainlm",
) -> Network:
    """Predict a series from its own past alone. `preparets` arranges the data.

    Examples
    --------
    >>> narnet([1, 2, 3]).inputs[1].feedbackOutput
    2
    """
    wire = functools.partial(_open_loop, delays=feedbackDelays)
    return _in_mode(unsized("NAR Neural Network", hiddenSizes, trainFcn, wire), feedbackMode)


@named_pairs
def elmannet(
    layerDelays: Any = TWO_STEPS, hiddenSizes: Any = 10, trainFcn: str = "trainlm"
) -> Network:
    """As `layrecnet`, but trained on derivatives that ignore the paths through the delays.

    Examples
    --------
    >>> elmannet().derivFcn
    'staticderiv'
    """
    wire = functools.partial(_loop_hidden_layers, delays=layerDelays)
    return unsized("Elman Neural Network", hiddenSizes, trainFcn, wire)


@named_pairs
def layrecnet(
    layerDelays: Any = TWO_STEPS, hiddenSizes: Any = 10, trainFcn: str = "trainlm"
) -> Network:
    """`feedforwardnet` whose hidden layers also see their own earlier outputs.

    Examples
    --------
    >>> layrecnet([1, 2], 4).LW[1, 1].shape
    (4, 8)
    """
    wire = functools.partial(_loop_hidden_layers, delays=layerDelays, derivFcn="defaultderiv")
    return unsized("Layer Recurrent Neural Network", hiddenSizes, trainFcn, wire)
