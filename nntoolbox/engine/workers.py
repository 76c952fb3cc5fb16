"""Share blocks of samples among threads, with the same result for any number of them."""

import functools
import itertools
import os
import sys
import threading
from collections.abc import Callable
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from queue import SimpleQueue
from typing import Any, TypeVar

import numpy as np

from nntoolbox.engine.metering import settings

Result = TypeVar("Result")

LAPACK = "scipy.linalg._flapack"
MOST_LANES = 8
LEAST_LANE = 5e-4  # Nominal seconds. Less would not repay waking a thread.
LONGEST_CALL = 0.1  # Nominal seconds. Compiled code hears Ctrl-C only between calls.


class OneBlasThread:
    """Hold BLAS to one thread while any call of ours runs.

    numpy and scipy each bring their own threads, which fight each other and our workers, and
    their number would change the order of sums.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._users = 0
        self._before: dict[str, tuple[Any, int]] = {}

    def __enter__(self) -> None:
        with self._lock:
            self._users += 1
            self.extend()

    def extend(self) -> None:
        """Also hold a library that has been loaded since the call began."""
        with self._lock:
            for library in _blas_libraries(LAPACK in sys.modules):
                if self._users and library.filepath not in self._before:
                    self._before[library.filepath] = library, library.get_num_threads()
                    library.set_num_threads(1)

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._users -= 1
            while self._before and not self._users:
                library, threads = self._before.popitem()[1]
                library.set_num_threads(threads)


@functools.cache
def _blas_libraries(with_scipy: bool) -> list[Any]:
    """The search takes milliseconds, so it is repeated only once scipy has brought its own."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas").lib_controllers


one_blas_thread = OneBlasThread()


def linear_algebra() -> Any:
    """`scipy.linalg`, which takes too long to load for those who never need it."""
    import scipy.linalg

    one_blas_thread.extend()
    return scipy.linalg


@functools.cache
def _lapack() -> Any:
    if LAPACK not in sys.modules:
        import scipy

        spec: Any = PathFinder.find_spec(LAPACK, [os.path.join(scipy.__path__[0], "linalg")])
        sys.modules[LAPACK] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[LAPACK])
    return sys.modules[LAPACK]


def lapack() -> Any:
    """`scipy.linalg.lapack`, without the rest of scipy.linalg, which loads ten times as slowly."""
    routines = _lapack()
    one_blas_thread.extend()
    return routines


@functools.cache
def _helper(process: int, number: int) -> SimpleQueue[Callable[[], None]]:
    """The inbox of a helper thread. A fork does not bring threads along, hence `process`.

    A pass may last only 0.2 ms, of which a thread pool's futures would take a fifth.
    """
    inbox: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def serve() -> None:
        np.seterr(all="ignore")  # For this thread only.
        while True:
            inbox.get()()

    threading.Thread(target=serve, name=f"nntoolbox-{number}", daemon=True).start()
    return inbox


class Lanes:
    """Runs of blocks that are worked through independently, and then summed in order.

    Parameters
    ----------
    samples, width
        The columns in all, and in one block.
    cost, least
        The nominal cost of all columns, and the least that earns a lane, if more than usual.
    """

    def __init__(self, samples: int, width: int, cost: float, least: float = 0.0) -> None:
        blocks = -(-samples // width)
        count = 1
        while 2 * count <= min(MOST_LANES, blocks, cost / max(least, LEAST_LANE)):
            count *= 2
        edges = [min(width * (blocks * k // count), samples) for k in range(count + 1)]
        stride = width * max(int(blocks * LONGEST_CALL / cost), 1)
        self.calls = [
            [(first, min(first + stride, stop)) for first in range(start, stop, stride)]
            for start, stop in itertools.pairwise(edges)
        ]
        self.workers = min(settings.threads, count)

    def run(self, call: Callable[[int, Result | None, int, int], Result]) -> list[Result]:
        """Return each lane's result, built up by ``call(worker, result so far, first, last)``."""
        if len(self.calls) == len(self.calls[0]) == 1:
            return [call(0, None, *self.calls[0][0])]
        results: list[Any] = [None] * len(self.calls)
        waiting = iter(enumerate(self.calls))
        finished: SimpleQueue[BaseException | None] = SimpleQueue()
        abandoned = False

        def work(worker: int) -> None:
            try:
                for lane, calls in waiting:
                    for first, last in calls:
                        if not abandoned:
                            results[lane] = call(worker, results[lane], first, last)
                    finished.put(None)
            except BaseException as error:
                finished.put(error)

        try:
            for worker in range(1, self.workers):
                _helper(os.getpid(), worker).put(functools.partial(work, worker))
            work(0)
            for _ in results:
                if error := finished.get():
                    raise error
        finally:
            abandoned = True
        return results
