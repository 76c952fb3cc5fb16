"""Solutions to the lab on queries."""

import matplotlib.pyplot as plt
import numpy as np
from queries import errors, perceptrons, study
from scipy.optimize import brentq

from nntoolbox import *
from nntoolbox.theory import angle_error, learning_curve, sample_gibbs

# %% 1. About seven times as many.
goal = learning_curve("optimal_query", 5)
needed = brentq(lambda alpha: learning_curve("hebb", alpha) - goal, 1, 1000)
print(f"1. Hebb's rule reaches the error {goal:.4f} at alpha = {needed:.1f}")


# %% 2. Against the inputs offered, the error falls only as 1/alpha, and is about three times that
# of a Gibbs student who is told every label. The committee saves labels, not inputs.
def choosy(N, alphas):
    """The labels asked for, and the error, once alpha N inputs have been offered."""
    teacher, pair = perceptrons(N, 1), perceptrons(N, 2).IW[1, 1]
    P = np.empty((N, 0))
    for offered, x in enumerate(randn(alphas[-1] * N, N), 1):
        if np.prod(pair @ x) < 0:
            P = np.column_stack([P, x])
            T = sim(teacher, P)
            right = pair[pair @ x * T[0, -1] > 0]
            pair = np.array([sample_gibbs(P, T, w0=right, steps=N**2) for _ in range(2)])
        if offered / N in alphas:
            yield size(P, 2), angle_error(pair, teacher.IW[1, 1]).mean()


alphas = [1, 2, 5, 10, 20, 40]
asked, error = np.mean([list(choosy(20, alphas)) for _ in range(10)], axis=0).T
print(f"2. It turns down {800 - asked[-1]:.0f} of 800 inputs, and its error is {error[-1]:.3f}")
fig, ax = plt.subplots(layout="constrained")
ax.loglog(alphas, error, "o", label="query by committee")
ax.loglog(alphas, learning_curve("gibbs", alphas), label="Gibbs, with every label")
ax.set(xlabel="inputs offered per weight", ylabel="error ε")
ax.legend()
fig.savefig("queries_solutions.png")


# %% 3. The best step, though it stays ahead. It shrinks on a timetable that trusts every label,
# and so dies away too soon. Hebb's rule only needs 1 / 0.8^2 times as many examples.
def liar(teacher, X):
    return sim(teacher, X) * hardlims(rand(1, size(X, 2)) - 0.1)


noisy = {strategy: study(strategy, N=100, ask=liar)[5] for strategy in errors}
for strategy, curve in errors.items():
    print(
        f"3. {strategy} at alpha = 5: the error grows from {curve[5]:.3f} to {noisy[strategy]:.3f}"
    )
