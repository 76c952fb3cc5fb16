"""Four networks that are designed in one go from their samples, with no training."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

p = colon(-1, 0.1, 1)
t = np.sin(4 * p) + 0.15 * randn(size(p))
nets = {
    "newrbe": newrbe(p, t, 0.1),  # A neuron at each sample, and no error.
    "newrb": newrb(p, t, 1.0, 0.4),  # Only as many neurons as the goal needs.
    "newgrnn": newgrnn(p, t, 0.1),  # An average of the samples nearby.
}

figure, axes = plt.subplots(2, 2, figsize=(9, 6), layout="constrained")
x = colon(-1, 0.01, 1)
for (name, net), ax in zip(nets.items(), axes.flat, strict=False):
    print(f"{name:>8}: rms distance from the clean curve {mse(net(x) - np.sin(4 * x)) ** 0.5:.3f}")
    plot(p, t, "k+", x, np.sin(4 * x), "k:", x, net(x), "b", ax=ax)
    ax.set(
        title=f"{name}: {net.layers[1].size} neurons",
        xlabel="p",
        ylabel="output",
        xticks=[-1, 0, 1],
    )
axes[0, 0].legend(["samples", "clean curve", "network"])

# newpnn gives each point the class of the samples nearest to it.
P = np.array([[0, 1, 0, 1, 3, 4, 4], [0, 1, 3, 4, 1, 1, 3]])
classes = [1, 1, 2, 2, 3, 3, 3]
net = newpnn(P, ind2vec(classes), 0.5)
grid = np.meshgrid(colon(-1, 0.02, 5), colon(-1, 0.02, 5))
regions = vec2ind(net([axis.ravel() for axis in grid])).reshape(grid[0].shape)
axes[1, 1].pcolormesh(*grid, regions, cmap="viridis", alpha=0.3)
axes[1, 1].scatter(*P, c=classes, cmap="viridis", edgecolors="k")
axes[1, 1].set(title="newpnn: three classes", xlabel="input 1", ylabel="input 2")
figure.savefig("radial_basis.png")
