"""The built-in transfer functions and losses, by number, so that one compilation serves all."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from numba import carray, types

import nntoolbox.engine.compiled.arithmetic  # noqa: F401  (It has the body of tanh.)
from nntoolbox.engine.compiled.jit import (
    Function,
    callable_from_compiled,
    compiled_apart,
    define,
    jitable,
)
from nntoolbox.functions import performance
from nntoolbox.functions.transfer import TRANSFERS

COMPILED_TRANSFERS = [t for t in TRANSFERS.values() if t.built_in and t.name != "compet"]
callable_from_compiled(performance)


def _by_number(head: str, formulas: Sequence[Function], case: Callable[[int], Any]) -> Function:
    """A function that runs the lines of `case` k, where f{k} is formula k, if `number` is k."""
    lines = [f"def {head}:"]
    for k in range(len(formulas)):
        lines += [f"    if number == {k}:", *(f"        {line}" for line in case(k))]
    return define(lines, {f"f{k}": jitable(f) for k, f in enumerate(formulas)} | {"carray": carray})


def _over_layer(part: str, arrays: Sequence[str], element: str) -> Any:
    """A C function that fills the last of `arrays` from the others, by a transfer's `part`."""

    def case(k: int) -> Iterator[str]:
        if COMPILED_TRANSFERS[k].elementwise:
            yield f"for k in range(rows * columns): {arrays[-1]}[k] = {element.format(f'f{k}')}"
        else:
            matrices = ", ".join(f"carray({name}, (rows, columns))" for name in arrays[:-1])
            yield f"for k, value in enumerate(f{k}({matrices}).flat): {arrays[-1]}[k] = value"

    head = f"{part}(number, rows, columns, {', '.join(arrays)})"
    function = _by_number(head, [getattr(transfer, part) for transfer in COMPILED_TRANSFERS], case)
    pointers = [types.CPointer(types.float64)] * len(arrays)
    return compiled_apart(function, types.void(types.intp, types.intp, types.intp, *pointers))


def _of_loss(part: str) -> Function:
    formulas = [getattr(loss, part) for loss in performance.LOSSES]
    return jitable(_by_number(f"{part}(number, t, y)", formulas, lambda k: [f"return f{k}(t, y)"]))


apply = _over_layer("formula", ["n", "a"], "{}(n[k])")
differentiate = _over_layer("derivative", ["n", "a", "da", "dn"], "da[k] * {}(n[k], a[k])")
term, slope = _of_loss("term"), _of_loss("slope")
