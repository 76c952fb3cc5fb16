"""Group a run of operands and operators by MATLAB's precedence.

tree-sitter-matlab finds the right operands in the right order, but nests them wrongly: it reads
``-x.^2`` as ``(-x).^2`` and ``2^3^2`` as ``2^(3^2)``. So its nesting of operators is never used.
"""

from collections import deque
from typing import TypeAlias

from nntoolbox.porting.syntax import Expression, Lambda, Operation, RefusalError

# An operand, an operator, or an anonymous function whose body is the rest.
Token: TypeAlias = Expression | str | tuple[list[str], str]

LEVELS = ["||", "&&", "|", "&", "< <= > >= == ~=", ":", "+ -", "* / \\ .* ./ .\\", "", "^ .^ ' .'"]
LEVEL = {operator: level for level, group in enumerate(LEVELS) for operator in group.split()}
SIGN_LEVEL = LEVELS.index("")
SIGNS = ("+", "-", "~")


def grouped(tokens: list[Token]) -> Expression:
    """The expression that MATLAB reads in `tokens`."""
    queue = deque(tokens)
    expression = _expression(queue, 0)
    if queue:
        raise RefusalError("An operator is missing between two values.")
    return expression


def _expression(queue: deque[Token], lowest: int) -> Expression:
    """Take operators of level `lowest` or above. All of MATLAB's group from the left."""
    left = _operand(queue, max(lowest, SIGN_LEVEL))
    while queue and isinstance(operator := queue[0], str) and LEVEL.get(operator, -1) >= lowest:
        queue.popleft()
        operands = [left]
        if not operator.endswith("'"):
            operands.append(_expression(queue, LEVEL[operator] + 1))
        if operator == ":" and queue and queue[0] == ":":
            queue.popleft()
            operands.append(_expression(queue, LEVEL[operator] + 1))
        left = Operation(operator, operands)
    return left


def _operand(queue: deque[Token], level: int) -> Expression:
    """A sign takes in the powers after it, unless it is itself in an exponent: ``2^-1^2``."""
    token = queue.popleft() if queue else ""
    if isinstance(token, tuple):
        return Lambda(token[0], _expression(queue, 0), token[1])
    if not isinstance(token, str):
        return token
    if token not in SIGNS:
        raise RefusalError("An operator lacks its operand.")
    return Operation(token, [_expression(queue, level)])
