"""The statements of the toolbox course that the project began from, each as one Python line."""

import numpy as np
from numpy.testing import assert_array_equal

import nntoolbox


def run(lines):
    scope = {"np": np}
    exec("from nntoolbox import *\n" + lines, scope)
    return scope


def test_building_a_network_and_setting_its_weights():
    scope = run("""
net = newff([[-1, 2], [0, 5]], [3, 1], ['tansig', 'purelin'], 'traingd')
net.LW[2, 1].initFcn = 'rands'
W = [1, 2, 3]
net.LW[2, 1] = W
net.trainParam.epochs = 2
net.trainParam.lr = 0.05
net.trainParam.goal = 1e-5
net.trainParam.show = 50
net.performFcn = 'msereg'
net.performParam.ratio = 0.5
[_, tr] = train(net, [[0], [0]], 0)
""")
    net = scope["net"]
    assert net.layerWeights[2, 1].initFcn == "rands"
    assert_array_equal(net.LW[2, 1], [[1, 2, 3]])
    y = np.dot([1, 2, 3], np.tanh(net.b[1])) + net.b[2]
    assert np.isclose(scope["tr"].perf[0], (y**2 + np.mean(nntoolbox.getx(net) ** 2)) / 2)


def test_the_paragraph_on_adapt():
    scope = run("""
net = newff([[-1, 2], [0, 5]], [3, 1], ['tansig', 'purelin'], 'traingd')
default = net.LW[2, 1].learnFcn
net.adaptParam.passes = 200
net.LW[2, 1].learnFcn = 'learngd'
net.LW[2, 1].learnParam.lr = 0.05
[net, a, e] = adapt(net, con2seq([[-1, -1, 2, 2], [0, 5, 0, 5]]), cell([-1, -1, 1, 1]))
""")
    assert scope["default"] == "learngdm"
    assert vars(scope["net"].layerWeights[2, 1].learnParam) == {"lr": 0.05}
    assert nntoolbox.mse(scope["e"]) < 1e-3


def test_regularisation_and_early_stopping(capsys):
    scope = run("""
net = newff([[-1, 1]], [20, 1], ['tansig', 'purelin'], 'trainbr')
net.trainParam.show = 10
net.trainParam.epochs = 50
randn('seed', 192736547)
p = colon(-1, .05, 1)
t = np.sin(2 * np.pi * p) + 0.1 * randn(size(p))
net = init(net)
net = train(net, p, t)
v = struct()
v.P = colon(-0.975, .05, 0.975)
v.T = np.sin(2 * np.pi * v.P) + 0.1 * randn(size(v.P))
net = train(net, p, t, [], [], v)
""")
    p = scope["p"]
    assert nntoolbox.mse(scope["net"](p) - np.sin(2 * np.pi * p)) < 0.1**2
    assert "TRAINBR, Epoch 50/50, SSE " in capsys.readouterr().out


def test_the_star_import_shadows_no_builtin():
    import builtins

    assert not set(nntoolbox.__all__) & set(dir(builtins))
