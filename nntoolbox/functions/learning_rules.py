"""The learning rules. `learning_rule` explains the terms, and the arguments that users pass."""

import math

import numpy as np

from nntoolbox.functions.rule_registry import learning_rule
from nntoolbox.language.arrays import Matrix
from nntoolbox.language.random import rand


@learning_rule()
def learnp(ep: Matrix) -> Matrix:
    """Rosenblatt's perceptron rule, ``dW = E P'``.

    Examples
    --------
    >>> learnp([], [[1], [2]], [], [], [], [], 1)
    array([[1., 2.]])
    """
    return ep


@learning_rule()
def learnpn(epn: Matrix) -> Matrix:
    """The perceptron rule on inputs divided by ``sqrt(1 + p'p)``, so that outliers weigh no more.

    Examples
    --------
    >>> learnpn([], [[2], [2]], [], [], [], [], 3)
    array([[2., 2.]])
    """
    return epn


@learning_rule(lr=0.01)
def learnwh(ep: Matrix, lr: float) -> Matrix:
    """The Widrow-Hoff or LMS rule, ``dW = lr E P'``, summed over the samples.

    Examples
    --------
    >>> learnwh([], [[1], [2]], [], [], [], [], 4, [], [], [], struct(lr=0.5))
    array([[2., 4.]])
    """
    return lr * ep


@learning_rule(lr=0.01)
def learngd(gw: Matrix, lr: float) -> Matrix:
    """Gradient descent, ``dW = lr gW``.

    Examples
    --------
    >>> learngd([], [], [], [], [], [], [], [2, 4], [], [], struct(lr=0.5))
    array([[1., 2.]])
    """
    return lr * gw


@learning_rule(lr=0.01, mc=0.9)
def learngdm(gw: Matrix, previous: Matrix, step: int, lr: float, mc: float) -> Matrix:
    """Gradient descent with momentum, ``dW = mc dW + (1 - mc) lr gW``, from a full first step.

    Examples
    --------
    >>> lp = struct(lr=0.5, mc=0.5)
    >>> [dW, ls] = learngdm([], [], [], [], [], [], [], 4, [], [], lp, [])
    >>> dW, learngdm([], [], [], [], [], [], [], 0, [], [], lp, ls)
    (array([[2.]]), array([[1.]]))
    """
    return mc * previous + (1 - mc) * lr * gw if step else lr * gw


@learning_rule(lr=0.01)
def learnh(ap: Matrix, lr: float) -> Matrix:
    """Hebb's rule, ``dW = lr A P'``.

    Examples
    --------
    >>> learnh([], [[1], [2]], [], [], 4, [], [], [], [], [], struct(lr=0.5))
    array([[2., 4.]])
    """
    return lr * ap


@learning_rule(lr=0.01, dr=0.01)
def learnhd(w: Matrix, ap: Matrix, lr: float, dr: float) -> Matrix:
    """Hebb's rule with decay, ``dW = lr A P' - dr W``.

    Examples
    --------
    >>> learnhd([10, 10], [[1], [2]], [], [], 4, [], [], [], [], [], struct(lr=0.5, dr=0.1))
    array([[1., 3.]])
    """
    return lr * ap - dr * w


@learning_rule(lr=0.01)
def learnis(w: Matrix, a: Matrix, ap: Matrix, lr: float) -> Matrix:
    """Grossberg's instar rule, ``dw = lr a (p' - w)``.

    Examples
    --------
    >>> learnis([1, 1], [[3], [5]], [], [], 1, [], [], [], [], [], struct(lr=0.5))
    array([[1., 2.]])
    """
    return lr * (ap - a * w)


@learning_rule(lr=0.01)
def learnos(w: Matrix, p: Matrix, ap: Matrix, lr: float) -> Matrix:
    """Grossberg's outstar rule, ``dw = lr (a - w) p'``.

    Examples
    --------
    >>> learnos([1, 2], [[1], [1]], [], [], 5, [], [], [], [], [], struct(lr=0.5))
    array([[2. , 1.5]])
    """
    return lr * (ap - w * p)


def active(A: Matrix) -> Matrix:
    """1 for each neuron that fires."""
    return 1.0 * (A != 0)


@learning_rule(active, lr=0.01)
def learnk(w: Matrix, u: Matrix, up: Matrix, lr: float) -> Matrix:
    """Kohonen's rule: each neuron that fires moves towards the input, ``dw = lr (p' - w)``.

    Examples
    --------
    >>> learnk([[0], [1]], 5, [], [], [[0], [1]], [], [], [], [], [], struct(lr=0.5))
    array([[0.],
           [2.]])
    """
    return lr * (up - u * w)


