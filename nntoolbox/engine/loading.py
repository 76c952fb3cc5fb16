"""Load numba and let it compile, without ever putting the job at risk."""

import functools
import importlib
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from types import ModuleType
from typing import Any, TypeVar

from nntoolbox.language.messages import warn

Result = TypeVar("Result")
LISTENING = 0.1  # Seconds. On Windows, a wait with no limit does not hear Ctrl-C.


def uninterrupted(work: Callable[[], Result]) -> Result:
    """Wait for `work` on another thread, so that Ctrl-C ends the wait and not the work.

    numba swallows a Ctrl-C that arrives inside LLVM, and elsewhere is left half set up by it.
    """
    if threading.current_thread() is not threading.main_thread():
        return work()
    done: Future[Result] = Future()

    def run() -> None:
        try:
            done.set_result(work())
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=run, name="nntoolbox-compiler").start()
    while not done.done():
        wait([done], LISTENING)
    return done.result()


@functools.cache
def compiled_module(name: str, package: Any = f"{__package__}.compiled") -> ModuleType | None:
    """A module that needs numba, or None if numba cannot work here."""

    def load() -> ModuleType | None:
        import numba

        switched_off = numba.config.DISABLE_JIT
        return None if switched_off else importlib.import_module(f"{package}.{name}")

    try:
        return uninterrupted(load)
    except Exception as error:
        warn(f"numba does not work here, so long jobs run more slowly, on numpy: {error}")
        return None
