"""Distances between rows, principal components and clusters."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count, as_number, given_or
from nntoolbox.language.indexing import Array
from nntoolbox.language.random import permutation
from nntoolbox.matlab import kinds
from nntoolbox.matlab.algebra import inv
from nntoolbox.matlab.conversions import (
    Function,
    UnsupportedError,
    converted,
    doubles,
    flat,
    numbers,
    require_room,
    shape_of,
)
from nntoolbox.matlab.correlation import cov
from nntoolbox.matlab.operands import floats, is_vector, keeps_single, planar
from nntoolbox.matlab.options import named, word
from nntoolbox.matlab.reductions import var
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.sampling import weighted_positions

METRICS = {
    "euclidean": "euclidean",
    "squaredeuclidean": "sqeuclidean",
    "seuclidean": "seuclidean",
    "mahalanobis": "mahalanobis",
    "cityblock": "cityblock",
    "minkowski": "minkowski",
    "chebychev": "chebyshev",
    "cosine": "cosine",
    "correlation": "correlation",
    "hamming": "hamming",
}


def _metric(name: str, table: Array, options: Sequence[Any]) -> dict[str, Any]:
    """The keywords by which scipy measures a distance. The spread is that of `table` alone."""
    metric = METRICS[word(name, options[0], *METRICS)] if options else "euclidean"
    if len(options) > (2 if metric == "minkowski" else 1):
        raise UnsupportedError(f"These options of {name} are not supported.")
    if len(options) == 2:
        return {"metric": metric, "p": as_number(options[1], "The exponent")}
    if metric == "seuclidean":
        return {"metric": metric, "V": flat(var(table, 0, 1, "omitnan"))}
    if metric == "mahalanobis":
        return {"metric": metric, "VI": doubles(inv(cov(table, "omitrows")))}
    return {"metric": metric}


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def pdist(x: Any, *options: Any) -> Array:
    """The distance between each pair of rows, in the order (2,1), (3,1), .., (3,2), .."""
    return doubles(pdist2(x, x, *options))[np.triu_indices(shape_of(x)[0], 1)]


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def pdist2(x: Any, y: Any, *options: Any) -> Array:
    """The distance from each row of `x` to each row of `y`."""
    from scipy.spatial import distance

    left, right = planar("pdist2", doubles(x)), planar("pdist2", doubles(y))
    if left.shape[1] != right.shape[1]:
        raise ValueError("pdist2 needs as many columns in x as in y.")
    require_room([len(left), len(right)])
    result = distance.cdist(left, right, **_metric("pdist", left, options))
    return np.where(np.isnan(left).any(1, keepdims=True) | np.isnan(right).any(1), np.nan, result)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def squareform(distances: Any) -> Array:
    """The row that `pdist` gives as a symmetric matrix, or such a matrix as a row."""
    from scipy.spatial import distance

    array = planar("squareform", doubles(distances))
    if is_vector(array) or not array.size:
        if not math.sqrt(8 * array.size + 1).is_integer():
            raise ValueError("squareform needs a distance for each pair of rows.")
        return distance.squareform(array.ravel())
    if len(array) != array.shape[1] or array.diagonal().any():
        raise ValueError("squareform needs a square matrix with zeros on its diagonal.")
    return distance.squareform(array.T, checks=False)


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def pca(x: Any, *options: Any, nargout: int = 1) -> Any:
    """Principal components of the rows without NaN.

    The outputs are the directions, the scores, their variances, Hotelling's T^2, the percentages
    explained, and the means.
    """
    settings = named("pca", options, numcomponents=None, centered=True, algorithm="svd")
    word("pca", settings["algorithm"], "svd", "eig")
    table = planar("pca", floats("pca", x))
    used = table[~np.isnan(table).any(1)]
    free = len(used) - 1 if settings["centered"] else len(used)
    if free < 1 or not np.isfinite(used).all():
        raise UnsupportedError("pca needs at least two rows, of finite numbers.")
    centre = used.mean(0) if settings["centered"] else np.zeros(table.shape[1])
    _, values, directions = np.linalg.svd(used - centre, full_matrices=False)
    values, directions = values[:free], directions[:free].T
    # MATLAB makes the largest element of each direction positive.
    directions *= np.sign(np.take_along_axis(directions, np.abs(directions).argmax(0)[None], 0))
    scores, variances = (table - centre) @ directions, values[:, None] ** 2 / free
    is_real = values > max(used.shape) * np.spacing(values[0])
    hotelling = scores[:, is_real] ** 2 @ (1 / variances[is_real])
    kept = as_count(given_or(settings["numcomponents"], values.size), "NumComponents", 1)
    explained = 100 * variances / variances.sum()
    return directions[:, :kept], scores[:, :kept], variances, hotelling, explained, centre


def _first_centres(table: Array, count: int, start: Any, metric: str) -> Array:
    if not isinstance(start, str):
        if shape_of(start) != (count, table.shape[1]):
            raise ValueError("The start of kmeans needs a row for each cluster.")
        return doubles(start).copy()
    if word("kmeans", start, "plus", "sample") == "sample":
        return table[permutation(len(table))[:count]]
    # k-means++ (Arthur and Vassilvitskii, 2007) prefers rows far from the centres so far.
    chosen, weights = [], np.ones(len(table))
    for _ in range(count):
        chosen += list(weighted_positions(weights if weights.any() else weights + 1, 1))
        weights = doubles(pdist2(table, table[chosen], metric)).min(1)
    return table[chosen]


def _settled(table: Array, centres: Array, metric: str, most: int) -> tuple[float, Array]:
    """The sum of distances to the centres that Lloyd's algorithm finds, and those centres."""
    middle: Function = np.median if metric == "cityblock" else np.mean
    distances = doubles(pdist2(table, centres, metric))
    for _ in range(most):
        nearest = distances.argmin(1)
        for k in range(len(centres)):
            # A cluster that has lost all its rows starts again from the row that is worst off.
            members = table[nearest == k] if k in nearest else table[[distances.min(1).argmax()]]
            centres[k] = middle(members, 0)
        distances = doubles(pdist2(table, centres, metric))
        if (distances.argmin(1) == nearest).all():
            break
    return distances.min(1).sum(), centres


