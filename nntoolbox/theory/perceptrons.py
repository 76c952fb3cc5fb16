"""Learning curves of a perceptron with real weights.

R is the cosine between student and teacher, and the error is their angle over pi.
"""

import functools
import math
from typing import Any

import numpy as np

from nntoolbox.theory.calculus import MOST_ALPHA, gaussian_rule, normal_density, root

LEAST_ALPHA = 1e-34  # Below this, an error is 1/2 to the last bit.


def annealed(cotangent: float) -> tuple[float, float]:
    """The peak of ln sin(pi eps) + alpha ln(1 - eps), where cot(pi eps) = `cotangent`."""
    error = math.atan2(1, cotangent) / math.pi
    return math.pi * (1 - error) * cotangent, error


def pull(R: float) -> float:
    """J(R), the mean of exp(-R t^2 / 2) / H(sqrt(R) t): how hard one example pulls a student."""
    from scipy.special import erfcx

    t, weights = gaussian_rule()
    return float(weights @ (2 / erfcx(math.sqrt(R / 2) * t)))


def gibbs(gamma: float) -> tuple[float, float]:
    """A random consistent student: R / sqrt(1 - R) = alpha J(R) / pi, gamma^2 = R / (1 - R)."""
    gap = 1 / (1 + gamma**2)  # 1 - R, which would round to 0 at large alpha.
    R = gamma**2 * gap
    return math.pi * R / (math.sqrt(gap) * pull(R)), gibbs_error(gamma)


def gibbs_error(gamma: float) -> float:
    """The angle over pi whose cosine is gamma^2 / (1 + gamma^2)."""
    return math.atan2(math.sqrt(1 + 2 * gamma**2), gamma**2) / math.pi


def bayes(gamma: float) -> tuple[float, float]:
    """The vote of all consistent students. Its cosine is the square root of each one's."""
    return gibbs(gamma)[0], math.atan2(1, gamma) / math.pi


def worst(u: float) -> tuple[float, float]:
    """The worst consistent student: alpha = pi sin^2 / (angle - sin cos), u = cot(angle / 2)."""
    from scipy.special import betainc

    # (angle - sin cos) / pi, in a form that does not cancel at small angles.
    cap = betainc(1.5, 1.5, 1 / (1 + u**2))
    return (2 * u / (1 + u**2)) ** 2 / cap, 2 * math.atan2(1, u) / math.pi


def widest_margin(cotangent: float) -> tuple[float, float]:
    """The student of largest margin kappa, where cot(pi eps) = `cotangent`.

    With S = sqrt(1 - R^2), fields t = S x and kappa = S k, the constraint is 2 alpha S I(k) = 1.
    The margin is stationary in R where R I(k) = phi(0) (k Phi(k) + phi(k)).
    """
    from scipy.special import ndtr

    S = 1 / math.hypot(1, cotangent)
    R = cotangent * S
    nodes, weights = _legendre()

    def shortfall(k: float) -> float:
        """I(k): the mean square by which the examples' fields fall short of the margin."""
        half = (min(k, 9) + 9) / 2
        x = half * (nodes + 1) - 9
        return half * weights @ (normal_density(S * x) * ndtr(R * x) * (k - x) ** 2)

    def slope(k: float) -> float:
        return math.log(R * shortfall(k) / (normal_density(0) * (k * ndtr(k) + normal_density(k))))

    return 1 / (2 * S * shortfall(root(slope, 0.1 / R, 2 / R))), math.atan2(S, R) / math.pi


@functools.cache
def _legendre() -> Any:
    return np.polynomial.legendre.leggauss(64)


def pseudoinverse(alpha: float) -> float:
    """The sign of the least-squares fit; below alpha = 1, of the shortest exact one."""
    if alpha < 1:
        along, whole = 2 * alpha * (1 - alpha), math.pi - 2 * alpha
    else:
        along, whole = 2 * (alpha - 1), 2 * alpha + math.pi - 4
    return math.atan2(math.sqrt(whole - along), math.sqrt(along)) / math.pi


def hebb(alpha: float) -> float:
    """The sum of label times input: R^2 = 1 / (1 + pi / (2 alpha))."""
    return math.atan2(1, math.sqrt(2 * alpha / math.pi)) / math.pi


def hebb_query(alpha: float) -> float:
    """Hebb's rule, on inputs chosen at right angles to the student."""
    return float(_query_angle()(math.log(max(alpha, LEAST_ALPHA)))[0]) / math.pi


@functools.cache
def _query_angle() -> Any:
    """The angle against ln alpha, from d(R sqrt(alpha))/d(alpha) = sqrt(2 (1 - R^2) / pi)."""
    from scipy.integrate import solve_ivp

    def turning(log_alpha: float, angle: Any) -> Any:
        return 0.5 / np.tan(angle) - math.sqrt(2 * math.exp(log_alpha) / math.pi)

    span = math.log(LEAST_ALPHA), math.log(MOST_ALPHA)
    accuracy = {"rtol": 1e-10, "atol": 1e-14, "max_step": 1}
    return solve_ivp(turning, span, [math.pi / 2], "LSODA", dense_output=True, **accuracy).sol


def optimal_query(alpha: float) -> float:
    """The same queries, with the best step for each: R^2 = 1 - exp(-2 alpha / pi)."""
    return math.asin(math.exp(-alpha / math.pi)) / math.pi
