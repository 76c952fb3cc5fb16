"""MATLAB's struct."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from nntoolbox.language.messages import dimensions, suggestion


def field_name(name: str) -> str:
    """The stored name of a field: ``lambda_`` stands for ``lambda``, which Python reserves."""
    return "lambda" if name == "lambda_" else name


def summary(value: Any) -> str:
    """Describe a value on one line, as MATLAB does inside a struct, a cell or a network."""
    if isinstance(value, str):
        return repr(value)
    if isinstance(value, bool | int | float | np.bool_ | np.integer | np.floating):
        return f"{value:.5g}".replace("inf", "Inf").replace("nan", "NaN")
    if isinstance(value, np.ndarray):
        matrix = np.atleast_2d(value)
        if matrix.size > 8 or matrix.ndim > 2:
            return f"[{dimensions(matrix.shape)} double]"
        if matrix.size == 1:
            return summary(matrix.item())
        return "[" + "; ".join(" ".join(map(summary, row)) for row in matrix) + "]"
    if isinstance(value, list | tuple):
        return "{" + ", ".join(map(summary, value)) + "}"
    if hasattr(type(value), "shape"):
        return f"{{{dimensions(value.shape)} cell}}"
    return "[]" if value is None else f"[1x1 {type(value).__name__.lower()}]"


def listing(fields: Mapping[str, str]) -> str:
    """Lay out named values with their colons in one column."""
    width = max(map(len, fields), default=0) + 4
    return "\n".join(f"{name:>{width}}: {text}" for name, text in fields.items())


class struct:
    """MATLAB's struct: named fields, created by assigning to them.

    It has no methods, so any name can be a field. ``s[name]`` is MATLAB's ``s.(name)``,
    iterating gives the names, and ``vars(s)`` gives the fields as a dict.

    Parameters
    ----------
    *pairs
        Names and values in turn, as in MATLAB, or one dict.
    **fields
        Fields by keyword.

    Examples
    --------
    >>> v = struct(P=[1, 2, 3])
    >>> v.goal = 0.01
    >>> list(v), v["goal"]
    (['P', 'goal'], 0.01)
    """

    def __init__(self, /, *pairs: Any, **fields: Any) -> None:
        if len(pairs) == 1 and isinstance(pairs[0], Mapping):
            fields = {**pairs[0], **fields}
        elif len(pairs) % 2 == 0 and all(isinstance(name, str) for name in pairs[::2]):
            fields = dict(zip(pairs[::2], pairs[1::2], strict=True), **fields)
        else:
            raise TypeError("struct takes names and values: struct('P', p, 'T', t) or struct(P=p).")
        if "lambda_" in fields:
            fields = {field_name(name): value for name, value in fields.items()}
        vars(self).update(fields)

    def __getattr__(self, name: str) -> Any:
        fields = vars(self)
        if field_name(name) in fields:
            return fields[field_name(name)]
        hint = suggestion(name, fields) or f" It has: {', '.join(fields) or 'no fields'}."
        raise AttributeError(f"This struct has no field {name!r}.{hint}")

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self)[field_name(name)] = value

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name] if name in vars(self) else self.__getattr__(name)

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self, name, value)

    def __contains__(self, name: str) -> bool:
        return field_name(name) in vars(self)

    def __iter__(self) -> Iterator[str]:
        return iter(vars(self))

    def __repr__(self) -> str:
        fields = {name: summary(value) for name, value in vars(self).items()}
        return listing(fields) or "struct with no fields"
