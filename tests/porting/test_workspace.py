"""MATLAB code that is run from Python, and the projects that `port` writes."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from octave import WAYS

from nntoolbox import getwb, newff
from nntoolbox.cli import main
from nntoolbox.porting import ScriptError, Workspace, inference, listing


def test_the_caller_s_values_are_never_changed(script):
    x, net, s = np.ones((2, 2)), newff([[0, 1]], [2, 1]), {"v": np.ones(2)}
    weights = getwb(net)
    ws = Workspace(x=x, net=net, s=s)
    ws.eval("x(1) = 0; net.b{1}(1) = 9; s.v(1) = 0; y = x;")
    ws["y"][0, 1] = 5
    ws.eval(f"addpath('{script('function x = poke(x), x(2) = 7;', 'poke.m').parent}')")
    assert_array_equal(ws.call("poke", x), [[1, 1], [7, 1]])
    assert (x == 1).all()
    assert (s["v"] == 1).all()
    assert_array_equal(getwb(net), weights)
    assert_array_equal(ws["x"], [[0, 1], [1, 1]])
    assert (ws["net"].b[1][0, 0], ws["y"][0, 1]) == (9, 5)


def test_workspaces_share_nothing():
    first, second = Workspace(), Workspace()
    first.eval("global G; G = 1; x = 2;")
    second.eval("global G")
    assert (list(first), list(second), second["G"].size) == (["G", "x"], ["G"], 0)


def test_what_ran_before_an_error_is_kept():
    ws = Workspace()
    with pytest.raises(ScriptError, match="no") as caught:
        ws.eval("a = 1; error('my:id', 'no'); b = 2;")
    assert (list(ws), caught.value.identifier) == (["a"], "my:id")


def test_an_edited_function_is_read_again(script):
    ws = Workspace()
    for value in "1", "22":
        script(f"function y = f\ny = {value};", "f.m")
        ws.run(script("y = f;"))
        assert ws["y"] == int(value)


# Octave 7 lacks these or differs, so each value is worked out by hand from MATLAB's manual.
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("y = f(2);\nfunction y = f(a, b)\narguments\na\nb (1,1) = 5\nend\ny = a*b;\nend", 10),
        ("cv = cvpartition(10, 'HoldOut', 0.3); y = sum(cv.test) + 10*sum(cv.training(1));", 73),
        ("c = categorical({'b', 'a', 'b'}); y = double(c)*(c == 'b')';", 4),
        ("y = f(k=4);\nfunction y = f(o)\narguments\no.k = 1\no.m = 3\nend\ny = o.k*o.m;\nend", 12),
        ("y = f(Size=4);\nfunction y = f(n, v)\ny = strcmp(n, 'Size')*v;\nend", 4),
        ("y = f();\nfunction n = f\nn = 0; up; up;\nfunction up\nn = n + 2;\nend\nend", 4),
        ("g = f(); g(); y = g();\nfunction h = f\nn = 0; h = @up;\n"
         "function m = up\nn = n + 1; m = n;\nend\nend", 2),
        ("p = parpool(4); parfor k = 1:2, y = k*p.NumWorkers; end, delete(gcp('nocreate'))", 2),
        ("y = 1; f(1);\nfunction r = f(x)\nend", 1),
        ("try, throw(MException('a:b', 'x%d', 1)); catch e, y = e.message; end", "x1"),
        ("for k = 1:2, if k, y = k; end end", 2),
        ("x = 2; f; y = z;\nfunction f\nassignin('base', 'z', 3*evalin('base', 'x'));\nend", 6),
    ],
)  # fmt: skip
def test_newer_forms(script, way, text, y):
    assert way(script(text))["y"] == y


def test_a_name_is_bound_when_it_is_reached(run):
    found = run("if 0, sum = 1; end, y = sum([1 2]); names = who;")
    assert (found["y"], list(found["names"])) == (3, ["y"])


PROJECT = {
    "main.m": "addpath(genpath(pwd)); settings\n[lo, hi] = two([1 2; 3 4]);\n"
    "fprintf('%g ', lo, hi, feval('twice', n), cellfun(str2func('twice'), {1, 2}))",
    "settings.m": "n = 4;\nreturn\nn = 5;",
    "two.m": "function [a, b] = two(M)\na = min(M); b = twice(max(M));",
    "lib/twice.m": "function y = twice(x)\ny = 2*x;",
}


def test_a_folder_is_ported_into_modules_that_print_what_run_prints(script, tmp_path, capsys):
    for name, text in PROJECT.items():
        script(text, name)
    assert main(["run", str(tmp_path / "main.m")]) == 0
    assert capsys.readouterr().out == "1 2 6 8 8 2 4 "
    assert main(["port", str(tmp_path)]) == 0
    assert {"main.py", "two.py", "twice.py"} <= {each.name for each in tmp_path.iterdir()}
    usage = "from two import two; M = [[1, 2], [3, 4]]; a, b = two(M); print(a, b, two(M))"
    printed = [
        subprocess.check_output([sys.executable, *words], cwd=tmp_path, text=True)
        for words in (["main.py"], ["-c", usage])
    ]
    assert printed == ["1 2 6 8 8 2 4 ", "[[1. 2.]] [[6. 8.]] [[1. 2.]]\n"]


def test_the_work_of_porting_grows_in_step_with_the_script(script, monkeypatch):
    visits, visit = [], inference._Inference.assignment
    monkeypatch.setattr(
        inference._Inference, "assignment", lambda *given: visits.append(1) or visit(*given)
    )
    counts = []
    for depth in 6, 12:
        visits.clear()
        loops = "".join(f"for k{n} = 1:2, x{n} = 0; x{n} = [x{n} k{n}];\n" for n in range(depth))
        listing.port(script(loops + "end\n" * depth))
        counts.append(len(visits))
    assert counts[1] < 5 * counts[0]  # Going round each inner loop afresh would make it 64 times.


def test_a_swarm_project_is_ported_into_plain_python(tmp_path, capsys):
    project = Path(__file__).parent / "swarm"
    assert main(["run", str(project / "main.m")]) == 0
    printed = capsys.readouterr().out
    assert main(["port", str(project), "-o", str(tmp_path)]) == 0
    assert subprocess.check_output([sys.executable, "main.py"], cwd=tmp_path, text=True) == printed
    python = "".join(path.read_text() for path in tmp_path.glob("*.py"))
    assert not re.search(r"\b(plus|minus|m?times|m?rdivide|m?power|[gl][te]|eq)\(", python)
    assert "w = 0.9 - 0.5 * it / opt.iter" in python
    assert "net.b[1] = reshape(at(w)[colon(2 * h + 1, 3 * h)], h, 1)" in python
