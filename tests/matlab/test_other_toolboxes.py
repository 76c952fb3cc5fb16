"""Functions that Octave alone lacks, against values worked on paper."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from nntoolbox import matlab as m
from nntoolbox import rand, randn, rng

QUARTERS = np.pi * np.array([0, 0.5, 1.25, 1.5])


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("confusionmat", ([1, 1, 5, 5], [1, 5, 5, 5]), [[1, 1], [0, 2]]),
        ("de2bi", ([1, 6],), [[1, 0, 0], [0, 1, 1]]),
        ("de2bi", (1, 2, "left-msb"), [[0, 1]]),
        ("bi2de", ([[1, 0, 0], [0, 1, 1]],), [[1], [6]]),
        ("mean2", ([[1, 2], [3, 6]],), 3),
        ("corr2", ([[1, 2], [3, 4]], [[8, 6], [4, 2]]), -1),
        ("rms", ([1, 7],), 5),
        ("nanmean", ([1, np.nan, 3],), 2),
        ("nansum", ([1, np.nan, 3],), 4),
        ("normalize", ([1, 2, 3],), [[-1, 0, 1]]),
        ("normalize", ([2, 3, 6], "range"), [[0, 0.25, 1]]),
        ("mean", ([1, np.nan, 3], "omitnan"), 2),
        ("nanmax", ([1, np.nan, 3],), 3),
        ("regress", ([[1], [3], [np.nan], [7]], [[1, 0], [1, 1], [1, 2], [1, 3]]), [[1], [2]]),
        ("contains", (m.cell(["trainlm", "learnp"]), "in"), [[True, False]]),
        ("imresize", ([[1, 2]], 2, "nearest"), [[1, 1, 2, 2]] * 2),
        ("imresize", ([[0, 4]], [1, 4], "bilinear"), [[0, 1, 3, 4]]),
        ("roundn", (1.256, -2), 1.26),
        ("griddata", ([0, 2, 0], [0, 0, 2], [1, 3, 7], [0.5, 2], 0.5), [[3, np.nan]]),
        ("round", (1.256, 2), 1.26),
        ("square", (QUARTERS,), [[1, 1, -1, -1]]),
        ("sawtooth", (QUARTERS,), [[-1, -0.5, 0.25, 0.5]]),
        # Cubic convolution is exact for a quadratic: here x^2 + y at (1.5, 2.5).
        (
            "interp2",
            ([1, 2, 3], [1, 2, 3], np.add.outer([1, 2, 3], [1, 4, 9]), 1.5, 2.5, "cubic"),
            4.75,
        ),
    ],
)
def test_value(name, arguments, expected):
    assert_allclose(getattr(m, name)(*arguments), expected, atol=1e-14)


@pytest.mark.parametrize("shape", [(12, 10), (45, 70)])
def test_imresize_agrees_with_pillow_away_from_the_edges(shape):
    pixels = rand(30, 40)
    theirs = Image.fromarray(pixels.astype("f")).resize(shape[::-1], Image.Resampling.BICUBIC)
    inside = np.s_[3:-3, 3:-3]
    assert_allclose(m.imresize(pixels, shape)[inside], np.array(theirs)[inside], atol=1e-6)


def test_draws_are_scaled_from_the_toolbox_s_streams():
    drawn = [
        m.normrnd(1, 2, 1, 3),
        m.unifrnd(1, 3, 1, 3),
        m.unidrnd(6, 1, 3),
        m.randint(1, 3, [2, 4]),
    ]
    rng("default")
    scaled = [1 + 2 * randn(1, 3), 1 + 2 * rand(1, 3), np.ceil(6 * rand(1, 3))]
    assert_allclose(drawn, [*scaled, 2 + np.floor(3 * rand(1, 3))])


def test_readmatrix_skips_the_headings(tmp_path):
    (tmp_path / "a.csv").write_text("x,kind\n1,a\n2,b\n")
    assert_allclose(m.readmatrix(str(tmp_path / "a.csv")), [[1, np.nan], [2, np.nan]])
