"""Missing values, labels, strings and tables, against values worked on paper."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import cell, xlsread
from nntoolbox import matlab as m
from nntoolbox.matlab.conversions import UnsupportedError, class_name

NAN = np.nan
GAPS = [NAN, 2, NAN, NAN, 8, NAN]
SPIKE = [1, 2, 3, 100, 5]  # The median is 3, and the median distance from it is 2.


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("fillmissing", (GAPS, "linear"), [[0, 2, 4, 6, 8, 10]]),
        ("fillmissing", (GAPS, "previous"), [[NAN, 2, 2, 2, 8, 8]]),
        ("fillmissing", (GAPS, "next"), [[2, 2, 8, 8, 8, NAN]]),
        ("fillmissing", (GAPS, "nearest"), [[2, 2, 2, 8, 8, 8]]),
        ("fillmissing", ([NAN, 2, NAN], "previous"), [[NAN, 2, 2]]),
        ("fillmissing", (GAPS, "movmean", 5), [[2, 2, 5, 5, 8, 8]]),
        ("fillmissing", ([[NAN, 1], [2, NAN]], "constant", [7, 9]), [[7, 1], [2, 9]]),
        ("fillmissing", ([[1, NAN, 3], [NAN, 5, 7]], "linear", 2), [[1, 2, 3], [3, 5, 7]]),
        ("rmmissing", (GAPS,), [[2, 8]]),
        ("rmmissing", ([[1, NAN], [3, 4], [5, 6]],), [[3, 4], [5, 6]]),
        ("ismissing", (cell(["a", ""]),), [[0, 1]]),
        ("isoutlier", (SPIKE,), [[0, 0, 0, 1, 0]]),
        ("isoutlier", (SPIKE, "mean"), [[0, 0, 0, 0, 0]]),
        ("isoutlier", (SPIKE, "mean", "ThresholdFactor", 1), [[0, 0, 0, 1, 0]]),
        ("filloutliers", (SPIKE, "linear"), [[1, 2, 3, 4, 5]]),
        ("filloutliers", (SPIKE, "center"), [[1, 2, 3, 3, 5]]),
        ("filloutliers", (SPIKE, "clip"), [[1, 2, 3, 3 + 3 * 2 / 0.6744897501960817, 5]]),
        ("filloutliers", (SPIKE, 0, "quartiles"), [[1, 2, 3, 0, 5]]),
        ("smooth", ([1, 2, 6, 3, 8, 1],), [[1], [3], [4], [4], [4], [1]]),
        ("grp2idx", (cell(["z", "a", "", "z"]),), [[1], [2], [NAN], [1]]),
        ("grp2idx", ([7, -1, 7],), [[2], [1], [2]]),
        ("grp2idx", (m.categorical(cell(["z", "a"])),), [[2], [1]]),
        ("dummyvar", ([[1, 2], [3, 1]],), [[1, 0, 0, 0, 1], [0, 0, 1, 1, 0]]),
        ("dummyvar", (m.categorical([5, 2, 5]),), [[0, 1], [1, 0], [0, 1]]),
        ("onehotencode", (m.categorical([5, 2, 5]), 1), [[0, 1, 0], [1, 0, 1]]),
        ("countcats", (m.categorical([5, 2, 5], [5, 2, 9]),), [[2, 1, 0]]),
        ("confusionmat", (cell(["b", "a", "b"]), cell(["b", "b", "b"])), [[2, 0], [1, 0]]),
        ("confusionmat", ([1, 1, 5], [1, 5, 5], "Order", [5, 1]), [[1, 0], [1, 1]]),
        ("ismember", (m.categorical([5, 2]), cell(["2"])), [[0, 1]]),
        ("mat2gray", ([2, 3, 6],), [[0, 0.25, 1]]),
        ("imbinarize", (np.uint8([10, 20, 200, 220]),), [[0, 0, 1, 1]]),
        ("graythresh", (np.uint8([10, 20, 200, 220]),), (20 + 199) / 2 / 255),
        ("immse", ([1, 2], [2, 5]), 5),
        ("strlength", (cell(["ab", ""]),), [[2, 0]]),
        ("contains", ("TrainLM", "lm", "IgnoreCase", True), True),
    ],
)
def test_value(name, arguments, expected):
    assert_allclose(getattr(m, name)(*arguments), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("name", "x"), [("round", -0.2), ("ceil", -0.5), ("fix", -0.5), ("floor", -0.0)]
)
def test_rounding_keeps_a_negative_zero(name, x):
    assert np.signbit(getattr(m, name)(x))


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("unique", (), ["a,", "b"]),
        ("sort", (), ["a,", "b"]),
        ("upper", (), ["B", "A,"]),
        ("strrep", (",", ""), ["b", "a"]),
        ("replace", (cell(["a", "b"]), cell(["b", "c"])), ["c", "b,"]),
        ("regexprep", (r"\W", "!"), ["b", "a!"]),
        ("strcat", (" ",), ["b ", "a, "]),
        ("setdiff", ("b",), ["a,"]),
        ("strjoin", ("-",), ["b-a,"]),
    ],
)
def test_strings_stay_strings(name, arguments, expected):
    result = getattr(m, name)(m.string(cell(["b", "a,"])), *arguments)
    assert (class_name(result), list(m.cellstr(result))) == ("string", expected)


def test_only_the_outermost_groups_are_tokens():
    assert list(m.regexp("abc", "(a(b))(c)", "tokens", "once")) == ["ab", "c"]


def test_categories_keep_their_order_and_their_names():
    labels = m.categorical([2, 0, 7, 2], [2, 0], cell(["sick", "well"]))
    assert list(m.cellstr(m.sort(labels))) == ["sick", "sick", "well", "<undefined>"]
    assert list(m.categories(m.horzcat(labels, m.categorical(1)))) == ["sick", "well", "1"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: m.sum([1, 2], "sideways"),
        lambda: m.cov([1, 2], "partialrows"),
        lambda: m.regexp("a", "(?@x=1)"),
        lambda: m.sprintf("%bx", 1),
        lambda: m.str2double("1+2i"),
    ],
)
def test_an_unknown_option_is_our_gap_and_not_the_script_s_error(call):
    with pytest.raises(UnsupportedError):
        call()


def test_validateattributes():
    m.validateattributes([1, 2], cell(["numeric"]), cell(["positive", "size", [1, NAN], "<=", 2]))
    with pytest.raises(ValueError, match="Expected rate to be < 2"):
        m.validateattributes([1, 2], cell(["double"]), cell(["row", "<", 2]), "f", "rate")
    with pytest.raises(TypeError, match="not char"):
        m.validateattributes("a", cell(["numeric"]), cell())


@pytest.fixture
def people():
    names, scores = cell(["=1+1", 'a,"b"', "007"]).T, np.array([[1 / 3, 1], [NAN, 2], [0.25, 2]])
    return m.table(names, scores, "VariableNames", cell(["name", "x"]))


def test_a_table_is_written_as_text(people, tmp_path):
    m.writetable(people, tmp_path / "a.csv")
    m.writetable(m.head(people, 1), tmp_path / "a.csv", "WriteMode", "append")
    first = "=1+1,0.333333333333333,1"
    lines = ["name,x_1,x_2", first, '"a,""b""",NaN,2', "007,0.25,2", first]
    assert (tmp_path / "a.csv").read_text().splitlines() == lines


