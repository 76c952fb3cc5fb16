"""The constructors from 2007 on, which scale and divide the data for you, on two spirals."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

turn = 2.5 * np.pi * np.sqrt(rand(1, 600)[0])
classes = 1 + np.arange(600) % 2
P = (-1) ** classes * turn * np.array([np.cos(turn), np.sin(turn)]) + 0.3 * randn(2, 600)
T = ind2vec(classes)

nets = {
    "patternnet": patternnet([20, 10]),
    "cascadeforwardnet": cascadeforwardnet([8, 8]),
    "newpr": newpr(P, T, 25, [], "trainlm"),
}
grid = np.meshgrid(colon(-9, 0.1, 9), colon(-9, 0.1, 9))
figure, axes = plt.subplots(1, 3, figsize=(11, 3.7), sharey=True, layout="constrained")
for (name, net), ax in zip(nets.items(), axes, strict=True):
    net.trainParam.max_fail, net.trainParam.epochs = 50, 400
    [net, tr] = train(net, P, T)
    wrong = confusion(at(T)[:, tr.testInd], net(at(P)[:, tr.testInd]))
    print(f"{name:>17}: {wrong:.1%} of the {len(tr.testInd)} test samples are wrong. {tr.stop}")

    second = net([axis.ravel() for axis in grid])[1].reshape(grid[0].shape)
    shades = ax.pcolormesh(*grid, second, cmap="coolwarm", vmin=0, vmax=1, alpha=0.5)
    ax.scatter(*P, c=classes, cmap="coolwarm", s=6)
    ax.set(title=name, xlabel="input 1", ylabel="input 2", aspect="equal")
    ax.label_outer()
figure.colorbar(shades, ax=axes, label="output for the red class")
figure.savefig("late_networks.png")
