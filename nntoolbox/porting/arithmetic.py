"""Operators: plain Python where that is certainly the same, and otherwise MATLAB's function."""

from collections.abc import Callable
from dataclasses import replace

from nntoolbox.porting import kinds
from nntoolbox.porting.code import Binding, Code, listed
from nntoolbox.porting.kinds import DOUBLES, INTEGERS, LOGICALS, SCALARS, Kind

Use = Callable[[str], str]  # Imports a name, and returns it.

ARITHMETIC = {
    "+": "plus",
    "-": "minus",
    ".*": "times",
    "./": "rdivide",
    ".\\": "ldivide",
    ".^": "power",
    "*": "mtimes",
    "/": "mrdivide",
    "\\": "mldivide",
    "^": "mpower",
}
LOGIC = {
    "==": "eq",
    "~=": "ne",
    "<": "lt",
    "<=": "le",
    ">": "gt",
    ">=": "ge",
    "&": "and_",
    "|": "or_",
}
BINDINGS = {
    **dict.fromkeys(["==", "!=", "<", "<=", ">", ">="], Binding.COMPARISON),
    **dict.fromkeys("+-", Binding.SUM),
    **dict.fromkeys("*/", Binding.PRODUCT),
    "&": Binding.AMPERSAND,
    "|": Binding.BAR,
    "and": Binding.AND,
    "or": Binding.OR,
}


def infix(a: Code, sign: str, b: Code, kind: Kind) -> Code:
    """``a sign b`` in Python, keeping MATLAB's order of evaluation."""
    binding = BINDINGS[sign]
    left = a.within(binding + (binding is Binding.COMPARISON))  # Python would chain a < b < c.
    return Code(f"{left} {sign} {b.within(binding + 1)}", kind, binding)


def truth(value: Code, use: Use) -> Code:
    """`value` as the condition of an ``if``."""
    if value.kind is Kind.TRUTH:
        return value
    if value.text in ("0", "1"):
        return Code(str(value.text == "1"), Kind.TRUTH)
    if value.kind in SCALARS:
        return infix(value, "!=", Code("0"), Kind.TRUTH)
    return Code(f"{use('holds')}({value.brief})", Kind.TRUTH)


def unary(operator: str, a: Code, use: Use) -> Code:
    """A sign, a negation or a transpose."""
    if operator.endswith("'"):
        kept = a.kind in kinds.MATRICES | {Kind.CELL}
        return Code(f"{use('transpose')}({a.brief})", a.kind if kept else Kind.ANY)
    if operator == "~":
        if a.kind is Kind.TRUTH:
            return Code(f"not {a.within(Binding.NOT)}", Kind.TRUTH, Binding.NOT)
        if a.kind in DOUBLES:
            return binary("==", a, Code("0", Kind.SMALL), use)
        return Code(f"{use('not_')}({a.brief})", kinds.elementwise([a.kind], logical=True))
    if a.kind not in DOUBLES:
        call = f"{use('uminus')}({a.brief})" if operator == "-" else f"{use('plus')}(0, {a.brief})"
        return Code(call, kinds.elementwise([a.kind]))
    if operator == "+":
        return a
    constant = -a.constant if isinstance(a.constant, float) else None
    return Code(f"-{a.within(Binding.POWER)}", a.kind, Binding.SIGN, constant)


def binary(operator: str, a: Code, b: Code, use: Use) -> Code:
    """An operator between two operands."""
    if operator in ("&&", "||"):
        return infix(truth(a, use), "and" if operator == "&&" else "or", truth(b, use), Kind.TRUTH)
    operator = _elementwise(operator, a.kind in SCALARS, b.kind in SCALARS)
    operands = {a.kind, b.kind}
    kind = kinds.elementwise([a.kind, b.kind], logical=operator in LOGIC)
    sign = operator.replace("~", "!").removeprefix(".")

    if operator in ("&", "|"):
        plain = operands <= LOGICALS
    elif operator == "./":  # Python raises an error where MATLAB divides by zero.
        plain = operands <= DOUBLES and bool(b.constant)
    else:
        plain = operands <= DOUBLES and (operator in LOGIC or operator in ("+", "-", ".*"))
    if plain and operands <= INTEGERS and sign in "+-*":
        return _between_integers(a, sign, b)
    if plain:
        return infix(a, sign, b, kind)
    if operator == ".^" and _is_tame_power(a.constant, b.constant):
        text = f"{_as_double(a).within(Binding.ATOM)} ** {b.within(Binding.SIGN)}"
        return Code(text, Kind.NUMBER, Binding.POWER)
    return Code(f"{use((ARITHMETIC | LOGIC)[operator])}({listed([a, b])})", kind)


def _elementwise(operator: str, left_is_one: bool, right_is_one: bool) -> str:
    """With one number on the proper side, a matrix operator works element by element."""
    same = {
        "*": left_is_one or right_is_one,
        "/": right_is_one,
        "\\": left_is_one,
        "^": left_is_one and right_is_one,
    }
    return "." + operator if same.get(operator) else operator


def _is_tame_power(base: object, exponent: object) -> bool:
    """Whether the power is one such as 10^-3, which neither overflows nor is complex."""
    if not (isinstance(base, float) and isinstance(exponent, float)):
        return False
    return 1e-3 <= base <= 1e3 and abs(exponent) <= 100


def _between_integers(a: Code, sign: str, b: Code) -> Code:
    """Python's integers never round, so one that a loop could blow up becomes a double."""
    small = [a.kind, b.kind].count(Kind.SMALL)
    if small == 2 or (small and sign != "*"):
        return infix(a, sign, b, Kind.WHOLE)
    if b.text.isdigit():
        return infix(a, sign, _as_double(b), Kind.NUMBER)
    return infix(_as_double(a), sign, b, Kind.NUMBER)


def _as_double(value: Code) -> Code:
    if value.kind not in INTEGERS:
        return value
    text = f"{value.text}.0" if value.text.isdigit() else f"float({value.text})"
    return replace(value, text=text, kind=Kind.NUMBER, binding=Binding.ATOM)
