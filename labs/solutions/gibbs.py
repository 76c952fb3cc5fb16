"""Solutions to the lab on the typical student."""

import numpy as np
from gibbs import N, perceptrons, teacher

from nntoolbox import *
from nntoolbox.theory import angle_error, learning_curve, sample_gibbs

# %% 1. The annealed picture has the law 1/alpha right, and its constant too large.
constants = [1000 * learning_curve(model, 1000) for model in ("annealed", "gibbs", "bayes")]
print("1. alpha times the error: annealed {:.3f}, Gibbs {:.3f}, Bayes {:.3f}".format(*constants))

# %% 2. Eleven voters close most of the gap between the Gibbs and the Bayes curve.
sets, fresh, errors = [randn(N, 2 * N) for _ in range(40)], randn(N, 2000), []
for P in sets:
    votes = sim(perceptrons([sample_gibbs(P, sim(teacher, P)) for _ in range(11)]), fresh)
    errors.append(np.mean(hardlims(votes.sum(axis=0)) != sim(teacher, fresh)))
vote, (gibbs, bayes) = np.mean(errors), (learning_curve(model, 2) for model in ("gibbs", "bayes"))
print(f"2. At alpha = 2 the vote errs on {vote:.3f}; Gibbs {gibbs:.3f}, Bayes {bayes:.3f}")

# %% 3. Better. From zero, its weights are a sum of examples, each of which leans toward
# the teacher. A Gibbs student also wanders in directions of which the examples say little.
errors = []
for P in sets:
    net = perceptrons(np.zeros((1, N)))
    net.trainParam.epochs, net.trainParam.show = 5000, np.nan
    errors.append(angle_error(train(net, P, sim(teacher, P)).IW[1, 1], teacher.IW[1, 1]))
rosenblatt = np.mean(errors)
print(f"3. Rosenblatt's rule errs on {rosenblatt:.3f}")
