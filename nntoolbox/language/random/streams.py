"""Which generators `rand` and `randn` draw from, and `rng`, which chooses them."""

import os
import secrets
import sys
from typing import Any

from nntoolbox.language.arrays import Vector, as_matrix, as_number
from nntoolbox.language.cells import cell
from nntoolbox.language.nargout import DISCARDED, count_targets
from nntoolbox.language.random.legacy import V4Normal, V4Uniform, V5Normal, V5Uniform
from nntoolbox.language.random.twister import Twister, TwisterNormal
from nntoolbox.language.structs import struct
from nntoolbox.language.workers import is_worker

LEGACY = {
    "rand": {"seed": V4Uniform, "state": V5Uniform},
    "randn": {"seed": V4Normal, "state": V5Normal},
}
# The names that rng has for the generators, and those that rand and randn have.
TYPES = {"twister": "twister", "v4": "seed", "v5uniform": "state", "v5normal": "state"}


class Streams:
    """The state of all six generators. `uniform` and `normal` are the two in use."""

    uniform: Any
    normal: Any

    def __init__(self) -> None:
        self._twister = Twister()
        self._twister_normal = TwisterNormal(self._twister)
        self.restart("twister", 0)

    def restart(self, kind: str, seed: int) -> None:
        """Forget every state, and seed `rand` and `randn` alike: ``rng(seed, kind)``."""
        self.kind, self.seed = kind, seed
        self._legacy: dict[tuple[str, str], Any] = {}
        self._twister.seed(seed or 5489)  # For rng, 0 stands for the twister's own default seed.
        self._use(TYPES[kind], TYPES[kind])
        if kind != "twister":
            self.uniform.seed(seed)
            self.normal.seed(seed)

    def _use(self, uniform: str, normal: str) -> None:
        self._names = uniform, normal
        self.uniform = self._generator("rand", uniform)
        self.normal = self._generator("randn", normal)

    def _generator(self, function: str, name: str) -> Any:
        if name == "twister":
            return self._twister if function == "rand" else self._twister_normal
        if (function, name) not in self._legacy:
            self._legacy[function, name] = LEGACY[function][name]()
        return self._legacy[function, name]

    def control(self, function: str, name: str, *values: Any) -> Any:
        """``rand(name)`` reports a generator's state; ``rand(name, value)`` sets and selects it."""
        names = [*LEGACY[function], "twister"] if function == "rand" else [*LEGACY[function]]
        if name.lower() not in names or len(values) > 1:
            forms = ", ".join(f"{function}({known!r}, 0)" for known in names)
            raise ValueError(f"{function} takes sizes, or a generator and one seed: {forms}.")
        name = name.lower()
        generator = self._generator(function, name)
        if not values:
            report = generator.report()
            return report.item() if report.size == 1 else report[:, None]

        if as_matrix(values[0], f"The seed of {function}").size == 1:
            generator.seed(_as_seed(values[0], function))
        else:
            _resume(generator, values[0], f"{function}({name!r}, ..)")
        uniform, normal = self._names
        if function == "rand":
            self._use(name, "state" if normal == "twister" else normal)
        else:
            self._use(uniform, name)
        self.kind = "Legacy"
        return None

    def settings(self) -> struct:
        """What ``rng()`` returns."""
        state = self.uniform.report()[:, None]
        if self.kind != "twister":
            state = cell([*self._names, state, self.normal.report()[:, None]])
        return struct(Type=self.kind, Seed=self.seed, State=state)

    def restore(self, settings: struct) -> None:
        """Go back to what `settings` returned. Nothing changes unless all of it is sound."""
        kind, seed, state = settings.Type, _as_seed(settings.Seed, "rng"), settings.State
        if str(kind) == "twister":
            _resume(self._twister, state, "rng")
            self._use("twister", "twister")
        elif (
            str(kind) in (*TYPES, "Legacy")
            and isinstance(state, cell)
            and len(state) == 4
            and str(state[1]) in TYPES.values()
            and str(state[2]) in LEGACY["randn"]
        ):
            normal = LEGACY["randn"][state[2]]()
            _resume(normal, state[4], "rng")
            _resume(self._generator("rand", state[1]), state[3], "rng")
            self._legacy["randn", state[2]] = normal
            self._use(state[1], state[2])
        else:
            raise ValueError("These settings did not come from rng. Save them with s = rng().")
        self.kind, self.seed = kind, seed


