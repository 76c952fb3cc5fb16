"""The data sets, against what their sources publish of them."""

import warnings
from importlib import resources

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox.datasets import toys
from nntoolbox.datasets.catalogue import CATALOGUE
from nntoolbox.language.messages import ToolboxWarning


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("iris", [50, 50, 50]),
        ("wine", [59, 71, 48]),
        ("cancer", [458, 241]),
        ("crab", [100, 100]),
        ("glass", [163, 51]),
    ],
)
def test_the_classes_have_their_published_sizes(name, counts):
    data = nn.load(f"{name}_dataset")
    assert data[f"{name}Targets"].sum(axis=1).tolist() == counts
    assert np.isfinite(data[f"{name}Inputs"]).all()


def test_published_means():
    fisher = nn.load("fisheriris.mat")
    assert_allclose(fisher.meas[:50].mean(axis=0), [5.006, 3.428, 1.462, 0.246])
    assert (fisher.species.shape, fisher.species[51]) == ((150, 1), "versicolor")
    assert_allclose(nn.iris_dataset()[:, :50].mean(axis=1), [5.006, 3.418, 1.464, 0.244])
    assert_allclose(nn.load("abalone_dataset").abaloneTargets.mean(), 9.934, atol=5e-4)
    assert_allclose(nn.load("house_dataset").houseTargets.mean(), 22.53, atol=5e-3)


def test_a_file_of_the_users_comes_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert list(nn.load("iris_dataset", "*Targets")) == ["irisTargets"]
    nn.save("iris_dataset", mine=1)
    assert list(nn.load("iris_dataset")) == ["mine"]
    with pytest.raises(FileNotFoundError, match="no file"):
        nn.load("data/wine_dataset")


@pytest.mark.parametrize(
    "name", ["prprob", *(name for name in CATALOGUE if name.startswith(("simple", "maglev")))]
)
def test_a_stand_in_says_so_once_and_draws_no_random_number(name):
    toys.announce.cache_clear()
    with pytest.warns(ToolboxWarning, match=f"{name} is a stand-in"):
        first = getattr(nn, name)()
    with warnings.catch_warnings(action="error"):
        second = getattr(nn, name)()
    assert_array_equal(nn.nncell2mat(first), nn.nncell2mat(second))
    assert nn.numfinite(first) == nn.nncell2mat(first).size
    assert nn.rand() == np.random.RandomState(5489).rand()


def test_the_letters_differ():
    assert np.unique(nn.prprob(), axis=1).shape == (35, 26)


def test_a_set_that_we_lack_names_its_source():
    with pytest.raises(FileNotFoundError, match="UCI"):
        nn.load("thyroid_dataset")
    with pytest.raises(NotImplementedError, match="StatLib"):
        nn.bodyfat_dataset()


def test_the_files_are_small_and_credited():
    folder = resources.files("nntoolbox.datasets") / "data"
    assert sum(len(file.read_bytes()) for file in folder.iterdir()) < 500_000
    credits = (folder / "CREDITS.md").read_text(encoding="utf-8")
    assert all(f.name in credits for f in folder.iterdir() if f.name.endswith(".csv"))


def test_simplefit_keeps_the_curve_that_scripts_have_been_given():
    [x, t] = nn.simplefit_dataset()
    curve = np.sin(1.2 * x) + 0.8 * np.sin(0.5 * x + 0.4)
    assert_allclose(np.corrcoef(curve, t), 1)
    assert_allclose(nn.minmax(np.vstack([x, t])), [[0, 10], [0, 10]], atol=1e-12)
