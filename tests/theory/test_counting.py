import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from nntoolbox.theory import cover_count, entropy, information_gain, max_margin, vc_bound


def test_cover_counts():
    assert [cover_count(3, 2), cover_count(4, 3), cover_count(20, 5)] == [6, 14, 10072]
    assert_allclose([cover_count(m, 20) / 2**m for m in (30, 50)], [0.9693, 0.0762], atol=1e-4)
    rate = np.log(2) * (30_000 - cover_count(30_000, 10_000).bit_length()) / 10_000
    assert rate == pytest.approx(0.1699, abs=1e-3)


@given(st.integers(1, 500))
def test_all_labellings_are_separable_up_to_n_points_and_exactly_half_at_2n(n):
    assert cover_count(n, n) == cover_count(n, 10**12) == 2**n
    assert 2 * cover_count(2 * n, n) == 4**n


def test_cover_counts_the_labellings_that_max_margin_separates():
    P = np.random.default_rng(0).standard_normal((3, 8))
    planes = [max_margin(P, T) for T in itertools.product([-1, 1], repeat=8)]
    assert sum(plane is not None for plane in planes) == cover_count(8, 3) == 58


def test_vc_bound():
    assert_allclose(vc_bound(1000, [10, 50]), [0.2595, 0.4887], atol=1e-4)
    assert vc_bound(10, 1e6) == vc_bound(10, 20) > 1


def test_entropy():
    assert_allclose(entropy([0, 1 / 6, 0.5, 1]), [-np.inf, -np.log(2), 0, -np.inf])
    a_quarter_wrong = np.log(4) - 0.75 * np.log(3)
    assert_allclose(entropy([0, 1 / 3, 0.5, 1], "ising"), [0, a_quarter_wrong, np.log(2), 0])


def test_information_gain():
    gains = information_gain([0.5, 0.3384, 0.2403, 0.1180, 0])
    assert_allclose(gains, [np.log(2), 0.507, 0.372, 0.187, 0], atol=1e-3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cover_count(2.5, 2), "whole number"),
        (lambda: cover_count(1e9, 1e9), "m must be from 1 to 100000"),
        (lambda: vc_bound(0, 3), "m must be from 1"),
        (lambda: vc_bound([10, 20], [1, 2, 3]), "one shape"),
        (lambda: vc_bound(10, 3, 95), "probability"),
        (lambda: entropy(30), "eps must be from 0 to 1"),
        (lambda: entropy(0.3, "binary"), "'spherical' or 'ising'"),
        (lambda: information_gain(0.7), "from 0 to 0.5"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
