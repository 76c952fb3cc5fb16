"""nntoolbox, through its public calls and under its default settings."""

import numpy as np
from workloads import repeated

import nntoolbox as nn


def network(work, trainFcn="trainlm"):
    transfers = [*["tansig"] * (len(work.layers) - 1), "purelin"]
    net = nn.newff(np.tile([-1, 1], (len(work.X), 1)), work.sizes[1:], transfers, trainFcn)
    if work.fed_back is not None:
        net.layerConnect[1, work.fed_back + 1] = 1
        net.layerWeights[1, work.fed_back + 1].delays = [1, 2]
    return nn.setx(net, np.concatenate([layer.ravel(order="F") for layer in work.layers]))


def train(trainFcn, work, epochs):
    net = network(work, trainFcn)
    net.trainParam.epochs, net.trainParam.min_grad, net.trainParam.show = epochs, 0, np.nan
    P, T = (data if work.fed_back is None else nn.con2seq(data) for data in (work.X, work.T))

    def job():
        [_, tr] = nn.train(net, P, T)
        return tr.num_epochs, lambda: tr.perf[-1]

    return job


def adapt(work, passes):
    # The rule of newff is learngdm, at rate 0.01 and momentum 0.9.
    net = network(work) if len(work.layers) > 1 else nn.newp(nn.minmax(work.X), 1)
    net.adaptParam.passes = passes
    P, T = nn.con2seq(work.X), nn.con2seq(work.T)
    return lambda: (nn.adapt(net, P, T).adaptParam.passes, None)


def sim(samples, work, calls):
    net, X = network(work), work.X[:, :samples].copy()
    return repeated(lambda: nn.sim(net, X), calls)
