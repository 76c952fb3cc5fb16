"""The plateau.

Why does learning stall, and then start again?

Teacher and student each add up two soft hidden units that read all the inputs. The student takes
one gradient step on each fresh example. At first both its units imitate the teacher's average.
The error falls further only when each has picked a teacher unit of its own.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.special import erf

from nntoolbox import *
from nntoolbox.theory import soft_committee

rng(1)
N, eta, runs = 200, 1, 10


@transfer(derivative=lambda n, a: np.sqrt(2 / np.pi) * np.exp(-(n**2) / 2), output_range=(-1, 1))
def erfsig(n):
    return erf(n / np.sqrt(2))


def committees(W):
    """Machines side by side in one network: each output adds up its own two hidden units."""
    runs, N = len(W) // 2, size(W, 2)
    net = newff([[-3, 3]] * N, [2 * runs, runs], ["erfsig", "purelin"], "traingd", "learngd", "sse")
    net.biasConnect = [0, 0]
    net.IW[1, 1] = W
    net.LW[2, 1] = np.kron(np.eye(runs), [1, 1])
    net.layerWeights[2, 1].learn = 0
    net.inputWeights[1, 1].learnParam.lr = eta / N / 2  # The slope of sse is twice the error.
    return net


# %% Theory. For large N, only the dot products of the four weight vectors matter.
def start(overlap):
    C = np.diag([0.5, 0.5, 1, 1])
    C[0, 2] = C[2, 0] = C[1, 3] = C[3, 1] = overlap
    return C


def escape(alphas, errors):
    """The first alpha at which the error is below 0.005, or infinity if there is none."""
    return min(alphas[errors < 0.005], default=np.inf)


alphas = np.arange(0, 201, 2)
theory, C = soft_committee(start(0.01), eta, alphas)
print("Theory at alpha = 20, 50, 100, 150:", *(f"{theory[a // 2]:.3g}" for a in (20, 50, 100, 150)))
plateau = soft_committee(start(0), eta, 200)[0]  # With no overlap, nothing breaks the tie.
print(f"The plateau is at {plateau:.4f}", end=", ")
print(f"and at {2 / np.pi * (np.pi / 6 - 2 * np.arcsin(1 / 4)):.5f} for very small steps")
fine, escapes = np.arange(0, 200, 0.5), {}
for overlap in 0.01, 0.001:
    escapes[overlap] = escape(fine, soft_committee(start(overlap), eta, fine)[0])
    print(f"From an overlap of {overlap}, the error passes 0.005 at alpha = {escapes[overlap]}")

# %% Simulation, with adapt. Each teacher has two unit vectors at right angles.
B = np.linalg.qr(randn(N, 2 * runs))[0].T
teacher, student = committees(B), committees(np.sqrt(0.5 / N) * randn(2 * runs, N))
test = randn(N, 4000)
answers = sim(teacher, test)
errors, overlaps = [], []
for alpha in alphas:
    if alpha > 0:
        P = randn(N, 2 * N)
        student = adapt(student, con2seq(P), con2seq(sim(teacher, P)))
    errors.append(np.mean((answers - sim(student, test)) ** 2, axis=1) / 2)
    overlaps.append(student.IW[1, 1] @ B.T)
errors, overlaps = np.array(errors), np.array(overlaps)

passed = np.array([escape(alphas, run) for run in errors.T])
print(f"Simulated error at alpha = 20: {errors[10].mean():.4f}")
print(f"The runs pass 0.005 at alpha = {passed.min()} to {passed.max()}")
print(f"The largest error at alpha = 200: {errors[-1].max():.1e}")

# %% The picture.
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4.6), layout="constrained")
lines = left.semilogy(alphas, errors, "C0", alpha=0.5, linewidth=1)
lines[0].set_label(f"{runs} runs, N = {N}")
left.semilogy(alphas, theory, "k", linewidth=2, label="theory, from an overlap of 0.01")
left.set(title="The error stalls", xlabel="examples per input α", ylabel="error ε", ylim=(1e-6, 1))
left.legend()

first = 2 * np.argmax(passed)  # The run that waits longest.
for i, j in np.ndindex(2, 2):
    right.plot(alphas, overlaps[:, first + i, first + j], label=f"$w_{i + 1} · B_{j + 1}$")
right.plot(alphas, C[:, 0, 2], "k--", label="theory")
right.plot(alphas, C[:, 0, 3], "k--")
right.set(title="until the units specialise (slowest run)", xlabel="examples per input α")
right.set(ylabel="overlap with a teacher unit")
right.legend(loc="center right")
fig.savefig("plateau.png")

# %% [markdown]
# ## Exercises
# 1. Start both units of a student from the same weights. What happens, and why?
# 2. A random start has overlaps of about 1/sqrt(N). Predict how much sooner the plateau ends
#    for N = 50, and try it. Runs differ widely, so take the median of many.
# 3. Draw the theory for eta = 0.3, 1.5 and 2.5. Which rate is best, and where does learning fail?
