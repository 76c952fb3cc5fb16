"""Round the figures of a comparison, choose those to show, and explain them."""

import math
from typing import Any

from nntoolbox.comparison.entries import spelt
from nntoolbox.comparison.layouts import Sheet, labels, number, score
from nntoolbox.comparison.trial import SCORES


def comparison_sheet(table: Any, runs: Any, measure: str, goals: set[float], best: Any) -> Sheet:
    """Scores are shown for networks, or if there are test samples. Otherwise the error is."""
    has_networks = "network" in runs
    unit, scale = ("ms", 1e3) if table.time_spent.max() < 1 else ("s", 1)
    columns = labels(table)
    if any(goals):
        columns["Reached"] = [f"{row.reached}/{row.runs}" for row in table.itertuples()]
    columns[f"Time ({unit})"] = _spreads(table, "time", scale)
    columns["Epochs"] = _spreads(table, "epochs")
    if not has_networks:
        columns["Mflops"] = _spreads(table, "mflops")
    scores = _scores(table) if has_networks or "tperf" in table else {}
    columns |= scores or _errors(table, measure)

    count = runs.run.max()
    many = f"{count} runs"
    if "fold" in runs:
        many = f"{runs.fold.max()} folds" + (f" in each of {many}" if count > 1 else "")
    if table.runs.max() == 1:
        note = "One run."
    else:
        note = f"Median [quartiles]{' and mean ± standard deviation' if scores else ''} of {many}."
    if any(goals):
        goal = f"{measure} {max(goals):g}" if len(goals) == 1 else "each algorithm's goal"
        costs = "Time and epochs" if has_networks else "Time, epochs and Mflops"
        note += f" {costs} are the cost of reaching {goal}."
        if (table.reached < table.runs).any():
            note += " A run that missed it counts as infinite."
    if (table.time == math.inf).any():
        note += " Where the median is infinite, > gives the median that was spent."
    if scores and best is not None:
        note += _choice(table, best)
    for name, stops in runs[runs.failed].groupby(table.index.names, sort=False).stop:
        reason = stops.iloc[0].strip().removesuffix(".")
        note += f" {spelt(name)} failed in {len(stops)} run(s): {reason}."
    return Sheet.of(columns, note)


def _errors(table: Any, measure: str) -> dict[str, list[str]]:
    if "vperf" not in table:
        return {f"Training {measure}": _spreads(table, "perf")}
    return {
        f"Training {measure}": list(map(number, table.perf)),
        f"Validation {measure}": _spreads(table, "vperf"),
    }


def _scores(table: Any) -> dict[str, list[str]]:
    """The score that chooses the best row, and then those of the set that flatters least."""
    scored = {name.split("_")[0] for name in SCORES if name in table}
    chooser = "validation" if "validation" in scored else "train"
    judge = "test" if "test" in scored else chooser
    columns = {}
    for name in (name for name in SCORES if name in table):
        part, kind = name.split("_")
        if part == judge or (part == chooser and kind != "RMSE"):
            cells = zip(table[name], table[f"{name}_sd"], strict=True)
            digits = 2 if kind == "RMSE" else 3
            columns[f"{part.capitalize()} {kind.replace('2', '²')}"] = [
                f"{score(kind, mean, 3)} ± {score(kind, sd, digits)}".removesuffix(" ± -")
                for mean, sd in cells
            ]
    return columns


def _choice(table: Any, best: Any) -> str:
    if "vperf" not in table or math.isnan(table.vperf[best]):
        return f" Best on its training samples, which favours overfitting: {spelt(best)}."
    note = f" Best on its validation samples: {spelt(best)}."
    if passed := [spelt(name) for name in table.index[table.vperf.isna()]]:
        note += f" Passed over for having none: {', '.join(passed)}."
    return note


def _spreads(table: Any, name: str, scale: float = 1) -> list[str]:
    cells = []
    for _, row in table.iterrows():
        low, middle, high = (number(scale * row[name + end]) for end in ("_q1", "", "_q3"))
        spent = scale * row.get(f"{name}_spent", math.nan)
        if math.isfinite(row[name]):
            cells.append(middle if row.runs == 1 else f"{middle} [{low}, {high}]")
        else:
            cells.append("-" if math.isnan(spent) else f"> {number(spent)}")
    return cells
