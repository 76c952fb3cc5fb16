"""`trainParam` and its kin: structs whose values are checked when they are set."""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from nntoolbox.functions.losses import NORMALIZATIONS
from nntoolbox.functions.trainer_registry import SEARCHES, TRAINERS
from nntoolbox.language.arrays import as_count, as_counts, as_number, given_or, is_absent
from nntoolbox.language.messages import suggestion, warn
from nntoolbox.language.structs import field_name, struct
from nntoolbox.model.eras import LATE

Check = Callable[[Any, str], Any]

# Later releases added these to every trainer, so scripts set them on any network.
SWITCHES = ("showWindow", "showCommandLine")
# Each spelling of a renamed field works in every era.
SYNONYMS = {**LATE.spellings, **{late: classic for classic, late in LATE.spellings.items()}}


def _between(low: float, high: float, wording: str) -> Check:
    def check(value: Any, argument: str) -> float:
        number = as_number(value, argument)
        if not low <= number <= high:
            # In Python, 10^-3 is an exclusive or, and equals -9.
            power = " For a power, write 1e-3 or 10**-3, not 10^-3." if number < 0 else ""
            raise ValueError(f"{argument} must be {wording}, not {number:g}.{power}")
        return number

    return check


def _limit(value: Any, argument: str) -> float:
    """A count, or Inf for no limit."""
    return math.inf if as_number(value, argument) == math.inf else as_count(value, argument)


def _interval(value: Any, argument: str) -> float:
    """How often to print. NaN means never."""
    number = as_number(value, argument)
    return number if math.isnan(number) or number % 1 > 0 else _limit(number, argument)


def as_switch(value: Any, argument: str) -> bool:
    """Read MATLAB's true or false, which may be any number."""
    return bool(as_number(value, argument))


LARGEST = float(np.finfo(float).max)
FRACTION = _between(0, 1, "between 0 and 1")
CHECKS: dict[str, Check] = {
    **dict.fromkeys(("epochs", "max_fail"), _limit),
    **dict.fromkeys(("passes", "mem_reduc"), functools.partial(as_count, least=1)),
    **dict.fromkeys(("goal", "time", "min_grad", "mu_max"), _between(0, math.inf, "0 or more")),
    **dict.fromkeys(("mc", "lr_dec", "mu_dec", "delt_dec", "ratio", "regularization"), FRACTION),
    **dict.fromkeys(("low_lim", "up_lim"), _between(1e-6, 0.999, "above 0 and below 1")),
    **dict.fromkeys(
        ("lr", "mu", "lr_inc", "delt_inc", "max_perf_inc", "delta0", "deltamax", "lambda", "alpha"),
        _between(0, LARGEST, "a finite number, 0 or more"),
    ),
    **dict.fromkeys(
        ("sigma", "scal_tol", "beta", "delta", "gama", "maxstep", "minstep", "bmax"),
        _between(1e-100, 1e100, "a finite number above 0"),
    ),
    **dict.fromkeys(("trainRatio", "valRatio", "testRatio"), _between(0, LARGEST, "0 or more")),
    **dict.fromkeys(
        ("trainInd", "valInd", "testInd"),
        lambda value, argument: np.array(as_counts(value, argument, 1), float),
    ),
    **dict.fromkeys(SWITCHES, as_switch),
    "mu_inc": _between(1.001, LARGEST, "above 1"),
    "show": _interval,
    "searchFcn": SEARCHES.name_of,
    "normalization": NORMALIZATIONS.name_of,
    "sparsity": _between(1e-100, 1 - 1e-15, "above 0 and below 1"),
    **dict.fromkeys(
        ("L2WeightRegularization", "sparsityRegularization"),
        _between(0, LARGEST, "a finite number, 0 or more"),
    ),
}
CHECKS |= {late: CHECKS[classic] for classic, late in LATE.spellings.items()}


