"""Predict the chaotic Mackey-Glass series: one step ahead, and then with the loop closed."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

x = np.full(4500, 1.2)
for k in range(17, len(x) - 1):
    x[k + 1] = 0.9 * x[k] + 0.2 * x[k - 17] / (1 + x[k - 17] ** 10)
series = x[300::6]
past, future = series[:560], series[554:]

# The network sees six true values, and gives the next.
net = narnet(colon(1, 6), 12)
[X, Xi, Ai, T] = preparets(net, [], [], con2seq(past))
net = train(net, X, T, Xi, Ai)

[X, Xi, Ai, T] = preparets(net, [], [], con2seq(future))
one_step = cell2mat(net(X, Xi, Ai))

# With the loop closed it feeds on its own outputs, and its small errors grow.
closed = closeloop(net)
[X, Xi, Ai, T] = preparets(closed, [], [], con2seq(future))
free = cell2mat(closed(X, Xi, Ai))

truth = cell2mat(T)
print(f"rms error one step ahead: {np.sqrt(mse(truth - one_step)):.4f}")
print(f"rms error running free:   {np.sqrt(mse(truth - free)):.4f}")

figure, (top, bottom) = plt.subplots(2, figsize=(8, 4.8), sharex=True, layout="constrained")
plot(truth, "k", ax=top, label="true series")
plot(free, "r--", ax=top, label="running free")
top.set(ylabel="x", title="Steps that the network has not seen", ylim=(0.3, 1.7))
top.legend(ncols=2)
plot(abs(truth - free), "r", ax=bottom, label="running free")
plot(abs(truth - one_step), "b", ax=bottom, label="one step ahead")
bottom.set(xlabel="step", ylabel="error", yscale="log")
bottom.legend(ncols=2)
figure.savefig("time_series.png")
