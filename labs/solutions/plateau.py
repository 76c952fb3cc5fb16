"""Solutions to the plateau lab."""

import matplotlib.pyplot as plt
import numpy as np
from plateau import committees, escapes, start

from nntoolbox import *
from nntoolbox.theory import soft_committee


def study(W):
    """Yield the students and their median error, after each 4 N examples."""
    N, student = size(W, 2), committees(W)
    teacher = committees(np.vstack([np.linalg.qr(randn(N, 2))[0].T for _ in W[::2]]))
    while True:
        P = randn(N, 4 * N)
        [student, _, E] = adapt(student, con2seq(P), con2seq(sim(teacher, P)))
        yield student, np.median(np.mean(cell2mat(E) ** 2, axis=1) / 2)


# %% 1. Equal units get equal steps, so they stay equal, and the plateau never ends.
lessons = study(np.repeat(0.1 * randn(10, 50), 2, axis=0))
twins, stuck = [next(lessons) for _ in range(40)][-1]
apart = abs(twins.IW[1, 1][::2] - twins.IW[1, 1][1::2]).max()
print(f"1. At alpha = 160 the units differ by {apart:.0e}, and the error is {stuck:.3f}")

# %% 2. The difference between the units grows exponentially, so the wait goes with the log of the
# first overlap. A tenfold overlap saves 40. A quarter of N doubles it, and saves 40 log10(2).
# Even between medians of 30 runs, chance adds or takes about 6.
saving, waits = (escapes[0.001] - escapes[0.01]) * np.log10(2), {}
for N in 50, 200:
    lessons = enumerate(study(np.sqrt(0.5 / N) * randn(60, N)), 1)
    waits[N] = next(4 * k for k, (_, error) in lessons if error < 0.005)
print(f"2. Predicted: {saving:.0f} sooner. Found: alpha = {waits[50]} against {waits[200]}")

# %% 3. Of these, 1.5 is best: the wait shrinks as the rate grows. But so does the noise of the
# steps, and at 2.5 it keeps the student from the teacher for good.
alphas = np.arange(0, 501, 2)
curves = {eta: soft_committee(start(0.01), eta, alphas)[0] for eta in (0.3, 1, 1.5, 2.5)}
fig, ax = plt.subplots(layout="constrained")
for eta, curve in curves.items():
    ax.semilogy(alphas, curve, label=f"η = {eta}")
    print(f"3. eta = {eta}: the error at alpha = 150 is {curve[75]:.1e}")
ax.set(xlabel="examples per input α", ylabel="error ε", ylim=(1e-6, 1))
ax.legend()
fig.savefig("plateau_solutions.png")
