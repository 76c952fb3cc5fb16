"""Solutions to the approximation lab."""

import numpy as np
from approximation import P, T, deep, fresh, smooth_mse

from nntoolbox import *

# %% 1. Solve pi^2 / 6M^2 = mse for M. It takes thousands of steps to match four smooth units.
steps_needed = np.pi / np.sqrt(6 * np.median(smooth_mse))
print(f"1. About {steps_needed:.0f} steps")

# %% 2. Three. Two units see only two directions, and leave a wedge or a strip open.
# Three make a triangle, and soft ones round its corners.
inside, accuracy = hardlims(0.5 - np.sum(fresh**2, axis=0)), {}
for hidden in 2, 3, 4:
    net = newff([[-1, 1], [-1, 1]], [hidden, 1], ["tansig", "purelin"], "trainlm")
    net.trainParam.epochs, net.trainParam.show = 50, np.nan
    discs = [train(init(net), P, T) for _ in range(7)]
    accuracy[hidden] = max(np.mean(hardlims(sim(disc, fresh)) == inside) for disc in discs)
    print(f"2. {hidden} units, best of 7: {accuracy[hidden]:.1%} of new points are right")

# %% 3. No. Weights with no error exist, yet training does no better than a constant, whose mse
# is 1/12. A few folds hardly help, and a layer whose two units are both off passes no gradient.
p = np.linspace(0, 1, 257)
saw, net, saw_mse = sim(deep, p), deep.copy(), []
net.trainParam.epochs, net.trainParam.show = 50, np.nan
for _ in range(10):
    trained = train(setx(net, randn(len(getx(net)), 1)), p, saw)
    saw_mse.append(mse(saw - sim(trained, p)))
print(f"3. The best of 10 starts has the mse {min(saw_mse):.3f}; a constant has {saw.var():.3f}")
