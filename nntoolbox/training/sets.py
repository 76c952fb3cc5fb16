"""The training, validation and test sets of one call of `train`."""

import math
from typing import Any

import numpy as np

from nntoolbox.engine.pace import Pace
from nntoolbox.functions.division import DIVISIONS, memberships
from nntoolbox.language.arrays import Indices, Matrix
from nntoolbox.language.cells import cell
from nntoolbox.language.sequences import joined
from nntoolbox.language.structs import struct
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing
from nntoolbox.training.objective import Objective

NAMES = ("train", "val", "test")


class Sets:
    """An objective for each set. A struct `VV` or `TV` takes the place of `divideFcn`."""

    def __init__(self, net: Network, samples: Samples, targets: Matrix, VV: Any, TV: Any) -> None:
        self._net, self._samples, self._targets, self._pace = net, samples, targets, Pace()
        self._shape = {
            "time": (samples.steps, 1),
            "sampletime": (samples.steps, samples.batch),
        }.get(net.divideMode, (1, samples.batch))
        if samples.steps == 1:
            self._shape = 1, samples.batch  # A matrix has no time to divide.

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
            self.training = Objective(net, samples.inputs, targets, samples.batch, self._pace)

        if any(samples.plan.has_target) and not self.training.errors:
            raise ValueError("Every training target in T is NaN: there is nothing to learn from.")
        if self.validation and not self.validation.errors:
            self.validation = None

    def _given(self, data: Any, name: str) -> Objective | None:
        # Late scripts pass error weights here. Those of preparets, {1}, weigh nothing differently.
        if is_missing(data) or (isinstance(data, cell) and np.all(joined(data, name) == 1)):
            return None
        fields = vars(data) if isinstance(data, struct) else data
        if not (isinstance(fields, dict) and "P" in fields and "T" in fields):
            raise TypeError(
                f"{name} must be [] or a struct with the fields P and T: struct(P=..., T=...). "
                "Error weights are not supported; to leave a target out, make it NaN."
            )
        if is_missing(fields["P"]) or not np.prod(getattr(fields["P"], "shape", 1)):
            return None  # dividevec gives such a struct for a share of 0.
        samples = Samples(self._net, fields["P"], fields.get("Pi"), fields.get("Ai"), f"{name}.")
        if is_missing(fields["T"]):
            raise ValueError(f"{name}.T is empty. It needs the targets for {name}.P.")
        targets = samples.targets(fields["T"])
        samples.require_trainable()
        return Objective(self._net, samples.inputs, targets, samples.batch, self._pace)

    def _mask(self, part: Indices) -> Matrix:
        """1 where the set has a (time step, sample), and NaN elsewhere."""
        mask = np.full(self._shape, np.nan)
        mask.flat[part] = 1
        return np.broadcast_to(mask, (self._samples.steps, self._samples.batch))

    def _subset(self, part: Indices) -> Objective:
        samples, targets = self._samples, self._targets
        if samples.steps == 1:
            inputs, targets = samples.inputs.take(part, axis=1), targets.take(part, axis=1)
            return Objective(self._net, inputs, targets, len(part), self._pace)
        # Sequences stay whole, since delays carry every step into the later ones.
        targets = targets * self._mask(part).ravel()
        return Objective(self._net, samples.inputs, targets, samples.batch, self._pace)

    def division(self) -> dict[str, Any]:
        """The record's `trainInd`, `trainMask` and their kin."""
        if self._parts is None:  # Then the masks need no memory, however many samples there are.
            indices = [np.arange(1.0, math.prod(self._shape) + 1), np.empty(0), np.empty(0)]
            masks: list[Any] = [1.0, np.nan, np.nan]
        else:
            indices = [part + 1.0 for part in self._parts]
            masks = list(map(self._mask, self._parts))
        fields: dict[str, Any] = {f"{n}Ind": part for n, part in zip(NAMES, indices, strict=True)}
        grid, sizes = (self._samples.steps, self._samples.batch), self._samples.plan.output_sizes
        fields |= memberships(indices, math.prod(self._shape))
        for name, mask in zip(NAMES, masks, strict=True):
            blocks = [np.broadcast_to(mask, (rows, *grid)) for rows in sizes]
            fields[f"{name}Mask"] = cell.from_blocks(blocks)
        return fields
