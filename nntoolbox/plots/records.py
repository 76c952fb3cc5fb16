"""Plots of a training record."""

import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Vector, as_count, as_matrix, as_number, is_absent
from nntoolbox.language.cells import cell
from nntoolbox.language.structs import struct
from nntoolbox.plots.canvas import (
    BLUE,
    GREEN,
    LARGEST,
    RED,
    Axes,
    drawable,
    label,
    panels,
    picture,
    read_vector,
    whole_ticks,
)

CURVES = {"perf": ("Train", BLUE), "vperf": ("Validation", GREEN), "tperf": ("Test", RED)}
NOT_STATES = ("epoch", "time", "flops", *CURVES)
LINEAR_STATES = ("val_fail", "gamk")


def plotperf(
    tr: Any, goal: Any = None, name: Any = None, epoch: Any = None, *, ax: Axes = None
) -> Axes:
    """Plot the training, validation and test performance by epoch, and the goal.

    Parameters
    ----------
    tr : struct
        The record that `train` gave.
    goal : float, optional
        By default, the record's own.
    name : str, optional
        The start of the title.
    epoch : int, optional
        The last epoch to show.
    ax : matplotlib.axes.Axes, optional
        Where to draw.

    Examples
    --------
    >>> plotperf(struct(epoch=[0, 1, 2], perf=[1, 0.1, 0.02]), 0.05).get_title()
    'Performance is 0.02, Goal is 0.05'
    """
    columns = _until(epoch, _columns(tr, "plotperf"))
    goal = _goal(tr) if is_absent(goal) else as_number(goal, "goal")
    title = f"Performance is {columns['perf'][-1]:g}"
    title += "" if math.isnan(goal) else f", Goal is {goal:g}"
    title = title if is_absent(name) else f"{name}: {title}"
    return label(_curves(ax, columns, goal), title, "Epoch", "Performance")


def plotperform(tr: Any, *, ax: Axes = None) -> Axes:
    """Plot the performance by epoch, and ring the best epoch.

    Examples
    --------
    >>> tr = struct(epoch=[0, 1, 2], perf=[4, 2, 1], vperf=[5, 3, 4])
    >>> plotperform(tr).get_title()
    'Best Validation Performance is 3 at epoch 1'
    """
    columns = _columns(tr, "plotperform")
    judge, name = ("vperf", "Validation") if "vperf" in columns else ("perf", "Training")
    best = np.nan_to_num(columns[judge], nan=np.inf).argmin()
    epoch, perf = columns["epoch"][best], columns[judge][best]
    ax = _curves(ax, columns, _goal(tr))
    ax.axvline(epoch, color="black", linestyle=":", linewidth=0.8)
    ax.plot(epoch, perf, "o", color=CURVES[judge][1], fillstyle="none", ms=13, clip_on=False)
    title = f"Best {name} Performance is {perf:.5g} at epoch {epoch:g}"
    return label(ax, title, "Epoch", str(vars(tr).get("performFcn") or "Performance"))


def ploterr(E: Any, goal: Any = None, *, ax: Axes = None) -> Axes:
    """Plot a row of errors, one for each epoch from 0, and perhaps a goal.

    Examples
    --------
    >>> ploterr([8, 2, 0.5], 1).get_title()
    'Sum-Squared Network Error for 2 Epochs'
    """
    errors = as_matrix(E, "E")
    if min(errors.shape) != 1:
        raise ValueError("E must be a row of errors, one for each epoch, such as tr.perf.")
    columns = {"epoch": np.arange(float(errors.size)), "perf": errors.ravel()}
    ax = _curves(ax, columns, math.nan if is_absent(goal) else as_number(goal, "goal"))
    title = f"Sum-Squared Network Error for {errors.size - 1} Epochs"
    return label(ax, title, "Epoch", "Sum-Squared Error")


def plottrainstate(tr: Any, *, ax: Axes = None) -> list[Axes]:
    """Plot the gradient, the validation failures and the algorithm's own state, such as mu.

    `ax` is cut into a panel for each, or is a list of as many axes.

    Examples
    --------
    >>> tr = struct(epoch=[0, 1], perf=[2, 1], gradient=[3, 0.5], mu=[0.01, 0.001])
    >>> [ax.get_title() for ax in plottrainstate(tr)]
    ['gradient = 0.5, at epoch 1', 'mu = 0.001, at epoch 1']
    """
    columns = _columns(tr, "plottrainstate")
    epochs = columns["epoch"]
    states = {name: values for name, values in columns.items() if name not in NOT_STATES}
    if not states:
        raise ValueError("This record has no gradient or other state. Use plotperform(tr).")
    axes = panels(ax, len(states), columns=1, size=(6.4, 1.7))
    for each, (name, values) in zip(axes, states.items(), strict=True):
        _state(each, epochs, name, values)
        label(each, f"{name} = {values[-1]:.5g}, at epoch {epochs[-1]:g}", "", name)
    return _over_epochs(axes)