def _as_seed(value: Any, function: str) -> int:
    """A fraction is cut off, as scripts seed with ``sum(100*clock)`` and even with pi."""
    seed = as_number(value, f"The seed of {function}")
    if not 0 <= seed < float("inf"):
        raise ValueError(f"The seed of {function} must be finite and at least 0, not {seed:g}.")
    return int(seed)


def _resume(generator: Any, value: Any, call: str) -> None:
    report: Vector = as_matrix(value, f"The state given to {call}").ravel()
    try:
        if not ((report >= 0) & (report < 2**32)).all():
            raise ValueError("its numbers must lie from 0 to 2^32 - 1")
        generator.resume(report)
    except ValueError as error:
        raise ValueError(f"{call} needs one seed or a saved state. As a state, {error}.") from None


STREAMS = Streams()


def _own_stream() -> None:
    """Each worker draws its own numbers, as in parfor. Otherwise parallel restarts would repeat."""
    STREAMS.restart("twister", secrets.randbits(32))


if is_worker():
    _own_stream()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_own_stream)


def restart_streams(release: str) -> None:
    """Put the streams as they are when the MATLAB of a toolbox release has just started.

    Version 4 of the toolbox ran on MATLAB 6 to 7.1, which began with ``rand('state', 0)`` and
    ``randn('state', 0)``. 'v6' and 'late' begin with one twister for both.
    """
    STREAMS.restart("twister", 0)
    if release == "v4":
        STREAMS.control("rand", "state", 0)


def rng(seed: Any = None, generator: Any = None) -> Any:
    """Seed, save or restore the random numbers of `rand`, `randn`, `randi` and `randperm`.

    Initial weights and random divisions of the data come from the same numbers.

    Parameters
    ----------
    seed : int, 'default', 'shuffle' or struct, optional
        'default' is the state of a fresh MATLAB; 'shuffle' takes a seed that differs every time;
        a struct from an earlier call goes back to that point.
    generator : {'twister', 'v4', 'v5uniform', 'v5normal'}, optional
        By default, the one in use.

    Returns
    -------
    struct
        The settings before the call, with fields Type, Seed and State.

    Examples
    --------
    >>> rng(1)
    >>> s = rng()
    >>> rand(1, 2)
    array([[0.417022  , 0.72032449]])
    >>> rng(s)
    >>> rand()
    0.417022004702574
    """
    if seed is None and generator is None:
        return STREAMS.settings()
    # As in MATLAB, the line rng(1) shows nothing.
    before = None if count_targets(sys._getframe(1), rng) == DISCARDED else STREAMS.settings()
    if isinstance(seed, struct | dict) and generator is None:
        fields = struct(seed) if isinstance(seed, dict) else seed
        if not all(name in fields for name in ("Type", "Seed", "State")):
            raise ValueError("rng needs the fields Type, Seed and State. Save them with s = rng().")
        STREAMS.restore(fields)
    else:
        STREAMS.restart(*_kind_and_seed(seed, generator))
    return before


def _kind_and_seed(seed: Any, generator: Any) -> tuple[str, int]:
    word = seed.lower() if isinstance(seed, str) else None
    if word in TYPES and generator is None:
        return word, 0
    if generator is None:
        generator = STREAMS.kind if STREAMS.kind in TYPES and word != "default" else "twister"
    if not (isinstance(generator, str) and generator.lower() in TYPES):
        raise ValueError(f"rng has no generator {generator!r}. Choose from: {', '.join(TYPES)}.")
    if word is None:
        number = _as_seed(seed, "rng")
        if number >= 2**32:
            raise ValueError(f"The seed of rng must be below 2^32, not {number:g}.")
    elif word in ("default", "shuffle"):
        number = 0 if word == "default" else secrets.randbits(32)
    else:
        raise ValueError(f"rng does not know {seed!r}. Write rng(1), rng('default') or 'shuffle'.")
    return generator.lower(), number
