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
from numba.core.ccallback import CFunc
from numba.extending import overload, register_jitable

from nntoolbox.engine.loading import uninterrupted
from nntoolbox.language.workers import is_worker

Function = Callable[..., Any]

# Reordering sums would undo the rounding trick in tanh, so only fused multiply-adds are allowed.
OPTIONS = {"error_model": "numpy", "fastmath": {"contract"}}


def callable_from_compiled(module: types.ModuleType) -> None:
    """Let compiled code call the functions of `module` as they are written."""
    for member in vars(module).values():
        if inspect.isfunction(member) and member.__module__ == module.__name__:
            jitable(inspect.unwrap(member))


@functools.cache
def jitable(function: Function) -> Function:
    """Let compiled code call `function` as it is written."""
    return register_jitable(**OPTIONS)(function)


def body_of(function: Function, **options: Any) -> Callable[[Function], Function]:
    """Make the decorated loop the compiled body of `function`."""

    def register(loop: Function) -> Function:
        choose = functools.wraps(loop)(lambda *types: loop)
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


def entry(function: Function) -> Function:
    """Compile `function` for the arguments of its first call. All later calls must be alike.

    Nothing checks that they are, which spares each call the cost of typing a whole frame.
    """
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(_versioned(function))
    _keep_on_disk(dispatcher)
    machine_code = None

    def call(*args: Any) -> Any:
        nonlocal machine_code
        if machine_code is None:
            machine_code = uninterrupted(lambda: dispatcher.compile(tuple(map(_type_of, args))))
        return machine_code(*args)

    return call


def compiled_apart(function: Function, signature: Any) -> Any:
    """Compile `function` now, as a C function that compiled code calls by name.

    numba optimises a callee again inside each of its callers, which takes seconds for a large one.
    """
    named = _versioned(function)
    machine_code = CFunc(named, (signature.args, signature.return_type), {}, OPTIONS)
    _keep_on_disk(machine_code)
    machine_code.compile()
    binding.add_symbol(named.__qualname__, machine_code.address)
    external = numba.types.ExternalFunction(named.__qualname__, signature)
    external.machine_code = machine_code  # It must live as long as its callers.
    return external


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


def _type_of(value: Any) -> Any:
    """The type of `value`, the same whether or not the user's arrays are read-only."""
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous
        return numba.types.Array(numba.from_dtype(value.dtype), value.ndim, "C")
    if isinstance(value, tuple):
        return numba.types.BaseTuple.from_types(list(map(_type_of, value)), type(value))
    return numba.typeof(value)


@functools.cache
def _sources_digest() -> str:
    package = Path(__file__).parents[2]
    paths = [*package.glob("engine/**/*.py"), *package.glob("functions/*.py")]
    return _digest(b"".join(path.read_bytes() for path in sorted(paths)))


def _digest(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:16]
