"""MATLAB's ``nargout``: give as many outputs as the calling line has targets.

Python does not tell a function how its result will be used, but the caller's bytecode does: in
``[net, tr] = train(..)`` the call is followed by an instruction that unpacks two values.
"""

import dis
import functools
import sys
import weakref
from collections.abc import Callable, Sequence
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple, ParamSpec, Protocol, TypeVar, cast, overload

from nntoolbox.language.arrays import as_count
from nntoolbox.language.messages import warn

Arguments = ParamSpec("Arguments")
First = TypeVar("First", covariant=True)

DISCARDED = -1  # A line that is only the call.
STARRED = -2  # y, *rest = f(..)
RETURNED = -3  # return f(..), or a lambda: the count is that of their own caller.
CALLS = {"CALL", "CALL_KW", "CALL_FUNCTION_EX"}
FUSED = "STORE_FAST_LOAD_FAST"
POPPING = ("STORE_", "POP_", "DELETE_")  # These take values off the stack, and put none back.
IDLE = ("EXTENDED_ARG", "NOP", "NOT_TAKEN", "KW_NAMES")
ENDINGS = ("RETURN_", "RAISE_", "RERAISE", "JUMP_BACKWARD")
FARTHEST = 200  # Instructions between a call and the use of its result.
NAME_LOADS = ("LOAD_NAME", "LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF")


class Call(NamedTuple):
    """A call whose result is unpacked, discarded or returned."""

    targets: int
    callee: tuple[str, ...]  # The parts of its dotted name; empty for any other expression.
    is_global: bool


# By the id of the caller's code, since hashing a code object reads the whole of it.
_calls: dict[int, dict[int, Call]] = {}


class SeveralOutputs(Protocol[Arguments, First]):
    """What type checkers see of a function that `outputs` has decorated."""

    __name__: str

    @overload
    def __call__(
        self, *args: Any, nargout: Literal[2, 3, 4, 5, 6, 7, 8], **kwargs: Any
    ) -> tuple[Any, ...]: ...
    @overload
    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> First: ...
    def __get__(self, instance: Any, owner: Any) -> "SeveralOutputs[..., First]": ...


@overload  # These return a network first, whose properties editors can then complete.
def outputs(
    *names: str, must_use: Literal[True]
) -> Callable[[Callable[Arguments, Sequence[First]]], SeveralOutputs[Arguments, First]]: ...
@overload
def outputs(
    *names: str,
) -> Callable[[Callable[Arguments, Sequence[Any]]], SeveralOutputs[Arguments, Any]]: ...
def outputs(
    *names: str, must_use: bool = False
) -> Callable[[Callable[Arguments, Sequence[Any]]], SeveralOutputs[Arguments, Any]]:
    """Let a function be called for one output or for several, as in MATLAB.

    The function takes a keyword-only ``nargout=1`` and returns a tuple of at least that many
    items. Its caller gets the first item bare or, when unpacking, as many as it has targets.
    An explicit ``nargout=`` overrides the count of targets.

    Parameters
    ----------
    *names : str
        The outputs, in order, for messages.
    must_use : bool
        Warn when the result is discarded.

    Examples
    --------
    >>> @outputs("q", "r")
    ... def divide(a, b, *, nargout=1):
    ...     return divmod(a, b)
    >>> q = divide(7, 2)
    >>> [q, r] = divide(7, 2)
    >>> divide(7, 2), divide(7, 2, nargout=2)
    (3, (3, 1))
    """

    def decorate(function: Callable[..., Sequence[Any]]) -> SeveralOutputs[Arguments, Any]:
        name = function.__name__

        def first(count: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, ...]:
            if count > len(names):
                raise ValueError(
                    f"This line asks for {count} outputs, but there are only {len(names)}: "
                    f"[{', '.join(names)}] = {name}(..)"
                )
            return tuple(function(*args, nargout=count, **kwargs)[:count])

        @functools.wraps(function)
        def wrapper(*args: Any, nargout: Any = None, **kwargs: Any) -> Any:
            if nargout is None:
                targets = count_targets(sys._getframe(1), wrapper)
            elif type(nargout) is int and nargout == 1:
                targets = None
            else:
                count = as_count(nargout, "nargout", 1)
                targets = count if count > 1 else None

            if targets is None:
                return function(*args, **kwargs)[0]
            if targets != DISCARDED:
                return first(len(names) if targets == STARRED else targets, args, kwargs)
            result = function(*args, **kwargs)[0]
            if must_use:
                warn(
                    f"The result of {name} was not kept, and {name} never changes its arguments. "
                    f"Write: {names[0]} = {name}({names[0]}, ..)"
                )
            return result

        vars(wrapper)["output_names"] = names
        return cast(SeveralOutputs[Arguments, Any], wrapper)

    return decorate


def count_targets(caller: FrameType, function: object) -> int | None:
    """How many targets `caller` unpacks from `function`: None if it takes the result whole."""
    call = _call_in(caller)
    if call is None:
        return None
    if call.targets != RETURNED:
        return call.targets if _is_direct(call, caller, function) else None
    # Most returned results are not unpacked, which is the quicker thing to find out.
    outer = caller.f_back
    use = outer and _call_in(outer)
    if not outer or not use or use.targets == DISCARDED:
        return None
    targets = count_targets(outer, caller.f_code)
    if targets in (None, DISCARDED) or caller.f_globals.get("__name__", "").startswith("nntoolbox"):
        return None
    return targets if _is_direct(call, caller, function) else None