class Parameters(struct):
    """The parameters of one function. As in MATLAB any field is stored, here with a warning."""

    __slots__ = ("_defaults", "_label", "_notify")
    _defaults: Mapping[str, Any]
    _label: str
    _notify: Callable[[], None] | None

    def __init__(
        self, label: str, defaults: Mapping[str, Any], notify: Callable[[], None] | None = None
    ) -> None:
        object.__setattr__(self, "_label", label)
        object.__setattr__(self, "_defaults", defaults)
        object.__setattr__(self, "_notify", notify)
        vars(self).update(defaults)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in Parameters.__slots__:  # pickle and deepcopy restore them this way.
            object.__setattr__(self, name, value)
            return
        name, before = self._spelt(field_name(name)), dict(vars(self))
        if name in self._defaults or name in SWITCHES:
            numeric = isinstance(self._defaults.get(name), int | float)
            check = CHECKS.get(name, as_number if numeric else None)
            value = check(value, f"{self._label}.{name}") if check else value
        elif not self._belongs_elsewhere(name):
            fields = ", ".join(self._defaults) or "none"
            hint = suggestion(name, self._defaults) or f" Its fields: {fields}."
            warn(f"{self._label} has no field {name!r}, so setting it has no effect.{hint}")
        vars(self)[name] = value
        try:
            if self._notify:
                self._notify()
        except Exception:
            vars(self).update(before)
            raise

    def _spelt(self, name: str) -> str:
        """Working scripts write ``divideParam.trainind`` and ``trainParam.Epochs``."""
        if SYNONYMS.get(name.lower()) in self._defaults:
            return SYNONYMS[name.lower()]
        known = (*self._defaults, *SWITCHES)
        return next((field for field in known if field.lower() == name.lower()), name)

    def __getattr__(self, name: str) -> Any:
        if name in Parameters.__slots__:  # pickle asks before it has restored them.
            raise AttributeError(name)
        return super().__getattr__(name if name[:1] == "_" else self._spelt(name))

    def _belongs_elsewhere(self, name: str) -> bool:
        return False

    def _copy(self, notify: Callable[[], None] | None = None) -> Any:
        twin = type(self)(self._label, self._defaults, notify)
        twin.__dict__.update(self.__dict__)
        return twin

    def _replaced(self, value: Any) -> Any:
        """The defaults, overlaid with the fields of `value`."""
        if not (isinstance(value, struct | dict) or is_absent(value)):
            raise TypeError(
                f"{self._label} must be a struct. To set one field: {self._label}.x = 1"
            )
        fresh = type(self)(self._label, self._defaults)
        for name in given_or(value, ()):
            fresh[name] = value[name]
        return fresh


class TrainParameters(Parameters):
    """`net.trainParam`. Each trainer has some of these fields, which editors can then complete."""

    __slots__ = ()
    epochs: float
    goal: float
    show: float
    time: float
    min_grad: float
    max_fail: float
    showWindow: bool
    showCommandLine: bool
    lr: float
    mc: float
    lr_inc: float
    lr_dec: float
    max_perf_inc: float
    delt_inc: float
    delt_dec: float
    delta0: float
    deltamax: float
    sigma: float
    lambda_: float
    mu: float
    mu_dec: float
    mu_inc: float
    mu_max: float
    mem_reduc: int
    searchFcn: str
    scal_tol: float
    alpha: float
    beta: float
    delta: float
    gama: float
    low_lim: float
    up_lim: float
    maxstep: float
    minstep: float
    bmax: float
    scale_tol: float
    max_step: float
    min_step: float

    def _belongs_elsewhere(self, name: str) -> bool:
        """The trainer may be changed yet, so `idle_fields` speaks up when training starts."""
        return _is_trainer_field(name)


def _is_trainer_field(name: str) -> bool:
    spellings = {name, SYNONYMS.get(name)}
    return any(spellings & trainer.defaults.keys() for trainer in TRAINERS.values())


def idle_fields(param: Parameters) -> list[str]:
    """The fields that have been set here but belong to other trainers."""
    return [name for name in param if name not in param._defaults and _is_trainer_field(name)]
