"""What a user may tell any reader of tables about a file, where its contents leave doubt."""

from typing import Any, NamedTuple

from nntoolbox.language.arrays import as_count, given_or, is_absent
from nntoolbox.language.pairs import pairs_for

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


takes_pairs = pairs_for(*Layout._fields, "sheet", "range")
