"""Default settings give the right answer where MATLAB's, or a naive reading, would not."""

import multiprocessing
import os
import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest
from joblib import Parallel, delayed
from numpy.testing import assert_allclose, assert_array_equal
from support import GRADIENT_TRAINERS, quiet

import nntoolbox as nn

p = np.linspace(-1, 1, 41)
t = np.sin(3 * p) / np.abs(np.sin(3 * p)).max()


def trained(trainFcn, scale, **param):
    nn.rng(1)
    net = quiet(nn.fitnet(4, trainFcn), epochs=8, **param)
    return nn.train(net, p, scale * t, nargout=2)


@pytest.mark.parametrize("scale", [1e-8, 1e-3, 1e6, 1e10])
@pytest.mark.parametrize("trainFcn", [*GRADIENT_TRAINERS, "trainb", "trainr"])
def test_targets_of_any_size_are_fitted_as_those_of_size_1(trainFcn, scale):
    [(usual, record), (scaled, tr)] = (trained(trainFcn, s) for s in (1, scale))
    assert_allclose(scaled(p) / scale, usual(p), atol=1e-5)
    assert_allclose(tr.perf / scale**2, record.perf, rtol=1e-4)
    assert_allclose(tr.vperf / scale**2, record.vperf, rtol=1e-4)


def test_adapt_learns_targets_of_any_size():
    def adapted(scale):
        nn.rng(1)
        return nn.adapt(nn.fitnet(4), nn.con2seq(p), nn.con2seq(scale * t))(p) / scale

    assert_allclose(adapted(1e7), adapted(1), atol=1e-9)


def test_the_users_own_values_stay_in_the_targets_units():
    assert trained("trainlm", 1e-5, min_grad=1e-3)[1].num_epochs == 0
    tr = trained("trainlm", 1e-5, goal=1e-11, mu=1e-12)[1]
    assert tr.perf[-1] <= 1e-11 < tr.perf[-2] and tr.mu[0] == pytest.approx(1e-12)
    # A rate of 0.02 on targets of size 1 is a rate of 0.02e-8 on those of size 1e4.
    [(usual, _), (scaled, _)] = (trained("traingd", s, lr=0.02 / s**2) for s in (1, 1e4))
    assert_allclose(nn.getx(scaled), nn.getx(usual))


def test_radial_networks_far_from_every_sample(tmp_path):
    x = [-1e6, 140, 150, 260, np.nan]
    grnn = nn.newgrnn([100, 200, 300], [10, 20, 30])
    pnn = nn.newpnn([100, 200, 300], nn.ind2vec([3, 2, 1]))
    assert_allclose(grnn(x), [[10, 10, 15, 30, np.nan]])
    assert_array_equal(nn.vec2ind(pnn(x)), [[3, 3, 2, 1, np.nan]])
    nn.save(tmp_path / "work", net=grnn)
    nn.genFunction(grnn, tmp_path / "far")
    exec((tmp_path / "far.py").read_text(), module := {})
    for again in nn.load(tmp_path / "work").net, module["far"]:
        assert_allclose(again(x), grnn(x))


@pytest.mark.usefixtures("either_mode")
def test_every_transfer_function_passes_nan_on():
    from nntoolbox.functions.transfer import TRANSFERS

    for name in (name for name, function in TRANSFERS.items() if function.built_in):
        y = nn.newff([[0, 1]], [2], [name])(np.tile([np.nan, 1], 20_000))
        assert np.isnan(y[:, ::2]).all() and not np.isnan(y[:, 1::2]).any(), name


def test_weights_zeroed_by_a_resize_are_drawn_and_no_others(tmp_path):
    net = quiet(nn.newff([[-1, 1]], [3, 1], ["tansig", "purelin"]), epochs=0)
    net.layers[1].size = 5
    net.b[1] = np.zeros((5, 1))
    nn.save(tmp_path / "work", net=net)
    for resized in net, nn.load(tmp_path / "work").net:
        started = nn.train(resized, p, t)
        assert_allclose(abs(started.IW[1, 1]), 1.4 * 5)  # Nguyen and Widrow's length.
        assert started.LW[2, 1].all() and not started.b[1].any()
        assert started.b[2] == net.b[2]
    assert len(set(nn.adapt(net, p, t).IW[1, 1].flat)) == 5
    assert not net.IW[1, 1].any()


def test_a_custom_network_learns_without_init():
    net = nn.network(1, 2, [[1], [1]], [[1], [0]], [[0, 0], [1, 0]], [0, 1])
    net.layers[1].size, net.layers[1].transferFcn, net.trainFcn = 6, "tansig", "trainlm"
    net.inputs[1].range = [-1, 1]
    assert nn.mse(t - nn.train(quiet(net), p, t)(p)) < 1e-3


def test_a_matrix_that_cannot_reach_the_output_is_refused():
    fed_late = nn.newff([[-1, 1]], [3, 1])
    fed_late.layerWeights[2, 1].delays = 1
    for net in nn.timedelaynet(), fed_late:
        for learn in nn.train, nn.adapt, nn.compare:
            with pytest.raises(ValueError, match=r"con2seq.*preparets"):
                learn(net, p, t)
    assert nn.train(nn.timedelaynet([0, 1], 3), p, t)(p).shape == (1, 41)


