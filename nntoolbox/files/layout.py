"""What a user may tell any reader of tables about a file, where its contents leave doubt."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from nntoolbox.language.arrays import as_count, given_or, is_absent

Reader = TypeVar("Reader", bound=Callable[..., Any])

NAME_HEADINGS = (
    "Say how many lines come before the data, as in headerlines=1, or 'HeaderLines', 1 in a "
    "script, or --headerlines 1."
)


class Layout(NamedTuple):
    """Each is found in the file unless it is given."""

    delimiter: str = ""
    headerlines: int | None = None
    encoding: str | None = None

    @staticmethod
    def read(delimiter: Any = None, headerlines: Any = None, encoding: Any = None) -> "Layout":
        """Check a user's arguments."""
        count = None if is_absent(headerlines) else as_count(headerlines, "headerlines")
        return Layout(as_delimiter(delimiter), count, given_or(encoding, None))


def as_delimiter(value: Any) -> str:
    """Read a delimiter, or '' for one to be found in the file."""
    if is_absent(value):
        return ""
    delimiter = value.replace("\\t", "\t") if isinstance(value, str) else ""
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise ValueError(
            f"The delimiter must be one character, such as ',' or '\\t', not {value!r}."
        )
    return delimiter


def split_pairs(arguments: Sequence[Any], names: Sequence[str]) -> tuple[list[Any], dict[str, Any]]:
    """Take MATLAB's trailing ``'Name', value`` pairs off `arguments`, for these `names`."""
    rest, pairs = list(arguments), {}
    while len(rest) > 1 and isinstance(rest[-2], str):
        if (name := rest[-2].lower().removeprefix("num")) not in names:  # Also 'NumHeaderLines'.
            break
        pairs[name] = rest.pop()
        rest.pop()
    return rest, pairs


def takes_pairs(reader: Reader) -> Reader:
    """Let a script, which has no keywords, write ``'HeaderLines', 1`` for ``headerlines=1``."""
    names = set(inspect.signature(reader).parameters) & {*Layout._fields, "sheet", "range"}

    @functools.wraps(reader)
    def read(filename: Any, *arguments: Any, **keywords: Any) -> Any:
        rest, pairs = split_pairs(arguments, list(names))
        return reader(filename, *rest, **pairs, **keywords)

    return cast(Reader, read)
