"""Names of the toolbox that have no counterpart here. Each raises an error that says what to do."""

from collections.abc import Callable
from typing import Any, NoReturn

_WINDOWS = {
    "nntool": "Make the network with newff, then call train and sim.",
    "nnstart": "Make the network with fitnet, patternnet, selforgmap or narxnet.",
    "nftool": "Write net = fitnet(10), then net = train(net, x, t).",
    "nprtool": "Write net = patternnet(10), then net = train(net, x, t).",
    "nctool": "Write net = selforgmap([8, 8]), then net = train(net, x).",
    "ntstool": "Make the network with narxnet or timedelaynet, and its data with preparets.",
    "nntraintool": "Set net.trainParam.showWindow, or draw the record with plotperform(tr).",
}
_HYNDMAN = "in Hyndman's Time Series Data Library (the R package tsdl)"
_DAISY = "in DaISy, KU Leuven's Database for the Identification of Systems"
_SOURCES = {
    "bodyfat": "StatLib's 'bodyfat' (Penrose, Nelson and Fisher), for non-commercial use only",
    "building": "'building' in Prechelt's PROBEN1 benchmarks",
    "chickenpox": f"New York City's monthly chickenpox cases, {_HYNDMAN}",
    "exchanger": f"the liquid-saturated steam heat exchanger, {_DAISY}",
    "ice": f"the global ice volume (Newton and North), {_HYNDMAN}",
    "laser": "data set A of the Santa Fe time series competition",
    "oil": f"the monthly prices of gas and oil, {_HYNDMAN}",
    "ovarian": "the ovarian cancer spectra of the FDA-NCI Clinical Proteomics Program Databank",
    "ph": f"the pH neutralisation process in a stirred tank, {_DAISY}",
    "pollution": "the Los Angeles pollution and mortality study ('lap' in the R package astsa)",
    "river": f"a series of monthly river flows, {_HYNDMAN}",
    "solar": "the monthly sunspot numbers of SILSO, at the Royal Observatory of Belgium",
    "thyroid": "'ann-thyroid', under Thyroid Disease in the UCI Machine Learning Repository",
}
_WHERE = {f"{name}_dataset": f"Its public source is {source}." for name, source in _SOURCES.items()}
for _name in ("chemical", "cho", "engine", "valve", "vinyl"):
    _WHERE[f"{_name}_dataset"] = "We know of no public source for it."
MISSING_DATA = {
    name: f"{where} To use MATLAB's copy, run there: load {name}; save {name}.mat. "
    "Then read that file here with load."
    for name, where in _WHERE.items()
}

UNAVAILABLE: dict[str, str] = {
    "gensim": "It makes a block for Simulink, which only MATLAB has. "
    "genFunction(net) writes the network as a plain function.",
    **{name: f"It is one of MATLAB's windows. {remedy}" for name, remedy in _WINDOWS.items()},
    **MISSING_DATA,
}


def _refusal(name: str) -> Callable[..., NoReturn]:
    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError(f"{name} is not available. {UNAVAILABLE[name]}")

    refuse.__name__ = refuse.__qualname__ = name
    refuse.__doc__ = f"Not available. {UNAVAILABLE[name]}"
    return refuse


REFUSALS = {name: _refusal(name) for name in UNAVAILABLE}
