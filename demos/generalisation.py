"""A 1-20-1 network overfits a noisy sine. Three remedies: msereg, trainbr and early stopping."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

randn("seed", 192736547)
p = colon(-1, 0.05, 1)
t = np.sin(2 * np.pi * p) + 0.1 * randn(size(p))
v = struct()
v.P = colon(-0.975, 0.05, 0.975)
v.T = np.sin(2 * np.pi * v.P) + 0.1 * randn(size(v.P))


def network_for(trainFcn, epochs):
    net = newff([[-1, 1]], [20, 1], ["tansig", "purelin"], trainFcn)
    net.trainParam.epochs = epochs
    net.trainParam.show = np.nan
    return net


# 61 parameters are enough to pass through all 41 points, noise and all.
nets = {"no remedy": train(network_for("trainlm", 300), p, t)}

# msereg adds the mean squared weight to the error. Its ratio must be found by trial.
net = network_for("trainbfg", 300)
net.performFcn = "msereg"
net.performParam.ratio = 0.99
nets["msereg, ratio 0.99"] = train(net, p, t)

# trainbr finds the ratio itself, and tells how many parameters the data can determine.
[nets["trainbr"], tr] = train(network_for("trainbr", 200), p, t)
print(f"trainbr uses {tr.gamk[-1]:.1f} of the 61 parameters.")

# Early stopping returns the weights that did best on points that it did not learn from.
[nets["early stopping"], tr] = train(network_for("traingdx", 300), p, t, [], [], v)
print(f"Early stopping returns epoch {tr.best_epoch} of {tr.num_epochs}.")

x = colon(-1, 0.005, 1)
figure, axes = plt.subplots(2, 2, figsize=(9, 6), sharex=True, sharey=True, layout="constrained")
for (name, net), ax in zip(nets.items(), axes.flat, strict=True):
    distance = np.sqrt(mse(sim(net, x) - np.sin(2 * np.pi * x)))
    print(f"{name:>20}: rms distance from the clean sine {distance:.3f}")
    plot(p, t, "k+", x, np.sin(2 * np.pi * x), "k:", x, sim(net, x), "b", ax=ax)
    ax.set(title=f"{name}: rms {distance:.2f}", xlabel="p", ylabel="output", xticks=[-1, 0, 1])
    ax.label_outer()
figure.legend(["samples", "clean sine", "network"], loc="outside lower center", ncols=3)
figure.savefig("generalisation.png")
