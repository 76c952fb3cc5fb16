"""Awkward input gets the right result, or an error that names its cause. Nothing else changes."""

import copy
import os
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import GRADIENT_TRAINERS, quiet

import nntoolbox as nn
from nntoolbox.language.messages import ToolboxWarning

x = np.linspace(-1, 1, 30)
P = np.array([x, np.cos(7 * x)])
T = np.array([0.5 * np.sin(2 * x) + 0.3 * np.cos(7 * x)])
CLASSES = 1.0 * np.vstack([T > 0, T <= 0])
LAYERS = [5, 1], ["tansig", "purelin"]

# Each kind of network, sized for inputs p, with the targets that suit it.
LEARNERS = {
    "newff": (lambda p: nn.newff(nn.minmax(p), *LAYERS), T),
    "newff 2007": (lambda p: nn.newff(p, T, 5), T),
    "newcf": (lambda p: nn.newcf(nn.minmax(p), *LAYERS), T),
    "newfftd": (lambda p: nn.newfftd(nn.minmax(p), [0, 1], *LAYERS), T),
    "newelm": (lambda p: nn.newelm(nn.minmax(p), *LAYERS), T),
    "newnarx": (lambda p: nn.newnarx(nn.minmax(p), [0], [1], *LAYERS), T),
    "fitnet": (lambda p: nn.configure(nn.fitnet(5), p, T), T),
    "patternnet": (lambda p: nn.configure(nn.patternnet(5), p, CLASSES), CLASSES),
    "newp": (lambda p: nn.newp(nn.minmax(p), 2), CLASSES),
    "newlin": (lambda p: nn.newlin(nn.minmax(p), 1, 0, 1e-3), T),
    "newlvq": (lambda p: nn.newlvq(nn.minmax(p), 4, [0.5, 0.5]), CLASSES),
    "newc": (lambda p: nn.newc(nn.minmax(p), 3), None),
    "newsom": (lambda p: nn.newsom(nn.minmax(p), [2, 2]), None),
}
SUPERVISED = [kind for kind, (_, t) in LEARNERS.items() if t is not None]
DESIGNS = {
    "newlind": nn.newlind,
    "newrbe": nn.newrbe,
    "newrb": lambda p, t: nn.newrb(p, t, 0, 1, 5, np.nan),
    "newgrnn": nn.newgrnn,
    "newpnn": lambda p, t: nn.newpnn(p, np.vstack([t, -t])),
}
CALLS = {
    "train": lambda net, p, t: nn.train(net, p, t),
    "adapt": lambda net, p, t: nn.adapt(net, p, t),
    "adapt in time": lambda net, p, t: nn.adapt(
        net, nn.con2seq(p), t if t is None else nn.con2seq(t)
    ),
}

every_learner = pytest.mark.parametrize("kind", LEARNERS)
every_supervised = pytest.mark.parametrize("kind", SUPERVISED)
every_network = pytest.mark.parametrize("kind", [*LEARNERS, *DESIGNS])
every_design = pytest.mark.parametrize("design", DESIGNS.values(), ids=DESIGNS)
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


def made(kind, p=P):
    """The network and its targets. The same seed gives the same of both, and the same division."""
    nn.rng(1)
    if kind in DESIGNS:
        return DESIGNS[kind](p, T), T
    make, t = LEARNERS[kind]
    return quiet(make(p), epochs=3), t


def changed(matrix, value, row=0, column=6):
    matrix = np.array(matrix)
    matrix[row, column] = value
    return matrix


def refused(call, net, p, t, message):
    before = pickle.dumps((nn.getx(net), p, t))
    with pytest.raises(ValueError, match=message):
        call(net, p, t)
    assert pickle.dumps((nn.getx(net), p, t)) == before


@every_learner
@pytest.mark.parametrize("call", [nn.train, nn.adapt, lambda net, p, t: net(p)])
def test_transposed_data(kind, call):
    net, t = made(kind)
    refused(call, net, P.T, t if t is None else t.T, "P is 30x2.*needs 2xQ.*samples in columns")


