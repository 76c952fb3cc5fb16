"""A script calls the function that it has just written, whether it is run or ported."""

import subprocess
import sys

import pytest
from families import example
from numpy.testing import assert_allclose
from octave import WAYS

import nntoolbox as nn
from nntoolbox.porting import Workspace
from nntoolbox.porting.listing import port

LINES = """
for k = 1:2
    genFunction(newlind([1 2], k * [1 2]), 'made', 'MatrixOnly', 'yes');
    slopes(k) = made(1);
end
export(newlind([1 2], [3 6]), 'made.m', 'inputs', {'dose'}, 'Overwrite', true);
f = @made;
slopes(3) = f(1);
net = newlin([0 1], 1, [0 1]);
net.IW{1, 1} = [1 2];
genFunction(net);
[Y, Xf] = neural_function({1 2 3}, {10});
genFunction(net, 'plain.m', 'MatrixOnly', 'yes');
[y, xf] = plain([1 2 3], 10);
found = [slopes, Y{:}, Xf{1}, y, xf];
"""


@pytest.mark.parametrize("way", WAYS)
def test_a_script_calls_what_it_has_written(tmp_path, way):
    (tmp_path / "made.m").write_text("function y = made(x)\ny = -1;\n")  # From an earlier run.
    (tmp_path / "study.m").write_text(LINES)
    assert_allclose(way(tmp_path / "study.m")["found"], [[1, 2, 3, 21, 4, 7, 3, 21, 4, 7, 3]])
    assert '% Input 1: "dose"' in (tmp_path / "made.m").read_text()


@pytest.mark.parametrize("call", ["made(5)", "feval(['ma' 'de'], 5)"])
def test_a_port_does_so_in_a_process_of_its_own(tmp_path, call):
    script = f"genFunction(newlind([1 2], [2 4]), 'made');\nfprintf('%g', {call});\n"
    (tmp_path / "study.m").write_text(script)
    (tmp_path / "study.py").write_text(port(tmp_path / "study.m").modules["study.py"])
    done = subprocess.run([sys.executable, "study.py"], cwd=tmp_path, capture_output=True)
    assert done.stdout == b"10", done.stderr


@pytest.mark.parametrize("family", ["patternnet", "newgrnn", "newlvq", "custom", "closed narxnet"])
def test_the_function_runs_here_as_in_octave(tmp_path, family):
    net, p, _ = example(family, seed=3)
    (tmp_path / "study.m").write_text("genFunction(net, 'made');\ny = made(p);\n")
    ws = Workspace()
    ws["net"], ws["p"] = net, p
    ws.run(tmp_path / "study.m")
    found, expected = (nn.cell2mat(y) if isinstance(y, nn.cell) else y for y in (ws["y"], net(p)))
    assert_allclose(found, expected, rtol=0, atol=1e-10)


def test_a_script_replaces_a_file_only_when_it_asks(tmp_path):
    (tmp_path / "model.c").write_text("A week of work")
    (tmp_path / "study.m").write_text(
        "export(newlind([1 2], [2 4]), 'model.c', 'overwrite', false)"
    )
    with pytest.raises(Exception, match="'overwrite', true"):
        Workspace().run(tmp_path / "study.m")
    assert (tmp_path / "model.c").read_text() == "A week of work"
