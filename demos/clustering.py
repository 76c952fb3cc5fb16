"""Neurons that compete: they find clusters, spread a map over data, and stand for classes."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

figure, axes = plt.subplots(1, 3, figsize=(11, 3.9), layout="constrained")


def trained(net, epochs, *data):
    net.trainParam.epochs, net.trainParam.show = epochs, np.nan
    return train(net, *data)


# A competitive layer puts a neuron in each cluster.
cluster = np.arange(120) % 6
angle = cluster * np.pi / 3
P = np.array([np.cos(angle), np.sin(angle)]) + 0.12 * randn(2, 120)
net = trained(newc(minmax(P), 6, 0.1), 10, P)
print("Samples won by each neuron:", net(P).sum(axis=1))
axes[0].scatter(*P, c=vec2ind(net(P)), s=10, cmap="tab10")
axes[0].scatter(*net.IW[1, 1].T, c="k", marker="x", s=60)
axes[0].set_title("newc: a neuron (x) in each cluster")

# In a map, neighbouring neurons learn together, so the grid unfolds over the data.
square = rands(2, 800)
net = trained(newsom(minmax(square), [5, 5], "gridtop"), 10, square)
axes[1].scatter(*square, c="0.8", s=4)
plotsom(net.IW[1, 1], net.layers[1].distances, ax=axes[1])
axes[1].set_title("newsom: a 5x5 map of a square")

# In LVQ each neuron belongs to a class, and flees the samples of the other.
classes = 1 + cluster % 2
net = trained(newlvq(minmax(P), 8, [0.5, 0.5], 0.05), 30, P, ind2vec(classes))
print(f"LVQ classifies {np.mean(vec2ind(net(P)) == classes):.0%} of the samples rightly.")
axes[2].scatter(*P, c=classes, s=10, cmap="coolwarm")
axes[2].scatter(*net.IW[1, 1].T, c=vec2ind(net.LW[2, 1]), s=110, cmap="coolwarm", edgecolors="k")
axes[2].set_title("newlvq: neurons of two classes")

for ax in axes:
    ax.set(xlabel="input 1", ylabel="input 2", aspect="equal")
figure.savefig("clustering.png")
