"""Random expressions, index operations and calls give Octave's values, shapes and failures."""

import os
import random
import re

import pytest
from octave import assert_ported_gives, in_octave

from nntoolbox.porting import ScriptError

COUNT = int(os.environ.get("NNTOOLBOX_GENERATED", "250"))
VALUES = {
    "s": "2",
    "h": "-0.5",
    "z": "0",
    "t": "true",
    "r": "[3 -1 2]",
    "g": "1:3",
    "c": "[2; 0; 1]",
    "M": "[4 1 0; -1 3 2; 2 1 5]",
    "W": "[1 2 3; 4 5 6]",
    "L": "[true false true]",
    "E": "[]",
    "F": "zeros(1, 0)",
    "T": "reshape(1:12, 2, 3, 2)",
}
OPERATORS = ["+", "-", "*", ".*", "./", ".\\", "<", ">=", "==", "~=", "&", "|", "+", "-", ".*"]
INDICES = [
    *("1", "2", "3", "4", "end", "end-1", "end+1", ":", ":", "[]", "[1 2]", "[2; 1]", "[1 end]"),
    *("1:2", "2:end", "end:-1:1", "2:1", "[1 2; 2 1]", "true", "[true false]", "[false; true]"),
]
CALLS = [
    *(f"{name}(#)" for name in "sum prod max min cumsum any all sort find abs fix sign".split()),  # noqa: SIM905
    *("numel(#)", "length(#)", "size(#)", "isempty(#)", "nnz(#)", "flipud(#)", "repmat(#, 2, 1)"),
    *("sum(#, 2)", "max(#, [], 2)", "min(#, 1)", "mod(+#, 2)", "sort(#, 2, 'descend')"),
]


def expression(draw, depth):
    """Without brackets of its own, so that precedence decides what it means."""
    if not depth:
        return draw.choice([*"shztrgcMWLEshM", "1", "2", "3.", ".5"])
    a, b = (expression(draw, draw.randrange(depth)) for _ in range(2))
    gap = draw.choice(["", " "])
    return draw.choice(
        [
            *[f"{a}{gap}{draw.choice(OPERATORS)} {b}"] * 6,
            *(f"- {a}", f"~{a}", f"({a})", f"({a})'", f"{a}.^2", f"{a}.^-1", f"{a}^2", f"{a}/4"),
            *(f"[({a}), ({b})]", f"[({a}); ({b})]", f"{a} + M'", f"{a}.^s'"),
        ]
    )


def indexing(draw):
    name = draw.choice("srgcMWLEFT")
    part = f"{name}({', '.join(draw.choices(INDICES, k=draw.choice([1, 1, 2, 2, 2, 3])))})"
    # Octave turns a logical array into doubles when a number goes in; MATLAB does not.
    stored = "false" if name == "L" else draw.choice(["7", "7", "[8 9]", "[8; 9]", "r", "W"])
    return draw.choice([f"y = {part}", f"{part} = {stored}"])


def deletion(draw):
    """Only the forms on which MATLAB's manual and Octave agree."""
    form = draw.choice(["r(#)", "c(#)", "L(#)", "M(#, :)", "W(:, #)", "T(:, #, :)", "T(:, :, #)"])
    return form.replace("#", draw.choice([index for index in INDICES if index != ":"])) + " = []"


def generated(make):
    draw = random.Random(1)
    lines = [make(draw) for _ in range(COUNT)]
    return ["".join(f"{k} = {v}; " for k, v in VALUES.items() if k in x) + x + ";" for x in lines]


@pytest.mark.parametrize(
    "make",
    [
        lambda draw: "y = " + expression(draw, 4),
        indexing,
        deletion,
        lambda draw: "y = " + draw.choice(CALLS).replace("#", draw.choice([*VALUES])),
    ],
    ids=["expressions", "indexing", "deletion", "calls"],
)
def test_octave_agrees(tmp_path, make):
    pieces = generated(make)
    answers = in_octave(tmp_path, pieces)
    assert sum(answer is not None for answer in answers) > COUNT / 3
    wrong = []
    for number, expected in enumerate(answers):
        try:
            assert_ported_gives(tmp_path / f"piece{number}.m", expected or {})
            assert expected, "Octave fails here"
        except (AssertionError, ScriptError) as error:
            # Octave lets a value of any size be assigned to no elements; we refuse.
            fills_nothing = re.search(r"indices name (\d+x)*0", str(error))
            if (expected and not fills_nothing) or not isinstance(error, ScriptError):
                wrong.append(f"{pieces[number]} -> {' '.join(str(error).split())[-110:]}")
    assert not wrong, "\n".join(wrong)
