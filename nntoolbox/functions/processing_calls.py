"""The processing functions as scripts call them: on data, with 'apply' or with 'reverse'."""

import functools
from typing import Any

import numpy as np

from nntoolbox.functions.call_parameters import read_parameters
from nntoolbox.functions.processing_steps import PROCESSES
from nntoolbox.language.arrays import Matrix, as_matrix
from nntoolbox.language.blocks import by_columns, joined
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import dimensions
from nntoolbox.language.nargout import outputs
from nntoolbox.language.structs import struct

TITLES = {
    "mapminmax": "Map Minimum and Maximum",
    "mapstd": "Map Mean and Standard Deviation",
    "processpca": "Principal Components",
    "removeconstantrows": "Remove Constants",
    "removerows": "Remove Rows",
    "fixunknowns": "Fix Unknowns",
    "lvqoutputs": "LVQ Outputs",
}


def fit(name: str, x: Any, param: struct, argument: str) -> struct:
    """The settings of a processing function for the user's data."""
    if isinstance(x, cell) and x.shape[0] > 1:
        raise ValueError(
            f"{argument} is a {dimensions(x.shape)} cell, and each of its rows needs settings of "
            f"its own. Process them one by one: {argument}[1, :], {argument}[2, :], ..."
        )
    return PROCESSES[name].create(joined(x, argument), param)


@np.errstate(all="ignore")
def transform(action: str, data: Any, settings: struct, argument: str) -> Any:
    """Apply or reverse sound `settings` on the user's data, giving a new matrix or cell."""
    step = getattr(PROCESSES[settings.name], action)
    rows = settings.xrows if action == "apply" else settings.yrows
    fits_any = rows == 1 and "gain" in settings  # MATLAB scales every row by a single scaling.

    def checked(matrix: Matrix) -> Matrix:
        if len(matrix) != rows and not fits_any:
            raise ValueError(
                f"{argument} has {len(matrix)} rows, but the processing was set up for {rows}. "
                "Each column must be one sample, and the settings those made for this kind of data."
            )
        result = step(matrix, settings)
        return result.copy() if result is matrix else result

    return by_columns(checked, data, argument)


def _run(name: str, first: Any, rest: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, struct]:
    process = PROCESSES[name]
    if not isinstance(first, str):
        settings = fit(name, first, read_parameters(name, process.defaults, rest, named), "x")
        return transform("apply", first, settings, "x"), settings

    action = first.lower()
    if action in ("name", "pdefaults", "defaultparam", "pnames"):
        facts = {"name": TITLES[name], "pnames": cell(list(process.defaults))}
        return facts.get(action, struct(process.defaults)), struct()
    counts = {"apply": 2, "reverse": 2, "dx": 3, "dy_dx": 3, "dx_dy": 3}
    if counts.get(action) != len(rest) or named:
        raise ValueError(
            f"Write [y, ps] = {name}(x), and then y = {name}('apply', x, ps), "
            f"x = {name}('reverse', y, ps) or {name}('dy_dx', x, y, ps)."
        )
    *data, settings = rest
    settings = struct(settings) if isinstance(settings, dict) else settings
    if not isinstance(settings, struct) or str(vars(settings).get("name")) != name:
        raise TypeError(f"The last argument must be the settings ps from [y, ps] = {name}(x).")
    # Scripts edit settings (ps.ymin = 0), so the fields that follow from others are made afresh.
    settings = process.renew(settings)
    if action in ("apply", "reverse"):
        return transform(action, data[0], settings, "x" if action == "apply" else "y"), settings
    if action == "dx_dy":
        slopes = _slopes("reverse", as_matrix(data[1], "y"), settings, "y")
    else:
        slopes = _slopes("apply", as_matrix(data[0], "x"), settings, "x")
    # Version 6's 'dx' gives one array, and the later names a cell with a matrix for each sample.
    return slopes if action == "dx" else cell.from_blocks([slopes.swapaxes(1, 2)]), settings


@np.errstate(all="ignore")
def _slopes(action: str, data: Matrix, settings: struct, argument: str) -> Matrix:
    """The derivatives of a step, as (result's row, data's row, sample). Each step is affine."""
    far = 2.0**40  # So that the difference loses none of the slope's digits.
    base = transform(action, data, settings, argument)
    slopes = np.empty((len(base), *data.shape))
    for i, unit in enumerate(np.eye(len(data))):
        slopes[:, i] = (
            transform(action, data + far * unit[:, None], settings, argument) - base
        ) / far
    return np.nan_to_num(slopes)


@outputs("y", "ps")
def mapminmax(x: Any, *parameters: Any, nargout: int = 1, **named: Any) -> tuple[Any, struct]:
    """Scale each row so that it runs from `ymin` to `ymax`.

    ``mapminmax('apply', x, ps)`` scales other data in the same way, and
    ``mapminmax('reverse', y, ps)`` goes back. A constant row is left as it is. NaNs stay NaN.

    ``mapminmax('dy_dx', x, y, ps)`` and ``'dx_dy'`` give a cell with the derivatives for each
    sample. ``mapminmax('name')``, ``'pnames'`` and ``'pdefaults'`` describe the function.

    Parameters
    ----------
    x : array_like or cell
        Data, with samples in columns.
    *parameters, **named
        `ymin` (-1) and `ymax` (1): in order, by name or in a struct.

    Returns
    -------
    y : numpy.ndarray or cell
        ``(ymax - ymin) * (x - xmin) / (xmax - xmin) + ymin``.
    ps : struct
        The settings.

    Examples
    --------
    >>> [y, ps] = mapminmax([10, 20, 50], 0, 1)
    >>> y
    array([[0.  , 0.25, 1.  ]])
    >>> mapminmax('reverse', 0.5, ps)
    array([[30.]])
    """
    return _run("mapminmax", x, parameters, named)


