"""The calls of calls.txt, on values of every class and shape, here and in Octave.

Set CALLS_PER_LINE to try more values than the few that are quick.
"""

import itertools
import os
import random
import re
import traceback
from pathlib import Path

import numpy as np
import pytest
from octave import assert_same, described, in_octave

from nntoolbox import cell
from nntoolbox.language.indexing import as_array, as_value
from nntoolbox.matlab import kinds
from nntoolbox.matlab.conversions import UnsupportedError, class_name, doubles
from nntoolbox.matlab.registry import RECORDS

CALLS_PER_LINE = int(os.environ.get("CALLS_PER_LINE", "10"))
VECTORS, MATRICES = [(1, 5), (5, 1)], [(3, 4), (4, 3), (3, 3)]
FILLED = [(1, 1), *VECTORS, *MATRICES, (2, 3, 2), (1, 1, 3)]
EMPTY = [(0, 0), (1, 0), (0, 1), (0, 3), (3, 0)]
ELEMENTS = {
    "plain": np.random.default_rng(0).normal(size=40).round(3) * 3,
    "special": np.array([np.nan, np.nan, np.inf, -np.inf, -0.0, 0, 1, 1, 2.5, -2.5, -3]),
    "gaps": np.array([np.nan, np.nan, 1, 2, 2, 3.5, -4, 7]),
    "whole": np.array([0.0, 1, 1, 2, 3, 3, 6, 12]),
    "single": np.float32([0.5, -1.25, 2, 2, 3.75, 8, -6]),
    "int8": np.int8([-100, -3, 0, 2, 2, 7, 100]),
    "uint8": np.uint8([0, 1, 2, 2, 7, 100, 200]),
    "logical": np.array([True, False]),
    "char": np.array(list("abbA 1")),
}
FLOATS, INTEGERS = ["plain", "special", "gaps", "whole", "single"], ["int8", "uint8"]
LINES = ["a", "aaa", " Ab c ", "ab,,c d", "12", "-1.5e2", "b"]
CELLS = [cell(["b", "a", "aaa", "b"]), cell([" x ", ""], ["ab", "12"]), cell(["a"], ["c"])]


def arrays(names, shapes):
    generator = np.random.default_rng(1)
    return [as_value(generator.choice(ELEMENTS[n], shape)) for n in names for shape in shapes]


# What each capital stands for in calls.txt. With a digit after it, it is another such value.
POOLS = {
    "A": arrays(ELEMENTS, FILLED + EMPTY),  # Any array.
    "B": arrays(ELEMENTS, FILLED),  # Any but empty ones.
    "N": arrays([*FLOATS, *INTEGERS, "logical"], FILLED + EMPTY),  # Numbers.
    "O": arrays([*FLOATS, *INTEGERS], FILLED),  # Numbers that are neither logical nor empty.
    "F": arrays(FLOATS, FILLED + EMPTY),  # Floating point.
    "G": arrays(FLOATS, FILLED),
    "H": arrays(["plain", "gaps"], VECTORS + MATRICES),  # Data with holes.
    "P": arrays(["plain", "single"], VECTORS + MATRICES),  # Finite data.
    "M": arrays(["plain", "plain", "single"], MATRICES),
    "V": arrays(["plain", "whole", "single"], VECTORS),
    "X": arrays(["plain"] * 3, VECTORS),
    "D": arrays(["plain"] * 2, VECTORS + MATRICES),
    "Q": arrays(["plain"] * 4, [(1, 1), (3, 3)]),
    "E": arrays(FLOATS[:-1], FILLED + EMPTY),  # Doubles.
    "J": arrays(ELEMENTS, VECTORS + MATRICES),
    "K": arrays(["whole", "uint8"], VECTORS + MATRICES),
    "U": arrays(ELEMENTS, VECTORS),
    "W": arrays(["whole", "uint8"], FILLED + EMPTY),
    "L": LINES,
    "C": CELLS,
    "S": [*LINES, *CELLS],
    "T": [*LINES, *CELLS, "", np.array([list(" ab "), list(" c  ")])],
}
NO_NA = "if isfloat(y0) && any(isna(y0(:))), y0(isna(y0)) = NaN; end"  # Octave's own kind of NaN.
NAMES = {name: record.function for name, record in RECORDS.items()} | {"NaN": np.nan, "Inf": np.inf}
LINE = re.compile(r"(?:([\w ]+): )?(?:(\d) = )?(\w+)\((.*?)\)(?: => (.*))?")
PLACEHOLDER = re.compile(r"'[^']*'|\b([A-Z]\d?)\b")


