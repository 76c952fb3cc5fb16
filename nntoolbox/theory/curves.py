"""Learning curves and their thresholds, by the name of the model."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.theory import perceptrons
from nntoolbox.theory.arguments import as_between, plain
from nntoolbox.theory.calculus import MOST_ALPHA, solve
from nntoolbox.theory.ising import ISING
from nntoolbox.theory.trees import Parity, committee_of_three, large_committee

Curve = Callable[[float], float]
MOST_UNITS = 1000
GIBBS = partial(solve, perceptrons.gibbs)


def _parity_units(K: Any) -> int:
    count = as_count(_given(K), "K", 1)
    as_between(float(count), "K", 1, MOST_UNITS)
    return count


def _given(K: Any) -> Any:
    if K is None:
        raise TypeError("A tree machine needs its number of hidden units. Add it, as in K=3.")
    return K


def _parity(K: Any) -> Curve:
    count = _parity_units(K)
    return GIBBS if count == 1 else Parity(count).error


def _committee(K: Any) -> Curve:
    branches = {1: perceptrons.gibbs, 3: committee_of_three, math.inf: large_committee}
    if (count := as_number(_given(K), "K")) not in branches:
        raise ValueError(f"The committee is solved for K=1, K=3 and K=np.inf, not {count:g}.")
    return partial(solve, branches[count])


TREES = {"parity": _parity, "committee": _committee}
MODELS: Registry[Any] = Registry("model")
MODELS.update(
    annealed=partial(solve, perceptrons.annealed),
    gibbs=GIBBS,
    bayes=partial(solve, perceptrons.bayes),
    worst=partial(solve, perceptrons.worst),
    pinv=perceptrons.pseudoinverse,
    max_margin=partial(solve, perceptrons.widest_margin),
    hebb=perceptrons.hebb,
    hebb_query=perceptrons.hebb_query,
    optimal_query=perceptrons.optimal_query,
    **{name: model.error for name, model in ISING.items()},
    **TREES,
)


def _model_name(model: Any, K: Any) -> str:
    name = MODELS.name_of(model, "model")
    if K is not None and name not in TREES:
        raise TypeError(f"{name!r} has no hidden units, so leave K out.")
    return name


def learning_curve(model: str, alpha: Any, *, K: Any = None) -> Any:
    """The generalisation error after `alpha` examples per weight, as the weights grow many.

    Each value is solved from the model's equations. Where a model has several states, this is
    the one of equilibrium. The replica solutions assume replica symmetry, so read 'worst' above
    alpha = 2 as an upper estimate.

    Parameters
    ----------
    model : str
        ===============  =================================================================
        'gibbs'          A student drawn at random from those that fit every example
        'annealed'       The same, in the approximation that averages volumes
        'bayes'          The vote of all students that fit
        'worst'          The worst student that fits
        'max_margin'     The student that fits with the widest margin
        'pinv'           The sign of the least-squares fit of least norm
        'hebb'           The sum of label times input
        'hebb_query'     The same, asking about inputs at right angles to the student
        'optimal_query'  The same queries, with the best step for each
        'ising'          As 'gibbs', with weights of +1 or -1
        'ising_high_t'   The same at a high temperature T; `alpha` stands for alpha / T
        'parity'         As 'gibbs', for the product of `K` units with inputs of their own
        'committee'      As 'gibbs', for the majority of `K` such units
        ===============  =================================================================
    alpha : float or array_like
        Examples per weight, from 0 to 1e9.
    K : int, optional
        The hidden units: from 1 to 1000 for 'parity'; 1, 3 or ``np.inf`` for 'committee'.

    Returns
    -------
    float or numpy.ndarray
        The chance of a wrong label, in the shape of `alpha`.

    See Also
    --------
    critical_alpha : Where a curve jumps.

    Examples
    --------
    >>> round(learning_curve("bayes", 2), 4)
    0.1745
    >>> learning_curve("parity", [1, 2, 5], K=2).round(3)
    array([0.5  , 0.401, 0.138])
    """
    name = _model_name(model, K)
    alphas = as_between(alpha, "alpha", 0, MOST_ALPHA)
    curve = TREES[name](K) if name in TREES else MODELS[name]
    return plain(np.reshape([curve(a) for a in alphas.ravel().tolist()], alphas.shape))


def critical_alpha(model: str, *, K: Any = None) -> tuple[float, float]:
    """Where a learning curve changes state.

    Parameters
    ----------
    model : {'ising', 'ising_high_t', 'parity'}
        As for `learning_curve`.
    K : int, optional
        The hidden units of 'parity', from 2 to 1000.

    Returns
    -------
    transition : float
        The alpha from which the better state is that of equilibrium.
    spinodal : float
        The alpha up to which the poor Ising state lasts, or from which the good parity state
        exists. It equals `transition` for K = 2, whose curve has no jump.

    Examples
    --------
    >>> np.round(critical_alpha("ising"), 3)
    array([1.245, 1.493])
    """
    name = _model_name(model, K)
    if name not in ISING and (name != "parity" or _parity_units(K) == 1):
        raise ValueError(
            f"This {name!r} curve has no transition. "
            "Those that have are 'ising', 'ising_high_t', and 'parity' with K=2 or more."
        )
    machine = ISING.get(name) or Parity(_parity_units(K))
    return float(machine.transition), float(machine.spinodal)
