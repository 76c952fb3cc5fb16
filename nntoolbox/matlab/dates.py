"""Dates: as numbers of days, as rows of their parts, and as text."""

import contextlib
import re
from datetime import datetime
from typing import Any

import numpy as np

from nntoolbox.language.indexing import Array, as_array
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import (
    UnsupportedError,
    aligned,
    as_text,
    class_name,
    doubles,
    flat,
    is_text,
    text_rows,
)
from nntoolbox.matlab.registry import builtin

UNIX_EPOCH = 719529  # The number of 1 January 1970.
FIELDS = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "dd": "%d"}
FIELDS |= {"HH": "%H", "MM": "%M", "SS": "%S", "FFF": "%f", "AM": "%p", "PM": "%p"}
SHOWN_FIELDS = ("yyyy", "mmm", "mm", "dd", "HH", "MM", "SS")
USUAL_DAYS = ("dd-mmm-yyyy", "mm/dd/yyyy", "mm/dd/yy", "yyyy-mm-dd", "yyyy/mm/dd", "mmm.dd,yyyy")
USUAL_TIMES = ("", " HH:MM:SS", " HH:MM", " HH:MM:SS PM", " HH:MM PM")


def _parts_of(when: datetime) -> list[float]:
    return [*when.timetuple()[:5], when.second + when.microsecond / 1e6]


def _parts(text: str, form: Any) -> list[float]:
    """The year, month, day, hour, minute and second in `text`."""
    forms = [day + time for time in USUAL_TIMES for day in USUAL_DAYS] if form is None else [form]
    for candidate in forms:
        pattern = re.sub("|".join(FIELDS), lambda field: FIELDS[field[0]], candidate)
        with contextlib.suppress(ValueError):
            when = datetime.strptime(
                text.strip(), pattern.replace("%H", "%I") if "%p" in pattern else pattern
            )
            year = when.year if "yy" in candidate else datetime.now().year
            return [year, *_parts_of(when)[1:]]
    raise UnsupportedError(f"The date {text!r} cannot be read. Give its form, as 'yyyy-mm-dd'.")


@builtin
def datenum(first: Any, *others: Any) -> Array:
    """The days since the start of the year 0: of texts, of rows ``[Y M D H MN S]``, or of parts."""
    if class_name(first) in ("char", "string", "cell"):
        if len(others) > 1 or not all(map(is_text, others)):
            raise UnsupportedError("datenum takes a text and perhaps its form, but no pivot year.")
        form = others[0] if others else None
        first, others = np.array([_parts(text, form) for text in text_rows(first)]), ()
    parts = [doubles(part) for part in (first, *others)]
    if not others:
        if parts[0].shape[1:] not in ((3,), (6,)):
            return parts[0]
        parts = np.hsplit(parts[0], parts[0].shape[1])
    if len(parts) not in (3, 6):
        raise ValueError(
            "datenum needs a year, month and day, and perhaps hour, minute and second."
        )
    year, month, day, *time = aligned(*parts)
    months = (year - 1970) * 12 + np.maximum(month, 1) - 1
    starts = np.nan_to_num(months).astype(int).astype("datetime64[M]").astype("datetime64[D]")
    days = np.where(np.isfinite(months), starts.astype(float), np.nan) + UNIX_EPOCH + day - 1
    return days + (time[0] * 3600 + time[1] * 60 + time[2]) / 86400 if time else days


@builtin
def datevec(dates: Any, *form: Any, nargout: int = 1) -> Any:
    """A row ``[Y M D H MN S]`` for each date, or one output for each of those."""
    days = doubles(dates if as_array(dates).dtype.kind in "fiu" else datenum(dates, *form))
    if not np.isfinite(days).all():
        raise UnsupportedError("datevec of NaN or Inf is not supported.")
    moments = np.rint((days - UNIX_EPOCH) * 86400e3).astype(np.int64).astype("datetime64[ms]")
    months, midnights = moments.astype("datetime64[M]"), moments.astype("datetime64[D]")
    year, month = np.divmod(months.astype(int), 12)
    minutes, milliseconds = np.divmod((moments - midnights).astype(int), 60000)
    day = (midnights - months).astype(int) + 1
    parts = (year + 1970, month + 1, day, *np.divmod(minutes, 60), milliseconds / 1000)
    return parts if nargout > 1 else np.column_stack(list(map(flat, parts)))


@builtin(acts=True)
def clock() -> Array:
    """The year, month, day, hour, minute and second."""
    return np.array(_parts_of(datetime.now()))


@builtin(gives=kinds.always(kinds.NUMBER), acts=True)
def now() -> Array:
    """The days since the start of the year 0."""
    return datenum(clock())


@builtin(gives=kinds.always(kinds.NUMBER))
def etime(later: Any, earlier: Any) -> float:
    """The seconds between two readings of `clock`."""
    last, first = flat(later), flat(earlier)
    days = datenum(*last[:3]) - datenum(*first[:3])
    return days * 86400 + (last - first)[3:] @ [3600, 60, 1]


@builtin
def date() -> str:
    """Today, as in 01-Jan-2000."""
    return datestr(clock(), USUAL_DAYS[0])


@builtin
def datestr(moment: Any, form: Any = "dd-mmm-yyyy HH:MM:SS") -> str:
    """The result of `now` or `clock` as text, by default as in 01-Jan-2000 12:00:00."""
    parts = flat(datevec(moment) if flat(moment).size == 1 else moment)
    when = datetime(*parts.astype(int).tolist())

    def spelt(field: re.Match[str]) -> str:
        if field[0] not in SHOWN_FIELDS:
            raise UnsupportedError(f"datestr supports only the fields {', '.join(SHOWN_FIELDS)}.")
        return when.strftime(FIELDS[field[0]])

    return re.sub(r"([A-SU-Za-z])\1*", spelt, as_text(form, "The form given to datestr"))
