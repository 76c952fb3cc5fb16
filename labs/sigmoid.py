"""The sigmoid.

Why this curve, and does it matter which one?

The logistic function s is the exact chance of a class, when two classes are normal with one
spread. It is tanh in other units. Small weights make it a line, and large ones a step.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

rng(1)

# %% Bayes' rule for two normal classes gives s(w x + w0).
mu1, mu2, sigma, prior = 2, -1, 1.5, 0.3
w = (mu1 - mu2) / sigma**2
w0 = (mu2**2 - mu1**2) / (2 * sigma**2) + np.log(prior / (1 - prior))
x = np.linspace(-5, 7, 241)
first = prior * np.exp(-((x - mu1) ** 2) / (2 * sigma**2))
second = (1 - prior) * np.exp(-((x - mu2) ** 2) / (2 * sigma**2))
posterior = first / (first + second)
bayes_gap = abs(logsig(w * x + w0) - posterior).max()
print(f"Bayes' rule is s({w:.4f} x {w0:+.4f}), to within {bayes_gap:.0e}")

# A unit that sees only labels of 0 and 1 learns that chance.
T = rand(1, 5000) < prior
P = np.where(T, mu1, mu2) + sigma * randn(1, 5000)
unit = newff(minmax(P), [1], ["logsig"], "trainlm")
unit.trainParam.show = np.nan
unit = train(unit, P, T)
print(f"Trained on 5000 labels: s({unit.IW[1, 1].item():.4f} x {unit.b[1].item():+.4f})")

# %% tanh u = 2 s(2u) - 1, so every logsig network has a tansig twin.
logistic = newff([[-1, 1]], [5, 1], ["logsig", "purelin"])
twin = newff([[-1, 1]], [5, 1], ["tansig", "purelin"])
twin.IW[1, 1], twin.b[1] = logistic.IW[1, 1] / 2, logistic.b[1] / 2
twin.LW[2, 1] = logistic.LW[2, 1] / 2
twin.b[2] = logistic.b[2] + logistic.LW[2, 1].sum() / 2
u = np.linspace(-1, 1, 201)
twin_gap = abs(sim(logistic, u) - sim(twin, u)).max()
print(f"The twins differ by at most {twin_gap:.0e}")

# Each slope follows from the output alone, which is what makes backpropagation cheap.
slope_gap = max(
    abs((logsig(u + 1e-6) - logsig(u - 1e-6)) / 2e-6 - logsig(u) * (1 - logsig(u))).max(),
    abs((tansig(u + 1e-6) - tansig(u - 1e-6)) / 2e-6 - (1 - tansig(u) ** 2)).max(),
)
print(f"s' = s (1 - s) and tanh' = 1 - tanh^2, to within {slope_gap:.0e}")


# %% One hidden unit can be a line, or a step.
def scaled(inner, outer, bias):
    """The network outer * s(inner * x) + bias."""
    net = newff([[-1, 1]], [1, 1], ["logsig", "purelin"])
    net.IW[1, 1], net.b[1], net.LW[2, 1], net.b[2] = inner, 0, outer, bias
    return net


delta, k = 0.1, 100
line, step = scaled(delta, 4 / delta, -2 / delta), scaled(k, 1, 0)
line_gap, step_gap = abs(sim(line, u) - u).max(), 1 - sim(step, 0.1).item()
print(f"A line, delta = {delta}: largest error {line_gap:.2e}; delta^2 / 12 = {delta**2 / 12:.2e}")
print(f"A step, k = {k}: error {step_gap:.2e} at x = 0.1; exp(-k x) = {np.exp(-k * 0.1):.2e}")

# %% The picture.
pairs = {
    "The chance of a class": (x, "Bayes' rule", posterior, "trained unit", sim(unit, x)),
    "Twin networks": (u, "logsig", sim(logistic, u), "tansig", sim(twin, u)),
    "Small weights: a line": (u, "x", u, f"δ = {delta}", sim(line, u)),
    "Large weights: a step": (u, "hardlim", hardlim(u), f"k = {k}", sim(step, u)),
}
fig, axes = plt.subplots(2, 4, figsize=(13, 6), height_ratios=[2, 1], layout="constrained")
for (top, bottom), (title, pair) in zip(axes.T, pairs.items(), strict=True):
    inputs, exact_name, exact, name, output = pair
    plot(inputs, exact, color="0.8", linewidth=6, label=exact_name, ax=top)
    plot(inputs, output, label=name, ax=top)
    top.set(title=title, xlabel="x", ylabel="output")
    top.legend()
    plot(inputs, output - exact, "r", ax=bottom)
    bottom.set(xlabel="x", ylabel="difference")
fig.savefig("sigmoid.png")

# %% [markdown]
# ## Exercises
# 1. Give the two classes different spreads. Which extra input makes one unit exact again?
# 2. Train the twins by `traingd` with the same rate. Do they stay twins? Why not?
# 3. However large k is, the step is wrong by 1/2 at one point. Does that matter to the mse?
