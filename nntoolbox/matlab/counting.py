"""Whole numbers, bits, tallies, and the random draws that scripts take from other toolboxes."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.language.arrays import as_count
from nntoolbox.language.indexing import Array, positions
from nntoolbox.language.random import rand, randn
from nntoolbox.matlab.operators import minus, pairwise, plus, times
from nntoolbox.matlab.registry import builtin
from nntoolbox.matlab.shapes import shape_from
from nntoolbox.matlab.strings import dec2bin
from nntoolbox.matlab.values import Function, aligned, choice, doubles, flat, require_room


def _on_whole_numbers(name: str, about: str, function: Function) -> None:
    def apply(a: Array, b: Array) -> Array:
        if not all(((x % 1 == 0) & (np.abs(x) <= 2**53)).all() for x in (a, b)):
            raise ValueError(f"{name} needs whole numbers.")
        return function(a.astype(np.int64), b.astype(np.int64)).astype(float)

    pairwise(name, about, None, apply)


_on_whole_numbers("gcd", "The greatest common divisor.", np.gcd)
_on_whole_numbers("lcm", "The least common multiple.", np.lcm)
_on_whole_numbers("bitand", "The bits that both have.", np.bitwise_and)
_on_whole_numbers("bitor", "The bits that either has.", np.bitwise_or)
_on_whole_numbers("bitxor", "The bits that only one has.", np.bitwise_xor)
_on_whole_numbers("bitget", "Bit `b` of `a`, counting from 1.", lambda a, b: (a >> (b - 1)) & 1)


@builtin
def nchoosek(items: Any, count: Any) -> Any:
    """The number of ways to choose, or for a vector every choice, one in each row."""
    k = as_count(count, "The number to choose")
    if flat(items).size == 1:
        return float(math.comb(as_count(items, "The number to choose from"), k))
    require_room([math.comb(flat(items).size, k), 4 * k])
    return np.array(list(itertools.combinations(flat(items), k))).reshape(-1, k)


@builtin
def histc(values: Any, edges: Any) -> Array:
    """How many of a vector lie from each edge up to the next; last, how many equal the last."""
    data, bounds = doubles(values), flat(edges)
    if 1 not in data.shape:
        return np.column_stack([flat(histc(column, bounds)) for column in data.T])
    inside = data[(data >= bounds[0]) & (data <= bounds[-1])]
    counts = np.bincount(np.searchsorted(bounds, inside, "right") - 1, minlength=bounds.size)
    return counts[:, None] if len(data) > 1 else counts


@builtin(calls_back=True)
def accumarray(subscripts: Any, values: Any, shape: Any = None) -> Array:
    """Add up the values that have the same row of subscripts."""
    places = positions(doubles(subscripts), 0)
    places = places if places.shape[1] > 1 else np.column_stack([places, np.zeros_like(places)])
    total = np.zeros(shape_from([places.max(0) + 1 if shape is None else shape]))
    np.add.at(total, tuple(places.T), flat(values))
    return total


@builtin
def confusionmat(actual: Any, predicted: Any, *, nargout: int = 1) -> Any:
    """How often each class (row) was taken for each class (column), and the classes."""
    pairs = np.column_stack([flat(actual), flat(predicted)])
    pairs = pairs[~np.isnan(pairs).any(1)]
    classes, codes = np.unique(pairs, return_inverse=True)
    return accumarray(codes.reshape(-1, 2) + 1, 1, [classes.size] * 2), classes[:, None]


@builtin
def sparse(rows: Any, columns: Any = None, values: Any = None, *shape: Any) -> Any:
    """A full matrix with the elements of MATLAB's sparse one."""
    if values is None:
        return doubles(rows) if columns is None else np.zeros(shape_from([rows, columns]))
    places = np.column_stack(np.broadcast_arrays(flat(rows), flat(columns)))
    return accumarray(places, values, shape_from(shape) if shape else None)


def _shape_of_draw(a: Any, b: Any, sizes: tuple[Any, ...]) -> tuple[int, ...]:
    if sizes:
        return shape_from(sizes)
    return np.broadcast_shapes(*(array.shape for array in aligned(doubles(a), doubles(b))))


@builtin(acts=True)
def normrnd(mean: Any, deviation: Any, *sizes: Any) -> Any:
    """Normal random numbers, scaled from `randn`."""
    return plus(times(randn(_shape_of_draw(mean, deviation, sizes)), deviation), mean)


@builtin(acts=True)
def unifrnd(low: Any, high: Any, *sizes: Any) -> Any:
    """Uniform random numbers, scaled from `rand`."""
    return plus(low, times(minus(high, low), rand(_shape_of_draw(low, high, sizes))))


@builtin(acts=True)
def unidrnd(largest: Any, *sizes: Any) -> Array:
    """Whole random numbers from 1 to `largest`, scaled from `rand`."""
    return np.ceil(doubles(unifrnd(0, largest, *sizes)))


@builtin(acts=True)
def randint(rows: Any = 1, columns: Any = None, limits: Any = 2) -> Array:
    """Whole random numbers between two limits, or from 0 up to one less than a single limit."""
    low, high = (
        np.sort(flat(limits))
        if flat(limits).size == 2
        else (0, as_count(limits, "The range", 1) - 1)
    )
    return np.floor(doubles(unifrnd(low, high + 1, rows, rows if columns is None else columns)))


@builtin
def de2bi(values: Any, width: Any = None, order: Any = "right-msb") -> Array:
    """The bits of each whole number in a row, the lowest first unless ``'left-msb'``."""
    width, order = (None, width) if isinstance(width, str) else (width, order)
    bits = doubles(dec2bin(values, 1 if width is None else width)) - ord("0")
    return bits if choice("de2bi", order, "left-msb", "right-msb") == "left-msb" else bits[:, ::-1]


@builtin
def bi2de(bits: Any, order: Any = "right-msb") -> Array:
    """The number that each row of bits stands for; see `de2bi`."""
    step = -1 if choice("bi2de", order, "left-msb", "right-msb") == "left-msb" else 1
    return doubles(bits)[:, ::step] @ 2.0 ** np.arange(doubles(bits).shape[1])[:, None]


@builtin
def perms(items: Any) -> Array:
    """Every order of a vector, one in each row, starting with its reverse."""
    require_room([math.factorial(min(flat(items).size, 20)), 4 * flat(items).size])
    return np.array(list(itertools.permutations(flat(items)[::-1])))


@builtin
def magic(order: Any) -> Array:
    """A square whose rows, columns and diagonals all have one sum."""
    n, _ = shape_from([order])
    i, j = np.indices((n, n)) + 1
    if n % 2:
        return n * ((i + j - (n + 3) // 2) % n) + (i + 2 * j - 2) % n + 1
    if n % 4 == 0:
        counted = n * (i - 1) + j
        return np.where(i % 4 // 2 == j % 4 // 2, n * n + 1 - counted, counted)
    # Strachey's method: four odd squares, with some columns swapped between top and bottom.
    half, k = n // 2, n // 4
    square = np.tile(magic(half), (2, 2)) + np.kron(
        [[0, 2], [3, 1]], np.full((half, half), half**2)
    )
    swapped = np.where((i - 1) % half == k, (j > 1) & (j <= k + 1), j <= k) | (j > n - k + 1)
    return np.where(swapped, np.roll(square, half, 0), square)