@pytest.mark.filterwarnings("ignore:Row 4")
def test_text_stays_text_in_a_workbook(people, tmp_path):
    m.writetable(people, tmp_path / "a.xlsx")
    *_, raw = xlsread(tmp_path / "a.xlsx", nargout=3)
    assert [raw[k, 1] for k in (1, 2, 4)] == ["name", "=1+1", "007"]


def test_a_matrix_is_written_with_its_delimiter(tmp_path):
    m.writematrix([[1, 2.5], [-np.inf, 1e20]], tmp_path / "a", "Delimiter", "tab")
    assert (tmp_path / "a.txt").read_text() == "1\t2.5\n-Inf\t1e+20\n"


def test_a_table_is_cleaned_and_sorted_by_whole_rows(people):
    ranked = m.sortrows(m.rmmissing(people), "name")
    assert list(ranked.name) == ["007", "=1+1"]
    assert_array_equal(ranked.x, [[0.25, 2], [1 / 3, 1]])


def test_columns_are_renamed_and_removed_by_assignment():
    table = m.cell2table(cell([1, "a"], [2, "b"]))
    table.Properties.VariableNames = cell(["n", "letter"])
    table.letter = np.empty((0, 0))
    assert list(table.Properties.VariableNames) == ["n"]
    assert_array_equal(table.n, [[1], [2]])
