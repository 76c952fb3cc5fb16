"""scipy's matrix product, for compiled code."""

from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import get_cython_function_address, intrinsic

# By name and not by address, so that the machine code can be cached.
binding.add_symbol("nn_dgemm", get_cython_function_address("scipy.linalg.cython_blas", "dgemm"))


@intrinsic
def dgemm(context: Any, arguments: Any) -> Any:
    """Call BLAS's dgemm, which takes everything by reference."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointers = []
        for kind, value in zip(arguments, cgutils.unpack_tuple(builder, args[0]), strict=True):
            if isinstance(kind, types.Array):
                pointer = context.make_array(kind)(context, builder, value).data
            else:
                pointer = cgutils.alloca_once_value(builder, value)
            pointers.append(builder.bitcast(pointer, cgutils.voidptr_t))
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] * len(pointers))
        builder.call(cgutils.get_or_insert_function(builder.module, shape, "nn_dgemm"), pointers)
        return context.get_dummy_value()

    return types.void(arguments), code
