"""Choose neurons one at a time, by orthogonal least squares (Chen, Cowan and Grant, 1991)."""

from collections.abc import Callable, Iterator

import numpy as np

from nntoolbox.language.arrays import Matrix, Vector

DEPENDENT = 1e-22  # A candidate with this share of its square left adds nothing but rounding.
STALE = 1e-8  # A square that has been subtracted down this far has lost half its digits.
BLOCK = 2**17  # Numbers, so that they stay in the processor's cache.
MOST_HELD = 2**26  # Numbers, which is 512 MiB.


class Candidates:
    """The outputs of a neuron at each of `count` samples, in rows, which `compute` gives.

    They are held as far as there is room. The rest are computed again each time.
    """

    def __init__(self, compute: Callable[[slice], Matrix], count: int) -> None:
        self._compute, self._count, self._height = compute, count, max(BLOCK // count, 1)
        self._held: dict[int, Matrix] = {}
        self._removed: list[Matrix] = []

    def __iter__(self) -> Iterator[Matrix]:
        return map(self._block, range(0, self._count, self._height))

    def row(self, index: int) -> Vector:
        """One of them."""
        return self._block(index - index % self._height)[index % self._height]

    def remove(self, basis: Matrix) -> None:
        """Make them orthogonal to the rows of `basis`."""
        self._removed.append(basis)
        for block in self._held.values():
            block -= block @ basis.T @ basis

    def _block(self, start: int) -> Matrix:
        if start in self._held:
            return self._held[start]
        block = self._compute(slice(start, start + self._height))
        for basis in self._removed:
            block -= block @ basis.T @ basis
        if start * self._count < MOST_HELD:
            self._held[start] = block
        return block


def best_additions(candidates: Candidates, t: Matrix) -> Iterator[tuple[int, float]]:
    """Yield the candidate that explains most of what is left of `t`, and the new error.

    Each choice costs one product of the candidates with a vector. They are made orthogonal to the
    choices only now and then, when their running squares have lost too many digits.

    As in MATLAB, the bias has no part in the choice. It does count in the error.
    """
    errors, bias = t.copy(), np.ones(t.shape[1])
    totals = np.where(t.any(axis=1), np.vecdot(t, t), 1)
    squares, overlaps = _measured(candidates, errors)
    floor = DEPENDENT * squares
    while True:
        basis, trusted, alive = np.empty((0, t.shape[1])), STALE * squares, squares > floor
        while not len(basis) or (squares >= trusted)[alive].all():
            if not alive.any():
                return
            gains = overlaps**2 / np.where(alive, squares, 1)[:, None] / totals  # For each output.
            best = int(np.where(alive, np.vecdot(gains, gains), -1).argmax())
            direction = candidates.row(best)
            for _ in range(2):  # Twice is enough to be orthogonal to rounding.
                direction = direction - basis @ direction @ basis
            direction /= np.linalg.norm(direction)
            basis = np.vstack([basis, direction])

            explained = errors @ direction
            errors -= np.outer(explained, direction)
            bias -= bias @ direction * direction
            yield best, _squares_left(errors, bias)

            shares = np.concatenate([block @ direction for block in candidates])
            squares -= shares**2
            overlaps -= np.outer(shares, explained)
            alive[best], floor[best] = False, np.inf
        candidates.remove(basis)
        squares, overlaps = _measured(candidates, errors)


def _measured(candidates: Candidates, errors: Matrix) -> tuple[Vector, Matrix]:
    """The square of each candidate, and its product with each row of errors."""
    parts = [(np.vecdot(block, block), block @ errors.T) for block in candidates]
    squares, overlaps = map(np.concatenate, zip(*parts, strict=True))
    return squares, overlaps


def _squares_left(errors: Matrix, bias: Vector) -> float:
    """The squared `errors`, once what the neurons leave of the `bias` has been fitted to them."""
    if (square := bias @ bias) > DEPENDENT * len(bias):
        errors = errors - np.outer(errors @ bias / square, bias)
    return np.sum(errors**2)
