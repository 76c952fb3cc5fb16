"""Stand-ins for MATLAB's toy sets: their shapes and their kinds of problem, with our own numbers.

They draw from generators of their own, so that a script's random numbers do not move.
"""

import functools

import numpy as np

from nntoolbox.datasets.catalogue import loadable
from nntoolbox.datatools.coding import ind2vec
from nntoolbox.datatools.sequences import con2seq
from nntoolbox.language.arrays import Matrix, Vector
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs

LETTERS = """
.###. ####. .###. ####. ##### ##### .###. #...# .###. ..### #...# #.... #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. ...#. #..#. #.... ##.##
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#. #.#.. #.... #.#.#
##### ####. #.... #...# ####. ####. #.### ##### ..#.. ...#. ##... #.... #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #.#.. #.... #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #..#. #..#. #.... #...#
#...# ####. .###. ####. ##### #.... .###. #...# .###. .##.. #...# ##### #...#

#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
#.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
#..## #...# #.... #.#.# #.#.. ....# ..#.. #...# #...# #.#.# .#.#. ..#.. .#...
#..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
"""


@functools.cache
def announce(name: str) -> None:
    """Say, once for each set, that it is not MATLAB's."""
    warn(f"{name} is a stand-in: it has the shape of MATLAB's data, but other numbers.")


def _clusters(seed: int, deviation: float) -> tuple[Matrix, Matrix]:
    random = np.random.RandomState(seed)
    classes = random.permutation(1000) % 4
    corners = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
    return corners[:, classes] + random.normal(0, deviation, (2, 1000)), ind2vec(classes + 1)


def _levels(seed: int, count: int, longest: int) -> Vector:
    """Levels between 0 and 1, each held for a random number of steps."""
    random = np.random.RandomState(seed)
    return random.uniform(size=count).repeat(random.randint(1, longest + 1, count))[:count]


@outputs("x", "t")
@loadable("simplefitInputs", "simplefitTargets")
def simplefit_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """94 points of a smooth curve, with both axes from 0 to 10. A stand-in for MATLAB's.

    Examples
    --------
    >>> [x, t] = simplefit_dataset()
    >>> x.shape, t.shape
    ((1, 94), (1, 94))
    """
    announce("simplefit_dataset")
    x = np.linspace(0, 10, 94)[None]
    t = np.sin(1.2 * x) + 0.8 * np.sin(0.5 * x + 0.4)
    return x, 10 * (t - t.min()) / np.ptp(t)


@outputs("x", "t")
@loadable("simpleclassInputs", "simpleclassTargets")
def simpleclass_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """1000 points in a plane, in four classes. A stand-in for MATLAB's.

    Examples
    --------
    >>> [x, t] = simpleclass_dataset()
    >>> x.shape, t.shape
    ((2, 1000), (4, 1000))
    """
    announce("simpleclass_dataset")
    return _clusters(1, 0.15)


@outputs("x", "t")
@loadable("simpleclusterInputs", "simpleclusterTargets")
def simplecluster_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """1000 points in a plane, in four clusters. A stand-in for MATLAB's.

    Examples
    --------
    >>> simplecluster_dataset().shape
    (2, 1000)
    """
    announce("simplecluster_dataset")
    return _clusters(2, 0.12)


@outputs("x", "t")
@loadable("simpleseriesInputs", "simpleseriesTargets")
def simpleseries_dataset(*, nargout: int = 1) -> tuple[cell, cell]:
    """100 steps of a series that follows the last two of another. A stand-in for MATLAB's.

    Examples
    --------
    >>> [X, T] = simpleseries_dataset()
    >>> X.shape, T.shape
    ((1, 100), (1, 100))
    """
    announce("simpleseries_dataset")
    x = _levels(3, 102, 1)
    return con2seq(x[2:]), con2seq(np.sin(2 * x[1:-1]) + x[:-2] ** 2)


@outputs("t")
@loadable("simplenarTargets")
def simplenar_dataset(*, nargout: int = 1) -> tuple[cell]:
    """100 steps of a series that follows its own last two. A stand-in for MATLAB's.

    Examples
    --------
    >>> simplenar_dataset().shape
    (1, 100)
    """
    announce("simplenar_dataset")
    t = [0.2, 0.3]
    while len(t) < 100:  # The delayed logistic map, which circles without repeating itself.
        t.append(2.1 * t[-1] * (1 - t[-2]))
    return (con2seq(t),)


@outputs("x", "t")
@loadable("simplenarxInputs", "simplenarxTargets")
def simplenarx_dataset(*, nargout: int = 1) -> tuple[cell, cell]:
    """100 steps of a series that follows its own past and an input's. A stand-in for MATLAB's.

    Examples
    --------
    >>> [X, T] = simplenarx_dataset()
    >>> X.shape, T.shape
    ((1, 100), (1, 100))
    """
    announce("simplenarx_dataset")
    x, t = _levels(4, 100, 1), np.full(100, 0.8)
    for k in range(2, 100):
        t[k] = 0.6 * np.sin(t[k - 1]) - 0.2 * t[k - 2] + x[k - 1] + 0.3 * x[k - 2] ** 2
    return con2seq(x), con2seq(t)


@outputs("x", "t")
@loadable("maglevInputs", "maglevTargets")
def maglev_dataset(*, nargout: int = 1) -> tuple[cell, cell]:
    """4001 steps of a coil's current and the height of a magnet above it. A stand-in for MATLAB's.

    The magnet obeys ``y'' = -g + (alpha i**2 / y - beta y') / M``, sampled every 0.01 s.

    Examples
    --------
    >>> [X, T] = maglev_dataset()
    >>> X.shape, T.shape
    ((1, 4001), (1, 4001))
    """
    announce("maglev_dataset")
    g, alpha, beta, mass, dt = 9.8, 15.0, 12.0, 3.0, 0.01
    current, heights = 0.5 + 3 * _levels(5, 4001, 150), [1.0]
    speed = 0.0
    for i in current[:-1]:
        speed += dt * (-g + (alpha * i * i / heights[-1] - beta * speed) / mass)
        heights.append(heights[-1] + dt * speed)
    return con2seq(current), con2seq(heights)


@outputs("alphabet", "targets")
def prprob(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """The 26 capitals, each a column of 7 rows of 5 dots, for `plotchar`. A stand-in for MATLAB's.

    Examples
    --------
    >>> [alphabet, targets] = prprob()
    >>> alphabet.shape, targets.shape
    ((35, 26), (26, 26))
    """
    announce("prprob")
    letters = [
        [dot == "#" for dot in "".join(rows)]
        for half in LETTERS.strip().split("\n\n")
        for rows in zip(*map(str.split, half.splitlines()), strict=True)
    ]
    return np.array(letters, float).T.copy(), np.eye(26)
