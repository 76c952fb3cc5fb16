"""How a learning rule is declared, and applied to matrices."""

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.functions.registry import Registry
from nntoolbox.language.arrays import Matrix, as_matrix, as_number, is_absent
from nntoolbox.language.messages import dimensions
from nntoolbox.language.nargout import outputs
from nntoolbox.language.structs import struct

Formula = Callable[..., Any]

# The toolbox's arguments, and their shapes in neurons S, inputs R and samples Q.
SHAPES = {"W": "SR", "P": "RQ", "Z": "SQ", "N": "SQ", "A": "SQ"}
SHAPES |= {"T": "SQ", "E": "SQ", "gW": "SR", "gA": "SQ", "D": "SS"}

# What a rule can ask for, each from the values that its parameters name. U is the rule's signal.
TERMS: dict[str, Formula] = {
    "w": lambda W: W,
    "gw": lambda gW: gW,
    "p": lambda P: P.sum(axis=1),
    "a": lambda A: _row_sums(A),
    "u": lambda U: _row_sums(U),
    "ep": lambda E, P: E.dot(P.T),
    "ap": lambda A, P: A.dot(P.T),
    "up": lambda U, P: U.dot(P.T),
    "epn": lambda E, P: E @ (P / np.sqrt(1 + (P * P).sum(axis=0))).T,
    "count": lambda A: A.shape[1],
}


def _row_sums(values: Matrix) -> Matrix:
    return values if values.shape[1] == 1 else values.sum(axis=1, keepdims=True)


@functools.cache
def arguments(function: Formula) -> tuple[str, ...]:
    """The names of a function's parameters, by which it asks for values."""
    return tuple(inspect.signature(function).parameters)


@dataclass(frozen=True, eq=False)
class Rule:
    """A change of weights, as an expression in `TERMS` that holds for arrays and scalars alike."""

    name: str
    formula: Formula
    signal: Formula | None
    defaults: Mapping[str, float]

    @property
    def built_in(self) -> bool:
        """Whether the formula is one of ours, which are known to compile."""
        return self.formula.__module__ == "nntoolbox.functions.learning_rules"

    @functools.cached_property
    def needs(self) -> frozenset[str]:
        """Which of the toolbox's arguments the rule reads."""
        asked = [self.formula, *(TERMS[name] for name in arguments(self.formula) if name in TERMS)]
        asked += [self.signal] if self.signal else []
        return frozenset(name for f in asked for name in arguments(f) if name in SHAPES)

    def change(self, values: dict[str, Any]) -> Matrix:
        """Apply the rule to `values`: what it `needs`, its parameters, `step` and `previous`."""
        if self.signal:
            values["U"] = _call(self.signal, values)
        names = arguments(self.formula)
        return self.formula(*[_call(TERMS[n], values) if n in TERMS else values[n] for n in names])


def _call(function: Formula, values: Mapping[str, Any]) -> Any:
    return function(*[values[name] for name in arguments(function)])


RULES: Registry[Rule] = Registry("learning function")


def learning_rule(signal: Formula | None = None, **defaults: float) -> Callable[[Formula], Formula]:
    """Register a learning rule, so that a weight's ``learnFcn`` can name it.

    The rule returns the change of weights, and asks for values by the names of its parameters:

    ================  ==========================================================================
    ``w``, ``gw``     the weights, and the downhill gradient of the performance
    ``p``, ``a``      the input and the layer's output, each summed over the ``count`` samples
    ``ep``, ``ap``    error times input, and output times input, summed likewise
    ``epn``           as ``ep``, with each input divided by ``sqrt(1 + p'p)``
    ``u``, ``up``     the same sums of the rule's own `signal`
    ``previous``      its last change, after ``step`` changes so far
    ================  ==========================================================================

    The decorated function takes the toolbox's arguments,
    ``[dW, LS] = rule(W, P, Z, N, A, T, E, gW, gA, D, LP, LS)``; pass ``[]`` for any not used.

    Parameters
    ----------
    signal : callable, optional
        Gives a number for each neuron and sample. It may ask for ``N``, ``A``, ``E``, ``gA``,
        ``D``, ``step`` and the rule's parameters.
    **defaults
        The fields of ``learnParam``.

    Examples
    --------
    >>> @learning_rule(lr=0.5)
    ... def learnanti(ap, lr):
    ...     return -lr * ap
    >>> learnanti([], [[2], [4]], [], [], 1)
    array([[-1., -2.]])
    """
    if not (signal is None or callable(signal)):
        raise TypeError("learning_rule takes the rule's defaults by name: @learning_rule(lr=0.01).")

    def register(formula: Formula) -> Formula:
        for name in set(arguments(formula)) - {*TERMS, *defaults, "previous", "step"}:
            raise ValueError(f"A learning rule cannot ask for {name!r}; see help(learning_rule).")
        rule = RULES[formula.__name__] = Rule(formula.__name__, formula, signal, defaults)

        def function(*given: Any, nargout: int = 1) -> tuple[Matrix, struct]:
            return _apply(rule, given)

        for name in ("__name__", "__qualname__", "__module__", "__doc__"):
            setattr(function, name, getattr(formula, name))
        return outputs("dW", "LS")(function)

    return register


def _apply(rule: Rule, given: tuple[Any, ...]) -> tuple[Matrix, struct]:
    """Call a rule with the toolbox's arguments, checking those it reads."""
    names = [*SHAPES, "LP", "LS"]
    usage = f"{rule.name}({', '.join(names)})"
    if len(given) > len(names):
        raise TypeError(f"{usage} takes {len(names)} arguments, not {len(given)}.")
    passed = {name: x for name, x in zip(names, given, strict=False) if not is_absent(x)}

    values: dict[str, Any] = {}
    lengths: dict[str, int] = {}
    for name in filter(rule.needs.__contains__, SHAPES):
        if name not in passed:
            raise ValueError(f"{usage} needs {name}, argument {names.index(name) + 1}.")
        values[name] = matrix = as_matrix(passed[name], name)
        expected = tuple(map(lengths.setdefault, SHAPES[name], matrix.shape))
        if matrix.shape != expected or not matrix.size:
            raise ValueError(
                f"{name} is {dimensions(matrix.shape)}, but {rule.name} needs it "
                f"{'x'.join(SHAPES[name])} = {dimensions(expected)}, with samples in columns."
            )

    param, state = _fields(passed, "LP"), _fields(passed, "LS")
    for name, default in rule.defaults.items():
        values[name] = as_number(param.get(name, default), f"LP.{name}")
    values["previous"] = as_matrix(state.get("dw", 0), "LS.dw")
    values["step"] = as_number(state.get("step", "dw" in state), "LS.step")
    with np.errstate(all="ignore"):
        change = rule.change(values)
    return change, struct(dw=change.copy(), step=values["step"] + 1)


def _fields(passed: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    value = passed.get(name, {})
    if not isinstance(value, struct | dict):
        raise TypeError(f"{name} must be a struct or [], such as struct(lr=0.5).")
    return vars(value) if isinstance(value, struct) else value
