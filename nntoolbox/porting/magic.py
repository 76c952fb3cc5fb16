"""``%%matlab``: cells of MATLAB that share the variables of an IPython notebook."""

import contextlib
import inspect
import numbers
import re
from typing import Any

import numpy as np

from nntoolbox.matlab.conversions import is_graphics, is_pandas
from nntoolbox.matlab.graphics.shelf import Shelf
from nntoolbox.porting.failures import ScriptError
from nntoolbox.porting.workspace import Workspace

PLAIN = (numbers.Real, np.generic, np.ndarray, str, list, tuple, range, dict)


def is_shared(value: Any) -> bool:
    """Data are, and the notebook's own functions. Modules and what they define are not."""
    if inspect.isfunction(value):
        return value.__module__ == "__main__"
    is_ours = type(value).__module__.startswith("nntoolbox.") and not inspect.isclass(value)
    return isinstance(value, PLAIN) or is_ours or is_pandas(value) or is_graphics(value)


def register(shell: Any) -> None:
    """Give an IPython shell the cell magic, with one session for all its cells."""
    ws, shelf = Workspace(), Shelf()

    def matlab(line: str, cell: str) -> None:
        """Run the cell as MATLAB. It reads and sets the notebook's variables."""
        if line.strip():
            raise ValueError("%%matlab takes no options. Start the code on the next line.")
        names, words = shell.user_ns, set(re.findall(r"[A-Za-z]\w*", cell, re.ASCII))
        # Only what the cell can reach is copied, since a notebook may hold much else.
        for name in list(names) if ws.reaches_by_name(words) else words & names.keys():
            if name not in shell.user_ns_hidden and is_shared(names[name]):
                with contextlib.suppress(TypeError, ValueError):  # Such as a list of models.
                    ws[name] = names[name]
        try:
            with ws.watched() as changes, ws.session.active(), shelf.opened():
                ws.eval(cell)
        except ScriptError as error:
            lines = str(error).splitlines()
            vars(error)["_render_traceback_"] = lambda: lines  # IPython then shows no Python.
            raise
        finally:
            for name, value in changes.items():
                names.pop(name, None)
                names.update({} if value is None else {name: value})

    shell.register_magic_function(matlab, "cell")
