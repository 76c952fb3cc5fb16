"""Approximation.

What can one hidden layer represent, and how many units does it take?

Steps add up to a staircase under any continuous curve, and waves add up to any surface. So one
hidden layer is enough. Here we set such networks by hand, and then let training find better ones.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

rng(1)
x = np.linspace(0, 1, 4001)


def f(x):
    return np.sin(2 * np.pi * x)


def steps(places, heights):
    """A network that rises by each height at its place."""
    net = newff([[0, 1]], [len(places), 1], ["hardlim", "purelin"])
    net.IW[1, 1], net.b[1] = np.ones((len(places), 1)), -np.reshape(places, (-1, 1))
    net.LW[2, 1], net.b[2] = heights, 0
    return net


def staircase(function, low, high, M):
    """M equal steps, each level with the function at its middle."""
    edges = np.linspace(low, high, M + 1)
    return steps(edges[:-1], np.diff(function((edges[:-1] + edges[1:]) / 2), prepend=0))


# %% Equal steps under a sine.
largest, stair_mse = {}, {}
print("   M  largest    pi/M       mse  pi^2/6M^2")
for M in 10, 20, 40, 160:
    e = f(x) - sim(staircase(f, 0, 1, M), x)
    largest[M], stair_mse[M] = abs(e).max(), mse(e)
    print(f"{M:4}{largest[M]:9.4f}{np.pi / M:8.4f}{mse(e):10.2e}{np.pi**2 / 6 / M**2:11.2e}")

# %% Two inputs: cos x1 cos x2 = (cos(x1 + x2) + cos(x1 - x2)) / 2, and each wave is a staircase.
side = np.linspace(0, np.pi, 161)
plane, wave_error = combvec(side, side), {}
for M in 20, 40:
    plus, minus = staircase(np.cos, 0, 2 * np.pi, M), staircase(np.cos, -np.pi, np.pi, M)
    waves = newff(minmax(plane), [2 * M, 1], ["hardlim", "purelin"])
    waves.IW[1, 1] = [[1, 1]] * M + [[1, -1]] * M
    waves.b[1] = np.vstack([plus.b[1], minus.b[1]])
    waves.LW[2, 1], waves.b[2] = np.hstack([plus.LW[2, 1], minus.LW[2, 1]]) / 2, 0
    wave_error[M] = abs(np.cos(plane).prod(axis=0) - sim(waves, plane)).max()
    print(f"cos x1 cos x2 from {M} steps for each wave: largest error {wave_error[M]:.4f}")

# %% Steps at random places, more often where f is steep. Their mse falls as 1/M.
# That is slower than above, but the argument holds for any number of inputs.
slope = 2 * np.pi * np.cos(2 * np.pi * x)
climbed = np.cumsum(abs(slope)) / np.sum(abs(slope))
random_mse = {}
for M in 10, 40, 160:
    draws = np.searchsorted(climbed, rand(400, M))
    nets = (steps(x[k], 4 * np.sign(slope[k]) / M) for k in draws)
    random_mse[M] = np.mean([mse(f(x[::10]) - sim(net, x[::10])) for net in nets])
    print(f"{M} random steps: M times mse is {M * random_mse[M]:.1f}; theory 7.5")

# %% Four smooth units, trained. They follow the slope too, where a staircase has none.
p = np.linspace(0, 1, 101)
smooth_mse, slope_error = [], []
for _ in range(10):
    smooth = newff([[0, 1]], [4, 1], ["tansig", "purelin"], "trainlm")
    smooth.trainParam.epochs, smooth.trainParam.show = 200, np.nan
    smooth = train(smooth, p, f(p))
    smooth_slope = np.gradient(sim(smooth, x)[0], x)
    smooth_mse.append(mse(f(p) - sim(smooth, p)))
    slope_error.append(abs(smooth_slope - slope).max())
print(f"1-4-1 tansig, median of 10: mse {np.median(smooth_mse):.0e}", end=", ")
print(f"largest error of the slope {np.median(slope_error):.3f}")

# %% A decision region: eight soft lines enclose a disc.
P, fresh = rands(2, 400), rands(2, 5000)
T = hardlims(0.5 - np.sum(P**2, axis=0))
accuracy = []
for _ in range(10):
    disc = newff([[-1, 1], [-1, 1]], [8, 1], ["tansig", "purelin"], "trainlm")
    disc.trainParam.epochs, disc.trainParam.show = 50, np.nan
    disc = train(disc, P, T)
    accuracy.append(np.mean(hardlims(sim(disc, fresh)) == hardlims(0.5 - np.sum(fresh**2, axis=0))))
print(f"2-8-1 on a disc, median of 10: {np.median(accuracy):.1%} of new points are right")

# %% Depth. Each layer of two units folds the line in half, and so doubles the straight pieces.
L = 5
deep = newff([[0, 1]], [2] * L + [1], ["poslin"] * L + ["purelin"])
deep.IW[1, 1] = [[1], [1]]
for k in range(1, L + 1):
    deep.b[k] = [[0], [-0.5]]
    deep.LW[k + 1, k] = [[2, -4]] * deep.layers[k + 1].size
deep.b[L + 1] = 0
saw = sim(deep, np.linspace(0, 1, 1025))[0]
pieces = 1 + np.count_nonzero(abs(np.diff(saw, 2)) > 1e-9)
print(f"{2 * L} units in {L} layers make {pieces} pieces; one layer needs {pieces - 1} units")

# %% The picture.
fig, axes = plt.subplot_mosaic("abc;def", figsize=(13, 8), layout="constrained")
ax = axes["a"]
plot(x, f(x), "k", label="sin 2πx", ax=ax)
plot(x, sim(staircase(f, 0, 1, 10), x), label="10 steps", ax=ax)
plot(x, sim(steps([0.65, 0.85], [0.5, -0.5]), x), label="step − step", ax=ax)
ax.set(title="A staircase", xlabel="x", ylabel="output")
ax.legend(loc="lower left")

ax, units = axes["b"], np.array([10, 160])
ax.loglog(random_mse.keys(), random_mse.values(), "C0o", label="random steps")
ax.loglog(units, 7.5 / units, "C0", label="7.5 / M")
ax.loglog(stair_mse.keys(), stair_mse.values(), "C1o", label="equal steps")
ax.loglog(units, np.pi**2 / 6 / units**2, "C1", label="π² / 6M²")
ax.set(title="More units, less error", xlabel="hidden units M", ylabel="mse")
ax.legend()

ax = axes["c"]
image = ax.pcolormesh(side, side, sim(waves, plane).reshape(161, 161), cmap="RdBu_r")
ax.contour(side, side, np.outer(np.cos(side), np.cos(side)), 8, colors="k", linewidths=0.7)
fig.colorbar(image, label="network output")
ax.set(title="cos x₁ cos x₂ (lines) from 80 steps", xlabel="x₁", ylabel="x₂")

ax = axes["d"]
ax.plot(x, slope, color="0.8", linewidth=6, label="2π cos 2πx")
ax.plot(x, smooth_slope, label="4 tansig units")
ax.plot(x, 0 * x, "--", label="a staircase")
ax.set(title="Smooth units fit the slope too", xlabel="x", ylabel="slope")
ax.legend()

ax, side = plotpv(P, T, [-1, 1, -1, 1], ax=axes["e"]), np.linspace(-1, 1, 101)
ax.contour(side, side, sim(disc, combvec(side, side)).reshape(101, 101), [0], colors="k")
ax.set(title="The boundary of a 2-8-1 network", xlabel="x₁", ylabel="x₂", aspect="equal")

axes["f"].plot(np.linspace(0, 1, 1025), saw)
axes["f"].set(title=f"Depth: {pieces} pieces from {2 * L} units", xlabel="x", ylabel="output")
fig.savefig("approximation.png")

# %% [markdown]
# ## Exercises
# 1. How many equal steps would match the mse of the four trained units?
# 2. Train the disc with 2, 3 and 4 hidden units. What is the fewest that can enclose a region?
# 3. Train a network of the deep one's shape on its saw, from random weights. Is what can be
#    represented also easy to learn?
