"""Solutions to the lab on tree machines."""

import numpy as np
from trees import disagreement, gibbs_error, memorise, tree

from nntoolbox import *

# %% 1. Zero: with each W that fits, -W fits too. A committee's -W gives the opposite answers, so
# even the plain sum of its labelled examples, Hebb's rule, leans toward the teacher.
overlaps = {}
for kind, K in ("parity", 2), ("committee", 3):
    B, P = randn(K, 60 // K), randn(60, 6000)
    hebb = (P @ sim(tree(kind, B), P)[0]).reshape(K, -1)
    overlaps[kind] = np.vecdot(normr(hebb), normr(B)).mean()
    print(f"1. {kind}: the cosine between Hebb's sum and the teacher is {overlaps[kind]:.2f}")

# %% 2. It fits at alpha = 2 and no longer at 3, and hardly generalises at either. Better students
# exist there, but this rule does not find them.
scores = {}
for alpha in 2, 3:
    found = []
    for _ in range(5):
        teacher, P = tree("parity", randn(2, 50)), randn(100, 100 * alpha)
        W = memorise(teacher, P)
        found.append([disagreement(teacher, W, X) for X in (P, randn(100, 2000))])
    scores[alpha] = np.median(found, axis=0)
    print(
        "2. alpha = {}: training error {:.3f}, on new inputs {:.3f}".format(alpha, *scores[alpha])
    )

# %% 3. No. A unit learns from a label only as far as the other three are known, so a small
# overlap q brings one of order q^3, and dies away. No fixed alpha changes that for large N.
unaided = np.median([gibbs_error("parity", 4, 20) for _ in range(5)])
print(f"3. At alpha = 20 the error is {unaided:.3f}")
