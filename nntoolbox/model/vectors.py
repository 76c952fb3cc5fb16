"""All the weights of a network as one column, for scripts that search over them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Indices, Matrix, Vector, as_matrix
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import dimensions
from nntoolbox.language.nargout import outputs
from nntoolbox.model.base import require_network
from nntoolbox.model.network import Network
from nntoolbox.model.plan import flattened, learning, plan_of, spans, with_weights


def bias_first(net: Network) -> Indices:
    """The late order: layer by layer, the bias and then the weights."""
    places = spans(net)
    keys = sorted(places, key=lambda key: (key.layer, key.kind != "b"))
    learnt = [np.r_[places[key]] for key in keys if net._weights[key].learn]
    return np.concatenate([np.empty(0, np.intp), *learnt])


def _laid_out(net: Network, order: Callable[[Network], Indices]) -> tuple[Vector, Indices]:
    """The flat weights, and the places of those that learn, in this `order`."""
    try:
        plan = plan_of(net)
    except ValueError:  # A network that cannot run yet still has weights.
        return flattened(net), order(net)
    if order not in plan.orders:
        plan.orders[order] = order(net)
    return plan.vector(net), plan.orders[order]


def _of(net: Network, order: Callable[[Network], Indices]) -> Matrix:
    x, places = _laid_out(net, order)
    return x[places, None]


def _with(net: Network, order: Callable[[Network], Indices], value: Any) -> Network:
    x, places = _laid_out(net, order)
    given = as_matrix(value, "The weight vector")
    if given.size != len(places) or min(given.shape) > 1:
        raise ValueError(
            f"This network has {len(places)} weights and biases that learn, "
            f"but the vector is {dimensions(given.shape)}."
        )
    x = x.copy()
    x[places] = given.ravel()
    return with_weights(net, x)


def _filled(net: Network, b: cell, IW: cell, LW: cell) -> Network:
    net = net.copy()
    net.b, net.IW, net.LW = b, IW, LW
    return net


def getx(net: Network) -> Matrix:
    """The weights that learn, layer by layer: input weights, layer weights, and then the bias.

    Examples
    --------
    >>> net = newlin([[0, 1], [0, 1]], 1)
    >>> net.IW[1, 1], net.b[1] = [1, 2], 3
    >>> getx(net).T
    array([[1., 2., 3.]])
    """
    return _of(require_network(net, "getx"), learning)


def setx(net: Network, X: Any) -> Network:
    """A copy of `net` with the weights `X`, in the order of `getx`.

    Examples
    --------
    >>> setx(newlin([[0, 1], [0, 1]], 1), [1, 2, 3]).b[1]
    array([[3.]])
    """
    return _with(require_network(net, "setx"), learning, X)


def formx(net: Network, B: cell, IW: cell, LW: cell) -> Matrix:
    """Cells of biases and weights that fit `net`, in the order of `getx`.

    Examples
    --------
    >>> net = newlin([[0, 1]], 1)
    >>> formx(net, cell([3]), cell([1]), net.LW).T
    array([[1., 3.]])
    """
    return getx(_filled(require_network(net, "formx"), B, IW, LW))


def getwb(net: Network) -> Matrix:
    """As `getx`, in the order of the late releases: each layer's bias comes first.

    Examples
    --------
    >>> getwb(setx(newlin([[0, 1], [0, 1]], 1), [1, 2, 3])).T
    array([[3., 1., 2.]])
    """
    return _of(require_network(net, "getwb"), bias_first)


def setwb(net: Network, wb: Any) -> Network:
    """A copy of `net` with the weights `wb`, in the order of `getwb`.

    Examples
    --------
    >>> setwb(newlin([[0, 1], [0, 1]], 1), [1, 2, 3]).b[1]
    array([[1.]])
    """
    return _with(require_network(net, "setwb"), bias_first, wb)


def formwb(net: Network, b: cell, IW: cell, LW: cell) -> Matrix:
    """Cells of biases and weights that fit `net`, in the order of `getwb`.

    Examples
    --------
    >>> net = newlin([[0, 1]], 1)
    >>> formwb(net, cell([3]), cell([1]), net.LW).T
    array([[3., 1.]])
    """
    return getwb(_filled(require_network(net, "formwb"), b, IW, LW))


@outputs("b", "IW", "LW")
def separatewb(net: Network, wb: Any, *, nargout: int = 1) -> tuple[cell, cell, cell]:
    """Cut a vector in the order of `getwb` into cells of biases and weights.

    Examples
    --------
    >>> [b, IW] = separatewb(newlin([[0, 1], [0, 1]], 1), [1, 2, 3])
    >>> b, IW
    ({1}, {[2 3]})
    """
    net = setwb(net, wb)
    return net.b.copy(), net.IW.copy(), net.LW.copy()
