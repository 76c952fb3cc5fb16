"""Validation.

How do we know when to stop, and how good the result is?

Half of the data trains the network. A quarter, the validation set, says when to stop. The last
quarter has no say in anything, and so gives an honest figure. One run can fail, so we take
medians over 20 data sets.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

rng(1)


def split(P, T):
    """Training, validation and test sets. The samples are already in random order."""
    cuts = [size(P, 2) // 2, 3 * size(P, 2) // 4]
    parts = zip(np.hsplit(P, cuts), np.hsplit(T, cuts), strict=True)
    return [struct(P=p, T=t) for p, t in parts]


def fit(hidden, training, validation, test):
    net = newff([[-1, 1]] * size(training.P, 1), [hidden, 1], ["tansig", "purelin"], "trainlm")
    net.trainParam.epochs, net.trainParam.show = 200, np.nan
    net.trainParam.max_fail = 5  # The sixth failure to improve on the validation set stops it.
    [net, tr] = train(net, training.P, training.T, [], [], validation, test)
    return net, tr


def between(low, high, scaled):
    """The quantity that an input in [-1, 1] stands for."""
    return low + (high - low) * (scaled + 1) / 2


# %% Classification: who is overweight? The rule, unknown to the network, is kg / m^2 > 25.
# Build moves each person's limit by some 8 kg. The network cannot see it, so the classes overlap.
def precision_and_recall(net, test, threshold):
    """The share of those named who are overweight, and of the overweight who are named."""
    said = sim(net, test.P) > threshold
    return np.sum(said & test.T) / np.array([np.sum(said), np.sum(test.T)])


clinics = []
for _ in range(20):
    people = rands(2, 400)
    cm, kg = between(150, 200, people[:1]), between(45, 120, people[1:])
    overweight = kg > 25 * (cm / 100) ** 2 + 8 * randn(1, 400)
    training, validation, test = split(people, overweight)
    doctor, doctor_record = fit(3, training, validation, test)
    clinics.append((doctor, test))
precision, recall = np.median([precision_and_recall(*clinic, 0.5) for clinic in clinics], axis=0)
print(f"Overweight: precision {precision:.3f}, recall {recall:.3f}; the rule itself gets 0.93")

# %% Regression: Ohm's law, measured with 0.5 V of noise. A product is beyond a linear neuron.
network_rmse, linear_rmse = [], []
for _ in range(20):
    P = rands(2, 400)
    volts = between(0, 2, P[:1]) * between(1, 10, P[1:]) + 0.5 * randn(1, 400)
    training, validation, bench = split(P, volts / 10 - 1)
    ohm, ohm_record = fit(5, training, validation, bench)
    linear = newlind(training.P, training.T)
    network_rmse.append(10 * np.sqrt(mse(bench.T - sim(ohm, bench.P))))
    linear_rmse.append(10 * np.sqrt(mse(bench.T - sim(linear, bench.P))))
print(f"Ohm's law: rmse {np.median(network_rmse):.2f} V, where the noise alone gives 0.50")
print(f"A linear neuron: {np.median(linear_rmse):.2f} V; theory {np.sqrt(2.5):.2f}")

# %% Too few units, enough, and too many, on a noisy sine. No fit can test below mse 0.04.
designs = {"1 unit": (1, False), "3 units": (3, False), "20 units": (20, False)}
designs["20 units, stopped"] = (20, True)
scores, fits = {name: [] for name in designs}, {}
for _ in range(20):
    P = rands(1, 80)
    training, validation, test = split(P, np.sin(2 * np.pi * between(0, 1, P)) + 0.2 * randn(1, 80))
    for name, (hidden, stopped) in designs.items():
        fits[name] = net, tr = fit(hidden, training, validation if stopped else [], test)
        scores[name].append([mse(part.T - sim(net, part.P)) for part in (training, test)])
medians = {name: np.median(rows, axis=0) for name, rows in scores.items()}
print("Noisy sine         training mse  test mse")
for name, (trained, tested) in medians.items():
    print(f"{name:19}{trained:12.3f}{tested:10.3f}")

# %% The picture, of the last data set of each problem.
fig, (top, bottom) = plt.subplots(2, 3, figsize=(13, 8), layout="constrained")
side = np.linspace(-1, 1, 201)
top[0].plot(cm[overweight], kg[overweight], "C1.", label="overweight")
top[0].plot(cm[~overweight], kg[~overweight], "C0.", label="not")
verdict = sim(doctor, combvec(side, side)).reshape(201, 201)
top[0].contour(between(150, 200, side), between(45, 120, side), verdict, [0.5], colors="k")
top[0].set(title="Overweight: the network's boundary", xlabel="height (cm)", ylabel="weight (kg)")

for name, net, style in ("2-5-1 network", ohm, "."), ("linear neuron", linear, "x"):
    plot(10 * (bench.T + 1), 10 * (sim(net, bench.P) + 1), style, label=name, ax=top[1])
top[1].axline((0, 0), slope=1, color="k", linewidth=0.7)
top[1].set(title="Ohm's law, on the test set", xlabel="measured (V)", ylabel="predicted (V)")

plot(between(0, 1, training.P), training.T, "k.", label="training data", ax=top[2])
for name, (net, _) in fits.items():
    plot(between(0, 1, side), sim(net, side), label=name, ax=top[2])
top[2].set(title="A noisy sine", xlabel="x", ylabel="output", ylim=(-2, 3))

records = {"Overweight": doctor_record, "Ohm's law": ohm_record}
records["Sine, 20 units"] = fits["20 units, stopped"][1]
for ax, (name, tr) in zip(bottom, records.items(), strict=True):
    for label, curve in ("training", tr.perf), ("validation", tr.vperf), ("test", tr.tperf):
        ax.semilogy(tr.epoch, curve, label=label)
    ax.axvline(tr.best_epoch, color="k", linestyle=":", label="weights kept")
    ax.set(title=name, xlabel="epoch", ylabel="mse")
for ax in top[0], top[1], *bottom:
    ax.legend(loc="upper center", framealpha=1)
top[2].legend(loc="upper center", framealpha=1, ncols=2)
fig.savefig("validation.png")

# %% [markdown]
# ## Exercises
# 1. Move the threshold for "overweight" from 0.5 to 0.2 and to 0.8. What do precision and
#    recall do?
# 2. Choose the number of units for the sine by the validation error. Why must the test error
#    stay out of that choice?
# 3. Train the 20 units by `trainbr`, with no validation set. How does that compare with stopping?
