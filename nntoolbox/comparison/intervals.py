"""Prediction intervals by the delta method.

Near its weights w, a network is linear in them: an output moves by g'dw, where g is its row of the
Jacobian. With the errors in units of the noise and a Gaussian prior on the weights, their
covariance is the inverse of J'J + ridge I. So a new target differs from the output with variance
``noise * (1 + g' inv(J'J + ridge I) g)``.

The ridge is what `trainbr` would set at these weights (MacKay, 1992). For an early-stopped network
it stands for the directions that training never reached, which a plain inverse of J'J would take
for wholly unknown. It leaves ``gamma = sum(e / (e + ridge))`` parameters, over the eigenvalues e.
"""

from typing import Any

import numpy as np

from nntoolbox.comparison.cases import read_cases, require_own_record, require_static
from nntoolbox.comparison.scores import class_floor
from nntoolbox.comparison.variables import read_variables
from nntoolbox.engine.frame import UNUSED
from nntoolbox.engine.pace import Pace
from nntoolbox.engine.passes import Data
from nntoolbox.engine.run import evaluator, jacobian
from nntoolbox.engine.workers import one_blas_thread
from nntoolbox.language.arrays import Matrix, Vector, as_number, is_absent, require_finite
from nntoolbox.language.memory import require_memory
from nntoolbox.language.nargout import outputs
from nntoolbox.language.pairs import pairs_for
from nntoolbox.model.network import Network, require_network
from nntoolbox.model.plan import learning, plan_of
from nntoolbox.model.samples import Samples

BLOCK = 2**20  # The most elements of J that are held at once.


@outputs("low", "high")
@pairs_for("level")
def prediction_interval(
    net: Network,
    xnew: Any,
    x: Any,
    t: Any,
    tr: Any = None,
    level: float = 0.95,
    *,
    nargout: int = 1,
) -> tuple[Any, Any]:
    """Bounds for new targets: ``[low, high] = prediction_interval(net, xnew, x, t, tr)``.

    They allow for the noise and for the uncertainty of the weights. The noise is taken to be
    Gaussian and, for each output, of one size everywhere. The test samples are not used.

    Parameters
    ----------
    net : Network
        A network with no delays, fitted by least squares.
    xnew : array_like or table
        The inputs at which to predict.
    x, t : array_like or table
        The data that `train` got. A DataFrame or a table with headings has a sample in each row.
    tr : struct, optional
        The record that `train` gave. Without it, all of `x` counts as trained on.
    level : float
        The share of new targets that should fall between the bounds.

    Returns
    -------
    low, high : numpy.ndarray
        Each is shaped as ``net(xnew)``.

    Examples
    --------
    >>> x, t = [1, 2, 3, 4, 5, 6], [12.1, 13.9, 16.1, 17.9, 20.1, 21.9]
    >>> [low, high] = prediction_interval(newlind(x, t), 3.5, x, t)
    >>> low.round(2), high.round(2)
    (array([[16.65]]), array([[17.35]]))
    """
    from scipy.special import stdtrit

    require_static(require_network(net, "prediction_interval"), "prediction_interval")
    if not 0 < (level := as_number(level, "level")) < 1:
        raise ValueError(f"level is a share between 0 and 1, such as 0.95, not {level:g}.")
    (xnew, new_names), (x, names) = read_variables(xnew, "xnew"), read_variables(x, "x")
    if names and new_names and names != new_names:
        raise ValueError(f"xnew must have the columns of x in their order: {', '.join(names)}.")
    new, inputs = Samples(net, xnew), Samples(net, x).inputs
    require_finite(new.inputs, "xnew", allow_nan=True)
    cases = read_cases(net, x, read_variables(t, "t")[0], tr)
    require_own_record(net, cases, tr)
    if class_floor(cases.targets) is not None:
        raise ValueError(
            "These targets are classes, which have no prediction interval. See report."
        )

    errors = cases.targets - cases.outputs
    trained = ~np.isnan(errors) & (cases.sets["train"] | is_absent(tr))
    held_out = ~np.isnan(errors) & cases.sets["validation"] & ~trained
    counts, squares = trained.sum(axis=1), np.sum(errors**2, axis=1, where=trained)
    if not (np.isfinite(squares).all() and squares.all()):
        raise ValueError(
            "An output has training errors that are all 0, NaN or infinite, so they say nothing "
            "of the noise. Use a smaller network, or early stopping."
        )
    with one_blas_thread:
        spread, gamma = _uncertainty(net, inputs, trained * (counts / squares)[:, None])
        unit = (squares / counts)[:, None]  # J'J counts each output's errors in their own size.
        columns = held_out.any(axis=0)
        inflation = 1 + _variances(net, inputs[:, columns], spread) / unit
        factors = 1 + _variances(net, new.inputs, spread) / unit

    # Fitting uses up gamma of the training errors. Each validation error is worth a whole one.
    freedom = counts * (1 - gamma / counts.sum()) + held_out.sum(axis=1)
    if freedom.min() < 1:
        raise ValueError(
            f"This network fits {gamma:.3g} parameters to {counts.sum()} targets, which leaves "
            "none to estimate the noise. Use a smaller network, early stopping or 'trainbr'."
        )
    squares += np.sum(errors[:, columns] ** 2 / inflation, axis=1, where=held_out[:, columns])
    scale = stdtrit(freedom, (1 + level) / 2) * np.sqrt(squares / freedom)
    y, half = new.simulate(new.plan.vector(net)), scale[:, None] * np.sqrt(factors)
    return new.as_outputs(y - half), new.as_outputs(y + half)


