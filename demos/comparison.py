"""Compare nine training algorithms on four problems, the first beside the toolbox's own table."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_breast_cancer

from nntoolbox import *

# The table in the toolbox's guide to version 3: a 1-10-1 network on 41 points.
GUIDE = pd.DataFrame.from_dict(
    {
        "traingdx": (57.71, 980, 2.50),
        "trainrp": (12.95, 185, 0.56),
        "trainscg": (16.06, 106, 0.70),
        "traincgf": (16.40, 81, 0.99),
        "traincgp": (19.16, 89, 0.75),
        "traincgb": (15.03, 74, 0.59),
        "trainoss": (18.46, 101, 0.75),
        "trainbfg": (10.86, 44, 1.02),
        "trainlm": (1.87, 6, 0.46),
    },
    orient="index",
    columns=["time", "epochs", "mflops"],
)

figure, axes = plt.subplots(2, 2, figsize=(11, 7), layout="constrained")
panels = iter(axes.flat)


def race(title, net, P, T, goal, runs, epochs=3000):
    net.trainParam.goal, net.trainParam.epochs = goal, epochs
    result = compare(net, P, T, runs=runs)
    print(f"\n{title}\n\n{result}")
    result.plot(ax=next(panels)).set_title(title)
    return result


# The guide's 41 points are not known, so only the ranking can be compared.
# These are the noisy sine of its example for trainbr.
randn("seed", 192736547)
p = colon(-1, 0.05, 1)
t = np.sin(2 * np.pi * p) + 0.1 * randn(size(p))
net = newff([[-1, 1]], [10, 1], ["tansig", "purelin"])
ours = race("Noisy sine, 1-10-1", net, p, t, goal=0.01, runs=20).table[GUIDE.columns]
print("\nThe guide's means and our medians, with times in seconds\n")
print(pd.concat({"guide": GUIDE, "ours": ours}, axis=1).to_string(float_format="{:.4g}".format))
print("\nRank correlation:", GUIDE.rank().corrwith(ours.rank()).round(2).to_dict())

net = newff([[-1, 1]], [5, 1], ["tansig", "purelin"])
race("SIN, 1-5-1", net, p, np.sin(np.pi * p), goal=0.002, runs=30)

bits = combvec([0, 1], [0, 1], [0, 1])
net = newff(minmax(bits), [10, 10, 1], ["tansig", "tansig", "tansig"])
race("PARITY, 3-10-10-1", net, bits, 2 * (bits.sum(axis=0) % 2) - 1, goal=0.001, runs=30)

# Breast Cancer Wisconsin (Diagnostic), by Wolberg, Street and Mangasarian: 569 samples.
features, benign = load_breast_cancer(return_X_y=True)
x = mapminmax(features.T)
net = newff(minmax(x), [5, 5, 2], ["tansig", "tansig", "logsig"])
race("Breast cancer, 30-5-5-2", net, x, ind2vec(benign + 1), goal=0.012, runs=10, epochs=1000)

figure.savefig("comparison.png", dpi=80)
