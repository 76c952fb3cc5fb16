"""Solutions to the capacity lab."""

import itertools

import numpy as np
from capacity import teacher

from nntoolbox import *
from nntoolbox.theory import angle_error, cover_count, max_margin, vc_bound

# %% 1. The count is twice the sum of binom(2N - 1, k) for k < N. That is the first half of a
# symmetric row of Pascal's triangle, so twice it is the whole row: 2^(2N - 1) of 2^(2N).
halves = [cover_count(2 * N, N) / 2 ** (2 * N) for N in (1, 5, 200)]
print("1. The share for N = 1, 5, 200:", halves)

# %% 2. That of N + 1: a bias is one more weight. Ten points are few enough to try every labelling.
P = np.vstack([randn(3, 10), np.ones(10)])
count = sum(max_margin(P, T) is not None for T in itertools.product([-1, 1], repeat=10))
print(f"2. {count} labellings; Cover gives {cover_count(10, 3)} for 3 weights,", end=" ")
print(f"and {cover_count(10, 4)} for 4")


# %% 3. Thousands, even with no training error, where the student needs some tens. The bound must
# hold for the worst inputs and the worst student.
def student_error(m):
    P = randn(len(teacher), m)
    w = hardlims(teacher @ P) @ np.linalg.pinv(P[:5])
    return angle_error(np.append(w, np.zeros(len(teacher) - 5)), teacher)


promised = next(m for m in itertools.count(100, 100) if vc_bound(m, 5) < 0.1)
needed = next(m for m in range(5, 200, 5) if np.mean([student_error(m) for _ in range(100)]) < 0.1)
print(f"3. The bound needs about {promised} examples, and the student about {needed}")
