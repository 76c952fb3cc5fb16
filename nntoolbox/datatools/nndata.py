"""Measure, cut and join data along its four dimensions.

A cell has a row for each *signal* and a column for each *time step*. Its matrices have a row for
each *element* and a column for each *sample*. A matrix alone is one signal at one time step.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.language.arrays import Matrix, as_count, as_counts, as_number, is_absent
from nntoolbox.language.blocks import Block, as_blocks, joined
from nntoolbox.language.cells import cell
from nntoolbox.language.memory import require_memory
from nntoolbox.language.nargout import outputs
from nntoolbox.language.random import rand

ELEMENTS, TIMESTEPS, SAMPLES = range(3)  # The axes of a block.
UNITS = ("element", "time step", "sample")


def _like(x: Any, blocks: Sequence[Block]) -> Any:
    return _like_any([x], blocks)


def _like_any(parts: Sequence[Any], blocks: Sequence[Block]) -> Any:
    """A matrix, if that is what all the `parts` were."""
    is_cell = len(blocks) != 1 or any(isinstance(part, cell) for part in parts)
    return cell.from_blocks(blocks) if is_cell else blocks[0][:, 0]


def _positions(ind: Any, count: int, unit: str) -> list[int]:
    if getattr(ind, "dtype", None) == np.bool_:
        ind = np.flatnonzero(ind) + 1
    numbers = as_counts(ind, "ind", 1)
    if max(numbers, default=0) > count:
        raise IndexError(f"There is no {unit} {max(numbers)}: the data have {count}.")
    return [number - 1 for number in numbers]


def _take(block: Block, axis: int, ind: Any) -> Block:
    return block.take(np.array(_positions(ind, block.shape[axis], UNITS[axis]), np.intp), axis)


def _put(block: Block, axis: int, ind: Any, values: Block) -> Block:
    places = _positions(ind, block.shape[axis], UNITS[axis])
    if values.size != 1:
        _require_alike([block, values], axis)
        if values.shape[axis] != len(places):
            raise ValueError(
                f"ind names {len(places)} {UNITS[axis]}(s), but v has {values.shape[axis]}."
            )
    result = block.copy()
    result.swapaxes(0, axis)[places] = values.swapaxes(0, axis)
    return result


def _require_alike(blocks: Sequence[Block], free: int) -> None:
    """Blocks may differ only along the `free` axis."""
    for axis, unit in enumerate(UNITS):
        if axis != free and len(counts := {block.shape[axis] for block in blocks}) > 1:
            hint = (
                " To lengthen the shorter, add 'pad'."
                if (free, axis) == (SAMPLES, TIMESTEPS)
                else ""
            )
            raise ValueError(
                f"One part has {min(counts)} {unit}(s), and another {max(counts)}.{hint}"
            )


def _join(blocks: Sequence[Block], axis: int) -> Block:
    _require_alike(blocks, axis)
    return np.concatenate(blocks, axis)


def _joined(parts: Sequence[Any], axis: int) -> list[Block]:
    """Scripts gather parts in a loop, starting from ``{}`` or ``[]``."""
    present = [part for part in parts if not is_absent(part)]
    return [_join(blocks, axis) for blocks in _signal_by_signal(present)]


def _stacked(x: Any, argument: str) -> Block:
    return _join(as_blocks(x, argument) or [np.empty((0, 0, 0))], ELEMENTS)


def _signal_by_signal(parts: Sequence[Any]) -> list[tuple[Block, ...]]:
    signals = [as_blocks(part, "Each part") for part in parts]
    if len(counts := set(map(len, signals))) > 1:
        raise ValueError(f"One part has {min(counts)} signal(s), and another {max(counts)}.")
    return list(zip(*signals, strict=True))


def nndata(N: Any = 1, Q: Any = 1, TS: Any = 1, v: Any = None) -> cell:
    """`TS` time steps of `Q` samples, for signals of `N` elements: all `v`, or else random.

    Examples
    --------
    >>> nndata([1, 2], 1, 2, 7)
    {7, 7; [7; 7], [7; 7]}
    """
    sizes, samples, steps = as_counts(N, "N"), as_count(Q, "Q"), as_count(TS, "TS")
    count = float(max(sum(sizes), 1)) * max(samples, 1) * max(steps, 1)
    require_memory(16 * count, f"Making {count:g} numbers", "Check the sizes.")
    if v is not None:
        return cell.from_blocks([np.full((n, steps, samples), as_number(v, "v")) for n in sizes])
    draws = (np.reshape(rand(n, samples * steps), (n, steps, samples)) for n in sizes)
    return cell.from_blocks(list(draws))


@outputs("N", "Q", "TS", "M")
def nnsize(x: Any, *, nargout: int = 1) -> tuple[Any, int, int, int]:
    """The numbers of elements, samples, time steps and signals: ``[N, Q, TS, M] = nnsize(x)``.

    Examples
    --------
    >>> nnsize(cell([[1, 2], [3, 4], [5, 6]]), nargout=4)
    (1.0, 2, 3, 1)
    """
    return numelements(x), numsamples(x), numtimesteps(x), numsignals(x)


@outputs("y", "i", "j")
def nncell2mat(x: Any, *, nargout: int = 1) -> tuple[Matrix, Matrix, Matrix]:
    """A cell as one matrix, with the heights and widths by which ``mat2cell`` would cut it again.

    Examples
    --------
    >>> nncell2mat(cell([[1, 2], [3, 4]]), nargout=3)
    (array([[1., 2., 3., 4.]]), array([[1.]]), array([[2., 2.]]))
    """
    widths = np.full((1, numtimesteps(x)), float(numsamples(x)))
    return joined(x, "x").copy(), np.reshape(numelements(x), (1, -1)), widths


def numelements(x: Any) -> Any:
    """The number of rows of a matrix, or a column with that of each signal of a cell.

    Examples
    --------
    >>> numelements(nndata([2, 3], 4, 5)).T
    array([[2., 3.]])
    """
    sizes = [float(len(block)) for block in as_blocks(x, "x")]
    return sizes[0] if len(sizes) == 1 else np.array(sizes).reshape(-1, 1)


def numsamples(x: Any) -> int:
    """The number of columns of a matrix, or of each matrix of a cell.

    Examples
    --------
    >>> numsamples(nndata([2, 3], 4, 5))
    4
    """
    return max((block.shape[2] for block in as_blocks(x, "x")), default=0)


def numtimesteps(x: Any) -> int:
    """The number of columns of a cell. A matrix is one time step.

    Examples
    --------
    >>> numtimesteps(nndata([2, 3], 4, 5))
    5
    """
    return max((block.shape[1] for block in as_blocks(x, "x")), default=0)


def numsignals(x: Any) -> int:
    """The number of rows of a cell. A matrix is one signal.

    Examples
    --------
    >>> numsignals(nndata([2, 3], 4, 5))
    2
    """
    return len(as_blocks(x, "x"))


def numfinite(x: Any) -> int:
    """The number of finite values in a matrix or a cell.

    Examples
    --------
    >>> numfinite(cell([1, np.nan, np.inf]))
    1
    """
    return int(np.isfinite(joined(x, "x")).sum())


def numnan(x: Any) -> int:
    """The number of NaNs in a matrix or a cell.

    Examples
    --------
    >>> numnan(cell([1, np.nan, np.inf]))
    1
    """
    return int(np.isnan(joined(x, "x")).sum())


def getelements(x: Any, ind: Any) -> Any:
    """These rows of a matrix or a sequence, counted through all its signals.

    Examples
    --------
    >>> getelements(cell([1, 2], [3, 4]), 2)
    {3, 4}
    """
    return _like(x, [_take(_stacked(x, "x"), ELEMENTS, ind)])


def getsamples(x: Any, ind: Any) -> Any:
    """These columns of a matrix, or of each matrix of a cell.

    Examples
    --------
    >>> getsamples(cell([[1, 2], [3, 4]]), 2)
    {2, 4}
    """
    return _like(x, [_take(block, SAMPLES, ind) for block in as_blocks(x, "x")])


def gettimesteps(x: Any, ind: Any) -> cell:
    """These time steps of a sequence.

    Examples
    --------
    >>> gettimesteps(cell([5, 6, 7]), [1, 3])
    {5, 7}
    """
    return cell.from_blocks([_take(block, TIMESTEPS, ind) for block in as_blocks(x, "x")])


def getsignals(x: Any, ind: Any) -> Any:
    """These signals, which are the rows of a cell.

    Examples
    --------
    >>> getsignals(cell([1, 2], [3, 4]), 2)
    {3, 4}
    """
    blocks = as_blocks(x, "x")
    return cell.from_blocks([blocks[i].copy() for i in _positions(ind, len(blocks), "signal")])


def setelements(x: Any, ind: Any, v: Any) -> Any:
    """A copy of `x` with `v` in the rows that `getelements` gives.

    Examples
    --------
    >>> setelements(cell([1, 2], [3, 4]), 2, cell([8, 9]))
    {1, 2; 8, 9}
    """
    whole = _put(_stacked(x, "x"), ELEMENTS, ind, _stacked(v, "v"))
    ends = np.cumsum([len(block) for block in as_blocks(x, "x")])
    return _like(x, np.split(whole, ends[:-1]))


def setsamples(x: Any, ind: Any, v: Any) -> Any:
    """A copy of `x` with `v` in the columns that `getsamples` gives.

    Examples
    --------
    >>> setsamples(cell([[1, 2], [3, 4]]), 2, cell([8, 9]))
    {[1 8], [3 9]}
    """
    return _like(x, [_put(old, SAMPLES, ind, new) for old, new in _signal_by_signal([x, v])])


def settimesteps(x: Any, ind: Any, v: Any) -> Any:
    """A copy of `x` with `v` at these time steps.

    Examples
    --------
    >>> settimesteps(cell([5, 6, 7]), [1, 3], cell([8, 9]))
    {8, 6, 9}
    """
    return _like(x, [_put(old, TIMESTEPS, ind, new) for old, new in _signal_by_signal([x, v])])


def setsignals(x: Any, ind: Any, v: Any) -> Any:
    """A copy of `x` with the signals of `v` in these rows.

    Examples
    --------
    >>> setsignals(cell([1, 2], [3, 4]), 1, cell([8, 9]))
    {8, 9; 3, 4}
    """
    blocks, new = list(as_blocks(x, "x")), as_blocks(v, "v")
    places = _positions(ind, len(blocks), "signal")
    if len(places) != len(new):
        raise ValueError(f"ind names {len(places)} signal(s), but v has {len(new)}.")
    for i, block in zip(places, new, strict=True):
        blocks[i] = block
    _require_alike(blocks, ELEMENTS)
    return _like(x, [block.copy() for block in blocks])


def catelements(*parts: Any) -> Any:
    """Put the rows of matrices, or of each time step of sequences, on top of each other.

    Examples
    --------
    >>> catelements(cell([1, 2]), cell([3, 4]))
    {[1; 3], [2; 4]}
    """
    return _like_any(parts, _joined(parts, ELEMENTS))


def catsamples(*parts: Any) -> Any:
    """Put matrices or sequences side by side, as separate samples.

    ``catsamples(x1, x2, 'pad', v)`` first lengthens the shorter sequences with `v`: by default NaN,
    which `train` leaves out.

    Examples
    --------
    >>> catsamples(cell([1, 2]), cell([3]), "pad")
    {[1 3], [2 NaN]}
    """
    end = next((k for k, part in enumerate(parts) if isinstance(part, str)), len(parts))
    parts, option = parts[:end], parts[end:]
    if option and (option[0].lower() != "pad" or len(option) > 2):
        raise TypeError("After its data, catsamples takes only 'pad' and a value.")
    if option:
        longest, value = max(map(numtimesteps, parts), default=0), (*option, np.nan)[1]
        present = (part for part in parts if not is_absent(part))
        parts = tuple(extendts(part, longest - numtimesteps(part), value) for part in present)
    return _like_any(parts, _joined(parts, SAMPLES))


def cattimesteps(*parts: Any) -> cell:
    """Put sequences one after another. A matrix is one time step.

    Examples
    --------
    >>> cattimesteps(cell([1, 2]), 3)
    {1, 2, 3}
    """
    return cell.from_blocks(_joined(parts, TIMESTEPS))


def catsignals(*parts: Any) -> cell:
    """Make one cell with the signals of each part in its rows.

    Examples
    --------
    >>> catsignals(cell([1, 2]), cell([3, 4]))
    {1, 2; 3, 4}
    """
    blocks = [block.copy() for part in parts for block in as_blocks(part, "Each part")]
    _require_alike(blocks, ELEMENTS)
    return cell.from_blocks(blocks)


def extendts(x: Any, ts: Any, v: Any = None) -> cell:
    """A sequence with `ts` more time steps, of the value `v` or else of random numbers.

    Examples
    --------
    >>> extendts(cell([1, 2]), 2, 0)
    {1, 2, 0, 0}
    """
    return cattimesteps(x, nndata(numelements(x), numsamples(x), ts, v))


def tapdelay(x: Any, i: Any, ts: Any, delays: Any) -> Matrix:
    """What a delay line on signal `i` holds at time step `ts`: its earlier values, stacked.

    Examples
    --------
    >>> tapdelay(cell([5, 6, 7, 8]), 1, 4, [0, 2]).T
    array([[8., 6.]])
    """
    [block] = as_blocks(getsignals(x, as_count(i, "i", 1)), "x")
    times = as_count(ts, "ts", 1) - np.array(as_counts(delays, "delays"), float)
    if (times < 1).any():
        raise IndexError("A delay reaches back before the first time step. Choose a later ts.")
    taps = _take(block, TIMESTEPS, times)
    return taps.transpose(1, 0, 2).reshape(len(times) * len(block), block.shape[2])


def cellmat(A: Any = 0, B: Any = 0, C: Any = 0, D: Any = 0, v: Any = 0) -> cell:
    """An `A` by `B` cell of `C` by `D` matrices, all of the value `v`.

    Examples
    --------
    >>> cellmat(1, 2, 1, 3, 7)
    {[7 7 7], [7 7 7]}
    """
    signals = as_count(A, "A")
    require_memory(512.0 * signals, f"A cell of {signals:g} rows", "Check A.")
    return nndata(np.full(signals, float(as_count(C, "C"))), D, B, v)
