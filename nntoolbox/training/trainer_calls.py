"""The trainers as functions, as the late releases have them: ``[net, tr] = trainlm(net, P, T)``."""

import inspect
from typing import Any

from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.nargout import SeveralOutputs, outputs
from nntoolbox.model.base import require_network
from nntoolbox.model.eras import V4
from nntoolbox.model.network import Network
from nntoolbox.training.train import train

DOC = """{summary}

Select it with ``net.trainFcn = '{name}'``. Calling it does that to a copy of `net` and then calls
`train`. Version 4's defaults for `trainParam` are:

{defaults}

Examples
--------
>>> net = newff([[0, 1]], [2, 1], ["tansig", "purelin"], "{name}")
>>> net.trainParam.show = np.nan
>>> [net, tr] = {name}(net, [0, 1], [1, 0])
>>> bool(tr.perf[-1] < tr.perf[0])
True
"""


def _as_function(name: str) -> SeveralOutputs[..., Network]:
    def function(net: Network, P: Any, *args: Any, nargout: int = 1) -> tuple[Any, ...]:
        if require_network(net, name).trainFcn != name:
            net = net.copy()
            net.trainFcn = name
        return train(net, P, *args, nargout=6 if nargout > 2 else 2)

    defaults = "\n".join(f"    {field} = {value}" for field, value in V4.train_param(name).items())
    summary = inspect.getdoc(TRAINERS[name].algorithm)
    function.__name__ = function.__qualname__ = name
    function.__doc__ = DOC.format(summary=summary, name=name, defaults=defaults)
    return outputs("net", "tr", "Y", "E", "Pf", "Af", must_use=True)(function)


traingd = _as_function("traingd")
traingdm = _as_function("traingdm")
traingda = _as_function("traingda")
traingdx = _as_function("traingdx")
trainrp = _as_function("trainrp")
trainscg = _as_function("trainscg")
traincgf = _as_function("traincgf")
traincgp = _as_function("traincgp")
traincgb = _as_function("traincgb")
trainoss = _as_function("trainoss")
trainbfg = _as_function("trainbfg")
trainlm = _as_function("trainlm")
trainbr = _as_function("trainbr")
trainb = _as_function("trainb")
trainc = _as_function("trainc")
trainr = _as_function("trainr")
trains = _as_function("trains")
