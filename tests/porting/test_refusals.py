"""What cannot be ported is reported with its file and line, and never run some other way."""

import contextlib
import random
import re
from pathlib import Path

import pytest

from nntoolbox.porting import ScriptError, listing
from nntoolbox.porting.syntax import PortError

NOT_TO_BE_HAD = [
    ("!ls", "Shell"),
    ("open_system(1)", "Simulink"),
    ("sim('model')", "Simulink"),
    ("x = input;", "input is not a variable"),
    ("m = containers.Map;", "class"),
    ("x = 3i;", "Complex"),
    ("x = 2*i;", "complex"),
    ("x = zerso(2);", "Did you mean 'zeros'"),
    ("x = put(1, 1, 1);", "put is not"),
    ("[a, b] = numel(1);", "2"),
    ("x = disp(1);", "disp"),
    ("system('ls')", "shell"),
]


@pytest.mark.parametrize(("text", "cause"), NOT_TO_BE_HAD)
def test_run_fails_only_on_a_line_that_it_reaches(run, capsys, text, cause):
    with pytest.raises(ScriptError, match=rf"lab\.m:5: .*{cause}"):
        run(f"if rand > 2\n{text}\nend\ndisp(7)\n{text}")
    assert capsys.readouterr().out.split() == ["7"]


@pytest.mark.parametrize(("text", "cause"), NOT_TO_BE_HAD)
def test_a_script_s_try_does_not_hide_a_gap_of_ours(run, text, cause):
    with pytest.raises(ScriptError, match=cause):
        run(f"try\n{text}\ncatch\nend")


@pytest.mark.parametrize(("text", "cause"), NOT_TO_BE_HAD)
def test_port_writes_the_rest_and_marks_the_line(script, capsys, text, cause):
    ported = listing.port(script(f"disp(7)\n{text}\ndisp(8)"))
    [(place, message)] = ported.problems
    assert place.line == 2
    assert re.search(cause, message)
    with pytest.raises(NotImplementedError, match=cause):
        exec(ported.modules["lab.py"], {"__name__": "__main__"})
    assert capsys.readouterr().out.split() == ["7"]


def test_what_a_wizard_switches_off_is_no_complaint(script):
    assert not listing.port(script("if (false)\ny = generated(1);\nend")).problems


def test_one_missing_thing_gives_one_message(script):
    script("function f\n\nsystem('ls');", "f.m")
    lines = ["m = fitcsvm(1);", "y = m.a + 1;", "z = y(2)*m;", "k = fitcsvm(2);", "f"]
    problems = listing.port(script("\n".join(lines))).problems
    assert [(place.path.name, place.line) for place, _ in problems] == [("f.m", 3), ("lab.m", 1)]
    assert problems[1][1].endswith("(Also at 4.)")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = (1 + ;", "not valid MATLAB"),
        ("if 1\nx = 1;", "end is missing"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_whole(port, run, text, cause):
    for way, error in (port, PortError), (run, ScriptError):
        with pytest.raises(error, match=rf"lab\.m:\d+: .*{cause}"):
            way(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = [1 2]; x(0)", "starts at 1"),
        ("x = [1 2; 3 4]; x(9) = 1;", "cannot grow"),
        ("[1 2]*[3 4]", r"1x2 and 1x2.*\.\*"),
        ("[1 2; 3]", "1x2, 1x1"),
        ("sqrt(-1)", "complex"),
        ("try, (-8)^(1/3), catch, end", "complex"),
        ("sort([1 2], 'sideways')", "sideways"),
        ("zeros(1e6)", "memory"),
        ("x(1e13) = 1;", "memory"),
        ("if 0, x = 1; end, x + 1", "x "),
        ("x = 1; clear x; y = x;", "x "),
        ("s.a = 1; s.b", "field.*b"),
        ("c = {1}; c + 1", "cell"),
        ("f = @(x) x; f(1, 2)", "arguments"),
        ("error('Lab %d failed', 3)", "Lab 3 failed"),
        ("delete('lab.m')", "never files"),
    ],
)
def test_an_error_while_running_points_to_the_line(run, text, cause):
    with pytest.raises(ScriptError, match=rf"lab\.m:3: .*{cause}") as caught:
        run(f"% A comment\n\n{text}")
    assert not re.search(r"numpy|ndarray|operand|lambda|object|None|\$", str(caught.value))


@pytest.mark.filterwarnings("default")
def test_a_script_goes_on_past_the_toolbox_s_windows(run, capsys):
    text = "if (false)\n y = generated(1);\nend\nnntraintool close\ngensim(1);\ndone = 1;"
    assert run(text)["done"] == 1
    assert "lab.m:5: Warning: gensim has no counterpart" in capsys.readouterr().err


def test_an_error_in_a_function_names_its_callers(script, run):
    script("function y = f(x)\ny = x(3);", "f.m")
    with pytest.raises(ScriptError, match=r"f\.m:2: .*\n  called from .*lab\.m:1"):
        run("f([1 2])")


def test_a_function_that_needs_arguments_is_ported_but_not_run(port, run):
    assert port("function y = lab(x)\ny = x + 1;").startswith("@ported\ndef lab(x: Matrix):")
    with pytest.raises(ScriptError, match=r"lab.m is a function that needs arguments \(x\)"):
        run("function y = lab(x)\ny = x + 1;")


@pytest.mark.parametrize(
    "text",
    [
        "x = " + "(" * 100_000 + "1" + ")" * 100_000,
        "x = " + "[" * 5000,
        "x = " + "-" * 20_000 + "1;",
        "x = " + "+".join(["1"] * 20_000),
        "x = 1; y = x" + ".a" * 5000,
        "if 1\n" * 3000 + "end\n" * 3000,
        "for k = 1:2\n" * 25 + "end\n" * 25,
        "x = " + "@() " * 3000 + "1",
        "%" * 5_000_000,
        "x = 1;\0\0\0y",
    ],
    ids=range(10),
)
def test_absurd_input_is_refused(port, text):
    with pytest.raises(PortError, match=r"lab\.m:\d+: "):
        port(text)


def test_mangled_scripts_are_ported_or_refused(port):
    snippets = (Path(__file__).parent / "snippets").glob("*.m")
    pieces = [piece for path in sorted(snippets) for piece in path.read_text().split("\n\n")]
    draw, ported = random.Random(0), 0
    for _ in range(200):
        tokens = re.findall(r"\w+|\W", draw.choice(pieces))
        for _ in range(draw.randint(1, 2)):
            tokens[draw.randrange(len(tokens))] = draw.choice([*tokens, "", "end", "~", ":", "@"])
        with contextlib.suppress(PortError):
            ported += bool(port("".join(tokens)))
    assert 10 < ported < 190
