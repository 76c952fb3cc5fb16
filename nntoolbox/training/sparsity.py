"""What `msesparse` adds to the squared errors."""

import numpy as np

from nntoolbox.engine.frame import UNUSED
from nntoolbox.engine.graph import Graph
from nntoolbox.engine.jobs import Simulator, evaluator
from nntoolbox.engine.metering import Meter
from nntoolbox.engine.passes import Data
from nntoolbox.functions.losses import EPS, SQUARE, weight_decay
from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.model.network import Network
from nntoolbox.model.plan import matrix_places, plan_of


class Sparsity:
    """Weight decay, and the divergence of the first layer's mean outputs from a small `rho`.

    The divergence is Kullback and Leibler's. Both methods take all of the engine's weights.
    """

    def __init__(self, net: Network, inputs: Matrix, meter: Meter, by_sample: bool) -> None:
        plan, param = plan_of(net), net.performParam
        self._decay, self._beta = param.L2WeightRegularization, param.sparsityRegularization
        self._rho, self._places = param.sparsity, matrix_places(net)
        spec = plan.graph.layers[0].spec
        if by_sample and (self._decay or self._beta):
            raise ValueError("msesparse needs all the samples at once. Use train, with 'trainscg'.")
        if not self._beta:
            return
        is_first = spec.links and not any(link.from_layer for link in spec.links)
        if plan.direct_rows < 0 or not is_first or spec.transfer.output_range != (0, 1):
            raise ValueError(
                "sparsityRegularization needs a network with no delays, whose first layer reads "
                "its one input and gives 0 to 1, as 'logsig' and 'satlin' do."
            )
        encoder = Graph([len(inputs)], [spec], [0])  # Its weights are the first of the network's.
        self._simulator, self._count = Simulator(encoder), encoder.weight_count
        self._data = Data(inputs, np.zeros((spec.size, inputs.shape[1])), UNUSED)
        self._evaluator = evaluator(encoder, self._data, inputs.shape[1], meter)
        self._seen: tuple[Vector | None, Matrix] = None, UNUSED

    def value(self, x: Vector) -> float:
        """The two penalties together."""
        total = weight_decay(x[self._places], self._decay)
        if self._beta:
            rho, mean = self._rho, self._mean(x)
            divergence = rho * np.log(rho / mean) + (1 - rho) * np.log((1 - rho) / (1 - mean))
            total += self._beta * divergence.sum()
        return total

    def descent(self, x: Vector) -> Vector:
        """Minus their gradient."""
        downhill = np.zeros(len(x))
        downhill[self._places] = -self._decay * x[self._places]
        if self._beta:
            rho, mean, a = self._rho, self._mean(x), self._outputs(x)
            slope = self._beta * (rho / mean - (1 - rho) / (1 - mean)) / a.shape[1]
            # With these targets the errors are the slopes, which backpropagation carries on.
            self._data.targets[:] = a + slope
            downhill[: self._count] += self._evaluator.descent(x[: self._count], SQUARE)[1]
        return downhill

    def _outputs(self, x: Vector) -> Matrix:
        if x is not self._seen[0]:
            self._seen = x, self._simulator.outputs(x[: self._count], self._data.inputs)
        return self._seen[1]

    def _mean(self, x: Vector) -> Matrix:
        return self._outputs(x).mean(axis=1, keepdims=True).clip(EPS, 1 - EPS)
