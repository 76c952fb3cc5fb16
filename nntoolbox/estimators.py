"""Feed-forward networks as scikit-learn estimators. Here, samples are in **rows**."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("The estimators need scikit-learn: pip install scikit-learn") from error

from nntoolbox.comparison.entries import set_quietly
from nntoolbox.comparison.starts import draw_start, own_streams
from nntoolbox.factories.feedforward import fitnet, patternnet
from nntoolbox.functions.shipping import packed, unpack
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.language.arrays import Matrix, as_number
from nntoolbox.language.structs import struct
from nntoolbox.model.configure import sized
from nntoolbox.model.internal import layers_of, processed
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.training.train import train

__all__ = ["NetClassifier", "NetRegressor"]


class _NetEstimator(BaseEstimator):
    def __init__(
        self,
        hidden_layer_sizes: Any = 10,
        trainFcn: str = "trainlm",
        *,
        transferFcn: str = "tansig",
        epochs: int = 1000,
        validation_fraction: float = 0.15,
        trainParam: Mapping[str, Any] | None = None,
        random_state: Any = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.trainFcn = trainFcn
        self.transferFcn = transferFcn
        self.epochs = epochs
        self.validation_fraction = validation_fraction
        self.trainParam = trainParam
        self.random_state = random_state

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_functions": packed([self.trainFcn, self.transferFcn])}

    def __setstate__(self, state: dict[str, Any]) -> None:
        unpack(state.pop("_functions", b""))
        super().__setstate__(state)

    def _train(self, net: Network, p: Matrix, t: Matrix) -> None:
        share = as_number(self.validation_fraction, "validation_fraction")
        if not 0 <= share < 1:
            raise ValueError(f"validation_fraction must be at least 0 and below 1, not {share:g}.")
        if not isinstance(self.trainParam, Mapping | struct | None):
            raise TypeError("trainParam must be a dict, such as {'goal': 0.01}.")

        net.era = "late"  # Whatever release() says, so that the parameters alone decide the fit.
        net.trainFcn, net.divideFcn = self.trainFcn, "dividerand"
        if TRAINERS[net.trainFcn].family.endswith("rule"):
            raise ValueError(f"{net.trainFcn} needs learning rules. Use 'trainlm' or 'trainscg'.")
        if "mu" in net.trainParam:  # Levenberg-Marquardt can only minimise squares.
            net.performFcn = "mse"
        net.divideParam = struct(trainRatio=1 - share, valRatio=share, testRatio=0)
        net.trainParam.epochs = self.epochs
        set_quietly(net, self.trainParam or {})
        for layer in layers_of(net)[:-1]:
            layer.transferFcn = self.transferFcn
        net.input.processFcns = _scaling(p)

        net = sized(net, p, t)
        samples = Samples(net, p)
        with own_streams(check_random_state(self.random_state).randint(2**31 - 1)):
            net = draw_start(net, samples, samples.targets(t))
        self.net_, self.tr_ = train(net, p, t, nargout=2)
        self.n_iter_, self.loss_curve_ = self.tr_.num_epochs, self.tr_.perf[1:]

    def _outputs(self, X: Any) -> Matrix:
        check_is_fitted(self, "net_")
        return self.net_(validate_data(self, X, reset=False, dtype=np.float64).T, nargout=1).T


class NetRegressor(RegressorMixin, _NetEstimator):
    """`fitnet` as a scikit-learn regressor. It scales the features and the targets itself.

    Parameters
    ----------
    hidden_layer_sizes : int or sequence of int
        The neurons in each hidden layer.
    trainFcn : str
        The algorithm: 'trainlm', 'trainbr', 'trainscg' or any other that follows the gradient.
    transferFcn : str
        The transfer function of the hidden layers.
    epochs : int
        The most epochs.
    validation_fraction : float
        The share of the samples that is held back to stop training early. 'trainbr' needs none,
        and trains on them all.
    trainParam : dict, optional
        Other fields of ``net.trainParam``, such as `goal` or `max_fail`.
    random_state : int or numpy.random.RandomState, optional
        Decides the starting weights and the validation samples.

    Attributes
    ----------
    net_ : Network
        The trained network, which takes samples in columns.
    tr_ : struct
        The training record. Its errors, and `goal`, are for targets scaled to [-1, 1].
    n_iter_, loss_curve_
        The number of epochs, and the training error after each.

    Examples
    --------
    >>> from nntoolbox.estimators import NetRegressor
    >>> X = np.linspace(0, 10, 50)[:, None]
    >>> NetRegressor(random_state=0).fit(X, X[:, 0] ** 2).predict([[3]]).round(1)
    array([9.])
    """

    def fit(self, X: Any, y: Any) -> Self:
        """Train a new network on the rows of `X`. `y` may have several columns."""
        X, y = validate_data(self, X, y, dtype=np.float64, multi_output=True, y_numeric=True)
        self._flat = y.ndim == 1
        net, t = fitnet(self.hidden_layer_sizes), np.atleast_2d(y.T).astype(float)
        # fitnet measures errors in the targets' units, in which mu and min_grad may be far off.
        net.output.processFcns = []
        self._train(net, X.T, _scale_output(fitnet([]), t))
        _scale_output(self.net_, t)
        return self

    def predict(self, X: Any) -> Matrix:
        """The outputs for the rows of `X`, with as many dimensions as `y` had."""
        y = self._outputs(X)
        return y[:, 0] if self._flat else y

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


class NetClassifier(ClassifierMixin, _NetEstimator):
    """`patternnet` as a scikit-learn classifier, with one softmax output for each class.

    It has the parameters and attributes of `NetRegressor`, and `classes_`. The default algorithm
    is 'trainscg'. 'trainlm' and 'trainbr' minimise the squared error, and the others the
    cross-entropy.

    Examples
    --------
    >>> from nntoolbox.estimators import NetClassifier
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["same", "differ", "differ", "same"]
    >>> NetClassifier(validation_fraction=0, random_state=0).fit(X, y).predict([[1, 0]])
    array(['differ'], dtype='<U6')
    """

    def __init__(
        self,
        hidden_layer_sizes: Any = 10,
        trainFcn: str = "trainscg",
        *,
        transferFcn: str = "tansig",
        epochs: int = 1000,
        validation_fraction: float = 0.15,
        trainParam: Mapping[str, Any] | None = None,
        random_state: Any = None,
    ) -> None:
        super().__init__(
            hidden_layer_sizes,
            trainFcn,
            transferFcn=transferFcn,
            epochs=epochs,
            validation_fraction=validation_fraction,
            trainParam=trainParam,
            random_state=random_state,
        )

    def fit(self, X: Any, y: Any) -> Self:
        """Train a new network on the rows of `X`, whose classes are `y`."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        classes, numbers = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError("y has only one class, so there is nothing to tell apart.")
        t = np.equal.outer(np.arange(len(classes)), numbers).astype(float)
        self._train(patternnet(self.hidden_layer_sizes), X.T, t)
        self.classes_ = classes
        return self

    def predict_proba(self, X: Any) -> Matrix:
        """The probability of each of `classes_`, for each row of `X`."""
        return self._outputs(X)

    def predict(self, X: Any) -> Any:
        """The likeliest class for each row of `X`."""
        likeliest = self._outputs(X).argmax(axis=1)
        return self.classes_[likeliest]


def _scale_output(net: Network, t: Matrix) -> Matrix:
    """Make `net` give its outputs in the units of `t`, and return `t` as its last layer sees it."""
    net.output.processFcns = _scaling(t)
    net.output.exampleOutput = t
    return processed(net.output, t)


def _scaling(data: Matrix) -> list[str]:
    """Constant rows are removed, unless that would leave none."""
    return ["removeconstantrows", "mapminmax"] if np.ptp(data, axis=1).any() else ["mapminmax"]
