"""Learn one sample at a time as machine code."""

from typing import Any

import numpy as np
from numba import carray

from nntoolbox.engine.compiled import arithmetic, products  # noqa: F401  (Bodies of tanh and dot.)
from nntoolbox.engine.compiled.jit import Entry, Function, callable_from_compiled, define, jitable
from nntoolbox.engine.compiled.memory import on_stack
from nntoolbox.engine.compiled.online_source import LONG_ROW, LoopSource
from nntoolbox.engine.frame import UNUSED
from nntoolbox.engine.online import Learner
from nntoolbox.engine.passes import Data
from nntoolbox.functions import losses
from nntoolbox.functions.replaceable import dot
from nntoolbox.language.arrays import Indices, Matrix

WORK_PER_CALL = 2**25  # Weights times steps. Compiled code hears Ctrl-C only between calls.
IN_TURN = np.empty(0, np.intp)

callable_from_compiled(losses)
_loops: dict[str, Function] = {}


class CompiledLearner:
    """`Learner.run` for one column a step, on one set of data."""

    def __init__(self, learner: Learner, data: Data, in_time: bool, writes: bool) -> None:
        graph, lessons = learner.graph, learner.lessons
        # Long inputs are read faster if each sample's lie together.
        by_sample = graph.input_rows >= LONG_ROW and not graph.memory_taps
        source = LoopSource(learner, data.error_weights.size > 0, by_sample, in_time, writes)
        if (text := "\n".join(source.lines)) not in _loops:
            names = {name: jitable(function) for name, function in source.functions.items()}
            tools = {"np": np, "carray": carray, "on_stack": on_stack, "dot": dot}
            _loops[text] = Entry(define(source.lines, names | tools))

        self._learner, self._loop = learner, _loops[text]
        self._arguments: list[Any] = [
            learner.x,
            learner.previous,
            np.ascontiguousarray(data.inputs.T if by_sample else data.inputs),
            np.ascontiguousarray(data.targets),
            *(graph.scaling or (UNUSED, UNUSED)),
            np.array([learner.factors(known)[0] for known in range(len(data.targets) + 1)], float),
            np.array([value for lesson in lessons for value in lesson.param.values()], float),
            *(np.ascontiguousarray(k.distances) for k in lessons if "D" in k.rule.needs),
        ]

    def run(self, order: range | Indices, outputs: Matrix) -> None:
        """Update after each sample in `order`."""
        learner, stride = self._learner, max(WORK_PER_CALL // (len(self._learner.x) + 100), 1)
        turns, listed = (order, IN_TURN) if isinstance(order, range) else (range(len(order)), order)
        for first in turns[::stride]:
            last = min(first + stride, turns.stop)
            learner.step = self._loop(first, last, listed, learner.step, outputs, *self._arguments)
