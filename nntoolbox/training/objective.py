"""The function that an algorithm minimises: a network's performance on one set of data."""

import functools
import math
from typing import Any

import numpy as np

from nntoolbox.engine.curvature import Solver
from nntoolbox.engine.evaluator import Evaluator, PartlyFrozen
from nntoolbox.engine.frame import UNUSED
from nntoolbox.engine.jobs import evaluator
from nntoolbox.engine.metering import Meter
from nntoolbox.engine.passes import Data
from nntoolbox.functions.losses import PERFORMANCES, SQUARE
from nntoolbox.functions.replaceable import dot
from nntoolbox.functions.trainer_registry import TRAINERS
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
        meter: Meter,
        adapts: bool = False,
        error_weights: Matrix | None = None,
    ) -> None:
        self.net, self.plan, self.era, self.meter = net, plan_of(net), ERAS[net.era], meter
        if error_weights is not None:
            targets = np.where(np.isnan(error_weights), np.nan, targets)
        self.inputs, self.targets, self.batch = inputs, targets, batch
        has_holes = math.isnan(np.add.reduce(targets, axis=None))
        self.errors = int(np.count_nonzero(targets == targets)) if has_holes else targets.size
        self._all, self._free = self.plan.vector(net), self.plan.free
        self.start = self._all if self._free is None else self._all[self._free]
        self._expanded = self.start, self._all

        name, param = net.performFcn or "mse", vars(net.performParam)
        family = _family(net)
        width = normalized_width(PERFORMANCES[name], param) if self.errors else None
        if family == "bayesian":
            # It finds its own regularisation, and reports the squared errors alone.
            name, param = "mse" if self.era.averages_squares and name != "sse" else "sse", {}
        self.function = PERFORMANCES[name]
        self.loss = self.function.loss_for(len(targets))
        self.is_squares = self.loss is SQUARE
        if width:
            rows = row_weights(self.function, width, target_ranges(net, len(targets)))
            error_weights = rows if error_weights is None else rows * error_weights
        self.weighted, self.error_weights = error_weights is not None, UNUSED
        if self.weighted or has_holes:
            given = 1.0 if error_weights is None else error_weights
            self.error_weights = np.ascontiguousarray(np.where(np.isnan(targets), 0, given))

        size = 1.0 if width else size_of_targets(net, adapts or family.endswith("rule"))
        self.unit = unit_of(self.loss, size)
        self._param = param
        self.share, self.penalty = self.factors(self.errors)
        self.divisor = max(self.errors, 1) if self.function.averaged else 1
        self.is_rescaled = bool(self.penalty or self.unit != 1)
        self.flops, self.holds_matrices = 0.0, False
        self.pass_flops = 2.0 * len(self._all) * self.errors / len(targets)

        # Levenberg-Marquardt works in units of J'J, which the late releases divide by N.
        summed = (1 if self.era.averages_squares else self.divisor) * (self.unit / size**2)
        self.scale, self.ridge = summed * self.share, summed * self.penalty
        self.lm_gradient = self.era.lm_gradient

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

    # The methods from here to `_performance` are also compiled, for `whole_runs.py`.

    def value(self, x: Vector) -> float:
        """The performance."""
        if not self.errors:
            return 0.0
        self.flops += self.pass_flops
        return self._performance(self.evaluator.loss(x, self.loss), x)

    def gradient(self, x: Vector) -> tuple[float, Vector]:
        """The performance, and minus its gradient."""
        self.flops += 3 * self.pass_flops
        total, downhill = self.evaluator.descent(x, self.loss)
        downhill /= self.divisor / 2
        if self.is_rescaled:
            downhill = self.share * self.divisor * downhill - 2 * self.penalty * x
        return self._performance(total, x), downhill

    def least_squares(self, x: Vector) -> tuple[float, Vector]:
        """The performance, and ``scale J'e - ridge x``, whatever the loss is."""
        self.flops += 3 * self.pass_flops
        total, pull = self.evaluator.least_squares(x)
        if self.scale != 1:
            pull *= self.scale
        if self.ridge:
            pull -= self.ridge * x
        return self._performance(total, x) if self.is_squares else self.value(x), pull

    def curvature(self, x: Vector) -> Matrix:
        """``scale J'J``. It holds until the next call."""
        self.flops += len(x) * (len(x) + 5.0) * self.errors
        curvature = self.evaluator.curvature(x)
        if self.scale != 1:
            curvature *= self.scale
        return curvature

    def solve(self, curvature: Matrix, damping: float, pull: Vector) -> Vector | None:
        """Solve ``(curvature + damping I) dx = pull``; None if that is singular to rounding."""
        self.flops += len(pull) ** 2 * (len(pull) / 3 + 2)
        return self.solver.solve(curvature, damping, pull)

    def _performance(self, total: float, x: Vector) -> float:
        perf = self.share * total
        return perf + self.penalty * dot(x, x) if self.penalty else perf

    def require_matrices(self, count: int) -> None:
        """Refuse at once if there is no room for `count` matrices of weights by weights."""
        self.holds_matrices, weights = True, len(self._all)
        each = 8.0 * weights**2
        require_memory(
            count * each,
            f"With {weights} weights, {self.net.trainFcn} holds up to {count} {weights}x{weights} "
            f"matrices of {round(each / 2**30, 1):g} GiB each, and so",
            "Use fewer neurons, or an algorithm that needs no such matrix:\n"
            "net.trainFcn = 'trainscg'   or   net.trainFcn = 'trainrp'",
        )

    @functools.cached_property
    def evaluator(self) -> Evaluator | PartlyFrozen:
        """What does the sums."""
        data = Data(self.inputs, self.targets, self.error_weights)
        made = evaluator(self.plan.graph, data, self.batch, self.meter)
        return made if self._free is None else PartlyFrozen(made, self.whole, self._free)

    @functools.cached_property
    def solver(self) -> Solver:
        """What solves for the steps of Levenberg-Marquardt."""
        return Solver(len(self.start))


class SparseObjective(Objective):
    """The same, with what `msesparse` adds."""

    def __init__(self, net: Network, *arguments: Any, **options: Any) -> None:
        super().__init__(net, *arguments, **options)
        by_sample = options.get("adapts") or _family(net) == "sample rule"
        self._sparsity = Sparsity(net, self.inputs, self.meter, by_sample)
        self.is_rescaled = True

    def gradient(self, x: Vector) -> tuple[float, Vector]:
        """The performance, and minus its gradient."""
        perf, downhill = super().gradient(x)
        return perf, downhill + self.learning(self._sparsity.descent(self.whole(x))) / self.unit

    def _performance(self, total: float, x: Vector) -> float:
        return super()._performance(total, x) + self._sparsity.value(self.whole(x)) / self.unit


def objective_for(net: Network, *arguments: Any, **options: Any) -> Objective:
    """The kind of `Objective` that `net` asks for, made from these arguments."""
    is_sparse = net.performFcn == "msesparse" and _family(net) != "bayesian"
    return (SparseObjective if is_sparse else Objective)(net, *arguments, **options)


def _family(net: Network) -> str:
    return TRAINERS[net.trainFcn].family if net.trainFcn else ""
