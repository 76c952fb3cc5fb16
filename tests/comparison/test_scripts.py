"""A study in MATLAB's syntax, run and ported."""

import runpy

import numpy as np
import pytest

from nntoolbox import cli

SCRIPT = """
data = readtable('mix.csv');
x = data(:, {'water', 'noise'});
t = data(:, 'strength');
nets.line = fitnet([]);
nets.curve = fitnet(3);
result = compare(nets, x, t, 'Folds', 3);
errors = report(result.net, x, t, result.tr)
errors.to_latex('errors.tex');
disp(errors.samples)
ranks = importance(result.net, x, t, method='sensitivity')
[~, order] = sort(ranks, 'descend');
[low, high] = prediction_interval(result.net, [0.5; 0], x, t, result.tr, 'level', 0.9);
fprintf('%s %d %d %d', result.best, errors.table.n(3), order(1), low < 0.25 && 0.25 < high);
"""


@pytest.mark.parametrize("command", ["run", "port"])
def test_a_script_gets_the_names_of_its_table(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    [water, noise, error] = np.random.default_rng(0).uniform(-1, 1, (3, 90))
    rows = np.transpose([water, noise, water**2 + 0.05 * error])
    np.savetxt("mix.csv", rows, delimiter=",", header="water,noise,strength", comments="")
    (tmp_path / "study.m").write_text(SCRIPT)
    assert cli.main([command, "study.m"]) == 0
    if command == "port":
        runpy.run_path("study.py", run_name="__main__")
    out = capsys.readouterr().out
    assert out.endswith("curve 30 1 1")
    assert all(f"\n{name} " in out for name in ("water", "noise", "validation", "89"))
    assert r"MAPE (\%)" in (tmp_path / "errors.tex").read_text()
