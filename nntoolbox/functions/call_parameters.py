"""Read the parameters of a processing or division function, however a script passes them."""

from collections.abc import Mapping, Sequence
from typing import Any

from nntoolbox.language.arrays import is_absent
from nntoolbox.language.messages import suggestion
from nntoolbox.language.structs import struct


def read_parameters(
    function: str, defaults: Mapping[str, Any], given: Sequence[Any], named: Mapping[str, Any]
) -> struct:
    """Fill `defaults` from values in order, a struct, pairs of name and value, or keywords."""
    if len(given) == 1 and isinstance(given[0], struct):
        fields = vars(given[0])
        if "xrows" in fields:  # Scripts edit the settings of one call and pass them to the next.
            fields = {name: fields[name] for name in defaults if name in fields}
    elif given and isinstance(given[0], str | dict):
        fields = vars(struct(*given))
    elif len(given) <= len(defaults):
        pairs = zip(defaults, given, strict=False)
        fields = {name: value for name, value in pairs if not is_absent(value)}
    else:
        raise TypeError(
            f"{function} got {len(given)} parameters, but has {', '.join(defaults) or 'none'}."
        )
    for name in [*fields, *named]:
        if name not in defaults:
            hint = suggestion(str(name), defaults) or f" It has {', '.join(defaults) or 'none'}."
            raise ValueError(f"{function} has no parameter {name!r}.{hint}")
    return struct({**defaults, **fields, **named})
