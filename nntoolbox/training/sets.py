"""The training, validation and test sets of one call of `train`."""

import math
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.engine.curvature import ByRows
from nntoolbox.engine.evaluator import BACKWARD
from nntoolbox.engine.metering import Meter, forward_cost, settings
from nntoolbox.engine.workers import LEAST_LANE
from nntoolbox.functions.division import DIVISIONS, memberships
from nntoolbox.functions.trainer_registry import Trainer
from nntoolbox.language.arrays import Indices, Matrix
from nntoolbox.language.blocks import side_by_side
from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct
from nntoolbox.model.eras import ERAS
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing, split
from nntoolbox.training.objective import Objective, objective_for

NAMES = ("train", "val", "test")
# The algorithms that search along lines are built of closures and dicts, which numba cannot take.
COMPILABLE = {f"{__package__}.{name}" for name in ("descent", "marquardt", "scaled_conjugate")}


class Examples(NamedTuple):
    """The data of one set. Its error weights are None if all are 1."""

    inputs: Matrix
    targets: Matrix
    weights: Matrix | None

    def take(self, columns: Indices) -> "Examples":
        """Some of the samples."""
        weights = None if self.weights is None else self.weights.take(columns, axis=1)
        return Examples(self.inputs.take(columns, 1), self.targets.take(columns, 1), weights)


