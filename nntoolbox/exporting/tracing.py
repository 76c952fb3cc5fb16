"""Run a numpy formula on a stand-in for its argument, and record the operations that it does."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from nntoolbox.exporting.program import ARITHMETIC, LOGIC, TESTS, Operation

Row = tuple[Operation, int]


class Recorder:
    """The operations so far. `labels` names the arrays that the running formula may use."""

    def __init__(self) -> None:
        self.operations: list[Operation] = []
        self.stage = ""
        self.labels: dict[str, Any] = {}
        self._constants: dict[object, Operation] = {}

    def record(self, kind: str, rows: int, *operands: Operation, data: Any = None) -> Operation:
        """Add an operation."""
        self.operations.append(Operation(kind, rows, operands, data, self.stage))
        return self.operations[-1]

    def constant(self, matrix: Any) -> Operation:
        """A matrix, which is kept once however often a formula is traced."""
        label = next((name for name, known in self.labels.items() if known is matrix), "c")
        matrix = np.asarray(matrix, float)
        if (key := (label, matrix.shape, matrix.tobytes())) not in self._constants:
            self._constants[key] = self.record("constant", len(matrix), data=matrix)
            self._constants[key].name = label
        return self._constants[key]

    def operand(self, value: Any, *, truth: bool = False) -> Operation:
        """A signal, a number or a column: as numbers, or else as `truth` values."""
        if isinstance(value, Signal) and value.is_truth:
            test = value.operation
            return test if truth else self.record("float", test.rows, test)
        if truth:
            return self.apply("not_equal", value, 0.0).operation
        if isinstance(value, Signal):
            return value.operation
        if np.ndim(value) == 2 and np.shape(value)[1] == 1:
            return self.constant(value)
        if np.size(value) != 1:
            raise TypeError("it uses an array that is not a column.")
        return self.record("number", 1, data=float(np.asarray(value).item()))

    def signal(self, value: Any, rows: int = 1) -> Operation:
        """The same, with a column for each sample and at least so many `rows`."""
        if not isinstance(value, Signal):
            value = Signal(self, self.record("zero", 1)) + value
        found = self.operand(value)
        return self.stack([(found, 0)] * rows) if found.rows == 1 and rows > 1 else found

    def apply(self, kind: str, *values: Any) -> "Signal":
        """An element-wise function, by numpy's name for it."""
        if all(isinstance(value, Signal) and value.is_truth for value in values):
            kind = {"add": "logical_or", "multiply": "logical_and"}.get(kind, kind)  # As in numpy.
        if kind in REWRITTEN:
            return REWRITTEN[kind](self.apply, *values)
        if kind not in ARITHMETIC | TESTS | LOGIC | {"where"}:
            raise TypeError(f"it uses {kind}.")
        operands = [
            self.operand(value, truth=kind in LOGIC or (kind, k) == ("where", 0))
            for k, value in enumerate(values)
        ]
        [rows] = np.broadcast_shapes(*(operand.rows for operand in operands))
        ndim = max(map(_ndim, values))
        if kind == "add" and operands[1].kind == "number":  # Nobody writes x + -1, or x + 0.
            if operands[1].data == 0:
                return Signal(self, operands[0], ndim)
            if operands[1].data < 0:
                kind, operands[1].data = "subtract", -operands[1].data
        return Signal(self, self.record(kind, rows, *operands), ndim)

    def rows_of(self, value: Any) -> list[Row]:
        """Where each row of `value` comes from."""
        whole = self.signal(value)
        if whole.kind != "stack" or whole.name:
            return [(whole, row) for row in range(whole.rows)]
        pieces = zip(whole.operands, whole.data, strict=True)
        return [(part, row) for part, rows in pieces for row in rows]

    def stack(self, rows: Sequence[Row]) -> Operation:
        """These rows, one below another."""
        parts: list[Operation] = []
        runs: list[range] = []
        for part, row in rows:
            if parts and part is parts[-1] and row == runs[-1].stop:
                runs[-1] = range(runs[-1].start, row + 1)
            else:
                parts.append(part)
                runs.append(range(row, row + 1))
        if len(parts) == 1 and len(rows) == parts[0].rows:
            return parts[0]
        return self.record("stack", len(rows), *parts, data=runs)


def _ndim(value: Any) -> int:
    return value.ndim if isinstance(value, Signal) else np.ndim(value)


# Functions that no printer need know, since `do` can make them of others.
REWRITTEN: dict[str, Callable[..., "Signal"]] = {
    "greater": lambda do, a, b: do("less", b, a),
    "greater_equal": lambda do, a, b: do("less_equal", b, a),
    "not_equal": lambda do, a, b: ~do("equal", a, b),
    "invert": lambda do, a: do("logical_not", a),
    "bitwise_and": lambda do, a, b: do("logical_and", a, b),
    "bitwise_or": lambda do, a, b: do("logical_or", a, b),
    "square": lambda do, a: a**2,
    "log1p": lambda do, a: np.log(1 + a),
    "expm1": lambda do, a: np.exp(a) - 1,
    "logaddexp": lambda do, a, b: np.maximum(a, b) + np.log1p(np.exp(-abs(a - b))),
}


