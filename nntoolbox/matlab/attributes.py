"""Checking the class, the shape and the values of an argument."""

import math
from operator import itemgetter
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_number
from nntoolbox.language.cells import cell
from nntoolbox.matlab import shapes
from nntoolbox.matlab.classes import isa
from nntoolbox.matlab.conversions import (
    Function,
    along,
    choice,
    class_name,
    doubles,
    flat,
    is_text,
    quietly,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.formatting import mat2str
from nntoolbox.matlab.registry import export

OF_SHAPE: dict[str, Function] = {
    "scalar": shapes.isscalar,
    "vector": shapes.isvector,
    "row": shapes.isrow,
    "column": shapes.iscolumn,
    "2d": shapes.ismatrix,
    "3d": lambda x: shapes.ndims(x) <= 3,
    "square": lambda x: shape_of(x) == (shape_of(x)[0],) * 2,
    "nonempty": lambda x: not shapes.isempty(x),
    "real": lambda x: True,
    "nonsparse": lambda x: True,
}
OF_VALUES: dict[str, Function] = {
    "finite": np.isfinite,
    "nonnan": lambda x: x == x,
    "integer": lambda x: x % 1 == 0,
    "even": lambda x: x % 2 == 0,
    "odd": lambda x: x % 2 == 1,
    "binary": lambda x: (x == 0) | (x == 1),
    "positive": lambda x: ~(x <= 0),
    "nonnegative": lambda x: ~(x < 0),
    "nonzero": lambda x: x != 0,
    "increasing": lambda x: np.diff(x, axis=along(x, None)[1]) > 0,
    "decreasing": lambda x: np.diff(x, axis=along(x, None)[1]) < 0,
}
COMPARISONS = {">": np.greater, ">=": np.greater_equal, "<": np.less, "<=": np.less_equal}
MEASURES: dict[str, Function] = {
    "size": tuple,
    "numel": math.prod,
    "ndims": len,
    "nrows": itemgetter(0),
    "ncols": itemgetter(1),
}


def _has(value: Any, attribute: str, limit: Any) -> bool:
    if attribute in OF_SHAPE:
        return OF_SHAPE[attribute](value)
    if attribute in OF_VALUES:
        return bool(OF_VALUES[attribute](doubles(value)).all())
    if attribute in COMPARISONS:
        return bool(COMPARISONS[attribute](doubles(value), as_number(limit, "A limit")).all())
    found, wanted = flat(MEASURES[attribute](shape_of(value))), flat(limit)
    return found.size == wanted.size and bool(((found == wanted) | np.isnan(wanted)).all())


@export
@quietly
def validateattributes(value: Any, classes: Any, attributes: Any, *names: Any) -> None:
    """Raise an error unless `value` is of one of `classes` and has all `attributes`.

    The second text of `names`, after that of the function, is what the message calls `value`.
    """
    texts = [name for name in names if is_text(name)]
    subject = texts[1] if len(texts) > 1 else "input"
    known = text_rows(classes)
    if known and not any(isa(value, name) for name in known):
        raise TypeError(
            f"Expected {subject} to be of the class {' or '.join(known)}, not {class_name(value)}."
        )
    items = iter(attributes if isinstance(attributes, cell) else text_rows(attributes))
    for item in items:
        attribute = choice(
            "validateattributes", item, *OF_SHAPE, *OF_VALUES, *COMPARISONS, *MEASURES
        )
        limit = next(items, None) if attribute in COMPARISONS or attribute in MEASURES else None
        if not _has(value, attribute, limit):
            wanted = attribute if limit is None else f"{attribute} {mat2str(limit)}"
            raise ValueError(f"Expected {subject} to be {wanted}.")
