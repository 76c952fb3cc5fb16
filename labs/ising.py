"""Binary weights.

Can understanding come all at once?

If every weight is -1 or 1, there are only 2^N students, and each example removes some. For a while
the error falls slowly. Then the poor students run out, and only the teacher is left.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.optimize import fminbound

from nntoolbox import *
from nntoolbox.theory import (
    angle_error,
    critical_alpha,
    entropy,
    information_gain,
    learning_curve,
)

rng(1)


def binary_teacher(N):
    net = newp([[-1, 1]] * N, 1, "hardlims")
    net.biasConnect = [0]
    net.IW[1, 1] = hardlims(randn(1, N))
    return net


print("The error jumps to 0 at alpha = {:.3f} (spinodal {:.3f})".format(*critical_alpha("ising")))
eps = np.linspace(0.1, 0.5, 400)
annealed = np.max(entropy(eps, "ising") / -np.log(1 - eps))
print(f"The annealed picture, S + alpha ln(1 - eps), puts the jump at {annealed:.3f}")


# %% List every student, and strike out those that get an example wrong.
def strike_out(N, sets):
    """The survivors' error and number, for each set and each quarter of alpha up to 2."""
    teacher = binary_teacher(N)
    B = teacher.IW[1, 1][0].astype(np.float32)
    bits = np.arange(2**N)[:, None] >> np.arange(N) & 1
    everyone = 2 * bits.astype(np.float32) - 1
    errors, counts = np.zeros((2, sets, 8))
    for run in range(sets):
        W = everyone
        for quarter in range(8):
            P = randn(N, N // 4)
            for z in (sim(teacher, P) * P).T.astype(np.float32):
                W = W.compress(W @ z > 0, axis=0)
            errors[run, quarter] = np.arccos(W @ B / N).mean() / np.pi
            counts[run, quarter] = len(W)
    return errors, counts


quarters = np.arange(1, 9) / 4
listed = {N: strike_out(N, sets) for N, sets in [(12, 200), (16, 200), (20, 20)]}
errors, counts = listed[16]
print("N = 16:  alpha  error  only the teacher is left")
for k in 1, 3, 5, 7:
    print(f"{quarters[k]:14}{errors[:, k].mean():7.3f}{np.mean(counts[:, k] == 1):6.0%}")

# There are ln 2 nats to learn per weight, and each example brings some.
grid = np.linspace(0, 1, 41)
left_to_learn = np.log(2) - np.trapezoid(information_gain(learning_curve("ising", grid)), grid)
print(f"ln(survivors)/N at alpha = 1: {np.log(counts[:, 3]).mean() / 16:.3f}", end="; ")
print(f"for large N, {left_to_learn:.4f}")


# %% Learning at a temperature: flip a weight, and keep the flip with chance exp(-more errors / T).
def metropolis(a, from_teacher, N=200, T=5, runs=20):
    """The mean error after each of 40 sweeps, with a T N examples."""
    teacher = binary_teacher(N)
    B, P = teacher.IW[1, 1], randn(N, runs * round(a * T * N))
    Z = (sim(teacher, P) * P).astype(np.float32).reshape(N, runs, -1)
    W = np.repeat(B.T, runs, axis=1) if from_teacher else hardlims(randn(N, runs))
    W = W.astype(np.float32)
    fields = np.einsum("ir,irm->rm", W, Z)  # Negative where an example is wrong.
    wrong, history = np.sum(fields < 0, axis=1), [angle_error(W.T, B).mean()]
    for _ in range(40):
        for i, luck in enumerate(rand(N, runs)):
            trial = fields - 2 * W[i, :, None] * Z[i]
            trial_wrong = np.sum(trial < 0, axis=1)
            keep = trial_wrong - wrong < -T * np.log(luck)
            W[i, keep] *= -1
            fields[keep], wrong[keep] = trial[keep], trial_wrong[keep]
        history.append(angle_error(W.T, B).mean())
    return history


def poor_state(a):
    """The error at the inner peak of S - a eps, which exists up to the spinodal."""
    return fminbound(lambda eps: a * eps - entropy(eps, "ising"), 0.19, 0.5)


transition, spinodal = critical_alpha("ising_high_t")
print(f"When hot, only a = alpha/T counts. The teacher wins from a = {transition:.3f},")
print(f"but the poor state traps a student up to a = {spinodal:.3f}.")
print("   a  start    error  theory  with real weights")
histories = {}
for a, start in (1, "random"), (1.5, "random"), (1.8, "random"), (1.8, "teacher"), (2.6, "random"):
    histories[a, start] = metropolis(a, start == "teacher")
    theory = poor_state(a) if start == "random" and a < spinodal else 0
    late, real = np.mean(histories[a, start][-20:]), np.arctan(np.pi / a) / np.pi
    print(f"{a:4}  {start:7}{late:7.3f}{theory:8.3f}{real:7.3f}")

# %% The picture.
fig, (left, middle, right) = plt.subplots(1, 3, figsize=(13, 4.3), layout="constrained")
grid = np.linspace(0, 2, 401)
left.plot(grid, learning_curve("ising", grid), "k", label="binary weights, large N")
left.plot(grid, learning_curve("gibbs", grid), "k:", label="real weights")
for N in listed:
    left.plot(quarters, listed[N][0].mean(axis=0), "o", label=f"N = {N}")
left.set(title="A jump, rounded at small N", xlabel="examples per weight α", ylabel="error ε")
left.set_ylim(-0.02, 0.6)

eps = np.linspace(0, 0.5, 200)
for a in 1, transition, spinodal, 2.6:
    middle.plot(eps, entropy(eps, "ising") - a * eps, label=f"a = {a:.4g}")
middle.axhline(0, color="0.8", zorder=0)
middle.set(title="Two peaks compete", xlabel="error ε", ylabel="S(ε) − aε")

for (a, start), history in histories.items():
    [line] = right.plot(history, label=f"a = {a}, {start} start")
    if start == "random" and a < spinodal:
        right.axhline(poor_state(a), color=line.get_color(), linestyle=":")
right.plot([], "k:", label="theory")
right.set(title="At a = 1.8, the start decides", xlabel="sweep", ylabel="error ε")
left.legend(loc="upper right")
middle.legend()
right.legend(loc="lower right", bbox_to_anchor=(1, 0.08))
fig.savefig("ising.png")

# %% [markdown]
# ## Exercises
# 1. If every example halved the students, where would the jump be? Why does it come later?
# 2. Start at the teacher with a = 1, for N = 50 and for N = 400. For large N a student never
#    leaves the teacher. How long does it stay here?
# 3. Keep a = 2.6 and lower T to 0.5. Does the student still find the teacher?
