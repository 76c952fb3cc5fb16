"""Several doubles in one register, for products that numba would not vectorise by itself."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

LENGTH = 8  # LLVM splits it where registers are shorter.
REGISTER = ir.VectorType(ir.DoubleType(), LENGTH)


class VectorType(types.Type):
    """numba's name for a `REGISTER`."""


VECTOR = VectorType("vector")
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, REGISTER))


def _address(context: Any, builder: Any, kind: Any, matrix: Any, row: Any, column: Any) -> Any:
    array = context.make_array(kind)(context, builder, matrix)
    place = builder.add(builder.mul(row, builder.extract_value(array.shape, 1)), column)
    return builder.bitcast(builder.gep(array.data, [place]), REGISTER.as_pointer())


@intrinsic
def load(context: Any, matrix: Any, row: Any, column: Any) -> Any:
    """``matrix[row, column : column + LENGTH]``."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, matrix, *args), align=8)

    return VECTOR(matrix, types.intp, types.intp), code


@intrinsic
def store(context: Any, matrix: Any, row: Any, column: Any, vector: Any) -> Any:
    """``matrix[row, column : column + LENGTH] = vector``."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[3], _address(context, builder, matrix, *args[:3]), align=8)
        return context.get_dummy_value()

    return types.void(matrix, types.intp, types.intp, VECTOR), code


@intrinsic
def repeated(context: Any, number: Any) -> Any:
    """A vector of one number."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(REGISTER(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LENGTH)(None))

    return VECTOR(types.float64), code


@intrinsic
def plus_product(context: Any, total: Any, u: Any, v: Any) -> Any:
    """``total + u * v``."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        product = builder.fmul(args[1], args[2], flags=["contract"])
        return builder.fadd(args[0], product, flags=["contract"])

    return VECTOR(VECTOR, VECTOR, VECTOR), code


@intrinsic
def summed(context: Any, vector: Any) -> Any:
    """The sum of the elements, taken half by half."""

    def code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total, count = args[0], LENGTH
        while count := count // 2:
            places = ir.VectorType(ir.IntType(32), count)
            halves = (places(list(range(start, start + count))) for start in (0, count))
            total = builder.fadd(*(builder.shuffle_vector(total, total, half) for half in halves))
        return builder.extract_element(total, ir.IntType(32)(0))

    return types.float64(VECTOR), code