class Sets:
    """An objective for each set. A struct `VV` or `TV` takes the place of `divideFcn`.

    `lost` counts the errors that are left out because a NaN input reaches them.
    """

    def __init__(
        self, net: Network, samples: Samples, targets: Matrix, VV: Any, TV: Any, EW: Any = None
    ) -> None:
        self._net, self._samples, self._meter, self.lost = net, samples, Meter(), 0
        self._whole = self._read(samples, targets, EW)
        steps, batch, rows = samples.steps, samples.batch, len(targets)
        self._shape = {
            "time": (steps, 1, 1),
            "sampletime": (steps, batch, 1),
            "value": (steps, batch, rows),
            "all": (steps, batch, rows),
        }.get(net.divideMode, (1, batch, 1))

        self._parts: list[Indices] | None = None
        self.validation, self.test = self._given(VV, "VV"), self._given(TV, "TV")
        if net.divideFcn and net.divideMode != "none" and not (self.validation or self.test):
            count = math.prod(self._shape)
            train, val, test = DIVISIONS[net.divideFcn].split(count, net.divideParam)
            if not net.trainParam.max_fail:  # Validation is off, so its samples are put to use.
                train, val = np.union1d(train, val), val[:0]
            if not len(train):
                raise ValueError(
                    f"{net.divideFcn} leaves none of the {count} samples for training. "
                    "Change net.divideParam, or set net.divideFcn = ''."
                )
            self._parts = [train, val, test]
            self.training = self._subset(train)
            self.validation, self.test = (self._subset(p) if len(p) else None for p in (val, test))
        else:
            self.training = self._objective(self._whole, batch)

        if any(samples.plan.has_target) and not _counts(self.training):
            raise ValueError(
                "Every training target in T is NaN, has an error weight of 0, or depends on a NaN "
                "input: there is nothing to learn from."
            )
        if self.validation and not _counts(self.validation):
            self.validation = None

    @property
    def objectives(self) -> tuple[Objective, Objective, Objective]:
        """Training, validation and test. The first stands in for one that is missing."""
        return self.training, self.validation or self.training, self.test or self.training

    def suits_whole_run(self, trainer: Trainer) -> bool:
        """Whether all of a run can be compiled, and has too little work for a second thread."""
        plan, samples = self._samples.plan, self.training.inputs.shape[1]
        graph, cost = plan.graph, (1 + BACKWARD) * forward_cost(plan.graph, samples)
        if "mu" in trainer.defaults:
            cost = max(cost, (samples + 2 * graph.weight_count) * ByRows.cost(graph) / 2)
        return (
            settings.whole_runs
            and settings.compiled is not False
            and trainer.algorithm.__module__ in COMPILABLE
            and graph.compilable
            and cost < 2 * LEAST_LANE
            and type(self.training) is Objective
            and not (
                graph.memory_taps and any(o.inputs.shape[1] > o.batch for o in self.objectives)
            )
            and plan.free is None
        )

    def _read(self, samples: Samples, targets: Matrix, EW: Any) -> Examples:
        """Check the data, and leave out what a NaN input reaches, where the era does."""
        supervised = any(samples.plan.has_target)
        skips = ERAS[self._net.era].skips_unknown_inputs and (supervised or samples.steps == 1)
        samples.require_trainable(allow_nan=skips)
        inputs, masked, reached = samples.known(targets)
        if reached is not None and supervised:
            self.lost += int(np.count_nonzero(reached & ~np.isnan(targets)))
            targets = masked
        elif reached is not None:  # With no target to leave out, the sample itself has to go.
            self.lost += int(np.count_nonzero(reached.any(axis=0)))
            inputs = samples.inputs
        return Examples(inputs, targets, samples.error_weights(EW))

    def _objective(self, data: Examples, batch: int) -> Objective:
        if self.lost and not any(self._samples.plan.has_target):
            data = data.take(np.flatnonzero(~np.isnan(data.inputs).any(axis=0)))
            if not (batch := data.inputs.shape[1]):
                raise ValueError("Every sample of P has a NaN: there is nothing to learn from.")
        inputs, targets, weights = data
        return objective_for(self._net, inputs, targets, batch, self._meter, error_weights=weights)

    def _given(self, data: Any, name: str) -> Objective | None:
        if not (fields := set_fields(data, name)):
            return None
        samples = Samples(self._net, fields["P"], fields.get("Pi"), fields.get("Ai"), f"{name}.")
        if is_missing(fields["T"]):
            raise ValueError(f"{name}.T is empty. It needs the targets for {name}.P.")
        examples = self._read(samples, samples.targets(fields["T"]), fields.get("EW"))
        return self._objective(examples, samples.batch)

    def _mask(self, part: Indices) -> Matrix:
        """1 where the set has a (row, time step, sample), and NaN elsewhere."""
        mask = np.full(self._shape, np.nan)
        mask.flat[part] = 1
        return np.broadcast_to(mask.transpose(2, 0, 1), self._grid)

    @property
    def _grid(self) -> tuple[int, int, int]:
        return len(self._whole.targets), self._samples.steps, self._samples.batch

    def _subset(self, part: Indices) -> Objective:
        data, batch = self._whole, self._samples.batch
        if self._samples.steps == 1 and self._shape == (1, batch, 1):
            return self._objective(data.take(part), len(part))
        # Sequences stay whole, since delays carry every step into the later ones.
        return self._objective(
            data._replace(targets=data.targets * side_by_side(self._mask(part))), batch
        )

    def division(self) -> dict[str, Any]:
        """The record's `trainInd`, `trainMask` and their kin."""
        if self._parts is None:  # Then the masks need no memory, however many samples there are.
            indices = [np.arange(1.0, math.prod(self._shape) + 1), np.empty(0), np.empty(0)]
            masks = [np.broadcast_to(value, self._grid) for value in (1.0, np.nan, np.nan)]
        else:
            indices = [part + 1.0 for part in self._parts]
            masks = list(map(self._mask, self._parts))
        fields: dict[str, Any] = {f"{n}Ind": part for n, part in zip(NAMES, indices, strict=True)}
        fields |= memberships(indices, math.prod(self._shape))
        for name, mask in zip(NAMES, masks, strict=True):
            fields[f"{name}Mask"] = cell.from_blocks(split(mask, self._samples.plan.output_sizes))
        return fields


def set_fields(data: Any, name: str) -> dict[str, Any] | None:
    """The fields of the struct `VV` or `TV`, or None if it has no samples."""
    if is_missing(data):
        return None
    fields = vars(data) if isinstance(data, struct) else data
    if not (isinstance(fields, dict) and "P" in fields and "T" in fields):
        raise TypeError(
            f"{name} must be [] or a struct with the fields P and T: struct(P=..., T=...)."
        )
    # dividevec gives a struct with no samples for a share of 0.
    is_empty = is_missing(fields["P"]) or not np.prod(getattr(fields["P"], "shape", 1))
    return None if is_empty else fields


def _counts(objective: Objective) -> bool:
    """Whether any of its errors does."""
    return bool(objective.error_weights.any() if objective.weighted else objective.errors)
