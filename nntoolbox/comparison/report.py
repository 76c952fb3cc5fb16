"""The errors of one trained network, set by set."""

import math
from typing import Any

import numpy as np

from nntoolbox.comparison import layouts
from nntoolbox.comparison.cases import RECORDED, SETS, Cases, read_cases, require_own_record
from nntoolbox.comparison.scores import class_floor, class_scores, fit_scores, memberships
from nntoolbox.comparison.variables import named, output_row, read_variables
from nntoolbox.language.arrays import Matrix, is_absent
from nntoolbox.model.base import require_network
from nntoolbox.model.network import Network
from nntoolbox.plots.canvas import Axes
from nntoolbox.plots.classes import plotconfusion
from nntoolbox.plots.fits import plotregression

HEADINGS = {"R2": "R²", "MAPE": "MAPE (%)"}


def report(
    net: Network,
    x: Any,
    t: Any,
    tr: Any = None,
    Pi: Any = None,
    Ai: Any = None,
    VV: Any = None,
    TV: Any = None,
) -> "Report":
    """Tabulate a network's errors on its training, validation and test samples.

    Targets of 0 and 1, or of -1 and 1, are classes if they are one row or have one 1 in each
    column. A NaN target or output is left out.

    Parameters
    ----------
    net : Network
        The trained network.
    x, t : array_like, cell or table
        The data that `train` got. A DataFrame or a table with headings has a sample in each row.
    tr : struct, optional
        The record that `train` gave. Without it, there is only the row 'all'.
    Pi, Ai, VV, TV : optional
        As `train` got them.

    Returns
    -------
    Report
        The table, each sample, the exports and the plot.

    Examples
    --------
    >>> net = setwb(newlin([[0, 4]], 1), [0, 2])  # y = 2x
    >>> print(report(net, [1, 2, 3, 4], [2, 4, 5, 10]).table.round(2))
         n     R    R2  RMSE   MAE  MAPE
    set
    all  4  0.95  0.86  1.12  0.75  10.0
    """
    require_network(net, "report")
    (x, _), (t, names) = read_variables(x, "x"), read_variables(t, "t")
    cases = read_cases(net, x, t, tr, Pi, Ai, VV, TV)
    if is_absent(tr):
        return Report(cases._replace(sets={}), names)
    require_own_record(net, cases, tr)
    for name in ("validation", "test"):
        # With no known target, the recorded error is 0.
        if vars(tr).get(RECORDED[name], math.nan) > 0 and not cases.sets[name].any():
            raise ValueError(
                f"train got its {name} samples in a struct, which tr does not hold. Pass the "
                "structs here too: report(net, p, t, tr, [], [], VV, TV)."
            )
    return Report(cases, names)


class Report(layouts.Tabulated):
    """The result of `report`. Printing it, or showing it in a notebook, gives the table.

    Attributes
    ----------
    table : pandas.DataFrame
        The rows train, validation, test and all; with several outputs, those for each output.
        The columns are n, R, R2, RMSE, MAE and MAPE (in per cent), or for classes n, accuracy,
        precision, recall and F1. What is undefined, such as MAPE with a target of 0, is NaN.
    samples : pandas.DataFrame
        A row for each sample, counted from 0, with its `set`, `target`, `output` and `error`.
        Several outputs have these three each, followed by their names. For classes, `target` and
        `output` are the class, and there is no `error`.
    """

    def __init__(self, cases: Cases, names: list[str]) -> None:
        import pandas as pd

        self._cases, self._floor = cases, class_floor(cases.targets)
        self._names = named(
            names if len(names) == len(cases.targets) else [], len(cases.targets), "y"
        )
        if len(set(self._names)) < len(self._names):
            raise ValueError(f"Give each column of t a name of its own, not {self._names}.")
        self._has_names = bool(names)
        parts = {name: cases.of(name) for name in (*cases.sets, "all")}
        rows: dict[Any, dict[str, float]]
        if self._floor is not None:
            rows = {name: class_scores(t, y, self._floor) for name, (t, y) in parts.items()}
        else:
            rows = {
                (output, name) if len(self._names) > 1 else name: fit_scores(t[k], y[k])
                for k, output in enumerate(self._names)
                for name, (t, y) in parts.items()
            }
        self.table = pd.DataFrame.from_dict(rows, orient="index")
        self.table.index.names = ["output", "set"][-self.table.index.nlevels :]
        self.samples = pd.DataFrame({"set": _set_names(cases), **self._columns()})
        self.samples.index.name = "sample"

    def plot(self, output: Any = 1, *, ax: Axes = None) -> list[Axes]:
        """Draw `plotregression` or `plotconfusion`, with a panel for each set that has samples.

        Of several fitted outputs, it shows the `output` with this name, or number from 1.
        """
        row = output_row(output, self._names)
        arguments: list[Any] = []
        for name in (*self._cases.sets, "all"):
            t, y = self._cases.of(name)
            title = name.capitalize()
            if self._floor is not None:
                t, y = memberships(t, self._floor), memberships(y, self._floor)
            else:
                t, y = t[[row]], y[[row]]
                if self._has_names or len(self._names) > 1:
                    title = f"{self._names[row]}, {name}"
            if not np.isnan(t + y).any(axis=0).all():
                arguments += t, y, title
        if not arguments:
            raise ValueError("Every target or output is NaN, so there is nothing to plot.")
        return (plotregression if self._floor is None else plotconfusion)(*arguments, ax=ax)

    def _columns(self) -> dict[str, Any]:
        t, y, _ = self._cases
        if self._floor is not None:
            return {
                "target": self._classes(t, self._floor),
                "output": self._classes(y, self._floor),
            }
        columns: dict[str, Any] = {}
        for k, name in enumerate(self._names):
            end = f" {name}" if len(t) > 1 else ""
            columns |= {f"target{end}": t[k], f"output{end}": y[k], f"error{end}": t[k] - y[k]}
        return columns

    def _classes(self, values: Matrix, floor: float) -> Any:
        """The target's own two values for one row, or else each class's name or number from 1."""
        import pandas as pd

        if len(values) == 1:
            found = np.where(memberships(values[0], floor) >= 0.5, 1, floor)
        else:
            labels = self._names if self._has_names else range(1, len(values) + 1)
            found = np.array(labels)[values.argmax(axis=0)]
        return pd.Series(found).where(~np.isnan(values).any(axis=0))

    def _sheet(self) -> layouts.Sheet:
        columns = layouts.labels(self.table)
        columns["n"] = list(map(str, self.table.n))
        for name, values in self.table.drop(columns="n").items():
            heading = HEADINGS.get(name, name[0].upper() + name[1:])
            columns[heading] = [layouts.score(name, value, 4) for value in values]
        if self._floor is None:
            note = "RMSE and MAE are in the targets' units."
            if (self._cases.targets == 0).any():
                note += " MAPE is undefined where a target is 0."
        else:
            whose = "those of class 1" if len(self._names) == 1 else "means over the classes"
            note = f"Precision, recall and F1 are {whose}."
        t, y, _ = self._cases
        if unknown := np.isnan(t + y).any(axis=0).sum():
            note += f" {unknown} sample(s) have a NaN target or output, which is left out."
        return layouts.Sheet.of(columns, note)


def _set_names(cases: Cases) -> Any:
    """`divideind` may put a sample in several sets or in none, and so may the mode 'value'."""
    names = np.full(cases.targets.shape[1], "", object)
    for name in SETS if cases.sets else ():
        marked = cases.sets[name].any(axis=0)
        names[marked] += np.where(names[marked] == "", name, f"+{name}")
    return np.where(names == "", "none", names)