def test_nan_outputs_are_left_out():
    assert (
        nn.mse([1, 2, 3], [1, np.nan, 5]) == nn.perform(nn.fitnet(), [1, 2, 3], [1, np.nan, 5]) == 2
    )
    assert nn.crossentropy(np.eye(2), [[0.5, np.nan], [0.5, np.nan]]) == pytest.approx(
        np.log(2) / 2
    )


def test_the_record_has_masks_that_python_indexes_by():
    tr = trained("trainlm", 1)[1]
    for name in "Train", "Val", "Test":
        assert_array_equal(p[tr[f"is{name}"]], np.ravel(nn.at(p)[tr[f"{name.lower()}Ind"]]))


def test_a_training_parameter_is_set_in_any_letter_case():
    net = nn.fitnet()
    net.trainParam.Epochs = 3
    assert net.trainParam.epochs == net.trainParam.EPOCHS == 3 and "Epochs" not in net.trainParam


@pytest.mark.parametrize(
    "learn", [lambda *data: nn.train(nn.fitnet(3), *data), nn.newrb, nn.newlind]
)
@pytest.mark.parametrize("shape", [(30, 2), (30, 1), (30,)])
@pytest.mark.filterwarnings("ignore:Every row")
def test_samples_in_rows_get_the_hint_to_transpose(learn, shape):
    with pytest.raises(ValueError, match="transpose"):
        _ = learn(nn.rand(30, 4), np.arange(np.prod(shape)).reshape(shape))


def send_a_draw(queue):
    queue.put(nn.rand())


@pytest.mark.filterwarnings("ignore:.*fork")
def test_workers_draw_their_own_numbers_unless_they_seed_themselves():
    forking = multiprocessing.get_context("fork")
    queue = forking.SimpleQueue()
    for _ in range(3):
        forking.Process(target=send_a_draw, args=[queue]).start()
    drawn = [queue.get() for _ in range(3)]
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        drawn += [pool.apply(nn.rand) for _ in range(2)]
    drawn += Parallel(2)(delayed(nn.rand)() for _ in range(4))
    assert len({*drawn, nn.rand()}) == 10
    seeded = Parallel(2)(delayed(lambda: (nn.rng(1), nn.rand())[1])() for _ in range(2))
    assert seeded == [0.417022004702574] * 2


def test_a_network_takes_the_users_functions_to_workers():
    @nn.transfer(derivative=lambda n, a: 3 * n**2)
    def cubed(n):
        return n**3

    net = nn.setx(nn.newff([[0, 1]], [1], ["cubed"]), [1, 0])
    assert Parallel(2)(delayed(nn.sim)(net, x) for x in (2, 3)) == [8, 27]
    assert pickle.loads(pickle.dumps(net))(2) == 8


LONG_JOB = """
import nntoolbox as nn
nn.settings.compiled = True
net = nn.newlin([[-1, 1]], 1, [0], 0.5)
print(nn.adapt(net, nn.con2seq([1, 1]), nn.con2seq([2, 2])).b[1].item())
"""


def run_python(code, **variables):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def test_a_job_finishes_whatever_state_numba_is_in(tmp_path):
    def outcome(code=LONG_JOB, **variables):
        done = run_python(code, NUMBA_CACHE_DIR=str(tmp_path), **variables)
        assert done.stdout == "1.0\n", done.stderr
        return done.stderr

    assert outcome(NUMBA_DISABLE_JIT="1") == ""
    assert "on numpy" in outcome("import sys; sys.modules['numba'] = None" + LONG_JOB)
    assert "Compiling" in outcome()
    for path in tmp_path.rglob("*.nb?"):
        path.write_bytes(path.read_bytes()[:40])
    assert "Compiling" in outcome()
    assert outcome() == ""


def test_ctrl_c_keeps_the_work_at_every_line():
    net, count = quiet(nn.newff([[-1, 1]], [2, 1]), epochs=2), 0
    watched = tuple(f"nntoolbox.training.{name}" for name in ("driver", "run", "sets", "objective"))

    def tracer(frame, event, argument):
        nonlocal count
        if frame.f_globals["__name__"] in watched and (count := count - 1) == 0:
            raise KeyboardInterrupt
        return tracer

    for moment in range(1, 10_000, 3):
        count, before = moment, sys.gettrace()
        sys.settrace(tracer)
        try:
            _ = nn.train(net, p, t, nargout=2)
            break
        except KeyboardInterrupt as stop:
            assert np.isfinite(stop.net(p)).all() and len(stop.tr.perf) == len(stop.tr.epoch)
        finally:
            sys.settrace(before)
    assert 100 < moment < 9_000


def test_ctrl_c_ends_the_wait_for_the_compiler_and_not_the_compiling():
    import threading

    from nntoolbox.engine.loading import uninterrupted

    heard, finished = threading.Event(), threading.Event()

    def work():
        signal.raise_signal(signal.SIGINT)
        heard.wait(60)
        finished.set()

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        uninterrupted(work)
    assert not finished.is_set()
    heard.set()
    assert finished.wait(60)
