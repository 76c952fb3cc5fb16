"""Throw odd shapes, types and values at every exported function.

Each call must return, or raise an error of our own, and must leave its arguments as they were.
"""

import contextlib
import doctest
import inspect
import os
import pickle
import random
import traceback
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from support import quiet

import nntoolbox as nn

PACKAGE = str(Path(nn.__file__).parent)
FUNCTIONS = sorted(name for name in nn.__all__ if callable(getattr(nn, name)) and name != "Stop")
# For a longer search than CI's: ODD_CALLS=3000 pytest tests/test_odd_arguments.py
CALLS = int(os.environ.get("ODD_CALLS", 150))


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
        *(
            None,
            True,
            0,
            1,
            2,
            3,
            -1,
            0.5,
            np.nan,
            np.inf,
            1e300,
            1e15,
            10**400,
            2j,
            "",
            "apply",
            "tansig",
        ),
        *([], [[]], [1, 2], [2, 1], [0, 1], [[0, 1]], [[0, 1], [0, 1]], [[1], [2]], [[1, 2], [3]]),
        *(["tansig", "purelin"], [1, "a"], [None], {1, 2}, {"P": 1}, (1,), b"x", object, range(3)),
        *(
            p,
            p,
            t,
            t,
            p.T,
            p > 0,
            p * np.nan,
            p * np.inf,
            p * 1e200,
            p * 0,
            p[:, :0],
            p[:0],
            p[None],
        ),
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
    if callable(value) and not isinstance(value, nn.Network):
        return None
    return (
        (repr(value), nn.getx(value).tobytes())
        if isinstance(value, nn.Network)
        else (repr(value) if isinstance(value, nn.cell | nn.struct) else pickle.dumps(value))
    )


def good_calls(name):
    """The arguments that the function's own examples pass to it."""
    function, calls = getattr(nn, name), []

    def spy(*args, **named):
        calls.append(list(args))
        return function(*args, **named)

    scope = {**vars(nn), "np": np, name: spy}
    for example in doctest.DocTestParser().get_examples(function.__doc__ or ""):
        with contextlib.suppress(Exception):  # The spy hides the number of outputs.
            exec(example.source, scope)
    return calls


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_odd_arguments(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function, values, choose = getattr(nn, name), odd_values(), random.Random(name)
    good, faults = good_calls(name) or [[]], {}
    nets = [value for value in values if isinstance(value, nn.Network)]
    handles = name in ("plotpc", "plotep")  # They take their last drawing in order to change it.
    watched = [*values, *(arg for call in good for arg in call[: 2 if handles else None])]
    before = list(map(state, watched))
    slow = ".plots." in function.__module__ or name == "compare"
    for _ in range(CALLS // 10 if slow else CALLS):
        # Odd values alone seldom get past the first check, so they go into calls that work.
        args = list(choose.choice(good))
        for _ in range(choose.choice([1, 1, 2, 3])):
            k = choose.randrange(len(args) + 1)
            is_net = args[k:] and isinstance(args[k], nn.Network) and choose.random() < 0.8
            args[k : k + 1] = [choose.choice(nets if is_net else values)]
        several = "nargout" in inspect.signature(function).parameters
        try:
            _ = function(*args, **{"nargout": choose.randint(1, 6)} if several else {})
        except Exception as error:
            if not is_ours(error):
                trace = traceback.extract_tb(error.__traceback__)
                line = next((f for f in trace[::-1] if f.filename.startswith(PACKAGE)), trace[-1])
                shown = [" ".join(repr(arg).split())[:30] for arg in args]
                faults[f"{line.filename}:{line.lineno}"] = f"{error!r} from {name}{shown}"
        plt.close("all")
    assert not faults, "\n".join(f"{place}: {fault}" for place, fault in faults.items())
    assert list(map(state, watched)) == before
