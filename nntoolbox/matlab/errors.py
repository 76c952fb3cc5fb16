"""Errors and warnings as a script sees them.

Three things can go wrong. The script calls `error`. It makes a mistake that MATLAB would refuse
too, which our code then says in a ``raise`` of its own. Or it meets one of our gaps: an
`UnsupportedError`, or anything that numpy or Python raised by itself. A script's ``try`` catches
the first two, and never the third, since MATLAB would have gone on there.
"""

import dis
import re
from collections.abc import Iterable
from types import TracebackType
from typing import Any

from nntoolbox.language import arrays
from nntoolbox.language.messages import misfit, suggestion, warn
from nntoolbox.language.structs import struct
from nntoolbox.matlab import session
from nntoolbox.matlab.conversions import UnsupportedError, as_text, column_of, no_structs
from nntoolbox.matlab.formatting import formatted
from nntoolbox.matlab.library import known_names, library
from nntoolbox.matlab.operators import holds
from nntoolbox.matlab.registry import builtin, export, helper
from nntoolbox.unavailable import UNAVAILABLE

IDENTIFIER = re.compile(r"[\w-]+(:[\w-]+)+")
SOURCE = "@source"  # In the globals of code that `run` has compiled: the file that it came from.
UNDEFINED = "MATLAB:UndefinedFunction"
# MATLAB's identifiers, as recalled, by words of our own messages.
IDENTIFIERS = {
    "past the end": "MATLAB:badsubscript",
    "not an index": "MATLAB:badsubscript",
    "has no field": "MATLAB:nonExistentField",
    "matrix operator": "MATLAB:innerdim",
    "do not agree": "MATLAB:sizeDimensionsMustMatch",
    "cannot be joined": "MATLAB:catenate:dimensionMismatch",
    "value assigned is": "MATLAB:subsassigndimmismatch",
    "has not been set": UNDEFINED,
    "Too many input": "MATLAB:TooManyInputs",
    "Too many output": "MATLAB:TooManyOutputs",
    "Not enough input": "MATLAB:minrhs",
    "has not set its output": "MATLAB:unassignedOutputs",
    "There is no file": "MATLAB:load:couldNotReadFile",
}
# Patterns of names, and why they are missing.
OUT_OF_SCOPE = {
    "system|dos|unix": "A shell command is not supported.",
    "ui[a-z]+|(input|quest|list)dlg|menu|ginput|gui(de|data|_mainfcn)": "A user interface is not "
    "supported.",
    "simulink|(open|load|close)_system|[sg]et_param": "Simulink is not supported.",
    "containers|inputParser|datetime|matlab|java": "This class of MATLAB's is not supported.",
    "complex|i?fft[2n]?": "Complex numbers are not supported.",
    "syms?|dsolve": "Symbolic mathematics is not supported. In Python, use sympy.",
    "fit[cr](svm|tree|knn|nb|discr|ensemble|ecoc|linear|gp|net|auto|kernel)|fit(g?lm|ensemble)"
    "|TreeBagger|svm[a-z]+|evalclusters|nnmf|template[A-Z][A-Za-z]+": "Other toolboxes' models are "
    "not supported. Use scikit-learn.",
    "bayesopt|optimizableVariable": "Bayesian optimisation is not supported. Use optuna.",
    "[a-z]+fis[123]?|addmf": "Fuzzy systems are not supported. Use scikit-fuzzy.",
    "trainNetwork|trainingOptions|dlnetwork|[a-z][A-Za-z0-9]*Layer": "Deep learning is not "
    "supported. Use PyTorch.",
}


class MException(struct):
    """What ``catch`` gives: an `identifier`, a `message` and a `stack`."""

    matlab_class = "MException"


class MatlabError(RuntimeError):
    """An error with one of MATLAB's identifiers, or with none."""

    def __init__(self, message: str, identifier: str = "") -> None:
        super().__init__(message)
        self.identifier = identifier


