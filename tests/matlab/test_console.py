"""Layouts and formats in which Octave differs from MATLAB. MATLAB's are recalled, not recorded."""

import numpy as np
import pytest

from nntoolbox import cell, struct
from nntoolbox.matlab import disp, format, fprintf, num2str, show, sprintf


@pytest.fixture(autouse=True)
def default_format():
    format()
    yield
    format()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (5, "     5"),
        (np.pi, "    3.1416"),
        (12345.678, "   1.2346e+04"),
        (-1e-5, "  -1.0000e-05"),
        ([[1, -2], [30, np.nan]], "     1    -2\n    30   NaN"),
        ([1000, 2], "        1000           2"),
        ([0, 0.5, -np.inf], "         0    0.5000      -Inf"),
        ([1500.5, 2], "   1.0e+03 *\n\n    1.5005    0.0020"),
        ([1e-4, 2e-4], "   1.0e-03 *\n\n    0.1000    0.2000"),
        ("text", "text"),
        (cell([1, "a", [1, 2]]), "    [1]    'a'    [1x2 double]"),
        (struct(goal=0.5, name="a"), "    goal: 0.5000\n    name: 'a'\n"),
        (
            struct(a=np.array([1, 2.5]), b=np.ones((2, 1), bool)),
            "    a: [1 2.5000]\n    b: [2x1 logical]\n",
        ),
        (
            struct(c=cell(["a", 1]), s=struct(), e=np.empty((0, 0))),
            "    c: {'a'  [1]}\n    s: [1x1 struct]\n    e: []\n",
        ),
        (cell([1, "a"], [100, "bc"]), "    [  1]    'a'\n    [100]    'bc'"),
        (np.uint8([1, 200]), "    1  200"),
        (np.int32(-7), "          -7"),
        (0.001, "   1.0000e-03"),
    ],
)
def test_disp(capsys, value, text):
    disp(value)
    assert capsys.readouterr().out == text + "\n"


@pytest.mark.parametrize(
    ("style", "value", "text"),
    [
        ("long", np.float32(np.pi), "   3.1415927"),
        ("long", 2.0**-20, "     9.536743164062500e-07"),
        ("long", 100.5, "     1.005000000000000e+02"),
        ("longg", np.pi, "          3.14159265358979"),
        ("shortg", [np.pi, 1e-7], "       3.1416        1e-07"),
        ("shorte", np.pi, "   3.1416e+00"),
        ("bank", 3, "          3.00"),
    ],
)
def test_each_format(capsys, style, value, text):
    format(style)
    disp(value)
    assert capsys.readouterr().out == text + "\n"


def test_a_conversion_may_name_its_argument():
    assert sprintf("%2$s %1$.1f %2$s", 1, "b") == "b 1.0 b"


def test_a_wide_matrix_is_shown_in_groups_of_columns(capsys):
    disp(np.arange(9) + 0.5)
    lines = capsys.readouterr().out.splitlines()
    assert (lines[0], lines[-3], lines[-1]) == ("  Columns 1 through 8", "  Column 9", "    8.5000")


def test_echo_follows_the_format(capsys):
    show("x", [])
    format("long")
    format("compact")
    show("y", np.pi)
    assert capsys.readouterr().out == "\nx =\n\n     []\n\ny =\n   3.141592653589793\n"


def test_each_page_is_shown_under_its_own_name(capsys):
    show("T", np.zeros((1, 1, 2)))
    assert capsys.readouterr().out.split() == ["T(:,:,1)", "=", "0", "T(:,:,2)", "=", "0"]


def test_a_conversion_that_does_not_fit_its_value_falls_back_on_an_exponent():
    assert sprintf("%d %s", 1.5, np.pi) == "1.500000e+00 3.141593e+00"


def test_output_stops_at_the_first_conversion_without_a_value(capsys):
    fprintf("%s %s|", "hello")
    assert capsys.readouterr().out == "hello "


def test_num2str_of_a_row_of_fractions():
    assert num2str([0.5, 1.25]) == "0.5        1.25"
