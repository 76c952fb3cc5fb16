"""Remove the inputs and layers of size 0 from a network, and from its data."""

from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_counts
from nntoolbox.language.cells import cell
from nntoolbox.language.nargout import outputs
from nntoolbox.model.base import require_network
from nntoolbox.model.network import Network
from nntoolbox.model.series import is_missing


@outputs("net", "pi", "pl", "po")
def prune(net: Network, *, nargout: int = 1) -> tuple[Any, ...]:
    """A copy of `net` without its inputs, layers and outputs of size 0, and the numbers of those.

    Examples
    --------
    >>> net = network(2, 1, 1, [1, 1], 0, 1)
    >>> net.inputs[1].size = 0
    >>> [net, pi] = prune(net)
    >>> net.numInputs, pi
    (1, array([[1.]]))
    """
    net = require_network(net, "prune").copy()
    inputs = np.array([port.size for port in net._inputs])
    layers = np.array([layer.size for layer in net._layers])
    sizes = inputs, layers, layers[list(net._outputs)]
    net._keep(np.flatnonzero(inputs).tolist(), np.flatnonzero(layers).tolist())
    return net, *(np.flatnonzero(part == 0)[None] + 1.0 for part in sizes)


@outputs("X", "Xi", "Ai", "T")
def prunedata(
    net: Network,
    pi: Any,
    pl: Any,
    po: Any,
    X: Any,
    Xi: Any = None,
    Ai: Any = None,
    T: Any = None,
    *,
    nargout: int = 1,
) -> tuple[Any, ...]:
    """Data for the pruned `net`: without the inputs, layers and outputs that `prune` listed.

    Examples
    --------
    >>> prunedata(newlin([[0, 1]], 1), 1, [], [], cell([[], []], [5, 6]))
    {5, 6}
    """
    require_network(net, "prunedata")
    return (
        _without(X, pi, "X"),
        _without(Xi, pi, "Xi", net.numInputDelays),
        _without(Ai, pl, "Ai", net.numLayerDelays),
        _without(T, po, "T"),
    )


def _without(data: Any, rows: Any, argument: str, steps: int | None = None) -> cell:
    """A cell less some `rows`, and perhaps only its last `steps`."""
    gone = as_counts(rows, f"The rows to prune from {argument}", 1)
    if is_missing(data):
        return cell(0, 0)
    if not isinstance(data, cell) or max(gone, default=0) > data.shape[0]:
        raise ValueError(f"{argument} must be a cell, with a row for each part before pruning.")
    items = np.delete(data.copy().items, np.array(gone, np.intp) - 1, axis=0)
    return cell.from_items(items if steps is None else items[:, max(items.shape[1] - steps, 0) :])
