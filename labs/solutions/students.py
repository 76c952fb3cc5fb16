"""Solutions to the lab on good and bad students."""

import numpy as np
from students import lessons

from nntoolbox import *
from nntoolbox.theory import angle_error, learning_curve, max_margin

# %% 1. At alpha = 1 the inputs are nearly dependent, and an exact fit takes huge weights that
# owe little to the teacher. A penalty forbids them, and the peak is gone.
lengths, plain, penalised = {}, {}, {}
for alpha in 0.9, 1, 1.1:
    found = []
    for B, P, T in lessons(100, alpha, 30):
        w = T[0] @ np.linalg.pinv(P)
        ridge = np.linalg.solve(P @ P.T + 10 * np.eye(100), P @ T[0])
        found.append([np.linalg.norm(w), angle_error(w, B), angle_error(ridge, B)])
    lengths[alpha], plain[alpha], penalised[alpha] = row = np.median(found, axis=0)
    print("1. alpha = {}: length {:.1f}, error {:.3f}, with a penalty {:.3f}".format(alpha, *row))

# %% 2. Half of them: 50 examples fix 50 unknowns, and newlind sets the rest to zero, as MATLAB's
# division does. Those 50 are a student at its own alpha = 1, on top of the peak.
designs = [(newlind(P, T).IW[1, 1], B) for B, P, T in lessons(100, 0.5, 30)]
zeros, basic = np.median([[np.sum(w == 0), angle_error(w[0], B)] for w, B in designs], axis=0)
print(f"2. {zeros:g} weights are zero, and the error is {basic:.3f};", end=" ")
print(f"the shortest fit has {learning_curve('pinv', 0.5):.3f}")

# %% 3. To N. Each support vector is one equation, and N of them fix the N - 1 angles of the plane
# and its margin. More examples make the gap narrower, but no more of them touch it.
counts = {}
for alpha in 10, 20:
    counts[alpha] = np.mean([len(max_margin(P, T)[2]) for _, P, T in lessons(100, alpha, 5)])
    print(f"3. alpha = {alpha}: {counts[alpha]:.1f} support vectors for N = 100")
