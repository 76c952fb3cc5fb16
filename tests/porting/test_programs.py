"""Generated programs leave Octave's workspace and print its text, however we run them.

NNTOOLBOX_PROGRAMS=20000 runs that many.
"""

import os

import pytest
from octave import WAYS, assert_ported_gives, in_octave
from porting.programs import FUNCTIONS, program

from nntoolbox.porting import ScriptError

COUNT = int(os.environ.get("NNTOOLBOX_PROGRAMS", "300"))
BATCH = 50


@pytest.mark.parametrize("first", range(0, COUNT, BATCH))
def test_octave_agrees(tmp_path, first):
    programs = list(map(program, range(first, first + BATCH)))
    for functions in FUNCTIONS, *(own for _, own in programs):
        for name, text in functions.items():
            (tmp_path / f"{name}.m").write_text(text + "\n")
    answers = in_octave(tmp_path, [script for script, _ in programs])
    assert answers.count(None) < BATCH / 4
    wrong = []
    for number, expected in enumerate(answers):
        for way in WAYS:
            try:
                assert_ported_gives(tmp_path / f"piece{number}.m", expected or {}, way, prints=True)
            except Exception as error:
                # Where Octave fails we must fail too, and not merely differ.
                is_failure = not isinstance(error, AssertionError | KeyError)
                if expected or not (
                    is_failure if way.__name__ == "as_ported" else isinstance(error, ScriptError)
                ):
                    cause = " ".join(f"{type(error).__name__}: {error}".split())
                    wrong.append(f"{first + number} {way.__name__} {bool(expected)}: {cause[:250]}")
                    break
    assert not wrong, "\n".join(wrong)
