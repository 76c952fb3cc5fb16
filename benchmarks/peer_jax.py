"""JAX, with each whole run as one compiled loop. It keeps no record and has no stop rule."""

import functools

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

jax.config.update("jax_enable_x64", True)


def unpacked(work, x):
    ends = np.cumsum([layer.size for layer in work.layers])
    return [
        x[end - layer.size : end].reshape(layer.shape)
        for layer, end in zip(work.layers, ends, strict=True)
    ]


def static_outputs(work, x, X):
    *hidden, last = unpacked(work, x)
    for W in hidden:
        X = jnp.tanh(W[:, :-1] @ X + W[:, -1:])
    return last[:, :-1] @ X + last[:, -1:]


def recurrent_outputs(work, x, X):
    """The hidden layer reads its inputs, and the last two values of the layer that is fed back."""
    W, V = unpacked(work, x)

    def step(past, p):
        h = jnp.tanh(W[:, :-1] @ jnp.concatenate([p, *past]) + W[:, -1])
        y = V[:, :-1] @ h + V[:, -1]
        return ((h, y)[work.fed_back], past[0]), y

    start = jnp.zeros(len(work.layers[work.fed_back]))
    return lax.scan(step, (start, start), X.T)[1].T


def model(work):
    """The outputs, and their Jacobian, as functions of the weights and the inputs."""
    if work.fed_back is not None:
        outputs = functools.partial(recurrent_outputs, work)
        return outputs, lambda x, X: jax.jacfwd(outputs)(x, X).reshape(-1, len(x))
    outputs = functools.partial(static_outputs, work)
    of_sample = jax.jacrev(lambda x, p: outputs(x, p[:, None])[:, 0])
    return outputs, lambda x, X: jax.vmap(of_sample, (None, 1), 1)(x, X).reshape(-1, len(x))


def lm_loop(work, x, X, T, epochs):
    outputs, jacobian = model(work)

    def epoch(_, state):
        x, mu = state
        e, J = (T - outputs(x, X)).ravel(), jacobian(x, X)
        H, pull, error = J.T @ J, J.T @ e, e @ e

        def attempt(state):
            _, mu, _ = state
            factor = jax.scipy.linalg.cho_factor(H + mu * jnp.eye(len(x)))
            trial = x + jax.scipy.linalg.cho_solve(factor, pull)
            better = jnp.sum((T - outputs(trial, X)) ** 2) < error
            return jnp.where(better, trial, x), jnp.where(better, 0.1 * mu, 10 * mu), better

        x, mu, _ = lax.while_loop(lambda s: ~s[2] & (s[1] <= 1e10), attempt, (x, mu, False))
        return x, jnp.maximum(mu, 1e-20)

    return lax.fori_loop(0, epochs, epoch, (x, 1e-3))[0]


def rprop_loop(work, x, X, T, epochs):
    outputs = model(work)[0]
    slope = jax.grad(lambda x: jnp.mean((T - outputs(x, X)) ** 2))

    def epoch(_, state):
        x, delta, last = state
        sign = jnp.sign(slope(x))
        factor = jnp.where(sign * last > 0, 1.2, jnp.where(sign * last < 0, 0.5, 1.0))
        delta = jnp.minimum(delta * factor, 50.0)
        return x - delta * sign, delta, sign

    return lax.fori_loop(0, epochs, epoch, (x, jnp.full(len(x), 0.07), jnp.zeros(len(x))))[0]


@functools.cache
def compiled(loop, work):
    return jax.jit(functools.partial(loop, work))


def train(loop, work, epochs, *, warm=True):
    """With `warm`, compiling is not timed."""
    x = np.concatenate([layer.ravel() for layer in work.layers])
    given = [jnp.asarray(each) for each in (x, work.X, work.T)]
    if warm:
        compiled(loop, work)(*given, 1).block_until_ready()

    def job():
        end = compiled(loop, work)(*given, epochs).block_until_ready()
        error = lambda: float(jnp.mean((work.T - model(work)[0](end, work.X)) ** 2))  # noqa: E731
        return epochs, error if loop is lm_loop else None

    return job


lm, rprop = functools.partial(train, lm_loop), functools.partial(train, rprop_loop)
