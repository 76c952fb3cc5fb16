"""What `compare` returns: the runs, their summary, the best network and the plot."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.comparison.entries import Entry, spelt
from nntoolbox.comparison.layouts import Sheet, Tabulated
from nntoolbox.comparison.sheet import comparison_sheet
from nntoolbox.comparison.trial import COSTS, ERRORS, SCORES, Outcome
from nntoolbox.language.arrays import Matrix
from nntoolbox.plots.canvas import Axes, drawable, label, legend, picture

AXES = {"time": "Seconds", "epochs": "Epochs", "mflops": "Mflops"}
STYLES = ("-", "-.", ":")  # There are only ten colours.
QUARTILES = {"_q1": 0.25, "": 0.5, "_q3": 0.75}


class Comparison(Tabulated):
    """The result of `compare`. Printing it, or showing it in a notebook, gives the table.

    Attributes
    ----------
    table : pandas.DataFrame
        A row for each algorithm or network. `time` (seconds), `epochs` and `mflops` are medians
        over all the runs, of the cost of reaching the goal; a run that misses it counts as
        infinite. With no goal, they are the cost of training. `reached` and `failed` count runs,
        of `runs`. `perf`, `vperf` and `tperf` are median errors. Columns ending in `_q1` and `_q3`
        are quartiles, and those in `_spent` the median cost of the runs however they ended.
        `test_R2` and `test_RMSE`, or `test_accuracy`, are means, as are those for `train` and
        `validation`. Columns ending in `_sd` are their standard deviations.
    runs : pandas.DataFrame
        A row for each call of `train`, with what it cost and scored, and why it stopped.
    best : str or tuple
        The label of the row with the highest mean R² or accuracy on its validation samples, or on
        its training samples if no row has any. It is None if every row has a failed run.
    net, tr : Network and struct
        The run of that row that scored highest there, as `train` returned it.
    """

    def __init__(self, entries: Sequence[Entry], outcomes: Sequence[Outcome], measure: str) -> None:
        import pandas as pd

        self._measure, self._outcomes = measure, outcomes
        self._goals = {entry.label: entry.trainParam["goal"] for entry in entries}
        runs = pd.DataFrame([outcome.row for outcome in outcomes])
        unmeasured = (name for name in (*ERRORS[1:], *SCORES) if runs[name].isna().all())
        self.runs = runs.drop(columns=list(unmeasured))
        levels = list(entries[0].names)
        groups = self.runs.groupby(levels if len(levels) > 1 else levels[0], sort=False)
        rows = {name: _summary(group, self._goals[name]) for name, group in groups}
        self.table = pd.DataFrame.from_dict(rows, orient="index").rename_axis(levels)

        sound = self.table.index[self.table.failed == 0]
        merits = {name: [o.merit for o in outcomes if o.label == name] for name in sound}
        self.best = max(merits, key=lambda name: tuple(np.mean(merits[name], 0)), default=None)
        kept = [o for o in outcomes if o.label == self.best and o.trained]
        trained: Any = max(kept, key=lambda o: o.merit).trained if kept else (None, None)
        self.net, self.tr = trained

    def plot(self, x: str = "time", *, ax: Axes = None) -> Axes:
        """Plot the training error against 'time', 'epochs' or 'mflops'.

        A line is the median over the runs, and its band their middle half. A run that has stopped
        keeps its last error.
        """
        if not (isinstance(x, str) and x in AXES):
            raise ValueError(f"x must be 'time', 'epochs' or 'mflops', not {x!r}.")
        ax, lines = picture(ax, (7.5, 4.5)), {}
        for k, name in enumerate(self._goals):
            curves = [o.curve for o in self._outcomes if o.label == name and o.curve]
            costs = np.concatenate([[], *(curve[x][curve[x] > 0] for curve in curves)])
            if costs.size:
                grid = np.geomspace(costs.min(), costs.max(), 300)
                errors = [c["perf"][c[x].searchsorted(grid, "right").clip(1) - 1] for c in curves]
                low, middle, high = map(drawable, _quartiles(np.array(errors)).values())
                [lines[name]] = ax.plot(grid, middle, STYLES[k // 10 % 3], color=f"C{k}")
                ax.fill_between(grid, low, high, color=f"C{k}", alpha=0.15, linewidth=0)
        for goal in set(self._goals.values()) - {0}:
            lines["goal"] = ax.axhline(goal, color="black", linestyle="--", linewidth=1)
        if any((np.asarray(line.get_ydata()) > 0).any() for line in lines.values()):
            ax.set(xscale="log", yscale="log")
        names = list(map(spelt, lines))
        legend(ax, list(lines.values()), names, loc="upper left", bbox_to_anchor=(1, 1))
        title = f"Median and quartiles of {self.table.runs.max()} runs"
        return label(ax, title, AXES[x], f"Training {self._measure}")

    def _sheet(self) -> Sheet:
        goals = set(self._goals.values())
        return comparison_sheet(self.table, self.runs, self._measure, goals, self.best)


def _summary(runs: Any, goal: float) -> dict[str, Any]:
    failed = runs.failed.to_numpy()
    counts = runs.reached.to_numpy() if goal else ~failed
    spread = {name: _quartiles(np.where(counts, runs[name], math.inf)) for name in COSTS}
    for name in (name for name in ERRORS if name in runs):
        spread[name] = _quartiles(np.where(failed, math.inf, runs[name]))
    row = {name: spread[name][""] for name in COSTS} | {"reached": runs.reached.sum()}
    row |= {name: values[""] for name, values in spread.items()}
    for name in (name for name in SCORES if name in runs):
        scores = runs[name].mask(failed)
        row |= {name: scores.mean(skipna=False), f"{name}_sd": scores.std(skipna=False)}
    row |= {"runs": len(runs), "failed": failed.sum()}
    row |= {name + end: values[end] for name, values in spread.items() for end in ("_q1", "_q3")}
    return row | {f"{name}_spent": runs[name].median() for name in COSTS}


def _quartiles(values: Matrix) -> dict[str, Any]:
    """Down the first axis, as `numpy.quantile`, whose interpolation would turn Inf into NaN."""
    ranked, found = np.sort(values, axis=0), {}
    for end, share in QUARTILES.items():
        k, part = divmod(share * (len(values) - 1), 1)
        low, high = ranked[int(k)], ranked[math.ceil(k + part)]
        found[end] = (1 - part) * low + part * high if part else low
    return found
