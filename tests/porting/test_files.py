import numpy as np
import pytest
import scipy.io
from numpy.testing import assert_array_equal
from PIL import Image


def test_load_creates_the_variables_of_the_file(run, port, tmp_path):
    scipy.io.savemat(tmp_path / "Data.mat", {"input": [[1.0, 2]], "in": 3.0, "other": "a"})
    assert port("load data input") == '[input] = load_variables("data", input=Matrix)'
    assert port("load data.mat in*").startswith("[in_, input] = ")
    found = run("load data; y = input(2)*in; s = load('data'); z = s.other;")
    assert (found["y"], found["z"]) == (6, "a")


def test_load_names_a_text_file_s_matrix_after_it(run, script):
    script("1 2\n3 4\n", "2nd-set.txt")
    assert run("load 2nd-set.txt\ny = X2nd_set(2);")["y"] == 3


def test_what_a_script_saves_it_can_load(run, tmp_path):
    found = run(
        "for k = 1:2, class = k; end, f = @sin; k_ = 0; net = newp([0 1], 1); save;"
        "save kept class k; extra = 9; save('kept', 'extra', '-append'); save -ascii k.txt k;"
        "clear; load kept; y = [class extra load('k.txt')]; load; a = sim(net, 1) + k;"
    )
    assert_array_equal(found["y"], [[2, 9, 2]])
    assert found["a"] == 3
    assert [name for name, *_ in scipy.io.whosmat(tmp_path / "kept.mat")].count("k") == 1


def test_xlswrite_takes_a_script_s_values(run):
    found = run("xlswrite('out.xls', [0; 1]); xlswrite('out.xls', 7, 1, 'B1'); x = xlsread('out');")
    assert_array_equal(found["x"], [[0, 7], [1, np.nan]])


@pytest.mark.filterwarnings("default")
def test_a_warning_points_to_its_line(run, capsys):
    run("\ndiary on")
    assert "lab.m:2: Warning: diary" in capsys.readouterr().err


def test_pictures_are_read_as_bytes(run, tmp_path):
    Image.fromarray(np.array([[[255, 0, 0], [255, 255, 255]]], np.uint8)).save(tmp_path / "a.png")
    found = run("I = imread('A.png'); g = rgb2gray(I); b = im2bw(I); d = im2double(g); s = g + 9;")
    assert_array_equal(found["g"], np.array([[76, 255]], np.uint8), strict=True)
    assert_array_equal(found["s"], [[85, 255]])
    assert_array_equal(found["b"], [[False, True]])
    assert_array_equal(found["d"], [[76 / 255, 1]])


def test_a_table_gives_up_its_columns(run, script, capsys):
    script("Id,petal width,kind\n1,0.5,b\n2,0.25,a\n3,2,b\n", "plants.csv")
    found = run(
        "T = readtable('plants.csv'); w = T.petalWidth'; s = size(T); A = T{2:end, 1:2};"
        "U = sortrows(T, 'petalWidth'); U.Id(U.Id == 3) = 9; B = table2array(U(:, {'Id'}));"
        "c = table2cell(T); k = c{2, 3}; V = renamevars(array2table(A), 'A2', 'x'); x = V.x;"
        "disp(table(x, 2*x)); n = [height(T) width(T)];"
    )
    assert_array_equal(found["w"], [[0.5, 0.25, 2]])
    assert_array_equal(found["A"], [[2, 0.25], [3, 2]])
    assert_array_equal(found["B"], [[2], [1], [9]])
    assert (found["k"], found["s"].tolist(), found["n"].tolist()) == ("a", [[3, 3]], [[3, 3]])
    assert capsys.readouterr().out.split() == ["x", "Var2", "0.2500", "0.5000", "2", "4"]


def test_functions_are_found_on_the_path_and_files_by_pattern(run, script, tmp_path):
    (tmp_path / "lib").mkdir()
    script("function y = Twice(x)\ny = 2*x;", "lib/Twice.m")
    found = run("addpath('lib'); y = twice(2); d = dir('lib/*.m'); [~, n] = fileparts(d(1).name);")
    assert (found["y"], found["n"]) == (4, "Twice")


def test_figures_can_be_written_by_the_script(run, tmp_path):
    run("plot(1:2); saveas(gcf, 'a.png'); print -dpdf b")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "b.pdf").read_bytes().startswith(b"%PDF")


def test_plotmatrix_draws_each_pair_of_columns(run):
    found = run(
        "[~, ax] = plotmatrix([1 4; 2 6; 3 5]); h = get(ax(1, 2), 'Children');"
        "xy = [h.XData; h.YData]; subplot(2, 2, 4); kind = get(get(gca, 'Children'), 'Type');"
    )
    assert (found["xy"].tolist(), found["kind"]) == ([[4, 6, 5], [1, 2, 3]], "histogram")
