"""Stopping, validation, division and the record."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import GRADIENT_TRAINERS, noisy_sine, quiet

import nntoolbox as nn

p = nn.colon(-1, 0.05, 1)


def sine_net(trainFcn="trainlm", **param):
    return quiet(nn.newff([[-1, 1]], [8, 1], ["tansig", "purelin"], trainFcn), **param)


@pytest.mark.parametrize(("era", "failures"), [("v4", 6), ("v6", 6), ("late", 6)])
@pytest.mark.parametrize("trainFcn", [*GRADIENT_TRAINERS, "trainb", "trainc", "trainr"])
def test_a_validation_struct_stops_every_trainer_and_brings_back_the_best(era, failures, trainFcn):
    nn.release(era)
    net, t = sine_net(trainFcn), noisy_sine(p)
    start = nn.sim(net, p)
    validation = nn.struct(P=p, T=start + 1e-3 * (start - t))  # All learning leads away from it.
    [trained, tr] = nn.train(net, p, t, [], [], validation)
    assert (tr.stop, tr.best_epoch, tr.num_epochs) == ("Validation stop.", 0, failures)
    assert_array_equal(nn.getx(trained), nn.getx(net))


def test_the_test_set_is_recorded_and_changes_nothing():
    net, t, test = sine_net(epochs=5), noisy_sine(p), {"P": p / 2, "T": noisy_sine(p / 2)}
    [trained, tr] = nn.train(net, p, t, [], [], [], test)
    assert_array_equal(nn.getx(trained), nn.getx(nn.train(net, p, t)))
    assert_allclose(tr.tperf[[0, -1]], [nn.mse(test["T"] - n(p / 2)) for n in (net, trained)])
    assert np.isnan(tr.vperf).all()


@pytest.mark.parametrize(
    ("param", "stop", "epochs"),
    [
        ({"goal": 100, "epochs": 0}, "Performance goal met.", 0),
        ({"epochs": 3}, "Maximum epoch reached.", 3),
        ({"time": 0, "epochs": np.inf}, "Maximum time elapsed.", 0),
        ({"min_grad": 1e9}, "Minimum gradient reached.", 0),
        ({"mu_max": 1e-4}, "Maximum MU reached.", 0),
    ],
)
def test_each_limit_stops_training(param, stop, epochs):
    [_, tr] = nn.train(sine_net(**param), p, noisy_sine(p))
    assert (tr.stop, tr.num_epochs, tr.perf.shape) == (stop, epochs, (epochs + 1,))


@pytest.mark.parametrize("trainFcn", GRADIENT_TRAINERS[5:])
def test_with_every_limit_lifted_an_algorithm_still_ends(trainFcn):
    net = quiet(nn.newff([[0, 1]], [1], ["purelin"], trainFcn), min_grad=0, epochs=3000)
    if "mu" in net.trainParam:
        net.trainParam.mu, net.trainParam.mu_max = 0, np.inf
    [net, tr] = nn.train(net, [0, 0, 1, 1], [0, 1, 1, 2])
    assert np.isfinite(nn.getx(net)).all()
    if trainFcn != "trainbr":  # Its prior pulls it away from the least squares.
        assert_allclose(tr.perf[-1], 0.25)


def test_train_gives_the_outputs_of_the_network_that_it_returns():
    net = quiet(nn.newelm([[-1, 1]], [3, 1]), epochs=3)
    P, T = nn.con2seq(p), nn.con2seq(p / 2)
    [net, _, *trained] = nn.train(net, P, T)
    [Y, Pf, Af, E] = nn.sim(net, P, [], [], T)
    for ours, expected in zip(trained, (Y, E, Pf, Af), strict=True):
        assert_array_equal(nn.cell2mat(ours), nn.cell2mat(expected))


def test_the_record_measures_each_part_of_a_division():
    t = 50 * noisy_sine(p)
    [net, tr] = nn.train(nn.fitnet(5), p, t)
    errors = t - net(p)
    assert sorted(np.concatenate([tr.trainInd, tr.valInd, tr.testInd])) == list(range(1, 42))
    for name, part in ("perf", "train"), ("vperf", "val"), ("tperf", "test"):
        assert_allclose(tr[f"best_{name}"], nn.mse(nn.at(errors)[:, tr[f"{part}Ind"]]))
        assert_allclose(tr[f"best_{name}"], nn.perform(net, t * tr[f"{part}Mask"][1], net(p)))


@pytest.mark.parametrize("make", [nn.timedelaynet, nn.layrecnet])
def test_a_sequence_is_divided_in_time_and_stays_whole(make):
    net = make(1, 3)
    net.divideFcn, net.trainParam.epochs = "divideblock", 4
    P, T = nn.con2seq(p[:40]), nn.con2seq(np.sin(3 * p[:40]))
    [net, tr] = nn.train(net, P, T)
    errors = nn.cell2mat(T) - nn.cell2mat(net(P))
    assert tr.valInd.tolist() == list(range(29, 35))
    assert_allclose(
        [tr.best_perf, tr.best_vperf], [nn.mse(errors[0, :28]), nn.mse(errors[0, 28:34])]
    )


def test_a_validation_struct_takes_the_place_of_the_division():
    [_, tr] = nn.train(nn.fitnet(3), p, p**2, [], [], nn.struct(P=p / 2, T=p**2 / 4))
    assert (len(tr.trainInd), len(tr.valInd)) == (41, 0)
    assert np.isfinite(tr.vperf).all()


def test_late_trainbr_trains_on_the_validation_samples_too():
    net = nn.fitnet(3, "trainbr")
    net.trainParam.epochs = 2
    [_, tr] = nn.train(net, p, p**2)
    assert [len(tr[name]) for name in ("trainInd", "valInd", "testInd")] == [35, 0, 6]


def test_later_releases_print_only_when_asked(capsys):
    net = nn.fitnet(2, "traincgf")
    net.trainParam.epochs = 2
    _ = nn.train(net, p, p)
    assert capsys.readouterr().out == ""
    net.trainParam.showCommandLine = True
    _ = nn.train(net, p, p)
    lines = capsys.readouterr().out.splitlines()
    assert lines[1].startswith("TRAINCGF-srchcha, Epoch 2/2, MSE ")
    assert lines[2:] == ["TRAINCGF, Maximum epoch reached.", ""]


def test_a_discarded_result_gets_a_warning():
    with pytest.warns(UserWarning, match="net = train"):
        nn.train(sine_net(epochs=1), p, p)


def test_late_habits_change_nothing():
    net = nn.configure(nn.fitnet(2), p, p)
    net.divideFcn = "divideind"
    net.divideParam.trainind = nn.colon(1, 30)
    [plain, tr] = nn.train(net, p, p)
    advised = nn.train(net, p, p, [], [], nn.cell([1]), "useParallel", "yes", "useGPU", "no")
    assert len(tr.trainInd) == 30
    assert_array_equal(advised(p, "useGPU", "yes"), plain(p))
    with pytest.raises(TypeError, match="no option 'Checkpoint'"):
        _ = nn.train(net, p, p, "Checkpoint", "x")
