"""The functions and parameters that a network names, and its copies."""

from collections.abc import Iterator
from typing import Any, Self, TypeVar

from nntoolbox.functions.division import DIVISIONS
from nntoolbox.functions.losses import PERFORMANCES
from nntoolbox.functions.shipping import packed, unpack
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.arrays import Matrix, as_number
from nntoolbox.language.cells import blank, cell
from nntoolbox.language.structs import struct
from nntoolbox.model.eras import ERAS, era_for
from nntoolbox.model.parameters import Parameters, TrainParameters
from nntoolbox.model.ports import as_items
from nntoolbox.model.properties import as_string, choices, optional, parameters, setting
from nntoolbox.model.sleep import put_to_sleep
from nntoolbox.model.views import Names
from nntoolbox.model.wiring import Key, Kind, Wiring

KINDS: tuple[Kind, ...] = ("IW", "LW", "b")
ADAPTERS = choices("adapt function", "trains", "adaptwb")
INITIALISERS = choices("network initialisation function", "initlay")
DIVIDE_MODES = choices("divideMode", "sample", "time", "sampletime", "value", "all", "none")
# Only the first drops the paths through delays. The others are routes to the same exact derivative.
DERIVATIVES = choices(
    "derivative function",
    "staticderiv",
    "defaultderiv",
    "bttderiv",
    "fpderiv",
    "num2deriv",
    "num5deriv",
)
STATIC_GRADIENTS = ("calcgrad", "calcgx", "calcjx", "calcjejj")


class Model(Wiring):
    """All of a `Network` but simulating and displaying it, for the code that does those."""

    name = setting(as_string, "")
    era = setting(ERAS.name_of, "v4")
    sampleTime = setting(as_number, 1.0)

    adaptFcn = setting(optional(ADAPTERS), "")
    adaptParam = parameters(Parameters)
    derivFcn = setting(DERIVATIVES.name_of, "defaultderiv")
    divideFcn = setting(optional(DIVISIONS), "")
    divideParam = parameters(Parameters)
    divideMode = setting(DIVIDE_MODES.name_of, "sample")
    # These fields traded time for memory, and have no use here.
    efficiency = parameters(Parameters, cacheDelayedInputs=1, flattenTime=1, memoryReduction=1)
    gradientParam = parameters(Parameters)
    initFcn = setting(optional(INITIALISERS), "")
    initParam = parameters(Parameters)
    performFcn = setting(optional(PERFORMANCES), "")
    performParam = parameters(Parameters)
    plotParams = parameters(Parameters)
    trainFcn = setting(optional(TRAINERS), "")
    trainParam = parameters(TrainParameters)

    _revert: dict[Key, Matrix]
    _plots: tuple[str, ...] = ()

    def __init__(self, era: str = "v4") -> None:
        """Make an empty network, as the constructors of release `era` do."""
        super().__init__()
        vars(self).update(era=era_for(era).name, _revert={})

    def __iter__(self) -> Iterator[Any]:
        raise TypeError(
            "A network cannot be unpacked. Outputs are counted on the line that calls train or "
            "adapt; to store several, ask for them: both = train(net, P, T, nargout=2)"
        )

    @property
    def gradientFcn(self) -> str:
        """Version 6's name for `derivFcn`: whether the gradient follows delays back in time."""
        return STATIC_GRADIENTS[0] if self.derivFcn == "staticderiv" else "calcgbtt"

    @gradientFcn.setter
    def gradientFcn(self, value: Any) -> None:
        static = as_string(value, "net.gradientFcn") in STATIC_GRADIENTS
        self.derivFcn = "staticderiv" if static else "defaultderiv"

    @property
    def plotFcns(self) -> cell:
        """The names of the plots that suit this network. Training draws none of them by itself."""
        return Names(self, "plotFcns", self._plots)

    @plotFcns.setter
    def plotFcns(self, value: Any) -> None:
        label = "net.plotFcns"
        self._plots = tuple(as_string(name, f"Each of {label}") for name in as_items(value, label))

    @property
    def revert(self) -> struct:
        """The cells `IW`, `LW` and `b` as the last `init` left them."""
        items = {kind: blank(*self._grid(kind)) for kind in KINDS}
        for key in self._revert.keys() & self._weights.keys():
            items[key.kind][key.layer, key.source] = self._revert[key].copy()
        return struct({kind: cell.from_items(items[kind]) for kind in KINDS})

    @revert.setter
    def revert(self, value: struct) -> None:
        given = {k: v for kind in KINDS for k, v in self._read_cell(kind, value[kind]).items()}
        self._revert = self._checked(given)

    def copy(self) -> Self:
        """An independent copy: MATLAB's ``net2 = net``.

        Examples
        --------
        >>> net = newff([[0, 1]], [3, 1])
        >>> net2 = net.copy()
        >>> net2.trainParam.epochs = 5
        >>> net.trainParam.epochs
        100
        """
        net = self._twin()
        put_to_sleep(net)
        return net

    __copy__ = copy

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        names = [self.trainFcn, *(layer.transferFcn for layer in self._layers)]
        names += [part.learnFcn for part in self._weights.values()]
        unneeded = dict.fromkeys(["_plan", "_x", "_stored"])
        return {**vars(self), **unneeded, "_functions": packed(names)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        unpack(state.pop("_functions", b""))
        super().__setstate__(state)

    def _changed(self, name: str) -> None:
        era = ERAS[self.era]
        defaults = {
            "trainFcn": era.train_param,
            "performFcn": era.perform_param,
            "divideFcn": era.divide_param,
            "adaptFcn": lambda _: {"passes": 1},
        }
        if name in defaults:
            function = getattr(self, name)
            self._reset(name.replace("Fcn", "Param"), defaults[name](function) if function else {})
        elif name not in ("name", "divideMode", "initFcn"):
            super()._changed(name)


AnyModel = TypeVar("AnyModel", bound=Model)


def require_network(net: AnyModel, function: str) -> AnyModel:
    """Check the first argument of a public function."""
    if not isinstance(net, Model):
        raise TypeError(
            f"The first argument of {function} must be a network, such as newff gives, "
            f"but it is of type {type(net).__name__}."
        )
    return net
