"""The Python that is written: plain where that is the same, and laid out like the script."""

import ast
import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from octave import with_facts

from nntoolbox import colon, getwb, init, newff, randn, rng, size, struct, train
from nntoolbox.porting import listing

LISTINGS = """\
net = newff( [ -1 1 ] , [ 20 , 1 ] , { 'tansig' , 'purelin' } , 'trainbr' );
net.trainParam.show = 10;
net.trainParam.epochs = 50;
randn( 'seed', 192736547 );
p = [ -1:.05:1 ];
t = sin( 2 * pi * p ) + 0.1*randn( size(p) );
net = init(net);
net = train( net, p, t );
regularised = net;

v.P = [ -0.975:.05:0.975 ];
v.T = sin( 2 * pi * v.P ) + 0.1*randn( size( v.P ) );
net = train( net, p, t, [], [], v );
"""


def test_toolbox_lines_read_as_they_would_be_written_by_hand(port):
    assert port(LISTINGS).splitlines() == [
        'net = newff([-1, 1], [20, 1], ["tansig", "purelin"], "trainbr")',
        "net.trainParam.show = 10",
        "net.trainParam.epochs = 50",
        'randn("seed", 192736547)',
        "p = colon(-1, 0.05, 1)",
        "t = sin(2 * np.pi * p) + 0.1 * randn(size(p))",
        "net = init(net)",
        "net = train(net, p, t)",
        "regularised = net.copy()",
        "",
        "v = struct()",
        "v.P = colon(-0.975, 0.05, 0.975)",
        "v.T = sin(2 * np.pi * v.P) + 0.1 * randn(size(v.P))",
        "net = train(net, p, t, [], [], v)",
    ]


def test_the_noisy_sine_listings_give_the_numbers_of_the_port_by_hand(run):
    ported = run(LISTINGS)

    rng("default")
    net = newff([[-1, 1]], [20, 1], ["tansig", "purelin"], "trainbr")
    net.trainParam.epochs = 50
    randn("seed", 192736547)
    p = colon(-1, 0.05, 1)
    t = np.sin(2 * np.pi * p) + 0.1 * randn(size(p))
    net = train(init(net), p, t)
    v = struct(P=colon(-0.975, 0.05, 0.975))
    v.T = np.sin(2 * np.pi * v.P) + 0.1 * randn(size(v.P))

    assert_array_equal(getwb(ported["regularised"]), getwb(net))
    assert_array_equal(getwb(ported["net"]), getwb(train(net, p, t, [], [], v)))


@pytest.mark.parametrize(
    ("matlab", "python"),
    [
        ("x = 1:3; y = 2*x + x.*x;", "y = 2 * x + x * x"),
        ("x = 1:3; y = x*x';", "y = x.dot(transpose(x)).item()"),
        ("W = rand(2, 3); p = rand(3, 1); y = W*p*p';", "y = W.dot(p).dot(p.T)"),
        ("x = 1:3; y = -x.^2;", "y = -(x**2)"),
        ("x = 1:3; y = x(2:end);", "y = at(x)[colon(2, end(x))]"),
        ("x = 1:3; y = x;", "y = x"),
        ("x = 1:3; x(1) = 0; y = x;", "y = copy(x)"),
        ("y(2, :) = [1 2];", "y = put([], ix[2, :], [1, 2])"),
        ("n = 3; y = ['n = ' num2str(n)];", 'y = "n = " + num2str(n)'),
        ("y = 10^-3;", "y = 10.0 ** (-3)"),
        ("c = {1, 'a'}; y = c{2};", "y = c[2]"),
        ("net = newp([0 1], 1); net.IW{1,1} = 2;", "net.IW[1, 1] = 2"),
        ("net = newp([0 1], 1); [net, tr] = train(net, 1, 1);", "[net, tr] = train(net, 1, 1)"),
        ("pass = 1; mse = mse(pass);", "mse_ = mse(pass_)"),
        ("n = 30; for k = 1:n, w = 0.9 - 0.5*k/n; end", "    w = 0.9 - 0.5 * k / n"),
        ("o.n = 30; o.c = 2; y = o.c*rand*(1 - 3/o.n);", "y = o.c * rand() * (1 - 3 / o.n)"),
        ("e = rand/rand; y = e^2;", "y = e * e"),
        ("format long", 'format("long")'),
        ("x = 3", 'show("x", x)'),
    ],
)
def test_last_line(port, matlab, python):
    assert port(matlab).splitlines()[-1] == python


def test_comments_and_blank_lines_keep_their_places(port):
    matlab = (
        "z = 0;\n% Top\n\nfor k = 1:3 % each\n  % inside\n  x = k;  %set\nend\n% After\ny = 1;\n"
    )
    loop = "for k in range(1, 4):  # each\n    # inside\n    x = k  # set"
    assert port(matlab) == f"z = 0\n# Top\n\n{loop}\n# After\ny = 1"


