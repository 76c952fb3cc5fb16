"""Where the neurons of a map lie, and how far apart they are."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.functions.weight import dist, distances, mandist, read_operands
from nntoolbox.language.arrays import Matrix, as_counts
from nntoolbox.language.memory import require_memory
from nntoolbox.language.random import rand

NEIGHBOUR = 1 + 1e-5  # Neighbours lie 1 apart, but only to rounding on a hexagonal grid.
MOST_DIMENSIONS = 32


def gridtop(*dimensions: Any) -> Matrix:
    """Positions on a square grid, one column a neuron, with the first dimension running fastest.

    Examples
    --------
    >>> gridtop(2, 3)
    array([[0., 1., 0., 1., 0., 1.],
           [0., 0., 1., 1., 2., 2.]])
    """
    counts = [count for given in dimensions for count in as_counts(given, "the dimensions", 1)]
    if not 0 < len(counts) <= MOST_DIMENSIONS:
        raise ValueError(f"Give 1 to {MOST_DIMENSIONS} dimensions, as in gridtop(2, 3).")
    require_memory(24.0 * len(counts) * math.prod(map(float, counts)), "This map", "Shrink it.")
    return np.indices(counts[::-1], dtype=float)[::-1].reshape(len(counts), -1)


def hextop(*dimensions: Any) -> Matrix:
    """Positions on a hexagonal grid, where each neuron is 1 from its neighbours.

    Examples
    --------
    >>> hextop(2, 2).round(3)
    array([[0.   , 1.   , 0.5  , 1.5  ],
           [0.   , 0.   , 0.866, 0.866]])
    """
    positions = gridtop(*dimensions)
    # Every other slice rests in the hollows of the one before, over the centre of a simplex.
    hollow = np.array([[0.5]])
    for axis in range(1, len(positions)):
        height = math.sqrt(1 - np.sum(hollow**2))
        positions[:axis] += hollow * (positions[axis] % 2)
        positions[axis] *= height
        hollow = np.vstack([hollow, [height / (axis + 2)]])
    return positions


def tritop(*dimensions: Any) -> Matrix:
    """Positions at the centres of triangles that tile a plane, so that each has three neighbours.

    Examples
    --------
    >>> tritop(3, 1).round(3)
    array([[0.   , 0.866, 1.732],
           [0.   , 0.5  , 0.   ]])
    """
    positions = gridtop(*dimensions)
    if len(positions) > 1:
        across, up = positions[:2]
        positions[:2] = across * math.sqrt(0.75), 1.5 * up + 0.5 * ((across + up) % 2)
    return positions


def randtop(*dimensions: Any) -> Matrix:
    """Positions on a hexagonal grid, each moved at random by up to 0.2 along every axis.

    Examples
    --------
    >>> bool(abs(randtop(2, 3) - hextop(2, 3)).max() <= 0.2)
    True
    """
    positions = hextop(*dimensions)
    return positions + 0.4 * (rand(positions.shape) - 0.5)


def boxdist(positions: Any) -> Matrix:
    """The largest difference of coordinates between each pair of columns.

    Examples
    --------
    >>> boxdist([[0, 1], [0, 2]])
    array([[0., 2.],
           [2., 0.]])
    """
    return distances(*read_operands("boxdist", positions, None), "chebyshev")


def linkdist(positions: Any) -> Matrix:
    """The fewest hops between each pair of columns, through neighbours at most 1 apart.

    Neurons with no path between them are as far apart as there are neurons.

    Examples
    --------
    >>> linkdist(gridtop(2, 2))[0]
    array([0., 1., 1., 2.])
    """
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import shortest_path

    neighbours = dist(positions) <= NEIGHBOUR
    hops = shortest_path(csr_array(neighbours), directed=False, unweighted=True)
    return np.minimum(hops, len(hops))


TOPOLOGIES: Registry[Callable[..., Matrix]] = Registry("topology function")
TOPOLOGIES.update(hextop=hextop, gridtop=gridtop, tritop=tritop, randtop=randtop)
DISTANCES: Registry[Callable[..., Matrix]] = Registry("distance function")
DISTANCES.update(linkdist=linkdist, dist=dist, mandist=mandist, boxdist=boxdist)
