"""The processing functions of versions 3 and 4, which hand back statistics, not settings."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.functions.processing_calls import fit, transform
from nntoolbox.functions.processing_steps import (
    PROCESSES,
    as_columns,
    moment_settings,
    projection_settings,
    range_settings,
)
from nntoolbox.language.messages import warn
from nntoolbox.language.nargout import outputs
from nntoolbox.language.structs import struct


def _scale(
    name: str, fields: tuple[str, str], spread: str, p: Any, t: Any, nargout: int
) -> tuple[Any, ...]:
    """`p` scaled and its two statistics; then the same for `t`, if they are asked for."""
    if nargout > 3 and t is None:
        raise ValueError(f"This line asks for {nargout} outputs, but without t there are only 3.")
    results: list[Any] = []
    for argument, data in [("p", p), ("t", t)][: 1 + (nargout > 3)]:
        settings = fit(name, data, struct(PROCESSES[name].defaults), argument)
        if (constant := np.flatnonzero(settings[spread] == 0) + 1).size:
            rows = np.array2string(constant, threshold=10)
            warn(f"These rows of {argument} are constant, and were left as they are: {rows}.")
        results += [transform("apply", data, settings, argument), *(settings[f] for f in fields)]
    return tuple(results)


def _rescale(
    action: str, settings_for: Callable[..., struct], nargout: int, **arguments: Any
) -> tuple[Any, ...]:
    """Apply or reverse a scaling on `nargout` groups of `arguments`: data and two statistics."""
    results: list[Any] = []
    for start in range(0, 3 * nargout, 3):
        group = list(arguments.items())[start : start + 3]
        if any(value is None for _, value in group):
            raise ValueError(f"Output {len(results) + 1} needs {', '.join(dict(group))}.")
        (name, data), *statistics = group
        results.append(transform(action, data, settings_for(*as_columns(**dict(statistics))), name))
    return tuple(results)


@outputs("pn", "minp", "maxp", "tn", "mint", "maxt")
def premnmx(p: Any, t: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """Scale each row so that it runs from -1 to 1. A constant row is left as it is.

    Parameters
    ----------
    p, t : array_like
        Inputs and, optionally, targets, with samples in columns.

    Returns
    -------
    pn, minp, maxp : numpy.ndarray
        The scaled inputs, and the limits of each row for `tramnmx` and `postmnmx`.
    tn, mint, maxt : numpy.ndarray
        The same for the targets.

    Examples
    --------
    >>> [pn, minp, maxp] = premnmx([10, 20, 50])
    >>> pn
    array([[-1. , -0.5,  1. ]])
    """
    return _scale("mapminmax", ("xmin", "xmax"), "xrange", p, t, nargout)


def tramnmx(p: Any, minp: Any, maxp: Any) -> Any:
    """Scale new data by the limits that `premnmx` found. Values beyond them are not clipped.

    Examples
    --------
    >>> tramnmx([30, 70], 10, 50)
    array([[0., 2.]])
    """
    return _rescale("apply", range_settings, 1, p=p, minp=minp, maxp=maxp)[0]


@outputs("p", "t")
def postmnmx(
    pn: Any,
    minp: Any,
    maxp: Any,
    tn: Any = None,
    mint: Any = None,
    maxt: Any = None,
    *,
    nargout: int = 1,
) -> tuple[Any, ...]:
    """Undo `premnmx`, given its outputs in the same order.

    Examples
    --------
    >>> postmnmx([-1, 0], 10, 50)
    array([[10., 30.]])
    """
    return _rescale(
        "reverse", range_settings, nargout, pn=pn, minp=minp, maxp=maxp, tn=tn, mint=mint, maxt=maxt
    )


@outputs("pn", "meanp", "stdp", "tn", "meant", "stdt")
def prestd(p: Any, t: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """Scale each row to mean 0 and standard deviation 1. A constant row is left as it is.

    Parameters
    ----------
    p, t : array_like
        Inputs and, optionally, targets, with samples in columns.

    Returns
    -------
    pn, meanp, stdp : numpy.ndarray
        The scaled inputs, and the statistics of each row for `trastd` and `poststd`.
    tn, meant, stdt : numpy.ndarray
        The same for the targets.

    Examples
    --------
    >>> [pn, meanp, stdp] = prestd([2, 4, 6])
    >>> pn, stdp
    (array([[-1.,  0.,  1.]]), array([[2.]]))
    """
    return _scale("mapstd", ("xmean", "xstd"), "xstd", p, t, nargout)


def trastd(p: Any, meanp: Any, stdp: Any) -> Any:
    """Scale new data by the statistics that `prestd` found.

    Examples
    --------
    >>> trastd([4, 8], 4, 2)
    array([[0., 2.]])
    """
    return _rescale("apply", moment_settings, 1, p=p, meanp=meanp, stdp=stdp)[0]


@outputs("p", "t")
def poststd(
    pn: Any,
    meanp: Any,
    stdp: Any,
    tn: Any = None,
    meant: Any = None,
    stdt: Any = None,
    *,
    nargout: int = 1,
) -> tuple[Any, ...]:
    """Undo `prestd`, given its outputs in the same order.

    Examples
    --------
    >>> poststd([0, 2], 4, 2)
    array([[4., 8.]])
    """
    arguments = {"pn": pn, "meanp": meanp, "stdp": stdp, "tn": tn, "meant": meant, "stdt": stdt}
    return _rescale("reverse", moment_settings, nargout, **arguments)


@outputs("ptrans", "transMat")
def prepca(pn: Any, min_frac: Any, *, nargout: int = 1) -> tuple[Any, ...]:
    """Replace the rows by their principal components, the largest first.

    Parameters
    ----------
    pn : array_like
        Data whose rows have mean zero, as from `prestd`.
    min_frac : float
        Keep each component that has more than this share of the variance.

    Returns
    -------
    ptrans : numpy.ndarray
        ``transMat @ pn``. The sign of a component is arbitrary.
    transMat : numpy.ndarray
        For `trapca`.

    Examples
    --------
    >>> [ptrans, transMat] = prepca([[-3, 0, 3], [-4, 0, 4]], 0.02)
    >>> abs(transMat)
    array([[0.6, 0.8]])
    """
    settings = fit("processpca", pn, struct(maxfrac=min_frac), "pn")
    return transform("apply", pn, settings, "pn"), settings.transform


def trapca(pn: Any, transMat: Any) -> Any:
    """Project new data on the components that `prepca` found: ``transMat @ pn``.

    Examples
    --------
    >>> trapca([[3], [4]], [0.6, 0.8])
    array([[5.]])
    """
    return transform("apply", pn, projection_settings(transMat), "pn")