def _call_in(frame: FrameType) -> Call | None:
    try:
        return _calls[id(frame.f_code)].get(frame.f_lasti)
    except KeyError:
        code = frame.f_code
        _calls[id(code)] = _find_calls(code)
        weakref.finalize(code, _calls.pop, id(code), None)
        return _call_in(frame)


def _is_direct(call: Call, caller: FrameType, function: object) -> bool:
    """False for ``a, b = list(map(f, xs))``, where the targets are not those of ``f``.

    `function` may also be given by its code.
    """
    if not call.callee:
        return True
    root, *attributes = call.callee
    scopes = [caller.f_globals, caller.f_builtins]
    for scope in scopes if call.is_global else [caller.f_locals, *scopes]:
        if root in scope:
            callee = functools.reduce(getattr, attributes, scope[root])
            while isinstance(callee, functools.partial):
                callee = callee.func
            return any(
                function is each or function is getattr(each, "__code__", None)
                for each in (getattr(callee, "__func__", callee), type(callee).__call__)
            )
    return True


def _find_calls(code: CodeType) -> dict[int, Call]:
    """The calls in `code` whose result is unpacked or discarded, by bytecode offset."""
    program = list(dis.get_instructions(code))
    index_at = {instruction.offset: index for index, instruction in enumerate(program)}
    starting_at: dict[Any, dict[Any, dis.Instruction]] = {}
    calls = {}
    for index, instruction in enumerate(program):
        line, end_line, column, end_column = instruction.positions or (None,) * 4
        # The parts of a callee start where its call starts, and end sooner.
        parts = starting_at.setdefault((line, column), {})
        if instruction.opname in CALLS and (targets := _targets(program, index + 1, index_at)):
            callee = [part for end, part in parts.items() if end != (end_line, end_column)]
            call = Call(targets, *_dotted_name(callee))
            # Python 3.11 reports the last of the cache entries that follow a call.
            calls.update(dict.fromkeys(range(instruction.offset, program[index + 1].offset), call))
        if program[index - 1].opname == FUSED and instruction.opname in ("PUSH_NULL", "LOAD_ATTR"):
            # Python 3.13 merges a load into a store on the same line, and drops its position.
            fused = program[index - 1]
            parts[None] = fused._replace(opname="LOAD_FAST", argval=fused.argval[1])
        if instruction.opname not in ("PUSH_NULL", "EXTENDED_ARG"):
            parts[end_line, end_column] = instruction
    return calls


def _targets(
    program: list[dis.Instruction], index: int, index_at: dict[int, int], depth: int = 0
) -> int | None:
    """What the instructions from `index` on do with a value that lies `depth` below the top."""
    for _ in range(FARTHEST):
        use, index = program[index], index + 1
        name, count = use.opname, use.arg or 0
        if name == "JUMP_FORWARD":
            index = index_at[use.argval]
        elif name == "SWAP":
            depth = {0: count - 1, count - 1: 0}.get(depth, depth)
        elif name == "COPY" and not depth:  # a = b, c = f(..)
            copies = (_targets(program, index, index_at, place) for place in (0, 1))
            return next((n for n in copies if n not in (None, DISCARDED)), None)
        elif name in ("BUILD_TUPLE", "BUILD_LIST") and depth < count:
            if program[index].opname != "UNPACK_SEQUENCE" or program[index].arg != count:
                return None
            depth, index = count - 1 - depth, index + 1  # (a, b), c, d, e = f(..), 1, 2, 3
        elif name in IDLE:
            continue
        elif depth or _only_pushes(use):
            depth += dis.stack_effect(use.opcode, use.arg, jump=False)
            if depth < (0 if name.startswith(POPPING) else 1) or name.startswith(ENDINGS):
                return None
        else:
            return _use(use)
    return None


def _only_pushes(use: dis.Instruction) -> bool:
    if use.opname.startswith("LOAD_"):
        return not use.opname.endswith(("_ATTR", "_METHOD", "_SPECIAL"))
    return use.opname == "PUSH_NULL" or (use.opname.startswith("BUILD_") and not use.arg)


def _use(use: dis.Instruction) -> int | None:
    # A prompt or a notebook shows the result, but keeps it under no name of the user's.
    if use.opname in ("POP_TOP", "PRINT_EXPR") or use.argrepr == "INTRINSIC_PRINT":
        return DISCARDED
    uses = {"UNPACK_SEQUENCE": use.arg, "UNPACK_EX": STARRED, "RETURN_VALUE": RETURNED}
    return uses.get(use.opname)


def _dotted_name(parts: list[dis.Instruction]) -> tuple[tuple[str, ...], bool]:
    """The name that these instructions load, such as ``np.fromiter``, and whether it is global."""
    if (
        parts
        and parts[0].opname.startswith(NAME_LOADS)
        and isinstance(parts[0].argval, str)
        and all(part.opname in ("LOAD_ATTR", "LOAD_METHOD") for part in parts[1:])
    ):
        return tuple(part.argval for part in parts), parts[0].opname == "LOAD_GLOBAL"
    return (), False
