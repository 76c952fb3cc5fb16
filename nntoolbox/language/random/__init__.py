"""MATLAB's random numbers: the same seed gives the same values, in the same order."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Indices, Vector, as_count, as_matrix, as_shape
from nntoolbox.language.memory import require_memory
from nntoolbox.language.messages import dimensions
from nntoolbox.language.random.streams import STREAMS


def _shape(function: str, sizes: tuple[Any, ...]) -> tuple[int, ...]:
    if isinstance(sizes[-1], str) and sizes[-1] == "double":
        sizes = sizes[:-1]
    shape = as_shape(sizes, function)
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape


def _array(generator: Any, function: str, sizes: tuple[Any, ...]) -> Any:
    shape = _shape(function, sizes)
    count = math.prod(shape)
    if count > 2**20 or not count:
        # numpy refuses even an empty array if its other sizes are absurd.
        size = 8 * math.prod(length or 1 for length in shape)
        require_memory(size, f"A {dimensions(shape)} array", f"{function}(n) is n by n.")
    return generator.many(count).reshape(shape[::-1]).T


def rand(*sizes: Any) -> Any:
    """Uniform random numbers between 0 and 1.

    Parameters
    ----------
    *sizes
        ``rand(m, n)`` and ``rand(size(p))`` give a matrix, ``rand(n)`` a square one and ``rand()``
        one number. ``rand('seed', s)``, ``rand('state', s)`` and ``rand('twister', s)`` select and
        seed the generator of MATLAB 4, 5 or 7.4. Without ``s`` they return its state, which can
        be given back in place of a seed.

    Returns
    -------
    numpy.ndarray or float
        Filled column by column.

    See Also
    --------
    rng : Seed `rand` and `randn` together.

    Examples
    --------
    >>> rand('state', 0)
    >>> rand(1, 3).round(4)
    array([[0.9501, 0.2311, 0.6068]])
    """
    if not sizes:
        return STREAMS.uniform.one()
    if isinstance(sizes[0], str):
        return STREAMS.control("rand", *sizes)
    return _array(STREAMS.uniform, "rand", sizes)


def randn(*sizes: Any) -> Any:
    """Normal random numbers, with mean 0 and standard deviation 1.

    Parameters
    ----------
    *sizes
        As for `rand`. ``randn('seed', s)`` and ``randn('state', s)`` seed `randn` alone: initial
        weights come from `rand`, so these do not fix them.

    Returns
    -------
    numpy.ndarray or float
        Filled column by column.

    Examples
    --------
    >>> randn('seed', 0)
    >>> randn(1, 2).round(4)
    array([[1.165 , 0.6268]])
    """
    if not sizes:
        return STREAMS.normal.one()
    if isinstance(sizes[0], str):
        return STREAMS.control("randn", *sizes)
    return _array(STREAMS.normal, "randn", sizes)


def randi(limits: Any, *sizes: Any) -> Any:
    """Random whole numbers, all equally likely.

    Parameters
    ----------
    limits : int or [int, int]
        The largest value, counting from 1, or the smallest and the largest.
    *sizes
        As for `rand`.

    Returns
    -------
    numpy.ndarray or float
        Doubles, as in MATLAB.

    Examples
    --------
    >>> rng('default')
    >>> randi(10, 1, 5)
    array([[ 9., 10.,  2., 10.,  7.]])
    """
    if type(limits) is int and 1 <= limits < 2**53:
        low, high = 1.0, float(limits)
    else:
        ends = as_matrix(limits, "The limits of randi")
        *_, low, high = math.nan, 1.0, *ends.flat[:2].tolist()
        if ends.size > 2 or not (0 <= high - low < 2**53 and low % 1 == high % 1 == 0):
            raise ValueError(
                "randi needs a largest whole number of at least 1, as in randi(6), "
                "or the smallest and the largest, as in randi([-5, 5])."
            )
    if not sizes:
        return low + math.floor((high - low + 1) * STREAMS.uniform.one())
    return low + np.floor((high - low + 1) * _array(STREAMS.uniform, "randi", sizes))


def permutation(count: int) -> Indices:
    """The order that ``randperm(count)`` gives, as positions counted from 0."""
    require_memory(32 * count, f"A permutation of {count:g} numbers", "Check the count.")
    draws = STREAMS.uniform.many(count)
    # The quicker sort may put equal draws in either order, which would differ between machines.
    order = np.argsort(draws)
    ranked = draws[order]
    return np.argsort(draws, kind="stable") if (ranked[1:] == ranked[:-1]).any() else order


def randperm(n: Any, k: Any = None) -> Vector:
    """The numbers 1 to `n` in random order.

    Parameters
    ----------
    n : int
        How many numbers.
    k : int, optional
        Return only this many. The method that MATLAB uses for this form is not published, so
        the same seed gives a different choice.

    Returns
    -------
    numpy.ndarray
        1-D, like `colon`. The numbers are doubles that count from 1: use them with `at`.

    Examples
    --------
    >>> rng('default')
    >>> randperm(8)
    array([6., 3., 7., 8., 5., 1., 2., 4.])
    """
    count = as_count(n, "n")
    if k is None:
        return permutation(count).astype(float) + 1
    chosen = as_count(k, "k")
    if not chosen <= count <= 2**53:
        raise ValueError(
            f"randperm(n, k) needs k <= n <= 2^53, but n is {count:g} and k {chosen:g}."
        )
    require_memory(200 * chosen, f"A choice of {chosen:g} numbers", "Check k.")
    # The first k steps of a Fisher-Yates shuffle, which never lists the numbers left in place.
    moved: dict[int, int] = {}
    for place, u in enumerate(STREAMS.uniform.many(chosen).tolist()):
        other = place + int(u * (count - place))
        moved[place], moved[other] = moved.get(other, other), moved.get(place, place)
    return np.array([moved[place] + 1.0 for place in range(chosen)])