@every_supervised
@every_call
def test_counts_that_differ(kind, call):
    net, t = made(kind)
    refused(call, net, P, t[:, :29], "P has .*30.* but T has .*29")


@pytest.mark.parametrize("make", [nn.fitnet, nn.linearlayer, nn.timedelaynet])
def test_counts_that_differ_before_configuring(make):
    with pytest.raises(ValueError, match=r"P has 30 .* but T has 29"):
        _ = nn.train(make(), P, T[:, :29])


@every_design
@pytest.mark.parametrize(
    ("p", "t", "message"),
    [
        (P, T[:, :29], "P has 30 .* but T has 29"),
        (P.T, T.T, "Samples go in columns"),
        (changed(P, np.nan), T, "P has NaN in row 1, column 7"),
        (P, changed(T, np.inf), "T has Inf in row 1, column 7"),
        (P[:, :0], T[:, :0], "no samples"),
    ],
)
def test_data_that_nothing_can_be_designed_from(design, p, t, message):
    with pytest.raises(ValueError, match=message):
        design(p, t)


@every_design
def test_a_design_leaves_out_a_sample_whose_target_is_nan(design):
    without = design(np.delete(P, 6, axis=1), np.delete(T, 6, axis=1))
    assert_array_equal(nn.getx(design(P, changed(T, np.nan))), nn.getx(without))


@every_learner
@every_call
def test_one_dimension_is_a_row(kind, call):
    net, t = made(kind, P[:1])
    rows = nn.getx(call(net, P[:1], t))
    net, t = made(kind, P[:1])
    assert_array_equal(nn.getx(call(net, x, t if t is None else np.squeeze(t))), rows)


@every_network
def test_sim_with_a_row_too_many(kind):
    refused(lambda net, p, t: net(p), made(kind)[0], P[[0, 1, 1]], None, "P is 3x30.*needs 2xQ")


@every_learner
@every_call
@pytest.mark.parametrize(
    "convert", [np.int64, np.bool_, np.float32, pd.DataFrame, np.asfortranarray, np.ndarray.tolist]
)
def test_other_types_give_the_result_of_their_values(kind, call, convert):
    results = []
    for form in (convert, lambda a: np.array(convert(a), float)):
        net, t = made(kind)
        net = call(net, form(1.0 * (P > 0)), t if t is None else form(1.0 * (t > 0)))
        results.append(np.append(nn.getx(net), net(form(P))))
    assert_allclose(*results, rtol=1e-9, atol=1e-12)


@every_learner
@every_call
@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_an_input_that_is_not_finite(kind, call, value):
    net, t = made(kind)
    if np.isnan(value) and net.era != "v4" and t is not None:
        with pytest.warns(ToolboxWarning, match=rf"the {len(t)} error\(s\) that they reach"):
            assert np.isfinite(nn.getx(call(net, changed(P, value, 1), t))).all()
    else:
        refused(call, net, changed(P, value, 1), t, "P has (NaN|Inf) in row [23], column 7")


def test_fixunknowns_lets_inputs_have_gaps():
    p = changed(P, np.nan)
    net = nn.newff(p, T, 5)
    net.divideFcn = ""
    assert nn.mse(T - nn.train(quiet(net, epochs=100), p, T)(p)) < 1e-3


@every_supervised
@every_call
def test_an_infinite_target(kind, call):
    net, t = made(kind)
    refused(call, net, P, changed(t, np.inf), "T has Inf in row 1, column 7")


@every_supervised
@every_call
def test_a_nan_target_is_as_if_its_sample_were_not_there(kind, call):
    net, t = made(kind)
    net.divideFcn = ""
    if call is CALLS["adapt in time"] and net.numInputDelays + net.numLayerDelays:
        pytest.skip("Its input still goes through the delays.")
    if kind == "newlvq":  # Its order is random, and one sample fewer would draw another.
        net.trainFcn = "trainc"
    with_gap = call(quiet(net, epochs=3), P, changed(t, np.nan, slice(None)))
    without = call(net, np.delete(P, 6, axis=1), np.delete(t, 6, axis=1))
    assert_allclose(nn.getx(with_gap), nn.getx(without), rtol=1e-9, atol=1e-12)


