"""Autoencoders, and the deep classifiers that are stacked from them."""

from typing import Any

import numpy as np

from nntoolbox.factories.custom import chain, make_trainable
from nntoolbox.functions.call_parameters import read_parameters
from nntoolbox.functions.processing_steps import row_limits
from nntoolbox.language.arrays import Matrix, as_count, as_matrix, given_or, require_finite
from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct
from nntoolbox.model.autoencoder import Autoencoder, image_size, require_autoencoder
from nntoolbox.model.base import require_network
from nntoolbox.model.initialise import initialised
from nntoolbox.model.internal import (
    copy_processing,
    fit_port,
    keep_parts,
    layers_of,
    note_start,
    processed,
    values_of,
    weights_of,
)
from nntoolbox.model.network import Network
from nntoolbox.model.parameters import as_switch
from nntoolbox.model.plan import plan_of
from nntoolbox.model.ports import Port
from nntoolbox.model.properties import choices
from nntoolbox.training.train import train

TRAINING = {"MaxEpochs": 1000, "ShowProgressWindow": True, "TrainingAlgorithm": "trainscg"}
AUTOENCODER = {
    "EncoderTransferFunction": "logsig",
    "DecoderTransferFunction": "logsig",
    "L2WeightRegularization": 0.001,
    "SparsityRegularization": 1.0,
    "SparsityProportion": 0.05,
    "LossFunction": "msesparse",
    "ScaleData": True,
    "UseGPU": False,
    **TRAINING,
}
ENCODERS = choices("EncoderTransferFunction", "logsig", "satlin")
DECODERS = choices("DecoderTransferFunction", "logsig", "satlin", "purelin")
AUTOENCODER_LOSSES = choices("LossFunction", "msesparse")
SOFTMAX_LOSSES = choices("LossFunction", "crossentropy", "mse")


def trainAutoencoder(X: Any, hiddenSize: Any = 10, *options: Any, **named: Any) -> Autoencoder:
    """Train a sparse autoencoder, which squeezes each sample through `hiddenSize` features.

    Parameters
    ----------
    X : array_like or cell
        Samples in columns, or a cell of images of one size.
    hiddenSize : int
        The number of features.
    *options, **named
        Names and values. `EncoderTransferFunction` and `DecoderTransferFunction` ('logsig');
        `L2WeightRegularization` (0.001), `SparsityRegularization` (1) and `SparsityProportion`
        (0.05), for `msesparse`; `MaxEpochs` (1000); and `ScaleData` (true), which takes each row
        to [0, 1]. Errors are in the units of `X`, unless every row spans less than 1.

    Returns
    -------
    Autoencoder
        For `encode`, `decode`, `predict` and `stack`. ``network(autoenc)`` is its network.

    Examples
    --------
    >>> autoenc = trainAutoencoder(np.eye(4), 2, "MaxEpochs", 20)
    >>> autoenc.EncoderWeights.shape
    (2, 4)
    """
    if isinstance(hiddenSize, str):
        hiddenSize, options = 10, (hiddenSize, *options)
    chosen = _options("trainAutoencoder", AUTOENCODER, options, named)
    x, image_size = _samples(X)
    require_finite(x, "X")
    size = as_count(given_or(hiddenSize, 10), "hiddenSize", 1)
    transfers = [
        ENCODERS.name_of(chosen.EncoderTransferFunction, "EncoderTransferFunction"),
        DECODERS.name_of(chosen.DecoderTransferFunction, "DecoderTransferFunction"),
    ]
    net = chain("late", "Autoencoder", [size, len(x)], transfers)
    net.layers[1].name, net.layers[2].name = "Encoder", "Decoder"
    _prepare(net, chosen, AUTOENCODER_LOSSES.name_of(chosen.LossFunction, "LossFunction"))
    net.performParam.L2WeightRegularization = chosen.L2WeightRegularization
    net.performParam.sparsityRegularization = chosen.SparsityRegularization
    net.performParam.sparsity = chosen.SparsityProportion

    low, high = row_limits(x)
    ranges = np.hstack([low, np.where(high > low, high, low + 1)])  # A constant row goes to 0.
    scaled = as_switch(chosen.ScaleData, "ScaleData")
    if scaled and (high - low).max() < 1:  # In such units, the penalties would drown the errors.
        net.performParam.normalization = "percent"
    for port in (net.input, net.output):
        if scaled:
            port.processFcns = ["mapminmax"]
            port.processParams[1].ymin = 0
        fit_port(port, ranges, "X", keep=False)
    return Autoencoder(train(initialised(net), x, x, nargout=1), chosen, image_size)


