"""The perceptron.

What can one threshold unit learn, and how soon?

Rosenblatt's rule moves the weights only after a mistake. If some plane separates the classes,
it finds one in a bounded number of moves. If none does, it never rests.
"""

# %%
import itertools

import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import brentq
from scipy.stats import norm

from nntoolbox import *
from nntoolbox.theory import max_margin

rng(1)


def rosenblatt(net, P, T, passes):
    """Show the examples in turn until a pass has no mistake. Count the mistakes of each pass."""
    mistakes = []
    while len(mistakes) < passes and 0 not in mistakes:
        [net, Y, E] = adapt(net, con2seq(P), con2seq(T))
        mistakes.append(np.count_nonzero(cell2mat(E)))
    return net, mistakes


def through_origin(N):
    """A perceptron with N inputs, outputs of -1 and 1, and no bias."""
    net = newp([[-1, 1]] * N, 1, "hardlims")
    net.biasConnect = [0]
    return net


def gardner(alpha):
    """The best margin for alpha random labels per weight, when there are many weights."""
    return brentq(lambda k: (1 + k**2) * norm.cdf(k) + k * norm.pdf(k) - 1 / alpha, -9, 99)


# %% Two inputs. The weight vector stands at right angles to the boundary.
P2 = randn(2, 30)
T2 = hardlims([1, 2] @ P2)
small, _ = rosenblatt(through_origin(2), P2, T2, 1000)

# %% With 200 weights, even 200 labels drawn at random can be learnt.
# If the best plane has the margin kappa, the rule makes at most max |x|^2 / kappa^2 updates.
N, m = 200, 200
histories, margins, bounds = [], [], []
for _ in range(20):
    P, T = randn(N, m), hardlims(randn(1, m))
    net, mistakes = rosenblatt(through_origin(N), P, T, 100)
    w, kappa, support = max_margin(P, T)
    histories.append(mistakes)
    margins.append(kappa)
    bounds.append(np.sum(P**2, axis=0).max() / kappa**2)

finished = [mistakes for mistakes in histories if mistakes[-1] == 0]
print(f"Runs that learn every label within 100 passes: {len(finished)} of {len(histories)}")
if finished:
    passes, updates = [len(run) for run in finished], [sum(run) for run in finished]
    print(f"They take {min(passes)} to {max(passes)} passes")
    print(f"and {min(updates)} to {max(updates)} updates; the bound is about {np.mean(bounds):.0f}")
print(f"Best margin: {np.mean(margins):.3f}; Gardner's theory gives {gardner(m / N):.3f}")

# %% No line splits XOR. A third input, the product of the two, lifts one corner out of the plane.
square = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
xor = np.array([0, 1, 1, 0])
lifted = np.vstack([square, square[0] * square[1]])
_, flat_mistakes = rosenblatt(newp(minmax(square), 1), square, xor, 100)
solved, lifted_mistakes = rosenblatt(newp(minmax(lifted), 1), lifted, xor, 100)

with_bias = np.vstack([square, np.ones(4)])
separable = sum(max_margin(with_bias, t) is not None for t in itertools.product([0, 1], repeat=4))
print(f"Boolean functions of two inputs that a line separates: {separable} of 16")
for name, mistakes in ("as it is", flat_mistakes), ("lifted", lifted_mistakes):
    print(f"XOR {name}: {mistakes[-1]} mistakes in pass {len(mistakes)}")
print(f"The lifted plane has w = {solved.IW[1, 1]}, b = {solved.b[1]}")

# %% The picture.
fig = plt.figure(figsize=(13, 8), layout="constrained")
ax = plotpv(P2, T2, [-3, 3, -3, 3], ax=fig.add_subplot(231, aspect="equal"))
plotpc(small.IW[1, 1], 0, ax=ax)
tip = 2 * normr(small.IW[1, 1])[0]
ax.arrow(0, 0, *tip, width=0.04, color="k")
ax.text(*1.25 * tip, "w")
ax.set(title="The weights and their boundary", xlabel="x₁", ylabel="x₂")

ax = fig.add_subplot(234, title=f"{m} random labels, 20 runs", xlabel="pass", ylabel="mistakes")
for mistakes in histories:
    plot(mistakes, color="C0", alpha=0.5, ax=ax)

plotpv(P[:2], T, [-4, 4, -4, 4], ax=fig.add_subplot(232)).set(
    title="Seen along two inputs: mixed", xlabel="x₁", ylabel="x₂"
)
across = np.eye(N)[0] - w[0] * w
ax = plotpv([w @ P, normr(across)[0] @ P], T, [-3, 3, -4, 4], ax=fig.add_subplot(235))
ax.axvspan(-kappa, kappa, color="0.9")
ax.set(title="Seen along w: a gap of 2κ", xlabel="along w", ylabel="across w")

plotpv(square, xor, ax=fig.add_subplot(233)).set(
    title="XOR: no line will do", xlabel="x₁", ylabel="x₂", xticks=[0, 1], yticks=[0, 1]
)
ax = plotpv(lifted, xor, ax=fig.add_subplot(236, projection="3d"))
plotpc(solved.IW[1, 1], solved.b[1] + 0.5, ax=ax)  # Half-way, so that no corner lies on it.
ax.set(title="XOR lifted: a plane does", xlabel="x₁", ylabel="x₂", zlabel="x₁x₂")
ax.set(xticks=[0, 1], yticks=[0, 1], zticks=[0, 1])
ax.view_init(4, -35)
ax.set_box_aspect((1, 1, 1), zoom=0.85)
fig.savefig("perceptron.png")

# %% [markdown]
# ## Exercises
# 1. Raise m to 250, and then to 300. What happens to the margin, and to the number of updates?
# 2. Check by hand that the printed weights solve XOR. What curve is their boundary, back in
#    the square?
# 3. `max_margin` on lifted inputs is a support vector machine. Add a row of ones to `lifted`,
#    and compare its plane with the one that Rosenblatt's rule found.
