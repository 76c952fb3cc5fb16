"""MINPACK's Levenberg-Marquardt through scipy, with a vectorised analytic Jacobian.

It damps by a trust region and so takes other steps. One Jacobian counts as one epoch.
"""

import numpy as np
from scipy.optimize import least_squares


def lm(work, epochs):
    shapes = [layer.shape for layer in work.layers]
    ends = np.cumsum([layer.size for layer in work.layers])
    outputs, count = work.T.shape
    signals = [np.ones((columns, count)) for _, columns in shapes]
    signals[0][:-1] = work.X

    def layers(x):
        return [
            x[end - o * i : end].reshape(o, i) for (o, i), end in zip(shapes, ends, strict=True)
        ]

    def errors(x):
        weights = layers(x)
        for k, W in enumerate(weights[:-1]):
            np.tanh(W @ signals[k], out=signals[k + 1][:-1])
        return (weights[-1] @ signals[-1] - work.T).ravel()

    def jacobian(x):
        errors(x)
        J, delta = np.empty((len(x), outputs, count)), np.eye(outputs)[:, :, None]
        for k, W in reversed(list(enumerate(layers(x)))):
            block = J[ends[k] - W.size : ends[k]].reshape(*W.shape, outputs, count)
            np.multiply(delta[:, None], signals[k][:, None], out=block)
            if k:
                back = (W[:, :-1].T @ delta.reshape(len(W), -1)).reshape(-1, *delta.shape[1:])
                delta = back * (1 - signals[k][:-1, None] ** 2)
        return J.reshape(len(x), -1).T

    start = np.concatenate([layer.ravel() for layer in work.layers])
    tight = {"ftol": 1e-15, "xtol": 1e-15, "gtol": 1e-15}
    return lambda: (
        least_squares(errors, start, jacobian, method="lm", max_nfev=epochs + 1, **tight).njev,
        None,
    )
