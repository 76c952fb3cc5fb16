"""What cannot be ported is reported with its file and line, and never run some other way."""

import contextlib
import random
import re
from pathlib import Path

import pytest

from nntoolbox.porting import running
from nntoolbox.porting.running import ScriptError
from nntoolbox.porting.syntax import PortError


def test_everything_unsupported_is_reported_at_once_before_anything_runs(script, capsys):
    script("function f\n\nsystem('ls');", "f.m")
    lines = ["disp(1)", "eval('x = 1');", "uicontrol;", "y = sum(1, 2, 3, 4);", "z = typo;", "f"]
    with pytest.raises(PortError) as caught:
        running.run(script("\n".join(lines)))
    places = [(place.path.name, place.line) for place, _ in caught.value.problems]
    assert places == [("f.m", 3), ("lab.m", 2), ("lab.m", 3), ("lab.m", 4), ("lab.m", 5)]
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("!ls", "Shell"),
        ("classdef A\nend", "Classes"),
        ("gensim(1)", "Simulink"),
        ("x = 3i;", "real"),
        ("x = 2*i;", "complex"),
        ("x = (1 + ;", "not valid MATLAB"),
        ("if 1\nx = 1;", "end is missing"),
        ("x = 1; clear x; y = x;", "x is not a variable"),
        ("x = zerso(2);", "Did you mean 'zeros'"),
        ("x = put(1, 1, 1);", "put is not"),
        ("[a, b] = numel(1);", "2 outputs"),
        ("x = disp(1);", "result from disp"),
        ("f = inline('x; system(1)');", "not a formula"),
        ("f = inline('system(x)');", "shell"),
        ("s = 'x'; f = inline(s);", "text as code"),
        ("if rand, gensim(1), end", "Simulink"),
        ("if false, f, end\nf\nfunction f\neval('1')\nend", "eval"),
        ("lab", "run itself"),
        ("load(num2str(1))", "computed"),
        ("load absent.mat", "absent"),
        ("if rand, x = 1; end, exist('x', 'var')", "not certain"),
        ("function a\nfunction b\nend\nend", "inside another"),
    ],
)
def test_refused_while_porting(port, text, cause):
    with pytest.raises(PortError, match=rf"lab\.m:\d+: .*{cause}"):
        port(text)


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
        ("if 0, x = 1; end, x + 1", "x has not been set"),
        ("if 0, sum = 1; end, sum([1 2])", "sum has not been set"),
        ("error('Lab %d failed', 3)", "Lab 3 failed"),
        ("delete('lab.m')", "never files"),
    ],
)
def test_an_error_while_running_points_to_the_line(run, text, cause):
    with pytest.raises(ScriptError, match=rf"lab\.m:3: .*{cause}"):
        run(f"% A comment\n\n{text}")


def test_what_the_toolbox_s_wizards_switch_off_is_not_refused(run):
    text = "if (false)\n y = generated(1);\n gensim(1);\nend\nnntraintool close\ndone = 1;"
    assert run(text)["done"] == 1


def test_an_error_in_a_function_names_its_callers(script, run):
    script("function y = f(x)\ny = x(3);", "f.m")
    with pytest.raises(ScriptError, match=r"f\.m:2: .*\n  called from .*lab\.m:1"):
        run("f([1 2])")


def test_a_function_that_needs_arguments_is_ported_but_not_run(port, run):
    assert port("function y = lab(x)\ny = x + 1;").startswith("def lab(x):")
    with pytest.raises(ScriptError, match=r"needs arguments \(x\)"):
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
    for _ in range(400):
        tokens = re.findall(r"\w+|\W", draw.choice(pieces))
        for _ in range(draw.randint(1, 2)):
            tokens[draw.randrange(len(tokens))] = draw.choice([*tokens, "", "end", "~", ":", "@"])
        with contextlib.suppress(PortError):
            ported += bool(port("".join(tokens)))
    assert 20 < ported < 380
