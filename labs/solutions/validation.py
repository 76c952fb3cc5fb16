"""Solutions to the validation lab."""

import numpy as np
from validation import between, clinics, fit, precision_and_recall, split

from nntoolbox import *

# %% 1. A low threshold misses few, but names many wrongly. A high one does the opposite.
trade = {}
for threshold in 0.2, 0.5, 0.8:
    trade[threshold] = np.median([precision_and_recall(*c, threshold) for c in clinics], axis=0)
    print("1. Threshold {}: precision {:.3f}, recall {:.3f}".format(threshold, *trade[threshold]))


def noisy_sine(count):
    P = rands(1, count)
    return P, np.sin(2 * np.pi * between(0, 1, P)) + 0.2 * randn(1, count)


def error(net, part):
    return mse(part.T - sim(net, part.P))


# %% 2. A few units win. The lowest of several errors is low partly by luck, so a set that chooses
# flatters its choice: compare it with plenty of new data. A test set that chose would do the same.
data = [split(*noisy_sine(80)) for _ in range(20)]
P, T = noisy_sine(2000)
plenty, choices = struct(P=P, T=T), []
for training, validation, test in data:
    nets = [fit(hidden, training, validation, test)[0] for hidden in (1, 2, 3, 5, 10, 20)]
    best = min(nets, key=lambda net: error(net, validation))
    choices.append([best.layers[1].size, error(best, validation), error(best, plenty)])
units, flattering, honest = np.median(choices, axis=0)
print(f"2. {units:g} units: mse {flattering:.3f} on the validation set, {honest:.3f} on new data")

# %% 3. Regularisation does better than stopping, and needs no data set aside.
errors = []
for training, validation, test in data:
    net = newff([[-1, 1]], [20, 1], ["tansig", "purelin"], "trainbr")
    net.trainParam.show = np.nan
    nets = train(net, training.P, training.T), fit(20, training, validation, test)[0]
    errors.append([error(net, test) for net in nets])
regularised, stopped = np.median(errors, axis=0)
print(f"3. Test mse {regularised:.3f} by trainbr, and {stopped:.3f} by stopping")
