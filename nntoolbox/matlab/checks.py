"""Check a function's arguments: for its ``arguments`` block, and for what its port assumes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.language.cells import cell
from nntoolbox.language.indexing import as_array, as_value, is_plain
from nntoolbox.language.messages import dimensions
from nntoolbox.language.structs import struct
from nntoolbox.matlab.conversions import (
    SCALARS,
    UnsupportedError,
    class_name,
    doubles,
    flat,
    is_text,
    like,
    shape_of,
    text_rows,
)
from nntoolbox.matlab.registry import RECORDS, builtin, export, helper
from nntoolbox.matlab.shapes import isempty, isvector
from nntoolbox.model.network import Network

Matrix = float | NDArray[np.float64]  # Real doubles, in at most two dimensions.
helper(Matrix, "Matrix")
helper(struct, "Struct")
helper(cell, "Cell")
CHECKED = {float: "one double", Matrix: "a matrix of doubles", struct: "one struct"}
CHECKED |= {Network: "a network", cell: "a cell", str: "text"}
CONVERTIBLE = ("double", "single", "logical", "char", "string")


def conformed(value: Any, kind: Any, what: str) -> Any:
    """`value` as the `kind` that ported code takes it for. Lists and whole numbers are doubles."""
    if kind is float or kind is Matrix:
        if type(value) is float or (kind is Matrix and is_plain(value)):
            return value
        array = as_array(value)
        if is_plain(array) and (kind is Matrix or array.size == 1):
            return as_value(array)
    elif kind not in CHECKED or isinstance(value, kind):
        return value
    raise UnsupportedError(
        f"This code was ported for {what} to be {CHECKED[kind]}, but it is a "
        f"{dimensions(shape_of(value))} {class_name(value)}. Convert it, as with double(x), or "
        "port the code again together with the script that gives it such a value."
    )


@builtin
def split_options(given: cell, most: Any, names: cell, *, nargout: int = 1) -> Any:
    """The first arguments, and a struct of the ``Name, Value`` pairs after them."""
    known, items = text_rows(names), list(given)

    def meant(word: Any) -> list[str]:
        begun = [
            name
            for name in known
            if is_text(word) and word and name.lower().startswith(word.lower())
        ]
        return [name for name in begun if len(name) == len(word)] or begun

    starts = (k for k in range(len(items)) if (len(items) - k) % 2 == 0 and meant(items[k]))
    count = min(next(starts, len(items)), int(most))
    options = struct()
    if (len(items) - count) % 2:
        raise ValueError("Too many input arguments, or a name has no value.")
    for word, value in zip(items[count::2], items[count + 1 :: 2], strict=True):
        if len(meant(word)) != 1:
            raise ValueError(f"{word!r} is not one of the names: {', '.join(known)}.")
        options[meant(word)[0]] = value
    return cell(items[:count]), options


@builtin
def conform_argument(value: Any, name: str, size: Any, kind: str) -> Any:
    """Convert an argument to the class and the size that it is declared with."""
    if kind and class_name(value) != kind:
        if not (kind in CONVERTIBLE or "int" in kind) or isinstance(value, cell | struct):
            raise TypeError(f"The argument {name} must be a {kind}, not a {class_name(value)}.")
        value = RECORDS[kind].function(value)
    lengths, array = flat(size), as_array(value)
    if not len(lengths):
        return value
    stretched = (
        np.tile(array, np.nan_to_num(lengths, nan=1).astype(int)) if array.size == 1 else array
    )
    turned = array.T if array.ndim == 2 and (1 in array.shape) else array
    no_elements = (
        np.empty(np.nan_to_num(lengths).astype(int), array.dtype) if not array.size else array
    )
    for form in array, stretched, turned, no_elements:
        fits = form.ndim == len(lengths) and (np.isnan(lengths) | (lengths == form.shape)).all()
        if fits and (form.size > 0) == (array.size > 0):
            return like(value, form)
    wanted = "x".join("any" if np.isnan(length) else f"{length:g}" for length in lengths)
    raise ValueError(f"The argument {name} must be {wanted}, not {dimensions(array.shape)}.")


def _require(holds: Any, wording: str) -> None:
    if not np.all(holds):
        raise ValueError(f"The value must be {wording}.")


@export
def mustBePositive(value: Any) -> None:
    """Stop unless every element is above 0."""
    _require(doubles(value) > 0, "positive")


@export
def mustBeNonnegative(value: Any) -> None:
    """Stop unless every element is 0 or more."""
    _require(doubles(value) >= 0, "nonnegative")


@export
def mustBeFinite(value: Any) -> None:
    """Stop at Inf or NaN."""
    _require(np.isfinite(doubles(value)), "finite")


@export
def mustBeInteger(value: Any) -> None:
    """Stop unless every element is a whole number."""
    _require(np.isfinite(doubles(value)) & (doubles(value) == np.floor(doubles(value))), "integer")


@export
def mustBeNumeric(value: Any) -> None:
    """Stop unless the value is numbers."""
    _require(
        type(value) is not bool and (type(value) in SCALARS or as_array(value).dtype.kind in "fiu"),
        "numeric",
    )


@export
def mustBeReal(value: Any) -> None:
    """Stop unless the value is real, as all numbers here are."""
    doubles(value)


@export
def mustBeNonempty(value: Any) -> None:
    """Stop at an empty value."""
    _require(not isempty(value), "not empty")


@export
def mustBeVector(value: Any) -> None:
    """Stop unless the value is a row or a column."""
    _require(isvector(value), "a vector")


@export(also="mustBeTextScalar")
def mustBeText(value: Any) -> None:
    """Stop unless the value is text."""
    _require(is_text(value) or class_name(value) in ("string", "cell"), "text")


@export
def mustBeMember(value: Any, allowed: Any) -> None:
    """Stop unless every element is one of `allowed`."""
    _require(RECORDS["ismember"].function(value, allowed), "one of those allowed")


@export
def mustBeInRange(value: Any, low: Any, high: Any) -> None:
    """Stop unless every element lies from `low` to `high`."""
    _require((doubles(value) >= low) & (doubles(value) <= high), f"from {low:g} to {high:g}")


@export
def mustBeGreaterThan(value: Any, bound: Any) -> None:
    """Stop unless every element is above `bound`."""
    _require(doubles(value) > bound, f"greater than {bound:g}")


@export
def mustBeLessThan(value: Any, bound: Any) -> None:
    """Stop unless every element is below `bound`."""
    _require(doubles(value) < bound, f"less than {bound:g}")
