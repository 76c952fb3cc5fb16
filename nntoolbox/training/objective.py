"""The function that an algorithm minimises: a network's performance on one set of data."""

import functools
import math
from typing import Any

import numpy as np

from nntoolbox.engine.evaluator import Evaluator
from nntoolbox.engine.frame import UNUSED
from nntoolbox.engine.pace import Pace
from nntoolbox.engine.passes import Data
from nntoolbox.engine.run import evaluator
from nntoolbox.engine.workers import linear_algebra
from nntoolbox.functions.performance import PERFORMANCES, SQUARE
from nntoolbox.functions.trainers import TRAINERS
from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.language.memory import require_memory
from nntoolbox.model.eras import ERAS
from nntoolbox.model.network import Network
from nntoolbox.model.plan import plan_of
from nntoolbox.model.weighting import normalized_width, row_weights, target_ranges
from nntoolbox.training.sparsity import Sparsity
from nntoolbox.training.units import size_of_targets, unit_of


class Objective:
    """Performance as a function of `x`, the weights that learn. Gradients point **downhill**.

    The performance is counted in `unit`s, which is 1 unless the targets are very large or small.
    `flops` counts the work by the textbook's formulas, for n weights, Q samples and N errors:
    2nQ for the outputs, 4nQ more for a gradient, 4nN + n(n+1)N for J'J, and n^3/3 + 2n^2 to solve.
    """

    def __init__(
        self,
        net: Network,
        inputs: Matrix,
        targets: Matrix,
        batch: int,
        pace: Pace,
        adapts: bool = False,
        error_weights: Matrix | None = None,
    ) -> None:
        self.net, self.plan, self.era, self.pace = net, plan_of(net), ERAS[net.era], pace
        if error_weights is not None:
            targets = np.where(np.isnan(error_weights), np.nan, targets)
        self.inputs, self.targets, self.batch = inputs, targets, batch
        has_holes = math.isnan(np.add.reduce(targets, axis=None))
        self.errors = int(np.count_nonzero(targets == targets)) if has_holes else targets.size
        self._all, self._free = self.plan.vector(net), self.plan.free
        self.start = self._all if self._free is None else self._all[self._free]
        self._expanded = self.start, self._all

        name, param = net.performFcn or "mse", vars(net.performParam)
        family = TRAINERS[net.trainFcn].family if net.trainFcn else ""
        width = normalized_width(PERFORMANCES[name], param) if self.errors else None
        if family == "bayesian":
            # It finds its own regularisation, and reports the squared errors alone.
            name, param = "mse" if self.era.averages_squares and name != "sse" else "sse", {}
        self.function = PERFORMANCES[name]
        self.loss = self.function.loss_for(len(targets))
        if width:
            rows = row_weights(self.function, width, target_ranges(net, len(targets)))
            error_weights = rows if error_weights is None else rows * error_weights
        self.weighted, self.error_weights = error_weights is not None, UNUSED
        if self.weighted or has_holes:
            given = 1.0 if error_weights is None else error_weights
            self.error_weights = np.ascontiguousarray(np.where(np.isnan(targets), 0, given))
        self._sparsity = None
        if name == "msesparse":
            self._sparsity = Sparsity(net, inputs, pace, adapts or family == "sample rule")

        size = 1.0 if width else size_of_targets(net, adapts or family.endswith("rule"))
        self.unit = unit_of(self.loss, size)
        self._param = param
        self._data, self._penalty = self.factors(self.errors)
        self._count = max(self.errors, 1) if self.function.averaged else 1
        self.flops = 0.0
        self._pass = 2.0 * len(self._all) * self.errors / len(targets)

        # Levenberg-Marquardt works in units of J'J, which the late releases divide by N.
        summed = (1 if self.era.averages_squares else self._count) * (self.unit / size**2)
        self.scale, self.ridge = summed * self._data, summed * self._penalty

    def factors(self, errors: int) -> tuple[float, float]:
        """What the summed loss of so many `errors`, and the squared weights, are multiplied by."""
        data, penalty = self.function.factors(
            self._param, errors, len(self.start), len(self.targets)
        )
        return data / self.unit, penalty / self.unit

    def whole(self, x: Vector) -> Vector:
        """All of the engine's weights, the frozen ones included."""
        if self._free is None:
            return x
        if x is not self._expanded[0]:
            self._expanded = x, self._all.copy()
            self._expanded[1][self._free] = x
        return self._expanded[1]

    def learning(self, whole: Vector) -> Vector:
        """The part of `whole` that learns."""
        return whole if self._free is None else whole[self._free]

    def value(self, x: Vector) -> float:
        """The performance."""
        if not self.errors:
            return 0.0
        self.flops += self._pass
        return self._performance(self._evaluator.loss(self.whole(x), self.loss), x)

    def gradient(self, x: Vector) -> tuple[float, Vector]:
        """The performance, and minus its gradient."""
        self.flops += 3 * self._pass
        total, half = self._evaluator.descent(self.whole(x), self.loss)
        downhill = self.learning(half) / (self._count / 2)
        if self._penalty or self.unit != 1 or self._sparsity:
            downhill = self._data * self._count * downhill - 2 * self._penalty * x
        if self._sparsity:
            downhill += self.learning(self._sparsity.descent(self.whole(x))) / self.unit
        return self._performance(total, x), downhill

    def least_squares(self, x: Vector) -> tuple[float, Vector]:
        """The performance, and ``scale J'e - ridge x``, whatever the loss is."""
        self.flops += 3 * self._pass
        total, pull = self._evaluator.descent(self.whole(x), SQUARE)
        pull = self.learning(pull) if self.scale == 1 else self.scale * self.learning(pull)
        if self.ridge:
            pull -= self.ridge * x
        return self._performance(total, x) if self.loss is SQUARE else self.value(x), pull

    def curvature(self, x: Vector) -> Matrix:
        """``scale J'J``. It holds until the next call."""
        self.flops += len(x) * (len(x) + 5.0) * self.errors
        curvature = self._evaluator.curvature(self.whole(x))
        if self._free is not None:
            curvature = curvature[np.ix_(self._free, self._free)]
        return curvature if self.scale == 1 else np.multiply(curvature, self.scale, curvature)

    def solve(self, curvature: Matrix, damping: float, pull: Vector) -> Vector | None:
        """Solve ``(curvature + damping I) dx = pull``; None if that is singular to rounding."""
        matrix, diagonal, dposv = self._solver
        self.flops += len(pull) ** 2 * (len(pull) / 3 + 2)
        matrix.T[...] = curvature
        diagonal += damping
        _, step, failed = dposv(matrix, pull, True, True)
        return None if failed else step

    def require_matrices(self, count: int) -> None:
        """Refuse at once if there is no room for `count` matrices of weights by weights."""
        weights = len(self._all)
        each = 8.0 * weights**2
        require_memory(
            count * each,
            f"With {weights} weights, {self.net.trainFcn} holds up to {count} {weights}x{weights} "
            f"matrices of {round(each / 2**30, 1):g} GiB each, and so",
            "Use fewer neurons, or an algorithm that needs no such matrix:\n"
            "net.trainFcn = 'trainscg'   or   net.trainFcn = 'trainrp'",
        )

    @functools.cached_property
    def _evaluator(self) -> Evaluator:
        data = Data(self.inputs, self.targets, self.error_weights)
        return evaluator(self.plan.graph, data, self.batch, self.pace)

    @functools.cached_property
    def _solver(self) -> tuple[Matrix, Vector, Any]:
        matrix = np.empty((len(self.start), len(self.start)))
        return matrix.T, matrix.reshape(-1)[:: len(matrix) + 1], linear_algebra().lapack.dposv

    def _performance(self, total: float, x: Vector) -> float:
        perf = self._data * total
        if self._penalty:
            perf += self._penalty * x.dot(x)
        if self._sparsity:
            perf += self._sparsity.value(self.whole(x)) / self.unit
        return perf