def plotbr(tr: Any, name: Any = None, epoch: Any = None, *, ax: Axes = None) -> list[Axes]:
    """Plot a record of `trainbr`: the error, the squared weights and the effective parameters.

    `name` starts the title, and `epoch` is the last to show.

    Examples
    --------
    >>> tr = struct(epoch=[0, 1], perf=[2, 1], ssX=[90, 40], gamk=[7, 4.5])
    >>> [ax.get_title() for ax in plotbr(tr)][1:]
    ['Squared Weights = 40', 'Effective Number of Parameters = 4.5']
    """
    columns = _until(epoch, _columns(tr, "plotbr"))
    if not {"ssX", "gamk"} <= columns.keys():
        raise ValueError("plotbr needs the record of trainbr. For any other, use plotperform(tr).")
    axes = panels(ax, 3, columns=1, size=(6.4, 2.0))
    title = f"Training Error = {columns['perf'][-1]:g}"
    label(_curves(axes[0], columns, math.nan), title if is_absent(name) else f"{name}: {title}")
    titles = {"ssX": "Squared Weights", "gamk": "Effective Number of Parameters"}
    for each, (field, title) in zip(axes[1:], titles.items(), strict=True):
        _state(each, columns["epoch"], field, columns[field])
        label(each, f"{title} = {columns[field][-1]:g}")
    return _over_epochs(axes)


def _over_epochs(axes: list[Axes]) -> list[Axes]:
    """Only the lowest panel numbers its epochs, which leaves room for the titles."""
    for each in axes[:-1]:
        each.tick_params(labelbottom=False)
    axes[-1].set_xlabel("Epoch")
    return axes


def _state(ax: Axes, epochs: Vector, name: str, values: Vector) -> None:
    if name == "val_fail":
        ax.plot(epochs, values, "D", color=RED, markersize=3)
        whole_ticks(ax.yaxis)
    else:
        ax.plot(epochs, drawable(values), color=BLUE)
    _scale(ax, values[:0] if name in LINEAR_STATES else values)


def _until(epoch: Any, columns: dict[str, Vector]) -> dict[str, Vector]:
    if is_absent(epoch):
        return columns
    shown = columns["epoch"] <= max(as_count(epoch, "epoch"), columns["epoch"][0])
    return {field: values[shown] for field, values in columns.items()}


def _columns(tr: Any, function: str) -> dict[str, Vector]:
    """The fields of a record that have a value for each epoch, unless all of them are NaN."""
    if not (isinstance(tr, struct) and "epoch" in tr and "perf" in tr):
        raise TypeError(f"{function} takes a training record: [net, tr] = train(net, P, T).")
    states = vars(tr).get("states")
    names = map(str, states if isinstance(states, cell) else tr)
    numeric = (name for name in names if isinstance(vars(tr).get(name), list | np.ndarray))
    columns = {name: as_matrix(tr[name], f"tr.{name}").ravel() for name in numeric}
    columns["epoch"] = read_vector(tr.epoch, "tr.epoch")
    columns["perf"] = as_matrix(tr.perf, "tr.perf").ravel()  # It may be a bare number.
    if len(columns["epoch"]) != len(columns["perf"]):
        raise ValueError("tr.epoch and tr.perf must be equally long.")
    return {
        name: values
        for name, values in columns.items()
        if name == "perf" or (len(values) == len(columns["epoch"]) and not np.isnan(values).all())
    }


def _goal(tr: struct) -> float:
    return as_number(tr.goal, "tr.goal") if "goal" in tr else math.nan


def _curves(ax: Axes, columns: dict[str, Vector], goal: float) -> Axes:
    ax, epochs = picture(ax), columns["epoch"]
    marker = "o" if len(epochs) == 1 else ""
    for field, (name, colour) in CURVES.items():
        if field in columns:
            ax.plot(epochs, drawable(columns[field]), color=colour, marker=marker, label=name)
    if 0 < goal < LARGEST:
        ax.plot(epochs[[0, -1]], [goal, goal], "k--", linewidth=1, label="Goal")
    _scale(ax, columns["perf"])
    ax.legend(loc="upper right", fontsize="small")
    return ax


def _scale(ax: Axes, values: Vector) -> None:
    """Logarithmic, if any of these `values` can be shown so."""
    if (drawable(values) > 0).any():
        ax.set_yscale("log")
    whole_ticks(ax.xaxis)
