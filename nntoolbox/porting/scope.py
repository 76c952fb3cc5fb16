"""The variables of a script or a function, as far as they are known at one line.

Some things are known only further down: that a variable will be changed in place, or what a loop
hands back to its own first line. Those are `Facts`. The whole program is translated again, with
the facts of the pass before, until a pass learns nothing new.
"""

from dataclasses import dataclass, field, replace
from typing import TypeAlias

from nntoolbox.porting.kinds import Kind, either
from nntoolbox.porting.syntax import Function, Statement


@dataclass(frozen=True)
class Variable:
    """What is known of one variable, or of one field such as ``v.P``.

    One that is not `certain` may not exist. `origin` is the outermost statement that first set it.
    """

    kind: Kind
    origin: Statement | None = None
    certain: bool = True
    constant: float | str | None = None


Variables: TypeAlias = dict[str, Variable]


def merged(*states: Variables) -> Variables:
    """What is known where several paths meet."""
    result: Variables = {}
    for name in {name: None for state in states for name in state}:
        first, *others = found = [state[name] for state in states if name in state]
        for other in others:
            if other is not first:
                constant = first.constant if first.constant == other.constant else None
                certain = first.certain and other.certain
                first = Variable(either(first.kind, other.kind), first.origin, certain, constant)
        result[name] = first if len(found) == len(states) else replace(first, certain=False)
    return result


@dataclass
class Facts:
    """What earlier passes have learnt. Functions are keyed by their node, the script by None."""

    variables: set[str] = field(default_factory=set)
    imported: set[str] = field(default_factory=set)
    taken: set[str] = field(default_factory=set)  # The names of imports and of functions.
    # Variables that may be unset when read, and for which Python would then find a builtin.
    hazards: set[str] = field(default_factory=set)
    # How many steps deep each variable is changed in place: 1 for x(2) = .., 2 for s.a(2) = ..
    changed: dict[tuple[Function | None, str], int] = field(default_factory=dict)
    # Which of ans, nargin and nargout a function reads; and "fewer" if a call omits arguments.
    uses: set[tuple[Function | None, str]] = field(default_factory=set)
    loop_ends: dict[Statement, Variables] = field(default_factory=dict)
    # The variables to create before a statement, since it assigns into them.
    needed: dict[tuple[Statement | None, str], Kind] = field(default_factory=dict)
    parameters: dict[tuple[Function, int], Kind] = field(default_factory=dict)

    def snapshot(self) -> list[object]:
        """A copy to compare with after the next pass."""
        return [table.copy() for table in vars(self).values()]


@dataclass
class Loop:
    """The states in which a loop's body is left by ``break`` and by ``continue``."""

    breaks: list[Variables] = field(default_factory=list)
    continues: list[Variables] = field(default_factory=list)


@dataclass
class Scope:
    """The state of translation inside one function, or inside the script."""

    facts: Facts
    function: Function | None = None
    variables: Variables = field(default_factory=dict)
    # Global and persistent variables, and the Python that stands for each.
    linked: dict[str, str] = field(default_factory=dict)
    outermost: Statement | None = None
    loops: list[Loop] = field(default_factory=list)
    # For each open try, every state in which it might fail.
    attempts: list[Variables] = field(default_factory=list)
    returns: list[Variables] = field(default_factory=list)

    def __contains__(self, name: str) -> bool:
        return name in self.variables or name in self.linked

    def known(self, name: str) -> Variable:
        """What is known of a variable or a field. Other functions may change a global one."""
        variable = None if name.partition(".")[0] in self.linked else self.variables.get(name)
        if variable and (variable.certain or "." not in name):
            return variable
        return Variable(Kind.ANY, certain=name in self.linked)

    def set(self, name: str, kind: Kind, constant: float | str | None = None) -> None:
        """Record that a variable, or a field, gets a new value."""
        origin = self.variables[name].origin if name in self.variables else self.outermost
        self.forget(name)
        self.variables[name] = Variable(kind, origin, True, constant)
        self.facts.variables.add(name)

    def forget(self, name: str) -> None:
        """Drop a variable and what is known of its fields."""
        if name in self.variables and self.variables.pop(name).kind not in (
            Kind.NUMBER,
            Kind.ARRAY,
        ):
            for key in [key for key in self.variables if key.startswith(name + ".")]:
                del self.variables[key]

    def names(self) -> list[str]:
        """The variables that may exist."""
        return [name for name in {**self.variables, **self.linked} if "." not in name]

    def depth_changed(self, name: str) -> int:
        """How deep inside a variable any statement changes it in place."""
        return 99 if name in self.linked else self.facts.changed.get((self.function, name), 0)

    def note_change(self, name: str, depth: int) -> None:
        """Record a change in place."""
        key = (self.function, name)
        self.facts.changed[key] = max(depth, self.facts.changed.get(key, 0))

    def uses(self, what: str) -> bool:
        """Whether any line of this scope reads ``ans``, ``nargin`` or ``nargout``."""
        return (self.function, what) in self.facts.uses
