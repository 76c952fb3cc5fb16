"""A small network of every family, with data that fit it."""

import numpy as np

import nntoolbox as nn


def _processed(p, t):
    """Every processing step, each with something to do."""
    p = np.vstack([p, np.full(p.shape[1], 7.0), p[0] - p[1]])
    p[1, 2] = np.nan
    t = np.vstack([np.full(p.shape[1], 2.0), t, np.full(p.shape[1], 3.0)])
    inputs = ["fixunknowns", "removeconstantrows", "mapstd", "processpca"]
    outputs = ["removeconstantrows", "processpca", "mapminmax"]
    return nn.newff(p, t, 3, [], [], [], [], inputs, outputs), p, t


def _custom(p, t):
    """Two inputs and outputs, layers out of order, a frozen weight, and a layer of bias alone."""
    net = nn.network(2, 4, [1, 0, 1, 1], [[0, 1], [1, 0], [0, 0], [0, 0]])
    net.layerConnect = [[0, 1, 0, 1], [0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 0, 0]]
    net.outputConnect, net.targetConnect = [1, 0, 1, 0], [0, 0, 1, 0]
    net.layers[1].size, net.layers[3].size = 3, 2
    net.layers[1].netInputFcn, net.layers[1].transferFcn = "netprod", "satlins"
    net.layerWeights[2, 3].delays = [1, 3]
    net.inputWeights[1, 2].delays = 2
    net.inputWeights[2, 1].weightFcn = "mandist"
    net.trainFcn, net.performFcn = "traingd", "sse"
    net = nn.setx(net, nn.rands(net.numWeightElements, 1))
    net.layerWeights[3, 1].learn = False
    return net, nn.cell(list(p[0]), list(p[1])), nn.con2seq(t)


def _narx(p, t, close):
    net = nn.narxnet([1, 2], [1, 2], 3)
    [x, _, _, y] = nn.preparets(net, nn.con2seq(p), nn.cell(), nn.con2seq(t))
    net = nn.configure(net, x, y)
    return (nn.closeloop(net), nn.con2seq(p), nn.con2seq(t)) if close else (net, x, y)


def _reopened(p, t):
    net, x, y = _narx(p, t, close=False)
    return nn.adddelay(nn.openloop(nn.closeloop(net))), x, y


def _stacked(p, t):
    classes = nn.ind2vec(1 + np.arange(t.shape[1]) % 2)
    autoenc = nn.trainAutoencoder(p, 3, MaxEpochs=2)
    top = nn.trainSoftmaxLayer(nn.encode(autoenc, p), classes, MaxEpochs=2)
    return nn.stack(autoenc, top), p, classes


def _dropping_a_row(net):
    net.input.processFcns = ["removerows", "mapminmax"]
    net.input.processParams[1].ind = 1
    net.output.processFcns = ["lvqoutputs"]
    return nn.init(net)


def _static(make, classes=False):
    def build(p, t):
        t = nn.ind2vec(1 + np.arange(t.shape[1]) % 2) if classes else t
        return make(p, t), p, t

    return build


def _unsupervised(make):
    return lambda p, t: (make(p), p, None)


def _sequential(make):
    return lambda p, t: (make(p, t), nn.con2seq(p), nn.con2seq(t))


def _late(factory, *arguments):
    return lambda p, t: nn.configure(factory(*arguments), p, t)


FAMILIES = {
    "newff by ranges": _static(lambda p, t: nn.newff(nn.minmax(p), [3, 2], ["logsig", "purelin"])),
    "newff by data": _static(lambda p, t: nn.newff(p, t, [3, 2])),
    "newcf": _static(lambda p, t: nn.newcf(p, t, 3, ["tansig"], "traincgf")),
    "newpr": _static(lambda p, t: nn.newpr(p, t, 3), classes=True),
    "fitnet": _static(_late(nn.fitnet, 3, "trainbr")),
    "patternnet": _static(_late(nn.patternnet, 3), classes=True),
    "newp": _static(lambda p, t: nn.newp(nn.minmax(p), 2), classes=True),
    "newlind": _static(nn.newlind),
    "newrbe": _static(lambda p, t: nn.newrbe(p, t, 0.3)),
    "newgrnn": _static(nn.newgrnn),
    "newpnn": _static(lambda p, t: nn.newpnn(p, t, 0.5), classes=True),
    "newlvq": _static(lambda p, t: nn.newlvq(nn.minmax(p), 4, [0.5, 0.5]), classes=True),
    "lvqnet": _static(_late(nn.lvqnet, 4), classes=True),
    "newc": _unsupervised(lambda p: nn.newc(nn.minmax(p), 3)),
    "newsom": _unsupervised(lambda p: nn.newsom(nn.minmax(p), [2, 2], "randtop")),
    "selforgmap": _unsupervised(lambda p: nn.configure(nn.selforgmap([2, 3]), p)),
    "newlin": _sequential(lambda p, t: nn.newlin(nn.minmax(p), 2, [0, 2], 0.01)),
    "newelm": _sequential(lambda p, t: nn.newelm(nn.minmax(p), [3, 2], ["tansig", "purelin"])),
    "timedelaynet": _sequential(_late(nn.timedelaynet, [1, 2], 3)),
    "layrecnet": _sequential(_late(nn.layrecnet, [1, 2], 3)),
    "narxnet": lambda p, t: _narx(p, t, close=False),
    "closed narxnet": lambda p, t: _narx(p, t, close=True),
    "distdelaynet": _sequential(_late(nn.distdelaynet, [[0, 1], [0, 2]], 3)),
    "reopened narxnet": _reopened,
    "stack": _stacked,
    "removerows": _static(
        lambda p, t: _dropping_a_row(nn.newff(p, t, 3, ["elliotsig"], [], [], "msne"))
    ),
    "newhop": lambda p, t: (nn.newhop([[1, -1], [-1, 1], [1, 1]]), nn.cell([2, 5]), None),
    "processed": _processed,
    "custom": _custom,
}


def example(family, seed):
    """A network after two epochs of training, its inputs, and its targets."""
    nn.rng(seed)
    net, p, t = FAMILIES[family](nn.randn(2, 12), nn.randn(2, 12))
    if net.trainFcn:
        net.trainParam.epochs, net.trainParam.show = 2, np.nan
        net = nn.train(net, p, t)
    return net, p, t
