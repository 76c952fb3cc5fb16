"""A trained network's outputs beside their targets, in the sets of its training record."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.arrays import Matrix, as_matrix, is_absent
from nntoolbox.language.blocks import joined
from nntoolbox.language.structs import struct
from nntoolbox.model.network import Network
from nntoolbox.model.performance_calls import mse, perform, sse
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing
from nntoolbox.training.sets import set_fields

# Each set, how the record's fields for it start, and the field with its error.
SETS = {"train": "train", "validation": "val", "test": "test"}
RECORDED = {"train": "best_perf", "validation": "best_vperf", "test": "best_tperf"}
INDICES_ONLY = "struct(trainInd=tr.trainInd, valInd=tr.valInd, testInd=tr.testInd)"


class Cases(NamedTuple):
    """A column for each sample or time step. Each of the `sets` marks the columns in it."""

    targets: Matrix
    outputs: Matrix
    sets: dict[str, NDArray[np.bool_]]

    def of(self, name: str) -> tuple[Matrix, Matrix]:
        """The targets and outputs of one set, or of 'all'. Other targets are NaN."""
        marked = self.sets.get(name, np.ones((1, self.targets.shape[1]), bool))
        columns = marked.any(axis=0)
        return np.where(marked, self.targets, np.nan)[:, columns], self.outputs[:, columns]


def read_cases(
    net: Network,
    P: Any,
    T: Any,
    tr: Any,
    Pi: Any = None,
    Ai: Any = None,
    VV: Any = None,
    TV: Any = None,
) -> Cases:
    """Simulate the arguments of `train`. The samples of `VV` and `TV` come after those of `P`."""
    targets, outputs = simulated(net, P, T, Pi, Ai)
    sets = {name: _marked(tr, field, targets.shape) for name, field in SETS.items()}
    for name, argument, given in ("validation", "VV", VV), ("test", "TV", TV):
        if not (fields := set_fields(given, argument)):
            continue
        t, y = simulated(
            net, fields["P"], fields["T"], fields.get("Pi"), fields.get("Ai"), f"{argument}."
        )
        targets, outputs = np.hstack([targets, t]), np.hstack([outputs, y])
        sets = {key: np.hstack([old, np.full(t.shape, key == name)]) for key, old in sets.items()}
    return Cases(targets, outputs, sets)


def simulated(
    net: Network, P: Any, T: Any, Pi: Any = None, Ai: Any = None, prefix: str = ""
) -> tuple[Matrix, Matrix]:
    """The targets and the outputs as matrices of one size."""
    samples = Samples(net, P, Pi, Ai, prefix)
    if not samples.plan.target_sizes:
        raise ValueError("This network has no targets to judge it by: see net.targetConnect.")
    if is_missing(T):
        raise ValueError(f"The targets {prefix}T are empty. Pass those that go with {prefix}P.")
    samples.require_trainable(allow_nan=True)
    with np.errstate(all="ignore"):
        return samples.targets(T), samples.simulate(samples.plan.vector(net))


def require_own_record(net: Network, cases: Cases, tr: Any) -> None:
    """Refuse a record whose errors are not those of this network on these samples."""
    for name, field in RECORDED.items():
        t, y = cases.of(name)
        if is_absent(tr) or field not in tr or np.isnan(t + y).all():
            continue
        # trainbr records plain squares, whatever the network's performFcn is.
        found = [perform(net, t, y), mse(t, y), sse(t, y)]
        with np.errstate(all="ignore"):
            rounding = 1e-20 * np.nansum(t**2)
        if not np.isclose(found, tr[field], rtol=1e-5, atol=rounding).any():
            raise ValueError(
                f"tr does not belong to this network and these samples: tr.{field} is "
                f"{tr[field]:.6g}, but their {name} error is {found[0]:.6g}. Pass what one call of "
                "train took and gave, with the samples in the same order and any delay states. If "
                f"it had error weights, pass {INDICES_ONLY} for tr."
            )


def require_static(net: Network, function: str) -> None:
    """Refuse a network whose samples cannot be taken one at a time."""
    if net.numInputDelays or net.numLayerDelays or net.numInputs != 1:
        raise ValueError(
            f"{function} needs a network with one input vector and no delays. For a time series, "
            "give fitnet each delayed value as a row of its own."
        )


def _marked(tr: Any, prefix: str, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    if is_absent(tr):
        return np.zeros(shape, bool)
    if not (isinstance(tr, struct) and f"{prefix}Ind" in tr):
        raise TypeError(f"tr must be the record of [net, tr] = train(..), with {prefix}Ind in it.")
    if f"{prefix}Mask" in tr:  # Only the masks tell time steps from sequences.
        marked = joined(tr[f"{prefix}Mask"], f"tr.{prefix}Mask") == 1
        if marked.shape != shape:
            raise ValueError(
                f"tr records {len(marked)} output(s) for {marked.shape[1]} sample(s), but these "
                f"are {shape[0]} for {shape[1]}. Pass the data that train got, or leave tr out."
            )
        return marked
    numbers = as_matrix(tr[f"{prefix}Ind"], f"tr.{prefix}Ind")
    columns = np.isin(np.arange(1, shape[1] + 1), numbers)
    if columns.sum() < np.unique(numbers).size:
        raise ValueError(f"tr.{prefix}Ind has numbers that are not samples 1 to {shape[1]}.")
    return np.broadcast_to(columns, shape)
