"""Good and bad students.

How much does it matter which rule picks the weights?

Three students learn from the same teacher. One fits the labels by least squares, one keeps as far
from every example as it can, and one is the worst that still gives every label.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.integrate import quad
from scipy.optimize import brentq, linprog, nnls
from scipy.special import ndtr

from nntoolbox import *
from nntoolbox.theory import angle_error, learning_curve, max_margin

rng(1)


def loaded(net, w):
    """Remove a neuron's bias, and give it the weights w."""
    net.biasConnect = [0]
    net.IW[1, 1] = w
    return net


def lessons(N, alpha, runs):
    """Yield a unit teacher, alpha N inputs and its labels, so many times."""
    for _ in range(runs):
        B, P = normr(randn(1, N))[0], randn(N, round(alpha * N))
        yield B, P, sim(loaded(newp([[-1, 1]] * N, 1, "hardlims"), B), P)


# %% The linear student. At alpha = 1 it can only just fit every label, and its weights explode.
# Below that, many fits are exact. The theory is for the shortest, which newlind does not give.
errors = {"pinv": {}, "max_margin": {}, "worst": {}}
for alpha in 0.5, 1, 2, 5:
    found = []
    for B, P, T in lessons(100, alpha, 50):
        net = loaded(newlin([[-1, 1]] * 100, 1), T @ np.linalg.pinv(P))
        found.append(angle_error(net.IW[1, 1], B))
    errors["pinv"][alpha] = np.mean(found)


# %% The student of widest margin. Only the examples on the margin, the support vectors, count.
def margin_theory(alpha):
    """The margin and the share of support vectors, for large N."""
    angle = np.pi * learning_curve("max_margin", alpha)

    def moment(kappa, power):
        def term(t):
            return np.exp(-t * t / 2) * ndtr(t / np.tan(angle)) * (kappa - t) ** power

        return np.sqrt(2 / np.pi) * quad(term, -9, kappa)[0]

    kappa = brentq(lambda kappa: alpha * moment(kappa, 2) - np.sin(angle) ** 2, 0, 9)
    return kappa, moment(kappa, 0)


margins, supports = {}, {}
print("alpha  margin  theory  support  theory")
for alpha in 1, 2, 5:
    found = []
    for B, P, T in lessons(100, alpha, 50):
        w, kappa, support = max_margin(P, T)
        net = loaded(newp([[-1, 1]] * 100, 1, "hardlims"), w)
        found.append([angle_error(net.IW[1, 1], B), kappa, len(support) / T.size])
    errors["max_margin"][alpha], margins[alpha], supports[alpha] = np.mean(found, axis=0)
    margin, share = margin_theory(alpha)
    print(f"{alpha:5}{margins[alpha]:8.3f}{margin:8.3f}{supports[alpha]:9.3f}{share:8.3f}")

moved = np.abs(max_margin(P[:, support], T[:, support])[0] - w).max()
print(f"Trained on its {len(support)} support vectors alone, the student moves by {moved:.0e}")
across = normr(np.eye(100)[0] - w[0] * w)[0]
projected, labels = np.array([w @ P, across @ P]), T


# %% The worst student: as far from the teacher as the labels allow.
def worst(B, P, T):
    Z = (T * P).T  # A student w fits if Z w >= 0.
    w = Z.T @ nnls(Z.T, B)[0] - B  # The point of that cone nearest to -B.
    if np.linalg.norm(w) > 1e-8:
        return w
    # No student that fits leans away from the teacher. Fix w.B = 1 and climb to a far corner.
    corners = []
    for w in randn(3, len(B)):
        for _ in range(20):
            last, w = w, linprog(-w, -Z, np.zeros(len(Z)), [B], [1], bounds=(None, None)).x
            if np.allclose(w, last):
                break
        corners.append(w)
    return max(corners, key=np.linalg.norm)


for N, alpha, runs in (100, 0.5, 50), (100, 1, 50), (20, 5, 15):
    found = [angle_error(worst(B, P, T), B) for B, P, T in lessons(N, alpha, runs)]
    errors["worst"][alpha] = np.mean(found)

print("student     alpha  error  theory")
for model, points in errors.items():
    for alpha, error in points.items():
        print(f"{model:12}{alpha:5}{error:7.3f}{learning_curve(model, alpha):8.3f}")

# %% The picture.
fig, (left, right) = plt.subplots(1, 2, figsize=(11, 4.6), layout="constrained")
grid = np.linspace(0, 6, 241)
names = {"worst": "worst that fits", "pinv": "linear", "max_margin": "widest margin"}
for model, name in names.items():
    [line] = left.plot(grid, learning_curve(model, grid), label=name)
    left.plot(errors[model].keys(), errors[model].values(), "o", color=line.get_color())
left.plot(grid, learning_curve("gibbs", grid), "k--", label="typical (Gibbs)")
left.set(title="Theory (lines) and simulation (dots)", xlabel="examples per weight α")
left.set(ylabel="error ε", ylim=(0, 1))
left.legend()

plotpv(projected, labels, [-1.5, 1.5, -3.5, 4.2], ax=right)
right.plot(*projected[:, support], "ko", fillstyle="none", markersize=12, label="support vectors")
right.axvspan(-kappa, kappa, color="0.9")
right.set(title="The widest margin, α = 5", xlabel="along w", ylabel="across w")
right.legend(loc="upper right")
fig.savefig("students.png")

# %% [markdown]
# ## Exercises
# 1. Print the length of the linear student's weights at alpha = 0.9, 1 and 1.1. Then fit with
#    a small penalty on that length. What becomes of the peak?
# 2. Design the linear student with `newlind` at alpha = 0.5. How many of its weights are zero,
#    and what is its error?
# 3. Count the support vectors at alpha = 10 and 20. What does their number tend to, and why?
