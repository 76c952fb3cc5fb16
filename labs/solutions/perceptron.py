"""Solutions to the perceptron lab."""

import numpy as np
from perceptron import gardner, lifted, rosenblatt, solved, through_origin, xor

from nntoolbox import *
from nntoolbox.theory import max_margin

# %% 1. The margin shrinks, to vanish at m = 2N, and the updates grow about as 1 / margin^2.
# At m = 300 the lab's 100 passes are not always enough.
margins, updates = {}, {}
for m in 200, 250, 300:
    sets = [(randn(200, m), hardlims(randn(1, m))) for _ in range(5)]
    runs = [rosenblatt(through_origin(200), P, T, 2000)[1] for P, T in sets]
    margins[m] = np.mean([max_margin(P, T)[1] for P, T in sets])
    updates[m] = np.median([sum(mistakes) for mistakes in runs])
    print(f"1. m = {m}: margin {margins[m]:.3f} (theory {gardner(m / 200):.3f}),", end=" ")
    print(f"{updates[m]:.0f} updates, {np.median([len(run) for run in runs]):.0f} passes")

# %% 2. The net input w1 x1 + w2 x2 + w3 x1 x2 + b is negative just where XOR is 0.
# It is zero on the hyperbola (x1 + w2/w3) (x2 + w1/w3) = (w1 w2 - b w3) / w3^2.
[[w1, w2, w3]], b = solved.IW[1, 1], solved.b[1].item()
net_inputs = np.array([b, w2 + b, w1 + b, w1 + w2 + w3 + b])
print(f"2. Net inputs {net_inputs};", end=" ")
print(f"(x1 {w2 / w3:+.3f}) (x2 {w1 / w3:+.3f}) = {(w1 * w2 - b * w3) / w3**2:.3f}")

# %% 3. All four corners are support vectors, so their net inputs are -1, 1, 1, -1, and the plane
# is (2, 2, -4, -1). Rosenblatt's rule stops at the first plane that works, even through a corner.
widest, kappa, support = max_margin(np.vstack([lifted, np.ones(4)]), xor)
narrow = abs(net_inputs).min() / np.linalg.norm([w1, w2, w3, b])
print(f"3. The plane {widest / kappa} has the margin {kappa:.2f}; Rosenblatt's has {narrow:.2f}")
