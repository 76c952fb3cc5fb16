"""How many labellings a perceptron can give, and how many students remain."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_number
from nntoolbox.language.messages import dimensions
from nntoolbox.theory.arguments import as_between, plain
from nntoolbox.theory.calculus import binary_entropy, label_entropy

MOST_POINTS = 100_000  # Their count of labellings has 30,000 digits.


def cover_count(m: Any, n: Any) -> int:
    """How many of the 2^m labellings of `m` points a plane through the origin can give (Cover).

    Parameters
    ----------
    m : int
        The number of points, in general position. At most 100,000.
    n : int
        The number of weights. A bias counts as one more.

    Returns
    -------
    int
        Exactly 2 * sum(binom(m - 1, k) for k < n).

    Examples
    --------
    >>> cover_count(4, 3)  # All Boolean functions of two inputs, but for XOR and its negation.
    14
    """
    points, weights = as_count(m, "m", 1), as_count(n, "n")
    as_between(float(points), "m", 1, MOST_POINTS)
    total, binomial = 0, 1
    for k in range(min(weights, points)):
        total += binomial
        binomial = binomial * (points - 1 - k) // (k + 1)
    return 2 * total


def vc_bound(m: Any, d: Any, delta: Any = 0.05) -> Any:
    """How far the true error may exceed the training error (Vapnik and Chervonenkis).

    Parameters
    ----------
    m, d : float or array_like
        The number of examples, and the VC dimension of the students. From 1 to 1e15.
    delta : float
        The chance that the bound is allowed to fail.

    Returns
    -------
    float or numpy.ndarray
        sqrt((d (ln(2m/d) + 1) + ln(4/delta)) / m). A `d` above 2m counts as 2m, since every
        labelling is possible by then.

    Examples
    --------
    >>> vc_bound(1000, [10, 50]).round(4)
    array([0.2595, 0.4887])
    """
    m, d = as_between(m, "m", 1, 1e15), as_between(d, "d", 1, 1e15)
    if not 0 < (risk := as_number(delta, "delta")) < 1:
        raise ValueError(f"delta is a probability between 0 and 1, such as 0.05, not {risk:g}.")
    try:
        d = np.minimum(d, 2 * m)
    except ValueError:
        raise ValueError(
            f"m is {dimensions(m.shape)} and d is {dimensions(d.shape)}. "
            "Give them one shape, or make one of them a number."
        ) from None
    return plain(np.sqrt((d * (np.log(2 * m / d) + 1) + math.log(4) - math.log(risk)) / m))


def entropy(eps: Any, weights: str = "spherical") -> Any:
    """The log of the room for students with the error `eps`, per weight, before any example.

    Parameters
    ----------
    eps : float or array_like
        Generalisation errors, from 0 to 1.
    weights : {'spherical', 'ising'}
        Real weights of fixed length give ln sin(pi eps). Weights of +1 or -1 give the entropy
        of the share that are wrong, (1 - cos(pi eps)) / 2.

    Returns
    -------
    float or numpy.ndarray
        In nats, in the shape of `eps`.

    Examples
    --------
    >>> entropy([0, 0.5], "ising").round(4)
    array([0.    , 0.6931])
    """
    if not (isinstance(weights, str) and weights.lower() in ("spherical", "ising")):
        raise ValueError(f"weights must be 'spherical' or 'ising', not {weights!r}.")
    angle = _acute_angle(eps)
    if weights.lower() == "ising":
        return plain(binary_entropy(np.sin(angle / 2) ** 2))
    with np.errstate(divide="ignore"):
        return plain(np.log(np.sin(angle)))


def information_gain(eps: Any) -> Any:
    """What a random example teaches, when the students that still fit have the error `eps`.

    Parameters
    ----------
    eps : float or array_like
        The error of a Gibbs student, from 0 to 0.5.

    Returns
    -------
    float or numpy.ndarray
        The mean fall in the log of the students' volume, in nats. At most ln 2.

    Examples
    --------
    >>> information_gain([0.5, 0.118]).round(3)
    array([0.693, 0.187])
    """
    angle = np.pi * as_between(eps, "eps", 0, 0.5)
    # sqrt(R / (1 - R)), for R = cos(angle).
    gammas = np.sqrt(np.cos(angle) / 2) / np.maximum(np.sin(angle / 2), 1e-300)
    return plain(np.reshape([label_entropy(gamma) for gamma in np.ravel(gammas)], angle.shape))


def _acute_angle(eps: Any) -> Any:
    """A student and its negative are equally rare, and sin(pi) would not be quite 0."""
    error = as_between(eps, "eps", 0, 1)
    return np.pi * np.minimum(error, 1 - error)