@builtin(acts=True)
def kmeans(x: Any, count: Any, *options: Any, nargout: int = 1) -> Any:
    """The cluster of each row, the centres, each cluster's sum of distances, and all distances."""
    unused = dict.fromkeys(["display", "options", "emptyaction", "onlinephase"])
    settings = named(
        "kmeans", options, distance="sqeuclidean", replicates=1, maxiter=100, start="plus", **unused
    )
    is_squared = word("kmeans", settings["distance"], "sqeuclidean", "cityblock") == "sqeuclidean"
    metric = "squaredeuclidean" if is_squared else "cityblock"
    table = planar("kmeans", floats("kmeans", x))
    table = table.T if len(table) == 1 else table
    whole = ~np.isnan(table).any(1)
    count = as_count(given_or(count, shape_of(settings["start"])[0]), "The number of clusters", 1)
    if count > whole.sum():
        raise ValueError("kmeans needs at least as many rows as clusters.")
    used, most = table[whole], as_count(settings["maxiter"], "MaxIter", 1)
    tries = [
        _settled(used, _first_centres(used, count, settings["start"], metric), metric, most)
        for _ in range(as_count(settings["replicates"], "Replicates", 1))
    ]
    _, centres = min(tries, key=lambda found: found[0])
    distances = doubles(pdist2(table, centres, metric))
    nearest = distances.argmin(1)
    sums = np.bincount(nearest[whole], distances[whole].min(1), count)[:, None]
    measures = (converted(array, numbers(x).dtype) for array in (centres, sums, distances))
    return np.where(whole, nearest + 1, np.nan)[:, None], *measures
