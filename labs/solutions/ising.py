"""Solutions to the lab on binary weights."""

import numpy as np
from ising import metropolis

from nntoolbox.theory import critical_alpha, information_gain, learning_curve

# %% 1. At alpha = 1, since N halvings leave one of 2^N. But the survivors come to agree with the
# teacher, so most of them get a new example right, and it brings less than one bit.
jump = critical_alpha("ising")[0]
bits = information_gain(learning_curve("ising", jump * np.arange(0.5, 20) / 20)).mean() / np.log(2)
print(f"1. An example brings {bits:.3f} bits on average, so N bits take {1 / bits:.3f} N examples")

# %% 2. A sweep or two for N = 50, and far longer for N = 400. The first wrong weight costs about
# sqrt(N) errors, so the wall around the teacher grows with N, but it is never endless.
stays = {}
for N in 50, 400:
    history = np.array(metropolis(1, True, N=N, runs=10))
    stays[N] = np.count_nonzero(history[1:] < 0.2)
    print(f"2. N = {N}: the mean error is below 0.2 for {stays[N]} of 40 sweeps")

# %% 3. No. Now alpha = a T = 1.3, below the spinodal of 1.49, so a poor state exists even among
# the students with no errors. And a cold student seldom climbs out of a local minimum.
cold = metropolis(2.6, False, T=0.5)[-1]
print(f"3. After 40 sweeps the error is {cold:.3f}")
