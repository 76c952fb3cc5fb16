"""Prediction intervals by the delta method.

Near its weights, a network is linear in them: an output moves by g'dw, where g is its row of the
Jacobian J. With a Gaussian prior on the weights and A = J'J + ridge I, a new target has variance
``noise * (1 + g' inv(A) g)``. The ridge is what `trainbr` would set at these weights (MacKay,
1992). It leaves ``gamma = sum(e / (e + ridge))`` parameters, over the eigenvalues e of J'J.

Early stopping leaves errors that are no noise: those that one more step, inv(A) J'e, would remove.
So the noise is estimated after that step, and the interval about the network's own output is
widened for the distance by which the step would move it.
"""

from typing import Any

import numpy as np

from nntoolbox.comparison.cases import read_cases, require_own_record, require_static
from nntoolbox.comparison.scores import class_floor
from nntoolbox.comparison.variables import read_variables
from nntoolbox.engine.frame import UNUSED
from nntoolbox.engine.jobs import evaluator, jacobian
from nntoolbox.engine.metering import Meter
from nntoolbox.engine.passes import Data
from nntoolbox.engine.workers import one_blas_thread
from nntoolbox.functions.losses import SQUARE
from nntoolbox.language.arrays import Matrix, Vector, as_number, is_absent, require_finite
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs
from nntoolbox.language.pairs import pairs_for
from nntoolbox.model.base import require_network
from nntoolbox.model.network import Network
from nntoolbox.model.plan import learning, plan_of
from nntoolbox.model.samples import Samples

BLOCK = 2**20  # The most elements of J that are held at once.
ROUNDS = 50  # Of re-estimating the ridge.
FLOOR = 1e-16  # Of the ridge, against the largest eigenvalue. Smaller ones are rounding.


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
        Each is shaped as ``net(xnew)``, which lies halfway between them.

    Examples
    --------
    >>> x, t = [1, 2, 3, 4, 5, 6], [12.1, 13.9, 16.1, 17.9, 20.1, 21.9]
    >>> [low, high] = prediction_interval(newlind(x, t), 3.5, x, t)
    >>> low.round(2), high.round(2)
    (array([[16.65]]), array([[17.35]]))
    """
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
    squares = np.sum(errors**2, axis=1, where=trained, keepdims=True)
    if not (np.isfinite(squares).all() and squares.all()):
        raise ValueError(
            "An output has training errors that are all 0, NaN or infinite, so they say nothing "
            "of the noise. Use a smaller network, or early stopping."
        )
    weights = trained.sum(axis=1, keepdims=True) / squares  # Each output's errors become of size 1.
    with one_blas_thread:
        data = Data(inputs, np.where(trained, cases.targets, np.nan), trained * weights)
        step, root = _posterior(net, data)
        shifts, variances = _linearised(net, inputs, step, root)
        new_shifts, new_variances = _linearised(net, new.inputs, step, root)

    # The leverages of the training samples add up to gamma, the errors that fitting uses up.
    # A validation error is worth a whole one, but is larger than the noise, as a new one is.
    leverages, squares = weights * variances, (errors - shifts) ** 2
    freedom = np.sum(1 - leverages, axis=1, where=trained) + held_out.sum(axis=1)
    if freedom.min() < 1:
        raise ValueError(
            "This network has as many effective parameters as training targets, so the noise is "
            "unknown. Use fewer neurons, more samples, or validation samples."
        )
    if (2 * freedom < np.sum(trained | held_out, axis=1)).any():
        warn(
            "This network has more than one effective parameter for every two targets, so the "
            "interval may be far too narrow or too wide. Use fewer neurons, or more samples."
        )
    noise = np.sum(squares, axis=1, where=trained)
    noise += np.sum(squares / (1 + leverages), axis=1, where=held_out)
    scale = np.sqrt((noise / freedom)[:, None] * (1 + weights * new_variances))
    half = scale * _reach(abs(new_shifts) / scale, freedom[:, None], level)
    y = new.simulate(new.plan.vector(net))
    return new.as_outputs(y - half), new.as_outputs(y + half)


def _posterior(net: Network, data: Data) -> tuple[Vector, Matrix]:
    """The step inv(A) J'e, and a root of inv(A)."""
    plan, free, count = plan_of(net), learning(net), np.count_nonzero(data.error_weights)
    w = plan.vector(net)
    require_memory(32.0 * len(w) ** 2, f"An interval for {len(w)} weights", "Use fewer neurons.")
    if not w[free].any():
        raise ValueError("This network has no weight that has learnt. Train it first.")
    engine = evaluator(plan.graph, data, data.inputs.shape[1], Meter())
    Ed, pull = engine.descent(w, SQUARE)
    eigenvalues, axes = np.linalg.eigh(engine.curvature(w)[np.ix_(free, free)])
    eigenvalues[:-count] = 0  # J'J has no more directions than there are errors.
    eigenvalues, Ew = eigenvalues.clip(min=0), w[free] @ w[free]

    ridge = len(free) / Ew
    for _ in range(ROUNDS):
        gamma = np.sum(eigenvalues / (eigenvalues + ridge))
        noise, prior = Ed / max(count - gamma, 1), Ew / gamma
        ridge = max(noise / prior, eigenvalues[-1] * FLOOR)
    root = axes / np.sqrt(eigenvalues + ridge)
    return root @ (pull[free] @ root), root


def _linearised(net: Network, inputs: Matrix, step: Vector, root: Matrix) -> Matrix:
    """``g' step`` and ``g' inv(A) g`` for each output and sample, a block of samples at a time."""
    plan, free = plan_of(net), learning(net)
    w, rows = plan.vector(net), sum(plan.output_sizes)
    found = np.empty((2, inputs.shape[1], rows))
    width = max(BLOCK // (len(w) * rows), 1)
    for first in range(0, inputs.shape[1], width):
        block = inputs[:, first : first + width]
        data = Data(block, np.zeros((rows, block.shape[1])), UNUSED)
        slopes = jacobian(plan.graph, w, data, block.shape[1]).reshape(-1, len(w))[:, free]
        parts = slopes @ root
        both = slopes @ step, np.vecdot(parts, parts)
        found[:, first : first + width] = np.reshape(both, (2, -1, rows))
    return found.transpose(0, 2, 1)


def _reach(offsets: Matrix, freedom: Matrix, level: float) -> Matrix:
    """The h for which Student's t, moved by each offset, is within ±h with probability `level`."""
    from scipy.optimize.elementwise import find_root
    from scipy.special import stdtr, stdtrit

    def excess(h: Matrix, offset: Matrix, freedom: Matrix) -> Matrix:
        return stdtr(freedom, h - offset) - stdtr(freedom, -h - offset) - level

    centred = stdtrit(freedom, (1 + level) / 2)
    bracket = 0.99 * centred, 1.01 * (centred + offsets)
    return find_root(excess, bracket, args=(offsets, freedom), tolerances={"xrtol": 1e-9}).x
