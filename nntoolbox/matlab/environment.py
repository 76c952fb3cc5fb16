"""Time, the keyboard, and commands that have nothing to do here."""

import datetime
import inspect
import itertools
import re
import sys
import time
from typing import Any

import numpy as np

from nntoolbox.files.text import decode
from nntoolbox.functions.unavailable import UNAVAILABLE
from nntoolbox.language.arrays import as_number
from nntoolbox.language.indexing import Array
from nntoolbox.language.messages import warn
from nntoolbox.language.structs import struct
from nntoolbox.language.values import UnsupportedError, as_text, choice, flat, text_rows
from nntoolbox.matlab import kinds, session
from nntoolbox.matlab.formatting import formatted
from nntoolbox.matlab.graphics.figures import drawnow, serve_windows
from nntoolbox.matlab.library import library
from nntoolbox.matlab.registry import builtin, export
from nntoolbox.matlab.strings import str2num

YEAR_ONE = 367  # The number of 1 January of the year 1.
DATE_FIELDS = {"yyyy": "Y", "mmm": "b", "mm": "m", "dd": "d", "HH": "H", "MM": "M", "SS": "S"}
IDLE = (
    "clc home echo web which ver more beep sound pack pkg rehash dbstop "
    "commandwindow nntraintool zoom pan rotate3d hidden light lighting camlight material whitebg "
    "colordef opengl refresh movegui datacursormode uiwait matlabpool"
)
LEFT_OUT = (
    "diary gtext linkaxes pbaspect datetick refline gensim nntool nnstart nftool nprtool nctool "
    "ntstool"
)


def _idle(name: str) -> None:
    def do_nothing(*arguments: Any) -> None:
        pass

    do_nothing.__name__ = name
    do_nothing.__doc__ = f"MATLAB's ``{name}``, which changes no result and does nothing here."
    export(do_nothing)


def _left_out(name: str) -> None:
    def say_so(*arguments: Any) -> None:
        reason = UNAVAILABLE.get(name, "It changes no variable.")
        warn(f"{name} has no counterpart here, and the script goes on without it. {reason}")

    say_so.__name__, say_so.__doc__ = name, f"MATLAB's ``{name}``, which only warns here."
    export(say_so)


for _name in IDLE.split():
    _idle(_name)
for _name in LEFT_OUT.split():
    _left_out(_name)


@export
def help_(name: Any = "") -> None:
    """Print what a function does: ``help newff``. For a file, that is its first comment."""
    finder, record = session.current().finder, library(as_text(name))
    if finder and (path := finder.folders.file(name, None)) and path.suffix != ".mlx":
        lines = (line.strip() for line in decode(path, finder.encoding).text.splitlines())
        first = itertools.dropwhile(lambda line: not line.startswith("%"), lines)
        comment = itertools.takewhile(lambda line: line.startswith("%"), first)
        print(*(line.lstrip("%") for line in comment), sep="\n")
    elif record:
        print(inspect.getdoc(record.function) or f"MATLAB's {name}.")
    else:
        print(f"There is no help for {name}." if name else "Name a function, as in: help newff")


export(help_, "doc")


@builtin(acts=True, is_quiet=True)
def tic() -> float:
    """Start the stopwatch."""
    started = session.current().stopwatch = time.perf_counter()
    return started


@export(acts=True, gives=kinds.always(kinds.NUMBER))
def toc(start: Any = None, *, nargout: int = 1) -> Any:
    """The seconds since `tic`. With ``nargout=0`` they are printed."""
    start = session.current().stopwatch if start is None else start
    if start is None:
        raise ValueError("Call tic before toc.")
    seconds = time.perf_counter() - start
    return seconds if nargout else print(f"Elapsed time is {seconds:.6f} seconds.")


@builtin(gives=kinds.always(kinds.NUMBER), acts=True)
def cputime() -> float:
    """The processor time used, in seconds."""
    return time.process_time()


