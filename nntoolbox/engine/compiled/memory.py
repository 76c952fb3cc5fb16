"""Memory that compiled code uses without counting references to it.

Each count is an atomic instruction, and together they took as long as a small block's arithmetic.
"""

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
    """The same tuple, with its arrays and lists uncounted. Their owners must outlive it."""

    def borrow(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array | types.ListType):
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
