"""Densities, cumulative probabilities and their inverses. A bad parameter gives NaN."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import given_or
from nntoolbox.language.indexing import Array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.algebra import chol
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    aligned,
    class_name,
    converted,
    doubles,
    is_text,
    numbers,
    shape_of,
)
from nntoolbox.matlab.operands import keeps_single, planar
from nntoolbox.matlab.operators import minus
from nntoolbox.matlab.registry import builtin


def _from_scipy(family: str, method: str, *arguments: Any) -> Array:
    """A method of one of scipy's distributions, whose parameters end with location and scale."""
    from scipy import stats

    if any(map(is_text, arguments)):
        raise UnsupportedError("Options of a distribution, such as 'upper', are not supported.")
    result = getattr(getattr(stats, family), method)(*aligned(*map(doubles, arguments)))
    is_single = "single" in map(class_name, arguments)
    return converted(result, np.float32) if is_single else result


@builtin(gives=kinds.each())
def normpdf(x: Any, mean: Any = 0, deviation: Any = 1) -> Array:
    """The normal density."""
    return _from_scipy("norm", "pdf", x, mean, deviation)


@builtin(gives=kinds.each())
def normcdf(x: Any, mean: Any = 0, deviation: Any = 1) -> Array:
    """The normal probability up to `x`."""
    return _from_scipy("norm", "cdf", x, mean, deviation)


@builtin(gives=kinds.each())
def norminv(p: Any, mean: Any = 0, deviation: Any = 1) -> Array:
    """The inverse of `normcdf`."""
    return _from_scipy("norm", "ppf", p, mean, deviation)


@builtin(gives=kinds.each())
def lognpdf(x: Any, mean: Any = 0, deviation: Any = 1) -> Array:
    """The density of a number whose logarithm is normal."""
    return _from_scipy("lognorm", "pdf", x, deviation, 0, np.exp(numbers(mean)))


@builtin(gives=kinds.each())
def unifpdf(x: Any, low: Any = 0, high: Any = 1) -> Array:
    """The uniform density."""
    return _from_scipy("uniform", "pdf", x, low, minus(high, low))


@builtin(gives=kinds.each())
def exppdf(x: Any, mean: Any = 1) -> Array:
    """The exponential density."""
    return _from_scipy("expon", "pdf", x, 0, mean)


@builtin(gives=kinds.each())
def tcdf(x: Any, freedom: Any) -> Array:
    """The probability up to `x` in Student's distribution."""
    return _from_scipy("t", "cdf", x, freedom)


@builtin(gives=kinds.each())
def tinv(p: Any, freedom: Any) -> Array:
    """The inverse of `tcdf`."""
    return _from_scipy("t", "ppf", p, freedom)


@builtin(gives=kinds.each())
def chi2cdf(x: Any, freedom: Any) -> Array:
    """The probability up to `x` in the chi-squared distribution."""
    return _from_scipy("chi2", "cdf", x, freedom)


@builtin(gives=kinds.each())
def chi2inv(p: Any, freedom: Any) -> Array:
    """The inverse of `chi2cdf`."""
    return _from_scipy("chi2", "ppf", p, freedom)


def normal_parameters(name: str, mean: Any, covariance: Any) -> tuple[Array, Array]:
    """The means as rows, and the covariance as a full matrix."""
    centres, spread = planar(name, doubles(mean)), doubles(covariance)
    if spread.ndim > 2:
        raise UnsupportedError(f"{name} with several covariances is not supported.")
    spread = np.diag(spread[0]) if len(spread) == 1 else spread
    centres = centres.T if centres.shape == (len(spread), 1) else centres
    if spread.shape != (centres.shape[1],) * 2 or not np.allclose(spread, spread.T):
        raise ValueError(f"{name} needs a symmetric covariance, with a row for each mean.")
    return centres, spread


@builtin(gives=kinds.keeps_doubles)
@keeps_single
def mvnpdf(x: Any, mean: Any = None, covariance: Any = None) -> Array:
    """The normal density at each row of `x`."""
    width = shape_of(x)[1]
    points, spread = normal_parameters("mvnpdf", x, given_or(covariance, np.eye(width)))
    centres, _ = normal_parameters("mvnpdf", given_or(mean, np.zeros(len(spread))), spread)
    factor = doubles(chol(spread, "lower"))
    scores = np.linalg.solve(factor, np.subtract(*aligned(points, centres)).T)
    scale = math.tau ** (len(factor) / 2) * factor.diagonal().prod()
    return np.exp(-(scores**2).sum(0)[:, None] / 2) / scale