def spelt(value):
    """The MATLAB expression for a value."""
    array = as_array(value)
    if isinstance(value, str):
        return f"'{value}'"
    if isinstance(value, cell):
        return f"reshape({{{', '.join(map(spelt, value))}}}, {list(array.shape)})"
    elements = doubles(array).ravel(order="F").tolist()
    return f"{class_name(value)}(reshape({elements}, {list(array.shape)}))"


def filled_in(expression, values):
    return PLACEHOLDER.sub(lambda m: spelt(values[m[1]]) if m[1] else m[0], expression)


def cases():
    """Each function with its arguments, its number of outputs, and Octave's statement."""
    text = Path(__file__).with_name("calls.txt").read_text()
    generator = random.Random(0)
    for line in re.findall(r"^[^#\n].*", text, re.MULTILINE):
        functions, count, called, given, other = LINE.fullmatch(line).groups()
        capitals = sorted(set(PLACEHOLDER.findall(given)) - {""})
        choices = list(itertools.product(*(POOLS[capital[0]] for capital in capitals)))
        outputs = ", ".join(f"y{k}" for k in range(int(count or 1)))
        for name in (functions or called).split():
            for chosen in generator.sample(choices, min(CALLS_PER_LINE, len(choices))):
                values = dict(zip(capitals, chosen, strict=True))
                arguments = eval(f"[{given}]", NAMES | values)
                theirs = f"{name}({', '.join(map(spelt, arguments))})"
                if other:
                    theirs = filled_in(re.sub(r"\b_(?=\()", name, other), values)
                yield name, arguments, int(count or 1), f"[{outputs}] = {theirs}; {NO_NA}"


def is_kept(promise, value):
    array, name = as_array(value), class_name(value)
    if promise.name not in ("", name) or (promise.name == "char" and not isinstance(value, str)):
        return False
    if promise.size and array.ndim > 2:
        return False
    for promised, n in zip(promise.size or (), array.shape, strict=False):
        if not {"ONE": n == 1, "MANY": n > 1, "SOME": n > 0, "ANY": True}[promised.name]:
            return False
    return name != "double" or not ((array < promise.low) | (array > promise.high)).any()


def compare(name, arguments, count, expected):
    """Fail if the call differs from Octave, breaks a promise, or leaves an error to numpy."""
    record, before = RECORDS[name], list(map(spelt, arguments))
    try:
        found = (
            record.function(*arguments, nargout=count)
            if count > 1
            else [record.function(*arguments)]
        )
    except (ValueError, TypeError, IndexError) as error:
        origin = traceback.extract_tb(error.__traceback__)[-1]
        assert "nntoolbox" in origin.filename and origin.line.startswith("raise"), repr(error)
        assert expected is None or isinstance(error, UnsupportedError), repr(error)
        return
    assert list(map(spelt, arguments)) == before, "An argument was changed."
    promises = record.gives(list(map(kinds.kind_of, arguments)), count) if record.gives else []
    assert all(map(is_kept, promises, found)), f"{promises} is not true of {found}"
    for k, value in enumerate(found if expected else []):
        assert_same(described(value), expected[f"y{k}"], "")


@pytest.mark.filterwarnings("ignore:The matrix is singular")
def test_every_call_agrees_with_octave(tmp_path):
    every = list(cases())
    answers = in_octave(tmp_path, [statement for *_, statement in every])
    faults, answered = [], set()
    for (name, arguments, count, statement), expected in zip(every, answers, strict=True):
        if expected:
            answered.add(name)
        try:
            compare(name, arguments, count, expected)
        except Exception as error:
            faults.append(f"{statement}\n    {error!r}")
    assert not faults, "\n".join(faults)
    assert answered == {name for name, *_ in every}
