"""Ctrl-C keeps the work done so far."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any


@contextlib.contextmanager
def keeping_work(**results: Callable[[], Any]) -> Iterator[dict[str, Callable[[], Any]]]:
    """Attach each of these results to a `KeyboardInterrupt`, with a note on how to get them.

    The caller updates the dict that it is given as its work gets further.
    """
    try:
        yield results
    except KeyboardInterrupt as interrupt:
        vars(interrupt).update({name: result() for name, result in results.items()})
        interrupt.add_note(
            "The work so far is kept. At a prompt: import sys; net = sys.last_value.net\n"
            "In a script: except KeyboardInterrupt as stop: "
            + "; ".join(f"{name} = stop.{name}" for name in results)
        )
        raise
