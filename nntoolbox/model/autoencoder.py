"""The object that `trainAutoencoder` gives."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_counts
from nntoolbox.language.cells import copy
from nntoolbox.language.structs import struct
from nntoolbox.model.network import Network
from nntoolbox.model.properties import Part


class Autoencoder(Part):
    """A network of two layers that reproduces its input. Its properties are read-only."""

    STORED = ("Network", "TrainingParameters", "VisualizationDimensions")

    def __init__(self, net: Network, parameters: struct, image_size: Any) -> None:
        super().__init__("autoenc")
        if (net.numInputs, net.numLayers) != (1, 2) or len(net._weights) != 4:
            raise ValueError("An autoencoder's network has one input, and two layers with biases.")
        self._net, self._parameters = net, parameters
        self._image_size = as_counts(image_size, "the size of the images", 1)

    @property
    def Network(self) -> Network:
        """A copy of the network."""
        return self._net.copy()

    @property
    def TrainingParameters(self) -> struct:
        """The options that it was trained with."""
        return copy(self._parameters)

    @property
    def VisualizationDimensions(self) -> Matrix:
        """The size of the images that it was trained on, or nothing if they were not images."""
        return np.array([self._image_size], float)

    @property
    def HiddenSize(self) -> int:
        """The number of features."""
        return self._net._layers[0].size

    @property
    def ScaleData(self) -> bool:
        """Whether it scales the data on the way in, and back on the way out."""
        return bool(self._net.input._steps or self._net.output._steps)

    @property
    def EncoderTransferFunction(self) -> str:
        """The transfer function of the first layer."""
        return self._net._layers[0].transferFcn

    @property
    def EncoderWeights(self) -> Matrix:
        """The weights of the first layer."""
        return self._net.IW[1, 1].copy()

    @property
    def EncoderBiases(self) -> Matrix:
        """The biases of the first layer."""
        return self._net.b[1].copy()

    @property
    def DecoderTransferFunction(self) -> str:
        """The transfer function of the second layer."""
        return self._net._layers[1].transferFcn

    @property
    def DecoderWeights(self) -> Matrix:
        """The weights of the second layer."""
        return self._net.LW[2, 1].copy()

    @property
    def DecoderBiases(self) -> Matrix:
        """The biases of the second layer."""
        return self._net.b[2].copy()


def image_size(autoenc: Autoencoder) -> list[int]:
    """The size of the images that it was trained on, if they were images."""
    return autoenc._image_size


def unwrapped(net: Any) -> Any:
    """The network of an autoencoder, or anything else as it is."""
    return net.Network if isinstance(net, Autoencoder) else net


def require_autoencoder(autoenc: Any, function: str) -> Autoencoder:
    """Check the first argument of a public function."""
    if not isinstance(autoenc, Autoencoder):
        raise TypeError(
            f"The first argument of {function} must be an autoencoder, as trainAutoencoder gives, "
            f"but it is of type {type(autoenc).__name__}. To run a network, use sim(net, X)."
        )
    return autoenc