@builtin(acts=True)
def clock() -> Array:
    """The year, month, day, hour, minute and second."""
    now = datetime.datetime.now()
    return np.array([*now.timetuple()[:5], now.second + now.microsecond / 1e6])


@builtin(gives=kinds.always(kinds.NUMBER))
def etime(later: Any, earlier: Any) -> float:
    """The seconds between two readings of `clock`."""
    last, first = (datetime.datetime(*map(int, flat(t)[:5])) for t in (later, earlier))  # type: ignore[arg-type]
    return (last - first).total_seconds() + flat(later)[5] - flat(earlier)[5]


@export
def pause(seconds: Any = None) -> None:
    """Wait for some seconds or for Enter, with the figures shown. Without a terminal, go on."""
    if isinstance(seconds, str):
        session.current().pauses = choice("pause", seconds, "on", "off") == "on"
    elif session.current().pauses and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        if seconds is None:
            drawnow()
            input("Press Enter to go on.")
        else:
            end = time.monotonic() + as_number(seconds, "The length of a pause")
            serve_windows(lambda: time.monotonic() > end)
            time.sleep(max(end - time.monotonic(), 0))


@export(is_quiet=True)
def msgbox(text: Any, *options: Any) -> Any:
    """Print the message. There is no window, so its handle is ``[]``."""
    print(*text_rows(text), sep="\n")
    return waitbar()


@export(is_quiet=True)
def waitbar(*arguments: Any) -> Any:
    """Show nothing. There is no window, so its handle is ``[]``."""
    return np.empty((0, 0))


@export(is_quiet=True)
def gcp(*options: Any) -> struct:
    """A pool of one worker, since ``parfor`` runs as ``for`` here."""
    return struct(NumWorkers=1.0)


export(gcp, "parpool", is_quiet=True)


@export(gives=kinds.always(kinds.TRUTH))
def ispc() -> bool:
    """Whether this is Windows."""
    return sys.platform == "win32"


@builtin(acts=True)
def input_(prompt: Any, form: Any = None) -> Any:
    """Read numbers or a quoted text from the keyboard; with ``'s'``, any text."""
    try:
        typed = input(formatted(as_text(prompt).replace("%", "%%"), ()))
    except EOFError:
        raise ValueError("The script asks for input, but there is none to read.") from None
    if form is not None:
        choice("input", form, "s")
        return typed
    quoted = re.fullmatch(r"\s*'(.*)'\s*", typed)
    return quoted[1] if quoted else str2num(typed)


@export(gives=kinds.always(kinds.NUMBER._replace(low=np.pi, high=np.pi)))
def pi() -> float:
    """3.14159..."""
    return np.pi


@builtin
def date() -> str:
    """Today, as in 01-Jan-2000."""
    return f"{datetime.date.today():%d-%b-%Y}"


@builtin(gives=kinds.always(kinds.NUMBER), acts=True)
def now() -> float:
    """The days since the start of the year 0."""
    return (datetime.datetime.now() - datetime.datetime.min) / datetime.timedelta(1) + YEAR_ONE


@builtin
def datestr(moment: Any, form: Any = "dd-mmm-yyyy HH:MM:SS") -> str:
    """The result of `now` or `clock` as text, by default as in 01-Jan-2000 12:00:00."""
    parts = flat(moment)
    if len(parts) == 1:
        when = datetime.datetime.min + datetime.timedelta(parts[0] - YEAR_ONE)
    else:
        when = datetime.datetime(*parts.astype(int).tolist())

    def spelt(field: re.Match[str]) -> str:
        if field[0] not in DATE_FIELDS:
            raise UnsupportedError(f"datestr supports only the fields {', '.join(DATE_FIELDS)}.")
        return when.strftime(f"%{DATE_FIELDS[field[0]]}")

    return re.sub(r"([A-SU-Za-z])\1*", spelt, as_text(form, "The form given to datestr"))
