"""Send the functions that a user registered to worker processes, which know only our own."""

import contextlib
import inspect
import pickle
from collections.abc import Iterable
from typing import Any

from nntoolbox.functions.rule_registry import RULES
from nntoolbox.functions.trainer_registry import TRAINERS
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.language.workers import is_worker

REGISTRIES: tuple[dict[str, Any], ...] = TRAINERS, TRANSFERS, RULES


def packed(names: Iterable[Any]) -> bytes:
    """Those of `names` that the user registered, with their code. Empty if there are none."""
    wanted = {name for name in names if isinstance(name, str)}
    own = [{n: r[n] for n in wanted & r.keys() if _is_users(r[n])} for r in REGISTRIES]
    if any(own):
        import cloudpickle

        # What cannot be sent may still be imported by the worker, which otherwise names it.
        with contextlib.suppress(TypeError, pickle.PicklingError):
            return cloudpickle.dumps(own)
    return b""


def unpack(functions: bytes) -> None:
    """Register them. A worker may hold older ones; the user's own process has the newest."""
    for registry, sent in zip(
        REGISTRIES, pickle.loads(functions) if functions else (), strict=False
    ):
        registry.update(sent if is_worker() else sent | registry)


def _is_users(item: Any) -> bool:
    functions = filter(inspect.isfunction, vars(item).values())
    return any(not each.__module__.startswith("nntoolbox.") for each in functions)