def test_long_lines_are_broken_and_mean_the_same(port, run):
    matlab = f"x = [{' '.join(map(str, range(200)))}]; y = {' + '.join(['x(3)*x(4)'] * 20)};"
    assert max(map(len, port(matlab).splitlines())) <= 100
    assert run(matlab)["y"] == 120


@pytest.mark.parametrize(
    "text",
    [
        "'); import os; ('",
        '"""\\',
        "\\N{BULLET} \\x41 {x}",
        "a\x0cb\u2028x = 1 \x85",
        "# coding: utf-7",
    ],
)
def test_strings_and_comments_stay_text(script, text):
    quoted = text.replace("'", "''")
    path = script(f"%{text}\ns = '{quoted}'; %{text}\n", 'a""" + b.m')
    python = listing.port(path, "utf-8").modules.popitem()[1]
    _, main = ast.parse(python.encode()).body
    [assignment] = main.body
    assert assignment.value.value == text


def test_the_written_file_runs_on_its_own(script, tmp_path):
    script("function y = twice(x)\ny = 2*x;", "twice.m")
    python = listing.port(script("a = twice([1 2]);")).modules["lab.py"]
    assert_array_equal(runpy.run_path(script(python, "lab.py"), run_name="__main__")["a"], [[2, 4]])


def test_a_script_may_end_with_its_own_functions(run):
    assert run("a = half(3);\nreturn\na = 0;\nfunction y = half(x)\n  y = x/2;\nend")["a"] == 1.5


def test_a_function_file_runs_its_first_function(run, capsys):
    run("function lab\ndisp(helper)\nfunction y = helper\ny = 'from helper';")
    assert capsys.readouterr().out == "from helper\n"


def test_a_copied_network_is_independent(run):
    found = run(
        "a = newff([0 1], [2 1]); b = a; nets = {a}; b.trainParam.epochs = 7;"
        "nets{1}.trainParam.epochs = 8; a.b{1}(2) = 5; W = a.IW{1}; W(1) = 99; L = a.layers{1};"
        "L.transferFcn = 'logsig'; all = a.b; all{2} = 77; nets{1}.IW{1,1} = [3; 4];"
    )
    a, b, kept = found["a"], found["b"], found["nets"][1]
    assert [net.trainParam.epochs for net in (a, b, kept)] == [100, 7, 8]
    assert a.b[1][1, 0] == 5 != b.b[1][1, 0]
    assert (a.layers[1].transferFcn, 99 in a.IW[1, 1], 77 in a.b[2]) == ("tansig", False, False)
    assert_array_equal(kept.IW[1, 1], [[3], [4]])


def test_a_string_in_double_quotes_is_one_element(run):
    found = run('s = ["trainlm", "trainrp"]; n = length(s); t = s(2) + "!" + 1; k = s(1) == "a";')
    assert (found["n"], found["t"], found["k"]) == (2, "trainrp!1", False)


def test_an_array_keeps_its_class_when_assigned_into(run):
    # This is MATLAB's rule as its users recall it, and Octave's.
    found = run("x = zeros(1, 2); x(1) = uint8(3); m = false(1, 2); m(2) = 5; s = 'ab'; s(1) = 65;")
    assert (found["x"].dtype, found["m"].dtype, found["s"]) == (float, bool, "Ab")


def test_deleting_by_one_index_leaves_a_row(run):
    assert_array_equal(run("A = [1 2; 3 4]; A([1 4]) = [];")["A"], [[3.0, 2.0]], strict=True)


def test_the_first_of_a_list_is_assigned(run):
    assert run("c = {4, 5}; x = c{:};")["x"] == 4


def test_a_script_named_train_still_trains(script):
    path = script(
        "net = newp([0 1], 1); net = train(net, [0 1], [1 0]); y = net([0 1]);", "train.m"
    )
    assert_array_equal(with_facts(path)["y"], [[1, 0]])


def test_all_layers_can_be_set_at_once(run):
    net = run("net = newff([0 1], [2 1]); net.layers{:}.transferFcn = 'logsig';")["net"]
    assert [layer.transferFcn for layer in net.layers] == ["logsig", "logsig"]


def test_the_guide_shows_what_the_porter_writes(script):
    guide = (Path(__file__).parents[2] / "docs" / "porting.md").read_text(encoding="utf-8")
    matlab, python = (
        guide.split(f"```{name}\n")[1].split("```")[0] for name in ("matlab", "python")
    )
    assert listing.port(script(matlab)).modules["lab.py"] == python
