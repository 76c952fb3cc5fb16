"""A function gives as many outputs as the calling line has targets."""

import functools
import gc
import inspect
import pickle
import subprocess
import sys
import types

import numpy as np
import pytest

from nntoolbox.language import nargout as module
from nntoolbox.language.messages import ToolboxWarning
from nntoolbox.language.nargout import outputs


@outputs("a", "b", "c")
def f(x=0, *, nargout=1):
    """Each output says how many were asked for."""
    return tuple(f"{name}{nargout}" for name in "abc")


@outputs("net", "tr", must_use=True)
def fit(net=0, *, nargout=1):
    return net + 1, "tr"


class Net:
    @outputs("y", "pf")
    def __call__(self, p, *, nargout=1):
        return p, nargout

    method = __call__


NAMES = {"f": f, "fit": fit, "net": Net(), "Net": Net, "partial": functools.partial}
NAMES["box"] = types.SimpleNamespace(f=f, list=list)
TWO, EACH = ("a2", "b2"), ("a1", "a1")
LINES = {
    "a = f(); b = 0": ("a1", 0),
    "a, b = f()": TWO,
    "[a, b] = f(x=1)": TWO,
    "a, b = f(*[1], **{})": TWO,
    "[a] = f(); b = 0": ("a1", 0),
    "a, _, b = f()": ("a3", "c3"),
    "a, *b = f()": ("a3", ["b3", "c3"]),
    "a, b = both = f()": TWO,
    "a, b = f() if f else None": TWO,
    "a, b = None if not f else f()": TWO,
    "a, b = f(1 if f else [k for k in range(2)])": TWO,
    "a, b = f(f())": TWO,
    "a, b = f(), f()": EACH,
    "a, b = f(nargout=1)": ("a", "1"),
    "a = f(nargout=2); b = 0": (TWO, 0),
    "a, b = box.f()": TWO,
    "g = f; a, b = g()": TWO,
    "a, b = [f][0]()": TWO,
    "g = [f]; a, b = g[0]()": TWO,
    "g = partial(f, 1); a, b = g()": TWO,
    "a, b = partial(f, 1)()": TWO,
    "a, b = net(5)": (5, 2),
    "a, b = Net()(5)": (5, 2),
    "a, b = net.method(5)": (5, 2),
    "a, b = (net\n  .method(5))": (5, 2),
    "a, b = map(f, [1, 2])": EACH,
    "a, b = list(map(f, [1, 2]))": EACH,
    "a, b = box.list(map(f, [1, 2]))": EACH,
    "g = tuple; a, b = g(map(f, [1, 2]))": EACH,
    "a, b = sorted(map(net, [2, 1]))": (1, 2),
    "a, b = [f(x) for x in [1, 2]]": EACH,
    "a, b = fit(*map(net, [1]))": (2, "tr"),
    "a = []; b = 0; a.extend(map(fit, [1]))": ([2], 0),
    "try: pass\nfinally: a, b = list(map(f, [1, 2]))": EACH,
    "".join(f"v{k} = {k}; " for k in range(300)) + "g = f; a, b = g()": TWO,
}


def check_every_line(repeats):
    for line, expected in LINES.items():
        scope = dict(NAMES)
        exec(line, scope)
        assert (scope["a"], scope["b"]) == expected, line
        body = "".join(f"        {part}\n" for part in [*line.splitlines(), "yield a, b"])
        exec(f"def loop():\n    for _ in range({repeats}):\n{body}", scope)
        assert list(scope["loop"]()) == [expected] * repeats, line


def test_every_form_of_line_works_cold_and_once_python_has_specialised_it():
    check_every_line(200)


def test_every_form_of_line_works_under_coverage():
    coverage = pytest.importorskip("coverage").Coverage(data_file=None, config_file=False)
    with coverage.collect():
        check_every_line(3)


def test_ipython_counts_targets_and_warns_of_a_result_that_is_only_shown(tmp_path):
    pytest.importorskip("IPython")
    script = f"""
import runpy
from IPython.core.interactiveshell import InteractiveShell
names = runpy.run_path({__file__!r})["NAMES"]
shell = InteractiveShell(user_ns=names, ipython_dir={str(tmp_path)!r})
for line in ["[a, b] = f()", "c = f()", "print(a, b, c)", "fit(1)"]:
    shell.run_cell(line)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "a2 b2 a1" in run.stdout
    assert "was not kept" in run.stderr


def test_a_discarded_result_is_warned_about_at_the_users_line():
    with pytest.warns(ToolboxWarning, match=r"net = fit\(net") as caught:
        fit(1)
    assert caught[0].filename == __file__


def test_asking_for_too_many_lists_the_outputs():
    with pytest.raises(ValueError, match=r"3 outputs.*\[net, tr\] = fit"):
        _, _, _ = fit()
    with pytest.raises(ValueError, match="nargout must be a whole number"):
        fit(nargout=0)


def test_the_function_keeps_its_help_and_pickles():
    assert f.__doc__.startswith("Each output")
    assert list(inspect.signature(f).parameters) == ["x", "nargout"]
    assert pickle.loads(pickle.dumps(f)) is f


def test_code_that_is_gone_is_forgotten():
    code = compile("a, b = f()", "<line>", "exec")
    exec(code, dict(NAMES))
    key = id(code)
    assert key in module._calls
    del code
    gc.collect()
    assert key not in module._calls


PASSED_ON = """
def wrapped(x):
    return mapminmax(x)

def tidy(x):
    with np.errstate(all="ignore"):
        for _ in [1]:
            return wrapped(x) if x else None

class Scaler:
    def __call__(self, x):
        return mapminmax(x)

X = [[1, 2, 3], [4, 6, 9]]
"""


@pytest.mark.parametrize(
    "line",
    [
        "y, ps = wrapped(X)",
        "y, ps = tidy(X)",
        "y, *[ps] = wrapped(X)",
        "y, ps = (lambda x: mapminmax(x))(X)",
        "scale = Scaler(); y, ps = scale(X)",
        "(y, ps), (z, other) = mapminmax(X), mapstd(X)",
        "(z, other), k, (y, ps) = mapstd(X), len(X), mapminmax(X)",
        "k, (y, ps), m, n = 1, wrapped(X), [], np.pi",
        "both = y, ps = mapminmax(X)",
        "y, ps = both = mapminmax(X)",
        "y, z = mapminmax(X), mapstd(X); ps = struct()",
        "y, z = map(wrapped, [X, X]); ps = struct()",
        "y, z = [wrapped(x) for x in (X, X)]; ps = struct()",
        "y = np.array(wrapped(X)); a, b = wrapped(X) + 1; ps = struct()",
    ],
)
@pytest.mark.parametrize("inside", ["", "def main():\n    global y, ps\n    "])
def test_a_count_of_outputs_reaches_the_call(line, inside):
    scope = {"np": np}
    exec("from nntoolbox import *" + PASSED_ON + inside + line + "\nmain()" * bool(inside), scope)
    assert scope["y"].shape == (2, 3) and isinstance(scope["ps"], scope["struct"])
