"""What inference hands to the generator, and what it asks of its surroundings.

**The generator is correct with no facts.** Every table of a new `Facts` is empty, and each answer
that it then gives is the one that assumes nothing. Facts only choose a plainer or faster spelling.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from nntoolbox.matlab.kinds import CELL, COUNT, UNKNOWN, Kind, either
from nntoolbox.matlab.registry import Record
from nntoolbox.porting.syntax import File, Function, Name, Node, Statement


class Presence(Enum):
    """Whether a name is a variable."""

    ABSENT = auto()
    PRESENT = auto()
    MAYBE = auto()


ABSENT, PRESENT, MAYBE = Presence


class Variable(NamedTuple):
    """What is known of one name at one line. Other code can change a variable that `is_linked`."""

    presence: Presence = ABSENT
    kind: Kind = UNKNOWN
    is_linked: bool = False

    def joined(self, other: "Variable", *, widen: bool = False) -> "Variable":
        """What is known where two paths meet."""
        if self == other:
            return self
        kinds = [each.kind for each in (self, other) if each.presence is not ABSENT] or [UNKNOWN]
        return Variable(
            self.presence if self.presence is other.presence else MAYBE,
            either(kinds[0], kinds[-1], widen=widen),
            self.is_linked or other.is_linked,
        )


def on_entry(function: Function, parameters: Sequence[Variable]) -> dict[str, Variable]:
    """The variables that a function starts with, if its first `parameters` are these."""
    variables = dict.fromkeys(function.named, Variable())
    variables |= zip(function.named, parameters, strict=False)
    variables["nargin"] = variables["nargout"] = Variable(PRESENT, COUNT._replace(is_int=True))
    if "varargin" in function.parameters:
        variables["varargin"] = Variable(PRESENT, CELL)
    return variables


@dataclass
class Facts:
    """What is known of one unit: a function, a script, or one statement under `run`.

    Attributes
    ----------
    kinds : dict
        The kind of each expression, and of each loop's variable.
    variables : dict
        For each use of a name, what it is at that moment.
    records : dict
        For each name that certainly means a function of the library, its record.
    changed : dict or None
        How many steps deep the unit changes each variable in place: 1 for ``x(2) = ..``, 2 for
        ``s.a(2) = ..``. None if any variable may be changed at any depth.
    is_closed : bool
        Whether the variables can be Python's own. Otherwise they live in a `Scope`.
    singles : set
        The uses of ``c{k}`` and ``s.name`` that stand for one value, where a list could stand.
    any_order : set
        The assignments whose subscripts and value may be worked out in either order.
    appends : set
        The assignments such as ``x = [x, c]`` in a loop, which count as changes in place.
    """

    kinds: dict[Node, Kind] = field(default_factory=dict)
    variables: dict[Node, Variable] = field(default_factory=dict)
    records: dict[Name, Record] = field(default_factory=dict)
    changed: dict[str, float] | None = None
    is_closed: bool = False
    singles: set[Node] = field(default_factory=set)
    any_order: set[Statement] = field(default_factory=set)
    appends: set[Statement] = field(default_factory=set)
    given: dict[str, Kind] = field(default_factory=dict)
    outputs: dict[str, Variable] = field(default_factory=dict)
    nested: dict[Function, "Facts"] = field(default_factory=dict)

    # The rest serves `port`, which settles the usual commands so that the scope can stay closed.
    scopes: dict[Node, dict[str, Variable]] = field(default_factory=dict)
    loads: dict[Statement, dict[str, Kind]] = field(default_factory=dict)
    made_early: set[str] = field(default_factory=set)  # Assigned into before they certainly exist.
    only_braced: set[str] = field(default_factory=set)  # Assigned into only as c{..}.
    doubted: set[str] = field(default_factory=set)  # If one is not set when read, Python says so.
    tested: set[str] = field(default_factory=set)  # By exist.
    assumed: set[str] = field(default_factory=set)  # Taken for functions even after an eval.

    def kind(self, node: Node) -> Kind:
        """The kind of an expression."""
        return self.kinds.get(node, UNKNOWN)

    def variable(self, node: Name) -> Variable:
        """What a name is where it stands."""
        return self.variables.get(node) or Variable(MAYBE, UNKNOWN, True)

    def starts_as_cell(self, name: str) -> bool:
        """Whether an empty cell stands for a variable until it exists."""
        is_watched = name in self.tested or name in self.outputs
        return self.is_closed and name in self.made_early & self.only_braced and not is_watched

    def depth_changed(self, name: str) -> float:
        """How deep inside a variable any statement changes it in place."""
        return math.inf if self.changed is None else self.changed.get(name, 0)


class Context:
    """The world around a unit. This one knows nothing of the user's functions but their names.

    Attributes
    ----------
    is_port : bool
        Whether the code is for people to read. It may then take short cuts that fail with a
        Python error, never with a wrong value, where MATLAB's code is right but unusual.
    is_meddling : bool
        Whether the user's functions may reach into other scopes, by `assignin` or `evalin`.
    written : frozenset of str
        The functions that a ported program writes as it runs, so that none can be ported with it.
    """

    is_port = False
    written: frozenset[str] = frozenset()
    is_meddling = False
    shows_handles = True  # Whether the text of an anonymous function may be asked for.
    keeps_graphics = True  # Whether a value of unknown kind may be a graphics handle.
    counts_handles = True  # Whether a handle may be called for other than one output.

    def record(self, name: str, file: File, given: Sequence[Kind]) -> Record | None:
        """The library's function that a call means, unless the user has one of that name."""
        raise NotImplementedError

    def has_function(self, name: str, file: File) -> bool:
        """Whether the user has a function of this name, as opposed to a script or nothing."""
        raise NotImplementedError

    def function_id(self, name: str, file: File, given: int | None, count: int) -> str:
        """What generated code calls the user's function by. `port` raises a `RefusalError` here."""
        return name

    def has_result(self, name: str, file: File) -> bool:
        """Whether the user's function may give a value for ``ans``."""
        return True

    def lent_functions(self, unit: "Unit", facts: Facts) -> dict[str, str]:
        """The ids of the ported functions that an open scope may have to look up by name."""
        return {}

    def kept_keys(self) -> list[str]:
        """The keys of all the global and persistent variables of a program that is ported."""
        return []

    def takes_count(self, name: str, file: File) -> bool:
        """Whether the user's function must be told that no output is wanted."""
        return True

    def results(self, name: str, file: File, given: Sequence[Kind], count: int) -> Sequence[Kind]:
        """Note a call of the user's function, and give the kinds of its first outputs."""
        return []

    def contents(self, file_name: str) -> dict[str, Kind] | None:
        """The variables that ``load`` would make of a file, if that is known beforehand."""
        return None

    def note_saved(self, file_name: str, variables: dict[str, Kind] | None) -> None:
        """Note what a script writes into a file. None is for what cannot be told."""

    def handle_results(self, given: Sequence[Kind]) -> Kind:
        """Note what may be a call of some handle, and give the kind of its result if it is."""
        return UNKNOWN

    def handle_parameters(self, count: int) -> Sequence[Kind]:
        """The kinds of the arguments that handles get, when they get `count`."""
        return [UNKNOWN] * count

    def note_handle(self, count: int | None, result: Kind) -> None:
        """Note a handle that takes `count` arguments, or any number."""

    def note_named_handle(self, name: str, file: File, *, escapes: bool) -> None:
        """Note ``@name``. One that `escapes` is called where we cannot see."""

    def note_count(self, count: int) -> None:
        """Note that a handle may be called for `count` outputs, or for -1 if that is computed."""

    def note_escape(self) -> None:
        """Note that any handle may be called where we cannot see."""


class Unit(NamedTuple):
    """What is translated in one piece. `shared` are variables of the function around it."""

    file: File
    body: list[Statement]
    function: Function | None = None
    shared: frozenset[str] = frozenset()
    siblings: frozenset[str] = frozenset()  # The nested functions that it can see.
