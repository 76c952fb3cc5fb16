"""Reading what follows a built-in's data: option words, named values and dimensions."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_counts, as_number
from nntoolbox.language.indexing import Array
from nntoolbox.matlab.conversions import UnsupportedError, along, choice, flat

NAN_WORDS = ("omitnan", "includenan")


def word(name: str, given: Any, *known: str) -> str:
    """Read an option of the function `name`. As in MATLAB, an unambiguous start will do."""
    fitting = [k for k in known if isinstance(given, str) and given and k.startswith(given.lower())]
    return fitting[0] if len(fitting) == 1 else choice(name, given, *known)


def flags(name: str, options: Sequence[Any], count: int, *known: str) -> tuple[list[Any], set[str]]:
    """The `count` options that are not text, with None for each left out; and the words."""
    if not options:
        return [None] * count, set()
    words = {word(name, option, *known) for option in options if isinstance(option, str)}
    others = [option for option in options if not isinstance(option, str)]
    if len(others) > count:
        raise UnsupportedError(f"This form of {name} is not supported.")
    return others + [None] * (count - len(others)), words


def named(name: str, options: Sequence[Any], /, **defaults: Any) -> dict[str, Any]:
    """Read ``'Name', value`` pairs, over `defaults` whose names are in small letters."""
    names = [word(name, option, *defaults) for option in options[::2]]
    if len(options) % 2:
        raise ValueError(f"The option {options[-1]!r} of {name} needs a value.")
    return defaults | dict(zip(names, options[1::2], strict=True))


def leading(options: Sequence[Any], count: int) -> tuple[list[Any], Sequence[Any]]:
    """The `count` options before the first text, with None for each left out; and the rest."""
    end = next((k for k, option in enumerate(options) if isinstance(option, str)), len(options))
    end = min(end, count)
    return [*options[:end], *[None] * (count - end)], options[end:]


def as_whole(value: Any, argument: str) -> int:
    """Read one whole number of either sign."""
    number = as_number(value, argument)
    if not number.is_integer():
        raise ValueError(f"{argument} must be a whole number, not {number:g}.")
    return int(number)


def gathered(array: Array, dim: Any, words: set[str]) -> tuple[Array, int]:
    """The array and the one axis to reduce, for no dimension, one, several or ``'all'``.

    With none named, ``[]`` counts as an empty column, so that its sum is 0.
    """
    if "all" in words or (dim is None and array.shape == (0, 0)):
        return array.reshape(-1, 1, order="F"), 0
    if dim is None or type(dim) is float or flat(dim).size < 2:
        return along(array, dim)
    axes = sorted({number - 1 for number in as_counts(dim, "The dimensions", 1)})
    array, _ = along(array, axes[-1] + 1)
    shape = [1 if axis in axes else length for axis, length in enumerate(array.shape)]
    shape[axes[0]] = math.prod(array.shape[axis] for axis in axes)
    together = np.moveaxis(array, axes, range(axes[0], axes[0] + len(axes)))
    return together.reshape(shape, order="F"), axes[0]
