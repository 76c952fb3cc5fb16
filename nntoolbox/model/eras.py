"""What differs between releases of the toolbox, as one table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from nntoolbox.functions.division import DIVISIONS
from nntoolbox.functions.losses import PERFORMANCES
from nntoolbox.functions.registry import Registry
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.random.streams import restart_streams


@dataclass(frozen=True)
class Era:
    """The arithmetic and the defaults of a span of releases."""

    name: str
    averages_squares: bool  # Whether trainlm and trainbr divide J'J and J'e by the error count.
    lm_gradient: float  # The gradient that trainlm reports, in units of J'e.
    spare_failures: int  # Version 4 stops only when the failures exceed max_fail.
    unmet_goal: str  # How the message of a gradient trainer ends when it stops short.
    keeps_examples: bool  # Whether a net holds on to the data that it was configured with.
    new_input_size: int  # With 0, it waits for data.
    extrapolates_fall: bool  # Whether line searches expect to fall as far as they last did.
    skips_unknown_inputs: bool  # Whether the errors that a NaN input reaches are left out.
    squares_only: tuple[str, ...]  # The trainers that put mse in the place of crossentropy.
    spellings: Mapping[str, str]  # Its own names for fields of trainParam.
    newrb_goal: str
    adapt_function: str
    input_processing: tuple[str, ...]
    train_defaults: Mapping[str, Any]
    trainer_defaults: Mapping[str, Mapping[str, Any]]
    perform_defaults: Mapping[str, Any]
    divide_defaults: Mapping[str, Any]

    def train_param(self, name: str) -> dict[str, Any]:
        """The default `trainParam` of a trainer."""
        fields = {
            **self.train_defaults,
            **TRAINERS[name].defaults,
            **self.trainer_defaults.get(name, {}),
        }
        return {self.spellings.get(field, field): value for field, value in fields.items()}

    def perform_param(self, name: str) -> dict[str, Any]:
        """The default `performParam` of a performance function."""
        return dict(PERFORMANCES[name].defaults or self.perform_defaults)

    def divide_param(self, name: str) -> dict[str, Any]:
        """The default `divideParam` of a division function."""
        return {k: self.divide_defaults.get(k, v) for k, v in DIVISIONS[name].defaults.items()}


V4 = Era(
    name="v4",
    averages_squares=False,
    lm_gradient=1.0,
    spare_failures=1,
    unmet_goal=", performance goal was not met.",
    keeps_examples=True,
    new_input_size=1,
    extrapolates_fall=False,
    skips_unknown_inputs=False,
    squares_only=(),
    spellings={},
    newrb_goal="sse",
    adapt_function="trains",
    input_processing=("fixunknowns", "removeconstantrows", "mapminmax"),
    train_defaults={"epochs": 100, "goal": 0.0, "max_fail": 5, "show": 25, "time": float("inf")},
    trainer_defaults={},
    perform_defaults={},
    divide_defaults={"trainRatio": 0.6, "valRatio": 0.2, "testRatio": 0.2},
)
V6 = replace(
    V4,
    name="v6",
    spare_failures=0,
    unmet_goal=".",
    skips_unknown_inputs=True,
    train_defaults={
        **V4.train_defaults,
        "epochs": 1000,
        "max_fail": 6,
        "showWindow": True,
        "showCommandLine": False,
    },
)
LATE = replace(
    V6,
    name="late",
    averages_squares=True,
    lm_gradient=2.0,
    keeps_examples=False,
    new_input_size=0,
    extrapolates_fall=True,
    squares_only=("trainlm", "trainbr"),
    spellings={"scal_tol": "scale_tol", "maxstep": "max_step", "minstep": "min_step"},
    newrb_goal="mse",
    adapt_function="adaptwb",
    input_processing=("removeconstantrows", "mapminmax"),
    trainer_defaults={
        **{f"train{name}": {"min_grad": 1e-5} for name in ("gd", "gdm", "gda", "gdx", "rp")},
        **{f"train{name}": {"min_grad": 1e-10} for name in ("cgf", "cgp", "cgb", "oss")},
        "trainlm": {"min_grad": 1e-7},
        "trainbr": {"min_grad": 1e-7, "max_fail": 0},
        "trainb": {"min_grad": 1e-6},
    },
    perform_defaults={"regularization": 0.0, "normalization": "none"},
    divide_defaults={},
)
ERAS: Registry[Era] = Registry("release")
ERAS.update(v4=V4, v6=V6, late=LATE)

_chosen: Era | None = None


def era_for(native: str) -> Era:
    """The era of a new network whose constructor comes from release `native`."""
    return _chosen or ERAS[ERAS.name_of(native, "The era")]


def release(name: str | None) -> None:
    """Say which MATLAB ran a script: set the era of new networks, and restart the random streams.

    Without this, a network behaves as the release that its constructor comes from.

    Parameters
    ----------
    name : {'v4', 'v6', 'late'} or None
        Toolbox version 4 (2000 to 2005), version 6 (2008 to 2010), or R2010b and later.
        None goes back to deciding by constructor.

    Examples
    --------
    >>> release("late")
    >>> newff([[0, 1]], [3, 1]).trainParam.epochs
    1000
    """
    global _chosen
    _chosen = None if name is None else ERAS[ERAS.name_of(name, "The argument of release")]
    restart_streams(name or "late")
