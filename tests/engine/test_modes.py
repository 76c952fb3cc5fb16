"""Threads and compiling change how fast a job runs, and next to nothing else."""

import os
import re
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from graphs import connected, random_data, random_network
from numpy.testing import assert_allclose, assert_array_equal
from support import quiet

import nntoolbox as nn
from nntoolbox.functions.rule_registry import RULES
from nntoolbox.functions.transfer import TRANSFERS

BUILT_IN = sorted(name for name, function in TRANSFERS.items() if function.built_in)


def run_script(text, **environment):
    command = [sys.executable, "-c", "import sys, numpy as np\nfrom nntoolbox import *\n" + text]
    root = os.path.dirname(os.path.dirname(nn.__file__))
    done = subprocess.run(
        command, capture_output=True, text=True, cwd=root, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def problem(sizes, samples, trainFcn, epochs):
    r = np.random.default_rng(0)
    P = r.uniform(-1, 1, (sizes[0], samples))
    nn.rng(0)
    net = nn.newff(nn.minmax(P), sizes[1:], ["tansig", "purelin"], trainFcn)
    return quiet(net, epochs=epochs), P, np.sin(r.normal(size=(sizes[-1], sizes[0])) @ P)


def in_both_modes(call):
    results = []
    for nn.settings.compiled in (False, True):
        nn.rng(1)
        results.append(call())
    return results


@pytest.mark.filterwarnings("ignore:Layer 2 is softmax")
@pytest.mark.parametrize("name", BUILT_IN)
def test_each_transfer_function_agrees_between_the_modes(name):
    n = np.random.default_rng(0).normal(size=(2, 3000)) * np.logspace(-9, 3, 3000)
    n[0, :4] = [np.inf, -np.inf, 0, 1]
    net = nn.newff([[-1, 1]], [1], [name])
    net.IW[1, 1], net.b[1] = 1, 0
    nn.settings.compiled = True
    assert_allclose(nn.sim(net, n[0]), getattr(nn, name)(n[0]), rtol=1e-15, atol=3e-16)

    net = quiet(nn.newff([[-1, 1]], [3, 2], [name, name], "traingd"), epochs=3, min_grad=0)
    net = nn.setx(net, nn.rands(14))
    plain, compiled = in_both_modes(
        lambda: nn.getx(nn.train(net, np.sin(n[1]), np.cos(n[[1, 1]]) ** 2))
    )
    assert_allclose(compiled, plain, rtol=1e-11)


WHOLE = ["traingd", "traingdm", "traingda", "traingdx", "trainrp", "trainscg", "trainlm", "trainbr"]


@pytest.mark.parametrize("trainFcn", WHOLE)
def test_a_run_that_is_compiled_whole_has_the_same_record(trainFcn, capsys):
    P = np.random.default_rng(0).uniform(-1, 1, (2, 90))
    T = 40 * np.sin(2 * P[:1]) * P[1:] + 3 * np.cos(50 * P[:1])
    T[0, 5] = np.nan

    def run():
        net = nn.newff(P, T, 4, [], trainFcn, [], "msereg")
        net.trainParam.showCommandLine, net.trainParam.show, net.trainParam.epochs = True, 4, 15
        return *nn.train(net, P, T, nargout=2), capsys.readouterr().out

    (net, tr, text), (whole_net, whole_tr, whole_text) = in_both_modes(run)
    assert (whole_tr.stop, whole_tr.best_epoch) == (tr.stop, tr.best_epoch)
    for name in set(tr.states) - {"time"}:
        assert_allclose(whole_tr[name], tr[name], rtol=1e-5, err_msg=name)
    assert (np.diff(whole_tr.time) > 0).all()
    assert_allclose(nn.getx(whole_net), nn.getx(net), rtol=1e-5)
    assert re.findall(r"Epoch \d+", whole_text) == re.findall(r"Epoch \d+", text)


@pytest.mark.parametrize(
    ("param", "stop"),
    [({"goal": 0.01}, "goal met"), ({"time": 0.01}, "time"), ({"mu_max": 1e-2}, "MU")],
)
def test_a_run_that_is_compiled_whole_stops_for_each_reason(param, stop):
    net, P, T = problem([2, 4, 1], 50, "trainlm", np.inf)
    quiet(net, min_grad=0, mu_max=np.inf, mu_inc=1.01 if "time" in param else 10)
    nn.settings.compiled = True
    assert stop in nn.train(quiet(net, **param), P, T, nargout=2)[1].stop


def test_a_long_small_run_starts_again_unseen_hears_ctrl_c_and_leaks_nothing():
    script = """
import os, signal, threading, time, psutil
net = newff([[-1, 1]], [5, 1], ['tansig', 'purelin'], 'traingd')
net.trainParam.epochs, net.trainParam.show, net.trainParam.min_grad = 400_000, 100_000, 0
p = colon(-1, .1, 1)
[_, tr] = train(net, p, p * p)
net.trainParam.show, before = np.nan, psutil.Process().memory_info().rss
for _ in range(3):
    [_, tr] = train(net, p, p * p)
assert psutil.Process().memory_info().rss - before < 200e6
net.trainParam.epochs = 20_000_000
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
def interrupt(began):
    while time.process_time() < began + 1:
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
threading.Thread(target=interrupt, args=[time.process_time()]).start()
try:
    net = train(net, p, p * p)
except KeyboardInterrupt as stop:
    assert np.isclose(mse(p * p - stop.net(p)), stop.tr.best_perf)
    print('kept', 'nntoolbox.training.whole_runs' in sys.modules)
"""
    text = run_script(script)
    assert re.findall(r"Epoch (\d+)", text) == [str(100_000 * k) for k in range(5)]
    assert text.endswith("kept True\n")


@pytest.mark.parametrize("seed", range(4))
def test_compiled_products_agree_with_numpy_at_every_edge(seed):
    r = np.random.default_rng(seed)
    for _ in range(15):
        sizes, samples = r.integers(1, [12, 80, 6]), r.integers(2, 70) ** r.integers(1, 3)
        net, P, T = problem(sizes, samples, "traingd", epochs=1)
        plain, compiled = in_both_modes(lambda: nn.getx(nn.train(net, P, T)))  # noqa: B023
        assert_allclose(compiled, plain, rtol=1e-11, atol=1e-14)


@pytest.mark.filterwarnings("ignore:Layer . is")
@pytest.mark.parametrize("seed", range(6))
def test_compiled_and_plain_adapt_agree_on_random_graphs(seed):
    r = np.random.default_rng(seed)
    net = random_network(r, feedback=seed % 2)
    rules = [
        "learngdm",
        "learngd",
        "learnwh",
        "learnp",
        "learnpn",
        "learnh",
        "learnhd",
        "learnis",
        "learnos",
    ]
    for k, part in enumerate(connected(net.inputWeights, net.layerWeights, net.biases)):
        part.learnFcn = rules[(k + 3 * seed) % len(rules) if k else 0]
    net.performFcn, net.adaptParam.passes = ["mse", "sse", "mae"][seed % 3], 2
    P, T, Pi, Ai = random_data(r, net, steps=8, batch=1)
    if seed > 2:
        T[1, 3] = T[1, 3] * np.nan
    plain, compiled = in_both_modes(lambda: nn.adapt(net, P, T, Pi, Ai, nargout=5))
    assert np.any(nn.getx(plain[0]) != nn.getx(net))
    assert_allclose(nn.getx(compiled[0]), nn.getx(plain[0]), rtol=1e-9, atol=1e-12)
    for ours, theirs in zip(compiled[1:], plain[1:], strict=True):
        assert_allclose(nn.cell2mat(ours), nn.cell2mat(theirs), rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize(
    "make",
    [
        lambda P: nn.newp(nn.minmax(P), 2),
        lambda P: nn.newc(nn.minmax(P), 3),
        lambda P: nn.newsom(nn.minmax(P), [3, 2], "hextop", "linkdist", 0.9, 50),
        lambda P: nn.newlvq(nn.minmax(P), 4, [0.5, 0.5]),
        lambda P: nn.newff(P, [[0, 1], [0, 1]], 3, [], "trainr"),
    ],
    ids=["newp", "newc", "newsom", "newlvq", "scaled"],
)
def test_compiled_and_plain_rules_agree_in_train(make):
    P = np.random.default_rng(0).normal(size=(20, 40))
    T = nn.ind2vec(1 + (P[0] > 0))
    plain, compiled = in_both_modes(lambda: nn.getx(nn.train(quiet(make(P), epochs=3), P, T)))
    assert_allclose(compiled, plain, rtol=1e-9, atol=1e-12)
    assert all(rule.built_in for name, rule in RULES.items() if hasattr(nn, name))


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize(("trainFcn", "outputs"), [("trainrp", 2), ("trainlm", 1), ("trainlm", 3)])
def test_any_number_of_threads_gives_the_same_bits(monkeypatch, trainFcn, outputs):
    net, P, T = problem([10, 20, outputs], 20_011, trainFcn, epochs=2)
    results = []
    for threads in (1, 2, 3):
        monkeypatch.setattr(nn.settings, "threads", threads)
        trained = nn.train(net, P, T)
        results.append(np.concatenate([nn.getx(trained).ravel(), trained(P).ravel()]))
    assert_array_equal(results[1], results[0])
    assert_array_equal(results[2], results[0])


def test_a_run_that_switches_mode_gives_the_same_bits_whatever_ran_before():
    script = """
def run():
    rng(3)
    P = rand(8, 2000)
    net = newff(minmax(P), [20, 1], ['tansig', 'purelin'], 'trainrp')
    net.trainParam.show, net.trainParam.epochs = np.nan, 4000
    print(hash(tuple(getx(train(net, P, np.sin(P.sum(axis=0)))).flat)), 'numba' in sys.modules)
run(); settings.threads = 1; run()
"""
    first, second = run_script(script).splitlines()
    assert first == second
    assert first.endswith("True")


def test_small_jobs_load_no_heavy_library():
    script = """
heavy = lambda: [m for m in ('numba', 'matplotlib', 'pandas', 'sklearn') if m in sys.modules]
print(heavy(), 'scipy' in sys.modules)
net = newff([[-1, 1]], [20, 1], ['tansig', 'purelin'], 'trainbr')
net.trainParam.show = np.nan
p = colon(-1, .05, 1)
net = adapt(train(net, p, np.sin(6 * p)), con2seq(p[:10]), con2seq(p[:10]))
print(heavy())
"""
    assert run_script(script) == "[] False\n[]\n"


def test_compiling_needs_no_folder_to_cache_in():
    script = """
settings.compiled = True
net = adapt(newlin([[0, 1]], 1, 0, 0.5), cell([1]), cell([4]))
print(getx(net).ravel(), 'numba' in sys.modules)
"""
    # This locator serves only zip archives, so numba finds no place for our cache.
    assert run_script(script, NUMBA_CACHE_LOCATOR_CLASSES="ZipCacheLocator") == "[2. 2.] True\n"


def test_a_users_transfer_function_stays_on_numpy():
    @nn.transfer(derivative=lambda n, a: 2 * n)
    def squared(n):
        return np.vectorize(lambda value: value**2)(n)

    nn.settings.compiled = True
    net = quiet(nn.newff([[0, 2]], [1], ["squared"]))
    net.IW[1, 1], net.b[1] = 1, 0
    p = np.linspace(0, 2, 5000)
    assert_allclose(nn.getx(nn.train(net, p, (2 * p + 1) ** 2)).ravel(), [2, 1])


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("trainFcn", ["trainlm", "trainrp"])
def test_working_memory_does_not_grow_with_the_samples(trainFcn):
    peaks = []
    for samples in (100, 20_000, 200_000):
        net, P, T = problem([10, 50, 1], samples, trainFcn, epochs=1)
        tracemalloc.start()
        net = nn.train(net, P, T)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.1 * peaks[1] + 1e6
    assert peaks[2] < 100e6


@pytest.mark.parametrize("width", [1, 2000, 30_000])
def test_threads_may_simulate_one_network_at_once(width):
    net, P, _ = problem([2, 5, 1], width, "trainlm", 0)
    inputs = [P + k for k in range(200 if width == 1 else 16)]
    with ThreadPoolExecutor(4) as pool:
        assert_array_equal(list(pool.map(net, inputs)), list(map(net, inputs)))


def test_blas_gets_its_threads_back():
    from threadpoolctl import threadpool_info, threadpool_limits

    net = nn.train(*problem([2, 5, 1], 50, "trainlm", 2))
    with threadpool_limits(2, "blas"):
        net = nn.train(*problem([2, 5, 1], 50, "trainlm", 2))
        assert {i["num_threads"] for i in threadpool_info() if i["user_api"] == "blas"} == {2}
    assert net.numLayers == 2
