"""Rank the inputs of a trained network."""

from typing import Any

import numpy as np

from nntoolbox.comparison.cases import require_static, simulated
from nntoolbox.comparison.variables import named, output_row, read_variables
from nntoolbox.language.arrays import Matrix, Vector, as_count, is_absent
from nntoolbox.language.blocks import joined
from nntoolbox.language.messages import suggestion
from nntoolbox.language.pairs import pairs_for
from nntoolbox.model.base import require_network
from nntoolbox.model.internal import (
    inputs_of,
    label_of,
    layers_of,
    outputs_of,
    processed,
    values_of,
    weights_of,
)
from nntoolbox.model.network import Network
from nntoolbox.model.plan import plan_of
from nntoolbox.model.samples import Samples

METHODS = ("permutation", "sensitivity", "garson", "olden")
SHUFFLES = 10
STEP = 1e-4  # Of a central difference, in standard deviations of the input.
STEPPED = {"hardlim", "hardlims", "compet"}
NOT_RISING = {"radbas", "radbasn", "tribas", "netinv", "compet"}


@pairs_for("method", "output", "seed")
def importance(
    net: Network,
    x: Any = None,
    t: Any = None,
    method: str = "permutation",
    *,
    output: Any = None,
    seed: int = 0,
) -> Any:
    """How much each input matters to a trained network, as a pandas Series.

    Parameters
    ----------
    net : Network
        A network with no delays.
    x, t : array_like or table
        Samples and their targets, best those that it was not trained on. The headings of a
        DataFrame or a table name the inputs. Garson's and Olden's methods use only those.
    method : {'permutation', 'sensitivity', 'garson', 'olden'}
        - 'permutation': the fall in R² when the input is shuffled, over 10 shuffles.
        - 'sensitivity': the root mean square slope of the output, in standard deviations of the
          target for one of the input.
        - 'garson': its share of each hidden neuron's absolute weights. The shares add up to 1.
        - 'olden': the product of the weights along each path to the output, summed. It has a sign.
    output : int or str, optional
        One output, by name or counting from 1. By default the mean over all of them.
    seed : int
        For the shuffles, which leave your random streams as they were.

    Examples
    --------
    >>> net = setwb(newlin([[0, 1], [0, 1]], 1), [0, 3, -1])  # y = 3 x1 - x2
    >>> importance(net, method="olden").to_dict()
    {'x1': 3.0, 'x2': -1.0}
    """
    import pandas as pd

    require_static(require_network(net, "importance"), "importance")
    if not isinstance(method, str) or (method := method.lower()) not in METHODS:
        hint = suggestion(str(method), METHODS) or f" Choose from {', '.join(METHODS)}."
        raise ValueError(f"importance has no method {method!r}.{hint}")
    (x, inputs), (t, outputs) = read_variables(x, "x"), read_variables(t, "t")
    outputs = named(outputs, count := sum(plan_of(net).output_sizes), "y")
    if len(outputs) != count:
        raise ValueError(f"t has {len(outputs)} column(s), but this network has {count} output(s).")
    rows = list(range(count)) if is_absent(output) else [output_row(output, outputs)]

    if method in ("garson", "olden"):
        if not is_absent(x):
            Samples(net, x)  # The names must be those of this network's inputs.
        values = _garson(net) if method == "garson" else _olden(net, rows)
    else:
        x, t = _known(net, x, t, rows, method)
        with np.errstate(all="ignore"):
            if method == "permutation":
                values = _permutation(net, x, t, rows, as_count(seed, "seed"))
            else:
                values = _sensitivity(net, x, t, rows)
    return pd.Series(values, pd.Index(named(inputs, len(values), "x"), name="input"), name=method)


def _known(net: Network, x: Any, t: Any, rows: list[int], method: str) -> tuple[Matrix, Matrix]:
    """The samples that have outputs and targets in these `rows`, and those rows of the targets."""
    if is_absent(x) or is_absent(t):
        raise ValueError(f"The method {method!r} needs samples: importance(net, x, t).")
    t, y = simulated(net, x, t)
    known = ~np.isnan(t + y)[rows].any(axis=0)
    x, t = joined(x, "x")[:, known], t[rows][:, known]
    if not (known.any() and np.ptp(t, axis=1).all()):
        raise ValueError(
            "A target is the same or NaN in all these samples, so no input explains it. "
            "Pass more samples, or choose another target with output=."
        )
    return x, t


