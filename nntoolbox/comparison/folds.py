"""Cross-validation, in which nothing is learnt from the fold that is held out."""

from typing import Any

import numpy as np

from nntoolbox.comparison.cases import require_static
from nntoolbox.comparison.scores import class_floor
from nntoolbox.comparison.starts import divided
from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.language.blocks import joined
from nntoolbox.language.random import permutation
from nntoolbox.model.configure import configure
from nntoolbox.model.internal import layers_of, values_of, weights_of
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.model.series import is_missing
from nntoolbox.training.sets import Sets


def require_foldable(net: Network, samples: Samples, VV: Any, TV: Any) -> None:
    """Refuse whatever would let a network learn of its test samples."""
    if not (is_missing(VV) and is_missing(TV)):
        raise ValueError("folds makes its own validation and test sets. Leave out VV and TV.")
    require_static(net, "Cross-validation")
    if samples.steps > 1:
        raise ValueError("Cross-validation needs separate samples. Pass matrices, not sequences.")
    for key, part in weights_of(net).items():
        is_drawn = net.initFcn and (part.initFcn or layers_of(net)[key.layer].initFcn == "initnw")
        if part.learn and values_of(part).any() and not is_drawn:
            raise ValueError(
                f"init keeps {key.spelt()}, which may have seen the test folds. Set net.initFcn = "
                f"'initlay' and net.layers[{key.layer + 1}].initFcn = 'initnw'."
            )


def draw_folds(
    net: Network, samples: Samples, targets: Matrix, folds: int
) -> list[dict[str, Vector]]:
    """A division for each fold. Validation keeps its ratio to training in the network's own."""
    if folds > samples.batch:
        raise ValueError(f"There are only {samples.batch} samples, too few for {folds} folds.")
    own = Sets(net, samples, targets, None, None).division()
    share = len(own["valInd"]) / (len(own["valInd"]) + len(own["trainInd"]))

    # With the classes one after another, taking samples at even steps takes each class evenly.
    order = permutation(samples.batch)
    if class_floor(targets) is not None:
        classes = targets[0] if len(targets) == 1 else targets.argmax(axis=0)
        order = order[np.argsort(classes[order], kind="stable")]
    divisions = []
    for fold in range(folds):
        rest = np.delete(order, slice(fold, None, folds))
        count = min(round(share * len(rest)), len(rest) - 1)
        # Each fold starts at another place, or they would validate on much the same samples.
        chosen = ((np.arange(count) + fold / folds) * len(rest) / max(count, 1)).astype(int)
        parts = np.delete(rest, chosen), rest[chosen], order[fold::folds]
        names = "trainInd", "valInd", "testInd"
        divisions.append({n: np.sort(part) + 1.0 for n, part in zip(names, parts, strict=True)})
    return divisions


def fold_start(net: Network, P: Any, T: Any, division: dict[str, Vector]) -> Network:
    """A copy of `net` with this division, scaled and started without its test samples."""
    held_out = division["testInd"].astype(int) - 1
    p, t = (np.delete(joined(data, "The data"), held_out, axis=1) for data in (P, T))
    net = configure(net, p, t)
    net.divideMode = "sample"
    return divided(net, division)