def _uncertainty(net: Network, inputs: Matrix, weights: Matrix) -> tuple[Matrix, float]:
    """A root of ``inv(J'J + ridge I)``, and gamma, for errors of these `weights`."""
    plan, free, count = plan_of(net), learning(net), np.count_nonzero(weights)
    w = plan.vector(net)
    job = f"An interval for {len(w)} weights"
    require_memory(32.0 * len(w) ** 2, job, "Use fewer neurons.")
    if not w[free].any():
        raise ValueError("This network has no weight that has learnt. Train it first.")
    data = Data(inputs, np.where(weights, 0.0, np.nan), weights)
    curvature = evaluator(plan.graph, data, inputs.shape[1], Pace()).curvature(w)
    eigenvalues, vectors = np.linalg.eigh(curvature[np.ix_(free, free)])
    eigenvalues[:-count] = 0  # J'J has no more directions than there are errors.
    eigenvalues = eigenvalues.clip(min=0)
    ridge, gamma = _evidence(eigenvalues, w[free] @ w[free], count)
    return vectors / np.sqrt(eigenvalues + ridge), gamma


def _evidence(eigenvalues: Vector, Ew: float, count: int) -> tuple[float, float]:
    """Solve ``ridge = noise / prior = (Ed / (count - gamma)) / (Ew / gamma)``, with Ed = count."""
    from scipy.optimize import brentq

    def gamma(ridge: float) -> float:
        return np.sum(eigenvalues / (eigenvalues + ridge))

    def excess(exponent: float) -> float:
        ridge = 10**exponent
        return ridge * Ew * (count - gamma(ridge)) - gamma(ridge) * count

    ridge = 10 ** brentq(excess, -150, 150)
    return ridge, gamma(ridge)


def _variances(net: Network, inputs: Matrix, spread: Matrix) -> Matrix:
    """``|g' spread|²`` for each output and sample, a block of samples at a time."""
    plan, free = plan_of(net), learning(net)
    w = plan.vector(net)
    found = np.empty((sum(plan.output_sizes), inputs.shape[1]))
    width = max(BLOCK // (len(w) * len(found)), 1)
    for first in range(0, inputs.shape[1], width):
        block = inputs[:, first : first + width]
        data = Data(block, np.zeros((len(found), block.shape[1])), UNUSED)
        slopes = jacobian(plan.graph, w, data, block.shape[1])[:, :, free]
        parts = slopes.reshape(-1, len(free)) @ spread
        found[:, first : first + width] = np.vecdot(parts, parts).reshape(-1, len(found)).T
    return found