def undefined(name: str, *, is_call: bool, variables: Iterable[str] = ()) -> Exception:
    """Why `name` means nothing. A call of a name that could be MATLAB's counts as our gap."""
    if name in UNAVAILABLE:
        return UnsupportedError(f"{name} is not available. {UNAVAILABLE[name]}")
    if name in ("i", "j") and not is_call:
        return UnsupportedError(f"{name} has not been set, and complex numbers are not supported.")
    for pattern, cause in OUT_OF_SCOPE.items():
        if re.fullmatch(pattern, name) and (is_call or name.islower()):
            return UnsupportedError(f"{name}: {cause}")
    message = f"{name} is not a variable at this line, a supported function, or a file on the path."
    message += suggestion(name, [*variables, *known_names()])
    is_users = not is_call or "_" in name  # MATLAB's own names have no underscore.
    return MatlabError(message, UNDEFINED) if is_users else UnsupportedError(message)


@helper
def unsupported(cause: str) -> Any:
    """Stand for something that could not be ported."""
    raise UnsupportedError(cause)


def explained(failure: BaseException) -> Exception:
    """`failure` in a MATLAB user's words: a `MatlabError`, or an `UnsupportedError` for our gap."""
    if isinstance(failure, MatlabError | UnsupportedError):
        return failure
    steps = list(_steps(failure.__traceback__))
    text = str(failure)
    if isinstance(failure, NotImplementedError):
        return UnsupportedError(text)
    if isinstance(failure, RecursionError):
        return MatlabError("Calls are nested too deeply. Does a function or script call itself?")
    last = max((k for k, step in enumerate(steps) if _is_script(step)), default=-1)
    inside = steps[last + 1 :]
    is_call = inside and inside[-1].tb_frame.f_code.co_name in ("invoke", "__call__")
    if (not inside or is_call) and (plain := _from_plain_python(failure)):
        text = plain
    elif isinstance(failure, MemoryError) and not (inside and _is_raised(inside[-1])):
        text = "Out of memory."
    elif not (isinstance(failure, OSError) or (inside and _is_raised(inside[-1]))):
        name = next(filter(None, map(_called, inside)), "")
        what = f"{name} cannot take these arguments" if name else "These values cannot be used so"
        return UnsupportedError(f"{what} here. Check their classes and sizes.")
    elif isinstance(failure, TypeError) and inside[-1].tb_frame.f_globals is vars(arrays):
        return UnsupportedError(text)  # Most likely an option that we do not have.
    identifier = next((name for words, name in IDENTIFIERS.items() if words in text), None)
    return MatlabError(text, identifier or "MATLAB:invalidInput")


def _steps(step: TracebackType | None) -> Iterable[TracebackType]:
    while step:
        yield step
        step = step.tb_next


def _is_ours(step: TracebackType) -> bool:
    return step.tb_frame.f_globals.get("__name__", "").startswith("nntoolbox.")


def _is_script(step: TracebackType) -> bool:
    """Whether a frame runs translated code: that of `run`, or of a file that imports from here."""
    names = step.tb_frame.f_globals
    return SOURCE in names or (names.get("caught") is caught and not _is_ours(step))


def _is_raised(step: TracebackType) -> bool:
    instruction = dis.opname[step.tb_frame.f_code.co_code[step.tb_lasti]]
    return _is_ours(step) and instruction == "RAISE_VARARGS"


def _from_plain_python(failure: BaseException) -> str:
    """What plain Python in translated code raises where MATLAB would fail too."""
    text = str(failure)
    if isinstance(failure, NameError) and (name := re.search(r"'\W*(\w+?)_*'", text)):
        return f"The variable {name[1]} has not been set."
    if shapes := re.search(r"shapes \((.*?)\) (?:and )?\((.*?)\)", text):
        a, b = (re.sub(r"^(\d+),$", r"1,\1", shape).replace(",", "x") for shape in shapes.groups())
        return (
            misfit(a, b, "*") if "not aligned" in text else f"The sizes {a} and {b} do not agree."
        )
    if isinstance(failure, TypeError) and "positional argument" in text:
        return "Not enough input arguments." if "missing" in text else "Too many input arguments."
    return ""


def _called(step: TracebackType) -> str:
    """The name of the library function that runs in this frame, if one does."""
    frame = step.tb_frame
    for name in frame.f_code.co_name.removesuffix("_"), frame.f_locals.get("name"):
        if isinstance(name, str) and library(name):
            return name
    return ""


