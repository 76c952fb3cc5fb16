"""Tables as people save them give the clean file's numbers, or a message."""

import datetime
import os

import numpy as np
import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy import nan
from numpy.testing import assert_array_equal

import nntoolbox as nn
from nntoolbox import matlab
from nntoolbox.files import read_table
from nntoolbox.language.messages import ToolboxWarning

CLEAN = [[1.5, -2, 300], [4, 0.125, 6e-7]]


def data_of(path):
    table = nn.importdata(path)
    return table.data if isinstance(table, nn.struct) else table


def columns_of(path):
    return np.column_stack(read_table(path)[1])


READERS = [nn.load, nn.csvread, nn.dlmread, data_of, columns_of, nn.xlsread]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.txt"

    def write(text):
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2,300\n4,0.125,6e-7",
        "  1.5   -2  300 \n  4  .125\t6E-7\n",
        "1.5\t-2\t300\t\r\n4\t0.125\t6e-7\t\r\n",
        "1.5 -2\t300\n4 0.125\t6e-7",
        "1.5,\t-2,\t300\r4,\t0.125,\t6e-7\r",
        "1.5 -2 300;\n4 0.125 6e-7;",
        "\ufeff1,5;-2;300\n4;0,125;6e-7",
        "1,5\t-2\t300\n4\t0,125\t6e-7",
        '"1,5","-2","300"\n"4","0,125","6e-7"',
        "sep=;\nRun 3, May 2024;;\n;;\na;b;c\n1,5;-2;300;\n4;0,125;6e-7;\n",
        "a,b,c\n-,-,-\n1.5,-2,300\n4,0.125,6e-7",
        '2024 survey\n"length, in\nmm",b,c\n1.5,-2,300\n4,0.125,6e-7\n,,\n\n',
        "a\tb\tc\n1.5\t-2\t300\n4\t0.125\t6e-7".encode("utf-16"),
    ],
)
def test_a_file_as_people_save_it(file, text):
    for read in READERS:
        assert_array_equal(read(file(text)), CLEAN, strict=True, err_msg=read.__name__)


@pytest.mark.filterwarnings("ignore:Line 1 .* has 1 headings")  # A title with no header below it.
@given(
    matrix=arrays(float, st.tuples(st.integers(1, 4), st.integers(2, 4))),
    style=st.sampled_from([(",", "."), (" ", "."), ("\t", "."), (";", "."), (";", ",")]),
    top=st.sampled_from(["", "\ufeff", "\n\n", "Results of run 12\n\n"]),
    header=st.booleans(),
    end=st.sampled_from(["\n", "\r\n", "\n\n"]),
)
def test_every_digit_survives_any_layout(file, matrix, style, top, header, end):
    delimiter, point = style
    rows = [[repr(number).replace(".", point) for number in row] for row in matrix.tolist()]
    rows = [[f"x{j}" for j in range(matrix.shape[1])]] * header + rows
    path = file(top + end.join(map(delimiter.join, rows)))
    for read in READERS[:-1]:
        assert_array_equal(read(path), matrix, strict=True, err_msg=read.__name__)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(50), "not a text file"),
        ("1,2,3\n4,five,6\n7,8,9", "Line 2 .* 'five'"),
        ("1,two,3\n4,5,6\n7,8,9", "Line 1 .* 'two'"),
        ("l.5\n2.5\n3.5", "Line 1 .* 'l.5'.* headerlines=1"),
        ("x\n1O\n20\n30", "Line 2 .* '1O'"),
        ("a,b,c\nerr,err,1\n3,4,0\n5,6,1", "Line 2 .* 'err'"),
        ("temp\n1,5\n2,25\n3,75", "decimal commas.*delimiter=';'"),
        ("1,2\n3,4\nTotal,6", "Line 3 .* 'Total'"),
        ("1,234\t5\n6,789\t0", "Line 1 .* '1,234'"),
        ('"1,234.5",6\n"7,890.1",2', "Line 1 .* '1,234.5'"),
        ("1.234;5,5\n2.345;6,5", "Line 1 .* '5,5'"),
        ("1,5 2,5\n3,5 4,5", "Line 1 .* '5 2'"),
        ("1,5\n2\n3,25\n4,5", "decimal commas"),
        ("1,10%\n2,20%", "Line 1 .* '10%'"),
        ('1,"2\n3,4\n5,6', "Line 1 .* quotation mark"),
    ],
)
def test_what_could_be_misread_is_refused(file, text, message):
    for read in READERS[:-1]:
        with pytest.raises(ValueError, match=message) as error:
            read(file(text))
        assert "table.txt" in str(error.value)


