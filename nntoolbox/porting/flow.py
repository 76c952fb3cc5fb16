"""Follow what is known of the variables along the paths of a program."""

from collections.abc import Iterable
from typing import TypeAlias

from nntoolbox.porting.facts import Variable

Changes: TypeAlias = dict[str, Variable]


class State:
    """The variables at one line. A branch costs only as much as it changes.

    To try a branch, take a `mark`, follow it, take what has changed `since`, and `rewind`. Then
    `merge` the changes of all the branches that came to an end.
    """

    def __init__(self, variables: Changes) -> None:
        self.variables = variables
        self.linked = {name for name, variable in variables.items() if variable.is_linked}
        self.is_reached = True
        self.attempts: list[Changes] = []  # For each open try, all that a variable has been in it.
        self._trail: list[tuple[str, Variable]] = []

    def set(self, name: str, variable: Variable) -> None:
        """Record a change."""
        if (old := self.variables[name]) != variable:
            self._trail.append((name, old))
            self.variables[name] = variable
            for seen in self.attempts:
                seen[name] = seen.get(name, old).joined(variable)
            if variable.is_linked:
                self.linked.add(name)

    def mark(self) -> int:
        """A name for this moment."""
        return len(self._trail)

    def since(self, mark: int) -> list[Changes]:
        """What has changed, in a list that is empty if this line cannot be reached."""
        changes = {name: self.variables[name] for name, _ in self._trail[mark:]}
        return [changes] if self.is_reached else []

    def rewind(self, mark: int) -> None:
        """Go back to an earlier moment."""
        while len(self._trail) > mark:
            name, old = self._trail.pop()
            self.variables[name] = old
        self.is_reached = True

    def merge(self, ends: list[Changes]) -> None:
        """Go on from where these paths meet."""
        for name in {name: None for changes in ends for name in changes}:
            first, *others = (changes.get(name, self.variables[name]) for changes in ends)
            for other in others:
                first = first.joined(other)
            self.set(name, first)
        self.is_reached = bool(ends)

    def widen(self, ends: Iterable[Changes]) -> Changes:
        """Take in what a loop hands back to its start, and give what that has changed."""
        mark = self.mark()
        for changes in ends:
            for name, variable in changes.items():
                self.set(name, self.variables[name].joined(variable, widen=True))
        return self.since(mark)[0]
