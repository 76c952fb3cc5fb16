"""What `compare` returns: the runs, their summary, and its exports and plot."""

import math
import os
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.comparison import layouts
from nntoolbox.comparison.entries import Entry
from nntoolbox.comparison.trial import COSTS, ERRORS, Outcome
from nntoolbox.files.paths import replacing, target_file
from nntoolbox.language.arrays import Matrix
from nntoolbox.plots.canvas import Axes, drawable, label, legend, picture

File: TypeAlias = str | os.PathLike[str] | None

AXES = {"time": "Seconds", "epochs": "Epochs", "mflops": "Mflops"}
QUARTILES = {"_q1": 0.25, "": 0.5, "_q3": 0.75}


class Comparison:
    """The result of `compare`. Printing it, or showing it in a notebook, gives the table.

    Attributes
    ----------
    table : pandas.DataFrame
        A row for each algorithm. `time` (seconds), `epochs` and `mflops` are medians over all the
        runs, of the cost of reaching the goal; a run that misses it counts as infinite. With no
        goal, they are the cost of training. `reached` and `failed` count runs, of `runs`. `perf`,
        `vperf` and `tperf` are median errors. Columns ending in `_q1` and `_q3` are quartiles, and
        those in `_spent` the median cost of the runs however they ended.
    runs : pandas.DataFrame
        A row for each run of each algorithm, with what it cost and why it stopped.
    """

    def __init__(self, entries: Sequence[Entry], outcomes: Sequence[Outcome], measure: str) -> None:
        import pandas as pd

        self._measure, self._outcomes = measure, outcomes
        self._goals = {entry.label: entry.trainParam["goal"] for entry in entries}
        runs = pd.DataFrame([outcome.row for outcome in outcomes])
        self.runs = runs.drop(columns=[name for name in ERRORS[1:] if runs[name].isna().all()])
        groups = self.runs.groupby("algorithm", sort=False)
        rows = {name: _summary(group, self._goals[name]) for name, group in groups}
        self.table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("algorithm")

    def __repr__(self) -> str:
        return layouts.text(self._sheet())

    def _repr_html_(self) -> str:
        return layouts.html(self._sheet())

    def to_markdown(self, path: File = None) -> str:
        """The printed table as Markdown, which is also written to `path` if that is given."""
        return _written(layouts.markdown(self._sheet()), path)

    def to_latex(self, path: File = None) -> str:
        """The printed table as a LaTeX ``table`` that needs no package. See `to_markdown`."""
        return _written(layouts.latex(self._sheet()), path)

    def to_csv(self, path: File = None) -> str:
        """Every column of `table` in full precision. See `to_markdown`."""
        table = self.table.rename(index=layouts.inert)
        return _written(table.to_csv(lineterminator="\n"), path)

    def plot(self, x: str = "time", *, ax: Axes = None) -> Axes:
        """Plot the training error against 'time', 'epochs' or 'mflops'.

        A line is the median over the runs, and its band their middle half. A run that has stopped
        keeps its last error.
        """
        if not (isinstance(x, str) and x in AXES):
            raise ValueError(f"x must be 'time', 'epochs' or 'mflops', not {x!r}.")
        ax, lines = picture(ax, (7.5, 4.5)), {}
        for k, name in enumerate(self._goals):
            curves = [o.curve for o in self._outcomes if o.row["algorithm"] == name and o.curve]
            costs = np.concatenate([[], *(curve[x][curve[x] > 0] for curve in curves)])
            if costs.size:
                grid = np.geomspace(costs.min(), costs.max(), 300)
                errors = [c["perf"][c[x].searchsorted(grid, "right").clip(1) - 1] for c in curves]
                low, middle, high = map(drawable, _quartiles(np.array(errors)).values())
                [lines[name]] = ax.plot(grid, middle, "-" if k < 10 else "-.", color=f"C{k}")
                ax.fill_between(grid, low, high, color=f"C{k}", alpha=0.15, linewidth=0)
        for goal in set(self._goals.values()) - {0}:
            lines["goal"] = ax.axhline(goal, color="black", linestyle="--", linewidth=1)
        if any((np.asarray(line.get_ydata()) > 0).any() for line in lines.values()):
            ax.set(xscale="log", yscale="log")
        legend(ax, list(lines.values()), list(lines), loc="upper left", bbox_to_anchor=(1, 1))
        title = f"Median and quartiles of {self.runs.run.max()} runs"
        return label(ax, title, AXES[x], f"Training {self._measure}")

    def _sheet(self) -> layouts.Sheet:
        return layouts.sheet(self.table, self.runs, self._measure, set(self._goals.values()))


def _summary(runs: Any, goal: float) -> dict[str, Any]:
    failed = runs.failed.to_numpy()
    counts = runs.reached.to_numpy() if goal else ~failed
    spread = {name: _quartiles(np.where(counts, runs[name], math.inf)) for name in COSTS}
    for name in (name for name in ERRORS if name in runs):
        spread[name] = _quartiles(np.where(failed, math.inf, runs[name]))
    row = {name: spread[name][""] for name in COSTS} | {"reached": runs.reached.sum()}
    row |= {name: values[""] for name, values in spread.items()}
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


def _written(text: str, path: File) -> str:
    if path is not None:
        with replacing(target_file(path)) as file:
            file.write(text.encode())
    return text
