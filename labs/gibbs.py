"""The typical student.

How fast does the error fall, if any student that fits will do?

A teacher perceptron labels m = alpha N random inputs. Each label rules out some students. We draw
one of those that remain, a Gibbs student, and ask how often it is wrong on a new input.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.integrate import quad

from nntoolbox import *
from nntoolbox.theory import angle_error, entropy, learning_curve, sample_gibbs

rng(1)


def perceptrons(W):
    """A perceptron for each row of W, with outputs of -1 and 1, and no bias."""
    net = newp([[-1, 1]] * size(W, 2), size(W, 1), "hardlims")
    net.biasConnect = [0]
    net.IW[1, 1] = W
    return net


# %% Two perceptrons disagree in two wedges, so the error is their angle over pi.
B, w = [1, 0], [np.cos(np.pi / 3), np.sin(np.pi / 3)]
points = randn(2, 100_000)
differ = (sim(perceptrons(w), points) != sim(perceptrons(B), points))[0]
print(f"At 60 degrees they differ on {differ.mean():.3f} of inputs; theory {angle_error(w, B):.3f}")

# %% The annealed picture: most students are poor, but a poor one seldom survives m examples.
# The room for the error eps is exp((N - 2) S(eps)), and the chance to survive is (1 - eps)^m.
N = m = 10
teacher = perceptrons(randn(1, N))
survivors = []
for _ in range(400):
    P, W = randn(N, m), randn(5000, N)
    fits = (sim(perceptrons(W), P) == sim(teacher, P)).all(axis=1)
    survivors.extend(W[fits])
share, errors = len(survivors) / (400 * 5000), angle_error(survivors, teacher.IW[1, 1])


def volume(m, power=0):
    return quad(lambda eps: eps**power * np.exp((N - 2) * entropy(eps)) * (1 - eps) ** m, 0, 1)[0]


print(f"Random students that fit: {share:.5f}; theory {volume(m) / volume(0):.5f}")
print(f"Their mean error: {errors.mean():.3f}; theory {volume(m, 1) / volume(m):.3f}")

# %% With more weights, hardly any random student fits. So walk at random among those that do.
N, alphas = 30, [1, 2, 5]
teacher = perceptrons(randn(1, N))
simulated = []
print("alpha  simulated  Gibbs  annealed  Bayes")
for alpha in alphas:
    sets = (randn(N, alpha * N) for _ in range(100))
    students = [sample_gibbs(P, sim(teacher, P)) for P in sets]
    simulated.append(angle_error(students, teacher.IW[1, 1]).mean())
    theory = [learning_curve(model, alpha) for model in ("gibbs", "annealed", "bayes")]
    print("{:5}{:11.3f}{:7.3f}{:10.3f}{:7.3f}".format(alpha, simulated[-1], *theory))

# %% The picture.
fig, (left, middle, right) = plt.subplots(1, 3, figsize=(13, 4.3), layout="constrained")
shown, wrong = points[:, :3000], differ[:3000]
left.plot(*shown[:, ~wrong], ".", color="0.8", markersize=3, label="they agree")
left.plot(*shown[:, wrong], "C3.", markersize=3, label="they differ")
for name, vector in ("teacher", B), ("student", w):
    left.arrow(0, 0, *2 * np.array(vector), width=0.05, color="k", zorder=3)
    left.text(*2.3 * np.array(vector), name)
left.set(title="60° apart: wrong on a third", xlabel="x₁", ylabel="x₂", aspect="equal")
left.axis([-3.5, 3.5, -3.5, 3.5])
left.legend(loc="lower left", markerscale=3)

eps, peak = np.linspace(0.02, 0.8, 200), learning_curve("annealed", 2)
middle.plot(eps, entropy(eps), "--", label="entropy, ln sin πε")
middle.plot(eps, 2 * np.log(1 - eps), "--", label="energy, α ln(1 − ε)")
middle.plot(eps, entropy(eps) + 2 * np.log(1 - eps), "k", label="their sum")
middle.plot(peak, entropy(peak) + 2 * np.log(1 - peak), "ko", label=f"peak, ε = {peak:.3f}")
middle.set(title="The annealed picture, α = 2", xlabel="error ε", ylabel="log volume per weight")
middle.legend(loc="lower center")

grid = np.linspace(0, 8, 100)
for model in "annealed", "gibbs", "bayes":
    right.plot(grid, learning_curve(model, grid), label=model.title())
right.plot(alphas, simulated, "C1o", label="Gibbs students, N = 30")
right.set(title="Learning curves", xlabel="examples per weight α", ylabel="error ε", ylim=(0, 0.5))
right.legend()
fig.savefig("gibbs.png")

# %% [markdown]
# ## Exercises
# 1. Print alpha times the error of each curve at alpha = 1000. What does the annealed picture
#    get right, and what wrong?
# 2. Draw 11 Gibbs students from one data set and let them vote. How near is the Bayes curve?
# 3. A perceptron trained by Rosenblatt's rule also fits, but is no uniform draw. Is it better
#    or worse than a Gibbs student?
