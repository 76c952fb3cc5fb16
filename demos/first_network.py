"""A 2-3-1 network learns four patterns, first in batches and then one pattern at a time."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

p = [[-1, -1, 2, 2], [0, 5, 0, 5]]  # Each column is a pattern.
t = [-1, -1, 1, 1]

net = newff([[-1, 2], [0, 5]], [3, 1], ["tansig", "purelin"], "traingd")
net.LW[2, 1].initFcn = "rands"
net = init(net)
print("Before training:", sim(net, p).round(3))

# train sums the gradient over all the patterns before each step.
net.trainParam.epochs = 300
net.trainParam.lr = 0.05
net.trainParam.goal = 1e-5
net.trainParam.show = 50
[trained, tr] = train(net, p, t)
print("After train:    ", sim(trained, p).round(3))

# adapt, given a sequence, takes a step after each pattern, by each weight's own rule.
net.adaptParam.passes = 200
net.LW[2, 1].learnFcn = "learngdm"
net.LW[2, 1].learnParam.lr = 0.05
adapted = adapt(net, con2seq(p), con2seq(t))
print("After adapt:    ", sim(adapted, p).round(3))

figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
left.semilogy(tr.epoch, tr.perf, label="traingd")
left.axhline(tr.goal, color="k", linestyle=":", label="goal")
left.set(xlabel="epoch", ylabel="mean squared error", title="The error falls")
left.legend()

x, y = np.meshgrid(colon(-1.5, 0.05, 2.5), colon(-1, 0.05, 6))
surface = sim(trained, [x.ravel(), y.ravel()]).reshape(x.shape)
figure.colorbar(right.contourf(x, y, surface, 20, cmap="coolwarm"), label="output")
right.scatter(*p, c=t, cmap="coolwarm", edgecolors="k", s=80)
right.set(xlabel="input 1", ylabel="input 2", title="What the network has learnt")
figure.savefig("first_network.png")
print("Saved first_network.png")
