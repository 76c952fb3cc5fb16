"""Backpropagation.

Is it better to step after every example, or after all of them?

First we check the gradient itself. Then one small network learns a plane and a saddle, online
with `adapt` and in batches with `train`.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

rng(1)

# %% One step of traingd with a rate of 1 is minus the gradient. Compare it with differences.
net = newff([[-1, 1], [-1, 1]], [4, 3, 1], ["logsig"] * 3, "traingd")
net.trainParam.lr, net.trainParam.epochs, net.trainParam.show = 1, 1, np.nan
P, T, weights = rands(2, 5), rand(1, 5), getx(net)
gradient = (weights - getx(train(net, P, T))).ravel()


def error_at(weights):
    return mse(T - sim(setx(net, weights), P))


nudges = 1e-5 * np.eye(len(weights))[:, :, None]
differences = [(error_at(weights + h) - error_at(weights - h)) / 2e-5 for h in nudges]
mismatch = abs(gradient - differences).max()
print(f"2-4-3-1 has {len(weights)} weights. The two gradients differ by at most {mismatch:.0e}")

# %% Two surfaces over an 11 by 11 grid, and ten starts for each way to learn.
settings.compiled = True  # Millions of small steps follow, in many short calls.
side = np.linspace(-1, 1, 11)
P = combvec(side, side)
targets = {"plane": (P[0] + P[1]) / 2, "saddle": P[0] ** 2 - P[1] ** 2}
cases = [("plane", "logsig", 0.1), ("saddle", "logsig", 0.1), ("saddle", "tansig", 0.05)]
stops = [0, 10, 30, 100, 300, 1000, 3000, 6000, *range(10_000, 100_001, 10_000)]


def fresh_network(units, lr):
    net = newff(minmax(P), [3, 3, 1], [units, units, "purelin"], "traingd", "learngd")
    for part in net.inputWeights[1, 1], net.layerWeights[2, 1], net.layerWeights[3, 2], *net.biases:
        part.learnParam.lr = lr  # adapt reads these rates, and train the one below.
    net.trainParam.lr, net.trainParam.epochs, net.trainParam.show = lr, 10_000, np.nan
    return setx(net, rands(len(getx(net)), 1) / 2)


def learn_online(net, T):
    """The network as it is at each stop, after so many points drawn at random."""
    nets = [net]
    for count in np.diff(stops):
        drawn = randi(121, 1, count)
        nets.append(adapt(nets[-1], con2seq(at(P)[:, drawn]), con2seq(at(T)[drawn])))
    return nets


online, batch, snapshots = {}, {}, {}
for surface, units, lr in cases:
    T, by_point, by_epoch = targets[surface], [], []
    for _ in range(10):
        net = fresh_network(units, lr)
        snapshots[surface, units] = learn_online(net, T)
        by_point.append([mse(T - sim(stage, P)) for stage in snapshots[surface, units]])
        [net, tr] = train(net, P, T)
        by_epoch.append(tr.perf)
    points = online[surface, units] = dict(zip(stops, np.median(by_point, axis=0), strict=True))
    epochs = batch[surface, units] = np.median(by_epoch, axis=0)

    print(f"The {surface} (variance {T.var():.4f}) with {units} units: median mse")
    print("  online,", ", ".join(f"{n}: {points[n]:.2g}" for n in (100, 10_000, 40_000, 100_000)))
    print(f"  batch, 331 epochs (40000 points): {epochs[331]:.2g}, 10000: {epochs[10_000]:.2g}")

# %% The picture.
fig = plt.figure(figsize=(13, 9.5), layout="constrained")
for row, (surface, units, _) in enumerate(cases):
    shown = [100, 1000, 10_000] if surface == "plane" else [1000, 10_000, 100_000]
    for column, n in enumerate(shown):
        ax = fig.add_subplot(3, 4, 4 * row + column + 1, projection="3d")
        learnt = sim(snapshots[surface, units][stops.index(n)], P)
        ax.plot_wireframe(*P.reshape(2, 11, 11), targets[surface].reshape(11, 11), color="0.8")
        ax.plot_surface(*P.reshape(2, 11, 11), learnt.reshape(11, 11), color="C0", alpha=0.8)
        ax.set(title=f"Output after {n:,} points online", xlabel="x₁", ylabel="x₂")
        ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1], zticks=[-1, 0, 1])
    ax = fig.add_subplot(3, 4, 4 * row + 4, title=f"The {surface}, {units} units")
    ax.loglog(stops[1:], list(online[surface, units].values())[1:], label="online")
    ax.loglog(121 * np.arange(1, 10_001), batch[surface, units][1:], label="batch")
    ax.axhline(targets[surface].var(), color="k", linestyle=":", label="variance of T")
    ax.set(xlabel="points seen", ylabel="median mse", ylim=(2e-5 if row == 0 else 5e-3, 0.5))
    ax.legend(loc="lower left", fontsize=8)
fig.savefig("backprop.png")

# %% [markdown]
# ## Exercises
# 1. The error first rests at the target's variance. What does the network answer there?
# 2. Draw the error against the number of updates, not of points seen. Which way wins now?
# 3. Keep the weights that `newff` chooses, in place of the small random ones. What becomes of
#    the wait on the saddle?