@every_network
@pytest.mark.parametrize("value", [0, 5])
def test_a_constant_row_leaves_everything_finite(kind, value):
    p = np.vstack([P, np.full(30, value)])
    net, t = made(kind, p)
    assert np.isfinite((net if kind in DESIGNS else nn.train(net, p, t))(p)).all()


@pytest.mark.parametrize("kind", ["newff", "newff 2007", "fitnet"])
@pytest.mark.parametrize("row", [0 * x, 0 * x + 5, x], ids=["zeros", "fives", "repeated"])
@pytest.mark.parametrize(("mu", "good_starts"), [(1e-3, 19), (1e-20, 18)])
def test_a_useless_row_still_gives_a_good_fit(kind, row, mu, good_starts):
    # Some starts saturate: 3 of 400 with the row of fives, and 1 in 20 with no damping at all.
    p = np.vstack([P, row])
    net, _ = made(kind, p)
    net.divideFcn = ""
    quiet(net, epochs=100, mu=mu, goal=1e-3)
    stops = [nn.train(nn.init(net), p, T, nargout=2)[1].stop for _ in range(20)]
    assert stops.count(nn.Stop.GOAL) >= good_starts


@pytest.mark.parametrize(
    "make",
    [
        *(lambda PR, f=f: f(PR, *LAYERS) for f in (nn.newff, nn.newcf, nn.newelm)),
        *(lambda PR, f=f: f(PR, 2) for f in (nn.newff, nn.newp, nn.newlin, nn.newc, nn.newsom)),
        lambda PR: nn.newfftd(PR, [0, 1], *LAYERS),
        lambda PR: nn.newlvq(PR, 2, [0.5, 0.5]),
    ],
)
def test_a_range_that_runs_backwards(make):
    with pytest.raises(ValueError, match=r"Row 1 of PR is \[1, -1\]"):
        make([[1, -1], [-1, 1]])


@every_learner
@every_call
def test_no_samples(kind, call):
    net, t = made(kind)
    refused(call, net, P[:, :0], t if t is None else t[:, :0], "no samples")
    assert net(P[:, :0]).shape[1] == 0


@pytest.mark.parametrize("trainFcn", ["traingd", "traingdm", "trainb", "trainc"])
def test_divergence_is_recorded_and_blamed_on_the_rate(trainFcn):
    net = nn.newff(nn.minmax(P), *LAYERS, trainFcn)
    if "lr" in net.trainParam:
        net.trainParam.lr = 100
    net.LW[2, 1].learnParam.lr = 100
    with pytest.warns(UserWarning, match="diverged.*lr"):
        [net, tr] = nn.train(quiet(net, epochs=200), P, T)
    assert tr.stop == nn.Stop.DIVERGED
    assert np.isfinite(tr.perf[:-1]).all()
    assert tr.perf[-2] > tr.perf[0] or tr.num_epochs == 1
    assert np.isfinite(nn.getx(net)).all()


def test_growth_that_stays_finite_is_named_too():
    with pytest.warns(UserWarning, match="diverged.*trainParam.lr"):
        [_, tr] = nn.train(
            quiet(nn.newff(nn.minmax(P), *LAYERS, "traingd"), lr=100, epochs=5), P, T
        )
    assert (np.diff(tr.perf) > 0).all()
    with pytest.warns(UserWarning, match="diverged.*learnParam.lr"):
        _ = nn.adapt(nn.newlin(nn.minmax(P), 1, 0, 1e20), nn.con2seq(P), nn.con2seq(T))


@pytest.mark.parametrize("era", ["v4", "late"])
@pytest.mark.parametrize("trainFcn", ["trainlm", "trainbr"])
def test_more_weights_than_samples(era, trainFcn):
    nn.release(era)
    net = quiet(nn.newff(nn.minmax(P), [20, 1], LAYERS[1], trainFcn))
    [net, tr] = nn.train(net, P[:, ::6], T[:, ::6])
    assert np.isfinite([*nn.getx(net).flat, *tr.perf, *tr.mu]).all()
    if trainFcn == "trainbr":  # Epoch 0 holds the toolbox's first guess: all 81.
        assert ((tr.gamk[1:] >= 0) & (tr.gamk[1:] <= 5)).all()