def test_empty_cells_are_as_matlab_gives_them(file):
    path = file("1,,3\n4,5\n,NA,9")
    assert_array_equal(nn.csvread(path), [[1, 0, 3], [4, 5, 0], [0, nan, 9]])
    assert_array_equal(nn.importdata(path), [[1, nan, 3], [4, 5, nan], [nan, nan, 9]])
    with pytest.raises(ValueError, match="uneven or have empty cells"):
        nn.load(path)


def test_load_skips_comments_and_tabs_that_only_align(file):
    assert_array_equal(nn.load(file("% 1 2\n1\t\t2 % 7\n300\t4")), [[1, 2], [300, 4]])


def test_offsets_and_ranges_count_the_lines_of_the_file(file):
    path = file("id,x,y\n\na,1,2\nb,3,4\nc,5,6")
    assert_array_equal(nn.csvread(path, 3, 1), [[3, 4], [5, 6]])
    assert_array_equal(nn.csvread(path, 2, 1, [2, 1, 3, 1]), [[1], [3]])
    assert_array_equal(nn.dlmread(path, ",", "C4..C5"), [[4], [6]])
    with pytest.raises(ValueError, match=r"Line 3 .* 'a'"):
        nn.csvread(path, 1, 0)


def test_importdata_keeps_the_text(file):
    [table, delimiter, count] = nn.importdata(file("Title\nx\ty\n1\t2\n3\t4"))
    assert (delimiter, count, repr(table.colheaders)) == ("\t", 2, "{'x', 'y'}")
    table = nn.importdata(file("1.1.2024,1,2\n2.1.2024,3,4"))
    assert (table.data.shape, repr(table.rowheaders)) == ((2, 2), "{'1.1.2024'; '2.1.2024'}")
    assert_array_equal(nn.importdata(file("10 20\n1 2\n3 4"), " ", 1), [[1, 2], [3, 4]])
    assert repr(nn.importdata(file("one two\nthree"))) == "{'one two'; 'three'}"
    assert repr(nn.importdata(file("1,2,N\n3,4,O"))) == "{'1,2,N'; '3,4,O'}"


def test_words_after_the_last_row_are_reported_and_left_out(file):
    for read in READERS[:-1]:
        with pytest.warns(ToolboxWarning, match="only up to line 3, which has '>>'"):
            assert_array_equal(read(file("1 2\n3 4\n>> ")), [[1, 2], [3, 4]])


def test_read_table_names_its_columns(file):
    path = file("Survey\nsize,,2020,kind,n\nmm,,,\n1,,2,fern,0\n?,,4,moss,0")
    names, columns = read_table(path)
    assert (names, columns[3]) == (["size", "2", "2020", "kind", "n"], ["fern", "moss"])
    assert_array_equal(columns[:3], [[1, nan], [nan, nan], [2, 4]])
    assert read_table(file("Survey\n1,2,3\n4,5,6"))[0] == ["1", "2", "3"]


def test_read_table_leaves_out_totals_and_notes(file):
    with pytest.warns(ToolboxWarning, match="Line 5 .* 'Total'"):
        _, [kinds, counts] = read_table(file('kind,n\n"tall\nfern",1\nmoss,2\nTotal,3\nBy eye,'))
    assert (kinds, counts.tolist()) == (["tall\nfern", "moss"], [1, 2])


