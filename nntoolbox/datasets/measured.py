"""Public measurements, in MATLAB's shapes. `data/CREDITS.md` says whose they are."""

from importlib import resources

import numpy as np

from nntoolbox.datasets.catalogue import loadable
from nntoolbox.datatools.coding import ind2vec
from nntoolbox.language.arrays import Matrix
from nntoolbox.language.cells import cell
from nntoolbox.language.nargout import outputs


def _read(name: str) -> tuple[Matrix, Matrix]:
    """All but the last column of a table, and the last, with the samples in columns."""
    with (resources.files(__package__) / "data" / f"{name}.csv").open(encoding="ascii") as file:
        table = np.loadtxt(file, delimiter=",", skiprows=1).T
    return table[:-1].copy(), table[-1:].copy()


@loadable("meas", "species")
def fisheriris() -> tuple[Matrix, cell]:
    """The irises as Fisher printed them, one to a row, and the name of each one's species."""
    x, classes = _read("iris")
    names = {1: "setosa", 2: "versicolor", 3: "virginica"}
    return x.T.copy(), cell(*([names[int(k)]] for k in classes[0]))


@outputs("x", "t")
@loadable("irisInputs", "irisTargets")
def iris_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """Four measurements of 150 irises, and which of three species each is (Fisher, 1936).

    Examples
    --------
    >>> [x, t] = iris_dataset()
    >>> x.shape, t.shape
    ((4, 150), (3, 150))
    """
    x, classes = _read("iris")
    x[:, [34, 37]] = [[4.9], [3.1], [1.5], [0.1]]  # MATLAB has UCI's copy, with its two slips.
    return x, ind2vec(classes)


@outputs("x", "t")
@loadable("wineInputs", "wineTargets")
def wine_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """Thirteen chemical measurements of 178 wines, and which of three cultivars each is.

    Examples
    --------
    >>> [x, t] = wine_dataset()
    >>> x.shape, t.shape
    ((13, 178), (3, 178))
    """
    x, classes = _read("wine")
    return x, ind2vec(classes)


@outputs("x", "t")
@loadable("cancerInputs", "cancerTargets")
def cancer_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """Nine scores of 699 breast biopsies, from 0.1 to 1, and whether each is benign or malignant.

    The 16 unknown scores are filled in with 0.35, the mean of the others in their row.

    Examples
    --------
    >>> [x, t] = cancer_dataset()
    >>> x.shape, t.shape
    ((9, 699), (2, 699))
    """
    x, classes = _read("cancer")
    return np.nan_to_num(x / 10, nan=0.35), ind2vec(classes)


@outputs("x", "t")
@loadable("crabInputs", "crabTargets")
def crab_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """The colour and five measurements of 200 crabs, and whether each is female or male.

    The crabs are in the order of their source, which need not be MATLAB's.

    Examples
    --------
    >>> [x, t] = crab_dataset()
    >>> x.shape, t.shape
    ((6, 200), (2, 200))
    """
    x, classes = _read("crab")
    return x, ind2vec(classes)


@outputs("x", "t")
@loadable("glassInputs", "glassTargets")
def glass_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """The refractive index and eight oxides of 214 glasses, and whether each is from a window.

    Examples
    --------
    >>> [x, t] = glass_dataset()
    >>> x.shape, t.shape
    ((9, 214), (2, 214))
    """
    x, kinds = _read("glass")
    return x, ind2vec(np.where(kinds <= 4, 1, 2))


@outputs("x", "t")
@loadable("abaloneInputs", "abaloneTargets")
def abalone_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """The sex (1 male, 2 female, 3 infant) and seven measurements of 4177 abalone, and their rings.

    Examples
    --------
    >>> [x, t] = abalone_dataset()
    >>> x.shape, t.shape
    ((8, 4177), (1, 4177))
    """
    return _read("abalone")


@outputs("x", "t")
@loadable("houseInputs", "houseTargets")
def house_dataset(*, nargout: int = 1) -> tuple[Matrix, Matrix]:
    """Thirteen figures for 506 districts of Boston in 1970, and the median value of their homes.

    Row 12 is a function of the share of Black residents, which its authors assumed to move prices.

    Examples
    --------
    >>> [x, t] = house_dataset()
    >>> x.shape, t.shape
    ((13, 506), (1, 506))
    """
    return _read("house")
