"""Solutions to the sigmoid lab."""

import numpy as np
from scipy.stats import norm
from sigmoid import logistic, mu1, mu2, prior, scaled, twin, u, x

from nntoolbox import *

# %% 1. The terms in x^2 no longer cancel in the log odds, so the unit needs x^2 as an input.
first, second = prior * norm.pdf(x, mu1, 1), (1 - prior) * norm.pdf(x, mu2, 2)
posterior, gaps = first / (first + second), {}
for name, P in ("x", [x]), ("x and x^2", [x, x**2]):
    unit = newff(minmax(P), [1], ["logsig"], "trainlm")
    unit.IW[1, 1], unit.b[1], unit.trainParam.show = np.zeros((1, len(P))), 0, np.nan
    unit = train(unit, P, posterior)
    gaps[name] = abs(sim(unit, P) - posterior).max()
    print(f"1. From {name}: largest error {gaps[name]:.1e}, weights {unit.IW[1, 1].round(3)}")

# %% 2. No. The tansig twin's weights are half as large, so their gradient is twice as large, and
# each step counts double: its hidden layer learns four times as fast. Descent depends on the units.
stepped = []
for net in logistic.copy(), twin.copy():
    net.trainFcn = "traingd"
    net.trainParam.lr, net.trainParam.epochs, net.trainParam.show = 0.05, 1, np.nan
    stepped.append(train(net, u, u**2))
speed = 2 * (stepped[1].IW[1, 1] - twin.IW[1, 1]) / (stepped[0].IW[1, 1] - logistic.IW[1, 1])
apart = abs(sim(stepped[0], u) - sim(stepped[1], u)).max()
print(f"2. After one step they are {apart:.2f} apart. The ratio of steps is {speed.ravel()}")

# %% 3. No. The error is large only within about 1/k of the jump, so the mse is (ln 2 - 1/2) / k.
fine = np.linspace(-1, 1, 100_000)
step_mse = {k: mse(hardlim(fine) - sim(scaled(k, 1, 0), fine)) for k in (10, 100, 1000)}
for k, error in step_mse.items():
    print(f"3. k = {k}: mse {error:.2e}; theory {(np.log(2) - 0.5) / k:.2e}")