@pytest.mark.filterwarnings("ignore:Line")
@given(
    holes=arrays(bool, st.tuples(st.integers(3, 5), st.integers(2, 4))),
    mark=st.sampled_from(["", "NA", "None", "#DIV/0!", "#N/A"]),
    delimiter=st.sampled_from(",;\t"),
    labels=st.booleans(),
)
def test_no_row_or_column_with_holes_vanishes(file, holes, mark, delimiter, labels):
    holes[0, 0] &= labels or bool(mark)
    holes[-1, 0] &= labels or bool(mark)  # A table cannot start or end with an empty row.
    holes[len(holes) // 2, 0] = False
    assume(not mark or not holes.all(axis=0).any())  # That would be a column of text.
    expected = np.where(holes, nan, np.arange(holes.size).reshape(holes.shape) % 7 + 0.5)
    rows = [[mark if x != x else str(x) for x in row] for row in expected.tolist()]
    rows = [[f"c{j}" for j in range(holes.shape[1])], *rows]
    path = file("\n".join(delimiter.join(["name"] * labels + row) for row in rows))
    assert_array_equal(np.column_stack(read_table(path)[1][labels:]), expected)
    assert_array_equal(nn.importdata(path).data, expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,2\n,\n3,4", "Line 2 .* only empty cells"),
        ("a,b\n,\n1,2\n3,4", "Line 2 .* is empty, and was taken for a heading"),
        ("x\n1\n2\n\n4\n5", "Line 4 .* is empty, and was left out"),
        ("2019,2020\n1.5,2.5\n3.5,4.5", "2019, 2020 may be headings"),
        ("400,410,425\n.1,.2,.3\n.3,.1,.2", "400, 410, 425 may be headings"),
        ("0,1,2\n.1,2.2,.3\n1.3,.1,5.2", "0, 1, 2 may be headings"),
        ("a,b,2020\n1,2,3\n4,5,6", "both words and numbers"),
    ],
)
def test_what_is_ambiguous_is_said(file, text, message):
    for read in nn.csvread, data_of, columns_of:
        with pytest.warns(ToolboxWarning, match=message):
            read(file(text))


def test_every_reader_takes_the_layout(file):
    path = file("2019;2020\n1,5;2\n3;4,5\n".encode("utf-16"))
    for read in nn.load, nn.csvread, nn.dlmread, nn.importdata, nn.xlsread, matlab.readmatrix:
        by_keyword = read(path, headerlines=1, delimiter=";", encoding="utf-16")
        assert_array_equal(by_keyword, [[1.5, 2], [3, 4.5]])
        assert_array_equal(read(path, "HeaderLines", 1, "Encoding", "utf-16"), by_keyword)
    assert list(matlab.readtable(path, "NumHeaderLines", 1)) == ["x2019", "x2020"]
    assert_array_equal(nn.load(file("temp\n1,5\n2,25"), delimiter=";"), [[1.5], [2.25]])


def test_a_weak_guess_is_reported_where_letters_are_passed_on(file):
    path = file("Température;b\n1,5;-2\n4;0,125".encode("cp1252"))
    assert_array_equal(nn.csvread(path), [[1.5, -2], [4, 0.125]])
    for read in nn.importdata, read_table, matlab.fileread, matlab.fopen:
        with pytest.warns(ToolboxWarning, match="a guess .* encoding='cp1252'"):
            read(path)
    assert read_table(path, encoding="cp1252")[0] == ["Température", "b"]
    assert matlab.fgetl(matlab.fopen(path, "r", "n", "windows-1252")) == "Température;b"
    matlab.fclose("all")
    with pytest.raises(ValueError, match="not utf-8 text"):
        nn.importdata(path, encoding="utf-8")


@given(text=st.text(st.characters(exclude_categories=["C"])), before=st.sampled_from([0, 30_000]))
def test_utf_8_is_never_misread(file, text, before):
    text = "x(i:i+Lag-1)';\n" * (before + 1) + text
    assert matlab.fileread(file(text)) == text


def test_appended_rows_start_on_a_new_line(file):
    nn.dlmwrite(path := file("1,2"), [3, 4], "-append")
    assert path.read_text() == "1,2\n3,4\n"
    with pytest.raises(ValueError, match="UTF-16"):
        nn.dlmwrite(file("1,2\n".encode("utf-16")), [3, 4], "-append")


def test_writers_and_readers_mean_the_same_file(tmp_path):
    nn.save(tmp_path / "Work", a=1.0)
    nn.save(tmp_path / "work", "-append", b=2.0)
    nn.xlswrite(tmp_path / "r.xls", 1)
    nn.xlswrite(tmp_path / "R", 2)
    nn.csvwrite(tmp_path / "t.csv", 3)
    nn.csvwrite(tmp_path / "t", 4)
    assert sorted(os.listdir(tmp_path)) == ["Work.mat", "r.xls", "t", "t.csv"]
    assert vars(nn.load(tmp_path / "WORK")) == {"a": 1, "b": 2}
    assert (nn.xlsread(tmp_path / "r"), nn.csvread(tmp_path / "t")) == (2, 4)


