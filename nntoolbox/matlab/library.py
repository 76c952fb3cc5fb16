"""Every function that a script can call: the built-ins, and then the toolbox."""

import functools
from collections.abc import Sequence
from typing import Any

import nntoolbox
from nntoolbox.functions.transfer import TRANSFERS
from nntoolbox.matlab import kinds
from nntoolbox.matlab.kinds import CELL, FIGURE, MATRIX, NETWORK, STRUCT, TEXT, Kind, always
from nntoolbox.matlab.registry import RECORDS, Record
from nntoolbox.unavailable import UNAVAILABLE

PYTHONS_OWN = ("at", "Network", "Step", "Stop", "settings", "transfer", "trainer", "learning_rule")
# A network's own methods come before any file of the same name, such as the user's train.m.
METHODS = ("train", "sim", "init", "adapt", "configure", "perform", "revert", "view")


def _simulated(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    """`sim` gives its outputs in the form of its inputs."""
    inputs = given[1] if len(given) > 1 else kinds.UNKNOWN
    return [MATRIX] if inputs.is_matrix else [CELL] if inputs == CELL else []


def _scaled(given: Sequence[Kind], count: int) -> Sequence[Kind]:
    data = next((kind for kind in given if kind != TEXT), kinds.UNKNOWN)
    return [MATRIX, STRUCT] if data.is_matrix else []


def _drawn(after: int) -> kinds.Rule:
    """A size of one gives an array of one element, except with no size at all."""

    def rule(given: Sequence[Kind], count: int) -> Sequence[Kind]:
        found = kinds.sized(after=after)(given, count)
        boxed = len(given) > after and found and found[0].is_one
        return [MATRIX.sized((kinds.ONE, kinds.SOME))] if boxed else found

    return rule


# The toolbox lies below this package, so what is known of its functions stands here.
RULES: list[tuple[str, kinds.Rule]] = [
    ("rand randn", _drawn(after=0)),
    ("randi", _drawn(after=1)),
    ("randperm", always(kinds.ROW._replace(low=1))),
    ("sim", _simulated),
    ("train", always(NETWORK, STRUCT)),
    ("adapt init setwb setx", always(NETWORK)),
    ("mapminmax mapstd", _scaled),
    ("mse mae sse sae msereg crossentropy perform maxlinlr", always(FIGURE)),
    ("rands csvread dlmread xlsread getwb getx", always(MATRIX)),
    ("con2seq seq2con", always(CELL)),
    ("minmax premnmx postmnmx tramnmx prestd poststd trastd dist", kinds.keeps_doubles),
    ("ind2vec vec2ind", lambda given, count: kinds.keeps_doubles(given, 1)),
    (" ".join(name for name, each in TRANSFERS.items() if each.built_in), kinds.keeps_doubles),
]
_GIVES = {name: rule for names, rule in RULES for name in names.split()}


def library(name: str) -> Record | None:
    """The built-in or toolbox function that MATLAB calls `name`."""
    record = RECORDS.get(name)
    return record if record and not record.is_helper else toolbox(name)


@functools.lru_cache(4096)
def toolbox(name: str) -> Record | None:
    """The record of one of the toolbox's functions."""
    if name not in nntoolbox.__all__ or name in PYTHONS_OWN or name in UNAVAILABLE:
        return None
    function: Any = getattr(nntoolbox, name)
    draws = name.startswith(("plot", "hinton", "postreg", "view"))
    record = Record(name, function, _GIVES.get(name), acts=True, draws=draws)
    record.is_quiet = draws or name == "rng"
    if record.signature.return_annotation is nntoolbox.Network or name == "newrb":
        record.gives = always(NETWORK)
    return record


def known_names() -> list[str]:
    """All of them."""
    return [name for name in (*RECORDS, *nntoolbox.__all__) if library(name)]