def trainSoftmaxLayer(X: Any, T: Any, *options: Any, **named: Any) -> Network:
    """Train one softmax layer to classify the features `X`, with `T` as `ind2vec` gives.

    Its options are `MaxEpochs` (1000) and `LossFunction` ('crossentropy' or 'mse').

    Examples
    --------
    >>> net = trainSoftmaxLayer([0, 1, 4, 5], ind2vec([1, 1, 2, 2]))
    >>> vec2ind(net([0.5, 4.5]))
    array([[1., 2.]])
    """
    defaults = {"LossFunction": "crossentropy", **TRAINING}
    chosen = _options("trainSoftmaxLayer", defaults, options, named)
    x, t = as_matrix(X, "X"), as_matrix(T, "T")
    # A softmax of one neuron is always 1. Its two-class form is logsig.
    net = chain("late", "Softmax Layer", [len(t)], ["softmax" if len(t) > 1 else "logsig"])
    net.layers[1].name = "Softmax Layer"
    _prepare(net, chosen, SOFTMAX_LOSSES.name_of(chosen.LossFunction, "LossFunction"))
    fit_port(net.input, x, "X", keep=False)
    fit_port(net.output, t, "T", keep=False)
    return train(initialised(net), x, t, nargout=1)


def _options(
    function: str, defaults: dict[str, Any], pairs: tuple[Any, ...], named: dict[str, Any]
) -> struct:
    """As in MATLAB, the names match in any letter case."""
    if len(pairs) % 2 or not all(isinstance(name, str) for name in pairs[::2]):
        raise TypeError(f"{function} takes its options as names and values: 'MaxEpochs', 100.")
    spelling = {name.lower(): name for name in defaults}
    given = [*zip(pairs[::2], pairs[1::2], strict=True), *named.items()]
    return read_parameters(
        function, defaults, (), {spelling.get(k.lower(), k): v for k, v in given}
    )


def _prepare(net: Network, chosen: struct, performFcn: str) -> None:
    make_trainable(net, chosen.TrainingAlgorithm, performFcn)
    net.divideFcn, net.plotFcns = "dividetrain", ["plotperform"]
    net.trainParam.epochs = chosen.MaxEpochs
    net.trainParam.showWindow = chosen.ShowProgressWindow
    for key, part in weights_of(net).items():  # Large weights would start the sigmoids saturated.
        part.initFcn = "initzero" if key.kind == "b" else "randsmall"


def _samples(X: Any) -> tuple[Matrix, tuple[int, ...]]:
    """Samples in columns, and the size of the images if that is what they were."""
    images = list(X) if isinstance(X, cell) else []
    sizes = {np.shape(image) for image in images if isinstance(image, np.ndarray)}
    if images and not (len(sizes) == 1 and all(isinstance(i, np.ndarray) for i in images)):
        raise ValueError("A cell X must hold images: matrices, all of one size.")
    if images:
        x = as_matrix([image.ravel(order="F") for image in images], "Each image").T
    else:
        x = as_matrix(X, "X")
    if not x.size:
        raise ValueError("X has no samples.")
    return x, sizes.pop() if images else ()


def encode(autoenc: Autoencoder, X: Any) -> Matrix:
    """The features of each sample or image: the outputs of an autoencoder's first layer.

    Examples
    --------
    >>> encode(trainAutoencoder(np.eye(4), 2, "MaxEpochs", 20), np.eye(4)).shape
    (2, 4)
    """
    return _encoder(require_autoencoder(autoenc, "encode"))(_samples(X)[0], nargout=1)


def _encoder(autoenc: Autoencoder) -> Network:
    net = autoenc.Network
    net.numLayers, net.performFcn = 1, "mse"
    net.outputConnect = net.targetConnect = 1
    return net


