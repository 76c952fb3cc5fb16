"""Calls: of the script's own functions, of the runtime and of the toolbox."""

import inspect
import keyword
import math
from typing import Any

import nntoolbox
from nntoolbox import matlab
from nntoolbox.functions.unavailable import UNAVAILABLE
from nntoolbox.language.messages import suggestion
from nntoolbox.matlab.registry import RECORDS
from nntoolbox.porting import syntax
from nntoolbox.porting.code import Code
from nntoolbox.porting.expressions import Expressions
from nntoolbox.porting.kinds import Kind, result_of
from nntoolbox.porting.named import with_handles
from nntoolbox.porting.syntax import Expression, RefusalError

HELPERS = {name for name, record in RECORDS.items() if record.is_helper}
CONSTANTS = {
    "pi": "np.pi",
    **dict.fromkeys(["Inf", "inf"], "np.inf"),
    **dict.fromkeys(["NaN", "nan"], "np.nan"),
}
OUT_OF_SCOPE = {
    "Running text as code": "eval evalc evalin assignin inline str2func run",
    "A shell command": "system dos unix",
    "A user interface": "uicontrol uimenu uigetfile uiputfile inputdlg questdlg menu ginput guide "
    "guidata gui_mainfcn keyboard",
    "Simulink": "simulink open_system set_param",
    "A complex number": "i j complex fft ifft",
    "Symbolic mathematics": "sym syms",
}
# These do one thing as a statement and another as a value, so they are told which it is.
TOLD_NARGOUT = ("toc", "hist", "contour", "contourf", "plotyy")
JOINERS = ("cat", "horzcat", "vertcat", "char", "strvcat", "deal", "sprintf", "fprintf", "legend")
NETWORK_METHODS = ("train", "sim", "init", "adapt", "configure", "perform", "revert", "view")
# Functions that read a "string" as they read 'characters'.
TEXT_READERS = ("files", "tables", "graphics", "session", "console", "plots", "factories", "model")


def _imported_as(name: str) -> str:
    return name + "_" * keyword.iskeyword(name)


def library_function(name: str) -> Any:
    """The built-in or toolbox function that MATLAB calls `name`, or None."""
    if name in HELPERS or name == "at":
        return None
    if _imported_as(name) in matlab.__all__:
        return getattr(matlab, _imported_as(name))
    is_there = name in nntoolbox.__all__ and name not in UNAVAILABLE
    return getattr(nntoolbox, name) if is_there else None


def draws(function: Any) -> bool:
    """Whether a function has to do with figures."""
    return bool({"plots", "graphics"} & set(function.__module__.split(".")))


def is_quiet(function: Any) -> bool:
    """Whether a call as a statement shows no result, even without a semicolon."""
    if draws(function) or function.__name__ in ("rng", "tic", "msgbox", "waitbar"):
        return True
    return inspect.signature(function).return_annotation in (None, "None")


def unknown(name: str, variables: list[str]) -> RefusalError:
    """Why a name cannot be ported."""
    if name in UNAVAILABLE:
        return RefusalError(f"{name} is not available. {UNAVAILABLE[name]}")
    for what, names in OUT_OF_SCOPE.items():
        if name in names.split():
            return RefusalError(f"{name}: {what} is not supported.")
    known = [*variables, *nntoolbox.__all__, *(set(matlab.__all__) - HELPERS)]
    return RefusalError(
        f"{name} is not a variable at this line, a supported function, or a file beside the script."
        + suggestion(name, known)
    )