def test_written_tables(tmp_path):
    path = tmp_path / "out.txt"
    nn.csvwrite(path, [np.pi, 2])
    nn.dlmwrite(path, [0.25, 1], "-append", "delimiter", "\\t", "precision", "%.1f")
    assert path.read_text() == "3.1416,2\n0.2\t1.0\n"
    nn.save(path, "-ascii", "-double", a=[np.pi, -1], b=[1e-300, 2])
    assert_array_equal(nn.load(path), [[np.pi, -1], [1e-300, 2]])


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = openpyxl.Workbook()
    for row in [[], [None, "Rain"], [None, "town", "May", "June"], [None, "Pisa", 1.5, None]]:
        book.active.append(row)
    book.active.append([None, "Bari", True, 4])
    other = book.create_sheet("Other")
    other.append([datetime.date(2024, 5, 1), datetime.time(6), 7])
    book.create_sheet("Typed").append([1, "2,5"])
    path = tmp_path_factory.mktemp("books") / "book.xlsx"
    book.save(path)
    return path


def test_xlsread_trims_each_output(book):
    [num, txt, raw] = nn.xlsread(book.with_name("BOOK"))
    assert_array_equal(num, [[1.5, nan], [1, 4]])
    assert txt.items.T.tolist()[:2] == [["Rain", "town", "Pisa", "Bari"], ["", "May", "", ""]]
    assert repr(raw[3, :]) == "{'Pisa', 1.5, NaN}"
    assert read_table(book)[0] == ["town", "May", "June"]


def test_xlsread_takes_a_sheet_and_a_range(book):
    assert_array_equal(nn.xlsread(book, "C5:D5"), [[1, 4]])
    assert_array_equal(nn.xlsread(book, 1, "c:c"), [[1.5], [1]])
    assert repr(nn.xlsread(book, "Sheet", "$D$5:E6", nargout=3)[2]) == "{4, NaN; NaN, NaN}"
    assert nn.xlsread(book, 1, "X9").shape == (0, 0)
    assert repr(nn.xlsread(book, "other", nargout=3)[2]) == "{'2024-05-01', 0.25, 7}"


def test_xlsread_reports_numbers_stored_as_text(book):
    with pytest.warns(ToolboxWarning, match="'2,5' as text"):
        assert_array_equal(nn.xlsread(book, 3), [[1]])


def test_xlsread_names_what_is_wrong(book, tmp_path):
    with pytest.raises(ValueError, match=r"no sheet 4\. It has: Sheet, Other, Typed"):
        nn.xlsread(book, 4)
    with pytest.raises(ValueError, match="not a range"):
        nn.xlsread(book, 1, "A1:B")
    for length, cause in (0, "empty"), (900, "cut short"):
        (tmp_path / "cut.xlsx").write_bytes(book.read_bytes()[:length])
        with pytest.raises(ValueError, match=rf"cut\.xlsx is {cause}"):
            nn.xlsread(tmp_path / "cut.xlsx")


def test_error_cells_are_nan_in_their_place(tmp_path):
    book = openpyxl.Workbook()
    for row in ["a", "b", "c"], ["#REF!", 1, "#DIV/0!"], ["#N/A"] * 3, ["#REF!", 3, "#NUM!"]:
        book.active.append(row)
    book.create_chartsheet("Chart", 0).add_chart(openpyxl.chart.BarChart())
    book.save(path := tmp_path / "faults.xlsx")
    for read in nn.xlsread, matlab.readmatrix:
        assert_array_equal(read(path), [[nan, 1, nan], [nan] * 3, [nan, 3, nan]])


def test_a_formula_with_no_result_is_refused_if_it_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append([1, 2, "=A1+B1"])
    book.save(path := tmp_path / "sums.xlsx")
    assert_array_equal(nn.xlsread(path, "A1:B1"), [[1, 2]])
    with pytest.raises(ValueError, match=r"cell C1 .* no stored result"):
        nn.xlsread(path)
