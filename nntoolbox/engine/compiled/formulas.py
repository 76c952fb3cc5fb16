"""Transfer functions by address and losses by number, so that one compilation serves all graphs."""

import functools
from typing import Any

from llvmlite import ir
from numba import carray, types
from numba.core import cgutils
from numba.extending import intrinsic

import nntoolbox.engine.compiled.arithmetic  # noqa: F401  (It has the body of tanh.)
from nntoolbox.engine.compiled.jit import (
    Function,
    callable_from_compiled,
    compiled_apart,
    define,
    jitable,
)
from nntoolbox.functions import losses
from nntoolbox.functions.transfer_registry import Transfer

callable_from_compiled(losses)


@functools.cache
def addresses(transfer: Transfer) -> tuple[int, int]:
    """Where the C functions lie that apply a transfer function to a layer, and its derivative."""
    forward = _over_layer(transfer, "formula", ["n", "a"], "f(n[k])")
    backward = _over_layer(transfer, "derivative", ["n", "a", "da", "dn"], "da[k] * f(n[k], a[k])")
    return forward, backward


def _over_layer(transfer: Transfer, part: str, arrays: list[str], element: str) -> int:
    """Compile a function that fills the last of `arrays` from the others."""
    formula = getattr(transfer, part)
    if transfer.elementwise:
        loop = f"for k in range(rows * columns): {arrays[-1]}[k] = {element}"
    else:
        matrices = ", ".join(f"carray({name}, (rows, columns))" for name in arrays[:-1])
        loop = f"for k, value in enumerate(f({matrices}).flat): {arrays[-1]}[k] = value"
    head = f"def over_{formula.__name__}(rows, columns, {', '.join(arrays)}):"
    function = define([head, f"    {loop}"], {"f": jitable(formula), "carray": carray})
    pointers = [types.CPointer(types.float64)] * len(arrays)
    return compiled_apart(function, types.void(types.intp, types.intp, *pointers))


@intrinsic
def call_on_layer(context: Any, address: Any, matrices: Any) -> Any:
    """Call one of the `addresses` on a tuple of matrices."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        given = zip(matrices, cgutils.unpack_tuple(builder, args[1]), strict=True)
        arrays = [context.make_array(kind)(context, builder, value) for kind, value in given]
        values = [*cgutils.unpack_tuple(builder, arrays[0].shape), *(each.data for each in arrays)]
        shape = ir.FunctionType(ir.VoidType(), [each.type for each in values])
        builder.call(builder.inttoptr(args[0], shape.as_pointer()), values)
        return context.get_dummy_value()

    return types.void(types.intp, matrices), code


def _of_loss(part: str) -> Function:
    """A function that gives the `part` of the loss with this number."""
    formulas = {f"f{k}": jitable(getattr(loss, part)) for k, loss in enumerate(losses.LOSSES)}
    cases = [f"    if number == {k}: return f{k}(t, y)" for k in range(len(formulas))]
    return jitable(define([f"def {part}(number, t, y):", *cases, "    return 0.0"], formulas))


term, slope = _of_loss("term"), _of_loss("slope")
