import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import nntoolbox as nn
from nntoolbox import cli
from nntoolbox.comparison.columns import read_problem
from nntoolbox.files import read_table

TABLE = """Plants of May

name;height;soil;Yield
a;1,5;clay;1
b;2;Sand;3
c;;clay;9
d;3;sand;1
e;4;clay;3
f;5;ｓand.;2
"""


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text(TABLE, "utf-8")
    return tmp_path / "data.csv"


def run(line):
    return cli.main(["compare", *line.split()])


def test_text_is_categories_and_what_is_left_out_is_said(data):
    problem = read_problem(data, *read_table(data), ["yield"], None, False)
    assert_array_equal(problem.P, [[1.5, 2, 3, 4, 5], [1, 0, 0, 1, 0], [0, 1, 1, 0, 1]])
    assert_array_equal(problem.T, [[1, 3, 1, 3, 2]])
    assert (problem.inputs, problem.targets) == (["height", "soil=clay", "soil=sand"], ["Yield"])
    assert "1 row(s) with an empty cell in height" in problem.description
    assert "Left out: name" in problem.description


def test_numbers_are_classes_on_request(data):
    problem = read_problem(data, *read_table(data), ["Yield"], ["height"], True)
    assert_array_equal(problem.T.argmax(axis=0), [0, 1, 0, 1, 2])


def test_the_command_prints_the_table_and_writes_the_files(data, capsys):
    assert run("data.csv --target soil --hidden 2 --runs 2 --epochs 5 -o t.md t.png") == 0
    out, err = capsys.readouterr()
    assert "Classes: clay (2), sand (3)" in out
    assert "Network: patternnet 2-2-2 (tansig, softmax)" in out
    assert out.count("\ntrain") == 9
    assert "Test accuracy" in (data.parent / "t.md").read_text()
    assert (data.parent / "t.png").read_bytes().startswith(b"\x89PNG")
    assert not err


def test_a_goal_is_timed_on_every_row(data, capsys):
    assert run("data.csv --target yield --goal 0.01 --algorithms trainlm --runs 2") == 0
    out = capsys.readouterr().out
    assert "2/2" in out
    assert "Test" not in out
    assert "mse 0.008." in out  # The variance of 1, 3, 1, 3, 2 is 0.8.


def test_a_sweep_saves_a_network_that_answers_in_the_targets_units(data, capsys):
    x = np.linspace(-1, 1, 60)
    data.write_text(
        "dose,y,z\n" + "".join(f"{a},{500 + 90 * np.sin(4 * a)},{a**2 / 1e3}\n" for a in x)
    )
    assert run("data.csv --target y z --sweep 1 6 --folds 3 --save best.mat -o t.csv") == 0
    out, saved = capsys.readouterr().out, nn.load("best.mat")
    assert "fitnet 1-1-2, 1-6-2 (tansig, purelin), scaled by mapminmax, trained by trainlm" in out
    assert "Best on its validation samples: 1-6-2." in " ".join(out.split())
    assert (list(saved.inputs), list(saved.targets)) == (["dose"], ["y", "z"])
    assert_allclose(saved.net(0.5), [[500 + 90 * np.sin(2)], [0.25e-3]], rtol=0.02)
    assert list(nn.report(saved.net, saved.x, saved.t, saved.tr).table.n["y1"]) == [33, 7, 20, 60]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("absent.csv --target x", "absent.csv"),
        ("data.csv --target yeild", "Did you mean 'Yield'"),
        ("data.csv --target soil yield", "one column"),
        ("data.csv --target soil --inputs soil", "both an input and a target"),
        ("data.csv --target soil --hidden 0", "at least 1"),
        ("data.csv --target soil -o data.csv --force", "the data itself"),
        ("data.csv --target soil -o old.md", "--force"),
        ("data.csv --target soil --save old.md --force", "must end in one of: .mat"),
        ("data.csv --target soil --folds 6", "only 5 samples"),
        ("data.csv --target soil -o t.doc", "must end in"),
        ("data.csv --target soil -o no/t.md", "no folder"),
    ],
)
def test_an_error_is_one_clear_message_and_changes_no_file(data, capsys, line, message):
    (data.parent / "old.md").write_text("kept")
    assert run(line) == 1
    assert message in capsys.readouterr().err
    assert (data.read_text("utf-8"), (data.parent / "old.md").read_text()) == (TABLE, "kept")


def test_help_names_the_options(data, capsys):
    with pytest.raises(SystemExit, match="0"):
        run("--help")
    assert "--target NAME" in capsys.readouterr().out


@pytest.mark.parametrize("heading", ["", "Unnamed: 0"])
def test_an_unnamed_row_counter_is_no_input(data, heading):
    data.write_text(f"{heading},a,y\n7,1,2\n2,5,3\n4,1,1\n9,2,8")
    problem = read_problem(data, *read_table(data), ["y"], None, False)
    assert problem.P.tolist() == [[1, 5, 1, 2]]
    assert "Inputs: a\n" in problem.description and "numbers the rows" in problem.description


def test_finished_runs_are_printed_and_written_after_an_error(data, capsys, monkeypatch):
    def trial(job, entry, number, *rest):
        if number == 3:
            raise OSError("A worker was killed.")
        return real(job, entry, number, *rest)

    real = sys.modules["nntoolbox.comparison.compare"].trial
    monkeypatch.setattr(sys.modules["nntoolbox.comparison.compare"], "trial", trial)
    assert run("data.csv --target yield --runs 5 --algorithms trainlm -o t.csv") == 1
    printed = capsys.readouterr()
    assert "trainlm" in printed.out and "killed" in printed.err
    assert dict(zip(*read_table("t.csv"), strict=True))["runs"] == 2
