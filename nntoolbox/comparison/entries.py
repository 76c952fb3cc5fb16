"""Read the networks and the algorithms, and settle the `trainParam` of each."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.cells import cell
from nntoolbox.language.messages import suggestion
from nntoolbox.language.structs import field_name, struct, summary
from nntoolbox.model.base import require_network
from nntoolbox.model.eras import ERAS
from nntoolbox.model.internal import defaults_of
from nntoolbox.model.network import Network
from nntoolbox.model.parameters import SYNONYMS
from nntoolbox.model.ports import as_items
from nntoolbox.model.series import is_missing

# The table "Speed and Memory Comparison" of the toolbox's guide, in its order.
NINE = tuple(f"train{name}" for name in "gdx rp scg cgf cgp cgb oss bfg lm".split())  # noqa: SIM905
LIMITS = ("epochs", "goal", "time", "max_fail")
USAGE = "['trainlm', ('traingd', {'lr': 0.1})]"


class Entry(NamedTuple):
    """One line of the table, whose `names` are its 'network', its 'algorithm' or both.

    An entry that `sums` reports the sum of squared errors where the network asks for their mean,
    as `trainbr` does before R2010b.
    """

    names: dict[str, str]
    trainFcn: str
    trainParam: dict[str, Any]
    sums: bool

    @property
    def label(self) -> Any:
        """Its place in the table's index."""
        first, *more = self.names.values()
        return (first, *more) if more else first


def spelt(label: Any) -> str:
    """A label in running text."""
    return label if isinstance(label, str) else " by ".join(label)


def read_networks(given: Any) -> dict[str, Network]:
    """The networks of `compare`'s first argument by name. A lone network's name is empty."""
    if isinstance(given, list | tuple | cell):
        raise TypeError("Name the networks: compare({'small': net1, 'large': net2}, P, T).")
    if not isinstance(given, Mapping | struct):
        return {"": require_network(given, "compare")}
    networks = {str(name): require_network(given[name], "compare") for name in given}
    if not networks or "" in networks or len(networks) < len(list(given)):
        raise ValueError("compare needs at least one network, and a name of its own for each.")
    return networks


def entries_of(name: str, net: Network, trainFcns: Any) -> list[Entry]:
    """The entries of one network. One with a `name` has its own algorithm by default."""
    if not name:
        return read_entries(net, trainFcns)
    if not is_missing(trainFcns):
        entries = read_entries(net, trainFcns)
        return [entry._replace(names={"network": name, **entry.names}) for entry in entries]
    if not net.trainFcn:
        raise ValueError(f"The network {name!r} has no trainFcn. Set one, or pass trainFcns.")
    return [_entry(net, net.trainFcn, {})._replace(names={"network": name})]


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
        if field in param and (field in LIMITS or value != defaults_of(given).get(field)):
            param[field] = value
    set_quietly(trial, own)

    shown = (f"{field_name(field)}=" + summary(param[field]).strip("'") for field in own)
    return Entry({"algorithm": " ".join([name, *shown])}, name, dict(vars(param)), _sums(net, name))


def _sums(net: Network, name: str) -> bool:
    if TRAINERS[name].family != "bayesian":
        return False
    if net.performFcn not in ("", "mse", "sse") or vars(net.performParam).get("regularization"):
        raise ValueError(
            f"{name} measures plain squared errors, so it cannot share a table with this network's "
            f"{net.performFcn}. Set net.performFcn = 'mse', or leave {name} out."
        )
    return net.performFcn != "sse" and not ERAS[net.era].averages_squares