def decode(autoenc: Autoencoder, Z: Any) -> Any:
    """What features `Z` stand for: a matrix, or a cell if the autoencoder learnt from images.

    Examples
    --------
    >>> decode(trainAutoencoder(np.eye(4), 2, "MaxEpochs", 20), [[1], [0]]).shape
    (4, 1)
    """
    net = require_autoencoder(autoenc, "decode").Network
    keep_parts(net, [], [1])
    net.numInputs, net.inputConnect = 1, 1
    net.input.size = autoenc.HiddenSize
    net.IW[1, 1] = autoenc.DecoderWeights
    y = net(as_matrix(Z, "Z"), nargout=1)
    size = image_size(autoenc)
    return _images(y, size) if len(size) > 1 and np.prod(size) == len(y) else y


def predict(autoenc: Autoencoder, X: Any) -> Any:
    """An autoencoder's reconstruction of `X`, in the form that `X` has.

    Examples
    --------
    >>> autoenc = trainAutoencoder([0, 10, 20], 3, SparsityRegularization=0)
    >>> predict(autoenc, 10).round()
    array([[10.]])
    """
    net, (x, size) = require_autoencoder(autoenc, "predict").Network, _samples(X)
    y = net(x, nargout=1)
    return cell.from_items(_images(y, size).items.reshape(X.shape, order="F")) if size else y


def _images(columns: Matrix, size: Any) -> cell:
    return cell([column.reshape(size, order="F") for column in columns.T])


def stack(*parts: Any) -> Network:
    """One network from the encoders of autoencoders, and perhaps a last network such as softmax.

    It trains as its last part does, so that `train` can tune the whole.

    Examples
    --------
    >>> x, t = np.eye(4), ind2vec([1, 1, 2, 2])
    >>> autoenc = trainAutoencoder(x, 3, "MaxEpochs", 20)
    >>> stack(autoenc, trainSoftmaxLayer(encode(autoenc, x), t)).numLayers
    2
    """
    if len(parts) < 2:
        raise TypeError("stack needs two or more parts: stack(autoenc1, autoenc2, softnet).")
    encoders = [_encoder(require_autoencoder(part, "stack")) for part in parts[:-1]]
    last = _encoder(parts[-1]) if isinstance(parts[-1], Autoencoder) else parts[-1]
    net = require_network(last, "stack").copy()
    if plan_of(net).direct_rows < 0:
        raise ValueError("The last part of a stack must have one input and no delays.")
    for encoder in reversed(encoders):
        _put_in_front(net, encoder)
    net.name = "Stacked Network"
    note_start(net)
    return net


def _put_in_front(net: Network, encoder: Network) -> None:
    """Give `net` itself a new first layer, whose outputs take the place of its input."""
    first, count = layers_of(encoder)[0], net.numLayers
    if first.size != net.input.size:
        raise ValueError(
            f"A part of the stack gives {first.size} feature(s), but the next takes "
            f"{net.input.size}. Train each part on encode(..) of the one before."
        )
    gain, offset = _affine(net.input)
    readers = {key.layer + 1: part for key, part in weights_of(net).items() if key.kind == "IW"}
    net.numLayers += 1
    new = layers_of(net)[-1]
    new.size, new.transferFcn, new.name = first.size, first.transferFcn, first.name
    for i, old in readers.items():
        if old.weightFcn != "dotprod" or net.layers[i].netInputFcn != "netsum":
            raise ValueError("The last part of a stack must read its input by dotprod and netsum.")
        net.layerConnect[i, count + 1] = net.biasConnect[i] = True
        net.LW[i, count + 1] = values_of(old) @ gain
        net.b[i] += values_of(old) @ offset
        net.layerWeights[i, count + 1].initFcn = old.initFcn
    net.inputConnect = np.eye(count + 1, 1, -count)
    net.biasConnect[count + 1] = True
    copy_processing(net.input, encoder.input)
    net.IW[count + 1, 1], net.b[count + 1] = encoder.IW[1, 1], encoder.b[1]
    new.initFcn = "initnw"
    keep_parts(net, [0], [count, *range(count)])


def _affine(port: Port) -> tuple[Matrix, Matrix]:
    """The gain and offset of an input's processing, which the weights behind it can absorb."""
    size = len(port.range)
    seen = processed(port, np.eye(size, size + 1))
    return seen[:, :-1] - seen[:, -1:], seen[:, -1:]
