"""A Hopfield network stores three letters, and recalls them from damaged copies."""

import matplotlib.pyplot as plt
import numpy as np

from nntoolbox import *

DRAWING = """
#.....# ####### ..###..
#.....# ...#... .#...#.
#.....# ...#... #.....#
####### ...#... #.....#
#.....# ...#... #.....#
#.....# ...#... .#...#.
#.....# ...#... ..###..
"""
rows = [line.split() for line in DRAWING.strip().splitlines()]
T = np.where(
    np.array([list("".join(letter)) for letter in zip(*rows, strict=True)]).T == "#", 1, -1
)

net = newhop(T)
damaged = T * np.where(rand(size(T)) < 0.2, -1, 1)
Y = sim(net, cell([3, 20]), [], cell([damaged]))  # Three letters at once, for 20 steps.
print("Wrong pixels at the start:", (damaged != T).sum(axis=0))
print("Wrong pixels after 20 steps:", (Y[20] != T).sum(axis=0))

stages = {"start": damaged, "step 1": Y[1], "step 3": Y[3], "step 20": Y[20]}
figure, axes = plt.subplots(3, 4, figsize=(6, 4.8), layout="constrained")
for column, (title, states) in zip(axes.T, stages.items(), strict=True):
    column[0].set_title(title)
    for ax, state in zip(column, states.T, strict=True):
        ax.imshow(state.reshape(7, 7), cmap="gray_r", vmin=-1, vmax=1)
        ax.set(xticks=[], yticks=[])
figure.savefig("hopfield.png")
