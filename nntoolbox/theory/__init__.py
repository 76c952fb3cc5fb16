"""What the theory of learning predicts, to draw simulations against.

The setting is that of statistical mechanics. A student with N weights and no bias learns from
m = alpha * N examples. Their inputs are standard normal, and a teacher of the same form labels
them +1 or -1. The error is the chance that the two disagree on a new input.

Examples
--------
>>> from nntoolbox.theory import learning_curve
>>> learning_curve("gibbs", [1, 2, 5]).round(3)
array([0.338, 0.24 , 0.118])
"""

from nntoolbox.theory.counting import cover_count, entropy, information_gain, vc_bound
from nntoolbox.theory.curves import critical_alpha, learning_curve
from nntoolbox.theory.online import soft_committee
from nntoolbox.theory.students import angle_error, max_margin, sample_gibbs

__all__ = [
    "angle_error",
    "cover_count",
    "critical_alpha",
    "entropy",
    "information_gain",
    "learning_curve",
    "max_margin",
    "sample_gibbs",
    "soft_committee",
    "vc_bound",
]
