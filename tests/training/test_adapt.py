"""Learning by rules."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import quiet

import nntoolbox as nn

pytestmark = pytest.mark.usefixtures("either_mode")


def test_learngdm_takes_the_steps_worked_by_hand():
    net = nn.setx(nn.newff([[0, 2]], [1], ["purelin"]), [1, 0])
    for part in net.IW[1, 1], net.b[1]:
        part.learnParam.lr, part.learnParam.mc = 0.1, 0.5
    [net, Y, E, _, _, tr] = nn.adapt(net, nn.cell([1, 2]), nn.cell([3, 5]))
    # e = 2 moves both by 0.4. Then y = 3.2, e = 1.8, and they move by 0.2 + 0.05 * [7.2, 3.6].
    assert_allclose(nn.getx(net).ravel(), [1.96, 0.78])
    assert_allclose(
        [nn.cell2mat(Y)[0], nn.cell2mat(E)[0], tr.perf], [[1, 3.2], [2, 1.8], [4, 3.24]]
    )


def test_adapting_to_a_matrix_is_one_epoch_of_gradient_descent():
    p, t = nn.rand(2, 7), nn.rand(2, 7)
    net = quiet(nn.newff(nn.minmax(p), [3, 2], ["tansig", "logsig"], "traingd"), epochs=1)
    assert_allclose(nn.getx(nn.adapt(net, p, t)), nn.getx(nn.train(net, p, t)))


def test_adapting_in_two_halves_equals_the_whole():
    net = nn.newnarx([[0, 1]], [0, 1], [1, 2], [2, 1], ["tansig", "purelin"], [], "learngd")
    p, t = nn.rand(1, 9), nn.rand(1, 9)
    [half, _, _, Pf, Af] = nn.adapt(net, nn.con2seq(p[:, :4]), nn.con2seq(t[:, :4]))
    both = nn.adapt(half, nn.con2seq(p[:, 4:]), nn.con2seq(t[:, 4:]), Pf, Af)
    assert_allclose(nn.getx(both), nn.getx(nn.adapt(net, nn.con2seq(p), nn.con2seq(t))))


def test_a_step_with_no_target_teaches_nothing():
    net = nn.newlin([[0, 5]], 1, 0, 0.1)
    with_gap = nn.adapt(net, nn.cell([1, 5, 2]), nn.cell([3, np.nan, 1]))
    assert_allclose(nn.getx(with_gap), nn.getx(nn.adapt(net, nn.cell([1, 2]), nn.cell([3, 1]))))


def test_trainr_goes_through_the_samples_in_the_order_of_randperm():
    net, p, t = quiet(nn.newlin([[0, 1]], 1, 0, 0.1), epochs=1), nn.rand(1, 8), nn.rand(1, 8)
    order = np.array([6, 3, 7, 8, 5, 1, 2, 4]) - 1  # MATLAB's first randperm(8).
    expected = nn.adapt(net, nn.con2seq(p[:, order]), nn.con2seq(t[:, order]))
    net.trainFcn = "trainr"
    nn.rng("default")
    assert_allclose(nn.getx(nn.train(quiet(net, epochs=1), p, t)), nn.getx(expected))


def test_trainc_makes_one_update_for_each_whole_sequence():
    net = nn.newlin([[0, 5]], 1, [0, 1], 0.1)
    net.biasConnect, net.trainFcn = 0, "trainc"
    net = nn.train(quiet(net, epochs=1), nn.cell([[1, 1], [2, 0]]), nn.cell([[1, 1], [1, 0]]))
    # The first sequence gives [0.3, 0.1]. The second then has errors 0.7 and -0.1.
    assert_allclose(net.IW[1, 1], [[0.37, 0.09]])


def test_the_names_of_version_3_do_the_same():
    net, data = nn.newlin([[0, 3]], 1), (nn.cell([1, 2]), nn.cell([3, 5]))
    old = net.copy()
    old.trainFcn, old.adaptFcn = "trainwb", "adaptwb"
    for call in nn.train, nn.adapt:
        assert_array_equal(nn.getx(call(quiet(old), *data)), nn.getx(call(quiet(net), *data)))


def test_trains_as_a_trainer_makes_the_passes_of_adapt():
    net, data = nn.newlin([[0, 3]], 1), (nn.cell([1, 2]), nn.cell([3, 5]))
    net.trainFcn, net.adaptParam.passes = "trains", 3
    assert_allclose(nn.getx(nn.train(quiet(net, passes=3), *data)), nn.getx(nn.adapt(net, *data)))


def test_a_users_rule_drives_adapt():
    @nn.learning_rule(lr=0.5)
    def learnsign(ep, lr):
        return lr * np.sign(ep)

    net = nn.newp([[0, 9]], 1, "purelin", learnsign)
    assert_allclose(nn.getx(nn.adapt(net, nn.cell([9, 4]), nn.cell([7, 7]))).ravel(), [1, 1])