@pytest.mark.parametrize("call", [nn.train, nn.adapt])
def test_targets_out_of_the_output_layers_reach(call):
    with pytest.warns(UserWarning, match=r"logsig, whose output range is \[0, 1\]"):
        _ = call(quiet(nn.newff(nn.minmax(P), [5, 1], ["tansig", "logsig"])), P, 10 * T)
    with pytest.warns(UserWarning, match="mapminmax turns the targets into -1 to 1"):
        _ = call(nn.newff(P, CLASSES, 5, ["tansig", "logsig"]), P, CLASSES)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_jobs_too_big_for_memory_are_refused_with_a_remedy():
    script = """
import resource, time, numpy as np
from nntoolbox import *
resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30,) * 2)
P, many = rand(100, 20), rand(2, 40_000)
big = lambda trainFcn: newff(minmax(P), [300, 1], ['tansig', 'purelin'], trainFcn)
for job in [
    *(lambda f=f: train(big(f), P, P[0]) for f in ('trainlm', 'trainbr', 'trainbfg')),
    lambda: newrbe(many, many), lambda: newrb(many, many), lambda: dist(many),
    lambda: newff([[0, 1]], [50_000, 50_000, 1]), lambda: sim(newhop([[1], [1]]), cell([1e5, 1e5])),
    lambda: train(newsom([[0, 1]], [200, 200]), P[0]), lambda: rand(1e5), lambda: colon(1, 1e10),
    lambda: sim(newlin([[0, 1]], 20_000), many[0]),
    lambda: adapt(newlin([[0, 1]], 20_000), many[0]),
    lambda: adapt(newff([[0, 1]], [9_000, 1], ['tansig', 'purelin']), many[0], many[1]),
]:
    try:
        result = job()
    except MemoryError as error:
        print(' '.join(str(error).split()))
"""
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=nn.__path__[0] + "/.."
    )
    after = os.times()
    spent = after.children_user + after.children_system
    assert spent - before.children_user - before.children_system < 60
    lines = done.stdout.splitlines()
    assert len(lines) == 14, done.stdout + done.stderr
    assert all("more than this process can get. " in line for line in lines), lines
    assert all(
        "30601 weights" in line and "7 GiB" in line and "trainscg" in line for line in lines[:3]
    )


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("job", ["trainrp", "trainlm", "adapt", "recurrent"])
def test_ctrl_c_arrives_soon_and_keeps_the_work(job, monkeypatch):
    monkeypatch.setattr(nn.settings, "threads", 2)  # Processor time counts every thread.
    p = np.random.default_rng(0).normal(size=(10, 200_000))
    make, trainFcn = (nn.newelm, "traingd") if job == "recurrent" else (nn.newff, job)
    net = make(nn.minmax(p), [20, 1], LAYERS[1], "trainlm" if job == "adapt" else trainFcn)
    call, form = (
        nn.adapt if job == "adapt" else nn.train,
        np.asarray if "train" in job else nn.con2seq,
    )
    _ = call(quiet(net, epochs=1, min_grad=0), form(p[:, :900]), form(p[0, :900]))  # Compiles.
    net.trainParam.epochs, net.adaptParam.passes = np.inf, 10**6
    before, sent = net(p[:, :5]), []

    def interrupt():  # By the work done, so that a busy machine changes nothing.
        began = time.process_time()
        while time.process_time() < began + 0.6:
            time.sleep(0.01)
        sent.append(time.process_time())
        signal.raise_signal(signal.SIGINT)

    data = form(p), form(np.sin(p.sum(axis=0)))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt) as stopped:
        _ = call(net, *data)
    assert time.process_time() - sent[0] < 1
    assert_array_equal(net(p[:, :5]), before)
    assert np.isfinite(stopped.value.net(p[:, :5])).all()
    assert "stop.net" in stopped.value.__notes__[0]
    assert call is nn.adapt or stopped.value.tr.stop == "User stop."


