"""Read the list of algorithms, and settle the `trainParam` of each."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.functions.trainers import TRAINERS
from nntoolbox.language.messages import suggestion
from nntoolbox.language.structs import field_name, struct, summary
from nntoolbox.model.eras import ERAS
from nntoolbox.model.network import Network
from nntoolbox.model.parameters import SYNONYMS
from nntoolbox.model.ports import as_items

# The table "Speed and Memory Comparison" of the toolbox's guide, in its order.
NINE = tuple(f"train{name}" for name in "gdx rp scg cgf cgp cgb oss bfg lm".split())  # noqa: SIM905
LIMITS = ("epochs", "goal", "time", "max_fail")
USAGE = "['trainlm', ('traingd', {'lr': 0.1})]"


class Entry(NamedTuple):
    """One line of the table.

    An entry that `sums` reports the sum of squared errors where the network asks for their mean,
    as `trainbr` does before R2010b.
    """

    label: str
    trainFcn: str
    trainParam: dict[str, Any]
    sums: bool


def read_entries(net: Network, trainFcns: Any) -> list[Entry]:
    """The entries of `compare`'s argument `trainFcns`."""
    if _is_pair(trainFcns):
        trainFcns = [trainFcns]
    items = NINE if trainFcns is None else as_items(trainFcns, "trainFcns") or NINE
    entries = [_entry(net, *(item if _is_pair(item) else (item, {}))) for item in items]
    labels = [entry.label for entry in entries]
    if twice := [label for label in labels if labels.count(label) > 1]:
        raise ValueError(f"trainFcns has {twice[0]} twice. Remove one, or change its parameters.")
    return entries


def set_quietly(net: Network, fields: Any) -> None:
    """Set these fields of ``net.trainParam``, refusing any that it lacks, and print no epochs."""
    param = net.trainParam
    for field in fields:
        if str(field) not in param and SYNONYMS.get(str(field), "") not in param:
            hint = suggestion(str(field), param) or f" It has: {', '.join(param)}."
            raise ValueError(f"{net.trainFcn} has no parameter {field!r}.{hint}")
        param[field] = fields[field]
    param.show = math.nan


def _is_pair(item: Any) -> bool:
    pair = isinstance(item, list | tuple) and len(item) == 2
    return pair and isinstance(item[1], Mapping | struct)


def _entry(net: Network, name: Any, own: Any) -> Entry:
    if not (isinstance(name, str) and name):
        raise TypeError(f"Each item of trainFcns is a name, or a name and parameters: {USAGE}.")
    trial, given = net.copy(), net.trainParam
    trial.trainFcn = name
    name, param = trial.trainFcn, trial.trainParam

    # Defaults such as min_grad differ between algorithms, so only the user's own values carry over.
    for field, value in vars(given).items():
        if field in param and (field in LIMITS or value != given._defaults.get(field)):
            param[field] = value
    set_quietly(trial, own)

    shown = (f"{field_name(field)}=" + summary(param[field]).strip("'") for field in own)
    return Entry(" ".join([name, *shown]), name, dict(vars(param)), _sums(net, name))


def _sums(net: Network, name: str) -> bool:
    if TRAINERS[name].family != "bayesian":
        return False
    if net.performFcn not in ("", "mse", "sse") or vars(net.performParam).get("regularization"):
        raise ValueError(
            f"{name} measures plain squared errors, so it cannot share a table with this network's "
            f"{net.performFcn}. Set net.performFcn = 'mse', or leave {name} out."
        )
    return net.performFcn != "sse" and not ERAS[net.era].averages_squares
