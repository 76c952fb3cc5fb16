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
        (struct(goal=0.5, name="a"), "    goal: 0.5\n    name: 'a'"),
    ],
)
def test_disp(capsys, value, text):
    disp(value)
    assert capsys.readouterr().out == text + "\n"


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
