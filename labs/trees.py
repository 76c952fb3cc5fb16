"""Tree machines.

Can a network fit every example and still know nothing?

K hidden units each read their own share of the N inputs. A committee answers with their majority,
and a parity machine with their product.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.special import erf

from nntoolbox import *
from nntoolbox.theory import angle_error, critical_alpha, learning_curve

rng(1)


def tree(kind, W):
    """A machine with a hidden unit for each row of W, and output weights of 1."""
    K, n = W.shape
    net = network(K, K + 1)
    net.outputConnect[K + 1] = 1
    for k in range(1, K + 1):
        net.inputs[k].size = n
        net.inputConnect[k, k] = net.layerConnect[K + 1, k] = 1
        net.layers[k].transferFcn = "hardlims"
        net.IW[k, k], net.LW[K + 1, k] = W[k - 1], 1
    net.layers[K + 1].transferFcn = "hardlims"
    net.layers[K + 1].netInputFcn = "netprod" if kind == "parity" else "netsum"
    return net


# %% Memorising. After a mistake, push the least certain unit toward the other sign.
def memorise(teacher, P, passes=100):
    """The student's weights, once it gives every label or has used up its passes."""
    W, T = randn(2, len(P) // 2), sim(teacher, P)
    for _ in range(passes):
        before = W.copy()
        for x, target in zip(P.T.reshape(T.size, 2, -1), T[0], strict=True):
            fields = np.vecdot(W, x)
            if fields[0] * fields[1] * target <= 0:
                k = abs(fields).argmin()
                W[k] -= np.sign(fields[k]) * x[k]
        if np.array_equal(W, before):
            break
    return W


def disagreement(teacher, W, P):
    return np.mean(sim(tree("parity", W), P) != sim(teacher, P))


N = m = 100
fitted, memorised = 0, []
for _ in range(20):
    teacher, P, fresh = tree("parity", randn(2, N // 2)), randn(N, m), randn(N, 2000)
    W = memorise(teacher, P)
    fitted += disagreement(teacher, W, P) == 0
    memorised.append(disagreement(teacher, W, fresh))

mirrored = np.array_equal(sim(tree("parity", -W), fresh), sim(tree("parity", W), fresh))
print(f"Parity, K = 2, alpha = {m / N:g}: {fitted} of 20 students get every example right,")
print(f"and their error on new inputs is {np.mean(memorised):.3f}.")
print(f"The student -W gives the same answers as W: {mirrored}")


# %% Message passing finds the mean w of all students that fit, and their variance V about it.
def output(kind, M):
    """The machine's mean answer, if its units' mean votes are the rows of M."""
    return M.prod(axis=0) if kind == "parity" else (M.sum(axis=0) - M.prod(axis=0)) / 2


def gibbs_error(kind, K, alpha, hint=False, N=300):
    n = N // K
    B, P = np.sqrt(n) * normr(randn(K, n)), randn(N, alpha * N) / np.sqrt(n)
    X, y = P.reshape(K, n, -1), sim(tree(kind, B), P)[0]
    w, V, g = 0.1 * randn(K, n), 1.0, 0.0
    if hint:
        w, V = w + 0.99 * B, 0.01
    for _ in range(100):
        field = (w[:, None] @ X)[:, 0] - V * g  # Less each example's own echo.
        M = erf(field / np.sqrt(2 * V))
        others = np.array([np.delete(M, k, axis=0).prod(axis=0) for k in range(K)])
        say = others if kind == "parity" else (1 - others) / 2  # The slope of the output in M.
        bell = np.sqrt(2 / (np.pi * V)) * np.exp(-(field**2) / (2 * V))
        g = y * say * bell / np.maximum(1 + y * output(kind, M), 1e-12)
        A = np.sum(g**2, axis=1, keepdims=True) / n
        w = ((X @ g[:, :, None])[:, :, 0] + A * w) / (1 + A)
        if A.max() < 1e-12:  # The mean has died away: nothing is known.
            return 0.5
        # A weight's mean square is 1. Without this floor, V often collapses while w is still poor.
        V = np.maximum(1 / (1 + A), 1 - np.mean(w**2, axis=1, keepdims=True))
    # One student of those that fit has the overlap cos^2 with the teacher.
    rho = 2 / np.pi * np.arcsin(np.cos(np.pi * angle_error(w, B)) ** 2)
    return (1 - rho.prod()) / 2 if kind == "parity" else 1 / 2 - (rho.sum() + rho.prod()) / 8


cases = [(kind, K, a, False) for kind, K in [("committee", 3), ("parity", 2)] for a in (1, 2, 5)]
cases += [("parity", 4, 5, False), ("parity", 4, 5, True)]
errors = {case: np.median([gibbs_error(*case) for _ in range(20)]) for case in cases}

print("machine    K  alpha  error  theory")
for (kind, K, alpha, hint), error in errors.items():
    note = "  started near the teacher" if hint else ""
    print(f"{kind:10}{K:2}{alpha:7}{error:7.3f}{learning_curve(kind, alpha, K=K):8.3f}{note}")
for K in 2, 3, 4, 6:
    print(
        f"Parity with K = {K} learns nothing until alpha = {critical_alpha('parity', K=K)[0]:.3f}"
    )

# %% The picture.
fig, axes = plt.subplot_mosaic([["parity", "committee"]], figsize=(11, 4.6), layout="constrained")
grid, colours = np.linspace(0, 8, 201), {}
for kind, units in ("parity", [1, 2, 4, 6]), ("committee", [1, 3, np.inf]):
    for K in units:
        label = f"K = {K}".replace("inf", "∞")
        [line] = axes[kind].plot(grid, learning_curve(kind, grid, K=K), label=label)
        colours[kind, K] = line.get_color()
for (kind, K, alpha, hint), error in errors.items():
    label = "started near the teacher" if hint else None
    axes[kind].plot(alpha, error, "s" if hint else "o", color=colours[kind, K], label=label)
axes["parity"].plot(m / N, np.mean(memorised), "kx", markersize=10, label="memorising, K = 2")
axes["parity"].set_title("Parity: nothing, then a threshold (dots: simulated)")
axes["committee"].set_title("Committee: learning from the start")
for ax in axes.values():
    ax.set(xlabel="examples per weight α", ylabel="error ε", ylim=(-0.02, 0.53))
    ax.legend(loc="lower left", ncols=3, fontsize=9)
fig.savefig("trees.png")

# %% [markdown]
# ## Exercises
# 1. W and -W are the same parity machine, so what is the mean of all students that fit? Why
#    does a committee not have this trouble?
# 2. Run the memorising rule at alpha = 2 and 3. Does it still fit, and does it generalise?
# 3. For K = 4 a good state exists at alpha = 5, but is not found without a hint. Does
#    alpha = 20 help?
