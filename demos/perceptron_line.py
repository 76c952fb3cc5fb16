"""A perceptron moves its line after each mistake, until the line separates the two classes."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

P = rands(2, 60)
side = dotprod([1, 1.5], P)[0] - 0.4
P, T = P[:, abs(side) > 0.1], side[abs(side) > 0.1] > 0

net = newp([[-1, 1], [-1, 1]], 1)
history = []
while mistakes := sse(T - sim(net, P)):
    print(f"After {len(history)} passes: {mistakes:g} mistakes")
    net = adapt(net, con2seq(P), con2seq(T))
    history.append(net)
print(f"After {len(history)} passes: none. Weights {net.IW[1, 1].round(2)}, bias {net.b[1]}")

figure, ax = plt.subplots(figsize=(6, 4.6), layout="constrained")
plot(P[0, T], P[1, T], "r+", ax=ax, label="class 1")
plot(P[0, ~T], P[1, ~T], "bo", ax=ax, label="class 0")
x = np.array([-1.1, 1.1])
for passes, stage in enumerate(history, 1):
    [[w1, w2]] = stage.IW[1, 1]
    style = "k-" if stage is net else "--"
    plot(x, -(w1 * x + stage.b[1]) / w2, style, ax=ax, label=f"after pass {passes}")
ax.set(xlim=x, ylim=x, xlabel="input 1", ylabel="input 2", title="A perceptron finds its line")
figure.legend(loc="outside right upper")
figure.savefig("perceptron_line.png")
