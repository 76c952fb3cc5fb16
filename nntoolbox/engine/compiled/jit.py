"""Compile plain functions with numba, and keep the machine code on disk."""

import contextlib
import functools
import hashlib
import inspect
import sys
import types
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding
from numba.core import cgutils
from numba.core.ccallback import CFunc
from numba.core.registry import cpu_target
from numba.extending import intrinsic, overload, register_jitable

from nntoolbox.engine.loading import uninterrupted
from nntoolbox.language.workers import is_worker

Function = Callable[..., Any]

# Reordering sums would undo the rounding trick in tanh, so only fused multiply-adds are allowed.
OPTIONS = {"error_model": "numpy", "fastmath": {"contract"}}
# For code that allocates nothing. Counting references took as long as a small block's arithmetic.
UNCOUNTED: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}
COMPILED_PACKAGES = "functions", "engine", "training"

_in_use: list[Any] = []  # Machine code must live as long as its address is known.


def callable_from_compiled(module: types.ModuleType, **options: Any) -> None:
    """Let compiled code call the functions of `module` as they are written."""
    for member in vars(module).values():
        if inspect.isfunction(member) and member.__module__ == module.__name__:
            jitable(inspect.unwrap(member), **options)


@functools.cache
def jitable(function: Function, **options: Any) -> Function:
    """Let compiled code call `function` as it is written."""
    return register_jitable(**OPTIONS, **options)(function)


def lean(function: Function) -> Function:
    """`jitable`, for a function that allocates nothing."""
    return jitable(function, **UNCOUNTED)


def body_of(function: Function, **options: Any) -> Callable[[Function], Function]:
    """Make the decorated loop the compiled body of `function`."""

    def register(loop: Function) -> Function:
        choose = functools.wraps(loop)(lambda *types, **named: loop)
        overload(function, jit_options=OPTIONS | options)(choose)
        return loop

    return register


def define(lines: Sequence[str], namespace: dict[str, Any]) -> Function:
    """The function whose source is `lines`. It counts as part of this file, for the cache."""
    scope = {**namespace, "__name__": __name__}
    exec(compile("\n".join(lines), __file__, "exec"), scope)
    function = scope.popitem()[1]
    function.__name__ += "_" + _digest("\n".join(lines).encode())
    return function


class Entry:
    """A function that is compiled for the arguments of its first call. All later must be alike.

    Nothing checks that they are, which spares each call the cost of typing a whole frame.
    """

    def __init__(self, function: Function) -> None:
        options = {"nogil": True, "no_cfunc_wrapper": True, **OPTIONS}
        self._dispatcher = numba.njit(**options)(_versioned(function))
        self._symbol = self._dispatcher.__qualname__
        self._machine_code: Any = None
        _keep_on_disk(self._dispatcher)

    def prepare(self, *args: Any) -> None:
        """Compile it, or load it from the disk."""
        if self._machine_code is None:
            self._machine_code = uninterrupted(lambda: self._compile(tuple(map(type_of, args))))

    def _compile(self, kinds: tuple[Any, ...]) -> Any:
        machine_code = self._dispatcher.compile(kinds)
        result = self._dispatcher.overloads[kinds]
        address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
        binding.add_symbol(self._symbol, address)
        return machine_code

    def __call__(self, *args: Any) -> Any:
        """Call it from Python."""
        if self._machine_code is None:
            self.prepare(*args)
        return self._machine_code(*args)

    def by_name(self) -> Any:
        """For compiled code to call, with a tuple of arguments, once this has been prepared.

        Called in the usual way, it would be optimised all over again inside each caller.
        """

        @intrinsic
        def call(context: Any, arguments: Any) -> Any:
            [own] = self._dispatcher.nopython_signatures

            def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
                given = zip(
                    cgutils.unpack_tuple(builder, args[0]), arguments, own.args, strict=True
                )
                values = [context.cast(builder, *each) for each in given]
                shape = context.call_conv.get_function_type(own.return_type, own.args)
                callee = cgutils.get_or_insert_function(builder.module, shape, self._symbol)
                convention, returns = context.call_conv, own.return_type
                status, result = convention.call_function(
                    builder, callee, returns, own.args, values
                )
                with cgutils.if_unlikely(builder, status.is_error):
                    convention.return_status_propagate(builder, status)
                return result

            return own.return_type(arguments), code

        return call


def compiled_apart(function: Function, signature: Any) -> int:
    """Compile `function` now as a C function, and give its address."""
    shape = signature.args, signature.return_type
    machine_code = CFunc(_versioned(function), shape, {}, OPTIONS)
    _keep_on_disk(machine_code)
    uninterrupted(machine_code.compile)
    _in_use.append(machine_code)
    return machine_code.address


def _versioned(function: Function) -> Function:
    """A copy whose name changes with our sources. numba notices edits to its own file only."""
    named = types.FunctionType(function.__code__, function.__globals__)
    named.__qualname__ = f"{function.__name__}_{_sources_digest()}"
    return named


class _Cache:
    """numba's cache of one function. If that is damaged or cannot be written, it compiles anew."""

    def __init__(self, stored: Any) -> None:
        self._stored, self.cache_path = stored, stored.cache_path

    def load_overload(self, *key: Any) -> Any:
        try:
            found = self._stored.load_overload(*key)
        except Exception:  # Unpickling damaged bytes raises errors of every type.
            found = None
            with contextlib.suppress(OSError):
                self._stored.flush()
        if found is None:
            _announce()
        return found

    def save_overload(self, *entry: Any) -> None:
        with contextlib.suppress(Exception):
            self._stored.save_overload(*entry)


@functools.cache
def _announce() -> None:
    if not is_worker():
        print("Compiling for long jobs. This takes some seconds, once.", file=sys.stderr)


def _keep_on_disk(compiler: Any) -> None:
    with contextlib.suppress(RuntimeError):  # With no folder to write to, each process compiles.
        compiler.enable_caching()
    compiler._cache = _Cache(compiler._cache)


class RecordArray(np.ndarray):
    """Memory for like records, which compiled code reads as an array of them."""

    kind: Any
    owners: Sequence[Any]  # It only borrows their arrays.

    @staticmethod
    def of(records: Sequence[Any]) -> "RecordArray":
        """Room for these records."""
        kind, context = type_of(records[0]), cpu_target.target_context
        size = context.get_abi_sizeof(context.get_data_type(kind))
        table = np.zeros(len(records), f"V{size}").view(RecordArray)
        table.kind, table.owners = kind, records
        return table


def type_of(value: Any) -> Any:
    """The type of `value`, the same whether or not the user's arrays are read-only."""
    if isinstance(value, RecordArray):
        return numba.types.Array(value.kind, 1, "C")
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        return numba.types.Array(numba.from_dtype(value.dtype), value.ndim, "C")
    if isinstance(value, tuple):
        return numba.types.BaseTuple.from_types(list(map(type_of, value)), type(value))
    return numba.typeof(value)


@functools.cache
def _sources_digest() -> str:
    package = Path(__file__).parents[2]
    paths = [path for part in COMPILED_PACKAGES for path in (package / part).rglob("*.py")]
    return _digest(b"".join(path.read_bytes() for path in sorted(paths)))


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]