@helper
def caught(failure: Exception) -> MException:
    """The error that ``catch`` sees. One that MATLAB would not have raised is raised again."""
    seen = explained(failure)
    if not isinstance(seen, MatlabError):
        raise failure
    scripts = [step for step in _steps(failure.__traceback__) if _is_script(step)]
    frames = [
        struct(file=code.co_filename, name=code.co_name, line=float(step.tb_lineno))
        for step in scripts[::-1]
        for code in [step.tb_frame.f_code]
    ]
    stack = frames[0] if len(frames) == 1 else column_of(frames)
    error = MException(identifier=seen.identifier, message=str(seen), stack=stack)
    session.current().last_error = error
    return error


def _message(first: Any, arguments: tuple[Any, ...]) -> tuple[str, str]:
    """The identifier, if any, and the text. One argument alone is not a format."""
    if isinstance(first, struct):
        return vars(first).get("identifier", ""), vars(first).get("message", "")
    if arguments and IDENTIFIER.fullmatch(as_text(first)):
        return str(first), formatted(as_text(arguments[0]), arguments[1:])
    return "", formatted(as_text(first), arguments) if arguments else str(as_text(first))


@export
def error(message: Any, *arguments: Any) -> None:
    """Stop with a message, unless the message is empty."""
    identifier, text = _message(message, arguments)
    if text or identifier:
        raise MatlabError(text, identifier)


@export
def assert_(condition: Any, *message: Any) -> None:
    """Stop unless `condition` holds."""
    if not holds(condition):
        error(*(message or ["MATLAB:assertion:failed", "Assertion failed."]))


def new_exception(identifier: Any, template: Any, *arguments: Any) -> MException:
    """An error for `throw`."""
    if not IDENTIFIER.fullmatch(as_text(identifier)):
        raise ValueError(f"An identifier has the form 'component:mnemonic', not {identifier!r}.")
    message = formatted(as_text(template), arguments)
    stack = no_structs(["file", "name", "line"], (0, 1))
    return MException(identifier=str(identifier), message=message, stack=stack)


export(new_exception, "MException")


@export(also="rethrow throwAsCaller")
def throw(failure: struct) -> None:
    """Raise an `MException`, or one that was caught."""
    raise MatlabError(failure.message, vars(failure).get("identifier", ""))


@export
def getReport(failure: struct, *options: Any) -> str:
    """The message of an error."""
    return failure.message


@builtin(acts=True)
def lasterr(*, nargout: int = 1) -> Any:
    """The message and the identifier of the error that was last caught."""
    last = session.current().last_error
    return (last.message, last.identifier) if last else ("", "")


@export(acts=True, is_quiet=True)
def warning(message: Any, *arguments: Any) -> Any:
    """Give a warning, or switch one or all of the script's own ``'off'`` or ``'on'``.

    Switching gives the earlier state, which can be passed back.
    """
    now = session.current()
    before = struct(identifier="all", state="off" if "all" in now.silenced else "on")
    if isinstance(message, struct) and "state" in message:
        message, arguments = message.state, (message.identifier,)
    if isinstance(message, str) and message in ("off", "on"):
        which = as_text(arguments[0]) if arguments else "all"
        if message == "off":
            now.silenced.add(which)
        else:
            now.silenced -= {*now.silenced} if which == "all" else {which}
    else:
        identifier, text = _message(message, arguments)
        now.last_warning = text, identifier
        if text and not now.silenced & {"all", identifier}:
            warn(text)
    return before


@builtin(acts=True)
def lastwarn(*cleared: Any, nargout: int = 1) -> Any:
    """The message and the identifier of the last warning. An argument replaces them."""
    before = session.current().last_warning
    if cleared:
        session.current().last_warning = cleared[0], (*cleared, "")[1]
    return before


@builtin
def message(identifier: Any, *details: Any) -> str:
    """The name of one of MATLAB's own messages, whose text we do not have."""
    return as_text(identifier)


@builtin
def nargchk(least: Any, most: Any, count: Any, form: Any = None) -> str:
    """A message for `error` if `count` is not between the two, and otherwise ''."""
    if count < least:
        return "Not enough input arguments."
    return "Too many input arguments." if count > most else ""