@learning_rule(lr=0.001)
def learncon(w: Matrix, a: Matrix, count: int, lr: float) -> Matrix:
    """The conscience rule: a bias is e over a running average of how often its neuron wins.

    Examples
    --------
    >>> learncon(2 * np.e, [], [], [], 0, [], [], [], [], [], struct(lr=0.5)) / np.e
    array([[2.]])
    """
    share = (1 - lr) * math.e / w + lr * a / count
    return math.e / share - w


def neighbourhood(
    A: Matrix,
    D: Matrix,
    step: int,
    order_lr: float,
    order_steps: float,
    tune_lr: float,
    tune_nd: float,
) -> Matrix:
    """The rate of each neuron of a map: in full for the winner, and half for its neighbours."""
    if step < order_steps:
        left = 1 - step / order_steps
        rate, reach = tune_lr + (order_lr - tune_lr) * left, 1 + (D.max() - 1) * left
    else:
        rate, reach = tune_lr * order_steps / max(step, 1), tune_nd
    near = reach + 1e-5 >= D[A.argmax(axis=0)].T  # Hexagonal distances are 1 only to rounding.
    return 0.5 * rate * (A + near)


@learning_rule(neighbourhood, order_lr=0.9, order_steps=1000, tune_lr=0.02, tune_nd=1)
def learnsom(w: Matrix, u: Matrix, up: Matrix) -> Matrix:
    """Kohonen's map rule: the winner moves towards the input, and its neighbours half as far.

    Rate and neighbourhood shrink over `order_steps` steps. After that the rate falls as 1/step.

    Examples
    --------
    >>> learnsom([[0], [0]], 10, [], [], [[1], [0]], [], [], [], [], linkdist([0, 1]))
    array([[9. ],
           [4.5]])
    """
    return up - u * w


def batch_neighbourhood(
    A: Matrix, D: Matrix, step: int, init_neighborhood: float, steps: float
) -> Matrix:
    """Two votes for the winner and one for each neighbour. A tenth of the samples sit out."""
    reach = 1 + (init_neighborhood - 1) * (1 - step / max(steps, 1))  # It goes on falling below 1.
    winners = A.argmax(axis=0)
    draws = np.reshape(rand(A.shape), A.shape)[winners, np.arange(len(winners))]
    return (A + (reach >= D[winners].T)) * (draws < 0.9) * A.any(axis=0)


@learning_rule(batch_neighbourhood, init_neighborhood=3, steps=100)
def learnsomb(w: Matrix, u: Matrix, up: Matrix) -> Matrix:
    """The batch map rule: each neuron moves to the mean of the inputs won in its neighbourhood.

    Each call leaves out a tenth of the samples, drawn by `rand`.

    Examples
    --------
    >>> rng(1)
    >>> learnsomb([[0], [0]], [3, 6], [], [], np.eye(2), [], [], [], [], linkdist([0, 1]))
    array([[4.],
           [5.]])
    """
    return (up - u * w) / np.maximum(u, 1.0)


def rewarded(A: Matrix, gA: Matrix) -> Matrix:
    """+1 for a winner of the right class, and -1 for one whose output raises the error."""
    return A * (2.0 * (gA >= 0) - 1.0)


@learning_rule(rewarded, lr=0.01)
def learnlv1(w: Matrix, u: Matrix, up: Matrix, lr: float) -> Matrix:
    """LVQ1: the winner moves towards an input of its own class, and away from any other.

    Examples
    --------
    >>> learnlv1(1, 5, [], [], 1, [], [], [], -1, [], struct(lr=0.5))
    array([[-2.]])
    """
    return lr * (up - u * w)


def contested(N: Matrix, gA: Matrix, window: float) -> Matrix:
    """-1 for a wrong winner and +1 for a right runner-up, if the input lies near their border."""
    signal = np.zeros(N.shape)
    if len(N) > 1:
        for q in range(N.shape[1]):
            order = np.argsort(-N[:, q], kind="mergesort")
            first, second = order[0], order[1]
            close = abs(N[first, q]) * (1 + window) > abs(N[second, q]) * (1 - window)
            if close and gA[first, q] < 0 < gA[second, q]:
                signal[first, q], signal[second, q] = -1.0, 1.0
    return signal


@learning_rule(contested, lr=0.01, window=0.25)
def learnlv2(w: Matrix, u: Matrix, up: Matrix, lr: float) -> Matrix:
    """LVQ2.1: refine a border that `learnlv1` has found, moving the neurons on both sides.

    Examples
    --------
    >>> W, N, gA = [[0], [9]], [[-4], [-5]], [[-1], [1]]
    >>> learnlv2(W, 4, [], N, [], [], [], [], gA, [], struct(lr=0.5))
    array([[-2. ],
           [-2.5]])
    """
    return lr * (up - u * w)