class Calls(Expressions):
    """Translates calls."""

    file: syntax.File

    def call(self, name: str, arguments: list[Expression], count: int) -> list[Code]:
        """A call of the function `name`, once for each of `count` outputs (and at least once)."""
        own = self.own(name, arguments)
        if own:
            return self.own_call(name, own, self.values(arguments), count)
        if name in CONSTANTS and not arguments:
            self.use("np")
            return [Code(CONSTANTS[name], Kind.NUMBER, constant=math.pi if name == "pi" else None)]
        if name in ("true", "false") and not arguments:
            return [Code(name.title(), Kind.TRUTH)]
        if name in ("ans", "nargin", "nargout") and not arguments:
            self.scope.facts.uses.add((self.scope.function, name))
        if name == "exist":
            return [self.existence(arguments)]
        match with_handles(name, arguments):
            case syntax.Index(syntax.Name(function), rest):
                return self.call(function, rest, count)
            case syntax.Lambda() | syntax.Handle() as handle:
                return [self.value(handle)] * max(count, 1)
        if library_function(name) is None:
            self.program.refuse(unknown(name, self.scope.names()))
            self.values([argument for argument in arguments if argument != syntax.Name("end")])
            return [Code(name)] * max(count, 1)
        return self.library_call(name, arguments, count)

    def library_call(self, name: str, arguments: list[Expression], count: int) -> list[Code]:
        """A call of a built-in or of a function of the toolbox."""
        function = library_function(name)
        self.program.draws |= draws(function) and name != "close"
        codes = self.values(arguments, joined=name in JOINERS)
        texts = [self.argument(function, *pair) for pair in zip(arguments, codes, strict=True)]
        several = any(code.is_list for code in codes)
        if not several:
            # An anonymous function may stand for a statement, as @(x) disp(x) does.
            _check_call(name, function, len(codes), 0 if self.captured else count)
        if name in TOLD_NARGOUT and count != 1:
            texts.append(f"nargout={count}")
        if name in ("table", "array2table"):  # These name columns after the variables passed.
            names = [a.name if isinstance(a, syntax.Name) else "" for a in arguments]
            texts.append(f"names={names!r}")
        text = f"{self.use(_imported_as(name))}({', '.join(texts)})"
        given = [Kind.ANY] * 4 if several else [code.kind for code in codes]
        return [Code(text, kind) for kind in result_of(name, given, max(count, 1))]

    def own(
        self, name: str, arguments: list[Expression]
    ) -> tuple[syntax.File, syntax.Function | None] | None:
        """The script's own file or function that a call means. A network's methods come first."""
        first = arguments[0] if arguments and name in NETWORK_METHODS else None
        if isinstance(first, syntax.Name) and self.scope.known(first.name).kind is Kind.NETWORK:
            return None
        return self.program.find(name, self.file)

    def argument(self, function: Any, node: Expression, code: Code) -> str:
        """An argument as the toolbox's manual writes it: matrices and names in Python lists."""
        modules = function.__module__.split(".")
        if isinstance(node, syntax.Text) and node.is_string and set(TEXT_READERS) & set(modules):
            return repr(node.value)
        if "factories" in modules:
            return names_in_a_list(node) or code.brief
        return code.text if function is matlab.cell else code.brief

    def own_call(
        self,
        name: str,
        found: tuple[syntax.File, syntax.Function | None],
        codes: list[Code],
        count: int,
    ) -> list[Code]:
        """A call of a function of the script's own."""
        file, function = found
        if function is None:
            raise RefusalError(f"{name} is the script {file.path.name}, not a function.")
        several = any(code.is_list for code in codes)
        if len(codes) > len(function.parameters) and "varargin" not in function.parameters:
            raise RefusalError(
                f"{name} takes {len(function.parameters)} arguments, not {len(codes)}."
            )
        if count > len(function.outputs) and "varargout" not in function.outputs:
            raise RefusalError(f"{name} has {len(function.outputs)} outputs, not {count}.")
        results = self.program.outputs_of(
            file, function, None if several else [c.kind for c in codes]
        )
        texts = [code.text for code in codes]
        if count > 1 or (count == 0 and (function, "nargout") in self.scope.facts.uses):
            texts.append(f"nargout={count}")
        text = f"{self.program.function_name(function)}({', '.join(texts)})"
        return [Code(text, kind) for kind in (results + [Kind.ANY] * (count + 1))[: max(count, 1)]]

    def handle(self, name: str) -> Code:
        """``@name``."""
        file, function = self.program.find(name, self.file) or (None, None)
        if file and function:
            self.program.outputs_of(file, function, None)
            return Code(self.program.function_name(function), Kind.HANDLE)
        if library_function(name) is None:
            raise unknown(name, [])
        return Code(self.use(_imported_as(name)), Kind.HANDLE)

    def existence(self, arguments: list[Expression]) -> Code:
        """``exist``. Which variables exist is settled while porting, and files when running."""
        codes = self.values(arguments)
        name, where = [*(code.constant for code in codes), "", ""][:2]
        if where in ("file", "dir") or (not where and "." in str(name or "")):
            return Code(f"{self.use('exist')}({', '.join(c.text for c in codes)})", Kind.NUMBER)
        if not (isinstance(name, str) and where in ("var", "")):
            raise RefusalError("Only exist('name', 'var') and exist(file, 'file') are supported.")
        function = self.scope.function
        if function and name in function.parameters:
            self.scope.facts.uses.add((function, "fewer"))
            return Code(f"float({self.spelling(name)} is not None)", Kind.NUMBER)
        known = self.scope.known(name)
        made_early = any(needed == name for _, needed in self.scope.facts.needed)
        if name in self.scope and (made_early or not known.certain):
            raise RefusalError(f"Whether {name} exists here is not certain. Set it to [] first.")
        if not where and (self.program.find(name, self.file) or library_function(name)):
            raise RefusalError(f"{name} is also a function. Write exist('{name}', 'var').")
        return Code(str(int(name in self.scope)), Kind.SMALL)


def names_in_a_list(node: Expression) -> str:
    """``['tansig', 'purelin']`` if `node` is a row of names in braces, and otherwise ''."""
    if not (isinstance(node, syntax.Rows) and node.braces and len(node.rows) == 1):
        return ""
    names = [item.value for item in node.rows[0] if isinstance(item, syntax.Text)]
    return repr(names) if len(names) == len(node.rows[0]) else ""


def _takes(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True


def _check_call(name: str, function: Any, given: int, count: int) -> None:
    signature = inspect.signature(function)
    if not (
        _takes(signature, given)
        or (name in RECORDS and RECORDS[name].takes_axes and _takes(signature, given - 1))
    ):
        raise RefusalError(f"{name} with {given} arguments is not supported.")
    if count > 1 and "nargout" not in signature.parameters:
        raise RefusalError(f"{name} with {count} outputs is not supported.")
    if count and signature.return_annotation in (None, "None"):
        raise RefusalError(f"A result from {name} is not supported.")
