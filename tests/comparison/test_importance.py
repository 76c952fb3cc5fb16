import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support import quiet, set_chain

import nntoolbox as nn

RANDOM = np.random.default_rng(2)
X = RANDOM.normal(size=(3, 4000)) * [[1], [10], [0.1]]
W = np.array([3, -0.1, 0])
METHODS = ["permutation", "sensitivity", "garson", "olden"]


def chain(*weights, transfer="tansig"):
    sizes = [len(matrix) for matrix in weights]
    net = nn.newff([[-1, 1]] * 3, sizes, [transfer] * (len(sizes) - 1) + ["purelin"])
    return set_chain(net, weights, map(np.zeros, sizes))


def test_a_linear_network_has_the_closed_forms():
    net, t = chain([W]), W @ X
    shares = W**2 * X.var(axis=1) / t.var()
    # The difference of two independent draws has twice the variance of one.
    assert_allclose(nn.importance(net, X, t), 2 * shares, rtol=0.03)
    assert_allclose(nn.importance(net, X, t, "sensitivity"), np.sqrt(shares))
    assert_allclose(nn.importance(net, X, t, "olden"), W)


def test_sensitivity_is_the_root_mean_square_slope():
    t = np.tanh(W @ X)
    expected = abs(W) * X.std(axis=1) * np.sqrt(np.mean((1 - t**2) ** 2)) / t.std()
    assert_allclose(nn.importance(chain([W], [[1]]), X, t, "sensitivity"), expected, rtol=1e-6)


def test_the_example_of_olden_and_jackson():
    # Ecological Modelling 154 (2002), box 1, quoted from memory. It rounds at each step.
    net = chain([[-2.61, 0.13, -0.69], [-1.23, -0.91, -2.09]], [[1.11, 0.39]])
    assert_allclose(nn.importance(net, method="garson"), [0.525, 0.125, 0.35], atol=0.003)
    products = [-2.90 - 0.48, 0.14 - 0.35, -0.77 - 0.82]
    assert_allclose(nn.importance(net, method="olden"), products, atol=0.01)


def test_the_example_of_goh():
    # Artificial Intelligence in Engineering 9 (1995), appendix, quoted from memory.
    hidden = [
        [-1.67624, 3.29022, 1.32466],
        [-0.51874, -0.22921, -0.25526],
        [-4.01764, 2.12486, -0.08168],
        [-1.75691, -1.44702, 0.58286],
    ]
    net = chain(hidden, [[4.57857, -0.48815, -5.73901, -2.65221]])
    assert_allclose(nn.importance(net, method="garson"), [0.473, 0.369, 0.158], atol=5e-4)


@pytest.fixture(scope="module")
def study():
    """A constant input is dropped by processing, and the noise has the largest numbers."""
    [a, b, noise, error] = np.random.default_rng(3).uniform(-1, 1, (4, 300))
    x = pd.DataFrame({"fixed": 7.0, "a": a / 1000, "noise": 1000 * noise, "b": 50 + b})
    t = np.tanh(2 * a) - 0.5 * np.tanh(b) + 0.02 * error
    nn.rng(0)
    return nn.train(quiet(nn.fitnet(2)), x.T, t), x, t


@pytest.mark.parametrize("method", METHODS)
def test_noise_ranks_last_whatever_its_units_and_a_dropped_input_is_zero(study, method):
    found = nn.importance(*study, method)
    assert list(found.index) == ["fixed", "a", "noise", "b"]
    assert list(found.abs().sort_values().index[:2]) == ["fixed", "noise"]
    assert found["fixed"] == pytest.approx(0, abs=1e-9)
    assert found["a"] > 0 and (found["b"] < 0) == (method == "olden")


def test_shuffles_repeat_and_touch_neither_the_streams_nor_the_data():
    net, x = chain([W]), X[:, :50].copy()
    nn.rng(5)
    first = nn.importance(net, x, W @ x)
    drawn = nn.rand()
    nn.rng(5)
    assert nn.rand() == drawn
    assert_array_equal(nn.importance(net, x, W @ x), first)
    assert not nn.importance(net, x, W @ x, seed=1).equals(first)
    assert_array_equal(x, X[:, :50])


def test_an_output_is_chosen_by_name_or_number_and_unknown_samples_are_left_out():
    weights = np.array([[1, 0, 0], [0, 0, -5]])
    net, x = chain(weights), X.copy()
    t = pd.DataFrame((weights @ X).T, columns=["u", "v"])
    x[0, 0], t.loc[1, "v"] = np.nan, np.nan
    assert_allclose(nn.importance(net, x, t, "sensitivity"), [0.5, 0, 0.5])
    assert_allclose(nn.importance(net, x, t, "sensitivity", output="v"), [0, 0, 1])
    assert_allclose(nn.importance(net, method="olden", output=2), [0, 0, -5])


def with_pca():
    net = nn.fitnet(2)
    net.inputs[1].processFcns = ["processpca"]
    return nn.configure(net, X[:, :9], W @ X[:, :9])


@pytest.mark.parametrize(
    ("make", "method", "message"),
    [
        (lambda: chain([W]), "garson", "'garson' needs one hidden layer, not 0"),
        (lambda: chain([W], [[1]], [[1]]), "garson", "one hidden layer, not 2"),
        (lambda: chain([0 * W], [[1]]), "garson", "Train the network"),
        (lambda: chain([W, W]), "olden", "output=1"),
        (lambda: chain([W], [[1]], transfer="radbas"), "olden", "'olden' does not suit radbas"),
        (lambda: chain([W], [[1]], transfer="hardlim"), "sensitivity", "does not suit hardlim"),
        (lambda: nn.newcf([[0, 1]] * 3, [2, 1]), "olden", "'olden' needs layers"),
        (lambda: nn.newgrnn(X[:, :5], W @ X[:, :5]), "garson", "'garson' needs layers"),
        (with_pca, "garson", "mixes the rows"),
        (lambda: nn.newelm([[0, 1]] * 3, [2, 1]), "permutation", "no delays"),
        (lambda: chain([W]), "garsen", "Did you mean 'garson'"),
    ],
)
def test_a_method_that_does_not_fit_is_refused_by_name(make, method, message):
    with pytest.raises(ValueError, match=message):
        nn.importance(make(), X, W @ X, method)
