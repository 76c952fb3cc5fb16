"""Capacity.

How many labellings can a perceptron give, and what does that say of its errors?

A student that can fit any labels has learnt nothing by fitting ours. Cover counted the labellings
that N weights can give. Vapnik and Chervonenkis turned such a count into a bound on the error.
"""

# %%
import math

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *
from nntoolbox.theory import angle_error, cover_count, max_margin, vc_bound

rng(1)

# %% Label m random points at random. Can a plane through the origin separate them?
separable = {}
print("Share of labellings that 20 weights can give\n   m  simulated  Cover")
for m in 30, 40, 50:
    planes = [max_margin(randn(20, m), hardlims(randn(1, m))) for _ in range(1000)]
    separable[m] = np.mean([plane is not None for plane in planes])
    print(f"{m:4}{separable[m]:11.3f}{cover_count(m, 20) / 2**m:7.3f}")

decay = (600 * math.log(2) - math.log(cover_count(600, 200))) / 200
print(f"At m = 3N the share is exp(-{decay:.3f} N) for N = 200; the rate tends to 0.170")


# %% Once m points are labelled, can a new one still be given either label?
def ambiguous(m, N):
    return cover_count(m, N - 1) / cover_count(m, N)


print(f"Either label is possible: {ambiguous(3, 2):.3f} of cases for m = 3, N = 2")
print(f"and {ambiguous(600, 200):.3f} for m = 600, N = 200, near 1 / (m/N - 1) = 0.5")

# %% Past the VC dimension d, the count grows only as a power of m.
d, sizes = 5, range(5, 31)
growth = {
    "all, $2^m$": [2**m for m in sizes],
    "$(em/d)^d$": [(math.e * m / d) ** d for m in sizes],
    "Sauer's bound": [sum(math.comb(m, k) for k in range(d + 1)) for m in sizes],
    "Cover's count": [cover_count(m, d) for m in sizes],
}
print("For m = 20, d = 5:", " > ".join(f"{row[sizes.index(20)]:.0f}" for row in growth.values()))

# %% The worst inputs are unit vectors: each reveals one weight, and nothing of the others.
N = m = 50
guessed = []
for _ in range(500):
    teacher = randn(1, N)
    P = at(np.eye(N))[:, randi(N, 1, m)]
    student = hardlims(teacher @ P) @ P.T
    guessed.append(np.mean(hardlims(student) != hardlims(teacher)))
print(f"Unit-vector inputs: error {np.mean(guessed):.3f}; theory {(1 - 1 / N) ** m / 2:.3f}")

# %% Structural risk. The first inputs matter most, so how many should the student read?
N, m, dims = 80, 200, [1, 2, 3, 4, 5, 6, 8, 12, 20, 40, 80]
teacher = 0.6 ** np.arange(N)
trained, true = np.zeros((2, 50, len(dims)))
for run in range(50):
    P = randn(N, m)
    T = hardlims(teacher @ P)
    for k, d in enumerate(dims):
        w = np.zeros(N)
        w[:d] = T @ np.linalg.pinv(P[:d])
        trained[run, k] = np.mean(hardlims(w @ P) != T)
        true[run, k] = angle_error(w, teacher)
bound = trained + vc_bound(m, dims)

print("   d  training   true  bound")
for row in zip(dims, trained.mean(0), true.mean(0), bound.mean(0), strict=True):
    print("{:4}{:10.3f}{:7.3f}{:7.2f}".format(*row))

# %% The picture.
fig, axes = plt.subplot_mosaic("abc;def", figsize=(13, 8), layout="constrained")
ax = axes["a"]
for N in 5, 20, 200:
    counts = np.arange(N, 4 * N + 1)
    ax.plot(counts / N, [cover_count(m, N) / 2**m for m in counts.tolist()], label=f"N = {N}")
ax.plot(np.array(list(separable)) / 20, separable.values(), "C1o", label="simulated, N = 20")
ax.set(title="The capacity is 2 per weight", xlabel="α = m/N", ylabel="share separable")

ax = axes["d"]
counts = np.arange(200, 1201, 10)
ax.plot(counts / 200, [ambiguous(m, 200) for m in counts], label="N = 200")
ax.plot(counts / 200, 1 / np.maximum(counts / 200 - 1, 1), "k:", label="large N")
ax.set(title="Prediction starts at capacity", xlabel="α = m/N", ylabel="share of new points open")

# The labels of three points, and every boundary that gives them.
P, T = np.array([[1, 0.3, -0.9], [0.5, 1, -0.2]]), [1, 1, -1]
turns = np.linspace(0, 2 * np.pi, 72)
fitting = [w for w in np.c_[np.cos(turns), np.sin(turns)] if (hardlims(w @ P) == T).all()]
for key, new, title in ("b", (-0.8, 0.7), "is open"), ("e", (0.8, 0.9), "is decided"):
    ax = plotpv(P, T, [-1.3, 1.3, -1.3, 1.3], ax=axes[key])
    for w in fitting:
        ax.axline((0, 0), (-w[1], w[0]), color="0.8", zorder=0)
    ax.plot(*new, "k*", markersize=14, label="new point")
    ax.plot([], color="0.8", label="boundaries that fit")
    ax.set(title=f"m = 3, N = 2: this label {title}", xlabel="x₁", ylabel="x₂")

ax = axes["c"]
for name, row in growth.items():
    ax.semilogy(sizes, row, label=name)
ax.set(title="Labellings for d = 5", xlabel="points m", ylabel="labellings")

ax = axes["f"]
ax.semilogx(dims, bound.mean(0), label="bound, their sum")
ax.semilogx(dims, vc_bound(200, dims), "--", label="confidence term")
ax.semilogx(dims, trained.mean(0), "--", label="training error")
ax.semilogx(dims, true.mean(0), "ko-", label="true error")
ax.set(title="The bound is loose, but it dips too", xlabel="inputs read, d", ylabel="error")
for ax in axes.values():
    ax.legend()
fig.savefig("capacity.png")

# %% [markdown]
# ## Exercises
# 1. Show from Cover's sum that exactly half of the labellings are separable when m = 2N.
# 2. Give the planes a bias, by adding a row of ones to the points. Which curve fits now?
# 3. How many examples does the bound need to promise an error below 0.1 for d = 5? How many
#    does the student need?
