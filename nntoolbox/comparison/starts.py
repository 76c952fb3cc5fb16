"""Draw starting weights and a division of the data, without touching the user's random numbers."""

import contextlib
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from nntoolbox.language.arrays import Matrix
from nntoolbox.language.random.streams import STREAMS, Streams
from nntoolbox.model.initialise import initialised
from nntoolbox.model.network import Network
from nntoolbox.model.samples import Samples
from nntoolbox.training.sets import NAMES, Sets

# The streams belong to the process, so its threads take turns.
_turn = threading.RLock()


@contextlib.contextmanager
def own_streams(seed: int) -> Iterator[None]:
    """Draw as after ``rng(seed)``, and then put every generator back as it was."""
    with _turn:
        before, fresh = dict(vars(STREAMS)), Streams()
        fresh.restart("twister", seed)
        try:
            vars(STREAMS).update(vars(fresh))
            yield
        finally:
            vars(STREAMS).update(before)


def draw_start(
    net: Network, samples: Samples, targets: Matrix, VV: Any = None, TV: Any = None
) -> Network:
    """A copy of `net` with the weights and the division that ``train(init(net), ..)`` draws."""
    net = initialised(net.copy())
    sets = Sets(net, samples, targets, VV, TV)
    return divided(net, sets.division()) if net.divideFcn else net


def divided(net: Network, division: Mapping[str, Any]) -> Network:
    """Give `net` itself this `trainInd`, `valInd` and `testInd`, and return it."""
    net.divideFcn = "divideind"
    # The indices are our own, and checking them one by one would be slow.
    vars(net.divideParam).update({f"{name}Ind": division[f"{name}Ind"] for name in NAMES})
    return net
