"""Random networks for property tests, and a plain simulator to check them against."""

import numpy as np

import nntoolbox as nn

SMOOTH = ["tansig", "logsig", "purelin", "radbas", "softmax"]


def random_network(r, *, feedback=False, mixed=False):
    """Any small graph: several inputs and outputs, delays, missing biases, frozen weights."""
    inputs, count = r.integers(1, 3), r.integers(1, 4)
    net = nn.network(inputs, count)
    for port in net.inputs:
        port.size = r.integers(1, 4)
    for layer in net.layers:
        layer.size, layer.transferFcn = r.integers(1, 4), str(r.choice(SMOOTH))
        if mixed and r.random() < 0.4:
            layer.netInputFcn = "netprod"

    order = r.permutation(count) + 1
    net.biasConnect = r.random(count) < 0.7
    net.inputConnect = r.random((count, inputs)) < 0.4
    net.inputConnect[order[0], 1] = True
    net.outputConnect = r.random(count) < 0.3
    net.outputConnect[order[-1]] = True
    for a, i in enumerate(order):
        for b, j in enumerate(order):
            if b == a - 1 or (b < a and r.random() < 0.4):
                net.layerConnect[i, j] = True
                net.layerWeights[i, j].delays = [0, 2] if feedback and r.random() < 0.3 else 0
            elif feedback and b >= a and (r.random() < 0.4 or (a, b) == (0, count - 1)):
                net.layerConnect[i, j] = True
                net.layerWeights[i, j].delays = [[1], [2], [1, 3]][r.integers(3)]
    for weight in connected(net.inputWeights):
        weight.delays = [[0], [0], [1], [0, 2]][r.integers(4)]
    for weight in connected(net.inputWeights, net.layerWeights) if mixed else ():
        weight.weightFcn = str(r.choice(["dotprod", "dist", "negdist", "mandist"]))

    net = nn.setx(net, 0.6 * r.normal(size=net.numWeightElements))
    for part in connected(net.layerWeights, net.biases):
        part.learn = r.random() < 0.8
    net.adaptFcn, net.performFcn, net.trainFcn = "trains", "sse", "traingd"
    net.trainParam.show = np.nan
    return net


def connected(*cells):
    return [part for parts in cells for part in parts if not isinstance(part, np.ndarray)]


def random_cell(r, sizes, steps, batch):
    return nn.cell(*([r.normal(size=(size, batch)) for _ in range(steps)] for size in sizes))


def random_data(r, net, steps, batch):
    """P, T, Pi and Ai."""
    inputs, layers = [p.size for p in net.inputs], [layer.size for layer in net.layers]
    return (
        random_cell(r, inputs, steps, batch),
        random_cell(r, [port.size for port in connected(net.outputs)], steps, batch),
        random_cell(r, inputs, net.numInputDelays, batch),
        random_cell(r, layers, net.numLayerDelays, batch),
    )


def textbook_sim(net, P, Pi, Ai):
    """The manual's equations, one time step and one weight at a time, by recursion."""

    def p(j, t):
        return P[j, t] if t > 0 else Pi[j, t + net.numInputDelays]

    def a(i, t):
        if t <= 0:
            return Ai[i, t + net.numLayerDelays]
        terms = []
        for W, parts, signal in (net.IW, net.inputWeights, p), (net.LW, net.layerWeights, a):
            for j in range(1, W.shape[1] + 1):
                if W[i, j].size:
                    taps = np.vstack([signal(j, t - int(d)) for d in parts[i, j].delays.flat])
                    terms.append(getattr(nn, parts[i, j].weightFcn)(W[i, j], taps))
        if net.biasConnect[i]:
            terms.append(nn.concur(net.b[i], terms[0].shape[1]))
        layer = net.layers[i]
        return getattr(nn, layer.transferFcn)(getattr(nn, layer.netInputFcn)(*terms))

    outputs = [i for i in range(1, net.numLayers + 1) if net.outputConnect[i]]
    return np.block([[a(i, t) for t in range(1, P.shape[1] + 1)] for i in outputs])


def differences(function, x, step=1e-6):
    """The derivatives of `function` by central differences, one column for each element of x."""
    moves = step * np.eye(len(x))
    return np.column_stack(
        [np.ravel(function(x + h) - function(x - h)) / (2 * step) for h in moves]
    )
