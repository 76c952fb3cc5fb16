"""scikit-learn. It has no Rprop, so its full-batch gradient descent stands in, epoch for epoch."""

import warnings

from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Perceptron
from sklearn.neural_network import MLPRegressor
from threadpoolctl import ThreadpoolController
from workloads import repeated

warnings.simplefilter("ignore", ConvergenceWarning)
one_thread = ThreadpoolController().wrap(limits=1, user_api="blas")  # It is fastest so.


def model(work):
    X, T = work.rows
    T = T.ravel() if len(work.T) == 1 else T
    settings = {"solver": "sgd", "alpha": 0, "tol": 0, "momentum": 0, "shuffle": False}
    mlp = MLPRegressor(
        hidden_layer_sizes=work.sizes[1:-1],
        activation="tanh",
        max_iter=1,
        warm_start=True,
        **settings,
    )
    mlp.fit(X[:8], T[:8])
    mlp.coefs_ = [layer[:, :-1].T.copy() for layer in work.layers]
    mlp.intercepts_ = [layer[:, -1].copy() for layer in work.layers]
    return mlp, X, T


def descend(work, epochs):
    mlp, X, T = model(work)
    mlp.set_params(max_iter=epochs, batch_size=len(X), n_iter_no_change=epochs + 1)
    return one_thread(lambda: (len(mlp.fit(X, T).loss_curve_) - 1, None))


def perceptron(work, passes):
    X, T = work.rows
    return lambda: (
        Perceptron(max_iter=passes, tol=None, shuffle=False).fit(X, T[:, 0]).n_iter_,
        None,
    )


def sim(samples, work, calls):
    mlp, X, _ = model(work)
    return one_thread(repeated(lambda: mlp.predict(X[:samples]), calls))
