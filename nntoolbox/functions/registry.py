"""Find a function by the name that a network holds."""

from typing import Any, TypeVar

from nntoolbox.language.arrays import reject_set
from nntoolbox.language.messages import suggestion

Entry = TypeVar("Entry")


class Registry(dict[str, Entry]):
    """The functions of one kind, by name. An unknown name is an error that lists the known ones."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __missing__(self, name: str) -> Entry:
        raise ValueError(
            f"There is no {self.kind} named {name!r}.{suggestion(name, self)}\n"
            f"Choose from: {', '.join(sorted(self))}."
        )

    def name_of(self, value: Any, argument: str) -> str:
        """Check a name, or a registered function given in its place, and return the name."""
        reject_set(value, argument)
        name = getattr(value, "__name__", value)
        if not isinstance(name, str):
            raise TypeError(
                f"{argument} must name a {self.kind}, such as {next(iter(self))!r}, "
                f"but it is of type {type(value).__name__}."
            )
        self[name]  # Raises if the name is unknown.
        return name
