"""MATLAB's built-in functions and operators, for ported scripts and for porting by hand.

Values are plain numpy arrays, Python numbers and strings, `cell` and `struct`. The names are
MATLAB's, so `max`, `sum`, `round` and a few more hide Python's own in a file that imports them.

Examples
--------
>>> from nntoolbox.matlab import max, reshape
>>> [top, row] = max(reshape([1, 9, 4, 2], 2, 2))
>>> top, row
(array([[9., 4.]]), array([[2., 1.]]))
"""

from typing import Any

from nntoolbox.matlab import (  # noqa: F401  Importing a module enters its functions in RECORDS.
    algebra,
    assignment,
    attributes,
    bits,
    calling,
    checks,
    classes,
    console,
    contents,
    correlation,
    counting,
    dates,
    distributions,
    elementwise,
    environment,
    errors,
    exports,
    files,
    formatting,
    global_search,
    groups,
    integrating,
    interpolation,
    joining,
    local_search,
    making,
    matching,
    missing,
    multivariate,
    operators,
    partitions,
    patterns,
    pictures,
    problems,
    reductions,
    running,
    sampling,
    scanning,
    searching,
    shapes,
    signals,
    statistics,
    strings,
    tables,
    writing,
)
from nntoolbox.matlab.graphics import (  # noqa: F401
    annotations,
    bars,
    charts,
    figures,
    labels,
    properties,
    shelf,
    surfaces,
)
from nntoolbox.matlab.registry import RECORDS

_EXPORTS = {record.python_name: record.function for record in RECORDS.values()}
__all__ = sorted(_EXPORTS)


def __getattr__(name: str) -> Any:
    if name not in _EXPORTS:
        raise AttributeError(f"nntoolbox.matlab has no function {name!r}.")
    return _EXPORTS[name]


def __dir__() -> list[str]:
    return __all__
