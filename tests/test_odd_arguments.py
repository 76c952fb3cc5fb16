"""Throw odd shapes, types and values at every exported function.

Each call must return, or raise an error of our own, and must leave its arguments as they were.
"""

import inspect
import pickle
import random
import traceback
import warnings
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from support import quiet

import nntoolbox as nn

PACKAGE = str(Path(nn.__file__).parent)
FUNCTIONS = sorted(name for name in nn.__all__ if callable(getattr(nn, name)) and name != "Stop")
CALLS = 150


def odd_values():
    r = np.random.default_rng(0)
    p, t = r.normal(size=(2, 6)), r.normal(size=(1, 6))
    nets = [
        nn.newff(nn.minmax(p), [2, 1]),
        nn.newp(nn.minmax(p), 1),
        nn.newelm([[0, 1]], [2, 1]),
        nn.newsom(nn.minmax(p), [2, 2]),
        nn.fitnet(2),
        nn.narxnet(1, 1, 2),
    ]
    nets = [quiet(net, epochs=1) for net in nets]
    return [
        *(None, True, 0, 1, 2, 3, -1, 0.5, np.nan, np.inf, 1e300, 1e15, 2j, "", "apply", "tansig"),
        *([], [[]], [1, 2], [2, 1], [0, 1], [[0, 1]], [[0, 1], [0, 1]], [[1], [2]], [[1, 2], [3]]),
        *(["tansig", "purelin"], [1, "a"], [None], {1, 2}, {"P": 1}, (1,), b"x", object, range(3)),
        *(p, p, t, t, p.T, p > 0, p * np.nan, p * np.inf, p * 1e200, p * 0, p[:, :0], p[:0], p[None]),
        *(nn.cell([]), nn.cell(2, 2), nn.cell(["a"]), nn.cell([1, [1, 2]]), nn.cell([1], [2])),
        *(nn.con2seq(p), nn.con2seq(t), nn.struct(), nn.struct(P=p, T=t), nn.struct(P="a", T=[])),
        *(nn.mapminmax(p, nargout=2)[1], nn.train(nets[0], p, t, nargout=2)[1]),
        *(*nets, nn.network(), nn.newhop([[1], [-1]]), nn.newgrnn(p, t)),
    ]


def is_ours(error):
    """Whether one of our own raise statements raised it, or Python refused the call itself."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    miscounted = isinstance(error, TypeError) and "positional argument" in str(error)
    return miscounted or (last.filename.startswith(PACKAGE) and last.line.startswith("raise"))


def state(value):
    return (repr(value), nn.getx(value).tobytes()) if isinstance(value, nn.Network) else (
        repr(value) if isinstance(value, nn.cell | nn.struct) else pickle.dumps(value)
    )


@pytest.mark.parametrize("name", FUNCTIONS)
def test_odd_arguments(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function, values, choose = getattr(nn, name), odd_values(), random.Random(name)
    before = list(map(state, values))
    parameters = list(inspect.signature(function).parameters.values())
    nets = [value for value in values if isinstance(value, nn.Network)]
    needed = sum(p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD for p in parameters)
    faults = {}
    for _ in range(CALLS // (5 if ".plots." in function.__module__ or name == "compare" else 1)):
        args = choose.choices(values, k=needed + choose.choice([0, 0, 1, 1, 2, 3]))
        if args and parameters[0].name == "net" and choose.random() < 0.8:
            args[0] = choose.choice(nets)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                _ = function(*args)
            except Exception as error:
                if not is_ours(error):
                    place = traceback.extract_tb(error.__traceback__)
                    line = next((f for f in reversed(place) if f.filename.startswith(PACKAGE)), place[-1])
                    shown = [" ".join(repr(arg).split())[:40] for arg in args]
                    faults[f"{line.filename}:{line.lineno}"] = f"{error!r} from {shown}"
        plt.close("all")
    assert not faults, "\n".join(f"{place}: {fault}" for place, fault in faults.items())
    assert list(map(state, values)) == before
