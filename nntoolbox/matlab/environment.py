"""The world around a script: time, the keyboard, help and message boxes."""

import inspect
import itertools
import re
import sys
import time
from typing import Any

import numpy as np

from nntoolbox.files.text import decode
from nntoolbox.language.arrays import as_number
from nntoolbox.language.structs import struct
from nntoolbox.matlab import kinds, session
from nntoolbox.matlab.conversions import as_text, choice, text_rows
from nntoolbox.matlab.formatting import formatted
from nntoolbox.matlab.graphics.figures import drawnow, serve_windows
from nntoolbox.matlab.library import library
from nntoolbox.matlab.registry import builtin, export
from nntoolbox.matlab.strings import str2num


@export(also="doc")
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


@export(is_quiet=True, also="parpool")
def gcp(*options: Any) -> struct:
    """A pool of one worker, since ``parfor`` runs as ``for`` here."""
    return struct(NumWorkers=1.0)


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