@every_learner
def test_a_misspelt_parameter_is_stored_with_a_suggestion(kind):
    net, _ = made(kind)
    with pytest.warns(UserWarning, match="'epocs'.*Did you mean 'epochs'"):
        net.trainParam.epocs = 5
    assert (net.trainParam.epocs, net.trainParam.epochs) == (5, 3)


@pytest.mark.parametrize("kind", ["newff", "fitnet", "newp", "newlin"])
def test_another_trainers_parameter_is_named_once_when_training_starts(kind):
    net, t = made(kind)
    net.trainParam.lr, net.trainParam.showWindow = 0.1, False
    with pytest.warns(UserWarning, match="does not use trainParam.lr\\.") as warnings:
        _ = nn.train(net, P, t)
    assert len(warnings) == 1


@every_network
def test_weights_of_the_wrong_shape(kind):
    net, _ = made(kind)
    rows, columns = net.IW[1, 1].shape

    def assign(net, p, t):
        net.IW[1, 1] = np.ones((columns, rows + 1))

    refused(assign, net, None, None, f"must be {rows}x{columns}.* is {columns}x{rows + 1}")


@every_network
@pytest.mark.parametrize("way", ["deepcopy", "pickle", "save"])
def test_a_copy_gives_the_same_bits_and_is_independent(kind, way, tmp_path):
    net, t = made(kind)
    net = net if kind in DESIGNS else nn.train(net, P, t)
    if way == "save":
        nn.save(tmp_path / "net.mat", net=net)
        twin = nn.load(tmp_path / "net.mat").net
    else:
        twin = copy.deepcopy(net) if way == "deepcopy" else pickle.loads(pickle.dumps(net))
    y, weights = net(P), nn.getx(net)
    assert_array_equal(twin(P), y)
    twin.IW[1, 1] += 1
    assert_array_equal(nn.getx(net), weights)


@every_network
def test_four_threads_simulate_one_network(kind):
    from concurrent.futures import ThreadPoolExecutor

    net, _ = made(kind)
    batches = [nn.rands(2, count) for count in (2000, 3) * 8]
    with ThreadPoolExecutor(4) as pool:
        for found, batch in zip(pool.map(net, batches), batches, strict=True):
            assert_array_equal(found, net(batch))


@every_learner
def test_the_same_seed_gives_the_same_bits(kind):
    first, second = (nn.getx(nn.train(net, P, t)) for net, t in map(made, [kind, kind]))
    assert_array_equal(first, second)


@pytest.mark.parametrize("trainFcn", [name for name in GRADIENT_TRAINERS[4:] if name != "trainbr"])
def test_an_unreachable_goal(trainFcn):
    net = quiet(nn.newff([[0, 1]], [2, 1], LAYERS[1], trainFcn), epochs=1000)
    [_, tr] = nn.train(net, [0, 0, 1, 1], [0, 1, 1, 2])
    assert tr.stop in (nn.Stop.MIN_GRAD, nn.Stop.MAX_MU, nn.Stop.MIN_STEP)
    assert_allclose(tr.perf[-1], 0.25)


@pytest.mark.parametrize(
    "call",
    [
        lambda: nn.newff(nn.minmax(P), [5, 1], {"tansig", "purelin"}),
        lambda: nn.sim(made("newlin")[0], {1, 2}),
    ],
)
def test_matlabs_braces_are_refused(call):
    with pytest.raises(TypeError, match="Python set"):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nn.train(quiet(nn.fitnet(1), epochs=1), P.T, P.T**2), "transpose P and T"),
        (lambda: nn.train(nn.patternnet(3), P, P > 0), "softmax.*columns of T"),
        (lambda: nn.train(nn.newff(P, T, 3, [], [], [], "crossentropy"), P, T), "between 0 and 1"),
        (lambda: nn.newpnn(P, 1 + (x > 0)), "ind2vec"),
    ],
)
def test_a_set_up_that_cannot_learn_is_named(call, message):
    with pytest.warns(UserWarning, match=message):
        _ = call()
