"""Fit real terrain from 2,000 spot heights, and check it everywhere else.

The data is the US Geological Survey's elevation model of the Jacksboro fault in Tennessee, which
matplotlib ships.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.cbook import get_sample_data

from nntoolbox import *

heights = get_sample_data("jacksboro_fault_dem.npz")["elevation"][200:280, 200:280]
row, column = np.indices(heights.shape)
P, T = np.vstack([column.ravel(), row.ravel()]), heights.ravel()
known = at(randperm(len(T)))[colon(1, 2000)]

# This form scales the data, and holds back part of it to decide when to stop.
net = fitnet([20, 15])
net.trainParam.epochs, net.trainParam.max_fail = 150, 20
[net, tr] = train(net, at(P)[:, known], at(T)[:, known])
fitted = net(P)

plane = newlind(at(P)[:, known], at(T)[:, known])
print(f"{tr.stop} The best of {tr.num_epochs} epochs was number {tr.best_epoch}.")
print(f"rms error over the whole map: {np.sqrt(mse(T - fitted)):.1f} m")
print(f"the same for a plane:         {np.sqrt(mse(T - plane(P))):.1f} m")

figure, axes = plt.subplots(1, 2, figsize=(9, 4), sharey=True, layout="constrained")
titles = "Survey", f"Network of {net.numWeightElements} weights"
for ax, values, title in zip(axes, (T, fitted), titles, strict=True):
    image = ax.imshow(values.reshape(heights.shape), cmap="terrain", vmin=T.min(), vmax=T.max())
    ax.set(title=title, xlabel="grid column", ylabel="grid row")
    ax.label_outer()
figure.colorbar(image, ax=axes, label="height, m")
figure.savefig("real_data.png")
