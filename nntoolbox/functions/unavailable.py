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
    "nntraintool": "train prints its progress, and plotperform(tr) draws the record.",
}
_FITTING = "simplefit abalone bodyfat building chemical cho engine house vinyl"
_CLASSES = "simpleclass simplecluster cancer crab glass iris ovarian thyroid wine"
_SERIES = (
    "simpleseries simplenar simplenarx chickenpox exchanger ice laser maglev oil ph pollution "
    "river solar valve"
)
_DATA = ["prprob", *(f"{name}_dataset" for name in f"{_FITTING} {_CLASSES} {_SERIES}".split())]

UNAVAILABLE: dict[str, str] = {
    "gensim": "It makes a block for Simulink, which only MATLAB has. "
    "genFunction(net) writes the network as a plain function.",
    **{name: f"It is one of MATLAB's windows. {remedy}" for name, remedy in _WINDOWS.items()},
    **{
        name: "Its data belong to MathWorks and come only with MATLAB. Save them there with "
        f"[x, t] = {name}; save data.mat x t, and read that file here with load."
        for name in _DATA
    },
}


def _refusal(name: str) -> Callable[..., NoReturn]:
    def refuse(*args: Any, **kwargs: Any) -> NoReturn:
        raise NotImplementedError(f"{name} is not available. {UNAVAILABLE[name]}")

    refuse.__name__ = refuse.__qualname__ = name
    refuse.__doc__ = f"Not available. {UNAVAILABLE[name]}"
    return refuse


REFUSALS = {name: _refusal(name) for name in UNAVAILABLE}
