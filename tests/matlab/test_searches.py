"""Searches and integrators, on problems whose answers are known."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import matlab as m
from nntoolbox import rng
from nntoolbox.matlab.conversions import UnsupportedError


def bowl(x):
    return float(((np.ravel(x) - [1, 20]) ** 2).sum())


def rosenbrock(x):
    assert x.shape == (2, 1)
    return 100 * (x[1, 0] - x[0, 0] ** 2) ** 2 + (1 - x[0, 0]) ** 2


@pytest.mark.parametrize("search", [m.fminsearch, m.fminunc, m.fmincon])
def test_a_local_search_keeps_the_shape_of_its_start(search):
    x, value, flag = search(rosenbrock, [[-1.2], [1]], nargout=3)
    assert_allclose(x, [[1], [1]], atol=1e-4)
    assert value < 1e-8 and flag > 0


def test_an_option_counts_under_its_old_and_its_new_name():
    for options in m.optimset("maxiter", 3), m.optimoptions("fminunc", "MaxIterations", 3):
        *_, flag, output = m.fminunc(rosenbrock, [[-1.2], [1]], options, nargout=4)
        assert (flag, output.iterations) == (0, 3)


def test_fmincon_keeps_to_each_kind_of_constraint():
    def circle(x, *, nargout=1):
        return np.empty((0, 0)), (x**2).sum() - 401 / 4

    assert_allclose(m.fmincon(bowl, [0, 0], [1, 1], 1), [[-9, 10]], atol=1e-5)
    assert_allclose(m.fmincon(bowl, [0, 0], [], [], [1, -1], 0, [], [9, 30]), [[9, 9]], atol=1e-5)
    assert_allclose(m.fmincon(bowl, [1, 1], *[[]] * 6, circle), [[0.5, 10]], atol=1e-5)
    assert m.fmincon(bowl, [0, 0], [1, 1], -1, [], [], [0, 0], nargout=3)[2] == -2


def test_fminbnd_and_lsqnonlin():
    assert m.fminbnd("cos", 0, 5) == pytest.approx(np.pi, abs=1e-4)
    x, squares = m.lsqnonlin(lambda x: np.array([x - 1, x - 3]), 0, nargout=2)
    assert (x, squares) == pytest.approx((2, 2))


@pytest.mark.parametrize("search", [m.ga, m.particleswarm])
def test_a_population_leaves_its_first_range_and_repeats_with_the_seed(search):
    first, second = search(bowl, 2), search(bowl, 2)
    assert_allclose(first, [[1, 20]], atol=1e-3)
    rng("default")
    assert_array_equal(search(bowl, 2), first)
    assert (first != second).any()


def test_ga_keeps_to_bounds_inequalities_and_whole_numbers():
    x = m.ga(bowl, 2, [0, 1], 7.5, [], [], [2.5, 0], [9, 30], [], 2)
    assert_allclose(x, [[2.5, 7]], atol=1e-2)


def test_ga_spends_only_the_generations_that_it_is_given():
    options = m.gaoptimset("PopulationSize", 8, "Generations", 3, "InitialPopulation", [1, 20])
    _, value, flag, output, population = m.ga(bowl, 2, options, nargout=5)
    assert (flag, output.funccount, population.shape) == (0, 8 * 4, (8, 2))
    assert value < 1e-12


def test_an_option_that_would_change_the_result_is_refused():
    with pytest.raises(UnsupportedError, match="OutputFcn"):
        m.fminsearch(bowl, [0, 0], m.optimset("OutputFcn", bowl))


@pytest.mark.parametrize("times", [[0, 3], [0, 1, 2.5, 3]])
def test_ode45_follows_an_oscillator(times):
    t, y = m.ode45(lambda t, y: [[0, 1], [-1, 0]] @ y, times, [0, 1], nargout=2)
    assert set(times) <= set(t.flat) and (len(t) > 40 or len(t) == len(times) > 2)
    assert_allclose(y, np.hstack([np.sin(t), np.cos(t)]), atol=1e-5)


def test_integrals():
    assert m.integral(lambda x: m.exp(-x * x), -np.inf, np.inf) == pytest.approx(np.pi**0.5)
    assert m.quad("sin", 0, np.pi) == pytest.approx(2)