def _permutation(net: Network, x: Matrix, t: Matrix, rows: list[int], seed: int) -> Vector:
    def unexplained(inputs: Matrix) -> float:
        errors = t - net(inputs, nargout=1)[rows]
        return np.mean(np.mean(errors**2, axis=1) / t.var(axis=1))

    generator, changed, before = np.random.default_rng(seed), x.copy(), unexplained(x)
    rises = np.zeros(len(x))
    for _ in range(SHUFFLES):
        order = generator.permutation(
            x.shape[1]
        )  # One for all inputs, so that they share its luck.
        for i, values in enumerate(x):
            changed[i] = values[order]
            rises[i] += unexplained(changed) - before
            changed[i] = values
    return rises / SHUFFLES


def _sensitivity(net: Network, x: Matrix, t: Matrix, rows: list[int]) -> Vector:
    _refuse(net, "sensitivity", STEPPED, "has no slope")
    changed, found = x.copy(), []
    for i, values in enumerate(x):
        known, ends = values[~np.isnan(values)], []
        for step in (STEP, -STEP):
            changed[i] = values + step * (known.std() if known.size else 0)
            ends.append(net(changed, nargout=1)[rows])
        changed[i] = values
        slopes = (ends[0] - ends[1]) / (2 * STEP)
        found.append(np.mean(np.sqrt(np.mean(slopes**2, axis=1)) / t.std(axis=1)))
    return np.array(found)


def _garson(net: Network) -> Vector:
    """Garson (1991), as Goh (1995) works it: a neuron's weight to the output cancels."""
    matrices = _chain(net, "garson")
    if len(matrices) != 2:
        raise ValueError(
            f"The method 'garson' needs one hidden layer, not {len(matrices) - 1}. "
            "Use 'olden' or 'permutation'."
        )
    sizes = abs(matrices[0])
    sizes = sizes[sizes.any(axis=1) & matrices[1].any(axis=0)]  # The neurons that are on a path.
    if not sizes.size:
        raise ValueError("No weights lead from an input to an output. Train the network first.")
    return np.mean(sizes / sizes.sum(axis=1, keepdims=True), axis=0)


def _olden(net: Network, rows: list[int]) -> Vector:
    """The connection weights of Olden and Jackson (2002)."""
    product, *later = _chain(net, "olden")
    _refuse(net, "olden", NOT_RISING, "does not rise with its net input")
    if len(rows) > 1:
        raise ValueError("The method 'olden' has a sign for each output. Choose one: output=1.")
    for matrix in later:
        product = matrix @ product
    [port] = outputs_of(net).values()
    return (_sources(port, "olden").T @ product)[rows[0]]


def _chain(net: Network, method: str) -> list[Matrix]:
    """The weights of each layer in turn. The first has a column for each of the user's inputs."""
    weights = {key: part for key, part in weights_of(net).items() if key.kind != "b"}
    in_line = [(0, "IW", 0), *((i, "LW", i - 1) for i in range(1, net.numLayers))]
    if not (
        list(weights) == in_line
        and list(outputs_of(net)) == [net.numLayers - 1]
        and all(part.weightFcn == "dotprod" for part in weights.values())
        and all(layer.netInputFcn == "netsum" for layer in layers_of(net))
    ):
        raise ValueError(
            f"The method {method!r} needs layers that each take a weighted sum of the one before, "
            "as those of fitnet do. Use 'permutation' for this network."
        )
    first, *later = (values_of(part) for part in weights.values())
    return [first @ _sources(inputs_of(net)[0], method), *later]


def _sources(port: Any, method: str) -> Matrix:
    """A row for each processed row, with a 1 in the column of the user's row that it scales."""
    far = 2.0**40  # So that no offset hides the move.
    moved = processed(port, far * np.eye(port.size)) - processed(port, np.zeros((port.size, 1)))
    if (np.count_nonzero(moved, axis=1) > 1).any():
        raise ValueError(
            f"The method {method!r} reads the weights, but {label_of(port)}.processFcns mixes the "
            "rows, so that no weight belongs to one of them. Use 'permutation' or 'sensitivity'."
        )
    return np.sign(moved)


def _refuse(net: Network, method: str, transfers: set[str], reason: str) -> None:
    if found := [layer.transferFcn for layer in layers_of(net) if layer.transferFcn in transfers]:
        raise ValueError(
            f"The method {method!r} does not suit {found[0]}, which {reason}. Use 'permutation'."
        )
