"""The timed problems. Hidden layers are tanh, the output is linear, samples are columns."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

SHAPES = {
    "W1": ([1, 10, 1], 41),
    "W2": ([8, 20, 1], 2_000),
    "W3a": ([21, 15, 15, 3], 7_200),
    "W3b": ([64, 30, 10], 1_800),
    "W4": ([10, 50, 1], 100_000),
    "W5": ([2, 3, 3, 1], 1_000_000),
    "W6": ([10, 50, 1], 1_000_000),
    "S1": ([4, 8, 1], 150),
    "S2": ([4, 12, 2], 300),
    "S3": ([5, 14, 1], 700),
    "S4": ([17, 33, 3], 9_000),
}
# The rows of input, and the layer whose last two outputs the 10 hidden neurons read.
RECURRENT = {"narx": (2, 1), "layrec": (1, 0)}
STEPS = 2_000

# A contender is given a workload and a count of epochs or calls, and sets itself up untimed. It
# returns the job to time, which returns how many it did and a way to get the error it ended at.
Job = Callable[[], tuple[int, Callable[[], float] | None]]


@dataclass(eq=False)
class Workload:
    """Data, and starting weights with the bias as the last column of each layer."""

    X: np.ndarray
    T: np.ndarray
    layers: list[np.ndarray]
    fed_back: int | None = None

    @property
    def sizes(self):
        return [len(self.X), *map(len, self.layers)]

    @property
    def rows(self):
        """Inputs and targets with samples in rows, as the peers want them."""
        return self.X.T.copy(), self.T.T.copy()


def workload(name):
    r = np.random.default_rng(0)
    if name == "perceptron":
        X = r.uniform(-1, 1, (200, 1000))
        T = r.normal(size=(1, 200)) @ X > 0
        T[:, ::20] ^= True  # So that learning never stops.
        return Workload(X, 1.0 * T, [np.zeros((1, 201))])

    if name in RECURRENT:
        rows, fed_back = RECURRENT[name]
        u, t = r.uniform(-1, 1, STEPS), np.zeros(STEPS)
        for k in range(2, STEPS):
            t[k] = 0.6 * np.sin(t[k - 1]) - 0.3 * t[k - 2] + 0.5 * u[k - 1] + 0.2 * u[k - 2] ** 2
        X = np.array([np.r_[np.zeros(d), u[:-d]] for d in range(1, rows + 1)])
        reads = rows + 2 * (10, 1)[fed_back] + 1
        layers = [r.uniform(-0.3, 0.3, shape) for shape in [(10, reads), (1, 11)]]
        return Workload(X, (t + 0.05 * r.normal(size=STEPS))[None], layers, fed_back)

    sizes, count = SHAPES[name]
    if name == "W1":
        X = np.linspace(-1, 1, count)[None]
        T = np.sin(2 * np.pi * X)
    else:
        X = r.uniform(-1, 1, (sizes[0], count))
        A = r.normal(size=(sizes[-1], sizes[0])) * 2 / np.sqrt(sizes[0])
        T = np.sin(A @ X) + 0.05 * r.normal(size=(sizes[-1], count))
    layers = [
        r.uniform(-1, 1, (o, i + 1)) * np.sqrt(3 / (i + 1)) for i, o in itertools.pairwise(sizes)
    ]
    if name == "W1":
        layers[0] = np.column_stack([7 * np.sign(layers[0][:, 0]), np.linspace(-7, 7, 10)])
    return Workload(X, T, layers)


def repeated(call, count):
    """The job of making one call `count` times."""

    def job():
        for _ in range(count):
            call()
        return count, None

    return job
