"""Solutions to the backpropagation lab."""

import matplotlib.pyplot as plt
import numpy as np
from backprop import P, batch, fresh_network, online, stops, targets

from nntoolbox import *

saddle = targets["saddle"]

# %% 1. The mean of the targets, whatever the input. The output bias learns that at once, and the
# mse of that constant is the variance.
resting = sim(train(fresh_network("logsig", 0.1), P, saddle), P)
print(f"1. The outputs lie between {resting.min():.3f} and {resting.max():.3f}; the mean of T is 0")

# %% 2. Update for update, batch learning keeps up, and with tansig units it gets further, since
# its steps have no noise. But each of its updates costs 121 times as much.
fig, axes = plt.subplots(1, 3, figsize=(13, 4), layout="constrained")
for ax, case in zip(axes, online, strict=True):
    ax.loglog(stops[1:], [online[case][n] for n in stops[1:]], label="online")
    ax.loglog(np.arange(1, 10_001), batch[case][1:], label="batch")
    ax.set(title="The {}, {} units".format(*case), xlabel="updates", ylabel="median mse")
    ax.legend()
    print("2. The {}, {} units, after 10000 updates:".format(*case), end=" ")
    print(f"online {online[case][10_000]:.2g}, batch {batch[case][10_000]:.2g}")
fig.savefig("backprop_solutions.png")

# %% 3. The wait is far shorter. Small weights make the network nearly linear, and no plane fits a
# saddle better than a constant. Nguyen and Widrow's weights put each unit's bend in the data.
errors = []
for _ in range(10):
    net, drawn = init(fresh_network("logsig", 0.1)), randi(121, 1, 10_000)
    net = adapt(net, con2seq(at(P)[:, drawn]), con2seq(at(saddle)[drawn]))
    errors.append(mse(saddle - sim(net, P)))
print(f"3. After 10000 points the mse is {np.median(errors):.3f};", end=" ")
print(f"from small weights it is {online['saddle', 'logsig'][10_000]:.3f}")