@outputs("y", "ps")
def mapstd(x: Any, *parameters: Any, nargout: int = 1, **named: Any) -> tuple[Any, struct]:
    """Scale each row to mean `ymean` and standard deviation `ystd`.

    'apply' and 'reverse' work as for `mapminmax`. A constant row is left as it is.

    Parameters
    ----------
    x : array_like or cell
        Data, with samples in columns.
    *parameters, **named
        `ymean` (0) and `ystd` (1): in order, by name or in a struct.

    Returns
    -------
    y : numpy.ndarray or cell
        ``(x - xmean) * ystd / xstd + ymean``, where `xstd` divides by Q - 1.
    ps : struct
        The settings.

    Examples
    --------
    >>> [y, ps] = mapstd([2, 4, 6])
    >>> mapstd('apply', [4, 8], ps)
    array([[0., 2.]])
    """
    return _run("mapstd", x, parameters, named)


@outputs("y", "ps")
def processpca(x: Any, *parameters: Any, nargout: int = 1, **named: Any) -> tuple[Any, struct]:
    """Replace the rows by their principal components, the largest first.

    'apply' and 'reverse' work as for `mapminmax`. The sign of a component is arbitrary.

    Parameters
    ----------
    x : array_like or cell
        Data whose rows have mean zero, as from `mapstd`.
    *parameters, **named
        `maxfrac` (0): drop each component that has no more than this share of the variance.

    Returns
    -------
    y : numpy.ndarray or cell
        ``ps.transform @ x``.
    ps : struct
        The settings.

    Examples
    --------
    >>> abs(processpca([[-3, 0, 3], [-4, 0, 4]], 0.01))
    array([[5., 0., 5.]])
    """
    return _run("processpca", x, parameters, named)


@outputs("y", "ps")
def removeconstantrows(
    x: Any, *parameters: Any, nargout: int = 1, **named: Any
) -> tuple[Any, struct]:
    """Drop the rows that never change.

    'apply' and 'reverse' work as for `mapminmax`; 'reverse' puts the constants back.

    Parameters
    ----------
    x : array_like or cell
        Data, with samples in columns.
    *parameters, **named
        `max_range` (0): a row counts as constant if it varies by no more than this.

    Returns
    -------
    y : numpy.ndarray or cell
        The other rows.
    ps : struct
        The settings. ``ps.remove`` lists the rows that went, counting from 1.

    Examples
    --------
    >>> removeconstantrows([[5, 5, 5], [1, 2, 4]])
    array([[1., 2., 4.]])
    """
    return _run("removeconstantrows", x, parameters, named)


@outputs("y", "ps")
def fixunknowns(x: Any, *parameters: Any, nargout: int = 1) -> tuple[Any, struct]:
    """Turn each row that has NaNs into two: one filled in with its mean, and one of flags.

    'apply' and 'reverse' work as for `mapminmax`.

    Parameters
    ----------
    x : array_like or cell
        Data, with NaN for each unknown value.
    *parameters
        Only for 'apply' and 'reverse'.

    Returns
    -------
    y : numpy.ndarray or cell
        The flag is 1 where the value was known.
    ps : struct
        The settings.

    Examples
    --------
    >>> fixunknowns([1, np.nan, 5])
    array([[1., 3., 5.],
           [1., 0., 1.]])
    """
    return _run("fixunknowns", x, parameters, {})


@outputs("y", "ps")
def removerows(x: Any, *parameters: Any, nargout: int = 1, **named: Any) -> tuple[Any, struct]:
    """Drop the rows `ind`: ``removerows(x, 'ind', [2, 4])`` or ``removerows(x, [2, 4])``.

    'apply' and 'reverse' work as for `mapminmax`; 'reverse' puts NaN in their place.

    Examples
    --------
    >>> removerows([[1, 2], [3, 4]], "ind", 1)
    array([[3., 4.]])
    """
    return _run("removerows", x, parameters, named)


@outputs("y", "ps")
def lvqoutputs(x: Any, *parameters: Any, nargout: int = 1) -> tuple[Any, struct]:
    """Leave targets as they are, and note the share of each class in ``ps.classRatios``.

    Examples
    --------
    >>> [y, ps] = lvqoutputs(ind2vec([1, 2, 2, 2]))
    >>> ps.classRatios.T
    array([[0.25, 0.75]])
    """
    return _run("lvqoutputs", x, parameters, {})


# Later releases also write mapminmax.apply(x, ps) and mapminmax.reverse(y, ps).
for _function in (
    mapminmax,
    mapstd,
    processpca,
    removeconstantrows,
    removerows,
    fixunknowns,
    lvqoutputs,
):
    for _action in ("apply", "reverse"):
        setattr(_function, _action, functools.partial(_function, _action))
