"""Queries.

Does a student learn faster if it chooses its own questions?

A good student can foresee the label of most random inputs, so they teach it little. An input on
its own boundary is always news.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.special import ndtr

from nntoolbox import *
from nntoolbox.theory import angle_error, information_gain, learning_curve, sample_gibbs

rng(1)


def perceptrons(N, count):
    """So many perceptrons with random unit weights, outputs of -1 and 1, and no bias."""
    net = newp([[-1, 1]] * N, count, "hardlims")
    net.biasConnect = [0]
    net.IW[1, 1] = normr(randn(count, N))
    return net


# %% What one more random example tells a Gibbs student. A fair coin would give ln 2 = 0.693.
gains = information_gain(learning_curve("gibbs", [1, 2, 5]))
print("Nats from a random example at alpha = 1, 2, 5:", gains.round(3))


# %% Three rules that see each example once. A class of 40 students, each with its own questions.
def study(strategy, N=200, ask=sim):
    teacher, students = perceptrons(N, 1), perceptrons(N, 40)
    curve = {}
    for step in range(1, 6 * N + 1):
        alpha, X, w = step / N, randn(N, 40), normr(students.IW[1, 1]).T
        if strategy != "hebb":
            X -= w * np.sum(w * X, axis=0)  # Move each input onto its student's boundary.
        Z = ask(teacher, X) * X
        if strategy == "optimal_query":  # The better the student, the smaller its step.
            rate = np.sqrt(2 / np.pi / np.expm1(2 * alpha / np.pi))
            students.IW[1, 1] = (w + rate * Z / N).T
        else:
            students.IW[1, 1] += Z.T
        if step % N == 0:
            curve[alpha] = angle_error(students.IW[1, 1], teacher.IW[1, 1]).mean()
    return curve


errors = {strategy: study(strategy) for strategy in ("hebb", "hebb_query", "optimal_query")}
print("strategy       alpha  error  theory")
for strategy, curve in errors.items():
    for alpha in 1, 2, 5:
        print(f"{strategy:15}{alpha:5}{curve[alpha]:7.3f}{learning_curve(strategy, alpha):8.3f}")


# %% Query by committee: keep two Gibbs students, and ask only where they disagree.
def committee(N=20):
    teacher, pair = perceptrons(N, 1), perceptrons(N, 2)
    P, curve = np.empty((N, 0)), []
    while size(P, 2) < 6 * N:
        offered = randn(N, 50)
        votes = sim(pair, offered)
        disputed = offered[:, votes[0] != votes[1]]
        if not disputed.size:
            continue
        P = np.hstack([P, disputed[:, :1]])
        T = sim(teacher, P)
        # Both start again from the one that was right, and wander apart.
        right = pair.IW[1, 1][sim(pair, P)[:, -1] == T[0, -1]]
        pair.IW[1, 1] = [sample_gibbs(P, T, w0=right, steps=N**2) for _ in range(2)]
        if size(P, 2) % N == 0:
            curve.append(angle_error(pair.IW[1, 1], teacher.IW[1, 1]).mean())
    return curve


alphas = np.arange(1, 7)
by_committee = np.mean([committee() for _ in range(30)], axis=0)
slope = np.polyfit(alphas[1:], np.log(by_committee[1:]), 1)[0]

# A label is disputed with chance 2 p (1 - p), and then brings the entropy of p.
p = ndtr(np.linspace(-6, 6, 241))
limit = np.average(-p * np.log(p) - (1 - p) * np.log(1 - p), weights=p * (1 - p))
print("By committee, the error at alpha = 2, 4, 6:", by_committee[1::2].round(3))
print(f"ln(error) falls by {-slope:.2f} per unit of alpha; each query brings {limit:.4f} nats")

# %% The picture.
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4.6), layout="constrained")
grid = np.linspace(0, 6, 100)
left.plot(grid, information_gain(learning_curve("gibbs", grid)), label="a random example")
left.axhline(limit, color="C3", linestyle="--", label="a query by committee, at large α")
left.set(title="Random examples grow stale", xlabel="examples per weight α", ylim=(0, 0.72))
left.set(ylabel="information (nats)")
left.legend()

names = ["Hebb, random inputs", "Hebb, queries", "best step, queries"]
for name, (strategy, curve) in zip(names, errors.items(), strict=True):
    [line] = right.semilogy(grid, learning_curve(strategy, grid), label=name)
    right.plot(curve.keys(), curve.values(), "o", color=line.get_color())
right.plot(alphas, by_committee, "C3s", label="query by committee")
trend = by_committee[3] * np.exp(-limit * (alphas - 4))
right.plot(alphas, trend, "C3--", label=f"slope −{limit:.2f}")
right.set(title="Theory (lines) and simulation (dots)", xlabel="labels per weight α")
right.set(ylabel="error ε")
right.legend()
fig.savefig("queries.png")

# %% [markdown]
# ## Exercises
# 1. How many random examples per weight does Hebb's rule need, to do as well as the best step
#    does with alpha = 5?
# 2. Count the inputs that the committee turns down. Plot its error against all inputs offered.
# 3. Let the teacher give one label in ten wrongly. Which of the first three rules suffers most?
