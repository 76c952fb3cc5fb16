"""Operators: Python's own where the kinds make that the same, and otherwise MATLAB's function."""

import ast
from typing import NamedTuple

from nntoolbox.matlab.kinds import MANY, TRUTH, Kind
from nntoolbox.porting import promises
from nntoolbox.porting.nodes import PYTHON, attribute, call, constant, method, name

FUNCTIONS = {
    **{"+": "plus", "-": "minus", ".*": "times", "./": "rdivide", ".\\": "ldivide", ".^": "power"},
    **{"*": "mtimes", "/": "mrdivide", "\\": "mldivide", "^": "mpower", "&": "and", "|": "or"},
    **{"==": "eq", "~=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"},
}
INFIX = {"+": ast.Add, "-": ast.Sub, ".*": ast.Mult, "&": ast.BitAnd, "|": ast.BitOr}
COMPARED = {"==": ast.Eq, "~=": ast.NotEq, "<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE}


class Operand(NamedTuple):
    """A translated expression, and its kind."""

    node: ast.expr
    kind: Kind

    @property
    def brief(self) -> ast.expr:
        """For a function of the library, which reads a plain list of numbers as a matrix."""
        return getattr(self.node, "as_list", self.node)

    @property
    def as_float(self) -> ast.expr:
        """The same number, but certainly not a Python int."""
        if not self.kind.is_int:
            return self.node
        if isinstance(self.node, ast.Constant) and isinstance(self.node.value, int):
            return constant(float(self.node.value))
        return (
            call(name(PYTHON, "float"), self.node)
            if self.kind.is_one
            else call("double", self.node)
        )


def truth(a: Operand) -> ast.expr:
    """A value as the condition of an ``if``."""
    if a.kind.is_one and a.kind.name == TRUTH.name:
        return a.node
    if a.kind.is_number and isinstance(a.node, ast.Constant):
        return constant(bool(a.node.value))
    if a.kind.is_number and a.kind.largest < float("inf"):  # So it is not NaN, which is an error.
        return compare(a.node, "~=", constant(0))
    return call("holds", a.brief)


def compare(left: ast.expr, sign: str, right: ast.expr) -> ast.expr:
    """``left == right``, or its like."""
    return ast.Compare(left, [COMPARED[sign]()], [right])


def unary(sign: str, a: Operand, result: Kind) -> ast.expr:
    """A sign, a negation or a transpose."""
    if sign.endswith("'"):
        return call("transpose", a.brief)
    if sign == "~":
        if a.kind.is_one and a.kind.name == TRUTH.name:
            return ast.UnaryOp(ast.Not(), a.node)
        if a.kind.is_doubles and a.kind.largest < float("inf"):
            return compare(a.node, "==", constant(0))
        return call("not", a.brief)
    if a.kind.name != "double" or sign == "+":
        return call("uminus" if sign == "-" else "uplus", a.brief)
    return ast.UnaryOp(ast.USub(), a.node if result.is_int else a.as_float)


def binary(sign: str, a: Operand, b: Operand, result: Kind, *, is_port: bool) -> ast.expr:
    """An operator between two operands, other than ``&&`` and ``||``."""
    sign = promises.elementwise(sign, a.kind, b.kind)
    classes = {a.kind.name, b.kind.name}
    # numpy lines up the last dimensions and MATLAB the first, which is the same for two of them.
    aligned = (a.kind.size and b.kind.size) or a.kind.is_one or b.kind.is_one
    a, b = (Operand(getattr(each.node, "as_view", each.node), each.kind) for each in (a, b))
    plain = None
    if sign == "*":
        plain = _product(a, b, result)
    elif aligned and classes <= {"double", "logical"}:
        if sign in COMPARED:
            plain = compare(a.node, sign, b.node)
        elif sign in ("&", "|"):
            plain = ast.BinOp(a.node, INFIX[sign](), b.node) if classes == {"logical"} else None
        elif classes == {"double"} or ("double" in classes and sign in INFIX):
            plain = _arithmetic(sign, a, b, result, is_port)
    return plain or call(FUNCTIONS[sign], a.brief, b.brief)


def _product(a: Operand, b: Operand, result: Kind) -> ast.expr | None:
    """A matrix product, if neither side can be one number, and no 1-D row can mislead numpy."""
    if not all(each.kind.is_doubles and each.kind.is_array for each in (a, b)):
        return None
    product = method(a.node, "dot", b.node)
    if _is_tall(b.kind) and result.is_one:
        return method(product, "item")
    is_2d = _is_tall(b.kind) or hasattr(b.node, "is_turned")
    return product if _is_tall(a.kind) and is_2d else None


def _is_tall(kind: Kind) -> bool:
    return bool(kind.size and kind.size[0] is MANY)


def turned(column: ast.expr) -> ast.expr:
    """The transpose of a column, which shares its memory."""
    node = attribute(column, "T")
    vars(node)["is_turned"] = True
    return node


def _arithmetic(sign: str, a: Operand, b: Operand, result: Kind, is_port: bool) -> ast.expr | None:
    if sign in INFIX:
        left, right = a.node, b.node
        whole = [each.kind.is_int or each.kind.name == "logical" for each in (a, b)]
        if all(whole) and not result.is_int:  # Python's ints neither round nor have a -0.
            if a.kind.is_int and not (b.kind.is_int and isinstance(right, ast.Constant)):
                left = a.as_float
            else:
                right = b.as_float
        return ast.BinOp(left, INFIX[sign](), right)
    if sign == ".^" and promises.is_safe_power(a.kind, b.kind, may_overflow=is_port):
        is_plain = not a.kind.is_one or promises.is_safe_power(a.kind, b.kind, may_overflow=False)
        if not is_plain and isinstance(a.node, ast.Name) and b.kind.high == 2:
            return ast.BinOp(a.as_float, ast.Mult(), a.node)
        return ast.BinOp(a.as_float if is_plain else _numpys(a), ast.Pow(), b.node)
    if sign != "./":
        return None
    if b.kind.is_nonzero or a.kind.is_array or b.kind.is_array:
        return ast.BinOp(a.node, ast.Div(), b.node)
    return ast.BinOp(a.node, ast.Div(), _numpys(b)) if is_port and b.kind.is_one else None


def _numpys(number: Operand) -> ast.expr:
    """Python's own numbers raise an error where MATLAB and numpy give Inf."""
    return call(attribute(name(PYTHON, "np"), "float64"), number.node)
