"""Memory that compiled code uses without counting references to it.

Each count is an atomic instruction, and together they took as long as a small block's arithmetic.
"""

import itertools
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic(prefer_literal=True)
def on_stack(context: Any, count: Any) -> Any:
    """A pointer to `count` zeros on the stack. `count` must be a literal."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        room = ir.ArrayType(ir.DoubleType(), count.literal_value)
        with builder.goto_entry_block():
            pointer = builder.alloca(room)
        pointer.align = 64
        cgutils.memset(builder, pointer, ir.IntType(64)(8 * count.literal_value), 0)
        return builder.bitcast(pointer, ir.DoubleType().as_pointer())

    return types.CPointer(types.float64)(count), code


@intrinsic
def borrowed(context: Any, values: Any) -> Any:
    """The same tuple, with its arrays uncounted. Their owners must outlive it."""

    def borrow(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            fields = context.make_helper(builder, kind, value)
            fields.meminfo = fields.meminfo.type(None)
            return fields._getvalue()
        for k, member in enumerate(kind) if isinstance(kind, types.BaseTuple) else ():
            item = borrow(context, builder, member, builder.extract_value(value, k))
            value = builder.insert_value(value, item, k)
        return value

    return values(values), lambda context, builder, _, args: borrow(
        context, builder, values, args[0]
    )


@intrinsic
def viewed(context: Any, array: Any, start: Any, shape: Any) -> Any:
    """The elements of `array` from `start` on, in another shape. `reshape` is a call into C."""
    kind = types.Array(array.dtype, len(shape), "C")

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        lengths = cgutils.unpack_tuple(builder, args[2])
        size = context.get_constant(types.intp, array.dtype.bitwidth // 8)
        strides = list(itertools.accumulate(lengths[:0:-1], builder.mul, initial=size))[::-1]
        view = context.make_array(kind)(context, builder)
        layout = {"shape": lengths, "strides": strides, "itemsize": size}
        context.populate_array(view, data=data, meminfo=None, **layout)
        return view._getvalue()

    return kind(array, types.intp, types.UniTuple(types.intp, len(shape))), code