class Signal(NDArrayOperatorsMixin):
    """Stands for a matrix with a sample in each column, or for one row of it if `ndim` is 1.

    Whatever could depend on the values, or mix the samples, raises an error.
    """

    def __init__(self, recorder: Recorder, operation: Operation, ndim: int = 2) -> None:
        self.recorder, self.operation, self.ndim = recorder, operation, ndim
        self._has_view = False

    @property
    def is_truth(self) -> bool:
        """Whether numpy would hold it as booleans."""
        return self.operation.kind in TESTS | LOGIC

    @property
    def shape(self) -> tuple[int, None]:
        """The number of samples is unknown."""
        return len(self), None

    def __len__(self) -> int:
        if self.ndim == 1:
            raise TypeError("it mixes the samples.")
        return self.operation.rows

    def __bool__(self) -> bool:
        raise TypeError("it branches on a value. np.where can choose instead.")

    def __array__(self, *_: Any, **__: Any) -> Any:
        raise TypeError("it converts its argument to an array.")

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"it uses .{name}.")

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *values: Any, out: Any = None, **options: Any
    ) -> "Signal":
        if method != "__call__" or options:
            raise TypeError(f"it uses {ufunc.__name__} with a method or an option.")
        if ufunc is np.matmul:
            result = _product(*values)
        else:
            result = self.recorder.apply(ufunc.__name__, *values)
        return Signal._become(out[0], result.operation) if out else result

    def __array_function__(self, function: Any, _: Any, values: Any, options: Any) -> "Signal":
        if function not in FUNCTIONS:
            raise TypeError(f"it uses {function.__name__}.")
        return FUNCTIONS[function](*values, **options)

    def __getitem__(self, key: Any) -> "Signal":
        if isinstance(key, tuple):
            raise TypeError("it takes columns. Rows can be taken, as n[rows].")
        chosen, rows = np.arange(len(self))[key], self.recorder.rows_of(self)
        if chosen.ndim > 1:
            raise TypeError("it adds a dimension.")
        stack = self.recorder.stack([rows[k] for k in chosen.flat])
        taken = Signal(self.recorder, stack, chosen.ndim + 1)
        if isinstance(key, int | slice):
            self._has_view = taken._has_view = True
        return taken

    def __setitem__(self, key: Any, value: Any) -> None:
        if isinstance(key, Signal) and key.shape == self.shape and not _ndim(value):
            self._become(self.recorder.apply("where", key, value, self).operation)
            return
        rows, places = self.recorder.rows_of(self), np.arange(len(self))[key].ravel()
        for place, row in zip(places, self.recorder.rows_of(value), strict=True):
            rows[place] = row
        self._become(self.recorder.stack(rows))

    def _become(self, operation: Operation) -> "Signal":
        if not isinstance(self, Signal) or self._has_view:
            raise TypeError("it changes an array in place. Make a new one instead.")
        self.operation = operation
        return self

    def _reduced(self, kind: str, axis: int | None = None, keepdims: bool = False) -> "Signal":
        if axis != 0 or self.ndim == 1:
            raise TypeError(f"it takes a {kind} over the samples. Only axis=0 can be exported.")
        reduction = self.recorder.record(kind, 1, self.recorder.operand(self))
        return Signal(self.recorder, reduction, 1 + keepdims)

    sum = functools.partialmethod(_reduced, "sum")
    min = functools.partialmethod(_reduced, "min")
    argmax = functools.partialmethod(_reduced, "argmax")

    def max(self, *given: Any, initial: float = -np.inf, **options: Any) -> "Signal":
        """The largest of each column."""
        largest = self._reduced("max", *given, **options)
        return largest if initial == -np.inf else self.recorder.apply("maximum", largest, initial)

    def any(self, *given: Any, **options: Any) -> "Signal":
        """Whether each column has a true value."""
        return (self if self.is_truth else self != 0).sum(*given, **options) > 0

    def copy(self) -> "Signal":
        """The same values, to be changed apart from these."""
        return Signal(self.recorder, self.operation, self.ndim)

    def astype(self, dtype: Any) -> "Signal":
        """Truth values as numbers."""
        if np.dtype(dtype) != float:
            raise TypeError(f"it converts to {np.dtype(dtype)}.")
        return Signal(self.recorder, self.recorder.operand(self), self.ndim)

    def weighed(self, matrix: Any, kind: str) -> "Signal":
        """The product with a constant `matrix`, or the distance from each of its rows."""
        if not isinstance(matrix, np.ndarray) or matrix.shape[1:] != (len(self),):
            raise TypeError(f"it takes a {kind} with other than a constant matrix.")
        operands = self.recorder.constant(matrix), self.recorder.operand(self)
        return Signal(self.recorder, self.recorder.record(kind, len(matrix), *operands))


def _recorder_of(values: Sequence[Any]) -> Recorder:
    return next(value.recorder for value in values if isinstance(value, Signal))


def _product(matrix: Any, signal: Signal) -> Signal:
    return Signal.weighed(signal, matrix, "product")


def _vstack(values: Sequence[Any]) -> Signal:
    recorder = _recorder_of(values)
    return Signal(recorder, recorder.stack([row for v in values for row in recorder.rows_of(v)]))


def _insert(signal: Signal, places: Any, values: Signal, axis: int) -> Signal:
    order = np.insert(np.arange(len(signal)), places, len(signal) + np.arange(len(values)), axis)
    return _vstack([signal, values])[order]


def _clip(signal: Signal, low: Any, high: Any) -> Any:
    above = signal if low is None else np.maximum(signal, low)
    return above if high is None else np.minimum(above, high)


FUNCTIONS: dict[Any, Callable[..., Signal]] = {
    np.dot: _product,
    np.vstack: _vstack,
    np.insert: _insert,
    np.clip: _clip,
    np.where: lambda test, a, b: _recorder_of([test, a, b]).apply("where", test, a, b),
    np.sum: Signal.sum,
    np.max: Signal.max,
    np.min: Signal.min,
}
